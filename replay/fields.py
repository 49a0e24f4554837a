"""Cells as the tools show them: plain JSON values, with every field and the derived ones."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import attrs

from domain.space.cells import Actor
from domain.world import Fact


def plain(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if not attrs.has(type(value)):
        return value
    fields = {field.name: plain(getattr(value, field.name)) for field in attrs.fields(type(value))}
    if isinstance(value, Actor):
        fields["tile"] = list(value.tile)
    return fields


def plain_fact(fact: Fact) -> dict[str, Any]:
    return {"event": fact.event, "time_ms": fact.time_ms, **dict(fact.fields)}


def pick(value: Any, path: str | None) -> Any:
    """The part of a plain value at a path like `motion.end` or `tile.0`; None if it has none."""
    for part in path.split(".") if path else ():
        if isinstance(value, Mapping):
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


def differences(before: Any, after: Any, path: str = "") -> Iterator[FieldChange]:
    """Where two plain values differ. A list is compared whole."""
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for name in {**before, **after}:
            inner = f"{path}.{name}" if path else name
            yield from differences(before.get(name), after.get(name), inner)
    elif before != after:
        yield FieldChange(path, before, after)
