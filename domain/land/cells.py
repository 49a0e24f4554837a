"""The chunks that were visited, what was changed in them, and the work under way."""

from functools import lru_cache

from attrs import frozen

from domain.shapes import Tile

SIDE = 32
"""Of a chunk, in map cells."""
EDGE = 2**30
"""The land ends so many cells from the origin, which is five years' run."""
RISE = 256
"""Units of a stored height in one map cell."""
WATER_LEVEL = -160

COUNTRY = "country"
LABOUR = "labour"


@lru_cache(maxsize=2**12)
def chunk_key(x: int, y: int) -> str:
    return f"chunk/{x},{y}"


@lru_cache(maxsize=2**12)
def edits_key(x: int, y: int) -> str:
    return f"edits/{x},{y}"


def chunks_over(left: int, top: int, right: int, bottom: int) -> list[Tile]:
    """Those that hold any of a rectangle of map cells, row by row. Both corners are included."""
    columns = range(left // SIDE, right // SIDE + 1)
    return [(x, y) for y in range(top // SIDE, bottom // SIDE + 1) for x in columns]


@frozen
class Country:
    """The template that this game was given in place of its pack's."""

    template: str


@frozen(cache_hash=True)
class Chunk:
    """As it was generated. Each string has a character for a cell, row by row, counted from "0"."""

    corner: int
    """The height of its top left corner."""
    heights: str
    """For 33 × 33 corners: each less those to its left and above, plus that between; zigzagged."""
    tile_ids: tuple[str, ...]
    tiles: str
    thing_ids: tuple[str, ...]
    """Among them may be "", for none."""
    things: str


@frozen
class Plot:
    """A map cell that was changed, in full."""

    x: int
    y: int
    ground: str
    stack: tuple[str, ...] = ()
    """Things, from the bottom. More than one are all blocks."""
    wear: tuple[int, ...] = ()
    """The points of life lost by the ground, then by each thing. Trailing zeros are left out."""

    def wear_at(self, level: int) -> int:
        return self.wear[level] if level < len(self.wear) else 0


@frozen(cache_hash=True)
class Edits:
    """A chunk's changed cells, in order of x and y."""

    plots: tuple[Plot, ...] = ()


@frozen
class Labour:
    """The player works at a tile, from where they stand. This blow lands at `end`."""

    tile: Tile
    spot: tuple[int, int]
    start: int
    end: int
