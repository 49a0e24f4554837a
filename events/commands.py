"""Commands to JSON objects and back."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, get_args

import attrs
from cattrs import Converter
from cattrs.gen import make_dict_unstructure_fn, override

from content.invalid import Invalid, quote
from content.strict import json_name, reader
from domain.commands import Command
from domain.errors import EverwhenError
from events.event import GAP, START, UPDATE, UPGRADE

TYPES = (
    *(attrs.fields(cls).type.default for cls in get_args(Command)),
    START,
    UPGRADE,
    UPDATE,
    GAP,
)
"""Those that an event's command can have."""

CommandLike = Command | Mapping[str, Any]


class CommandError(EverwhenError):
    """A command is malformed, or reuses a request id. It is no event."""


@cache
def _unstructurer(cls: type) -> Callable[[Any], dict[str, Any]]:
    names: dict[str, Any] = {f.name: override(rename=json_name(f.name)) for f in attrs.fields(cls)}
    return make_dict_unstructure_fn(cls, Converter(), _cattrs_omit_if_default=True, **names)


def command_json(command: Command) -> dict[str, Any]:
    cls: type = type(command)
    return {"type": command.type, **_unstructurer(cls)(command)}


def parse_command(command: object) -> Command:
    """Check a JSON object, or a typed command, whose constructor checks nothing."""
    if type(command) is not dict and isinstance(command, Command):
        command = command_json(command)
    try:
        parsed: Command = reader(Command)(command)
    except Invalid as error:
        raise CommandError(f"Malformed command {quote(command)}: {error}") from None
    return parsed
