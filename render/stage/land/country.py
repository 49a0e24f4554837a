"""The surroundings of a scene with generated land."""

import math
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from panda3d import core as p3d

from domain.land.terrain import Terrain
from render.frame import Frame, eased
from render.stage.daylight import Lighting
from render.stage.land.carpets import carpets
from render.stage.land.flocks import GRADES, HABITS, geometry_of
from render.stage.land.ground import WATER, Ground
from render.stage.land.levels import coats
from render.stage.land.planting import Planter
from render.stage.land.stream import Stream
from render.stage.land.things import Things
from render.stage.land.wedge import stepped, wedge_of
from render.stage.mesh import Light
from render.stage.pipeline import Pipeline
from render.stage.scenery import backdrop
from render.stage.staging import Staging
from replay.playhead import COMMIT_MS


class _Parts(NamedTuple):
    source: object
    stream: Stream
    things: Things
    ground: Ground


class Country:
    def __init__(self, pipeline: Pipeline) -> None:
        self.node = p3d.NodePath("country")
        self._pipeline = pipeline
        self._unbuilt = list(product(HABITS, range(GRADES)))
        """Models that spare moments will build before they are wanted."""
        self._saves = 0
        self._parts: _Parts | None = None

    def lighting(self, frame: Frame, usual: Lighting) -> Lighting:
        return usual

    def show(self, frame: Frame, staging: Staging) -> Iterable[Light]:
        terrain, pipeline, (east, north) = frame.land, self._pipeline, staging.origin
        assert terrain is not None
        if self._parts is None or self._parts.source is not terrain.source:
            self._parts = self._begin(frame, terrain)
        _, stream, things, ground = self._parts
        x, y, _ = staging.shot.target
        pipeline.tell(focus=(x, y))
        focus = stepped(x + east), -stepped(y + north)
        wedge = wedge_of(staging, pipeline.size[0] / pipeline.size[1])
        stream.follow(terrain, focus, staging.budget)
        # A frame in which the game is saved has enough to do.
        saved, self._saves = self._saves, frame.time_ms // COMMIT_MS
        busy = ground.show(focus, wedge, staging.origin) or saved != self._saves
        busy |= things.show(focus, wedge, staging, may_wait=busy) or staging.patient
        if not (busy or stream.look_ahead(terrain)) and self._unbuilt:
            geometry_of(*self._unbuilt.pop())
        # In a wet town the mirror rises from the water to the puddles.
        map_ = frame.scene.map
        puddles = eased(frame.climate.wetness - 0.1, 0.1)
        puddles *= 1 - eased(
            math.dist((x, y), staging.at(map_.width / 2, map_.height / 2)[:2]) - map_.width, 30
        )
        pipeline.mirror(WATER * (1 - puddles) if ground.wet or puddles else None)
        return things.lights(staging.seconds)

    def _begin(self, frame: Frame, terrain: Terrain) -> _Parts:
        pipeline, node = self._pipeline, self.node
        node.node().remove_all_children()
        backdrop(pipeline, "sky").reparent_to(node)
        planter = Planter(terrain.land, frame.scene, frame.assets.things if frame.assets else ())
        texture, texels = carpets(terrain.land, frame.assets)
        if texture:
            node.set_shader_input("carpets", texture)
        stream = Stream(pipeline.preset, planter, coats(terrain.land, texels))
        return _Parts(
            terrain.source,
            stream,
            Things(pipeline, node, stream),
            Ground(pipeline, node, stream, *["CARPETED"] * bool(texture)),
        )
