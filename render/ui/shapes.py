"""Panels, icons and the glow of the past, as cached images."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import cos, sin, tau

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from render.ui.theme import CYAN, Colour

_Points = Sequence[tuple[float, float]]


def _circle(x: float, y: float, radius: float) -> _Points:
    return [(x + radius * cos(n * tau / 16), y + radius * sin(n * tau / 16)) for n in range(18)]


_FINE = 6
_CLOUD = [
    _circle(4, 7, 3),
    _circle(8, 5, 4),
    _circle(12.3, 7.2, 2.8),
    [(4, 7), (12, 7), (12, 10), (4, 10)],
]
_FILLED: Mapping[str, Sequence[_Points]] = {
    "heart": [
        _circle(4.9, 5.6, 3.8),
        _circle(11.1, 5.6, 3.8),
        [(1.9, 8), (8, 5), (14.1, 8), (8, 14.8)],
    ],
    "drop": [_circle(8, 10.3, 4.8), [(8, 0.5), (12.1, 7.8), (3.9, 7.8)]],
    "bowl": [
        [
            (1, 7.5),
            (15, 7.5),
            (13.5, 11.5),
            (10.5, 13.3),
            (10.5, 15),
            (5.5, 15),
            (5.5, 13.3),
            (2.5, 11.5),
        ]
    ],
    "sun": [_circle(8, 8, 3.7)],
    "moon": [[*_circle(8, 8, 6.8)[:13], *_circle(11.6, 4.4, 5)[3:10][::-1]]],
    "cloud": [[(x, y + 2.5) for x, y in part] for part in _CLOUD],
    "rain": _CLOUD,
    "thermometer": [
        _circle(8, 12.2, 3.3),
        _circle(8, 2.4, 1.7),
        [(6.3, 2.4), (9.7, 2.4), (9.7, 11), (6.3, 11)],
    ],
    "flame": [_circle(8, 10.5, 4.9), [(3.2, 9.5), (4.5, 4.5), (6.3, 6.5), (8.5, 0.3), (12.6, 8.8)]],
    "flask": [
        [(5.5, 1), (10.5, 1), (9.8, 6), (14.5, 13.5), (13.5, 15), (2.5, 15), (1.5, 13.5), (6.2, 6)]
    ],
    "germ": [_circle(8, 8, 4.2), *(_circle(x, y, 1.4) for x, y in _circle(8, 8, 6.5)[1:16:2])],
    "plaster": [
        [(6, 1.5), (10, 1.5), (10, 14.5), (6, 14.5)],
        [(1.5, 6), (14.5, 6), (14.5, 10), (1.5, 10)],
    ],
    "shirt": [
        [
            (5.5, 2),
            (8, 3.6),
            (10.5, 2),
            (15.5, 5),
            (13.6, 8),
            (12, 7),
            (12, 14),
            (4, 14),
            (4, 7),
            (2.4, 8),
            (0.5, 5),
        ]
    ],
    "puddle": [
        [(x, 8 + y * 0.4) for x, y in _circle(8, 10, 7.5)],
        _circle(8, 5.5, 1.8),
        [(8, 1), (9.6, 4.8), (6.4, 4.8)],
    ],
    "drift": [
        [(0.5, 14), (3, 9.5), (6, 8), (9, 10), (12, 9), (15.5, 14)],
        _circle(4, 4, 1.1),
        _circle(11, 3.5, 1.1),
    ],
    "dice": [_circle(x, y, 1.25) for x, y in ((5, 5), (11, 5), (8, 8), (5, 11), (11, 11))],
    "cone": [
        [(8, 8), *((8 + 8 * cos(n * tau / 48), 8 + 8 * sin(n * tau / 48)) for n in range(-5, 6))]
    ],
    "dot": [_circle(8, 8, 7.5)],
    "play": [[(4, 2), (14, 8), (4, 14)]],
    "pause": [[(3, 2), (6.5, 2), (6.5, 14), (3, 14)], [(9.5, 2), (13, 2), (13, 14), (9.5, 14)]],
    "step": [[(3, 3.5), (10, 8), (3, 12.5)], [(11, 3.5), (13, 3.5), (13, 12.5), (11, 12.5)]],
    "skip": [[(1, 3.5), (8, 8), (1, 12.5)], [(8, 3.5), (15, 8), (8, 12.5)]],
    "diamond": [[(8, 1), (15, 8), (8, 15), (1, 8)]],
    "star": [[(8, 0), (10, 6), (16, 8), (10, 10), (8, 16), (6, 10), (0, 8), (6, 6)]],
    "bookmark": [[(4, 1), (12, 1), (12, 15), (8, 11), (4, 15)]],
    "arrow": [[(2, 1.5), (15.5, 8), (2, 14.5), (5.5, 8)]],
    "note_arrow": [[(1.5, 6), (8, 6), (8, 1.5), (15, 8), (8, 14.5), (8, 10), (1.5, 10)]],
    "note": [
        _circle(5.5, 12, 3.3),
        [(7.2, 12), (7.2, 1), (13.5, 3.5), (13.5, 7), (8.8, 5), (8.8, 12)],
    ],
    "bag": [[(5, 1), (11, 1), (9.7, 4), (6.3, 4)], _circle(8, 10.3, 5.5)],
    "tail": [[(2, 4), (14, 4), (8, 13)]],
    "pencil": [[(1.5, 14.5), (2.5, 10.5), (11, 2), (14, 5), (5.5, 13.5)]],
    "pin": [
        [(4.5, 1), (11.5, 1), (10.5, 6), (13.5, 10), (2.5, 10), (5.5, 6)],
        [(7, 10), (9, 10), (8, 16)],
    ],
    "ghost": [
        [
            (2.5, 15),
            (2.5, 6),
            (4, 2.5),
            (8, 1),
            (12, 2.5),
            (13.5, 6),
            (13.5, 15),
            (10.7, 12),
            (8, 15),
            (5.3, 12),
        ],
    ],
    "hourglass": [[(5.4, 4.5), (10.6, 4.5), (8, 7.6)], [(8, 10.5), (12, 14.5), (4, 14.5)]],
}
_STROKED: Mapping[str, Sequence[_Points]] = {
    "bowl": [[(x, 5.8), (x - 0.8, 4), (x + 0.6, 2.6), (x, 1)] for x in (5, 8, 11)],
    "sun": [
        [a, b] for a, b in zip(_circle(8, 8, 5.2)[:16:2], _circle(8, 8, 7.6)[:16:2], strict=True)
    ],
    "rain": [[(x + 0.7, 11.5), (x - 0.7, 15.3)] for x in (4.5, 8, 11.5)],
    "snow": [[(8, 0.8), (8, 15.2)], [(1.8, 4.4), (14.2, 11.6)], [(1.8, 11.6), (14.2, 4.4)]],
    "fog": [[(3, 4), (14.5, 4)], [(1, 8), (13, 8)], [(4, 12), (15, 12)]],
    "germ": [[(8, 8), point] for point in _circle(8, 8, 6.5)[1:16:2]],
    "hourglass": [[(3, 1), (13, 1), (12, 4), (4, 12), (3, 15), (13, 15), (12, 12), (4, 4), (3, 1)]],
    "fork": [[(4, 15), (4, 1.5)], [(4, 12), (12, 7), (12, 1.5)]],
    "lanes": [[(1.5, 3), (14.5, 3)], [(4, 3), (4, 13), (11, 13)], [(8, 3), (8, 8), (14.5, 8)]],
    "search": [
        _circle(6.5, 6.5, 4.6),
        [(10, 10), (15, 15)],
    ],
    "globe": [
        _circle(8, 8, 6.8),
        [(8 + (x - 8) * 0.4, y) for x, y in _circle(8, 8, 6.8)],
        [(1.5, 8), (14.5, 8)],
    ],
    "dice": [[(1.5, 1.5), (14.5, 1.5), (14.5, 14.5), (1.5, 14.5), (1.5, 1.5), (3, 1.5)]],
    "copy": [[(6, 6), (14.5, 6), (14.5, 14.5), (6, 14.5), (6, 5.2)], [(2, 11), (2, 2), (11, 2)]],
    "fit": [[(2, 3), (2, 13)], [(14, 3), (14, 13)], [(4.5, 8), (11.5, 8)]],
    "check": [[(2.5, 8.5), (6.5, 12.5), (13.5, 4)]],
    "cross": [[(3.5, 3.5), (12.5, 12.5)], [(12.5, 3.5), (3.5, 12.5)]],
    "minus": [[(3.5, 8), (12.5, 8)]],
    "plus": [[(3.5, 8), (12.5, 8)], [(8, 3.5), (8, 12.5)]],
    "next": [[(5.5, 2.5), (11, 8), (5.5, 13.5)]],
}
"""Icons on a grid of 16."""


@lru_cache(maxsize=256)
def icon(name: str, pixels: int, mirrored: bool, turn: int = 0) -> Image.Image:
    """White on clear. `turn` is in degrees, clockwise."""
    unit = pixels * _FINE / 16
    mask = Image.new("L", (pixels * _FINE, pixels * _FINE))
    draw = ImageDraw.Draw(mask)

    def scaled(points: _Points) -> list[tuple[float, float]]:
        return [((16 - x if mirrored else x) * unit, y * unit) for x, y in points]

    for points in _FILLED.get(name, ()):
        draw.polygon(scaled(points), fill=255)
    width = round(unit * (1.0 if name in _FILLED else 1.3 if name == "globe" else 1.9))
    for points in _STROKED.get(name, ()):
        draw.line(scaled(points), fill=255, width=width, joint="curve")
    image = Image.new("RGBA", (pixels, pixels), "white")
    image.putalpha(mask.rotate(-turn).reduce(_FINE))
    return image


@lru_cache(maxsize=192)
def rounded(
    size: tuple[int, int], radius: int, fill: Colour, edge: Colour, line: float, shadow: int
) -> Image.Image:
    """A panel, inside a margin of `shadow` pixels. Only its corners are computed."""
    corner = shadow + radius + 1
    (xs, columns), (ys, rows) = (_axis(side + 2 * shadow, corner) for side in size)
    x, y = np.meshgrid(shadow + radius - xs, shadow + radius - ys)
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0)
    outside -= radius
    body = np.clip(0.5 - outside, 0, 1)[..., None]
    inner = np.clip(0.5 - line - outside, 0, 1)[..., None]
    rim = (body - inner) * edge[3] / 255
    face = (body - rim) * fill[3] / 255
    shade = 0.3 * np.clip(1 - outside / shadow, 0, 1)[..., None] ** 2 * (1 - body) if shadow else 0
    alpha = rim + face + shade
    colour = (rim * edge[:3] + face * fill[:3]) / np.maximum(alpha, 1e-6)
    pixels = np.concatenate((colour, alpha * 255), axis=2).round().astype(np.uint8)
    return Image.fromarray(pixels.take(rows, axis=0).take(columns, axis=1))


@cache
def solid() -> Image.Image:
    return Image.new("RGBA", (1, 1), "white")


@cache
def band() -> Image.Image:
    """White that fades out to the left and right. To be stretched."""
    image = Image.new("RGBA", (64, 1), "white")
    alpha = np.sin(np.linspace(0, np.pi, 64))[None] ** 2 * 255
    image.putalpha(Image.fromarray(alpha.astype(np.uint8)))
    return image


@cache
def past_glow() -> Image.Image:
    """To be stretched over the window."""
    x, y = np.meshgrid(np.linspace(-1, 1, 256), np.linspace(-1, 1, 144))
    rim = (np.abs(x) ** 9 + np.abs(y) ** 5.5) ** (1 / 6)
    strength = np.clip((rim - 0.6) / 0.48, 0, 1)[..., None] ** 2.4
    colour = (1 - strength) * (20, 110, 170) + strength * CYAN[:3]
    return Image.fromarray(np.concatenate((colour, 30 + 130 * strength), axis=2).astype(np.uint8))


def _axis(length: int, corner: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """The distances from an edge that differ, and which of them each pixel has."""
    pixels = np.arange(length)
    distances = np.arange(corner + 1, dtype=np.float64) + 0.5
    return distances, np.minimum(np.minimum(pixels, pixels[::-1]), corner)
