"""What grows with the length of a history, and what does not."""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import everwhen
from benchmarks.measuring import PACK, Table, cli, duration, fresh, mean_time, side_by_side, verdict
from benchmarks.recording import seek_time

LENGTHS = (1000, 10_000, 100_000, 1_000_000)
DEPTH = 100


def _open_time(game: everwhen.Game) -> float:
    def reopen(_: int) -> None:
        with everwhen.open(game.path, readonly=True) as again:
            again.at().cells.get("actor/player")

    return mean_time(reopen, range(30))


def _blame_time(key: str, field: str | None, game: everwhen.Game) -> float:
    seqs = Random(1).choices(range(game.seq // 2, game.seq), k=30)
    return mean_time(lambda seq: game.blame(key, field, seq), seqs, game.forget)


def _deep(source: Path, path: Path) -> Path:
    """Each branch grows from the one before, and leaves some of that one behind."""
    with everwhen.open(shutil.copy(source, fresh(path))) as game:
        for depth in range(DEPTH):
            game.branch(at=game.seq - 10)
            game.bot(250, seed=depth)
    return path


def measure(folder: Path) -> Table:
    saves = {length: fresh(folder / f"length-{length}.save") for length in LENGTHS}
    recorded, verified = {}, {}
    for length, save in saves.items():
        cli("new", save, "--pack", PACK)
        recorded[length] = cli("bot", save, "--events", length, "--seed", 1)
        verified[length] = cli("verify", save, "--workers", 1)
    paths = [*saves.values(), _deep(saves[LENGTHS[-1]], folder / "deep")]
    games = [everwhen.open(path, readonly=True) for path in paths]
    variable = next(key for key in games[0].world if key.startswith("var/"))
    measures: dict[str, Callable[[everwhen.Game], float]] = {
        "Open": _open_time,
        "Cold seek": seek_time,
        "Blame a busy cell": partial(_blame_time, "actor/player", None),
        "Blame a field of it": partial(_blame_time, "actor/player", "scene"),
        "Blame a quiet cell": partial(_blame_time, variable, None),
        "Blame a quiet field": partial(_blame_time, "clock", "life_ran_out"),
    }
    rows: list[Sequence[str]] = []
    for name, one in measures.items():
        times = list(side_by_side({game: partial(one, game) for game in games}, 5).values())
        growth = max(times[3:]) / times[1]
        met = verdict(f"{growth:.2f}× the 10,000; 1.5×", growth <= 1.5)
        if one is seek_time:
            growth = times[2] / times[0]
            met += verdict(f". 100,000 is {growth:.2f}× the 1,000; 1.5×", growth <= 1.5)
        rows.append((name, *map(duration, times), met))
    for game in games:
        game.close()
    for name, runs in (("bot", recorded), ("verify", verified)):
        peaks = [run.peak_mib for run in runs.values()]
        met = verdict("flat, within 10% over the last tenfold", peaks[-1] <= 1.1 * peaks[-2])
        rows.append((f"`{name}`: peak memory", *(f"{peak:.0f} MiB" for peak in peaks), "", met))
        rows.append((f"`{name}`: one core", *(duration(r.seconds) for r in runs.values()), "", ""))
    both = {length: cli("verify", save).seconds for length, save in saves.items()}
    gain = verified[LENGTHS[-1]].seconds / both[LENGTHS[-1]]
    met = verdict(f"{gain:.2f}× one core; 1.7×", gain >= 1.7)
    rows.append(("`verify`: all cores", *map(duration, both.values()), "", met))
    head = (
        "Events",
        *(f"{length:,}" for length in LENGTHS),
        f"… and {DEPTH} branches deep",
        "Target",
    )
    return Table("By the length of the history", head, rows)
