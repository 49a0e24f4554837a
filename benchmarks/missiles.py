"""Thousands of missiles among 300 monsters: recording, the plain stepper, and scrubbing."""

import gc
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time
from typing import Any
from unittest.mock import patch

from benchmarks.measuring import Table, duration, fresh, verdict
from content.pack import Pack, load_sources
from domain.commands import Advance
from domain.missiles import hits, pulse
from domain.missiles.cells import AIRSPACE, PULSE_MS
from domain.missiles.commands import Cast
from domain.reduce import first_world, reduce
from events.commands import parse_command
from everwhen import Game
from render.projection import project
from tests.support.oracle import Oracle
from tests.support.spells import range_files

MONSTERS = 300
COUNTS = (1_250, 2_500, 5_000, 10_000)
EVENT_MS = 240
"""Six pulses, which is about as often as the window commits."""
_SIDE = 161
_EVENTS = 20
_WARMING_MS = 2_800
_FRAME_MS = 16
_LIVE_FOR_A_WELL = 85

_HARM = {"low": 300, "high": 500, "duration": 50}
_WELL = {"life": 9_000, "hits": "nobody", "flight": "emit", "turn": 23}
SPELLS = [
    {"id": "orbs", "cast": "place", "missile": "orb-well", "element": "cold"} | _HARM,
    {"id": "rings", "cast": "place", "missile": "ring-well", "element": "poison"} | _HARM,
]
MISSILES = [
    {"id": "orb-well", "emits": "orb", "every": "8 + lvl"} | _WELL,
    {"id": "orb", "life": 30, "speed": 10, "flight": "emit", "emits": "shard", "turn": 19}
    | {"ending": "burst", "leaves": "nova", "stride": 4},
    {"id": "shard", "life": 25, "speed": 18, "damage_of": "orbs"},
    {"id": "nova", "life": 25, "speed": 24, "flight": "curl", "every": 2, "until": 6}
    | {"damage_of": "orbs"},
    {"id": "ring-well", "emits": "seed", "every": "8 + lvl"} | _WELL,
    {"id": "seed", "life": 3, "speed": 20, "ending": "burst", "leaves": "ring"},
    {"id": "ring", "life": 30, "speed": 12, "next_hit": 4, "damage_of": "rings"},
]


def _pack() -> Pack:
    span = range(-70, 71, 14)
    files = range_files(SPELLS, MISSILES, [(x + 3, y + 3) for x in span for y in span], _SIDE)
    raw = {k: v if isinstance(v, bytes) else json.dumps(v).encode() for k, v in files.items()}
    return load_sources("missiles", raw)


def _opening(missiles: int) -> list[Any]:
    """Wells all over the field pour out orbs and rings, so the number in flight holds steady."""
    chance, commands = Random(1), list[Any]()

    def spot(reach: int) -> tuple[int, int]:
        x, y = (_SIDE // 2 + 2 * chance.randint(-reach, reach) for _ in range(2))
        return x, y

    for _ in range(MONSTERS):
        x, y = spot(28)
        commands.append({"type": "spawn", "monster": "ogre", "x": x, "y": y})
    for n in range(wells := -(-missiles // _LIVE_FOR_A_WELL)):
        commands += (
            Cast("rings" if n % 4 == 3 else "orbs", 1 + n % 5, spot(28)),
            Advance(PULSE_MS // 2),
        )
    # Like the window's, events of one pulse are to end on one.
    return [*commands, Advance(_WARMING_MS + wells % 2 * PULSE_MS // 2)]


def cpu(function: Callable[..., object], *arguments: Any) -> float:
    began = process_time()
    function(*arguments)
    return process_time() - began


def _record(game: Game) -> tuple[float, float]:
    """The time of a pulse, and the mean number in flight."""
    seconds, live = 0.0, []
    for _ in range(_EVENTS):
        seconds += cpu(game.execute, Advance(EVENT_MS))
        live.append(airspace.live if (airspace := game.at().cells.get(AIRSPACE)) else 0)
    return seconds * PULSE_MS / (_EVENTS * EVENT_MS), fmean(live)


def _stepping(pack: Pack, commands: Sequence[Any], step: Callable[..., None]) -> tuple[float, ...]:
    """A pulse's time in one stepper, the part of that in the fighting rules, and its hits."""
    world, spent, real = first_world(pack.content, 0), [0.0, 0.0, 0.0], hits.missile_hit

    def timed_hit(*arguments: Any) -> str:
        began = process_time()
        result = real(*arguments)
        spent[1:] = spent[1] + process_time() - began, spent[2] + 1
        return result

    def timed_step(*arguments: Any) -> None:
        with patch.object(hits, "missile_hit", timed_hit):
            seconds = cpu(step, *arguments)
        spent[0] += seconds

    with patch.object(pulse, "step", timed_step):
        for command in commands:
            typed = parse_command(command) if isinstance(command, dict) else command
            world = reduce(pack.content, world, typed).world
        spent[:] = 0, 0, 0
        reduce(pack.content, world, Advance(25 * PULSE_MS))
    return tuple(total / 25 for total in spent)


def scrubbing(game: Game, times: Sequence[int]) -> tuple[float, float]:
    """The mean and the worst time to find a moment and describe its frame."""

    def frame(ms: int) -> None:
        moment = game.at_time(ms)
        project(moment.content, moment.cells)

    game.forget()
    gc.freeze()  # As the window does, so that no collection goes through all that is loaded.
    try:
        seconds = [cpu(frame, ms) for ms in times]
    finally:
        gc.unfreeze()
    return fmean(seconds), max(seconds)


def measure(folder: Path) -> Table:
    pack, rows, costs = _pack(), list[Sequence[str]](), {}
    for missiles in (0, *COUNTS):
        with Game.create(fresh(folder / "fight"), pack, 0) as game:
            for command in _opening(missiles):
                game.execute(command)
            start = game.at().time_ms
            seconds, live = costs[missiles] = _record(game)
            speed, end = PULSE_MS / 1000 / seconds, game.at().time_ms
            met = verdict("2×", speed >= 2) if missiles == 5_000 else ""
            rows.append(
                (
                    f"{live:,.0f} missiles: a pulse",
                    duration(seconds),
                    f"{speed:.1f}× real time",
                    met,
                )
            )
            if missiles != 5_000:
                continue
            for name, times in (
                ("forwards", range(start, end, _FRAME_MS)),
                ("backwards", range(end, start, -_FRAME_MS)),
            ):
                mean, worst = scrubbing(game, times)
                met = verdict("16.7 ms", mean <= 1 / 60)
                rows.append(
                    (
                        f"… a frame, scrubbing {name}",
                        duration(mean),
                        f"at worst {duration(worst)}",
                        met,
                    )
                )
    (few, some), (many, most) = costs[COUNTS[1]], costs[COUNTS[-1]]
    growth = f"{many / few:.1f}× the cost for {most / some:.1f}× the missiles"
    slope = duration((many - few) / (most - some) * 1000)
    rows.append(
        ("Each 1,000 more missiles", slope, growth, verdict("linear", many / few <= most / some))
    )
    commands = _opening(5_000)
    ours, shared, count = _stepping(pack, commands, pulse.step)
    plain, theirs, _ = _stepping(pack, commands, Oracle())
    rows.append(
        (
            f"Stepping 5,000, with {count:.0f} hits",
            duration(ours),
            f"{duration(shared)} of it in the damage pipeline",
            "",
        )
    )
    ratios = f"{plain / ours:.1f}× as long; "
    ratios += f"{(plain - theirs) / (ours - shared):.1f}× without the pipeline"
    rows.append(("… object by object", duration(plain), ratios, ""))
    return Table("Missiles among 300 monsters", ("Measure", "Time", "Which is", "Target"), rows)
