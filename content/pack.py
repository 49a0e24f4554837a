"""Reading a pack's files and merging them into one Content."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from attrs import evolve

from content import abilities, files
from content.check_cutscenes import check_cutscenes
from content.check_people import check_people
from content.check_scenes import check_scenes
from content.check_story import check_story
from content.check_things import check_things
from content.problems import PackError, Problem, Spot
from content.strict import Invalid, parse_json, quote, read
from content.tables import read_table
from content.translations import read_translations
from domain.clock.definitions import ClockRules
from domain.content import Content
from domain.people.definitions import Stop
from domain.space.definitions import Entity, Map, Scene
from domain.story.definitions import Interaction

MAX_PACK_BYTES = 64 * 2**20

_T = TypeVar("_T")


class Unreadable(Exception):
    """Why a file of the pack cannot be had."""


class Pack(NamedTuple):
    """Content, and the files that it was made from. A save keeps those."""

    content: Content
    sources: Mapping[str, bytes]


def load(name: str, read_file: Callable[[str], bytes]) -> Pack:
    loader = _Loader(read_file)
    content = loader.merge()
    if content:
        check_scenes(content, loader.spots)
        scenes_are_sound = not loader.problems
        check_story(content, loader.spots)
        check_things(content, loader.spots)
        check_cutscenes(content, loader.spots)
        if scenes_are_sound:  # Finding ways through broken scenes would give false alarms.
            check_people(content, loader.spots, loader.routines)
    if content is None or loader.problems:
        raise PackError(name, list(dict.fromkeys(loader.problems)))
    return Pack(content, loader.sources)


def load_sources(name: str, sources: Mapping[str, bytes]) -> Pack:
    """Load a pack from memory. No path is followed."""

    def read_file(path: str) -> bytes:
        if path not in sources:
            raise Unreadable("there is no such file")
        return sources[path]

    return load(name, read_file)


class _Loader:
    def __init__(self, read_file: Callable[[str], bytes]) -> None:
        self._read_file = read_file
        self._size = 0
        self._whole = True
        self.sources: dict[str, bytes] = {}
        self.problems: list[Problem] = []
        self.spots: dict[tuple[str, str], Spot] = {}
        """Where each thing was defined, by its kind and id."""
        self.routines: dict[str, tuple[Stop, ...]] = {}
        """As they were written."""

    def merge(self) -> Content | None:
        """None if some file is misshapen, since references into it would then be false alarms."""
        top = Spot(self.problems, files.MANIFEST)
        manifest = self._file(top, files.MANIFEST, files.Manifest)
        if manifest is None:
            return None
        scene_files = self._listed(top.at("scenes"), manifest.scenes, files.SceneFile)
        stories = self._listed(top.at("stories"), manifest.stories, files.StoryFile)
        npc_files = self._listed(top.at("npcs"), manifest.npcs or (), files.NpcFile)
        maps = [self._map(spot, scene) for spot, scene in scene_files]
        rows = self._tables(top.at("items"), manifest.items or ())
        translations = {
            language: self._translation(top.at("translations", language), path)
            for language, path in (manifest.translations or {}).items()
        }
        if not self._whole:
            return None

        self.spots["manifest", ""] = top
        npcs = self._unite("NPC", ((spot.at("id"), npc.id, npc) for spot, npc in npc_files))
        # A mistyped id comes first, since it is the cause of the placement's missing keys.
        placed = {entity.id: None for _, scene in scene_files for entity in scene.entities}
        for spot, npc in npc_files:
            spot.at("id").refers("entity in any scene called", npc.id, placed)
        scenes = self._unite(
            "scene",
            (
                (spot, scene.id, self._scene(spot, scene, map_, npcs))
                for (spot, scene), map_ in zip(scene_files, maps, strict=True)
                if map_
            ),
        )
        self._unite("story", ((spot.at("id"), story.id, story) for spot, story in stories))
        clocks = ((spot.at("clock"), "", story.clock) for spot, story in stories if story.clock)
        for spot, story in stories:
            for key in ("shops", "schedules"):
                unmixed = manifest.npcs is None or getattr(story, key) is None
                spot.at(key).require(
                    unmixed, "a pack with NPC files gives these there, as abilities"
                )
        starters = [
            (s.at("starters", i), x) for s, story in stories for i, x in enumerate(story.starters)
        ]
        self.spots |= {("starter", str(n)): spot for n, (spot, _) in enumerate(starters)}

        def ability(name: str) -> dict[str, Any]:
            owners = (
                (s, npc.id, getattr(npc.abilities, name))
                for s, npc in npc_files
                if npc.id in placed
            )
            return self._unite(
                name, ((s.at("abilities", name), id_, x) for s, id_, x in owners if x)
            )

        self.routines = ability("routine")
        content = Content(
            title=manifest.title,
            start=manifest.start,
            step_ms=manifest.step_ms,
            clock=self._unite("clock", clocks).get("", ClockRules()),
            scenes=scenes,
            npcs=frozenset(npcs),
            vars=self._merged(stories, "variable", "vars"),
            interactions=self._merged(stories, "interaction", "interactions"),
            tasks=self._merged(stories, "task", "tasks"),
            items=self._merged(stories, "item", "items")
            | self._unite("item", ((spot, row.id, row.item()) for spot, row in rows)),
            clues=self._merged(stories, "clue", "clues"),
            starters=tuple(starter for _, starter in starters),
            cutscenes=self._merged(stories, "cutscene", "cutscenes"),
            shops=self._merged(stories, "shop", "shops") | ability("shop"),
            schedules=self._merged(stories, "schedule", "schedules") | ability("schedule"),
            routines={id_: abilities.in_order(stops) for id_, stops in self.routines.items()},
            services=ability("service"),
            performances=ability("performance"),
            teachings=ability("teaching"),
            visitors={},
            language=manifest.language,
            translations=translations,
        )
        for spot, npc in npc_files:
            _check_npc(spot, npc, content)
        return self._filled_in(content)

    def _filled_in(self, content: Content) -> Content:
        """With the taverns' guests, a day for workers who have none, and a line for each chest."""
        routines, interactions = dict(content.routines), dict(content.interactions)
        visitors: dict[str, Entity] = {}
        for id_ in (*content.services, *content.performances):
            if id_ not in routines and id_ in content.entities:
                service = content.services.get(id_)
                routines[id_] = abilities.all_day(content.entities[id_], content.home[id_], service)
        for waiter, service in content.services.items():
            spot = self.spots["service", waiter].at("guests")
            guests = service.guests
            if guests and spot.at("gate", "scene").refers(
                "scene", guests.gate.scene, content.scenes
            ):
                for id_, (entity, stops, lines) in abilities.visitors(waiter, guests).items():
                    if spot.require(id_ not in content.entities, f"the id {quote(id_)} is taken"):
                        visitors[id_], routines[id_] = entity, stops
                        interactions.setdefault(id_, lines)
                        self.spots.setdefault(("interaction", id_), spot)
        for entity in content.entities.values():
            if entity.chest and entity.id not in interactions:
                interactions[entity.id] = Interaction(text=entity.name, choices=())
                self.spots["interaction", entity.id] = self.spots["entity", entity.id]
        return evolve(content, routines=routines, interactions=interactions, visitors=visitors)

    def _translation(self, named_at: Spot, path: str) -> dict[str, str]:
        data, spot = self._bytes(named_at, path), Spot(self.problems, path)
        try:
            entries = read_translations(spot, data) if data is not None else ()
            return {id_: entry.text for _, id_, entry in entries if entry.text.strip()}
        except Invalid as error:
            for at, cause in error.faults:
                spot.at(*at).fault(cause)
            return {}

    def _tables(self, spot: Spot, paths: tuple[str, ...]) -> list[tuple[Spot, files.ItemRow]]:
        spot.distinct("path", paths)
        known, rows = len(self.problems), []
        for index, path in enumerate(dict.fromkeys(paths)):
            if (data := self._bytes(spot.at(index), path)) is not None:
                rows += read_table(Spot(self.problems, path), data, files.ItemRow)
        self._whole &= len(self.problems) == known
        return rows

    def _file(self, named_at: Spot, path: str, shape: type[_T]) -> _T | None:
        data = self._bytes(named_at, path)
        try:
            return None if data is None else read(parse_json(data), shape)
        except Invalid as error:
            for at, cause in error.faults:
                Spot(self.problems, path, at).fault(cause)
        self._whole = False
        return None

    def _bytes(self, named_at: Spot, path: str) -> bytes | None:
        if self._size > MAX_PACK_BYTES:
            return None
        try:
            if path not in self.sources:
                self.sources[path] = self._read_file(path)
            # A shared map counts once for each scene, since it is read and checked for each.
            self._size += len(self.sources[path])
            if self._size > MAX_PACK_BYTES:
                raise Unreadable(f"the pack is larger than the limit of {MAX_PACK_BYTES >> 20} MiB")
            return self.sources[path]
        except Unreadable as error:
            named_at.fault(str(error) if path == named_at.file else f"{path}: {error}")
        self._whole = False
        return None

    def _listed(self, spot: Spot, paths: tuple[str, ...], shape: type[_T]) -> list[tuple[Spot, _T]]:
        spot.distinct("path", paths)
        places = {path: spot.at(index) for index, path in enumerate(paths)}
        loaded = ((path, self._file(at, path, shape)) for path, at in places.items())
        return [(Spot(self.problems, path), value) for path, value in loaded if value]

    def _map(self, spot: Spot, scene: files.SceneFile) -> Map | None:
        if isinstance(scene.map, Map):
            self.spots.setdefault(("map", scene.id), spot.at("map"))
            return scene.map
        self.spots.setdefault(("map", scene.id), Spot(self.problems, scene.map.source))
        return self._file(spot.at("map", "source"), scene.map.source, Map)

    def _scene(
        self, spot: Spot, scene: files.SceneFile, map_: Map, npcs: Mapping[str, files.NpcFile]
    ) -> Scene:
        placed = (
            (
                at := spot.at("entities", index),
                entity.id,
                _complete(at, entity, npcs.get(entity.id)),
            )
            for index, entity in enumerate(scene.entities)
        )
        entities = tuple(self._unite("entity", placed).values())
        return Scene(
            id=scene.id,
            name=scene.name,
            map=map_,
            anchors=scene.anchors,
            entities=entities,
            look=scene.look,
        )

    def _merged(
        self, stories: list[tuple[Spot, files.StoryFile]], noun: str, key: str
    ) -> dict[str, Any]:
        entries: list[tuple[Spot, str, Any]] = []
        for spot, story in stories:
            part = getattr(story, key) or ()
            if isinstance(part, Mapping):
                entries += ((spot.at(key, name), name, value) for name, value in part.items())
            else:
                entries += ((spot.at(key, i), value.id, value) for i, value in enumerate(part))
        return self._unite(noun, entries)

    def _unite(self, noun: str, entries: Iterable[tuple[Spot, str, _T]]) -> dict[str, _T]:
        united = {}
        for spot, name, value in entries:
            first = self.spots.setdefault((noun, name), spot)
            if first is spot:
                united[name] = value
            else:
                thing = f"{noun} {quote(name)}" if name else noun
                spot.fault(f"the {thing} is already defined in {first.file}")
        return united


def _complete(spot: Spot, entity: Entity, npc: files.NpcFile | None) -> Entity:
    """An entity with what its NPC file says of it."""
    if npc is None:
        spot.require(entity.name, 'the key "name" is missing')
        spot.require(entity.character, 'the key "character" is missing')
        return entity
    movable = bool(npc.abilities.movement)
    for key, value in {"name": npc.name, "character": npc.character, "movable": movable}.items():
        agrees = getattr(entity, key) in (None, "", value)
        spot.at(key).require(agrees, f"the NPC's file says {quote(value)}")
    spot.require(not (entity.portal or entity.seat), "an NPC cannot be a portal or a seat")
    return evolve(entity, name=npc.name, character=npc.character, movable=movable)


def _check_npc(spot: Spot, npc: files.NpcFile, content: Content) -> None:
    spot.at("character").require(
        npc.character not in ("book", "door"), 'an NPC is one of "f1" to "f8", or "sprite"'
    )
    spot.at("abilities").require(
        npc.abilities.dialogue or npc.id not in content.interactions,
        'an NPC with an interaction needs "dialogue": true',
    )
