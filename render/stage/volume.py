"""Lamplight and ambient occlusion, baked into a grid of voxels that every surface looks up.

So a frame costs the same with any number of lamps, and figures are lit as they walk by.
"""

from collections.abc import Generator, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.stage.mesh import Light
from render.stage.paint import Floats, Vector

_MOST_VOXELS = 260_000
_FINEST = 0.18
_BRIGHTEST = 4
"""`scene.frag` multiplies by the same."""


class Volume(NamedTuple):
    voxels: NDArray[np.uint8]
    """By z, y and x: the square root of the light, and the share of it that is not shut out."""
    low: Vector
    size: Vector
    voxel: float


UNLIT = Volume(np.array([[[(70, 55, 35, 240)]]], np.uint8), (0, 0, 0), (1, 1, 1), 0)
"""An even glow, which stands in until the baking is done."""


def bake(
    low: Vector, high: Vector, lights: Iterable[Light], bulk: Floats
) -> Generator[None, None, Volume]:
    """Yields between its steps."""
    extent = np.subtract(high, low)
    voxel = max(_FINEST, float(extent.prod() / _MOST_VOXELS) ** (1 / 3))
    counts = np.maximum(np.ceil(extent / voxel).astype(int), 4)
    step = extent / counts
    xs, ys, zs = (
        (low[i] + (np.arange(counts[i]) + 0.5) * step[i]).astype(np.float32) for i in range(3)
    )
    voxels = np.zeros((*counts[::-1], 4), np.float32)
    for (x, y, z), rgb, reach in lights:
        i, j = (
            slice(*axis.searchsorted((at - reach, at + reach))) for axis, at in ((xs, x), (ys, y))
        )
        square = (zs[:, None, None] - z) ** 2 + (ys[j, None] - y) ** 2 + (xs[i] - x) ** 2
        strength = np.maximum(1 - square / reach**2, 0) ** 2 / (1 + square)
        voxels[:, j, i, :3] += strength[..., None] * np.array(rgb, np.float32)
    yield
    light = voxels[..., :3]
    brightest = np.maximum(np.maximum(light[..., 0], light[..., 1]), light[..., 2])
    crowding = _BRIGHTEST + 1.3 * brightest[..., None]
    voxels[..., :3] = np.sqrt(light / crowding)
    yield
    voxels[..., 3] = _openness((bulk - low) / step, counts)
    yield
    # What lies outside the grid takes the value of its rim.
    voxels[-1] = voxels[:, [0, -1]] = voxels[:, :, [0, -1]] = (0, 0, 0, 1)
    return Volume(
        (voxels.clip(0, 1) * 255 + 0.5).astype(np.uint8),
        low,
        tuple(extent.tolist()),
        min(voxel, 0.4),
    )


def _openness(bulk: Floats, counts: NDArray[np.integer]) -> Floats:
    filled = np.zeros(counts[::-1], np.float32)
    first = np.round(bulk[:, 0]).astype(int)
    last = np.maximum(np.round(bulk[:, 1]).astype(int), first + 1)
    density = np.minimum((bulk[:, 1] - bulk[:, 0]) / (last - first) * (1, 1, 2), 1).prod(axis=1)
    kept = (density > 0.15) & (last > 0).all(axis=1) & (first < counts).all(axis=1)
    spans = np.hstack([first.clip(0), last])[kept].tolist()
    for (x0, y0, z0, x1, y1, z1), share in zip(spans, density[kept], strict=True):
        filled[z0:z1, y0:y1, x0:x1] += share
    filled = np.pad(np.minimum(filled, 1), 3)
    for axis in (0, 1, 2) * 3:
        filled = (filled + np.roll(filled, 1, axis) + np.roll(filled, -1, axis)) / 3
    return np.asarray(np.clip(1.06 - 1.5 * filled[3:-3, 3:-3, 3:-3], 0.3, 1))
