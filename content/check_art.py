"""Checks on the parts of a scene that only the picture uses."""

from collections.abc import Collection
from contextlib import suppress
from typing import get_args

from content.problems import Spot
from domain.shapes import Tile
from domain.space.definitions import Entity, Map, Scene
from domain.space.look import (
    MAX_SOLID_SIDE,
    MIN_BUILDING_SIDE,
    TILE_PX,
    BuildingKind,
    EntityLook,
    FlatKind,
    SceneLook,
    TileArt,
)

_BUILDINGS, _FLAT = get_args(BuildingKind), get_args(FlatKind)


def check_art(scene: Scene, scene_spot: Spot, map_spot: Spot, variables: Collection[str]) -> None:
    map_ = scene.map
    for index, art in enumerate(map_.art):
        spot, (x, y) = map_spot.at("art", index), art.position
        spot.at("position").require(
            0 <= x <= map_.width * TILE_PX and 0 <= y <= map_.height * TILE_PX,
            f"[{x}, {y}] px is outside the map",
        )
        deepest = map_.height * TILE_PX
        spot.at("depth").require(art.depth <= deepest, f"the depth is at most {deepest} here")
    if map_.render:
        _check_tiles(map_spot.at("render"), map_, map_.render)
    if scene.look:
        _check_look(scene_spot.at("look"), map_, scene.look, variables)
    for index, entity in enumerate(scene.entities):
        if entity.look:
            _check_entity_look(scene_spot.at("entities", index, "look"), map_, entity, entity.look)


def _check_look(spot: Spot, map_: Map, look: SceneLook, variables: Collection[str]) -> None:
    for index, prop in enumerate(look.props):
        at = spot.at("props", index)
        if prop.runs_when is not None:
            hands = at.at("runsWhen")
            if hands.require(prop.kind == "tower", "only a tower has hands that run"):
                hands.refers("variable", prop.runs_when, variables)
        if prop.kind not in _BUILDINGS:
            at.at("emblem").require(prop.emblem is None, "only a building has an emblem")
        elif min(prop.size) < MIN_BUILDING_SIDE * map_.player_scale:
            at.at("size").fault(f"a building is at least {MIN_BUILDING_SIDE} metres a side")
        if _check_inside(at, map_, prop.tile, prop.size) and prop.kind not in _FLAT:
            _check_solid(at, map_, prop.kind, prop.tile, prop.size)
    if look.shore is not None:
        at = spot.at("shore")
        at.require(look.theme == "village", 'only the theme "village" has a shore')
        at.require(look.shore <= map_.width, f"the shore is at most {map_.width} here")


def _check_entity_look(spot: Spot, map_: Map, entity: Entity, look: EntityLook) -> None:
    spot.require(not entity.portal, "a portal is drawn as a doorway, and has no look")
    spot.require(not (look.model and look.kind), 'a look has "model" or "kind", not both')
    spot.require(look.kind or not (look.colour or look.tile), '"colour" and "tile" need "kind"')
    spot.require(look.tile or look.size == (1, 1), '"size" needs "tile"')
    if look.kind and look.tile and _check_inside(spot, map_, look.tile, look.size):
        spot.at("tile").require(not entity.movable, "a thing that can move fills only its own cell")
        covered = all(0 <= entity.position[i] - look.tile[i] < look.size[i] for i in (0, 1))
        spot.at("tile").require(covered, "the cells must include the entity's position")
        _check_solid(spot, map_, look.kind, look.tile, look.size, entity.position)


def _check_inside(spot: Spot, map_: Map, tile: Tile, size: Tile) -> bool:
    last = (tile[0] + size[0] - 1, tile[1] + size[1] - 1)
    return spot.at("tile").require(
        map_.holds(tile) and map_.holds(last),
        f"{list(tile)} to {list(last)} is not inside the {map_.width}×{map_.height} map",
    )


def _check_solid(
    spot: Spot, map_: Map, kind: str, tile: Tile, size: Tile, handle: Tile | None = None
) -> None:
    if max(size) > MAX_SOLID_SIDE:
        spot.at("size").fault(f"a {kind} is at most {MAX_SOLID_SIDE} cells a side")
        return
    cells = ((tile[0] + dx, tile[1] + dy) for dy in range(size[1]) for dx in range(size[0]))
    with suppress(IndexError):  # The rows are the wrong size, which the map's check reports.
        if floor := next((cell for cell in cells if cell != handle and map_.is_floor(cell)), None):
            spot.at("tile").fault(f"a {kind} is solid, and {list(floor)} under it is floor")


def _check_tiles(spot: Spot, map_: Map, tiles: TileArt) -> None:
    sides = {"tileSetDimX": tiles.tile_set_dim_x, "tileSetDimY": tiles.tile_set_dim_y}
    for key, side in sides.items():
        spot.at(key).require(side % TILE_PX == 0, f"{side} is not a multiple of {TILE_PX}")
    rows, columns = map_.height, map_.width
    if tiles.matrix_order != "yx":
        rows, columns = columns, rows
    for key, layers in {"bgTiles": tiles.bg_tiles, "objectTiles": tiles.object_tiles}.items():
        for index, layer in enumerate(layers):
            spot.at(key, index).require(
                len(layer) == rows and all(len(row) == columns for row in layer),
                f"a layer of this map is {rows} lists of {columns} tiles",
            )
    for index, sprite in enumerate(tiles.animated_sprites):
        at = spot.at("animatedSprites", index, "sheet")
        at.refers("animation sheet", sprite.sheet, tiles.animation_sheets)
