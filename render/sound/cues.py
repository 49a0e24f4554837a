"""What is to be heard, in plain values."""

from math import cos, hypot, radians, sin
from typing import NamedTuple

from domain.space.assets import Assets
from render.sound.synth import Patch

Point = tuple[float, float]

EARSHOT = 26.0
"""Map cells."""
_NEAR = 3.0
_WIDEST = 0.8


class Source(NamedTuple):
    """A pack's file, and ours for when there is none or it cannot be had."""

    ours: Patch | None
    file: str | None = None
    assets: Assets | None = None


def source(ours: Patch | None, file: str | None, assets: Assets | None) -> Source:
    return Source(ours, file, assets if file else None)


class Shot(NamedTuple):
    """A sound that plays once."""

    source: Source
    level: float = 1
    pan: float = 0
    """From -1 on the left to 1 on the right."""
    bus: str = "effects"


class Bed(NamedTuple):
    """A sound that goes on for as long as it is wanted."""

    source: Source
    bus: str
    level: float = 1
    pan: float | None = None
    since_ms: int | None = None
    """For music that keeps time with the story, when it began."""


class Ear(NamedTuple):
    x: float
    y: float
    yaw: float = 0
    """The camera's, as in a `View`."""

    def pan(self, at: Point) -> float:
        east, south, turn = at[0] - self.x, at[1] - self.y, radians(self.yaw)
        return _WIDEST * (east * cos(turn) - south * sin(turn)) / hypot(east, south, _NEAR)

    def level(self, at: Point, reach: float = EARSHOT) -> float:
        beyond = max(hypot(at[0] - self.x, at[1] - self.y) - _NEAR, 0)
        return max(1 - beyond / (reach - _NEAR), 0) ** 2
