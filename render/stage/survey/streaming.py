"""Keeping the three by three chunks around a place on stage."""

import math

from panda3d import core as p3d

from domain.land.survey_definitions import CHUNK
from domain.shapes import Tile
from render.stage.budget import Budget
from render.stage.staging import Staging
from render.stage.survey.chunk import Chunk, Materials

REACH = CHUNK - 4
"""Tiles from the camera's target at which the land has faded into the sky.

A chunk comes and goes beyond this, so it can be built over many frames, unseen.
"""
_UNFADED = 200
_CULL_STEP = 16


class Streamer:
    def __init__(self, materials: Materials, ground: p3d.NodePath, water: p3d.NodePath) -> None:
        self._materials, self._ground, self._water = materials, ground, water
        self.chunks: dict[Tile, Chunk] = {}
        self._unbuilt: set[Tile] = set()
        self._arranged: object = None

    def follow(self, x: float, y: float, staging: Staging) -> None:
        """`x` and `y` are in tiles."""
        (columns, rows), column, row = self._materials.survey.plan.chunks, x // CHUNK, y // CHUNK
        wanted = {
            (across, down)
            for across in range(max(int(column) - 1, 0), min(int(column) + 2, columns))
            for down in range(max(int(row) - 1, 0), min(int(row) + 2, rows))
        }
        for at in self.chunks.keys() - wanted:
            gone = self.chunks.pop(at)
            gone.ground.remove_node()
            gone.water.remove_node()
        for at in wanted - self.chunks.keys():
            self.chunks[at] = Chunk(self._materials, at)
            self._unbuilt.add(at)
        self._unbuilt &= wanted
        self._build(x, y, staging.budget)
        near = (round(x / _CULL_STEP) * _CULL_STEP, round(y / _CULL_STEP) * _CULL_STEP)
        if (arranged := (near, staging.origin, wanted - self._unbuilt)) != self._arranged:
            self._arranged = arranged
            self._arrange(near, staging)

    def _build(self, x: float, y: float, budget: Budget) -> None:
        for far, at in sorted((_distance(at, x, y), at) for at in self._unbuilt):
            for _ in self.chunks[at].steps:
                if not (budget.allows() if far < _UNFADED else budget.left):
                    return
            self._unbuilt.remove(at)

    def _arrange(self, near: Tile, staging: Staging) -> None:
        for at in sorted(self.chunks.keys() - self._unbuilt):
            chunk, left, top = self.chunks[at], at[0] * CHUNK, at[1] * CHUNK
            chunk.cull((near[0] - left, near[1] - top), REACH + _CULL_STEP)
            for node, parent in ((chunk.ground, self._ground), (chunk.water, self._water)):
                node.reparent_to(parent)
                node.set_pos(staging.at(left, top))


def _distance(chunk: Tile, x: float, y: float) -> float:
    gaps = (
        abs(along - (at + 0.5) * CHUNK) - CHUNK / 2 for at, along in zip(chunk, (x, y), strict=True)
    )
    return math.hypot(*(max(gap, 0) for gap in gaps))
