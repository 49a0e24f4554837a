"""Cloud, fog, rain, snow and the seasons: what they do to the light, and what falls."""

import math
from collections.abc import Iterable

import numpy as np

from render.frame import Climate, Frame, eased
from render.stage import gpu
from render.stage.daylight import Lighting
from render.stage.mesh import Light
from render.stage.paint import Vector
from render.stage.pipeline import MIRRORED, Pipeline
from render.stage.scenery import set_visible, soften
from render.stage.staging import Staging

_STIFF_BREEZE = 9
"""Metres a second, at which things bend by about their whole give."""


def overcast(light: Lighting, climate: Climate) -> Lighting:
    """Cloud hides the sun, and turns the whole sky to one grey."""
    cloud = _gloom(climate)
    if not cloud:
        return light
    glare = sum(light.horizon) / 3 * (0.9 - 0.42 * climate.rain) + 0.016
    grey, nothing = (0.84 * glare, 0.97 * glare, 1.22 * glare), (0, 0, 0)

    def mixed(colour: Vector, other: Vector, gain: float = 1, kept: float = 0) -> Vector:
        own = 1 - cloud * (1 - kept)
        r, g, b = (a * own + b * gain * cloud for a, b in zip(colour, other, strict=True))
        return r, g, b

    return light._replace(
        sun_colour=mixed(light.sun_colour, nothing),
        sky_light=mixed(light.sky_light, grey, 0.6, 0.6),
        horizon=mixed(light.horizon, grey),
        zenith=mixed(light.zenith, grey, 0.45),
        afterglow=mixed(light.afterglow, grey),
        outside_low=mixed(light.outside_low, grey),
        outside_high=mixed(light.outside_high, grey, 0.6),
        lamps=max(light.lamps, 0.8 * cloud),
        stars=light.stars * (1 - cloud) ** 2,
    )


def _gloom(climate: Climate) -> float:
    wet = climate.fog * 0.75 + climate.rain * 0.88 + climate.snow * 0.72
    return min(max(wet, (climate.cloud - 0.55) * 1.5), 0.92)


def weather_inputs(climate: Climate, open_air: bool) -> dict[str, tuple[float, ...]]:
    """The shader inputs of these names, which common.glsl describes."""
    falling, year, (east, south) = (
        (climate.fog, climate.rain, climate.snow),
        climate.year,
        climate.wind,
    )
    cloud = max(climate.cloud, _gloom(climate))
    give = 1 / math.hypot(_STIFF_BREEZE * 0.6, east, south) * 1.3
    bare = eased(year - 0.7, 0.08) + 1 - eased(year, 0.06)
    spring, autumn = 1 - eased(year - 0.12, 0.14), eased(year - 0.44, 0.12)
    return {
        "weather": falling if open_air else (0, 0, 0),
        "outside_weather": falling,
        "lying": (climate.wetness, climate.snow_cover, cloud) if open_air else (0, 0, 0),
        "season": (spring, autumn, bare),
        "wind": (east * give, -south * give),
    }


class Downfall:
    """Drops and flakes in a box, which `downfall.vert` repeats around the eye."""

    def __init__(self, pipeline: Pipeline) -> None:
        count = 7000 if pipeline.high else 2200
        rows = np.zeros((count, 11))
        rows[:, [0, 1, 2, 9]] = np.random.default_rng(8).random((count, 4))
        self._node = gpu.quads(rows.tolist())
        self._node.reparent_to(pipeline.root)
        self._node.hide(MIRRORED)
        soften(self._node, pipeline.shader("downfall", "motes"))

    def show(self, frame: Frame, staging: Staging) -> Iterable[Light]:
        falls = frame.climate.rain > 0 or frame.climate.snow > 0
        set_visible(self._node, falls and (staging.site.theme.open_air or bool(frame.land)))
        return ()
