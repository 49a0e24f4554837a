"""Where a missile goes if nothing stops it. That depends on its numbers and its aim alone."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import count

from domain.missiles.formulas import quotient
from domain.missiles.numbers import Numbers
from domain.shapes import Tile
from domain.space.cells import UNIT

HALF = UNIT // 2
_QUARTER = (30, 29, 29, 28, 27, 26, 24, 23, 21, 19, 16, 14, 11, 8, 5, 2, 0)
_SINES = (65536, 64277, 60547, 54491, 46341, 36410, 25080, 12785, 0)
_WAYPOINTS = 77


def _around(quarter: tuple[int, ...]) -> tuple[Tile, ...]:
    """Points all round a circle, from the cosines of its first quarter."""
    half = (*quarter, *(-x for x in quarter[-2::-1]))
    xs = (*half, *half[-2:0:-1])
    return tuple((x, xs[i - len(quarter) + 1]) for i, x in enumerate(xs))


def _component(side: int, other: int) -> int:
    """Of a vector 4096 long: the whole root of 4096² side² / (side² + other²)."""
    top, bottom = (4096 * side) ** 2, side * side + other * other
    return bisect_right(range(4097), top, key=lambda root: root * root * bottom) - 1


def _spiral() -> Iterator[Tile]:
    turns, last = _around(_SINES), (0, 0)
    for k in count(1):
        x, y = ((HALF + (9600 * k * part >> 16)) >> 16 for part in turns[k % 32])
        if (x, y) != last:
            yield (last := (x, y))


DIRECTIONS = _around(_QUARTER)
"""The 64 offsets, in cells, that rings and emitters aim at."""
SLOPES = tuple((_component(127, t), _component(t, 127)) for t in range(128))
"""A heading's larger and smaller component, by 127 times their ratio."""
SPIRAL = tuple(cell for cell, _ in zip(_spiral(), range(_WAYPOINTS), strict=False))
TURRETS = ((-1, -1), (0, 0), (1, -1))
SCATTER = (
    (2, -2), (-2, -2), (0, 2), (0, 5), (-3, 3), (0, 3), (3, 3), (-1, 2), (1, 1),
    (-1, -1), (2, -1), (-4, -2), (-3, -2), (-1, -3), (0, -4), (1, -3), (3, -3), (4, -2),
)  # fmt: skip
"""Where an impact leaves its missiles."""


def heading(x: int, y: int, aim: Tile) -> Tile:
    """From a point to the centre of a cell, 4096 long. Its own cell means (+1, +1)."""
    if aim == (x >> 16, y >> 16):
        aim = aim[0] + 1, aim[1] + 1
    dx, dy = aim[0] * UNIT + HALF - x, aim[1] * UNIT + HALF - y
    return _towards(dx, dy)


def _towards(dx: int, dy: int) -> Tile:
    across, down = abs(dx), abs(dy)
    major, minor = SLOPES[127 * min(across, down) // max(across, down, 1)]
    hx, hy = (major, minor) if across >= down else (minor, major)
    return -hx if dx < 0 else hx, -hy if dy < 0 else hy


def is_steered(numbers: Numbers) -> bool:
    row = numbers.row
    return bool(numbers.spirals or row.acceleration or row.flight == "curl")


def course(numbers: Numbers, aim: Tile) -> tuple[list[Tile], Tile]:
    """Its place at each age while it steers, as if born in cell (0, 0), and its step after that."""
    row, velocity, gain = numbers.row, numbers.velocity, numbers.row.acceleration
    x = y = HALF
    places, (a, b), way = [(x, y)], aim, heading(x, y, aim)
    waypoints = list(reversed(SPIRAL)) if numbers.spirals else []
    curls_until = row.until if row.flight == "curl" else 0
    for age in range(numbers.life):
        if not (gain or waypoints or age < curls_until):
            break
        if age < curls_until and age % numbers.every == 0:
            a, b = quotient(a - b, 2), quotient(a + b, 2)
            way = heading(x, y, ((x >> 16) + a, (y >> 16) + b))
        if gain and age % 5 == 4:
            velocity = max(0, velocity + gain)
            if velocity >= row.top_speed * 256:
                velocity, gain = row.top_speed * 256, 0
        if waypoints:
            gap_x, gap_y = waypoints[-1][0] * UNIT + HALF - x, waypoints[-1][1] * UNIT + HALF - y
            way = _towards(gap_x, gap_y)
        dx, dy = velocity * way[0] >> 8, velocity * way[1] >> 8
        if waypoints and max(abs(gap_x), abs(gap_y)) <= max(abs(dx), abs(dy)):
            dx, dy = gap_x, gap_y
            waypoints.pop()
        x, y = x + dx, y + dy
        places.append((x, y))
    return places, (velocity * way[0] >> 8, velocity * way[1] >> 8)
