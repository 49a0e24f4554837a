"""The path-finders: across a map, and from room to room."""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import TypeVar

from domain.content import Content
from domain.shapes import Tile
from domain.space.definitions import Entity, Map

_Node = TypeVar("_Node", bound=Hashable)
_POCKET_TILES = 12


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


def first_step(
    map_: Map, start: Tile, goal: Tile, avoid: Callable[[Tile], bool], distances: Sequence[int]
) -> Tile | None:
    """That of `find_path`, found by A* from each tile's distance to the goal in an empty room."""
    if avoid(goal) or _is_shut_in(map_, goal, start, avoid):
        return None
    seen: set[Tile] = set()
    # Of equally long walks, the one whose turns sort first is the one that breadth-first finds.
    pending = [(0, "", start)]
    while pending:
        _, turns, tile = heappop(pending)
        if tile == goal:
            return map_.exits(start)[int(turns[0])]
        if tile in seen:
            continue
        seen.add(tile)
        if not turns or not avoid(tile):
            for turn, to in zip("0123", map_.exits(tile), strict=False):
                if to not in seen:
                    length = len(turns) + distances[to[1] * map_.width + to[0]]
                    heappush(pending, (length, turns + turn, to))
    return None


def _is_shut_in(map_: Map, goal: Tile, start: Tile, avoid: Callable[[Tile], bool]) -> bool:
    """A crowd round the goal is seen from there in a few tiles, and from the start only in all."""
    pocket = [goal]
    for tile in pocket:
        if start in map_.exits(tile) or len(pocket) > _POCKET_TILES:
            return False
        pocket += [to for to in map_.exits(tile) if to not in pocket and not avoid(to)]
    return True


def portal_towards(content: Content, scene_id: str, goal_id: str) -> Entity | None:
    """The first portal of the shortest chain of rooms to another scene, locked or not."""

    def exits(id_: str) -> Iterator[tuple[str, Entity]]:
        return ((e.portal.scene, e) for e in content.scenes[id_].portal_at.values() if e.portal)

    rooms = _breadth_first(scene_id, (goal_id,), lambda id_: (to for to, _ in exits(id_)))
    return next(portal for to, portal in exits(scene_id) if to == rooms[0]) if rooms else None
