"""The scratch copy of the world that a reducer writes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from domain.clock.cells import TIME
from domain.content import Content
from domain.world import Fact, Refusal, World


class Refused(Exception):
    """Raised by a rule to refuse the command. The draft is then thrown away."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.refusal = Refusal(code, message)


class Draft:
    """Reads fall through to the world; writes and facts are kept aside."""

    __slots__ = ("content", "facts", "world", "writes")

    def __init__(self, content: Content, world: World) -> None:
        self.content = content
        self.world = world
        self.writes: dict[str, Any] = {}
        self.facts: list[Fact] = []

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

    def __delitem__(self, key: str) -> None:
        self.writes[key] = None

    @property
    def now(self) -> int:
        ms: int = self[TIME].ms
        return ms

    def report(self, event: str, **fields: str | int) -> Fact:
        fact = Fact(event, self.now, tuple(fields.items()))
        self.facts.append(fact)
        return fact

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Undo the block's writes and facts if it is refused."""
        writes, fact_count = dict(self.writes), len(self.facts)
        try:
            yield
        except Refused:
            self.writes = writes
            del self.facts[fact_count:]
            raise

    def changes(self) -> dict[str, Any]:
        """The writes that differ from the world, in key order."""
        before = self.world.get
        return {key: cell for key, cell in sorted(self.writes.items()) if cell != before(key)}


Cells = World | Draft
"""What a query may read."""
