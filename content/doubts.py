"""What the files that could not be read may have defined.

A reference to such a name is no fault of its own, so it is not reported.
"""

import json
import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Literal

FileKind = Literal[
    "manifest",
    "scene",
    "story",
    "npc",
    "table",
    "combat table",
    "tileset",
    "assets",
    "translation",
    "models",
    "spells",
    "land",
]

_DEFINES: Mapping[FileKind, tuple[str, ...]] = {
    "scene": ("scene", "entity"),
    "story": ("variable", "interaction", "task", "item", "clue", "cutscene"),
    "npc": ("NPC", "waiter", "lesson", "piece"),
    "table": ("item",),
    "combat table": ("action", "weapon", "affix", "fighter", "monster"),
    "assets": ("model asset", "effect"),
    "land": ("tile", "thing", "template"),
    "models": ("model",),
    "spells": ("spell", "missile"),
}
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_GUEST = re.compile(r".+\.guest-[0-9]+")


def _words(text: str) -> list[str]:
    return re.findall(r"[0-9A-Za-z]+", text)


class Doubts:
    def __init__(self) -> None:
        self._words: dict[str, set[str]] = {}
        self._unseen: set[str] = set()

    def add(self, kind: FileKind, data: bytes | None, path: str = "") -> None:
        """A file may define any name whose words are in it. One that is not there, any at all."""
        if data is None:
            self._unseen.update(_DEFINES.get(kind, ()))
            return
        text = data.decode(json.detect_encoding(data), errors="replace")
        words = _words(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))
        for noun in _DEFINES.get(kind, ()):
            self._words.setdefault(noun, set()).update(words)
        if kind == "scene":
            # A Tiled map with no id is named after its file.
            self._words["scene"].update(_words(PurePosixPath(path).stem))

    def covers(self, noun: str, name: str = "") -> bool:
        """Without a name: whether any such thing may be missing."""
        if noun in ("entity", "interaction") and _GUEST.fullmatch(name):
            return self.covers("waiter") or self.covers("scene")
        known = self._words.get(noun)
        return noun in self._unseen or (known is not None and known.issuperset(_words(name)))
