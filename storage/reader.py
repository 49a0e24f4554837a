"""Reading a save: any event, and the stored world after it, without running a rule."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import Select, Table, bindparam, func, select
from xxhash import xxh3_64_intdigest

from events.event import Event
from storage import schema
from storage.blobs import Blobs, Unpacker
from storage.branches import Line, Tree, read_tree
from storage.cache import Recent
from storage.chapter import Chapter, intact_prefix
from storage.database import Database
from storage.errors import DamagedSave, SaveError
from storage.pages import Pages
from storage.schema import events, keyframes, marks, requests
from storage.stamps import field_stamp

_CACHED_CHAPTERS = 16


@cache
def between(table: Table) -> Select[Any]:
    ids = table.c.id.between(bindparam("first"), bindparam("last"))
    return select(table).where(ids).order_by(table.c.id)


_EVENTS = between(events)
_MARKS = between(marks)
_KEYFRAMES = between(keyframes)
_NEXT_KEYFRAME = select(func.min(keyframes.c.id)).where(keyframes.c.id > bindparam("id"))
_LAST_KEYFRAME = _KEYFRAMES.order_by(None).order_by(keyframes.c.id.desc()).suffix_with("LIMIT 1")
_KEYFRAME_BY_TIME = (
    select(keyframes)
    .where(keyframes.c.branch == bindparam("branch"), keyframes.c.time_ms <= bindparam("time"))
    .order_by(keyframes.c.time_ms.desc(), keyframes.c.id.desc())
    .suffix_with("LIMIT 1")
)
_REQUESTS = select(requests).where(requests.c.digest == bindparam("digest"))
_BOOKMARKS = select(schema.bookmarks)


def request_digest(request_id: str) -> int:
    return xxh3_64_intdigest(request_id.encode()) - 2**63


class Snapshot(Mapping[bytes, bytes]):
    """The encoded world after one event: its chapter's changes, over the keyframe's pages."""

    __slots__ = ("__weakref__", "_changed", "_pages", "_root")

    def __init__(self, pages: Pages, chapter: Chapter, seq: int) -> None:
        self._pages = pages
        self._root = chapter.root
        self._changed = chapter.changed_by(seq)

    def cell(self, key: bytes) -> bytes:
        """Empty if it is absent."""
        cell = self._changed.get(key)
        return self._pages.find(self._root, key)[1] if cell is None else cell

    def get(self, key: bytes, default: Any = None) -> Any:
        return self.cell(key) or default

    def __getitem__(self, key: bytes) -> bytes:
        if cell := self.cell(key):
            return cell
        raise KeyError(key)

    def whole(self) -> dict[bytes, bytes]:
        cells = self._pages.cells(self._root) | self._changed
        return {key: cell for key, cell in cells.items() if cell}

    def differing(self, other: "Snapshot") -> list[bytes]:
        """The keys whose bytes differ in another world of the same save."""
        keys = {*self._changed, *other._changed, *self._pages.differing(self._root, other._root)}
        return [key for key in keys if self.cell(key) != other.cell(key)]

    def keep(self) -> None:
        self._pages.keep(self._root)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.whole())

    def __len__(self) -> int:
        return len(self.whole())


class SaveReader:
    def __init__(self, db: Database, tree: Tree) -> None:
        self.db = db
        self.tree = tree
        self.blobs = Blobs(db)
        self.pages = Pages(self.blobs)
        self._unpacker = Unpacker()
        self._chapters: Recent[int, Chapter] = Recent(_CACHED_CHAPTERS)
        self._latest: Chapter | None = None
        self._snapshots: WeakValueDictionary[int, Snapshot] = WeakValueDictionary()

    def chapter(self, line: Line, seq: int, *, whole: bool = False) -> Chapter:
        """The chapter with an event of a branch's past, loaded at least that far.

        A first visit reads no further than it must. A second, or `whole`, reads it all.
        """
        owner = line.owner(seq)
        chapter = self._latest
        if not (chapter and chapter.branch == owner.id and chapter.first <= seq <= chapter.last):
            try:
                chapter = self._latest = self._load(owner, seq, whole)
            except DamagedSave:
                now = read_tree(self.db).lines.get(owner.id)
                if now is None or now.head < seq:
                    raise SaveError(
                        f"The branch {line.name!r} of {self.db.name} was deleted."
                    ) from None
                raise
        return chapter

    def _load(self, owner: Line, seq: int, whole: bool) -> Chapter:
        base = schema.event_id(owner.id, 0)
        found = self.db.checked("a keyframe", _LAST_KEYFRAME, base, base + seq)
        if not found:
            raise DamagedSave(self.db.name, f"the keyframe before event {seq} is missing", seq)
        first_id, _, _, root, content, _ = found[0]
        cached = self._chapters.get(first_id)
        if cached and seq <= cached.last:
            return cached
        last_id = base + seq
        if whole or cached:
            ((following,),) = self.db.run(_NEXT_KEYFRAME, first_id)
            following = following if isinstance(following, int) else base + owner.head + 1
            last_id = max(last_id, min(following - 1, base + owner.head))
        rows = self.db.run(_EVENTS, first_id, last_id)
        chapter = Chapter(owner.id, first_id - base, root, content)
        intact = intact_prefix(rows, first_id)
        broken = chapter.first + intact
        if broken <= seq:
            raise DamagedSave(
                self.db.name, f"event {broken} is missing or fails its checksum", broken
            )
        if not chapter.load(rows[:intact], self._unpacker):
            what = f"events {chapter.first} to {broken - 1} cannot be unpacked"
            raise DamagedSave(self.db.name, what, chapter.first)
        return self._chapters.put(first_id, chapter)

    def field_stamp(self, chapter: Chapter, seq: int, key: bytes) -> bytes:
        """A key's stamp after some of a chapter, telling its fields apart."""
        stamp, cell = self.pages.find(chapter.root, key)
        return field_stamp(stamp, [cell, *(cell for _, cell in chapter.versions(key, seq))], seq)

    def snapshot(self, chapter: Chapter, seq: int) -> Snapshot:
        snapshot = Snapshot(self.pages, chapter, seq)
        self._snapshots[id(snapshot)] = snapshot
        return snapshot

    def keep_snapshots(self) -> None:
        """Read in the worlds that someone still holds, so that they outlive the connection."""
        for snapshot in list(self._snapshots.values()):
            with suppress(SaveError):  # Whoever reads that page later is told.
                snapshot.keep()

    def forget(self) -> None:
        """Drop what is cached, as in a save just opened."""
        self._chapters.clear()
        self._latest = None
        self.pages = Pages(self.blobs)

    def events(self, line: Line, first: int, last: int) -> Iterator[Event]:
        for seq in range(first, last + 1):
            yield self.chapter(line, seq, whole=True).event(seq)

    def keyframe_seqs(self, owner: Line, first: int, last: int) -> list[int]:
        base = schema.event_id(owner.id, 0)
        rows = self.db.checked("a keyframe", _KEYFRAMES, base + first, base + last)
        return [row[0] - base for row in rows]

    def last_by(self, line: Line, time_ms: int) -> int:
        """The last event of a branch that was over by a time, which is not negative."""
        time_ms = min(time_ms, 2**63 - 1)
        for owner, _, last in reversed(list(line.spans(0, line.head))):
            if found := self.db.checked("a keyframe", _KEYFRAME_BY_TIME, owner.id, time_ms):
                seq = min(schema.split_id(found[0][0])[1], last)
                # The index has no checksum of its own, so the next event confirms its answer.
                while (
                    seq < last and self.chapter(line, seq + 1, whole=True).time(seq + 1) <= time_ms
                ):
                    seq = self.chapter(line, seq + 1).last_by(time_ms, last)
                if self.chapter(line, seq).time(seq) <= time_ms:
                    return seq
        raise DamagedSave(self.db.name, "its index of keyframes is wrong")

    def answered(self, line: Line, request_id: str) -> Event | None:
        """The event in a branch's past that has this request id."""
        for _, id_, _ in self.db.checked("a request id", _REQUESTS, request_digest(request_id)):
            if line.has(id_):
                seq = schema.split_id(id_)[1]
                event = self.chapter(line, seq).event(seq)
                if event.command.get("requestId") == request_id:
                    return event
        return None

    def marks(self, line: Line, first: int, last: int) -> Iterator[tuple[int, bytes]]:
        """The seq and encoded fact of each marked event in a range."""
        for owner, start, end in line.spans(first, last):
            base = schema.event_id(owner.id, 0)
            for id_, fact, _ in self.db.checked("a mark", _MARKS, base + start, base + end):
                yield id_ - base, fact

    def bookmarks(self) -> dict[str, int]:
        """Event ids by name."""
        return {name: id_ for name, id_, _ in self.db.checked("a bookmark", _BOOKMARKS)}
