"""Street furniture, and the harbour."""

from render.stage import solids
from render.stage.mesh import Mesh
from render.stage.paint import (
    BRIGHTS,
    INK,
    IRON,
    LEAVES,
    LINEN,
    STONE,
    TIMBER,
    Pattern,
    paint,
)
from render.stage.props import small
from render.stage.props.masonry import CANDLELIGHT, DRESSING
from render.stage.props.piece import Piece, spread

WATER_LEVEL = -0.55
_COBBLES = paint("948884", Pattern.COBBLES)


def lamppost(m: Mesh, p: Piece) -> None:
    post = ((1, 0), (1, 0.1), (0.55, 0.13), (0.5, 0.3), (0.3, 0.33), (0.26, 1))
    m.lathe((0, 0, 0), 0.2, 2.45, post, IRON, 6)
    m.box(0, 0, 2.2, 0.55, 0.04, 0.04, IRON)
    small.lantern(m, (0, 0, 2.65), 0.36, 7.5, CANDLELIGHT)


def fountain(m: Mesh, p: Piece) -> None:
    r, stone, water = p.radius * 1.04, STONE.on(Pattern.PLASTER), paint("58a0c0", Pattern.NOISE)
    m.lathe(
        (0, 0, 0), r, 0.5, ((1, 0), (0.96, 0.75), (1, 0.8), (1, 1), (0.82, 1), (0.82, 0.5)), stone
    )
    m.ring((0, 0, 0.36), r * 0.86, 0, water.lit(0.35))
    stem = ((0.3, 0), (0.14, 0.3), (0.16, 0.65), (0.9, 0.9), (1, 1), (0.85, 1), (0, 0.9))
    m.lathe((0, 0, 0.3), r * 0.45, 0.9, stem, stone)
    m.ring((0, 0, 1.18), r * 0.38, 0, water.lit(0.35))
    with m.at(z=1.15, scale=1.3):
        small.hourglass(m, p)


def stall(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 0, p.w - 0.15, p.d - 0.15, 0.8, p.wood.on(Pattern.PLANKS))
    for index, (x, w) in enumerate(spread(p.w + 0.2, 0.4)):
        stripe = LINEN if index % 2 else p.cloth
        with m.at(x, 0, 2.3, pitch=15):
            m.box(0, 0, 0, w, p.d + 0.4, 0.04, stripe)
        m.box(x, -p.d / 2 - 0.19, 2.12 - (p.d + 0.4) * 0.13, w, 0.03, 0.2, stripe)
    for x in (0.1 - p.w / 2, p.w / 2 - 0.1):
        for y in (0.1 - p.d / 2, p.d / 2 - 0.1):
            m.box(x, y, 0, 0.09, 0.09, 2.3 + y * 0.26, TIMBER)
    for x, w in spread(p.w - 0.4, 0.7):
        fruit = p.rng.choice((BRIGHTS[0], BRIGHTS[3], LEAVES[3]))
        m.box(x, -p.d / 5, 0.8, w - 0.08, p.d / 2, 0.1, TIMBER * 1.5)
        for _ in range(7):
            at = x + p.rng.uniform(-0.2, 0.2), -p.d * p.rng.uniform(0, 0.4), 0.97
            m.add(solids.ball(4), at, (0.12, 0.12, 0.11), fruit)
    small.lantern(m, (0, -p.d / 3, 1.75), 0.18, 2)


def fence(m: Mesh, p: Piece) -> None:
    for x, w in spread(p.w, 1.25):
        for end in (x - w / 2 + 0.07, *([x + w / 2 - 0.07] if x + w > p.w / 2 else [])):
            with m.at(end, roll=p.rng.uniform(-4, 4)):
                m.box(0, 0, 0, 0.13, 0.13, p.rng.uniform(0.8, 0.95), p.wood * 0.8)
        for z in (0.3, 0.62):
            rise = p.rng.uniform(-0.04, 0.04)
            m.beam((x - w / 2, 0, z - rise), (x + w / 2, 0, z + rise), 0.08, p.wood)


def boat(m: Mesh, p: Piece) -> None:
    hull = solids.lathe(
        ((0.5, 0), (0.88, 0.5), (1, 1), (0.9, 1), (0.7, 0.45), (0, 0.45)), 10, False
    )
    with m.at(z=WATER_LEVEL - 0.1, turn=12):
        m.add(hull, (0, 0, 0), (p.w * 0.46, p.d * 0.36, 0.55), p.cloth.on(Pattern.GRAIN))
        for x in (-0.18, 0.18):
            m.box(x * p.w, 0, 0.42, 0.28, p.d * 0.56, 0.05, p.wood * 1.4)
        m.beam((-p.w * 0.3, 0.1, 0.5), (p.w * 0.4, -0.3, 0.65), 0.05, p.wood)


def paving(m: Mesh, p: Piece) -> None:
    stone = p.colour.on(Pattern.COBBLES) if p.colour else _COBBLES
    m.tile(0, 0, 0.015, p.w, p.d, stone)


def quay(m: Mesh, p: Piece) -> None:
    """It faces the water."""
    m.box(0, 0, -3, p.w, p.d, 3.015, STONE * 0.8)
    m.tile(0, 0, 0.02, p.w, p.d, _COBBLES.on(Pattern.FLAGS))
    m.box(0, 0.15 - p.d / 2, -0.12, p.w + 0.1, 0.42, 0.17, DRESSING * 0.6)
    for x, _ in spread(p.w, 4):
        m.rod(x, -p.d / 2 - 0.14, -1.5, 0.13, 2, TIMBER)


def jetty(m: Mesh, p: Piece) -> None:
    for x, w in spread(p.w, 0.33):
        m.box(
            x,
            0,
            -0.07,
            w - 0.03,
            p.d + p.rng.uniform(0, 0.2),
            0.09,
            p.wood * p.rng.uniform(0.7, 1.2),
        )
    for x, w in spread(p.w, 2):
        for y in (-p.d / 2 - 0.1, p.d / 2 + 0.1):
            m.rod(x + w / 2, y, -1.2, 0.11, 1.75, TIMBER)
    m.rod(p.w / 2, p.d / 2 + 0.1, 0, 0.05, 1.9, INK)
    small.lantern(m, (p.w / 2, p.d / 2 + 0.1, 2), 0.26, 4, CANDLELIGHT)
