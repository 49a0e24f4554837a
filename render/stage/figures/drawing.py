"""Skinned meshes on the GPU. All read their bones from one table, which is sent once a frame."""

from collections.abc import Sequence

import numpy as np
from panda3d import core as p3d

from render.stage import gpu
from render.stage.figures.sculpt import Skin
from render.stage.figures.skeleton import BONES, Singles
from render.stage.mesh import Geometry
from render.stage.paint import Floats
from render.stage.pipeline import CASTS, Pipeline
from render.stage.scenery import soften

HEADER = 8
"""The numbers that come before a figure's matrices."""
TRAIL_STEPS = 12
_WIDTH = HEADER + len(BONES) * 12
_COLUMNS = (("facing", 3), ("albedo", 3), ("finish", 3), ("bones", 4), ("weights", 4))


class Batch:
    """One mesh, drawn once for each of a run of the table's rows."""

    def __init__(self, node: p3d.NodePath, parent: p3d.NodePath) -> None:
        self.node, self.parent, self._count = node, parent, 0
        self._first = p3d.PTA_int.empty_array(1)
        node.set_shader_input("first_row", self._first)
        node.node().set_bounds(p3d.OmniBoundingVolume())
        node.node().set_final(True)

    def draw(self, first: int, count: int) -> None:
        self._first[0] = first
        if count != self._count:
            self._count = count
            self.node.set_instance_count(count)


class Table:
    """Rows of numbers that shaders below a node read as the buffer `name`."""

    def __init__(self, node: p3d.NodePath, name: str, width: int) -> None:
        self._texture, self._width = p3d.Texture(name), width
        self._rows = np.zeros((0, width), np.float32)
        self.rows(1)
        self.send()
        node.set_shader_input(name, self._texture)

    def rows(self, count: int) -> Singles:
        """To be filled, and then sent."""
        room = max(16, 1 << (count - 1).bit_length())
        if not room <= len(self._rows) <= room * 4:
            self._rows = np.zeros((room, self._width), np.float32)
            self._texture.setup_buffer_texture(
                self._rows.size // 4, p3d.Texture.T_float, p3d.Texture.F_rgba32, p3d.Geom.UH_dynamic
            )
        return self._rows[:count]

    def send(self) -> None:
        self._texture.set_ram_image(self._rows)


class Instances:
    def __init__(self, pipeline: Pipeline) -> None:
        self._root = root = pipeline.root.attach_new_node("figures")
        self._table = Table(root, "figures", _WIDTH)
        self._solid, self._ghostly, soft = map(root.attach_new_node, ("solid", "ghostly", "soft"))
        pipeline.shade(self._solid, "figure", "scene", "BARE")
        if not pipeline.high:
            self._solid.hide(CASTS)
        self._ghostly.set_shader(pipeline.shader("figure", "echo", "GHOST"))
        self._ghostly.set_transparency(p3d.TransparencyAttrib.M_alpha)
        self._ghostly.set_bin("unsorted", 0)
        self._ghostly.hide(CASTS)
        self._shades = Batch(gpu.screen_quad(), soft)
        soften(self._shades.node, pipeline.shader("footing", "motes"))
        strips = [[step, *[0] * 10] for step in range(TRAIL_STEPS - 1)]
        self._trails = Batch(gpu.quads(strips), soft)
        soften(self._trails.node, pipeline.shader("stroke", "stroke", f"STEPS {TRAIL_STEPS}"))
        self._trails.node.set_two_sided(True)
        self._shown: list[Batch] = []

    def batch(self, skin: Skin, ghost: bool) -> Batch:
        node = gpu.model(Geometry(*skin, np.zeros((0, 2, 3))), _COLUMNS)
        return Batch(node, self._ghostly if ghost else self._solid)

    def show(self, headers: Floats, matrices: Singles, counts: Sequence[tuple[Batch, int]]) -> None:
        """The batches take the rows in order. Those that are left over are trails."""
        rows = self._table.rows(len(headers))
        rows[:, :HEADER] = headers
        rows[:, HEADER:] = matrices.reshape(len(rows), -1)
        self._table.send()
        first, batches = 0, [self._shades]
        for batch, count in counts:
            batch.draw(first, count)
            batches.append(batch)
            first += count
        self._shades.draw(0, first)
        if first < len(rows):
            self._trails.draw(first, (len(rows) - first) // TRAIL_STEPS)
            batches.append(self._trails)
        if batches != self._shown:
            self.clear()
            self._shown = batches
            for batch in batches:
                batch.node.reparent_to(batch.parent)

    def clear(self) -> None:
        while self._shown:
            self._shown.pop().node.detach_node()
