"""Outlines, shown on request: what blocks the way, what monsters mean to do, a planned block."""

import cmath
import math
from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from domain.land.solidity import WALL, Obstacle
from domain.space.cells import UNIT
from domain.space.sweep import RADIUS
from render.fight.frame import Combatant
from render.frame import Frame
from render.land.projection import BLOCK_HEIGHT
from render.stage import gpu
from render.stage.mesh import Light, Mesh
from render.stage.paint import INK
from render.stage.pipeline import CASTS, MIRRORED, Pipeline
from render.stage.staging import Staging
from render.view import View
from render.wilds.minds import minds_on_show

_REACH = 9
"""Cells each way."""
_TALLEST, _KERB = 2.0, 0.25
"""Metres: the most that is drawn of a box, and of a cell that is blocked whole."""
_BLOCKED, _SOLID, _BODY = range(3)

_Box = tuple[float, float, float, float, float, float, int]
"""The middle of its foot and its half sides, in map cells; its height in metres; its colour."""


class Outlines:
    def __init__(self, pipeline: Pipeline) -> None:
        edges = Mesh()
        for a, b in product((-1, 1), repeat=2):
            edges.box(a, b, -1, 0.02, 0.02, 2, INK)
            edges.box(a, 0, b - 0.01, 0.02, 2, 0.02, INK)
            edges.box(0, a, b - 0.01, 2, 0.02, 0.02, INK)
        self._node = gpu.instanced(edges.geometry())
        self._node.reparent_to(pipeline.root)
        self._node.set_shader(pipeline.shader("outline", "token"))
        self._node.hide(CASTS | MIRRORED)

    def show(self, frame: Frame, staging: Staging) -> Iterable[Light]:
        cell = staging.site.cell
        rows = [
            (*staging.at(x, y, z), 0, w * cell, d * cell, height, colour)
            for x, y, z, w, d, height, colour in outlines(frame, staging.view)
        ]
        gpu.set_instances(self._node, np.array(rows))
        return ()


def outlines(frame: Frame, view: View) -> Iterator[_Box]:
    if view.collision:
        yield from boxes(frame)
    if view.collision or view.watched:
        for one in minds_on_show(frame, view):
            yield from _mind(frame, one)
    if view.mark:
        x, y, z, sound = view.mark
        for half in (0.5, 0.47, 0.44):
            yield x, y, z, half, half, BLOCK_HEIGHT, _BODY if sound else _BLOCKED


def _mind(frame: Frame, one: Combatant) -> Iterator[_Box]:
    """Studs: green along its path, amber round what it can see, and a red post at its goal."""
    assert one.mind is not None
    figure, mind, ground = one.figure, one.mind, frame.land or frame.scene.map.survey

    def stud(x: float, y: float, half: float, height: float, colour: int) -> _Box:
        z = ground.height(round(x * UNIT), round(y * UNIT)) / UNIT if ground else 0
        return x, y, z, half, half, height, colour

    yield from (stud(x, y, 0.12, 0.05, _BODY) for x, y in mind.path)
    if mind.goal:
        yield stud(*mind.goal, 0.05, 1.2, _BLOCKED)
    half = mind.field_of_view // 2
    rim = [(mind.sight, turn) for turn in range(-half, half + 1, 5)]
    sides = [(out, turn) for turn in (-half, half) for out in range(1, int(mind.sight))]
    for out, turn in rim + sides:
        way = cmath.rect(out, math.radians(figure.facing + turn))
        yield stud(figure.x + way.real, figure.y + way.imag, 0.04, 0.08, _SOLID)


def boxes(frame: Frame) -> Iterator[_Box]:
    hero, map_, terrain = frame.player, frame.scene.map, frame.land
    yield hero.x, hero.y, hero.z, RADIUS / UNIT, RADIUS / UNIT, 1.7, _BODY
    for one in frame.figures:
        if max(abs(one.x - hero.x), abs(one.y - hero.y)) <= _REACH:
            half = 0.5 if one.entity else RADIUS / UNIT
            yield one.x, one.y, one.z, half, half, 1.7, _BODY
    for ax, ay, bx, by in map_.blocked_edges:
        yield (ax + bx + 1) / 2, (ay + by + 1) / 2, 0, (ax == bx) / 2, (ay == by) / 2, 1, _SOLID
    spans = (range(int(at // 1) - _REACH, int(at // 1) + _REACH + 1) for at in (hero.x, hero.y))
    for x, y in product(*spans):
        found: Obstacle | None = WALL if map_.holds((x, y)) and not map_.is_floor((x, y)) else None
        if found := terrain.obstacle((x, y)) if terrain else found:
            middle = x * UNIT + UNIT // 2, y * UNIT + UNIT // 2
            z, half = terrain.height(*middle) / UNIT if terrain else 0, found.size / 200
            tall = _KERB if found is WALL else min(found.height * BLOCK_HEIGHT, _TALLEST)
            yield x + 0.5, y + 0.5, z, half, half, tall, _BLOCKED if found is WALL else _SOLID
