"""The read side of a save: branches, events, and any moment of any branch."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from domain import cells
from domain.errors import EverwhenError
from domain.missiles.cells import AIRSPACE, PULSE_MS
from domain.world import World
from events.codec import decode_cell
from events.event import Event
from replay.marks import Mark, decode_mark
from replay.moment import Cursor, Moment, StoredCells
from storage.blobs import StoredFiles, files_digest
from storage.branches import Line, read_tree
from storage.cache import Recent
from storage.opening import newer_save
from storage.reader import SaveReader
from storage.schema import split_id

if TYPE_CHECKING:
    from content.pack import Pack
    from domain.content import Content


Address = int | str
"""An event: `N`, `BRANCH:N`, a bookmark's name, or a branch's name for its last event."""

_CELLS_KEPT = 4096
_PULSES_KEPT = 7


class NotFound(EverwhenError, LookupError):
    """There is no such event, branch, bookmark or cell."""


class Branch(NamedTuple):
    name: str
    head: int
    """The seq of its last event."""
    parent: str | None
    """The nearest branch that it grew from and that still exists."""
    fork: int
    """The last event that it shares with `parent`; 0 if it has none."""


class Bookmark(NamedTuple):
    name: str
    branch: str
    """The current branch if that has the event, or else the oldest that does."""
    seq: int


class History:
    """Wherever `branch` may be left out, it is the current one."""

    def __init__(self, store: SaveReader) -> None:
        self.store = store
        self._line_id = store.tree.current.id
        self._contents: Recent[bytes, Content] = Recent(4)
        self._moments: Recent[int, Moment] = Recent(8)
        self._scratch: Recent[int, list[Moment]] = Recent(8)
        """By event, the moments after it that are worth going on from, earliest first."""
        self._decode = lru_cache(_CELLS_KEPT)(decode_cell)
        """Neighbouring events share most of their cells."""
        if store.tree.rules > cells.RULES_VERSION:
            detail = f"rules version {store.tree.rules}; this has {cells.RULES_VERSION}"
            raise newer_save(self.path, detail)

    @property
    def path(self) -> Path:
        return self.store.db.name

    def line(self, branch: str | None = None) -> Line:
        tree = self.store.tree
        if branch is None:
            line = tree.lines.get(self._line_id)
            return line if line and line.name is not None else tree.current
        named = tree.named()
        if branch not in named:
            names = ", ".join(list(named)[:20])
            raise NotFound(f"{self.path} has no branch {branch!r}. It has: {names}.")
        return named[branch]

    def locate(self, seq: int | None, branch: str | None) -> tuple[Line, int]:
        line = self.line(branch)
        if seq is None:
            return line, line.head
        if type(seq) is not int or not 0 <= seq <= line.head:
            raise NotFound(
                f"{self.path} has no event {seq!r} on the branch {line.name!r}, "
                f"which runs from 0 to {line.head}."
            )
        return line, seq

    def address(self, at: Address | None, branch: str | None = None) -> tuple[Line, int]:
        if not isinstance(at, str):
            return self.locate(at, branch)
        name, colon, number = at.rpartition(":")
        if number.removeprefix("-").isdecimal() and len(number) < 20:
            return self.locate(int(number), name if colon else branch)
        for bookmark in self.bookmarks():
            if bookmark.name == at:
                line = self.line(branch)
                shared = line.has(self.line(bookmark.branch).event_id(bookmark.seq))
                return self.locate(bookmark.seq, branch if shared else bookmark.branch)
        if at in self.store.tree.named():
            return self.locate(None, at)
        raise NotFound(f"{at!r} is not N, BRANCH:N, or a bookmark or branch of {self.path}.")

    @property
    def current_branch(self) -> str:
        return str(self.line().name)

    @property
    def seq(self) -> int:
        """The current branch's last event."""
        return self.line().head

    def branches(self) -> list[Branch]:
        """Oldest first."""
        return [_describe(name, line) for name, line in self.store.tree.named().items()]

    def refresh(self) -> bool:
        """Take in what a writer has committed since, and say whether there was anything."""
        before, after = self.store.tree, read_tree(self.store.db)
        states = ([t.header_row(), *map(Line.row, t.lines.values())] for t in (before, after))
        if next(states) == next(states):
            return False
        self.store.tree = after
        return True

    def event(self, seq: Address | None = None, branch: str | None = None) -> Event:
        line, seq = self.address(seq, branch)
        return self.store.chapter(line, seq).event(seq)

    def events(
        self, first: int = 0, last: int | None = None, branch: str | None = None
    ) -> Iterator[Event]:
        """Both ends are included."""
        line, last = self.locate(last, branch)
        return self.store.events(line, self.locate(first, branch)[1], last)

    def at(self, seq: Address | None = None, branch: str | None = None) -> Moment:
        """The world after an event; by default the last."""
        return self.moment(*self.address(seq, branch))

    def moment(self, line: Line, seq: int) -> Moment:
        id_ = line.event_id(seq)
        moment = self._moments.get(id_)
        if moment is None:
            chapter = self.store.chapter(line, seq)
            raw = self.store.snapshot(chapter, seq)
            content, event = partial(self._content, chapter.content), chapter.event(seq)
            world = World(StoredCells(raw, event.rules, self._decode))
            moment = self._moments.put(id_, Moment(event, raw, content, world))
        return moment

    def at_time(self, ms: int, branch: str | None = None) -> Moment:
        """The world at a simulated time, after every event that was over by then.

        Inside a sleep or a wait, and inside an event of other rules, it is the world before it.
        """
        return self.at_cursor(self.cursor_at_time(ms, branch), branch)

    def cursor_at_time(self, ms: int, branch: str | None = None) -> Cursor:
        line = self.line(branch)
        end = self._time(line, line.head)
        if type(ms) is not int or not 0 <= ms <= end:
            raise NotFound(
                f"{self.path} has no time {ms!r} on the branch {line.name!r}, "
                f"which runs from 0 to {end} ms."
            )
        seq = self.store.last_by(line, ms)
        return Cursor(seq, ms - self._time(line, seq) if self._span(line, seq) else 0)

    def at_cursor(self, cursor: Cursor, branch: str | None = None) -> Moment:
        line, seq = self.locate(cursor.seq, branch)
        moment, offset = self.moment(line, seq), cursor.offset_ms
        if offset == 0:
            return moment
        if not 0 < offset < self._span(line, seq):
            raise NotFound(f"No advance after event {seq} is under way {offset} ms into it.")
        if {moment.event.rules, self.event(seq + 1, branch).rules} != {cells.RULES_VERSION}:
            return moment
        id_ = line.event_id(seq)
        return self._run_on(self._scratch.get(id_) or self._scratch.put(id_, [moment]), offset)

    def _run_on(self, known: list[Moment], offset: int) -> Moment:
        """Slicing never matters, so it goes on from the nearest moment that is known.

        Pulses of missiles are dear, so the last few are each kept, for going backwards.
        """
        while known[-1].offset_ms > offset:
            known.pop()
        while (left := offset - (last := known[-1]).offset_ms) > 0:
            if AIRSPACE in last.cells:
                ahead = max(left - _PULSES_KEPT * PULSE_MS, 0)
                left = min(left, ahead + PULSE_MS - (last.time_ms + ahead) % PULSE_MS)
            if len(known) > 1 and last.time_ms % PULSE_MS:
                known.pop()
            known.append(last.later(left))
        del known[1 : -_PULSES_KEPT - 1]
        return known[-1]

    def span(self, seq: int, branch: str | None = None) -> int:
        """The ms of the `advance` after an event; 0 if what follows is anything else."""
        return self._span(*self.locate(seq, branch))

    def moved(self, cursor: Cursor, ms: int, branch: str | None = None) -> Cursor:
        """The cursor after playing for some ms, backwards if negative. Sleeps take none."""
        line, seq = self.locate(cursor.seq, branch)
        offset = cursor.offset_ms + ms
        while offset < 0 and seq > 0:
            seq -= 1
            offset += self._span(line, seq)
        while ms > 0 and seq < line.head and offset >= (span := self._span(line, seq)):
            offset -= span
            seq += 1
        return Cursor(seq, 0 if seq == line.head else max(offset, 0))

    def _time(self, line: Line, seq: int) -> int:
        return self.store.chapter(line, seq).time(seq)

    def _span(self, line: Line, seq: int) -> int:
        if seq == line.head:
            return 0
        command = self.store.chapter(line, seq + 1).event(seq + 1).command
        return int(command["ms"]) if command["type"] == "advance" else 0

    def marks(
        self, first: int = 0, last: int | None = None, branch: str | None = None
    ) -> list[Mark]:
        """The key facts in a range, from an index."""
        line, last = self.locate(last, branch)
        return [decode_mark(*row) for row in self.store.marks(line, max(first, 0), last)]

    def bookmarks(self) -> list[Bookmark]:
        lines = [self.line(), *self.store.tree.named().values()]
        found = (
            Bookmark(name, str(line.name), split_id(id_)[1])
            for name, id_ in self.store.bookmarks().items()
            if (line := next((line for line in lines if line.has(id_)), None))
        )
        return sorted(found, key=lambda bookmark: (bookmark.seq, bookmark.name))

    def pack_files(self, seq: int | None = None, branch: str | None = None) -> Mapping[str, bytes]:
        """The source files of the pack that was being played at an event."""
        return StoredFiles(self.store.blobs, self.store.chapter(*self.locate(seq, branch)).content)

    def pack_at(self, seq: int | None = None, branch: str | None = None) -> "Pack":
        from content.pack import Pack

        return Pack(self.at(seq, branch).content, dict(self.pack_files(seq, branch)))

    def know_pack(self, pack: "Pack") -> None:
        """Spare loading a pack from the save, if it turns out to be this one."""
        self._contents.put(files_digest(pack.sources), pack.content)

    def know_content(self, content: "Content") -> None:
        """Spare loading the current pack from the save, when it is at hand already."""
        self._contents.put(self.store.chapter(*self.locate(None, None)).content, content)

    def _content(self, digest: bytes) -> "Content":
        content = self._contents.get(digest)
        if content is None:
            from content.pack import load_sources

            pack = load_sources(f"in {self.path}", StoredFiles(self.store.blobs, digest))
            content = self._contents.put(digest, pack.content)
        return content

    def forget(self) -> None:
        """Drop every cached event and moment, as in a save just opened."""
        self.store.forget()
        self._moments.clear()
        self._scratch.clear()
        self._decode.cache_clear()


def _describe(name: str, line: Line) -> Branch:
    head = line.head
    while line.parent and line.parent.name is None:
        line = line.parent
    return Branch(name, head, line.parent.name if line.parent else None, max(line.fork, 0))
