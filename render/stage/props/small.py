"""Things that stand on furniture, and parts that larger models share."""

import math

from render.stage.mesh import Mesh, Mote
from render.stage.paint import (
    BRASS,
    BRIGHTS,
    CLAY,
    FLAME,
    INK,
    IRON,
    LEAVES,
    LINEN,
    MAGIC,
    SOIL,
    STEEL,
    WARM,
    Paint,
    Vector,
)
from render.stage.props.piece import Piece, spread

STOPPED_AT = 6.92
"""The hour on a great clock that does not run."""

_GEM = ((0, 0), (1, 0.35), (0.8, 0.75), (0, 1))
_FLASK = ((1, 0), (1, 0.55), (0.35, 0.72), (0.35, 1), (0, 1))


def books(m: Mesh, p: Piece) -> None:
    for level in range(p.rng.randint(2, 3)):
        with m.at(z=level * 0.06, turn=p.rng.uniform(-25, 25)):
            m.box(0, 0, 0, 0.3, 0.21, 0.058, p.rng.choice(BRIGHTS))
            m.box(0.006, -0.006, 0.012, 0.295, 0.205, 0.034, LINEN)


def papers(m: Mesh, p: Piece) -> None:
    for level in range(3):
        with m.at(level * 0.04 - 0.04, 0, 0.004 + level * 0.004, p.rng.uniform(-30, 30)):
            m.tile(0, 0, 0, 0.2, 0.27, LINEN * (0.7 + 0.1 * level))
            for line in range(4 * (level == 2)):
                m.tile(0, line * 0.05 - 0.07, 0.002, 0.14, 0.012, IRON)


def cup(m: Mesh, p: Piece) -> None:
    r = min(max(p.radius * 0.6, 0.06), 0.17)
    glaze = p.rng.choice((LINEN, CLAY, STEEL, BRASS))
    m.lathe((0, 0, 0), r, 0.13, ((0.7, 0), (1, 0.5), (1, 1), (0.8, 1), (0, 0.5)), glaze)
    m.box(r * 1.15, 0, 0.05, 0.05, 0.02, 0.06, glaze)


def bottle(m: Mesh, p: Piece) -> None:
    glass = p.rng.choice(BRIGHTS).lit(0.25)
    m.lathe((0, 0, 0), 0.06, p.rng.uniform(0.2, 0.3), _FLASK, glass, 6)


def tool(m: Mesh, p: Piece) -> None:
    with m.at(turn=p.rng.uniform(-40, 40)):
        m.box(0, 0, 0, 0.03, 0.22, 0.025, p.rng.choice((STEEL, CLAY, BRASS)))
        m.box(0, 0.11, 0, 0.09, 0.045, 0.04, STEEL)


def crystal(m: Mesh, p: Piece) -> None:
    glow = p.colour or MAGIC
    for lean, height in ((0, 0.42), (32, 0.24), (-36, 0.2)):
        with m.at(roll=lean):
            m.lathe((0, 0, 0), height * 0.22, height, _GEM, glow.lit(1.3), 5)
    m.light((0, 0, 0.3), glow * 1.6, 2.4, halo=0.5)


def hourglass(m: Mesh, p: Piece) -> None:
    for z in (0, 0.5):
        m.rod(0, 0, z, 0.19, 0.04, BRASS)
    for x, y in ((0.16, 0), (-0.16, 0), (0, 0.16)):
        m.rod(x, y, 0, 0.015, 0.5, BRASS)
    glass = ((0.8, 0), (1, 0.2), (0.12, 0.5), (1, 0.8), (0.8, 1))
    m.lathe((0, 0, 0.04), 0.13, 0.46, glass, MAGIC.lit(2))
    m.light((0, 0, 0.3), MAGIC * 3.5, 3.5, halo=0.7)
    m.mote(Mote.SPARK, (0, 0, 0.4), 0.05, MAGIC * 3, 9)


def candle(m: Mesh, p: Piece) -> None:
    m.rod(0, 0, 0, 0.07, 0.03, BRASS)
    m.rod(0, 0, 0, 0.025, 0.2, LINEN.lit(0.5))
    m.lathe((0, 0, 0.2), 0.025, 0.09, _GEM, WARM.lit(6), 4)
    m.light((0, 0, 0.35), WARM * 1.1, 2.2, halo=0.3)


def monitor(m: Mesh, p: Piece) -> None:
    m.rod(0, 0.03, 0, 0.1, 0.14, IRON, 0.3)
    m.box(0, 0, 0.12, 0.5, 0.06, 0.36, IRON)
    screen(m, p, (0, -0.035, 0.15), 0.44, 0.3)


def screen(m: Mesh, p: Piece, at: Vector, w: float, h: float) -> None:
    x, y, z = at
    m.pane(x, y, z, w, h, (MAGIC * 0.2).lit(1.6))
    for middle, _ in spread(h * 0.8, h / 5):
        length = w * p.rng.uniform(0.3, 0.8)
        left = x - w * 0.4 + length / 2
        m.pane(left, y - 0.004, z + h * 0.48 + middle, length, h * 0.06, MAGIC.lit(2))
    m.light((x, y - 0.3, z + h / 2), MAGIC * 0.7, 2)


def plant(m: Mesh, p: Piece) -> None:
    r, rng = min(max(p.radius, 0.12), 0.42), p.rng
    pot = ((0.65, 0), (0.95, 0.8), (1.05, 0.8), (1.05, 1), (0.85, 1), (0.85, 0.9))
    m.lathe((0, 0, 0), r * 0.72, r * 1.1, pot, rng.choice((CLAY, CLAY, LINEN * 0.7, p.cloth)))
    m.rod(0, 0, r * 0.9, r * 0.62, r * 0.1, SOIL)
    if rng.random() < 0.4:
        m.rod(0, 0, r, r * 0.07, r * 1.4, SOIL)
        for level in range(3):
            x, y = (rng.uniform(-0.3, 0.3) * r for _ in "xy")
            m.blob(x, y, r * (2 + level * 0.55), r * (0.8 - level * 0.13), rng.choice(LEAVES))
        return
    for leaf in range(11):
        with m.at(z=r, turn=leaf * 137, roll=6 + leaf * 3.4):
            m.lathe((0, 0, 0), r * 0.2, r * (2.9 - leaf * 0.13), _GEM, rng.choice(LEAVES), 3)


def sign(m: Mesh, p: Piece) -> None:
    m.box(0, 0.04, 0, 0.09, 0.07, 1.3, p.wood * 0.6)
    m.box(0, 0.04, 0, 0.3, 0.3, 0.08, p.wood * 0.5)
    m.box(0, -0.02, 0.85, 0.56, 0.05, 0.5, p.wood)
    m.pane(0, -0.05, 0.9, 0.42, 0.4, LINEN.lit(0.15))
    for line in range(4):
        m.pane(0, -0.055, 0.96 + line * 0.08, 0.22 + line % 2 * 0.1, 0.025, IRON)


def lantern(m: Mesh, at: Vector, size: float, power: float, glow: Paint = WARM) -> None:
    """`at` is the middle of the flame."""
    with m.at(*at, scale=size):
        m.lathe((0, 0, -0.5), 0.5, 1, ((0, 0), (0.7, 0), (1, 1)), glow.lit(4.5), 4)
        m.lathe((0, 0, 0.5), 0.7, 0.5, ((0, 0), (1, 0), (0.2, 0.7), (0, 1)), IRON, 4)
        m.box(0, 0, -0.6, 0.55, 0.55, 0.1, IRON)
    m.light(at, glow * power, 2.2 + power * 0.6, halo=size * 3.2)


def fire(m: Mesh, p: Piece, at: Vector) -> None:
    with m.at(*at):
        for x, _ in spread(0.6, 0.12):
            height = p.rng.uniform(0.3, 0.6) - abs(x) * 0.6
            m.lathe((x, p.rng.uniform(-0.05, 0.05), 0.05), 0.09, height, _GEM, FLAME.lit(4), 4)
        m.box(0, -0.08, 0, 0.7, 0.1, 0.1, SOIL)
        m.light((0, -0.5, 0.4), FLAME * 6, 5)
        m.mote(Mote.HALO, (0, -0.1, 0.3), 0.9, FLAME * 0.6)
        m.mote(Mote.SPARK, (0, -0.1, 0.2), 0.09, FLAME * 3, 8)


def dial(m: Mesh, at: Vector, r: float, hour: float | None, glow: float = 0.25) -> None:
    """A clock's face, upright. With no hour, it marks the place for hands that move."""
    with m.at(*at, pitch=90, scale=r):
        m.rod(0, 0, 0, 1.12, 0.08, BRASS * 0.7)
        m.ring((0, 0, 0.09), 1, 0, (LINEN if glow < 0.5 else Paint(1, 0.76, 0.44)).lit(glow))
        for mark in range(12):
            with m.at(turn=mark * 30):
                m.tile(0, 0.82, 0.11, 0.06 if mark % 3 else 0.11, 0.2, INK)
        if hour is None:
            m.mark()
            return
        for index, turn in enumerate(hand_turns(hour)):
            with m.at(turn=turn):
                hand(m, index)


def hand_turns(hour: float) -> tuple[float, float]:
    return -30 * hour, -360 * hour


def hand(m: Mesh, index: int) -> None:
    """The hour hand is 0 and the minute hand 1."""
    length, width = ((0.52, 0.12), (0.78, 0.08))[index]
    m.tile(0, length / 2 - 0.06, 0.13, width, length + 0.12, INK)


def gear(m: Mesh, at: Vector, r: float, metal: Paint) -> None:
    """Upright."""
    with m.at(*at, pitch=90):
        m.lathe((0, 0, 0), r, 0.1, ((1, 0), (1, 1), (0.74, 1), (0.74, 0)), metal, 20)
        m.rod(0, 0, -0.1, r * 0.17, 0.28, metal * 0.6)
        teeth = round(r * 20) + 4
        for tooth in range(teeth):
            with m.at(turn=tooth * 360 / teeth):
                m.box(0, r + 0.03, 0, math.pi * r / teeth, 0.12, 0.095, metal)
        for spoke in range(3):
            with m.at(turn=spoke * 60 + r * 90):
                m.box(0, 0, 0.01, r * 0.11, r * 1.6, 0.07, metal * 0.85)


def clutter(m: Mesh, p: Piece, z: float, *choices: str) -> None:
    """Scatter small things over a top, unless the pack has its own for it."""
    builders = {"books": books, "papers": papers, "cup": cup, "bottle": bottle, "tool": tool}
    builders |= {"candle": candle, "plant": plant}
    first = p.rng.randrange(len(choices))
    for index, (x, _) in enumerate([] if p.bare else spread(p.w - 0.2, 0.45)):
        with m.at(x, p.rng.uniform(-0.15, 0.15) * p.d, z):
            builders[choices[(first + index) % len(choices)]](m, Piece(0.25, 0.25, p.theme, p.rng))


def bundle(m: Mesh, cloth: Paint) -> None:
    sack = ((0.6, 0), (1, 0.2), (0.9, 0.5), (0.25, 0.78), (0.5, 1), (0, 0.9))
    m.lathe((0, 0, 0.02), 0.2, 0.38, sack, cloth.lit(0.15))
    m.rod(0, 0, 0.29, 0.07, 0.04, BRASS)
    m.mote(Mote.SPARK, (0, 0, 0.35), 0.05, BRASS * 4, 3)
