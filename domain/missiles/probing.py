"""What each missile's step runs into, for all of them at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.combat.roster import Target
from domain.land.terrain import Terrain
from domain.missiles.swarm import SIDES, Column, Ints, Swarm
from domain.space.cells import UNIT

_PLUS = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]
_SHAPES = {1: _PLUS[:1], 2: _PLUS, 3: [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]}
_WRAP = 255
"""The sieve for victims is the plane rolled up to 256 cells a side."""


def _overlaps() -> NDArray[np.bool_]:
    """By the two sizes, and by the offset between them plus 2."""
    table = np.zeros((4, 4, 5, 5), np.bool_)
    for (one, cells), (other, others) in ((a, b) for a in _SHAPES.items() for b in _SHAPES.items()):
        for (x, y), (u, v) in ((a, b) for a in cells for b in others):
            table[one, other, x + u + 2, y + v + 2] = True
    return table


_OVERLAPS = _overlaps()
_REACH = np.zeros((4, 25), np.uint8)
"""By a victim's size and an offset, a bit for each size of missile that touches it from there."""
for _size in _SHAPES:
    _REACH |= _OVERLAPS[_size].reshape(4, 25).astype(np.uint8) << _size
_OFFSETS = np.indices((5, 5)).reshape(2, 25) - 2


class Crowd:
    """Those who can be hit, where they stood as the pulse began."""

    def __init__(self, targets: Sequence[Target]) -> None:
        self.targets = targets
        rows = [(t.x >> 16, t.y >> 16, t.size, SIDES[t.side]) for t in targets]
        self.x, self.y, self.size, self.side = np.array(rows, np.int64).reshape(-1, 4).T
        self.dead: set[int] = set()

    def within(self, x: int, y: int, squared: int, sides: int) -> list[tuple[int, int]]:
        """The living up to a distance from a cell: its square, and their place in `targets`."""
        gaps = (self.x - x) ** 2 + (self.y - y) ** 2
        near = np.flatnonzero((gaps <= squared) & (self.side & sides != 0))
        pairs = zip(gaps[near].tolist(), near.tolist(), strict=True)
        return [pair for pair in pairs if pair[1] not in self.dead]

    def touched(self, x: Ints, y: Ints, size: Ints, prey: Ints) -> tuple[Ints, Ints]:
        """Each probe and victim that overlap, in the order of probes and then of victims."""
        spots = (self.x[:, None] + _OFFSETS[0] & _WRAP) << 8 | self.y[:, None] + _OFFSETS[1] & _WRAP
        reach, keys = _REACH[self.size], (x & _WRAP) << 8 | y & _WRAP
        passes = np.zeros(len(x), np.bool_)
        for kind in np.flatnonzero(np.bincount(size)).tolist():
            sieve = np.zeros(2**16, np.bool_)
            sieve[spots[reach & 1 << kind != 0]] = True
            passes |= sieve[keys] & (size == kind)
        probes = np.flatnonzero(passes)

        # Sorted by x, the victims that may touch a probe lie side by side.
        order = np.argsort(self.x, kind="stable")
        first, last = np.searchsorted(self.x[order], (x[probes] - 2, x[probes] + 3))
        probes, places = _spread(probes, last - first)
        victims = order[np.repeat(first, last - first) + places]
        dy = y[probes] - self.y[victims]
        near = np.flatnonzero((abs(dy) <= 2) & (prey[probes] & self.side[victims] != 0))
        probes, victims, dy = probes[near], victims[near], dy[near]
        touch = _OVERLAPS[size[probes], self.size[victims], x[probes] - self.x[victims] + 2, dy + 2]
        pairs = np.sort(probes[touch] * len(self.targets) + victims[touch])
        return np.divmod(pairs, len(self.targets))


def _spread(owners: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Each owner so many times, and a count from 0 beside each run."""
    repeated = np.repeat(owners, counts)
    return repeated, np.arange(len(repeated)) - np.repeat(np.cumsum(counts) - counts, counts)


def flags_at(terrain: Terrain, x: Ints, y: Ints) -> NDArray[np.uint8]:
    """Scattered cells are looked up in groups, so that the land between them is never made."""
    if not len(x):
        return np.zeros(0, np.uint8)
    left, top = int(x.min()), int(y.min())
    width, height = int(x.max()) + 1 - left, int(y.max()) + 1 - top
    if width * height <= 2048 + 32 * len(x):
        return terrain.window(left, top, width, height)[y - top, x - left].astype(np.uint8)
    flags = np.empty(len(x), np.uint8)
    half = x < left + width // 2 if width > height else y < top + height // 2
    for part in (half, ~half):
        flags[part] = flags_at(terrain, x[part], y[part])
    return flags


class Steps(NamedTuple):
    start: Ints
    end: Ints
    """For one that a wall stopped, its last free place."""
    walled: NDArray[np.bool_]
    strikers: Ints
    victims: Ints
    """Beside `strikers`: whom each may hit, in the order that it meets them."""


def probe(swarm: Swarm, terrain: Terrain, crowd: Crowd) -> Steps:
    """A move is halved until it is a cell or less, and walked. Only the cells it enters count."""
    table, age = swarm.table, swarm.age
    start, end = swarm.places(age), swarm.places(age + 1)
    move = end - start
    longest = np.maximum(abs(move[0]), abs(move[1]))
    halvings = np.zeros_like(longest)
    while (too_long := longest > UNIT << halvings).any():
        halvings += too_long
    owners, parts = _spread(np.arange(len(swarm)), 1 << halvings)
    origin, way, shift = start.take(owners, axis=1), move.take(owners, axis=1), halvings[owners]
    before, cells = origin + (way * parts >> shift), origin + (way * (parts + 1) >> shift) >> 16
    changed = cells != before >> 16
    entered = changed[0] | changed[1]

    stops = table[Column.STOPS][owners]
    asked = np.flatnonzero(entered & (stops != 0))
    blocked = asked[flags_at(terrain, cells[0][asked], cells[1][asked]) & stops[asked] != 0]
    stopped, first = np.unique(owners[blocked], return_index=True)
    walled = np.zeros(len(swarm), np.bool_)
    walled[stopped] = True
    end[:, stopped] = before[:, blocked[first]]

    prey, steps = table[Column.PREY], age + 1
    is_armed = (
        (prey != 0) & ~walled & (steps >= table[Column.ARMING]) & (steps < table[Column.LIFE])
    )
    asked = np.flatnonzero(is_armed[owners] & (entered | (longest == 0)[owners]))
    if not (len(asked) and crowd.targets):
        return Steps(start, end, walled, asked[:0], asked[:0])
    owners = owners[asked]
    sizes, sides = (table[column][owners].astype(np.int64) for column in (Column.SIZE, Column.PREY))
    probes, victims = crowd.touched(cells[0][asked], cells[1][asked], sizes, sides)
    return Steps(start, end, walled, owners[probes], victims)
