"""A chunk's ground as vertices and triangles: the same triangles that the rules walk on."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from domain.land.survey import Survey
from domain.land.survey_definitions import CHUNK
from domain.shapes import Tile
from render.stage.survey.splat import window

CELLS = CHUNK // 2
PATCH_CELLS = 32
"""A side of the square that is culled as one."""


def levels(survey: Survey, steps: NDArray[np.uint16]) -> NDArray[np.float32]:
    """Steps of height as metres on stage."""
    metres = (steps.astype(np.float32) - survey.plan.datum) * (survey.plan.step / 1e6)
    return metres.astype(np.float32, copy=False)


def vertices(survey: Survey, chunk: Tile) -> NDArray[np.float32]:
    """By row and column: the position from the chunk's north-west corner, and the normal."""
    z = levels(survey, window(survey.heights, chunk, CELLS, 1, 2))
    rows = np.empty((CELLS + 1, CELLS + 1, 6), np.float32)
    along = np.arange(CELLS + 1) * 2
    rows[..., 0], rows[..., 1], rows[..., 2] = along, -along[:, None], z[1:-1, 1:-1]
    east, north = z[1:-1, :-2] - z[1:-1, 2:], z[2:, 1:-1] - z[:-2, 1:-1]
    length = np.sqrt(east * east + north * north + 16)
    rows[..., 3], rows[..., 4], rows[..., 5] = east / length, north / length, 4 / length
    return rows


@cache
def triangles(column: int, row: int) -> NDArray[np.uint16]:
    """Those of the patch whose first cell this is, as numbers of the chunk's vertices."""
    cells, down = np.arange(PATCH_CELLS), CELLS + 1
    first = (row + cells[:, None]) * down + column + cells
    corners = first[..., None] + np.array((0, down, down + 1, 0, down + 1, 1))
    return np.asarray(corners.reshape(-1, 3), np.uint16)
