"""A map's environment, as the atmosphere of a survey."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from content.metin2.cargo import Cargo
from content.metin2.client import Client
from content.metin2.environment import Clouds, Fog, read_environment
from content.metin2.looks import hexadecimal
from content.metin2.units import METRES, metres

_OUR_CLOUDS = "clouds of our own stand in"
_BRIGHTEST = 16


def atmosphere(client: Client, cargo: Cargo, name: str) -> dict[str, Any]:
    name = name or f"{client.name[-2:]}.msenv"
    if not (path := _find(client, name)):
        client.report.lacks(name, "a clear day of our own stands in")
        return {"clouds": {}}
    found = read_environment(client.read(path))
    for feature in found.ignored:
        client.report.note(path, f"not drawn: its {feature}")
    keys: dict[str, Any] = {
        key: [round(min(max(factor, 0), _BRIGHTEST), 4) for factor in light]
        for key, light in (("sun", found.sun), ("ambient", found.ambient))
    }
    if length := math.hypot(*found.direction):
        keys["sunWay"] = [round(-along / length, 6) for along in found.direction]
    if found.fog:
        keys["fog"] = _fog(found.fog)
    for key, bands in (("upper", found.upper), ("lower", found.lower)):
        if bands:
            keys[key] = [[hexadecimal(top), hexadecimal(bottom)] for top, bottom in bands]
    pictures = {
        face: cargo.find_image(virtual, "the sky's gradient stands in")
        for face, virtual in found.faces.items()
    }
    keys["faces"] = {face: picture.file for face, picture in pictures.items() if picture}
    if sides := [x.image for face, x in pictures.items() if x and face not in ("up", "down")]:
        # The gradient was never seen, and may be black. It is drawn if the pictures are lost.
        keys["upper"] = _bands_like(sides)
    elif found.faces and not np.any(found.upper):
        keys.pop("upper", None)
    if found.faces and not keys["faces"]:
        # The clouds of such a sky were in its pictures.
        keys["clouds"] = {}
    elif found.clouds:
        keys["clouds"] = _clouds(cargo, found.clouds)
    return keys


def _find(client: Client, name: str) -> Path | None:
    resolver = client.resolver
    return resolver.find(name, client.folder) or resolver.find(f"d:/ymir work/environment/{name}")


def _bands_like(sides: Sequence[Image.Image]) -> list[list[str]]:
    rows = np.mean([np.asarray(x.resize((1, 8), Image.Resampling.BOX)) for x in sides], axis=0)
    colours = [hexadecimal(row[0, :3] / 255) for row in rows[:4]]
    return [[top, bottom] for top, bottom in pairwise(colours)]


def _fog(fog: Fog) -> dict[str, Any]:
    if fog.density:
        return {"colour": hexadecimal(fog.colour), "density": min(fog.density / METRES, 1)}
    near = min(max(metres(fog.near), 0), 100_000)
    return {"colour": hexadecimal(fog.colour), "near": near, "far": max(metres(fog.far), near + 1)}


def _clouds(cargo: Cargo, clouds: Clouds) -> dict[str, Any]:
    if not (picture := cargo.find_image(clouds.texture, _OUR_CLOUDS)):
        return {}
    return {
        "texture": picture.file,
        "span": [metres(side) for side in clouds.span],
        "height": abs(metres(clouds.height)),
        "drift": [min(max(speed, -1), 1) for speed in clouds.speed],
        "colour": hexadecimal(clouds.colour),
    }
