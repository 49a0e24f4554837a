"""What one actor can see: the cells around them that no wall hides, and what is on those."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.body import api as body
from domain.body.cells import POINT
from domain.clock.cells import TIME
from domain.combat.cells import UNTRIED, YOU, body_key, fighter_key, monster_kind
from domain.combat.deeds import mana_left, stamina_left
from domain.combat.loadout import build_of, health_of
from domain.combat.roster import monsters_near, place_of
from domain.content import Content
from domain.land.cells import SIDE, chunks_over
from domain.land.patches import paste
from domain.land.solidity import NO_SIGHT
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.cells import OFF_STAGE, PLAYER, UNIT, Actor, actor_key
from domain.space.grid import actors_in, distance
from domain.things.holdings import piles_near
from domain.world import World

RADIUS = 7
SPAN = 2 * RADIUS + 1

UNSEEN, OPEN, LOW, WALL = range(4)
"""A cell is hidden, can be walked on, can only be seen over, or neither."""

POOLS = ("health", "stamina", "mana")

Grid = NDArray[Any]


class Seen(NamedTuple):
    kind: str
    """`player`, `person`, `portal`, `fixture`, `monster` or `item`."""
    id: str
    """Of the entity, the kind of monster or the item."""
    tile: Tile


class Sight(NamedTuple):
    """Its grids go by y and then x, with the actor in the middle."""

    actor: Actor
    ground: Grid
    tiles: Grid
    """Places in the land's list of tiles, from 1."""
    things: Grid
    """`Land.thing_numbers`, of the uppermost."""
    others: list[Seen]

    @property
    def foe(self) -> Tile | None:
        """Where the nearest monster is."""
        tiles = (one.tile for one in self.others if one.kind == "monster")
        return min(tiles, key=lambda tile: distance(tile, self.actor.tile), default=None)


def _rays() -> Grid:
    """For each cell, those that lie between it and the middle, padded with one past the last."""
    rays = np.full((SPAN * SPAN, RADIUS), SPAN * SPAN)
    for dy, dx in np.ndindex(SPAN, SPAN):
        x, y = dx - RADIUS, dy - RADIUS
        steps = max(abs(x), abs(y))
        for step in range(1, steps):
            column, row = (RADIUS + round(along * step / steps) for along in (x, y))
            rays[dy * SPAN + dx, step] = row * SPAN + column
    return rays


_RAYS = _rays()
_GROUND = np.array([OPEN, LOW, WALL, WALL], np.uint8)
"""By a cell's flags."""


@lru_cache(maxsize=2**10)
def _view(flags: bytes) -> tuple[Grid, Grid]:
    """Which cells are in sight, and their ground."""
    cells = np.frombuffer(flags + b"\0", np.uint8)
    visible = ~(cells & NO_SIGHT)[_RAYS].any(axis=1)
    return visible.reshape(SPAN, SPAN), (_GROUND[cells[:-1]] * visible).reshape(SPAN, SPAN)


def perceive(content: Content, world: World, actor_id: str | None = None) -> Sight:
    """For a townsperson, or by default the player. Someone who is away sees nothing."""
    actor: Actor = world[PLAYER if actor_id is None else actor_key(actor_id)]
    tiles, things = np.zeros((2, SPAN, SPAN), np.uint8)
    if actor.scene == OFF_STAGE:
        return Sight(actor, tiles.copy(), tiles, things, [])
    terrain = Terrain(content, world, content.scenes[actor.scene])
    left, top = (along - RADIUS for along in actor.tile)
    flags = terrain.window(left, top, SPAN, SPAN)
    visible, ground = _view(flags.tobytes())
    if terrain.scene.land:
        _survey(terrain, left, top, tiles, things)
    others = [
        Seen(kind, id_, tile)
        for kind, id_, tile in _everyone(content, world, terrain, actor_id)
        if 0 <= (x := tile[0] - left) < SPAN and 0 <= (y := tile[1] - top) < SPAN and visible[y, x]
    ]
    return Sight(actor, ground.copy(), tiles * visible, things * visible, others)


def _survey(terrain: Terrain, left: int, top: int, tiles: Grid, things: Grid) -> None:
    for column, row in chunks_over(left, top, left + SPAN - 1, top + SPAN - 1):
        patch, corner = terrain.patch(column, row), (column * SIDE, row * SIDE)
        paste(tiles, left, top, patch.tiles, *corner)
        paste(things, left, top, patch.things, *corner)
        for (x, y), plot in patch.plots.items():
            if plot.stack and 0 <= x - left < SPAN and 0 <= y - top < SPAN:
                things[y - top, x - left] = terrain.land.thing_numbers[plot.stack[-1]]
    tiles += 1


def _everyone(
    content: Content, world: World, terrain: Terrain, but: str | None
) -> Iterator[tuple[str, str, Tile]]:
    """Whatever would hide another on the same cell comes after it."""
    scene, player = terrain.scene, world[PLAYER]
    for x, y, item, _ in piles_near(world, scene, player.tile, RADIUS):
        yield ("item", item, (x, y))
    yield from (("portal", door.id, tile) for tile, door in scene.portal_at.items())
    for id_, actor in actors_in(world, scene).items():
        if id_ != but:
            entity = content.entities[id_]
            is_person = entity.movable or entity.character not in ("sprite", "book")
            yield ("person" if is_person else "fixture", id_, actor.tile)
    for id_ in monsters_near(world) if player.scene == scene.id else ():
        x, y = place_of(world[body_key(id_)], world[TIME].ms)
        yield ("monster", monster_kind(id_), (x // UNIT, y // UNIT))
    if but is not None and player.scene == scene.id:
        yield ("player", "player", player.tile)


def pools(content: Content, world: World) -> list[float]:
    """The player's `POOLS`, each from 0 to 1. One that the game lacks is full."""
    now, levels = world[TIME].ms, [body.health(content, world)] if content.survival else []
    if content.combat:
        build, fighter = build_of(content, world, YOU), world.get(fighter_key(YOU), UNTRIED)
        levels = [
            health_of(content, world, YOU, now),
            (stamina_left(build, fighter, now), build.kind.stamina * POINT),
            (mana_left(build, fighter, now), build.kind.mana * POINT),
        ]
    return [left / most if most else 1.0 for left, most in levels] + [1.0] * (3 - len(levels))
