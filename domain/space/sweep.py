"""Swept collision. A body is a point, and each obstacle a box grown by the body's half-width."""

from collections.abc import Iterable
from typing import NamedTuple

from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.cells import UNIT, centre

RADIUS = UNIT * 27 // 100
STRETCH = UNIT // 4
"""The longest move that is made in one go, along either axis."""


class Box(NamedTuple):
    """A point may lie on its sides, and not between them."""

    left: int
    top: int
    right: int
    bottom: int

    def holds(self, x: int, y: int) -> bool:
        return self.left < x < self.right and self.top < y < self.bottom


def box_on(tile: Tile, half: int) -> Box:
    x, y = centre(tile)
    return Box(x - half, y - half, x + half, y + half)


def fence(tile: Tile) -> Box:
    """It keeps a body's middle, and no more of it, out of a cell."""
    x, y = tile[0] * UNIT, tile[1] * UNIT
    return Box(x - 1, y - 1, x + UNIT, y + UNIT)


def boxes_around(terrain: Terrain, x: int, y: int, clearance: int = 0) -> list[Box]:
    """Those on a point's cell and the eight around it, but for any that is `clearance` or lower.

    A body that already overlaps an obstacle can move off it, and no further into it.
    """
    here, boxes, map_ = (x // UNIT, y // UNIT), [], terrain.scene.map
    for row in (here[1] - 1, here[1], here[1] + 1):
        for tile in ((here[0] - 1, row), (here[0], row), (here[0] + 1, row)):
            obstacle = terrain.obstacle(tile)
            if obstacle and obstacle.height > clearance:
                half = UNIT * obstacle.size // 200
                box = box_on(tile, half + RADIUS)
                if box.holds(x, y):
                    box = fence(tile) if obstacle.size == 100 else box_on(tile, half)
                if not box.holds(x, y):
                    boxes.append(box)
            elif not map_.is_edge_open(here, tile):
                boxes.append(fence(tile))
    return boxes


def push(boxes: Iterable[Box], x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
    """Along x as far as the boxes allow, and then along y."""
    to_x, to_y, boxes = x + dx, y + dy, list(boxes)
    for left, top, right, bottom in boxes:
        if top < y < bottom:
            to_x = left if x <= left < to_x else right if to_x < right <= x else to_x
    for left, top, right, bottom in boxes:
        if left < to_x < right:
            to_y = top if y <= top < to_y else bottom if to_y < bottom <= y else to_y
    return to_x, to_y


def slide(terrain: Terrain, x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
    """Where a body gets to. However long the move, it passes through nothing."""
    parts = max(abs(dx), abs(dy)) // STRETCH + 1
    for part in range(parts):
        step = (whole * (part + 1) // parts - whole * part // parts for whole in (dx, dy))
        x, y = push(boxes_around(terrain, x, y), x, y, *step)
    return x, y
