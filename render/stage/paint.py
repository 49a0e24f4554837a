"""Colours, and the surface patterns that multiply them."""

from enum import IntEnum
from functools import cache

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Vector = tuple[float, float, float]
PATTERN_PX = 256


class Pattern(IntEnum):
    """A layer of the pattern texture. Each repeats every two metres."""

    PLAIN = 0
    NOISE = 1
    PLASTER = 2
    GRAIN = 3
    PLANKS = 4
    TILES = 5
    CHECKS = 6
    BRICKS = 7
    COBBLES = 8
    SHINGLES = 9
    PLATES = 10
    WEAVE = 11
    STRIPES = 12
    PARQUET = 13
    PANELS = 14
    FLAGS = 15
    THATCH = 16
    TENDER = 17
    """Plain, and not drawn while snow lies."""


@frozen
class Paint:
    """A colour in linear light."""

    r: float
    g: float
    b: float
    glow: float = 0.0
    pattern: Pattern = Pattern.PLAIN

    def __mul__(self, gain: float) -> "Paint":
        return Paint(self.r * gain, self.g * gain, self.b * gain, self.glow, self.pattern)

    def lit(self, glow: float) -> "Paint":
        return Paint(self.r, self.g, self.b, glow, self.pattern)

    def on(self, pattern: Pattern) -> "Paint":
        return Paint(self.r, self.g, self.b, self.glow, pattern)

    @property
    def rgb(self) -> Vector:
        return self.r, self.g, self.b


def paint(colour: str, pattern: Pattern = Pattern.PLAIN) -> Paint:
    """From sRGB hex, with or without the #."""
    r, g, b = ((byte / 255) ** 2.2 for byte in bytes.fromhex(colour.removeprefix("#")))
    return Paint(r, g, b, 0.0, pattern)


def paints(colours: str) -> tuple[Paint, ...]:
    return tuple(map(paint, colours.split()))


BRASS, IRON, STEEL, INK = paints("d0a048 34343e 9aa4b0 16141c")
LINEN, CLAY, SOIL = paints("eee4d0 b0603c 3a2a20")
FLAME, WARM, MAGIC = paints("ff8a2c ffb868 58dcff")
STONE = paint("8c8890", Pattern.BRICKS)
TIMBER = paint("54382a", Pattern.GRAIN)
LEAVES = paints("3f7a3c 548c40 2f6a44 6a9a48")
BRIGHTS = paints("a83a32 35589a 3f7a52 d8a038 7a4a8a c8b898 2f7480 8a4a2c")
BLOSSOMS = paints("f0d048 f4ece0 e87898 a888e8 f08848")


def _noise(rng: np.random.Generator, across: float, down: float) -> Floats:
    """Repeating noise of deviation 1, with about so many bumps each way."""
    waves = np.fft.fftfreq(PATTERN_PX, 1 / PATTERN_PX)
    falloff = (1 + (waves[None] / across) ** 2 + (waves[:, None] / down) ** 2) ** -1.3
    field = np.fft.ifft2(np.fft.fft2(rng.normal(size=falloff.shape)) * falloff).real
    return np.asarray((field - field.mean()) / field.std())


def _courses(
    rng: np.random.Generator, count: tuple[int, int], shift: float, vary: float, joint: float
) -> Floats:
    """Rows of blocks, each of its own shade, with dark joints. `joint` is in pixels."""
    (columns, rows), (v, u) = count, (np.mgrid[:PATTERN_PX, :PATTERN_PX] + 0.5) / PATTERN_PX
    row, y = np.divmod(v * rows, 1)
    column, x = np.divmod((u * columns + row * shift) % columns, 1)
    shade = 1 + vary * rng.uniform(-1, 1, (rows, columns))[row.astype(int), column.astype(int)]
    inset = np.minimum(np.minimum(x, 1 - x) / columns, np.minimum(y, 1 - y) / rows) * PATTERN_PX
    return np.asarray(shade * (0.42 + 0.58 * np.clip(inset / joint, 0, 1)))


def _cobbles(rng: np.random.Generator, count: int = 6) -> Floats:
    v, u = np.mgrid[:PATTERN_PX, :PATTERN_PX] * count / PATTERN_PX
    seeds, distances, shades = rng.uniform(0.15, 0.85, (3, count, count)), [], []
    for dy, dx in np.ndindex(3, 3):
        row, column = np.floor(v) + dy - 1, np.floor(u) + dx - 1
        x, y, shade = seeds[:, row.astype(int) % count, column.astype(int) % count]
        distances.append(np.hypot(column + x - u, row + y - v))
        shades.append(shade)
    nearest, second = np.sort(distances, axis=0)[:2]
    shade = np.choose(np.argmin(distances, axis=0), shades)
    return np.asarray((0.7 + 0.8 * shade) * (0.35 + 0.65 * np.clip((second - nearest) * 5, 0, 1)))


@cache
def pattern_layers() -> NDArray[np.uint8]:
    """Every pattern as a grey image, in which 128 leaves a colour as it is."""
    rng = np.random.default_rng(1)
    v, u = np.mgrid[:PATTERN_PX, :PATTERN_PX] / PATTERN_PX
    mottle, grain = 1 + 0.045 * _noise(rng, 5, 5), 1 + 0.08 * _noise(rng, 2, 40)
    boards = _courses(rng, (2, 12), 0, 0.2, 1.6) * grain
    odd = (np.floor(u * 4) + np.floor(v * 4)) % 2
    diamond = abs(u * 6 % 1 - 0.5) + abs(v * 6 % 1 - 0.5)
    rivets = np.hypot(abs(u * 2 % 1 - 0.5) - 0.43, abs(v * 2 % 1 - 0.5) - 0.43) < 0.02
    layers = {
        Pattern.PLAIN: np.ones_like(u),
        Pattern.TENDER: np.ones_like(u),
        Pattern.NOISE: 1 + 0.22 * _noise(rng, 3, 3),
        Pattern.PLASTER: mottle,
        Pattern.GRAIN: grain,
        Pattern.PLANKS: _courses(rng, (1, 9), 0.38, 0.17, 1.8) * grain,
        Pattern.TILES: _courses(rng, (6, 6), 0, 0.07, 1.5) * mottle,
        Pattern.CHECKS: _courses(rng, (4, 4), 0, 0.05, 1.2) * (1.15 - 0.55 * odd) * mottle,
        Pattern.BRICKS: _courses(rng, (4, 8), 0.5, 0.2, 2.2) * mottle,
        Pattern.COBBLES: _cobbles(rng) * mottle,
        Pattern.SHINGLES: _courses(rng, (5, 6), 0.5, 0.25, 2) * (1.3 - 0.75 * (v * 6 % 1) ** 2),
        Pattern.PLATES: _courses(rng, (2, 2), 0, 0.12, 2.2) * mottle**2 + 0.5 * rivets,
        Pattern.WEAVE: mottle * (1 + 0.3 * (abs(diamond - 0.4) < 0.05) - 0.3 * (diamond < 0.14)),
        Pattern.STRIPES: mottle * (0.92 + 0.18 * (u * 8 % 1 < 0.45)),
        Pattern.PARQUET: np.where(odd, boards, boards.T),
        Pattern.PANELS: _courses(rng, (6, 1), 0, 0.09, 2.5) * grain.T,
        Pattern.FLAGS: _courses(rng, (2, 2), 0.5, 0.11, 1.6) * mottle,
        Pattern.THATCH: (1 + 0.2 * _noise(rng, 60, 4)) * (1.15 - 0.4 * (v * 3 % 1) ** 2) * mottle,
    }
    return np.asarray(np.clip(np.stack([layers[name] for name in Pattern]) * 128, 0, 255), np.uint8)
