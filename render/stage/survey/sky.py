"""What survey_sky.glsl reads: a sky's bands, pictures and clouds."""

from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d
from PIL import Image

from content.assets.store import Store
from domain.land.survey_definitions import Atmosphere, Clouds, Face
from render.stage import gpu
from render.stage.survey.light import linear, shares
from render.stage.survey.textures import fitted, repeating, sheets

_STEPS = 128
"""Of the gradient, in each half of the sky."""
_LARGEST_FACE = 1024


def sky_inputs(air: Atmosphere, store: Store) -> dict[str, Any]:
    pictures = {face: store.image(file) for face, file in (air.faces or {}).items()}
    faces = [pictures.get(face) for face in get_args(Face)]
    clouds = air.clouds or Clouds()
    picture = store.image(clouds.texture) if clouds.texture else None
    has_own_clouds = not picture and (air.clouds or (pictures and not any(faces)))
    return {
        "sky_bands": _floats(_gradient(air)[None, None]),
        "sky_faces": _floats(_faces(faces)),
        "sky_parts": p3d.Vec3(any(faces), bool(picture), bool(has_own_clouds)),
        "clouds": repeating([picture or Image.new("RGBA", (1, 1))], _LARGEST_FACE, fine=True),
        "cloud_deck": p3d.Vec4(
            *(clouds.height / (side or 1) for side in clouds.span), *clouds.drift
        ),
        "cloud_colour": p3d.Vec3(*shares(clouds.colour) ** 2.2),
    }


def _gradient(air: Atmosphere) -> NDArray[np.float32]:
    """From the top of the sky to its foot."""
    halves = []
    for bands in (air.upper, air.lower or ((air.upper[-1][1],) * 2,)):
        colours = np.array([[shares(top), shares(bottom)] for top, bottom in bands])
        band, share = np.divmod((np.arange(_STEPS) + 0.5) / _STEPS * len(bands), 1)
        top, bottom = colours[band.astype(int)].swapaxes(0, 1)
        halves.append(top + (bottom - top) * share[:, None])
    pixels = np.ones((2 * _STEPS, 4), np.float32)
    pixels[:, :3] = linear(np.concatenate(halves))
    return pixels


def _faces(faces: list[Image.Image | None]) -> NDArray[np.float32]:
    """One that is absent is transparent."""
    side = min(max((face.width for face in faces if face), default=1), _LARGEST_FACE)
    pixels = np.zeros((len(faces), side, side, 4), np.float32)
    lights = linear(np.arange(256) / 255).astype(np.float32)
    for sheet, face in zip(pixels, faces, strict=True):
        if face:
            sheet[:], sheet[..., 3] = lights[np.asarray(fitted(face, side))], 1
    return pixels


def _floats(pixels: NDArray[np.float32]) -> p3d.Texture:
    return gpu.clamped(sheets(pixels, p3d.Texture.F_rgba16))
