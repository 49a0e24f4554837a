"""Survival, as a pack defines it.

Times are story seconds, temperatures tenths of a degree, and rates are for a story hour.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, get_args

from attrs import field, frozen

from domain.body.language import STATUSES, Part, Status
from domain.climate.definitions import SeasonName, Share, Temperature
from domain.shapes import WEEK_SECONDS, Range
from domain.story.definitions import Reward

RiskName = Literal["cold", "heat", "dehydration", "wet-cold", "frostbite"]
RISKS: tuple[RiskName, ...] = get_args(RiskName)

_Seconds = Annotated[int, Range(60, 52 * WEEK_SECONDS)]
_Rate = Annotated[int, Range(0, 10_000)]
_PerCent = Annotated[int, Range(0, 10_000)]
_Tenths = Annotated[int, Range(0, 600)]


@frozen(kw_only=True)
class Stage:
    name: str
    seconds: _Seconds
    harm: _Rate = 0
    """Points of health an hour, shared among the parts that it afflicts."""
    fever: Annotated[int, Range(0, 60)] = 0
    """Tenths of a degree."""
    weakness: Share = 0
    """What it takes from the legs and the arms, or from the limbs that it afflicts."""
    thirst: _PerCent = 0
    """Per cent more than usual."""
    brings: Status | None = None
    """A status that begins with it."""


@frozen(kw_only=True)
class Complication:
    ailment: str
    chance: Share


@frozen(kw_only=True)
class Contagion:
    chance: Share
    """Of catching it in an hour spent near someone who has it."""
    reach: Annotated[int, Range(1, 32)] = 3
    """Tiles."""
    immune_seconds: _Seconds
    """From the day it ends."""
    outbreaks: Mapping[SeasonName, Share] = field(factory=dict)
    """The chance in a day that one of the townsfolk goes down with it."""


@frozen(kw_only=True)
class Ailment:
    """A status or a disease. It goes through its stages, and then ends."""

    name: str
    advice: str
    """What to do about it."""
    stages: Annotated[tuple[Stage, ...], Range(1, 8)]
    parts: tuple[Part, ...] = ()
    """Those that it harms, unless it begins in another. Left out, all."""
    chronic: bool = False
    """Its last stage lasts until it is cured."""
    complication: Complication | None = None
    """What may follow, unless it is cured or the player is resting when it ends."""
    contagion: Contagion | None = None


@frozen(kw_only=True)
class Risk:
    """It grows while its cause lasts, and when it is full its ailment begins.

    Unless it is catching, that ailment then gets worse at the end of each stage while the risk is
    at least half, and otherwise ends there.
    """

    threshold: Temperature
    """For `cold` and `heat`, of the chest. For `frostbite`, of a limb. For `wet-cold`, of the air
    round someone more wet than dry. For `dehydration`, the per cent of water left."""
    rise_seconds: _Seconds
    fall_seconds: _Seconds
    ailment: str


@frozen(kw_only=True)
class Need:
    seconds: _Seconds
    """From full to empty, awake."""
    running: _PerCent = 100
    """Per cent of that rate."""
    resting: _PerCent = 50
    low: Share = 20
    """Below this, the player is told."""
    harm: _Rate = 0
    """Points of health an hour, while it is empty."""
    weakness: Share = 0
    """What the legs and the arms lose, while it is empty."""


@frozen(kw_only=True)
class Health:
    points: Annotated[int, Range(1, 10_000)] = 25
    """Of each part."""
    mending: _Rate
    """The points that each part regains in an hour, if nothing harms it and no need is empty."""
    trauma: Share
    """A blow that takes this much of one part leaves a trauma."""
    failing: _Rate
    """The points an hour that are lost while the head, neck, chest or abdomen is spent."""
    safe_fall: Annotated[int, Range(0, 100)] = 3
    """Blocks."""
    fall: _Rate = 4
    """The points that each leg loses for each block beyond that."""
    near_death: Share = 25
    lame_below: Annotated[int, Range(1, 100)] = 70
    """Limbs with less of their health than this begin to slow."""
    slowest: Annotated[int, Range(10, 100)] = 40


@frozen(kw_only=True)
class Warmth:
    normal: Annotated[int, Range(200, 500)] = 370
    comfort: tuple[Temperature, Temperature]
    """A part that feels a temperature between these two stays normal."""
    core: Share
    """How much of the rest gets through to the head, neck, chest and abdomen."""
    limbs: Share
    settling_seconds: _Seconds
    """A part would reach its new temperature in this time, if it kept its first pace."""
    wind_chill: _Tenths
    """For each metre a second."""
    wet_chill: _Tenths
    """When wet through. Wet clothes also lose half their warmth."""
    mugginess: _Tenths
    """What saturated air adds to heat."""
    running: _Tenths
    soaking_seconds: _Seconds
    """To be wet through, in the heaviest rain."""
    drying_seconds: _Seconds
    """At 20 degrees. It is quicker by a fire, and slower in the cold."""

    def problem(self) -> str | None:
        return (
            '"comfort" is the lower, then the higher' if self.comfort[0] > self.comfort[1] else None
        )


@frozen(kw_only=True)
class Rest:
    mending: _PerCent
    """Per cent of the usual rate, sitting or asleep."""
    recovery: Annotated[int, Range(100, 10_000)]
    """The same, of an ailment that runs its course."""
    sleep_seconds: _Seconds
    """In a bed, from no energy to full. On the ground it takes half as long again."""
    bedding: _Tenths


@frozen(kw_only=True)
class Haven:
    """On any scene's own map, as opposed to the land round it, the neighbours step in."""

    needs: Share = 0
    """Food, water and energy fall no lower."""
    health: Share = 0
    """Nothing but a blow takes a part lower."""
    warmth: _Tenths = 0
    """What the lee of the houses is worth, as a fire would be."""


@frozen(kw_only=True)
class Clothing:
    warmth: Mapping[Part, _Tenths]
    """What it adds to the temperature that each part feels."""
    waterproof: Share = 0
    """How much of the rain it keeps off."""


@frozen(kw_only=True, eq=False)
class Survival:
    health: Health
    warmth: Warmth
    food: Need
    water: Need
    energy: Need
    rest: Rest
    risks: Mapping[RiskName, Risk]
    statuses: Mapping[Status, Ailment]
    diseases: Mapping[str, Ailment] = field(factory=dict)
    haven: Haven = Haven()
    uses: Mapping[str, tuple[Reward, ...]] = field(factory=dict)
    """By item, what using one up does."""
    clothing: Mapping[str, Clothing] = field(factory=dict)
    """By item."""

    def problem(self) -> str | None:
        missing = [f'risk "{name}"' for name in RISKS if name not in self.risks]
        missing += [f'status "{name}"' for name in STATUSES if name not in self.statuses]
        return f"the {' and the '.join(missing)} must be given" if missing else None

    @cached_property
    def ailments(self) -> Mapping[str, Ailment]:
        return {str(name): status for name, status in self.statuses.items()} | dict(self.diseases)

    @cached_property
    def needs(self) -> Mapping[str, Need]:
        return {"food": self.food, "water": self.water, "energy": self.energy}

    @cached_property
    def contagions(self) -> Mapping[str, Contagion]:
        return {id_: x.contagion for id_, x in self.diseases.items() if x.contagion}
