"""Saying what is wrong with a value, and where in it."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

Path = tuple[str | int, ...]

_LABEL = re.compile(r'(row|object) [0-9]|(layer|tileset) "')
"""A place in a table or a Tiled map, which is shown as it is."""


class Invalid(Exception):
    """The faults in a value: each a path into it, and a cause.

    If all are misspelt keys, `meant` is what would have been read had they been spelt right.
    """

    def __init__(self, faults: list[tuple[Path, str]], meant: Any = None) -> None:
        super().__init__(faults)
        self.faults = faults
        self.meant = meant

    def __str__(self) -> str:
        return "; ".join(f"{place(at)}: {cause}" if at else cause for at, cause in self.faults)


def fault(cause: str, *path: str | int) -> Invalid:
    return Invalid([(path, cause)])


def place(path: Path) -> str:
    """A path as JavaScript would write it: `entities[2].position`."""
    if path and _LABEL.match(str(path[0])):
        return ", ".join(filter(None, (str(path[0]), place(path[1:]))))
    parts = (
        f".{part}" if isinstance(part, str) and part.isidentifier() else f"[{quote(part)}]"
        for part in path
    )
    return "".join(parts).removeprefix(".")


def quote(value: object) -> str:
    """A value as JSON, cut short if it is long."""
    if isinstance(value, list | tuple | Mapping) and len(value) > 8:
        return f"{len(value)} entries"
    try:
        text = json.dumps(value, ensure_ascii=False, default=repr, skipkeys=True)
    except (RecursionError, ValueError):
        return "a value too large to show"
    text = text.encode(errors="backslashreplace").decode()
    return text if len(text) <= 60 else text[:57] + "..."


def suggest(name: object, known: Iterable[str]) -> str:
    """A hint to append to a message about an unknown name, if a known one is close."""
    close = nearest(name, known)
    return "" if close is None else f" (did you mean {quote(close)}?)"


def nearest(name: object, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches
    from heapq import nlargest
    from unicodedata import normalize

    def fold(text: object) -> str:
        return normalize("NFKC", str(text)[:100]).casefold()

    wanted = fold(name)
    folded = {fold(candidate): candidate for candidate in islice(known, 20_000)}
    # difflib is slow, so it sees only the names that have most of these pieces.
    pieces = [wanted[start : start + 3] for start in range(0, len(wanted), 2)]
    likely = nlargest(100, folded, key=lambda text: sum(map(text.__contains__, pieces)))
    close = get_close_matches(wanted, likely, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None
