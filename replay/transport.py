"""The transport: a cursor that plays, pauses, rewinds and seeks in a timeline, whatever fails."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import NamedTuple

from domain.commands import Advance, Cancel, Command
from domain.errors import EverwhenError
from domain.space.cells import PLAYER
from domain.story.cells import CUTSCENE
from domain.world import Refusal
from replay.moment import Cursor, Moment
from replay.timeline import Timeline
from storage.errors import DamagedSave, WriteFailed

RETRY_MS = 1000
REMARK_MS = 5000
SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0)

_REWIND_NUDGE_MS = 100
_REWIND_DOUBLES_MS = 1500

_log = logging.getLogger(__name__)


class Remark(NamedTuple):
    """Something to tell the player that is no part of the timeline."""

    kind: str
    detail: str | Refusal = ""


def _remark_on(error: EverwhenError) -> Remark:
    return (
        Remark("damaged", error.what)
        if isinstance(error, DamagedSave)
        else Remark("fault", str(error))
    )


class Transport:
    """Live at the end of a writable branch, where time runs ahead of the save; or in its past."""

    def __init__(self, timeline: Timeline, at: int | None = None) -> None:
        self.timeline = timeline
        self.moment: Moment = timeline.at(at)
        """What to show. While live, its offset is the time not yet committed."""
        self.cursor: Cursor = self.moment.cursor
        self.paused = not self.live
        self.speed = 1.0
        """How fast the past plays. The present has one speed."""
        self.backwards = False
        self.trouble: str | None = None
        """Why the last write failed, until one works."""
        self.saving: Callable[[], AbstractContextManager[object]] = nullcontext
        """Every write is made within it, so that it can be timed."""
        self._now = 0
        self._touched: int | None = None
        self._remark: tuple[Remark, int] | None = None
        self._retry_at = 0
        self._rewind_began: int | None = None
        self._part_ms = 0.0
        self._left_at_end: dict[str, bool] = {}
        self._arrival: Cursor | None = None
        """Where the last change of branch led."""

    @property
    def live(self) -> bool:
        return not self.timeline.readonly and self.moment.seq == self.timeline.seq

    @property
    def playing(self) -> bool:
        return not (self.paused or (self.live and self._now >= self._idle_at()))

    @property
    def rewinding(self) -> bool:
        return self._rewind_began is not None

    @property
    def rate(self) -> float:
        """Game milliseconds to a real one, negative when going back."""
        if self._rewind_began is not None:
            doublings = 0.5 + (self._now - self._rewind_began) / _REWIND_DOUBLES_MS
            return -min(float(2 ** min(doublings, 16)), SPEEDS[-1])
        return -self.speed if self.backwards else 1.0 if self.live else self.speed

    @property
    def remark(self) -> Remark | None:
        return self._remark[0] if self._remark and self._now < self._remark[1] else None

    def touch(self) -> None:
        """Note that the player is there. Until they first are, time stands still."""
        self._touched = self._now

    def pause(self) -> None:
        self.paused, self.backwards = True, False
        self._drop_input()
        with self._guard():
            self.commit()

    def play(self, *, backwards: bool = False) -> None:
        self.pause()
        if self.timeline.readonly and not backwards and self.cursor.seq == self.timeline.seq:
            self.seek(Cursor(0))
        self.paused, self.backwards = False, backwards
        self.touch()

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + notches, len(SPEEDS) - 1))]

    def hold_rewind(self, held: bool) -> None:
        """Go back, faster and faster. Letting go leaves the playhead paused there."""
        self._rewind_began = self._now if held else None
        if held:
            self._jump(lambda: self.timeline.moved(self.cursor, -_REWIND_NUDGE_MS))

    def seek(self, cursor: Cursor | None) -> None:
        """Pause at a cursor, or with None at the end of the branch."""
        self._jump(lambda: cursor or Cursor(self.timeline.seq))

    def step(self, events: int) -> None:
        def target() -> Cursor:
            seq = self.cursor.seq + events + (events < 0 < self.cursor.offset_ms)
            return Cursor(max(0, min(seq, self.timeline.seq)))

        self._jump(target)

    def to_mark(self, direction: int) -> None:
        """The next key fact or bookmark, or going back the last; failing that, the very end."""

        def target() -> Cursor:
            here, pick = self.timeline.current_branch, min if direction > 0 else max
            marked = (Cursor(b.seq) for b in self.timeline.bookmarks() if b.branch == here)
            ahead = (c for c in marked if c != self.cursor and (c > self.cursor) == (direction > 0))
            return pick((Cursor(self._nearest_mark(direction)), *ahead))

        self._jump(target)

    def switch(self, branch: str) -> None:
        """Go to another branch, at the same game time or as near as it gets.

        A branch that was left at its end is entered there, unless a moment was sought meanwhile.
        Otherwise a glance at a shorter branch would strand the player in their own past.
        """

        def target() -> Cursor:
            timeline, end = self.timeline, self.timeline.event(branch=branch)
            at_end = self._left_at_end[timeline.current_branch] = self.cursor.seq == timeline.seq
            if self._left_at_end.get(branch) and (at_end or self.cursor == self._arrival):
                cursor = Cursor(end.seq)
            else:
                cursor = timeline.cursor_at_time(min(self.moment.time_ms, end.time_ms), branch)
            self._arrival = self._enter(branch, cursor)
            self.say("switched", branch)
            return cursor

        self._jump(target)

    def go(self, branch: str, cursor: Cursor) -> None:
        """Pause at a cursor of any branch."""
        self._jump(lambda: self._enter(branch, cursor))

    def say(self, kind: str, detail: str | Refusal = "") -> None:
        self._remark = Remark(kind, detail), self._now + REMARK_MS

    @contextmanager
    def reading(self) -> Iterator[None]:
        """For looking at the save: what cannot be read is a remark, and play goes on."""
        try:
            yield
        except EverwhenError as error:
            self.say(*_remark_on(error))

    def commit(self) -> None:
        """Save the time that has run ahead. Unlike the other methods, this raises if it cannot."""
        if self.live and self.moment.offset_ms:
            self._execute(Advance(self.moment.offset_ms))

    def _idle_at(self) -> float:
        if self._touched is None:
            return 0
        seconds = self.moment.content.clock.idle_pause_seconds
        return self._touched + seconds * 1000 if seconds else float("inf")

    def _execute(self, command: Command) -> None:
        with self.saving():
            self.timeline.execute(command, ahead=self.moment)
        self.trouble = None
        moment = self.timeline.at()
        # The same world, but with its cells decoded and its index made.
        moment.cells = self.timeline.tip.world
        self._go_on(moment)

    def _go_on(self, moment: Moment) -> None:
        self.moment, self.cursor = moment, moment.cursor

    def _drop_input(self, *, held: bool = False) -> None:
        """Forget what was asked for and is not yet done. A transport alone takes no input."""

    def _retry(self) -> None:
        if self.live and self._now >= self._retry_at:
            self._execute(Advance(self.moment.offset_ms or 1))

    def _replay(self, ms: float) -> None:
        whole = int(ms + self._part_ms)
        self._part_ms += ms - whole
        self._show(self.timeline.moved(self.cursor, whole))
        if ms < 0 and self.cursor == Cursor(0):
            self.pause()
        elif ms > 0 and self.cursor.seq == self.timeline.seq:
            self.paused = self.timeline.readonly
            self.touch()

    def _jump(self, target: Callable[[], Cursor]) -> None:
        self.pause()
        with self._guard():
            self._show(target())

    def _enter(self, branch: str, cursor: Cursor) -> Cursor:
        self.timeline.at_cursor(cursor, branch)  # If it cannot be read, stay on this branch.
        if self.timeline.readonly or branch != self.timeline.current_branch:
            self.timeline.switch(branch)
        return cursor

    def _show(self, cursor: Cursor) -> None:
        self.moment, self.cursor = self.timeline.at_cursor(cursor), cursor

    def _end_of_cutscene(self) -> Cursor:
        now, scene = self.moment.time_ms, self.moment.cells[CUTSCENE].id
        for event in self.timeline.events(self.moment.seq + 1):
            for fact in event.facts:
                ends = fact.event == "cutscene.finished" and fact.get("cutsceneId") == scene
                if not ends or fact.time_ms < now:
                    continue
                if event.command["type"] == "advance" and fact.time_ms < event.time_ms:
                    return self.timeline.cursor_at_time(fact.time_ms)
                return Cursor(event.seq)
        return Cursor(self.timeline.seq)

    def _nearest_mark(self, direction: int) -> int:
        seq, head, reach = self.cursor.seq, self.timeline.seq, 256
        while True:
            if direction > 0:
                first, last = seq + 1, min(seq + reach, head)
            else:
                first, last = max(seq - reach, 0), seq - (self.cursor.offset_ms == 0)
            if first <= last and (marks := self.timeline.marks(first, last)):
                return marks[0 if direction > 0 else -1].seq
            if reach >= head:
                return head if direction > 0 else 0
            reach *= 8

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Nothing that goes wrong in the block may end the game."""
        try:
            yield
        except WriteFailed as error:
            self.trouble, self._retry_at = str(error), self._now + RETRY_MS
            self._drop_input()
        except EverwhenError as error:
            self._halt(_remark_on(error))
        except Exception as error:
            _log.exception("A rule failed after event %d", self.moment.seq)
            self._halt(Remark("fault", f"{type(error).__name__}: {error}"))

    def _halt(self, why: Remark) -> None:
        self.say(*why)
        self.paused, self.backwards, self._rewind_began = True, False, None
        self._drop_input(held=True)
        if self.live:
            # The fault may lie in the time run ahead, or in the landing of a step: drop both.
            with suppress(Exception):
                self._show(Cursor(self.timeline.seq))
                if self.moment.cells[PLAYER].motion:
                    self._execute(Cancel())
