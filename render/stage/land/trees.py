"""The four trees, each at three grades of detail: 0 is the finest."""

import math
from functools import cache
from random import Random

import numpy as np

from render.stage import solids
from render.stage.land.parts import LEAF, WOUND, leaves, worn
from render.stage.mesh import Mesh
from render.stage.paint import Paint, Pattern, Vector, paint
from render.stage.solids import Solid

_BARK, _PALE_BARK = paint("64503e", Pattern.NOISE), paint("d8d4c4", Pattern.NOISE)
_TRUNK = ((1.7, -0.1), (1.05, 0.08), (0.8, 0.45), (0.3, 1))
_TAPER = ((1, 0), (0.45, 1))


@cache
def _clump(rings: int, sides: int) -> Solid:
    """A lumpy ball with few points."""
    angles = np.linspace(0, np.pi, rings + 2)
    ball = solids.lathe(tuple(zip(np.sin(angles), -np.cos(angles), strict=True)), sides, True)
    lumps = np.sin(ball.points @ np.random.default_rng(sides).normal(0, 3, (3, 3)))
    triangles = ball.triangles[np.r_[1 : 2 * sides : 2, 2 * sides : len(ball.triangles)]]
    return Solid(ball.points + 0.13 * lumps, solids.unit(ball.points), triangles)


@cache
def _skirt(points: int) -> Solid:
    """A tier of a pine: boughs that droop from a tip, dark between and underneath."""
    angle = np.arange(2 * points) * np.pi / points
    out = np.arange(2 * points) % 2 == 0
    reach = np.where(out, 1 + 0.13 * np.sin(angle * 2.7), 0.62)
    rim = np.stack([reach * np.cos(angle), reach * np.sin(angle), np.where(out, 0, 0.2)], axis=1)
    ring = np.arange(2 * points)
    top = np.stack([ring, np.roll(ring, -1), np.full_like(ring, 2 * points)], axis=1)
    under = np.stack([np.roll(ring, -1), ring, np.full_like(ring, 2 * points + 1)], axis=1)
    return solids.faceted(np.vstack([rim, (0, 0, 1), (0, 0, 0.3)]), np.vstack([top, under]))


def _limb(m: Mesh, a: Vector, b: Vector, r: float, bark: Paint, sides: int) -> None:
    dx, dy, dz = np.subtract(b, a).tolist()
    turn, lean = math.atan2(dy, dx), math.atan2(math.hypot(dx, dy), dz)
    with m.at(*a, turn=math.degrees(turn), roll=math.degrees(lean)):
        m.add(solids.lathe(_TAPER, sides, True), (0, 0, 0), (r, r, math.dist(a, b)), bark)


def _trunk(m: Mesh, r: float, height: float, bark: Paint, grade: int) -> None:
    shape = solids.lathe(*((_TRUNK, 7), (_TRUNK[::3], 4), (_TAPER, 3))[grade], True)
    m.add(shape, (0, 0, 0), (r, r, height), bark)
    for index in range(3 * (grade == 0)):
        with m.at(z=0.75 + index * 0.09, turn=index * 120):
            m.box(0, -r * 0.62, 0, r * 1.1, r * 0.9, 0.1 + index * 0.08, worn(WOUND, index / 3))


def _broadleaf(
    m: Mesh, grade: int, r: float, crown: Vector, clumps: int, bark: Paint = _BARK
) -> None:
    """`crown` is the height of its middle, its radius and half its height."""
    (middle, wide, tall), rng = crown, Random(clumps)
    _trunk(m, r, middle + tall * 0.5, bark, grade)
    if grade == 2:
        for side, up in ((-0.3, -0.22), (0.32, -0.1), (0, 0.36)):
            at, size = (wide * side, wide * side * up * 2, middle + tall * up), wide * 0.82
            m.add(_clump(2, 4), at, (size, size, tall * 0.68), LEAF * (0.82 + up * 0.4))
        return
    for index in range(clumps):
        up = 1 - 1.62 * (index + 0.3) / clumps
        out, angle = math.sqrt(1 - up * up) * rng.uniform(0.6, 0.78), index * 2.4
        at = wide * out * math.cos(angle), wide * out * math.sin(angle), middle + tall * up * 0.72
        size, shade = wide * rng.uniform(0.4, 0.52), (0.8 + 0.35 * up) * rng.uniform(0.85, 1.15)
        fork = (0, 0, min(at[2] - wide * out * 0.8, middle + tall * 0.3))
        if grade == 0:
            m.add(_clump(3, 6), at, (size * 0.84, size * 0.84, size * 0.68), LEAF * (shade * 0.72))
            with m.at(*at, turn=index * 50):
                m.add(leaves(56, 0.2), (0, 0, 0), (size, size, size * 0.8), LEAF * (shade * 1.12))
            _limb(m, fork, at, r * 0.36, bark, 4)
            for _ in range(3):
                x, y, z = (along + rng.uniform(-0.6, 0.6) * size for along in at)
                _limb(m, at, (x, y, z + size * 0.3), r * 0.13, bark, 3)
        else:
            m.add(_clump(2, 5), at, (size * 0.98, size * 0.98, size * 0.8), LEAF * (shade * 0.8))
            with m.at(*at, turn=index * 50):
                m.add(leaves(12, 0.36), (0, 0, 0), (size, size, size * 0.8), LEAF * (shade * 1.1))
            _limb(m, fork, (at[0] * 1.2, at[1] * 1.2, at[2] + size * 0.4), r * 0.34, bark, 3)


def great_tree(m: Mesh, grade: int) -> None:
    _broadleaf(m, grade, 0.42, (7.6, 4.3, 3.3), 16)


def maple(m: Mesh, grade: int) -> None:
    _broadleaf(m, grade, 0.22, (5.7, 2.6, 2.5), 11)


def aspen(m: Mesh, grade: int) -> None:
    _broadleaf(m, grade, 0.13, (6.3, 1.7, 3.1), 10, _PALE_BARK)


def pine(m: Mesh, grade: int) -> None:
    tiers = (9, 6, 2)[grade]
    if grade < 2:
        _trunk(m, 0.2, 8, _BARK, grade)
    for index in range(tiers):
        up = index / tiers
        r, shade = 2.15 * (1 - up) ** 0.9 + 0.1, LEAF * (0.72 + 0.6 * up)
        with m.at(z=(2.1 + 8.2 * up) if grade < 2 else 0.8 + 8 * up, turn=index * 67):
            if grade == 2:
                m.add(solids.lathe(((1, 0), (0, 1)), 5, True), (0, 0, 0), (r, r, 6.6), shade)
            else:
                m.add(_skirt((8, 5)[grade]), (0, 0, 0), (r, r, (2.5, 3.2)[grade] - up * 0.7), shade)
