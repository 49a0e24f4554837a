"""The console's way to cast."""

from typing import Annotated, Literal

from attrs import field, frozen

from domain.land.cells import EDGE
from domain.missiles.definitions import Id, Level
from domain.requests import Request
from domain.shapes import Range

_Coordinate = Annotated[int, Range(-EDGE, EDGE)]


@frozen
class Cast(Request):
    """Console: cast a spell for nothing, at a map cell or else straight ahead.

    `ranks` are levels in other spells, for its synergies.
    """

    type: Literal["cast"] = field(default="cast", kw_only=True, repr=False)
    spell: str
    level: Level = 1
    at: tuple[_Coordinate, _Coordinate] | None = None
    ranks: tuple[tuple[Id, Level], ...] = ()
