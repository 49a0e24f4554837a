"""How much of each layer shows on each tile of a chunk."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.land.survey_definitions import CHUNK
from domain.shapes import Tile

SIDE = CHUNK + 2
"""The weights have a ring of their neighbours', so that filtering leaves no seam."""


def window(grid: NDArray[Any], chunk: Tile, side: int, before: int, after: int) -> NDArray[Any]:
    """A chunk's part of an array, with margins. Beyond the array, its edge is repeated."""
    xs, ys = (np.arange(at * side - before, (at + 1) * side + after) for at in chunk)
    return grid.take(ys, axis=0, mode="clip").take(xs, axis=1, mode="clip")


def tiles_around(ground: NDArray[np.uint8], chunk: Tile) -> NDArray[np.uint8]:
    return window(ground, chunk, CHUNK, 3, 3)


def weights(tiles: NDArray[np.uint8], numbers: Sequence[int]) -> Iterator[NDArray[np.uint8]]:
    """For each of the layers, which must come from the highest down.

    A layer reaches one tile under the higher ones beside it, and its edge is softened. The lowest
    also shows wherever no layer does.
    """
    left = np.ones((SIDE, SIDE), np.float32)
    for number in numbers:
        own = (tiles == number).view(np.uint8)
        mask = ((_sums(own) > 0) & (tiles[1:-1, 1:-1] >= number)).view(np.uint8)
        # Half is the tile itself, and half the mean of its eight neighbours.
        weight = left * (_sums(mask) + 7 * mask[1:-1, 1:-1]) / 16
        left -= weight
        if number == numbers[-1]:
            weight += left > 0.99
        yield (weight.clip(0, 1) * 255 + 0.5).astype(np.uint8)


def _sums(grid: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Of each square of nine."""
    rows = grid[:-2] + grid[1:-1] + grid[2:]
    sums: NDArray[np.uint8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return sums
