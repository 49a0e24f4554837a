"""A whole pack, merged and checked: everything that the rules read and never change."""

from collections.abc import Mapping
from functools import cached_property

from attrs import frozen

from domain.clock.definitions import ClockRules
from domain.space.definitions import Entity, Place, Scene
from domain.story.definitions import Interaction, Task
from domain.things.definitions import Clue, Item


@frozen(kw_only=True, eq=False)
class Content:
    """Every mapping keeps the pack's order."""

    title: str
    start: Place
    step_ms: int
    clock: ClockRules
    scenes: Mapping[str, Scene]
    npcs: frozenset[str]
    vars: Mapping[str, bool]
    interactions: Mapping[str, Interaction]
    tasks: Mapping[str, Task]
    items: Mapping[str, Item]
    clues: Mapping[str, Clue]

    @cached_property
    def entities(self) -> Mapping[str, Entity]:
        return {entity.id: entity for scene in self.scenes.values() for entity in scene.entities}

    @cached_property
    def home(self) -> Mapping[str, Scene]:
        """The scene that each entity starts in."""
        return {entity.id: scene for scene in self.scenes.values() for entity in scene.entities}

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
