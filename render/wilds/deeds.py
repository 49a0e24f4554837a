"""What the player can do to the land from where they are."""

from itertools import product
from typing import NamedTuple

from attrs import evolve

from domain.clock.cells import TIME
from domain.content import Content
from domain.land.cells import LABOUR, SIDE, Labour
from domain.land.commands import Build, Touch, Work
from domain.land.definitions import Thing
from domain.land.labour import best_tool, uppermost
from domain.land.making import touchable
from domain.land.reach import REACH, ahead, at_hand
from domain.land.terrain import Terrain
from domain.reduce import reduce
from domain.shapes import Tile
from domain.space.cells import PLAYER, UNIT, Actor, centre
from domain.space.definitions import Scene
from domain.things.holdings import count_of
from domain.world import World
from render import words
from render.land.projection import BLOCK_HEIGHT
from render.recall import recalled
from render.ui.menus import Plan, Point

Spot = tuple[float, float, float]
"""In map cells."""


class Task(NamedTuple):
    command: Touch | Work
    label: str
    spot: Spot


class Toil(NamedTuple):
    """Work under way."""

    label: str
    share: float
    spot: Spot


def standing(world: World) -> Actor:
    """The player as they would be if they stopped now."""
    player: Actor = world[PLAYER]
    x, y = player.at(world[TIME].ms)
    return evolve(player, x=x, y=y, motion=None)


def _terrain(content: Content, world: World) -> Terrain:
    return Terrain(content, world, content.scenes[world[PLAYER].scene])


def top_of(terrain: Terrain, tile: Tile) -> Spot:
    """The middle of a cell, on its ground or its blocks."""
    blocks = sum(thing.block is not None for thing in terrain.stack(tile))
    z = terrain.height(*centre(tile)) / UNIT + blocks * BLOCK_HEIGHT
    return tile[0] + 0.5, tile[1] + 0.5, z


def _label(verb: str, name: str) -> str:
    return str(words.WORK_ON.format(verb=words.WORK[verb], name=name))


@recalled
def _occupied(content: Content, world: World, scene: Scene, here: Tile, front: Tile) -> set[Tile]:
    """A quick look around, since most cells have nothing to work or use."""
    terrain, (x, y), found = Terrain(content, world, scene), here, set()
    for tile in (front, *product((x - 1, x, x + 1), (y - 1, y, y + 1))):
        patch = terrain.patch(tile[0] // SIDE, tile[1] // SIDE)
        at = tile[1] % SIDE, tile[0] % SIDE
        usable = terrain.land.tiles[patch.tiles.item(at)].interactable
        if usable or patch.things.item(at) or tile in patch.plots:
            found.add(tile)
    return found


def task_at_hand(content: Content, world: World) -> Task | None:
    """What is straight ahead comes first, and the ground last. Blocks are left to digging."""
    terrain = _terrain(content, world)
    if terrain.scene.land is None or LABOUR in world:
        return None
    player, ground = standing(world), None
    front = ahead(player)
    near = _occupied(content, world, terrain.scene, player.tile, front)
    far_x, far_y = centre(front)
    between = (player.x + far_x) // (2 * UNIT), (player.y + far_y) // (2 * UNIT)
    for tile in filter(near.__contains__, (between, front, *at_hand(player))) if near else ():
        thing, top = terrain.thing(tile), touchable(terrain, tile)
        if top and top.interactable:
            task = Task(Touch(*tile), top.interactable.verb, top_of(terrain, tile))
            if thing:
                return task
            ground = ground or task
        elif thing and thing.life and not thing.block and terrain.is_wild(tile):
            return Task(Work(*tile), _label(thing.life.verb, thing.name), top_of(terrain, tile))
    return ground


def toil(content: Content, world: World) -> Toil | None:
    labour: Labour | None = world.get(LABOUR)
    if labour is None:
        return None
    terrain = _terrain(content, world)
    plot = terrain.plot(labour.tile)
    _, name, life = uppermost(terrain.land, plot)
    if life is None:
        return None
    tool, worn = best_tool(content, world, life), plot.wear_at(len(plot.stack))
    blow = min(tool.power if tool else 1, life.points - worn)
    worn_now = worn + blow * (world[TIME].ms - labour.start) / (labour.end - labour.start)
    return Toil(_label(life.verb, name), worn_now / life.points, top_of(terrain, labour.tile))


def target(world: World, pointed: Point | None) -> Tile:
    """The cell in reach that is nearest to the pointer; or with none, the cell ahead."""
    player = standing(world)
    if pointed is None:
        return ahead(player)
    dx, dy = pointed[0] - player.tile[0] - 0.5, pointed[1] - player.tile[1] - 0.5
    share = REACH / max(abs(dx), abs(dy), REACH)
    return player.tile[0] + round(dx * share), player.tile[1] + round(dy * share)


def blocks_held(content: Content, world: World) -> list[tuple[Thing, int]]:
    things = content.land.things if content.land else ()
    counted = ((thing, count_of(world, thing.block.item)) for thing in things if thing.block)
    return [(thing, count) for thing, count in counted if count]


def plan_for(content: Content, world: World, block: str, pointed: Point | None) -> Plan:
    tile, still = target(world, pointed), world.updated({PLAYER: standing(world)})
    still.derived = world.derived
    refusal = reduce(content, still, Build(block, *tile)).refusal
    return Plan(block, tile, top_of(_terrain(content, world), tile), refusal)
