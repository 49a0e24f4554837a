"""Where a scene's models and effects stand, sorted into squares of the map."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from domain.land.cells import RISE, SIDE
from domain.land.survey import Survey
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.assets import Assets
from domain.space.cells import UNIT
from domain.space.definitions import Scene
from domain.space.look import Placement, SceneLook
from render.land.projection import BLOCK_HEIGHT
from render.stage.assets.library import Key
from render.stage.assets.shapes import box_of
from render.stage.paint import Floats
from render.stage.site import DOWN

_UNKNOWN_SIZE = 10
"""Metres, for a model with no `box`."""
_EFFECT_SIZE = 3
_LEAST_SIGHT = 50
_SIGHT_BY_SIZE = 30


class Plot(NamedTuple):
    """The placements of one model or effect in one square."""

    key: Key
    square: Tile
    placements: list[Placement]


class Plan:
    def __init__(self, scene: Scene, assets: Assets) -> None:
        self.scene, self.cell = scene, 1 / scene.map.player_scale
        look, found = scene.look or SceneLook(), defaultdict(list)
        for is_effect, placements in ((False, look.models), (True, look.effects)):
            for one in placements:
                found[one.id, is_effect, int(one.at[0] // SIDE), int(one.at[1] // SIDE)].append(one)
        self.plots = [Plot(Key(*key[:2]), key[2:], value) for key, value in found.items()]
        sizes = {key: _size(key, assets) for key in {plot.key for plot in self.plots}}
        self._sizes = np.array(
            [sizes[plot.key] * max(x.scale for x in plot.placements) for plot in self.plots]
        )
        squares = np.array([plot.square for plot in self.plots], float).reshape(-1, 2)
        self._middles = (squares + 0.5) * SIDE * self.cell * (1, -1)

    def gaps(self, x: float, y: float) -> Floats:
        """From a place, in metres with y to the north, to the nearest that each plot may come."""
        outside = (np.abs(self._middles - (x, y)) - SIDE * self.cell / 2).clip(0)
        gaps: Floats = np.hypot(*outside.T) - self._sizes
        return gaps

    def sights(self, farthest: float) -> Floats:
        """How far away each plot is still drawn."""
        sights: Floats = np.minimum(_LEAST_SIGHT + _SIGHT_BY_SIZE * self._sizes, farthest)
        return sights

    def matrices(self, plot: Plot, land: Terrain | None) -> Floats:
        """From the corner of the plot's square."""
        rows = np.array([(*x.at, x.facing, *x.lean, x.scale) for x in plot.placements])
        ground = land or self.scene.map.survey
        heights = [
            _height(one, ground) * self.cell + (one.z or 0) + one.lift for one in plot.placements
        ]
        offsets = (rows[:, :2] - np.array(plot.square) * SIDE) * self.cell * (1, -1)
        turns = _about(1, rows[:, 4]) @ _about(0, rows[:, 3]) @ _about(2, DOWN - rows[:, 2])
        return _joined(turns * rows[:, 5, None, None], np.column_stack([offsets, heights]))


def _size(key: Key, assets: Assets) -> float:
    if key.is_effect:
        return _EFFECT_SIZE
    asset = assets.models[key.id]
    if asset.file and not asset.box:
        return _UNKNOWN_SIZE
    return float(np.linalg.norm(np.abs(box_of(asset)).max(axis=0)))


def _height(one: Placement, land: Terrain | Survey | None) -> float:
    if land is None or one.z is not None:
        return 0
    return land.height(round(one.at[0] * UNIT), round(one.at[1] * UNIT)) / UNIT


def standing(
    points: Sequence[Sequence[float]] | Floats, facings: Sequence[float] | Floats
) -> Floats:
    return _joined(_about(2, DOWN - np.array(facings, float)), np.array(points, float))


def things_in(land: Terrain, assets: Assets, square: Tile) -> Iterator[tuple[Key, Floats]]:
    """What grows or was built in a chunk, of the kinds that a model draws."""
    patch, numbers = land.patch(*square), land.land.thing_numbers
    corners = patch.heights / RISE
    ground = (corners[1:, :-1] + corners[:-1, 1:]) / 2
    for kind, id_ in assets.things.items():
        cells = [(x, y, 0) for y, x in np.argwhere(patch.things == numbers[kind]).tolist()]
        grown = len(cells)
        cells += [
            (x % SIDE, y % SIDE, level)
            for (x, y), plot in patch.plots.items()
            for level, built in enumerate(plot.stack)
            if built == kind and not patch.things[y % SIDE, x % SIDE]
        ]
        if cells:
            xs, ys, levels = np.array(cells).T
            points = np.column_stack([xs + 0.5, -0.5 - ys, ground[ys, xs] + levels * BLOCK_HEIGHT])
            luck = (xs + square[0] % 97 * SIDE) ** 2 * 37 + (ys + square[1] % 89 * SIDE) * 151
            yield (
                Key(id_),
                standing(points, np.where(np.arange(len(cells)) < grown, luck % 360, DOWN)),
            )


def _about(axis: int, degrees: Floats) -> Floats:
    a, b, angles = (axis + 1) % 3, (axis + 2) % 3, np.radians(degrees)
    turns = np.tile(np.identity(3), (len(angles), 1, 1))
    turns[:, a, a] = turns[:, b, b] = np.cos(angles)
    turns[:, b, a], turns[:, a, b] = np.sin(angles), -np.sin(angles)
    return turns


def _joined(turns: Floats, points: Floats) -> Floats:
    return np.concatenate([turns, points[:, :, None]], axis=2)
