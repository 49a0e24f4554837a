"""The land near the camera as textures: one level for each power of two of spacing.

A level's textures wrap round, so a tile is written once, beside its neighbours, and stays until
the camera has gone far enough for another to need its place. There are no borders to mend.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from domain.land.cells import RISE, SIDE
from domain.land.definitions import Land
from domain.land.noise import Ints
from domain.shapes import Tile
from render.stage.paint import Floats, paint

TEXELS = 256
TILES = TEXELS // SIDE
COUNT = 7
"""Of levels. The first has a sample to a cell."""
BLOCK = 8
"""Samples along a side of the grid that is drawn many times over."""

_BGRA = [2, 1, 0, 3]
_TURF = {"grass": 1.0, "moss": 0.45}
"""How tall the grass grows."""
_GRASS, _VERGE, _BED = "5f7d3a", "86704e", "857a5a"
_COATS = ("turf", "earth", "mask", "carpet")
_MASKS = ("paving", "rock", "pit")


class Loaded(NamedTuple):
    tile: Tile
    source: object
    """What it was made from."""
    rows: Floats
    """What stands on it."""


def coats(land: Land, carpets: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """By kind of tile, a texel of each of `_COATS`, which the shaders describe."""
    table = []
    for kind in land.tiles:
        grassy = kind.look in _TURF
        bare = _VERGE if grassy else _BED if kind.look == "water" else kind.colour
        turf, earth = (np.sqrt(paint(c).rgb) for c in (kind.colour if grassy else _GRASS, bare))
        masks = [kind.look == look for look in _MASKS]
        table.append([(*turf, _TURF.get(kind.look, 0)), (*earth, 1), (grassy, *masks)])
    texels = np.concatenate([np.array(table) * 255 + 0.5, carpets[:, None]], axis=1)
    return np.asarray(texels[..., _BGRA], np.uint8)


class Level:
    def __init__(self, number: int) -> None:
        self.spacing = 1 << number
        self.textures = {name: _texture(name) for name in ("shape", *_COATS)}
        self.lows = np.zeros((TEXELS // BLOCK,) * 2, np.float32)
        """The lowest height in each block."""
        self.loaded: dict[Tile, Loaded] = {}
        """By place in the textures."""
        self.version = 0

    def get(self, tile: Tile) -> Loaded | None:
        found = self.loaded.get((tile[0] % TILES, tile[1] % TILES))
        return found if found and found.tile == tile else None

    def write(self, loaded: Loaded, heights: Ints, forest: Ints, coat: Ints) -> None:
        """The arrays are of a tile's samples. `coat` is `coats` of each, changed as needed."""
        column, row = place = loaded.tile[0] % TILES, loaded.tile[1] % TILES
        at = np.s_[row * SIDE : (row + 1) * SIDE, column * SIDE : (column + 1) * SIDE]
        self.loaded[place] = loaded
        self.version += 1
        for index, name in enumerate(_COATS):
            self._texels(name)[at] = coat[:, :, index]
        shape = self._texels("shape")
        shape[at][..., 2], shape[at][..., 3] = heights / RISE, forest
        # The slopes at the neighbours' edges depend on this tile too.
        rows, columns = ((np.arange(-2, SIDE + 2) + n * SIDE) % TEXELS for n in (row, column))
        around, inner = shape[rows[:, None], columns, 2], (rows[1:-1, None], columns[1:-1])
        shape[(*inner, 1)] = (around[1:-1, 2:] - around[1:-1, :-2]) / (2 * self.spacing)
        shape[(*inner, 0)] = (around[:-2, 1:-1] - around[2:, 1:-1]) / (2 * self.spacing)
        each = SIDE // BLOCK
        lows = heights.reshape(each, BLOCK, each, BLOCK).min(axis=(1, 3)) / RISE
        self.lows[row * each : (row + 1) * each, column * each : (column + 1) * each] = lows

    def height_at(self, columns: Ints, rows: Ints) -> Floats:
        shape = np.frombuffer(self.textures["shape"].get_ram_image(), np.float32)
        return np.asarray(shape.reshape(TEXELS, TEXELS, 4)[rows % TEXELS, columns % TEXELS, 2])

    def _texels(self, name: str) -> Ints:
        """In Panda3D's order of channels: blue, green, red and alpha."""
        kind = np.float32 if name == "shape" else np.uint8
        return np.frombuffer(self.textures[name].modify_ram_image(), kind).reshape(
            TEXELS, TEXELS, 4
        )


def _texture(name: str) -> p3d.Texture:
    texture, t = p3d.Texture(name), p3d.Texture
    layout = (t.T_float, t.F_rgba32) if name == "shape" else (t.T_unsigned_byte, t.F_rgba8)
    texture.setup_2d_texture(TEXELS, TEXELS, *layout)
    texture.set_clear_color((0, 0, 0, 0))
    texture.minfilter = texture.magfilter = p3d.SamplerState.FT_linear
    return texture
