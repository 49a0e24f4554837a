"""Headings in whole degrees, right 0 and down 90, without a real number."""

from bisect import bisect
from math import isqrt

_SCALE = 60
_HALF_DEGREE = 1152877604888700520, 10061010436790338
"""Its cosine and sine, times 2⁶⁰."""


def _quadrant() -> list[tuple[int, int]]:
    (cos, sin), turns = _HALF_DEGREE, [(1 << _SCALE, 0)]
    for _ in range(180):
        x, y = turns[-1]
        turns.append((x * cos - y * sin >> _SCALE, x * sin + y * cos >> _SCALE))
    return turns


_HALVES = _quadrant()
_QUARTER = [((x >> _SCALE - 17) + 1 >> 1, (y >> _SCALE - 17) + 1 >> 1) for x, y in _HALVES[:180:2]]
_HALF = _QUARTER + [(-y, x) for x, y in _QUARTER]
_DIRECTIONS = _HALF + [(-x, -y) for x, y in _HALF]
_TANGENTS = [(y << 24) // x for x, y in _HALVES[1::2]]


def direction(degrees: int) -> tuple[int, int]:
    """Of length 65536."""
    return _DIRECTIONS[degrees % 360]


def bearing(dx: int, dy: int) -> int:
    """The nearest heading, from 0 to 359."""
    degrees = bisect(_TANGENTS, (abs(dy) << 24) // abs(dx)) if dx else 90 * bool(dy)
    degrees = degrees if dx >= 0 else 180 - degrees
    return (degrees if dy >= 0 else -degrees) % 360


def length(dx: int, dy: int) -> int:
    return isqrt(dx * dx + dy * dy)


def turn_between(start: int, end: int) -> int:
    """The shorter way from one heading to another, from -180 to 179."""
    return (end - start + 180) % 360 - 180


def apart(a: int, b: int) -> int:
    """The degrees between two headings, from 0 to 180."""
    return abs(turn_between(b, a))


def squared(degrees: int) -> int:
    """The nearest of right, down, left and up."""
    return (degrees + 45) // 90 * 90 % 360
