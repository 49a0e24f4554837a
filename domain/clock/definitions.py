"""A pack's clock: it ticks, or runs at a rate, or (left out) stands still."""

from typing import Annotated

from attrs import frozen

from domain.shapes import DAY_SECONDS, WEEK_SECONDS, Range
from domain.story.definitions import Reward


@frozen(kw_only=True)
class ClockRules:
    start_time_seconds: Annotated[int, Range(0, WEEK_SECONDS)] = 64_800
    initial_balance_seconds: Annotated[int, Range(0)] = 25_200
    real_seconds_per_tick: Annotated[int, Range(1, 3600)] | None = None
    game_seconds_per_tick: Annotated[int, Range(1, DAY_SECONDS)] | None = None
    idle_pause_seconds: Annotated[int, Range(1, 3600)] | None = None
    rate: Annotated[int, Range(0, 3600)] | None = None
    on_life_out: tuple[Reward, ...] = ()
