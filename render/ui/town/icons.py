"""Item icons, drawn from the shapes in `icons.toml`."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import resources
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

from domain.things.definitions import Item

FALLBACK = "parcel"

_GRID, _MARGIN, _FINE = 32, 1.5, 4
_OUTLINE = (22, 16, 24)

_Points = list[tuple[float, float]]


@cache
def drawings() -> Mapping[str, Any]:
    return tomllib.loads((resources.files(__package__) / "icons.toml").read_text("utf-8"))


def item_icon(item: Item, pixels: int) -> Image.Image:
    """An image called `brass-key` is a key: the last word that has a drawing counts."""
    words = reversed(PurePosixPath(item.image).stem.split("-"))
    return icon(next((word for word in words if word in drawings()), FALLBACK), item.colour, pixels)


@lru_cache(maxsize=256)
def icon(name: str, colour: str | None, pixels: int) -> Image.Image:
    drawing, side = drawings()[name], pixels * _FINE
    main = ImageColor.getrgb(colour or drawing["colour"])[:3]
    paints = {
        "main": main,
        "light": tuple(part + (255 - part) * 2 // 5 for part in main),
        "dark": tuple(part * 2 // 3 for part in main),
        "hole": (0, 0, 0, 0),
    }
    unit = side / (_GRID + 2 * _MARGIN)
    art = Image.new("RGBA", (side, side))
    for shape in drawing["shapes"]:
        kind, paint, *numbers = shape.split()
        _draw(ImageDraw.Draw(art), kind, paints.get(paint, paint), [*map(float, numbers)], unit)
    shade = Image.linear_gradient("L").resize(art.size).point(lambda down: 255 - down // 5)
    rim = art.getchannel("A").filter(ImageFilter.BoxBlur(unit * 0.8))
    image = Image.new("RGBA", art.size, _OUTLINE)
    image.putalpha(rim.point(lambda alpha: min(alpha * 8, 255)))
    image.alpha_composite(ImageChops.multiply(art, shade.convert("RGBA")))
    return image.reduce(_FINE)


def _draw(
    draw: ImageDraw.ImageDraw, kind: str, paint: Any, numbers: list[float], unit: float
) -> None:
    stroked = kind in ("line", "curve")
    size = numbers.pop(0 if stroked else -1) * unit if len(numbers) % 2 else 0
    scaled = [(number + _MARGIN) * unit for number in numbers]
    points = list(zip(scaled[::2], scaled[1::2], strict=True))
    if kind in ("blob", "curve"):
        points = rounded_off(points, closed=not stroked)
    if stroked:
        draw.line(points, paint, round(size))
        for x, y in points:
            draw.ellipse((x - size / 2, y - size / 2, x + size / 2, y + size / 2), paint)
    elif kind == "oval":
        draw.ellipse(scaled, paint)
    elif kind == "box":
        draw.rounded_rectangle(scaled, size, paint)
    else:
        draw.polygon(points, paint)


def rounded_off(points: _Points, closed: bool) -> _Points:
    """Chaikin's corner cutting."""
    for _ in range(3):
        cut = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise([*points, points[0]] if closed else points)
            for share in (0.25, 0.75)
        ]
        points = cut if closed else [points[0], *cut, points[-1]]
    return points
