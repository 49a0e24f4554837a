"""Directions, steps, and who stands where."""

from bisect import insort
from collections.abc import Mapping

from domain.clock.pace import story_now
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.people.cells import plan_key
from domain.shapes import Tile
from domain.space.cells import (
    DOWN,
    LEFT,
    NOBODY,
    OFF_STAGE,
    PLAYER,
    RIGHT,
    SEATED,
    UP,
    Actor,
    Motion,
    Roster,
    actor_key,
    centre,
    roamers_key,
    route_key,
)
from domain.space.definitions import SIDES, Entity, Scene

DIRECTION_NAMES: Mapping[int, str] = {RIGHT: "right", DOWN: "down", LEFT: "left", UP: "up"}
MAX_REACH = 4


def distance(a: Tile, b: Tile) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def facing_towards(origin: Tile, target: Tile) -> int:
    if target[0] != origin[0]:
        return RIGHT if target[0] > origin[0] else LEFT
    return DOWN if target[1] > origin[1] else UP


def turned(actor: Actor, target: Tile) -> Actor:
    facing = facing_towards(actor.tile, target)
    return Actor(actor.scene, actor.x, actor.y, facing, actor.motion, actor.pose)


def stepping(actor: Actor, target: Tile, start: int, duration_ms: int) -> Actor:
    motion = Motion(*centre(target), start, start + duration_ms)
    facing = facing_towards(actor.tile, target)
    return Actor(actor.scene, actor.x, actor.y, facing, motion, actor.pose)


def standing(scene_id: str, tile: Tile, facing: int, pose: str = "") -> Actor:
    return Actor(scene_id, *centre(tile), facing, None, pose)


def place(draft: Draft, entity_id: str, actor: Actor) -> None:
    """Change a movable entity, who is a roamer from then on."""
    key, index = actor_key(entity_id), draft.index
    before: Actor = draft[key]
    roaming = entity_id in index.held.get((before.scene, before.tile), ())
    if roaming and actor == before:
        return
    draft[key] = actor
    if roaming:
        index.leave(entity_id, before)
    if actor.scene != OFF_STAGE:
        index.enter(entity_id, actor)
    if roaming and actor.scene != before.scene:
        ids = tuple(id_ for id_ in draft[roamers_key(before.scene)].ids if id_ != entity_id)
        draft[roamers_key(before.scene)] = Roster(ids) if ids else None
    if actor.scene != OFF_STAGE and not (roaming and actor.scene == before.scene):
        roster = list(draft.get(roamers_key(actor.scene), NOBODY).ids)
        insort(roster, entity_id, key=draft.content.rank.__getitem__)
        draft[roamers_key(actor.scene)] = Roster(tuple(roster))


def begin_step(draft: Draft, entity_id: str, actor: Actor, target: Tile) -> None:
    """For a roamer who is standing. With `land_step`, this is `place` cut down for a crowd."""
    index, step_ms = draft.index, draft.content.step_ms
    draft[actor_key(entity_id)] = stepping(actor, target, draft.now, step_ms)
    index.hold(entity_id, (actor.scene, target))
    index.timers.add(draft.now + step_ms, entity_id)


def land_step(draft: Draft, entity_id: str, actor: Actor) -> Actor:
    assert actor.motion is not None
    draft.index.release(entity_id, (actor.scene, actor.tile))
    landed = Actor(actor.scene, actor.motion.x, actor.motion.y, actor.facing, None, actor.pose)
    draft[actor_key(entity_id)] = landed
    return landed


def land_and_step(draft: Draft, entity_id: str, actor: Actor, landing: Tile, target: Tile) -> None:
    """`land_step` and then `begin_step`, as one write."""
    index, scene, landed = draft.index, actor.scene, actor.motion
    assert landed is not None
    x, y = centre(target)
    motion = Motion(x, y, draft.now, draft.now + draft.content.step_ms)
    facing = facing_towards(landing, target)
    draft[actor_key(entity_id)] = Actor(scene, landed.x, landed.y, facing, motion, actor.pose)
    index.release(entity_id, (scene, actor.tile))
    index.hold(entity_id, (scene, target))
    index.timers.add(motion.end, entity_id)


def holders(draft: Draft, scene: Scene, tile: Tile) -> tuple[str, ...]:
    """The entities that stand on a tile or are stepping to it. A portal holds its position."""
    roamers = draft.index.held.get((scene.id, tile), ()) if draft.content.has_movers else ()
    placed = scene.placed_at.get(tile)
    if placed is None or placed.id in roamers:
        return roamers
    if placed.portal or draft[actor_key(placed.id)].holds(scene.id, tile):
        return (placed.id, *roamers)
    return roamers


def require_vacant(draft: Draft, scene: Scene, tile: Tile, where: str = "") -> None:
    """For the player. Of several holders, whose order is the index's own, it names the first."""
    if others := holders(draft, scene, tile):
        name = draft.content.entities[min(others, key=draft.content.rank.__getitem__)].name
        raise Refused("occupied", f"{name} is in the way{where}.")


def is_free(draft: Draft, scene: Scene, tile: Tile, mover: str) -> bool:
    """Nobody else holds it, and it is not where a seated player will stand up."""
    others = holders(draft, scene, tile)
    if others and others != (mover,):
        return False
    player: Actor = draft[PLAYER]
    if player.scene != scene.id:
        return True
    return not (
        player.holds(scene.id, tile) or (player.pose == "sit" and draft[SEATED].back == tile)
    )


def actors_in(cells: Cells, scene: Scene) -> dict[str, Actor]:
    """The entities now in a scene, portals aside."""
    placed = (entity.id for entity in scene.entities if not entity.portal)
    ids = (*placed, *cells.get(roamers_key(scene.id), NOBODY).ids)
    return {id_: actor for id_ in ids if (actor := cells[actor_key(id_)]).scene == scene.id}


def around(entity: Entity, tile: Tile) -> list[Tile]:
    """Its four sides and its offsets, if it is on a tile."""
    offsets = (*SIDES, *(entity.interaction_offsets or ()))
    return [(tile[0] + dx, tile[1] + dy) for dx, dy in offsets]


def reach_tiles(content: Content, cells: Cells, entity_id: str) -> list[Tile]:
    """Where the player may stand to address an entity: nowhere, if it is mute or must be off."""
    entity = content.entities.get(entity_id)
    if entity is None or entity.portal or not (entity.seat or entity_id in content.interactions):
        return []
    if cells.get(route_key(entity_id)):
        return []
    if (schedule := content.schedules.get(entity_id)) and (
        cells[plan_key(entity_id)].doing != "active" or schedule.rests_at(story_now(content, cells))
    ):
        return []
    return around(entity, cells[actor_key(entity_id)].tile)


def in_reach(content: Content, cells: Cells, player: Actor, entity_id: str) -> bool:
    return (
        player.tile in reach_tiles(content, cells, entity_id)
        and cells[actor_key(entity_id)].scene == player.scene
    )
