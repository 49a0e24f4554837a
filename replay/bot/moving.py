"""Walking to a tile, to a scene, and up to someone who may be walking too."""

from collections.abc import Collection

from domain import commands as do
from domain.shapes import Tile
from domain.space.cells import OFF_STAGE, actor_key
from domain.space.definitions import Entity
from domain.space.grid import actors_in, in_reach
from domain.space.paths import portal_towards
from replay.bot.mind import Mind, Plan
from replay.bot.waiting import wait_for
from replay.bot.ways import places_beside, way_to

_MOST_DETOURS = 4
_MOST_LOOKS = 40
_STEPS_BETWEEN_LOOKS = 4


def land(me: Mind) -> Plan:
    if motion := me.player.motion:
        yield do.Advance(motion.end - me.now)


def follow(me: Mind, path: list[Tile], hurry: bool) -> Plan:
    x, y = me.player.tile
    for to_x, to_y in path:
        yield do.Move(to_x - x, to_y - y, hurry or None)
        if (motion := me.player.motion) is None or motion.tile != (to_x, to_y):
            return
        yield do.Advance(motion.end - me.now)
        x, y = to_x, to_y


def _may_clear(me: Mind) -> bool:
    return any(actor.motion for actor in actors_in(me.world, me.scene).values())


def walk(me: Mind, goals: Collection[Tile]) -> Plan:
    """Within this scene. It lets those pass who get in the way."""
    scene = me.player.scene
    for detour in range(_MOST_DETOURS):
        if me.player.scene != scene or me.player.tile in goals or me.speaker:
            return
        if detour:
            yield me.pause(100, 500)
        path = way_to(me.content, me.world, goals)
        if not (path or _may_clear(me)):
            return
        yield from follow(me, path, len(path) > 12 and me.random.random() < 0.4)
        if path and path[-1] in me.content.scenes[scene].portal_at and not _may_clear(me):
            return


def enter(me: Mind, door: Entity) -> Plan:
    if me.has(me.content.interactions[door.id].choices[0].when):
        yield from walk(me, door.tiles)


def go_to(me: Mind, scene_id: str) -> Plan:
    for _ in me.content.scenes:
        here = me.player.scene
        if door := portal_towards(me.content, here, scene_id):
            yield from enter(me, door)
        if me.player.scene == here:
            return


def is_beside(me: Mind, entity_id: str) -> bool:
    return in_reach(me.content, me.world, me.player, entity_id)


def approach(me: Mind, entity_id: str) -> Plan:
    if not places_beside(me.content, me.world, entity_id):
        yield from wait_for(me, entity_id)
    for _ in range(_MOST_LOOKS):
        other, before = me.world[actor_key(entity_id)], me.player
        if is_beside(me, entity_id) or other.scene == OFF_STAGE or me.speaker:
            return
        goals = places_beside(me.content, me.world, entity_id)
        if other.scene != before.scene:
            yield from go_to(me, other.scene)
        elif not other.motion:
            yield from walk(me, goals)
        elif path := way_to(me.content, me.world, goals):
            yield from follow(me, path[: max(_STEPS_BETWEEN_LOOKS, len(path) // 2)], hurry=True)
        if (me.player.scene, me.player.tile) == (before.scene, before.tile):
            if not other.motion:
                return
            yield me.pause(200, 900)


def address(me: Mind, entity_id: str) -> Plan:
    """Open its dialogue, or sit on it."""
    yield from approach(me, entity_id)
    if is_beside(me, entity_id):
        yield do.Interact(entity_id)
        yield me.pause(800, 2500)
