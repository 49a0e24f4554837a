"""The two clocks, the weather, and the run's seed."""

from typing import Literal

from attrs import frozen

TIME = "time"
CLOCK = "clock"
SEED = "seed"
WEATHER = "weather"

WeatherKind = Literal["clear", "fog", "rain", "snow"]


def draws_key(stream: str) -> str:
    return f"draws/{stream}"


@frozen
class Time:
    """Simulated milliseconds since the game began."""

    ms: int


@frozen
class Clock:
    """Story seconds since midnight of day 0, and the seconds of life left.

    A tick clock's current tick began at `tick_start` and lasts `tick_ms`, which is otherwise 0.
    """

    story_time: int
    balance: int
    tick_start: int = 0
    tick_ms: int = 0
    life_ran_out: bool = False


@frozen
class Seed:
    value: int


@frozen
class Draws:
    """How many numbers a random stream has given."""

    count: int


@frozen
class Weather:
    """The cell is absent until the weather first changes from clear."""

    kind: str
    since: int
    before: str = "clear"
