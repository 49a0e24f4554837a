"""Everything that can be asked of the world."""

from typing import Annotated, Literal

from attrs import field, frozen

from domain.shapes import WEEK_SECONDS, Range

MAX_ADVANCE_MS = WEEK_SECONDS * 1000

_Axis = Annotated[int, Range(-1, 1)]


@frozen
class _Request:
    request_id: Annotated[str, Range(1, 128)] | None = field(default=None, kw_only=True)


@frozen
class Advance(_Request):
    """Let time pass."""

    type: Literal["advance"] = field(default="advance", kw_only=True, repr=False)
    ms: Annotated[int, Range(1, MAX_ADVANCE_MS)]


@frozen
class Move(_Request):
    """Take one step, or enter the portal that lies that way."""

    type: Literal["move"] = field(default="move", kw_only=True, repr=False)
    dx: _Axis
    dy: _Axis
    sprint: bool | None = None

    def problem(self) -> str | None:
        return None if abs(self.dx) + abs(self.dy) == 1 else "exactly one of dx and dy must be ±1"


@frozen
class Steer(_Request):
    """Hold a direction, so that each step follows the last. (0, 0) lets go."""

    type: Literal["steer"] = field(default="steer", kw_only=True, repr=False)
    dx: _Axis
    dy: _Axis
    sprint: bool | None = None

    def problem(self) -> str | None:
        return "dx or dy must be 0: there are no diagonals" if self.dx and self.dy else None


@frozen
class Cancel(_Request):
    """Drop the step under way, and let go of the held direction."""

    type: Literal["cancel"] = field(default="cancel", kw_only=True, repr=False)


@frozen
class Interact(_Request):
    type: Literal["interact"] = field(default="interact", kw_only=True, repr=False)
    target: str


@frozen
class Choose(_Request):
    type: Literal["choose"] = field(default="choose", kw_only=True, repr=False)
    choice: str
    revision: Annotated[int, Range(0)] | None = None
    hours: Annotated[int, Range(1, 24)] | None = None


@frozen
class CloseDialogue(_Request):
    type: Literal["closeDialogue"] = field(default="closeDialogue", kw_only=True, repr=False)


@frozen
class WaitUntil(_Request):
    """Spend life until a story time, in seconds."""

    type: Literal["waitUntil"] = field(default="waitUntil", kw_only=True, repr=False)
    time: Annotated[int, Range(0)]


@frozen
class SetClockSpeed(_Request):
    """Set the real seconds in one tick of a tick clock."""

    type: Literal["setClockSpeed"] = field(default="setClockSpeed", kw_only=True, repr=False)
    seconds: Annotated[int, Range(1, 3600)]


@frozen
class AdvanceStoryTime(_Request):
    """Console: move the story's clock, at no cost in life."""

    type: Literal["advanceStoryTime"] = field(default="advanceStoryTime", kw_only=True, repr=False)
    seconds: Annotated[int, Range(1, WEEK_SECONDS)]


@frozen
class NextScene(_Request):
    """Console: skip one hour of day 0, at no cost in life."""

    type: Literal["nextScene"] = field(default="nextScene", kw_only=True, repr=False)


@frozen
class Teleport(_Request):
    """Console: put the player on any free floor tile."""

    type: Literal["teleport"] = field(default="teleport", kw_only=True, repr=False)
    scene_id: str
    x: int
    y: int


Command = (
    Advance
    | Move
    | Steer
    | Cancel
    | Interact
    | Choose
    | CloseDialogue
    | WaitUntil
    | SetClockSpeed
    | AdvanceStoryTime
    | NextScene
    | Teleport
)
