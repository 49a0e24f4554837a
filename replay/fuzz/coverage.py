"""Which parts of a pack a game has reached."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from domain.commands import Choose
from domain.content import Content
from domain.people.cells import Plan
from domain.people.performances import PERFORMING, RESTING
from domain.people.routines import AWAY, STAYING
from domain.people.service import WAITING
from domain.space.cells import PLAYER
from domain.story.cells import DIALOGUE
from domain.things.holdings import count_of
from domain.world import World
from replay.fuzz.steps import Step

KINDS = (
    *("scenes", "entities", "choices", "topics", "steps", "items", "clues"),
    *("cutscenes", "offers", "lessons", "pieces", "stops"),
)
_SHOWN_BY = {
    "interaction.started": ("entities", "entityId"),
    "step.completed": ("steps", "taskId", "stepId"),
    "item.gained": ("items", "itemId"),
    "clue.granted": ("clues", "clueId"),
    "cutscene.finished": ("cutscenes", "cutsceneId"),
    "item.bought": ("offers", "entityId", "itemId"),
    "item.sold": ("offers", "entityId", "itemId"),
    "practice.completed": ("lessons", "entityId", "lessonId"),
    "performance.heard": ("pieces", "entityId", "pieceId"),
}
"""The kind of part that a fact shows to be reached, and the fields that name it."""
_ARRIVED = (STAYING, AWAY, WAITING, PERFORMING, RESTING)


class Part(NamedTuple):
    kind: str
    name: str
    """An id, after any owner's and a slash. A stop goes by its time of day."""


def parts_of(content: Content) -> Iterator[Part]:
    """All that could be reached, in pack order. Mute things and tavern guests are left out."""
    yield from (Part("scenes", id_) for id_ in content.scenes)
    for id_, interaction in content.interactions.items():
        if id_ in content.visitors:
            continue
        yield Part("entities", id_)
        if not content.entities[id_].portal:
            yield from (Part("choices", f"{id_}/{choice.id}") for choice in interaction.choices)
            yield from (Part("topics", f"{id_}/{topic}") for topic in interaction.topics)
    for task in content.tasks.values():
        yield from (Part("steps", f"{task.id}/{step.id}") for step in task.steps)
    yield from (Part("items", id_) for id_ in content.items)
    yield from (Part("clues", id_) for id_ in content.clues)
    yield from (Part("cutscenes", id_) for id_ in content.cutscenes)
    for id_, shop in content.shops.items():
        yield from (Part("offers", f"{id_}/{offer.item}") for offer in shop.offers)
    for id_, teaching in content.teachings.items():
        yield from (Part("lessons", f"{id_}/{lesson.id}") for lesson in teaching.lessons)
    for id_, programme in content.performances.items():
        yield from (Part("pieces", f"{id_}/{piece.id}") for piece in programme.pieces)
    for id_, stops in content.routines.items():
        if id_ not in content.visitors:
            yield from (Part("stops", f"{id_}/{stop.at}") for stop in stops)


def reached_at_start(content: Content, world: World) -> Iterator[Part]:
    yield Part("scenes", world[PLAYER].scene)
    yield from (Part("items", id_) for id_ in content.items if count_of(world, id_, worn=True))
    yield from _stops(content, world)


def _stops(content: Content, cells: Mapping[str, Any]) -> Iterator[Part]:
    """Those that someone is at. One that begins and ends within a single command is missed."""
    for key, plan in cells.items():
        id_ = key.partition("/")[2]
        if isinstance(plan, Plan) and id_ in content.routines and plan.doing in _ARRIVED:
            yield Part("stops", f"{id_}/{content.routines[id_][plan.stop].at}")


def reached_by(content: Content, before: World, step: Step) -> Iterator[Part]:
    if isinstance(step.command, Choose) and step.event.ok:
        speaker, topic = before[DIALOGUE].entity, step.world[DIALOGUE].topic
        yield Part("choices", f"{speaker}/{step.command.choice}")
        if topic is not None:
            yield Part("topics", f"{speaker}/{topic}")
    player = step.world[PLAYER]
    yield Part("scenes", player.scene)
    yield from _stops(content, step.event.changes)
    for fact in step.event.facts:
        if fact.event in _SHOWN_BY:
            kind, *fields = _SHOWN_BY[fact.event]
            yield Part(kind, "/".join(str(fact.get(field)) for field in fields))
        elif fact.event == "scene.entered":
            # No fact names the portal, so it is known by where it leads.
            anchors = content.scenes[player.scene].anchors
            for door in content.scenes[before[PLAYER].scene].entities:
                to = door.portal
                if to and to.scene == player.scene and anchors[to.anchor] == player.tile:
                    yield Part("entities", door.id)
