"""Exact story time: a straight line through simulated time, which people keep their hours by."""

from typing import Any, NamedTuple, Protocol

from domain.clock.cells import CLOCK, TIME, Clock
from domain.content import Content

WAITING = "waiting"
"""Holds a `Pace` while a wait runs. It is gone by the end of the command, so it is never stored."""


class Readable(Protocol):
    def get(self, key: str, default: Any = None, /) -> Any: ...


def ceil_div(a: int, b: int) -> int:
    return -(-a // b)


class Pace(NamedTuple):
    """It was `story` at `ms`, and `seconds` pass in every `per_ms`, up to any `latest`."""

    story: int
    ms: int
    seconds: int
    per_ms: int
    latest: int | None = None

    def story_at(self, ms: int) -> int:
        story = self.story + (ms - self.ms) * self.seconds // self.per_ms
        return story if self.latest is None else min(story, self.latest)

    def ms_at(self, story: int) -> int | None:
        if not self.seconds or (self.latest is not None and story > self.latest):
            return None
        return self.ms + ceil_div((story - self.story) * self.per_ms, self.seconds)


def pace(content: Content, cells: Readable) -> Pace:
    waiting: Pace | None = cells.get(WAITING)
    if waiting:
        return waiting
    clock: Clock = cells.get(CLOCK)
    if seconds := content.clock.game_seconds_per_tick:
        return Pace(clock.story_time, clock.tick_start, seconds, clock.tick_ms)
    rate = content.clock.rate or 0
    return Pace(clock.story_time - cells.get(TIME).ms * rate // 1000, 0, rate, 1000)


def story_now(content: Content, cells: Readable) -> int:
    """Exact story time, rounded down."""
    return pace(content, cells).story_at(cells.get(TIME).ms)
