"""What each property becomes in the pack: a model or an effect of its own, or a stand-in."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from xxhash import xxh32_hexdigest

from content.assets.model import Material, Model, Part
from content.metin2 import footing
from content.metin2.cache import ModelCache
from content.metin2.cargo import Cargo
from content.metin2.client import Client
from content.metin2.converting import Converted, pack_model, read_beside
from content.metin2.decoding import Spread, decode_all
from content.metin2.effects import convert_effect
from content.metin2.files import BadFile
from content.metin2.properties import Property
from content.metin2.report import Outcome
from content.metin2.resolver import key_of
from content.metin2.shapes import Bulk, read_bulk
from content.metin2.units import METRES, metres

_BESIDE = (".glb", ".gltf", ".obj")
_BOX = {"box": [[-1, -1, 0], [1, 1, 2]], "standIn": "crate"}
_MARKER = {"box": [[-0.4, -0.4, 0], [0.4, 0.4, 0.7]], "standIn": "rock"}
_STONE = Material(colour=(0.33, 0.3, 0.26, 1), two_sided=True)
_SPECIES = (
    ("pine|fir|cypress|spruce|cedar|conifer", "pine"),
    ("oak|beech|pagoda|baobab|willow", "great-tree"),
    ("birch|aspen|poplar|bamboo|palm", "aspen"),
    ("maple|cherry|apple", "maple"),
)
"""By a word in a tree's name. Any other is one of the last three, by its id."""
_TREE_METRES = (2, 10, 30)
"""The least, the usual and the most."""


class Entry(NamedTuple):
    id: str
    outcome: Outcome
    is_effect: bool = False
    bulk: Bulk | None = None
    tree: dict[str, Any] | None = None
    """The keys of one of our own, which is no model."""


class Catalogue:
    def __init__(self, client: Client, cargo: Cargo) -> None:
        self._client, self._cargo, self._report = client, cargo, client.report
        self.models: dict[str, dict[str, Any]] = {}
        self.effects: dict[str, dict[str, Any]] = {}
        self.entries: dict[int, Entry] = {}
        """By property id."""

    def fill(
        self,
        properties: Iterable[Property],
        cache: ModelCache,
        spread: Spread,
        progress: Callable[[int, int], None],
    ) -> None:
        alike: dict[str, list[Property]] = {}
        for one in properties:
            alike.setdefault(_id_of(one), []).append(one)
        entries, to_decode = dict[str, Entry](), dict[Path, list[str]]()
        for id_, (one, *_) in alike.items():
            if one.kind == "effect":
                entries[id_] = self._effect(id_, one)
            elif found := self._converted_by_user(id_, one):
                entries[id_] = found
            elif one.kind == "tree":
                entries[id_] = self._tree(id_, one)
            elif path := self._find(one.file):
                to_decode.setdefault(path, []).append(id_)
            else:
                entries[id_] = self._stand_in(id_, one, None)
            progress(len(entries), len(alike))
        for path, model in decode_all(self._client, to_decode, cache, spread):
            for id_ in to_decode[path]:
                if isinstance(model, BadFile):
                    entries[id_] = self._stand_in(id_, alike[id_][0], model)
                else:
                    entries[id_] = self._model(id_, alike[id_][0], model, path)
            progress(len(entries), len(alike))
        self.entries = {one.id: entries[id_] for id_, some in alike.items() for one in some}

    def marker(self, outcome: Outcome) -> Entry:
        self.models["marker"] = _MARKER
        return Entry("marker", outcome)

    def _find(self, virtual: str, suffix: str | None = None) -> Path | None:
        virtual = posixpath.splitext(virtual)[0] + suffix if suffix else virtual
        return self._client.resolver.find(virtual, self._client.folder)

    def _texture(self, folder: Path, name: str) -> Path | None:
        """A model may name the path on its artist's machine, and have the file beside it."""
        resolver = self._client.resolver
        return resolver.find(name, folder) or resolver.within(folder, re.split(r"[/\\]", name)[-1])

    def _keep(self, converted: Converted, name: object) -> dict[str, Any]:
        for path, data in converted.files.items():
            self._cargo.add(path, data)
        for texture in converted.missing:
            self._report.lacks(texture, "a flat colour stands in")
        for note in converted.notes:
            self._report.note(name, note.removesuffix("."))
        return converted.entry

    def _model(self, id_: str, one: Property, model: Model, path: Path) -> Entry:
        converted = pack_model(model, id_, partial(self._texture, path.parent))
        self.models[id_] = self._keep(converted, path) | {"shadow": _casts(one)}
        return Entry(id_, "converted", bulk=self._bulk(one))

    def _converted_by_user(self, id_: str, one: Property) -> Entry | None:
        for path in filter(None, (self._find(one.file, suffix) for suffix in _BESIDE)):
            try:
                return self._model(id_, one, read_beside(path), path)
            except BadFile as fault:
                self._report.note(fault.name, f"{fault.cause}; it is passed over")
        return None

    def _effect(self, id_: str, one: Property) -> Entry:
        if not (path := self._find(one.file)):
            self._report.lacks(one.file, "a marker stands in")
            return self.marker("file missing")
        find = partial(self._texture, path.parent)
        try:
            self.effects[id_] = self._keep(
                convert_effect(path, id_, find, self._report.encoding), path
            )
        except BadFile as fault:
            self._report.note(fault.name, f"{fault.cause}; a marker stands in")
            return self.marker("stand-in")
        return Entry(id_, "converted", is_effect=True)

    def _tree(self, id_: str, one: Property) -> Entry:
        least, usual, most = _TREE_METRES
        height = min(max(metres(one.size), least), most) if one.size > 0 else usual
        named = (look for words, look in _SPECIES if re.search(words, f"{one.name} {id_}".lower()))
        tree = {"look": next(named, _SPECIES[1 + one.id % 3][1]), "height": height}
        if not self._find(one.file):
            self._report.lacks(one.file, "a tree of our own stands in")
            return Entry(id_, "file missing", tree=tree)
        self._report.note(one.file, "a SpeedTree file has no mesh; a tree of our own stands in")
        return Entry(id_, "stand-in", tree=tree)

    def _stand_in(self, id_: str, one: Property, fault: BadFile | None) -> Entry:
        bulk, faces = self._bulk(one), np.zeros((0, 3, 3))
        if bulk:
            faces = np.concatenate([footing.wall_triangles(bulk), bulk.floors * METRES])
        if len(faces):
            corners = np.arange(faces.size // 3).reshape(-1, 3)
            part = Part(faces.reshape(-1, 3).astype(np.float32), corners, material=_STONE)
            converted = pack_model(Model((part,)), id_, self._find)
            self.models[id_], instead = (
                self._keep(converted, one.file),
                "its .mdatr shapes stand in",
            )
        else:
            self.models[id_], instead = _BOX, "a box stands in"
        if fault:
            self._report.note(fault.name, f"{fault.cause}; {instead}")
        else:
            self._report.lacks(one.file, instead)
        return Entry(id_, "stand-in" if fault else "file missing", bulk=bulk)

    def _bulk(self, one: Property) -> Bulk | None:
        path = self._find(one.file, ".mdatr")
        try:
            return read_bulk(self._client.read(path)) if path else None
        except BadFile as fault:
            self._report.note(fault.name, f"{fault.cause}; the model has no walls or floors")
            return None


def _casts(one: Property) -> bool:
    return one.casts_shadow or one.kind == "tree"


def _id_of(one: Property) -> str:
    """Properties that differ in nothing that is drawn have the same."""
    key = key_of(one.file) or ""
    stem = re.sub(r"[^a-z0-9_]+", "-", posixpath.splitext(posixpath.basename(key))[0])[:60]
    drawn = repr((key or one.file, one.kind, _casts(one), one.size))
    return f"{stem.strip('-') or one.kind.split()[0]}-{xxh32_hexdigest(drawn.encode())}"
