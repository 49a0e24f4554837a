"""Waiting and sleeping."""

from attrs import evolve

from domain.clock.agenda import pass_time, settle
from domain.clock.cells import CLOCK, Clock
from domain.clock.pace import WAITING, Pace, ceil_div
from domain.clock.rules import tick
from domain.commands import WaitUntil
from domain.content import Content
from domain.draft import Draft, Refused
from domain.shapes import DAY_SECONDS, HOUR_SECONDS, WEEK_SECONDS
from domain.space.cells import STEERING
from domain.space.readiness import require_attention, require_no_dialogue, require_standing
from domain.story.definitions import Sleep
from domain.story.tasks import announce
from domain.world import World


def wait_until(draft: Draft, command: WaitUntil) -> None:
    _wait(draft, command.time, "wait.finished")


def sleep(draft: Draft, effect: Sleep, hours: int | None) -> None:
    tick_ms, tick_seconds, elapsed = tick(draft.content, draft)
    story_time: int = draft[CLOCK].story_time
    if effect.next_day_at is not None:
        today = (story_time + elapsed * tick_seconds // tick_ms) // DAY_SECONDS
        wake = (today + 1) * DAY_SECONDS + effect.next_day_at
    else:
        seconds = effect.seconds or (hours or 0) * HOUR_SECONDS
        if not seconds:
            raise Refused("hours_needed", "Say how many hours to sleep.")
        wake = story_time + ceil_div(elapsed * tick_seconds, tick_ms) + seconds
    _wait(draft, wake, "sleep.finished")


def can_wait(content: Content, world: World, story_time: int) -> bool:
    try:
        _duration_ms(Draft(content, world), story_time)
    except Refused:
        return False
    return True


def _duration_ms(draft: Draft, story_time: int) -> int:
    require_attention(draft)
    require_standing(draft)
    require_no_dialogue(draft)
    clock: Clock = draft[CLOCK]
    seconds = story_time - clock.story_time
    if not 1 <= seconds <= WEEK_SECONDS:
        raise Refused("bad_wait", "A wait ends between one second and one week from now.")
    if clock.balance < seconds:
        raise Refused("too_little_life", "You have too little life left to wait that long.")
    tick_ms, tick_seconds, elapsed = tick(draft.content, draft)
    duration_ms = ceil_div(seconds * tick_ms, tick_seconds) - elapsed
    if duration_ms <= 0:
        raise Refused("bad_wait", "That time has already passed.")
    return duration_ms


def _wait(draft: Draft, story_time: int, event: str) -> None:
    duration_ms, clock = _duration_ms(draft, story_time), draft[CLOCK]
    tick_ms, tick_seconds, elapsed = tick(draft.content, draft)
    seconds = story_time - clock.story_time
    del draft[STEERING]
    # The clock's cell stands still meanwhile, and is charged for the whole wait at its end.
    draft[WAITING] = Pace(clock.story_time, draft.now - elapsed, tick_seconds, tick_ms, story_time)
    settle(draft)
    pass_time(draft, draft.now + duration_ms)
    del draft[WAITING]
    clock = draft[CLOCK]
    draft[CLOCK] = evolve(
        clock,
        story_time=story_time,
        balance=clock.balance - seconds,
        tick_start=draft.now if clock.tick_ms else 0,
    )
    announce(draft, event, seconds=seconds)
