"""The main script of a stand-alone game. It opens the one pack that the game carries."""

import ctypes
import os
import sys
from collections.abc import Sequence
from importlib.machinery import FrozenImporter, ModuleSpec
from importlib.resources.readers import FileReader
from pathlib import Path
from types import SimpleNamespace
from typing import Any


def _data_folder() -> Path:
    beside = Path(sys.executable).resolve().parent
    return (beside.parent / "Resources" if sys.platform == "darwin" else beside) / "data"


def _place_modules_in(data: Path) -> None:
    """Frozen modules have no folder. Give each the one that it would have if installed in `data`,
    where its package's other files are, so that `__file__` and `importlib.resources` find those.
    """
    importer: Any = FrozenImporter
    find_frozen = importer.find_spec

    def find_spec(name: str, path: Sequence[str] | None = None, target: Any = None) -> Any:
        spec: ModuleSpec | None = find_frozen(name, path, target)
        if spec:
            place = data.joinpath(*name.split("."))
            if spec.submodule_search_locations is not None:
                spec.submodule_search_locations = [str(place)]
                place /= "__init__"
            spec.origin = spec.loader_state.filename = f"{place}.py"
        return spec

    def get_resource_reader(name: str) -> FileReader:
        loader: Any = SimpleNamespace(path=find_spec(name).origin)
        return FileReader(loader)

    importer.find_spec, importer.get_resource_reader = find_spec, get_resource_reader
    sys.path.append(str(data))  # For `importlib.metadata`.
    sys.dont_write_bytecode = True  # Alembic loads the migrations from their source.


def _load_sqlite() -> None:
    """The module `_sqlite3` finds it only if it is loaded already."""
    try:
        ctypes.CDLL("libsqlite3.so.0", ctypes.RTLD_GLOBAL)
    except OSError:
        sys.exit("This needs SQLite. On Debian or Ubuntu: sudo apt-get install libsqlite3-0")


def _restart_in_utf8() -> None:
    """A frozen Python names files in the locale's encoding, which may have no Japanese."""
    if sys.getfilesystemencoding() != "utf-8" and os.environ.get("LC_ALL") != "C.UTF-8":
        os.execve(sys.executable, sys.argv, os.environ | {"LC_ALL": "C.UTF-8"})


def launch() -> None:
    if sys.platform == "linux":
        _restart_in_utf8()
        _load_sqlite()
    _place_modules_in(_data_folder())
    from content.sources import shipped_packs
    from everwhen.__main__ import main

    (pack,) = shipped_packs().values()
    sys.argv[1:1] = ["play", "--pack", str(pack)]
    main()


if __name__ == "__main__":
    launch()
