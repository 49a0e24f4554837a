"""Soft separation: how far each body would like to be moved, to be clear of the others.

It only says where. Whoever moves the body asks the ground, so nobody is pushed into a wall.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from domain.monsters.legs import Push
from domain.space.cells import UNIT

MOST_PUSH = UNIT // 2
"""Along either axis, in one turn of a brain."""

_FEW = 48
"""Among so few, it is quicker to look for a close pair than to make arrays."""
_ELBOW_ROOM = UNIT // 3
"""Whoever is so near, and on the way to the player, is waited for."""


def pushes(bodies: Sequence[int], chosen: Sequence[int]) -> list[Push]:
    """`bodies` has an x, a y and a radius for each. The first is the player's, who gives no way."""
    if len(bodies) <= 3 * _FEW and not _any_close(bodies, chosen):
        return [(0, 0, False)] * len(chosen)
    xs, ys, radii = np.array(bodies, np.int64).reshape(-1, 3).T
    rows = np.array(chosen, np.int64)
    near = np.abs(xs[rows, None] - xs) < radii[rows, None] + radii + _ELBOW_ROOM
    row, other = np.nonzero(near)
    own = rows[row]
    dx, dy, room = xs[own] - xs[other], ys[own] - ys[other], radii[own] + radii[other]
    touching = (dx * dx + dy * dy < (room + _ELBOW_ROOM) ** 2) & (own != other)
    row, own, other, dx, dy, room = (each[touching] for each in (row, own, other, dx, dy, room))
    # Two on one spot part along an axis that depends on the pair.
    together, way, upright = (dx == 0) & (dy == 0), np.sign(own - other), (own + other) % 2
    dx, dy = dx + together * way * (1 - upright), dy + together * way * upright
    apart = np.maximum(1, _length(dx, dy))
    share = np.maximum(0, room - apart) // np.where(other == 0, 1, 2)
    total = np.zeros((2, len(rows)), np.int64)
    np.add.at(total[0], row, dx * share // apart)
    np.add.at(total[1], row, dy * share // apart)
    to_x, to_y = xs[own] - xs[0], ys[own] - ys[0]
    in_front = 2 * (dx * to_x + dy * to_y) > apart * _length(to_x, to_y)
    queued = np.zeros(len(rows), bool)
    queued[row[in_front & (other != 0)]] = True
    return list(zip(*np.clip(total, -MOST_PUSH, MOST_PUSH).tolist(), queued.tolist(), strict=True))


def _any_close(bodies: Sequence[int], chosen: Sequence[int]) -> bool:
    for own in chosen:
        x, y, radius = bodies[3 * own : 3 * own + 3]
        for at in range(0, len(bodies), 3):
            room = radius + bodies[at + 2] + _ELBOW_ROOM
            if abs(x - bodies[at]) < room and abs(y - bodies[at + 1]) < room and at != 3 * own:
                return True
    return False


def _length(dx: NDArray[np.int64], dy: NDArray[np.int64]) -> NDArray[np.int64]:
    """By an octagon, which is within 4% of the circle and needs no root."""
    wide, tall = np.abs(dx), np.abs(dy)
    scaled: NDArray[np.int64] = 123 * np.maximum(wide, tall) + 51 * np.minimum(wide, tall)
    return scaled >> 7
