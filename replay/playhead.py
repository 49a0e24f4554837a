"""The playhead: how a player's input and real time become events.

It has no clock of its own. Each frame, give it the input first and then the milliseconds gone by.
"""

from collections import deque
from collections.abc import Callable

from content.pack import Pack
from domain.clock.agenda import is_still
from domain.commands import Advance, Command, Move, Skip, Stand, Steer, Walk
from domain.errors import EverwhenError
from domain.missiles.cells import AIRSPACE, PULSE_MS
from domain.people.cells import CHORE, PRACTICE
from domain.reduce import accepts, reduce
from domain.shapes import Tile
from domain.space.cells import PLAYER, SEATED, STEERING
from domain.story.cells import CUTSCENE, DIALOGUE
from domain.world import Refusal, World
from replay.holding import Hand, Hands, Legs
from replay.moment import Moment
from replay.timeline import Timeline
from replay.transport import Transport

COMMIT_MS = 250
STORM_MISSILES = 1000
EARLY_MS = 220
"""A jump, a dodge or a skill that is asked for too early is kept for so long."""
LONGEST_FRAME_MS = 500
"""A longer frame is a stall of the machine, and counts as this long."""

_MOST_WAITING = 64
_SOON_OVER = ("mid_action", "in_the_air", "rooted")

Intent = Callable[[World], Command | None]
"""What the player asked for. It becomes a command once they stand still."""


def engrossed(world: World) -> bool:
    """Whether the player is in something that runs its course without input."""
    return CUTSCENE in world or PRACTICE in world or CHORE in world


def _commit_ms(world: World) -> int:
    """Under a storm of missiles each pulse is an event, so that no frame has several to run."""
    airspace = world.get(AIRSPACE)
    return PULSE_MS if airspace and airspace.live >= STORM_MISSILES else COMMIT_MS


class Playhead(Transport):
    """On the grid, an action waits for the end of a step. In free movement it stops the player."""

    def __init__(self, timeline: Timeline, at: int | None = None) -> None:
        super().__init__(timeline, at)
        self.sprint = False
        if self.live and timeline.seq == 0 and engrossed(self.moment.cells):
            self.touch()
        self._waiting: deque[Intent] = deque()
        self._legs, self._hands = Legs(), Hands()
        self._early: tuple[Command, int] | None = None

    def press(self, direction: Tile) -> None:
        """One step, and more for as long as it is not released. Someone seated stands up."""
        self.release(direction)
        self._legs.steps[direction] = None
        move = Move(*direction, self.sprint or None)
        self.intend(lambda world: Stand() if SEATED in world else move)

    def release(self, direction: Tile) -> None:
        self._legs.steps.pop(direction, None)

    def set_out(self, heading: int) -> None:
        """Walk freely, because a key went down. Someone seated stands up."""
        self._legs.set_out(heading, self._now)
        if SEATED in self.moment.cells:
            self.act(Stand())
        else:
            self._waiting.clear()
            self._wake(lambda _: Walk(heading))

    def head_for(self, heading: int | None) -> None:
        """The way that the held keys now point, as when the camera has turned. It wakes nothing."""
        self._legs.heading = heading

    def hold(self, hand: Hand | None, after_ms: int = 0) -> None:
        """Keep up a guard or a charge, from now or once it has been held so long."""
        self._hands.take(hand, self._now + after_ms)
        if hand and not after_ms:
            self._wake(lambda _: self._hands.raising())
        elif self.live and self.playing and not self.trouble:
            with self._guard():
                self._obey()

    def aim(self, heading: int | None) -> None:
        self._hands.heading = heading

    def act(self, command: Command) -> None:
        """Run a command once the player stands still. In the past, that starts a branch."""
        self.intend(lambda _: command)

    def act_at_once(self, command: Command) -> None:
        """Run a command that needs no standing still, such as a jump or a blow."""
        if self._wake(lambda _: command):
            with self._guard():
                early = self._is_early(command)
                self._early = (command, self._now + EARLY_MS) if early else None
                if not early:
                    self._record(command)

    def _is_early(self, command: Command) -> bool:
        content, world = self.moment.content, self.moment.cells
        refusal = (
            None if accepts(content, world, command) else reduce(content, world, command).refusal
        )
        return refusal is not None and refusal.code in _SOON_OVER

    def attempt(self, command: Command) -> Refusal | None:
        """Run a command at once, with any step finished first. One that is refused is no event."""
        with self._guard():
            if refusal := reduce(self.moment.content, self._at_rest(), command).refusal:
                return refusal
            self._drop_input(held=True)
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
        self._legs.end_frame(end)

    def intend(self, intent: Intent, steps: int = 1) -> None:
        """Ask it for a command each time the player stands still, `steps` times in all."""
        if len(self._waiting) < _MOST_WAITING:
            self._wake(intent, steps)

    def _wake(self, intent: Intent, steps: int = 0) -> bool:
        """Let time run for the sake of an intent, and say whether it does."""
        if self.timeline.readonly:
            self.say("readonly")
        elif not self.rewinding:
            with self._guard():
                if (self.live or self._branch_for(intent)) and not self.trouble:
                    self.paused = self.backwards = False
                    self.touch()
                    self._waiting += [intent] * steps
                    self._obey()
                    return True
        return False

    def _at_rest(self) -> World:
        """The world once the player has let go of the keys and landed."""
        content, world = self.moment.content, self.moment.cells
        if STEERING in world:
            world = reduce(content, world, Walk() if content.gait else Steer(0, 0)).world
        if motion := world[PLAYER].motion:
            world = reduce(content, world, Advance(motion.end - self.moment.time_ms)).world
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
            if self._legs.held or self._hands.held or self._waiting or engrossed(self.moment.cells):
                self.touch()
            self._obey()
            deadlines = (end, self._idle_at(), *self._legs.deadlines(), self._hands.due)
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

    def _obey(self) -> None:
        self._keep_holding()
        if self._early:
            early, until = self._early
            if self._now > until:
                self._early = None
            elif accepts(self.moment.content, self.moment.cells, early):
                self._early = None
                self._record(early)
        while self._waiting and not self.moment.cells[PLAYER].motion:
            if command := self._waiting.popleft()(self.moment.cells):
                self._record(command)
            if self.moment.cells[DIALOGUE].entity is not None or engrossed(self.moment.cells):
                self._waiting.clear()
            self._keep_holding()

    def _keep_holding(self) -> None:
        """Make what the world holds agree with the keys."""
        content, now, busy = self.moment.content, self._now, bool(self._waiting)
        if command := self._legs.wish(content, self.moment.cells, now, self.sprint, busy=busy):
            self._record(command)
        if content.combat and (command := self._hands.wish(content, self.moment.cells, now)):
            self._record(command)

    def _record(self, command: Command) -> None:
        self.commit()
        self._execute(command)

    def _go_on(self, moment: Moment) -> None:
        # A portal raises the revision, even one that leads to the same room.
        before, after = self.moment.cells[DIALOGUE], moment.cells[DIALOGUE]
        if before.revision != after.revision:
            self._legs.rest(self._now)
        super()._go_on(moment)

    def _drop_input(self, *, held: bool = False) -> None:
        self._waiting.clear()
        self._early = None
        if held:
            self._legs, self._hands = Legs(), Hands()
