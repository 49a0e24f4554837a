"""A scene's map as a building site: which cells are floor, and which still need filling."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.space.definitions import Scene
from domain.space.look import Prop
from render.stage.mesh import Mesh
from render.stage.paint import Paint, paint
from render.stage.props.catalogue import KINDS
from render.stage.props.piece import Piece
from render.stage.props.trades import hang_emblem
from render.stage.themes import theme_of

Mask = NDArray[np.bool_]

RIGHT, DOWN, LEFT, UP = 0, 90, 180, 270
STEPS = {RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0), UP: (0, -1)}


class Rect(NamedTuple):
    """In cells."""

    x: int
    y: int
    w: int
    h: int

    @property
    def cells(self) -> tuple[slice, slice]:
        return np.s_[
            max(self.y, 0) : max(self.y + self.h, 0), max(self.x, 0) : max(self.x + self.w, 0)
        ]

    def stretched(self, way: int, by: int) -> "Rect":
        dx, dy = STEPS[way]
        x, y = self.x + min(dx, 0) * by, self.y + min(dy, 0) * by
        return Rect(x, y, self.w + abs(dx) * by, self.h + abs(dy) * by)

    def beside(self, way: int, by: int = 1) -> "Rect":
        """The line of cells that lies so many steps beyond one side."""
        dx, dy = STEPS[way]
        if dx:
            return Rect(self.x + self.w - 1 + by if dx > 0 else self.x - by, self.y, 1, self.h)
        return Rect(self.x, self.y + self.h - 1 + by if dy > 0 else self.y - by, self.w, 1)


def opposite(way: int) -> int:
    return (way + 180) % 360


def toward(mask: Mask, way: int, by: int = 1) -> Mask:
    """Where the mask holds at some cell 1 to `by` steps that way."""
    found, (dx, dy) = np.zeros_like(mask), STEPS[way]
    source, target = (mask, found) if dy else (mask.T, found.T)
    for step in range(1, by + 1):
        if dx + dy > 0:
            target[:-step] |= source[step:]
        else:
            target[step:] |= source[:-step]
    return found


def around(mask: Mask, by: int) -> Mask:
    """The mask, grown by so many cells each way."""
    mask = mask | toward(mask, LEFT, by) | toward(mask, RIGHT, by)
    return mask | toward(mask, UP, by) | toward(mask, DOWN, by)


def runs(mask: Mask, facing: int = DOWN) -> Iterator[Rect]:
    """Each unbroken line of cells that lies across a facing."""
    rows = mask if facing in (DOWN, UP) else mask.T
    lines, ends = np.nonzero(np.diff(rows, axis=1, prepend=False, append=False))
    for line, (start, end) in zip(lines[::2].tolist(), ends.reshape(-1, 2).tolist(), strict=True):
        yield (
            Rect(start, line, end - start, 1) if rows is mask else Rect(line, start, 1, end - start)
        )


def rectangles(mask: Mask) -> list[Rect]:
    """Rectangles that cover the mask exactly."""
    growing: dict[tuple[int, int, int], int] = {}
    for x, y, w, _ in runs(mask):
        growing[x, w, y + 1] = growing.pop((x, w, y), y)
    return [Rect(x, top, w, bottom - top) for (x, w, bottom), top in growing.items()]


def largest(mask: Mask, within: Rect) -> Rect | None:
    """The largest rectangle of the mask inside another; of equals, the lowest."""
    window, best, area = mask[within.cells], None, 0
    heights = np.zeros(window.shape[1], int)
    for y, row in enumerate(window):
        heights = (heights + 1) * row
        rising: list[tuple[int, int]] = []
        for x, height in enumerate([*heights.tolist(), 0]):
            start = x
            while rising and rising[-1][1] >= height:
                start, h = rising.pop()
                if h and h * (x - start) >= area:
                    area = h * (x - start)
                    best = Rect(
                        max(within.x, 0) + start, max(within.y, 0) + y + 1 - h, x - start, h
                    )
            rising.append((start, height))
    return best


def bounds(mask: Mask) -> Rect:
    (x0, x1), (y0, y1) = (np.flatnonzero(mask.any(axis))[[0, -1]].tolist() for axis in (0, 1))
    return Rect(x0, y0, x1 - x0 + 1, y1 - y0 + 1)


class Site:
    """The grid has a margin of blocked cells around the map, so that walls can stand back."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.theme, map_ = scene, theme_of(scene), scene.map
        self.cell = 1 / map_.player_scale
        """Metres. It makes people the same height in every scene."""
        self.margin = self.count(1.5) + 1
        marks = np.frombuffer("".join(map_.rows).encode(), np.uint8)
        floor = marks.reshape(map_.height, map_.width) == ord(".")
        self.floor: Mask = np.pad(floor, self.margin)
        self.taken: Mask = np.zeros_like(self.floor)
        self.porches: Mask = np.zeros_like(self.floor)
        """The cells beyond low doorways, which have a floor and no walls."""
        self.heights = np.zeros(self.floor.shape)
        self.mesh = Mesh()
        self.placed: list[tuple[str, Rect]] = []
        self.clocks: list[str] = []
        """The variable that runs the hands at each of the mesh's marks."""

    @property
    def free(self) -> Mask:
        """The blocked cells that nothing stands on yet."""
        return ~(self.floor | self.taken)

    def count(self, metres: float) -> int:
        return max(1, math.floor(metres / self.cell + 0.5))

    def rect(self, tile: tuple[int, int], size: tuple[int, int] = (1, 1)) -> Rect:
        """From the map's cells to the grid's."""
        return Rect(tile[0] + self.margin, tile[1] + self.margin, *size)

    def middle(self, rect: Rect) -> tuple[float, float]:
        x, y = rect.x + rect.w / 2 - self.margin, rect.y + rect.h / 2 - self.margin
        return x * self.cell, -y * self.cell

    def span(self, rect: Rect, facing: int = DOWN) -> tuple[float, float]:
        """Width and depth in metres, for something that faces that way."""
        w, d = rect.w * self.cell, rect.h * self.cell
        return (w, d) if facing in (DOWN, UP) else (d, w)

    def over(self, mesh: Mesh, rect: Rect, facing: int) -> AbstractContextManager[None]:
        return mesh.at(*self.middle(rect), turn=DOWN - facing)

    def slab(self, rect: Rect, low: float, high: float, paint: Paint) -> None:
        self.mesh.box(*self.middle(rect), low, *self.span(rect), high - low, paint)

    def rng(self, *key: object) -> Random:
        """Each object has its own stream, so that adding one leaves the others as they were."""
        return Random(f"{self.scene.id}{key}")

    def take(self, kind: str, rect: Rect, height: float) -> None:
        self.taken[rect.cells] = True
        self.heights[rect.cells] = np.maximum(self.heights[rect.cells], height)
        self.placed.append((kind, rect))

    def place(
        self,
        kind: str,
        rect: Rect,
        facing: int = DOWN,
        colour: Paint | None = None,
        *,
        bare: bool = False,
        mesh: Mesh | None = None,
    ) -> None:
        mesh = mesh or self.mesh
        with self.over(mesh, rect, facing):
            KINDS[kind].build(mesh, self._piece(kind, rect, facing, colour, bare))
        if KINDS[kind].height:
            self.take(kind, rect, KINDS[kind].height)

    def take_prop(self, prop: Prop) -> None:
        if height := KINDS[prop.kind].height:
            self.take(prop.kind, self.rect(prop.tile, prop.size), height)

    def build_prop(self, mesh: Mesh, prop: Prop) -> None:
        rect, colour = self.rect(prop.tile, prop.size), paint(prop.colour) if prop.colour else None
        piece = self._piece(prop.kind, rect, prop.facing, colour, prop.runs_when is not None)
        with self.over(mesh, rect, prop.facing):
            KINDS[prop.kind].build(mesh, piece)
            if prop.emblem:
                hang_emblem(mesh, piece, prop.emblem)

    def _piece(self, kind: str, rect: Rect, facing: int, colour: Paint | None, bare: bool) -> Piece:
        return Piece(*self.span(rect, facing), self.theme, self.rng(kind, *rect), colour, bare)
