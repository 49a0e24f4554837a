"""Buildings where things are made and kept."""

from render.stage import solids
from render.stage.mesh import Mesh
from render.stage.paint import INK, IRON, LINEN, TIMBER, Pattern, paint
from render.stage.props import furniture, trades
from render.stage.props import masonry as k
from render.stage.props.masonry import Style
from render.stage.props.piece import Piece, spread

_SHAKES = paint("6c5848", Pattern.SHINGLES)
_GAMBREL = solids.prism(((-0.5, 0), (0.5, 0), (0.33, 0.64), (0, 1), (-0.33, 0.64)))
_KEEL = ((-0.5, 0), (0.5, 0), (0.42, 0.42), (0.24, 0.78), (0, 1), (-0.24, 0.78), (-0.42, 0.42))


def _shed(m: Mesh, p: Piece, s: Style, h: float) -> tuple[float, float]:
    w, d = p.w - 0.2, p.d - 0.2
    k.plinth(m, p)
    k.storey(m, p, s._replace(glazing="small", bay=2.6), (w, d, h), doorway=0)
    with m.at(y=-d / 2):
        k.door(m, s, 1.7, hood=False)
    return w, d


def _hatch(m: Mesh, s: Style, z: float, w: float, h: float) -> None:
    m.box(0, 0, z - 0.1, w + 0.24, 0.14, h + 0.22, s.trim)
    m.box(0, -0.02, z, w, 0.14, h, (s.accent * 0.6).on(Pattern.PANELS))
    for side in (-1, 1):
        m.beam((side * w / 2, -0.07, z), (-side * w / 2, -0.07, z + h), 0.1, s.trim)


def smithy(m: Mesh, p: Piece) -> None:
    """The forge stands in the open, under a lean-to at the right."""
    s = k.style_of(p, k.RUBBLE * 0.8, k.SLATE * 0.7)
    w, d = p.w - 3, p.d - 0.2
    k.plinth(m, p, 0.25)
    with m.at(y=-d / 2):
        k.door(m, s, hood=False)
    with m.at(-1.4):
        k.storey(m, p, s, (w, d, 3.3), doorway=1.4)
        with m.at(z=3.3):
            k.gabled(m, p, s._replace(wall=p.wood.on(Pattern.PANELS) * 0.6), (w, d, w * 0.45))
    with m.at(p.w / 2 - 1.45, 0, 0.25):
        with m.at(z=2.65, roll=13):
            m.box(0.15, 0, 0, 3.4, d + 0.5, 0.12, _SHAKES.on(Pattern.PLANKS))
        for end in (-1, 0, 1):
            m.box(1.25, end * (d / 2 - 0.1), 0, 0.2, 0.2, 2.4, TIMBER)
        with m.at(-0.1, d / 2 - 1):
            trades.forge(m, Piece(2, 1.4, p.theme, p.rng))
        k.chimney(m, (-0.1, d / 2 - 0.8, 2.6), 3.8, 1.05, k.RUBBLE * 0.7)
        for build, x, y in ((trades.anvil, 0, 0.9 - d / 2), (furniture.barrel, 0.8, -0.4)):
            with m.at(x, y):
                build(m, Piece(0.9, 0.9, p.theme, p.rng))


def barn(m: Mesh, p: Piece) -> None:
    s = k.style_of(p, paint("9c4434", Pattern.PANELS), _SHAKES, LINEN.on(Pattern.GRAIN) * 0.8)
    w, d = _shed(m, p, s._replace(accent=s.wall), 3.2)
    m.add(_GAMBREL, (0, 0, 3.2), (w, d, w * 0.5), s.wall)
    knee, peak, eave = (w * 0.33, w * 0.32), (0, w * 0.5), (w * 0.54, -w * 0.07)
    for turn in (0, 180):
        with m.at(z=3.2, turn=turn):
            for (x0, z0), (x1, z1) in ((peak, knee), (knee, eave)):
                slab = solids.prism(((x0, z0), (x1, z1), (x1 + 0.1, z1 + 0.16), (x0, z0 + 0.2)))
                m.add(slab, (0, 0, 0), (1, d + 0.8, 1), s.roof)
            with m.at(y=-d / 2):
                _hatch(m, s._replace(accent=s.wall), 0.5, 1.6, 1.6)
    m.box(0, 0, 3 + w * 0.5, 1, 1, 1, s.trim.on(Pattern.PLANKS))
    k.spire(m, (0, 0, 4 + w * 0.5), 1, 1.2, s.roof, 4)


def warehouse(m: Mesh, p: Piece) -> None:
    s = k.style_of(p, paint("a86c54", Pattern.BRICKS), k.SLATE)
    w, d = _shed(m, p, s, 3)
    upper = s._replace(wall=paint("8c7c68", Pattern.PLANKS), glazing="small", bay=2.6)
    k.storey(m, p, upper, (w + 0.3, d + 0.3, 2.8), 3, doorway=0)
    with m.at(z=5.8):
        k.gabled(m, p, upper, (w + 0.3, d + 0.3, w * 0.5), attic=False)
    with m.at(y=-d / 2 - 0.15):
        for z in (3.4, 6.1):
            _hatch(m, s, z, 1.4, 1.7)
        top = 5 + w * 0.5
        m.box(0, -0.7, top, 0.22, 1.8, 0.22, TIMBER)
        m.box(0, -1.4, 4.4, 0.04, 0.04, top - 4.4, LINEN * 0.5)
        with m.at(0, -1.4, 3.7, 20):
            furniture.crate(m, Piece(0.85, 0.85, p.theme, p.rng))


def boathouse(m: Mesh, p: Piece) -> None:
    """Roofed like an upturned hull, and open to the water at the back."""
    s = k.style_of(p, paint("58788c", Pattern.PLANKS), _SHAKES.on(Pattern.PLANKS), k.DRESSING)
    s = s._replace(trim=s.trim.on(Pattern.GRAIN))
    w, d = _shed(m, p, s, 2.6)
    m.add(solids.prism(_KEEL), (0, 0, 2.55), (w + 0.7, d + 0.2, w * 0.58), s.roof)
    m.add(solids.prism(_KEEL), (0, 0, 2.6), (w, d + 0.3, w * 0.52), s.wall)
    m.box(0, 0, 2.45 + w * 0.58, 0.16, d + 1, 0.3, TIMBER)
    with m.at(y=-d / 2 - 0.15):
        k.window(m, p, s._replace(glazing="arched"), 0, 3.2)
        for side in (-1, 1):
            m.beam((side * 1.9, -0.05, 2.8), (side * 0.9, -0.05, 4.4), 0.09, p.wood * 1.5)
    m.add(k.ARCH, (0, d / 2, -0.7), (w * 0.72, 0.44, 4.2), s.trim)
    m.add(k.ARCH, (0, d / 2 + 0.02, -0.7), (w * 0.64, 0.44, 3.95), INK)


def windmill(m: Mesh, p: Piece) -> None:
    s = k.style_of(p, k.PLASTERS[1], _SHAKES)
    r, top = p.radius * 1.07, 9
    k.plinth(m, p, 0.3)
    m.lathe((0, 0, 0), r, 3, ((1, 0), (0.98, 1), (0, 1)), k.RUBBLE * 1.2)
    m.lathe((0, 0, 3), r, top - 3, ((0.9, 0), (0.6, 1)), s.wall)
    m.lathe((0, 0, 2.9), r + 0.7, 0.16, ((0, 0), (1, 0), (1, 1), (0, 1)), TIMBER * 1.6)
    m.lathe((0, 0, 3.8), r + 0.7, 0.09, ((0.97, 0), (1, 0), (1, 1), (0.97, 1), (0.97, 0)), TIMBER)
    for turn in range(0, 360, 45):
        with m.at(turn=turn + 22.5):
            m.box(0, r + 0.64, 3, 0.09, 0.09, 0.85, TIMBER)
    for turn, _ in k.sides(m, r * 1.84, r * 1.84):
        if turn:
            k.window(m, p, s, 0, 1.2, shutters=True)
        else:
            k.door(m, s, hood=False)
        with m.at(y=r * 0.205, z=5.6, pitch=-8):
            k.window(m, p, s._replace(glazing="small"), 0, 0)
    cap = ((0, 0), (1, 0), (0.95, 0.35), (0.6, 0.75), (0, 1))
    m.lathe((0, 0, top), r * 0.7, 2.3, cap, s.roof)
    with m.at(0, -r * 0.85, top + 0.5, pitch=-9):
        m.box(0, 0.6, -0.2, 0.4, 1.8, 0.4, IRON)
        for turn in range(25, 385, 90):
            with m.at(roll=turn):
                m.box(0, 0, 0, 0.16, 0.16, 5.6, TIMBER)
                m.box(0.62, 0.05, 1.2, 1.1, 0.03, 4.3, LINEN.on(Pattern.PLASTER))
                for z, _ in spread(4.9, 0.7):
                    m.box(0.6, 0, 3.35 + z, 1.3, 0.16, 0.05, TIMBER * 1.4)
