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

Vector = tuple[float, float, float]


def chunk_folder(column: int, row: int) -> str:
    return f"{column * 1000 + row:06}"


def to_stage(point: Vector, datum: float = 0) -> Vector:
    """`datum` is the height, in the client's centimetres, that becomes 0."""
    return point[0] * METRES, point[1] * METRES, (point[2] - datum) * METRES


def to_tiles(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Points of the stage as the rules see them: east, south and up, in tiles."""
    return points * (1, -1, 1)


def repeats(scale: float) -> float:
    """How often a ground texture of some scale repeats in a metre."""
    return scale / (_TEXTURE_CM * METRES)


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
