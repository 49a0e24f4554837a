"""What moves: people, things, echoes of other branches, and quest markers."""

import math
import zlib
from itertools import pairwise

import numpy as np
from panda3d import core as p3d

from domain.space.definitions import Entity
from render.frame import Figure
from render.stage import people, solids
from render.stage.art import build_thing
from render.stage.mesh import Mesh, Mote
from render.stage.paint import INK, Paint
from render.stage.pipeline import CASTS, Pipeline
from render.stage.scenery import attach
from render.stage.site import DOWN, Site

GOLD = Paint(1, 0.36, 0.02)


class Actor:
    """The model of a person, or of a thing that fills one cell."""

    def __init__(self, pipeline: Pipeline, site: Site, entity: Entity | None) -> None:
        self.node, self._cell = p3d.NodePath("actor"), site.cell
        self._joints: dict[str, p3d.NodePath] = {}
        self._phase = zlib.crc32(entity.id.encode()) % 1000 / 50 if entity else 0
        self._outfit = people.outfit_of(entity)
        if not pipeline.high:
            self.node.hide(CASTS)
        shade = Mesh()
        shade.mote(Mote.SHADE, (0, 0, 0.05), 0.55, INK)
        attach(pipeline, self.node, shade)
        if entity and not people.is_person(entity):
            mesh, self.height = build_thing(entity, site.theme, site.cell)
            attach(pipeline, self.node, mesh)
            return
        self.height = people.stature(self._outfit)
        for name, mesh in people.build_person(self._outfit).items():
            self._joints[name] = attach(pipeline, self._joints.get("body", self.node), mesh)
            self._joints[name].set_pos(people.JOINTS[name])
        self._joints["body"].set_scale(people.scale_of(self._outfit))

    def place(self, figure: Figure, seconds: float) -> None:
        self.node.set_pos(figure.x * self._cell, -figure.y * self._cell, 0)
        if self._joints:
            self.node.set_h(DOWN - figure.facing)
            pose = people.pose(figure, self._outfit, seconds + self._phase)
            self._joints["body"].set_z(pose.lift)
            for name, angles in pose.angles.items():
                self._joints[name].set_hpr(angles)


class Echo(Actor):
    """The hero of another branch."""

    def __init__(self, pipeline: Pipeline, site: Site) -> None:
        super().__init__(pipeline, site, None)
        self.node.find_all_matches("**/motes").detach()
        self.node.set_shader(pipeline.shader("plain", "echo"))
        self.node.set_transparency(p3d.TransparencyAttrib.M_alpha)
        self.node.set_bin("unsorted", 0)
        self.node.hide(CASTS)


class Marker:
    """A gold `!` or `?`, one unit tall."""

    def __init__(self, pipeline: Pipeline, symbol: str) -> None:
        m = Mesh()
        m.ball(0, 0, 0.1, 0.115, GOLD)
        if symbol == "!":
            stroke = solids.lathe(((0, 0), (0.45, 0.05), (1, 0.78), (0.75, 0.95), (0, 1)), 10, True)
            m.add(stroke, (0, 0, 0.32), (0.15, 0.15, 0.68), GOLD)
        else:
            arc = (math.radians(degrees) for degrees in range(170, -61, -23))
            path = [(0.21 * math.cos(angle), 0.0, 0.76 + 0.19 * math.sin(angle)) for angle in arc]
            for a, b in pairwise([*path, (0, 0, 0.5), (0, 0, 0.38)]):
                for x, y, z in np.linspace(a, b, 3, endpoint=False).tolist():
                    m.ball(x, y, z, 0.09, GOLD)
        self.node = attach(pipeline, p3d.NodePath("marker"), m)
        outline = self.node.copy_to(p3d.NodePath())
        outline.reparent_to(self.node)
        outline.set_shader(pipeline.shader("plain", "token", "OUTLINE"))
        outline.set_attrib(p3d.CullFaceAttrib.make_reverse())
        self.node.set_shader(pipeline.shader("plain", "token"))
        self.node.hide(CASTS)


class Ring:
    """The cue at the feet of whoever is in reach."""

    def __init__(self, pipeline: Pipeline) -> None:
        m = Mesh()
        m.mote(Mote.RING, (0, 0, 0.06), 0.62, GOLD * 0.9)
        self.node = attach(pipeline, p3d.NodePath("ring"), m)
