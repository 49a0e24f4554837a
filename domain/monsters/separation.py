"""Soft separation: how far each body would like to be moved, to be clear of the others.

It only says where. Whoever moves the body asks the ground, so nobody is pushed into a wall.
"""

from collections.abc import Sequence

import numpy as np

from domain.shapes import Tile
from domain.space.cells import UNIT

MOST_PUSH = UNIT // 2
"""Along either axis, in one turn of a brain."""


def pushes(bodies: Sequence[int], chosen: Sequence[int]) -> list[Tile]:
    """`bodies` has an x, a y and a radius for each. The first is the player's, who gives no way."""
    xs, ys, radii = np.array(bodies, np.int64).reshape(-1, 3).T
    rows = np.array(chosen, np.int64)
    near = np.abs(xs[rows, None] - xs) < radii[rows, None] + radii
    row, other = np.nonzero(near)
    own = rows[row]
    dx, dy, room = xs[own] - xs[other], ys[own] - ys[other], radii[own] + radii[other]
    touching = (dx * dx + dy * dy < room * room) & (own != other)
    row, own, other, dx, dy, room = (each[touching] for each in (row, own, other, dx, dy, room))
    # Two on one spot part along an axis that depends on the pair.
    together, way, upright = (dx == 0) & (dy == 0), np.sign(own - other), (own + other) % 2
    dx, dy = dx + together * way * (1 - upright), dy + together * way * upright
    wide, tall = np.abs(dx), np.abs(dy)
    # An octagon is within 4% of the circle, and needs no root.
    apart = np.maximum(1, (123 * np.maximum(wide, tall) + 51 * np.minimum(wide, tall)) >> 7)
    share = np.maximum(0, room - apart) // np.where(other == 0, 1, 2)
    total = np.zeros((2, len(rows)), np.int64)
    np.add.at(total[0], row, dx * share // apart)
    np.add.at(total[1], row, dy * share // apart)
    return list(zip(*np.clip(total, -MOST_PUSH, MOST_PUSH).tolist(), strict=True))
