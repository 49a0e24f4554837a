"""Buildings and street furniture."""

import math

from render.stage import solids
from render.stage.mesh import Mesh, Mote
from render.stage.paint import (
    BLOSSOMS,
    BRASS,
    BRIGHTS,
    CLAY,
    INK,
    IRON,
    LEAVES,
    LINEN,
    STONE,
    TIMBER,
    Pattern,
    paint,
    paints,
)
from render.stage.props import nature, small
from render.stage.props.piece import Piece, spread

WATER_LEVEL = -0.55
_PLASTERS = paints("e2cfa8 e8d8c0 dcc0a0 d8ccb4")
_CANDLELIGHT = paint("ffa548")
_COBBLES = paint("948884", Pattern.COBBLES)


def _window(m: Mesh, p: Piece, x: float, z: float, shutters: bool = False) -> None:
    glow = p.rng.uniform(0.9, 2.1)
    m.box(x, 0, z - 0.07, 0.78, 0.12, 1.04, TIMBER)
    m.pane(x, -0.07, z, 0.62, 0.9, _CANDLELIGHT.lit(glow))
    m.pane(x, -0.08, z, 0.06, 0.9, TIMBER)
    m.pane(x, -0.08, z + 0.48, 0.62, 0.06, TIMBER)
    m.light((x, -0.6, z + 0.3), _CANDLELIGHT * (0.45 * glow), 2.6)
    if shutters:
        for side in (-1, 1):
            m.box(x + side * 0.55, 0, z - 0.03, 0.3, 0.1, 0.96, p.cloth.on(Pattern.PANELS))
        m.box(x, -0.14, z - 0.27, 0.9, 0.24, 0.2, TIMBER * 1.6)
        blossom = p.rng.choice(BLOSSOMS)
        for dx, _ in spread(0.8, 0.27):
            m.blob(x + dx, -0.16, z - 0.03, 0.15, LEAVES[0], 0.7)
            nature.bloom(m, (x + dx, -0.26, z + 0.03), blossom)


def _storey(m: Mesh, p: Piece, w: float, d: float, z: float, h: float, ground: bool) -> None:
    for turn, length, depth in ((0, w, d), (90, d, w), (180, w, d), (270, d, w)):
        with m.at(turn=turn), m.at(y=-depth / 2):
            for level in (z, z + h - 0.18):
                m.box(0, 0, level, length + 0.14, 0.14, 0.18, TIMBER)
            m.box(-length / 2, 0, z, 0.22, 0.22, h, TIMBER)
            count = max(1, round(length / 1.5)) | 1
            for index, (x, bay) in enumerate(spread(length, length / count)):
                if ground and turn == 0 and index == count // 2:
                    m.box(x, 0, 0, 1.1, 0.2, 2.05, (p.cloth * 0.6).on(Pattern.PANELS))
                elif turn != 180 and (index % 2 == 0) == (count != 5 or not ground):
                    _window(m, p, x, z + 0.8, shutters=ground and turn == 0)
                else:
                    lean = bay / 2 * (1 if x <= 0 else -1)
                    m.beam((x - lean, 0, z + 0.1), (x + lean, 0, z + h - 0.1), 0.12, TIMBER)
                    if not ground:
                        m.beam((x + lean, 0, z + 0.1), (x - lean, 0, z + h - 0.1), 0.11, TIMBER)
                if index:
                    m.box(x - bay / 2, 0, z, 0.13, 0.13, h, TIMBER)


def _roof(m: Mesh, p: Piece, w: float, d: float, rise: float) -> None:
    """Gables to the front and back."""
    slope, pitch = math.hypot(w / 2, rise) + 0.55, math.degrees(math.atan2(rise, w / 2))
    tiles = (p.colour or CLAY).on(Pattern.SHINGLES)
    m.box(0, 0, rise + 0.02, 0.26, d + 0.9, 0.22, tiles.on(Pattern.PLAIN) * 0.5)
    for turn in (0, 180):
        with m.at(turn=turn):
            with m.at(z=rise, roll=pitch):
                for x, course in spread(slope, 0.9):
                    with m.at(slope / 2 + x, roll=-3.5):
                        shade = p.rng.uniform(0.85, 1.15)
                        m.box(0, 0, 0.02, course + 0.08, d + 0.8, 0.12, tiles * shade)
                for side in (-1, 1):
                    m.box(slope / 2, side * (d / 2 + 0.38), -0.14, slope, 0.12, 0.22, TIMBER)
            with m.at(y=-d / 2):
                m.box(0, 0, rise * 0.56, w * 0.44, 0.12, 0.13, TIMBER)
                m.box(0, 0, rise * 0.56, 0.13, 0.12, rise * 0.42, TIMBER)
                for side in (-1, 1):
                    m.box(side * w * 0.2, 0, 0, 0.13, 0.12, rise * 0.57, TIMBER)
                if rise > 2:
                    _window(m, p, 0, 0.35)


def house(m: Mesh, p: Piece) -> None:
    plaster = p.rng.choice(_PLASTERS).on(Pattern.PLASTER)
    w, d, eaves = p.w - 0.2, p.d - 0.2, 4.7
    m.box(0, 0, -0.8, p.w - 0.04, p.d - 0.04, 1.25, STONE)
    m.box(0, 0, 0, w, d, 2.6, plaster)
    _storey(m, p, w, d, 0.4, 2.2, ground=True)
    w, d = w + 0.5, d + 0.5
    m.box(0, 0, 2.6, w, d, eaves - 2.6, plaster)
    _storey(m, p, w, d, 2.55, eaves - 2.55, ground=False)
    broad = w > d
    span, length = (d, w) if broad else (w, d)
    rise = span * 0.52
    with m.at(z=eaves, turn=90 * broad):
        m.add(solids.GABLE, (0, 0, 0), (span, length, rise), plaster)
        _roof(m, p, span, length, rise)
        x, y = span * 0.16, length * 0.25
        m.box(x, y, rise * 0.5, 0.65, 0.65, rise * 0.5 + 0.8, STONE)
        m.box(x, y, rise + 0.8, 0.8, 0.8, 0.14, STONE * 0.6)
        m.mote(Mote.SMOKE, (x, y, rise + 0.9), 0.6, LINEN, 9)
    if broad:
        with m.at(0, -d / 4 - 0.05, eaves):
            m.add(solids.GABLE, (0, 0, 0), (3.4, d / 2, 2.2), plaster)
            _roof(m, p, 3.4, d / 2, 2.2)


def tower(m: Mesh, p: Piece) -> None:
    """A bare one has no hands."""
    side, top, hour = p.radius * 1.4, 7.4, None if p.bare else small.STOPPED_AT
    m.box(0, 0, 0, p.w, p.d, 2.9, STONE * 0.9)
    m.box(0, 0, 2.9, p.w + 0.16, p.d + 0.16, 0.22, STONE * 0.6)
    m.box(0, 0, 3, side, side, top - 3, STONE * 1.15)
    m.box(0, 0, top - 0.25, side + 0.7, side + 0.7, 0.3, TIMBER)
    m.box(0, 0, top, side + 0.3, side + 0.3, 3, _PLASTERS[0].on(Pattern.PLASTER))
    for turn in range(0, 360, 90):
        with m.at(turn=turn):
            m.box(side / 2, -side / 2, 3, 0.45, 0.45, top - 3.2, STONE * 0.8)
            m.box(side / 2 + 0.15, -side / 2 - 0.15, top, 0.28, 0.28, 3, TIMBER)
            m.box(0, -side / 2 - 0.15, top + 2.8, side + 0.5, 0.2, 0.22, TIMBER)
            small.dial(m, (0, -side / 2 - 0.16, top + 1.42), min(1.12, side / 2.6), hour, 1.05)
            with m.at(y=-side / 2):
                _window(m, p, 0, 4.9)
    spire = ((0, 0), (1, 0), (0.55, 0.16), (0.26, 0.48), (0, 1))
    slates = (p.colour or CLAY).on(Pattern.SHINGLES)
    m.lathe((0, 0, top + 3), side * 0.98, 3.9, spire, slates, 4)
    m.ball(0, 0, top + 6.85, 0.16, BRASS.lit(0.7))


def lamppost(m: Mesh, p: Piece) -> None:
    post = ((1, 0), (1, 0.1), (0.55, 0.13), (0.5, 0.3), (0.3, 0.33), (0.26, 1))
    m.lathe((0, 0, 0), 0.2, 2.45, post, IRON, 6)
    m.box(0, 0, 2.2, 0.55, 0.04, 0.04, IRON)
    small.lantern(m, (0, 0, 2.65), 0.36, 7.5, _CANDLELIGHT)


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
            m.ball(x + p.rng.uniform(-0.2, 0.2), -p.d * p.rng.uniform(0, 0.4), 0.96, 0.1, fruit)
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
    small.lantern(m, (p.w / 2, p.d / 2 + 0.1, 2), 0.26, 4, _CANDLELIGHT)
