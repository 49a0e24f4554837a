"""Models and effects, each loaded once on a thread of its own, and dropped when left behind."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from content.assets.store import Store
from domain.space.assets import Assets, ModelAsset
from domain.space.effects import Effect
from render.stage.assets.effects import Sparkle, makings_of
from render.stage.assets.models import Model, Picture
from render.stage.assets.shapes import shape_of
from render.stage.budget import Budget
from render.stage.pipeline import Pipeline

_SPARE = 16
"""Kept beyond those that are near, for a player who turns back."""
_AHEAD = 4
"""Loads in flight. More would only hold decoded pictures, and keep the nearest waiting."""


class Key(NamedTuple):
    id: str
    is_effect: bool = False

    def of(self, assets: Assets) -> ModelAsset | Effect:
        return assets.effects[self.id] if self.is_effect else assets.models[self.id]


class Library:
    def __init__(self, pipeline: Pipeline, store: Store, assets: Assets) -> None:
        self.store, self.assets, self._pipeline = store, assets, pipeline
        self.loaded: dict[Key, Model | Sparkle] = {}
        self._loading: dict[Key, Future[Any]] = {}
        self._pictures: WeakValueDictionary[str, Picture] = WeakValueDictionary()
        self._loader = ThreadPoolExecutor(1, "asset loader")

    def revise(self, assets: Assets) -> None:
        """Keep what an edit of the pack has left as it was."""
        for held in (self.loaded, self._loading):
            for key in list(held):
                listed = assets.effects if key.is_effect else assets.models
                if listed.get(key.id) != key.of(self.assets):
                    del held[key]
        self.assets = assets

    def get(self, key: Key, budget: Budget) -> Model | Sparkle | None:
        """None while it is on its way."""
        if key not in self.loaded:
            if budget.patient or len(self._loading) < _AHEAD:
                self._begin(key)
            job = self._loading.get(key)
            if job is None or not (budget.patient or (job.done() and budget.allows())):
                return None
            self.loaded[key] = self._steps(key)[1](self._loading.pop(key).result())
        return self.loaded[key]

    def keep(self, near: Collection[Key]) -> None:
        for key in [key for key in self.loaded if key not in near][:-_SPARE]:
            del self.loaded[key]
        for key in [key for key in self._loading if key not in near]:
            self._loading.pop(key).cancel()

    def _begin(self, key: Key) -> None:
        if key not in self._loading:
            self._loading[key] = self._loader.submit(self._steps(key)[0])

    def _steps(self, key: Key) -> tuple[Callable[[], Any], Callable[[Any], Model | Sparkle]]:
        """What the loader does, and what the frame then makes of it."""
        found, pipeline = key.of(self.assets), self._pipeline
        if isinstance(found, Effect):
            return partial(makings_of, self.store, key.id, found), partial(Sparkle, pipeline, found)
        load = partial(shape_of, self.store, key.id, found, 2048 if pipeline.high else 512)
        return load, partial(Model, pipeline, self._pictures, found.shadow)
