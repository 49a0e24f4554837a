"""Buildings that people live and trade in."""

from render.stage import solids
from render.stage.mesh import Mesh
from render.stage.paint import CLAY, FLAME, INK, TIMBER, Pattern, paint, paints
from render.stage.props import masonry as k
from render.stage.props.masonry import Style
from render.stage.props.piece import Piece, spread

_TILES = CLAY.on(Pattern.SHINGLES)
_WASHES = tuple(one.on(Pattern.PLASTER) for one in paints("dca890 a8c0c0 e0c478 b8c498 c8b0c0"))
_BRICK = paint("a8644c", Pattern.BRICKS)


def _entrance(m: Mesh, p: Piece, s: Style, hood: bool = True) -> None:
    k.plinth(m, p)
    with m.at(y=0.1 - p.d / 2):
        k.door(m, s, hood=hood)


def _timbered(p: Piece) -> Style:
    return k.style_of(p, p.rng.choice(k.PLASTERS), _TILES)._replace(framed=True, bay=1.6)


def _jettied(m: Mesh, p: Piece, ground: Style, upper: Style, floors: int) -> None:
    """Each floor juts out over the last. A broad front gets a cross gable."""
    w, d, z = p.w - 0.2, p.d - 0.2, 2.7
    _entrance(m, p, upper, hood=False)
    k.storey(m, p, ground, (w, d, z), doorway=0)
    for _ in range(floors):
        w, d = w + 0.4, d + 0.4
        k.storey(m, p, upper, (w, d, 2.15), z)
        z += 2.15
    broad = p.w > p.d
    span, length = (d, w) if broad else (w, d)
    rise = span * 0.52
    with m.at(z=z, turn=90 * broad):
        k.gabled(m, p, upper, (span, length, rise))
        k.chimney(m, (span * 0.16, length * 0.28, rise * 0.5), rise * 0.5 + 0.7)
    if broad:
        with m.at(0, -d / 4 - 0.05, z):
            k.gabled(m, p, upper, (3.4, d / 2, 2.25))


def house(m: Mesh, p: Piece) -> None:
    s = _timbered(p)
    _jettied(m, p, s, s, 1)


def shop(m: Mesh, p: Piece) -> None:
    s = _timbered(p)
    _jettied(m, p, s._replace(wall=s.accent.on(Pattern.PANELS) * 0.8, framed=False), s, 1)
    reach = p.w / 2 - 1
    for side in (-1, 1):
        k.awning(m, s.accent, (side * (0.9 + reach / 2), -p.d / 2 - 0.1, 2.65), reach)


def inn(m: Mesh, p: Piece) -> None:
    s = _timbered(p)
    _jettied(m, p, s._replace(wall=k.RUBBLE, framed=False), s, 2)
    k.chimney(m, (-p.w / 2 - 0.1, 0, 2.4), 5.4 + p.d * 0.52, 0.9, k.RUBBLE)
    with m.at(y=-p.d / 2 - 0.35, z=2.62):
        m.box(0, 0, 0, 2.6, 0.9, 0.12, TIMBER)
        m.box(0, -0.42, 0.85, 2.6, 0.08, 0.08, TIMBER)
        for x, _ in spread(2.8, 0.35):
            m.box(x, -0.42, 0.1, 0.06, 0.06, 0.78, TIMBER * 1.5)


def cottage(m: Mesh, p: Piece) -> None:
    """Whitewash under thatch."""
    s = k.style_of(p, p.rng.choice((*k.PLASTERS[:2], *_WASHES[:3])), k.THATCH)
    w, d = p.w - 0.2, p.d - 0.2
    rise = min(w, d) * 0.62
    _entrance(m, p, s, hood=False)
    k.storey(m, p, s, (w, d, 2.75), doorway=0)
    with m.at(z=2.8):
        k.hipped(m, s, (w, d, rise), 0.34)
    k.dormer(m, p, s, (0, -d / 2 + 0.1, 3.15))
    k.chimney(m, (p.rng.choice((-1, 1)) * w * 0.26, d * 0.08, 3), rise + 0.3, 0.75, k.RUBBLE)


def lodge(m: Mesh, p: Piece) -> None:
    """Rough stone under slate, with a stack on the gable."""
    s = k.style_of(p, k.RUBBLE * p.rng.uniform(0.9, 1.3), k.SLATE, k.DRESSING)
    w, d = p.w - 0.2, p.d - 0.2
    _entrance(m, p, s)
    k.storey(m, p, s, (w, d, 3.1), doorway=0)
    with m.at(z=3.1, turn=90):
        k.gabled(m, p, s, (d, w, d * 0.55))
    for x, _ in spread(w, 3):
        k.dormer(m, p, s._replace(wall=k.PLASTERS[1], trim=TIMBER), (x, 0.35 - d / 2, 3.5))
    k.chimney(m, (w / 2 - 0.4, 0, 3 + d * 0.3), d * 0.25 + 1, 0.7, k.RUBBLE)


def cabin(m: Mesh, p: Piece) -> None:
    """Tarred boards under a steep roof."""
    boards = paint(p.rng.choice(("8a5c3c", "6c7c84", "94483c")), Pattern.PLANKS)
    s = k.style_of(p, boards, paint("5c6448", Pattern.SHINGLES), k.PLASTERS[1].on(Pattern.GRAIN))
    w, d = p.w - 0.2, p.d - 0.2
    _entrance(m, p, s)
    k.storey(m, p, s, (w, d, 2.6), doorway=0)
    with m.at(z=2.6):
        k.gabled(m, p, s, (w, d, w * 0.72))
    k.chimney(m, (w * 0.25, d * 0.2, 3), w * 0.55, 0.5)


def townhouse(m: Mesh, p: Piece) -> None:
    """Three narrow floors behind a stepped gable."""
    s = k.style_of(p, p.rng.choice((_BRICK, _BRICK * 0.75, *_WASHES)), _TILES, k.DRESSING)
    s, w, d = s._replace(bay=1.55), p.w - 0.2, p.d - 0.2
    _entrance(m, p, s, hood=False)
    k.storey(m, p, s, (w, d, 2.8), doorway=0)
    for z in (2.8, 5):
        k.storey(m, p, s._replace(bay=2.1 if z > 3 else 1.55), (w, d, 2.2), z)
    rise = w * 0.62
    m.add(solids.GABLE, (0, 0, 7.15), (w + 0.4, d - 0.3, rise), s.roof)
    for turn in (0, 180):
        with m.at(turn=turn), m.at(y=-d / 2):
            for step in range(4):
                across, z = w * (1 - step * 0.26), 7.2 + step * rise * 0.27
                m.box(0, 0.18, z, across, 0.36, rise * 0.27, s.wall)
                m.box(0, 0.18, z + rise * 0.27, across + 0.16, 0.5, 0.1, s.trim)
            k.window(m, p, s._replace(glazing="small"), 0, 8.2)
    k.chimney(m, (w * 0.2, d * 0.15, 8), rise - 0.4, 0.6, _BRICK)


def bakery(m: Mesh, p: Piece) -> None:
    """The oven is a dome of brick, built on at the right."""
    s = k.style_of(p, _WASHES[2], _TILES)._replace(framed=True)
    w, d = p.w - 2.2, p.d - 0.2
    _entrance(m, p, s, hood=False)
    with m.at(-1):
        k.storey(m, p, s._replace(wall=_BRICK, framed=False, bay=1.5), (w, d, 2.8), doorway=1)
        k.storey(m, p, s, (w + 0.3, d + 0.3, 2.1), 2.8)
        k.awning(m, s.accent, (0, -d / 2 - 0.1, 2.85), w)
        with m.at(z=4.9):
            k.gabled(m, p, s, (w + 0.3, d + 0.3, w * 0.62))
    x = p.w / 2 - 1.4
    dome = ((1, 0), (1, 0.45), (0.8, 0.75), (0.4, 0.96), (0, 1))
    m.add(solids.lathe(dome, 10, False), (x, 0, 0.4), (1.4, d / 2, 2.4), _BRICK * 1.2)
    m.add(k.ARCH, (x + 0.25, 0.35 - d / 2, 0.4), (1.1, 0.7, 1.3), INK * 3)
    m.add(k.ARCH, (x + 0.25, 0.33 - d / 2, 0.6), (0.7, 0.7, 0.8), FLAME.lit(2.5))
    m.light((x, -d / 2 - 0.5, 0.9), FLAME * 3, 3.5)
    k.chimney(m, (x + 0.1, 0.3, 2.4), 4.6, 0.8, _BRICK)


def apothecary(m: Mesh, p: Piece) -> None:
    """A turret hangs from one corner."""
    s = k.style_of(p, _WASHES[3], paint("5c4880", Pattern.SHINGLES))._replace(framed=True)
    w, d = p.w - 0.2, p.d - 0.2
    _entrance(m, p, s, hood=False)
    k.storey(m, p, s._replace(wall=k.ASHLAR, framed=False, glazing="arched"), (w, d, 3), doorway=0)
    k.storey(m, p, s, (w, d, 2.2), 3)
    with m.at(z=5.2):
        k.hipped(m, s, (w, d, 2.8))
    k.chimney(m, (w * 0.2, d * 0.15, 6), 2.4)
    with m.at(0.4 - w / 2, 0.4 - d / 2):
        m.lathe((0, 0, 2.3), 1.25, 5, ((0.2, 0), (1, 0.16), (1, 1)), s.wall)
        for z in (3.1, 5.1, 7.1):
            m.lathe((0, 0, z), 1.32, 0.18, ((0, 0), (1, 0), (1, 1), (0, 1)), TIMBER)
        for _ in k.sides(m, 2.32, 2.32):
            k.window(m, p, s, 0, 5.7)
            k.window(m, p, s, 0, 3.7)
        k.spire(m, (0, 0, 7.28), 1.75, 3.6, s.roof)
