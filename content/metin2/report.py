"""What an import read, what it could not, and how long it took."""

import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from attrs import define, field

Outcome = Literal["converted", "stand-in", "file missing", "id unknown"]


class Gap(NamedTuple):
    """Something that the pack lacks or has in another form, and what is there instead."""

    name: str
    cause: str

    def __str__(self) -> str:
        return f"{self.name}: {self.cause}"


@define
class MapReport:
    map: str
    pack: str
    encoding: str
    roots: list[str] = field(factory=list)
    """The folders of assets, from the lowest priority to the highest."""
    size: tuple[int, int] = (0, 0)
    """In chunks."""
    base_position: tuple[float, float] = (0, 0)
    chunks: int = 0
    layers: int = 0
    most_layers: int = 0
    """In any one chunk."""
    water_cells: int = 0
    blocked_tiles: int = 0
    sounds: int = 0
    spawn: tuple[int, int] = (0, 0)
    objects_by_type: dict[str, Counter[str]] = field(factory=dict)
    """Objects by their type, and then by what became of them."""
    missing: list[str] = field(factory=list)
    """Every file and property id that was looked for and not found. Each has a gap too."""
    gaps: list[Gap] = field(factory=list)
    conflicts: list[dict[str, str]] = field(factory=list)
    """Each has a virtual `path`, the file `used` for it and one that was `hidden`."""
    cache_hits: int = 0
    cache_misses: int = 0
    seconds: dict[str, float] = field(factory=dict)
    _noted: set[Gap] = field(factory=set, init=False, repr=False)

    @property
    def objects(self) -> int:
        return sum(counts.total() for counts in self.objects_by_type.values())

    def count(self, kind: str, outcome: Outcome, objects: int) -> None:
        self.objects_by_type.setdefault(kind, Counter())[outcome] += objects

    def note(self, name: object, cause: str) -> None:
        if (gap := Gap(str(name), cause)) not in self._noted:
            self._noted.add(gap)
            self.gaps.append(gap)

    def lacks(self, name: object, instead: str) -> None:
        if str(name) not in self.missing:
            self.missing.append(str(name))
        self.note(name, f"not found; {instead}")

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds[stage] = round(self.seconds.get(stage, 0) + time.perf_counter() - began, 3)

    def as_json(self) -> dict[str, Any]:
        keys = {
            "map": self.map,
            "pack": self.pack,
            "encoding": self.encoding,
            "roots": self.roots,
            "size": self.size,
            "base_position": self.base_position,
            "chunks": self.chunks,
            "layers": self.layers,
            "most_layers": self.most_layers,
            "water_cells": self.water_cells,
            "blocked_tiles": self.blocked_tiles,
            "objects": self.objects,
            "objects_by_type": {
                kind: dict(counts) for kind, counts in self.objects_by_type.items()
            },
            "sounds": self.sounds,
            "spawn": self.spawn,
            "missing": self.missing,
            "gaps": [gap._asdict() for gap in self.gaps],
            "conflicts": self.conflicts,
            "cache": {"hits": self.cache_hits, "misses": self.cache_misses},
            "seconds": self.seconds,
        }
        return {key: _printable(value) for key, value in keys.items()}


def _printable(value: Any) -> Any:
    """A file's name need not be UTF-8, and JSON must."""
    if isinstance(value, dict):
        return {key: _printable(part) for key, part in value.items()}
    if isinstance(value, list):
        return [*map(_printable, value)]
    return os.fsencode(value).decode(errors="backslashreplace") if isinstance(value, str) else value
