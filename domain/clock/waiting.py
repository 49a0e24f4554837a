"""Waiting, sleeping and the console's jumps in story time."""

from attrs import evolve

from domain.clock.agenda import pass_time
from domain.clock.cells import CLOCK, Clock
from domain.clock.rules import add_story_time, ceil_div, tick
from domain.commands import AdvanceStoryTime, NextScene, WaitUntil
from domain.draft import Draft, Refused
from domain.shapes import DAY_SECONDS, WEEK_SECONDS
from domain.space.cells import STEERING
from domain.space.walking import require_no_dialogue, require_standing
from domain.story.definitions import Sleep

HOUR_SECONDS = 3600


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


def _wait(draft: Draft, story_time: int, event: str) -> None:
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
    del draft[STEERING]
    pass_time(draft, draft.now + duration_ms, charged=False)
    draft[CLOCK] = evolve(
        clock,
        story_time=story_time,
        balance=clock.balance - seconds,
        tick_start=draft.now if clock.tick_ms else 0,
    )
    draft.report(event, seconds=seconds)


def advance_story_time(draft: Draft, command: AdvanceStoryTime) -> None:
    add_story_time(draft, command.seconds)


def next_scene(draft: Draft, _: NextScene) -> None:
    require_standing(draft)
    require_no_dialogue(draft)
    if draft[CLOCK].story_time >= DAY_SECONDS:
        raise Refused("day_over", "The first day is over.")
    add_story_time(draft, HOUR_SECONDS)
