"""Where the player can stand, and the walk there."""

from collections.abc import Collection

from domain.content import Content
from domain.shapes import Tile
from domain.space.cells import PLAYER, Actor, actor_key
from domain.space.grid import actors_in, reach_tiles
from domain.space.paths import find_path
from domain.world import World


def places_beside(content: Content, world: World, entity_id: str) -> list[Tile]:
    """The floor, portals aside, from which an entity can be addressed now."""
    tiles = reach_tiles(content, world, entity_id)
    scene = content.scenes.get(world[actor_key(entity_id)].scene) if tiles else None
    return [t for t in tiles if scene and scene.map.is_floor(t) and t not in scene.portal_at]


def way_to(content: Content, world: World, goals: Collection[Tile]) -> list[Tile]:
    """The player's walk to the nearest goal, around everyone and every other portal, if any."""
    player: Actor = world[PLAYER]
    scene = content.scenes[player.scene]
    actors = actors_in(world, scene).values()
    avoid = {actor.tile for actor in actors}
    avoid.update(actor.motion.tile for actor in actors if actor.motion)
    avoid.update(tile for tile in scene.portal_at if tile not in goals)
    return find_path(scene.map, player.tile, goals, avoid) or []
