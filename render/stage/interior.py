"""A room as a diorama: its floor, a band of furniture on the blocked cells around, and walls."""

from itertools import cycle

import numpy as np

from render.stage.mesh import Mesh, Mote
from render.stage.paint import BLOSSOMS, BRASS, INK, IRON, LINEN, SOIL, Paint, Pattern, paint
from render.stage.props.catalogue import KINDS
from render.stage.props.piece import spread
from render.stage.site import (
    DOWN,
    LEFT,
    RIGHT,
    STEPS,
    UP,
    Mask,
    Rect,
    Site,
    around,
    bounds,
    largest,
    opposite,
    rectangles,
    runs,
    toward,
)
from render.stage.walls import FOOTING, build_walls

_BAND = 0.8
"""Metres between the floor's edge and the wall."""
_MOST_PIECES = 220
"""Past this many, blocked cells become plain masonry, so that a huge map is built quickly."""
_DAIS, _LEDGE = 0.1, 0.55
_LAWN = paint("4c7c3c", Pattern.NOISE)


def build_interior(site: Site) -> tuple[Mask, dict[int, Mesh]]:
    """Returns the cells inside the walls, and the upper walls that face each way."""
    room = _room(site)
    for rect in rectangles(room):
        site.slab(rect, FOOTING, 0, site.theme.floor)
    furnished = around(site.heights > 0, site.count(0.9))
    _dress_floor(site)
    _fill_islands(site, room)
    for facing in (DOWN, RIGHT, LEFT):
        _line(site, room, facing)
    _fill_gaps(site, room, furnished)
    return room, build_walls(site, room)


def _room(site: Site) -> Mask:
    floor, band = site.floor, site.count(_BAND)
    body = floor & _wide(floor, site.count(2.8), RIGHT) & _wide(floor, site.count(2.2), DOWN)
    room = body | toward(body, DOWN, band)
    room |= toward(room, LEFT, band) | toward(room, RIGHT, band) | floor | site.taken
    whole = np.zeros_like(room)
    whole[bounds(room).cells] = True
    for way in (DOWN, LEFT, RIGHT):
        shallow = toward(~whole, opposite(way), site.count(1.3))
        room |= (
            whole
            & shallow
            & toward(room & _wide(room, site.count(2.8), RIGHT), way, site.count(1.3))
        )
    reach = site.count(9)
    for way in (RIGHT, DOWN, RIGHT):
        room |= toward(room, way, reach) & toward(room, opposite(way), reach)
    inside = np.ones_like(room)
    for way in STEPS:
        inside &= toward(room, way, max(room.shape) if room.size < 20_000 else reach)
    return room | inside


def _wide(mask: Mask, cells: int, way: int) -> Mask:
    """The part of the mask that is at least so many cells long, one way."""
    starts = mask & ~toward(~mask, way, cells - 1)
    return starts | toward(starts, opposite(way), cells - 1)


def _dress_floor(site: Site) -> None:
    m, theme, whole = site.mesh, site.theme, bounds(site.floor)
    (x, y), (w, d) = site.middle(whole), site.span(whole)
    for dx, _ in spread(w, max(5, w / 45)):
        for dy, _ in spread(d, max(5, d / 45)):
            if not theme.open_air:
                m.light((x + dx, y + dy, 2.3), theme.lamp * 3.6, 5.5)
            m.mote(Mote.FIREFLY, (x + dx, y + dy, 1.5), 0.04, theme.lamp * 1.5, 3)
    main = largest(site.floor, whole._replace(w=min(whole.w, 128), h=min(whole.h, 128)))
    if main is None or min(site.span(main)) < 3 or (site.scene.look and site.scene.look.props):
        return
    (x, y), (w, d) = site.middle(main), site.span(main)
    with m.at(x, y):
        if theme.flooring == "grates":
            _grates(m, w, d)
        else:
            for inset, thick in ((0.45, 0.16), (0.72, 0.05)):
                _border(m, w - 2 * inset, d - 2 * inset, thick, theme.floor * 0.45)
        if theme.flooring in ("dial", "lawn"):
            _dial(m, site, min(min(w, d) * 0.33, 3))
    if theme.flooring == "rug":
        rug_w, rug_d = min(w * 0.42, 7), min(d * 0.48, 4.5)
        across, down = site.count(rug_w), site.count(rug_d)
        rug = Rect(main.x + (main.w - across) // 2, main.y + (main.h - down) // 2, across, down)
        site.place("rug", rug)
    with m.at(x, y):
        _scatter(m, site, w, d)
        for side in (-1, 1) if w > 13 and theme.flooring in ("rug", "dial") else ():
            with m.at(side * w * 0.335):
                _roundel(m, site, min(w * 0.075, d * 0.24))


def _roundel(m: Mesh, site: Site, r: float) -> None:
    woven = Pattern.WEAVE if site.theme.flooring == "rug" else Pattern.PLASTER
    cloth = (site.theme.cloths[1] * 0.55).on(woven)
    for index, (share, ink) in enumerate(((1, cloth * 0.4), (0.9, BRASS * 0.6), (0.86, cloth))):
        m.ring((0, 0, 0.008 + 0.002 * index), r * share, 0, ink)
    for turn in (0, 45):
        with m.at(z=0.015, turn=turn):
            m.tile(0, 0, 0, r * 0.7, r * 0.7, BRASS * 0.6)
            m.tile(0, 0, 0.002, r * 0.62, r * 0.62, cloth * 0.4)


def _scatter(m: Mesh, site: Site, w: float, d: float) -> None:
    """Fallen petals out of doors, and dropped papers within."""
    rng, outside = site.rng("litter"), site.theme.open_air
    for _ in range(60 if outside else 5):
        with m.at(
            rng.uniform(-0.45, 0.45) * w, rng.uniform(-0.45, 0.45) * d, 0.03, rng.uniform(0, 180)
        ):
            if outside:
                m.tile(0, 0, 0, 0.07, 0.11, rng.choice(BLOSSOMS))
            else:
                m.tile(0, 0, 0, 0.17, 0.23, LINEN * 0.5)


def _border(m: Mesh, w: float, d: float, thick: float, paint: Paint) -> None:
    for side in (-1, 1):
        m.tile(0, side * d / 2, 0.005, w + thick, thick, paint)
        m.tile(side * w / 2, 0, 0.005, thick, d - thick, paint)


def _grates(m: Mesh, w: float, d: float) -> None:
    w, glow = min(w - 1, 60), paint("38b8c8")
    m.tile(0, 0, 0.005, w + 0.2, 1.1, IRON)
    m.tile(0, 0, 0.008, w, 0.8, (glow * 0.4).lit(1).on(Pattern.NOISE))
    for x, _ in spread(w, 0.2):
        m.tile(x, 0, 0.012, 0.1, 0.85, IRON)
    for x, _ in spread(w, 3):
        m.light((x, 0, 0.6), glow * 0.9, 3)
    for index, (x, part) in enumerate(spread(w, 0.35)):
        for side in (-1, 1):
            m.tile(
                x, side * (d / 2 - 0.45), 0.005, part, 0.14, INK * 2 if index % 2 else BRASS * 0.7
            )


def _dial(m: Mesh, site: Site, r: float) -> None:
    inlay, gold = (site.theme.cloths[0] * 0.5).on(Pattern.PLASTER), BRASS * 0.7
    rings = ((1, 0.72, inlay), (1.02, 0.96, gold), (0.73, 0.96, gold), (0.14, 0, gold))
    for index, (outer, inner, ink) in enumerate(rings):
        m.ring((0, 0, 0.006 + 0.002 * index), r * outer, inner, ink)
    for hour in range(12):
        with m.at(turn=hour * 30):
            m.tile(0, r * 0.85, 0.014, r * (0.025 if hour % 3 else 0.06), r * 0.16, gold)
    for turn, length in ((30, 0.62), (152, 0.42)):
        with m.at(turn=turn):
            m.tile(0, r * length / 2, 0.016, r * 0.045, r * length, gold)


def _fill_islands(site: Site, room: Mask) -> None:
    """Blocked ground with floor behind it: a planted bed, or a counter, which hides no one."""
    behind = toward(site.floor, UP, site.count(4))
    islands = room & site.free & behind & ~toward(site.taken, UP) & ~toward(site.taken, DOWN)
    for rect in rectangles(islands):
        w, d = site.span(rect)
        if min(w, d) < 1.1 or len(site.placed) > _MOST_PIECES or w * d > 150:
            continue
        if d < 1.7 and not site.theme.open_air:
            site.place("counter", rect)
            continue
        site.slab(rect, 0, 0.35, site.theme.wainscot)
        site.mesh.tile(*site.middle(rect), 0.355, w - 0.3, d - 0.3, _LAWN if w * d > 4 else SOIL)
        site.take("planter", rect, 0.35)
        with site.mesh.at(z=0.35):
            _plant(site, rect)


def _plant(site: Site, bed: Rect) -> None:
    size, rng = site.count(1.3), site.rng(*bed)
    site.place("flowers", bed)
    for y in range(bed.y + bed.h % size // 2, bed.y + bed.h - size + 1, size):
        for x in range(bed.x + bed.w % size // 2, bed.x + bed.w - size + 1, size):
            if kind := rng.choice(
                ("bush", "bush", "bush", "tree" if site.theme.open_air else "rock", None)
            ):
                site.place(
                    kind,
                    Rect(x, y, size, size),
                )


def _line(site: Site, room: Mask, facing: int) -> None:
    """Stand the theme's furniture side by side along the floor's edge."""
    free, band, back = room & site.free, site.count(_BAND), opposite(facing)
    along = RIGHT if facing == DOWN else DOWN
    edge = free & toward(site.floor, facing) & ~toward(~free, back, band - 1)
    edge &= ~toward(site.floor, UP, site.count(2)) & ~toward(site.floor, back, band + 1)
    names = site.theme.furniture.split()
    start = site.rng(facing).randrange(len(names))
    kinds = cycle(names[start:] + names[:start])
    for run in runs(edge, facing):
        offset, length = 0, max(run.w, run.h)
        while offset < length and len(site.placed) < _MOST_PIECES:
            tries = (next(kinds), site.theme.filler)
            fitting = (k for k in tries if site.count(KINDS[k].width) <= length - offset)
            kind = next((k for k in fitting if facing == DOWN or KINDS[k].height < 3.1), None)
            if kind is None:
                break
            count = site.count(KINDS[kind].width)
            rect = run.beside(opposite(along), -offset).stretched(along, count - 1)
            colour = site.rng(*rect).choice(site.theme.cloths) if kind == "sofa" else None
            site.place(kind, rect.stretched(back, band - 1), facing, colour)
            offset += count


def _fill_gaps(site: Site, room: Mask, furnished: Mask) -> None:
    """A blocked cell that is still bare gets a pot, a dais by the pack's furniture, or a ledge."""
    size, theme = site.count(0.7), site.theme
    for x, y, w, h in rectangles(room & site.free):
        if min(w, h) >= size and max(w, h) <= 2 * size and len(site.placed) < _MOST_PIECES:
            site.place(theme.filler, Rect(x, y, size, size))
    gaps = room & site.free
    dais = around(gaps & furnished, site.count(0.9)) & room & ~site.floor & ~site.porches
    for rect in rectangles(dais):
        site.slab(rect, 0, _DAIS, theme.floor * 0.5)
        site.take("dais", rect, _DAIS)
    for rect in rectangles(gaps & ~furnished):
        site.slab(rect, 0, _LEDGE, theme.wainscot)
        top = _LAWN if theme.open_air else theme.wood * 0.8
        site.mesh.tile(*site.middle(rect), _LEDGE + 0.002, *site.span(rect), top)
        site.take("ledge", rect, _LEDGE)
