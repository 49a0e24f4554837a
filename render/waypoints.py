"""Goals that lie out in the land, where there is no entity to mark."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from domain.combat.cells import body_key, monster_kind
from domain.combat.roster import monsters_near, place_of
from domain.content import Content
from domain.land.entrances import planted_for
from domain.land.terrain import Terrain
from domain.space.cells import UNIT
from domain.story.definitions import Step
from domain.world import World
from render.frame import Figure, Waypoint

_Place = tuple[str, float, float]
_MONSTER_FROM_CELLS = 12
"""One that is nearer is in plain sight."""


class Goal(NamedTuple):
    step: Step
    planted: list[_Place]
    """The things that the step asks for, or that lead to it."""


def goal_of(content: Content, world: World, land: Terrain, step: Step) -> Goal:
    planted = planted_for(content, world, step)
    return Goal(step, [(it.name, x + 0.5, y + 0.5) for it, (x, y) in planted if land.thing((x, y))])


def waypoint(
    content: Content, world: World, land: Terrain, goal: Goal, hero: Figure, now: int
) -> Waypoint | None:
    """The nearest of a goal's planted things, or else of its monsters."""
    step = goal.step
    places = goal.planted or list(_quarry(content, world, step, now))
    if not places:
        return None
    name, x, y = min(places, key=lambda place: dist(place[1:], (hero.x, hero.y)))
    metres = round(dist((x, y), (hero.x, hero.y)))
    if step.condition.event == "monster.killed" and metres < _MONSTER_FROM_CELLS:
        return None
    z = land.height(int(x * UNIT), int(y * UNIT)) / UNIT
    return Waypoint(f"waypoint {x},{y}", name, x, y, z, metres)


def _quarry(content: Content, world: World, step: Step, now: int) -> Iterator[_Place]:
    kind = step.condition.where.get("monsterId")
    if content.combat and kind and step.condition.event == "monster.killed":
        for id_ in monsters_near(world):
            if monster_kind(id_) == kind:
                x, y = place_of(world[body_key(id_)], now)
                yield content.combat.kinds[kind].name, x / UNIT, y / UNIT
