"""One chunk of any scene from above, with north up."""

from functools import lru_cache
from typing import get_args

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from domain.land.cells import RISE, SIDE, WATER_LEVEL
from domain.land.definitions import Land
from domain.land.noise import Ints
from domain.land.patches import Patch
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.assets import Assets
from domain.space.definitions import Scene
from domain.space.look import BuildingKind, FlatKind, Prop
from render.survey_map import survey_picture

UNKNOWN = (17, 19, 36)

_FLOOR, _FURNITURE, _ROOF, _OUTLINE = "#b39a72", "#6b4d33", "#b4553c", "#2a1c1c"
_LEAVES, _STONE, _FIRE = "#23452a", "#a8a6a8", "#ff9a30"
_FLATS = {"paving": "#a39c92", "quay": "#a39c92", "jetty": "#8a6a44", "rug": "#96584a"}
_GROWING = {"tree": _LEAVES, "pine": _LEAVES, "bush": "#3f6636", "crops": "#a09a48"}
_BLOCKS = {"wood-block": "#e0b070", "stone-block": "#dcdce4", "soil-block": "#8a5c38"}
_BUILDINGS, _FLAT = frozenset(get_args(BuildingKind)), frozenset(get_args(FlatKind))
_SMOOTHED_UP_TO = 160
"""Pixels. A smaller picture is drawn at twice its size."""


class _Pen:
    """Draws in map cells."""

    def __init__(self, image: Image.Image, chunk: Tile) -> None:
        self._draw, self._unit = ImageDraw.Draw(image), image.width / SIDE
        self._left, self._top = chunk[0] * SIDE, chunk[1] * SIDE

    def _pixels(self, x: float, y: float, w: float, h: float) -> tuple[float, ...]:
        left, top = (x - self._left) * self._unit, (y - self._top) * self._unit
        return left, top, left + max(w * self._unit - 1, 0), top + max(h * self._unit - 1, 0)

    def box(
        self, at: tuple[float, float], size: tuple[float, float], fill: str, rim: str | None = None
    ) -> None:
        self._draw.rectangle(self._pixels(*at, *size), fill, rim, max(round(self._unit * 0.4), 1))

    def spot(self, tile: Tile, radius: float, fill: str) -> None:
        x, y = tile[0] + 0.5 - radius, tile[1] + 0.5 - radius
        self._draw.ellipse(self._pixels(x, y, 2 * radius, 2 * radius), fill)


def chunk_picture(terrain: Terrain, assets: Assets | None, chunk: Tile, side: int) -> Image.Image:
    scene, (left, top) = terrain.scene, (chunk[0] * SIDE, chunk[1] * SIDE)
    if survey := scene.map.survey:
        picture = survey_picture(survey, assets, (left, top, left + SIDE, top + SIDE))
        return picture.resize((side, side), Image.Resampling.BILINEAR)
    fine = 2 if side <= _SMOOTHED_UP_TO else 1
    if scene.land:
        patch = terrain.patch(*chunk)
        image = _ground(terrain.land, patch).resize((side * fine,) * 2, Image.Resampling.BILINEAR)
        _draw_things(_Pen(image, chunk), terrain.land, patch, (left, top))
    else:
        walls = terrain.window(left, top, SIDE, SIDE)[..., None] > 0
        colours = np.where(walls, UNKNOWN, ImageColor.getrgb(_FLOOR)).astype(np.uint8)
        image = Image.fromarray(colours).resize((side * fine,) * 2, Image.Resampling.NEAREST)
    pen = _Pen(image, chunk)
    for prop in _props_by_chunk(scene).get(chunk, ()):
        _draw_prop(pen, prop)
    return image.reduce(fine)


@lru_cache(maxsize=4)
def _palette(land: Land) -> Ints:
    return np.array([ImageColor.getrgb(kind.colour) for kind in land.tiles])


def _ground(land: Land, patch: Patch) -> Image.Image:
    """Lit from the north-west."""
    heights = np.maximum(patch.heights, WATER_LEVEL) / RISE
    lit = 1.08 + ((heights[1:, 1:] - heights[:-1, :-1]) * 0.55).clip(-0.42, 0.34)
    colours = _palette(land)[patch.tiles] * lit[..., None]
    return Image.fromarray(colours.clip(0, 255).astype(np.uint8))


def _draw_things(pen: _Pen, land: Land, patch: Patch, corner: Tile) -> None:
    solid = np.array([False, *(thing.collision is not None for thing in land.things)])
    for row, column in np.argwhere(solid[patch.things]).tolist():
        thing, tile = (
            land.things[patch.things[row, column] - 1],
            (corner[0] + column, corner[1] + row),
        )
        if thing.canopy:
            pen.spot(tile, 0.95, _LEAVES)
        else:
            pen.spot(tile, 0.45, _FURNITURE if thing.look == "stump" else _STONE)
    for tile, plot in patch.plots.items():
        if plot.stack and (top := land.thing(plot.stack[-1])).block:
            pen.box(tile, (1, 1), _BLOCKS.get(top.look, _STONE))
    for x, y, _ in patch.fires:
        pen.spot((x, y), 0.8, _FIRE)


@lru_cache(maxsize=8)
def _props_by_chunk(scene: Scene) -> dict[Tile, list[Prop]]:
    """What is flat comes first."""
    found: dict[Tile, list[Prop]] = {}
    for prop in sorted(scene.look.props if scene.look else (), key=lambda p: p.kind not in _FLAT):
        xs, ys = (
            range((at - 1) // SIDE, (at + size) // SIDE + 1)
            for at, size in zip(prop.tile, prop.size, strict=True)
        )
        for chunk in ((x, y) for x in xs for y in ys):
            found.setdefault(chunk, []).append(prop)
    return found


def _draw_prop(pen: _Pen, prop: Prop) -> None:
    (x, y), (w, h) = prop.tile, prop.size
    if prop.kind in _BUILDINGS:
        pen.box(prop.tile, prop.size, _ROOF, _OUTLINE)
        shaded = ((x + 0.4, y + h / 2), (w - 0.8, h / 2 - 0.4))
        if h > w:
            shaded = ((x + w / 2, y + 0.4), (w / 2 - 0.4, h - 0.8))
        pen.box(*shaded, "#8c3f30")
    elif prop.kind in _GROWING and (w, h) == (1, 1):
        pen.spot(prop.tile, 0.5 if prop.kind == "bush" else 1, _GROWING[prop.kind])
    elif colour := _FLATS.get(prop.kind) or _GROWING.get(prop.kind):
        pen.box(prop.tile, prop.size, colour)
    elif prop.kind not in _FLAT:
        pen.box((x + 0.1, y + 0.1), (w - 0.2, h - 0.2), _FURNITURE)
