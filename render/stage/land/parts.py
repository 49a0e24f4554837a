"""What the land's models share. A glow below 0 tells flock.vert that a part changes."""

from functools import cache

import numpy as np

from render.stage import solids
from render.stage.paint import Paint, paint
from render.stage.solids import Solid

LEAF = Paint(1, 1, 1, -1)
"""It takes the season's colour, and may fall."""
WOUND, CRACK = paint("e0c088"), paint("1a1410")


def petal(colour: str) -> Paint:
    """It is gone in winter."""
    return paint(colour).lit(-2)


def flame(colour: Paint) -> Paint:
    return colour.lit(-3)


def worn(colour: Paint, share: float) -> Paint:
    """It shows once more than a share of the thing's life is lost."""
    return colour.lit(-4 - share)


@cache
def leaves(count: int, size: float) -> Solid:
    """Leaves all over a unit ball, which are seen from both sides and lit as the ball is."""
    rng = np.random.default_rng(count)
    out = solids.unit(rng.normal(size=(count, 3)) + np.array((0, 0, 0.25)))
    along = solids.unit(out * 0.7 + rng.normal(size=(count, 3)) * 0.7 - (0, 0, 0.3))
    across = solids.unit(np.cross(along, out + rng.normal(size=(count, 3)) * 0.5))
    middle = out * rng.uniform(0.82, 1.05, (count, 1))
    ends = (-along, across * 0.62, along * 1.2, across * -0.62)
    points = np.stack([middle + end * size for end in ends], axis=1).reshape(-1, 3)
    normals = solids.unit(out + rng.normal(size=(count, 3)) * 0.3).repeat(4, axis=0)
    faces = np.array([(0, 1, 2), (0, 2, 3), (0, 2, 1), (0, 3, 2)])
    return Solid(points, normals, (faces + 4 * np.arange(count)[:, None, None]).reshape(-1, 3))


@cache
def frond(arch: float) -> Solid:
    """A long leaf that rises along y and z, and bends over by `arch`."""
    points = [(0, 0, 0), (0.5, 0.45, 0.62), (-0.5, 0.45, 0.62), (0, 1, 1 - arch)]
    normals = solids.unit(np.array([(0, -0.3, 1), (0.3, 0, 1), (-0.3, 0, 1), (0, 0.5, 1.0)]))
    return Solid(np.array(points), normals, np.array([(0, 1, 2), (1, 3, 2), (0, 2, 1), (1, 2, 3)]))
