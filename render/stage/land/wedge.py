"""The part of the land that the camera may see, in steps, so that it seldom changes."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.stage.paint import Floats
from render.stage.staging import Staging

STEP = 4
"""Metres."""
_UPRIGHT = 0.35
"""Height counts for little in a distance, so that the view from above keeps its detail."""
_TURN = 12
_HORIZON = 2400


class Wedge(NamedTuple):
    """Places are on stage."""

    eye: tuple[int, int, int]
    yaw: int
    half: int
    """Degrees to either side."""
    depth: int

    def holds(self, xs: Floats, ys: Floats, radius: Floats | float) -> NDArray[np.bool_]:
        """Whether each of some circles may be seen."""
        yaw, half = math.radians(self.yaw), math.radians(self.half)
        dx, dy = xs - self.eye[0], ys - self.eye[1]
        ahead = dy * math.cos(yaw) - dx * math.sin(yaw)
        aside = abs(dx * math.cos(yaw) + dy * math.sin(yaw))
        outside = np.maximum(aside * math.cos(half) - ahead * math.sin(half), ahead - self.depth)
        return np.asarray(outside < radius + STEP * 0.75)

    def is_next_to(self, other: "Wedge") -> bool:
        """It looks the same way, from at most a step away."""
        return self[1:] == other[1:] and math.dist(self.eye, other.eye) < 2 * STEP

    def distances(self, xs: Floats, ys: Floats, zs: Floats | float) -> Floats:
        x, y, z = self.eye
        return np.asarray(np.sqrt((xs - x) ** 2 + (ys - y) ** 2 + ((zs - z) * _UPRIGHT) ** 2))


def stepped(value: float, step: int = STEP) -> int:
    return round(value / step) * step


def wedge_of(staging: Staging, aspect: float) -> Wedge:
    shot = staging.shot
    x, y, z = shot.eye
    pitch = math.asin((z - shot.target[2]) / math.dist(shot.eye, shot.target))
    pitch, up = pitch + math.radians(shot.dip), math.radians(shot.fov / 2)
    forward = math.cos(pitch) - abs(math.sin(pitch)) * math.tan(up)
    half = math.degrees(math.atan2(math.tan(up) * aspect, forward)) + _TURN / 2 + 2
    depth = _HORIZON
    if pitch - up > 0.3:  # The horizon is out of sight, though not a valley below.
        depth = 2 ** math.ceil(math.log2((z - shot.target[2] + 30) / math.tan(pitch - up)))
    eye = stepped(x), stepped(y), stepped(z)
    return Wedge(eye, stepped(shot.yaw, _TURN), math.ceil(half / 6) * 6, depth)
