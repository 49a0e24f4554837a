"""Reading what is intact of a damaged save. Every row that comes out has passed its checksum."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

import zstandard
from sqlalchemy import Table

from storage import schema
from storage.blobs import Blobs, Unpacker
from storage.branches import MAIN, Line
from storage.chapter import Chapter, intact_prefix
from storage.database import Database, Row
from storage.errors import DamagedSave
from storage.pages import Pages
from storage.reader import between

_BLOCK = 4096
_MOST_FAILURES = 100_000
_MOST_EMPTY = 64
"""With no record of where they end, this many empty blocks or branch ids in a row end a search."""

UNKNOWN = schema.LAST_SEQ
"""The head of a branch whose row is lost."""


class Salvage:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.blobs = Blobs(db)
        self._pages = Pages(self.blobs)
        self._unpacker = Unpacker()
        self._failures = 0
        header = self._intact(schema.header, 0, 0)
        self.current, self.count, self._last_id = header[0][1:4] if header else (None, None, 0)

    def _rows(self, table: Table, first: int, last: int) -> list[Row]:
        """A range that SQLite cannot read is halved, until the pages that it cannot are left."""
        if self._failures < _MOST_FAILURES:
            try:
                return self.db.run(between(table), first, last)
            except DamagedSave:
                self._failures += 1
                if first < last:
                    middle = (first + last) // 2
                    return self._rows(table, first, middle) + self._rows(table, middle + 1, last)
        return []

    def _intact(self, table: Table, first: int, last: int) -> list[Row]:
        return list(filter(schema.is_intact, self._rows(table, first, last)))

    def lines(self) -> list[Line]:
        """Parents first. A branch whose row is lost is made out from its first event."""
        lines: dict[int, Line] = {}
        for id_ in count():
            if id_ > max(self._last_id, max(lines, default=0) + _MOST_EMPTY):
                break
            for _, name, parent, fork, head, _ in self._intact(schema.branches, id_, id_):
                lines[id_] = Line(id_, name, lines.get(parent), fork, head)
            if id_ not in lines and (row := self._first_event(id_)):
                parent, fork = (None, -1) if row[1] is None else schema.split_id(row[1])
                if parent == id_:  # Its first events are lost too.
                    parent, fork = None, -1
                name = f"recovered-{id_}" if id_ else MAIN
                lines[id_] = Line(
                    id_, name, lines.get(-1 if parent is None else parent), fork, UNKNOWN
                )
        names = [line.name for line in lines.values()]
        if 0 in lines and lines[0].head == UNKNOWN and names.count(MAIN) > 1:
            lines[0].name = "recovered-0"
        return list(lines.values())

    def _first_event(self, branch: int) -> Row | None:
        ids = schema.event_id(branch, 0), schema.event_id(branch, schema.LAST_SEQ)
        with suppress(DamagedSave):
            rows = self.db.run(_FIRST_EVENTS, *ids)
            return next(filter(_is_event, rows), None)
        return None

    def _events(self, line: Line) -> Iterator[Row]:
        base, empty = schema.event_id(line.id, 0), 0
        for seq in range(line.fork + 1, schema.LAST_SEQ - _BLOCK, _BLOCK):
            rows = self._rows(schema.events, base + seq, base + seq + _BLOCK - 1)
            empty = 0 if rows else empty + 1
            if (empty and seq > line.head) or (line.head == UNKNOWN and empty > _MOST_EMPTY):
                return
            yield from filter(_is_event, rows)

    def chapters(self, line: Line) -> Iterator[Chapter]:
        """Each as far as it is intact. Where the keyframe's row is lost, `root` is empty."""
        rows: list[Row] = []
        for row in self._events(line):
            if row[5].startswith(zstandard.FRAME_HEADER) and (not rows or row[0] > rows[-1][0]):
                yield from self._chapter(line, rows)
                rows = [row]
            elif rows and row[0] == rows[-1][0] + 1:
                rows.append(row)
        yield from self._chapter(line, rows)

    def _chapter(self, line: Line, rows: list[Row]) -> Iterator[Chapter]:
        if rows:
            id_ = rows[0][0]
            keyframes = self._intact(schema.keyframes, id_, id_)
            root, content = keyframes[0][3:5] if keyframes else (b"", b"")
            chapter = Chapter(line.id, schema.split_id(id_)[1], root, content)
            if chapter.load(rows, self._unpacker):
                yield chapter

    def world(self, root: bytes) -> dict[bytes, bytes] | None:
        try:
            return self._pages.cells(root)
        except DamagedSave:
            return None

    def bookmarks(self) -> tuple[dict[str, int], bool]:
        """Event ids by name, and whether those are all."""
        try:
            rows = self.db.run(schema.bookmarks.select())
        except DamagedSave:
            return {}, False
        intact = {row[0]: row[1] for row in filter(schema.is_intact, rows)}
        return intact, len(intact) == len(rows)


_FIRST_EVENTS = between(schema.events).suffix_with("LIMIT 2")


def _is_event(row: Row) -> bool:
    return intact_prefix([row], row[0]) == 1
