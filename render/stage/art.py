"""From a map's pictures, of which only names and outlines are known, to furniture."""

import math
from random import Random
from typing import NamedTuple

import numpy as np
from attrs import evolve

from domain.space.definitions import Entity, Seat
from domain.space.look import TILE_PX, Visual
from render.stage.figures.looks import is_person
from render.stage.mesh import Mesh
from render.stage.paint import Paint, paint
from render.stage.props import furniture, small
from render.stage.props.catalogue import KINDS, kind_named
from render.stage.props.piece import Piece
from render.stage.site import DOWN, LEFT, RIGHT, UP, Rect, Site, bounds, largest
from render.stage.themes import Theme, words

_BACKDROPS = {"background", "backdrop", "foreground", "shadow"}
_SEATS = ("chair", "stool", "sofa", "bench")
_SLANT = 0.6
"""How much of a thing's height shows in a picture."""


class Fixture(NamedTuple):
    """An entity that is a piece of furniture, built in its place in the room."""

    mesh: Mesh
    rect: Rect
    height: float


class _Outline(NamedTuple):
    """In grid cells."""

    kind: str | None
    left: float
    top: float
    w: float
    h: float
    depth: int
    entity: Entity | None

    @property
    def centre(self) -> float:
        return self.left + self.w / 2

    def holds(self, other: "_Outline") -> bool:
        return (
            self.kind is not None
            and KINDS[self.kind].holds
            and (other.kind is None or KINDS[other.kind].small)
            and other.entity is None
            and 0 <= other.depth - self.depth <= 3
            and other.w < self.w
            and self.left - 0.5 <= other.centre <= self.left + self.w + 0.5
        )


def furnish(site: Site) -> dict[str, Fixture]:
    """Place the scene's own props and its art. Returns the entities that are furniture."""
    scene, fixtures = site.scene, {}
    for prop in scene.look.props if scene.look and not scene.land else ():
        site.take_prop(prop)
        site.build_prop(site.mesh, prop)
        site.clocks += [prop.runs_when or ""] * (len(site.mesh.marks) - len(site.clocks))
    outlines = [
        _outline(site, art, art.position, art.depth)
        for art in scene.map.art
        if art.depth >= 0 and not _BACKDROPS.intersection(words(art.image.rpartition("/")[2]))
    ]
    for entity in scene.entities:
        if entity.seat or not may_be_fixture(entity):
            continue
        look, (x, y) = entity.look, entity.position
        if look and look.kind and look.tile:
            rect, mesh = site.rect(look.tile, look.size), Mesh()
            site.place(
                look.kind, rect, DOWN, _colour_of(entity), bare=look.kind == "table", mesh=mesh
            )
            fixtures[entity.id] = Fixture(mesh, rect, KINDS[look.kind].height)
        elif entity.sprite:
            base = (x * TILE_PX, y * TILE_PX)
            outline = _outline(site, entity.sprite, base, base[1] + TILE_PX, entity)
            if outline.kind and KINDS[outline.kind].holds and min(outline.w, outline.h) > 2:
                outlines.append(outline)
    fixtures |= _place_outlines(site, outlines)
    return fixtures | {one.id: _seat(site, one, one.seat) for one in scene.entities if one.seat}


def may_be_fixture(entity: Entity) -> bool:
    """Any other entity has a model of its own, and leaves no mark on the room."""
    if entity.seat or entity.look:
        return bool(entity.seat or (entity.look and entity.look.tile))
    return bool(entity.sprite and not (entity.portal or entity.chest or is_person(entity)))


def _seat(site: Site, entity: Entity, seat: Seat) -> Fixture:
    """On a bench or the like that is already there, it adds nothing."""
    rect, mesh = site.rect(entity.position), Mesh()
    if not any(kind in _SEATS and _overlap(rect, at) for kind, at in site.placed):
        name, side = _kind_of(entity, "chair"), min(max(site.cell, 0.6), 1)
        piece = Piece(side, side, site.theme, site.rng(*rect), _colour_of(entity))
        with site.over(mesh, rect, seat.orientation):
            KINDS[name if name in _SEATS else "chair"].build(mesh, piece)
        site.take("seat", rect, 0.5)
    return Fixture(mesh, rect, 0.8)


def _kind_of(entity: Entity, otherwise: str) -> str:
    named = kind_named(entity.sprite.image) if entity.sprite else None
    return (entity.look and entity.look.kind) or named or otherwise


def _colour_of(entity: Entity) -> Paint | None:
    return paint(entity.look.colour) if entity.look and entity.look.colour else None


def _outline(
    site: Site, visual: Visual, base: tuple[int, int], depth: int, entity: Entity | None = None
) -> _Outline:
    kind = kind_named(visual.image)
    usual = KINDS[kind or "crate"]
    w, h = visual.size or (site.count(side) * TILE_PX for side in (usual.width, usual.depth))
    left = (base[0] + visual.offset[0] - visual.anchor[0] * w) / TILE_PX + site.margin
    top = (base[1] + visual.offset[1] - visual.anchor[1] * h) / TILE_PX + site.margin
    return _Outline(kind, left, top, w / TILE_PX, h / TILE_PX, depth, entity)


def _place_outlines(site: Site, outlines: list[_Outline]) -> dict[str, Fixture]:
    outlines.sort(key=lambda one: (_is_small(one), -one.w * one.h))
    fixtures, settled, within_walls = {}, set(), np.zeros_like(site.floor)
    within_walls[bounds(site.floor).cells] = True
    for outline in outlines:
        if outline in settled:
            continue
        if outline.kind == "rug" or (outline.depth == 0 and outline.kind is None):
            whole = Rect(*(max(round(side), 1) for side in outline[1:5]))
            if on_floor := largest(within_walls, whole):
                site.place("rug", on_floor)
            continue
        kind = outline.kind or "crate"
        rect = _footprint(site, outline, kind)
        if rect is None or KINDS[kind].depth <= 0.3:
            continue
        loads = [other for other in outlines if other not in settled and outline.holds(other)]
        settled.update(loads)
        mesh = Mesh() if outline.entity else site.mesh
        site.place(kind, rect, _facing(site, rect, kind), bare=bool(loads), mesh=mesh)
        for load in loads:
            _set_down(site, load, outline, rect, KINDS[kind].height)
        if outline.entity:
            fixtures[outline.entity.id] = Fixture(mesh, rect, KINDS[kind].height)
    return fixtures


def _is_small(outline: _Outline) -> bool:
    return outline.kind is None or KINDS[outline.kind].small


def _footprint(site: Site, outline: _Outline, name: str) -> Rect | None:
    """The free blocked cells nearest to where the picture meets the floor."""
    kind, free = KINDS[name], site.free
    if outline.entity:
        free[site.rect(outline.entity.position).cells] = True
    rows = site.count(kind.depth)
    if kind.holds and kind.height < 1:
        rows = max(rows, round(outline.h - kind.height * _SLANT / site.cell))
    if kind.small or not kind.holds:
        rows = min(rows, math.ceil(outline.w))
    x, w = round(outline.left), max(round(outline.w), 1)
    front = round(outline.top + outline.h)
    floor_ahead = site.floor[Rect(x, front, w, site.count(1.2)).cells].sum(axis=1) * 2 > w
    front += int(floor_ahead.argmax()) if floor_ahead.size else 0
    found = largest(free, Rect(x, front - rows - 2, w, rows + 2))
    if found is None or found.w * 3 < w:
        return None
    rows = min(rows, found.h)
    return Rect(found.x, found.y + found.h - rows, found.w, rows)


def _facing(site: Site, rect: Rect, kind: str) -> int:
    if kind in ("chair", "sofa"):
        for way in (DOWN, UP, RIGHT, LEFT):
            near = rect.beside(way)
            for other, at in site.placed:
                if other in ("table", "desk") and _overlap(near, at):
                    return way
    elif kind == "bed":
        return RIGHT if rect.w > rect.h else DOWN
    if KINDS[kind].small or rect.w > rect.h:
        return DOWN
    return max((DOWN, RIGHT, LEFT), key=lambda way: site.floor[rect.beside(way).cells].sum())


def _overlap(a: Rect, b: Rect) -> bool:
    return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h


def _set_down(site: Site, load: _Outline, support: _Outline, rect: Rect, z: float) -> None:
    (x, y), (w, d) = site.middle(rect), site.span(rect)
    across = (load.centre - support.centre) / support.w
    top_rows = max(support.h - z * _SLANT / site.cell, 1)
    down = (load.top + load.h - support.top) / top_rows - 0.6
    x += min(max(across, -0.5), 0.5) * (w - 0.25)
    y -= min(max(down, -0.5), 0.5) * (d - 0.25)
    side = min(load.w * site.cell * 0.7, 0.4)
    with site.mesh.at(x, y, z):
        piece = Piece(side, side, site.theme, site.rng(*load[:6]))
        KINDS[load.kind or "cup"].build(site.mesh, piece)


def build_thing(
    entity: Entity, theme: Theme, cell: float, opened: bool = False
) -> tuple[Mesh, float]:
    """An entity that fills just its own cell, and its height. What is small gets a stand."""
    usual = "chest" if entity.chest else "books" if entity.character == "book" else "crate"
    name, mesh = _kind_of(entity, usual), Mesh()
    kind, side = KINDS[name], min(max(cell, 0.5), 0.9)
    piece = Piece(side, side, theme, Random(entity.id), _colour_of(entity))
    if name == "chest":
        furniture.chest(mesh, piece, opened)
        return mesh, kind.height
    if name == "table":
        side = min(max(cell, 0.7), 1.1)
        furniture.table(mesh, evolve(piece, w=side, d=side, bare=True))
        with mesh.at(y=-side * 0.3, z=kind.height):
            small.candle(mesh, piece)
        return mesh, kind.height
    if (kind.small and kind.depth <= 0.3) or not kind.height:
        stand = furniture.stand if theme.flooring in ("dial", "lawn") else furniture.side_table
        stand(mesh, evolve(piece, w=side * 0.75))
        with mesh.at(z=furniture.COUNTER_TOP, scale=1.25):
            kind.build(mesh, evolve(piece, w=0.3, d=0.3))
        return mesh, furniture.COUNTER_TOP + kind.height * 1.25
    scale = min(1, 1.6 * side / kind.width)
    with mesh.at(scale=scale):
        kind.build(mesh, evolve(piece, w=side / scale, d=side / scale))
    return mesh, kind.height * scale
