"""One draw call for all the things of one look and grade."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from panda3d import core as p3d

from domain.land.definitions import ThingLook
from render.stage import gpu, solids
from render.stage.budget import Budget
from render.stage.land import flora, trees, works
from render.stage.land.planting import LOOKS, MOST_DYES, TREES
from render.stage.mesh import Geometry, Mesh
from render.stage.paint import Floats, paint, paints
from render.stage.pipeline import MIRRORED, Pipeline

GRADES = 3


class Habit(NamedTuple):
    build: Callable[[Mesh, int], None]
    leaves: str = "4a7a38 9a8a38 a87830"
    """In summer, and the two ends of autumn's range."""
    give: float = 0
    """Metres by which the wind moves a point one metre up."""
    sheds: bool = True
    small: bool = False
    """It is not drawn far off, and casts no shadow."""


HABITS: dict[ThingLook, Habit] = {
    "great-tree": Habit(trees.great_tree, "44753a 8f8a34 b8742a", 0.022),
    "pine": Habit(trees.pine, "33624a 33624a 3a6444", 0.02, sheds=False),
    "maple": Habit(trees.maple, "548238 c87a2c a8402a", 0.03),
    "aspen": Habit(trees.aspen, "7a9c40 c8a434 c08828", 0.04),
    "stump": Habit(flora.stump),
    "boulder": Habit(flora.boulder),
    "stones": Habit(flora.stones, small=True),
    "sticks": Habit(flora.sticks, small=True),
    "lupine": Habit(flora.lupine, give=0.2, sheds=False, small=True),
    "coneflower": Habit(flora.coneflower, give=0.22, sheds=False, small=True),
    "sagebrush": Habit(flora.sagebrush, "84987c 8c9878 98987c", 0.1, sheds=False, small=True),
    "fern": Habit(flora.fern, "4c8440 7c8434 a86c2c", 0.12, sheds=False, small=True),
    "reeds": Habit(flora.reeds, "6c8c44 a89850 b89858", 0.2, sheds=False, small=True),
    "mushrooms": Habit(flora.mushrooms, small=True),
    "berry-bush": Habit(flora.berry_bush, "3f7a40 5c7c38 7c7c34", 0.05),
    "bush": Habit(flora.bush, "3f7a40 5c7c38 7c7c34", 0.05),
    "bramble": Habit(flora.bramble, "34583c 583c38 6c3838", 0.04, small=True),
    "shrine": Habit(works.shrine),
    "spent-shrine": Habit(works.spent_shrine),
    "door": Habit(works.door),
    "marker": Habit(works.marker),
    "campfire": Habit(works.campfire),
    "soil-block": Habit(works.soil_block),
    "wood-block": Habit(works.wood_block),
    "stone-block": Habit(works.stone_block),
}


@cache
def geometry_of(look: ThingLook, grade: int) -> Geometry:
    mesh = Mesh()
    HABITS[look].build(mesh, grade)
    geometry = mesh.geometry()
    if look in TREES:
        # Leaves are lit as parts of one crown.
        leafy = geometry.vertices[:, 9] == -1
        crown = geometry.vertices[leafy]
        outward = crown[:, :3] - crown[:, :3].mean(axis=0)
        outward[:, 2] = outward[:, 2] * (0.1 if look == "pine" else 0.8) + 0.5
        geometry.vertices[leafy, 3:6] = solids.unit(crown[:, 3:6] + solids.unit(outward) * 0.8)
    return geometry


class Flocks:
    """A flock's kind is its place in `LOOKS` times `GRADES`, plus its grade."""

    def __init__(self, pipeline: Pipeline, parent: p3d.NodePath, dyes: Sequence[str] = ()) -> None:
        self.node = parent.attach_new_node("flocks")
        colours = [p3d.Vec4(*paint(dye).rgb, 0) for dye in dyes]
        self.node.set_shader_input("dyes", (colours + [p3d.Vec4()] * MOST_DYES)[:MOST_DYES])
        self._pipeline = pipeline
        self._flocks: dict[int, p3d.NodePath] = {}

    def fill(self, kinds: Floats, rows: Floats, budget: Budget | None = None) -> None:
        """Each row is a `stand` and a `manner`, which flock.vert describes.

        A flock that is not built, and for which the budget has no time, is left out.
        """
        order = np.argsort(kinds.astype(np.uint8), kind="stable")
        rows, counts = (
            rows.take(order, axis=0),
            np.bincount(kinds.astype(int), minlength=1).tolist(),
        )
        for kind, flock in self._flocks.items():
            if kind >= len(counts) or not counts[kind]:
                gpu.set_instances(flock, rows[:0])
        start = 0
        for kind, count in enumerate(counts):
            if count and (kind in self._flocks or not budget or budget.allows()):
                gpu.set_instances(self._flock(kind), rows[start : start + count])
            start += count

    def _flock(self, kind: int) -> p3d.NodePath:
        if kind not in self._flocks:
            look, grade = LOOKS[kind // GRADES], kind % GRADES
            habit = HABITS[look]
            flock = self._flocks[kind] = gpu.instanced(geometry_of(look, grade))
            flock.reparent_to(self.node, grade * len(LOOKS) + kind // GRADES)
            defines = ["FADES"] * (grade < 2 and not habit.small)
            defines += ["PLAIN"] * (grade > 0 and look in TREES)
            self._pipeline.shade(flock, "flock", "scene", "DAPPLED", *defines)
            flock.set_shader_inputs(
                foliage=[p3d.Vec4(*colour.rgb, 0) for colour in paints(habit.leaves)],
                habit=p3d.Vec4(habit.give, habit.sheds, habit.small, grade == GRADES - 1),
            )
            if habit.small:
                flock.hide(MIRRORED)
        return self._flocks[kind]
