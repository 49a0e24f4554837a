"""A folder of saves, under the names that a player gives them."""

import os
import re
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from domain.errors import EverwhenError
from storage import moving
from storage.errors import WriteFailed

SUFFIX = ".everwhen"

_MOST_BYTES = 200
"""File systems allow 255, and side files add to the name."""
_UNSAFE = re.compile(
    r'[<>:"/\\|?*%]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).', re.IGNORECASE
)
"""What some system would take for a path, a hidden file or a device; and the escape itself."""


class BadName(EverwhenError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Entry(NamedTuple):
    name: str
    path: Path
    played: float
    """When it was last written, in seconds since the epoch."""
    stamp: str
    """It changes with what the save holds, and not with its name."""


class Library:
    def __init__(self, folder: Path) -> None:
        """It also lists a save that lies beside the folder and has its name."""
        self.folder = folder

    def entries(self) -> list[Entry]:
        """The last played first. No save is opened."""
        paths = [self.folder.with_name(self.folder.name + SUFFIX)]
        with suppress(OSError):
            paths += (path for path in self.folder.iterdir() if path.suffix == SUFFIX)
        return sorted(filter(None, map(entry_of, paths)), key=lambda e: (-e.played, e.name))

    def place_for(self, name: str, renaming: Entry | None = None) -> Path:
        """Where a save of that name would go. Names that differ only in case are one name."""
        name = unicodedata.normalize("NFC", name).strip()
        if not name or any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in name):
            raise BadName("blank", "A save's name is one line of text.")
        if len(_escaped(name).encode()) > _MOST_BYTES:
            raise BadName("long", "That name is too long.")
        if _folded(name) in self._taken(renaming):
            raise BadName("taken", f"There is already a save called {name!r}.")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WriteFailed(f"{self.folder} cannot be made: {error.strerror}.") from error
        return self.folder / (_escaped(name) + SUFFIX)

    def unused(self, name: str) -> str:
        """The name with the lowest number after it that makes it new."""
        stem, taken = re.sub(r" \d{1,4}$", "", name), self._taken()
        while len(_escaped(stem).encode()) > _MOST_BYTES - 8:
            stem = stem[:-1]
        names = (f"{stem} {number}" for number in count(1 + (_folded(stem) in taken)))
        return next(name for name in names if _folded(name) not in taken)

    def rename(self, entry: Entry, name: str) -> Path:
        target = self.place_for(name, entry)
        if target != entry.path:
            moving.rename(entry.path, target)
        return target

    def duplicate(self, entry: Entry) -> Path:
        moving.duplicate(entry.path, target := self.place_for(self.unused(entry.name)))
        return target

    def _taken(self, but: Entry | None = None) -> set[str]:
        return {_folded(e.name) for e in self.entries() if but is None or e.path != but.path}


def entry_of(path: Path) -> Entry | None:
    try:
        stat = os.stat(path)
    except OSError:
        return None
    played, marks = stat.st_mtime, [stat.st_ino, stat.st_size, stat.st_mtime_ns]
    with suppress(OSError):
        if (log := os.stat(f"{path}-wal")).st_size:
            played, marks = max(played, log.st_mtime), [*marks, log.st_size, log.st_mtime_ns]
    return Entry(name_of(path), path, played, "-".join(f"{mark:x}" for mark in marks))


def name_of(path: Path) -> str:
    stem = os.fsencode(path.stem).decode(errors="replace")
    return unquote(stem) if _escaped(unquote(stem)) == stem else stem


def _escaped(name: str) -> str:
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
