"""The things, piles and markers of a room, and where everyone was last seen."""

import cmath
import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from panda3d import core as p3d

from domain.people.service import DIRTY, ORDERED, SERVED
from render.frame import Figure, Frame, Marker, Setting
from render.stage import cast
from render.stage.assets.layer import asset_of
from render.stage.camera import Ground
from render.stage.figures.looks import is_rigged
from render.stage.figures.troupe import Troupe
from render.stage.mesh import Mesh
from render.stage.paint import Vector, paint
from render.stage.pipeline import MIRRORED, Pipeline
from render.stage.props import small, tableware
from render.stage.props.furniture import TABLE_TOP
from render.stage.scenery import Scenery, set_visible
from render.stage.staging import Staging
from render.view import MARKER_FOOT, MARKER_SIZE, clamp
from storage.cache import Recent

_T = TypeVar("_T", cast.Thing, cast.Marker, cast.Trifle)

_SACKING = "b89868"
_MOST_MODELS = 256
_WAYPOINT_HEIGHT = 2.2
_FARTHEST = 120
"""Metres from the camera's target, beyond which a thing is neither drawn nor named."""


class Target(NamedTuple):
    """Something that can be labelled, marked and picked."""

    foot: Vector
    top: Vector
    radius: float
    named: bool = True


class Company:
    """The models of one room. Each is built when it is first needed."""

    def __init__(self, pipeline: Pipeline, scenery: Scenery, troupe: Troupe) -> None:
        self.node = p3d.NodePath("company")
        self.targets: dict[str, Target] = {}
        self.echoes: dict[str, Vector] = {}
        self._troupe = troupe
        self._doors: tuple[object, dict[str, Target]] = None, {}
        self._pipeline, self._scenery, self._room = pipeline, scenery, scenery.room
        self._fixtures_shown = set(scenery.fixtures)
        self._models: Recent[Hashable, Any] = Recent(_MOST_MODELS)

    def show(
        self, frame: Frame, echoes: Sequence[Figure], staging: Staging, ground: Ground
    ) -> None:
        self.node.get_children().detach()
        self._models.size = _MOST_MODELS + len(frame.figures) + len(frame.piles)
        self._place_figures(frame, staging)
        self._place_settings(frame)
        self._place_piles(frame, staging, ground)
        self.echoes = {}
        for figure in echoes:
            x, y, z = staging.at(figure.x, figure.y, figure.z)
            self.echoes[figure.key] = x, y, z + self._troupe.height(figure) + 0.1
        self._place_cues(frame, staging)

    def _model(self, key: Hashable, build: Callable[[], _T]) -> _T:
        model: _T = self._models.get(key) or self._models.put(key, build())
        model.node.reparent_to(self.node)
        return model

    def _trifle(self, key: Hashable, build: Callable[[Mesh], None]) -> p3d.NodePath:
        return self._model(key, partial(cast.Trifle, self._pipeline, build)).node

    def _place_figures(self, frame: Frame, staging: Staging) -> None:
        room, site, (east, north) = self._room, self._room.site, staging.origin
        if self._doors[0] != staging.origin:
            self._doors = staging.origin, {}
            for id_, door in room.exits.items():
                foot, top = ((x - east, y - north, z) for x, y, z in (door.foot, door.top))
                self._doors[1][id_] = Target(foot, top, 0.6)
        here = staging.shot.target[:2]
        wanted = {frame.in_reach, *(marker.entity_id for marker in frame.markers)}
        self.targets = {
            id_: door
            for id_, door in self._doors[1].items()
            if id_ in wanted or math.dist(door.foot[:2], here) < _FARTHEST
        }
        for figure in (frame.player,) * frame.player_here + frame.figures:
            id_ = figure.entity.id if figure.entity else figure.key if figure.model else ""
            x, y, z = staging.at(figure.x, figure.y, figure.z)
            if id_ and id_ not in wanted and math.dist((x, y), here) > _FARTHEST:
                continue
            radius = 0.36
            if fixture := room.fixtures.get(id_):
                x, y = site.middle(fixture.rect)
                x, y = x - east, y - north
                height, radius = fixture.height + 0.2, site.span(fixture.rect)[0] / 2
            elif frame.assets and (asset := asset_of(figure)):
                box = frame.assets.models[asset].box
                height = box[1][2] if box else 1.7
            elif is_rigged(figure):
                height = self._troupe.height(figure)
            else:
                build = partial(cast.Thing, self._pipeline, site, figure)
                thing = self._model(cast.model_key(figure), build)
                thing.node.set_pos(x, y, z)
                height = thing.height
            named = not figure.mute or id_ in wanted
            self.targets[id_] = Target((x, y, z), (x, y, z + height + 0.1), radius, named)
        for goal in frame.waypoints:
            x, y, z = staging.at(goal.x, goal.y, goal.z)
            self.targets[goal.id] = Target((x, y, z), (x, y, z + _WAYPOINT_HEIGHT), 0)
        fixtures = self._scenery.fixtures
        shown = fixtures.keys() & self.targets.keys()
        for id_ in shown ^ self._fixtures_shown:
            set_visible(fixtures[id_], id_ in shown)
        self._fixtures_shown = shown

    def _place_settings(self, frame: Frame) -> None:
        """Each lies on its table, at the edge nearest its seat."""
        room = self._room
        for setting in frame.settings:
            table, seat = self.targets.get(setting.table), self.targets.get(setting.seat)
            if table and seat and (build := _tableware(setting)):
                fixture = room.fixtures.get(setting.table)
                w, d = room.site.span(fixture.rect) if fixture else (max(room.site.cell, 0.7),) * 2
                reach = (max(w / 2 - 0.2, 0), max(d / 2 - 0.2, 0))
                x, y = (
                    middle + clamp(sitter - middle, -most, most)
                    for middle, sitter, most in zip(table.foot, seat.foot, reach, strict=False)
                )
                self._trifle(setting, build).set_pos(x, y, TABLE_TOP)

    def _place_piles(self, frame: Frame, staging: Staging, ground: Ground) -> None:
        counts, (east, north) = Counter[str | None](), staging.origin
        for pile in frame.piles:
            x, y, _ = staging.at(pile.tile[0] + 0.5, pile.tile[1] + 0.5)
            if math.dist((x, y), staging.shot.target[:2]) < _FARTHEST:
                counts[pile.colour] += 1
                build = partial(small.bundle, cloth=paint(pile.colour or _SACKING))
                node = self._trifle(("pile", pile.colour, counts[pile.colour]), build)
                aside = cmath.rect(0.3, pile.number * 2.4 - 0.9)
                x, y = x + aside.real, y + aside.imag
                node.set_pos(x, y, ground(x + east, y + north))

    def _place_cues(self, frame: Frame, staging: Staging) -> None:
        pipeline, camera = self._pipeline, self._pipeline.camera
        for marker in (*frame.markers, *(Marker(goal.id, "!") for goal in frame.waypoints)):
            target = self.targets.get(marker.entity_id)
            if target and (at := pipeline.project(target.top)):
                key = (
                    marker
                    if marker in frame.markers
                    else ("waypoint", self.node.get_num_children())
                )
                node = self._model(key, partial(cast.Marker, pipeline, marker.symbol)).node
                unit = 2 * at[2] * math.tan(math.radians(staging.shot.fov / 2))
                rise = unit * (MARKER_FOOT + 0.006 * (1 + math.sin(staging.seconds * 3)))
                node.set_pos(p3d.Point3(*target.top) + camera.get_quat().get_up() * rise)
                node.set_quat(camera.get_quat())
                node.set_scale(unit * MARKER_SIZE)
                node.hide(MIRRORED)
        for figure in frame.figures:
            if figure.entity and figure.entity.id == frame.in_reach:
                self._trifle(cast.ring, cast.ring).set_pos(staging.at(figure.x, figure.y, figure.z))


def _tableware(setting: Setting) -> Callable[[Mesh], None] | None:
    meal = partial(tableware.meal, dish=setting.dish)
    builders: dict[str, Callable[[Mesh], None]] = {
        ORDERED: tableware.mug,
        SERVED: meal,
        DIRTY: tableware.leavings,
    }
    return builders.get(setting.state)
