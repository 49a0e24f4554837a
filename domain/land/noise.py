"""Integer noise: the same on every machine, and as good far from the origin as near it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.space.angles import direction

Ints = NDArray[Any]

ONE = 65536
_BITS = 16
_GRADIENTS = 1024


def scramble(values: Ints, salts: Ints) -> Ints:
    """31 well-mixed bits for each pair, by SplitMix64."""
    x = values.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + salts.astype(np.uint64)
    x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(x >> np.uint64(33), np.int64)


def salt(seed: int, streams: Sequence[int]) -> Ints:
    """A 62-bit number for each of a seed's streams."""
    high, low = (scramble(np.array(streams) * 2 + half, np.array([seed])) for half in (0, 1))
    return np.asarray(high << 31 | low)


def white(salts: Ints, xs: Ints, ys: Ints) -> Ints:
    """31 bits at each point, unrelated to those at any other."""
    return scramble(xs, scramble(ys, salts) << 31 ^ salts)


def ramp(values: Ints, low: int, high: int) -> Ints:
    """From 0 at `low` to ONE at `high`, slowly at each end."""
    share = np.minimum(np.maximum((values - low) * ONE // (high - low), 0), ONE)
    return np.asarray((share * share >> _BITS) * (3 * ONE - 2 * share) >> _BITS)


def mix(a: Ints | int, b: Ints | int, share: Ints) -> Ints:
    gap: Ints = np.subtract(b, a)
    return np.asarray(a + (np.multiply(gap, share) >> _BITS))


_HEADINGS = scramble(np.arange(_GRADIENTS), np.array([0])) % 360
_ACROSS, _DOWN = np.array([direction(int(heading)) for heading in _HEADINGS]).T * 7 // 4


class Octaves:
    """Several layers of gradient noise, worked out together. Each lies within about ±ONE."""

    def __init__(self, seed: int, first_stream: int, shifts: Sequence[int]) -> None:
        """A layer's features are `1 << shift` cells apart."""
        streams = range(first_stream * 2, (first_stream + len(shifts)) * 2)
        self._salts = salt(seed, streams).reshape(2, -1, 1, 1)
        self._shifts = np.array(shifts).reshape(-1, 1, 1)

    def at(self, xs: Ints, ys: Ints) -> Ints:
        """By layer, at points whose coordinates broadcast to two dimensions."""
        (left, right, x), (top, bottom, y) = map(self._axis, (xs, ys), self._salts)

        def corner(column: Ints, row: Ints, dx: Ints, dy: Ints) -> Ints:
            which = column ^ row
            return np.asarray(_ACROSS.take(which) * dx + _DOWN.take(which) * dy >> _BITS)

        across, x1, y1 = ramp(x, 0, ONE), x - ONE, y - ONE
        upper = mix(corner(left, top, x, y), corner(right, top, x1, y), across)
        lower = mix(corner(left, bottom, x, y1), corner(right, bottom, x1, y1), across)
        return mix(upper, lower, ramp(y, 0, ONE))

    def _axis(self, along: Ints, salts: Ints) -> tuple[Ints, Ints, Ints]:
        # Each layer has its own offset, or all would be zero at the same points.
        along = along + (salts & 0xFFFF)
        node = along >> self._shifts
        share = (along - (node << self._shifts)) << _BITS >> self._shifts
        return scramble(node, salts) % _GRADIENTS, scramble(node + 1, salts) % _GRADIENTS, share
