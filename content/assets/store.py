"""Reading a pack's assets, each from inside its folder and nowhere else."""

import posixpath
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from content.assets.folders import folder_of, readings
from content.assets.sounds import check_sound
from content.shelf import Unreadable
from content.sources import MAX_ASSET_BYTES, files_of
from domain.space.assets import Assets

if TYPE_CHECKING:
    from PIL.Image import Image

    from content.assets.model import Model

_T = TypeVar("_T")
_MOST_TOLD = 5


def asset_files(folder: Path) -> Callable[[str], bytes]:
    return files_of(folder, MAX_ASSET_BYTES)


def load_model(
    read_file: Callable[[str], bytes], path: str, scale: float = 1, up: str = "y"
) -> "Model":
    from content.assets.reading import read_model

    def fetch(name: str) -> bytes:
        found = posixpath.join(posixpath.dirname(path), name.replace("\\", "/"))
        found = posixpath.normpath(found)
        if ":" in found or "\0" in found or found.split("/")[0] in ("", ".."):
            raise Unreadable("the path leads out of the pack")
        return read_file(found)

    return read_model(read_file(path), posixpath.splitext(path)[1].lower(), fetch, scale, up)


class Store:
    """Gives None for what cannot be had, and says so once on stderr. Any thread may use it."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._told: set[str] = set()
        self._stamps: dict[Path, int | None] = {}
        self._reading = self._revision = 0

    def revision(self) -> int:
        """It rises when the pack is read again and a file that was asked for has changed."""
        if self.folder and readings[self.folder] != self._reading:
            self._reading = readings[self.folder]
            if any(_stamp(path) != stamp for path, stamp in list(self._stamps.items())):
                self._stamps, self._told, self._revision = {}, set(), self._revision + 1
        return self._revision

    def read(self, path: str) -> bytes | None:
        return self._attempt(path, lambda read_file: read_file(path))

    def image(self, path: str) -> "Image | None":
        data = self.read(path)
        return None if data is None else self.decoded(path, data)

    def decoded(self, name: str, data: bytes) -> "Image | None":
        from content.assets.images import decode_image

        return self._attempt(name, lambda _: decode_image(data))

    def sound(self, path: str) -> bytes | None:
        def checked(read_file: Callable[[str], bytes]) -> bytes:
            check_sound(path, data := read_file(path))
            return data

        return self._attempt(path, checked, "Our own sound, if there is one, is played.")

    def model(self, path: str, scale: float = 1, up: str = "y") -> "Model | None":
        model = self._attempt(path, lambda read_file: load_model(read_file, path, scale, up))
        for name, cause in model.missing if model else ():
            self._tell(f"{name!r}, which a model names: {cause}. A flat colour is drawn.")
        return model

    def _attempt(
        self,
        path: str,
        load: Callable[[Callable[[str], bytes]], _T],
        instead: str = "A stand-in is drawn.",
    ) -> _T | None:
        if self.folder is None or not self.folder.is_dir():
            self._tell(
                "The folder with this pack's models and textures cannot be found, so stand-ins "
                "are drawn. If it has moved, name it with --pack."
            )
            return None
        folder, read_file = self.folder, asset_files(self.folder)

        def stamped(name: str) -> bytes:
            self._stamps[folder / name] = _stamp(folder / name)
            return read_file(name)

        try:
            return load(stamped)
        except Unreadable as error:
            self._tell(f"{self.folder / path}: {error}. {instead}")
            return None

    def _tell(self, text: str) -> None:
        if text not in self._told and len(self._told) <= _MOST_TOLD:
            self._told.add(text)
            more = f"More assets cannot be had. `everwhen check {self.folder}` lists them."
            print(more if len(self._told) > _MOST_TOLD else text, file=sys.stderr)


def _stamp(path: Path) -> int | None:
    try:
        return path.lstat().st_mtime_ns
    except OSError:
        return None


def store_of(assets: Assets | None) -> Store:
    return _store(assets and folder_of(assets))


_store = lru_cache(maxsize=8)(Store)
