"""The abilities that give a person a day and a job, as a pack defines them."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from attrs import frozen

from domain.shapes import (
    DAY_SECONDS,
    NOT_EMPTY,
    Pattern,
    Range,
    Tile,
    TimeOfDay,
    seconds_of,
    within_hours,
)
from domain.story.definitions import Condition, Reward

_Second = Annotated[int, Range(0, DAY_SECONDS - 1)]
_Ms = Annotated[int, Range(100, 3_600_000)]

NOTES = {"L": "left", "R": "right", "U": "up", "D": "down"}
LEAD_IN_BEATS = 4


@frozen(kw_only=True)
class Schedule:
    """The pack format's own kind of day: at `home`, except while away to rest."""

    scene: str
    sleep_at: _Second
    wake_at: _Second
    entrance: Tile
    home: Tile

    def rests_at(self, story: int) -> bool:
        return within_hours(story, self.sleep_at, self.wake_at)


@frozen(kw_only=True)
class Stop:
    """From `at` until the next stop, a person goes to a tile and stays there."""

    at: TimeOfDay
    scene: str
    tile: Tile
    facing: Literal[0, 90, 180, 270] = 90
    do: Literal["stand", "work", "away", "serve", "perform"] = "stand"
    dine: str | None = None
    """A waiter, at whose tavern to have a meal on the way."""

    @cached_property
    def second(self) -> int:
        return seconds_of(self.at)


def stop_at(stops: Sequence[Stop], story: int) -> tuple[int, int]:
    """The index of the stop that holds at a story second, and the second at which the next does."""
    following = bisect_right(stops, story % DAY_SECONDS, key=lambda stop: stop.second)
    until = (stops[following % len(stops)].second - story - 1) % DAY_SECONDS + 1
    return (following - 1) % len(stops), story + until


@frozen(kw_only=True)
class Dish:
    id: str
    name: str
    seconds: Annotated[int, Range(1, DAY_SECONDS)]


@frozen(kw_only=True)
class Haunt:
    scene: str
    tile: Tile


@frozen(kw_only=True)
class Guests:
    """Visitors, one for each name, who come to town each day for a meal and a stroll."""

    names: Annotated[tuple[str, ...], NOT_EMPTY]
    gate: Haunt
    """Where they come from, and leave by."""
    from_: TimeOfDay
    until: TimeOfDay
    """Their arrivals are spread between these."""
    haunts: Annotated[tuple[Haunt, ...], NOT_EMPTY]
    stay_seconds: Annotated[int, Range(60, DAY_SECONDS // 3)] = 7200
    """For the meal and the first haunt, and as long again for a second."""
    lines: Annotated[tuple[str, ...], NOT_EMPTY]


@frozen(kw_only=True)
class Service:
    """A waiter's tavern, which is the scene that its tables are in."""

    tables: Annotated[tuple[str, ...], NOT_EMPTY]
    """Entities, each named by the `table` of one or more seats."""
    counter: Tile
    menu: Annotated[tuple[Dish, ...], NOT_EMPTY]
    order_ms: _Ms = 1200
    cook_ms: _Ms = 3000
    eat_ms: _Ms = 15_000
    patience_ms: _Ms = 60_000
    clear_ms: _Ms = 2000
    leave_dirty_ms: _Ms = 45_000
    """How long the waiter leaves a table for the player."""
    clear_pay_seconds: Annotated[int, Range(0, DAY_SECONDS)] = 0
    """For each place that the player clears."""
    guests: Guests | None = None


@frozen(kw_only=True)
class Piece:
    id: str
    title: str
    ms: Annotated[int, Range(1000, 3_600_000)]
    lines: tuple[str, ...] = ()
    """Sung one after another, each for as long as the next."""


@frozen(kw_only=True)
class Performance:
    pieces: Annotated[tuple[Piece, ...], NOT_EMPTY]
    rest_ms: _Ms = 8000


@frozen(kw_only=True)
class Lesson:
    id: str
    title: str
    notes: Annotated[
        str, Pattern(r"(?=.{1,1000}$)[LRUD. ]*[LRUD][LRUD. ]*", "beats like 'LR.U DD..'")
    ]
    """A letter or a rest for each beat. Spaces are only for the eye."""
    beat_ms: Annotated[int, Range(100, 10_000)] = 600
    window_ms: Annotated[int, Range(10, 5000)] = 180
    """How early or late a stroke may be."""
    pass_percent: Annotated[int, Range(1, 100)] = 70
    fee_seconds: Annotated[int, Range(0, DAY_SECONDS)] = 0
    when: Condition | None = None
    rewards: tuple[Reward, ...] = ()
    """For the first pass."""

    @cached_property
    def strokes(self) -> tuple[tuple[int, str], ...]:
        """The ms from the start, and the direction, of each note."""
        beats = enumerate(self.notes.replace(" ", ""), start=LEAD_IN_BEATS)
        return tuple((beat * self.beat_ms, NOTES[note]) for beat, note in beats if note in NOTES)

    @property
    def ms(self) -> int:
        return self.strokes[-1][0] + max(self.beat_ms, self.window_ms + 1)


@frozen(kw_only=True)
class Teaching:
    lessons: Annotated[tuple[Lesson, ...], NOT_EMPTY]

    def lesson(self, id_: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.id == id_), None)
