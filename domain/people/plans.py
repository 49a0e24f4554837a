"""Changing someone's plan, and with it when they are next looked at."""

from domain.draft import Draft
from domain.people.cells import Plan, plan_key
from domain.shapes import Tile


def set_plan(draft: Draft, id_: str, plan: Plan) -> None:
    key, index = plan_key(id_), draft.index
    before: Plan = draft[key]
    draft[key] = plan
    if plan.wake_ms is not None and plan.wake_ms != before.wake_ms and plan.wake_ms > draft.now:
        index.timers.add(plan.wake_ms, id_)
    if plan.alarm != before.alarm:
        index.alarms.add(plan.alarm, id_)
    if plan.stalled:
        index.stalled.add(id_)
    elif before.stalled:
        index.stalled.discard(id_)


def begin(
    draft: Draft,
    id_: str,
    doing: str,
    *,
    to: tuple[str, Tile] | None = None,
    until: int | None = None,
    seat: str | None = None,
    piece: int | None = None,
) -> None:
    """Start on the next thing within a stop: walk `to` a place, wait `until` a time, or just be.

    A walk starts on the next whole step of the clock, so that a crowd lands all at once.
    """
    plan: Plan = draft[plan_key(id_)]
    scene, goal = to or (None, None)
    if to:
        until = draft.now + -draft.now % draft.content.step_ms
    piece = plan.piece if piece is None else piece
    set_plan(draft, id_, Plan(doing, plan.alarm, plan.stop, scene, goal, until, seat, piece))
