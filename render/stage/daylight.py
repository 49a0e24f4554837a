"""The light of a frame, which out of doors follows the story's clock."""

import math
from bisect import bisect
from typing import NamedTuple

from domain.shapes import DAY_SECONDS
from render.climate import SUNRISE, SUNSET, sun_or_moon
from render.stage.paint import Vector
from render.stage.themes import Theme

_SUN_STEP_SECONDS = 30
"""The key light moves in steps, so that the shadow map need not be redrawn for every frame."""


class Lighting(NamedTuple):
    """Each field is the shader input of that name."""

    sun_colour: Vector
    sky_light: Vector
    ground_light: Vector
    fill_light: Vector
    horizon: Vector
    zenith: Vector
    afterglow: Vector
    lamps: float
    stars: float
    sun_way: Vector
    """Towards the disc of the sun or moon."""
    key_way: Vector
    """Towards the light that casts shadows, which is never as low as the disc."""
    outside_low: Vector
    outside_high: Vector
    """The sky in a room's windows."""
    mist: Vector = (0, 0, 0)
    mist_range: Vector = (0, 0, 0)
    """Near, far and density, for air of the mist's colour. A far of 0 leaves it to the sky."""


# fmt: off
#            sun               sky light        ground light     fill
#            horizon           zenith           afterglow        lamps, stars
_NIGHT =    (.20, .28, .50,    .07, .10, .22,   .03, .03, .06,   .04, .05, .10,
             .035, .045, .11,  .006, .01, .04,  .08, .11, .20,   1.1, 1)
_TWILIGHT = (0, 0, 0,          .13, .15, .32,   .06, .05, .08,   .09, .08, .13,
             .17, .10, .22,    .015, .03, .11,  .62, .17, .10,   1.1, .4)
_GOLDEN =   (3.2, 1.45, .55,   .15, .19, .40,   .09, .07, .09,   .17, .12, .15,
             .50, .20, .26,    .035, .05, .19,  1.4, .48, .13,   1, 0)
_DAY =      (1.45, 1.2, .85,   .17, .24, .40,   .12, .10, .08,   .09, .08, .08,
             .42, .55, .74,    .06, .18, .56,   .85, .78, .66,   .07, 0)
_HOURS = {
    4.8: _NIGHT, SUNRISE: _TWILIGHT, 6.7: _GOLDEN, 8.5: _DAY, 16.2: _DAY, 17.9: _GOLDEN,
    18.9: _GOLDEN, SUNSET: _TWILIGHT, 20.6: _NIGHT,
}
# fmt: on
_TIMES, _TABLE = tuple(_HOURS), tuple(_HOURS.values())


def _way(bearing: float, height: float) -> Vector:
    bearing, height = math.radians(bearing), math.radians(height)
    level = math.cos(height)
    return math.sin(bearing) * level, math.cos(bearing) * level, math.sin(height)


def _sun(story_seconds: float) -> tuple[float, float]:
    """The bearing and height of the sun, or at night of the moon. It sets just right of north."""
    by_day, share = sun_or_moon(story_seconds)
    if by_day:
        return 16 + 125 * (1 - share), 32 * math.sin(math.pi * share) - 1
    return 16 + 125 * share**4, 15 * math.sin(math.pi * share) ** 0.4 - 1


def daylight(story_seconds: float) -> Lighting:
    hour = min(max(story_seconds % DAY_SECONDS / 3600, _TIMES[0]), _TIMES[-1])
    row = min(bisect(_TIMES, hour), len(_TIMES) - 1)
    share = (hour - _TIMES[row - 1]) / (_TIMES[row] - _TIMES[row - 1])
    pairs = zip(_TABLE[row - 1], _TABLE[row], strict=True)
    *colours, lamps, stars = [before + (after - before) * share for before, after in pairs]
    sun, sky, ground, fill, horizon, zenith, afterglow = (
        (colours[i], colours[i + 1], colours[i + 2]) for i in range(0, 21, 3)
    )
    bearing, height = _sun(story_seconds // _SUN_STEP_SECONDS * _SUN_STEP_SECONDS)
    key = _way(bearing + 14 + height * 1.1, 13 + height * 1.15)
    r, g, b = (0.7 * one + 0.3 * other for one, other in zip(horizon, afterglow, strict=True))
    low, high = (r, g, b), (zenith[0] * 1.8, zenith[1] * 1.8, zenith[2] * 1.8)
    way = _way(*_sun(story_seconds))
    return Lighting(
        sun, sky, ground, fill, horizon, zenith, afterglow, lamps, stars, way, key, low, high
    )


def room_light(theme: Theme, outside: Lighting) -> Lighting:
    key, shade, way = theme.lamp, theme.shade, _way(-118, 52)
    return Lighting(
        sun_colour=(key.r * 0.45 + 0.2, key.g * 0.45 + 0.2, key.b * 0.45 + 0.2),
        sky_light=(shade * 0.62).rgb,
        ground_light=(shade * 0.2).rgb,
        fill_light=(0.12, 0.1, 0.11),
        horizon=(shade * 0.075).rgb,
        zenith=(shade * 0.03).rgb,
        afterglow=(0, 0, 0),
        lamps=1,
        stars=0,
        sun_way=way,
        key_way=way,
        outside_low=outside.outside_low,
        outside_high=outside.outside_high,
    )
