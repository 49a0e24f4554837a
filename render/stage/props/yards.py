"""What stands in gardens, fields and lanes."""

from render.stage import solids
from render.stage.mesh import Mesh
from render.stage.paint import (
    BRASS,
    BRIGHTS,
    CLAY,
    INK,
    IRON,
    LEAVES,
    LINEN,
    SOIL,
    TIMBER,
    Pattern,
)
from render.stage.props import trades
from render.stage.props.masonry import ARCH, DRESSING, RUBBLE, THATCH
from render.stage.props.piece import Piece, spread

_HEAD = ((0.5, 0), (1, 0.55), (0, 1))


def well(m: Mesh, p: Piece) -> None:
    r = p.radius * 0.92
    m.lathe((0, 0, 0), r, 0.8, ((1, 0), (1, 1), (0.72, 1), (0.72, 0.3)), RUBBLE * 1.2, 10)
    m.ring((0, 0, 0.35), r * 0.75, 0, INK)
    for side in (-1, 1):
        m.box(side * r * 0.86, 0, 0.8, 0.13, 0.13, 1.4, TIMBER)
    m.box(0, 0, 1.6, r * 2.1, 0.1, 0.1, p.wood)
    m.box(0, 0, 1.2, 0.03, 0.03, 0.4, LINEN * 0.5)
    m.rod(0, 0, 0.95, 0.13, 0.25, p.wood, 1.25)
    with m.at(z=2.1, turn=90):
        roof = (p.colour or CLAY).on(Pattern.SHINGLES)
        m.add(solids.GABLE, (0, 0, 0), (r * 2, r * 2.4, 0.7), roof)
        m.box(0, 0, -0.05, r * 1.9, r * 2.3, 0.05, TIMBER)


def wall(m: Mesh, p: Piece) -> None:
    d = min(p.d, 0.65)
    m.box(0, 0, -0.9, p.w, d, 1.8, RUBBLE)
    m.box(0, 0, 0.9, p.w, d + 0.12, 0.12, DRESSING * 0.65)
    for x in (0.4 - p.w / 2, p.w / 2 - 0.4):
        m.box(x, 0, -0.9, 0.85, d + 0.2, 2.15, RUBBLE * 0.9)
        m.add(solids.hip(0), (x, 0, 1.25), (1, d + 0.35, 0.3), DRESSING * 0.65)


def crops(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 0, p.w - 0.1, p.d - 0.1, 0.12, (SOIL * 1.8).on(Pattern.NOISE))
    for y, _ in spread(p.d - 0.2, 0.8):
        leaves, h = p.colour or p.rng.choice((*LEAVES, BRIGHTS[3])), p.rng.uniform(0.3, 0.6)
        for x, _ in spread(p.w - 0.3, 0.6):
            with m.at(x, y, 0.1, p.rng.uniform(0, 90), scale=p.rng.uniform(0.75, 1.15)):
                m.lathe((0, 0, 0), 0.27, h, _HEAD, leaves * p.rng.uniform(0.8, 1.3), 4)


def haystack(m: Mesh, p: Piece) -> None:
    rick = ((0.85, 0), (1, 0.3), (0.85, 0.55), (0.4, 0.85), (0, 1))
    m.lathe((0, 0, 0), p.radius, p.radius * 2.1, rick, THATCH * 1.3, 9)
    m.box(0, 0, p.radius * 2, 0.06, 0.06, 0.6, TIMBER)


def cart(m: Mesh, p: Piece) -> None:
    w, d = p.w * 0.62, p.d * 0.7
    with m.at(-p.w * 0.17):
        m.box(0, 0, 0.5, w, d, 0.4, p.wood.on(Pattern.PLANKS))
        with m.at(z=0.7):
            trades.sacks(m, Piece(w, d, p.theme, p.rng))
        for side in (-1, 1):
            m.beam((0, side * d * 0.4, 0.6), (p.w * 0.65, side * d * 0.4, 0.25), 0.07, TIMBER)
            with m.at(0, side * (d / 2 + 0.06) + 0.04, 0.48, pitch=90):
                rim = ((1, 0), (1, 1), (0.82, 1), (0.82, 0), (1, 0))
                m.lathe((0, 0, 0), 0.48, 0.08, rim, TIMBER, 10)
                for turn in (0, 60, 120):
                    with m.at(turn=turn):
                        m.box(0, 0, 0.02, 0.05, 0.85, 0.04, p.wood)


def logs(m: Mesh, p: Piece) -> None:
    for level in range(3):
        for x, _ in spread(p.w - level * 0.34, 0.34):
            with m.at(x, p.d * 0.4, 0.16 + level * 0.28, pitch=90):
                m.lathe((0, 0, 0), 0.17, p.d * 0.8, ((1, 0), (1, 1)), TIMBER * 1.2, 5)
                m.lathe((0, 0, 0), 0.17, 1, ((0, 0), (1, 0)), p.wood * 2, 5)
                m.lathe((0, 0, p.d * 0.8), 0.17, 1, ((1, 0), (0, 0)), p.wood * 2, 5)


def washing(m: Mesh, p: Piece) -> None:
    for x in (0.08 - p.w / 2, p.w / 2 - 0.08):
        m.box(x, 0, 0, 0.09, 0.09, 2, TIMBER)
    m.box(0, 0, 1.88, p.w - 0.1, 0.02, 0.02, LINEN * 0.5)
    for x, w in spread(p.w - 0.4, 0.85):
        cloth, drop = p.rng.choice((LINEN, LINEN, *BRIGHTS[:5])), p.rng.uniform(0.7, 1.4)
        with m.at(x, 0, 1.9, pitch=p.rng.uniform(3, 14)):
            m.box(0, 0, -drop, w * 0.82, 0.03, drop, cloth)


def grave(m: Mesh, p: Piece) -> None:
    m.box(0, -0.1, 0, 0.55, p.d * 0.75, 0.1, RUBBLE * 0.7)
    with m.at(0, p.d * 0.35, 0, roll=p.rng.uniform(-7, 7), pitch=p.rng.uniform(-6, 6)):
        m.add(ARCH, (0, 0, 0), (0.6, 0.14, p.rng.uniform(0.7, 1)), DRESSING * 0.55)


def signpost(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 0, 0.13, 0.13, 2.3, TIMBER)
    finger = solids.prism(((0, 0), (0.85, 0), (1, 0.5), (0.85, 1), (0, 1)))
    for level, turn in enumerate((10, 165, 280)):
        with m.at(z=1.45 + level * 0.27, turn=turn):
            m.add(finger, (0, 0, 0), (0.8, 0.05, 0.21), LINEN.on(Pattern.GRAIN) * 0.7)
            m.box(0.4, 0, 0.08, 0.5, 0.06, 0.04, IRON)


def sundial(m: Mesh, p: Piece) -> None:
    stem = ((1, 0), (1, 0.1), (0.4, 0.2), (0.4, 0.8), (1, 0.92), (1, 1), (0, 1))
    m.lathe((0, 0, 0), 0.42, 0.9, stem, DRESSING * 0.8)
    m.ring((0, 0, 0.91), 0.34, 0, BRASS)
    m.add(solids.prism(((-1, 0), (1, 0), (1, 1))), (0, 0, 0.91), (0.22, 0.02, 0.28), BRASS * 0.6)
