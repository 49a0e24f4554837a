"""A built room as Panda3D nodes."""

import math
from collections.abc import Iterator

import numpy as np
from panda3d import core as p3d

from domain.space.definitions import Scene
from render.frame import Frame
from render.stage import gpu
from render.stage.lots import build_lot
from render.stage.mesh import Geometry, Light, Mesh
from render.stage.paint import Floats
from render.stage.pipeline import CASTS, MIRRORED, SEEN, Pipeline
from render.stage.props import small
from render.stage.room import build_room
from render.stage.site import STEPS, bounds
from render.stage.staging import Staging
from render.stage.volume import UNLIT, bake

_BLEND = p3d.ColorBlendAttrib
_SPECK = 0.2
"""Square metres. A far building leaves out the shapes that are smaller."""
_WITHOUT_EAVES = np.array([(0.7, 0.7, -1), (-0.7, -0.7, -1.5)])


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
    """What a room needs at once is built at once. Its lots and its baked light follow."""

    def __init__(self, pipeline: Pipeline, scene: Scene, surrounded: bool) -> None:
        """A room that is `surrounded` leaves the ground and the sky to others."""
        self.room = room = build_room(scene)
        self.node = p3d.NodePath(scene.id)
        self._pipeline = pipeline
        self._lights: list[Light] = []
        self._bulk: list[Floats] = []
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
        self._boxes = np.array([(lot.low, lot.high) for lot in room.lots]).reshape(-1, 2, 3)
        self.solids = self._boxes[[lot.solid for lot in room.lots]] + _WITHOUT_EAVES
        """The low and high corner of each building."""
        corners = (self.solids[..., :2] - room.centre[:2]).reshape(-1, 2)
        self.radius = float(np.hypot(*corners.T).max(initial=0))
        """From the room's centre, beyond which there is no building."""
        self._lots: dict[int, tuple[p3d.NodePath, p3d.NodePath]] = {}
        self._fine = np.zeros(len(room.lots), bool)
        self._volume, self._texture = UNLIT, gpu.volume_texture(UNLIT.voxels)
        self._building: Iterator[None] | None = self._build()
        self._arranged: object = None
        self._eye = self._graded_from = 0.0, 0.0
        self._slack = 0.0
        """How far the eye can go from there before any lot needs its other mesh."""

    def enter(self) -> None:
        self._pipeline.root.set_shader_input("volume", self._texture)
        self._pipeline.redraw_shadows()

    def show(self, frame: Frame, staging: Staging) -> None:
        self.node.set_pos(corner := staging.at(0, 0))
        self._eye = staging.shot.eye[0] - corner[0], staging.shot.eye[1] - corner[1]
        while self._building and staging.budget.allows():
            if next(self._building, True):
                self._building = None
            self.enter()
        low, size, voxel = self._volume[1:]
        low = low[0] + corner[0], low[1] + corner[1], low[2]
        self._pipeline.tell(volume_low=low, volume_size=size, voxel=voxel)
        self._arrange(frame.locked, staging.shot.yaw)
        for name, hands in self._hands:
            hour = frame.story_seconds / 3600 % 12 if name in frame.running else small.STOPPED_AT
            for hand, turn in zip(hands, small.hand_turns(hour), strict=True):
                hand.set_h(turn)
        if self._lots and math.dist(self._eye, self._graded_from) >= self._slack:
            beyond = self._distances() - self._pipeline.preset.things[1]
            self._graded_from, self._slack, fine = self._eye, abs(beyond).min() * 0.99, beyond < 0
            for index in np.flatnonzero(fine != self._fine).tolist():
                self._fine[index] = fine[index]
                self._choose_mesh(index)

    def _distances(self) -> Floats:
        eye, boxes = np.array(self._eye), self._boxes[..., :2]
        gaps = np.maximum(boxes[:, 0] - eye, eye - boxes[:, 1]).clip(0)
        return np.asarray(np.hypot(gaps[:, 0], gaps[:, 1]))

    def _choose_mesh(self, index: int) -> None:
        if index in self._lots:
            fine, plain = self._lots[index]
            (fine if self._fine[index] else plain).show(SEEN)
            (plain if self._fine[index] else fine).hide(SEEN)

    def _build(self) -> Iterator[None]:
        """Yields after each step. The nearest lots come first, and the result has one order."""
        room, pipeline = self.room, self._pipeline
        town = self.node.attach_new_node("lots")
        town.set_shader(pipeline.shader("scene", "scene", "FADES"))
        meshes: dict[int, Mesh] = {}
        for index in np.argsort(self._distances()).tolist():
            lot = room.lots[index]
            mesh = meshes[index] = build_lot(room.site, lot)
            self._bulk.append((geometry := mesh.geometry()).bulk)
            self._hands += [(lot.runs_when, self._hands_at(*mark)) for mark in mesh.marks]
            fine, plain = self._lots[index] = gpu.model(geometry), gpu.model(mesh.geometry(_SPECK))
            for node in (fine, plain):
                node.reparent_to(town, index)
            fine.hide(MIRRORED)
            (plain if pipeline.high else fine).hide(CASTS)
            self._choose_mesh(index)
            yield
        glints = Mesh()
        for _, mesh in sorted(meshes.items()):
            self._lights += mesh.lights
            glints.motes += mesh.motes
        attach(pipeline, self.node, glints)
        whole = bounds(room.site.floor)
        (x, y), (w, d) = room.site.middle(whole), room.site.span(whole)
        rim, top = (8, 8) if room.outdoors else (2.4, 3.9)
        low, high = (
            (x - w / 2 - rim, y - d / 2 - rim, -0.4),
            (x + w / 2 + rim, y + d / 2 + rim, top),
        )
        bulk = np.concatenate(self._bulk)
        self._volume = yield from bake(low, high, self._lights, bulk[np.lexsort(bulk[:, 0].T)])
        self._texture = gpu.volume_texture(self._volume.voxels)
        self._lights, self._bulk = [], []

    def _fixed(self, mesh: Mesh) -> p3d.NodePath:
        """Attach a mesh whose lamps and bulk go into the baked light."""
        geometry = mesh.geometry()
        self._lights += mesh.lights
        self._bulk.append(geometry.bulk)
        return attach(self._pipeline, self.node, mesh, geometry)

    def _hands_at(self, axes: Floats, origin: Floats) -> list[p3d.NodePath]:
        face, meshes = self.node.attach_new_node("dial"), (Mesh(), Mesh())
        face.set_mat(p3d.Mat4(p3d.Mat3(*axes.T.flat), p3d.Vec3(*origin)))
        face.hide(CASTS)
        for index, mesh in enumerate(meshes):
            small.hand(mesh, index)
        return [attach(self._pipeline, face, mesh) for mesh in meshes]

    def _arrange(self, locked: frozenset[str], yaw: float) -> None:
        """Shut the locked doors, and cut away the walls between the camera and the room."""
        if locked != self._arranged:
            self._arranged = locked
            for id_, (opened, shut) in self._doors.items():
                set_visible(opened, id_ not in locked)
                set_visible(shut, id_ in locked)
        x, y = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
        for facing, wall in self._walls.items():
            set_visible(wall, STEPS[facing][0] * x + STEPS[facing][1] * y > -0.3)


def set_visible(node: p3d.NodePath, visible: bool) -> None:
    """Leaves alone which cameras see the node."""
    node.node().overall_hidden = not visible
