"""From the virtual paths by which a client's files name each other to files on disk."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from content.metin2 import DEFAULT_ENCODING
from domain.errors import EverwhenError

ANCHORS = ("ymir work", "textureset", "property", "sound")
"""The folders at which a virtual path begins."""
MAX_FILES = 1_000_000
_ANCHOR_DEPTH = 3
"""How far below a root one may lie, as in `pack/Zone/d_/ymir work`."""
_MAX_DEPTH = 32
_WESTERN = {ord(x): n for n in range(128, 160) if (x := bytes([n]).decode("cp1252", "ignore"))}
"""The bytes of the letters that Windows-1252 adds to Latin-1."""


class Conflict(NamedTuple):
    path: str
    used: str
    hidden: str


def key_of(virtual: str) -> str | None:
    """Lower case, with forward slashes and no drive. None if it climbs with `..`."""
    text = unicodedata.normalize("NFC", virtual).lower().replace("\\", "/")
    parts = [part for part in re.sub(r"^[a-z]:", "", text).split("/") if part not in ("", ".")]
    if ".." in parts:
        return None
    anchors = ANCHORS[:1] if ANCHORS[0] in parts else ANCHORS
    start = next((index for index, part in enumerate(parts) if part in anchors), 0)
    # An archive is often unpacked into a folder of its own name: Property/property.
    if parts[start + 1 : start + 2] == parts[start : start + 1]:
        start += 1
    return "/".join(parts[start:])


def default_roots(folder: Path) -> list[Path]:
    """Of a map's folder and the three above it, the nearest that holds a client's folders.

    A map's archive may have some of its own, but the properties are the whole client's.
    """
    folder, holdings = folder.resolve(), {}
    for candidate in (folder, *folder.parents[:3]):
        with suppress(OSError):
            holdings[candidate] = {name.lower() for name in os.listdir(candidate)}
    for wanted in ({"property"}, {*ANCHORS[:3], "d_"}):
        if found := [candidate for candidate, names in holdings.items() if names & wanted]:
            return found[:1]
    return []


class Resolver:
    """Of two files with one virtual path, the later wins.

    Roots come in the order given. Within one, folders come by name, but those with "patch" in
    their name come last. Nothing outside the roots and `folders` is ever found.
    """

    def __init__(
        self, roots: Sequence[Path], encoding: str = DEFAULT_ENCODING, folders: Sequence[Path] = ()
    ) -> None:
        """`folders` are not scanned, but may be searched as `near`."""
        for root in roots:
            if not os.path.isdir(root):
                raise EverwhenError(f"There is no folder of assets at {root}.")
        self.roots = list(dict.fromkeys(root.resolve() for root in roots))
        self.conflicts: list[Conflict] = []
        self.refused: dict[str, str] = {}
        """Links that are not followed and folders that cannot be listed, with the cause."""
        self._bounds = [*self.roots, *(folder.resolve() for folder in folders)]
        self._encoding = encoding
        self._files: dict[str, str] = {}
        self._listings: dict[str, dict[str, str]] = {}
        for root in self.roots:
            for virtual, path in self._scan(str(root), root.name, 0, set()):
                self._register(key_of(virtual) or "", path)

    def __len__(self) -> int:
        return len(self._files)

    def find(self, virtual: str, near: Path | None = None) -> Path | None:
        """A name with no drive is first sought in the folder `near`."""
        key = key_of("/".join(map(self._fold, re.split(r"[/\\]", virtual))))
        if not key:
            return None
        if near and ":" not in virtual and (found := self.within(near, virtual)):
            return found
        return Path(self._files[key]) if key in self._files else None

    def within(self, folder: Path, name: str) -> Path | None:
        """A file or folder below a folder, whatever its case."""
        path = str(folder)
        for part in re.split(r"[/\\]", name):
            if part not in ("", "."):
                if path not in self._listings:
                    self._listings[path] = {self._fold(e.name): e.path for e in self._list(path)}
                path = self._listings[path].get(self._fold(part), "")
                if not path:
                    return None
        return Path(path) if self._is_inside(path) else None

    def under(self, anchor: str) -> list[Path]:
        """The files below one of the anchors, from the lowest priority to the highest."""
        return [Path(path) for key, path in self._files.items() if key.startswith(f"{anchor}/")]

    def _register(self, key: str, path: str) -> None:
        hidden = self._files.pop(key, None)
        if hidden and os.path.realpath(hidden) != os.path.realpath(path):
            self.conflicts.append(Conflict(key, path, hidden))
        self._files[key] = path
        if len(self._files) > MAX_FILES:
            raise EverwhenError(f"The folders of assets hold more than {MAX_FILES:,} files.")

    def _scan(
        self, folder: str, virtual: str, depth: int, linked: set[str]
    ) -> Iterator[tuple[str, str]]:
        anchored = any(part in ANCHORS for part in virtual.lower().split("/"))
        if depth > (_MAX_DEPTH if anchored else _ANCHOR_DEPTH):
            return
        for entry in self._list(folder):
            if entry.is_symlink():
                if not self._is_inside(entry.path) or not os.path.exists(entry.path):
                    continue
                if entry.is_dir():
                    # Each is followed once, so that a cycle ends.
                    if (target := os.path.realpath(entry.path)) in linked:
                        continue
                    linked.add(target)
            name = f"{virtual}/{self._fold(entry.name)}"
            if entry.is_dir():
                yield from self._scan(entry.path, name, depth + 1, linked)
            elif anchored:
                yield name, entry.path

    def _list(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as found:
                return sorted(
                    found, key=lambda e: ("patch" in e.name.lower(), e.name.lower(), e.name)
                )
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self.refused[folder] = f"it cannot be listed: {error.strerror}"
            return []

    def _is_inside(self, path: str) -> bool:
        real = Path(os.path.realpath(path))
        if not (inside := any(real.is_relative_to(bound) for bound in self._bounds)):
            self.refused[path] = "it is a link that leads out of the folders given"
        return inside

    def _fold(self, name: str) -> str:
        """An archive's names may have been unpacked as bytes, or read as if they were Western."""
        if not name.isascii():
            name = unicodedata.normalize("NFC", name)
            is_raw = re.search("[\udc80-\udcff]", name)
            with suppress(UnicodeError):
                data = os.fsencode(name) if is_raw else name.translate(_WESTERN).encode("latin-1")
                name = unicodedata.normalize("NFC", data.decode(self._encoding))
        return name.lower()
