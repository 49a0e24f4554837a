"""Every system that draws on the stage."""

from collections.abc import Callable

from domain.space.definitions import Scene
from render.stage.pipeline import Pipeline
from render.stage.staging import Layer, Surroundings

LAYERS: tuple[Callable[[Pipeline], Layer], ...] = ()
"""Each is made once for a stage, and shown with every frame."""


def surroundings_of(pipeline: Pipeline, scene: Scene) -> Surroundings | None:
    """None leaves the ground and the sky to the scene's theme."""
    return None
