"""Any number of one model or effect, in one draw call for each of its materials."""

from collections.abc import Iterator

import numpy as np
from panda3d import core as p3d

from render.stage.assets.effects import Sparkle
from render.stage.assets.models import Model
from render.stage.assets.textures import table_of
from render.stage.mesh import Light
from render.stage.paint import Floats, Vector

_SLACK = 1.0


class Batch:
    def __init__(self, source: Model | Sparkle, matrices: Floats, corner: Vector) -> None:
        """The matrices lead to metres from `corner`, which is from the map's own."""
        self.source, self.corner, self._matrices = source, corner, matrices
        self.node = p3d.NodePath("batch")
        source.node.instance_to(self.node)
        self.node.set_instance_count(len(matrices))
        self.node.set_shader_input("placed", table_of(matrices))
        turns, (low, high) = matrices[:, :, :3], source.box
        middles = turns @ ((low + high) / 2) + matrices[:, :, 3]
        halves = np.abs(turns) @ ((high - low) / 2) + _SLACK
        self._low, self._high = middles - halves, middles + halves
        bounds = p3d.Point3(*self._low.min(axis=0)), p3d.Point3(*self._high.max(axis=0))
        self.node.node().set_bounds(p3d.BoundingBox(*bounds))
        self.node.node().set_final(True)

    def measure_from(self, origin: tuple[int, int]) -> None:
        self.node.set_pos(self.corner[0] - origin[0], self.corner[1] - origin[1], self.corner[2])

    def reach(self, target: Vector, eye: Vector) -> float:
        """The share of the way to the eye that keeps it out of these models."""
        start, end = np.subtract(target, self.corner), np.subtract(eye, self.corner)
        shares = [1.0]
        if isinstance(self.source, Model):
            for matrix in self._matrices[((self._low < end) & (end < self._high)).all(axis=1)]:
                ends = np.linalg.solve(matrix[:, :3], (np.array([start, end]) - matrix[:, 3]).T)
                shares.append(self.source.way_in(*ends.T))
        return max(min(shares), 0)

    def lights(self, seconds: float) -> Iterator[Light]:
        for at, colour, reach in (
            self.source.lamps(seconds) if isinstance(self.source, Sparkle) else ()
        ):
            for x, y, z in (self._matrices @ (*at, 1) + tuple(self.node.get_pos())).tolist():
                yield Light((x, y, z), colour, reach)
