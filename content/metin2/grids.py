"""A chunk's binary files. Arrays are indexed by row, north first, and then by column."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from content.metin2.files import Cursor, Source
from content.metin2.units import CHUNK_CELLS, CHUNK_TILES

BLOCKED, WATER = 1, 2
"""Bits of an attribute."""
DRY = 0xFF
_HEIGHTS, _TILES = CHUNK_CELLS + 3, CHUNK_TILES + 2


class Water(NamedTuple):
    levels: NDArray[np.int32]
    """For each cell, in the steps of the heights; -1 where it is dry."""
    layers: int
    strays: int
    """Cells that name a layer beyond the last. They count as dry."""


def read_heights(source: Source) -> NDArray[np.uint16]:
    """The 129 by 129 vertices, inside a ring of their neighbours."""
    source.expect_size(2 * _HEIGHTS**2)
    return np.frombuffer(source.data, "<u2").reshape(_HEIGHTS, _HEIGHTS)


def read_tiles(source: Source) -> NDArray[np.uint8]:
    """The texture numbers of 256 by 256 tiles, inside a ring of their neighbours."""
    source.expect_size(_TILES**2)
    return np.frombuffer(source.data, np.uint8).reshape(_TILES, _TILES)


def read_attributes(source: Source) -> NDArray[np.uint8]:
    cursor = _opened(source, 2634, CHUNK_TILES)
    source.expect_size(cursor.offset + CHUNK_TILES**2)
    return cursor.array(np.uint8, CHUNK_TILES**2).reshape(CHUNK_TILES, CHUNK_TILES)


def read_water(source: Source) -> Water:
    cursor = _opened(source, 5426, CHUNK_CELLS)
    (count,) = cursor.unpack("B")
    layers = cursor.array(np.uint8, CHUNK_CELLS**2).reshape(CHUNK_CELLS, CHUNK_CELLS)
    if cursor.left not in (4 * count, 2 * count):
        raise source.bad(
            f"it counts {count} layers of water, which take {4 * count} bytes "
            f"(or {2 * count}, in the older form), but has {cursor.left:,} for them"
        )
    levels = np.full(DRY + 1, -1, np.int32)
    levels[:count] = cursor.array(np.int32 if cursor.left == 4 * count else np.uint16, count)
    strays = int(np.count_nonzero((layers >= count) & (layers != DRY)))
    return Water(np.maximum(levels, -1)[layers], count, strays)


def read_shadows(source: Source) -> NDArray[np.uint8]:
    """Red, green and blue, from five bits of each."""
    source.expect_size(2 * CHUNK_TILES**2)
    packed = np.frombuffer(source.data, "<u2").reshape(CHUNK_TILES, CHUNK_TILES, 1)
    return np.asarray((packed >> np.array((10, 5, 0), np.uint16) & 31) * 255 // 31, np.uint8)


def _opened(source: Source, magic: int, side: int) -> Cursor:
    cursor = Cursor(source)
    found, width, height = cursor.unpack("3H")
    if found != magic:
        raise source.bad(f"its magic number is {found}, and should be {magic}")
    if (width, height) != (side, side):
        raise source.bad(f"its header says {width} by {height}, and should say {side} by {side}")
    return cursor
