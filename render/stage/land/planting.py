"""Where each thing stands, as rows: x, y and z in metres, size, turn, luck, wear, and its look."""

from collections.abc import Container
from typing import get_args

import numpy as np

from domain.land.cells import RISE, SIDE
from domain.land.definitions import Land, ThingLook
from domain.land.generate import Relief
from domain.land.noise import Ints, white
from domain.land.patches import Patch, paste
from domain.shapes import Tile
from domain.space.definitions import Scene
from domain.space.look import Prop
from render.land.projection import BLOCK_HEIGHT
from render.stage.lots import TREE_PROPS
from render.stage.paint import Floats

LOOKS: tuple[ThingLook, ...] = get_args(ThingLook)
TREES: tuple[ThingLook, ...] = ("great-tree", "pine", "maple", "aspen")
FAR_SPACINGS = (4, 8, 16, 32)
"""Of the levels whose forests have trees, each of which stands for those around it."""
MOST_DYES = 32
NO_ROWS = np.zeros((0, 8))

_SALTS = np.array([11, 23, 37, 41])[:, None]
_SQUARE = ("shrine", "spent-shrine", "marker", "door")
_IN_GRASS = (*TREE_PROPS, "flowers", "bush", "rock", "fence", "lamppost", "sign", "bench")
_MOWN = 0.62
_TREE_LINE = 42
"""Metres, above which a far forest is all pines."""


def _lots(xs: Ints, ys: Ints) -> Floats:
    """Four numbers from 0 to 1 for each place, which depend on it alone."""
    return np.asarray(white(_SALTS, xs[None], ys[None]) / (2**31 + 2**12))


class Planter:
    def __init__(self, land: Land, scene: Scene, modelled: Container[str]) -> None:
        """Things whose ids are in `modelled` have the pack's own models, and get no row."""
        self._land = land
        looks = (-1 if one.id in modelled else LOOKS.index(one.look) for one in land.things)
        self._looks = np.array([-1, *looks])
        self._loose = np.array([False, *(not (t.collision or t.heat) for t in land.things)])
        self._square = np.array([False, *(thing.look in _SQUARE for thing in land.things)])
        self._light = np.array([255, *(60 if t.collision else 215 for t in land.things)])
        grown = {thing.look for thing in land.things}
        self._species = np.array([LOOKS.index(look) for look in TREES if look in grown], int)
        props = scene.look.props if scene.look else ()
        trees = [prop for prop in props if prop.kind in TREE_PROPS]
        self.dyes = sorted({prop.colour for prop in trees if prop.colour})[:MOST_DYES]
        """The colours that the town's own trees keep all year."""
        self._avenues = np.reshape([self._avenue_row(prop) for prop in trees], (-1, 8))
        self._lawns = np.full((scene.map.height, scene.map.width), _MOWN)
        for prop in props:
            (x, y), (w, d) = prop.tile, prop.size
            if prop.kind not in _IN_GRASS:
                self._lawns[y : y + d, x : x + w] = 0

    def _avenue_row(self, prop: Prop) -> tuple[float, ...]:
        (x, y), (w, d) = prop.tile, prop.size
        wide, luck = min(w, d), (x * 0.377 + y * 0.613) % 1
        look: ThingLook = "pine" if prop.kind == "pine" else "great-tree" if wide > 3 else "maple"
        size = wide**0.7 / (4 if look == "great-tree" else 2.6)
        dye = self.dyes.index(prop.colour) + 1 if prop.colour in self.dyes else 0
        return x + w / 2, -y - d / 2, 0, size, luck * 9, dye + luck * 0.99, 0, LOOKS.index(look)

    def mowing(self, chunk: Tile, patch: Patch) -> Floats:
        """The share of its height that the grass of each cell grows to."""
        share = np.ones((SIDE, SIDE))
        paste(share, chunk[0] * SIDE, chunk[1] * SIDE, self._lawns, 0, 0)
        for (x, y), plot in patch.plots.items():
            if plot.stack and self._land.thing(plot.stack[0]).block:
                share[y % SIDE, x % SIDE] = 0
        return share

    def light(self, patch: Patch) -> Ints:
        """How much of the sky reaches the foot of each cell, of 255."""
        light: Ints = self._light[patch.things]
        for (x, y), plot in patch.plots.items():
            if plot.stack:
                light[y % SIDE, x % SIDE] = 90
        return light

    def near(self, chunk: Tile, patch: Patch) -> Floats:
        rows, columns = np.nonzero(self._looks[patch.things] >= 0)
        numbers, xs, ys = (
            patch.things[rows, columns],
            columns + chunk[0] * SIDE,
            rows + chunk[1] * SIDE,
        )
        size, turn, luck, aside = _lots(xs, ys)
        square, stray = self._square[numbers], self._loose[numbers] * 0.3 * aside
        z = (patch.heights[rows + 1, columns] + patch.heights[rows, columns + 1]) / (2 * RISE)
        wear = np.zeros((SIDE, SIDE))
        built = []
        for (x, y), plot in patch.plots.items():
            corners = patch.heights[y % SIDE : y % SIDE + 2, x % SIDE : x % SIDE + 2] / RISE
            for level, id_ in enumerate(plot.stack):
                thing, look = self._land.thing(id_), self._looks[self._land.thing_numbers[id_]]
                worn = plot.wear_at(level + 1) / thing.life.points if thing.life else 0
                wear[y % SIDE, x % SIDE] = worn
                if thing.block and look >= 0:
                    foot = (corners[0, 1] + corners[1, 0]) / 2 + level * BLOCK_HEIGHT
                    lot = (x * 0.377 + y * 0.613 + level * 0.291) % 1
                    built.append((x + 0.5, -y - 0.5, foot, 1, level * np.pi / 2, lot, worn, look))
        grown = (
            xs + 0.5 + stray * np.cos(luck * 99),
            -ys - 0.5 + stray * np.sin(luck * 99),
            z,
            np.where(square, 1, 0.8 + 0.42 * size),
            np.where(square, 0, turn * 2 * np.pi),
            luck,
            wear[rows, columns],
            self._looks[numbers],
        )
        here = (self._avenues[:, :2] * (1, -1) // SIDE == chunk).all(axis=1)
        parts = np.stack(grown, axis=1), np.reshape(built, (-1, 8)), self._avenues[here]
        return np.concatenate(parts)

    def far(self, xs: Ints, ys: Ints, relief: Relief, spacing: int) -> Floats:
        if spacing not in FAR_SPACINGS or not len(self._species):
            return NO_ROWS
        rows, columns = np.nonzero(relief.forest)
        x, y, z = xs[columns], ys[rows], relief.heights[rows, columns] / RISE
        size, turn, luck, kind = _lots(x, y)
        grove = np.sin(x / 37 + 2 * np.sin(y / 53)) * np.sin(y / 41 + 2 * np.sin(x / 67))
        looks = self._species[(kind * len(self._species)).astype(int)]
        if (pine := LOOKS.index("pine")) in self._species:
            looks = np.where(grove + luck * 0.6 + z / _TREE_LINE > 0.55, pine, looks)
        stray, scale = spacing * 0.38, (spacing / FAR_SPACINGS[0]) ** 0.42
        x, y = x + stray * np.cos(kind * 99), -y + stray * np.sin(kind * 99)
        z, size = z - spacing * 0.2, scale * (0.8 + 0.42 * size)
        return np.stack([x, y, z, size, turn * 2 * np.pi, luck, z * 0, looks], axis=1)
