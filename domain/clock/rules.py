"""Story time and life, in closed form, so that any stretch of time costs the same."""

from attrs import evolve

from domain.body.gauges import rouse
from domain.clock.cells import CLOCK, TIME, Clock, Time
from domain.clock.pace import WAITING, ceil_div, story_now
from domain.commands import SetClockSpeed
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.people.cells import plan_key
from domain.shapes import MAX_INT


def tick(content: Content, cells: Cells) -> tuple[int, int, int]:
    """A tick's length in ms, its worth in story seconds, and the ms of it that have gone by."""
    clock: Clock = cells[CLOCK]
    seconds = content.clock.game_seconds_per_tick
    if seconds is None:
        return 1000, 1, 0
    return clock.tick_ms, seconds, cells[TIME].ms - clock.tick_start


def run_clock(draft: Draft, until: int) -> None:
    """Move to a later millisecond, and charge the player for the story seconds on the way."""
    rules, now = draft.content.clock, draft.now
    clock: Clock = draft[CLOCK]
    draft[TIME], draft.now = Time(until), until
    if draft.get(WAITING):
        return
    if rules.game_seconds_per_tick:
        ticks = (until - clock.tick_start) // clock.tick_ms
        seconds = ticks * rules.game_seconds_per_tick
    else:
        ticks, rate = 0, rules.rate or 0
        seconds = until * rate // 1000 - now * rate // 1000
    if seconds:
        draft[CLOCK] = Clock(
            clock.story_time + seconds,
            clock.balance - seconds,
            clock.tick_start + ticks * clock.tick_ms,
            clock.tick_ms,
            clock.life_ran_out,
        )


def life_just_ran_out(draft: Draft) -> bool:
    """Whether the pack's `onLifeOut` is due. It runs once in a game."""
    if not draft.content.clock.on_life_out:
        return False
    clock: Clock = draft[CLOCK]
    return clock.balance <= 0 and not clock.life_ran_out


def life_runs_out_at(draft: Draft) -> int | None:
    """When the running clock will take the last second, if it has not yet."""
    rules = draft.content.clock
    clock: Clock = draft[CLOCK]
    if clock.life_ran_out:
        return None
    if clock.balance <= 0:
        return draft.now
    if rules.game_seconds_per_tick:
        ticks = ceil_div(clock.balance, rules.game_seconds_per_tick)
        return clock.tick_start + ticks * clock.tick_ms
    if rules.rate:
        return ceil_div((clock.balance + draft.now * rules.rate // 1000) * 1000, rules.rate)
    return None


def add_life(draft: Draft, seconds: int, *, clamp: bool = False) -> int:
    """Gives the seconds added, which with `clamp` may be fewer, instead of refusing an overflow."""
    clock: Clock = draft[CLOCK]
    if abs(clock.balance + seconds) > max(MAX_INT, abs(clock.balance)):
        if not clamp:
            raise Refused("overflow", "That is more time than can be counted.")
        seconds = max(-MAX_INT, min(MAX_INT, clock.balance + seconds)) - clock.balance
    if seconds:
        draft[CLOCK] = evolve(clock, balance=clock.balance + seconds)
        draft.report("life.earned" if seconds > 0 else "life.spent", seconds=abs(seconds))
    return seconds


def add_story_time(draft: Draft, seconds: int) -> None:
    clock: Clock = draft[CLOCK]
    draft[CLOCK] = evolve(clock, story_time=clock.story_time + seconds)


def set_clock_speed(draft: Draft, command: SetClockSpeed) -> None:
    clock: Clock = draft[CLOCK]
    if not clock.tick_ms:
        raise Refused("no_tick_clock", "This game's clock does not tick.")
    tick_ms = command.seconds * 1000
    elapsed = (draft.now - clock.tick_start) * tick_ms // clock.tick_ms
    before = story_now(draft.content, draft)
    draft[CLOCK] = evolve(clock, tick_start=draft.now - elapsed, tick_ms=tick_ms)
    rouse(draft)
    # Rounding can set exact time back, to before an alarm that has rung and found someone busy.
    if (after := story_now(draft.content, draft)) < before:
        for id_ in draft.content.townsfolk:
            if after < (alarm := draft[plan_key(id_)].alarm) <= before:
                draft.index.alarms.add(alarm, id_)
