"""Reading the manifest and each file that it lists, for shape alone."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from content import files
from content.combat import Rows, read_combat
from content.doubts import FileKind
from content.icons import warn_of_icon
from content.invalid import Invalid
from content.models import read_models
from content.problems import Spot
from content.shelf import Shelf, parse_file
from content.spells.reading import read_spellbook
from content.strict import read
from content.tables import read_table
from content.translations import Entries, read_translations
from domain.missiles.definitions import Spellbook
from domain.space.definitions import Map
from domain.space.models import Model

_T = TypeVar("_T")

_TRIGGER = (
    'a trigger is a condition on one "var"; to follow another task, '
    '"set" a variable among that task\'s "rewards"'
)


class ScenePart(NamedTuple):
    spot: Spot
    file: files.SceneFile
    map_spot: Spot
    map: Map


class Parts(NamedTuple):
    """The files that have the right shape, each with its place."""

    top: Spot
    manifest: files.Manifest
    scenes: list[ScenePart]
    stories: list[tuple[Spot, files.StoryFile]]
    npcs: list[tuple[Spot, files.NpcFile]]
    rows: list[tuple[Spot, files.ItemRow]]
    combat: Rows
    translations: Mapping[str, Entries]
    models: list[tuple[Spot, str, Model]]
    spellbook: Spellbook
    land: files.LandFile | None


def read_parts(shelf: Shelf) -> Parts | None:
    """None if the manifest does not say where the rest is."""
    top = shelf.spot(files.MANIFEST)
    manifest = shelf.open(top, files.MANIFEST, "manifest", _manifest)
    if manifest is None:
        return None

    def listed(
        key: str,
        paths: Sequence[str] | None,
        kind: FileKind,
        parse: Callable[[Spot, bytes], _T | None],
    ) -> list[_T]:
        top.at(key).distinct("path", paths or ())
        places = {path: top.at(key, index) for index, path in enumerate(paths or ())}
        return [x for path, at in places.items() if (x := shelf.open(at, path, kind, parse))]

    scenes = listed("scenes", manifest.scenes, "scene", partial(_scene, shelf))
    stories = listed("stories", manifest.stories, "story", _story)
    npcs = listed("npcs", manifest.npcs, "npc", _npc)
    tables = listed("items", manifest.items, "table", partial(read_table, shape=files.ItemRow))
    translations = {
        tag: shelf.open(top.at("translations", tag), path, "translation", read_translations) or {}
        for tag, path in (manifest.translations or {}).items()
    }
    combat = read_combat(shelf, top.at("combat"), manifest.combat)
    rows = [row for table in tables for row in table]
    for spot, row in rows:
        warn_of_icon(spot.at("icon"), row.icon)
    models = [x for file in listed("models", manifest.models, "models", read_models) for x in file]
    spellbook = read_spellbook(shelf, top.at("spells"), manifest.spells)
    land = shelf.open(top.at("land"), manifest.land, "land", _land) if manifest.land else None
    return Parts(
        top, manifest, scenes, stories, npcs, rows, combat, translations, models, spellbook, land
    )


def _land(spot: Spot, data: bytes) -> files.LandFile:
    return spot.read(parse_file(data), files.LandFile)


def _npc(spot: Spot, data: bytes) -> tuple[Spot, files.NpcFile]:
    return spot, spot.read(parse_file(data), files.NpcFile)


def _story(spot: Spot, data: bytes) -> tuple[Spot, files.StoryFile]:
    """A trigger that is some other kind of condition is one fault, and not one for each key."""
    try:
        return spot, spot.read(parse_file(data), files.StoryFile)
    except Invalid as error:
        triggers = {
            path
            for path, cause in error.faults
            if path[::2] == ("tasks", "trigger") and cause == 'the key "var" is missing'
        }
        faults = ((at[:3], _TRIGGER) if at[:3] in triggers else (at, x) for at, x in error.faults)
        raise Invalid(list(dict.fromkeys(faults))) from None


def _manifest(spot: Spot, data: bytes) -> files.Manifest | None:
    """If its faults are all in keys that may be left out, the rest of the pack is still read."""
    value = parse_file(data)
    try:
        return spot.read(value, files.Manifest)
    except Invalid as error:
        spot.faults(error)
        faulty = {path[0] for path, _ in error.faults if path}
    if faulty:
        with suppress(Invalid):
            manifest = read({k: v for k, v in value.items() if k not in faulty}, files.Manifest)
            if manifest.npcs is None:
                spot.notes.doubts.add("npc", None)
            if "combat" in faulty:
                spot.notes.doubts.add("combat table", None)
            if manifest.items is None:
                spot.notes.doubts.add("table", None)
            if manifest.spells is None:
                spot.notes.doubts.add("spells", None)
            if manifest.models is None:
                spot.notes.doubts.add("models", None)
            return manifest
    return None


def _scene(shelf: Shelf, spot: Spot, data: bytes) -> ScenePart | None:
    value = _parsed(spot, data)
    if _is_tiled(value):
        part = _drawn(shelf, spot, value, None)
    elif isinstance((scene := spot.read(value, files.SceneFile)).map, Map):
        part = ScenePart(spot, scene, spot.at("map"), scene.map)
    elif isinstance(scene.map, files.MapSurvey):
        from content.surveys import read_surveyed

        surveyed = read_surveyed(shelf, spot, scene, scene.map.survey)
        return ScenePart(spot, scene, spot.at("map"), surveyed) if surveyed else None
    else:
        at, source = spot.at("map", "source"), scene.map.source
        if not at.require(source != spot.file, "a scene cannot be its own map: that is a cycle"):
            return None
        part = shelf.open(at, source, "scene", partial(_with_map, shelf, spot, scene))
    if part:
        shelf.spend(part.map_spot, cells=part.map.width * part.map.height)
    return part


def _with_map(
    shelf: Shelf, scene_spot: Spot, scene: files.SceneFile, spot: Spot, data: bytes
) -> ScenePart | None:
    value = _parsed(spot, data)
    if _is_tiled(value):
        return _drawn(shelf, spot, value, (scene_spot, scene))
    if isinstance(value, dict) and value.keys() & {"source", "map"}:
        spot.fault(f"{scene_spot.file} needs a map here, and not a scene or a further reference")
        return None
    return ScenePart(scene_spot, scene, spot, spot.read(value, Map))


def _parsed(spot: Spot, data: bytes) -> Any:
    return data if spot.file.endswith(".tmx") else parse_file(data)


def _is_tiled(value: Any) -> bool:
    return isinstance(value, bytes) or (isinstance(value, dict) and "layers" in value)


def _drawn(
    shelf: Shelf, spot: Spot, value: Any, host: tuple[Spot, files.SceneFile] | None
) -> ScenePart | None:
    """A Tiled map, as a scene of its own or adding to the scene that names it."""
    from content.tiled.reading import read_drawing
    from content.tiled.scenes import added_to, as_scene

    drawing = read_drawing(shelf, spot, value)
    scene = drawing and as_scene(spot, drawing)
    if scene is None:
        return None
    assert isinstance(scene.map, Map)
    if host is None:
        return ScenePart(spot, scene, spot, scene.map)
    return ScenePart(host[0], added_to(*host, spot, scene), spot, scene.map)
