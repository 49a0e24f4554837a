"""The numerals and signs that float over a fight, as one strip of squares."""

from math import cos, pi, sin

from panda3d import core as p3d
from PIL import Image, ImageDraw, ImageFilter

from render.stage import gpu
from render.ui.fonts import Face

_SIDE = 64
_SHAPES: dict[str, list[tuple[float, float]]] = {
    "shield": [(14, 15), (32, 9), (50, 15), (48, 38), (32, 56), (16, 38)],
    "star": [
        (32 + sin(at * pi / 4) * r, 32 + cos(at * pi / 4) * r) for at, r in enumerate((27, 9) * 4)
    ],
    "hourglass": [(16, 10), (48, 10), (35, 32), (48, 54), (16, 54), (29, 32)],
    "swerve": [(10, 46), (22, 24), (40, 18), (38, 8), (57, 24), (42, 42), (41, 32), (26, 34)],
    "pointer": [(12, 16), (32, 25), (52, 16), (32, 52)],
}
GLYPHS = {name: index for index, name in enumerate((*"0123456789", *_SHAPES))}


def glyph_texture() -> p3d.Texture:
    """Red is a glyph, and green is the glyph with its outline."""
    ink = Image.new("L", (_SIDE * len(GLYPHS), _SIDE))
    draw, font = ImageDraw.Draw(ink), Face(None).at(52)
    for name, index in GLYPHS.items():
        if name in _SHAPES:
            draw.polygon([(x + index * _SIDE, y) for x, y in _SHAPES[name]], 255)
        else:
            draw.text(((index + 0.5) * _SIDE, _SIDE / 2), name, 255, font, "mm", stroke_width=2)
    outlined = ink.filter(ImageFilter.GaussianBlur(2.2)).point(lambda level: min(level * 12, 255))
    texture = p3d.Texture("glyphs")
    texture.setup_2d_texture(*ink.size, p3d.Texture.T_unsigned_byte, p3d.Texture.F_rgb)
    texture.set_ram_image_as(Image.merge("RGB", (ink, outlined, ink)).tobytes(), "RGB")
    gpu.clamped(texture).minfilter = p3d.SamplerState.FT_linear_mipmap_linear
    return texture
