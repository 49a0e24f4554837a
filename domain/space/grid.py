"""Directions, steps, and who stands where."""

from collections.abc import Mapping

from domain.content import Content
from domain.draft import Cells
from domain.shapes import Tile
from domain.space.cells import (
    DOWN,
    LEFT,
    NOBODY,
    RIGHT,
    UP,
    Actor,
    Motion,
    actor_key,
    centre,
    roamers_key,
    route_key,
)
from domain.space.definitions import SIDES, Scene

DIRECTION_NAMES: Mapping[int, str] = {RIGHT: "right", DOWN: "down", LEFT: "left", UP: "up"}
MAX_REACH = 4


def distance(a: Tile, b: Tile) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def facing_towards(origin: Tile, target: Tile) -> int:
    if target[0] != origin[0]:
        return RIGHT if target[0] > origin[0] else LEFT
    return DOWN if target[1] > origin[1] else UP


def turned(actor: Actor, target: Tile) -> Actor:
    return Actor(actor.scene, actor.x, actor.y, facing_towards(actor.tile, target), actor.motion)


def stepping(actor: Actor, target: Tile, start: int, duration_ms: int) -> Actor:
    motion = Motion(*centre(target), start, start + duration_ms)
    return Actor(actor.scene, actor.x, actor.y, facing_towards(actor.tile, target), motion)


def standing(scene_id: str, tile: Tile, facing: int) -> Actor:
    return Actor(scene_id, *centre(tile), facing)


def holder(cells: Cells, scene: Scene, tile: Tile) -> str | None:
    """The entity that stands on a tile or is stepping to it. A portal holds its position."""
    placed = scene.placed_at.get(tile)
    if placed and (placed.portal or cells[actor_key(placed.id)].holds(scene.id, tile)):
        return placed.id
    roamers: tuple[str, ...] = cells.get(roamers_key(scene.id), NOBODY).ids
    return next((id_ for id_ in roamers if cells[actor_key(id_)].holds(scene.id, tile)), None)


def actors_in(cells: Cells, scene: Scene) -> dict[str, Actor]:
    """The entities now in a scene, portals aside."""
    placed = (entity.id for entity in scene.entities if not entity.portal)
    ids = (*placed, *cells.get(roamers_key(scene.id), NOBODY).ids)
    return {id_: actor for id_ in ids if (actor := cells[actor_key(id_)]).scene == scene.id}


def reach_tiles(content: Content, cells: Cells, entity_id: str) -> list[Tile]:
    """Where the player may stand to address an entity: nowhere, if it is mute or on its way."""
    entity = content.entities.get(entity_id)
    if entity is None or entity.portal or entity_id not in content.interactions:
        return []
    if cells.get(route_key(entity_id)):
        return []
    x, y = cells[actor_key(entity_id)].tile
    return [(x + dx, y + dy) for dx, dy in (*SIDES, *(entity.interaction_offsets or ()))]


def in_reach(content: Content, cells: Cells, player: Actor, entity_id: str) -> bool:
    return (
        player.tile in reach_tiles(content, cells, entity_id)
        and cells[actor_key(entity_id)].scene == player.scene
    )
