"""Laying a site's lakes, clearings, paths and areas over generated ground."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from domain.land.cells import RISE, WATER_LEVEL
from domain.land.noise import ONE, Ints, mix, ramp
from domain.land.site import FAR, Circle, Path, Site, Spot

FINE = 16
"""Distances here are in so many parts of a cell."""

_LAKE_BED = -3 * RISE
_LAKE_BANK = 60
_CLEARING_BANK = 30
_CLEARING_LEVEL = RISE
_CAUSEWAY = WATER_LEVEL + RISE // 4
_VERGE = 6


def norm(dx: Ints, dy: Ints) -> Ints:
    """A length, to within a part in a thousand: one step of Newton's from a close guess."""
    dx, dy = np.abs(dx), np.abs(dy)
    longer, shorter = np.maximum(dx, dy), np.minimum(dx, dy)
    guess = np.maximum(longer, (longer * 7 + shorter * 4) >> 3) + 1
    return np.asarray(guess + (dx * dx + dy * dy) // guess >> 1)


class Spread:
    """Some points, to which only the features near them are applied."""

    def __init__(self, xs: Ints, ys: Ints) -> None:
        self._bounds = int(xs.min()), int(ys.min()), int(xs.max()), int(ys.max())
        self.xs, self.ys = (np.clip(along, -3 * FAR, 3 * FAR) for along in (xs, ys))

    def _near(self, a: Spot, b: Spot, reach: int) -> bool:
        left, top, right, bottom = self._bounds
        across = min(a[0], b[0]) - reach <= right and left <= max(a[0], b[0]) + reach
        return across and min(a[1], b[1]) - reach <= bottom and top <= max(a[1], b[1]) + reach

    def circles(self, circles: tuple[Circle, ...], reach: int) -> Iterator[Ints]:
        """How far each point is outside each circle that is within reach."""
        for circle in circles:
            if self._near(circle.at, circle.at, circle.radius + reach):
                dx, dy = self.xs - circle.at[0], self.ys - circle.at[1]
                yield norm(dx * FINE, dy * FINE) - circle.radius * FINE

    def strips(self, paths: tuple[Path, ...], reach: int) -> Iterator[tuple[str, Ints]]:
        """Likewise for each stretch of a path, with its tile."""
        for path in paths:
            for a, b in pairwise(path.points):
                if self._near(a, b, path.width + reach):
                    x, y, dx, dy = self.xs - a[0], self.ys - a[1], b[0] - a[0], b[1] - a[1]
                    whole = dx * dx + dy * dy or 1
                    along = np.minimum(np.maximum(x * dx + y * dy, 0), whole) * FINE
                    off = norm(x * FINE - dx * along // whole, y * FINE - dy * along // whole)
                    yield path.tile, off - path.width * FINE // 2

    def shape(self, site: Site, heights: Ints, wobble: Ints, wild: Ints) -> Ints:
        """`wobble` moves a lake's shore, and `wild` is 0 on the map, where nothing is raised."""
        for beyond in self.circles(site.clearings, _CLEARING_BANK):
            level = _CLEARING_LEVEL * wild // ONE
            heights = mix(level, heights, ramp(beyond, 0, _CLEARING_BANK * FINE))
        for beyond in self.circles(site.lakes, _LAKE_BANK + 10):
            beyond = beyond + wobble
            bank = mix(0, heights, ramp(beyond, 0, _LAKE_BANK * FINE))
            bed = mix(_LAKE_BED, 0, ramp(beyond, -7 * FINE, FINE))
            heights = np.minimum(heights, np.where(beyond > FINE, bank, bed))
        for _, beyond in self.strips(site.paths, _VERGE):
            causeway = mix(_CAUSEWAY, heights, ramp(beyond, FINE, _VERGE * FINE))
            heights = np.where(wild > 0, np.maximum(heights, causeway), heights)
        return heights

    def pave(self, site: Site, numbers: Mapping[str, int], tiles: Ints) -> Ints:
        """Change `tiles`, and give a mask of where no obstacle may grow."""
        clear = np.zeros(tiles.shape, bool)
        for beyond in self.circles(site.clearings, 0):
            clear |= beyond <= 0
        for tile, beyond in self.strips(site.paths, 2):
            tiles[beyond <= 0] = numbers[tile]
            clear |= beyond <= FINE
        for area in site.areas:
            (x, y), (width, height) = area.at, area.size
            if self._near(area.at, (x + width, y + height), 0):
                across = (x <= self.xs) & (self.xs < x + width)
                tiles[across & (y <= self.ys) & (self.ys < y + height)] = numbers[area.tile]
        return clear
