"""Pictures as Panda3D's textures. Row 0 is the top, as glTF has it."""

from collections.abc import Sequence

import numpy as np
from panda3d import core as p3d
from PIL import Image

from render.stage.gpu import anisotropy
from render.stage.paint import Floats

_TEXTURE, _STATE = p3d.Texture, p3d.SamplerState


def texture_of(image: Image.Image, fine: bool) -> p3d.Texture:
    texture = _TEXTURE("asset")
    texture.setup_2d_texture(*image.size, _TEXTURE.T_unsigned_byte, _TEXTURE.F_rgba8)
    return _filled(texture, [image], fine)


def reel_of(images: Sequence[Image.Image], fine: bool) -> p3d.Texture:
    """Layers of one size."""
    texture = _TEXTURE("reel")
    texture.setup_2d_texture_array(
        *images[0].size, len(images), _TEXTURE.T_unsigned_byte, _TEXTURE.F_rgba8
    )
    return _filled(texture, images, fine)


def _filled(texture: p3d.Texture, images: Sequence[Image.Image], fine: bool) -> p3d.Texture:
    texture.set_ram_image(b"".join(image.tobytes("raw", "BGRA") for image in images))
    texture.minfilter = _STATE.FT_linear_mipmap_linear if fine else _STATE.FT_linear_mipmap_nearest
    texture.anisotropic_degree = anisotropy(fine)
    return texture


def table_of(matrices: Floats) -> p3d.Texture:
    """For placed.glsl: three rows of four for each instance."""
    texture = _TEXTURE("placed")
    texture.setup_buffer_texture(
        3 * len(matrices), _TEXTURE.T_float, _TEXTURE.F_rgba32, p3d.Geom.UH_static
    )
    texture.set_ram_image(matrices.astype(np.float32).tobytes())
    return texture
