"""The scene graph of one frame."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d import core as p3d
from PIL import Image

from domain.space.definitions import Scene
from render.frame import Aim, Figure, Frame
from render.stage.budget import Budget
from render.stage.camera import (
    Ground,
    Shot,
    above_ground,
    clear_share,
    drawn_in,
    frame_shot,
    near_plane,
)
from render.stage.company import Company
from render.stage.daylight import daylight, room_light
from render.stage.figures.troupe import Troupe
from render.stage.layers import LAYERS, ground_of, surroundings_of
from render.stage.paint import Vector
from render.stage.pipeline import Pipeline
from render.stage.quality import PRESETS, Quality, quality_for
from render.stage.room import blueprint
from render.stage.scenery import Scenery
from render.stage.staging import Obstacle, Staging, Surroundings, origin_near
from render.stage.weather import overcast, weather_inputs
from render.view import FOLLOW, View

_CLOSER = View(zoom=0.25)
_MOST_ROOMS = 32
_TIME_WRAP_MS = 3_600_000
"""Shaders count in single precision, which is too coarse for a longer time."""
_STEADY_SECONDS, _ARRIVAL_SECONDS = 0.0008, 0.015
"""What a hurried frame may spend on building: while the picture is whole, and until it is."""
_JUMP = 12
"""Metres. A camera that has moved farther in one frame has arrived somewhere new."""
_FARTHEST_PICK = 120


class _Set(NamedTuple):
    """A room, what appears in it, and what lies around it."""

    scenery: Scenery
    company: Company
    surroundings: Surroundings | None


class _Shown(NamedTuple):
    stage_set: _Set
    staging: Staging
    ground: Ground
    focus: tuple[float, float]
    """The place on the map that the camera follows."""


class Stage:
    """Draws frames. A patient picture depends on the arguments of `show` alone."""

    def __init__(self, base: ShowBase, quality: Quality | None = None) -> None:
        """Unless it is given, the quality is the best at which pictures can move."""
        self.quality: Quality = quality or quality_for(base.win.get_gsg().driver_renderer)
        self._pipeline = Pipeline(base, PRESETS[self.quality])
        self._sets: dict[str, _Set] = {}
        """By blueprint, so that new content keeps the rooms that it leaves as they were."""
        self._blueprints: WeakKeyDictionary[Scene, str] = WeakKeyDictionary()
        self._around = self._pipeline.root.attach_new_node("set")
        self._troupe = Troupe(self._pipeline)
        self._layers = [make(self._pipeline) for make in LAYERS]
        self._obstacles = [layer for layer in self._layers if isinstance(layer, Obstacle)]
        self._shown: _Shown | None = None
        self._events = DirectObject()
        self._pipeline.root.hide()  # Its shaders lack their inputs until the first `show`.

    def show(
        self, frame: Frame, echoes: Sequence[Figure] = (), view: View = FOLLOW, patient: bool = True
    ) -> None:
        """`echoes` are the players of other branches.

        Unless it is patient, it builds for a short while only, and later calls add the rest.
        """
        self._events.accept("aspectRatioChanged", self.show, [frame, echoes, view, patient])
        aim = frame.aim or Aim(frame.player.x, frame.player.y, grip=0)
        budget = Budget() if patient else self._budget(frame.scene, aim)
        pipeline, stage_set, ground = self._pipeline, self._enter(frame.scene), ground_of(frame)
        scenery, company, surroundings = stage_set
        pipeline.root.show()
        pipeline.fit_window()
        pipeline.mirror(None)
        shot = self._shot(scenery, frame, aim, view, ground)
        origin = origin_near(*shot.target[:2]) if surroundings else (0, 0)
        seconds = frame.time_ms % _TIME_WRAP_MS / 1000
        staging = Staging(
            scenery.room.site, origin, shot.measured_from(*origin), view, seconds, budget
        )
        self._shown = _Shown(stage_set, staging, ground, (aim.x, aim.y))
        self._aim(staging.shot, scenery.room.outdoors)
        self._light(stage_set, frame, staging)
        scenery.show(frame, staging)
        layers = [surroundings, *self._layers] if surroundings else self._layers
        lights = [light for layer in layers for light in layer.show(frame, staging)]
        echoes = echoes if frame.player_here else ()
        lights += self._troupe.show(frame, echoes, staging)
        company.show(frame, echoes, staging, ground)
        pipeline.shine(lights, staging.shot.target)
        # Panda3D leaves this to a task, and no task runs here. Without it, memory only grows.
        p3d.TransformState.garbage_collect()
        p3d.RenderState.garbage_collect()

    @property
    def eye(self) -> Vector:
        """Where the camera last stood, in metres from the map's corner, with y to the north."""
        assert self._shown is not None
        (x, y, z), (east, north) = self._shown.staging.shot.eye, self._shown.staging.origin
        return x + east, y + north, z

    @property
    def whole(self) -> bool:
        """Whether the last `show` had time for all that its picture needs."""
        return self._shown is not None and not self._shown.staging.budget.wanting

    def has_built(self, scene: Scene) -> bool:
        return self._blueprints.get(scene) in self._sets

    def is_near(self, frame: Frame) -> bool:
        """Whether a frame needs little that is not built."""
        if not (self._shown and self.has_built(frame.scene)):
            return False
        stage_set = self._sets[self._blueprints[frame.scene]]
        far = math.dist(self._shown.focus, (frame.player.x, frame.player.y)) > 2 * _JUMP
        return not (stage_set.surroundings and far)

    def thumbnail(self, frame: Frame) -> Image.Image:
        """A small picture, drawn at once. It leaves the stage showing that frame."""
        self.show(frame, view=_CLOSER)
        return self._pipeline.thumbnail()

    def anchors(self) -> dict[str, tuple[float, float]]:
        """The point just above each figure and portal in view, by id.

        The player's is "", and an echo's is its figure's key. A mute figure has one only while it
        is in reach or marked.
        """
        if self._shown is None:
            return {}
        company = self._shown.stage_set.company
        tops = {id_: t.top for id_, t in company.targets.items() if t.named} | company.echoes
        points = {id_: self._pipeline.project(top) for id_, top in tops.items()}
        return {
            id_: (at[0], at[1]) for id_, at in points.items() if at and max(map(abs, at[:2])) <= 1
        }

    def bearings(self) -> dict[str, tuple[float, float]]:
        """The way over the ground from the camera's target to each, to the right and down."""
        if self._shown is None:
            return {}
        shot, targets = self._shown.staging.shot, self._shown.stage_set.company.targets
        turn, here = cmath.rect(1, -math.radians(shot.yaw)), complex(*shot.target[:2])
        ways = ((id_, (complex(*t.foot[:2]) - here) * turn) for id_, t in targets.items())
        return {id_: (way.real, -way.imag) for id_, way in ways}

    def pick(self, x: float, y: float) -> str | None:
        """The nearest figure or portal under a point of the screen."""
        hits, lens = [], self._pipeline.camera.node().get_lens()
        across, down = (1 / math.tan(math.radians(fov / 2)) for fov in lens.get_fov())
        for id_, target in self._shown.stage_set.company.targets.items() if self._shown else ():
            foot, top = self._pipeline.project(target.foot), self._pipeline.project(target.top)
            if foot and top:
                r = target.radius / foot[2]
                beside = min(foot[0], top[0]) - r * across <= x <= max(foot[0], top[0]) + r * across
                if beside and min(foot[1], top[1]) - r * down / 2 <= y <= max(foot[1], top[1]):
                    hits.append((foot[2], id_))
        return min(hits)[1] if hits else None

    def to_screen(self, x: float, y: float, z: float) -> Vector | None:
        """From map cells: screen x and y, and metres ahead. None behind the camera."""
        return self._pipeline.project(self._shown.staging.at(x, y, z)) if self._shown else None

    def to_ground(self, x: float, y: float) -> tuple[float, float] | None:
        """The place on the map under a point of the screen. None for the sky, and far off."""
        if self._shown is None:
            return None
        staging, ground, camera = self._shown.staging, self._shown.ground, self._pipeline.camera
        near, far = p3d.Point3(), p3d.Point3()
        camera.node().get_lens().extrude((x, y), near, far)
        dx, dy, dz = camera.get_quat().xform(near).normalized()
        east, north, up = self.eye
        gone, step = 0.0, 1.0
        while gone < _FARTHEST_PICK:
            ahead = gone + step
            if up + dz * ahead > ground(east + dx * ahead, north + dy * ahead):
                gone = ahead
            elif (step := step / 4) < 0.01:
                return (east + dx * gone) / staging.site.cell, -(
                    north + dy * gone
                ) / staging.site.cell
        return None

    def close(self) -> None:
        self._events.ignore_all()
        self._sets.clear()
        self._shown = None
        self._pipeline.close()

    def _budget(self, scene: Scene, aim: Aim) -> Budget:
        last = self._shown
        settled = (
            last is not None
            and self._sets.get(self._blueprints.get(scene, "")) is last.stage_set
            and math.dist(last.focus, aim[:2]) < _JUMP
            and not last.staging.budget.wanting
        )
        return Budget(_STEADY_SECONDS if settled else _ARRIVAL_SECONDS)

    def _enter(self, scene: Scene) -> _Set:
        """Make a scene's set the one on stage, and the most recently used."""
        if scene not in self._blueprints:
            self._blueprints[scene] = blueprint(scene)
        key, pipeline = self._blueprints[scene], self._pipeline
        if key != next(reversed(self._sets), None):
            entered = self._sets.pop(key, None)
            if entered is None:
                around = surroundings_of(pipeline, scene)
                scenery = Scenery(pipeline, scene, around is not None)
                entered = _Set(scenery, Company(pipeline, scenery, self._troupe), around)
            if len(self._sets) >= _MOST_ROOMS:
                del self._sets[next(iter(self._sets))]
            self._sets[key] = entered
            self._around.get_children().detach()
            for part in (entered.company, entered.scenery, entered.surroundings):
                if part:
                    part.node.reparent_to(self._around)
            entered.scenery.enter()
        return self._sets[key]

    def _shot(self, scenery: Scenery, frame: Frame, aim: Aim, view: View, ground: Ground) -> Shot:
        width, height = self._pipeline.size
        shot = frame_shot(scenery.room, aim, width / height, view, ground)
        if not scenery.room.outdoors:
            return shot
        shares = (one.reach(frame, shot.target, shot.eye) for one in self._obstacles)
        away = math.dist(shot.target[:2], scenery.room.centre) - scenery.radius
        near = away < 2 * math.dist(shot.target, shot.eye)
        share = min([clear_share(shot.target, shot.eye, scenery.solids) if near else 1, *shares])
        shot = drawn_in(shot, share + (1 - share) * aim.grip, ground(*shot.target[:2]))
        return above_ground(shot, ground)

    def _aim(self, shot: Shot, outdoors: bool) -> None:
        camera, (width, height) = self._pipeline.camera, self._pipeline.size
        across = math.atan(math.tan(math.radians(shot.fov / 2)) * width / height)
        camera.node().get_lens().set_fov(2 * math.degrees(across), shot.fov)
        camera.node().get_lens().set_near_far(near_plane(shot, outdoors), 5000)
        camera.set_pos(shot.eye)
        camera.look_at(p3d.Point3(*shot.target))
        camera.set_p(camera.get_p() - shot.dip)

    def _light(self, stage_set: _Set, frame: Frame, staging: Staging) -> None:
        room, shot, pipeline = stage_set.scenery.room, staging.shot, self._pipeline
        theme, hero = room.site.theme, frame.player
        open_air = theme.open_air or room.outdoors
        light = overcast(daylight(frame.story_seconds), frame.climate)
        light = light if open_air else room_light(theme, light)
        if stage_set.surroundings:
            light = stage_set.surroundings.lighting(frame, light)
        x, y, z = staging.at(hero.x, hero.y, hero.z)
        clear = 1.4 + math.dist(shot.eye, shot.target) / 25 + (shot.eye[2] - shot.target[2]) / 5
        pipeline.tell(
            T=staging.seconds,
            eye=shot.eye,
            hero=(x, y, z + 1, clear) if frame.aim is None else (*shot.eye, 0),
            **weather_inputs(frame.climate, open_air),
            **light._asdict(),
        )
        radius = math.hypot(*room.size) / 2 + (12 if room.outdoors else 2)
        centre = (*room.centre, 2.0)
        if stage_set.surroundings or radius > pipeline.preset.shadow_radius:
            centre, radius = staging.shaded(pipeline.preset), pipeline.preset.shadow_radius
        pipeline.aim_shadows(centre, radius, light.key_way, staging.origin)
