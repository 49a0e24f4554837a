"""A client's models and their textures, as a pack's assets."""

import os
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from xxhash import xxh3_64_hexdigest

from content.assets.images import as_png
from content.assets.model import Material, Model
from content.assets.store import asset_files, load_model
from content.assets.writing import write_glb
from content.metin2.files import BadFile, read
from content.metin2.units import METRES
from content.shelf import Unreadable

Find = Callable[[str], Path | None]
"""Where a name in the file that is being converted leads."""

_LIKELY_METRES = (0.02, 1000)


class Converted(NamedTuple):
    entry: dict[str, Any]
    """For the catalogue of assets."""
    files: dict[str, bytes]
    """By path in the pack. A texture is named after its bytes, so that models share it."""
    missing: list[str]
    notes: list[str]

    def texture(self, name: str, find: Find, data: bytes | None = None) -> str | None:
        """Add a texture and give its path, or else report it."""
        try:
            if data is None:
                if (path := find(name)) is None:
                    self.missing.extend({name} - set(self.missing))
                    return None
                data = read(path).data
            packed = f"textures/{xxh3_64_hexdigest(data)}.png"
            self.files[packed] = _as_png(data)
        except BadFile as error:
            self.note(str(error))
        except Unreadable as error:
            self.note(f"{name}: {error}.")
        else:
            return packed
        return None

    def note(self, text: str) -> None:
        self.notes.extend({text} - set(self.notes))


_as_png = lru_cache(maxsize=32)(as_png)


def read_beside(path: Path, scale: float | None = None, up: str | None = None) -> Model:
    """A user's own conversion: glTF in metres with y up, or OBJ in centimetres with z up.

    It may name files in its own folder and below.
    """
    usual = (METRES, "z") if path.suffix.lower() == ".obj" else (1.0, "y")
    real = Path(os.path.realpath(path))
    try:
        return load_model(asset_files(real.parent), real.name, scale or usual[0], up or usual[1])
    except Unreadable as error:
        raise BadFile(str(path), str(error)) from None


def pack_model(model: Model, id_: str, find: Find) -> Converted:
    file, box = f"models/{id_}.glb", model.box()
    entry = {"file": file, "box": box.round(3).tolist()}
    result = Converted(entry, {}, [name for name, _ in model.missing], [])
    uris = {}
    for name in dict.fromkeys(part.material.texture for part in model.parts):
        if name and (packed := result.texture(name, find, model.images.get(name))):
            uris[name] = f"../{packed}"
    parts = [
        x._replace(material=_flat(x.material)) if x.material.texture not in uris else x
        for x in model.parts
    ]
    result.files[file] = write_glb(parts, uris)
    if not _LIKELY_METRES[0] <= (size := (box[1] - box[0]).max()) <= _LIKELY_METRES[1]:
        result.note(f"it is {size:.4g} m across, so its units may be wrong")
    return result


def _flat(material: Material) -> Material:
    """A shade of stone for each texture that is missing, so that a building keeps its details."""
    if material.texture is None and material.colour != Material().colour:
        return material
    chance = zlib.crc32((material.texture or "").lower().encode(errors="replace"))
    light, warmth = 0.16 + chance % 16 / 70, (chance >> 4) % 8 / 28
    colour = (light * (1 + warmth), light, light * (0.9 - warmth), 1.0)
    return material._replace(texture=None, colour=colour)
