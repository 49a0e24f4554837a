"""Ground textures of our own, for a layer whose picture is not to be had. They tile."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from domain.land.survey_definitions import Grain

Field = NDArray[np.floating]


@cache
def grain_of(kind: Grain, side: int) -> Field:
    """Factors on red, green and blue, whose mean is 1."""
    rng = np.random.default_rng(list(kind.encode()))
    broad, middling, fine = (_noise(rng, side, *band) for band in ((2, 9), (8, 36), (40, 128)))
    if kind == "rock":
        edges, tones = _cells(rng, side, 6, broad * 0.016 + middling * 0.004)
        chips, flecks = _cells(rng, side, 19, middling * 0.005)
        height = np.sqrt(edges.clip(0, 0.4)) * 2.2 + np.sqrt(chips.clip(0, 0.3)) * 0.5
        shade = 0.3 * height + 0.2 * tones + 0.1 * flecks + 0.05 * broad + 0.035 * (middling + fine)
        shade += _lit(height + 0.1 * middling) * 1.1
    elif kind == "paving":
        edges, tones = _cells(rng, side, 11, middling * 0.001)
        height = (edges * 8).clip(0, 1)
        shade = 0.4 * height + 0.2 * tones + 0.03 * (broad + fine) + _lit(height) * 0.4
    elif kind == "grass":
        shade = 0.035 * broad + 0.045 * middling + 0.085 * fine
    elif kind == "sand":
        across = np.arange(side)[:, None] / side
        height = np.sin((across * 14 + broad * 0.4) * 2 * np.pi)
        shade = 0.025 * (broad + height) + 0.035 * fine
    else:
        edges, tones = _cells(rng, side, 44, middling * 0.002)
        pebbles = ((edges - 0.25) * 5).clip(0, 1) * (tones > 0.8)
        shade = 0.045 * (broad + middling + fine) + 0.16 * pebbles + _lit(pebbles) * 0.6
    warmth = _noise(rng, side, 2, 14)[..., None] * (0.04 if kind == "grass" else 0.022)
    factors: Field = (1 + shade - shade.mean())[..., None] * (1 + warmth * (1, 0.2, -1))
    return np.asarray(factors.clip(0.2, 1.8), np.float32)


def _noise(rng: np.random.Generator, side: int, low: int, high: int) -> Field:
    """With waves from `low` to `high` to a side, and a deviation of 1. It is alike at any size."""
    waves = np.hypot(np.arange(-high, high)[:, None], np.arange(high))
    phases = np.exp(2j * np.pi * rng.random(waves.shape))
    spectrum = np.zeros((side, side // 2 + 1), complex)
    spectrum[np.arange(-high, high), :high] = phases * (low <= waves) * (waves < high) / (waves + 1)
    field: Field = np.fft.irfft2(spectrum)
    return field / float(field.std())


def _cells(rng: np.random.Generator, side: int, count: int, warp: Field) -> tuple[Field, Field]:
    """For `count` stones to a side: how far each point is inside its own, and that one's tone."""
    seeds, along = rng.random((3, count, count)), np.arange(side) / side
    x, y = (along + warp) * count, (along[:, None] + warp.T) * count
    columns, rows = np.floor(x).astype(int), np.floor(y).astype(int)
    nearest, second, tones = np.full((3, side, side), 9.0)
    for dx, dy in np.ndindex(3, 3):
        column, row = columns + dx - 1, rows + dy - 1
        east, south, tone = seeds[:, row % count, column % count]
        far = np.hypot(column + east - x, row + south - y)
        tones = np.where(far < nearest, tone, tones)
        nearest, second = np.minimum(far, nearest), np.minimum(second, np.maximum(far, nearest))
    return second - nearest, tones


def _lit(height: Field) -> Field:
    lit: Field = (height - np.roll(height, (1, 1), (0, 1))) * (len(height) / 1024)
    return lit
