"""Reading and rewriting gauges."""

from domain.body.cells import HEARTBEAT, Gauge, Heartbeat
from domain.clock.cells import TIME
from domain.draft import Cells, Draft

_EMPTY = Gauge(0)


def level(cells: Cells, key: str) -> int:
    """A gauge that is absent is at 0."""
    gauge: Gauge = cells.get(key, _EMPTY)
    return gauge.at(cells[TIME].ms) if gauge.slope else gauge.value


def aim(draft: Draft, key: str, limit: int, rate: int) -> None:
    """Head for a limit, at a rate for a simulated hour. A gauge that already does is left alone."""
    gauge: Gauge = draft.get(key, _EMPTY)
    value = gauge.at(draft.now)
    slope = rate if limit > value else -rate if limit < value else 0
    if not slope:
        if gauge.slope:
            draft[key] = Gauge(value)
    elif (slope, limit) != (gauge.slope, gauge.limit):
        draft[key] = Gauge(value, slope, draft.now, limit)


def put(draft: Draft, key: str, value: int) -> None:
    """It stands there until the reckoning that this calls for."""
    if value != level(draft, key):
        draft[key] = Gauge(value)
        rouse(draft)


def rouse(draft: Draft) -> None:
    """Have the body reckoned with at this instant."""
    beat: Heartbeat | None = draft.get(HEARTBEAT)
    if beat and beat.due > draft.now:
        draft[HEARTBEAT] = Heartbeat(beat.last, draft.now, beat.scene, beat.place, 0, beat.legs)
