"""Portals as doorways, with a glowing way in when they are open and a shut door when not."""

from functools import partial
from typing import NamedTuple

from domain.space.definitions import Entity
from render.stage.mesh import Mesh, Mote
from render.stage.paint import BRASS, IRON, STONE, TIMBER, WARM, Paint, Pattern, Vector
from render.stage.props import small
from render.stage.props.catalogue import BUILDINGS
from render.stage.props.masonry import CANDLELIGHT, DOOR_HEIGHT, DOOR_WIDTH
from render.stage.props.piece import spread
from render.stage.site import DOWN, LEFT, RIGHT, UP, Rect, Site, opposite

_HEIGHT, _NARROWEST = 2.25, 1.1
_FARTHEST = 1.7
"""Metres from a portal's tiles to the wall that holds its door."""


class Exit(NamedTuple):
    opened: Mesh
    shut: Mesh
    top: Vector
    foot: Vector


def build_exit(site: Site, portal: Entity, indoors: bool) -> Exit:
    xs, ys = zip(*portal.tiles, strict=True)
    rect = site.rect((min(xs), min(ys)), (max(xs) - min(xs) + 1, max(ys) - min(ys) + 1))
    if (facing := _front_behind(site, portal)) is not None:
        return _front_door(site, rect, facing)
    way, opened, shut = _way_out(site, rect), Mesh(), Mesh()
    facing, (x, y) = opposite(way), site.middle(rect)
    w, d = site.span(rect, facing)
    for tile in portal.tiles:
        opened.tile(
            *site.middle(site.rect(tile)), 0.035, site.cell, site.cell, (WARM * 0.3).lit(0.5)
        )
    with site.over(opened, rect, facing):
        _chevrons(opened, min(w, 1.1), d)
    with site.over(site.mesh, rect, facing):
        site.mesh.light((0, -0.3, 0.9), WARM * 1.3, 3)
    porch = _porch(site, rect, way)
    if porch is None:
        with site.over(shut, rect, facing):
            shut.box(0, 0, 0, w, d, 0.06, TIMBER.on(Pattern.PLANKS))
            shut.ring((0, 0, 0.07), 0.14, 0.6, BRASS)
        return Exit(opened, shut, (x, y, 0.9), (x, y, 0))
    w, depth = site.span(porch, facing)
    low = way == DOWN or not (indoors or way == UP) or site.floor[porch.beside(way).cells].any()
    for mesh, build in ((site.mesh, _frame), (opened, _open), (shut, _shut)):
        with site.over(mesh, porch, facing), mesh.at(y=-depth / 2 - 0.12 * (not indoors)):
            build(mesh, max(w, _NARROWEST), depth, 0.8 if low else _HEIGHT)
    if low:
        site.take("door", porch, 0)
        site.porches[porch.cells] = True
    else:
        site.take("door", _with_posts(site, porch, way), _HEIGHT + 1)
    top = (*site.middle(porch), 0.15) if low else (x, y, _HEIGHT + 0.1)
    return Exit(opened, shut, top, (x, y, 0))


def _front_behind(site: Site, portal: Entity) -> int | None:
    """The facing of the building whose own door the portal lies before."""
    for prop in site.scene.look.props if site.scene.look else ():
        if prop.kind in BUILDINGS:
            x, y, w, h = Rect(*prop.tile, *prop.size).beside(prop.facing)
            if portal.position == (x + w // 2, y + h // 2) and w * h % 2:
                return prop.facing
    return None


def _front_door(site: Site, rect: Rect, facing: int) -> Exit:
    """The building has drawn the door. It is ajar, or barred."""
    opened, shut, (x, y) = Mesh(), Mesh(), site.middle(rect)
    with site.over(opened, rect, facing), opened.at(y=site.cell / 2 - 0.1):
        opened.pane(0.37, 0, 0.06, 0.36, DOOR_HEIGHT - 0.08, CANDLELIGHT.lit(1.8))
        opened.tile(0.1, -0.3, 0.065, 0.9, 0.42, (CANDLELIGHT * 0.4).lit(0.7))
    with site.over(shut, rect, facing), shut.at(y=site.cell / 2 - 0.14):
        shut.box(0, 0, 1, DOOR_WIDTH + 0.4, 0.1, 0.16, TIMBER * 1.8)
        shut.box(0, -0.04, 0.9, 0.2, 0.1, 0.24, BRASS.lit(0.3))
    return Exit(opened, shut, (x, y, _HEIGHT + 0.1), (x, y, 0))


def _way_out(site: Site, rect: Rect) -> int:
    """The side that has a wall near and open floor opposite."""
    ways = [UP, DOWN] * (rect.w >= rect.h) + [LEFT, RIGHT] * (rect.h >= rect.w)
    clear = partial(_clear, site, rect)
    return max(ways, key=lambda way: clear(opposite(way)) / (clear(way) + 1))


def _porch(site: Site, rect: Rect, way: int) -> Rect | None:
    """The blocked cells that the doorway stands on, if there is room for one."""
    gap = _clear(site, rect, way)
    if gap * site.cell > _FARTHEST:
        return None
    mouth = rect.beside(way, gap)
    for side in _sides(way):
        slack = _clear(site, mouth, side)
        mouth = mouth.stretched(side, slack if slack * site.cell < 1 else 0)
    porches = (mouth.beside(way).stretched(way, more) for more in range(site.count(0.8))[::-1])
    return next((p for p in porches if not site.floor[_with_posts(site, p, way).cells].any()), None)


def _sides(way: int) -> tuple[int, int]:
    return (way + 90) % 360, (way + 270) % 360


def _with_posts(site: Site, porch: Rect, way: int) -> Rect:
    overhang = max(_NARROWEST - site.span(porch, way)[0], 0) / 2
    for side in _sides(way):
        porch = porch.stretched(side, site.count(overhang + 0.3))
    return porch


def _clear(site: Site, rect: Rect, way: int) -> int:
    """How many whole lines of floor lie beyond one side."""
    steps = range(1, site.count(8))
    lines = (site.floor[rect.beside(way, step).cells] for step in steps)
    return next((i for i, line in enumerate(lines) if not line.all()), len(steps))


def _chevrons(m: Mesh, w: float, d: float) -> None:
    for index in range(2):
        for side in (-1, 1):
            with m.at(0, min(d, 0.8) * 0.4 - index * 0.36, 0.045, side * 38):
                m.tile(-side * w * 0.17, 0, 0, w * 0.4, 0.09, WARM.lit(2.4 - index))


def _frame(m: Mesh, w: float, depth: float, h: float) -> None:
    for side in (-1, 1):
        x = side * (w / 2 + 0.12)
        m.box(x, depth / 2, -0.7, 0.27, depth + 0.02, h + 0.7, STONE * 1.1)
        if h < _HEIGHT:
            small.lantern(m, (x, 0.14, h + 0.13), 0.18, 1.2)
    if h == _HEIGHT:
        m.box(0, depth / 2 - 0.02, h, w + 0.6, depth + 0.06, 0.24, TIMBER * 1.5)
        small.lantern(m, (w / 2 + 0.14, -0.16, h - 0.35), 0.2, 2.5)


def _open(m: Mesh, w: float, depth: float, h: float) -> None:
    if h < _HEIGHT:
        return
    for index, (z, band) in enumerate(spread(h, h / 14)):
        glow = Paint(1, 0.46 - index * 0.016, 0.14 - index * 0.005, 9)
        m.pane(0, 0.08, z + (h - band) / 2, w, band, glow * (0.17 * 0.85**index))
    for side in (-1, 1):
        m.box(side * (w / 2 - 0.09), 0.03, 0, 0.18, 0.06, h, (TIMBER * 2).on(Pattern.PANELS))
    m.mote(Mote.HALO, (0, -0.1, 0.7), w, WARM * 0.1)


def _shut(m: Mesh, w: float, depth: float, h: float) -> None:
    m.box(0, 0.05, 0, w, 0.08, h, (TIMBER * 1.8).on(Pattern.PANELS))
    for share in (0.2, 0.75):
        m.box(0, 0.04, h * share, w, 0.1, 0.1, IRON)
    m.box(0, 0, h * 0.42, 0.2, 0.1, 0.2, BRASS.lit(0.3))
