"""Cells as the tools show them: plain JSON values, with every field and the derived ones."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin

import attrs

from domain.cells import CELL_TYPES
from domain.space.cells import Actor, Motion
from domain.world import Fact

_DERIVED: Mapping[type, Mapping[str, tuple[str, ...]]] = {
    Actor: {"tile": ("x", "y")},
    Motion: {"tile": ("x", "y")},
}
"""The properties that are shown as fields, each with the stored fields that it comes from."""


@cache
def field_names(cls: Any) -> tuple[str, ...]:
    return (*attrs.fields_dict(cls), *_DERIVED.get(cls, ()))


def derived_from(key: str, path: str | None) -> tuple[str, ...] | None:
    """The stored fields of a cell that a path into it depends on; None for all."""
    if path is None:
        return None
    name = path.partition(".")[0]
    return _DERIVED.get(CELL_TYPES[key.partition("/")[0]], {}).get(name, (name,))


def path_problem(cls: Any, path: str) -> str | None:
    """Why no cell of a class can have anything at a path."""
    for part in path.split("."):
        if get_origin(cls) is UnionType:
            cls = next(option for option in get_args(cls) if option is not NoneType)
        if get_origin(cls) is tuple:
            return None if part.isdecimal() else f"{part!r} is not the index of a list"
        if not attrs.has(cls):
            return f"there is nothing inside a plain value, so no {part!r}"
        if part not in field_names(cls):
            return f"the fields there are {', '.join(field_names(cls))}"
        stored = attrs.fields_dict(cls).get(part)
        cls = stored.type if stored else tuple[int, ...]
    return None


def plain(value: Any) -> Any:
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    cls: Any = type(value)
    return {name: plain(getattr(value, name)) for name in field_names(cls)}


def plain_fact(fact: Fact) -> dict[str, Any]:
    return {"event": fact.event, "time_ms": fact.time_ms, **dict(fact.fields)}


def pick(value: Any, path: str | None) -> Any:
    """The part of a plain value at a path like `motion.end` or `tile.0`; None if it has none."""
    for part in path.split(".") if path else ():
        if isinstance(value, dict):
            value = value.get(part)
        elif isinstance(value, list) and part.isdecimal() and int(part) < len(value):
            value = value[int(part)]
        else:
            return None
    return value


class FieldChange(NamedTuple):
    path: str
    """Empty if the whole value appeared or vanished."""
    before: Any
    after: Any


def differ(a: Any, b: Any) -> bool:
    """For plain values. To Python alone, false and 0 are the same."""
    return bool(a != b or repr(a) != repr(b))


def differences(before: Any, after: Any, path: str = "") -> Iterator[FieldChange]:
    """Where two plain values differ. A list is compared whole."""
    if isinstance(before, dict) and isinstance(after, dict):
        for name in before | after:
            inner = f"{path}.{name}" if path else name
            yield from differences(before.get(name), after.get(name), inner)
    elif differ(before, after):
        yield FieldChange(path, before, after)
