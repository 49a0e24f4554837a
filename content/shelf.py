"""A pack's files, fetched by path and kept within its limits."""

from collections.abc import Callable
from typing import Any, TypeVar

from content.doubts import FileKind
from content.invalid import Invalid
from content.json_text import parse_json
from content.problems import Notes, Problem, Spot

MAX_PACK_BYTES = 64 * 2**20
MAX_PACK_CELLS = 2**22

_T = TypeVar("_T")


class Unreadable(Exception):
    """Why a file of the pack cannot be had."""


class TooLarge(Exception):
    """The pack has passed a limit, and no more of it is read."""


def parse_file(data: bytes) -> Any:
    """A pack's JSON, without the key that tells an editor its schema."""
    value = parse_json(data)
    if isinstance(value, dict) and isinstance(value.get("$schema"), str):
        del value["$schema"]
    return value


class Shelf:
    def __init__(self, read_file: Callable[[str], bytes]) -> None:
        self._read_file = read_file
        self._bytes = self._cells = 0
        self.problems: list[Problem] = []
        self.notes = Notes()
        self.sources = self.notes.sources

    def spot(self, path: str) -> Spot:
        return Spot(self.problems, path, (), self.notes)

    def open(
        self, named_at: Spot, path: str, kind: FileKind, parse: Callable[[Spot, bytes], _T]
    ) -> _T | None:
        """What `parse` makes of a file. It may note faults, or raise `Invalid`."""
        known, spot, value = len(self.problems), self.spot(path), None
        try:
            if path not in self.sources:
                self.sources[path] = self._read_file(path)
            # A shared map counts once for each scene, since it is read and checked for each.
            self.spend(named_at, size=len(self.sources[path]))
            value = parse(spot, self.sources[path])
        except Unreadable as error:
            named_at.fault(str(error) if named_at == spot else f"{path}: {error}")
        except Invalid as error:
            spot.faults(error)
        # A table is read without its faulty rows. Any other file is read whole, or not at all.
        if len(self.problems) > known and (value is None or kind.endswith("table")):
            self.notes.doubts.add(kind, self.sources.get(path), path)
        return value

    def spend(self, spot: Spot, *, size: int = 0, cells: int = 0) -> None:
        """Count bytes, as read or once inflated, and map cells."""
        self._bytes += size
        self._cells += cells
        if self._bytes > MAX_PACK_BYTES:
            spot.fault(f"the pack is larger than the limit of {MAX_PACK_BYTES >> 20} MiB")
            raise TooLarge
        if self._cells > MAX_PACK_CELLS:
            spot.fault(f"with this map, the pack passes the limit of {MAX_PACK_CELLS:,} cells")
            raise TooLarge
