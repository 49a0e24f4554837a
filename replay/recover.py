"""Copying all that is intact of a damaged save into a new one.

Every keyframe is a whole world, so history goes on after a loss: one `gap` event stands for the
events that are gone, and leads to the world of the next intact keyframe.
"""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from content.pack import Pack, load_sources
from content.sources import read_pack
from domain.clock.cells import TIME
from events.codec import decode_cell, encode_key
from events.event import GAP, UPDATE, Event, encode_story
from events.hashing import hash_of
from replay.marks import encode_mark
from replay.progress import Progress, unwatched
from replay.tip import first_event
from storage import opening
from storage.blobs import StoredFiles, files_digest
from storage.branches import Line
from storage.chapter import Chapter
from storage.database import Database
from storage.errors import DamagedSave, SaveError
from storage.salvage import UNKNOWN, Salvage
from storage.schema import split_id
from storage.writer import SaveWriter


class Loss(NamedTuple):
    """Events of the old save that are gone."""

    branch: str
    first: int
    last: int
    gap: int | None
    """The event of the new save that stands for them; None if they ended the branch."""

    def __str__(self) -> str:
        lost = f"Events {self.first} to {self.last} of {self.branch!r} are lost"
        if self.gap is None:
            return f"{lost}. They were its last."
        return f"{lost}. Event {self.gap} stands for them, and what followed comes after it."


class Recovery(NamedTuple):
    events: int
    lost: list[Loss]
    notes: list[str]
    """Losses other than events."""


class _Place(NamedTuple):
    """Where an old event is in the new save; or, if it is lost, the last one before it."""

    line: Line
    seq: int
    exact: bool


def recover(
    path: Path, out: Path, pack: Pack | None = None, progress: Progress = unwatched
) -> Recovery:
    with ExitStack() as stack:
        old = opening.open_for_salvage(path, stack)
        return _Copier(old, stack.enter_context(opening.creating(out)), pack).run(progress)


class _Copier:
    def __init__(self, old: Database, new: Database, pack: Pack | None) -> None:
        self._salvage = Salvage(old)
        self._writer = SaveWriter.of_empty(new)
        self._pack = pack
        self._lost: list[Loss] = []
        self._notes: list[str] = []
        self._copied = 0
        self._lines: dict[int, Line] = {}
        """New branches by old id."""
        self._runs: dict[int, list[tuple[int, int, int]]] = {}
        """By old branch id, each chapter's first and last old seq, and its first new one."""

    def run(self, progress: Progress) -> Recovery:
        salvage, writer, notes = self._salvage, self._writer, self._notes
        olds = salvage.lines()
        total = sum(old.head - old.fork for old in olds if old.head != UNKNOWN)
        for old in olds:
            self._runs[old.id] = []
            for chapter, following in pairwise(chain(salvage.chapters(old), [None])):
                assert chapter is not None
                if not chapter.content and following and _same_pack(chapter, following):
                    chapter.content = following.content
                self._copy(old, chapter)
                progress(self._copied, max(total, self._copied))
            self._finish(old)
        if not writer.tree.named():
            reason = " ".join(dict.fromkeys(notes)) or "No branch has an intact keyframe."
            raise SaveError(f"Nothing can be recovered from {salvage.db.name}. {reason}")
        if salvage.count != len(olds):
            notes.append("The list of branches is damaged: a branch may be missing.")
        self._copy_bookmarks({old.id: old for old in olds})
        current = self._lines.get(salvage.current)
        writer.switch(
            current if current and current.name else next(iter(writer.tree.named().values()))
        )
        for line in list(self._lines.values()):
            if line.name is None and line.id in writer.tree.lines:
                writer.delete(line)
        writer.seal()
        writer.commit()
        return Recovery(self._copied, self._lost, list(dict.fromkeys(notes)))

    def _place(self, old: Line | None, seq: int) -> _Place | None:
        exact = True
        while old:
            for first, last, new_first in reversed(self._runs[old.id]):
                if first <= seq:
                    new_seq = new_first + min(seq, last) - first
                    return _Place(self._lines[old.id], new_seq, exact and seq <= last)
            exact = exact and seq == old.fork
            seq = old.fork
            old = old.parent
        return None

    def _next(self, old: Line) -> int:
        """The first event of an old branch that is not copied yet."""
        runs = self._runs[old.id]
        return (runs[-1][1] if runs else old.fork) + 1

    def _lose(self, old: Line, last: int, gap: int | None) -> None:
        if self._next(old) <= last:
            name = old.name or "a deleted branch that others grew from"
            self._lost.append(Loss(name, self._next(old), last, gap))

    def _copy(self, old: Line, chapter: Chapter) -> None:
        writer, start = self._writer, chapter.event(chapter.first)
        place = self._place(old, chapter.first - 1)
        first = chapter.first
        # The pack is needed at the start, and wherever an update or a gap may have changed it.
        playing = writer.chapter(place.line, place.seq).content if place else None
        edited = start.command["type"] == UPDATE or chapter.content not in (b"", playing)
        files = self._files(chapter) if edited or not place else None
        if edited and not files:
            return
        if place and place.exact:
            self._grow(old, place)
        else:
            world = self._salvage.world(chapter.root)
            if files and world is None and first == 0:
                world = _first_world_again(files, start)
            if world is None or not (place or files):
                return
            if place:
                self._grow(old, place)
                line = writer.line
                before = writer.snapshot(writer.chapter(line, line.head), line.head).whole()
                gap = _gap(line.head + 1, start, before, world)
                writer.append(gap, files=None if start.command["type"] == UPDATE else files)
            elif files:
                writer.plant(
                    old.name, files, world, _gap(0, start, world, world) if first else start
                )
                self._lines[old.id] = writer.line
            self._lose(old, first - 1, writer.line.head)
        shift = writer.line.head + 1 - max(first, 1)
        for seq in range(max(first, 1), chapter.last + 1):
            event = chapter.event(seq)._replace(seq=seq + shift)
            command, mark = event.command, encode_mark(event.facts)
            writer.append(
                event, command.get("requestId"), mark, files if command["type"] == UPDATE else None
            )
        self._runs[old.id].append((first, chapter.last, first + shift))
        self._copied += chapter.last - first + 1

    def _grow(self, old: Line, place: _Place) -> None:
        if old.id not in self._lines:
            self._writer.fork(place.line, place.seq, old.name)
            self._lines[old.id] = self._writer.line

    def _finish(self, old: Line) -> None:
        if place := self._place(old, old.fork):
            self._grow(old, place)
        if old.head == UNKNOWN:
            note = f"The name and length of the branch now called {old.name!r} are lost."
            self._notes.append(note)
        else:
            self._lose(old, old.head, None)

    @cached_property
    def _spare(self) -> tuple[Mapping[str, bytes], bytes]:
        """The files of the pack that was given, or else of the shipped one, and their digest."""
        sources = (self._pack or read_pack()).sources
        return sources, files_digest(sources)

    def _files(self, chapter: Chapter) -> Mapping[str, bytes] | None:
        with suppress(DamagedSave):
            return dict(StoredFiles(self._salvage.blobs, chapter.content))
        sources, digest = self._spare
        if digest == chapter.content or (self._pack and not chapter.content):
            return sources
        self._notes.append(
            "The pack given is not the one that the save was played with."
            if self._pack
            else "A copy of the pack is damaged. Give its folder with --pack."
        )
        return None

    def _copy_bookmarks(self, olds: Mapping[int, Line]) -> None:
        bookmarks, whole = self._salvage.bookmarks()
        if not whole:
            self._notes.append("Some bookmarks are lost.")
        for name, id_ in bookmarks.items():
            branch, seq = split_id(id_)
            place = self._place(olds.get(branch), seq)
            if place and place.exact:
                self._writer.set_bookmark(name, place.line.event_id(place.seq))
            else:
                self._notes.append(f"The bookmark {name!r} is lost with its event.")


def _same_pack(chapter: Chapter, following: Chapter) -> bool:
    adjacent = following.first == chapter.last + 1
    return adjacent and following.event(following.first).command["type"] != UPDATE


def _first_world_again(files: Mapping[str, bytes], start: Event) -> dict[bytes, bytes] | None:
    world, event = first_event(load_sources("of the save", files), start.command.get("seed", 0))
    return world if event == start else None


def _gap(
    seq: int, following: Event, before: Mapping[bytes, bytes], after: Mapping[bytes, bytes]
) -> Event:
    rules = following.rules_before
    time_ms = decode_cell(TIME, after[encode_key(TIME)], rules).ms
    keys = sorted(key for key in {*before, *after} if before.get(key) != after.get(key))
    story = encode_story({"type": GAP}, None, (), time_ms)
    return Event(
        seq, time_ms, rules, hash_of(after), story, tuple((k, after.get(k, b"")) for k in keys)
    )
