"""Waiting for an hour of the day, or for someone to come back."""

from collections.abc import Iterable

from domain import commands as do
from domain.clock.cells import CLOCK
from domain.clock.pace import pace, story_now
from domain.clock.waiting import can_wait
from domain.shapes import DAY_SECONDS
from domain.space.cells import OFF_STAGE, actor_key
from replay.bot.mind import Mind, Plan

_LONGEST_IDLE_MS = 600_000


def wait_until(me: Mind, story: int) -> Plan:
    """Only in earnest. If it cannot pay and cannot die, it lets the clock run."""
    if not me.in_earnest:
        return
    if me.can_afford(story - me.world[CLOCK].story_time):
        if can_wait(me.content, me.world, story):
            yield do.WaitUntil(story)
        yield me.pause(200, 900)
    elif not me.is_mortal and (ms := pace(me.content, me.world).ms_at(story)):
        me.lacks = None
        yield from me.linger(min(ms, me.now + _LONGEST_IDLE_MS))


def wait_for_time_of_day(me: Mind, seconds: Iterable[int]) -> Plan:
    """For the first of them to come round."""
    now = story_now(me.content, me.world)
    if waits := [(second - now - 1) % DAY_SECONDS + 1 for second in seconds]:
        yield from wait_until(me, now + min(waits))


def wait_for(me: Mind, entity_id: str) -> Plan:
    content = me.content
    if schedule := content.schedules.get(entity_id):
        if schedule.rests_at(story_now(content, me.world)):
            yield from wait_for_time_of_day(me, [schedule.wake_at])
    elif entity_id in content.routines and me.world[actor_key(entity_id)].scene == OFF_STAGE:
        stops = content.routines[entity_id]
        yield from wait_for_time_of_day(me, (s.second for s in stops if s.do != "away"))
