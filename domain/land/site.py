"""A scene's `land` key: what is fixed, whatever the seed, in the land around its map."""

from typing import Annotated

from attrs import frozen

from domain.shapes import Range

FAR = 10_000
"""How many cells from the map's corner anything fixed may lie."""
MOST_FEATURES = 2000

_Along = Annotated[int, Range(-FAR, FAR)]
Spot = tuple[_Along, _Along]


@frozen(kw_only=True)
class Path:
    """A strip of one tile, through the middles of some cells. It is never under water."""

    tile: str
    points: Annotated[tuple[Spot, ...], Range(2, 100)]
    width: Annotated[int, Range(1, 20)] = 3


@frozen(kw_only=True)
class Area:
    """A rectangle of one tile, to the right of `at` and down from it."""

    tile: str
    at: Spot
    size: tuple[Annotated[int, Range(1, FAR)], Annotated[int, Range(1, FAR)]]


@frozen(kw_only=True)
class Circle:
    at: Spot
    radius: Annotated[int, Range(2, 500)]


@frozen(kw_only=True)
class Planted:
    thing: str
    at: Spot


@frozen(kw_only=True, eq=False)
class Site:
    template: str
    lakes: Annotated[tuple[Circle, ...], Range(0, MOST_FEATURES)] = ()
    clearings: Annotated[tuple[Circle, ...], Range(0, MOST_FEATURES)] = ()
    """Level, dry and free of obstacles."""
    paths: Annotated[tuple[Path, ...], Range(0, MOST_FEATURES)] = ()
    areas: Annotated[tuple[Area, ...], Range(0, MOST_FEATURES)] = ()
    """They lie over the paths."""
    things: Annotated[tuple[Planted, ...], Range(0, MOST_FEATURES)] = ()
