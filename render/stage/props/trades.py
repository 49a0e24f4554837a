"""The fittings of workshops, and the emblems that hang outside them."""

from collections.abc import Callable

from domain.space.look import Emblem
from render.stage import solids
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
    STEEL,
    STONE,
    TIMBER,
    Pattern,
    paint,
)
from render.stage.props import small
from render.stage.props.masonry import ARCH, DRESSING, RUBBLE, THATCH
from render.stage.props.piece import Piece, spread

_CRUST, _SACKING = paint("d09850"), paint("c0a878", Pattern.PLASTER)
_ANVIL = solids.prism(((-0.2, 0), (0.25, 0), (0.6, 1), (-0.4, 1)))


def anvil(m: Mesh, p: Piece) -> None:
    m.rod(0, 0, 0, 0.29, 0.45, p.wood * 0.7)
    m.box(0, 0, 0.45, 0.36, 0.24, 0.1, IRON * 2)
    m.box(0, 0, 0.55, 0.18, 0.14, 0.08, IRON * 2)
    m.add(_ANVIL, (0, 0, 0.62), (0.75, 0.22, 0.18), STEEL * 0.5)
    m.box(0, 0, 0.8, 0.32, 0.05, 0.025, FLAME.lit(3))


def forge(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 0, p.w - 0.1, p.d - 0.1, 0.75, RUBBLE * 0.7)
    m.box(0, p.d / 2 - 0.15, 0.75, p.w - 0.1, 0.2, 1.1, RUBBLE * 0.25)
    m.tile(0, 0, 0.76, p.w - 0.5, p.d - 0.4, (FLAME * 0.6).lit(2.5).on(Pattern.COBBLES))
    m.add(solids.hip(0.3), (0, 0.05, 1.8), (p.w, p.d - 0.1, 0.9), IRON * 2)
    m.box(0, 0.1, 2.2, p.w * 0.35, p.d * 0.45, 0.95, IRON * 2)
    small.fire(m, p, (0, 0, 0.72))


def oven(m: Mesh, p: Piece) -> None:
    brick = CLAY.on(Pattern.BRICKS)
    m.box(0, 0, 0, p.w - 0.06, p.d - 0.06, 0.7, STONE)
    m.add(ARCH, (0, 0, 0.7), (p.w - 0.2, p.d - 0.16, 1.5), brick)
    m.add(ARCH, (0, -0.02, 0.72), (1.1, p.d - 0.16, 0.9), INK * 2)
    m.add(ARCH, (0, -0.03, 0.74), (0.85, p.d - 0.16, 0.65), FLAME.lit(3))
    m.box(0, 0.1, 2, 0.6, 0.5, 1.15, brick * 0.8)
    m.light((0, -p.d / 2 - 0.4, 1), FLAME * 5, 4.5, halo=0.7)


def loaf(m: Mesh, p: Piece) -> None:
    m.ball(0, 0, 0.07, (0.125, 0.075, 0.07), _CRUST * p.rng.uniform(0.7, 1.1))


def loaves(m: Mesh, p: Piece) -> None:
    for side in (-1, 1):
        m.box(side * (p.w / 2 - 0.06), 0, 0, 0.07, p.d * 0.7, 1.6, p.wood * 0.7)
    for z in (0.35, 0.85, 1.35):
        m.box(0, 0, z, p.w - 0.1, p.d * 0.7, 0.05, p.wood)
        for x, _ in spread(p.w - 0.25, 0.4):
            with m.at(x, -0.1, z + 0.03, p.rng.uniform(-40, 40), scale=1.5):
                loaf(m, p)


def cauldron(m: Mesh, p: Piece) -> None:
    r, brew = min(p.radius, 0.5), p.colour or paint("70e088")
    pot = ((0.4, 0), (0.95, 0.25), (1, 0.6), (0.8, 0.92), (0.9, 1), (0.75, 1), (0.75, 0.8))
    m.lathe((0, 0, 0.15), r, 0.65, pot, IRON * 1.5, 10)
    m.rod(0, 0, 0, r * 0.5, 0.17, FLAME.lit(2.5))
    m.ring((0, 0, 0.72), r * 0.78, 0, brew.lit(1.6))
    m.light((0, 0, 1.1), brew * 2.2, 3.2, halo=0.5)
    m.mote(Mote.STEAM, (0, 0, 0.8), 0.25, brew, 5)


def rack(m: Mesh, p: Piece) -> None:
    """Of blades and spears."""
    m.box(0, 0, 0, p.w - 0.1, p.d * 0.6, 0.22, p.wood * 0.6)
    m.box(0, 0.12, 1.05, p.w - 0.1, 0.07, 0.1, p.wood)
    for side in (-1, 1):
        m.box(side * (p.w / 2 - 0.1), 0.12, 0, 0.09, 0.09, 1.3, p.wood * 0.6)
    for index, (x, _) in enumerate(spread(p.w - 0.35, 0.28)):
        hilt = 1.6 if index % 2 else 0.5
        m.box(x, 0.04, 0.2, 0.04, 0.04, hilt - 0.2, TIMBER * 1.6)
        m.box(x, 0.04, hilt, 0.1 if index % 2 else 0.22, 0.05, 0.04, BRASS)
        m.lathe(
            (x, 0.04, hilt), 0.05, 0.3 if index % 2 else 0.95, ((1, 0), (1, 0.8), (0, 1)), STEEL, 4
        )


def hat(m: Mesh, p: Piece) -> None:
    m.lathe((0, 0, 0), 0.17, 0.2, ((0, 0), (1, 0), (0.58, 0.1), (0.52, 1), (0, 1)), p.cloth)


def mannequin(m: Mesh, p: Piece) -> None:
    m.rod(0, 0, 0, 0.28, 0.1, p.wood * 0.6, 0.5)
    m.rod(0, 0, 0, 0.035, 1.55, p.wood)
    coat = solids.lathe(((0, 0), (1, 0), (0.62, 0.55), (0.9, 0.9), (0.25, 1)), 8, False)
    m.add(coat, (0, 0, 0.45), (0.34, 0.25, 1), p.cloth.on(Pattern.WEAVE))
    m.ball(0, 0, 1.57, 0.11, p.wood * 1.6)
    with m.at(z=1.63, scale=1.3):
        hat(m, p)


def loom(m: Mesh, p: Piece) -> None:
    for side in (-1, 1):
        m.box(side * (p.w / 2 - 0.1), 0, 0, 0.12, p.d * 0.8, 0.2, p.wood * 0.6)
        m.box(side * (p.w / 2 - 0.1), 0, 0, 0.1, 0.1, 1.9, p.wood)
    for z in (0.3, 1.1, 1.7):
        m.box(0, 0, z, p.w - 0.1, 0.09, 0.09, p.wood * 1.3)
    m.box(0, 0, 0.35, p.w - 0.4, 0.03, 0.78, p.cloth.on(Pattern.WEAVE))
    for x, _ in spread(p.w - 0.4, 0.09):
        m.pane(x, 0, 1.1, 0.02, 0.62, LINEN)


def sacks(m: Mesh, p: Piece) -> None:
    shape = ((0.7, 0), (1, 0.2), (0.9, 0.62), (0.25, 0.86), (0.4, 1), (0, 0.95))
    for x, _ in spread(p.w - 0.1, 0.48):
        for y, _ in spread(p.d - 0.1, 0.48):
            cloth = _SACKING * p.rng.uniform(0.7, 1.2)
            m.lathe((x, y, 0), 0.27, p.rng.uniform(0.5, 0.85), shape, cloth, 6)


def hay(m: Mesh, p: Piece) -> None:
    for x, w in spread(p.w, 1):
        for y, d in spread(p.d, 1):
            for level in range(p.rng.randint(1, 2)):
                with m.at(x, y, level * 0.5, p.rng.uniform(-7, 7)):
                    m.box(0, 0, 0, w * 0.88, d * 0.84, 0.5, THATCH * p.rng.uniform(1, 1.5))
                    m.box(0, 0, 0, 0.04, d * 0.86, 0.51, TIMBER)


def millstone(m: Mesh, p: Piece) -> None:
    m.rod(0, 0, 0, p.radius * 0.98, 0.5, p.wood.on(Pattern.PANELS))
    m.rod(0, 0, 0.5, p.radius * 0.8, 0.3, DRESSING * 0.8)
    m.rod(0, 0, 0.8, 0.12, 2.3, TIMBER)
    with m.at(z=2.4, pitch=-90):
        small.gear(m, (0, 0, 0), p.radius * 0.65, p.wood)


def altar(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 0, p.w - 0.2, p.d - 0.2, 0.85, DRESSING)
    m.box(0, 0, 0.85, p.w - 0.04, p.d - 0.04, 0.1, DRESSING * 1.2)
    m.box(0, 0, 0.4, p.w * 0.35, p.d, 0.56, p.cloth.on(Pattern.WEAVE))
    with m.at(z=0.96, scale=1.5):
        small.hourglass(m, p)
    for x in (-0.42, -0.3, 0.3, 0.42):
        with m.at(x * p.w, 0, 0.95, scale=1.6):
            small.candle(m, p)


def telescope(m: Mesh, p: Piece) -> None:
    for turn in (0, 120, 240):
        with m.at(turn=turn):
            m.beam((0, 0.4, 0), (0, 0, 1.15), 0.05, p.wood)
    with m.at(z=1.2, turn=30, pitch=-58):
        m.rod(0, 0, -0.45, 0.065, 1.25, BRASS, 1.8)


def fish(m: Mesh, p: Piece) -> None:
    m.ball(-0.03, 0, 0.14, (0.125, 0.03, 0.06), STEEL)
    with m.at(0.19, 0, 0.14, roll=-90):
        m.add(solids.GABLE, (0, 0, 0), (0.14, 0.02, 0.12), STEEL * 0.7)


def nets(m: Mesh, p: Piece) -> None:
    for x in (0.08 - p.w / 2, p.w / 2 - 0.08):
        m.box(x, 0, 0, 0.1, 0.1, 1.9, TIMBER)
    m.box(0, 0, 1.75, p.w, 0.06, 0.06, TIMBER * 1.5)
    for x, _ in spread(p.w - 0.3, 0.2):
        m.box(x, 0, 0.3, 0.02, 0.02, 1.45, _SACKING)
    for z, _ in spread(1.4, 0.2):
        m.box(0, 0, 1 + z, p.w - 0.3, 0.02, 0.02, _SACKING)
    for x, _ in spread(p.w - 0.6, 0.6):
        with m.at(x - 0.25, -0.06, 1.3, roll=90, scale=1.8):
            fish(m, p)


def _dial(m: Mesh, p: Piece) -> None:
    for turn in (0, 180):
        with m.at(turn=turn):
            small.dial(m, (0, 0, 0.15), 0.14, small.STOPPED_AT)


def _mug(m: Mesh, p: Piece) -> None:
    m.rod(0, 0, 0, 0.085, 0.2, BRASS)
    m.ball(0, 0, 0.21, (0.1, 0.1, 0.05), LINEN)
    m.box(0.11, 0, 0.05, 0.07, 0.03, 0.11, BRASS * 0.7)


def _hammer(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 0, 0.035, 0.035, 0.26, BRIGHTS[7])
    m.box(0, 0, 0.18, 0.2, 0.08, 0.09, STEEL)


def _flask(m: Mesh, p: Piece) -> None:
    m.ball(0, 0, 0.1, 0.1, LEAVES[3].lit(1.5))
    m.rod(0, 0, 0.17, 0.035, 0.11, LINEN)


_EMBLEMS: dict[Emblem, Callable[[Mesh, Piece], None]] = {
    "clock": _dial,
    "mug": _mug,
    "hammer": _hammer,
    "flask": _flask,
    "loaf": loaf,
    "hat": hat,
    "fish": fish,
    "books": small.books,
}


def hang_emblem(m: Mesh, p: Piece, emblem: Emblem) -> None:
    """In a hoop, on a bracket at the right of the front."""
    with m.at(min(p.w / 2 - 0.3, 2.2), -p.d / 2 - 0.95, 3.05, turn=90):
        m.box(0.3, 0, 0.95, 1.6, 0.06, 0.06, IRON)
        with m.at(0, 0.025, 0.45, pitch=90):
            hoop = ((1, 0), (1, 1), (0.88, 1), (0.88, 0), (1, 0))
            m.lathe((0, 0, 0), 0.52, 0.05, hoop, BRASS.lit(0.3), 12)
        with m.at(z=0.14, scale=2.3):
            _EMBLEMS[emblem](m, p)
