"""Every command, start-up included, and the call of the API that does the same."""

import json
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import everwhen
from benchmarks.measuring import Table, cli, duration, fresh, process, side_by_side, timed, verdict
from content.sources import DEFAULT_PACK, find_pack
from everwhen import Game

LENGTHS = (500, 20_000)
_TABLES = Path(__file__).parents[2] / "shared" / "data" / "d2-tables"
_SMALL = (640, 360)

_Line = tuple[str, Sequence[object] | None, Callable[[Game], object] | None]
"""A name, the command's arguments after the save, and the call on a newly opened game."""


def _on_a_save(folder: Path, length: int, edited: Path) -> Iterator[_Line]:
    """Those that change the save come last."""
    half, late = length // 2, {"cell": "time", "field": "ms", "atLeast": length * 100}
    png, gif, replay = (folder / f"out.{end}" for end in ("png", "gif", "replay"))
    size, span = ("--size", "640x360"), ("--from", half, "--to", half + 4)
    yield "info", (), Game.info
    yield "show", ("--at", half), lambda game: dict(game.at(half).cells)
    yield "at_time", None, lambda game: game.at_time(game.event(half).time_ms + 1).hash
    yield "log", ("--json",), lambda game: [event.facts for event in game.log()]
    yield "diff", (1, length), lambda game: game.diff(1, length)
    yield "blame", ("actor/player",), lambda game: game.blame("actor/player")
    yield "find", (json.dumps(late),), lambda game: game.find(late)
    yield "series", None, lambda game: list(game.series("clock", "balance"))
    chart = "clock", "--field", "balance", "--out", png
    yield "plot", chart, lambda game: game.plot("clock", "balance", png)
    yield "legal_commands", None, Game.legal_commands
    yield "conversation", None, Game.conversation
    yield "shot", ("--out", png, *size), lambda game: game.shot(png, size=_SMALL)
    filming = ("--out", gif, *size, *span, "--fps", 4)
    yield "film", filming, lambda game: game.film(gif, half, half + 4, size=_SMALL, fps=4)
    yield "verify", (), Game.verify
    yield "export", (replay,), lambda game: game.export(replay)
    yield "recover", (folder / "unused",), None
    yield "branches", (), Game.branches
    yield "bookmark", ("by-command",), lambda game: game.bookmark("by-call")
    yield "bookmarks", (), Game.bookmarks
    yield "delete-bookmark", ("by-command",), lambda game: game.delete_bookmark("by-call")
    yield "what-if", ("a", "--at", length - 400), lambda game: game.what_if("b", at=length - 400)
    yield "branch", ("c", "--at", half), lambda game: game.branch("d", half)
    yield "switch", ("main",), lambda game: game.switch("main")
    yield "rename-branch", ("c", "e"), lambda game: game.rename_branch("d", "f")
    yield "delete-branch", ("a",), lambda game: game.delete_branch("b")
    yield "bot", ("--events", 500), lambda game: game.bot(500)
    yield "execute", None, lambda game: game.execute({"type": "advance", "ms": 250})
    yield "update", (edited,), lambda game: game.update(DEFAULT_PACK)


def _with_a_save(folder: Path, length: int, edited: Path) -> dict[str, list[float | None]]:
    save, script, unused = folder / f"save-{length}", folder / "script", folder / "unused"
    with everwhen.new(save) as game:
        game.bot(length, seed=2)
        script.write_text("".join(json.dumps(event.command) + "\n" for event in game.events(1)))
        content = game.content
    times: dict[str, list[float | None]] = {}
    for name, arguments, call in _on_a_save(folder, length, edited):
        fresh(unused)
        times[name] = [None if arguments is None else cli(name, save, *arguments).seconds, None]
        if call:
            with everwhen.open(save) as game:
                if name != "update":
                    game.know_content(content)
                times[name][1] = timed(call, game)
    times["import"] = [cli("import", folder / "out.replay", fresh(unused)).seconds, None]
    everwhen.new(fresh(unused)).close()
    times["run"] = [cli("run", unused, script, "--json").seconds, None]
    times["open"] = [None, timed(lambda: everwhen.open(save).close())]
    return times


def _without_one(folder: Path, small_save: Path) -> Iterator[tuple[str, Sequence[object]]]:
    new = (folder / f"new-{n}" for n in count())
    yield "new", (next(new),)
    yield "agent", (small_save,)
    yield "check", (DEFAULT_PACK,)
    yield "lines", (DEFAULT_PACK,)
    yield "schema", ("scene",)
    yield "init", (next(new),)
    yield "model", (DEFAULT_PACK, "player", "--out", folder / "out.png")
    yield "spell", (DEFAULT_PACK, "cold-comfort")
    if _TABLES.is_dir():
        yield "import-spells", (_TABLES, next(new))
    moved = json.dumps({"cell": "time", "field": "ms", "atLeast": 60_000})
    yield "shrink", (small_save, moved, "--out", next(new))
    yield "fuzz", (DEFAULT_PACK, "--runs", 2, "--events", 200)
    yield "demo", ("--out", next(new))


def _start_up(save: Path) -> Sequence[str]:
    def bare() -> float:
        return process(sys.executable, "-c", "import sqlalchemy").seconds

    times = side_by_side({0: bare, 1: lambda: cli("info", save).seconds}, 11)
    ratio = times[1] / times[0]
    met = verdict(f"{ratio:.2f}× importing SQLAlchemy ({duration(times[0])}); 2×", ratio <= 2)
    return "Start-up, by `info`", "", duration(times[1]), "", met


def measure(folder: Path) -> Table:
    edited = shutil.copytree(find_pack(DEFAULT_PACK), folder / "edited")
    with (edited / "manifest.json").open("a") as manifest:
        manifest.write("\n")
    small, large = map(partial(_with_a_save, folder, edited=edited), LENGTHS)
    rows = [_start_up(folder / f"save-{LENGTHS[1]}")]
    for name in small:
        times = (small[name][0], large[name][0], small[name][1], large[name][1])
        rows.append((f"`{name}`", *("" if time is None else duration(time) for time in times)))
    for name, arguments in _without_one(folder, folder / f"save-{LENGTHS[0]}"):
        rows.append((f"`{name}`", duration(cli(name, *arguments).seconds), "", "", ""))
    head = [f"{way}, {length:,} events" for way in ("Command", "Call") for length in LENGTHS]
    return Table("Commands and calls", ("", *head), rows)
