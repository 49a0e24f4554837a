"""What comes and goes on stage and has no rig: things, cues and quest markers."""

import math
from collections.abc import Callable, Hashable
from itertools import pairwise

import numpy as np
from panda3d import core as p3d

from render.frame import Figure
from render.stage import solids
from render.stage.art import build_thing
from render.stage.mesh import Mesh, Mote
from render.stage.paint import INK, Paint
from render.stage.pipeline import CASTS, Pipeline
from render.stage.scenery import attach
from render.stage.site import Site

GOLD = Paint(1, 0.36, 0.02)


def model_key(figure: Figure) -> Hashable:
    """All that a `Thing` is built from. A name is not part of it."""
    entity = figure.entity
    assert entity is not None
    return entity.id, entity.character, entity.sprite, entity.look, entity.chest and figure.talking


class Thing:
    """The model of an entity that fills one cell and is no person."""

    def __init__(self, pipeline: Pipeline, site: Site, figure: Figure) -> None:
        self.node, entity = p3d.NodePath("thing"), figure.entity
        assert entity is not None
        if not pipeline.high:
            self.node.hide(CASTS)
        shade = Mesh()
        shade.mote(Mote.SHADE, (0, 0, 0.05), 0.55, INK)
        attach(pipeline, self.node, shade)
        opened = entity.chest is not None and figure.talking
        mesh, self.height = build_thing(entity, site.theme, site.cell, opened)
        attach(pipeline, self.node, mesh)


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
