"""Buildings as the rules see them: the tiles that their walls close, and their floors."""

import math

import numpy as np
from numpy.typing import NDArray

from content.metin2.shapes import Bulk, Form, Shape
from content.metin2.units import METRES

Points = NDArray[np.float64]

_SIDES = 8
_PITCH = 0.4
"""Metres between the points at which a wall is sampled. Under half a tile, so it has no gaps."""
_MOST_STEPS = 400
_MOST_POINTS = 2_000_000
BODY = (0.5, 1.7)
"""The heights above the ground between which a wall is in the way."""


def wall_triangles(bulk: Bulk) -> Points:
    """In the model's own frame, in metres: by triangle, corner and axis."""
    return np.concatenate([np.zeros((0, 3, 3)), *map(_triangles, bulk.shapes)]) * METRES


def wall_points(triangles: Points) -> Points:
    """Points all over some triangles, with no two very near each other."""
    longest = np.linalg.norm(triangles - np.roll(triangles, 1, axis=1), axis=2).max(axis=1)
    steps = np.ceil(longest / _PITCH).clip(1, _MOST_STEPS).astype(int)
    thinning = math.sqrt(max((steps**2).sum() / 2 / _MOST_POINTS, 1))
    steps = np.ceil(steps / thinning).astype(int)
    clouds = [np.zeros((0, 3))]
    for count in np.unique(steps):
        low, high = np.triu_indices(count + 1)
        weights = np.stack([low, high - low, count - high], axis=1) / count
        clouds.append((weights @ triangles[steps == count]).reshape(-1, 3))
    points = np.concatenate(clouds)
    voxels = np.floor(points / (_PITCH / 2)).astype(np.int64) @ (1, 2**20, 2**40)
    return points[np.unique(voxels, return_index=True)[1]]


def _triangles(shape: Shape) -> Points:
    size, turn = shape.size, np.eye(3)
    if shape.form == Form.PLANE:
        square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (*size / 2, 0)
        triangles, turn = square[[(0, 1, 2), (0, 2, 3)],], _turn(shape.quaternion)
    elif shape.form == Form.CYLINDER:
        triangles = _lathe(_SIDES, [(size[0], 0), (size[0], size[1]), (0, size[1])])
    elif shape.form == Form.SPHERE:
        arc = np.linspace(0, math.pi, 6)
        triangles = _lathe(_SIDES, list(zip(np.sin(arc), -np.cos(arc), strict=True))) * size[0]
    else:
        cube = _lathe(4, [(0, -1), (math.sqrt(2), -1), (math.sqrt(2), 1), (0, 1)])
        triangles = cube * (size / 2 if shape.form == Form.BOX else size)
        turn = turn if shape.form == Form.ALIGNED_BOX else _turn(shape.quaternion)
    placed: Points = triangles @ turn.T + shape.at
    return placed


def _lathe(sides: int, profile: list[tuple[float, float]]) -> Points:
    angles = (np.arange(sides + 1) + 0.5) * math.tau / sides
    rings = np.array([[(r * math.cos(a), r * math.sin(a), z) for a in angles] for r, z in profile])
    a, b, c, d = rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)


def _turn(quaternion: Points) -> Points:
    if not (length := np.linalg.norm(quaternion)):
        return np.eye(3)
    x, y, z, w = quaternion / length
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)])
    turn: Points = np.eye(3) + 2 * w * cross + 2 * cross @ cross
    return turn
