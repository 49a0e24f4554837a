"""A survey's trees, drawn as the open land's are."""

from collections.abc import Sequence

import numpy as np
from panda3d import core as p3d

from domain.land.survey_definitions import Tree
from render.stage.land.flocks import GRADES, Flocks, geometry_of
from render.stage.land.planting import LOOKS
from render.stage.pipeline import CASTS, MIRRORED, SEEN, Pipeline
from render.stage.staging import Staging
from render.stage.survey.streaming import REACH

_STEP = 8
"""Metres that the camera's target moves before the trees are chosen again."""


class Woods:
    def __init__(self, pipeline: Pipeline, parent: p3d.NodePath, trees: Sequence[Tree]) -> None:
        self._pipeline = pipeline
        self._seen, self._casting = Flocks(pipeline, parent), Flocks(pipeline, parent)
        self._seen.node.hide(CASTS)
        self._casting.node.hide(SEEN | MIRRORED)
        tops = {x: geometry_of(x, 1).vertices[:, 2].max() for x in {tree.look for tree in trees}}
        self._kinds = np.array([LOOKS.index(tree.look) * GRADES for tree in trees], float)
        self._rows = np.zeros((len(trees), 8))
        self._rows[:, :4] = np.reshape([(*x.at, x.height / tops[x.look]) for x in trees], (-1, 4))
        self._rows[:, 1] *= -1
        luck = self._rows[:, :2] @ (0.7548777, 0.5698403) % 1
        self._rows[:, 4], self._rows[:, 5], self._rows[:, 7] = luck * 97, luck * 0.999, REACH * 0.9
        self._chosen: object = None

    def show(self, staging: Staging) -> None:
        x, y = (round(along / _STEP) * _STEP for along in staging.shot.target[:2])
        self._pipeline.tell(focus=staging.shot.target[:2])
        if self._chosen == (chosen := (x, y, staging.origin)):
            return
        self._chosen, preset = chosen, self._pipeline.preset
        far = np.hypot(*(self._rows[:, :2] - staging.origin - (x, y)).T)
        near = np.flatnonzero(far < REACH)
        near = near[np.argsort(far[near], kind="stable")]
        rows, kinds, far = self._rows[near], self._kinds[near], far[near]
        rows[:, :2] -= staging.origin
        fine, plain, _ = preset.things
        self._seen.fill(kinds + (far > fine) + (far > 2 * plain), rows)
        casts = far < 1.6 * preset.shadow_radius + _STEP
        self._casting.fill(kinds[casts] + 1, rows[casts])
        self._pipeline.redraw_shadows()
