"""What the stage tells its layers, and what it expects of them."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Protocol, runtime_checkable

from panda3d import core as p3d

from render.frame import Frame
from render.stage.budget import Budget
from render.stage.camera import Shot
from render.stage.daylight import Lighting
from render.stage.mesh import Light
from render.stage.paint import Vector
from render.stage.quality import Preset
from render.stage.site import Site
from render.view import View

ORIGIN_STEP = 1024
"""Metres. A pattern in a shader holds still if it repeats a whole number of times in this."""


def origin_near(x: float, y: float) -> tuple[int, int]:
    """Single precision is too coarse far out, so the stage is measured from a point nearby."""
    return round(x / ORIGIN_STEP) * ORIGIN_STEP, round(y / ORIGIN_STEP) * ORIGIN_STEP


class Staging(NamedTuple):
    """The circumstances of one frame. Points on stage are in metres from `origin`."""

    site: Site
    origin: tuple[int, int]
    """In metres from the map's corner, with y to the north."""
    shot: Shot
    view: View
    seconds: float
    """The shaders' `T`."""
    budget: Budget

    @property
    def patient(self) -> bool:
        return self.budget.patient

    def shaded(self, preset: Preset) -> Vector:
        """The middle of the shadow map in the open: ahead of the target, and moving in steps."""
        (x, y, z), (from_x, from_y, _) = self.shot.target, self.shot.eye
        ahead = preset.shadow_radius * 0.35 / math.dist(self.shot.eye, self.shot.target)
        x, y = x + (x - from_x) * ahead, y + (y - from_y) * ahead
        return round(x / 8) * 8, round(y / 8) * 8, round(z / 4) * 4

    def at(self, x: float, y: float, z: float = 0) -> Vector:
        """From map cells to the stage."""
        cell = self.site.cell
        return x * cell - self.origin[0], -y * cell - self.origin[1], z * cell


class Layer(Protocol):
    """A system's own part of the picture. It hangs its nodes from the pipeline's root."""

    def show(self, frame: Frame, staging: Staging) -> Iterable[Light]:
        """Match the frame, and return the lights that the layer sheds on everything."""


@runtime_checkable
class Obstacle(Protocol):
    """A layer whose things the camera keeps out of."""

    def reach(self, frame: Frame, target: Vector, eye: Vector) -> float:
        """The share of the way to the eye that is clear. Both are metres from the map's corner."""


class Surroundings(Layer, Protocol):
    """The ground and the sky of a scene with `land`."""

    node: p3d.NodePath
    """The stage attaches it while the scene is on show."""

    def lighting(self, frame: Frame, usual: Lighting) -> Lighting:
        """The light of this place, given that of the hour and the weather."""
