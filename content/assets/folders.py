"""Finding a pack's folder again from a save.

A save holds no path. Whenever a pack with assets is read from a folder, that folder is noted in
the user's own data, under a hash of the pack. So only a folder that the user named is ever read,
or one that lies beside the save and has the same manifest.
"""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from content.files import MANIFEST
from domain.space.assets import Assets

_MOST_NOTES = 500
_MOST_NEIGHBOURS = 500

_known: dict[str, Path | None] = {}
"""This process's own, which are enough where nothing can be written."""
readings: Counter[Path] = Counter()
"""How often each folder's pack has been read. The window reads it again after any edit."""


def remember(assets: Assets, folder: Path) -> None:
    """A folder with another manifest serves this process only. No failure here stops a game."""
    _known[assets.key] = folder = folder.resolve()
    readings[folder] += 1
    with suppress(OSError):
        if _fits(folder, assets):
            notes = _notes()
            notes.mkdir(parents=True, exist_ok=True)
            (notes / assets.key).write_bytes(os.fsencode(folder))
            for old in sorted(notes.iterdir(), key=os.path.getmtime)[:-_MOST_NOTES]:
                old.unlink()


def folder_of(assets: Assets) -> Path | None:
    if assets.key not in _known:
        _known[assets.key] = None
        with suppress(OSError):
            _known[assets.key] = Path(os.fsdecode((_notes() / assets.key).read_bytes()))
    return _known[assets.key]


def settle(shown: Assets, latest: Assets | None, save: Path) -> None:
    """An earlier moment is drawn from the folder of the save's latest pack, where that is known."""
    latest = latest or shown
    noted = (x for x in map(folder_of, (latest, shown)) if x and os.path.isfile(x / MANIFEST))
    _known[shown.key] = next(chain(noted, _beside(save, latest)), None)


def _beside(save: Path, assets: Assets) -> Iterator[Path]:
    from content.sources import shipped_packs

    folders = [*shipped_packs().values(), save.parent]
    with suppress(OSError):
        others = islice(save.parent.iterdir(), _MOST_NEIGHBOURS)
        folders += sorted(other for other in others if not other.is_symlink())
    yield from (folder.resolve() for folder in folders if _fits(folder, assets))


def _fits(folder: Path, assets: Assets) -> bool:
    file = folder / MANIFEST
    with suppress(OSError):
        if file.is_file() and file.stat().st_size == len(assets.manifest):
            return file.read_bytes() == assets.manifest
    return False


def _notes() -> Path:
    from platformdirs import user_data_path

    return user_data_path("everwhen", appauthor=False) / "pack-folders"
