"""Where the camera stands: a function of the room, the player's place and the viewer's wishes."""

import cmath
import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from render.frame import Aim
from render.stage.paint import Floats, Vector
from render.stage.room import Room
from render.view import View, clamp

_LOWEST = 1
"""Degrees above its target."""
_OVER_ROOFS = 42
"""Degrees. Looking down more steeply, the camera lets roofs fade and keeps its distance."""
_NEAREST = 2.4
_HEADROOM = 0.7
_STEEPEST = 88
_PROBES = tuple(pairwise(0.9**n for n in range(33)))
"""Stretches of the way to the eye, as shares. Each is taken to be as high as its far end."""
_CORNERS = 1.5
"""How far the near plane's corners are from the eye, as a multiple of its middle."""
_CONE = 0.1
_ALONG = np.linspace(0.02, 1, 128)[:, None, None]

Ground = Callable[[float, float], float]
"""The height at a place, all in metres with y to the north."""


class Shot(NamedTuple):
    eye: Vector
    target: Vector
    yaw: float
    fov: float
    """Degrees, from the bottom of the picture to the top."""
    dip: float
    """Degrees by which the camera looks below its target."""

    def measured_from(self, x: float, y: float) -> "Shot":
        eye, target = ((at[0] - x, at[1] - y, at[2]) for at in (self.eye, self.target))
        return self._replace(eye=eye, target=target)


def frame_shot(room: Room, aim: Aim, aspect: float, view: View, ground: Ground) -> Shot:
    """The viewer's offsets add to the aim's."""
    x, y = wanted = aim.x * room.site.cell, -aim.y * room.site.cell
    zoom, turn = view.zoom + aim.zoom, view.yaw + aim.yaw
    if room.outdoors:
        fov, pitch, distance, z = 52.0, 8.0, 10.0, 2.7
    else:
        fov, pitch, z = 30.0, 36.0, 0.75
        distance = min(max(room.size[1] * 1.1 + 8.5, 15), 19)
        half_height = distance * math.tan(math.radians(fov / 2))
        closeness = 2 ** -max(zoom, 0)
        x = _within(x, room.centre[0], room.size[0] / 2 + 1.6 - half_height * aspect * closeness)
        slack = room.size[1] / 2 - half_height * closeness
        y = _within(_within(y + 0.6, room.centre[1] + 0.2, slack), y + 0.6, half_height * 0.42)
    if view.top_down:
        own = 1 - aim.grip  # A cutscene keeps the angles that it was written for.
        above = (34, 62, 27, 0.8) if room.outdoors else (fov, 72, distance, z)
        fov, pitch, distance, z = (
            a + (b - a) * own for a, b in zip((fov, pitch, distance, z), above, strict=True)
        )
    x, y = x + (wanted[0] - x) * aim.grip, y + (wanted[1] - y) * aim.grip
    if aspect < 1:
        fov = 2 * math.degrees(math.atan(math.tan(math.radians(fov / 2)) / max(aspect, 0.4)))
    pitch += aim.pitch
    # The eye stays above the ground, and looks up.
    pitch += view.pitch if room.outdoors else max(view.pitch, min(_LOWEST - pitch, 0))
    upwards = max(_LOWEST - pitch, 0)
    yaw, tilt = math.radians(turn), math.radians(clamp(pitch, _LOWEST, _STEEPEST))
    distance *= 2**-zoom
    x += view.pan_x * math.cos(yaw) - view.pan_y * math.sin(yaw)
    y += view.pan_x * math.sin(yaw) + view.pan_y * math.cos(yaw)
    z = ground(x, y) + min(z, 0.9 + distance * 0.18, distance * 0.75)
    east, north = math.sin(yaw), -math.cos(yaw)
    # It swings up until it sees over the ground behind the target, or stands in front of it.
    for far, near in _PROBES:
        rise = ground(x + east * distance * far, y + north * distance * far) + _HEADROOM * far - z
        if rise > 0:
            tilt = max(tilt, min(math.atan2(rise, distance * near), math.acos(near)))
    tilt = min(tilt, math.radians(_STEEPEST))
    out = distance * math.cos(tilt)
    eye = x + east * out, y + north * out, z + distance * math.sin(tilt)
    dip = view.lift * (1 - aim.grip) * fov * (0.9 if room.outdoors else 0.5) - upwards
    return Shot(eye, (x, y, z), turn, fov, dip)


def near_plane(shot: Shot, outdoors: bool) -> float:
    """Metres from the eye within which nothing is drawn."""
    return max(math.dist(shot.eye, shot.target) / (20 if outdoors else 10), 0.25)


def above_ground(shot: Shot, ground: Ground) -> Shot:
    """The shot with its eye so high that the near plane cuts into no slope beside it."""
    (x, y, z), reach = shot.eye, near_plane(shot, outdoors=True) * _CORNERS
    yaw = math.radians(shot.yaw)
    ways = (0, *(cmath.rect(reach, yaw + n * math.pi / 4) for n in range(5)))
    highest = max(ground(x + way.real, y + way.imag) for way in ways)
    return shot._replace(eye=(x, y, max(z, highest + reach)))


def clear_share(target: Vector, eye: Vector, boxes: Floats) -> float:
    """How much of the way to the eye is free of boxes, each a low and a high corner.

    A near miss counts too, so that the camera slides in before a corner and does not jump.
    """
    start, way = np.array(target), np.subtract(eye, target)
    length = math.dist(target, eye)
    low, high = np.minimum(target, eye) - length * _CONE, np.maximum(target, eye) + length * _CONE
    boxes = boxes[((boxes[:, 0] < high) & (low < boxes[:, 1])).all(axis=1)]
    if not len(boxes):
        return 1
    points = start + way * _ALONG
    gaps = np.maximum(boxes[:, 0] - points, points - boxes[:, 1]).max(axis=2, keepdims=True)
    return min(float((_ALONG + gaps.clip(0) / (_ALONG * length * _CONE)).min()) - 0.4 / length, 1)


def drawn_in(shot: Shot, share: float, feet: float) -> Shot:
    """The shot with its eye no farther out than a share of the way."""
    length = math.dist(shot.eye, shot.target)
    tilt = math.degrees(math.asin((shot.eye[2] - shot.target[2]) / length))
    share = max(share, _NEAREST / length, (tilt - _OVER_ROOFS) / 10 + 1)
    if share >= 1:
        return shot
    x, y, z = (a + (b - a) * share for a, b in zip(shot.target, shot.eye, strict=True))
    lower = max(shot.target[2] - feet - 1.3, 0) * (1 - share)
    return shot._replace(
        eye=(x, y, z - lower * 0.7), target=(*shot.target[:2], shot.target[2] - lower)
    )


def _within(value: float, centre: float, slack: float) -> float:
    slack = max(slack, 0)
    return min(max(value, centre - slack), centre + slack)
