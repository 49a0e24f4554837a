"""Keeps the levels filled around the camera, a little at a time."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from domain.land.cells import RISE, SIDE
from domain.land.noise import Ints, white
from domain.land.terrain import Terrain
from domain.shapes import Tile
from render.stage.budget import Budget
from render.stage.land.levels import BLOCK, COUNT, Level, Loaded
from render.stage.land.planting import Planter
from render.stage.land.wedge import STEP
from render.stage.quality import PRESETS, Preset

LEAST_SPAN = PRESETS["low"].span
"""What is drawn of each level while the rest of it is on its way."""

_AHEAD = 8
"""Samples beyond what is needed, which are loaded in spare moments."""

_TURNS = 24
_CRAGGY, _CRAG_LINE = 8, 110
"""From this spacing on, land towards so many metres high is roughened, to look like rock."""

_Job = tuple[int, Tile]
_Plan = list[_Job]


class Stream:
    def __init__(self, preset: Preset, planter: Planter, coats: Ints) -> None:
        self.levels = [Level(number) for number in range(COUNT)]
        self.span = LEAST_SPAN
        self.ready = [False] * COUNT
        """Which levels can be drawn to that span."""
        self._preset, self.planter, self._coats = preset, planter, coats
        self._focus: Tile | None = None
        self._least: _Plan = []
        self._needed: _Plan = []
        self._spare: _Plan = []
        self._watched: list[Tile] = []
        self._close: tuple[Tile, ...] = ()
        self._turn = 0
        self._begun: tuple[_Job, Iterator[None]] | None = None

    def follow(self, terrain: Terrain, focus: Tile, budget: Budget) -> None:
        """Load what the picture needs around a place on the map, as far as the budget allows."""
        if focus != self._focus:
            self._focus, self._begun, preset = focus, None, self._preset
            self._least = self._missing(focus, LEAST_SPAN, 0)
            self._needed = self._missing(focus, preset.span, preset.things[2])
            self._spare = self._missing(focus, preset.span + _AHEAD, preset.things[2] + _AHEAD)
            self._watched = list(_tiles(*_window(0, focus, preset.span, preset.things[2])))
            self._close = _tiles(*_window(0, focus, BLOCK, BLOCK))
        # In a hurry, an edit is noticed at once near by, and within a few frames elsewhere.
        self._turn = (self._turn + 1) % _TURNS
        watched = self._watched if budget.patient else self._watched[self._turn :: _TURNS]
        for tile in (*self._close, *watched):
            loaded = self.levels[0].get(tile)
            if loaded and loaded.source is not terrain.patch(*tile):
                self._load_chunk(terrain, tile)
        while self._least and (self._least[-1][0] == 0 or budget.allows()):
            self._load(terrain, self._least.pop())
        while self._needed and budget.allows():
            self._load(terrain, self._needed.pop())
        waiting = {number for number, _ in self._least}
        self.ready = [number not in waiting for number in range(COUNT)]
        self.span = LEAST_SPAN if self._needed else self._preset.span

    def look_ahead(self, terrain: Terrain) -> bool:
        """Take one step towards a tile that may soon be needed, if there is any."""
        while self._spare:
            job = self._spare[-1]
            if self.levels[job[0]].get(job[1]):
                self._spare.pop()
                continue
            if self._begun is None or self._begun[0] != job:
                self._begun = job, self._steps(terrain, job)
            if next(self._begun[1], True):
                self._begun = None
            return True
        return False

    def _missing(self, focus: Tile, span: int, reach: int) -> _Plan:
        """The finest last, since that is the end from which jobs are taken."""
        return [
            (number, tile)
            for number in reversed(range(COUNT))
            for tile in _tiles(*_window(number, focus, span, reach))
            if not self.levels[number].get(tile)
        ]

    def _load(self, terrain: Terrain, job: _Job) -> None:
        for _ in self._steps(terrain, job):
            pass

    def _steps(self, terrain: Terrain, job: _Job) -> Iterator[None]:
        """Loads a tile, and yields between the parts of that work."""
        number, tile = job
        level = self.levels[number]
        if level.get(tile):
            return
        if number == 0:
            terrain.chunk(*tile)
            yield
            terrain.patch(*tile)
            yield
            self._load_chunk(terrain, tile)
            return
        xs, ys = ((np.arange(SIDE) + along * SIDE) * level.spacing for along in tile)
        relief = terrain.source.lattice(*tile, level.spacing)
        yield
        if level.spacing >= _CRAGGY:
            lots = white(np.array([number]), xs[None], ys[:, None]) / 2**31 - 0.5
            steep = np.clip(relief.heights / (_CRAG_LINE * RISE) - 0.3, 0, 1)
            relief = relief._replace(heights=relief.heights + lots * steep * level.spacing * RISE)
        heights, kinds, forest = relief
        rows = self.planter.far(xs, ys, relief, level.spacing)
        level.write(Loaded(tile, None, rows), heights, forest, self._coats[kinds])

    def _load_chunk(self, terrain: Terrain, tile: Tile) -> None:
        patch = terrain.patch(*tile)
        coat = self._coats[patch.tiles]
        coat[:, :, 1, 3] = self.planter.light(patch)
        coat[:, :, 0, 3] = coat[:, :, 0, 3] * self.planter.mowing(tile, patch)
        loaded = Loaded(tile, patch, self.planter.near(tile, patch))
        forest = np.zeros_like(patch.tiles)
        self.levels[0].write(loaded, patch.heights[:-1, :-1], forest, coat)


def _window(number: int, focus: Tile, span: int, reach: int) -> tuple[int, int, int, int]:
    """The first and last tile each way. Towards its edge a level takes the next one's shape."""
    spacing = 1 << number
    half = (LEAST_SPAN + BLOCK if number == COUNT - 1 else span - BLOCK) + 2 + STEP / spacing
    half = max(half, reach + STEP) if number == 0 else half
    left, top, right, bottom = (
        math.floor((along / spacing + side) / SIDE) for side in (-half, half) for along in focus
    )
    return left, top, right, bottom


@lru_cache(maxsize=64)
def _tiles(left: int, top: int, right: int, bottom: int) -> tuple[Tile, ...]:
    """The middle ones last."""
    middle = (left + right) / 2, (top + bottom) / 2
    tiles = ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
    return tuple(sorted(tiles, key=lambda tile: -math.dist(tile, middle)))
