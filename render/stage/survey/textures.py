"""A survey's pictures as textures. Rows are kept as they come, so v = 0 is a picture's top."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d
from PIL import Image, ImageColor

from content.assets.store import Store
from domain.land.survey_definitions import Layer
from render.stage.gpu import anisotropy
from render.stage.survey.grains import grain_of

PLAIN = Layer(number=0, colour="#8a7f68")
"""For a survey that has no layers."""


def sheets(pixels: NDArray[Any], kind: int = p3d.Texture.F_rgba8) -> p3d.Texture:
    """A texture array, from bytes or floats indexed by sheet, row, column and channel."""
    texture, (count, height, width, channels) = p3d.Texture("survey"), pixels.shape
    component = p3d.Texture.T_unsigned_byte if pixels.dtype == np.uint8 else p3d.Texture.T_float
    texture.setup_2d_texture_array(width, height, count, component, kind)
    if channels == 4:
        pixels = pixels.take((2, 1, 0, 3), axis=3)
    texture.set_ram_image(np.ascontiguousarray(pixels))
    texture.minfilter = texture.magfilter = p3d.SamplerState.FT_linear
    return texture


def repeating(pictures: Sequence[Image.Image], largest: int, fine: bool) -> p3d.Texture:
    """Pictures of any sizes as one sRGB array with mipmaps."""
    side = min(max(max(picture.size) for picture in pictures), largest)
    pixels = np.stack([np.asarray(fitted(picture, side)) for picture in pictures])
    texture, state = sheets(pixels, p3d.Texture.F_srgb_alpha), p3d.SamplerState
    texture.minfilter = state.FT_linear_mipmap_linear if fine else state.FT_linear_mipmap_nearest
    texture.anisotropic_degree = anisotropy(fine)
    return texture


def fitted(picture: Image.Image, side: int) -> Image.Image:
    """Pillow would blacken what is transparent, so each band is resized alone."""
    picture = picture.convert("RGBA")
    if picture.size == (side, side):
        return picture
    bands = [band.resize((side, side), Image.Resampling.BILINEAR) for band in picture.split()]
    return Image.merge("RGBA", bands)


def layer_texture(layers: Sequence[Layer], store: Store, high: bool) -> p3d.Texture:
    pictures = [
        (layer.texture and store.image(layer.texture)) or _stand_in(layer, 512 if high else 256)
        for layer in layers
    ]
    return repeating(pictures, 1024 if high and len(layers) <= 32 else 512, high)


def _stand_in(layer: Layer, side: int) -> Image.Image:
    colour = np.array(ImageColor.getrgb(layer.colour), np.float32)
    return Image.fromarray((grain_of(layer.grain, side) * colour).clip(0, 255).astype(np.uint8))
