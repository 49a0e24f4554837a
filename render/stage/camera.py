"""Where the camera stands: a function of the room, the player's place and the viewer's wishes."""

import math
from typing import NamedTuple

from render.frame import Aim
from render.stage.paint import Vector
from render.stage.room import Room
from render.view import View, clamp

_LOWEST = 1
"""Degrees above its target."""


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


def frame_shot(room: Room, aim: Aim, aspect: float, view: View) -> Shot:
    """The viewer's offsets add to the aim's."""
    x, y = wanted = aim.x * room.site.cell, -aim.y * room.site.cell
    zoom, turn = view.zoom + aim.zoom, view.yaw + aim.yaw
    if room.outdoors:
        fov, pitch, distance, z = 50.0, 6.5, 11.0, 3.3
    else:
        fov, pitch, z = 30.0, 36.0, 0.75
        distance = min(max(room.size[1] * 1.1 + 8.5, 15), 19)
        half_height = distance * math.tan(math.radians(fov / 2))
        closeness = 2 ** -max(zoom, 0)
        x = _within(x, room.centre[0], room.size[0] / 2 + 1.6 - half_height * aspect * closeness)
        slack = room.size[1] / 2 - half_height * closeness
        y = _within(_within(y + 0.6, room.centre[1] + 0.2, slack), y + 0.6, half_height * 0.42)
    x, y = x + (wanted[0] - x) * aim.grip, y + (wanted[1] - y) * aim.grip
    if aspect < 1:
        fov = 2 * math.degrees(math.atan(math.tan(math.radians(fov / 2)) / max(aspect, 0.4)))
    pitch += aim.pitch
    upwards = max(_LOWEST - pitch, 0)  # The eye stays above the ground, and looks up.
    yaw, tilt = math.radians(turn), math.radians(clamp(pitch + view.pitch, _LOWEST, 88))
    distance *= 2**-zoom
    z = min(z, distance * 0.3)
    x += view.pan_x * math.cos(yaw) - view.pan_y * math.sin(yaw)
    y += view.pan_x * math.sin(yaw) + view.pan_y * math.cos(yaw)
    back = distance * math.cos(tilt)
    eye = (x + back * math.sin(yaw), y - back * math.cos(yaw), z + distance * math.sin(tilt))
    dip = view.lift * fov * (0.9 if room.outdoors else 0.5) - upwards
    return Shot(eye, (x, y, z), turn, fov, dip)


def _within(value: float, centre: float, slack: float) -> float:
    slack = max(slack, 0)
    return min(max(value, centre - slack), centre + slack)
