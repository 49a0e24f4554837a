"""The scratch copy of the world that a reducer writes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from domain.clock.cells import TIME
from domain.content import Content
from domain.index import OpenIndex, index_of
from domain.world import Fact, World
from domain.world import Refused as Refused


class Draft:
    """Reads fall through to the world; writes and facts are kept aside."""

    __slots__ = (
        "_index",
        "content",
        "facts",
        "facts_seen",
        "now",
        "trial",
        "world",
        "write_count",
        "writes",
    )

    def __init__(self, content: Content, world: World, *, trial: bool = False) -> None:
        self.content = content
        self.world = world
        self.trial = trial
        """It only asks whether a command would be refused, so no time need pass."""
        self.now: int = world[TIME].ms
        self.writes: dict[str, Any] = {}
        self.write_count = 0
        """Rises with every write of a cell, which is how to tell that anything was done."""
        self.facts: list[Fact] = []
        self.facts_seen = 0
        """How many of the facts have started their tasks and given their rewards."""
        self._index: OpenIndex | None = None

    def get(self, key: str, default: Any = None) -> Any:
        cell = self.writes[key] if key in self.writes else self.world.get(key)
        return default if cell is None else cell

    def __getitem__(self, key: str) -> Any:
        cell = self.writes[key] if key in self.writes else self.world.get(key)
        if cell is None:
            raise KeyError(key)
        return cell

    def __setitem__(self, key: str, cell: object) -> None:
        self.writes[key] = cell
        self.write_count += 1

    def __delitem__(self, key: str) -> None:
        self[key] = None

    @property
    def index(self) -> OpenIndex:
        """Whoever moves a roamer or changes when something is due keeps this true."""
        if self._index is None:
            self._index = OpenIndex(index_of(self.content, self.world))
        return self._index

    def report(self, event: str, **fields: str | int) -> Fact:
        fact = Fact(event, self.now, tuple(fields.items()))
        self.facts.append(fact)
        return fact

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Undo the block's writes and facts if it is refused."""
        writes, fact_count, index = dict(self.writes), len(self.facts), self.index.close()
        roused = set(self.index.roused)
        try:
            yield
        except Refused:
            self.writes, self._index = writes, OpenIndex(index)
            self._index.roused = roused
            del self.facts[fact_count:]
            raise

    def finish(self) -> tuple[World, dict[str, Any]]:
        """The next world, and the writes that differ from this one, in key order."""
        before = self.world.get
        changes = {key: cell for key, cell in sorted(self.writes.items()) if cell != before(key)}
        world = self.world.updated(changes)
        world.derived = self._index.close() if self._index else self.world.derived
        return world, changes


Cells = World | Draft
"""What a query may read."""
