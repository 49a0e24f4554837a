"""A square of ground as plain bytes, for many straight lines and searches at one instant."""

from heapq import heappop, heappush
from itertools import pairwise

from domain.land.solidity import NO_WALK
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.angles import length
from domain.space.cells import UNIT, centre

ON_MAP = 4
"""A flag beside the terrain's own: the cell is in the town, and not in the land around it."""
CLEARANCE = UNIT * 3 // 10

_BORDER = 255
_STRAIGHT, _DIAGONAL = 10, 14


class Field:
    """A `mask` says which flags are in the way. Nothing passes the square's outermost cells."""

    __slots__ = ("_edges", "_flags", "_left", "_side", "_top")

    def __init__(self, terrain: Terrain, middle: Tile, reach: int) -> None:
        left, top, side = middle[0] - reach - 1, middle[1] - reach - 1, 2 * reach + 3
        flags, map_ = terrain.window(left, top, side, side), terrain.scene.map
        if terrain.scene.land:
            rows = slice(max(0, -top), max(0, map_.height - top))
            flags[rows, max(0, -left) : max(0, map_.width - left)] |= ON_MAP
        flags[:: side - 1] = flags[:, :: side - 1] = _BORDER
        self._flags: bytes = flags.tobytes()
        self._left, self._top, self._side = left, top, side
        pairs = ((self._at(edge[:2]), self._at(edge[2:])) for edge in map_.blocked_edges)
        self._edges = frozenset(edge for a, b in pairs for edge in ((a, b), (b, a)))

    def _at(self, tile: Tile) -> int:
        """0, which is a corner, for any cell that is not within the border."""
        x, y, last = tile[0] - self._left, tile[1] - self._top, self._side - 1
        return y * self._side + x if 0 < x < last and 0 < y < last else 0

    def _tile(self, at: int) -> Tile:
        return at % self._side + self._left, at // self._side + self._top

    def free_share(self, x: int, y: int, dx: int, dy: int, mask: int) -> int:
        """In 65536ths, how much of a straight move is free. Its first cell always is."""
        at, flags = self._at((x >> 16, y >> 16)), self._flags
        if not at:
            return 0
        edges = self._edges if mask & NO_WALK else None
        across, down = abs((x + dx >> 16) - (x >> 16)), abs((y + dy >> 16) - (y >> 16))
        step_x, gap_x = (1, UNIT - x % UNIT) if dx > 0 else (-1, x % UNIT + 1)
        step_y, gap_y = (self._side, UNIT - y % UNIT) if dy > 0 else (-self._side, y % UNIT + 1)
        wide, tall = abs(dx), abs(dy)
        while across or down:
            lead = gap_y * wide - gap_x * tall
            if not down or (across and lead >= 0):
                to, other, share = at + step_x, at + step_y, (gap_x - 1) * UNIT // wide
                across, gap_x, grazes = across - 1, gap_x + UNIT, down
            else:
                to, other, share = at + step_y, at + step_x, (gap_y - 1) * UNIT // tall
                down, gap_y, grazes = down - 1, gap_y + UNIT, across
            # So near a corner, rounding could put a point of the line on either side of it.
            grazes = grazes and abs(lead) <= 2 * (wide + tall) and flags[other] & mask
            if flags[to] & mask or grazes or (edges and (at, to) in edges):
                return share
            at = to
        return UNIT

    def is_clear(self, start: Tile, end: Tile, mask: int) -> bool:
        """Between two points."""
        return self.free_share(*start, end[0] - start[0], end[1] - start[1], mask) == UNIT

    def move(self, x: int, y: int, dx: int, dy: int, mask: int) -> Tile:
        """Where a straight move ends: clear of walls, and along one that it runs into."""
        dx, dy = self._kept_clear(x + dx, y + dy, mask, x, y)
        share = self.free_share(x, y, dx, dy, mask)
        if share == UNIT:
            return x + dx, y + dy
        best, farthest = (x, y), 0
        for a, b in ((dx, dy), (dx, 0), (0, dy)):
            whole, share = length(a, b), self.free_share(x, y, a, b, mask)
            gone = whole if share == UNIT else whole * share // UNIT - CLEARANCE
            if gone > farthest:
                best, farthest = (x + a * gone // whole, y + b * gone // whole), gone
        return best

    def _kept_clear(self, x: int, y: int, mask: int, from_x: int, from_y: int) -> Tile:
        at, flags, u, v = self._at((x >> 16, y >> 16)), self._flags, x % UNIT, y % UNIT
        if not flags[at] & mask:
            if u < CLEARANCE and flags[at - 1] & mask:
                x += CLEARANCE - u
            elif u > UNIT - CLEARANCE and flags[at + 1] & mask:
                x += UNIT - CLEARANCE - u
            if v < CLEARANCE and flags[at - self._side] & mask:
                y += CLEARANCE - v
            elif v > UNIT - CLEARANCE and flags[at + self._side] & mask:
                y += UNIT - CLEARANCE - v
        return x - from_x, y - from_y

    def find_way(self, start: Tile, goal: Tile, mask: int, budget: int) -> list[Tile]:
        """Eight-way A*, which cuts no corner: the cells of a shortest walk, less the first.

        It looks at `budget` cells at most. If the goal is not among them, the walk ends at the one
        that is nearest to it.
        """
        flags, side, edges, first = self._flags, self._side, self._edges, self._at(start)
        goal_x, goal_y = goal[0] - self._left, goal[1] - self._top

        def estimate(at: int) -> int:
            a, b = abs(at % side - goal_x), abs(at // side - goal_y)
            return _STRAIGHT * (a + b) + (_DIAGONAL - 2 * _STRAIGHT) * (a if a < b else b)

        def steps(at: int, way: int) -> bool:
            return not (flags[at + way] & mask or (edges and (at, at + way) in edges))

        costs, came_from = {first: 0}, {first: first}
        nearest = estimate(first), first
        pending = [(nearest[0], *nearest)] if first else []
        while pending and budget:
            total, left, at = heappop(pending)
            if total - left > costs[at]:
                continue
            budget, nearest = budget - 1, min(nearest, (left, at))
            if not left:
                break
            level = [way for way in (-1, 1) if steps(at, way)]
            upright = [way for way in (-side, side) if steps(at, way)]
            moves = [(at + way, _STRAIGHT) for way in (*level, *upright)]
            for a in level:
                moves += [
                    (at + a + b, _DIAGONAL)
                    for b in upright
                    if steps(at + a, b) and steps(at + b, a)
                ]
            for to, step in moves:
                cost = total - left + step
                if cost < costs.get(to, cost + 1):
                    costs[to], came_from[to], rest = cost, at, estimate(to)
                    heappush(pending, (cost + rest, rest, to))
        way, at = [], nearest[1]
        while at != first:
            way.append(self._tile(at))
            at = came_from[at]
        return way[::-1]

    def pulled_tight(self, start: Tile, way: list[Tile], mask: int) -> tuple[Tile, ...]:
        """From a point, those cells of a walk at which it has to turn."""
        corners = []
        for tile, following in pairwise(way):
            if not self.is_clear(start, centre(following), mask):
                corners.append(tile)
                start = centre(tile)
        return (*corners, *way[-1:])
