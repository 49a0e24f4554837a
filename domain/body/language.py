"""The body's share of the one language of effects and conditions."""

from typing import Annotated, Literal, get_args

from attrs import frozen

from domain.climate.definitions import Share
from domain.shapes import Range

Part = Literal["head", "neck", "chest", "abdomen", "left-arm", "right-arm", "left-leg", "right-leg"]
PARTS: tuple[Part, ...] = get_args(Part)
CORE, ARMS, LEGS = PARTS[:4], PARTS[4:6], PARTS[6:]

Status = Literal["poison", "burn", "frostbite", "infection", "fever", "trauma"]
STATUSES: tuple[Status, ...] = get_args(Status)

Vital = Literal["health", "food", "water", "energy", "wetness"]

Points = Annotated[int, Range(1, 100_000)]
_Change = Annotated[int, Range(-100, 100)]


@frozen(kw_only=True)
class Eat:
    op: Literal["eat"] = "eat"
    amount: _Change
    """Per cent of a full stomach."""


@frozen(kw_only=True)
class Drink:
    op: Literal["drink"] = "drink"
    amount: _Change
    """Per cent of all the water that the body holds."""


@frozen(kw_only=True)
class Refresh:
    op: Literal["refresh"] = "refresh"
    amount: _Change
    """Per cent of a night's sleep."""


@frozen(kw_only=True)
class Soak:
    op: Literal["soak"] = "soak"
    amount: _Change
    """Per cent of wet through. Less than 0 dries."""


@frozen(kw_only=True)
class Warm:
    """Warms each part that is too cold, or with less than 0 cools each that is too hot."""

    op: Literal["warm"] = "warm"
    tenths: Annotated[int, Range(-200, 200)]
    """Of a degree."""


@frozen(kw_only=True)
class Repose:
    """The player sits down where they are, and mends faster until they move."""

    op: Literal["rest"] = "rest"


@frozen(kw_only=True)
class Hurt:
    op: Literal["hurt"] = "hurt"
    points: Points
    part: Part | None = None
    """Left out, the points are shared among them all."""
    cause: Annotated[str, Range(1, 100)] = "injury"


@frozen(kw_only=True)
class Heal:
    op: Literal["heal"] = "heal"
    points: Points
    part: Part | None = None
    """Left out, the points go to the worst hurt first."""


@frozen(kw_only=True)
class Afflict:
    op: Literal["afflict"] = "afflict"
    ailment: str
    """A status or a disease."""
    part: Part | None = None
    chance: Share = 100


@frozen(kw_only=True)
class Cure:
    op: Literal["cure"] = "cure"
    ailment: str
    """A status or a disease."""


BodyEffect = Eat | Drink | Refresh | Soak | Warm | Repose | Hurt | Heal | Afflict | Cure


@frozen(kw_only=True)
class HasAilment:
    ailment: str
    """A status or a disease."""


@frozen(kw_only=True)
class VitalIs:
    vital: Vital
    at_least: Share | None = None
    at_most: Share | None = None

    def problem(self) -> str | None:
        return 'give "atLeast" or "atMost"' if self.at_least is self.at_most is None else None
