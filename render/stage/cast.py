"""What moves: people, things, echoes of other branches, and quest markers."""

import math
import zlib
from collections.abc import Callable, Hashable
from itertools import pairwise

import numpy as np
from panda3d import core as p3d

from render.frame import Figure
from render.stage import people, poses, solids
from render.stage.art import build_thing
from render.stage.mesh import Mesh, Mote
from render.stage.paint import INK, Paint
from render.stage.pipeline import CASTS, Pipeline
from render.stage.scenery import attach, set_visible
from render.stage.site import DOWN, Site

GOLD = Paint(1, 0.36, 0.02)


def model_key(figure: Figure) -> Hashable:
    """All that an `Actor` is built from. A name is not part of it."""
    entity = figure.entity
    if entity is None:
        return figure.worn
    opened = entity.chest and figure.talking
    return entity.id, people.is_person(entity), entity.character, entity.sprite, entity.look, opened


class Actor:
    """The model of a person, or of a thing that fills one cell."""

    def __init__(self, pipeline: Pipeline, site: Site, figure: Figure) -> None:
        self.node, self._cell, entity = p3d.NodePath("actor"), site.cell, figure.entity
        self._parts: dict[str, p3d.NodePath] = {}
        self._phase = zlib.crc32(entity.id.encode()) % 1000 / 50 if entity else 0
        self._outfit = people.dressed(people.outfit_of(entity), figure.worn)
        if not pipeline.high:
            self.node.hide(CASTS)
        shade = Mesh()
        shade.mote(Mote.SHADE, (0, 0, 0.05), 0.55, INK)
        attach(pipeline, self.node, shade)
        if entity and not people.is_person(entity):
            opened = entity.chest is not None and figure.talking
            mesh, self.height = build_thing(entity, site.theme, site.cell, opened)
            attach(pipeline, self.node, mesh)
            return
        self.height = people.stature(self._outfit)
        for name, mesh in people.build_person(self._outfit, figure.worn, entity is None).items():
            parent, at = people.JOINTS.get(name) or (people.EXTRAS[name], (0, 0, 0))
            self._parts[name] = attach(pipeline, self._parts.get(parent, self.node), mesh)
            self._parts[name].set_pos(at)
        self._parts["body"].set_scale(people.scale_of(self._outfit))

    def place(self, figure: Figure, seconds: float) -> None:
        self.node.set_pos(figure.x * self._cell, -figure.y * self._cell, 0)
        if self._parts:
            self.node.set_h(DOWN - figure.facing)
            pose = poses.pose(figure, self._outfit, seconds + self._phase)
            self._parts["body"].set_z(pose.lift)
            for name, angles in pose.angles.items():
                self._parts[name].set_hpr(angles)
            for name in people.EXTRAS:
                set_visible(self._parts[name], name in pose.shown)


class Trifle:
    """A small model with no moving parts."""

    def __init__(self, pipeline: Pipeline, build: Callable[[Mesh], None]) -> None:
        mesh = Mesh()
        build(mesh)
        self.node = attach(pipeline, p3d.NodePath("trifle"), mesh)
        self.node.hide(CASTS)


def ring(m: Mesh) -> None:
    """The cue at the feet of whoever is in reach."""
    m.mote(Mote.RING, (0, 0, 0.06), 0.62, GOLD * 0.9)


class Echo(Actor):
    """The hero of another branch."""

    def __init__(self, pipeline: Pipeline, site: Site, figure: Figure) -> None:
        super().__init__(pipeline, site, figure)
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
