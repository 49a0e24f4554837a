"""The playhead: where a player is in a timeline, and how their input and real time become events.

It has no clock of its own. Each frame, give it the input first and then the milliseconds gone by.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from content.pack import Pack
from domain.clock.agenda import is_still
from domain.commands import Advance, Cancel, Command, Move, Skip, Stand, Steer
from domain.errors import EverwhenError
from domain.missiles.cells import AIRSPACE, PULSE_MS
from domain.people.cells import CHORE, PRACTICE
from domain.reduce import accepts, reduce
from domain.shapes import Tile
from domain.space.cells import PLAYER, SEATED, STEERING, Steering
from domain.story.cells import CUTSCENE, DIALOGUE
from domain.world import Refusal, World
from replay.moment import Cursor, Moment
from replay.timeline import Timeline
from storage.errors import DamagedSave, WriteFailed

COMMIT_MS = 250
STORM_MISSILES = 1000
LONGEST_FRAME_MS = 500
"""A longer frame is a stall of the machine, and counts as this long."""
HOLD_MS = 125
"""A key that is down for less is a tap."""
BEAT_MS = 250
"""The rest on the far side of a portal, before a held key walks on."""
RETRY_MS = 1000
REMARK_MS = 5000
SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0)

_REWIND_NUDGE_MS = 100
_REWIND_DOUBLES_MS = 1500
_MOST_WAITING = 64

_log = logging.getLogger(__name__)

Intent = Callable[[World], Command | None]
"""What the player asked for. It becomes a command once they stand still."""


class Remark(NamedTuple):
    """Something to tell the player that is no part of the timeline."""

    kind: str
    detail: str | Refusal = ""


def engrossed(world: World) -> bool:
    """Whether the player is in something that runs its course without input."""
    return CUTSCENE in world or PRACTICE in world or CHORE in world


def _commit_ms(world: World) -> int:
    """Under a storm of missiles each pulse is an event, so that no frame has several to run."""
    airspace = world.get(AIRSPACE)
    return PULSE_MS if airspace and airspace.live >= STORM_MISSILES else COMMIT_MS


def _remark_on(error: EverwhenError) -> Remark:
    return (
        Remark("damaged", error.what)
        if isinstance(error, DamagedSave)
        else Remark("fault", str(error))
    )


class Playhead:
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
        self.sprint = False
        self.trouble: str | None = None
        """Why the last write failed, until one works."""
        self._now = 0
        opening = self.live and timeline.seq == 0 and engrossed(self.moment.cells)
        self._touched: int | None = 0 if opening else None
        self._remark: tuple[Remark, int] | None = None
        self._waiting: deque[Intent] = deque()
        self._held: dict[Tile, int | None] = {}
        """Directions, oldest first, with the time from which each is more than a tap."""
        self._beat_ends = 0
        self._retry_at = 0
        self._rewind_began: int | None = None
        self._part_ms = 0.0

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

    def press(self, direction: Tile) -> None:
        """One step, and more for as long as it is not released. Someone seated stands up."""
        self.release(direction)
        self._held[direction] = None
        move = Move(*direction, self.sprint or None)
        self.intend(lambda world: Stand() if SEATED in world else move)

    def release(self, direction: Tile) -> None:
        self._held.pop(direction, None)

    def act(self, command: Command) -> None:
        """Run a command once the player stands still. In the past, that starts a branch."""
        self.intend(lambda _: command)

    def attempt(self, command: Command) -> Refusal | None:
        """Run a command at once, with any step finished first. One that is refused is no event."""
        with self._guard():
            if refusal := reduce(self.moment.content, self._at_rest(), command).refusal:
                return refusal
            self._held.clear()
            self._waiting.clear()
            self.act(command)
            if self._waiting and (motion := self.moment.cells[PLAYER].motion):
                self._go_on(self.moment.later(motion.end - self.moment.time_ms))
                self._obey()
        return None

    def skip(self) -> None:
        """End the cutscene. In the past, go to its recorded end, or else to the branch's."""
        if self.moment.seq == self.timeline.seq:
            self.act(Skip())
        elif CUTSCENE in self.moment.cells:
            forwards = not (self.paused or self.backwards)
            self._jump(self._end_of_cutscene)
            if forwards and (self.live or self.cursor.seq < self.timeline.seq):
                self.play()

    def update(self, pack: Pack) -> str | None:
        """Bring an edited pack in at the end of the branch, or give the reason why not."""
        with self._guard():
            self.commit()
            live = self.live
            try:
                event = self.timeline.update(pack)
            except EverwhenError as error:
                return str(error)
            if event and live:
                self._go_on(self.timeline.at())
            elif event:
                self.say("updated")
        return None

    def pause(self) -> None:
        self.paused, self.backwards = True, False
        self._waiting.clear()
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
        """Go to another branch, at the same game time or as near as it gets."""

        def target() -> Cursor:
            time_ms = min(self.moment.time_ms, self.timeline.event(branch=branch).time_ms)
            cursor = self._enter(branch, self.timeline.cursor_at_time(time_ms, branch))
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

    def tick(self, elapsed_ms: int, *, suspended: bool = False) -> None:
        """Let real time pass. The game's does not while `suspended`, as by an open panel."""
        ms = min(elapsed_ms, LONGEST_FRAME_MS)
        end = self._now + ms
        with self._guard():
            stopped = suspended or not self.playing
            if self.rewinding or (not stopped and (self.backwards or not self.live)):
                self._replay(ms * self.rate)
            elif self.trouble:
                self._retry()
            elif stopped:
                self.commit()
            else:
                self._run(end)
        self._now = end
        # A key may have gone down at the very end of its first frame, so that frame never counts.
        self._held = {way: since or end + HOLD_MS for way, since in self._held.items()}

    def commit(self) -> None:
        """Save the time that has run ahead. Unlike the other methods, this raises if it cannot."""
        if self.live and self.moment.offset_ms:
            self._execute(Advance(self.moment.offset_ms))

    def intend(self, intent: Intent, steps: int = 1) -> None:
        """Ask it for a command each time the player stands still, `steps` times in all."""
        if self.timeline.readonly:
            self.say("readonly")
            return
        if self.rewinding or len(self._waiting) >= _MOST_WAITING:
            return
        with self._guard():
            if (self.live or self._branch_for(intent)) and not self.trouble:
                self.paused = self.backwards = False
                self.touch()
                self._waiting += [intent] * steps
                self._obey()

    def _at_rest(self) -> World:
        """The world once the player has let go of the keys and landed."""
        moment, content = self.moment, self.moment.content
        world = (
            reduce(content, moment.cells, Steer(0, 0)).world
            if STEERING in moment.cells
            else moment.cells
        )
        if motion := world[PLAYER].motion:
            world = reduce(content, world, Advance(motion.end - moment.time_ms)).world
        return world

    def _branch_for(self, intent: Intent) -> bool:
        """Start a branch at the cursor, unless the intent would come to nothing there."""
        moment, content, world = self.moment, self.moment.content, self._at_rest()
        if (command := intent(world)) is None:
            return False
        if refusal := reduce(content, world, command).refusal:
            self.say("refused", refusal)
            return False
        left = self.timeline.current_branch
        self.timeline.branch(at=moment.seq)
        self.trouble = None
        self.say("branched", left)
        return True

    def _run(self, end: int) -> None:
        """Cut the frame wherever something may happen, so that its length never matters."""
        while self._now < end and self.playing:
            if self._held or self._waiting or engrossed(self.moment.cells):
                self.touch()
            self._obey()
            deadlines = (end, self._beat_ends, self._idle_at(), *self._held.values())
            ms = int(min(at for at in deadlines if at and at > self._now)) - self._now
            flows, every = self._time_flows(), _commit_ms(self.moment.cells)
            if flows:
                time_ms = self.moment.time_ms
                ms = min(ms, every - time_ms % every)
                if motion := self.moment.cells[PLAYER].motion:
                    ms = min(ms, motion.end - time_ms)
            self._now += ms
            if flows:
                self._go_on(self.moment.later(ms))
            if not flows or self.moment.time_ms % every == 0:
                self.commit()

    def _time_flows(self) -> bool:
        clock, world = self.moment.content.clock, self.moment.cells
        if clock.rate is not None or clock.game_seconds_per_tick is not None:
            return True
        return not is_still(self.moment.content, world)

    def _idle_at(self) -> float:
        if self._touched is None:
            return 0
        seconds = self.moment.content.clock.idle_pause_seconds
        return self._touched + seconds * 1000 if seconds else float("inf")

    def _obey(self) -> None:
        self._steer()
        while self._waiting and not self.moment.cells[PLAYER].motion:
            if command := self._waiting.popleft()(self.moment.cells):
                self.commit()
                self._execute(command)
            if self.moment.cells[DIALOGUE].entity is not None or engrossed(self.moment.cells):
                self._waiting.clear()
            self._steer()

    def _steer(self) -> None:
        """Make the world's held direction agree with the keys."""
        world, wanted = self.moment.cells, None
        if self._held and not self._waiting and world[DIALOGUE].entity is None:
            way, since = next(reversed(self._held.items()))
            if since and self._now >= max(since, self._beat_ends):
                wanted = Steering(*way, self.sprint)
        if wanted == world.get(STEERING):
            return
        command = Steer(wanted.dx, wanted.dy, wanted.sprint or None) if wanted else Steer(0, 0)
        if STEERING not in world:
            if not accepts(self.moment.content, world, command):
                return
            facts = reduce(self.moment.content, world, command).facts
            if any(fact.event == "portal.refused" for fact in facts):
                return  # Leaning on a locked door: the player has been told once.
        self.commit()
        self._execute(command)

    def _execute(self, command: Command) -> None:
        self.timeline.execute(command)
        self.trouble = None
        moment = self.timeline.at()
        # The same world, but with its cells decoded and its index made.
        moment.cells = self.timeline.tip.world
        self._go_on(moment)

    def _go_on(self, moment: Moment) -> None:
        # A portal raises the revision, even one that leads to the same room.
        if moment.cells[DIALOGUE].revision != self.moment.cells[DIALOGUE].revision:
            self._beat_ends = self._now + BEAT_MS
        self.moment, self.cursor = moment, moment.cursor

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
            self._waiting.clear()
        except EverwhenError as error:
            self._halt(_remark_on(error))
        except Exception as error:
            _log.exception("A rule failed after event %d", self.moment.seq)
            self._halt(Remark("fault", f"{type(error).__name__}: {error}"))

    def _halt(self, why: Remark) -> None:
        self.say(*why)
        self.paused, self.backwards, self._rewind_began = True, False, None
        self._waiting.clear()
        self._held.clear()
        if self.live:
            # The fault may lie in the time run ahead, or in the landing of a step: drop both.
            with suppress(Exception):
                self._show(Cursor(self.timeline.seq))
                if self.moment.cells[PLAYER].motion:
                    self._execute(Cancel())
