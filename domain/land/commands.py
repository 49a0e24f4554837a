"""What the player can do to the land."""

from typing import Annotated, Literal

from attrs import field, frozen

from domain.requests import Request
from domain.shapes import Range


@frozen
class Work(Request):
    """Fell, mine, gather, break or dig whatever is uppermost on a tile, until it is gone."""

    type: Literal["work"] = field(default="work", kw_only=True, repr=False)
    x: int
    y: int


@frozen
class Touch(Request):
    """Use the thing on a tile, or else the tile."""

    type: Literal["touch"] = field(default="touch", kw_only=True, repr=False)
    x: int
    y: int


@frozen
class Build(Request):
    """Put a block on a tile."""

    type: Literal["build"] = field(default="build", kw_only=True, repr=False)
    block: str
    x: int
    y: int


@frozen
class Craft(Request):
    type: Literal["craft"] = field(default="craft", kw_only=True, repr=False)
    recipe: str
    times: Annotated[int, Range(1, 99)] = 1


@frozen
class SetTemplate(Request):
    """Console: choose another kind of land, before any time has passed."""

    type: Literal["setTemplate"] = field(default="setTemplate", kw_only=True, repr=False)
    template: str


LandCommand = Work | Touch | Build | Craft
