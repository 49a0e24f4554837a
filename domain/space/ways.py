"""Knowing the way: how far every tile is from a goal, and which door leads towards it.

All of it is derived from the pack alone and made when first asked for. Only walls, doors and what
never moves are in the way here.
"""

from array import array
from collections import deque
from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

from domain.shapes import Tile
from domain.space.definitions import Place, Scene

_MOST_BYTES_KEPT = 128_000_000

Region = tuple[str, int]
"""A scene, and one of its stretches of connected floor."""


class Leg(NamedTuple):
    """The part of a journey that lies in one scene."""

    distances: "array[int]"
    """From each tile, at y × width + x."""
    door: Place | None
    """Where the portal at its end leads; None for the last leg."""


def _neighbours(scene: Scene) -> list[tuple[int, ...]]:
    """For each tile, at y × width + x, the open tiles beside it: left, right, up, down."""
    map_, width = scene.map, scene.map.width
    is_open = [mark == "." for row in map_.rows for mark in row]
    for x, y in filter(map_.holds, scene.fixed_tiles):
        is_open[y * width + x] = False
    left, right = [False, *is_open[:-1]], [*is_open[1:], False]
    left[::width] = right[width - 1 :: width] = [False] * map_.height
    up, down = [False] * width + is_open[:-width], is_open[width:] + [False] * width
    graph: list[tuple[int, ...]] = []
    for place, ways in enumerate(zip(left, right, up, down, strict=True)):
        beside = (place - 1, place + 1, place - width, place + width) if is_open[place] else ()
        graph.append(tuple(compress(beside, ways)) if False in ways else beside)
    for ax, ay, bx, by in map_.blocked_edges:
        ends = ay * width + ax, by * width + bx
        for place in ends:
            graph[place] = tuple(other for other in graph[place] if other not in ends)
    return graph


class Ways:
    def __init__(self, scenes: Mapping[str, Scene]) -> None:
        self._scenes = scenes
        self._neighbours: dict[str, list[tuple[int, ...]]] = {}
        self._regions: dict[str, list[int]] = {}
        self._doors: dict[Region, list[tuple[tuple[Tile, ...], Place, Region]]] = {}
        self._first_doors: dict[Region, dict[Region, tuple[tuple[Tile, ...], Place]]] = {}
        self._distances: dict[tuple[str, tuple[Tile, ...]], array[int]] = {}
        self._bytes_kept = 0
        self._legs: dict[tuple[str, int, str, Tile], Leg] = {}

    def _graph(self, scene: Scene) -> list[tuple[int, ...]]:
        if scene.id not in self._neighbours:
            self._neighbours[scene.id] = _neighbours(scene)
        return self._neighbours[scene.id]

    def region(self, scene: Scene, tile: Tile) -> int:
        """The same number for all the tiles between which one can walk."""
        labels = self._regions.get(scene.id)
        if labels is None:
            graph = self._graph(scene)
            labels = self._regions[scene.id] = [-1] * len(graph)
            for first in range(len(graph)):
                pending = [first] if labels[first] < 0 else []
                while pending:
                    labels[place := pending.pop()] = first
                    pending += [other for other in graph[place] if labels[other] < 0]
        return labels[tile[1] * scene.map.width + tile[0]]

    def distances(self, scene: Scene, goals: tuple[Tile, ...]) -> "array[int]":
        """Steps to the nearest goal. Where there is no way, the count of the map's tiles."""
        found = self._distances.get((scene.id, goals))
        if found is None:
            graph = self._graph(scene)
            steps, count = [len(graph)] * len(graph), 0
            front = [y * scene.map.width + x for x, y in goals]
            for place in front:
                steps[place] = 0
            while front:
                count, behind, front = count + 1, front, []
                for place in behind:
                    for other in graph[place]:
                        if steps[other] > count:
                            steps[other] = count
                            front.append(other)
            found = array("H" if len(graph) < 2**16 else "i", steps)
            size = len(found) * found.itemsize
            if self._bytes_kept + size > _MOST_BYTES_KEPT:
                self._distances, self._legs, self._bytes_kept = {}, {}, 0
            self._distances[scene.id, goals] = found
            self._bytes_kept += size
        return found

    def leg(self, scene: Scene, tile: Tile, goal_scene: str, goal: Tile) -> Leg | None:
        """None if there is no way. Locks do not count: people have their keys."""
        here = self.region(scene, tile)
        key = scene.id, here, goal_scene, goal
        leg = self._legs.get(key)
        if leg is None:
            there = goal_scene, self.region(self._scenes[goal_scene], goal)
            if there == (scene.id, here):
                leg = self._legs[key] = Leg(self.distances(scene, (goal,)), None)
            elif door := self._ways_from((scene.id, here)).get(there):
                leg = self._legs[key] = Leg(self.distances(scene, door[0]), door[1])
        return leg

    def connects(self, scene: Scene, tile: Tile, goal_scene: Scene, goal: Tile) -> bool:
        here = scene.id, self.region(scene, tile)
        there = goal_scene.id, self.region(goal_scene, goal)
        return here == there or there in self._ways_from(here)

    def _ways_from(self, start: Region) -> Mapping[Region, tuple[tuple[Tile, ...], Place]]:
        """For each region that can be reached, the first door of the shortest chain."""
        if start not in self._first_doors:
            first = self._first_doors[start] = {}
            queue = deque([start])
            while queue:
                region = queue.popleft()
                for thresholds, place, beyond in self._doors_of(region):
                    if beyond != start and beyond not in first:
                        first[beyond] = first.get(region) or (thresholds, place)
                        queue.append(beyond)
        return self._first_doors[start]

    def _doors_of(self, region: Region) -> list[tuple[tuple[Tile, ...], Place, Region]]:
        if region not in self._doors:
            scene, doors = self._scenes[region[0]], []
            for entity in scene.entities:
                if place := entity.portal:
                    beside = (tile for step in entity.tiles for tile in scene.map.exits(step))
                    thresholds = tuple(
                        tile
                        for tile in dict.fromkeys(beside)
                        if tile not in entity.tiles and self.region(scene, tile) == region[1]
                    )
                    beyond = self._scenes[place.scene]
                    arrival = self.region(beyond, beyond.anchors[place.anchor])
                    if thresholds:
                        doors.append((thresholds, place, (beyond.id, arrival)))
            self._doors[region] = doors
        return self._doors[region]
