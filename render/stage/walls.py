"""A room's walls. Their upper parts are kept apart by facing, so that any can be cut away."""

from collections.abc import Callable

from render.stage.mesh import Mesh
from render.stage.paint import BRASS, BRIGHTS, IRON, LINEN, STEEL, Paint, Pattern, paint
from render.stage.props import small
from render.stage.props.piece import Piece, spread
from render.stage.site import DOWN, LEFT, RIGHT, STEPS, UP, Mask, Rect, Site, opposite, runs, toward

LOW, HEIGHT, THICK, FOOTING = 0.42, 3.3, 0.26, -0.7
_MOST_BAYS = 160
"""Past this many, walls are left plain, so that a huge map is still built quickly."""
_SKYLIGHT = paint("7898f0")


def build_walls(site: Site, room: Mask) -> dict[int, Mesh]:
    """Returns the upper walls that face each way."""
    uppers, theme, bays = {facing: Mesh() for facing in STEPS}, site.theme, 0
    broad = (room.sum(axis=1) * site.cell >= 3)[:, None]
    for facing, upper in uppers.items():
        edge = ~room & toward(room & ~site.porches, facing)
        for run in runs(edge, facing):
            with site.over(site.mesh, run, facing), site.mesh.at(y=-site.cell / 2):
                x, w = _with_corners(site, room, run, facing)
                site.mesh.box(x, THICK / 2, FOOTING, w, THICK, LOW - FOOTING, theme.wainscot)
                site.mesh.box(x, THICK / 2, LOW, w, THICK + 0.05, 0.06, theme.wood * 0.55)
        tall = edge & ~toward(room, opposite(facing), site.count(2.4))
        if facing in (LEFT, RIGHT):
            tall &= broad & ~toward(site.floor, UP, site.count(2.4))
        for run in () if theme.open_air else runs(tall, facing):
            with site.over(upper, run, facing), upper.at(y=-site.cell / 2):
                _upper(upper, site, *_with_corners(site, room, run, facing))
                if bays < _MOST_BAYS:
                    bays += _dress(upper, site, run, facing)
    uppers[UP].lights.clear()
    return uppers


def _with_corners(site: Site, room: Mask, run: Rect, facing: int) -> tuple[float, float]:
    """A wall's middle and length, run on at each end to meet the next."""
    ends = (run.beside((facing + turn) % 360) for turn in (90, 270))
    corners = [not (room[end.cells].any() or room[end.beside(facing).cells].any()) for end in ends]
    left, right = (THICK * corner * (facing in (UP, DOWN)) for corner in corners)
    return (right - left) / 2, site.span(run, facing)[0] + left + right


def _upper(m: Mesh, site: Site, x: float, w: float) -> None:
    theme, y = site.theme, THICK / 2
    m.box(x, y, LOW, w, THICK, 1.1 - LOW, theme.wainscot)
    m.box(x, y, 1.1, w + 0.01, THICK + 0.07, 0.07, theme.wood * 0.8)
    m.box(x, y, 1.17, w, THICK, HEIGHT - 1.17, theme.wall)
    m.box(x, y, HEIGHT - 0.1, w + 0.02, THICK + 0.12, 0.18, theme.wood * 0.5)


def _dress(m: Mesh, site: Site, run: Rect, facing: int) -> int:
    """Posts with lamps, and something hung between each pair. Returns how many bays there are."""
    theme, length = site.theme, site.span(run, facing)[0]
    bays, hangings = spread(length, 2.5)[:_MOST_BAYS], theme.hangings.split()
    before = site.heights[run.beside(facing).stretched(facing, site.count(0.8)).cells]
    skyline = before.max(axis=0 if facing in (UP, DOWN) else 1)
    skyline = skyline[::-1] if facing in (UP, RIGHT) else skyline

    def hidden(x: float, half: float) -> float:
        first, last = (int((x + side + length / 2) / site.cell) for side in (-half, half))
        return float(skyline[max(first, 0) : last + 1].max(initial=0))

    for index, (x, w) in enumerate(bays):
        if index and hidden(x - w / 2, 0.1) < 2.5:
            m.box(x - w / 2, -0.03, 0, 0.24, 0.12, HEIGHT - 0.1, theme.wood * 0.6)
            m.box(x - w / 2, -0.15, 2.62, 0.04, 0.3, 0.04, IRON)
            small.lantern(m, (x - w / 2, -0.3, 2.42), 0.19, 2.6, theme.lamp)
        name = hangings[min(index, len(bays) - 1 - index) % len(hangings)]
        if w > 1.6 and hidden(x, 0.45) < 2.5:
            with m.at(x):
                _HANGINGS[name](m, Piece(w, 0.2, theme, site.rng(facing, index, *run)))
    return len(bays)


def _outside(height: float, brightness: float) -> Paint:
    """The sky of the hour. The shader knows it by its negative glow."""
    return Paint(height, brightness, 0, -1)


def _window(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 1.45, 1.2, 0.1, 1.55, p.wood * 0.55)
    m.box(0, -0.05, 1.42, 1.36, 0.2, 0.07, p.wood * 0.8)
    for index, (z, band) in enumerate(spread(1.38, 0.138)):
        m.pane(0, -0.055, 2.22 + z - band / 2, 1.04, band, _outside(index / 9, 1))
    for x, w in spread(1.04, 0.15):
        m.pane(x, -0.06, 1.53, w, p.rng.uniform(0.08, 0.42), _outside(1, 0.2))
    m.box(0, -0.06, 1.5, 0.05, 0.03, 1.45, p.wood * 0.4)
    m.box(0, -0.06, 2.4, 1.1, 0.03, 0.05, p.wood * 0.4)
    if p.theme.flooring == "rug":
        for side in (-1, 1):
            m.box(side * 0.66, -0.09, 1.3, 0.28, 0.08, 1.75, p.cloth.on(Pattern.STRIPES) * 0.8)
    m.light((0, -1.1, 1.7), _SKYLIGHT * 1.3, 3.6)


def _picture(m: Mesh, p: Piece) -> None:
    w, h = p.rng.choice(((1.3, 0.9), (0.8, 1.05)))
    sky, land = p.rng.sample(BRIGHTS, 2)
    m.box(0, 0, 1.9, w, 0.1, h, BRASS * 0.7)
    m.pane(0, -0.055, 1.98, w - 0.16, h - 0.16, (sky * 1.3).lit(0.2))
    m.ball(w * 0.18, -0.055, 1.9 + h * 0.66, (0.1, 0.004, 0.1), LINEN.lit(0.5))
    for x, part in spread(w - 0.16, 0.07):
        rise = h * (0.42 - 0.3 * abs(x / w + 0.15)) + p.rng.uniform(-0.03, 0.03)
        m.pane(x, -0.062, 1.98, part, rise, land * 0.4)


def _clock(m: Mesh, p: Piece) -> None:
    rng = p.rng
    small.dial(m, (0, 0, 2.5), 0.4, rng.uniform(0, 12))
    for side in (-1, 1) if p.theme.hangings.count("clock") > 1 else ():
        at = (side * 0.76, 0, rng.uniform(1.7, 2.8))
        small.dial(m, at, rng.uniform(0.14, 0.22), rng.uniform(0, 12))


def _banner(m: Mesh, p: Piece) -> None:
    m.box(0, -0.04, 3, 1.05, 0.05, 0.05, BRASS)
    m.box(0, -0.02, 1.6, 0.85, 0.03, 1.4, p.cloth.on(Pattern.WEAVE))
    m.pane(0, -0.04, 1.66, 0.85, 0.06, BRASS)
    with m.at(0, -0.045, 2.4, pitch=90):
        m.ring((0, 0, 0), 0.28, 0.78, BRASS.lit(0.3))
        m.tile(0, 0.06, 0, 0.05, 0.22, BRASS.lit(0.3))


def _shelf(m: Mesh, p: Piece) -> None:
    for z in (1.95, 2.45):
        m.box(0, -0.14, z - 0.05, 1.4, 0.28, 0.05, p.wood)
        with m.at(y=-0.15):
            small.clutter(m, Piece(1.6, 0.1, p.theme, p.rng), z, "bottle", "cup", "bottle", "books")


def _screen(m: Mesh, p: Piece) -> None:
    m.box(0, 0, 1.85, 1.3, 0.12, 0.85, IRON)
    small.screen(m, p, (0, -0.065, 1.92), 1.16, 0.71)


def _pipes(m: Mesh, p: Piece) -> None:
    for z, r, metal in ((2.9, 0.11, STEEL * 0.5), (1.9, 0.07, p.cloth * 0.7)):
        with m.at(-p.w / 2, -0.13, z, roll=90):
            m.rod(0, 0, 0, r, p.w, metal)
            for along, _ in spread(p.w, 0.9):
                m.rod(0, 0, along + p.w / 2, r * 1.35, 0.07, IRON * 2)
    x = p.rng.uniform(-0.5, 0.5)
    m.rod(x, -0.16, 0, 0.09, 2.9, BRASS * 0.45)
    small.dial(m, (x, -0.26, 2.35), 0.16, p.rng.uniform(0, 12))


_HANGINGS: dict[str, Callable[[Mesh, Piece], None]] = {
    "window": _window,
    "picture": _picture,
    "clock": _clock,
    "banner": _banner,
    "shelf": _shelf,
    "screen": _screen,
    "pipes": _pipes,
}
