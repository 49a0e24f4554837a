"""How a map's ground and water look, as the keys of a survey."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image

from content.metin2 import grids, units
from content.metin2.cargo import Cargo
from content.metin2.chunks import Chunks
from content.metin2.client import Client
from content.metin2.settings import Setting, Texture, read_texture_set
from domain.land.survey_definitions import MAX_FAR, Grain, chunk_name

_RIPPLES = "d:/ymir work/special/water/{:02}.dds"
_RIPPLE_FRAMES = 30
_STAND_INS: tuple[tuple[str, Grain, tuple[int, int, int]], ...] = (
    ("snow|ice", "sand", (222, 228, 236)),
    ("lava|flame", "rock", (120, 48, 28)),
    ("black", "sand", (84, 80, 82)),
    ("grass|moss|forest", "grass", (100, 118, 68)),
    ("sand|beach|desert", "sand", (178, 160, 122)),
    ("tile|brick|road|floor", "paving", (146, 138, 126)),
    ("stone|rock|cliff", "rock", (122, 117, 112)),
    ("", "soil", (140, 116, 86)),
)
"""By a word in a texture's name, what is drawn without it."""


def hexadecimal(colour: Iterable[float]) -> str:
    """From shares of red, green and blue."""
    return "#" + "".join(f"{round(255 * min(max(share, 0), 1)):02x}" for share in colour)


def ground_look(client: Client, cargo: Cargo, setting: Setting, chunks: Chunks) -> dict[str, Any]:
    textures = _texture_set(client, setting.texture_set)
    counts = np.bincount(chunks.ground.ravel())
    layers = []
    for number in (np.flatnonzero(counts[1:]) + 1).tolist():
        if textures is None or number in textures:
            layers.append(_layer(cargo, number, (textures or {}).get(number)))
        else:
            client.report.note(
                setting.texture_set,
                f"it has no texture {number}, so {counts[number]:,} tiles show a neighbour's",
            )
    for number, texture in (textures or {}).items():
        is_used = number < len(counts) and counts[number]
        if not is_used and not client.resolver.find(texture.path, client.folder):
            client.report.lacks(texture.path, "no tile uses it")
    client.report.layers = len(layers if textures is None else textures)
    return {
        "layers": layers,
        "visible": setting.terrain_visible,
        **_chunk_pictures(client, cargo, chunks),
        "ripples": _ripples(client, cargo) if chunks.water.any() else [],
    }


def _texture_set(client: Client, name: str) -> dict[int, Texture] | None:
    path = client.resolver.find(name) or client.resolver.find(f"textureset/{name}")
    if path := path or client.resolver.find(name, client.folder):
        return read_texture_set(client.read(path))
    client.report.lacks(name, "the ground has colours of our own")
    return None


def _layer(cargo: Cargo, number: int, texture: Texture | None) -> dict[str, Any]:
    stem = re.split(r"[/\\]", texture.path.lower())[-1] if texture else ""
    grain, colour = next((g, c) for words, g, c in _STAND_INS if re.search(words, stem))
    # Two missing textures of one kind are still told apart.
    shade = (0.82 + 0.09 * (number * 2 % 5)) / 255
    layer: dict[str, Any] = {
        "number": number,
        "grain": grain,
        "colour": hexadecimal(c * shade for c in colour),
    }
    if texture:
        layer["repeats"] = [_tame(units.repeats(scale)) for scale in texture.scale]
        layer["offset"] = [texture.offset[0] % 1, -texture.offset[1] % 1]
        if picture := cargo.find_image(texture.path, f"{grain} of our own stands in"):
            mean = np.asarray(picture.image.resize((1, 1), Image.Resampling.BOX))[0, 0, :3]
            layer |= {"texture": picture.file, "colour": hexadecimal(mean / 255)}
    return layer


def _tame(value: float) -> float:
    return min(max(value, -MAX_FAR), MAX_FAR)


def _chunk_pictures(client: Client, cargo: Cargo, chunks: Chunks) -> dict[str, dict[str, str]]:
    shadows, minimaps = {}, {}
    for chunk, folder in chunks.folders.items():
        name = chunk_name(chunk)
        raw, drawn, minimap = (
            client.own(f"{folder.name}/{file}")
            for file in ("shadowmap.raw", "shadowmap.dds", "minimap.dds")
        )
        shade = grids.read_shadows(client.read(raw)) if raw else None
        if drawn:
            shadows[name] = cargo.copy_image(drawn).file
        elif shade is not None:
            shadows[name] = cargo.add_image(Image.fromarray(shade))
        else:
            client.report.lacks(folder / "shadowmap.dds", "the chunk has no baked shadow")
        if minimap:
            minimaps[name] = cargo.copy_image(minimap).file
        else:
            client.report.lacks(folder / "minimap.dds", "its map is drawn from its layers")
    return {"shadows": shadows, "minimaps": minimaps}


def _ripples(client: Client, cargo: Cargo) -> list[str]:
    names = [_RIPPLES.format(frame + 1) for frame in range(_RIPPLE_FRAMES)]
    if not any(map(client.resolver.find, names)):
        client.report.lacks(names[0], "water of our own stands in for all its frames")
        return []
    frames = (cargo.find_image(name, "that frame of the water is skipped") for name in names)
    return [frame.file for frame in frames if frame]
