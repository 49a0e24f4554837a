"""Public buildings, which are seen over the roofs."""

from render.stage import solids
from render.stage.mesh import Mesh
from render.stage.paint import BRASS, CLAY, INK, IRON, STONE, TIMBER, Pattern, paint
from render.stage.props import masonry as k
from render.stage.props import small
from render.stage.props.piece import Piece, spread

_COPPER = paint("58a090", Pattern.PLATES)
_DOME = ((0, 0), (1, 0), (0.96, 0.3), (0.76, 0.66), (0.42, 0.92), (0, 1))
_DRUM = ((0, 0), (1, 0), (1, 1), (0, 1))


def tower(m: Mesh, p: Piece) -> None:
    """A bare one has no hands."""
    s = k.style_of(p, STONE * 1.15, CLAY.on(Pattern.SHINGLES))
    side, top, hour = p.radius * 1.4, 8.2, None if p.bare else small.STOPPED_AT
    m.box(0, 0, 0, p.w - 0.1, p.d - 0.1, 2.9, STONE * 0.9)
    m.add(solids.hip(0), (0, 0, 2.9), (p.w + 0.3, p.d + 0.3, 2.4), s.roof * 0.8)
    with m.at(y=0.1 - p.d / 2):
        k.door(m, s, hood=False)
    m.box(0, 0, 3, side, side, top - 3, s.wall)
    m.box(0, 0, top - 0.25, side + 0.7, side + 0.7, 0.3, TIMBER)
    m.box(0, 0, top, side + 0.3, side + 0.3, 3, k.PLASTERS[0])
    for _ in k.sides(m, side, side):
        m.box(side / 2, 0, 3, 0.45, 0.45, top - 3.2, STONE * 0.8)
        m.box(side / 2 + 0.15, -0.15, top, 0.28, 0.28, 3, TIMBER)
        m.box(0, -0.15, top + 2.8, side + 0.5, 0.2, 0.22, TIMBER)
        small.dial(m, (0, -0.16, top + 1.42), min(1.2, side / 2.6), hour, 1.05)
        k.window(m, p, s._replace(glazing="arched"), 0, 5.4)
    k.spire(m, (0, 0, top + 3), side * 0.98, 4.2, s.roof, 4)


def chapel(m: Mesh, p: Piece) -> None:
    s = k.style_of(p, k.ASHLAR, k.SLATE, k.DRESSING)._replace(glazing="stained", bay=2.4)
    w, d, side = p.w - 0.8, p.d - 2.6, 3
    k.plinth(m, p, 0.3)
    with m.at(y=1.1):
        k.storey(m, p, s, (w, d, 4.6), doorway=0)
        with m.at(z=4.6):
            k.gabled(m, p, s, (w, d, w * 0.68))
        bays = spread(d, s.bay)
        for y in (-d / 2 + 0.2, *(y + bay / 2 for y, bay in bays[:-1]), d / 2 - 0.2):
            m.box(0, y, 0, w + 0.76, 0.45, 2.9, s.wall * 0.8)
            m.add(solids.GABLE, (0, y, 2.9), (w + 0.76, 0.45, w * 0.8), s.trim * 0.8)
    with m.at(y=side / 2 + 0.1 - p.d / 2):
        m.box(0, 0, 0, side, side, 11, s.wall)
        for z in (3.2, 8, 10.9):
            m.box(0, 0, z, side + 0.24, side + 0.24, 0.22, s.trim)
        for turn, _ in k.sides(m, side, side):
            m.add(k.ARCH, (0, 0, 8.5), (1.3, 0.12, 2.1), s.trim)
            m.add(k.ARCH, (0, -0.02, 8.6), (1, 0.12, 1.85), INK.on(Pattern.PLANKS) * 6)
            k.spire(m, (side / 2 - 0.1, 0.1, 11.1), 0.4, 1.5, s.trim, 4)
            if turn != 180:
                k.window(m, p, s, 0, 4.4)
            if turn == 0:
                k.door(m, s)
        k.spire(m, (0, 0, 11.1), 1.75, 6, s.roof)


def townhall(m: Mesh, p: Piece) -> None:
    s = k.style_of(p, paint("c8a070", Pattern.BRICKS), k.SLATE, k.DRESSING)
    w, d = p.w - 0.2, p.d - 0.2
    k.plinth(m, p)
    k.storey(m, p, s._replace(glazing="arched", bay=2.2), (w, d, 3.4), doorway=0)
    k.storey(m, p, s._replace(wall=k.PLASTERS[0], bay=2.2), (w, d, 2.6), 3.4)
    with m.at(z=6):
        k.hipped(m, s, (w, d, 2.8))
    with m.at(y=-d / 2):
        k.door(m, s, 1.6, hood=False)
        m.box(0, -0.2, 3.1, 3.2, 0.9, 0.22, s.trim)
        m.add(solids.GABLE, (0, 0.7, 6), (4.4, 2.5, 1.6), s.trim)
        m.add(solids.GABLE, (0, 0.8, 6.05), (4.9, 2.5, 1.8), s.roof)
        small.dial(m, (0, -0.56, 6.62), 0.42, small.STOPPED_AT)
        for side in (-1, 1):
            m.lathe((side * 1.35, -0.15, 0), 0.2, 6, ((1.3, 0), (1, 0.08), (0.85, 1)), s.trim)
            m.box(side * 2.2, -0.12, 3.3, 0.6, 0.04, 2.3, s.accent.on(Pattern.WEAVE))
            k.dormer(m, p, s, (side * w * 0.3, 0.3, 6.4))
    m.lathe((0, 0, 8.2), 1, 2.1, _DRUM, s.trim)
    for _ in k.sides(m, 1.86, 1.86):
        k.window(m, p, s._replace(glazing="small"), 0, 9.4)
    m.lathe((0, 0, 10.3), 1.25, 1.3, _DOME, _COPPER)
    k.spire(m, (0, 0, 11.5), 0.2, 1.2, BRASS)
    k.chimney(m, (w * 0.3, d * 0.15, 7), 2.4)


def observatory(m: Mesh, p: Piece) -> None:
    s = k.style_of(p, k.ASHLAR * 0.8, _COPPER, k.DRESSING)._replace(glazing="arched")
    w, d, r = p.w - 0.2, p.d - 0.2, p.radius * 0.78
    k.plinth(m, p)
    k.storey(m, p, s, (w, d, 3.6), doorway=0)
    m.box(0, 0, 3.6, w + 0.4, d + 0.4, 0.3, s.trim * 0.8)
    with m.at(y=-d / 2):
        k.door(m, s)
    m.lathe((0, 0, 3.9), r, 2.6, _DRUM, k.PLASTERS[1])
    for turn in (0, 45):
        with m.at(turn=turn):
            for _ in k.sides(m, r * 1.85, r * 1.85):
                k.window(m, p, s, 0, 4.5)
    for _, length in k.sides(m, w, d):
        m.ball(length / 2 - 0.2, 0.2, 4.1, 0.25, s.trim)
    m.lathe((0, 0, 6.5), r + 0.25, r, _DOME, s.roof, 16)
    with m.at(z=6.5 + r * 0.3, turn=-35, pitch=50):
        m.rod(0, 0, 0, 0.26, r + 1.3, BRASS, 1.5)


def watchtower(m: Mesh, p: Piece) -> None:
    s = k.style_of(p, k.RUBBLE, CLAY.on(Pattern.SHINGLES))._replace(glazing="small", bay=9)
    w, d = p.w - 0.2, p.d - 0.2
    k.plinth(m, p)
    for z in (0, 3):
        k.storey(m, p, s._replace(trim=k.DRESSING * 0.7), (w, d, 3), z, None if z else 0)
    with m.at(y=-d / 2):
        k.door(m, s)
    loft = s._replace(wall=p.wood.on(Pattern.PANELS), glazing="square", bay=2.4)
    k.storey(m, p, loft, (w + 0.9, d + 0.9, 2.2), 6)
    for _, length in k.sides(m, w, d):
        for x, _ in spread(length, 1.2):
            m.beam((x, 0, 5.2), (x, -0.42, 6), 0.14, TIMBER)
    m.add(solids.hip(0), (0, 0, 8.2), (w + 1.9, d + 1.9, 3), s.roof)
    m.box(0, 0, 11, 0.07, 0.07, 1.9, IRON)
    m.box(0.6, 0, 12.2, 1.15, 0.03, 0.6, s.accent)


def lighthouse(m: Mesh, p: Piece) -> None:
    s = k.style_of(p, k.PLASTERS[1], paint("b04034", Pattern.PLASTER), k.DRESSING)
    r = p.radius * 1.07
    k.plinth(m, p, 0.3)
    m.lathe((0, 0, 0), r, 2.9, _DRUM, k.RUBBLE * 1.2)
    for band in range(4):
        low = r * (0.84 - band * 0.07)
        shaft = ((1, 0), (1 - r * 0.07 / low, 1))
        m.lathe((0, 0, 2.9 + band * 2), low, 2, shaft, s.roof if band % 2 else s.wall)
    for turn, _ in k.sides(m, r * 1.85, r * 1.85):
        if turn:
            k.window(m, p, s, 0, 1.2, shutters=True)
        else:
            k.door(m, s)
        with m.at(y=r * 0.3):
            k.window(m, p, s._replace(glazing="small"), 0, 7.6)
    m.lathe((0, 0, 10.9), r * 0.8, 0.25, _DRUM, IRON * 2)
    m.lathe((0, 0, 11.1), r * 0.42, 1.6, _DRUM, k.CANDLELIGHT.lit(6))
    for turn in range(0, 360, 45):
        with m.at(turn=turn + 22.5):
            m.box(0, r * 0.42, 11.1, 0.1, 0.1, 1.6, IRON)
    m.light((0, 0, 11.9), k.CANDLELIGHT * 8, 8, halo=3.2)
    k.spire(m, (0, 0, 12.7), r * 0.62, 1.9, s.roof)


def gate(m: Mesh, p: Piece) -> None:
    """A roof over a road, on a pier at each end."""
    s = k.style_of(p, p.wood.on(Pattern.PANELS), CLAY.on(Pattern.SHINGLES))
    for side in (-1, 1):
        x = side * (p.w / 2 - 0.5)
        m.box(x, 0, 0, 0.95, p.d, 3.9, k.RUBBLE)
        m.beam((x - side * 0.4, 0, 2.9), (x - side * 1.4, 0, 3.9), 0.2, TIMBER)
        for y in (-1, 1):
            small.lantern(m, (x, y * (p.d / 2 + 0.2), 2.5), 0.26, 4, k.CANDLELIGHT)
    m.box(0, 0, 3.9, p.w + 0.3, p.d + 0.2, 0.5, TIMBER * 1.3)
    with m.at(z=4.4, turn=90):
        k.gabled(m, p, s, (p.d + 0.6, p.w, 0.9), attic=False)
    for turn in (0, 180):
        with m.at(turn=turn):
            small.dial(m, (0, -p.d / 2 - 0.12, 3.85), 0.36, small.STOPPED_AT)
