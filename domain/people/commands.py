"""What someone who plays a townsperson can have them do."""

from typing import Annotated, Literal

from attrs import field, frozen

from domain.requests import Request
from domain.shapes import Range

_Axis = Annotated[int, Range(-1, 1)]


@frozen
class TakePart(Request):
    """Take someone off their daily round, to act only as they are told."""

    type: Literal["takePart"] = field(default="takePart", kw_only=True, repr=False)
    actor: str


@frozen
class LeavePart(Request):
    """Let them take up their day again."""

    type: Literal["leavePart"] = field(default="leavePart", kw_only=True, repr=False)
    actor: str


@frozen
class Step(Request):
    """Have them take one step, or enter the portal that lies that way."""

    type: Literal["step"] = field(default="step", kw_only=True, repr=False)
    actor: str
    dx: _Axis
    dy: _Axis

    def problem(self) -> str | None:
        return None if abs(self.dx) + abs(self.dy) == 1 else "exactly one of dx and dy must be ±1"


@frozen
class Say(Request):
    """Have them say something aloud."""

    type: Literal["say"] = field(default="say", kw_only=True, repr=False)
    actor: str
    text: Annotated[str, Range(1, 200)]


PartCommand = TakePart | LeavePart | Step | Say
