"""Checks on the parts of a scene that only the picture uses."""

from content.problems import Spot
from domain.space.definitions import Map, Scene
from domain.space.look import TILE_PX, TileArt


def check_art(scene: Scene, scene_spot: Spot, map_spot: Spot) -> None:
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
