"""The parts that buildings share. A building's door is in the middle of its front."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from render.stage import solids
from render.stage.mesh import Mesh, Mote
from render.stage.paint import (
    BLOSSOMS,
    BRASS,
    IRON,
    LEAVES,
    LINEN,
    STONE,
    TIMBER,
    Paint,
    Pattern,
    Vector,
    paint,
    paints,
)
from render.stage.props import small
from render.stage.props.piece import Piece, spread

CANDLELIGHT = paint("ffa548")
PLASTERS = tuple(one.on(Pattern.PLASTER) for one in paints("e2cfa8 e8d8c0 dcc0a0 d8ccb4"))
RUBBLE, ASHLAR = paint("9a9088", Pattern.COBBLES), paint("a89c88", Pattern.BRICKS)
DRESSING = paint("bcb09c", Pattern.PLASTER)
SLATE, THATCH = paint("4c5870", Pattern.SHINGLES), paint("b8944c", Pattern.THATCH)
DOOR_WIDTH, DOOR_HEIGHT = 1.1, 2.1
ARCH = solids.prism(
    ((-0.5, 0), (0.5, 0), (0.5, 0.72), (0.3, 0.92), (0, 1), (-0.3, 0.92), (-0.5, 0.72))
)

_ACCENTS = paints("a83a32 35589a 3f7a52 2f7480 7a4a8a c08830")
_STAINS = paints("ffa548 ff7058 ffc860 70a8ff")

Glazing = Literal["square", "arched", "stained", "small"]


class Style(NamedTuple):
    wall: Paint
    roof: Paint
    accent: Paint
    """Of doors and shutters."""
    trim: Paint = TIMBER
    framed: bool = False
    """Half-timbered. Otherwise only the corners are dressed."""
    glazing: Glazing = "square"
    bay: float = 1.9


def style_of(p: Piece, wall: Paint, roof: Paint, trim: Paint = TIMBER) -> Style:
    """The pack's colour goes on the roof, in the same material."""
    return Style(
        wall, p.colour.on(roof.pattern) if p.colour else roof, p.rng.choice(_ACCENTS), trim
    )


def sides(m: Mesh, w: float, d: float) -> Iterator[tuple[int, float]]:
    """Build on each wall in turn, as if it were the front. Yields its turn and its length."""
    for turn, length, depth in ((0, w, d), (90, d, w), (180, w, d), (270, d, w)):
        with m.at(turn=turn), m.at(y=-depth / 2):
            yield turn, length


def plinth(m: Mesh, p: Piece, h: float = 0.4) -> None:
    m.box(0, 0, -0.9, p.w - 0.04, p.d - 0.04, 0.9 + h, STONE * 0.85)


def window(m: Mesh, p: Piece, s: Style, x: float, z: float, shutters: bool = False) -> None:
    glow = p.rng.uniform(0.9, 2.1)
    glass = CANDLELIGHT.lit(glow)
    if s.glazing in ("arched", "stained"):
        h = 2.3 if s.glazing == "stained" else 1.35
        m.add(ARCH, (x, 0, z - 0.1), (0.98, 0.12, h + 0.24), s.trim)
        m.add(ARCH, (x, -0.02, z), (0.72, 0.12, h), glass)
        for index, (up, part) in enumerate(spread(h * 0.72, 0.5)):
            m.pane(x, -0.1, z + h * 0.36 + up + part / 2, 0.72, 0.05, IRON)
            if s.glazing == "stained":
                stain = p.rng.choice(_STAINS).lit(glow)
                m.pane(x + 0.18 * (-1) ** index, -0.09, z + index * part, 0.36, part, stain)
        m.pane(x, -0.1, z, 0.05, h, IRON)
    else:
        w, h = (0.5, 0.5) if s.glazing == "small" else (0.66, 0.92)
        m.box(x, 0, z - 0.07, w + 0.16, 0.12, h + 0.14, s.trim)
        m.pane(x, -0.07, z, w, h, glass)
        m.pane(x, -0.08, z, 0.06, h, TIMBER)
        m.pane(x, -0.08, z + h * 0.52, w, 0.06, TIMBER)
        for side in (-1, 1) if shutters else ():
            leaf = s.accent.on(Pattern.PANELS)
            m.box(x + side * (w / 2 + 0.23), 0, z - 0.03, 0.3, 0.09, h + 0.06, leaf)
    if z < 2:
        m.light((x, -0.6, z + 0.3), CANDLELIGHT * (0.45 * glow), 2.6)


def window_box(m: Mesh, p: Piece, x: float, z: float) -> None:
    m.box(x, -0.14, z - 0.27, 0.9, 0.24, 0.2, TIMBER * 1.6)
    m.box(x, -0.15, z - 0.08, 0.84, 0.2, 0.1, LEAVES[0].on(Pattern.NOISE))
    blossom = p.rng.choice(BLOSSOMS).lit(0.2)
    for dx, _ in spread(0.84, 0.21):
        m.add(solids.hip(0), (x + dx, -0.19, z), (0.17, 0.17, p.rng.uniform(0.08, 0.17)), blossom)


def door(m: Mesh, s: Style, w: float = DOOR_WIDTH, hood: bool = True) -> None:
    m.box(0, 0, 0, w + 0.34, 0.3, DOOR_HEIGHT + 0.2, s.trim)
    m.box(0, -0.04, 0, w, 0.28, DOOR_HEIGHT, (s.accent * 0.7).on(Pattern.PANELS))
    for z in (0.45, 1.6):
        m.pane(0, -0.185, z, w, 0.07, IRON)
    m.pane(w * 0.32, -0.185, 1, 0.09, 0.09, BRASS.lit(0.3))
    m.box(0, -0.3, 0, w + 0.4, 0.5, 0.06, DRESSING * 0.6)
    small.lantern(m, (-w / 2 - 0.32, -0.3, 1.95), 0.2, 3.5, CANDLELIGHT)
    if hood:
        m.add(solids.GABLE, (0, -0.25, DOOR_HEIGHT + 0.2), (w + 0.9, 0.9, 0.5), s.roof)


def storey(
    m: Mesh, p: Piece, s: Style, size: Vector, z: float = 0, doorway: float | None = None
) -> None:
    """Four walls with their windows. `doorway` is the place on the front to keep clear."""
    w, d, h = size
    foot = z or 0.4
    m.box(0, 0, z, w, d, h, s.wall)
    for turn, length in sides(m, w, d):
        _dress(m, s, length, foot, z + h - foot)
        bays = spread(length, s.bay)
        for index, (x, bay) in enumerate(bays):
            if turn == 0 and doorway is not None and abs(x - doorway) < 1.15:
                continue
            from_end = min(index, len(bays) - 1 - index)
            if s.framed and index and (turn or doorway is None or abs(x - bay / 2) > 0.8):
                m.box(x - bay / 2, 0, foot, 0.13, 0.13, z + h - foot, s.trim)
            if s.framed and len(bays) > 2 and from_end % 2 == (turn % 180 == 0):
                lean = bay / 2 * (1 if x <= 0 else -1)
                for way in (lean, -lean) if z else (lean,):
                    m.beam((x - way, 0, foot + 0.1), (x + way, 0, z + h - 0.1), 0.12, s.trim)
                continue
            sill = foot + (1.1 if s.glazing in ("small", "stained") else 0.75)
            window(m, p, s, x, sill, shutters=bay > 1.45 and s.glazing == "square")
            if s.glazing == "square" and z < 3 and (turn == 0 or p.rng.random() < 0.2):
                window_box(m, p, x, sill)


def _dress(m: Mesh, s: Style, length: float, z: float, h: float) -> None:
    m.box(0, 0, z + h - 0.18, length + 0.14, 0.14, 0.18, s.trim)
    corner = 0.22 if s.trim.pattern == Pattern.GRAIN else 0.42
    m.box(corner / 2 - 0.07 - length / 2, corner / 2 - 0.08, z, corner, corner, h, s.trim * 0.95)
    if s.framed:
        m.box(0, 0, z, length + 0.14, 0.12, 0.18, s.trim)


def gabled(m: Mesh, p: Piece, s: Style, size: Vector, attic: bool = True) -> None:
    """A roof with gables to the front and back, standing on the origin."""
    w, d, rise = size
    slope, pitch = math.hypot(w / 2, rise) + 0.5, math.degrees(math.atan2(rise, w / 2))
    m.add(solids.GABLE, (0, 0, 0), size, s.wall)
    m.box(0, 0, rise + 0.02, 0.26, d + 0.8, 0.22, s.roof.on(Pattern.PLAIN) * 0.5)
    for turn in (0, 180):
        with m.at(turn=turn):
            with m.at(z=rise, roll=pitch):
                for x, course in spread(slope, 1.2):
                    with m.at(slope / 2 + x, roll=-3):
                        shade = p.rng.uniform(0.85, 1.15)
                        m.box(0, 0, 0.02, course + 0.08, d + 0.7, 0.12, s.roof * shade)
                for side in (-1, 1):
                    m.box(slope / 2, side * (d / 2 + 0.33), -0.14, slope, 0.12, 0.22, TIMBER)
            with m.at(y=-d / 2):
                if s.framed:
                    m.box(0, 0, rise * 0.56, w * 0.44, 0.12, 0.13, s.trim)
                    m.box(0, 0, rise * 0.56, 0.13, 0.11, rise * 0.42, s.trim)
                    for side in (-1, 1):
                        m.box(side * w * 0.2, 0, 0, 0.13, 0.11, rise * 0.57, s.trim)
                if attic:
                    with m.at(z=-2):  # Windows above the ground floor light nothing.
                        window(
                            m, p, s._replace(glazing="square" if rise > 2.2 else "small"), 0, 2.3
                        )


def hipped(m: Mesh, s: Style, size: Vector, thick: float = 0.14) -> None:
    """A roof that slopes on all sides, standing on the origin."""
    w, d, rise = size
    long, short = max(w, d) + 0.9, min(w, d) + 0.9
    ridge = round(1 - 0.7 * short / long, 2)
    with m.at(turn=90 * (d > w)):
        m.box(0, 0, -thick / 2, long, short, thick, s.roof * 0.6)
        m.add(solids.hip(ridge), (0, 0, thick / 2), (long, short, rise), s.roof)
        cap = (long * ridge + thick * 2, 0.3 + thick * 2.4, 0.2 + thick * 1.3)
        m.add(solids.hip(0.94), (0, 0, rise + thick / 2 + 0.1 - cap[2]), cap, s.roof * 0.6)


def dormer(m: Mesh, p: Piece, s: Style, at: Vector) -> None:
    """`at` is the foot of its front."""
    x, y, z = at
    m.box(x, y + 0.9, z, 1.2, 1.8, 1, s.wall)
    m.add(solids.GABLE, (x, y + 0.85, z + 0.95), (1.7, 2.1, 0.65), s.roof * 0.85)
    with m.at(y=y):
        window(m, p, s._replace(glazing="small"), x, z + 0.3)


def chimney(m: Mesh, at: Vector, h: float, side: float = 0.65, stone: Paint = STONE) -> None:
    x, y, z = at
    m.box(x, y, z, side, side, h, stone)
    m.box(x, y, z + h, side + 0.16, side + 0.16, 0.14, stone * 0.6)
    m.lathe((x, y, z + h + 0.14), 0.16, 0.35, ((1, 0), (0.8, 1), (0, 0.9)), paint("b0603c"), 5)
    m.mote(Mote.SMOKE, (x, y, z + h + 0.5), side, LINEN, 7)


def spire(m: Mesh, at: Vector, r: float, h: float, roof: Paint, sides_: int = 8) -> None:
    x, y, z = at
    m.lathe(at, r, h, ((0, 0), (1, 0), (0.55, 0.2), (0.26, 0.52), (0, 1)), roof, sides_)
    m.ball(x, y, z + h, 0.13, BRASS.lit(0.7))


def awning(m: Mesh, cloth: Paint, at: Vector, w: float) -> None:
    """`at` is the middle of where it meets the wall."""
    with m.at(*at):
        for index, (x, part) in enumerate(spread(w, 0.36)):
            stripe = LINEN if index % 2 else cloth
            with m.at(x, pitch=24):
                m.box(0, -0.45, 0, part, 0.9, 0.04, stripe)
            m.pane(x, -0.84, -0.52, part, 0.18, stripe)
