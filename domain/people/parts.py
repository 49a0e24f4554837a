"""Townsfolk who are played from outside, and keep no hours meanwhile."""

from attrs import evolve

from domain.clock.pace import story_now
from domain.draft import Draft, Refused
from domain.people import routines, schedules
from domain.people.cells import Part, Plan, part_key, plan_key
from domain.people.commands import LeavePart, Say, Step, TakePart
from domain.people.plans import set_plan
from domain.shapes import MAX_INT
from domain.space.cells import OFF_STAGE, Actor, actor_key, route_key
from domain.space.grid import begin_step, is_free, place, standing, turned


def take_part(draft: Draft, command: TakePart) -> None:
    content, id_ = draft.content, command.actor
    entity = content.entities.get(id_)
    if entity is None or not entity.movable:
        raise Refused("not_playable", f"There is nobody called {id_!r} who can move.")
    if draft.get(part_key(id_)):
        return
    actor, plan = draft[actor_key(id_)], draft.get(plan_key(id_))
    if actor.scene == OFF_STAGE:
        raise Refused("entity_left", f"{entity.name} is not here.")
    is_tied = id_ in content.routines and not routines.can_move_on(draft, id_, plan)
    if is_tied or draft.get(route_key(id_)):
        raise Refused("entity_busy", f"{entity.name} is in the middle of something.")
    draft[part_key(id_)] = Part()
    place(draft, id_, evolve(actor, pose=""))
    if plan:
        doing = schedules.ACTIVE if id_ in content.schedules else routines.PLAYED
        set_plan(draft, id_, Plan(doing, MAX_INT, plan.stop, piece=plan.piece))


def _played(draft: Draft, id_: str) -> Actor:
    if not draft.get(part_key(id_)):
        raise Refused("not_played", f"Nobody has taken the part of {id_!r}.")
    actor: Actor = draft[actor_key(id_)]
    return actor


def leave_part(draft: Draft, command: LeavePart) -> None:
    id_ = command.actor
    _played(draft, id_)
    del draft[part_key(id_)]
    if plan := draft.get(plan_key(id_)):
        doing = schedules.RETURNING if id_ in draft.content.schedules else plan.doing
        set_plan(draft, id_, evolve(plan, doing=doing, alarm=story_now(draft.content, draft)))
        draft.index.roused.add(id_)


def step(draft: Draft, command: Step) -> None:
    """Like all townsfolk they have every key, but one with a schedule keeps to its scene."""
    content, id_ = draft.content, command.actor
    actor = _played(draft, id_)
    if actor.motion:
        raise Refused("mid_step", "They are in the middle of a step.")
    scene, (x, y) = content.scenes[actor.scene], actor.tile
    target = x + command.dx, y + command.dy
    door = scene.portal_at.get(target)
    if target not in scene.map.exits(actor.tile) or (door and id_ in content.schedules):
        raise Refused("blocked", "The way is blocked.")
    facing = turned(actor, target).facing
    if door and door.portal:
        scene = content.scenes[door.portal.scene]
        target = scene.anchors[door.portal.anchor]
    if not is_free(draft, scene, target, id_):
        raise Refused("occupied", "Somebody is in the way.")
    if door:
        place(draft, id_, standing(scene.id, target, facing))
    else:
        begin_step(draft, id_, actor, target)


def say(draft: Draft, command: Say) -> None:
    _played(draft, command.actor)
    draft[part_key(command.actor)] = Part(command.text, draft.now)
    draft.report("person.said", entityId=command.actor, text=command.text)
