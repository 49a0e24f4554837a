"""A climate. Temperatures are in tenths of a degree, and winds in tenths of a metre a second."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from attrs import frozen

from domain.clock.cells import WeatherKind
from domain.shapes import DAY_SECONDS, Range

SeasonName = Literal["spring", "summer", "autumn", "winter"]
SEASONS: tuple[SeasonName, ...] = get_args(SeasonName)

Share = Annotated[int, Range(0, 100)]
Temperature = Annotated[int, Range(-900, 900)]
_Swing = Annotated[int, Range(0, 300)]


@frozen(kw_only=True)
class Season:
    """The weather in the middle of a season. It shades evenly into that of the next."""

    temperature: Temperature
    """The mean, in tenths of a degree."""
    daily_swing: _Swing
    """How much warmer a clear afternoon is, and how much colder a clear night."""
    spell_swing: _Swing
    """How far a warm or a cold spell may stray from the mean."""
    humidity: Share
    cloud: Share
    wind: Annotated[int, Range(0, 400)]
    """The mean, in tenths of a metre a second."""
    downfall: Share
    """About how much of the time it rains or, below freezing, snows."""
    fog: Share
    """About how many dawns in a hundred are foggy."""


@frozen(kw_only=True)
class Indoors:
    temperature: Temperature = 190
    draught: Share = 15
    """How much of the difference from the air outside gets in."""


@frozen(kw_only=True, eq=False)
class ClimateRules:
    spring: Season
    summer: Season
    autumn: Season
    winter: Season
    start: SeasonName = "summer"
    """Day 0 is in the middle of it."""
    season_days: Annotated[int, Range(1, 1000)] = 7
    spell_seconds: Annotated[int, Range(600, DAY_SECONDS)] = 5400
    """The story seconds that one spell of weather lasts."""
    drying_seconds: Annotated[int, Range(60, DAY_SECONDS)] = 7200
    """Those that soaked ground takes to dry in the sun."""
    override_ms: Annotated[int, Range(1000, DAY_SECONDS * 1000)] = 300_000
    """How long the weather that a cutscene or the console sets holds, before it fades."""
    lapse: Annotated[int, Range(0, 1000)] = 100
    """The tenths of a degree that the air loses in 100 metres of height."""
    indoors: Indoors = Indoors()

    @cached_property
    def seasons(self) -> tuple[Season, ...]:
        return self.spring, self.summer, self.autumn, self.winter

    @property
    def season_seconds(self) -> int:
        return self.season_days * DAY_SECONDS


@frozen(kw_only=True)
class InSeason:
    season: SeasonName


@frozen(kw_only=True)
class WeatherIs:
    """Out of doors. `clear` is any weather but the other three."""

    weather: WeatherKind
