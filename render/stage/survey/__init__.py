"""The ground, water and sky of a surveyed land."""

from collections.abc import Iterable

from panda3d import core as p3d
from PIL import Image

from content.assets.store import Store, store_of
from domain.land.survey import Survey
from render.frame import Frame
from render.stage.daylight import Lighting
from render.stage.mesh import Light
from render.stage.pipeline import CASTS, Pipeline
from render.stage.scenery import backdrop
from render.stage.staging import Staging
from render.stage.survey.chunk import Materials
from render.stage.survey.light import lighting
from render.stage.survey.sky import sky_inputs
from render.stage.survey.streaming import REACH, Streamer
from render.stage.survey.textures import PLAIN, layer_texture, repeating
from render.stage.survey.woods import Woods


class SurveyedLand:
    def __init__(self, pipeline: Pipeline, survey: Survey) -> None:
        self._pipeline, self._survey = pipeline, survey
        self.node = p3d.NodePath("survey")
        self._woods = Woods(pipeline, self.node, survey.plan.trees)
        self._land = self.node.attach_new_node("land")
        # The ground's own shadows are baked.
        self._land.hide(CASTS)
        self._middle = p3d.PTA_LVecBase3f.empty_array(1)
        self.node.set_shader_input("middle", self._middle)
        self._store: Store | None = None
        self._lighting: Lighting | None = None
        self.streamer: Streamer | None = None

    def lighting(self, frame: Frame, usual: Lighting) -> Lighting:
        self._lighting = self._lighting or lighting(self._survey.plan.atmosphere, usual)
        return self._lighting

    def show(self, frame: Frame, staging: Staging) -> Iterable[Light]:
        store = store_of(frame.assets)
        if self.streamer is None or store is not self._store:
            self.streamer, self._store = self._dress(store), store
        x, y, _ = staging.shot.target
        self._middle[0] = p3d.Vec3(x, y, REACH)
        self.streamer.follow(x + staging.origin[0], -y - staging.origin[1], staging)
        self._woods.show(staging)
        return ()

    def _dress(self, store: Store) -> Streamer:
        pipeline, plan = self._pipeline, self._survey.plan
        self._land.get_children().detach()
        self._land.set_shader_inputs(**sky_inputs(plan.atmosphere, store))
        backdrop(pipeline, "survey_sky").reparent_to(self._land)

        layers = plan.layers or (PLAIN,)
        slots = -(-len(layers) // 4) * 4
        ground = self._land.attach_new_node("ground")
        ground.set_shader(pipeline.shader("survey", "survey", "PAINTED", f"SLOTS {slots}"))
        ground.set_shader_input("layers", layer_texture(layers, store, pipeline.high))

        frames = list(filter(None, map(store.image, plan.ripples)))
        water = self._land.attach_new_node("water")
        water.set_shader(pipeline.shader("survey_water", "survey_water"))
        water.set_shader_inputs(
            ripples=repeating(frames or [Image.new("RGBA", (1, 1))], 256, pipeline.high),
            ripple_count=float(len(frames)),
        )
        water.set_transparency(p3d.TransparencyAttrib.M_alpha)
        water.set_depth_write(False)
        water.set_two_sided(True)
        water.set_bin("fixed", 2)

        numbered = {layer.number: (sheet, layer) for sheet, layer in enumerate(layers)}
        return Streamer(Materials(self._survey, store, numbered, slots), ground, water)
