"""The path-finders: across a map, and from room to room."""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from typing import TypeVar

from domain.content import Content
from domain.shapes import Tile
from domain.space.definitions import Entity, Map

_Node = TypeVar("_Node", bound=Hashable)


def _breadth_first(
    start: _Node, goals: Container[_Node], neighbours: Callable[[_Node], Iterable[_Node]]
) -> list[_Node] | None:
    came_from = {start: start}
    queue = deque([start])
    while queue:
        node = queue.popleft()
        if node in goals:
            path = []
            while node != start:
                path.append(node)
                node = came_from[node]
            return path[::-1]
        for neighbour in neighbours(node):
            if neighbour not in came_from:
                came_from[neighbour] = node
                queue.append(neighbour)
    return None


def find_path(
    map_: Map, start: Tile, goals: Container[Tile], avoid: Container[Tile]
) -> list[Tile] | None:
    """A shortest walk to any goal, less its first tile. Ties go left, right, up, down."""

    def neighbours(tile: Tile) -> list[Tile]:
        return [step for step in map_.exits(tile) if step not in avoid]

    return _breadth_first(start, goals, neighbours)


def portal_towards(content: Content, scene_id: str, goal_id: str) -> Entity | None:
    """The first portal of the shortest chain of rooms to another scene, locked or not."""

    def exits(id_: str) -> Iterator[tuple[str, Entity]]:
        return ((e.portal.scene, e) for e in content.scenes[id_].portal_at.values() if e.portal)

    rooms = _breadth_first(scene_id, (goal_id,), lambda id_: (to for to, _ in exits(id_)))
    return next(portal for to, portal in exits(scene_id) if to == rooms[0]) if rooms else None
