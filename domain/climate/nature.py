"""The weather when nobody interferes: a function of the seed and the date, with no state.

It is worked out at marks, four to a spell, and runs in a straight line from one to the next.
"""

from functools import lru_cache
from typing import NamedTuple

from domain.chance import number
from domain.climate.definitions import ClimateRules, Season
from domain.shapes import DAY_SECONDS, HOUR_SECONDS

WHOLE = 1000

_MARKS_A_SPELL = 4
_MARKS_REMEMBERED = 96
"""How far back the ground remembers what fell on it."""
_COLDEST, _FOGGIEST = 4 * HOUR_SECONDS, 6 * HOUR_SECONDS
_SLEET = 20
"""From freezing up to this temperature, snow turns into rain."""
_SOAKING_SECONDS, _BLANKETING_SECONDS = 600, 2400
_THAWING_SECONDS = 50 * 6 * HOUR_SECONDS
"""For a full cover of snow, at a tenth of a degree above freezing."""
_LASTING_SNOW = 20
"""In a season this much below freezing, the snow lies from before anyone remembers."""


class Air(NamedTuple):
    """In tenths of a degree and of a metre a second, and in thousandths."""

    temperature: int = 180
    wind: int = 20
    heading: int = 20
    """In degrees, the way that the wind blows. It is not kept below 360, so that it blends."""
    humidity: int = 500
    cloud: int = 200
    fog: int = 0
    rain: int = 0
    snow: int = 0
    wetness: int = 0
    snow_cover: int = 0

    def towards(self, other: "Air", share: int) -> "Air":
        return Air(*[a + (b - a) * share // WHOLE for a, b in zip(self, other, strict=True)])


def clamp(value: int, low: int = 0, high: int = WHOLE) -> int:
    return low if value < low else high if value > high else value


def ease(gone: int, length: int) -> int:
    share = clamp(gone * WHOLE // length)
    return share * share * (3 * WHOLE - 2 * share) // WHOLE**2


def natural(rules: ClimateRules, seed: int, date: int) -> Air:
    """`date` is in seconds since the midnight on which the first spring began."""
    length = rules.spell_seconds // _MARKS_A_SPELL
    mark, gone = divmod(date, length)
    return _marked(rules, seed, mark).towards(
        _marked(rules, seed, mark + 1), gone * WHOLE // length
    )


def _noise(seed: int, stream: str, mark: int, span: int = _MARKS_A_SPELL) -> int:
    knot, gone = divmod(mark, span)
    a, b = (number(seed, f"climate/{stream}", n, WHOLE) for n in (knot, knot + 1))
    return a + (b - a) * ease(gone, span) // WHOLE


def _usual(rules: ClimateRules, date: int) -> Season:
    length = rules.season_seconds
    index, gone = divmod(date - length // 2, length)
    a, b = rules.seasons[index % 4], rules.seasons[(index + 1) % 4]

    def between(first: int, second: int) -> int:
        return first + (second - first) * gone // length

    return Season(
        temperature=between(a.temperature, b.temperature),
        daily_swing=between(a.daily_swing, b.daily_swing),
        spell_swing=between(a.spell_swing, b.spell_swing),
        humidity=between(a.humidity, b.humidity),
        cloud=between(a.cloud, b.cloud),
        wind=between(a.wind, b.wind),
        downfall=between(a.downfall, b.downfall),
        fog=between(a.fog, b.fog),
    )


def _hours_from(date: int, second_of_day: int) -> int:
    """In seconds, either way round the clock."""
    return abs((date - second_of_day + DAY_SECONDS // 2) % DAY_SECONDS - DAY_SECONDS // 2)


@lru_cache(maxsize=1024)
def _sky(rules: ClimateRules, seed: int, mark: int) -> Air:
    """One front drives the cloud, the downfall and the wind, so that they come together."""
    date = mark * (rules.spell_seconds // _MARKS_A_SPELL)
    usual, front = _usual(rules, date), _noise(seed, "front", mark)
    wet_from = WHOLE - usual.downfall * 10
    falling = clamp((front - wet_from) * 6)
    gathering = clamp((front - wet_from + 250) * 4) if usual.downfall else 0
    cloud = clamp(usual.cloud * 10 + (front - 600) * min(usual.cloud, 50) // 50)
    cloud += (WHOLE - cloud) * gathering // WHOLE
    gusts = 300 + _noise(seed, "wind", mark) * 6 // 5 + falling
    foggy = number(seed, "climate/fog", date // DAY_SECONDS, 100) < usual.fog
    fog = (WHOLE - ease(_hours_from(date, _FOGGIEST), 4 * HOUR_SECONDS)) * foggy
    fog = fog * (WHOLE - falling) // WHOLE
    sun = 2 * ease(_hours_from(date, _COLDEST), DAY_SECONDS // 2) - WHOLE
    spell = 2 * _noise(seed, "warmth", mark, 6 * _MARKS_A_SPELL) - WHOLE - falling // 2
    swings = usual.daily_swing * sun * (2 * WHOLE - cloud) // 2000 + usual.spell_swing * spell
    temperature = usual.temperature + swings // WHOLE
    rain = falling * clamp(temperature, 0, _SLEET) // _SLEET
    damp = clamp(usual.humidity * 10 - sun // 8 + (front - 500) // 5)
    return Air(
        temperature=temperature,
        wind=usual.wind * gusts // WHOLE * (2 * WHOLE - fog) // 2000,
        heading=_noise(seed, "heading", mark, 4 * _MARKS_A_SPELL) * 360 // WHOLE - 150,
        humidity=damp + (WHOLE - damp) * max(falling, fog) // WHOLE,
        cloud=cloud,
        fog=fog,
        rain=rain,
        snow=falling - rain,
    )


@lru_cache(maxsize=256)
def _marked(rules: ClimateRules, seed: int, mark: int) -> Air:
    length = rules.spell_seconds // _MARKS_A_SPELL
    wetness = 0
    cover = clamp(-_usual(rules, mark * length).temperature * WHOLE // _LASTING_SNOW)
    for earlier in range(mark - _MARKS_REMEMBERED, mark + 1):
        air = _sky(rules, seed, earlier)
        thaw = min(cover, max(air.temperature, 0) * WHOLE * length // _THAWING_SECONDS)
        cover = clamp(cover + air.snow * length // _BLANKETING_SECONDS - thaw)
        drying = (WHOLE - air.cloud // 2) * length // rules.drying_seconds
        wetness = clamp(wetness + air.rain * length // _SOAKING_SECONDS + 2 * thaw - drying)
    return air._replace(wetness=wetness * (WHOLE - cover) // WHOLE, snow_cover=cover)
