"""Hit shapes, soft lock and aim assist."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from domain.combat.cells import body_key
from domain.combat.definitions import Action, units
from domain.combat.roster import foes_of, outline, place_of, rules_of
from domain.content import Content
from domain.draft import Cells
from domain.land.solidity import NO_SIGHT
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.angles import apart, bearing, direction, length, turn_between
from domain.space.cells import PLAYER, UNIT
from domain.space.field import Field

SOFT_LOCK = 30, 100
"""Degrees to either side in which a foe is noticed, and the per cent of the way that aim bends."""
ASSISTS: Mapping[str, tuple[int, int]] = {"none": (0, 0), "light": (12, 50), "strong": (6, 100)}


class Sighting(NamedTuple):
    """A foe, from where a fighter stands."""

    distance: int
    id: str
    dx: int
    dy: int
    radius: int


def sightings(content: Content, cells: Cells, id_: str, now: int, reach: int) -> list[Sighting]:
    return list(in_sight(content, cells, id_, now, reach))


def in_sight(content: Content, cells: Cells, id_: str, now: int, reach: int) -> Iterator[Sighting]:
    """The foes whose edge is within a reach and not behind a wall, nearest first."""
    combat, near = rules_of(content), []
    x, y = place_of(cells[body_key(id_)], now)
    for foe in foes_of(cells, id_):
        key, radius, _ = outline(combat, foe)
        there = place_of(cells.get(key), now)
        dx, dy = there[0] - x, there[1] - y
        if dx * dx + dy * dy <= (reach + radius) ** 2:
            near.append(Sighting(length(dx, dy), foe, dx, dy, radius))
    if not near:
        return
    terrain = Terrain(content, cells, content.scenes[cells[PLAYER].scene])
    field = Field(terrain, (x // UNIT, y // UNIT), max(near).distance // UNIT + 1)
    yield from (s for s in sorted(near) if field.free_share(x, y, s.dx, s.dy, NO_SIGHT) == UNIT)


def span_of(action: Action) -> int:
    """How far from the fighter its shape goes."""
    reach = units(action.reach)
    return length(reach, units(action.width) // 2) if action.shape == "box" else reach


def covers(action: Action, heading: int, foe: Sighting) -> bool:
    """Whether an action's shape touches a foe's circle."""
    reach, inner = units(action.reach), units(action.inner)
    if action.shape == "box":
        along, aside = _turned(heading, foe)
        beyond = max(inner - along, 0, along - reach)
        return length(beyond, max(0, aside - units(action.width) // 2)) <= foe.radius
    if not inner - foe.radius <= foe.distance <= reach + foe.radius:
        return False
    if action.shape == "ring" or 2 * apart(heading, bearing(foe.dx, foe.dy)) <= action.width:
        return True
    sides = (_turned(heading + way * (action.width // 2), foe) for way in (-1, 1))
    return any(along >= 0 and aside <= foe.radius for along, aside in sides)


def _turned(heading: int, foe: Sighting) -> Tile:
    """How far it is along a heading, and how far to either side."""
    x, y = direction(heading)
    return (foe.dx * x + foe.dy * y) // UNIT, abs(foe.dy * x - foe.dx * y) // UNIT


def assisted(
    near: Iterable[Sighting], heading: int, assist: tuple[int, int]
) -> tuple[int, Sighting | None]:
    """The heading as it is bent towards the nearest foe in the cone, and that foe."""
    cone, pull = assist
    for foe in near if pull else ():
        turn = turn_between(heading, bearing(foe.dx, foe.dy))
        if abs(turn) <= cone:
            bend = abs(turn) * pull // 100
            return (heading + (bend if turn > 0 else -bend)) % 360, foe
    return heading, None


def ahead(start: Tile, heading: int, distance: int) -> Tile:
    x, y = direction(heading)
    return start[0] + x * distance // UNIT, start[1] + y * distance // UNIT
