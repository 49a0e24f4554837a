"""Terrain as a function of template, seed and coordinate, and of nothing else."""

from typing import NamedTuple

import numpy as np
from attrs import astuple

from domain.land.cells import RISE, SIDE, WATER_LEVEL
from domain.land.definitions import Land, Template
from domain.land.features import FINE, Spread, norm
from domain.land.noise import ONE, Ints, Octaves, mix, ramp, salt, white
from domain.land.site import Site

_SHIFTS = (10, 8, 7, 6, 5, 3, 9, 8, 6, 5, 9, 7, 8, 6, 4)
_WADING = RISE * 3 // 4
"""Deeper water is `deep`."""
_SLOPE, _CLIFF = RISE, RISE * 7 // 4
"""Between the highest and the lowest corner of a cell."""
_LATTICE = 3
_GROVES = 4


class Relief(NamedTuple):
    heights: Ints
    tiles: Ints
    """Places in the land's list."""
    forest: Ints
    """Whether trees stand thick there."""


class Bare(NamedTuple):
    """A chunk before any edit, by y and then x."""

    heights: Ints
    tiles: Ints
    things: Ints


def _level(percent: int) -> int:
    """The value below which about so much of a noise lies."""
    return (percent - 50) * ONE // 70


class Generator:
    def __init__(
        self, land: Land, template: Template, site: Site, town: tuple[int, int], seed: int
    ) -> None:
        self._land, self._template, self._site, self._town = land, template, site, town
        self._octaves = Octaves(seed, 1, _SHIFTS)
        self._groves = Octaves(seed, 40, [6] * _GROVES)
        self._salts = salt(seed, (200, 201)).reshape(2, 1, 1)
        self._grounds = np.array([land.tile_numbers[id_] for id_ in astuple(template.grounds)])
        growth = template.growth
        things = [land.thing(entry.thing) for entry in growth]
        self._things = np.array([*(land.thing_numbers[thing.id] for thing in things), 0])
        self._densities = np.array(
            [[entry.density * (kind.id in entry.on) for kind in land.tiles] for entry in growth],
            np.int64,
        ).reshape(len(growth), len(land.tiles))
        self._traits = np.array(
            [
                (e.lowest * RISE, e.highest * RISE, e.groves, t.canopy, bool(t.collision))
                for e, t in zip(growth, things, strict=True)
            ],
            np.int64,
        ).T.reshape(5, len(growth), 1, 1)

    def chunk(self, x: int, y: int) -> Bare:
        xs = (np.arange(SIDE + 1) + x * SIDE)[None, :]
        ys = (np.arange(SIDE + 1) + y * SIDE)[:, None]
        heights, damp = self._shape(xs, ys)
        corners = np.stack([heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]])
        xs, ys = xs[:, :-1], ys[:-1]
        tiles, clear = self._cover(xs, ys, corners, damp[:-1, :-1])
        things = self._grow(xs, ys, corners[0], tiles, clear)
        for planted in self._site.things:
            if (planted.at[0] // SIDE, planted.at[1] // SIDE) == (x, y):
                number = self._land.thing_numbers[planted.thing]
                things[planted.at[1] % SIDE, planted.at[0] % SIDE] = number
        return Bare(heights, tiles, things)

    def relief(self, xs: Ints, ys: Ints) -> Relief:
        """At any cells' top left corners. A tile's slope is judged by one diagonal."""
        heights, damp = self._shape(xs, ys)
        corners = np.stack([heights, self._shape(xs + 1, ys + 1)[0]])
        tiles, _ = self._cover(xs, ys, corners, damp)
        return Relief(heights, tiles, tiles == self._grounds[1])

    def lattice(self, x: int, y: int, spacing: int) -> Relief:
        """A chunk's worth of samples so far apart, in half the time that `relief` takes."""
        xs, ys = ((np.arange(SIDE + 1) + along * SIDE) * spacing for along in (x, y))
        heights, damp = self._shape(xs[None], ys[:, None])
        here = heights[:-1, :-1]
        corners = np.stack([here, here + (heights[1:, 1:] - here) // spacing])
        tiles, _ = self._cover(xs[None, :-1], ys[:-1, None], corners, damp[:-1, :-1])
        return Relief(here, tiles, tiles == self._grounds[1])

    def _beyond_town(self, spread: Spread) -> Ints:
        (width, height), xs, ys = self._town, spread.xs, spread.ys
        dx, dy = np.maximum(-xs, xs - width), np.maximum(-ys, ys - height)
        return norm(np.maximum(dx, 0) * FINE, np.maximum(dy, 0) * FINE)

    def _shape(self, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
        """Heights, and the dampness that forests follow."""
        template, spread, n = self._template, Spread(xs, ys), self._octaves.at(xs, ys)
        away = self._beyond_town(spread)
        wild, remote = ramp(away, 0, 48 * FINE), ramp(away, 120 * FINE, 560 * FINE)
        uplift = (n[0] * 3 + n[1]) >> 2
        # Whatever the seed, the town lies in open country with mountains on its skyline.
        skyline = ramp(away, 200 * FINE, 600 * FINE) - ramp(away, 700 * FINE, 1400 * FINE)
        # They part where the sun sets, a little east of north.
        east, south = (spread.xs - self._town[0] // 2) * FINE, spread.ys * FINE
        aside = (np.abs(5 * east + 2 * south) + 5 * np.maximum(south, 0)) * ONE // (away + FINE)
        remote = mix(remote, remote // 5, (ONE - ramp(aside, ONE // 2, 3 * ONE)) * skyline >> 16)
        foot = _level(100 - template.highlands) - ONE // 8
        high = ramp(uplift + skyline * 7 // 8, foot, foot + ONE * 3 // 4) * remote >> 16
        crests = np.maximum(ONE - np.abs(n[6:10]), 0) ** 2 >> 16
        peaks = (crests[0] * 16 + crests[1] * 11 + crests[2] * 3 + crests[3]) >> 5
        rolling = ((n[2] * 16 + n[3] * 7 + n[4] * 3) >> 5) + ONE // 2
        heights = RISE // 2 + (np.maximum(rolling, 0) * template.hills * RISE >> 16)
        heights += (n[5] * RISE // 5 >> 16) + ((peaks * high >> 16) * template.mountains >> 8)

        lowland = ONE - ramp(high, 0, ONE // 3)
        shore = _level(template.lakes)
        basin = ONE - ramp((n[1] * 7 + n[3]) >> 3, shore - ONE // 5, shore + ONE // 5)
        flooded = (basin * lowland >> 16) * ramp(away, 40 * FINE, 160 * FINE) >> 16
        heights = mix(heights, -4 * RISE, flooded * bool(template.lakes))
        if template.rivers:
            course = np.abs((n[10] * 12 + n[11] * 3 + n[4] // 2) >> 4)
            half = template.rivers * ONE // 500
            valley = (ONE - ramp(course, half // 2, half * 3 + ONE // 8)) * lowland >> 16
            channel = (ONE - ramp(course, half // 3, half * 2)) * lowland >> 16
            # The bed rises to fords, and can be waded anywhere near the town.
            depth = RISE // 2 + ((ramp(n[13], -ONE // 8, ONE // 4) * remote >> 16) * RISE >> 16)
            heights = np.minimum(
                heights, mix(mix(heights, 0, valley), WATER_LEVEL - depth, channel)
            )
        wobble = ((n[4] * 2 + n[14]) * wild >> 16) * 3 * FINE >> 16
        heights = spread.shape(self._site, heights * wild >> 16, wobble, wild)
        damp = (n[12] * 4 + n[13] * 3 + n[14]) >> 3
        return heights, mix(-ONE, damp * 3 >> 1, ramp(away, 0, 36 * FINE))

    def _cover(self, xs: Ints, ys: Ints, corners: Ints, damp: Ints) -> tuple[Ints, Ints]:
        """Tiles, and where no obstacle may grow."""
        template, spread = self._template, Spread(xs, ys)
        low, high = corners.min(axis=0), corners.max(axis=0)
        middle, steep = (low + high) >> 1, high - low
        meadow, forest, shore, shallows, deep, slope, cliff, peak = self._grounds
        tiles = np.asarray(np.where(damp > _level(100 - template.forest), forest, meadow))
        for mask, tile in (
            (middle < WATER_LEVEL + RISE // 3, shore),
            (steep > _SLOPE, slope),
            (middle + (damp * 8 * RISE >> 16) > template.snow_line * RISE, peak),
            (steep > _CLIFF, cliff),
            (middle < WATER_LEVEL, shallows),
            (middle < WATER_LEVEL - _WADING, deep),
        ):
            tiles[mask] = tile
        return tiles, spread.pave(self._site, self._land.tile_numbers, tiles)

    def _grow(self, xs: Ints, ys: Ints, heights: Ints, tiles: Ints, clear: Ints) -> Ints:
        lowest, highest, groves, canopy, solid = self._traits
        # One cell in each square of the lattice has room for a tree, and never on its far sides.
        jitter = white(self._salts[0], xs // _LATTICE, ys // _LATTICE)
        roomy = (xs % _LATTICE == jitter & 1) & (ys % _LATTICE == jitter >> 1 & 1)
        thickness = ramp(self._groves.at(xs, ys), -ONE // 8, ONE // 3) * 5 // 2
        entries = np.arange(len(self._densities))
        shares = np.where(groves, thickness[entries % _GROVES], ONE)
        fits = (lowest <= heights) & (heights <= highest) & (roomy >= canopy) & (solid & clear == 0)
        bounds = np.cumsum((self._densities[:, tiles] * shares >> 16) * fits, axis=0)
        roll = white(self._salts[1], xs, ys) % 10_000
        things: Ints = self._things[(bounds <= roll).sum(axis=0)]
        things[(xs >= 0) & (xs < self._town[0]) & (ys >= 0) & (ys < self._town[1])] = 0
        return things
