"""Where a pack's files come from: a folder, or the packs that ship with Everwhen."""

import errno
import os
import stat
from collections.abc import Callable
from importlib import resources
from pathlib import Path

from content.assets.folders import remember
from content.files import MANIFEST
from content.invalid import suggest
from content.pack import Pack, Unreadable, examine, load
from content.problems import Report
from domain.errors import EverwhenError

DEFAULT_PACK = "the-borrowed-hour"
MAX_FILE_BYTES = 16 * 2**20
MAX_ASSET_BYTES = 128 * 2**20
_MOST_HINTS = 10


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
    loaded = load(str(pack), files_of(pack))
    if loaded.content.assets:
        remember(loaded.content.assets, find_pack(pack))
    return loaded


def check_pack(pack: str | os.PathLike[str]) -> Report:
    return examine(files_of(pack), files_of(pack, MAX_ASSET_BYTES))


def files_of(pack: str | os.PathLike[str], most: int = MAX_FILE_BYTES) -> Callable[[str], bytes]:
    root = find_pack(pack).resolve()
    misses: list[str] = []

    def read_file(name: str) -> bytes:
        path = Path(os.path.realpath(root / name))
        if not path.is_relative_to(root):
            raise Unreadable("the file is a link that leads out of the pack")
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a plain file")
            if status.st_size > most:
                raise Unreadable(f"the file is larger than the limit of {most >> 20} MiB")
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            misses.append(name)
            others = (file.relative_to(root).as_posix() for file in root.glob("*/*"))
            hint = suggest(name, others) if "/" in name and len(misses) <= _MOST_HINTS else ""
            raise Unreadable(f"there is no such file{hint}") from None
        except OSError as error:
            if error.errno == errno.ELOOP:
                raise Unreadable("the file is a link in a cycle of links") from None
            raise Unreadable(f"the file cannot be read: {error.strerror}") from error

    return read_file
