"""Chooses which things to draw, and how finely, whenever the camera has moved a step."""

import math
from collections.abc import Iterator

import numpy as np
from panda3d import core as p3d

from domain.land.cells import SIDE
from domain.shapes import Tile
from render.stage.budget import Budget
from render.stage.land import works
from render.stage.land.flocks import GRADES, HABITS, Flocks
from render.stage.land.levels import BLOCK, Level
from render.stage.land.planting import FAR_SPACINGS, LOOKS, NO_ROWS, TREES
from render.stage.land.stream import Stream
from render.stage.land.wedge import STEP, Wedge, stepped
from render.stage.mesh import Light, Mesh
from render.stage.paint import Vector
from render.stage.pipeline import CASTS, MIRRORED, SEEN, Pipeline
from render.stage.scenery import attach
from render.stage.staging import Staging

_SMALL, _TREE = (
    np.array([test(look) for look in LOOKS])
    for test in (lambda look: HABITS[look].small, TREES.__contains__)
)
_CROWN = 5
_OVERLAP = 0.84
"""A ring of trees begins to grow at this share of the way to where the one inside it ends."""
_FIRE, _SHRINE = LOOKS.index("campfire"), LOOKS.index("shrine")
_MOST_FIRES = 16
_MOST_WAITS = 4
"""Every so many frames at the latest, all that has waited is done."""


class _Ring:
    """The things of one level that lie between two distances from the camera's target."""

    def __init__(self, level: Level) -> None:
        self.level, self.rows = level, NO_ROWS.astype(np.float32)
        self._key: object = None

    def gather(self, focus: Tile, origin: Tile, near: float, far: float) -> bool:
        """Whether that changed anything. The focus is on the map."""
        level, step = self.level, max(STEP, 2 * self.level.spacing)
        x, y = stepped(focus[0], step), -stepped(focus[1], step)
        if self._key == (key := (x, y, origin, near, far, level.version)):
            return False
        self._key, side = key, level.spacing * SIDE
        tiles = [
            loaded.rows
            for loaded in sorted(level.loaded.values(), key=lambda loaded: loaded.tile)
            if math.dist((loaded.tile[0] + 0.5, loaded.tile[1] + 0.5), (x / side, -y / side))
            < (far + step) / side + 0.75
        ]
        rows = np.concatenate([NO_ROWS, *tiles * (near < far)])
        square = (rows[:, 0] - x) ** 2 + (rows[:, 1] - y) ** 2
        rows = rows.compress((max(near - step, 0) ** 2 <= square) & (square < far**2), axis=0)
        rows[:, :2] -= origin
        self.rows = rows.astype(np.float32)
        return True


class Things:
    def __init__(self, pipeline: Pipeline, parent: p3d.NodePath, stream: Stream) -> None:
        self._pipeline, self._stream = pipeline, stream
        self._seen, self._far, self._casting = (
            Flocks(pipeline, parent, stream.planter.dyes) for _ in range(3)
        )
        self._seen.node.hide(CASTS)
        self._far.node.hide(CASTS)
        self._casting.node.hide(SEEN | MIRRORED)
        self._near = _Ring(stream.levels[0])
        self._rings = [_Ring(level) for level in stream.levels if level.spacing in FAR_SPACINGS]
        self._fires = parent.attach_new_node("fires")
        works.embers(embers := Mesh())
        self._embers = attach(pipeline, p3d.NodePath("embers"), embers)
        self._glowing: list[list[float]] = []
        self._wedge: Wedge | None = None
        self._far_wedge: Wedge | None = None
        self._camera: tuple[Wedge, Tile] | None = None
        self._waited = 0
        self._shaded: Vector | None = None

    def show(self, focus: Tile, wedge: Wedge, staging: Staging, *, may_wait: bool) -> bool:
        """Whether that took any work.

        The wedge has a margin, so after one step of a hurried camera the work is shared between
        the next few frames.
        """
        last, self._camera = self._camera, (wedge, staging.origin)
        calm = last is not None and last[1] == staging.origin and wedge.is_next_to(last[0])
        self._waited = (self._waited + 1) % _MOST_WAITS if calm and not staging.patient else 0
        if self._waited and may_wait:
            return False
        worked = self._show_near(focus, wedge, staging)
        if not (worked and self._waited):
            worked |= self._show_far(focus, wedge, staging)
            self._waited = 0
        if staging.budget.wanting:  # Some flock may have been left out.
            self._wedge = self._far_wedge = self._shaded = self._camera = None
        return worked

    def _show_near(self, focus: Tile, wedge: Wedge, staging: Staging) -> bool:
        preset, turned = self._pipeline.preset, wedge != self._wedge
        self._wedge = wedge
        moved = self._near.gather(focus, staging.origin, 0, preset.things[2])
        if moved:
            self._kindle()
        if moved or turned:
            self._fill_near(wedge, staging.budget)
        if (shaded := staging.shaded(preset)) != self._shaded or moved:
            self._shaded = shaded
            self._fill_casters(shaded, staging.budget)
        return moved or turned

    def _show_far(self, focus: Tile, wedge: Wedge, staging: Staging) -> bool:
        preset, turned = self._pipeline.preset, wedge != self._far_wedge
        self._far_wedge = wedge
        edges, changed = [float(preset.things[2])], False
        for ring in self._rings:
            edges.append(min((self._stream.span - BLOCK) * ring.level.spacing, preset.forest))
            near = edges[-2] * _OVERLAP if edges[-2] < edges[-1] else edges[-1]
            changed |= ring.gather(focus, staging.origin, near, edges[-1])
        if changed or turned:
            self._fill_far(wedge, edges, staging.budget)
        return turned or changed

    def lights(self, seconds: float) -> Iterator[Light]:
        for x, y, z, _, _, luck, _, look in self._glowing:
            if look == _SHRINE:
                yield Light((x, y, z + 1.3), (0.6, 3, 5), 6)
            else:
                flicker = (
                    1 + 0.1 * math.sin(seconds * 9 + luck * 50) + 0.07 * math.sin(seconds * 23)
                )
                yield Light((x, y, z + 1), (18 * flicker, 4.8 * flicker, 1.3 * flicker), 11)

    def _kindle(self) -> None:
        rows = self._near.rows
        self._glowing = rows[(rows[:, 7] == _FIRE) | (rows[:, 7] == _SHRINE)].tolist()
        self._fires.node().remove_all_children()
        for row in [row for row in self._glowing if row[7] == _FIRE][:_MOST_FIRES]:
            self._embers.copy_to(self._fires).set_pos(*row[:3])

    def _fill_near(self, wedge: Wedge, budget: Budget) -> None:
        (fine, plain, reach), rows = self._pipeline.preset.things, self._near.rows
        looks = rows[:, 7].astype(int)
        far = wedge.distances(rows[:, 0], rows[:, 1], rows[:, 2])
        small, tree = _SMALL[looks], _TREE[looks]
        seen = wedge.holds(rows[:, 0], rows[:, 1], np.where(tree, _CROWN, 1))
        chosen = np.flatnonzero(seen & ~(small & (far > plain + STEP)))
        # From near to far, so that what is hidden is seldom shaded.
        chosen = chosen[np.argsort(far[chosen].astype(np.uint8), kind="stable")]
        grades = ((far > fine) & ~small).astype(int) + ((far > plain) & tree)
        rows = rows.take(chosen, axis=0)
        rows[:, 6] *= -1
        rows[:, 7] = np.where(small[chosen], plain, reach - STEP)
        self._seen.fill((looks * GRADES + grades)[chosen], rows, budget)

    def _fill_casters(self, centre: Vector, budget: Budget) -> None:
        preset, rows = self._pipeline.preset, self._near.rows
        close = np.hypot(rows[:, 0] - centre[0], rows[:, 1] - centre[1]) < preset.shadow_radius + 10
        rows = rows.compress(close & ~_SMALL[rows[:, 7].astype(int)], axis=0)
        kinds = rows[:, 7] * GRADES + 1
        rows[:, 6:] = 0, 1e6
        self._casting.fill(kinds, rows, budget)
        self._pipeline.redraw_shadows()

    def _fill_far(self, wedge: Wedge, edges: list[float], budget: Budget) -> None:
        kinds, parts = [], []
        for ring, near, far in zip(self._rings, edges, edges[1:], strict=False):
            rows = ring.rows.compress(wedge.holds(ring.rows[:, 0], ring.rows[:, 1], 12), axis=0)
            kinds.append(rows[:, 7] * GRADES + GRADES - 1)
            rows[:, 6:] = near * _OVERLAP, far - 2 * ring.level.spacing
            parts.append(rows)
        self._far.fill(np.concatenate(kinds), np.concatenate(parts), budget)
