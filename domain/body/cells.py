"""The body. Whatever changes by itself is a `Gauge`, rewritten only when its rate changes."""

from attrs import frozen

from domain.body.language import PARTS
from domain.shapes import Tile

POINT = 256
"""Health is counted in 256ths of a point."""
FULL = 100_000
"""Of a need, of wetness or of a risk."""
TENTH = 100
"""A part's temperature is counted in thousandths of a degree."""
HOUR_MS = 3_600_000

BODY = "body"
HEARTBEAT = "heartbeat"
DEATH = "death"
SICKNESS = "sickness"
GAUGE_PREFIX = "gauge/"
WETNESS = "gauge/wetness"
HEALTH_KEYS = {part: f"gauge/health/{part}" for part in PARTS}
WARMTH_KEYS = {part: f"gauge/warmth/{part}" for part in PARTS}

WOKEN = "woken"
"""Holds what has cut a wait short. It is gone by the end of the command, so it is never stored."""


def need_key(name: str) -> str:
    return GAUGE_PREFIX + name


def risk_key(name: str) -> str:
    return f"gauge/risk/{name}"


def course_key(ailment: str) -> str:
    """The story seconds that are left of its stage."""
    return f"gauge/course/{ailment}"


@frozen
class Gauge:
    """It was `value` at the millisecond `since`, moves by `slope` an hour, and stops at `limit`."""

    value: int
    slope: int = 0
    since: int = 0
    limit: int = 0

    def at(self, ms: int) -> int:
        if not self.slope:
            return self.value
        moved = abs(self.slope) * (ms - self.since) // HOUR_MS
        if self.slope > 0:
            return min(self.value + moved, self.limit)
        return max(self.value - moved, self.limit)

    def reaches(self, value: int) -> int | None:
        """The first millisecond at which it does, if it ever will."""
        if not self.slope or (value - self.value) * (self.limit - value) < 0:
            return None
        return self.since - (-abs(value - self.value) * HOUR_MS // abs(self.slope))


@frozen
class Case:
    """A status or a disease that the player has."""

    id: str
    stage: int = 0
    parts: tuple[str, ...] = ()
    """Where it began, if in particular parts."""


@frozen
class Body:
    cases: tuple[Case, ...] = ()
    legs: int = 100
    arms: int = 100
    signs: tuple[str, ...] = ()
    """What the player has been told of, and is still so: needs that are low, risks that grow."""
    posture: str = ""
    """`rest` or `sleep` on the ground, `bed`, or none."""
    harm: str = ""
    """What is doing the most harm."""


@frozen
class Heartbeat:
    """When the body was last reckoned with and next will be, and where the player then was."""

    last: int
    due: int
    scene: str = ""
    place: Tile = (0, 0)
    """In fixed point."""
    still: int = 0
    """For how many reckonings the player has stayed there."""
    legs: int = 100
    """The speed that the stride was planned for."""


@frozen
class Death:
    cause: str
    ms: int


@frozen
class Bout:
    """Someone's bout of a catching disease, in story seconds. The player is the empty name."""

    who: str
    disease: str
    ill_until: int
    immune_until: int


@frozen
class Sickness:
    """Who is ill or immune. Absent when nobody is."""

    bouts: tuple[Bout, ...] = ()
