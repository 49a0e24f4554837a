"""Checks of the parts of a save that reading its events does not reach."""

from storage.branches import Line
from storage.errors import DamagedSave
from storage.reader import SaveReader
from storage.stamps import cell_stamp


def check_keyframe(store: SaveReader, line: Line, seq: int) -> None:
    """The keyframe before an event is the world that the events before it left."""
    chapter = store.chapter(line, seq, whole=True)
    if chapter.first != seq:
        raise DamagedSave(store.db.name, f"the keyframe before event {seq} is missing", seq)
    if seq == 0:
        return
    before, pages = store.chapter(line, seq - 1), store.pages
    changed = before.changed_by(seq - 1)
    for key in {*changed, *pages.differing(before.root, chapter.root)}:
        stamp, cell = pages.find(chapter.root, key)
        if changed.get(key) != cell or (
            stamp != cell_stamp(seq - 1) and stamp != store.field_stamp(before, seq - 1, key)
        ):
            what = f"the keyframe before event {seq} is not the world after event {seq - 1}"
            raise DamagedSave(store.db.name, what, seq)


def check_tables(store: SaveReader) -> None:
    store.bookmarks()
    ((verdict,), *_) = store.db.run("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise DamagedSave(store.db.name, f"SQLite reports {verdict!r}")
