"""Where the camera stands: a function of the room, the player's place and the viewer's wishes."""

import math
from typing import NamedTuple

from render.stage.paint import Vector
from render.stage.room import Room
from render.view import View


class Shot(NamedTuple):
    eye: Vector
    target: Vector
    yaw: float
    fov: float
    """Degrees, from the bottom of the picture to the top."""
    dip: float
    """Degrees by which the camera looks below its target."""


def frame_shot(room: Room, x: float, y: float, aspect: float, view: View) -> Shot:
    """Follow a player who stands at (x, y)."""
    if room.outdoors:
        fov, pitch, distance, z = 50.0, 6.5, 11.0, 3.3
    else:
        fov, pitch, z = 30.0, 36.0, 0.75
        distance = min(max(room.size[1] * 1.1 + 8.5, 15), 19)
        half_height = distance * math.tan(math.radians(fov / 2))
        closeness = 2 ** -max(view.zoom, 0)
        x = _within(x, room.centre[0], room.size[0] / 2 + 1.6 - half_height * aspect * closeness)
        slack = room.size[1] / 2 - half_height * closeness
        y = _within(_within(y + 0.6, room.centre[1] + 0.2, slack), y + 0.6, half_height * 0.42)
    if aspect < 1:
        fov = 2 * math.degrees(math.atan(math.tan(math.radians(fov / 2)) / max(aspect, 0.4)))
    yaw, tilt = math.radians(view.yaw), math.radians(min(max(pitch + view.pitch, 1), 88))
    distance *= 2**-view.zoom
    z = min(z, distance * 0.3)
    x += view.pan_x * math.cos(yaw) - view.pan_y * math.sin(yaw)
    y += view.pan_x * math.sin(yaw) + view.pan_y * math.cos(yaw)
    back = distance * math.cos(tilt)
    eye = (x + back * math.sin(yaw), y - back * math.cos(yaw), z + distance * math.sin(tilt))
    dip = view.lift * fov * (0.9 if room.outdoors else 0.5)
    return Shot(eye, (x, y, z), view.yaw, fov, dip)


def _within(value: float, centre: float, slack: float) -> float:
    slack = max(slack, 0)
    return min(max(value, centre - slack), centre + slack)
