"""Merging a pack's files into one Content, and noting where each thing came from."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from attrs import evolve

from content import abilities, files
from content.combat import merged_affixes, merged_combat, with_gear
from content.invalid import quote
from content.models import with_bases
from content.parts import Parts, ScenePart
from content.problems import Spot, Spots
from domain.clock.definitions import ClockRules
from domain.content import Content
from domain.space.definitions import Entity, Gait, Scene
from domain.story.definitions import Interaction
from domain.things.affixes import with_instances

_T = TypeVar("_T")


def merge(parts: Parts) -> tuple[Content, Spots]:
    merger = _Merger(parts)
    content = merger.content()
    for spot, npc in parts.npcs:
        _check_npc(spot, npc, content)
    return merger.filled_in(content), merger.spots


class _Merger:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.spots: dict[tuple[str, str], Spot] = {("manifest", ""): parts.top}

    def content(self) -> Content:
        parts, manifest, stories = self._parts, self._parts.manifest, self._parts.stories
        npcs = self._unite("NPC", ((spot.at("id"), npc.id, npc) for spot, npc in parts.npcs))
        # A mistyped id comes first, since it is the cause of the placement's missing keys.
        placed = {entity.id: None for part in parts.scenes for entity in part.file.entities}
        for spot, npc in parts.npcs:
            if not spot.unsure("entity", npc.id):
                spot.at("id").refers("entity in any scene called", npc.id, placed)
        scenes = self._unite(
            "scene", ((part.spot, part.file.id, self._scene(part, npcs)) for part in parts.scenes)
        )
        self._unite("story", ((spot.at("id"), story.id, story) for spot, story in stories))
        for spot, story in stories:
            for key in ("shops", "schedules"):
                spot.at(key).require(
                    manifest.npcs is None or getattr(story, key) is None,
                    "a pack with NPC files gives these there, as abilities",
                )
        starters = [
            (s.at("starters", i), x) for s, story in stories for i, x in enumerate(story.starters)
        ]
        self.spots |= {("starter", str(n)): spot for n, (spot, _) in enumerate(starters)}
        rows = ((spot, row.id, row.item()) for spot, row in parts.rows)
        free = manifest.movement == "free"
        if manifest.land:
            self.spots["land", ""] = parts.top._replace(file=manifest.land)
        items = self._merged("item", "items") | self._unite("item", rows)
        affixes = merged_affixes(parts.combat, self._unite)
        return Content(
            title=manifest.title,
            start=manifest.start,
            step_ms=manifest.step_ms,
            clock=self._single("clock") or ClockRules(),
            climate=self._single("climate"),
            survival=self._single("survival"),
            scenes=scenes,
            npcs=frozenset(npcs),
            vars=self._merged("variable", "vars"),
            interactions=self._merged("interaction", "interactions"),
            tasks=self._merged("task", "tasks"),
            items=with_instances(with_gear(items, parts.combat), affixes),
            affixes=affixes,
            combat=merged_combat(manifest.combat, parts.combat, self._unite),
            clues=self._merged("clue", "clues"),
            starters=tuple(starter for _, starter in starters),
            cutscenes=self._merged("cutscene", "cutscenes"),
            hints=self._merged("hint", "hints"),
            shops=self._merged("shop", "shops") | self._ability("shop"),
            schedules=self._merged("schedule", "schedules") | self._ability("schedule"),
            routines={id_: abilities.in_order(x) for id_, x in self._ability("routine").items()},
            services=self._ability("service"),
            performances=self._ability("performance"),
            teachings=self._ability("teaching"),
            visitors={},
            spellbook=parts.spellbook,
            land=parts.land,
            gait=Gait(walk=manifest.walk_speed, run=manifest.run_speed) if free else None,
            models=with_bases(self._unite("model", parts.models), self.spots),
            language=manifest.language,
            translations={
                language: {id_: x.text for id_, (_, x) in entries.items() if x.text.strip()}
                for language, entries in parts.translations.items()
            },
        )

    def filled_in(self, content: Content) -> Content:
        """With the taverns' guests, a day for workers who have none, and a line for each chest."""
        routines, interactions = dict(content.routines), dict(content.interactions)
        visitors: dict[str, Entity] = {}
        for id_ in (*content.services, *content.performances):
            if id_ not in routines and id_ in content.entities:
                service = content.services.get(id_)
                routines[id_] = abilities.all_day(content.entities[id_], content.home[id_], service)
        for waiter, service in content.services.items():
            spot, guests = self.spots["service", waiter].at("guests"), service.guests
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

    def _scene(self, part: ScenePart, npcs: Mapping[str, files.NpcFile]) -> Scene:
        scene = part.file
        self.spots.setdefault(("map", scene.id), part.map_spot)
        placed = (
            (at := part.spot.at("entities", i), entity.id, _complete(at, entity, npcs))
            for i, entity in enumerate(scene.entities)
        )
        return Scene(
            id=scene.id,
            name=scene.name,
            map=part.map,
            anchors=scene.anchors,
            entities=tuple(self._unite("entity", placed).values()),
            look=scene.look,
            land=scene.land,
        )

    def _ability(self, name: str) -> dict[str, Any]:
        owners = ((spot, npc.id, getattr(npc.abilities, name)) for spot, npc in self._parts.npcs)
        return self._unite(name, ((s.at("abilities", name), id_, x) for s, id_, x in owners if x))

    def _single(self, key: str) -> Any:
        """What at most one story may have."""
        found = ((spot.at(key), "", getattr(story, key)) for spot, story in self._parts.stories)
        return self._unite(key, (entry for entry in found if entry[2])).get("")

    def _merged(self, noun: str, key: str) -> dict[str, Any]:
        entries: list[tuple[Spot, str, Any]] = []
        for spot, story in self._parts.stories:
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
                spot.fault(f"the {thing} is already defined in {first.origin()[0]}")
        return united


def _complete(spot: Spot, entity: Entity, npcs: Mapping[str, files.NpcFile]) -> Entity:
    """An entity with what its NPC file says of it."""
    npc, is_fixture = npcs.get(entity.id), entity.portal or entity.seat
    if npc is None:
        if not (entity.name and entity.character) and spot.unsure("NPC", entity.id):
            # Someone who may move is in nobody's way.
            return evolve(entity, movable=not (is_fixture or entity.seated_on or entity.chest))
        spot.require(entity.name, 'the key "name" is missing')
        spot.require(entity.character, 'the key "character" is missing')
        return entity
    movable = bool(npc.abilities.movement)
    for key, value in {"name": npc.name, "character": npc.character, "movable": movable}.items():
        if getattr(entity, key) not in (None, "", value):
            spot.at(key).fault(f"the NPC's file says {quote(value)}")
    spot.require(not is_fixture, "an NPC cannot be a portal or a seat")
    return evolve(entity, name=npc.name, character=npc.character, movable=movable)


def _check_npc(spot: Spot, npc: files.NpcFile, content: Content) -> None:
    spot.at("character").require(
        npc.character not in ("book", "door"), 'an NPC is one of "f1" to "f8", or "sprite"'
    )
    spot.at("abilities").require(
        npc.abilities.dialogue or npc.id not in content.interactions,
        'an NPC with an interaction needs "dialogue": true',
    )
