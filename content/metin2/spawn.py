"""Where in a map the player starts."""

import numpy as np
from numpy.typing import NDArray

from domain.land.survey import CLOSED, WATER, Survey
from domain.shapes import Tile

Mask = NDArray[np.bool_]

_ROOM = (4, 2, 1)
"""Cells to every side that should be as good as the spawn itself, from the most to the least."""
_STEEPEST = 0.8
"""Metres of rise across a cell."""


def find_spawn(survey: Survey, built_on: Mask, near: tuple[float, float]) -> Tile | None:
    """A tile in a clearing near a point. Dry, level ground is best, but any that is open will do.

    Every tile within two of it is open.
    """
    rows, columns = survey.water.shape
    heights = survey.heights
    corners = np.stack([heights[:-1, :-1], heights[1:, :-1], heights[:-1, 1:], heights[1:, 1:]])
    lowest, rise = corners.min(axis=0), np.ptp(corners, axis=0) * (survey.plan.step / 1e6)
    attributes = np.bitwise_or.reduce(survey.attributes.reshape(rows, 2, columns, 2), axis=(1, 3))
    open_ = attributes & CLOSED == 0
    dry = open_ & (attributes & WATER == 0) & (survey.water <= lowest)
    free = dry & ~built_on[::2, ::2]
    for good in (free & (rise <= _STEEPEST), free, dry, open_):
        for room in _ROOM:
            ys, xs = np.nonzero(_shrunk(good, room))
            if len(xs):
                best = np.argmin((2 * xs - near[0]) ** 2 + (2 * ys - near[1]) ** 2)
                return int(2 * xs[best]), int(2 * ys[best])
    return None


def _shrunk(mask: Mask, steps: int) -> Mask:
    for _ in range(steps):
        wide = np.pad(mask, 1)
        tall = wide[:, :-2] & wide[:, 1:-1] & wide[:, 2:]
        mask = tall[:-2] & tall[1:-1] & tall[2:]
    return mask
