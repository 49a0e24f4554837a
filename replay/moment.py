"""A moment: the world at one point of a timeline."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from domain.world import Changes, Fact, World
from events.codec import RawCells, decode_cell, decode_key, encode_cells, encode_key
from events.event import Event
from events.hashing import hash_text, rehash
from storage.reader import Snapshot

if TYPE_CHECKING:
    from domain.content import Content


class Cursor(NamedTuple):
    """An event, and milliseconds into the `advance` after it."""

    seq: int
    offset_ms: int = 0


class StoredCells:
    """A stored world. Only the cells that are read become objects."""

    __slots__ = ("_decode", "_decoded", "_raw", "_rules")

    def __init__(
        self, raw: RawCells, rules: int, decode: Callable[[str, bytes, int], Any] = decode_cell
    ) -> None:
        self._decode = decode
        self._raw = raw
        self._rules = rules
        self._decoded: dict[str, Any] = {}

    def get(self, key: str) -> Any:
        if key not in self._decoded:
            raw = self._raw.get(encode_key(key), b"")
            self._decoded[key] = self._decode(key, raw, self._rules)
        return self._decoded[key]

    def __iter__(self) -> Iterator[str]:
        return map(decode_key, self._raw)


class Moment:
    """The world after an event, or some milliseconds into the `advance` that follows it."""

    def __init__(
        self,
        event: Event,
        raw: Snapshot,
        content: "Callable[[], Content]",
        cells: World | None = None,
        offset_ms: int = 0,
        since_event: Changes | None = None,
        facts: tuple[Fact, ...] = (),
    ) -> None:
        self.event = event
        """The last event that was over."""
        self.raw = raw
        """The encoded world after that event."""
        self.cells = World(StoredCells(raw, event.rules)) if cells is None else cells
        """A read-only mapping of frozen cells."""
        self.offset_ms = offset_ms
        self._content = content
        self.since_event = since_event or {}
        self.facts = facts
        """Those of the milliseconds since the event."""

    @property
    def seq(self) -> int:
        return self.event.seq

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.event.seq, self.offset_ms)

    @property
    def time_ms(self) -> int:
        return self.event.time_ms + self.offset_ms

    @property
    def content(self) -> "Content":
        """The pack that was being played."""
        return self._content()

    @cached_property
    def hash(self) -> str:
        changes = encode_cells(self.since_event)
        return hash_text(rehash(self.event.state_hash, self.raw.cell, changes))

    def later(self, ms: int) -> "Moment":
        """This moment with more time gone by, on a scratch world."""
        from domain.commands import Advance
        from domain.reduce import reduce

        outcome = reduce(self.content, self.cells, Advance(ms))
        since_event = {**self.since_event, **outcome.changes}
        world, facts = outcome.world, (*self.facts, *outcome.facts)
        return Moment(
            self.event, self.raw, self._content, world, self.offset_ms + ms, since_event, facts
        )

    def __repr__(self) -> str:
        return f"Moment(seq={self.seq}, time_ms={self.time_ms}, hash={self.hash!r})"
