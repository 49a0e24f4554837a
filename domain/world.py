"""The world, an immutable map from key to cell, and the facts that reducers report about it."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

from attrs import frozen
from immutables import Map

Changes = Mapping[str, Any]
"""New cells by key. None removes a cell."""

_UNCHANGED: Any = object()
_NO_CHANGES: Map[str, Any] = Map()


class Base(Protocol):
    """A dict of cells, or something that loads them as they are asked for."""

    def get(self, key: str, /) -> Any: ...

    def __iter__(self) -> Iterator[str]: ...


class World(Mapping[str, Any]):
    """Frozen cells by key, in key order.

    Changes lie in a persistent map over `base`, so an update costs nothing for the cells that it
    leaves alone.
    """

    __slots__ = ("_base", "_changes", "derived")

    def __init__(self, base: Base, changes: Map[str, Any] = _NO_CHANGES) -> None:
        self._base = base
        self._changes = changes
        self.derived: object = None
        """The rules' index of this world, if they have made one."""

    def get(self, key: str, default: Any = None) -> Any:
        cell = self._changes.get(key, _UNCHANGED)
        if cell is _UNCHANGED:
            cell = self._base.get(key)
        return default if cell is None else cell

    def __getitem__(self, key: str) -> Any:
        cell = self.get(key)
        if cell is None:
            raise KeyError(key)
        return cell

    def __iter__(self) -> Iterator[str]:
        keys = {*self._base, *self._changes}
        return (key for key in sorted(keys) if self._changes.get(key, _UNCHANGED) is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def updated(self, changes: Changes) -> "World":
        return World(self._base, self._changes.update(changes))


@frozen
class Fact:
    """Something that happened, such as `choice.confirmed`, and when."""

    event: str
    time_ms: int
    fields: tuple[tuple[str, str | int], ...] = ()

    def get(self, name: str) -> str | int | None:
        return next((value for field, value in self.fields if field == name), None)


@frozen
class Refusal:
    """Why the rules said no: a stable code, and words for the player."""

    code: str
    message: str


class Refused(Exception):
    """Raised by a rule to refuse the command. The draft is then thrown away."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.refusal = Refusal(code, message)
