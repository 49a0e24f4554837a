"""A pack's own textures for its tiles."""

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from content.assets.store import store_of
from domain.land.definitions import Land
from domain.space.assets import Assets
from render.stage.staging import ORIGIN_STEP

_SIDE = 512


def carpets(land: Land, assets: Assets | None) -> tuple[p3d.Texture | None, NDArray[np.uint8]]:
    """An array of them, and by kind of tile the texel of `carpet` that ground.frag describes."""
    texels, layers = np.zeros((len(land.tiles), 4), np.uint8), []
    for id_, tile in assets.tiles.items() if assets else ():
        if assets and (image := store_of(assets).image(tile.texture)):
            layers.append(image.resize((_SIDE, _SIDE)).tobytes("raw", "BGRA", 0, -1))
            repeats = round(ORIGIN_STEP / tile.metres)
            texels[land.tile_numbers[id_]] = len(layers), *divmod(repeats, 256), 0
    if not layers:
        return None, texels
    texture, t = p3d.Texture("carpets"), p3d.Texture
    texture.setup_2d_texture_array(_SIDE, _SIDE, len(layers), t.T_unsigned_byte, t.F_rgba8)
    texture.set_ram_image(b"".join(layers))
    texture.minfilter = p3d.SamplerState.FT_linear_mipmap_linear
    return texture, texels
