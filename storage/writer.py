"""Writing a save. Nothing is durable, or seen by a reader, before `commit`."""

from collections.abc import Mapping

from sqlalchemy import bindparam, delete

from events.codec import OFTEN_ASKED_ABOUT
from events.event import Event
from storage import schema
from storage.blobs import MAX_UNPACKED_BYTES, StoredFiles
from storage.branches import Line, Tree, read_tree
from storage.chapter import Chapter, OpenChapter
from storage.database import Database, Row
from storage.errors import SaveError
from storage.pages import entry
from storage.reader import SaveReader, request_digest
from storage.schema import event_id, sealed
from storage.stamps import cell_stamp

CHAPTER_BYTES = 24 * 1024
"""The least that a chapter's events hold, unpacked, before a keyframe falls due."""
_LONGEST_CHAPTER_BYTES = 256 * 1024
_WRITES_PER_CELL = 8
"""Between those bounds, a chapter holds this many times the bytes of the cells that the last one
changed, so that keyframes never outweigh the events."""
_FEWEST_EVENTS = 40
_HUGE_CHAPTER_BYTES = 8 * 2**20
"""Short of this, a chapter of large events is not ended before it has the fewest."""
_FEW_CELLS = 48
"""Telling a cell's fields apart means parsing each version. A chapter that changed more cells than
this does it only for those most often asked about."""

_DELETE_EVENTS = [
    delete(column.table).where(column.between(bindparam("first"), bindparam("last")))
    for column in (
        schema.events.c.id,
        schema.keyframes.c.id,
        schema.marks.c.id,
        schema.requests.c.event,
        schema.bookmarks.c.event,
    )
]
_DELETE_BRANCH, _DELETE_BOOKMARK, _DELETE_BLOB = (
    delete(column.table).where(column == bindparam("key"))
    for column in (schema.branches.c.id, schema.bookmarks.c.name, schema.blobs.c.digest)
)
_ROOTS = schema.keyframes.select()
_DIGESTS = schema.blobs.select().with_only_columns(schema.blobs.c.digest)


class SaveWriter(SaveReader):
    def __init__(self, db: Database, tree: Tree) -> None:
        super().__init__(db, tree)
        self.line = tree.current
        """The branch that events are added to."""
        self._committed_line = self.line.id
        self._open: OpenChapter | None = None
        self._due = CHAPTER_BYTES
        self._unwritten: list[Row] = []

    @classmethod
    def of_empty(cls, db: Database) -> "SaveWriter":
        """For empty tables, into which `plant` must put a first branch."""
        return cls(db, Tree({}, Line(-1, None, None, -1, -1), -1, 0))

    def chapter(self, line: Line, seq: int, *, whole: bool = False) -> Chapter:
        chapter = self._open
        if chapter and chapter.first <= seq and line.owner(seq).id == chapter.branch:
            return chapter
        return super().chapter(line, seq, whole=whole)

    def append(
        self,
        event: Event,
        request_id: str | None = None,
        mark: bytes | None = None,
        files: Mapping[str, bytes] | None = None,
    ) -> None:
        """With `files`, those are the pack from this event on."""
        line = self.line
        if event.seq != line.head + 1 or event.seq > schema.LAST_SEQ:
            raise ValueError(f"event {event.seq} cannot follow event {line.head}")
        chapter = self._open
        if files or chapter is None or self._is_full(chapter) or chapter.rules != event.rules:
            self._keyframe(event, files)
        assert self._open is not None
        row = self._open.append(event, line.event_id(line.head) if event.seq else None)
        if self._open.size > MAX_UNPACKED_BYTES // 2:
            raise SaveError(f"One event cannot hold more than {MAX_UNPACKED_BYTES >> 21} MiB.")
        self._unwritten.append(row)
        line.head = event.seq
        if request_id is not None:
            self.db.insert(schema.requests, [sealed(request_digest(request_id), row[0])])
        if mark is not None:
            self.db.insert(schema.marks, [sealed(row[0], mark)])

    def _is_full(self, chapter: OpenChapter) -> bool:
        if chapter.size < self._due:
            return False
        enough = chapter.last - chapter.first >= _FEWEST_EVENTS or self._due == CHAPTER_BYTES
        return enough or chapter.size >= _HUGE_CHAPTER_BYTES

    def _keyframe(self, event: Event, files: Mapping[str, bytes] | None) -> None:
        seq = self.line.head
        before = self.chapter(self.line, seq)
        cells, start = before.changed_by(seq), entry(cell_stamp(seq), b"")
        entries = {key: start + cell for key, cell in cells.items()}
        for key in cells if len(cells) <= _FEW_CELLS else cells.keys() & OFTEN_ASKED_ABOUT:
            if b',"' in cells[key]:  # One field needs no telling apart.
                entries[key] = entry(self.field_stamp(before, seq, key), cells[key])
        pages: dict[bytes, bytes] = {}
        content = self.blobs.put_files(files) if files else before.content
        self._open_chapter(event, self.pages.update(before.root, entries, pages), pages, content)
        due = _WRITES_PER_CELL * (sum(map(len, cells)) + sum(map(len, cells.values())))
        self._due = min(max(CHAPTER_BYTES, due), _LONGEST_CHAPTER_BYTES)

    def _open_chapter(
        self, event: Event, root: bytes, pages: Mapping[bytes, bytes], content: bytes
    ) -> None:
        line = self.line
        self.seal()
        if event.rules > self.tree.rules or line.id != self.tree.writing:
            if last_written := self.tree.lines.get(self.tree.writing):
                self._write_line(last_written)  # A killed writer may have left it unsealed.
            self.tree.rules, self.tree.writing = max(event.rules, self.tree.rules), line.id
            self._write_header()
        self.blobs.put(pages)
        row = sealed(event_id(line.id, event.seq), line.id, event.time_ms, root, content)
        self.db.insert(schema.keyframes, [row])
        self._open = OpenChapter(line.id, event, root, content)

    def _write_events(self) -> None:
        if self._unwritten:
            self.db.insert(schema.events, self._unwritten)
            self._unwritten = []

    def seal(self) -> None:
        """Note the branch's length in its row, so that the loss of its last events would show.

        A commit leaves this out, to write one page and not two.
        """
        self._write_events()
        if self._open:
            self._write_line(self.line)

    def _write_line(self, line: Line) -> None:
        self.db.insert(schema.branches, [line.row()], on_conflict="REPLACE")

    def _write_header(self) -> None:
        self.db.insert(schema.header, [self.tree.header_row()], on_conflict="REPLACE")

    def commit(self) -> None:
        self._write_events()
        self.db.commit()
        self._committed_line = self.line.id

    def rollback(self) -> None:
        """Go back to the last commit, in memory too."""
        self._open, self._unwritten = None, []
        self.db.rollback()
        self.forget()
        self.tree = read_tree(self.db)
        self.line = self.tree.lines.get(self._committed_line, self.tree.current)

    def select(self, line: Line) -> None:
        """Add to a branch from now on."""
        if line is not self.line:
            self.seal()
            self.line, self._open = line, None

    def switch(self, line: Line) -> None:
        """Select a branch, and have the save open on it."""
        self.select(line)
        self.tree.current = line
        self._write_header()

    def plant(
        self,
        name: str | None,
        files: Mapping[str, bytes],
        cells: Mapping[bytes, bytes],
        event: Event,
    ) -> None:
        """Start a branch with a first world and an event 0 of its own, and make it current."""
        self._add_line(name, None, -1)
        pages: dict[bytes, bytes] = {}
        root = self.pages.first(cells, pages)
        self._open_chapter(event, root, pages, self.blobs.put_files(files))
        self.append(event)
        self.seal()

    def fork(self, source: Line, seq: int, name: str | None) -> None:
        """Start a branch after an event of another, and make it current."""
        self._add_line(name, source.owner(seq), seq)

    def _add_line(self, name: str | None, parent: Line | None, fork: int) -> None:
        self.tree.last_id += 1
        line = self.tree.lines[self.tree.last_id] = Line(
            self.tree.last_id, name, parent, fork, fork
        )
        self._write_line(line)
        self.switch(line)

    def rename(self, line: Line, name: str) -> None:
        self._write_events()
        line.name = name
        self._write_line(line)

    def delete(self, line: Line) -> None:
        """Remove a branch that is not current, and all that no other branch needs."""
        self._write_events()
        line.name = None
        doomed: Line | None = line
        while doomed and doomed.name is None:
            forks = [child.fork for child in self.tree.lines.values() if child.parent is doomed]
            doomed.head = max(forks, default=doomed.fork)
            ids = event_id(doomed.id, doomed.head + 1), event_id(doomed.id, schema.LAST_SEQ)
            for statement in _DELETE_EVENTS:
                self.db.run(statement, *ids)
            if forks:
                self._write_line(doomed)
                break
            del self.tree.lines[doomed.id]
            self.db.run(_DELETE_BRANCH, doomed.id)
            doomed = doomed.parent
        self._write_header()
        self._delete_unused_blobs()

    def _delete_unused_blobs(self) -> None:
        used: set[bytes] = set()
        contents = set()
        for _, _, _, root, content, _ in self.db.checked("a keyframe", _ROOTS):
            contents.add(content)
            for _ in self.pages.leaves(root, used):
                pass
        for content in contents:
            used.update((content, *StoredFiles(self.blobs, content).digests.values()))
        for (digest,) in self.db.run(_DIGESTS):
            if digest not in used:
                self.db.run(_DELETE_BLOB, digest)

    def set_bookmark(self, name: str, id_: int | None) -> None:
        if id_ is None:
            self.db.run(_DELETE_BOOKMARK, name)
        else:
            self.db.insert(schema.bookmarks, [sealed(name, id_)], on_conflict="REPLACE")
