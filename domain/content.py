"""A whole pack, merged and checked: everything that the rules read and never change."""

from collections.abc import Mapping
from functools import cached_property

from attrs import field, frozen

from domain.body.definitions import Survival
from domain.climate.definitions import ClimateRules
from domain.clock.definitions import ClockRules
from domain.combat.definitions import Combat
from domain.land.definitions import Land
from domain.missiles.definitions import Spellbook
from domain.people.definitions import Performance, Schedule, Service, Stop, Teaching
from domain.space.assets import Assets
from domain.space.definitions import Entity, Gait, Place, Scene
from domain.space.models import Model
from domain.space.ways import Ways
from domain.story.cues import Cutscene
from domain.story.definitions import Interaction, Reward, Task
from domain.story.hints import Hint
from domain.things.affixes import Affix
from domain.things.definitions import Clue, Item, Shop, Starter


@frozen(kw_only=True, eq=False)
class Content:
    """Every mapping keeps the pack's order."""

    title: str
    start: Place
    step_ms: int
    clock: ClockRules
    scenes: Mapping[str, Scene]
    npcs: frozenset[str]
    vars: Mapping[str, bool | int]
    interactions: Mapping[str, Interaction]
    tasks: Mapping[str, Task]
    items: Mapping[str, Item]
    clues: Mapping[str, Clue]
    starters: tuple[Starter, ...]
    cutscenes: Mapping[str, Cutscene]
    # Abilities, by the id of the entity that has them.
    shops: Mapping[str, Shop]
    schedules: Mapping[str, Schedule]
    routines: Mapping[str, tuple[Stop, ...]]
    services: Mapping[str, Service]
    performances: Mapping[str, Performance]
    teachings: Mapping[str, Teaching]
    visitors: Mapping[str, Entity]
    """The taverns' own guests, whom no scene places."""
    spellbook: Spellbook = field(factory=Spellbook)
    models: Mapping[str, Model] = field(factory=dict)
    """Each with what it takes from its bases."""
    climate: ClimateRules | None = None
    survival: Survival | None = None
    land: Land | None = None
    gait: Gait | None = None
    """With it, the player can move freely."""
    assets: Assets | None = None
    combat: Combat | None = None
    affixes: Mapping[str, Affix] = field(factory=dict)
    hints: Mapping[str, Hint] = field(factory=dict)
    language: str = "en"
    """That of the pack's own text."""
    translations: Mapping[str, Mapping[str, str]] = field(factory=dict)
    """By language, then by the id of a line. No rule reads them."""

    def effects_of(self, item: Item) -> tuple[Reward, ...]:
        """What using it up does, besides giving life."""
        return self.survival.uses.get(item.id, ()) if self.survival else ()

    def can_use_up(self, item: Item) -> bool:
        return item.life_seconds is not None or bool(self.effects_of(item))

    @cached_property
    def entities(self) -> Mapping[str, Entity]:
        placed = {entity.id: entity for scene in self.scenes.values() for entity in scene.entities}
        return {**placed, **self.visitors}

    @cached_property
    def home(self) -> Mapping[str, Scene]:
        """The scene that each entity starts in; for a visitor, that of the gate."""
        homes = {entity.id: scene for scene in self.scenes.values() for entity in scene.entities}
        for id_ in self.visitors:
            homes[id_] = self.scenes[next(s.scene for s in self.routines[id_] if s.do == "away")]
        return homes

    @cached_property
    def townsfolk(self) -> Mapping[str, Entity]:
        """Those with a schedule or a routine."""
        days = self.schedules.keys() | self.routines.keys()
        return {id_: entity for id_, entity in self.entities.items() if id_ in days}

    @cached_property
    def has_movers(self) -> bool:
        return any(entity.movable for entity in self.entities.values())

    @cached_property
    def has_agenda(self) -> bool:
        """Whether anything but the player's step, a cutscene and the clock can ever fall due."""
        return self.has_movers or bool(self.shops or self.teachings)

    @cached_property
    def ways(self) -> Ways:
        return Ways(self.scenes)

    @cached_property
    def seats_at(self) -> Mapping[str, list[str]]:
        """Seat ids by table."""
        index: dict[str, list[str]] = {}
        for entity in self.entities.values():
            if entity.seat and entity.seat.table:
                index.setdefault(entity.seat.table, []).append(entity.id)
        return index

    @cached_property
    def sitters(self) -> Mapping[str, str]:
        """By seat, the guest who never gets up from it."""
        return {e.seated_on: e.id for e in self.entities.values() if e.seated_on}

    @cached_property
    def waiter_of(self) -> Mapping[str, str]:
        """By table."""
        return {table: id_ for id_, service in self.services.items() for table in service.tables}

    @cached_property
    def rank(self) -> Mapping[str, int]:
        """Each entity's place in the order of processing."""
        return {entity_id: rank for rank, entity_id in enumerate(self.entities)}

    @cached_property
    def tasks_by_trigger(self) -> Mapping[str, list[Task]]:
        index: dict[str, list[Task]] = {}
        for task in self.tasks.values():
            if task.trigger:
                index.setdefault(task.trigger.var, []).append(task)
        return index

    @cached_property
    def tasks_by_event(self) -> Mapping[str, list[Task]]:
        index: dict[str, list[Task]] = {}
        for task in self.tasks.values():
            for event in dict.fromkeys(step.condition.event for step in task.steps):
                index.setdefault(event, []).append(task)
        return index
