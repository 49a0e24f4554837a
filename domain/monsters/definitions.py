"""The tables that say how monsters think, where they live and what they leave behind."""

from typing import Annotated

from attrs import frozen

from domain.combat.language import (
    Centimetres,
    Chance,
    Headcount,
    Milliseconds,
    Rank,
    Word,
    Words,
)
from domain.shapes import WEEK_SECONDS, Range, TimeOfDay

_Count = Annotated[int, Range(1, 99)]
_Sense = Annotated[int, Range(0, 2400)]
_Place = Annotated[int, Range(-1_000_000, 1_000_000)]


@frozen(kw_only=True)
class Traits:
    """A monster's temper. Lengths are in centimetres."""

    monster: str
    sight: _Sense = 1000
    field_of_view: Annotated[int, Range(0, 360)] = 200
    hearing: _Sense = 700
    memory: Milliseconds = 5000
    """How long it hunts a foe that it no longer senses."""
    leash: Annotated[int, Range(0, 10_000)] = 2500
    """So far from home, it turns back."""
    wander: Centimetres = 400
    distance: Centimetres = 0
    """How far off it likes to be between attacks."""
    rest: Milliseconds = 1000
    """After an attack, before the next."""
    flees: Chance = 0
    """At this share of its health it runs, once."""


@frozen(kw_only=True)
class Loot:
    monster: str
    item: str
    chance: Chance = 100
    least: _Count = 1
    most: _Count | None = None

    def problem(self) -> str | None:
        return '"most" is under "least"' if self.most and self.most < self.least else None


@frozen(kw_only=True)
class Phase:
    """What a monster becomes once its health falls to a share."""

    monster: str
    health: Annotated[int, Range(1, 99)]
    skills: Words
    opening: Word | None = None
    """The action that it begins with."""
    speed: Annotated[int, Range(0, 300)] = 100
    rest: Milliseconds | None = None
    summons: Words | None = None


@frozen(kw_only=True)
class Habitat:
    """A row of a spawn table."""

    monster: str
    chance: Annotated[int, Range(0, 1000)]
    """In a thousand, for each plot of the wilderness and each hour."""
    tiles: Words | None = None
    """Kinds of the land's tiles. Left out, it is any."""
    from_: TimeOfDay | None = None
    until: TimeOfDay | None = None
    least: Annotated[int, Range(1, 12)] = 1
    most: Annotated[int, Range(1, 12)] | None = None
    elite: Chance = 0
    """That the first of them is one."""
    beyond: Annotated[int, Range(0, 100_000)] = 0
    """Map cells from the edge of the town."""

    def problem(self) -> str | None:
        if (self.from_ is None) != (self.until is None):
            return '"from" and "until" come together'
        return '"most" is under "least"' if self.most and self.most < self.least else None


@frozen(kw_only=True)
class Placement:
    id: Word
    scene: str
    x: _Place
    y: _Place
    monster: str
    rank: Rank | None = None
    count: Headcount = 1
    return_seconds: Annotated[int, Range(1, WEEK_SECONDS)] | None = None
    """Real seconds from the last one's death until they are back. Left out, they never are."""
