"""Errands: stretches of a history that the shrinker can drop, since it finds the way between."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from domain import commands as do
from domain.clock.cells import CLOCK, TIME
from domain.commands import MAX_ADVANCE_MS, Command
from domain.content import Content
from domain.people.cells import CHORE, PRACTICE
from domain.reduce import Outcome, reduce
from domain.shapes import Tile
from domain.space.cells import PLAYER, SEATED, STEERING, Actor, actor_key
from domain.space.grid import actors_in
from domain.space.paths import portal_towards
from domain.story.cells import CUTSCENE, DIALOGUE
from domain.world import World
from replay.bot.ways import places_beside, way_to

# How much an errand matters.
IDLE, BUSY, TELLING = range(3)

_WALKING = (do.Move, do.Steer, do.Cancel, do.Advance)
_FLEETING = (
    *(TIME, CLOCK, STEERING, SEATED, DIALOGUE, "actor/"),
    *("plan/", "roamers/", "cover/", "till/", "draws/", "shop/"),
)
_BACKGROUND = ("movement.", "person.", "guest.", "performance.", "shop.")
_MOST_ATTEMPTS = 3
"""At getting somewhere, when people walk off or get in the way."""


class Errand(NamedTuple):
    commands: tuple[Command, ...]
    place: Actor | None = None
    """Where to go first."""
    time_ms: int = 0
    """How long to wait there."""
    weight: int = IDLE


def weight_of(command: Command, outcome: Outcome) -> int:
    if not all(key.startswith(_FLEETING) for key in outcome.changes):
        return TELLING
    is_idle = all(fact.event.startswith(_BACKGROUND) for fact in outcome.facts)
    return IDLE if is_idle and isinstance(command, _WALKING) else BUSY


class Runner:
    """Commands and the world after them. A rule that raises changes nothing, as in a save."""

    def __init__(self, content: Content, world: World, commands: list[Command]) -> None:
        self.content, self.world, self.commands = content, world, commands
        self.work = 0

    def run(self, command: Command) -> Outcome:
        try:
            outcome = reduce(self.content, self.world, command)
        except Exception:
            outcome = Outcome(self.world, {}, (), None)
        self.world = outcome.world
        self.commands.append(command)
        self.work += 1 + len(outcome.facts)
        return outcome

    @property
    def at_rest(self) -> bool:
        world = self.world
        busy = any(map(world.get, (STEERING, SEATED, CUTSCENE, PRACTICE, CHORE)))
        return not (busy or world[PLAYER].motion or world[DIALOGUE].entity)

    def do_errand(self, errand: Errand, teleport: bool) -> None:
        self._go(errand, teleport)
        if errand.time_ms > self.world[TIME].ms:
            while (wait := errand.time_ms - self.world[TIME].ms) > 0:
                if not self.run(do.Advance(min(wait, MAX_ADVANCE_MS))).changes:
                    break
            self._go(errand, teleport)
        for command in errand.commands:
            self.run(command)

    def _go(self, errand: Errand, teleport: bool) -> None:
        """To the errand's place, or to wherever the one that it addresses is by now."""
        if (place := errand.place) is None:
            return
        first = errand.commands[0] if errand.commands else None
        for _ in range(_MOST_ATTEMPTS if self.content.townsfolk else 1):
            self._break_free()
            scene_id, goals = place.scene, [place.tile]
            if isinstance(first, do.Interact) and (
                beside := places_beside(self.content, self.world, first.target)
            ):
                scene_id, goals = self.world[actor_key(first.target)].scene, beside
            if self.world[PLAYER].scene == scene_id and self.world[PLAYER].tile in goals:
                return
            if teleport:
                return self._teleport(scene_id, goals, place.tile)
            if self.world[DIALOGUE].entity:
                self.run(do.CloseDialogue())
            self._travel(scene_id, goals)

    def _break_free(self) -> None:
        """Of a cutscene or a seat that an errand now dropped would have seen to."""
        for _ in self.content.cutscenes:
            if self.world.get(CUTSCENE):
                self.run(do.Skip())
        if self.world.get(SEATED):
            self.run(do.Stand())

    def _teleport(self, scene_id: str, goals: list[Tile], usual: Tile) -> None:
        others = actors_in(self.world, self.content.scenes[scene_id]).values()
        free = [tile for tile in goals if not any(o.holds(scene_id, tile) for o in others)]
        self.run(do.Teleport(scene_id, *(usual if usual in free or not free else free[0])))

    def _travel(self, scene_id: str, goals: list[Tile]) -> None:
        while door := portal_towards(self.content, here := self.world[PLAYER].scene, scene_id):
            self._walk(door.tiles)
            if self.world[PLAYER].scene == here:
                return
        self._walk(goals)

    def _walk(self, goals: Sequence[Tile]) -> None:
        """Two commands for each straight stretch: hold a direction, and let time pass."""
        path = [self.world[PLAYER].tile, *way_to(self.content, self.world, goals)]
        self.work += len(path)
        sides = [(bx - ax, by - ay) for (ax, ay), (bx, by) in pairwise(path)]
        legs = [(side, len(list(steps))) for side, steps in groupby(sides)]
        if legs:
            beyond = (path[-1][0] + sides[-1][0], path[-1][1] + sides[-1][1])
            portals = self.content.scenes[self.world[PLAYER].scene].portal_at
            if beyond in portals and path[-1] not in portals:
                legs.append(((0, 0), 0))
        for index, (side, steps) in enumerate(legs):
            # A turn is asked for just before the step ends, or the next would go straight on.
            ms = steps * self.content.step_ms - (index == 0) + (index == len(legs) - 1)
            self.run(do.Steer(*side))
            self.run(do.Advance(max(ms, 1)))
        if self.world[PLAYER].motion or self.world.get(STEERING):
            self.run(do.Cancel())
