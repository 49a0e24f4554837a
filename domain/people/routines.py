"""A day of stops: going to each when its hour comes, and staying there."""

from collections.abc import Callable, Mapping

from attrs import evolve

from domain.draft import Draft
from domain.people import performances, service
from domain.people.cells import PRACTICE, Plan, plan_key
from domain.people.definitions import stop_at as stop_at
from domain.people.journeys import free_tile_near, travel
from domain.people.plans import begin, set_plan
from domain.space.cells import DOWN, OFF_STAGE, Actor, actor_key
from domain.space.grid import is_free, place, standing
from domain.story.cells import DIALOGUE

GOING, STAYING, AWAY, PLAYED = "going", "staying", "away", "played"

Handler = Callable[[Draft, str, Plan], None]


def follow_routine(draft: Draft, id_: str, actor: Actor, story: int) -> None:
    """For someone who is not mid-step. It returns once they are, or have something to wait for."""
    key = plan_key(id_)
    plan: Plan = draft[key]
    if _is_engaged(draft, id_) != plan.stalled:
        set_plan(draft, id_, plan := evolve(plan, stalled=not plan.stalled))
    while not plan.stalled:
        if plan.alarm <= story and can_move_on(draft, id_, plan):
            _start_stop(draft, id_, actor, story)
        elif plan.doing == service.WAITING:
            _HANDLERS[plan.doing](draft, id_, plan)
            if draft[key].doing == service.WAITING:
                return
        elif plan.wake_ms is not None and plan.wake_ms > draft.now:
            return
        elif plan.goal is None:
            if plan.wake_ms is None:
                return
            _HANDLERS[plan.doing](draft, id_, plan)
        else:
            if plan.wake_ms is not None:
                set_plan(draft, id_, plan := plan.held_up(plan.hindered, plan.closest))
            if not _is_there(draft, id_, actor, plan):
                return
            _HANDLERS[plan.doing](draft, id_, draft[key])
        actor, plan = draft[actor_key(id_)], draft[key]


def _is_engaged(draft: Draft, id_: str) -> bool:
    practice = draft.get(PRACTICE)
    return bool(draft[DIALOGUE].entity == id_ or (practice and practice.teacher == id_))


def _is_there(draft: Draft, id_: str, actor: Actor, plan: Plan) -> bool:
    if plan.doing == service.COMING and actor.scene == plan.scene:
        return True
    leaving = plan.doing == GOING and draft.content.routines[id_][plan.stop].do == "away"
    return travel(draft, id_, actor, plan, exact=leaving)


def can_move_on(draft: Draft, id_: str, plan: Plan) -> bool:
    """A meal and a song are finished first, and a waiter sees the last guests served."""
    if plan.doing == service.WAITING:
        return not service.has_guests_to_serve(draft, id_)
    return plan.doing in (GOING, STAYING, AWAY, PLAYED, service.COMING, performances.RESTING)


def _start_stop(draft: Draft, id_: str, actor: Actor, story: int) -> None:
    content = draft.content
    stops, before = content.routines[id_], draft[plan_key(id_)]
    index, alarm = stop_at(stops, story)
    stop = stops[index]
    set_plan(draft, id_, Plan(before.doing, alarm, index, piece=before.piece))
    if actor.scene != OFF_STAGE:
        place(draft, id_, evolve(actor, pose=""))
    elif stop.do == "away" and stop.dine is None:
        return
    else:
        left_by = stops[before.stop]
        scene, tile = content.scenes[left_by.scene], left_by.tile
        if not is_free(draft, scene, tile, id_):
            tile = free_tile_near(draft, scene, tile, id_)
        place(draft, id_, standing(scene.id, tile, DOWN))
    if stop.dine:
        service.set_out(draft, id_, stop.dine)
    else:
        _go_on(draft, id_, before)


def _go_on(draft: Draft, id_: str, _: Plan) -> None:
    stop = draft.content.routines[id_][draft[plan_key(id_)].stop]
    begin(draft, id_, GOING, to=(stop.scene, stop.tile))


def _arrive(draft: Draft, id_: str, plan: Plan) -> None:
    stop, actor = draft.content.routines[id_][plan.stop], draft[actor_key(id_)]
    if stop.do == "away":
        draft.report("person.left", entityId=id_, sceneId=actor.scene)
        place(draft, id_, evolve(actor, scene=OFF_STAGE))
        begin(draft, id_, AWAY)
        return
    draft.report("person.arrived", entityId=id_, sceneId=actor.scene)
    place(draft, id_, evolve(actor, facing=stop.facing, pose="work" if stop.do == "work" else ""))
    if stop.do == "perform":
        performances.play(draft, id_, plan)
    else:
        begin(draft, id_, service.WAITING if stop.do == "serve" else STAYING)


_HANDLERS: Mapping[str, Handler] = {
    GOING: _arrive,
    service.DONE: _go_on,
    **service.HANDLERS,
    **performances.HANDLERS,
}
"""What someone does when the walk or the wait of what they are doing is over."""
