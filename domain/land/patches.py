"""Chunks as arrays: generated or read from their cells, with the player's edits laid over them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from attrs import frozen

from domain.land.cells import SIDE, Chunk, Edits, Plot
from domain.land.definitions import Land, Thing
from domain.land.generate import Bare, Generator
from domain.land.noise import Ints
from domain.land.site import Site
from domain.land.solidity import NO_SIGHT, NO_WALK, flags_of
from domain.shapes import Tile
from domain.space.definitions import Scene

_KEPT = 600
"""Chunks. It is well over what the picture shows at once."""
_ZERO = ord("0")


@frozen(eq=False)
class Patch:
    """A chunk as it now is. The arrays go by y and then x, and must not be written to."""

    heights: Ints
    """Of 33 × 33 corners, in `RISE`ths of a cell."""
    tiles: Ints
    """Places in the land's list of tiles."""
    things: Ints
    """`Land.thing_numbers`, or 0. Blocks that were built are not here, but in `plots`."""
    flags: Ints
    plots: Mapping[Tile, Plot]
    """What was changed, by map cell."""
    fires: tuple[tuple[int, int, Thing], ...]
    """The heat sources, with their map cells."""


@lru_cache(maxsize=8)
def generator(land: Land, site: Site, town: Tile, template_id: str, seed: int) -> Generator:
    template = land.template(template_id)
    assert template is not None
    return Generator(land, template, site, town, seed)


def _text(values: Ints) -> str:
    return (values + _ZERO).astype("<u2").tobytes().decode("utf-16-le")


def _numbers(text: str) -> Ints:
    values = np.frombuffer(text.encode("utf-16-le"), "<u2").astype(np.int32) - _ZERO
    return values.reshape(SIDE + (len(text) > SIDE * SIDE), -1)


def _palette(values: Ints, ids: Sequence[str]) -> tuple[tuple[str, ...], str]:
    used = np.bincount(values.ravel()) > 0
    return tuple(ids[n] for n in np.flatnonzero(used).tolist()), _text(
        (np.cumsum(used) - 1)[values]
    )


@lru_cache(maxsize=_KEPT)
def generated(land: Land, source: Generator, x: int, y: int) -> Chunk:
    heights, tiles, things = source.chunk(x, y)
    corner = int(heights[0, 0])
    bends = np.diff(np.diff(heights - corner, axis=0, prepend=0), axis=1, prepend=0)
    return Chunk(
        corner,
        _text(bends << 1 ^ bends >> 63),
        *_palette(tiles, [kind.id for kind in land.tiles]),
        *_palette(things, ["", *(thing.id for thing in land.things)]),
    )


def unpacked(land: Land, chunk: Chunk) -> Bare:
    bends = _numbers(chunk.heights)
    heights = (bends >> 1 ^ -(bends & 1)).cumsum(axis=0).cumsum(axis=1) + chunk.corner
    tiles = np.array([land.tile_numbers[id_] for id_ in chunk.tile_ids], np.uint8)
    things = np.array([land.thing_numbers[id_] if id_ else 0 for id_ in chunk.thing_ids], np.uint8)
    return Bare(
        heights.astype(np.int32), tiles[_numbers(chunk.tiles)], things[_numbers(chunk.things)]
    )


@lru_cache(maxsize=8)
def _tables(land: Land) -> tuple[Ints, Ints, Ints]:
    """By number: the flags of tiles, the flags of things, and which things give heat."""
    return (
        np.array([0 if kind.walkable else NO_WALK for kind in land.tiles], np.uint8),
        np.array([0, *(flags_of((thing,)) for thing in land.things)], np.uint8),
        np.array([False, *(bool(thing.heat) for thing in land.things)]),
    )


@lru_cache(maxsize=_KEPT)
def patch_of(land: Land, x: int, y: int, chunk: Chunk, edits: Edits | None) -> Patch:
    heights, tiles, things = unpacked(land, chunk)
    plots = {(plot.x, plot.y): plot for plot in edits.plots} if edits else {}
    built = {}
    for tile, plot in plots.items():
        at, stack = (plot.y % SIDE, plot.x % SIDE), [land.thing(id_) for id_ in plot.stack]
        tiles[at], things[at] = land.tile_numbers[plot.ground], 0
        if stack and stack[0].block:
            built[tile] = stack
        elif stack:
            things[at] = land.thing_numbers[stack[0].id]
    tile_flags, thing_flags, hot = _tables(land)
    flags = tile_flags[tiles] | thing_flags[things]
    fires = [
        (x * SIDE + column, y * SIDE + row, land.things[things[row, column] - 1])
        for row, column in np.argwhere(hot[things]).tolist()
    ]
    for tile, stack in built.items():
        flags[tile[1] % SIDE, tile[0] % SIDE] |= flags_of(stack)
        fires += [(*tile, thing) for thing in stack if thing.heat]
    return Patch(heights, tiles, things, flags, plots, tuple(fires))


@lru_cache(maxsize=64)
def _walls(rows: tuple[str, ...]) -> Ints:
    marks = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    return np.not_equal(marks, ord("."))


def paste(onto: Ints, left: int, top: int, source: Ints, x: int, y: int) -> None:
    """Copy the part of `source`, whose corner is at x and y, that lies within `onto`."""
    x0, y0 = max(left, x), max(top, y)
    x1, y1 = min(left + onto.shape[1], x + source.shape[1]), min(top + len(onto), y + len(source))
    if x0 < x1 and y0 < y1:
        onto[y0 - top : y1 - top, x0 - left : x1 - left] = source[y0 - y : y1 - y, x0 - x : x1 - x]


@lru_cache(maxsize=8)
def flags_over(
    scene: Scene, patches: tuple[Patch, ...], left: int, top: int, across: int, down: int
) -> Ints:
    """Those of some chunks, given row by row, as `Terrain.flags` gives them one by one."""
    flags = np.full((down * SIDE, across * SIDE), NO_WALK | NO_SIGHT, np.uint8)
    sunken, map_ = np.zeros(flags.shape, bool), scene.map
    for number, patch in enumerate(patches):
        row, column = (along * SIDE for along in divmod(number, across))
        paste(flags, 0, 0, patch.flags, column, row)
        paste(sunken, 0, 0, patch.heights[:-1, :-1] < 0, column, row)
    walls = np.full(flags.shape, 2, np.uint8)
    paste(walls, left * SIDE, top * SIDE, _walls(map_.rows), 0, 0)
    flags[walls == 0] = 0
    flags[walls == 1] = NO_WALK | NO_SIGHT
    flags[(walls == 1) & sunken] = NO_WALK
    return flags
