"""Checks on maps, anchors, entities and portals."""

from collections.abc import Mapping

from content.check_art import check_art
from content.invalid import quote
from content.problems import Spot, Spots
from domain.content import Content
from domain.shapes import Tile
from domain.space.definitions import Entity, Map, Place, Scene
from domain.space.grid import MAX_REACH, distance
from domain.space.look import TILE_PX


def check_scenes(content: Content, spots: Spots) -> None:
    check_place(spots["manifest", ""].at("start"), content.start, content)
    for scene in content.scenes.values():
        scene_spot, map_spot = spots["scene", scene.id], spots["map", scene.id]
        _check_map(map_spot, scene.map)
        check_art(scene, scene_spot, map_spot, content.vars)
        taken: dict[Tile, str] = {}
        for entity in scene.entities:
            _check_entity(spots["entity", entity.id], entity, content)
            if entity.seated_on:
                _check_guest(spots["entity", entity.id], entity, scene, content)
            else:
                _check_tiles(spots["entity", entity.id], entity, scene, taken)
        for name, tile in scene.anchors.items():
            _check_free(scene_spot.at("anchors", name), scene.map, tile, taken)


def has_dialogue(spot: Spot, entity_id: str, content: Content) -> bool:
    return entity_id in content.interactions or spot.unsure("interaction", entity_id)


def check_owner(spot: Spot, entity_id: str, content: Content) -> bool:
    """Whether an ability's owner is placed. An NPC who is not has been reported already."""
    if entity_id in content.npcs:
        return entity_id in content.entities
    return spot.refers("entity", entity_id, content.entities)


def check_floor(spot: Spot, map_: Map, tile: Tile) -> bool:
    if not map_.holds(tile):
        spot.fault(f"{list(tile)} is outside the {map_.width}×{map_.height} map")
        return False
    try:
        return spot.require(map_.is_floor(tile), f"{list(tile)} is blocked, not floor")
    except IndexError:  # The rows are the wrong size, which `_check_map` reports.
        return False


def _check_free(spot: Spot, map_: Map, tile: Tile, taken: Mapping[Tile, str]) -> None:
    if check_floor(spot, map_, tile) and tile in taken:
        spot.fault(f"{list(tile)} is taken by {quote(taken[tile])}")


def check_place(spot: Spot, place: Place, content: Content) -> None:
    if spot.at("scene").refers("scene", place.scene, content.scenes):
        spot.at("anchor").refers("anchor", place.anchor, content.scenes[place.scene].anchors)


def _check_map(spot: Spot, map_: Map) -> None:
    plain = (map_.floor_tile, map_.wall_tile)
    if map_.render:
        spot.require(plain == (None, None), 'a map with "render" has no floorTile or wallTile')
        spot.require(map_.show_tiles is not None, 'the key "showTiles" is missing')
        spot.require(map_.collision is not None, 'the key "collision" is missing')
    else:
        spot.require(None not in plain, 'a map needs "floorTile" and "wallTile", or "render"')
        spot.require(map_.show_tiles is None, '"showTiles" goes with "render"')
    if map_.collision is not None:
        count = len(map_.collision)
        spot.at("collision").require(
            count == map_.height, f"there are {count} rows, and the height is {map_.height}"
        )
        for y, row in enumerate(map_.collision):
            if len(row) != map_.width:
                cause = f"the row has {len(row)} characters, and the width is {map_.width}"
                spot.at("collision", y).fault(cause)
    for index, (ax, ay, bx, by) in enumerate(map_.blocked_edges):
        a, b = (ax, ay), (bx, by)
        spot.at("blockedEdges", index).require(
            map_.holds(a) and map_.holds(b) and distance(a, b) == 1,
            "an edge lies between two adjacent cells of the map",
        )


def _check_entity(spot: Spot, entity: Entity, content: Content) -> None:
    if entity.character == "sprite":
        spot.require(entity.sprite, 'the character "sprite" needs the key "sprite"')
    for index, offset in enumerate(entity.interaction_offsets or ()):
        spot.at("interactionOffsets", index).require(
            1 <= distance(offset, (0, 0)) <= MAX_REACH, f"an offset is 1 to {MAX_REACH} steps long"
        )
    kinds = [entity.portal, entity.seat, entity.seated_on, entity.chest]
    if spot.require(
        sum(map(bool, kinds)) <= 1, "give at most one of portal, seat, seatedOn and chest"
    ):
        if entity.character and (entity.seat or entity.seated_on):
            spot.at("character").require(
                entity.character == "sprite", 'a seat or its guest is a "sprite"'
            )
        if any(kinds[1:]):
            spot.at("movable").require(
                not entity.movable, "a seat, its guest or a chest cannot move"
            )
    if entity.portal:
        check_place(spot.at("portal"), entity.portal, content)
        spot.require(
            has_dialogue(spot, entity.id, content), "a portal needs an interaction in a story"
        )
        spot.at("movable").require(not entity.movable, "a portal cannot move")
        spot.at("interactionOffsets").require(
            entity.interaction_offsets is None, "a portal is walked into, and has no offsets"
        )
    else:
        spot.at("character").require(entity.character != "door", 'only a portal is a "door"')
        spot.at("portalTiles").require(entity.portal_tiles is None, "this is not a portal")


def _check_tiles(spot: Spot, entity: Entity, scene: Scene, taken: dict[Tile, str]) -> None:
    if entity.portal_tiles:
        spot.at("portalTiles").require(
            entity.position in entity.portal_tiles, "the tiles must include the position"
        )
    if entity.seat:
        (x, y), map_ = entity.position, scene.map
        inside = 0 < x < map_.width - 1 and 0 < y < map_.height - 1
        spot.at("position").require(inside, "a seat lies inside the map's outer ring")
        deepest = TILE_PX * map_.height - 1
        spot.at("seat", "depth").require(
            entity.seat.depth <= deepest, f"the depth is at most {deepest} here"
        )
        first = taken.setdefault(entity.position, entity.id)
        spot.at("position").require(first == entity.id, f"{[x, y]} is taken by {quote(first)}")
        return
    for index, tile in enumerate(entity.tiles):
        at = spot.at("portalTiles", index) if entity.portal_tiles else spot.at("position")
        _check_free(at, scene.map, tile, taken)
        taken.setdefault(tile, entity.id)


def _check_guest(spot: Spot, guest: Entity, scene: Scene, content: Content) -> None:
    assert guest.seated_on is not None
    at = spot.at("seatedOn")
    if at.refers("entity", guest.seated_on, content.entities):
        seat = content.entities[guest.seated_on]
        here = seat.seat and content.home[seat.id] is scene and seat.position == guest.position
        at.require(here, f"{quote(seat.id)} is not a seat at this position")
        at.require(
            content.sitters[seat.id] == guest.id,
            f"{quote(content.sitters[seat.id])} sits there too",
        )
