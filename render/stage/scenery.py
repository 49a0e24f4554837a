"""A built room as Panda3D nodes."""

import math

import numpy as np
from panda3d import core as p3d

from domain.space.definitions import Scene
from render.stage import gpu
from render.stage.mesh import Geometry, Mesh
from render.stage.paint import Floats
from render.stage.pipeline import CASTS, Pipeline
from render.stage.props import small
from render.stage.room import build_room
from render.stage.site import STEPS, bounds
from render.stage.volume import bake

_BLEND = p3d.ColorBlendAttrib


def attach(
    pipeline: Pipeline, parent: p3d.NodePath, mesh: Mesh, geometry: Geometry | None = None
) -> p3d.NodePath:
    """A mesh with its motes."""
    node = gpu.model(geometry or mesh.geometry())
    node.reparent_to(parent)
    if mesh.motes:
        motes = gpu.quads(mesh.motes)
        motes.reparent_to(node)
        motes.set_name("motes")
        soften(motes, pipeline.shader("motes", "motes"))
    return node


def soften(sprites: p3d.NodePath, shader: p3d.Shader) -> None:
    sprites.set_shader(shader)
    sprites.set_attrib(_BLEND.make(_BLEND.M_add, _BLEND.O_one, _BLEND.O_one_minus_incoming_alpha))
    sprites.set_depth_write(False)
    sprites.set_bin("unsorted", 0)
    sprites.hide(CASTS)


def backdrop(pipeline: Pipeline, fragment: str) -> p3d.NodePath:
    """A shader that fills whatever nothing else covers."""
    behind = gpu.screen_quad()
    behind.set_shader(pipeline.shader("screen", fragment))
    behind.set_bin("fixed", 1)
    behind.hide(CASTS)
    return behind


class Scenery:
    def __init__(self, pipeline: Pipeline, scene: Scene, surrounded: bool) -> None:
        """A room that is `surrounded` leaves the ground and the sky to others."""
        self.room = room = build_room(scene)
        self.node = p3d.NodePath(scene.id)
        self._pipeline = pipeline
        self._lit: list[tuple[Mesh, Geometry]] = []
        self._fixed(room.site.mesh)
        self._walls = {facing: self._fixed(mesh) for facing, mesh in room.upper_walls.items()}
        self.fixtures = {id_: self._fixed(one.mesh) for id_, one in room.fixtures.items()}
        self._doors = {
            id_: (attach(pipeline, self.node, door.opened), attach(pipeline, self.node, door.shut))
            for id_, door in room.exits.items()
        }
        marks = zip(room.site.clocks, room.site.mesh.marks, strict=True)
        self._hands = [(name, self._hands_at(*mark)) for name, mark in marks]
        water = attach(pipeline, self.node, room.water)
        water.set_shader(pipeline.shader("plain", "water"))
        water.set_bin("fixed", 0)
        if not surrounded:
            backdrop(pipeline, "sky" if room.outdoors else "backdrop").reparent_to(self.node)
        shadowless = [water, *self._walls.values(), *sum(self._doors.values(), ())]
        if pipeline.high:
            shadowless.append(attach(pipeline, self.node, room.detail))
        else:
            shadowless += self.fixtures.values()
        for node in shadowless:
            node.hide(CASTS)
        self._bake()

    def _fixed(self, mesh: Mesh) -> p3d.NodePath:
        """Attach a mesh whose lamps and bulk go into the baked light."""
        self._lit.append((mesh, mesh.geometry()))
        return attach(self._pipeline, self.node, *self._lit[-1])

    def _hands_at(self, axes: Floats, origin: Floats) -> list[p3d.NodePath]:
        face, meshes = self.node.attach_new_node("dial"), (Mesh(), Mesh())
        face.set_mat(p3d.Mat4(p3d.Mat3(*axes.T.flat), p3d.Vec3(*origin)))
        face.hide(CASTS)
        for index, mesh in enumerate(meshes):
            small.hand(mesh, index)
        return [attach(self._pipeline, face, mesh) for mesh in meshes]

    def set_clocks(self, running: frozenset[str], story_seconds: float) -> None:
        for name, hands in self._hands:
            hour = story_seconds / 3600 % 12 if name in running else small.STOPPED_AT
            for hand, turn in zip(hands, small.hand_turns(hour), strict=True):
                hand.set_h(turn)

    def _bake(self) -> None:
        site, outdoors = self.room.site, self.room.outdoors
        whole = bounds(site.floor)
        (x, y), (w, d) = site.middle(whole), site.span(whole)
        rim, top = (8, 8) if outdoors else (2.4, 3.9)
        volume = bake(
            (x - w / 2 - rim, y - d / 2 - rim, -0.4),
            (x + w / 2 + rim, y + d / 2 + rim, top),
            (light for mesh, _ in self._lit for light in mesh.lights),
            np.concatenate([geometry.bulk for _, geometry in self._lit]),
        )
        self._lit.clear()
        self.inputs = {
            "volume": gpu.volume_texture(volume.voxels),
            "volume_low": volume.low,
            "volume_size": volume.size,
            "voxel": volume.voxel,
        }

    def arrange(self, locked: frozenset[str], yaw: float) -> None:
        """Shut the locked doors, and cut away the walls between the camera and the room."""
        for id_, (opened, shut) in self._doors.items():
            set_visible(opened, id_ not in locked)
            set_visible(shut, id_ in locked)
        x, y = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
        for facing, wall in self._walls.items():
            set_visible(wall, STEPS[facing][0] * x + STEPS[facing][1] * y > -0.3)


def set_visible(node: p3d.NodePath, visible: bool) -> None:
    """Leaves alone which cameras see the node."""
    node.node().overall_hidden = not visible
