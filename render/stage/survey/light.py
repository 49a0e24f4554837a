"""A survey's light. Its colours are as they should be seen, and the stage's are linear."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

from domain.land.survey_definitions import Atmosphere, Fog
from render.stage.daylight import Lighting
from render.stage.paint import Vector

_GAMMA = 2.2
_EXPOSURE = 0.7
_SUN_SHARE = 0.3
"""Of the ambient light, what is given to the sun.

The client's light is nearly flat, and relies on textures for shape. This keeps level ground as
bright as there, and lets slopes, walls and cast shadows show.
"""
_LEAST_SHADE, _FILL = 0.4, 0.55
"""Of the light on level ground. With less, grading would turn a dark wall black."""
_LOWEST_SUN = 0.25


def shares(colour: str) -> NDArray[np.float64]:
    return np.asarray(np.divide(ImageColor.getrgb(colour), 255))


def linear(seen: ArrayLike) -> NDArray[np.float64]:
    """The light that `graded`, in common.glsl, shows as these shares of full brightness."""
    toned = np.minimum(seen, 0.97) ** _GAMMA
    a, b, c = 2.51 - 2.43 * toned, 0.03 - 0.59 * toned, -0.14 * toned
    light: NDArray[np.float64] = (np.sqrt(b * b - 4 * a * c) - b) / (2 * a)
    return light


def lighting(air: Atmosphere, usual: Lighting) -> Lighting:
    way = np.divide(air.sun_way, math.hypot(*air.sun_way))
    key = np.array([way[0], way[1], max(way[2], _LOWEST_SUN)])
    key /= np.linalg.norm(key)
    shade = np.minimum(air.ambient, 1) ** _GAMMA * _EXPOSURE * (1 - _SUN_SHARE)
    level = np.minimum(air.ambient + np.multiply(air.sun, key[2]), 1) ** _GAMMA * _EXPOSURE
    shade = np.maximum(shade, level * _LEAST_SHADE)
    fog, zenith = air.fog, linear(shares(air.upper[0][0]))
    horizon = linear(shares(fog.colour if fog else air.upper[-1][1]))
    return usual._replace(
        sun_colour=_vector((level - shade) / key[2]),
        sky_light=_vector(shade),
        ground_light=_vector(shade * 0.75),
        fill_light=_vector(level * _FILL),
        horizon=_vector(horizon),
        zenith=_vector((zenith + horizon) / 2),
        afterglow=_vector(horizon),
        lamps=1,
        stars=0,
        sun_way=_vector(way),
        key_way=_vector(key),
        mist=_vector(horizon),
        mist_range=_range(fog) if fog else (60, 900, 0),
    )


def _range(fog: Fog) -> Vector:
    """The client mixes fog into colours as they are seen. Mixed into light, a bright fog would
    hide much more, so it is held further off."""
    brightness, depth = float(shares(fog.colour).max()), max(fog.far - fog.near, 1)
    near = fog.near + depth * 0.25 * brightness
    return near, near + depth * (1 + 1.4 * brightness**2), fog.density / (1 + brightness)


def _vector(values: NDArray[np.float64]) -> Vector:
    x, y, z = values.tolist()
    return x, y, z
