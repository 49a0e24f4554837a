"""The files that one import may read: a map's folder, and the assets around it."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from content.invalid import quote
from content.metin2.files import BadFile, Source, read
from content.metin2.report import MapReport
from content.metin2.resolver import Resolver, default_roots
from content.metin2.settings import read_parent
from domain.errors import EverwhenError

_T = TypeVar("_T")
_MOST_HINTS = 3


class Client:
    def __init__(self, folder: Path, roots: Sequence[Path], report: MapReport) -> None:
        if not os.path.isdir(folder):
            raise not_a_map(folder, "is a file" if os.path.exists(folder) else "does not exist")
        self.report = report
        self.name = folder.resolve().name
        self.folder = _with_terrain(folder, report.encoding)
        roots = roots or default_roots(folder)
        self.resolver = Resolver(roots, report.encoding, [self.folder])
        report.roots = [str(root) for root in self.resolver.roots]
        if not roots:
            report.note(folder, "no assets lie beside it; name their folder with --assets")

    def read(self, path: Path) -> Source:
        return read(path, self.report.encoding)

    def own(self, name: str) -> Path | None:
        """A file of the map's folder."""
        return self.resolver.within(self.folder, name)

    def parse(self, name: str, parser: Callable[[Source], _T], instead: str) -> _T | None:
        """A file of the map's folder, which may be absent but must not be damaged."""
        if path := self.own(name):
            return parser(self.read(path))
        self.report.lacks(self.folder / name, instead)
        return None


def not_a_map(folder: Path, cause: str) -> EverwhenError:
    """With the maps that may have been meant: the one around it, or the nearest within it."""
    pattern = "".join(f"[{letter}{letter.upper()}]" for letter in "setting.txt")
    places = [(folder.parent, pattern), *((folder, "*/" * n + pattern) for n in (1, 2, 3))]
    hint = ""
    for place, name in places:
        with suppress(OSError):
            if found := sorted(str(path.parent) for path in islice(place.glob(name), _MOST_HINTS)):
                hint = f" Did you mean {' or '.join(found)}?"
                break
    return EverwhenError(
        f"{folder} {cause}. A map is the folder that holds Setting.txt and chunks such as "
        f"000000.{hint}"
    )


def _with_terrain(folder: Path, encoding: str) -> Path:
    """A map may borrow all its files from a parent, which lies beside it."""
    path = Resolver([], encoding, [folder]).within(folder, "MapProperty.txt")
    if not path or not (parent := read_parent(read(path, encoding))):
        return folder
    above = folder.resolve().parent
    found = Resolver([], encoding, [above]).within(above, parent.replace("\\", "/").split("/")[-1])
    if not found or found == above or not found.is_dir():
        raise BadFile(str(path), f"its parent map {quote(parent)} is not in {above}")
    return found
