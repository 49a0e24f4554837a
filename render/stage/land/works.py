"""What someone has built: shrines, markers, fires and blocks."""

import math
from itertools import pairwise
from random import Random

from render.land.projection import BLOCK_HEIGHT
from render.stage import solids
from render.stage.land.parts import CRACK, flame, worn
from render.stage.mesh import Mesh, Mote
from render.stage.paint import FLAME, INK, MAGIC, STONE, TIMBER, WARM, Paint, Pattern, paint

_TONGUE = solids.lathe(((0, 0), (1, 0.22), (0.55, 0.55), (0, 1)), 5, True)
_GLASS = ((0, 0), (1, 0), (0.15, 0.5), (1, 1), (0, 1))


def shrine(m: Mesh, grade: int, sand: Paint | None = None) -> None:
    m.box(0, 0, -0.3, 0.9, 0.9, 0.48, STONE * 0.8)
    m.box(0, 0, 0.18, 0.6, 0.6, 0.72, STONE)
    m.box(0, 0, 0.9, 0.76, 0.76, 0.1, STONE * 1.15)
    for x, y in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        m.box(x * 0.28, y * 0.28, 1, 0.08, 0.08, 0.66, TIMBER)
    roof = ((0, 0), (1, 0), (0.4, 0.4), (0, 1))
    m.lathe((0, 0, 1.66), 0.74, 0.6, roof, paint("3f6a78", Pattern.SHINGLES), 4)
    m.lathe((0, 0, 1.04), 0.16, 0.5, _GLASS, sand or MAGIC.lit(5), 6)


def spent_shrine(m: Mesh, grade: int) -> None:
    shrine(m, grade, paint("6a7078"))


def door(m: Mesh, grade: int) -> None:
    """With no house to it. Light comes through the gaps, from wherever it leads."""
    m.box(0, 0, -0.3, 1.9, 1.0, 0.42, STONE * 0.8)
    for side in (-1, 1):
        m.box(side * 0.68, 0, 0.1, 0.26, 0.4, 2.2, STONE)
    m.box(0, 0, 2.3, 1.8, 0.52, 0.26, STONE * 1.15)
    m.box(0, 0, 0.1, 1.1, 0.06, 2.2, WARM.lit(4))
    m.box(0, 0, 0.17, 0.98, 0.14, 2.07, paint("2f6f78", Pattern.GRAIN))
    m.box(0.34, 0, 1.1, 0.09, 0.26, 0.09, paint("e8c468"))
    m.lathe((0, 0, 2.56), 0.16, 0.5, _GLASS, MAGIC.lit(5), 6)


def marker(m: Mesh, grade: int) -> None:
    m.blob(0, 0, 0, 0.26, STONE.on(Pattern.NOISE), 0.8)
    m.box(0, 0, 0, 0.13, 0.13, 2, TIMBER * 1.4)
    for index, turn in enumerate((12, 160)):
        with m.at(z=1.72 - index * 0.3, turn=turn):
            m.box(0.22, -0.08, 0, 0.7, 0.04, 0.2, paint("c8a870", Pattern.GRAIN))
            with m.at(0.57, -0.08, 0.1, roll=45):
                m.box(0, 0, -0.07, 0.14, 0.038, 0.14, paint("a83a32"))


def campfire(m: Mesh, grade: int) -> None:
    m.lathe((0, 0, -0.1), 0.42, 0.16, ((1, 0), (1, 0.8), (0, 1)), INK, 8)
    for index in range(9):
        with m.at(turn=index * 40):
            m.blob(0.42, 0, 0.05, 0.12 + index % 3 * 0.014, STONE.on(Pattern.NOISE) * 0.7, 0.85)
    for index in range(5):
        with m.at(turn=index * 72):
            m.beam((0.32, 0, 0.04), (0.03, 0.04, 0.38), 0.08, TIMBER * 0.7)
            tongue = (0.13, 0.13, 0.5 + index * 0.07)
            m.add(_TONGUE, (0.12, 0.06, 0.08), tongue, flame(Paint(1, 0.16 + index * 0.03, 0.02)))
    m.add(_TONGUE, (0, 0, 0.12), (0.16, 0.16, 0.95), flame(Paint(1, 0.42, 0.07)))


def embers(m: Mesh) -> None:
    """What rises from a fire."""
    m.mote(Mote.HALO, (0, 0, 0.5), 1.1, FLAME * 0.4)
    m.mote(Mote.SPARK, (0, 0, 0.8), 0.03, WARM * 6, 10)
    m.mote(Mote.SMOKE, (0, 0, 1.1), 0.3, INK, 7)


def _cracks(m: Mesh) -> None:
    """On the sides and the top, more of them as the block's integrity goes."""
    rng = Random(5)
    for face in range(5):
        top = face == 4
        with m.at(0, 0, BLOCK_HEIGHT - 0.5) if top else m.at(turn=face * 90):
            for index in range(4):
                x, ends = rng.uniform(-0.35, 0.35), (-0.45, 0.45) if top else (0.02, 0.48)
                steps = (ends[0] + (ends[1] - ends[0]) * n / 3 for n in range(4))
                line = [(x + rng.uniform(-0.1, 0.1), along) for along in steps]
                points = [(u, v, 0.495) if top else (u, -0.495, v) for u, v in line]
                for a, b in pairwise(points):
                    m.beam(a, b, 0.022, worn(CRACK, index / 4))


def _footing(m: Mesh, colour: Paint) -> None:
    """It reaches down to a slope, or lies hidden in the block below."""
    m.box(0, 0, -BLOCK_HEIGHT + 0.02, 0.9, 0.9, BLOCK_HEIGHT, colour * 0.6)


def soil_block(m: Mesh, grade: int) -> None:
    earth = paint("7a5a3c", Pattern.NOISE)
    shape = ((0.96, 0), (1, 0.15), (1, 0.85), (0.93, 1), (0, 1))
    m.lathe((0, 0, 0), math.sqrt(0.5), BLOCK_HEIGHT, shape, earth, 4)
    _footing(m, earth)
    if grade == 0:
        _cracks(m)


def wood_block(m: Mesh, grade: int) -> None:
    m.box(0, 0, 0, 0.98, 0.98, BLOCK_HEIGHT, paint("b08450", Pattern.PLANKS))
    for x, y in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        m.box(x * 0.44, y * 0.44, 0, 0.13, 0.13, BLOCK_HEIGHT + 0.004, TIMBER * 1.6)
    _footing(m, TIMBER)
    if grade == 0:
        _cracks(m)


def stone_block(m: Mesh, grade: int) -> None:
    m.box(0, 0, 0, 1, 1, BLOCK_HEIGHT, STONE * 1.15)
    _footing(m, STONE)
    if grade == 0:
        _cracks(m)
