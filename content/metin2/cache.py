"""Decoded models, kept between imports. The folder can be deleted at any time."""

import io
import os
import zlib
from contextlib import suppress
from functools import cache
from importlib import resources
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np
import orjson
from platformdirs import user_cache_path
from xxhash import xxh3_128

from content.assets.model import Material, Model, Part
from content.metin2.files import Source

_ARRAYS = ("positions", "triangles", "normals", "uvs", "colours")


def default_cache() -> Path:
    return Path(os.environ.get("EVERWHEN_CACHE") or user_cache_path("everwhen")) / "metin2"


@cache
def _reader() -> bytes:
    """Its code is part of every key, so that no entry outlives a change to it."""
    files = (resources.files(__package__) / "granny").iterdir()
    return b"".join(sorted(file.read_bytes() for file in files if file.name.endswith(".py")))


class ModelCache:
    """An entry that is damaged is a miss, and one that cannot be written is done without."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def key(self, source: Source) -> str:
        return xxh3_128(_reader() + source.encoding.encode() + source.data).hexdigest()

    def get(self, key: str) -> Model | None:
        try:
            data = (self._folder / key).read_bytes()
        except OSError:
            return None
        if data[:4] != _checksum(data[4:]):
            return None
        with np.load(io.BytesIO(data[4:])) as arrays:
            materials, names, missing = orjson.loads(arrays["index"].tobytes())
            parts = (
                Part(
                    material=Material(texture, tuple(colour), *flags),
                    **{name: arrays.get(f"{name}{number}") for name in _ARRAYS},
                )
                for number, (texture, colour, *flags) in enumerate(materials)
            )
            images = {name: arrays[f"image{n}"].tobytes() for n, name in enumerate(names)}
            return Model(tuple(parts), images, tuple(map(tuple, missing)))

    def put(self, key: str, model: Model) -> None:
        index = [[tuple(part.material) for part in model.parts], list(model.images), model.missing]
        arrays: dict[str, Any] = {"index": np.frombuffer(orjson.dumps(index), np.uint8)}
        for number, data in enumerate(model.images.values()):
            arrays[f"image{number}"] = np.frombuffer(data, np.uint8)
        for number, part in enumerate(model.parts):
            held = {f"{name}{number}": getattr(part, name) for name in _ARRAYS}
            arrays |= {name: array for name, array in held.items() if array is not None}
        np.savez(buffer := io.BytesIO(), **arrays)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=self._folder, delete=False) as file:
                file.write(_checksum(buffer.getvalue()) + buffer.getvalue())
            os.replace(file.name, self._folder / key)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)
