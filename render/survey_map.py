"""A surveyed land from above, for a minimap: a pixel to a tile, with north up."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageColor

from content.assets.store import store_of
from domain.land.survey import VOID, Survey
from domain.land.survey_definitions import CHUNK, chunk_name
from domain.shapes import Tile
from domain.space.assets import Assets

_BARE, _WATER, _NOTHING = (138, 127, 104), (52, 98, 122), (14, 16, 22)


def survey_picture(
    survey: Survey, assets: Assets | None, box: tuple[int, int, int, int]
) -> Image.Image:
    """The tiles from a left and top to a right and bottom, which may lie beyond the edge."""
    (left, top, right, bottom), (columns, rows) = box, survey.plan.chunks
    picture = Image.new("RGB", (right - left, bottom - top), _NOTHING)
    for column in range(max(left // CHUNK, 0), min(-(-right // CHUNK), columns)):
        for row in range(max(top // CHUNK, 0), min(-(-bottom // CHUNK), rows)):
            part = _chunk_picture(survey, assets, (column, row))
            picture.paste(part, (column * CHUNK - left, row * CHUNK - top))
    return picture


@lru_cache(maxsize=16)
def _chunk_picture(survey: Survey, assets: Assets | None, chunk: Tile) -> Image.Image:
    file = (survey.plan.minimaps or {}).get(chunk_name(chunk))
    if saved := file and store_of(assets).image(file):
        return saved.convert("RGB").resize((CHUNK, CHUNK))
    ys, xs = np.ix_(*(np.arange(CHUNK) + at * CHUNK for at in chunk[::-1]))
    palette = np.full((256, 3), _BARE)
    for layer in survey.plan.layers:
        palette[layer.number] = ImageColor.getrgb(layer.colour)
    heights, beyond = (survey.heights[ys // 2 + d, xs // 2 + d].astype(int) for d in (0, 1))
    lit = 1 + ((beyond - heights) * (survey.plan.step / 1e7)).clip(-0.4, 0.3)
    colours = palette[survey.ground[ys, xs]] * lit[..., None]
    colours[survey.water[ys // 2, xs // 2] > heights] = _WATER
    colours[survey.attributes[ys, xs] & VOID > 0] = _NOTHING
    return Image.fromarray(colours.clip(0, 255).astype(np.uint8))
