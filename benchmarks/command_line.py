"""Whole commands, start-up included."""

import json
import sys
from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path

import everwhen
from benchmarks.measuring import PACK, Table, cli, duration, fresh, process, side_by_side, verdict

LENGTHS = (1000, 100_000)


def _commands(folder: Path, length: int) -> dict[str, partial[float]]:
    save, script, replay = (folder / f"cli-{length}.{end}" for end in ("save", "jsonl", "replay"))
    with everwhen.new(fresh(save), PACK) as game:
        game.bot(length, seed=1)
        game.export(replay)
        script.write_text("".join(json.dumps(e.command) + "\n" for e in game.events(1)))
    names = (f"name-{n}" for n in count())

    def seconds(*arguments: object) -> float:
        return cli(*(part() if callable(part) else part for part in arguments)).seconds

    def unused() -> Path:
        return fresh(folder / "unused")

    def empty() -> Path:
        everwhen.new(unused(), PACK).close()
        return folder / "unused"

    late = json.dumps({"cell": "time", "field": "ms", "atLeast": length * 100})
    lines: dict[str, Sequence[object]] = {
        "info": (save,),
        "show": (save, "--at", length // 2),
        "diff": (save, 1, length),
        "blame": (save, "actor/player"),
        "find": (save, late),
        "log": (save, "--json"),
        "plot": (save, "clock", "--field", "balance", "--out", folder / "plot.png"),
        "shot": (save, "--out", folder / "shot.png"),
        "export": (save, replay),
        "import": (replay, unused),
        "run": (empty, script, "--json"),
        "recover": (save, unused),
        "branch": (save, names.__next__),
    }
    return {name: partial(seconds, name, *arguments) for name, arguments in lines.items()}


def measure(folder: Path) -> Table:
    small, large = (_commands(folder, length) for length in LENGTHS)

    def bare() -> float:
        return process(sys.executable, "-c", "import sqlalchemy").seconds

    start = side_by_side({0: bare, 1: small.pop("info"), 2: large.pop("info")}, 15)
    ratio = max(start[1], start[2]) / start[0]
    met = verdict(f"{ratio:.2f}× importing SQLAlchemy ({duration(start[0])}); 2×", ratio <= 2)
    rows: list[Sequence[str]] = [("`info`", duration(start[1]), duration(start[2]), met)]
    for name in small:
        times = side_by_side(
            {0: small[name], 1: large[name]}, 1 if name in ("run", "import") else 3
        )
        rows.append((f"`{name}`", *map(duration, times.values()), ""))
    return Table("Whole commands", ("Events", *(f"{n:,}" for n in LENGTHS), "Target"), rows)
