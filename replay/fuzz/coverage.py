"""Which parts of a pack a game has reached."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.commands import Choose
from domain.content import Content
from domain.space.cells import PLAYER
from domain.story.cells import DIALOGUE
from domain.things.cells import INVENTORY
from domain.world import World
from replay.fuzz.steps import Step

KINDS = ("scenes", "entities", "choices", "topics", "steps", "items", "clues")


class Part(NamedTuple):
    kind: str
    name: str
    """An id. That of a choice, topic or step follows its owner's, after a slash."""


def parts_of(content: Content) -> Iterator[Part]:
    """All that could be reached, in pack order. Entities that do nothing are left out."""
    yield from (Part("scenes", id_) for id_ in content.scenes)
    for id_, interaction in content.interactions.items():
        yield Part("entities", id_)
        if not content.entities[id_].portal:
            yield from (Part("choices", f"{id_}/{choice.id}") for choice in interaction.choices)
            yield from (Part("topics", f"{id_}/{topic}") for topic in interaction.topics)
    for task in content.tasks.values():
        yield from (Part("steps", f"{task.id}/{step.id}") for step in task.steps)
    yield from (Part("items", id_) for id_ in content.items)
    yield from (Part("clues", id_) for id_ in content.clues)


def reached_at_start(world: World) -> Iterator[Part]:
    yield Part("scenes", world[PLAYER].scene)
    yield from (Part("items", id_) for id_, _ in world[INVENTORY].items)


def reached_by(content: Content, before: World, step: Step) -> Iterator[Part]:
    if isinstance(step.command, Choose) and step.event.ok:
        speaker, topic = before[DIALOGUE].entity, step.world[DIALOGUE].topic
        yield Part("choices", f"{speaker}/{step.command.choice}")
        if topic is not None:
            yield Part("topics", f"{speaker}/{topic}")
    player = step.world[PLAYER]
    yield Part("scenes", player.scene)
    for fact in step.event.facts:
        match fact.event:
            case "interaction.started":
                yield Part("entities", str(fact.get("entityId")))
            case "step.completed":
                yield Part("steps", f"{fact.get('taskId')}/{fact.get('stepId')}")
            case "item.gained":
                yield Part("items", str(fact.get("itemId")))
            case "clue.granted":
                yield Part("clues", str(fact.get("clueId")))
            case "scene.entered":
                # No fact names the portal, so it is known by where it leads.
                anchors = content.scenes[player.scene].anchors
                for door in content.scenes[before[PLAYER].scene].entities:
                    to = door.portal
                    if to and to.scene == player.scene and anchors[to.anchor] == player.tile:
                        yield Part("entities", door.id)
