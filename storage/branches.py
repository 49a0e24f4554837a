"""The tree of branches, and which branch owns each event of another's past."""

from bisect import bisect_left
from collections.abc import Iterator

from attrs import define, field
from sqlalchemy import func, literal_column, null, select, union_all

from storage import schema
from storage.database import Database, Row
from storage.errors import DamagedSave

MAIN = "main"

_IDS = schema.header.c.writing.bitwise_lshift(literal_column(str(schema.SEQ_BITS)))
_LAST_EVENT = select(func.max(schema.events.c.id)).where(
    schema.events.c.id.between(_IDS, _IDS.self_group() + literal_column(str(schema.LAST_SEQ)))
)
# One statement, so that it sees one commit: the header, then the branches, oldest first.
_ALL = union_all(
    select(schema.header, _LAST_EVENT.scalar_subquery()),
    select(schema.branches, null(), null()),
)


@define(eq=False)
class Line:
    """A branch's own events: those after `fork`, up to `head`."""

    id: int
    name: str | None
    parent: "Line | None" = field(repr=False)
    fork: int
    head: int
    _ancestry: "list[Line]" = field(init=False, factory=list, repr=False)

    def ancestry(self) -> "list[Line]":
        """From the first branch to this one. Each forks later than the one before."""
        if not self._ancestry:
            line: Line | None = self
            while line:
                self._ancestry.append(line)
                line = line.parent
            self._ancestry.reverse()
        return self._ancestry

    def owner(self, seq: int) -> "Line":
        if seq > self.fork:
            return self
        ancestry = self.ancestry()
        return ancestry[bisect_left(ancestry, seq, key=lambda line: line.fork) - 1]

    def event_id(self, seq: int) -> int:
        return schema.event_id(self.owner(seq).id, seq)

    def has(self, id_: int) -> bool:
        seq = schema.split_id(id_)[1]
        return seq <= self.head and self.event_id(seq) == id_

    def spans(self, first: int, last: int) -> "Iterator[tuple[Line, int, int]]":
        """A range of this branch's events, as each owner with its first and last seq."""
        ancestry = self.ancestry()
        ends = [*(line.fork for line in ancestry[1:]), self.head]
        for line, end in zip(ancestry, ends, strict=True):
            if max(first, line.fork + 1) <= min(last, end):
                yield line, max(first, line.fork + 1), min(last, end)

    def row(self) -> Row:
        parent = self.parent.id if self.parent else None
        return schema.sealed(self.id, self.name, parent, self.fork, self.head)


@define
class Tree:
    lines: dict[int, Line]
    current: Line
    last_id: int
    rules: int
    """The newest rules version that any event was recorded under."""
    writing: int = 0

    def named(self) -> dict[str, Line]:
        return {line.name: line for line in self.lines.values() if line.name is not None}

    def header_row(self) -> Row:
        return schema.sealed(
            0, self.current.id, len(self.lines), self.last_id, self.rules, self.writing
        )


def read_tree(db: Database) -> Tree:
    header, *rows = db.run(_ALL) or [()]
    lines: dict[int, Line] = {}
    for row in rows:
        id_, name, parent, fork, head = row[:5]
        if schema.is_intact(row[:6]) and (parent is None or parent in lines):
            lines[id_] = Line(id_, name, lines.get(parent), fork, head)
    if schema.is_intact(header[:-1]):
        _, current, count, last_id, rules, writing, _, last_event = header
        if count == len(lines) == len(rows) and current in lines:
            if writing in lines:
                lines[writing].head = max(lines[writing].head, schema.split_id(last_event or 0)[1])
            return Tree(lines, lines[current], last_id, rules, writing)
    raise DamagedSave(db.name, "its list of branches fails its checksum")
