"""Batches that come and go with the camera. What is shown depends on its place alone."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from content.assets.store import Store
from domain.land.cells import SIDE
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.assets import Assets
from domain.space.definitions import Scene
from render.frame import Frame
from render.stage.assets.batch import Batch
from render.stage.assets.effects import Sparkle
from render.stage.assets.layer import asset_of
from render.stage.assets.library import Key, Library
from render.stage.assets.plans import Plan, standing, things_in
from render.stage.budget import Budget
from render.stage.mesh import Light
from render.stage.paint import Vector
from render.stage.pipeline import CASTS, Pipeline
from render.stage.scenery import set_visible
from render.stage.staging import Staging

_STEP = 8
"""Metres that the camera moves before the choice of batches is made again."""
_AHEAD = 40
"""Metres before it is seen, at which a batch is made."""
_LAMPS = 60
_SHARE_OF_FOREST = 0.6


class _Grove(NamedTuple):
    patch: object
    batches: list[Batch]


class Stream:
    def __init__(self, pipeline: Pipeline, store: Store, assets: Assets, scene: Scene) -> None:
        self.library, self._pipeline = Library(pipeline, store, assets), pipeline
        self.node = pipeline.root.attach_new_node("assets")
        self.batches: dict[int, Batch] = {}
        """By place in the plan, which is also the order of drawing."""
        self._plan = Plan(scene, assets)
        self._ground: object = None
        self._groves: dict[Tile, _Grove] = {}
        self._actors: list[Batch] = []
        self._poses: object = None
        self._focus: object = None
        self._origin = (0, 0)
        self._wanted: dict[int, bool] = {}
        """From the nearest: each plot that is near, and whether it is in sight."""
        self._waiting: list[int] = []
        self._lit: list[Batch] = []
        self._playing: set[Sparkle] = set()

    def follow(self, frame: Frame, assets: Assets) -> None:
        """Start again in another scene, on other land, or after an edit."""
        ground = frame.land and frame.land.source
        same = frame.scene is self._plan.scene and assets is self.library.assets
        if not same:
            self.library.revise(assets)
            self._plan = Plan(frame.scene, assets)
        if not same or ground is not self._ground:
            self.node.get_children().detach()
            self.batches, self._groves, self._actors = {}, {}, []
            self._ground, self._focus, self._poses = ground, None, None
            self._pipeline.redraw_shadows()

    def show(self, frame: Frame, staging: Staging) -> Iterator[Light]:
        if staging.origin != self._origin:
            self._origin = staging.origin
            groves = (batch for grove in self._groves.values() for batch in grove.batches)
            for batch in (*self.batches.values(), *groves):
                batch.measure_from(self._origin)
        x, y = (a + b for a, b in zip(staging.shot.target, staging.origin, strict=False))
        focus = round(x / _STEP) * _STEP, round(y / _STEP) * _STEP
        if focus != self._focus:
            self._focus = focus
            self._choose(frame, *focus)
        self._place_actors(frame, staging)
        if self._waiting:
            self._build(frame, staging.budget, focus)
        if frame.land and self.library.assets.things:
            self._plant(frame.land, staging.budget, focus)
        seconds = frame.time_ms / 1000
        for sparkle in self._playing:
            sparkle.set_time(seconds)
        return (light for batch in self._lit for light in batch.lights(seconds))

    def reach(self, frame: Frame, target: Vector, eye: Vector, patient: bool) -> float:
        share = 1.0
        for index in np.flatnonzero(self._plan.gaps(*eye[:2]) < 1).tolist():
            if not self._plan.plots[index].key.is_effect:
                batch = self._batch(index, frame, Budget()) if patient else self.batches.get(index)
                share = min(share, batch.reach(target, eye) if batch else 1)
        return share

    def _choose(self, frame: Frame, x: float, y: float) -> None:
        plan, assets = self._plan, self.library.assets
        gaps = plan.gaps(x, y)
        beyond = gaps - plan.sights(self._pipeline.preset.forest * _SHARE_OF_FOREST)
        near = np.flatnonzero(beyond < _AHEAD)
        near = near[np.argsort(gaps[near] + 1e6 * (beyond[near] >= 0), kind="stable")]
        before, self._wanted = (
            self._wanted,
            dict(zip(near.tolist(), (beyond[near] < 0).tolist(), strict=True)),
        )
        for index, batch in list(self.batches.items()):
            if index not in self._wanted:
                self.batches.pop(index).node.remove_node()
            elif self._wanted[index] != before.get(index):
                set_visible(batch.node, self._wanted[index])
        self._waiting = [index for index in self._wanted if index not in self.batches]
        worn = map(asset_of, frame.figures)
        others = {Key(id_) for id_ in (*assets.things.values(), *worn) if id_}
        self.library.keep(others | {plan.plots[index].key for index in self._wanted})
        self._find_effects(x, y)

    def _build(self, frame: Frame, budget: Budget, focus: tuple[int, int]) -> None:
        left, count = [], len(self.batches)
        for place, index in enumerate(self._waiting):
            if not (budget.allows() if self._wanted[index] else budget.left):
                left += self._waiting[place:]
                break
            if self._batch(index, frame, budget) is None:
                left.append(index)
        self._waiting = left
        if len(self.batches) != count:
            self._find_effects(*focus)

    def _find_effects(self, x: float, y: float) -> None:
        self._playing, self._lit, gaps = set(), [], self._plan.gaps(x, y)
        for index, batch in sorted(self.batches.items()):
            if isinstance(batch.source, Sparkle) and self._wanted.get(index):
                self._playing.add(batch.source)
                self._lit += [batch] * bool(gaps[index] < _LAMPS)

    def _batch(self, index: int, frame: Frame, budget: Budget) -> Batch | None:
        plot = self._plan.plots[index]
        if index not in self.batches and (source := self.library.get(plot.key, budget)):
            matrices = self._plan.matrices(plot, frame.land)
            batch = self.batches[index] = Batch(source, matrices, self._corner(plot.square))
            self._attach(batch, index)
            set_visible(batch.node, self._wanted.get(index, False))
        return self.batches.get(index)

    def _corner(self, square: Tile) -> Vector:
        return square[0] * SIDE * self._plan.cell, -square[1] * SIDE * self._plan.cell, 0

    def _attach(self, batch: Batch, order: int, fixed: bool = True) -> None:
        batch.node.reparent_to(self.node, order)
        batch.measure_from(self._origin)
        if fixed:
            self._pipeline.redraw_shadows()
        elif not self._pipeline.high:
            batch.node.hide(CASTS)

    def _place_actors(self, frame: Frame, staging: Staging) -> None:
        poses = [
            (Key(id_), staging.at(figure.x, figure.y, figure.z), figure.facing)
            for figure in frame.figures
            if (id_ := asset_of(figure))
        ]
        if (poses, staging.origin) == self._poses:
            return
        self._poses = poses, staging.origin
        while self._actors:
            self._actors.pop().node.remove_node()
        for key in dict.fromkeys(pose[0] for pose in poses):
            if source := self.library.get(key, staging.budget):
                points, facings = zip(*(x[1:] for x in poses if x[0] == key), strict=True)
                self._actors.append(Batch(source, standing(points, facings), (*staging.origin, 0)))
                self._attach(self._actors[-1], -1, fixed=False)
            else:
                self._poses = None

    def _plant(self, land: Terrain, budget: Budget, focus: tuple[int, int]) -> None:
        x, y, reach = focus[0] / SIDE, -focus[1] / SIDE, self._pipeline.preset.things[-1] / SIDE + 1
        columns, rows = (range(math.floor(at - reach), math.ceil(at + reach)) for at in (x, y))
        gaps = {(i, j): math.hypot(i + 0.5 - x, j + 0.5 - y) for i in columns for j in rows}
        squares = [square for square in sorted(gaps, key=gaps.__getitem__) if gaps[square] < reach]
        for square in self._groves.keys() - squares:
            self._fell(square)
        for square in squares:
            grove = self._groves.get(square)
            if (grove and grove.patch is land.patch(*square)) or not (grove or budget.allows()):
                continue
            things = list(things_in(land, self.library.assets, square))
            sources = [one for key, _ in things if (one := self.library.get(key, budget))]
            if len(sources) == len(things):
                self._fell(square)
                corner = self._corner(square)
                batches = [Batch(a, b, corner) for a, (_, b) in zip(sources, things, strict=True)]
                self._groves[square] = _Grove(land.patch(*square), batches)
                for batch in batches:
                    self._attach(batch, -2 - square[0] % 64 * 64 - square[1] % 64)

    def _fell(self, square: Tile) -> None:
        for batch in self._groves.pop(square, _Grove(None, [])).batches:
            batch.node.remove_node()
            self._pipeline.redraw_shadows()
