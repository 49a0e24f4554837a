"""The figure on the body's page: a mask for each part, which the page tints."""

from collections.abc import Mapping
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from render.ui.town.icons import rounded_off

WIDTH, HEIGHT = 64, 128
"""Of the grid that it is drawn on."""

_FINE = 3

_Points = list[tuple[float, float]]


def _mirrored(points: _Points) -> _Points:
    return [(WIDTH - x, y) for x, y in points]


def _symmetric(half: _Points) -> _Points:
    return half + _mirrored(half)[::-1]


# fmt: off
_ARM: _Points = [
    (19.6, 27), (15, 27), (12.5, 36), (11, 48), (7.6, 58), (7, 67), (4.4, 72), (6, 78.5), (10, 77),
    (11, 68), (15.4, 56), (17, 47), (19.6, 39),
]
_LEG: _Points = [
    (21, 66), (20.2, 68), (19.4, 78), (21.6, 94), (20.6, 103), (23, 118), (19, 122), (19, 124.6),
    (28.6, 124.6), (28.4, 117), (30, 103), (29.4, 94), (31.4, 78), (31.4, 74), (29, 73),
]
_OUTLINES: Mapping[str, _Points] = {
    "head": _symmetric([(29, 3), (24.6, 6), (24.4, 13), (27, 19), (30.4, 21)]),
    "neck": _symmetric([(30, 22), (28.2, 20.4), (28.2, 23), (24, 25.6), (28, 26.6)]),
    "chest": _symmetric(
        [(29, 28), (23, 26), (20.4, 27), (20.6, 38), (22.4, 47), (23, 48), (28, 47)]
    ),
    "abdomen": _symmetric(
        [(28, 48), (23, 49), (22.6, 50), (23, 56), (21, 63.6), (22, 65), (30, 73)]
    ),
    # It stands with its back to the player, so its left is theirs.
    "left-arm": _ARM, "right-arm": _mirrored(_ARM), "left-leg": _LEG, "right-leg": _mirrored(_LEG),
}
# fmt: on
PINS: Mapping[str, tuple[float, float]] = {
    "head": (27, 11),
    "neck": (34, 24),
    "chest": (25, 36),
    "abdomen": (38, 57),
    "left-arm": (10.5, 62),
    "right-arm": (54.5, 70),
    "left-leg": (25, 102),
    "right-leg": (39, 102),
}
"""Where the line from each part's label ends."""


@lru_cache(maxsize=48)
def layer(part: str, kind: str, height: int) -> Image.Image:
    """White on clear: the `flesh`, the rim of its `clothes`, or the `halo` of its warmth."""
    unit = height / HEIGHT
    fine = Image.new("L", (round(WIDTH * unit) * _FINE, height * _FINE))
    outline = [(x * unit * _FINE, y * unit * _FINE) for x, y in _OUTLINES[part]]
    ImageDraw.Draw(fine).polygon(rounded_off(outline, closed=True), fill=255)
    mask = fine.reduce(_FINE)
    soft = mask.filter(ImageFilter.GaussianBlur(unit * (1.7 if kind == "halo" else 1.2)))
    image = Image.new("RGBA", mask.size, "white")
    if kind == "flesh":
        # Darker towards its edge, which rounds it.
        image = soft.point(lambda depth: 40 + depth * 215 // 255).convert("RGBA")
    elif kind == "halo":
        mask = soft.point(lambda depth: min(depth * 3, 255))
    else:
        mask = ImageChops.multiply(mask, soft.point(lambda depth: min((255 - depth) * 9, 255)))
    image.putalpha(mask)
    return image
