"""The layer that draws a pack's models and effects. Nothing is loaded for a pack that has none."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from render.frame import Figure, Frame
from render.stage.mesh import Light
from render.stage.paint import Vector
from render.stage.pipeline import Pipeline
from render.stage.staging import Staging

if TYPE_CHECKING:
    from render.stage.assets.streaming import Stream


def asset_of(figure: Figure) -> str | None:
    return figure.entity.look.asset if figure.entity and figure.entity.look else None


class PackAssets:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._stream: Stream | None = None
        self._edition: object = None
        self._patient = True

    def show(self, frame: Frame, staging: Staging) -> Iterable[Light]:
        self._patient = staging.patient
        stream = self._stream_for(frame)
        return stream.show(frame, staging) if stream else ()

    def reach(self, frame: Frame, target: Vector, eye: Vector) -> float:
        stream = self._stream_for(frame)
        return stream.reach(frame, target, eye, self._patient) if stream else 1

    def _stream_for(self, frame: Frame) -> "Stream | None":
        if frame.assets is None and self._stream is None:
            return None
        from content.assets.store import store_of
        from render.stage.assets.streaming import Stream

        store = frame.assets and store_of(frame.assets)
        edition = store, store and store.revision()
        if self._stream and self._edition != edition:
            self._stream.node.remove_node()
            self._stream = None
            self._pipeline.redraw_shadows()
        self._edition = edition
        if frame.assets and store:
            self._stream = self._stream or Stream(self._pipeline, store, frame.assets, frame.scene)
            self._stream.follow(frame, frame.assets)
        return self._stream
