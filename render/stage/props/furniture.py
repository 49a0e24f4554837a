"""What stands on the floor of a room."""

from render.stage import solids
from render.stage.mesh import Mesh, Mote
from render.stage.paint import (
    BRASS,
    BRIGHTS,
    FLAME,
    INK,
    IRON,
    LINEN,
    MAGIC,
    STEEL,
    STONE,
    TIMBER,
    Paint,
    Pattern,
)
from render.stage.props import small
from render.stage.props.piece import Piece, spread

TABLE_TOP, COUNTER_TOP, CASE_TOP, CHEST_TOP = 0.74, 0.9, 1.9, 0.55
_MARBLE = LINEN.on(Pattern.PLASTER) * 0.75


def _legs(m: Mesh, w: float, d: float, h: float, paint: Paint, thick: float = 0.07) -> None:
    for x in (-1, 1):
        for y in (-1, 1):
            m.box(x * (w - thick) / 2, y * (d - thick) / 2, 0, thick, thick, h, paint)


def _doors(m: Mesh, p: Piece, z: float, h: float, paint: Paint) -> None:
    for index, (x, w) in enumerate(spread(p.w - 0.12, 0.5)):
        m.box(x, 0.03 - p.d / 2, z, w - 0.05, 0.04, h, paint)
        m.box(x + (w / 2 - 0.09) * (-1) ** index, -p.d / 2, z + h * 0.55, 0.035, 0.03, 0.08, BRASS)


def _cupboard(m: Mesh, p: Piece, h: float, body: Paint, top: Paint) -> None:
    m.box(0, 0.02, 0, p.w - 0.06, p.d - 0.06, h - 0.06, body * 0.65)
    m.box(0, 0, h - 0.06, p.w, p.d, 0.06, top)
    _doors(m, p, 0.12, h - 0.26, body)


def rug(m: Mesh, p: Piece) -> None:
    edge, cloth = min(p.radius * 0.16, 0.2), p.cloth * 0.8
    gold = (BRASS * 0.7).on(Pattern.PLASTER)
    bands = ((0, cloth * 0.45), (0.7, gold), (1, cloth * 0.3), (2.4, gold), (2.6, cloth))
    for index, (inset, band) in enumerate(bands):
        w, d = p.w - 2 * inset * edge, p.d - 2 * inset * edge
        woven = band.on(Pattern.WEAVE) if index % 2 == 0 else band
        m.tile(0, 0, 0.012 + index * 0.002, w, d, woven)
    for x, _ in spread(p.w - 6 * edge, p.d * 0.7) if p.radius > 0.7 else ():
        for index, band in enumerate((gold, cloth * 0.35, gold, cloth)):
            side = p.radius * (0.72, 0.66, 0.36, 0.28)[index]
            with m.at(x, 0, 0.022 + index * 0.001, 45):
                m.tile(0, 0, 0, side, side, band)


def bed(m: Mesh, p: Piece) -> None:
    w, d = p.w - 0.06, p.d - 0.06
    _legs(m, w + 0.04, d + 0.04, 0.65, p.wood * 0.7, 0.1)
    m.box(0, 0, 0.14, w, d, 0.18, p.wood)
    m.box(0, d / 2 - 0.04, 0.2, w, 0.07, 0.85, p.wood.on(Pattern.PANELS))
    m.box(0, 0.04 - d / 2, 0.2, w, 0.06, 0.38, p.wood.on(Pattern.PANELS))
    m.box(0, 0, 0.3, w - 0.1, d - 0.16, 0.18, LINEN * 0.8)
    m.box(0, -d * 0.13, 0.26, w + 0.02, d * 0.64, 0.27, p.cloth.on(Pattern.WEAVE))
    m.box(0, d * 0.19, 0.27, w + 0.04, 0.2, 0.28, LINEN * 0.85)
    for x, width in spread(w - 0.2, 0.8):
        m.ball(x, d / 2 - 0.34, 0.53, (width * 0.46, 0.21, 0.1), LINEN)


def table(m: Mesh, p: Piece) -> None:
    _legs(m, p.w - 0.14, p.d - 0.14, TABLE_TOP - 0.05, p.wood * 0.6, 0.09)
    m.box(0, 0, TABLE_TOP - 0.17, p.w - 0.18, p.d - 0.18, 0.11, p.wood * 0.6)
    m.box(0, 0, TABLE_TOP - 0.065, p.w - 0.02, p.d - 0.02, 0.06, p.wood * 1.15)
    m.tile(0, 0, TABLE_TOP, p.w - 0.02, p.d * 0.4, p.cloth.on(Pattern.WEAVE))
    small.clutter(m, p, TABLE_TOP, "cup", "candle", "cup", "bottle")


def desk(m: Mesh, p: Piece) -> None:
    m.box(0, 0, TABLE_TOP - 0.065, p.w, p.d, 0.06, p.wood * 1.1)
    m.tile(0, 0, TABLE_TOP, p.w * 0.6, p.d * 0.6, p.cloth * 0.5)
    for side in (-1, 1):
        x = side * p.w * 0.33
        m.box(x, 0, 0, p.w * 0.28, p.d - 0.1, TABLE_TOP - 0.06, p.wood * 0.65)
        for z in (0.07, 0.27, 0.47):
            m.box(x, 0.05 - p.d / 2, z, p.w * 0.24, 0.03, 0.17, p.wood)
            m.pane(x, 0.03 - p.d / 2, z + 0.07, 0.08, 0.03, BRASS)
    small.clutter(m, p, TABLE_TOP, "books", "papers", "candle")


def workbench(m: Mesh, p: Piece) -> None:
    _legs(m, p.w - 0.08, p.d - 0.08, COUNTER_TOP - 0.1, p.wood * 0.55, 0.12)
    m.box(0, 0, COUNTER_TOP - 0.1, p.w, p.d, 0.1, p.wood.on(Pattern.PLANKS) * 1.2)
    m.box(0, 0, 0.18, p.w - 0.1, p.d - 0.1, 0.05, p.wood * 0.6)
    for x, w in spread(p.w - 0.4, 0.6):
        m.box(x, 0, 0.23, w * 0.7, p.d * 0.7, p.rng.uniform(0.2, 0.4), p.rng.choice(BRIGHTS) * 0.6)
    m.box(p.w / 2 - 0.2, 0.08 - p.d / 2, COUNTER_TOP, 0.2, 0.14, 0.14, IRON)
    small.clutter(m, p, COUNTER_TOP, "tool", "candle", "tool", "papers", "bottle")


def counter(m: Mesh, p: Piece) -> None:
    _cupboard(m, p, COUNTER_TOP, p.wood, p.wood * 1.4)
    small.clutter(m, p, COUNTER_TOP, "bottle", "cup", "books", "candle", "cup")


def sink(m: Mesh, p: Piece) -> None:
    _cupboard(m, p, COUNTER_TOP, p.theme.wainscot.on(Pattern.PLAIN), _MARBLE)
    m.box(0, 0, COUNTER_TOP, min(p.w * 0.7, 0.8), p.d * 0.62, 0.02, STEEL)
    m.tile(0, 0, COUNTER_TOP + 0.025, min(p.w * 0.7, 0.8) - 0.1, p.d * 0.48, MAGIC * 0.16)
    m.rod(0, p.d * 0.36, COUNTER_TOP, 0.025, 0.3, BRASS)
    m.box(0, p.d * 0.36 - 0.09, COUNTER_TOP + 0.27, 0.04, 0.2, 0.04, BRASS)


def stove(m: Mesh, p: Piece) -> None:
    _cupboard(m, p, COUNTER_TOP, IRON * 2, IRON)
    for x, w in spread(p.w - 0.12, 0.5):
        m.pane(x, 0.005 - p.d / 2, 0.24, w * 0.55, 0.2, FLAME.lit(2.5))
        m.ring((x, 0, COUNTER_TOP + 0.01), 0.15, 0.6, FLAME.lit(1.5))
    m.rod(0, p.d / 2 - 0.1, COUNTER_TOP, 0.09, 2.2, IRON * 1.5)
    m.light((0, -p.d / 2 - 0.3, 0.4), FLAME * 1.8, 2.5)


def chair(m: Mesh, p: Piece) -> None:
    w, d = min(p.w, 0.56), min(p.d, 0.56)
    _legs(m, w, d, 0.42, p.wood * 0.7, 0.055)
    m.box(0, 0, 0.38, w, d, 0.05, p.wood)
    m.box(0, -0.01, 0.43, w - 0.08, d - 0.1, 0.05, p.cloth)
    for side in (-1, 1):
        m.box(side * (w / 2 - 0.03), d / 2 - 0.03, 0.42, 0.055, 0.055, 0.58, p.wood * 0.7)
    for z in (0.62, 0.84):
        m.box(0, d / 2 - 0.03, z, w - 0.06, 0.035, 0.12, p.wood)


def stool(m: Mesh, p: Piece) -> None:
    r = min(p.radius, 0.28)
    _legs(m, r * 1.3, r * 1.3, 0.44, p.wood * 0.7, 0.055)
    m.rod(0, 0, 0.42, r, 0.05, p.wood)
    m.rod(0, 0, 0.47, r * 0.9, 0.05, p.cloth, 0.8)


def sofa(m: Mesh, p: Piece) -> None:
    cloth = p.cloth.on(Pattern.PLASTER)
    _legs(m, p.w - 0.1, p.d - 0.1, 0.12, p.wood * 0.5)
    m.box(0, 0, 0.1, p.w - 0.06, p.d - 0.06, 0.2, cloth * 0.6)
    m.box(0, p.d / 2 - 0.1, 0.1, p.w - 0.08, 0.16, 0.78, cloth * 0.7)
    for x, w in spread(p.w - 0.36, 0.6):
        m.box(x, -0.05, 0.3, w - 0.03, p.d - 0.14, 0.14, cloth)
        m.ball(x, p.d / 2 - 0.22, 0.68, (w * 0.52, 0.12, 0.28), cloth * 1.15)
    for side in (-1, 1):
        m.box(side * (p.w / 2 - 0.1), 0, 0.1, 0.17, p.d - 0.04, 0.5, cloth * 0.8)


def bench(m: Mesh, p: Piece) -> None:
    d = min(p.d, 0.6)
    for side in (-1, 1):
        m.box(side * (p.w / 2 - 0.14), 0, 0, 0.07, d - 0.06, 0.42, IRON)
        m.box(side * (p.w / 2 - 0.14), d / 2 - 0.03, 0, 0.07, 0.06, 0.92, IRON)
    for index, (y, slat) in enumerate(spread(d - 0.06, d / 3)):
        m.box(0, y - 0.02, 0.42, p.w - 0.06, slat - 0.025, 0.045, p.wood * 1.2)
        m.box(0, d / 2 - 0.07, 0.53 + index * 0.14, p.w - 0.06, 0.035, 0.11, p.wood * 1.1)


def cabinet(m: Mesh, p: Piece) -> None:
    _cupboard(m, p, 1.25, p.wood, p.wood * 1.2)
    small.clutter(m, p, 1.25, "plant", "books", "bottle")


def locker(m: Mesh, p: Piece) -> None:
    enamel = p.colour or p.rng.choice((STEEL * 0.8, p.theme.wainscot.on(Pattern.PLAIN) * 1.5))
    _cupboard(m, p, CASE_TOP, enamel, enamel * 0.8)
    for x, w in spread(p.w - 0.12, 0.5):
        for z in (1.45, 1.53, 1.61):
            m.pane(x, 0.005 - p.d / 2, z, w * 0.5, 0.03, INK)


def _case(m: Mesh, p: Piece) -> list[float]:
    """Open shelving. Returns the height of each shelf."""
    levels = [0.12, 0.56, 1.0, 1.44]
    m.box(0, p.d / 2 - 0.03, 0, p.w - 0.04, 0.04, CASE_TOP - 0.02, p.wood * 0.4)
    for side in (-1, 1):
        m.box(side * (p.w / 2 - 0.05), 0, 0, 0.06, p.d - 0.03, CASE_TOP - 0.02, p.wood * 0.8)
    for z in levels:
        m.box(0, 0, z - 0.05, p.w - 0.1, p.d - 0.05, 0.05, p.wood)
    m.box(0, 0, CASE_TOP - 0.07, p.w, p.d, 0.07, p.wood)
    return levels


def bookshelf(m: Mesh, p: Piece) -> None:
    for z in _case(m, p):
        for x, w in spread(p.w - 0.18, 0.11):
            if p.rng.random() < 0.9:
                cover = (p.rng.choice(BRIGHTS) * p.rng.uniform(0.5, 1.1)).lit(0.12)
                m.box(x, 0.16 - p.d / 2, z, w * 0.9, 0.2, p.rng.uniform(0.22, 0.35), cover)


def shelves(m: Mesh, p: Piece) -> None:
    for z in _case(m, p):
        for x, _ in spread(p.w - 0.25, 0.26):
            with m.at(x, 0.15 - p.d / 2, z):
                build = p.rng.choice((small.bottle, small.bottle, small.cup))
                build(m, Piece(0.3, 0.3, p.theme, p.rng))


def crate(m: Mesh, p: Piece) -> None:
    w, d, h = p.w * 0.9, p.d * 0.9, min(p.radius * 1.7, 0.8)
    wood = p.wood * p.rng.uniform(0.9, 1.4)
    m.box(0, 0, 0, w - 0.04, d - 0.04, h - 0.01, wood.on(Pattern.PLANKS))
    _legs(m, w, d, h, wood * 0.6, min(0.08, w / 5))
    for z in (0, h - 0.09):
        m.box(0, 0, z, w - 0.01, d - 0.01, 0.07, wood * 0.6)


def barrel(m: Mesh, p: Piece) -> None:
    r = min(p.radius * 0.95, 0.42)
    staves = ((0.8, 0), (0.97, 0.3), (0.97, 0.7), (0.8, 1), (0.7, 1), (0.7, 0.95), (0, 0.95))
    metal = p.theme.flooring == "grates"
    body = p.rng.choice(p.theme.cloths) * 0.6 if metal else p.wood.on(Pattern.PANELS)
    m.lathe((0, 0, 0), r, r * 2.4, staves, body, 10)
    for z in (0.6, 1.65):
        m.lathe((0, 0, r * z), r, r * 0.16, ((1, 0), (1, 1), (0.9, 1)), IRON, 10)


def chest(m: Mesh, p: Piece, opened: bool = False) -> None:
    w, d, h = p.w * 0.92, min(p.d * 0.9, p.w * 0.7), min(CHEST_TOP, p.w * 0.65)
    m.box(0, 0, 0, w - 0.03, d - 0.03, h * 0.65, p.wood * 0.7)
    for side in (-1, 1):
        m.box(side * w * 0.3, 0, 0, w * 0.08, d + 0.015, h * 0.64, BRASS * 0.7)
    with m.at(0, d / 2, h * 0.67, pitch=-100 * opened), m.at(y=-d / 2):
        m.box(0, 0, 0, w, d, h * 0.32, p.wood)
        for side in (-1, 1):
            m.box(side * w * 0.3, 0, 0.005, w * 0.08, d + 0.015, h * 0.33, BRASS * 0.7)
        m.box(0, -d / 2, -h * 0.17, w * 0.12, 0.03, h * 0.28, BRASS)
    if opened:
        m.tile(0, 0, h * 0.655, w - 0.14, d - 0.14, INK)
        for x, _ in spread(w - 0.24, 0.15):
            m.blob(x, p.spot()[1] * 0.2, h * 0.68, 0.09, p.rng.choice(BRIGHTS).lit(0.5), 0.7)
        m.mote(Mote.SPARK, (0, 0, h * 0.7), 0.06, BRASS * 4, 6)


def lamp(m: Mesh, p: Piece) -> None:
    h = 1.3 if p.radius > 0.2 else 0.26
    r = 0.13 + h * 0.1
    m.rod(0, 0, 0, r * 0.75, 0.07, BRASS * 0.7, 0.4)
    m.rod(0, 0, 0, 0.02, h, BRASS * 0.7)
    m.rod(0, 0, h, r, r * 1.2, p.theme.lamp.lit(1.7), 0.55)
    m.light((0, 0, h + 0.1), p.theme.lamp * (1.2 + h), 3.4, halo=r * 2.6)


def terminal(m: Mesh, p: Piece) -> None:
    w, d = min(p.w, 0.9), p.d * 0.9
    m.box(0, 0, 0, w * 0.9, d, 0.85, STEEL * 0.4)
    m.box(0, d * 0.2, 0.85, w, d * 0.55, 0.8, STEEL * 0.55)
    small.screen(m, p, (0, -d * 0.075 - 0.005, 1.02), w * 0.8, 0.52)
    for x, _ in spread(w * 0.7, 0.14):
        m.box(x, -d * 0.3, 0.85, 0.07, 0.07, 0.025, p.rng.choice(BRIGHTS).lit(2))


def machine(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 0, p.w - 0.04, p.d - 0.04, 0.3, (IRON * 2).on(Pattern.PLATES))
    for x, w in spread(p.w - 0.1, max(p.d, 0.7)):
        r = min(w, p.d) * 0.45
        m.rod(x, 0, 0.3, r, 0.5, STEEL * 0.55)
        m.rod(x, 0, 0.8, r * 0.8, 0.7, (MAGIC * 0.6).lit(1.5))
        m.rod(x, 0, 1.5, r, 0.35, STEEL * 0.55)
        m.rod(x, 0, 1.85, r, 0.25, p.cloth * 0.7, 0.3)
        m.rod(x, 0, 2.1, r * 0.25, 0.9, BRASS * 0.5)
        for bar in range(6):
            with m.at(x, turn=bar * 60 + 30):
                m.box(0, r * 0.88, 0.8, 0.06, 0.05, 0.7, IRON)
        m.light((x, -r - 0.2, 1.1), MAGIC * 1.3, 3, halo=0.5)


def stand(m: Mesh, p: Piece) -> None:
    side = min(p.radius * 1.8, 0.75)
    for z, h, share in ((0, 0.12, 1), (0.12, 0.68, 0.7), (0.8, COUNTER_TOP - 0.8, 0.95)):
        m.box(0, 0, z, side * share, side * share, h, _MARBLE * (0.45 + 0.3 * share))


def side_table(m: Mesh, p: Piece) -> None:
    """As high as a `stand`."""
    side = min(p.radius * 1.9, 0.75)
    _legs(m, side - 0.1, side - 0.1, COUNTER_TOP - 0.05, p.wood * 0.6, 0.06)
    m.box(0, 0, 0.25, side - 0.12, side - 0.12, 0.04, p.wood * 0.7)
    m.box(0, 0, COUNTER_TOP - 0.06, side, side, 0.06, p.wood * 1.1)


def pedestal(m: Mesh, p: Piece) -> None:
    stand(m, p)
    with m.at(z=COUNTER_TOP, scale=1.3):
        small.crystal(m, p)


def statue(m: Mesh, p: Piece) -> None:
    stand(m, p)
    robe = ((1, 0), (0.6, 0.55), (0.85, 0.85), (0.25, 1))
    m.lathe((0, 0, COUNTER_TOP), 0.22, 0.85, robe, _MARBLE, 7)
    m.ball(0, 0, COUNTER_TOP + 0.95, 0.12, _MARBLE)
    m.beam((0.15, 0, 1.58), (0.27, -0.05, 2), 0.08, _MARBLE)
    m.ball(0.28, -0.05, 2.07, 0.09, BRASS.lit(0.6))


def fireplace(m: Mesh, p: Piece) -> None:
    w = min(p.w, 2.2)
    m.box(0, 0, 0, p.w, p.d, 0.1, STONE * 0.7)
    m.box(0, p.d * 0.3, 0, w - 0.2, p.d * 0.3, 1.1, INK)
    for side in (-1, 1):
        m.box(side * (w / 2 - 0.2), 0.04, 0, 0.36, p.d - 0.1, 1, STONE)
    m.box(0, 0.04, 1, w - 0.04, p.d - 0.1, 0.25, STONE)
    m.box(0, 0, 1.25, w + 0.04, p.d, 0.1, TIMBER)
    m.box(0, p.d * 0.22, 1.35, w * 0.7, p.d * 0.55, 1.8, STONE)
    small.dial(m, (0, -p.d * 0.06, 2.05), 0.26, small.STOPPED_AT)
    small.fire(m, p, (0, -p.d * 0.2, 0.1))


def clock(m: Mesh, p: Piece) -> None:
    with m.at(scale=1 if p.radius > 0.2 else 0.25):
        wood = p.wood * p.rng.uniform(0.5, 0.9)
        for z, h, w in ((0, 0.4, 0.6), (0.4, 1.1, 0.46), (1.5, 0.58, 0.6)):
            m.box(0, 0, z, w, w * 0.65, h, wood)
        m.add(solids.GABLE, (0, 0, 2.08), (0.72, 0.46, 0.22), wood * 0.7)
        m.pane(0, -0.155, 0.5, 0.3, 0.9, INK)
        m.pane(0, -0.16, 0.7, 0.025, 0.7, BRASS.lit(0.4))
        m.ball(0, -0.16, 0.7, (0.09, 0.02, 0.09), BRASS.lit(0.4))
        small.dial(m, (0, -0.195, 1.79), 0.22, p.rng.uniform(0, 12))


def clockwork(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 0, p.w, p.d, 0.25, STONE * 0.7)
    for x in (-p.w / 2 + 0.15, p.w / 2 - 0.15):
        m.box(x, 0.2, 0, 0.24, 0.24, 3, TIMBER)
    for z in (1.1, 2.85):
        m.box(0, 0.3, z, p.w, 0.18, 0.2, TIMBER)
    for index, (x, w) in enumerate(spread(p.w - 1.2, 0.95)):
        big = index % 2 == 0
        small.gear(
            m, (x, -0.1 - 0.2 * big, 1.15 if big else 0.8), w * (0.72 if big else 0.42), BRASS
        )
        copper = FLAME * 0.4 if big else STEEL * 0.7
        small.gear(m, (x, 0.1, 2.3 if big else 1.85), w * (0.36 if big else 0.58), copper)
    small.dial(m, (0, -0.45, 2.45), 0.68, small.STOPPED_AT, 0.8)
    m.light((0, -1.4, 1.8), p.theme.lamp * 3.5, 4.5)


def bell(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 0, p.w - 0.1, p.d - 0.1, 0.15, TIMBER.on(Pattern.PLANKS))
    for side in (-1, 1):
        m.box(side * (p.w / 2 - 0.15), 0, 0, 0.18, 0.22, 2.1, TIMBER)
    m.box(0, 0, 1.9, p.w, 0.26, 0.24, TIMBER)
    shape = ((1, 0), (0.95, 0.08), (0.68, 0.3), (0.55, 0.75), (0.38, 0.92), (0.1, 0.96), (0.1, 1.1))
    r = p.radius * 0.68
    m.add(solids.lathe(shape, 16, True), (0, 0, 0.65), (r, r, 1.2), BRASS * 0.8)
