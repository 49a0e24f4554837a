"""The unit shapes that every model is made of."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.stage.paint import Floats

Profile = tuple[tuple[float, float], ...]
"""(radius, height) pairs, from the bottom up."""


class Solid(NamedTuple):
    points: Floats
    normals: Floats
    triangles: NDArray[np.integer]


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def grid_triangles(rows: int, columns: int) -> NDArray[np.integer]:
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    return np.reshape(corner + np.array([0, 1, columns + 1, 0, columns + 1, columns]), (-1, 3))


def faceted(points: Floats, triangles: NDArray[np.integer]) -> Solid:
    corners = points[triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    real = np.linalg.norm(normals, axis=1) > 1e-9
    corners, normals = corners[real].reshape(-1, 3), unit(normals[real])
    return Solid(corners, normals.repeat(3, axis=0), np.arange(len(corners)).reshape(-1, 3))


def _faces(corners: list[tuple[float, float, float]], faces: str) -> Solid:
    points: list[Floats] = []
    normals: list[Floats] = []
    triangles: list[tuple[int, int, int]] = []
    for face in faces.split():
        ring, first = np.array([corners[int(digit)] for digit in face], float), len(points)
        triangles += [(first, first + i, first + i + 1) for i in range(1, len(ring) - 1)]
        points += list(ring)
        normals += [unit(np.cross(ring[1] - ring[0], ring[2] - ring[0]))] * len(ring)
    return Solid(np.array(points), np.array(normals), np.array(triangles))


_BASE = [(-0.5, -0.5, 0.0), (0.5, -0.5, 0.0), (0.5, 0.5, 0.0), (-0.5, 0.5, 0.0)]
BOX = _faces(_BASE + [(x, y, 1) for x, y, _ in _BASE], "4567 0154 1265 2376 3047 3210")
GABLE = _faces([*_BASE, (0, -0.5, 1), (0, 0.5, 1)], "014 235 1254 3045")
TILE = _faces(_BASE, "0123")
PANE = _faces([(-0.5, 0, 0), (0.5, 0, 0), (0.5, 0, 1), (-0.5, 0, 1)], "0123")
BLADE = Solid(
    np.array([(-0.5, 0, 0), (0.5, 0, 0), (0, 0, 1.0)]),
    np.array([(0, 0, 1.0)] * 3),
    np.array([(0, 1, 2), (1, 0, 2)]),
)


@cache
def lathe(profile: Profile, sides: int, smooth: bool) -> Solid:
    radius, height = np.array(profile, float).T
    angle = (np.arange(sides + 1) + 0.5) * 2 * np.pi / sides

    def sweep(out: Floats, up: Floats) -> Floats:
        around = np.outer(out, np.cos(angle)), np.outer(out, np.sin(angle))
        return np.stack([*around, np.outer(up, np.ones_like(angle))], axis=-1).reshape(-1, 3)

    points, triangles = sweep(radius, height), grid_triangles(len(profile), sides + 1)
    if not smooth:
        return faceted(points, triangles)
    return Solid(points, unit(sweep(np.gradient(height), -np.gradient(radius))), triangles)


@cache
def ball(sides: int) -> Solid:
    angles = np.linspace(0, np.pi, sides // 2 + 2)
    return lathe(tuple(zip(np.sin(angles), -np.cos(angles), strict=True)), sides, True)


@cache
def blob(variant: int) -> Solid:
    """A lumpy, faceted ball, shaded as if it were rounder."""
    sphere = ball(6)
    lumps = np.sin(sphere.points @ np.random.default_rng(variant).normal(0, 3, (3, 3)))
    points, normals, triangles = faceted(sphere.points + 0.13 * lumps, sphere.triangles)
    return Solid(points, unit(normals + 0.8 * points), triangles)


@cache
def prism(outline: Profile) -> Solid:
    """A convex outline in x and z, anticlockwise from the front, drawn out one unit along y."""
    count = len(outline)
    points = np.array([(x, y, z) for y in (-0.5, 0.5) for x, z in outline], float)
    triangles = [(0, i, i + 1) for i in range(1, count - 1)]
    triangles += [(count, count + i + 1, count + i) for i in range(1, count - 1)]
    for i in range(count):
        after = (i + 1) % count
        triangles += [(i, i + count, after + count), (i, after + count, after)]
    return faceted(points, np.array(triangles))


@cache
def hip(ridge: float) -> Solid:
    """A roof that slopes on all four sides. `ridge` runs along x, as a share of the width."""
    return _faces([*_BASE, (-ridge / 2, 0, 1), (ridge / 2, 0, 1)], "0154 125 2345 304 3210")
