"""The plans of the townsfolk, and the places at their tables."""

from domain.content import Content
from domain.invariants.breach import Breaches, Checks
from domain.people import performances, routines, schedules, service
from domain.people.cells import Cover, Plan, cover_key, plan_key
from domain.space.cells import OFF_STAGE, Actor, actor_key
from domain.world import World

_COVERS = "covers match their guests"
_GUEST_IS = {
    service.TAKEN: service.SEATING,
    service.ORDERING: service.SEATED_GUEST,
    service.ORDERED: service.SEATED_GUEST,
    service.SERVED: service.EATING,
}
"""By the state of their cover."""
_SITTING = (service.SEATED_GUEST, service.EATING)
_PHASES = (schedules.ACTIVE, schedules.LEAVING, schedules.AWAY, schedules.RETURNING)


def _is_possible(content: Content, id_: str, plan: Plan) -> bool:
    if id_ in content.schedules:
        return plan.doing in _PHASES
    stops, programme = content.routines[id_], content.performances.get(id_)
    if not (
        0 <= plan.stop < len(stops)
        and 0 <= plan.piece < (len(programme.pieces) if programme else 1)
        and (plan.scene is None) == (plan.goal is None)
    ):
        return False
    stop = stops[plan.stop]
    if plan.doing in performances.HANDLERS:
        return stop.do == "perform"
    if plan.doing in (service.COMING, service.DONE, *_GUEST_IS.values()):
        return stop.dine is not None
    if plan.doing in service.HANDLERS:
        return stop.do == "serve"
    return plan.doing in (routines.GOING, routines.STAYING, routines.AWAY, routines.PLAYED)


def _person(content: Content, world: World, name: str) -> Breaches:
    plan: Plan = world[plan_key(name)]
    actor: Actor = world[actor_key(name)]
    is_away = plan.doing in (routines.AWAY, schedules.AWAY)
    if not _is_possible(content, name, plan) or is_away != (actor.scene == OFF_STAGE):
        yield "a plan fits its person", f"{name} is in {actor.scene!r} with {plan}"
    if plan.doing in _GUEST_IS.values():
        cover = world.get(cover_key(str(plan.seat)))
        if not cover or (cover.guest, _GUEST_IS.get(cover.state)) != (name, plan.doing):
            yield _COVERS, f"{name} is {plan.doing} at {plan.seat}, whose cover is {cover}"
    seat = content.entities.get(str(plan.seat)) if plan.doing in _SITTING else None
    should_sit = seat and (content.home[seat.id].id, seat.position)
    if should_sit != ((actor.scene, actor.tile) if actor.pose == "sit" else None):
        yield "a sitter has a seat", f"{name} is {actor} with {plan}"


def _actor(content: Content, world: World, name: str) -> Breaches:
    if name != "player" and (id_ := name.removeprefix("~")) in content.townsfolk:
        yield from _person(content, world, id_)


def _cover(content: Content, world: World, seat_id: str) -> Breaches:
    cover: Cover | None = world.get(cover_key(seat_id))
    if cover is None:
        return
    seat = content.entities[seat_id].seat
    waiter = content.waiter_of.get(str(seat and seat.table))
    menu = [dish.id for dish in content.services[waiter].menu] if waiter else []
    plan = world.get(plan_key(str(cover.guest)))
    has_guest = plan and (plan.seat, plan.doing) == (seat_id, _GUEST_IS.get(cover.state))
    has_ordered = cover.state not in (service.TAKEN, service.ORDERING)
    if not (
        waiter
        and (cover.guest is None if cover.state == service.DIRTY else has_guest)
        and (cover.dish in menu if has_ordered else cover.dish is None)
    ):
        yield _COVERS, f"{cover_key(seat_id)} is {cover}, and its guest's plan {plan}"


CHECKS: Checks = (("plan", _person), ("actor", _actor), ("cover", _cover))
