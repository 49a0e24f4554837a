"""Resting, and the console's commands for the body."""

from typing import Annotated, Literal

from attrs import field, frozen

from domain.body.language import Part, Points
from domain.requests import Request
from domain.shapes import Range


@frozen
class Rest(Request):
    """Sit down on the ground until the next move or, given `hours`, sleep there."""

    type: Literal["rest"] = field(default="rest", kw_only=True, repr=False)
    hours: Annotated[int, Range(1, 24)] | None = None


@frozen
class Revive(Request):
    """Console: alive, whole, fed, warm and well."""

    type: Literal["revive"] = field(default="revive", kw_only=True, repr=False)


@frozen
class Injure(Request):
    """Console."""

    type: Literal["injure"] = field(default="injure", kw_only=True, repr=False)
    points: Points
    part: Part | None = None


@frozen
class Infect(Request):
    """Console: begin a status or a disease."""

    type: Literal["infect"] = field(default="infect", kw_only=True, repr=False)
    ailment: str
    part: Part | None = None
