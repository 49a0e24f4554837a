"""Recording and seeking through the API, beside the whole state as JSON in every event."""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.measuring import Table, duration, fresh, mean_time, side_by_side, timed, verdict
from benchmarks.whole_state import WholeState
from benchmarks.workloads import bot_run, with_idle_cells
from content.pack import Pack
from everwhen import Game

EVENTS = 20_000
IDLE_CELLS = 20_000
_BASELINE_IDLE_EVENTS = 500
"""With idle cells the baseline writes 600 kB an event, so it is given fewer."""
_READ = ("actor/player", "clock", "dialogue", "inventory/player")

Commands = Sequence[dict[str, Any]]


def _record_ours(path: Path, pack: Pack, commands: Commands, batched: bool) -> float:
    with Game.create(fresh(path), pack, 0) as game:

        def record() -> None:
            with game.batch() if batched else nullcontext():
                for command in commands:
                    game.execute(command)

        return timed(record) / len(commands)


def _record_baseline(path: Path, pack: Pack, commands: Commands, batched: bool) -> float:
    with closing(WholeState(fresh(path), pack)) as store:

        def record() -> None:
            for command in commands:
                store.execute(command)
                if not batched:
                    store.commit()
            store.commit()

        return timed(record) / len(commands)


def seek_time(game: Game) -> float:
    """To a random event with nothing cached, reading what a frame needs of the player."""
    seqs = Random(1).choices(range(1, game.seq + 1), k=300)
    return mean_time(lambda seq: [*map(game.at(seq).cells.get, _READ)], seqs, game.forget)


def _seek_ours(path: Path, *_: object) -> float:
    with Game(path, readonly=True) as game:
        return seek_time(game)


def _seek_baseline(path: Path, pack: Pack, commands: Commands) -> float:
    with closing(WholeState(path, pack)) as store:
        seqs = Random(1).choices(range(1, len(commands) + 1), k=100)
        return mean_time(lambda seq: [*map(store.at(seq).get, _READ)], seqs)


def measure(folder: Path) -> Table:
    run, idle = bot_run(folder, EVENTS), with_idle_cells(IDLE_CELLS)
    commands = [step.command for step in run.steps]
    cases = {
        "ours": (folder / "ours-plain", run.pack, commands),
        "baseline": (folder / "baseline-plain", run.pack, commands),
        "ours idle": (folder / "ours-idle", idle, commands),
        "baseline idle": (folder / "baseline-idle", idle, commands[:_BASELINE_IDLE_EVENTS]),
    }

    def contest(ours: Any, baseline: Any, *more: object) -> dict[str, float]:
        return side_by_side(
            {
                n: partial(ours if "ours" in n else baseline, *case, *more)
                for n, case in cases.items()
            },
            3,
        )

    batch = contest(_record_ours, _record_baseline, True)
    each = contest(_record_ours, _record_baseline, False)
    seek = contest(_seek_ours, _seek_baseline)
    size = {name: path.stat().st_size / len(sent) for name, (path, _, sent) in cases.items()}

    def rate(seconds: float) -> str:
        return f"{1 / seconds:,.0f}"

    rows: list[Sequence[str]] = []
    for name, costs, show, target, limit in (
        ("Events a second, in a batch", batch, rate, "5,000", 1 / 5000),
        ("Events a second, a commit each", each, rate, "2,000", 1 / 2000),
        ("Bytes an event", size, "{:,.0f}".format, "200", 200),
        ("Cold seek", seek, duration, "5 ms", 0.005),
    ):
        growth = costs["ours idle"] / costs["ours"]
        for label, suffix, met in (
            (name, "", verdict(target, costs["ours"] <= limit)),
            (f"… with {IDLE_CELLS:,} idle cells", " idle", f"{growth:.2f}× the cost without them"),
        ):
            ours, baseline = costs["ours" + suffix], costs["baseline" + suffix]
            rows.append((label, show(ours), show(baseline), f"{baseline / ours:,.2f}×", met))
    head = ("Measure", "Everwhen", "Whole state", "Times better", "Target")
    return Table("Beside the whole state as JSON in every event", head, rows)
