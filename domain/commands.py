"""Everything that can be asked of the world."""

from typing import Annotated, Literal

from attrs import field, frozen

from domain.body.commands import Infect, Injure, Rest, Revive
from domain.climate.commands import SetSeason
from domain.clock.cells import WeatherKind
from domain.combat.commands import FightCommand, Learn, Spawn
from domain.land.commands import LandCommand, SetTemplate
from domain.missiles.commands import Cast
from domain.people.commands import PartCommand
from domain.requests import Axis, Request, step_problem
from domain.shapes import WEEK_SECONDS, Range, TimeOfDay

MAX_ADVANCE_MS = WEEK_SECONDS * 1000

Direction = Literal["left", "right", "up", "down"]
Container = Literal["bag", "hotbar", "worn", "chest"]
"""`chest` is the one that is open."""

_Slot = Annotated[int, Range(0, 999)]
_Count = Annotated[int, Range(1, 999)]


@frozen
class Advance(Request):
    """Let time pass."""

    type: Literal["advance"] = field(default="advance", kw_only=True, repr=False)
    ms: Annotated[int, Range(1, MAX_ADVANCE_MS)]


@frozen
class Move(Request):
    """Take one step, or enter the portal that lies that way."""

    type: Literal["move"] = field(default="move", kw_only=True, repr=False)
    dx: Axis
    dy: Axis
    sprint: bool | None = None

    def problem(self) -> str | None:
        return step_problem(self.dx, self.dy)


@frozen
class Steer(Request):
    """Hold a direction, so that each step follows the last. (0, 0) lets go."""

    type: Literal["steer"] = field(default="steer", kw_only=True, repr=False)
    dx: Axis
    dy: Axis
    sprint: bool | None = None

    def problem(self) -> str | None:
        return "dx or dy must be 0: there are no diagonals" if self.dx and self.dy else None


@frozen
class Walk(Request):
    """In free movement, hold a heading in degrees: right 0, down 90. With none, stop at once."""

    type: Literal["walk"] = field(default="walk", kw_only=True, repr=False)
    heading: Annotated[int, Range(0, 359)] | None = None
    run: bool | None = None


@frozen
class Jump(Request):
    type: Literal["jump"] = field(default="jump", kw_only=True, repr=False)


@frozen
class Cancel(Request):
    """Drop the step, chore or lesson under way, and let go of the held direction."""

    type: Literal["cancel"] = field(default="cancel", kw_only=True, repr=False)


@frozen
class Interact(Request):
    type: Literal["interact"] = field(default="interact", kw_only=True, repr=False)
    target: str


@frozen
class Choose(Request):
    type: Literal["choose"] = field(default="choose", kw_only=True, repr=False)
    choice: str
    revision: Annotated[int, Range(0)] | None = None
    hours: Annotated[int, Range(1, 24)] | None = None


@frozen
class CloseDialogue(Request):
    type: Literal["closeDialogue"] = field(default="closeDialogue", kw_only=True, repr=False)


@frozen
class WaitUntil(Request):
    """Spend life until a story time, in seconds."""

    type: Literal["waitUntil"] = field(default="waitUntil", kw_only=True, repr=False)
    time: Annotated[int, Range(0)]


@frozen
class SetClockSpeed(Request):
    """Set the real seconds in one tick of a tick clock."""

    type: Literal["setClockSpeed"] = field(default="setClockSpeed", kw_only=True, repr=False)
    seconds: Annotated[int, Range(1, 3600)]


@frozen
class Stand(Request):
    type: Literal["stand"] = field(default="stand", kw_only=True, repr=False)


@frozen
class Buy(Request):
    type: Literal["buy"] = field(default="buy", kw_only=True, repr=False)
    target: str
    item: str
    quantity: Annotated[int, Range(1, 99)]
    revision: Annotated[int, Range(0)] | None = None


@frozen
class Sell(Request):
    type: Literal["sell"] = field(default="sell", kw_only=True, repr=False)
    target: str
    item: str
    quantity: Annotated[int, Range(1, 99)]
    revision: Annotated[int, Range(0)] | None = None


@frozen
class MoveItem(Request):
    """Move some of a stack, by default all, to a slot, by default wherever it fits."""

    type: Literal["moveItem"] = field(default="moveItem", kw_only=True, repr=False)
    from_: Container
    slot: _Slot
    to: Container
    to_slot: _Slot | None = None
    quantity: _Count | None = None


@frozen
class Use(Request):
    """Wear an item, take it off, or use it up."""

    type: Literal["use"] = field(default="use", kw_only=True, repr=False)
    from_: Container
    slot: _Slot


@frozen
class Drop(Request):
    type: Literal["drop"] = field(default="drop", kw_only=True, repr=False)
    from_: Container
    slot: _Slot
    quantity: _Count | None = None


@frozen
class PickUp(Request):
    type: Literal["pickUp"] = field(default="pickUp", kw_only=True, repr=False)


@frozen
class Clean(Request):
    """Clear a tavern's table, for pay."""

    type: Literal["clean"] = field(default="clean", kw_only=True, repr=False)
    target: str


@frozen
class Practise(Request):
    """Start a lesson of the teacher whose dialogue is open."""

    type: Literal["practise"] = field(default="practise", kw_only=True, repr=False)
    target: str
    lesson: str


@frozen
class Strike(Request):
    """Play a note of the lesson."""

    type: Literal["strike"] = field(default="strike", kw_only=True, repr=False)
    direction: Direction


@frozen
class Skip(Request):
    """Let the rest of a cutscene's time pass."""

    type: Literal["skip"] = field(default="skip", kw_only=True, repr=False)


@frozen
class AdvanceStoryTime(Request):
    """Console: move the story's clock, at no cost in life."""

    type: Literal["advanceStoryTime"] = field(default="advanceStoryTime", kw_only=True, repr=False)
    seconds: Annotated[int, Range(1, WEEK_SECONDS)]


@frozen
class NextScene(Request):
    """Console: skip one hour of day 0, at no cost in life."""

    type: Literal["nextScene"] = field(default="nextScene", kw_only=True, repr=False)


@frozen
class Teleport(Request):
    """Console: put the player on any free floor tile."""

    type: Literal["teleport"] = field(default="teleport", kw_only=True, repr=False)
    scene_id: str
    x: int
    y: int


@frozen
class SetTime(Request):
    """Console: go forwards to a time of day, at no cost in life."""

    type: Literal["setTime"] = field(default="setTime", kw_only=True, repr=False)
    time: TimeOfDay


@frozen
class SetWeather(Request):
    """Console."""

    type: Literal["setWeather"] = field(default="setWeather", kw_only=True, repr=False)
    weather: WeatherKind


@frozen
class SetLife(Request):
    """Console."""

    type: Literal["setLife"] = field(default="setLife", kw_only=True, repr=False)
    seconds: int


@frozen
class Give(Request):
    """Console. A negative quantity takes away."""

    type: Literal["give"] = field(default="give", kw_only=True, repr=False)
    item: str
    quantity: Annotated[int, Range(-9999, 9999)] = 1


@frozen
class SetVariable(Request):
    """Console."""

    type: Literal["set"] = field(default="set", kw_only=True, repr=False)
    var: str
    value: bool | int


@frozen
class PlayCutscene(Request):
    """Console."""

    type: Literal["playCutscene"] = field(default="playCutscene", kw_only=True, repr=False)
    cutscene: str


ConsoleCommand = (
    AdvanceStoryTime
    | NextScene
    | Teleport
    | SetTime
    | SetWeather
    | SetSeason
    | Revive
    | Injure
    | Infect
    | SetLife
    | Give
    | SetVariable
    | Cast
    | Spawn
    | Learn
    | PlayCutscene
    | SetTemplate
)

Command = (
    Advance
    | Move
    | Steer
    | Walk
    | Jump
    | Cancel
    | Interact
    | Choose
    | CloseDialogue
    | WaitUntil
    | SetClockSpeed
    | Stand
    | Buy
    | Sell
    | MoveItem
    | Use
    | Drop
    | PickUp
    | Clean
    | Practise
    | Strike
    | Skip
    | Rest
    | LandCommand
    | PartCommand
    | FightCommand
    | ConsoleCommand
)
