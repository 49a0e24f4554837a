"""A skinned model under construction, in metres, as it stands at rest."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.stage import solids
from render.stage.figures.skeleton import BONES, OPPOSITE
from render.stage.mesh import Mesh, rotation
from render.stage.paint import Floats, Paint, Vector

Binding = str | Mapping[str, float]
"""A bone, or the weights of up to four."""
Indices = NDArray[np.integer]

_POINT, _FINISH, _PART, _FLAT, _WEIGHTS = slice(0, 3), slice(3, 8), 8, 9, slice(10, None)
_SPECK = 0.034
"""Metres. A coarse model leaves out a ball or a box smaller than this."""
_MIRROR = np.array([*range(_WEIGHTS.start), *OPPOSITE + _WEIGHTS.start])


class Part(IntEnum):
    """What `figure.vert` does with a shape, besides skinning it."""

    FIXED = 0
    EYES_OPEN = 1
    EYES_SHUT = 2
    MOUTH_SHUT = 3
    MOUTH_OPEN = 4
    CIRCLING = 5
    """About the upright through the model's middle."""
    CIRCLING_BACK = 6
    FLICKERING = 7


class Skin(NamedTuple):
    vertices: NDArray[np.float32]
    """Rows of position (3), normal (3), colour (3), glow, pattern, part, bones (4), weights (4)."""
    triangles: NDArray[np.uint32]

    def joined(self, other: "Skin") -> "Skin":
        triangles = np.concatenate([self.triangles, other.triangles + len(self.vertices)])
        return Skin(np.concatenate([self.vertices, other.vertices]), triangles)


@cache
def _quads(rows: int, columns: int, closed: bool) -> Indices:
    wide = columns + closed
    row, column = np.divmod(solids.grid_triangles(rows, wide), wide)
    return np.asarray(row * columns + column % columns)


@cache
def circle(sides: int) -> Floats:
    """Rows of cosine and sine. Seen from above, the first is at the front."""
    angles = (np.arange(sides) + 0.5 * (sides == 4)) * 2 * np.pi / sides - np.pi / 2
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


@cache
def _sphere(sides: int) -> Floats:
    angles = np.linspace(0, np.pi, sides // 2 + 2)[:, None, None]
    around = np.sin(angles) * circle(sides)
    return np.concatenate([around, np.broadcast_to(-np.cos(angles), (len(angles), sides, 1))], 2)


def _weights(binding: Binding) -> list[float]:
    row = [0.0] * len(BONES)
    for bone, weight in ({binding: 1.0} if isinstance(binding, str) else binding).items():
        row[BONES[bone]] = weight
    return row


def _finish(paint: Paint) -> tuple[float, ...]:
    return paint.r, paint.g, paint.b, paint.glow, paint.pattern


class Sculpt:
    def __init__(self, fine: bool) -> None:
        self.fine = fine
        self._pieces: list[tuple[Floats, Indices]] = []
        self._tail = np.zeros(2 + len(BONES))

    def on(self, binding: Binding, part: Part = Part.FIXED) -> None:
        """Say what moves the shapes that follow."""
        self._tail = np.array([part, 0, *_weights(binding)])

    def sides(self, wanted: int) -> int:
        return wanted if self.fine or wanted <= 4 else max(4, round(wanted * 0.28) * 2)

    @contextmanager
    def paired(self) -> Iterator[None]:
        """What is built on the left is also built on the right."""
        start = len(self._pieces)
        yield
        for rows, triangles in self._pieces[start:]:
            mirrored = rows[:, _MIRROR]
            mirrored[:, 0] *= -1
            self._pieces.append((mirrored, triangles[:, ::-1]))

    @contextmanager
    def at(
        self, x: float, y: float, z: float, turn: float = 0, pitch: float = 0, roll: float = 0
    ) -> Iterator[None]:
        start = len(self._pieces)
        yield
        axes = rotation(turn, pitch, roll).T
        for rows, _ in self._pieces[start:]:
            rows[:, _POINT] = rows[:, _POINT] @ axes + (x, y, z)

    def _add(self, points: Floats, triangles: Indices, flat: bool) -> Floats:
        rows = np.empty((points.size // 3, _WEIGHTS.start + len(BONES)))
        rows[:, _POINT], rows[:, _PART:], rows[:, _FLAT] = points.reshape(-1, 3), self._tail, flat
        self._pieces.append((rows, triangles))
        return rows.reshape(*points.shape[:-1], -1)

    def sheet(
        self,
        points: Floats,
        paints: Paint | Sequence[Paint],
        bones: Sequence[Binding] | Floats | None = None,
        shade: Floats | None = None,
        closed: bool = True,
        flat: bool = False,
        lining: Paint | None = None,
    ) -> None:
        """Rows of points, each with its paint and bones. Rows that run upwards face outwards."""
        triangles = _quads(points.shape[0], points.shape[1], closed)
        rows = self._add(points, triangles, flat)
        listed = [paints] if isinstance(paints, Paint) else paints
        rows[..., _FINISH] = [[_finish(paint)] for paint in listed]
        if shade is not None:
            rows[..., 3:6] *= shade[..., None]
        if isinstance(bones, np.ndarray):
            rows[..., _WEIGHTS] = bones
        elif bones:
            rows[..., _WEIGHTS] = [[_weights(binding)] for binding in bones]
        if lining:
            inside = rows.reshape(-1, rows.shape[-1]).copy()
            inside[:, _FINISH] = _finish(lining)
            self._pieces.append((inside, triangles[:, ::-1]))

    def tube(
        self,
        rings: Sequence[Sequence[float]],
        paints: Paint | Sequence[Paint],
        sides: int = 8,
        bones: Sequence[Binding] | None = None,
        flat: bool = False,
    ) -> None:
        """Along a path. A ring is x, y, z and a radius, or one radius across and one deep."""
        table = np.array([(*ring, ring[-1])[:5] for ring in rings])
        path = table[:, :3]
        ahead = np.concatenate([path[1:], path[-1:]]) - np.concatenate([path[:1], path[:-1]])
        overall = path[-1] - path[0]
        ahead = solids.unit(ahead + overall * 1e-3)
        hint = np.eye(3)[int(abs(overall[0]) > 1.5 * abs(overall[1:]).max())]
        across = solids.unit(hint - ahead * (ahead @ hint)[:, None])
        deep = (
            ahead[:, [1, 2, 0]] * across[:, [2, 0, 1]] - ahead[:, [2, 0, 1]] * across[:, [1, 2, 0]]
        )
        axes = np.stack([across * table[:, 3:4], deep * table[:, 4:5]], axis=1)
        self.sheet(path[:, None] + circle(self.sides(sides)) @ axes, paints, bones, flat=flat)

    def stack(
        self,
        rings: Sequence[Sequence[float]],
        paints: Paint | Sequence[Paint],
        sides: int = 10,
        bones: Sequence[Binding] | None = None,
        flat: bool = False,
    ) -> None:
        """Level rings, from the bottom up: a height and a radius, or two, and then a shift back."""
        table = np.array(
            [(*ring, ring[-1], 0) if len(ring) == 2 else (*ring, 0)[:4] for ring in rings]
        )
        points = np.empty((len(rings), self.sides(sides), 3))
        points[..., :2] = circle(points.shape[1]) * table[:, None, 1:3]
        points[..., 1] += table[:, 3:]
        points[..., 2] = table[:, :1]
        self.sheet(points, paints, bones, flat=flat)

    def ball(self, at: Vector, r: float | Vector, paint: Paint, flat: bool = False) -> None:
        largest = max(r) if isinstance(r, tuple) else r
        if self.fine or largest > _SPECK or paint.glow:
            sides = 10 if largest > 0.11 and not flat else 6 if largest > _SPECK else 4
            self.sheet(_sphere(self.sides(sides)) * r + at, paint, flat=flat)

    def box(self, at: Vector, size: Vector, paint: Paint) -> None:
        """By its centre."""
        if self.fine or sorted(size)[1] > _SPECK:
            points = (solids.BOX.points - (0, 0, 0.5)) * size + at
            self._add(points, solids.BOX.triangles, False)[:, _FINISH] = _finish(paint)

    def spike(self, root: Vector, tip: Vector, r: float, paint: Paint) -> None:
        self.tube([(*root, r), (*tip, 0)], paint, 4, flat=True)

    def hoop(self, r: float, thickness: float, paint: Paint, sides: int = 14) -> None:
        """Level, about the origin."""
        section = ((-1, 0), (0, 1), (1, 0), (0, -1), (-1, 0))
        self.stack([(up * thickness, r + out * thickness) for up, out in section], paint, sides)

    def plate(self, outline: Floats | Sequence[Vector], paint: Paint) -> None:
        """A convex polygon, which faces the side from which its corners run anticlockwise."""
        fan = np.array([(0, corner, corner + 1) for corner in range(1, len(outline) - 1)])
        self._add(np.asarray(outline), fan, False)[:, _FINISH] = _finish(paint)

    def take(self, mesh: Mesh) -> None:
        """A prop's shapes."""
        vertices, triangles, *_ = mesh.geometry()
        self._add(vertices[:, :3], triangles.astype(int), False)[:, _FINISH] = vertices[:, 6:11]

    def skin(self, scales: Floats, shifts: Floats) -> Skin:
        """With each bone's shapes scaled, and then shifted."""
        starts = np.cumsum([0] + [len(rows) for rows, _ in self._pieces])
        rows = np.concatenate([rows for rows, _ in self._pieces])
        triangles = np.concatenate([t + starts[i] for i, (_, t) in enumerate(self._pieces)])
        points = rows[:, _POINT] * (rows[:, _WEIGHTS] @ scales) + rows[:, _WEIGHTS] @ shifts
        corners = points[triangles]
        faces = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        real = np.einsum("ti,ti->t", faces, faces) > 1e-16
        triangles, faces = triangles[real], faces[real]

        # A faceted shape's triangles get corners of their own, if it is near enough to tell.
        flat = (rows[triangles[:, 0], _FLAT] > 0) & self.fine
        sources = np.concatenate([np.arange(len(rows)), triangles[flat].ravel()])
        triangles[flat] = np.arange(len(rows), len(sources)).reshape(-1, 3)
        sums = [np.bincount(triangles.ravel(), part.repeat(3), len(sources)) for part in faces.T]
        bones = np.argsort(-rows[:, _WEIGHTS], axis=1, kind="stable")[:, :4]
        weights = np.take_along_axis(rows[:, _WEIGHTS], bones, axis=1)
        rest = np.hstack([rows[:, _FINISH.start : _FLAT], bones, weights])
        columns = [points[sources], solids.unit(np.stack(sums, axis=1)), rest[sources]]
        return Skin(np.concatenate(columns, axis=1, dtype=np.float32), triangles.astype(np.uint32))
