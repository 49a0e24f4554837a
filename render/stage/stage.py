"""The scene graph of one frame."""

import cmath
import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from direct.showbase.DirectObject import DirectObject
from direct.showbase.ShowBase import ShowBase
from panda3d import core as p3d
from PIL import Image

from domain.people.service import DIRTY, ORDERED, SERVED
from domain.space.definitions import Scene
from render.frame import CLEAR_SKY, Aim, Figure, Frame, Setting
from render.stage import cast
from render.stage.camera import Shot, frame_shot
from render.stage.daylight import daylight, room_light
from render.stage.figures.looks import is_rigged
from render.stage.figures.troupe import Troupe
from render.stage.layers import LAYERS, surroundings_of
from render.stage.mesh import Mesh
from render.stage.paint import Vector, paint
from render.stage.pipeline import Pipeline
from render.stage.props import small, tableware
from render.stage.props.furniture import TABLE_TOP
from render.stage.room import blueprint
from render.stage.scenery import Scenery, set_visible
from render.stage.staging import Staging, Surroundings, origin_near
from render.stage.weather import Downfall, overcast
from render.view import FOLLOW, MARKER_FOOT, MARKER_SIZE, View, clamp

Quality = Literal["low", "high"]
_T = TypeVar("_T", cast.Thing, cast.Marker, cast.Trifle, Downfall)

_CLOSER = View(zoom=0.25)
_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")
_MOST_ROOMS = 32
_TIME_WRAP_MS = 3_600_000
"""Shaders count in single precision, which is too coarse for a longer time."""
_SHADOW_RADIUS = 34
_SACKING = "b89868"


class _Target(NamedTuple):
    """Something that can be labelled, marked and picked."""

    foot: Vector
    top: Vector
    radius: float
    named: bool = True


class _Set(NamedTuple):
    """A room, and the models that have appeared in it."""

    scenery: Scenery
    models: dict[Hashable, Any]
    surroundings: Surroundings | None


class Stage:
    """Draws frames. The picture depends on the arguments of `show` alone."""

    def __init__(self, base: ShowBase, quality: Quality | None = None) -> None:
        """Unless it is given, the quality is the best at which pictures can move."""
        if quality is None:
            renderer = base.win.get_gsg().driver_renderer.lower()
            slow = any(name in renderer for name in _SOFTWARE)
            quality = "low" if slow else "high"
        self.quality: Quality = quality
        self._pipeline = Pipeline(base, high=quality == "high")
        self._sets: dict[str, _Set] = {}
        """By blueprint, so that new content keeps the rooms that it leaves as they were."""
        self._blueprints: WeakKeyDictionary[Scene, str] = WeakKeyDictionary()
        self._targets: dict[str, _Target] = {}
        self._echoes: dict[str, Vector] = {}
        self._shot: Shot | None = None
        self._moving = self._pipeline.root.attach_new_node("moving")
        self._troupe = Troupe(self._pipeline)
        self._layers = [make(self._pipeline) for make in LAYERS]
        self._events = DirectObject()

    def show(self, frame: Frame, echoes: Sequence[Figure] = (), view: View = FOLLOW) -> None:
        """`echoes` are the players of other branches."""
        self._events.accept("aspectRatioChanged", self.show, [frame, echoes, view])
        pipeline, stage_set = self._pipeline, self._enter(frame.scene)
        pipeline.fit_window()
        room, seconds = stage_set.scenery.room, frame.time_ms % _TIME_WRAP_MS / 1000
        aim = frame.aim or Aim(frame.player.x, frame.player.y, grip=0)
        shot = frame_shot(room, aim, pipeline.size[0] / pipeline.size[1], view)
        origin = origin_near(*shot.target[:2]) if stage_set.surroundings else (0, 0)
        shot = self._shot = shot.measured_from(*origin)
        staging = Staging(room.site, origin, shot, view, seconds, patient=True)
        stage_set.scenery.node.set_pos(staging.at(0, 0))
        self._aim(shot)
        self._light(stage_set, frame, shot, seconds)
        stage_set.scenery.arrange(frame.locked, shot.yaw)
        stage_set.scenery.set_clocks(frame.running, frame.story_seconds)
        self._moving.get_children().detach()
        layers = [*self._layers, *filter(None, [stage_set.surroundings])]
        lights = [one for layer in layers for one in layer.show(frame, staging)]
        echoes = echoes if frame.player_here else ()
        pipeline.shine(lights + self._troupe.show(frame, echoes, staging), shot.target)
        self._place_figures(stage_set, frame, staging)
        self._place_settings(stage_set, frame)
        self._place_piles(stage_set, frame)
        if room.site.theme.open_air and (frame.sky.rain or frame.sky.snow):
            self._model(stage_set, Downfall, partial(Downfall, pipeline))
        self._echoes = {}
        for figure in echoes:
            x, y, z = staging.at(figure.x, figure.y, figure.z)
            self._echoes[figure.key] = x, y, z + self._troupe.height(figure) + 0.1
        self._place_cues(stage_set, frame, shot, seconds)

    def has_built(self, scene: Scene) -> bool:
        return self._blueprints.get(scene) in self._sets

    def thumbnail(self, frame: Frame) -> Image.Image:
        """A small picture, drawn at once. It leaves the stage showing that frame."""
        self.show(frame, view=_CLOSER)
        return self._pipeline.thumbnail()

    def anchors(self) -> dict[str, tuple[float, float]]:
        """The point just above each figure and portal in view, by id.

        The player's is "", and an echo's is its figure's key. A mute figure has one only while it
        is in reach or marked.
        """
        tops = {id_: t.top for id_, t in self._targets.items() if t.named} | self._echoes
        points = {id_: self._project(top) for id_, top in tops.items()}
        return {
            id_: (at[0], at[1]) for id_, at in points.items() if at and max(map(abs, at[:2])) <= 1
        }

    def bearings(self) -> dict[str, tuple[float, float]]:
        """The way over the ground from the camera's target to each, to the right and down."""
        if self._shot is None:
            return {}
        turn = cmath.rect(1, -math.radians(self._shot.yaw))
        here = complex(*self._shot.target[:2])
        ways = ((id_, (complex(*t.foot[:2]) - here) * turn) for id_, t in self._targets.items())
        return {id_: (way.real, -way.imag) for id_, way in ways}

    def pick(self, x: float, y: float) -> str | None:
        """The nearest figure or portal under a point of the screen."""
        hits, lens = [], self._pipeline.camera.node().get_lens()
        across, down = (1 / math.tan(math.radians(fov / 2)) for fov in lens.get_fov())
        for id_, target in self._targets.items():
            foot, top = self._project(target.foot), self._project(target.top)
            if foot and top:
                r = target.radius / foot[2]
                beside = min(foot[0], top[0]) - r * across <= x <= max(foot[0], top[0]) + r * across
                if beside and min(foot[1], top[1]) - r * down / 2 <= y <= max(foot[1], top[1]):
                    hits.append((foot[2], id_))
        return min(hits)[1] if hits else None

    def close(self) -> None:
        self._events.ignore_all()
        self._sets.clear()
        self._targets = {}
        self._pipeline.close()

    def _enter(self, scene: Scene) -> _Set:
        """Make a scene's set the one on stage, and the most recently used."""
        if scene not in self._blueprints:
            self._blueprints[scene] = blueprint(scene)
        key, last = self._blueprints[scene], next(reversed(self._sets), None)
        if last != key:
            entered = self._sets.pop(key, None)
            if entered is None:
                around = surroundings_of(self._pipeline, scene)
                entered = _Set(Scenery(self._pipeline, scene, around is not None), {}, around)
            if last:
                self._sets[last].scenery.node.detach_node()
                if left := self._sets[last].surroundings:
                    left.node.detach_node()
            if len(self._sets) >= _MOST_ROOMS:
                del self._sets[next(iter(self._sets))]
            self._sets[key] = entered
            entered.scenery.node.reparent_to(self._pipeline.root)
            if entered.surroundings:
                entered.surroundings.node.reparent_to(self._pipeline.root)
            self._pipeline.root.set_shader_inputs(**entered.scenery.inputs)
        return self._sets[key]

    def _model(self, stage_set: _Set, key: Hashable, build: Callable[[], _T]) -> _T:
        """Bring on a model, which is built when first needed."""
        if key not in stage_set.models:
            stage_set.models[key] = build()
        model: _T = stage_set.models[key]
        model.node.reparent_to(self._moving)
        return model

    def _trifle(
        self, stage_set: _Set, key: Hashable, build: Callable[[Mesh], None]
    ) -> p3d.NodePath:
        return self._model(stage_set, key, partial(cast.Trifle, self._pipeline, build)).node

    def _aim(self, shot: Shot) -> None:
        camera, (width, height) = self._pipeline.camera, self._pipeline.size
        across = math.atan(math.tan(math.radians(shot.fov / 2)) * width / height)
        camera.node().get_lens().set_fov(2 * math.degrees(across), shot.fov)
        camera.node().get_lens().set_near_far(max(math.dist(shot.eye, shot.target) / 10, 0.3), 2000)
        camera.set_pos(shot.eye)
        camera.look_at(p3d.Point3(*shot.target))
        camera.set_p(camera.get_p() - shot.dip)

    def _light(self, stage_set: _Set, frame: Frame, shot: Shot, seconds: float) -> None:
        room = stage_set.scenery.room
        theme = room.site.theme
        light = overcast(daylight(frame.story_seconds), frame.sky)
        light = light if theme.open_air else room_light(theme, light)
        if stage_set.surroundings:
            light = stage_set.surroundings.lighting(frame, light)
        self._pipeline.root.set_shader_inputs(
            T=seconds,
            eye=shot.eye,
            weather=p3d.Vec3(*(frame.sky if theme.open_air else CLEAR_SKY)),
            outside_weather=p3d.Vec3(*frame.sky),
            **light._asdict(),
        )
        (x, y), radius = room.centre, math.hypot(*room.size) / 2 + (12 if room.outdoors else 2)
        if radius > _SHADOW_RADIUS:
            (x, y), radius = (round(along / 8) * 8 for along in shot.target[:2]), _SHADOW_RADIUS
        self._pipeline.aim_shadows((x, y, 2), radius, light.key_way, self._blueprints[frame.scene])

    def _place_figures(self, stage_set: _Set, frame: Frame, staging: Staging) -> None:
        scenery, site = stage_set.scenery, stage_set.scenery.room.site
        self._targets = {
            id_: _Target(door.foot, door.top, 0.6) for id_, door in scenery.room.exits.items()
        }
        wanted = {frame.in_reach, *(marker.entity_id for marker in frame.markers)}
        for figure in (frame.player,) * frame.player_here + frame.figures:
            id_ = figure.entity.id if figure.entity else ""
            if fixture := scenery.room.fixtures.get(id_):
                (x, y), z = site.middle(fixture.rect), 0.0
                height, radius = fixture.height + 0.2, site.span(fixture.rect)[0] / 2
            elif is_rigged(figure):
                x, y, z = staging.at(figure.x, figure.y, figure.z)
                height, radius = self._troupe.height(figure), 0.36
            else:
                build = partial(cast.Thing, self._pipeline, site, figure)
                actor = self._model(stage_set, cast.model_key(figure), build)
                x, y, z = staging.at(figure.x, figure.y, figure.z)
                actor.node.set_pos(x, y, z)
                height, radius = actor.height, 0.36
            named = not figure.mute or id_ in wanted
            self._targets[id_] = _Target((x, y, z), (x, y, z + height + 0.1), radius, named)
        for id_, node in scenery.fixtures.items():
            set_visible(node, id_ in self._targets)

    def _place_settings(self, stage_set: _Set, frame: Frame) -> None:
        """Each lies on its table, at the edge nearest its seat."""
        room = stage_set.scenery.room
        for setting in frame.settings:
            table, seat = self._targets.get(setting.table), self._targets.get(setting.seat)
            if table and seat and (build := _tableware(setting)):
                fixture = room.fixtures.get(setting.table)
                w, d = room.site.span(fixture.rect) if fixture else (max(room.site.cell, 0.7),) * 2
                reach = (max(w / 2 - 0.2, 0), max(d / 2 - 0.2, 0))
                x, y = (
                    middle + clamp(sitter - middle, -most, most)
                    for middle, sitter, most in zip(table.foot, seat.foot, reach, strict=False)
                )
                self._trifle(stage_set, setting, build).set_pos(x, y, TABLE_TOP)

    def _place_piles(self, stage_set: _Set, frame: Frame) -> None:
        cell, counts = stage_set.scenery.room.site.cell, Counter[str | None]()
        for pile in frame.piles:
            counts[pile.colour] += 1
            build = partial(small.bundle, cloth=paint(pile.colour or _SACKING))
            node = self._trifle(stage_set, ("pile", pile.colour, counts[pile.colour]), build)
            aside = cmath.rect(0.3, pile.number * 2.4 - 0.9)
            x, y = ((along + 0.5) * cell for along in pile.tile)
            node.set_pos(x + aside.real, aside.imag - y, 0)

    def _place_cues(self, stage_set: _Set, frame: Frame, shot: Shot, seconds: float) -> None:
        pipeline, camera = self._pipeline, self._pipeline.camera
        for marker in frame.markers:
            target = self._targets.get(marker.entity_id)
            if target and (at := self._project(target.top)):
                node = self._model(
                    stage_set, marker, partial(cast.Marker, pipeline, marker.symbol)
                ).node
                unit = 2 * at[2] * math.tan(math.radians(shot.fov / 2))
                rise = unit * (MARKER_FOOT + 0.006 * (1 + math.sin(seconds * 3)))
                node.set_pos(p3d.Point3(*target.top) + camera.get_quat().get_up() * rise)
                node.set_quat(camera.get_quat())
                node.set_scale(unit * MARKER_SIZE)
        for figure in frame.figures:
            if figure.entity and figure.entity.id == frame.in_reach:
                cell = stage_set.scenery.room.site.cell
                ring = self._trifle(stage_set, cast.ring, cast.ring)
                ring.set_pos(figure.x * cell, -figure.y * cell, 0)

    def _project(self, point: Vector) -> Vector | None:
        """Screen x and y, and metres ahead of the camera; None for a point behind it."""
        camera = self._pipeline.camera
        seen, at = camera.get_relative_point(self._pipeline.root, point), p3d.Point3()
        camera.node().get_lens().project(seen, at)
        return (at.x, at.y, seen.y) if seen.y > 0.1 else None


def _tableware(setting: Setting) -> Callable[[Mesh], None] | None:
    meal = partial(tableware.meal, dish=setting.dish)
    builders: dict[str, Callable[[Mesh], None]] = {
        ORDERED: tableware.mug,
        SERVED: meal,
        DIRTY: tableware.leavings,
    }
    return builders.get(setting.state)
