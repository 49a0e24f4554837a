"""An open save: its history, and for a writer the means to add to it."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import count
from pathlib import Path
from time import monotonic
from types import TracebackType
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from domain import cells
from events.event import UPDATE, UPGRADE, Event
from replay.history import Address, History, NotFound
from replay.marks import encode_mark
from replay.moment import Moment
from replay.names import check_name
from storage import opening
from storage.blobs import files_digest
from storage.branches import MAIN, Line, read_tree
from storage.errors import SaveError, WriteFailed
from storage.reader import SaveReader
from storage.syncer import Syncer
from storage.writer import SaveWriter

if TYPE_CHECKING:
    from content.pack import Pack
    from domain.content import Content
    from domain.world import World
    from events.commands import CommandLike
    from replay.tip import Tip

PathLike = str | os.PathLike[str]

_BATCH_SECONDS = 0.25
_MOST_CELLS_HELD = 50_000


class Place(NamedTuple):
    line: Line
    seq: int
    world: "World"


class Timeline(History):
    """Not thread-safe. Close it, or use it in a `with` block."""

    def __init__(
        self, path: PathLike, *, readonly: bool = False, branch: str | None = None
    ) -> None:
        path = Path(path)
        self.readonly = readonly
        self._tip: Tip | None = None
        self._tip_line = -1
        self._logging = False
        self._batches = 0
        self._commit_due = 0.0
        self._syncer = Syncer(opening.beside(path, ""))
        with ExitStack() as stack:
            if readonly:
                db = opening.open_for_reading(path, stack)
                super().__init__(SaveReader(db, read_tree(db)))
            else:
                opening.claim(path, stack)
                # A writer's close folds a leftover log into the file: first see that it is sound.
                with Timeline(path, readonly=True, branch=branch) as viewer:
                    viewer.event()
                db = opening.open_for_writing(path, stack)
                stack.callback(self._syncer.close)
                stack.callback(opening.leave_whole, db)
                super().__init__(SaveWriter(db, read_tree(db)))
            self.look_at(branch)
            self._resources = stack.pop_all()

    @classmethod
    def create(cls, path: PathLike, pack: "Pack", seed: int) -> Self:
        """Start a save. An existing file is never replaced."""
        from replay.tip import first_event

        raw, event = first_event(pack, seed)
        with opening.creating(Path(path)) as db:
            writer = SaveWriter.of_empty(db)
            writer.plant(MAIN, pack.sources, raw, event)
            writer.commit()
        timeline = cls(path)
        timeline.know_content(pack.content)
        return timeline

    def close(self) -> None:
        with self._resources:
            self._batches = 0
            if self._logging:
                try:
                    self._syncer.look()
                    with self._changing() as writer:
                        writer.seal()
                finally:
                    self._logging = False
            self._tip = None
            self.forget()
            self.store.keep_snapshots()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        try:
            self.close()
        except WriteFailed:
            if kind is None:  # Otherwise the error on its way out says more.
                raise

    def line(self, branch: str | None = None) -> Line:
        if branch is None and isinstance(self.store, SaveWriter):
            return self.store.line
        return super().line(branch)

    def refresh(self) -> bool:
        return self.readonly and super().refresh()

    @property
    def tip(self) -> "Tip":
        """The end of the current branch, in memory."""
        tip, line = self._tip, self.line()
        at_head = tip is not None and (self._tip_line, tip.event.seq) == (line.id, line.head)
        if tip is None or not at_head or tip.cells_held > _MOST_CELLS_HELD:
            from replay.tip import Tip

            tip = Tip(self.at())
            self._tip, self._tip_line = tip, line.id
        return tip

    @property
    def world(self) -> "World":
        """The cells at the end of the current branch."""
        return self.tip.world

    @property
    def content(self) -> "Content":
        """The pack being played at the end of the current branch."""
        return self.tip.content

    def execute(self, command: "CommandLike", *, ahead: Moment | None = None) -> Event:
        """Run a command on the current branch. When this returns, its event survives a kill.

        A refusal is an event too. A malformed command raises `CommandError`, and is none.
        `ahead` is a moment in which an `advance` has been run already, to spare running it again.
        """
        from events.commands import CommandError, command_json, parse_command

        parsed = parse_command(command)
        writer = self._writer()
        request_id = parsed.request_id
        if request_id is not None and (first := writer.answered(self.line(), request_id)):
            if first.command != command_json(parsed):
                raise CommandError(
                    f"The request id {request_id!r} was used at event {first.seq} for another "
                    f"command: {first.command}"
                )
            return first
        event, facts = self.current_tip().run(parsed, ahead)
        self.append(event, request_id, encode_mark(facts))
        return event

    def current_tip(self) -> "Tip":
        """The tip, brought up to today's rules by an `upgrade` event if need be."""
        tip = self.tip
        if tip.event.rules != cells.RULES_VERSION:
            self.append(tip.upgrade())
        return tip

    def update(self, pack: "Pack") -> Event | None:
        """Bring an edited pack in as an event; None if its files are the same. Earlier moments
        keep theirs. An edit that removes what the world uses raises `UpdateRefused`."""
        self._writer()
        if files_digest(pack.sources) == self.store.chapter(self.line(), self.seq).content:
            return None
        event, facts = self.current_tip().update(pack.content)
        self.append(event, None, encode_mark(facts), pack.sources)
        self.know_content(pack.content)
        return event

    def repeat(self, command: Any, pack: "Callable[[], Pack]") -> Event:
        """Do what a stored event did. `pack` gives the one that it brought in, if it did."""
        kind = command.get("type") if isinstance(command, dict) else None
        if kind == UPDATE:
            return self.update(pack()) or self.event()
        if kind == UPGRADE:
            self.append(event := self.tip.upgrade())
            return event
        return self.execute(command)

    def append(
        self,
        event: Event,
        request_id: str | None = None,
        mark: bytes | None = None,
        files: Mapping[str, bytes] | None = None,
    ) -> None:
        """Store the event that the tip has just made."""
        writer = self._writer()
        try:
            self._start_log()
            writer.append(event, request_id, mark, files)
        except BaseException as error:
            self._go_back(error)
            raise
        if not self._batches or monotonic() >= self._commit_due:
            self._commit()

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Commit at most four times a second, and when the block ends, however it ends."""
        self._writer()
        self._commit_due = monotonic() + _BATCH_SECONDS
        self._batches += 1
        try:
            yield
        finally:
            if self._batches:
                self._batches -= 1
                self._commit()

    def branch(
        self, name: str | None = None, at: Address | None = None, source: str | None = None
    ) -> str:
        """Start a branch after an event of `source`, make it current, and give its name."""
        line, seq = self.address(at, source)
        taken = {*self.store.tree.named(), *self.store.bookmarks()}
        if name is None:
            name = next(
                new for n in count(len(self.branches()) + 1) if (new := f"branch-{n}") not in taken
            )
        self._check_name("branch", name)
        with self._changing() as writer:
            writer.fork(line, seq, name)
        return name

    def place(self) -> Place:
        """The end of the current branch, for `resume`."""
        return Place(self.line(), self.seq, self.tip.world)

    def resume(self, place: Place, name: str) -> None:
        """Start a branch there, at a cost that grows with neither the world nor the branches.

        The name is not checked, so it must be one that nothing else could have.
        """
        from replay.tip import Tip

        with self._changing() as writer:
            writer.fork(place.line, place.seq, name)
        self._tip, self._tip_line = Tip(self.at()), self.line().id
        self._tip.world = place.world

    def plant(self, name: str, pack: "Pack", seed: int) -> None:
        """Start a branch from an event 0 of its own, and make it current."""
        from replay.tip import first_event

        self._check_name("branch", name)
        with self._changing() as writer:
            writer.plant(name, pack.sources, *first_event(pack, seed))

    def look_at(self, branch: str | None) -> None:
        """Make a branch current for this object, and leave the save to open where it did."""
        line = self.line(branch)
        if not isinstance(self.store, SaveWriter):
            self._line_id = line.id
        elif line is not self.store.line:
            with self._changing() if self._logging else nullcontext():
                self.store.select(line)
                self.store.commit()

    def switch(self, branch: str) -> None:
        """Make a branch current. For a writer that lasts; a viewer only looks elsewhere."""
        if self.readonly:
            return self.look_at(branch)
        line = self.line(branch)
        with self._changing() as writer:
            writer.switch(line)

    def rename_branch(self, branch: str, name: str) -> None:
        line = self.line(branch)
        self._check_name("branch", name)
        with self._changing() as writer:
            writer.rename(line, name)

    def delete_branch(self, branch: str) -> None:
        """Remove a branch, with the events and bookmarks that no other branch has."""
        line = self.line(branch)
        if line in (self.line(), self.store.tree.current):
            raise SaveError(f"{branch!r} is the current branch. Switch to another to delete it.")
        self.forget()
        self.store.keep_snapshots()  # Whoever holds one of its moments can still read it.
        with self._changing() as writer:
            writer.delete(line)

    def bookmark(self, name: str, at: Address | None = None, branch: str | None = None) -> None:
        line, seq = self.address(at, branch)
        self._check_name("bookmark", name)
        with self._changing() as writer:
            writer.set_bookmark(name, line.event_id(seq))

    def delete_bookmark(self, name: str) -> None:
        if name not in self.store.bookmarks():
            raise NotFound(f"{self.path} has no bookmark {name!r}.")
        with self._changing() as writer:
            writer.set_bookmark(name, None)

    def _check_name(self, noun: str, name: str) -> None:
        """Branches and bookmarks share their names, since either can stand for an event."""
        taken = dict.fromkeys(self.store.bookmarks(), "bookmark")
        check_name(noun, name, taken | dict.fromkeys(self.store.tree.named(), "branch"))

    def _writer(self) -> SaveWriter:
        if not isinstance(self.store, SaveWriter):
            raise SaveError(f"{self.path} is open read-only.")
        self._syncer.check()
        return self.store

    def _start_log(self) -> None:
        if not self._logging:
            opening.start_log(self.store.db)
            self._logging = True

    @contextmanager
    def _changing(self) -> Iterator[SaveWriter]:
        writer = self._writer()
        try:
            self._start_log()
            yield writer
        except BaseException as error:
            self._go_back(error)
            raise
        self._commit()

    def commit(self) -> None:
        """Commit what a batch has recorded so far."""
        if self._batches:
            self._commit()

    def _commit(self) -> None:
        assert isinstance(self.store, SaveWriter)
        try:
            self.store.commit()
        except BaseException as error:
            self._go_back(error)
            raise
        self._syncer.committed()
        self._commit_due = monotonic() + _BATCH_SECONDS

    def _go_back(self, error: BaseException) -> None:
        """After a failed write, make memory agree with the disk."""
        assert isinstance(self.store, SaveWriter)
        self.store.rollback()
        self.forget()
        self._tip = None
        if isinstance(error, WriteFailed):
            error.args = (f"{error} Everything up to event {self.seq} is saved.",)
