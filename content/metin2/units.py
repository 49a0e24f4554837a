"""The one conversion from the client's coordinates to ours.

The client counts centimetres, with x east, y north and z up, from the map's north-west corner.
Those are the stage's axes too, in metres. The rules' y runs south, as the grid files' rows do.
"""

import math

import numpy as np
from numpy.typing import NDArray

METRES = 0.01
"""In a centimetre."""
CELL_CM = 200
CHUNK_CELLS = 128
CHUNK_TILES = 256
_TEXTURE_CM = 3200
_MOST_METRES = 100_000

Vector = tuple[float, float, float]


def chunk_folder(column: int, row: int) -> str:
    return f"{column * 1000 + row:06}"


def metres(centimetres: float) -> float:
    """To the millimetre, and within what a pack allows."""
    return round(min(max(centimetres * METRES, -_MOST_METRES), _MOST_METRES), 3)


def to_stage(point: Vector, datum: float = 0) -> NDArray[np.float64]:
    """`datum` is the height, in the client's centimetres, that becomes 0."""
    return np.array([metres(point[0]), metres(point[1]), metres(point[2] - datum)])


def to_tiles(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Points of the stage as the rules see them: east, south and up, in tiles."""
    return points * (1, -1, 1)


def repeats(scale: float) -> float:
    """How often a ground texture of some scale repeats in a metre."""
    return scale / (_TEXTURE_CM * METRES)


def facing_and_lean(a: float, b: float, c: float) -> tuple[int, tuple[int, int]]:
    """`rotation` as a pack's placement gives it."""
    return (90 - int(c)) % 360, ((int(b) + 180) % 360 - 180, (int(a) + 180) % 360 - 180)


def rotation(a: float, b: float, c: float) -> NDArray[np.float64]:
    """For column vectors: `c` degrees about z, then `b` about x, then `a` about y.

    As in the client, each angle is first cut to whole degrees.
    """
    (cy, sy), (cx, sx), (cz, sz) = (
        (math.cos(angle), math.sin(angle)) for angle in (math.radians(int(x)) for x in (a, b, c))
    )
    about_y = np.array([(cy, 0, sy), (0, 1, 0), (-sy, 0, cy)])
    about_x = np.array([(1, 0, 0), (0, cx, -sx), (0, sx, cx)])
    about_z = np.array([(cz, -sz, 0), (sz, cz, 0), (0, 0, 1)])
    turned: NDArray[np.float64] = about_y @ about_x @ about_z
    return turned
