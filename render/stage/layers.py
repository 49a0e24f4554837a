"""Every system that draws on the stage."""

from collections.abc import Callable

from domain.space.cells import UNIT
from domain.space.definitions import Scene
from render.frame import Frame
from render.stage.assets.layer import PackAssets
from render.stage.camera import Ground
from render.stage.collision import Outlines
from render.stage.figures.fighting import FightLayer
from render.stage.land.country import Country
from render.stage.missiles.layer import Missiles
from render.stage.pipeline import Pipeline
from render.stage.staging import Layer, Surroundings
from render.stage.weather import Downfall

LAYERS: tuple[Callable[[Pipeline], Layer], ...] = (
    Missiles,
    PackAssets,
    Downfall,
    FightLayer,
    Outlines,
)
"""Each is made once for a stage, and shown with every frame."""


def surroundings_of(pipeline: Pipeline, scene: Scene) -> Surroundings | None:
    """None leaves the ground and the sky to the scene's theme."""
    if survey := scene.map.survey:
        from render.stage.survey import SurveyedLand

        return SurveyedLand(pipeline, survey)
    return Country(pipeline) if scene.land else None


def ground_of(frame: Frame) -> Ground:
    terrain, units = frame.land or frame.scene.map.survey, UNIT * frame.scene.map.player_scale
    if terrain is None:
        return lambda x, y: 0
    return lambda x, y: terrain.height(round(x * units), round(-y * units)) / units
