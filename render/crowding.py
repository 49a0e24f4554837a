"""People who share a map cell, drawn side by side."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import hypot

from attrs import evolve

from render.frame import Figure, eased

_ASIDE = 0.27
"""Map cells along each axis. The way is diagonal, so it is sideways to any walk, even at a turn."""


def spread_out(figures: Sequence[Figure], player: Figure | None) -> tuple[Figure, ...]:
    """The player keeps their place, since the camera follows it."""
    everyone = [*figures, *filter(None, [player])]
    cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for index, figure in enumerate(everyone):
        if figure.entity is None or figure.entity.movable:
            cells[int(figure.x), int(figure.y)].append(index)

    def moved(index: int, figure: Figure) -> Figure:
        if not (figure.entity and figure.entity.movable) or figure.pose in ("sit", "eat"):
            return figure
        shift = 0.0
        for dx, dy in product((-1, 0, 1), repeat=2):
            for near in cells.get((int(figure.x) + dx, int(figure.y) + dy), ()):
                if near == index:
                    continue
                other = everyone[near]
                side = (1 if near > index else -1) * (2 if other is player else 1)
                shift += (
                    side * _ASIDE * eased(1 - hypot(other.x - figure.x, other.y - figure.y), 0.5)
                )
        return evolve(figure, x=figure.x + shift, y=figure.y + shift) if shift else figure

    return tuple(moved(index, figure) for index, figure in enumerate(figures))
