"""The files of the pack that is being made."""

from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from numpy.typing import NDArray
from PIL import Image
from xxhash import xxh3_64_hexdigest

from content.assets.images import decode_image
from content.metin2.client import Client
from content.metin2.files import BadFile
from content.shelf import Unreadable

VERSIONS = {"schema_version": "1.0", "content_version": "1"}
_LINE = 130
_SUFFIXES = (".dds", ".tga", ".png", ".jpg")


class Picture(NamedTuple):
    file: str
    """In the pack."""
    image: Image.Image


class Cargo:
    """Each file goes to a scratch folder at once, so that none is held in memory."""

    def __init__(self, client: Client, folder: Path) -> None:
        self._client, self.folder = client, folder
        self.images: dict[str, None] = {}

    def add(self, name: str, data: bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return name

    def add_json(self, name: str, value: dict[str, Any]) -> str:
        return self.add(name, _laid_out(VERSIONS | value) + b"\n")

    def add_grid(self, name: str, grid: NDArray[Any]) -> str:
        return self.add(name, _png(Image.fromarray(grid)))

    def add_by_content(self, folder: str, data: bytes, suffix: str) -> str:
        return self.add(f"{folder}/{xxh3_64_hexdigest(data)}{suffix}", data)

    def add_image(self, image: Image.Image) -> str:
        return self._list(_png(image), ".png")

    def copy_image(self, path: Path) -> Picture:
        source = self._client.read(path)
        try:
            image = decode_image(source.data)
        except Unreadable as error:
            raise source.bad(str(error)) from error
        if (suffix := path.suffix.lower()) in _SUFFIXES:
            return Picture(self._list(source.data, suffix), image)
        return Picture(self.add_image(image), image)

    def find_image(self, virtual: str, instead: str) -> Picture | None:
        """An asset that is absent or damaged is a line in the report."""
        client = self._client
        if not (path := client.resolver.find(virtual, client.folder)):
            client.report.lacks(virtual, instead)
            return None
        try:
            return self.copy_image(path)
        except BadFile as fault:
            client.report.note(fault.name, f"{fault.cause}; {instead}")
            return None

    def _list(self, data: bytes, suffix: str) -> str:
        name = self.add_by_content("textures", data, suffix)
        self.images[name] = None
        return name


def _laid_out(value: Any, indent: bytes = b"\n") -> bytes:
    """JSON with a line for each placement or floor, and not for each number."""
    whole, inner = orjson.dumps(value), indent + b"  "
    if len(whole) <= _LINE or not isinstance(value, dict | list | tuple):
        return whole
    if isinstance(value, dict):
        parts = [orjson.dumps(key) + b": " + _laid_out(x, inner) for key, x in value.items()]
    else:
        parts = [_laid_out(part, inner) for part in value]
    return whole[:1] + inner + (b"," + inner).join(parts) + indent + whole[-1:]


def _png(image: Image.Image) -> bytes:
    image.save(buffer := BytesIO(), "PNG", compress_level=4)
    return buffer.getvalue()
