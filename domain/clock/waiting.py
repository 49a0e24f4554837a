"""Waiting and sleeping."""

from attrs import evolve

from domain.body.cells import WOKEN
from domain.body.gauges import rouse
from domain.body.living import set_posture
from domain.clock.agenda import pass_time, settle
from domain.clock.cells import CLOCK, Clock
from domain.clock.pace import WAITING, Pace, ceil_div, story_now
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
    _wait(draft, command.time, "wait")


def sleep(draft: Draft, effect: Sleep, hours: int | None, posture: str = "bed") -> None:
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
    set_posture(draft, posture)
    _wait(draft, wake, "sleep")
    set_posture(draft, "")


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


def _wait(draft: Draft, story_time: int, kind: str) -> None:
    """The body may cut it short, and then only the seconds that have passed are charged."""
    duration_ms, clock = _duration_ms(draft, story_time), draft[CLOCK]
    tick_ms, tick_seconds, elapsed = tick(draft.content, draft)
    started = clock.story_time
    del draft[STEERING]
    # The clock's cell stands still meanwhile, and is charged for the whole wait at its end.
    draft[WAITING] = Pace(clock.story_time, draft.now - elapsed, tick_seconds, tick_ms, story_time)
    rouse(draft)
    settle(draft)
    if not draft.get(WOKEN):
        pass_time(draft, draft.now + duration_ms)
    if cause := draft.get(WOKEN):
        story_time = story_now(draft.content, draft)
    del draft[WAITING], draft[WOKEN]
    rouse(draft)
    clock, seconds = draft[CLOCK], story_time - started
    draft[CLOCK] = evolve(
        clock,
        story_time=story_time,
        balance=clock.balance - seconds,
        tick_start=draft.now if clock.tick_ms else 0,
    )
    if cause:
        draft.report(f"{kind}.interrupted", seconds=seconds, cause=cause)
    else:
        announce(draft, f"{kind}.finished", seconds=seconds)
