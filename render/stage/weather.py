"""Fog, rain and snow: what they do to the light, and what falls."""

import numpy as np
from panda3d import core as p3d

from render.frame import Sky
from render.stage import gpu
from render.stage.daylight import Lighting
from render.stage.paint import Vector
from render.stage.pipeline import Pipeline
from render.stage.scenery import soften

_DROPS = 5000


def overcast(light: Lighting, sky: Sky) -> Lighting:
    """Cloud hides the sun, and turns the whole sky to one grey."""
    cloud = min(sky.fog * 0.75 + sky.rain * 0.88 + sky.snow * 0.82, 1)
    if not cloud:
        return light
    glare = sum(light.horizon) / 3 * (0.9 - 0.45 * sky.rain) + 0.012
    grey = np.array([0.88, 0.96, 1.2]) * glare

    def mixed(colour: Vector, other: object) -> Vector:
        r, g, b = (np.array(colour) * (1 - cloud) + np.array(other) * cloud).tolist()
        return r, g, b

    return light._replace(
        sun_colour=mixed(light.sun_colour, 0),
        sky_light=mixed(light.sky_light, np.array(light.sky_light) * 0.6 + grey * 0.55),
        horizon=mixed(light.horizon, grey),
        zenith=mixed(light.zenith, grey * 0.6),
        afterglow=mixed(light.afterglow, grey),
        outside_low=mixed(light.outside_low, grey),
        outside_high=mixed(light.outside_high, grey * 0.6),
        lamps=max(light.lamps, 0.6 * cloud),
        stars=light.stars * (1 - cloud) ** 2,
    )


class Downfall:
    """Drops and flakes in a box, which `downfall.vert` repeats around the eye."""

    def __init__(self, pipeline: Pipeline) -> None:
        rows = np.zeros((_DROPS, 11))
        rows[:, [0, 1, 2, 9]] = np.random.default_rng(8).random((_DROPS, 4))
        self.node: p3d.NodePath = gpu.quads(rows.tolist())
        soften(self.node, pipeline.shader("downfall", "motes"))
