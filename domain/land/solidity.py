"""What stops walking, and what stops sight and missiles."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.land.definitions import Thing

NO_WALK, NO_SIGHT = 1, 2

_HIDING_HEIGHT = 3


class Obstacle(NamedTuple):
    size: int
    """The side of its box, in per cent of the cell that it is in the middle of."""
    height: int
    """In blocks."""


WALL = Obstacle(100, 99)


def obstacle_of(stack: Sequence[Thing]) -> Obstacle | None:
    boxes = [thing.collision for thing in stack if thing.collision]
    return Obstacle(boxes[0].size, sum(box.height for box in boxes)) if boxes else None


def flags_of(stack: Sequence[Thing]) -> int:
    obstacle = obstacle_of(stack)
    return 0 if obstacle is None else NO_WALK | NO_SIGHT * (obstacle.height >= _HIDING_HEIGHT)
