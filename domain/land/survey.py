"""A surveyed land: heights and attributes that were measured, and not generated."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from domain.land.definitions import TileKind
from domain.land.solidity import NO_SIGHT, NO_WALK
from domain.land.survey_definitions import Floor, SurveyPlan
from domain.shapes import Tile
from domain.space.cells import UNIT, centre
from domain.space.definitions import SIDES, Map

BLOCKED, WATER, WALL, VOID = 1, 2, 8, 16
"""Bits of an attribute. A wall is part of a building, and the void has no ground to draw."""
CLOSED = BLOCKED | WALL | VOID

DRY_LAND = TileKind(id="ground", name="Ground", look="soil", colour="#8a7f68")
SHALLOWS = TileKind(id="water", name="Water", look="water", colour="#34627a", pace=60)

_FLAGS = np.array(
    [NO_WALK * bool(bits & CLOSED) | NO_SIGHT * bool(bits & (WALL | VOID)) for bits in range(256)],
    np.uint8,
)
_CELL = 2 * UNIT
_PLOT = 3200
"""Floors are looked up by squares of this many hundredths of a tile."""


@frozen(kw_only=True, eq=False, repr=False)
class Survey:
    """Arrays are indexed by y and then x, from the north-west corner."""

    plan: SurveyPlan
    heights: NDArray[np.uint16]
    attributes: NDArray[np.uint8]
    ground: NDArray[np.uint8]
    water: NDArray[np.uint16]
    key: str
    """A hash of its files."""

    def __repr__(self) -> str:
        return f"Survey({self.key})"

    @property
    def size(self) -> tuple[int, int]:
        return self.attributes.shape[1], self.attributes.shape[0]

    def attribute(self, tile: Tile) -> int:
        (x, y), (width, height) = tile, self.size
        return self.attributes.item(y, x) if 0 <= x < width and 0 <= y < height else VOID

    def flags(self, tile: Tile) -> int:
        return int(_FLAGS[self.attribute(tile)])

    def tile_kind(self, tile: Tile) -> TileKind:
        """Water is waded through, unless a floor leads over it."""
        if not self.attribute(tile) & WATER:
            return DRY_LAND
        middle = centre(tile)
        return SHALLOWS if self.height(*middle) == self.ground_height(*middle) else DRY_LAND

    def open_near(self, tile: Tile, count: int) -> list[Tile]:
        """So many of the nearest open tiles."""
        ys, xs = np.nonzero(self.attributes & CLOSED == 0)
        nearest = np.argsort(abs(xs - tile[0]) + abs(ys - tile[1]), kind="stable")[:count]
        return list(zip(xs[nearest].tolist(), ys[nearest].tolist(), strict=True))

    def window(self, x: int, y: int, width: int, height: int) -> NDArray[np.uint8]:
        """The flags of a rectangle, which may reach beyond the edge."""
        found = np.full((height, width), VOID, np.uint8)
        left, top = max(x, 0), max(y, 0)
        part = self.attributes[top : max(y + height, 0), left : max(x + width, 0)]
        found[top - y : top - y + len(part), left - x : left - x + part.shape[1]] = part
        return _FLAGS[found]

    def height(self, x: int, y: int) -> int:
        """Of the ground, or of a floor above it. All three are in fixed point."""
        highest = self.ground_height(x, y)
        plot = (x * 100 // UNIT // _PLOT, y * 100 // UNIT // _PLOT)
        for floor in self._floors.get(plot, ()):
            if (level := _floor_height(floor, x, y)) is not None:
                highest = max(highest, level)
        return highest

    def ground_height(self, x: int, y: int) -> int:
        """Each cell is two triangles, which meet from its north-west corner to its south-east."""
        width, height = self.size
        column, east = divmod(min(max(x, 0), width * UNIT - 1), _CELL)
        row, south = divmod(min(max(y, 0), height * UNIT - 1), _CELL)
        at = self.heights.item
        first, last = at(row, column), at(row + 1, column + 1)
        side = at(row + 1, column) if east <= south else at(row, column + 1)
        steps = (first - self.plan.datum) * _CELL
        steps += max(east, south) * (side - first) + min(east, south) * (last - side)
        return int(steps * self.plan.step // 2_000_000)

    @cached_property
    def _floors(self) -> Mapping[Tile, Sequence[Floor]]:
        plots: dict[Tile, list[Floor]] = {}
        for floor in self.plan.floors:
            xs, ys = ([corner[axis] // _PLOT for corner in floor] for axis in (0, 1))
            for x in range(min(xs), max(xs) + 1):
                for y in range(min(ys), max(ys) + 1):
                    plots.setdefault((x, y), []).append(floor)
        return plots


@frozen(kw_only=True)
class SurveyedMap(Map):
    """The map of a scene that is a survey from edge to edge."""

    surveyed: Survey

    @property
    def survey(self) -> Survey:
        return self.surveyed

    def is_floor(self, tile: Tile) -> bool:
        return not self.surveyed.attribute(tile) & CLOSED

    def exits(self, tile: Tile) -> tuple[Tile, ...]:
        """Not kept, since a long walk would keep more and more."""
        return tuple(filter(self.is_floor, ((tile[0] + dx, tile[1] + dy) for dx, dy in SIDES)))


def _floor_height(floor: Floor, x: int, y: int) -> int | None:
    (ax, ay, az), (bx, by, bz), (cx, cy, cz) = floor
    x, y = x * 100 - ax * UNIT, y * 100 - ay * UNIT
    whole = ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) * UNIT
    of_b, of_c = x * (cy - ay) - y * (cx - ax), y * (bx - ax) - x * (by - ay)
    if whole < 0:
        whole, of_b, of_c = -whole, -of_b, -of_c
    if not whole or of_b < 0 or of_c < 0 or of_b + of_c > whole:
        return None
    return (az * whole + of_b * (bz - az) + of_c * (cz - az)) * UNIT // (100 * whole)
