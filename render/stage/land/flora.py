"""Flowers, bushes and what lies about."""

import math
from collections.abc import Iterator
from random import Random

from render.stage import solids
from render.stage.land.parts import CRACK, LEAF, frond, leaves, petal, worn
from render.stage.mesh import Mesh
from render.stage.paint import TIMBER, Paint, Pattern, paint

_ROCK = paint("8a8790", Pattern.NOISE)
_SPIKE = solids.lathe(((0, 0), (1, 0.2), (0, 1)), 4, True)
_CAP = solids.lathe(((0, 0), (1, 0), (0.7, 0.7), (0, 1)), 6, True)
_DAISY = solids.lathe(((0, 0), (1, -0.5), (0, 0.4)), 6, True)
_PEBBLE = solids.lathe(((0.9, -0.3), (1, 0.3), (0.55, 0.9), (0, 1)), 5, False)


def _around(m: Mesh, count: int, out: float) -> Iterator[float]:
    """Moves about a patch of ground, and gives a size for each place."""
    rng = Random(count)
    for index in range(count):
        r, angle = out * math.sqrt((index + 0.3) / count), index * 2.4
        with m.at(r * math.cos(angle), r * math.sin(angle), turn=math.degrees(angle) - 90):
            yield rng.uniform(0.7, 1.15)


def _fronds(m: Mesh, count: int, wide: float, long: float, high: float, arch: float) -> None:
    for size in _around(m, count, 0.08):
        m.add(frond(arch), (0, 0, 0), (wide, long * size, high * size), LEAF * size)


def _stalk(m: Mesh, high: float) -> None:
    m.add(solids.BLADE, (0, 0, 0), (0.04, 1, high), LEAF)


def lupine(m: Mesh, grade: int) -> None:
    _fronds(m, 5, 0.16, 0.4, 0.35, 0.4)
    for size in _around(m, 5, 0.3):
        _stalk(m, size * 0.7)
        colour = petal("8068e0" if size < 1 else "d078d0")
        m.add(_SPIKE, (0, 0, size * 0.45), (0.06, 0.06, size * 0.45), colour)


def coneflower(m: Mesh, grade: int) -> None:
    _fronds(m, 4, 0.12, 0.3, 0.3, 0.3)
    for size in _around(m, 6, 0.34):
        _stalk(m, size * 0.68)
        with m.at(z=size * 0.62, pitch=-20):
            m.add(_DAISY, (0, 0, 0), (0.095, 0.095, 0.06), petal("f4c030"))
            m.add(_SPIKE, (0, 0, 0), (0.035, 0.035, 0.07), petal("60341c"))


def fern(m: Mesh, grade: int) -> None:
    _fronds(m, 11, 0.24, 0.75, 0.7, 0.55)


def reeds(m: Mesh, grade: int) -> None:
    _fronds(m, 9, 0.06, 0.45, 1.4, 0.05)
    for size in _around(m, 4, 0.3):
        _stalk(m, size * 1.7)
        m.add(_SPIKE, (0, 0, size * 1.3), (0.04, 0.04, 0.3), paint("5a3820"))


def mushrooms(m: Mesh, grade: int) -> None:
    for size in _around(m, 4, 0.3):
        m.rod(0, 0, 0, 0.035, size * 0.2, paint("eee4d0"))
        m.add(_CAP, (0, 0, size * 0.18), (size * 0.14, size * 0.14, 0.1), paint("c8402c"))


def bush(m: Mesh, grade: int, high: float = 0.5) -> None:
    for size in _around(m, 3, 0.3):
        r = (size * 0.45, size * 0.45, size * high)
        m.add(_CAP, (0, 0, 0), (r[0], r[1], r[2] * 1.6), LEAF * (size * 0.6))
        if grade == 0:
            m.add(leaves(36, 0.24), (0, 0, r[2] * 0.75), r, LEAF * size)
        for side in (-1, 1):
            m.beam((0, 0, 0), (side * 0.2, 0.15, high * 1.3), 0.025, TIMBER)


def berry_bush(m: Mesh, grade: int) -> None:
    bush(m, grade)
    for index, size in enumerate(_around(m, 18, 0.62)):
        at = (0, 0, (0.98 - index * 0.028) * (0.6 + size * 0.4))
        m.add(_SPIKE, at, (0.06, 0.06, 0.1), paint("e02840").lit(0.15))


def sagebrush(m: Mesh, grade: int) -> None:
    _fronds(m, 22, 0.1, 0.45, 0.7, 0.05)


def bramble(m: Mesh, grade: int) -> None:
    bush(m, grade, 0.26)
    for size in _around(m, 7, 0.2):
        m.add(frond(0.8), (0, 0, 0), (0.04, 0.7 * size, 1.1 * size), paint("6a3040"))


def boulder(m: Mesh, grade: int) -> None:
    m.add(solids.blob(1), (0, 0, 0.3), (0.6, 0.52, 0.68), _ROCK)
    m.add(_PEBBLE, (0.36, -0.25, 0), (0.3, 0.26, 0.36), _ROCK * 0.8)
    for index in range(4):
        with m.at(z=0.35, turn=index * 47, roll=index * 25 - 30):
            m.add(solids.ball(6), (0, 0, 0), (0.02, 0.62, 0.66), worn(CRACK, index / 4))


def stones(m: Mesh, grade: int, count: int = 4, out: float = 0.3, rock: Paint = _ROCK) -> None:
    for size in _around(m, count, out):
        m.add(_PEBBLE, (0, 0, 0), (0.18 * size, 0.14 * size, 0.2 * size), rock * size * 1.15)


def sticks(m: Mesh, grade: int) -> None:
    for size in _around(m, 3, 0.15):
        m.beam((-0.45 * size, 0, 0.04), (0.45, 0.1, 0.2 * size), 0.06, TIMBER * 2.2)
        m.beam((0, 0.05, 0.1), (0.25, -0.2, 0.34 * size), 0.035, TIMBER * 2.2)


def stump(m: Mesh, grade: int) -> None:
    m.lathe((0, 0, -0.2), 0.25, 0.7, ((1.9, 0), (1.15, 0.45), (1, 1)), TIMBER * 1.3, 7)
    m.lathe((0, 0, 0.5), 0.25, 0.02, ((1, 0), (0, 1)), paint("d8b078", Pattern.GRAIN), 7)
