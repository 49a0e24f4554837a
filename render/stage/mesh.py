"""A model under construction. Shapes are only noted as they come, and expanded all at once.

Lengths are metres. x is to the right, y away from the camera and z up; a model faces -y.
A shape is placed by the middle of its base, except that a ball is placed by its centre.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.stage import solids
from render.stage.paint import Floats, Paint, Vector
from render.stage.solids import Profile, Solid


class Mote(IntEnum):
    """The kinds of soft sprite. `motes.vert` moves each as a function of time."""

    HALO = 0
    SMOKE = 1
    FIREFLY = 2
    SPARK = 3
    SHADE = 4
    RING = 5
    STEAM = 6
    FLY = 7


class Light(NamedTuple):
    at: Vector
    rgb: Vector
    reach: float


class Geometry(NamedTuple):
    vertices: NDArray[np.float32]
    """Rows of position (3), normal (3), colour (3), glow and pattern."""
    triangles: NDArray[np.uint32]
    bulk: Floats
    """The lowest and highest corner of each upright shape, for ambient occlusion."""


def rotation(turn: float, pitch: float = 0, roll: float = 0) -> Floats:
    """Degrees about z, x and y; the last is applied first."""
    (cz, sz), (cx, sx), (cy, sy) = (
        (math.cos(angle), math.sin(angle)) for angle in map(math.radians, (turn, pitch, roll))
    )
    return np.array([
        (cz * cy - sz * sx * sy, -sz * cx, cz * sy + sz * sx * cy),
        (sz * cy + cz * sx * sy, cz * cx, sz * sy - cz * sx * cy),
        (-cx * sy, sx, cx * cy),
    ])  # fmt: skip


class Mesh:
    def __init__(self) -> None:
        self.lights: list[Light] = []
        self.motes: list[tuple[float, ...]] = []
        self.marks: list[tuple[Floats, Floats]] = []
        """The axes and origin of each place where a moving part goes."""
        self._frames: list[tuple[Floats, Floats]] = [(np.eye(3), np.zeros(3))]
        self._frame = 0
        self._shapes: dict[int, tuple[Solid, list[tuple[float, ...]]]] = {}
        self._ready: list[tuple[Floats, NDArray[np.integer]]] = []

    @contextmanager
    def at(
        self,
        x: float = 0,
        y: float = 0,
        z: float = 0,
        turn: float = 0,
        pitch: float = 0,
        roll: float = 0,
        scale: float = 1,
    ) -> Iterator[None]:
        """Build in a frame of reference inside the current one."""
        outer = self._frame
        axes, origin = self._frames[outer]
        inner = axes @ rotation(turn, pitch, roll) * scale
        self._frames.append((inner, origin + axes @ (x, y, z)))
        self._frame = len(self._frames) - 1
        yield
        self._frame = outer

    def add(self, solid: Solid, at: Vector, size: Vector, paint: Paint) -> None:
        row = (*at, *size, paint.r, paint.g, paint.b, paint.glow, paint.pattern, self._frame)
        self._shapes.setdefault(id(solid), (solid, []))[1].append(row)

    def box(self, x: float, y: float, z: float, w: float, d: float, h: float, paint: Paint) -> None:
        self.add(solids.BOX, (x, y, z), (w, d, h), paint)

    def tile(self, x: float, y: float, z: float, w: float, d: float, paint: Paint) -> None:
        self.add(solids.TILE, (x, y, z), (w, d, 1), paint)

    def pane(self, x: float, y: float, z: float, w: float, h: float, paint: Paint) -> None:
        self.add(solids.PANE, (x, y, z), (w, 1, h), paint)

    def lathe(
        self, at: Vector, r: float, h: float, profile: Profile, paint: Paint, sides: int = 8
    ) -> None:
        """A faceted solid of revolution."""
        self.add(solids.lathe(profile, sides, False), at, (r, r, h), paint)

    def rod(
        self, x: float, y: float, z: float, r: float, h: float, paint: Paint, top: float = 1
    ) -> None:
        """A cylinder; `top` is its upper radius as a share of the lower."""
        sides = 5 if r < 0.06 else 8 if r < 0.3 else 16
        self.lathe((x, y, z), r, h, ((1, 0), (top, 1), (0, 1)), paint, sides)

    def ring(self, at: Vector, r: float, inner: float, paint: Paint) -> None:
        """A flat ring; `inner` is the hole's radius as a share of `r`."""
        self.lathe(at, r, 1, ((1, 0), (inner, 0)), paint, 40 if r > 0.7 else 16)

    def ball(self, x: float, y: float, z: float, r: float | Vector, paint: Paint) -> None:
        size = r if isinstance(r, tuple) else (r, r, r)
        self.add(solids.ball(12 if max(size) > 0.13 else 6), (x, y, z), size, paint)

    def blob(self, x: float, y: float, z: float, r: float, paint: Paint, tall: float = 1) -> None:
        self.add(solids.blob(int(r * 997) % 5), (x, y, z), (r, r, r * tall), paint)

    def beam(self, a: Vector, b: Vector, thickness: float, paint: Paint) -> None:
        dx, dy, dz = (end - start for start, end in zip(a, b, strict=True))
        turn, lean = math.atan2(dy, dx), math.atan2(math.hypot(dx, dy), dz)
        with self.at(*a, turn=math.degrees(turn), roll=math.degrees(lean)):
            self.box(0, 0, 0, thickness, thickness, math.dist(a, b), paint)

    def surface(self, solid: Solid, colours: Floats, pattern: int) -> None:
        """Add a shape that is already in place, with a colour for each point."""
        finish = np.tile((0, pattern), (len(colours), 1))
        self._ready.append(
            (np.hstack([solid.points, solid.normals, colours, finish]), solid.triangles)
        )

    def light(self, at: Vector, paint: Paint, reach: float, halo: float = 0) -> None:
        self.lights.append(Light(self._placed(at), paint.rgb, reach))
        if halo:
            self.mote(Mote.HALO, at, halo, paint * (0.5 / max(paint.rgb)))

    def mote(self, kind: Mote, at: Vector, size: float, paint: Paint, count: int = 1) -> None:
        x, y, z = self._placed(at)
        for index in range(count):
            phase = (index / count + x * 0.371 + y * 0.613) % 1
            self.motes.append((x, y, z, 0, 0, size, *paint.rgb, phase, kind))

    def mark(self) -> None:
        self.marks.append(self._frames[self._frame])

    def _placed(self, at: Vector) -> Vector:
        axes, origin = self._frames[self._frame]
        x, y, z = (origin + axes @ at).tolist()
        return x, y, z

    def geometry(self, least: float = 0) -> Geometry:
        """Without the unlit shapes whose largest face has fewer square metres than `least`."""
        all_axes, origins = (np.array(part) for part in zip(*self._frames, strict=True))
        parts, bulk = list(self._ready), [np.zeros((0, 2, 3))]
        for solid, noted in self._shapes.values():
            rows, count = np.array(noted), len(solid.points)
            if least:
                sides = np.sort(abs(rows[:, 3:6]) * np.ptp(solid.points, axis=0))
                rows = rows[(sides[:, 1] * sides[:, 2] >= least) | (rows[:, 9] > 0.5)]
            frame, size = rows[:, 11].astype(int), rows[:, None, 3:6]
            axes = all_axes[frame].transpose(0, 2, 1)
            points = (solid.points * size + rows[:, None, :3]) @ axes + origins[frame, None]
            normals = solids.unit(solid.normals / np.where(size, size, 1) @ axes)
            finish = np.broadcast_to(rows[:, None, 6:11], (len(rows), count, 5))
            triangles = solid.triangles + count * np.arange(len(rows))[:, None, None]
            vertices = np.concatenate([points, normals, finish], axis=2)
            parts.append((vertices.reshape(-1, 11), triangles.reshape(-1, 3)))
            upright = points[abs(axes[:, 2, :2]).sum(axis=1) < 1e-6]
            bulk.append(np.stack([upright.min(axis=1), upright.max(axis=1)], axis=1))
        parts.append((np.zeros((0, 11)), np.zeros((0, 3), int)))
        starts = np.cumsum([0] + [len(vertices) for vertices, _ in parts])
        return Geometry(
            np.concatenate([vertices for vertices, _ in parts], dtype=np.float32),
            np.concatenate([part[1] + starts[i] for i, part in enumerate(parts)]).astype(np.uint32),
            np.concatenate(bulk),
        )
