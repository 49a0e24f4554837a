"""The two clocks, and the run's seed."""

from attrs import frozen

TIME = "time"
CLOCK = "clock"
SEED = "seed"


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
