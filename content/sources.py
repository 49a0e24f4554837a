"""Where a pack's files come from: a folder, or the packs that ship with Everwhen."""

import os
from importlib import resources
from pathlib import Path

from content.files import MANIFEST
from content.pack import Pack, Unreadable, load
from content.strict import suggest
from domain.errors import EverwhenError

DEFAULT_PACK = "the-borrowed-hour"
MAX_FILE_BYTES = 16 * 2**20


def shipped_packs() -> dict[str, Path]:
    folder = Path(str(resources.files("content") / "packs"))
    return {path.parent.name: path.parent for path in sorted(folder.glob(f"*/{MANIFEST}"))}


def find_pack(pack: str | os.PathLike[str]) -> Path:
    path, shipped = Path(pack), shipped_packs()
    if os.path.isdir(path):
        return path
    if str(pack) in shipped:
        return shipped[str(pack)]
    if os.path.exists(path):
        raise EverwhenError(f"{path} is a file. A pack is the folder that holds {MANIFEST}.")
    hint = suggest(pack, shipped) or f" (shipped: {', '.join(shipped)})"
    raise EverwhenError(f"There is no pack folder or shipped pack called {pack}{hint}.")


def read_pack(pack: str | os.PathLike[str] = DEFAULT_PACK) -> Pack:
    """Load a folder or a shipped pack, or raise `PackError` with every fault in it."""
    root = find_pack(pack).resolve()

    def read_file(name: str) -> bytes:
        path = Path(os.path.realpath(root / name))
        if not path.is_relative_to(root):
            raise Unreadable("the file is a link that leads out of the pack")
        try:
            if not path.is_file():
                raise Unreadable("there is no such file")
            if path.stat().st_size > MAX_FILE_BYTES:
                raise Unreadable(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
            return path.read_bytes()
        except OSError as error:
            raise Unreadable(f"the file cannot be read: {error.strerror}") from error

    return load(str(pack), read_file)
