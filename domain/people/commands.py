"""What someone who plays a townsperson can have them do."""

from typing import Annotated, Literal

from attrs import field, frozen

from domain.requests import Axis, Request, step_problem
from domain.shapes import Range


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
    dx: Axis
    dy: Axis

    def problem(self) -> str | None:
        return step_problem(self.dx, self.dy)


@frozen
class Say(Request):
    """Have them say something aloud."""

    type: Literal["say"] = field(default="say", kw_only=True, repr=False)
    actor: str
    text: Annotated[str, Range(1, 200)]


PartCommand = TakePart | LeavePart | Step | Say
