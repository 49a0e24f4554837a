"""Finding a pack's folder again from a save.

A save holds no path. Whenever a pack with assets is read from a folder, that folder is noted in
the user's own data, under a hash of the pack. So only a folder that the user named is ever read,
or one that lies beside the save and has the same manifest.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from content.files import MANIFEST
from domain.space.assets import Assets

_MOST_NOTES = 500
_MOST_NEIGHBOURS = 500

_known: dict[str, Path] = {}
"""This process's own, which are enough where nothing can be written."""


def remember(assets: Assets, folder: Path) -> None:
    """Notes that cannot be kept never stop a game."""
    _known[assets.key] = folder = folder.resolve()
    with suppress(OSError):
        notes = _notes()
        notes.mkdir(parents=True, exist_ok=True)
        (notes / assets.key).write_bytes(os.fsencode(folder))
        for old in sorted(notes.iterdir(), key=os.path.getmtime)[:-_MOST_NOTES]:
            old.unlink()


def folder_of(assets: Assets) -> Path | None:
    if assets.key not in _known:
        with suppress(OSError, ValueError):
            noted = Path(os.fsdecode((_notes() / assets.key).read_bytes()))
            if (noted / MANIFEST).is_file():
                _known[assets.key] = noted
    return _known.get(assets.key)


def settle(shown: Assets, latest: Assets | None, save: Path) -> None:
    """An earlier moment is drawn from the folder of the save's latest pack, where that is known."""
    latest = latest or shown
    folder = folder_of(latest) or folder_of(shown) or next(_beside(save, latest), None)
    if folder:
        _known[shown.key] = folder


def _beside(save: Path, assets: Assets) -> Iterator[Path]:
    from content.sources import shipped_packs

    folders = [*shipped_packs().values(), save.parent]
    with suppress(OSError):
        folders += sorted(x for x in islice(save.parent.iterdir(), _MOST_NEIGHBOURS) if x.is_dir())
    for folder in folders:
        with suppress(OSError):
            file = folder / MANIFEST
            fits = file.is_file() and file.stat().st_size == len(assets.manifest)
            if fits and not folder.is_symlink() and file.read_bytes() == assets.manifest:
                yield folder.resolve()


def _notes() -> Path:
    from platformdirs import user_data_path

    return user_data_path("everwhen", appauthor=False) / "pack-folders"
