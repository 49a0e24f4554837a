"""Leaving the town's map, crossing the land, and coming home."""

from collections.abc import Iterator

from domain import commands as do
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.angles import bearing, length
from domain.space.cells import STANCE, STEERING, UNIT, centre
from domain.space.definitions import SIDES, Scene
from domain.space.footsteps import JUMP_MS
from domain.space.grid import distance
from domain.space.sweep import slide
from replay.bot import moving
from replay.bot.mind import Mind, Plan

_SIGHTS = (10, 30, 90)
"""How many cells round it the bot looks for a way: further, each time that it finds none."""
_STRAIGHT = 6
"""The most cells of a way that are cut short by one heading."""
_MOST_STAGES = 200


def ground(me: Mind) -> Terrain:
    return Terrain(me.content, me.world, me.scene)


def is_out(me: Mind) -> bool:
    return ground(me).is_wild(me.player.tile)


def land_scene(me: Mind) -> Scene | None:
    return next((scene for scene in me.content.scenes.values() if scene.land), None)


def gates(me: Mind, scene: Scene) -> list[Tile]:
    """The floor on the map's rim that can be walked to from its first anchor."""
    rim, ways = scene.map.rim, me.content.ways
    home = {ways.region(scene, tile) for tile in scene.anchors.values()}
    return [tile for tile in rim if scene.is_open(tile) and ways.region(scene, tile) in home]


def _way_towards(terrain: Terrain, start: Tile, goal: Tile, sight: int) -> list[Tile]:
    """To whichever cell in sight is nearest the goal, less the first cell."""
    left, top, side = start[0] - sight, start[1] - sight, 2 * sight + 1
    flags, came_from = terrain.window(left, top, side, side).tolist(), {start: start}
    fixed, queue = terrain.scene.fixed_tiles, [start]
    for x, y in queue:
        if (x, y) == goal:
            break
        for dx, dy in SIDES:
            to = column, row = x + dx, y + dy
            seen = 0 <= column - left < side and 0 <= row - top < side
            if seen and not (to in came_from or flags[row - top][column - left] or to in fixed):
                came_from[to] = x, y
                queue.append(to)
    way = [min(queue, key=lambda tile: (tile[0] - goal[0]) ** 2 + (tile[1] - goal[1]) ** 2)]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way[-2::-1]


def _offset(me: Mind, tile: Tile) -> tuple[int, int]:
    (x, y), (to_x, to_y) = me.player.at(me.now), centre(tile)
    return to_x - x, to_y - y


def _stride_along(me: Mind, way: list[Tile], run: bool) -> Plan:
    assert me.content.gait is not None
    speed = me.content.gait.run if run else me.content.gait.walk
    while way:
        terrain, here = ground(me), me.player.at(me.now)
        ahead = range(min(len(way), _STRAIGHT) - 1, 0, -2)
        clear = (n for n in ahead if slide(terrain, *here, *_offset(me, way[n])) == centre(way[n]))
        target, *way = way[next(clear, 0) :]
        for _ in range(3):
            dx, dy = _offset(me, target)
            if length(dx, dy) < UNIT // 3:
                break
            yield do.Walk(bearing(dx, dy), run or None)
            yield do.Advance(length(dx, dy) * 100_000 // (speed * UNIT))
        else:
            return


def cross(me: Mind, goal: Tile, within: int = 0) -> Plan:
    """Over the land, until so many steps from a cell, or until there seems to be no way."""
    scene, run, setbacks = me.player.scene, me.random.random() < 0.6, 0
    follow = _stride_along if me.content.gait else moving.follow
    for _ in range(_MOST_STAGES):
        here = me.player.tile
        if me.player.scene != scene or distance(here, goal) <= within or setbacks == len(_SIGHTS):
            break
        sight = min(_SIGHTS[setbacks], distance(here, goal) + 3 + 30 * setbacks)
        yield from follow(me, _way_towards(ground(me), here, goal, sight), run)
        setbacks = 0 if distance(me.player.tile, goal) < distance(here, goal) else setbacks + 1
    yield from stop(me)


def stop(me: Mind) -> Plan:
    if (held := me.world.get(STEERING)) and held.heading is not None:
        yield do.Walk()
    if (stance := me.world.get(STANCE)) and stance.airborne:
        yield do.Advance(stance.since + JUMP_MS - me.now)


def caper(me: Mind) -> Plan:
    yield do.Walk(me.random.randrange(360), me.random.random() < 0.5 or None)
    yield me.pause(100, 500)
    yield do.Jump()
    yield me.pause(300, 900)
    yield from stop(me)


def ramble(me: Mind) -> Plan:
    """To somewhere else in a surveyed land."""
    x, y = (along + me.random.randint(-60, 60) for along in me.player.tile)
    yield from cross(me, (x, y), within=3)


def set_out(me: Mind) -> Plan:
    """From anywhere, to some way beyond the map."""
    scene = land_scene(me)
    if scene is None or is_out(me) or not (ways_out := gates(me, scene)):
        return
    yield from moving.go_to(me, scene.id)
    x, y = gate = me.random.choice(ways_out)
    if me.player.scene == scene.id:
        yield from moving.walk(me, [tile for tile in ways_out if distance(tile, gate) < 8])
    if me.player.scene == scene.id and distance(me.player.tile, gate) < 8:
        dx, dy = 2 * x - scene.map.width, 2 * y - scene.map.height
        far, span = me.random.randrange(25, 110), length(dx, dy) or 1
        yield from cross(me, (x + dx * far // span, y + dy * far // span), within=4)


def go_home(me: Mind) -> Plan:
    yield from stop(me)
    if is_out(me) and (ways_in := gates(me, me.scene)):
        here = me.player.tile
        yield from cross(me, min(ways_in, key=lambda tile: distance(tile, here)))
    if is_out(me) and ways_in:
        yield from cross(me, me.random.choice(ways_in))


def cells_around(me: Mind, reach: int) -> Iterator[Tile]:
    """Those off the map, ring by ring."""
    terrain, (x, y) = ground(me), me.player.tile
    for ring in range(1, reach + 1):
        for along in range(-ring, ring):
            sides = ((along, -ring), (ring, along), (-along, ring), (-ring, -along))
            yield from filter(terrain.is_wild, ((x + dx, y + dy) for dx, dy in sides))
