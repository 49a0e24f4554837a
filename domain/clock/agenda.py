"""Passing time: run what falls due, in a total order, and skip what lies between.

Only due moments and accepted commands call `settle`. The end of an advance never does, and that
is why the way time is sliced cannot matter.
"""

from attrs import evolve

from domain.clock.cells import CLOCK, TIME, Time
from domain.clock.rules import life_just_ran_out, life_runs_out_at, run_clock
from domain.commands import Advance
from domain.draft import Draft
from domain.space.cells import NOBODY, PLAYER, WALKERS, actor_key
from domain.space.routes import follow_route
from domain.space.walking import follow_steering, land
from domain.story.effects import run_effects
from domain.story.tasks import start_triggered


def advance(draft: Draft, command: Advance) -> None:
    pass_time(draft, draft.now + command.ms, charged=True)


def pass_time(draft: Draft, end: int, *, charged: bool) -> None:
    """Run the world up to `end`. Uncharged, story time and life stand still."""
    while True:
        due = _next_due(draft, charged)
        moment = end if due is None else min(due, end)
        if charged:
            run_clock(draft, moment)
        else:
            draft[TIME] = Time(moment)
        if moment != due:
            return
        settle(draft, since=len(draft.facts))
        if moment == end:
            return


def _next_due(draft: Draft, charged: bool) -> int | None:
    motion = draft[PLAYER].motion
    moments: list[int] = [motion.end] if motion else []
    for entity_id in draft.get(WALKERS, NOBODY).ids:
        if motion := draft[actor_key(entity_id)].motion:
            moments.append(motion.end)
    if charged and (last := life_runs_out_at(draft)) is not None:
        moments.append(last)
    return min(moments) if moments else None


def settle(draft: Draft, since: int = 0) -> None:
    """Do all that can happen at this instant: the player first, then entities in pack order.

    One mover may free the way for another, so it goes round until nobody does anything. Facts
    before index `since` have been seen by the tasks' triggers.
    """
    land(draft)
    while True:
        if life_just_ran_out(draft):
            draft[CLOCK] = evolve(draft[CLOCK], life_ran_out=True)
            draft.report("life.ran_out")
            run_effects(draft, draft.content.clock.on_life_out, None)
        start_triggered(draft, since)
        since = len(draft.facts)
        busy = follow_steering(draft)
        for entity_id in draft.get(WALKERS, NOBODY).ids:
            busy |= follow_route(draft, entity_id)
        if not busy:
            return
