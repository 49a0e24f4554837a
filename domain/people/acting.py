"""Giving an entity its turn, and setting the townsfolk up at the start."""

from typing import Any

from domain.content import Content
from domain.draft import Draft
from domain.people import routines, schedules
from domain.people.cells import Plan, Till, part_key, plan_key, till_key
from domain.people.journeys import walk_on
from domain.space.cells import DOWN, OFF_STAGE, Actor, actor_key, route_key
from domain.space.grid import land_step, standing
from domain.space.routes import drop_route, follow_route


def act(draft: Draft, id_: str, story: int) -> None:
    """Do all that an entity can at this instant. With nothing to do, nothing changes."""
    content = draft.content
    actor: Actor = draft[actor_key(id_)]
    landed = actor.motion is not None
    if actor.motion:
        if actor.motion.end > draft.now or _walks_on(draft, id_, actor, story):
            return
        actor = land_step(draft, id_, actor)
    schedule = content.schedules.get(id_)
    if draft.get(route_key(id_)) and not (schedule and schedule.rests_at(story)):
        over = follow_route(draft, id_, landed)
        actor = draft[actor_key(id_)]
        if actor.motion:
            return
        if not over and id_ in content.routines:
            if draft[plan_key(id_)].alarm > story:
                return
            drop_route(draft, id_)  # A blocked route gives way to the next stop.
    if schedule and not draft.get(part_key(id_)):
        schedules.keep_hours(draft, id_)
    elif id_ in content.routines:
        routines.follow_routine(draft, id_, actor, story)


def _walks_on(draft: Draft, id_: str, actor: Actor, story: int) -> bool:
    """A short cut for nearly every turn in a town. Leaving it out changes no result."""
    plan: Plan | None = draft.get(plan_key(id_))
    if plan is None or plan.doing != routines.GOING or plan.alarm <= story:
        return False
    return walk_on(draft, id_, actor, plan)


def first_cells(content: Content, id_: str, story: int) -> dict[str, Any]:
    """Someone whose day has not begun. Their first turn sets them on their way."""
    entity, cells = content.entities[id_], dict[str, Any]()
    if schedule := content.schedules.get(id_):
        away = schedule.rests_at(story)
        plan = Plan(schedules.AWAY if away else schedules.ACTIVE, story)
    else:
        stops = content.routines[id_]
        index, _ = routines.stop_at(stops, story)
        away = stops[index].do == "away"
        if id_ in content.visitors:  # They come by the gate, which is their last stop.
            away, index = True, next(i for i, stop in enumerate(stops) if stop.do == "away")
        plan = Plan(routines.AWAY if away else routines.STAYING, story, index)
    cells[plan_key(id_)] = plan
    cells[actor_key(id_)] = standing(
        OFF_STAGE if away else content.home[id_].id, entity.position, DOWN
    )
    if id_ in content.services:
        cells[till_key(id_)] = Till()
    return cells
