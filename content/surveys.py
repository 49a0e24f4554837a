"""Reading and checking a scene's survey: its plan, and the pictures that hold its grids."""

import io
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError
from xxhash import xxh3_128_hexdigest

from content.files import SceneFile, SurveyFile
from content.invalid import Invalid
from content.problems import Spot
from content.shelf import Shelf, parse_file
from domain.land.survey import Survey, SurveyedMap
from domain.land.survey_definitions import CHUNK, SurveyPlan, chunk_name

_MODES = {8: "L", 16: "I;16"}


def read_surveyed(shelf: Shelf, spot: Spot, scene: SceneFile, path: str) -> SurveyedMap | None:
    """Its tiles are arrays, so they count by their bytes, and not as the pack's cells."""
    _check_scene(spot, scene)
    return shelf.open(spot.at("map", "survey"), path, "scene", partial(_survey, shelf))


def _survey(shelf: Shelf, spot: Spot, data: bytes) -> SurveyedMap | None:
    plan = spot.read(parse_file(data), SurveyFile)
    _check_plan(spot, plan)
    width, height = (count * CHUNK for count in plan.chunks)
    cells = (width // 2, height // 2)
    shelf.spend(spot.at("chunks"), size=2 * width * height)

    def grid(key: str, size: tuple[int, int], bits: int) -> NDArray[Any] | None:
        if (path := getattr(plan, key)) is None:
            return np.zeros(size[::-1], f"u{bits // 8}")
        return shelf.open(spot.at(key), path, "tileset", partial(_grid, size, bits))

    heights, water = grid("heights", (cells[0] + 1, cells[1] + 1), 16), grid("water", cells, 16)
    attributes, ground = (grid(key, (width, height), 8) for key in ("attributes", "ground"))
    if heights is None or water is None or attributes is None or ground is None:
        return None
    files = filter(None, (plan.heights, plan.attributes, plan.ground, plan.water))
    key = xxh3_128_hexdigest(b"".join((data, *(shelf.sources[path] for path in files))))
    survey = Survey(
        plan=plan, heights=heights, attributes=attributes, ground=ground, water=water, key=key
    )
    return SurveyedMap(width=width, height=height, floor_tile=0, wall_tile=0, surveyed=survey)


def _check_scene(spot: Spot, scene: SceneFile) -> None:
    """What stands at level 0 cannot be drawn on a survey."""
    instead = 'a survey has none of these: place a model under "look"'
    spot.at("look", "props").require(not (scene.look and scene.look.props), instead)
    spot.at("land").require(scene.land is None, 'a scene with a survey has no "land"')
    for index, entity in enumerate(scene.entities):
        for key in ("portal", "seat", "chest"):
            spot.at("entities", index, key).require(not getattr(entity, key), instead)


def _check_plan(spot: Spot, plan: SurveyPlan) -> None:
    spot.at("layers").distinct("number", [layer.number for layer in plan.layers])
    names = {chunk_name(chunk) for chunk in _chunks(*plan.chunks)}
    for key, pictures in (("shadows", plan.shadows), ("minimaps", plan.minimaps)):
        for name in pictures or ():
            spot.at(key, name).require(name in names, "the survey has no such chunk")
    spot.at("atmosphere", "sunWay").require(any(plan.atmosphere.sun_way), "it has no length")


def _chunks(columns: int, rows: int) -> Iterator[tuple[int, int]]:
    return ((column, row) for column in range(columns) for row in range(rows))


def _grid(size: tuple[int, int], bits: int, _: Spot, data: bytes) -> NDArray[Any]:
    """Nothing is inflated until the size is known to be right."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=["PNG"])
        if (image.size, image.mode) == (size, _MODES[bits]):
            return np.asarray(image)
        cause = (
            f"expected {size[0]}×{size[1]} pixels of {bits}-bit grey, "
            f"got {image.width}×{image.height} of the mode {image.mode}"
        )
    except UnidentifiedImageError:
        cause = "it is not a PNG picture"
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        cause = f"the picture is damaged ({error})"
    raise Invalid([((), cause)])
