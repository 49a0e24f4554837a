"""Particles, glowing meshes and lights. No rule reads any of it, so it may hold reals.

Lengths are metres east, north and up, and times are seconds. What changes is a list of keys, each
a time and then its values: straight between keys, and level beyond the first and the last.
"""

from itertools import pairwise
from typing import Annotated, Literal

from attrs import astuple, fields, frozen

from domain.shapes import ModelPath, Range, TexturePath

MAX_KEYS = 256
MAX_PARTICLES = 2000
MAX_PARTS = 64
MAX_FRAMES = 1000
MAX_SECONDS = 3600
MAX_VALUE = 100_000

Real = Annotated[float, Range(-MAX_VALUE, MAX_VALUE)]
Point = tuple[Real, Real, Real]
_Seconds = Annotated[float, Range(0, MAX_SECONDS)]
_Cycles = Annotated[int, Range(0, MAX_VALUE)]
_Keys1 = Annotated[tuple[tuple[Real, Real], ...], Range(1, MAX_KEYS)]
_Keys2 = Annotated[tuple[tuple[Real, Real, Real], ...], Range(1, MAX_KEYS)]
_Keys3 = Annotated[tuple[tuple[Real, Real, Real, Real], ...], Range(1, MAX_KEYS)]
_Keys4 = Annotated[tuple[tuple[Real, Real, Real, Real, Real], ...], Range(1, MAX_KEYS)]
_NONE = ((0.0, 0.0),)

Keys = tuple[tuple[float, ...], ...]


@frozen(kw_only=True)
class Timed:
    start: _Seconds = 0.0
    """The delay before its first cycle."""
    cycle: _Seconds = 1.0
    cycles: _Cycles = 0
    """How many times it runs. 0 is for ever."""
    path: _Keys3 = ((0.0, 0.0, 0.0, 0.0),)
    """Where it is, through each cycle."""

    def problem(self) -> str | None:
        if self.cycle < 0.001:
            return '"cycle" is at least 0.001'
        for field, value in zip(fields(type(self)), astuple(self, recurse=False), strict=True):
            is_keys = isinstance(value, tuple) and value and isinstance(value[0], tuple)
            if is_keys and any(a[0] > b[0] for a, b in pairwise(value)):
                return f'the times in "{field.name}" must not go back'
        return None


@frozen(kw_only=True)
class Painted(Timed):
    textures: Annotated[tuple[TexturePath, ...], Range(0, MAX_PARTS)] = ()
    """They are shown in turn."""
    texture_seconds: _Seconds = 0.0
    """For each texture. With 0, the first one stays."""
    blend: Literal["add", "glow", "alpha", "solid"] = "add"
    """`glow` adds the colour times itself, whatever its alpha."""
    tint: _Keys4 = ((0.0, 1.0, 1.0, 1.0, 1.0),)
    """Red, green, blue and alpha: over a particle's life from 0 to 1, or a mesh's cycle."""


@frozen(kw_only=True)
class Emitter(Painted):
    """A source of particles. With no texture, each is a soft dot."""

    most: Annotated[int, Range(1, MAX_PARTICLES)] = 200
    """Alive at once."""
    rate: _Keys1
    """Particles a second, through each cycle."""
    life: _Keys1
    size: _Keys2
    """Width and height at birth, through each cycle."""
    shape: Literal["disc", "box", "sphere"] = "sphere"
    extent: _Keys3 = ((0.0, 0.0, 0.0, 0.0),)
    """How far from its middle the shape reaches along each axis, through each cycle."""
    from_edge: bool = False
    direction: _Keys3 = ((0.0, 0.0, 0.0, 1.0),)
    """A particle starts at `speed` times the sum of this, `outward` and `spread`."""
    outward: Real = 0.0
    spread: Point = (0.0, 0.0, 0.0)
    """The most that chance adds or takes away along each axis."""
    speed: _Keys1 = _NONE
    swirl: _Keys1 = _NONE
    """Degrees a second about the upright through the emitter, anticlockwise from above."""
    gravity: _Keys1 = _NONE
    """Downward acceleration, over a particle's life."""
    drag: _Keys1 = _NONE
    """The rate at which speed dies away, over a particle's life."""
    growth: _Keys2 = ((0.0, 1.0, 1.0),)
    """Factors on width and height, over a particle's life."""
    spin: _Keys1 = _NONE
    """Degrees a second, over a particle's life."""
    either_way: bool = False
    """Half of the particles spin the other way."""
    angles: tuple[Real, Real] = (0.0, 0.0)
    """A particle starts at an angle between these."""
    faces: Literal["camera", "upright", "flat", "cross", "star"] = "camera"
    stretch: bool = False
    """A particle lies along its motion, and is longer the faster it goes."""
    shuffle: bool = False
    """Each particle starts at any of the textures."""


@frozen(kw_only=True)
class Flipbook(Painted):
    """An unlit model. Its meshes, in the file's order, are shared out among a cycle's frames."""

    file: ModelPath
    frames: Annotated[int, Range(1, MAX_FRAMES)] = 1


@frozen(kw_only=True)
class Lamp(Timed):
    colour: Point
    """Red, green and blue. A street lamp is about [9, 4, 1.3]."""
    reach: _Keys1


@frozen(kw_only=True)
class Effect:
    emitters: Annotated[tuple[Emitter, ...], Range(0, MAX_PARTS)] = ()
    meshes: Annotated[tuple[Flipbook, ...], Range(0, MAX_PARTS)] = ()
    lights: Annotated[tuple[Lamp, ...], Range(0, MAX_PARTS)] = ()
