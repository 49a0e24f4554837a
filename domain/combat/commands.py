"""The commands of a fight. A heading is in degrees, and left out it is the way the player faces."""

from typing import Annotated, Literal

from attrs import field, frozen

from domain.combat.language import Centimetres, Headcount, Level, Rank, SkillSlot
from domain.requests import Request
from domain.shapes import Range

_Heading = Annotated[int, Range(0, 359)]
_Place = Annotated[int, Range(-1_000_000, 1_000_000)]


@frozen
class Attack(Request):
    """The next step of the weapon's combo. Late in another action, it waits for its turn."""

    type: Literal["attack"] = field(default="attack", kw_only=True, repr=False)
    heading: _Heading | None = None


@frozen
class Charge(Request):
    """Begin to charge the weapon."""

    type: Literal["charge"] = field(default="charge", kw_only=True, repr=False)
    heading: _Heading | None = None


@frozen
class Release(Request):
    """Let go of the charge, as the highest tier that it has reached."""

    type: Literal["release"] = field(default="release", kw_only=True, repr=False)
    heading: _Heading | None = None


@frozen
class Dodge(Request):
    """With no heading, it goes the way that is held, or else backwards."""

    type: Literal["dodge"] = field(default="dodge", kw_only=True, repr=False)
    heading: _Heading | None = None


@frozen
class Guard(Request):
    """Raise the guard, turn it, or lower it."""

    type: Literal["guard"] = field(default="guard", kw_only=True, repr=False)
    up: bool = True
    heading: _Heading | None = None


@frozen
class UseSkill(Request):
    type: Literal["useSkill"] = field(default="useSkill", kw_only=True, repr=False)
    slot: SkillSlot
    heading: _Heading | None = None
    distance: Centimetres | None = None
    """To the spot, for a spell that is placed on the ground."""


@frozen
class AssignSkill(Request):
    """Put a known skill in a slot, or with none empty the slot."""

    type: Literal["assignSkill"] = field(default="assignSkill", kw_only=True, repr=False)
    slot: SkillSlot
    skill: str | None = None


@frozen
class Spawn(Request):
    """Console: put monsters round a tile, by default a few steps ahead of the player."""

    type: Literal["spawn"] = field(default="spawn", kw_only=True, repr=False)
    monster: str
    count: Headcount = 1
    rank: Rank | None = None
    x: _Place | None = None
    y: _Place | None = None

    def problem(self) -> str | None:
        return "x and y come together" if (self.x is None) != (self.y is None) else None


@frozen
class Learn(Request):
    """Console."""

    type: Literal["learn"] = field(default="learn", kw_only=True, repr=False)
    skill: str
    level: Level = 1


FightCommand = Attack | Charge | Release | Dodge | Guard | UseSkill | AssignSkill
