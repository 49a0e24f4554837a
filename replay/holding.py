"""What the player holds down, and the commands that make the world agree with it.

Held input is a command only when it changes, and a turn only when it is wide enough and the last
is long enough ago. So the rate of events has a bound, whatever the rate of frames.
"""

from typing import Literal

from domain.combat.cells import UNTRIED, YOU, Hold, fighter_key
from domain.combat.commands import Charge, Guard, Release
from domain.commands import Advance, Command, Steer, Walk
from domain.content import Content
from domain.land.cells import LABOUR
from domain.reduce import Outcome, accepts, reduce
from domain.shapes import Tile
from domain.space.angles import apart
from domain.space.cells import PLAYER, STEERING, Steering
from domain.story.cells import DIALOGUE
from domain.world import World

HOLD_MS = 125
"""A key that is down for less is a tap: one step on the grid, and otherwise a walk this long."""
BEAT_MS = 250
"""The rest on the far side of a portal, before a held key walks on."""
TURN_DEGREES, TURN_MS = 4, 80

_SWERVE_DEGREES = 30
"""A turn this wide does not wait."""
_AIM_DEGREES, _AIM_MS = 12, 120
_DOORSTEP_MS = 600
_NEVER = -(2**31)

Hand = Literal["guard", "charge"]


def _is_locked_out(outcome: Outcome) -> bool:
    return any(fact.event == "portal.refused" for fact in outcome.facts)


class Legs:
    def __init__(self) -> None:
        self.steps: dict[Tile, int | None] = {}
        """Directions on the grid, oldest first, and the time from which each is more than a tap."""
        self.heading: int | None = None
        self._tap = 0, _NEVER
        """The heading last set out on, and until when it lasts even if it is let go."""
        self._fresh = False
        """A key has gone down, and the world has yet to hear of it."""
        self._balked: int | None = None
        """A heading that a held key will not take up again."""
        self._beat_ends = self._turn_at = _NEVER

    @property
    def held(self) -> bool:
        return bool(self.steps) or self.heading is not None

    def deadlines(self) -> tuple[int | None, ...]:
        return self._beat_ends, self._turn_at, self._tap[1], *self.steps.values()

    def set_out(self, heading: int, now: int) -> None:
        self.heading, self._tap = heading, (heading, now + HOLD_MS)
        self._fresh, self._balked = True, None

    def rest(self, now: int) -> None:
        self._beat_ends = now + BEAT_MS

    def end_frame(self, now: int) -> None:
        # A key may have gone down at the very end of its first frame, so that frame never counts.
        self.steps = {way: since or now + HOLD_MS for way, since in self.steps.items()}

    def wish(
        self, content: Content, world: World, now: int, sprint: bool, *, busy: bool
    ) -> Command | None:
        """While the player is `busy` with something else, the wish is to stand."""
        busy = busy or world[DIALOGUE].entity is not None
        if content.gait is None:
            return self._steer(content, world, None if busy else self._steering(now, sprint))
        tapped = self._tap[0] if now < self._tap[1] else None
        heading = tapped if self.heading is None else self.heading
        if busy or heading is None:
            self._fresh = False
            return Walk() if STEERING in world else None
        walk, fresh, self._fresh = Walk(heading, sprint or None), self._fresh, False
        if held := world.get(STEERING):
            due = self._must_turn(held, heading, sprint, now)
        else:
            due = fresh or self._may_walk_on(content, world, walk, now)
        if not (due and accepts(content, world, walk)):
            return None
        self._turn_at = now + TURN_MS
        return walk

    def _must_turn(self, held: Steering, heading: int, sprint: bool, now: int) -> bool:
        if held.heading is None or held.sprint != sprint:
            return True
        least = TURN_DEGREES if now >= self._turn_at else _SWERVE_DEGREES
        return apart(held.heading, heading) >= least

    def _may_walk_on(self, content: Content, world: World, walk: Walk, now: int) -> bool:
        """A key that stays down waits for work, and never leads straight through a door."""
        assert walk.heading is not None
        if now < self._beat_ends or LABOUR in world or not accepts(content, world, walk):
            return False
        if self._balked is not None and apart(self._balked, walk.heading) < _SWERVE_DEGREES:
            return False
        tried = reduce(content, world, walk)
        if now == self._beat_ends and not _is_locked_out(tried):
            tried = reduce(content, tried.world, Advance(_DOORSTEP_MS))
        balks = _is_locked_out(tried) or tried.world[PLAYER].scene != world[PLAYER].scene
        self._balked = walk.heading if balks else None
        return not balks

    def _steering(self, now: int, sprint: bool) -> Steering | None:
        way, since = next(reversed(self.steps.items()), ((0, 0), None))
        return Steering(*way, sprint) if since and now >= max(since, self._beat_ends) else None

    def _steer(self, content: Content, world: World, wanted: Steering | None) -> Command | None:
        if wanted == world.get(STEERING):
            return None
        command = Steer(wanted.dx, wanted.dy, wanted.sprint or None) if wanted else Steer(0, 0)
        if STEERING in world:
            return command
        # Whoever leans on a locked door has been told once.
        free = accepts(content, world, command)
        return command if free and not _is_locked_out(reduce(content, world, command)) else None


class Hands:
    def __init__(self) -> None:
        self.held: Hand | None = None
        self.heading: int | None = None
        self.due = _NEVER
        """The time before which nothing is raised or turned."""

    def take(self, hand: Hand | None, due: int) -> None:
        self.held, self.due = hand, due

    def raising(self) -> Command:
        return Guard(True, self.heading) if self.held == "guard" else Charge(self.heading)

    def wish(self, content: Content, world: World, now: int) -> Command | None:
        hold: Hold | None = world.get(fighter_key(YOU), UNTRIED).hold
        hand = hold and ("charge" if hold.weapon else "guard")
        command: Command
        if self.held is None and hold:
            command = Release(self.heading) if hold.weapon else Guard(False)
        elif self.held and now >= self.due and (hand != self.held or self._has_strayed(hold)):
            command, self.due = self.raising(), now + _AIM_MS
        else:
            return None
        return command if accepts(content, world, command) else None

    def _has_strayed(self, hold: Hold | None) -> bool:
        heading = self.heading
        return bool(hold and heading is not None and apart(hold.heading, heading) >= _AIM_DEGREES)
