"""The body as the tools show it: each gauge's value at a moment, and not where it started from."""

from collections.abc import Mapping
from typing import Any

from domain.body import cells as body
from domain.body.cells import BODY, DEATH, FULL, Gauge
from replay.fields import plain


def current(cell: object, time_ms: int) -> Any:
    """A plain cell. A gauge also has `now`."""
    return {"now": cell.at(time_ms), **plain(cell)} if isinstance(cell, Gauge) else plain(cell)


def summary(cells: Mapping[str, Any], time_ms: int) -> dict[str, Any] | None:
    """In points, degrees and per cent. None in a game with no body."""
    state, death = cells.get(BODY), cells.get(DEATH)
    if state is None:
        return None

    def read(key: str, unit: float) -> float:
        return float(round(cells[key].at(time_ms) / unit, 1))

    return {
        "died_of": death and death.cause,
        "health": {part: read(key, body.POINT) for part, key in body.HEALTH_KEYS.items()},
        "temperature": {part: read(key, 10 * body.TENTH) for part, key in body.WARMTH_KEYS.items()},
        **{
            name: read(body.need_key(name), FULL / 100)
            for name in ("food", "water", "energy", "wetness")
        },
        "ailments": {case.id: case.stage + 1 for case in state.cases},
        "legs": state.legs,
        "arms": state.arms,
    }


def in_a_line(facts: Mapping[str, Any]) -> str:
    """Of a summary."""
    if facts["died_of"]:
        return f"dead ({facts['died_of']})"
    parts = [f"health {sum(facts['health'].values()):.0f}", f"{facts['temperature']['chest']}°C"]
    parts += [f"{name} {facts[name]:.0f}%" for name in ("food", "water", "energy")]
    return ", ".join((*parts, *facts["ailments"]))
