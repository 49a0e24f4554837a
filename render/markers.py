"""Where the quest marker stands for a step of a task."""

from collections.abc import Iterable

from domain.content import Content
from domain.land.entrances import planted_for
from domain.people.cells import Plan, plan_key
from domain.people.chores import dirty_seats
from domain.space.cells import OFF_STAGE, Actor, actor_key
from domain.space.definitions import Scene
from domain.space.paths import portal_towards
from domain.story.conditions import current_step, holds
from domain.story.definitions import Step, Transport
from domain.things.holdings import count_of
from domain.world import World
from render.frame import Marker


def markers_in(content: Content, world: World, scene: Scene) -> list[Marker]:
    steps = filter(None, (current_step(world, task) for task in content.tasks.values()))
    return list(filter(None, (marker(content, world, scene, step) for step in steps)))


def marker(content: Content, world: World, scene: Scene, step: Step) -> Marker | None:
    """Over the goal if it is in the scene, and otherwise over the door that leads towards it.

    Someone who is away is marked as far as the scene that they will come back to.
    """
    errand, condition = _errand(content, world, step), step.condition
    entity_id = errand or condition.where.get("entityId") or _implied(content, world, step)
    goal = condition.where.get("sceneId", OFF_STAGE)
    if entity_id:
        actor: Actor | None = world.get(actor_key(entity_id))
        goal = actor.scene if actor else content.home[entity_id].id
        if goal == scene.id:
            return Marker(entity_id, "!" if errand else step.marker or "!")
        goal = goal or _returns_to(content, world, entity_id)
    if goal != scene.id and (ferry := _ferry(content, world, scene, goal)):
        if (goal := world[actor_key(ferry)].scene) == scene.id:
            return Marker(ferry, "!")
    elif goal != scene.id and planted_for(content, world, step):
        goal = next(id_ for id_, outdoors in content.scenes.items() if outdoors.land)
    door = portal_towards(content, scene.id, goal) if goal != OFF_STAGE else None
    return Marker(door.id, "!") if door else None


def _ferry(content: Content, world: World, scene: Scene, goal: str) -> str | None:
    """Whoever now offers to take the player to a scene that no door leads to."""
    if goal == OFF_STAGE or portal_towards(content, scene.id, goal):
        return None
    for id_, interaction in content.interactions.items():
        for choice in interaction.choices if not content.entities[id_].portal else ():
            goes = any(isinstance(x, Transport) and x.scene == goal for x in choice.effects)
            if goes and holds(content, world, choice.when):
                return id_
    return None


def _errand(content: Content, world: World, step: Step) -> str | None:
    """Where to get something that the step takes, and that the player lacks."""
    lacking = (s.item for s in step.takes if count_of(world, s.item, worn=True) < s.quantity)
    return next(filter(None, (_seller(content, world, item) for item in lacking)), None)


def _implied(content: Content, world: World, step: Step) -> str | None:
    """The goal of a step that names no entity."""
    where = step.condition.where
    match step.condition.event:
        case "table.cleared":
            waiters = [where["waiterId"]] if "waiterId" in where else list(content.services)
            tables = (table for waiter in waiters for table in content.services[waiter].tables)
            dirty = (table for table in tables if dirty_seats(content, world, table))
            return next(dirty, None) or _first(world, waiters)
        case "item.bought" | "item.sold":
            return _seller(content, world, where.get("itemId"))
        case "item.gained" | "item.used" | "item.equipped" if "itemId" in where:
            enough = step.condition.event != "item.gained" and count_of(world, where["itemId"])
            return None if enough else _seller(content, world, where["itemId"])
        case "practice.completed" | "practice.failed":
            lesson, teachers = where.get("lessonId"), content.teachings.items()
            return _first(world, (id_ for id_, t in teachers if not lesson or t.lesson(lesson)))
        case "performance.heard":
            piece, acts = where.get("pieceId"), content.performances.items()
            able = (id_ for id_, act in acts if any(piece in (None, p.id) for p in act.pieces))
            return _first(world, able)
    return None


def _seller(content: Content, world: World, item: str | None) -> str | None:
    shops = content.shops.items()
    return _first(world, (id_ for id_, s in shops if any(item in (None, o.item) for o in s.offers)))


def _first(world: World, ids: Iterable[str]) -> str | None:
    """One who is not away, if there is any."""
    return min(ids, key=lambda id_: world[actor_key(id_)].scene == OFF_STAGE, default=None)


def _returns_to(content: Content, world: World, entity_id: str) -> str:
    if stops := content.routines.get(entity_id):
        plan: Plan = world[plan_key(entity_id)]
        return stops[plan.stop].scene
    schedule = content.schedules.get(entity_id)
    return schedule.scene if schedule else OFF_STAGE
