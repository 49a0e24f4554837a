"""The worst fight: 300 of the shipped monsters, all on the player, under 5,000 missiles."""

import csv
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.measuring import Table, duration, fresh, verdict
from benchmarks.missiles import EVENT_MS, MISSILES, MONSTERS, SPELLS, cpu, scrubbing
from content.pack import Pack, load_sources
from content.sources import DEFAULT_PACK, find_pack
from domain.combat.commands import Attack, Spawn
from domain.combat.roster import monsters_near
from domain.commands import Advance, Command, Walk
from domain.missiles.cells import AIRSPACE, PULSE_MS
from domain.missiles.commands import Cast
from domain.monsters.cells import HUNTING, brain_key
from everwhen import Game
from tests.support.spells import range_files, table

_SIDE = 121
_KINDS = ("tick", "hound", "toad", "wisp", "bailiff", "hulk")
_WELLS = 68
_EVENTS = 15
_FRAME_MS = 16


def _shipped(path: str) -> list[dict[str, str]]:
    lines = (find_pack(DEFAULT_PACK) / path).read_text("utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t", restval="")
    return list(rows)


def arena() -> Pack:
    """Nobody can die, and every monster sees the whole arena, so the fight keeps its size."""
    span = range(-56, 57, 7)
    spells, missiles = _shipped("spells/spells.tsv"), _shipped("spells/missiles.tsv")
    pillars = [(x + 3, y + 3) for x in span for y in span]
    files = range_files([*SPELLS, *spells], [*MISSILES, *missiles], pillars, _SIDE)
    fighters = [row | {"health": 1_000_000} for row in _shipped("combat/fighters.tsv")]
    natural = {row["weapon"] for row in fighters}
    keen = {"sight": 2400, "field_of_view": 360, "leash": 10_000}
    files["manifest.json"]["combat"]["traits"] = ["combat/traits.tsv"]
    files |= {
        "combat/actions.tsv": table(*_shipped("combat/actions.tsv")),
        "combat/weapons.tsv": table(
            *(w for w in _shipped("combat/weapons.tsv") if w["id"] in natural)
        ),
        "combat/fighters.tsv": table(*fighters),
        "combat/traits.tsv": table(*(row | keen for row in _shipped("combat/traits.tsv"))),
    }
    raw = {k: v if isinstance(v, bytes) else json.dumps(v).encode() for k, v in files.items()}
    return load_sources("fight", raw)


def opening(wells: int) -> Iterator[Command]:
    chance = Random(1)

    def spot(reach: int) -> tuple[int, int]:
        x, y = (_SIDE // 2 + 7 * chance.randint(-reach, reach) for _ in range(2))
        return x + chance.randint(-2, 2), y + chance.randint(-2, 2)

    for n in range(MONSTERS):
        yield Spawn(_KINDS[n % len(_KINDS)], 1, None, *spot(2))
    for n in range(wells):
        yield Cast("rings" if n % 4 == 3 else "orbs", 1 + n % 5, spot(4))
        yield Advance(PULSE_MS // 2)
    yield Advance(2_800)


def _fight_on(game: Game, ms: int) -> tuple[float, Counter[str]]:
    """The time of a pulse. Meanwhile the player goes round in a circle, and strikes out."""
    seconds, live, seen = 0.0, [], Counter[str]()
    for n in range(_EVENTS * EVENT_MS // ms):
        if n * ms % EVENT_MS == 0:
            turn = n * ms // EVENT_MS
            seconds += cpu(game.execute, Walk(turn * 20 % 360) if turn % 4 else Attack())
        seconds += cpu(game.execute, Advance(ms))
        cells = game.at().cells
        live.append(airspace.live if (airspace := cells.get(AIRSPACE)) else 0)
    seen["missiles"] = int(fmean(live))
    seen["hunting"] = sum(cells[brain_key(x)].state in HUNTING for x in monsters_near(cells))
    return seconds * PULSE_MS / (_EVENTS * EVENT_MS), seen


def measure(folder: Path) -> Table:
    pack, rows = arena(), list[Sequence[str]]()

    def record(label: str, game: Game, ms: int, *, target: bool) -> None:
        seconds, seen = _fight_on(game, ms)
        speed = PULSE_MS / 1000 / seconds
        met = verdict("2×", speed >= 2) if target else ""
        rows.append((label.format_map(seen), duration(seconds), f"{speed:.1f}× real time", met))

    for wells in (0, _WELLS):
        with Game.create(fresh(folder / "fight"), pack, 0) as game:
            for command in opening(wells):
                game.execute(command)
            label = "A pulse: {hunting} monsters hunting, {missiles:,} missiles"
            record(label, game, EVENT_MS, target=bool(wells))
            if not wells:
                continue
            # The window records a storm of missiles like this, so this is what is scrubbed.
            start = game.at().time_ms
            record("… with an event for each pulse", game, PULSE_MS, target=True)
            end = game.at().time_ms
            for name, times in (
                ("forwards", range(start, end, _FRAME_MS)),
                ("backwards", range(end, start, -_FRAME_MS)),
                ("at random", Random(2).sample(range(start, end), 30)),
            ):
                mean, worst = scrubbing(game, times)
                worst_and_verdict = (
                    f"at worst {duration(worst)}",
                    verdict("16.7 ms", mean <= 1 / 60),
                )
                rows.append((f"… a frame, scrubbing {name}", duration(mean), *worst_and_verdict))
    return Table("A fight with 300 monsters", ("Measure", "CPU time", "Which is", "Target"), rows)
