"""python -m benchmarks.reliability [--write] [PART ...]

Trials of the shipped game that are too long for the tests. Status 1 if any finds a fault.
"""

import json
import shlex
import signal
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import everwhen
from benchmarks.measuring import EVERWHEN, Table, cli, duration, fresh, timed, write_table

PAGE = Path(__file__).parents[1] / "docs" / "reliability.md"

_FUZZ_SECONDS = 30 * 60
_BOT_EVENTS = 1_000_000
_KILLS = 200
_FILLS = 20
_HEAD = ("Measure", "Result")
_FAULTS = "Faults"


def fuzzing(folder: Path) -> Table:
    """On one core, a game at a time."""
    began, events, failures, unreached = time.monotonic(), 0, [], None
    for seed in count():
        report = everwhen.fuzz(runs=1, seed=seed, events=2000, workers=1, out="fuzz-failures")
        events += report.events
        failures += report.failures
        for failure in report.failures:
            print(f"Seed {seed}: {failure}", flush=True)
        missed = {(kind, name) for kind, names in report.unreached.items() for name in names}
        unreached = missed if unreached is None else unreached & missed
        if (seconds := time.monotonic() - began) >= _FUZZ_SECONDS:
            break
    left = Counter(kind for kind, _ in sorted(unreached))
    rows = [
        ("Time", f"{seconds / 60:.1f} minutes"),
        ("Games, and events", f"{seed + 1:,} and {events:,}"),
        ("Never reached", ", ".join(f"{n} {kind}" for kind, n in left.items()) or "Nothing"),
        (_FAULTS, str(len(failures))),
    ]
    return Table("Fuzzing", _HEAD, list(rows))


def long_play(folder: Path) -> Table:
    cli("new", save := folder / "long")
    run = cli("bot", save, "--events", _BOT_EVENTS)
    with everwhen.open(save, readonly=True) as game:
        verdicts = []
        checking = timed(lambda: verdicts.append(game.verify(workers=1)))
        hours = game.event().time_ms / 3_600_000
        chunks = sum(key.startswith("chunk/") for key in game.at().cells)
        deaths = sum(fact.event == "player.died" for e in game.events() for fact in e.facts)
    rows = [
        ("Events", f"{_BOT_EVENTS:,}, in {hours:,.0f} hours of play"),
        ("Chunks visited, and deaths", f"{chunks:,} and {deaths:,}"),
        ("Peak memory", f"{run.peak_mib:.0f} MiB"),
        ("The save", f"{save.stat().st_size / 1e6:.0f} MB"),
        ("Playing, and verifying on one core", f"{duration(run.seconds)} and {duration(checking)}"),
        (_FAULTS, str(int(not verdicts[0].ok))),
    ]
    return Table("A long game", _HEAD, list(rows))


class _Script:
    """A bot's game, which a process that is cut short records again from wherever it got to."""

    def __init__(self, folder: Path, events: int) -> None:
        with everwhen.new(fresh(folder / "whole")) as game:
            game.bot(events)
            self._lines = [json.dumps(event.command) + "\n" for event in game.events(1)]
            self._hashes = [event.hash for event in game.events()]
        self._path = folder / "script"
        self.seq = self.faults = 0

    def start(self, save: Path) -> "subprocess.Popen[str]":
        self._path.write_text("".join(self._lines[self.seq :]))
        command = [EVERWHEN, "run", save, self._path, "--json"]
        return subprocess.Popen(command, stdout=-1, stderr=-1, text=True)

    def check(self, save: Path, output: list[str]) -> None:
        """Whatever was acknowledged is there, and all that is there is right."""
        told = [json.loads(line)["seq"] for line in output if line.endswith("\n")]
        with everwhen.open(save, readonly=True) as game:
            saved = [event.hash for event in game.events(self.seq)]
            lost = game.seq < max(told, default=self.seq)
            self.faults += lost or saved != self._hashes[self.seq : game.seq + 1]
            self.seq = game.seq

    def finish(self, save: Path) -> None:
        with everwhen.open(save) as game:
            self.faults += not game.verify(workers=1).ok
        self.faults += [path.name for path in save.parent.glob(f"{save.name}*")] != [save.name]


def kills(folder: Path) -> Table:
    script, chance, early = _Script(folder, _KILLS * 150), Random(1), 0
    everwhen.new(save := folder / "killed").close()
    start_up = 0.0
    for _ in range(_KILLS):
        began = time.monotonic()
        with script.start(save) as process:
            output = []
            if start_up and chance.random() < 0.25:
                time.sleep(start_up * chance.uniform(0.5, 1.1))
            else:
                output = [process.stdout.readline()]
                start_up = time.monotonic() - began
                output += [process.stdout.readline() for _ in range(chance.randrange(100))]
                time.sleep(chance.random() / 200)
            process.kill()
            output += process.stdout.readlines()
        script.faults += process.returncode != -signal.SIGKILL
        early += not output
        script.check(save, output)
    script.finish(save)
    rows = [
        ("Kills", f"{_KILLS}, of which {early} before the first event was acknowledged"),
        ("Events saved", f"{script.seq:,}"),
        (_FAULTS, str(script.faults)),
    ]
    return Table("Kills", _HEAD, list(rows))


def _fill_and_free(folder: Path) -> None:
    """Run inside the mount. It prints the events saved, and the faults."""
    script, chance, disk = _Script(folder, _FILLS * 1500), Random(1), folder / "disk"
    everwhen.new(save := disk / "filled").close()
    for _ in range(_FILLS):
        with script.start(save) as process:
            output = [process.stdout.readline() for _ in range(chance.randrange(300))]
            with (disk / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
                while True:
                    ballast.write(bytes(4096))
            output += process.stdout.readlines()
            message = process.stderr.read()
        is_clear = process.returncode == 2 and "disk" in message and "Traceback" not in message
        script.faults += not is_clear
        (disk / "ballast").unlink()
        script.check(save, output)
    script.finish(save)
    print(script.seq, script.faults)


def full_disk(folder: Path) -> Table:
    """It needs a Linux that lets a user mount a small disk of their own."""
    (disk := folder / "disk").mkdir()
    code = f"import {__spec__.name} as r; r._fill_and_free(r.Path({str(folder)!r}))"
    mount = ["mount", "-t", "tmpfs", "-o", "size=12m", "none", str(disk)]
    line = f"{shlex.join(mount)} && {shlex.join([sys.executable, '-c', code])}"
    told = subprocess.check_output(["unshare", "--map-root-user", "--mount", "sh", "-c", line])
    events, faults = map(int, told.split())
    rows = [("Times filled", str(_FILLS)), ("Events saved", f"{events:,}"), (_FAULTS, str(faults))]
    return Table("A full disk", _HEAD, list(rows))


PARTS = {"fuzz": fuzzing, "bot": long_play, "kills": kills, "disk": full_disk}

if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m benchmarks.reliability")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--write", action="store_true", help=f"put the results into {PAGE.name}")
    arguments, sound = parser.parse_args(), True
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    for part in arguments.parts or PARTS:
        with TemporaryDirectory(prefix="everwhen-trial-") as scratch:
            table = PARTS[part](Path(scratch))
        print(table, end="\n\n", flush=True)
        sound &= (_FAULTS, "0") in table.rows
        if arguments.write:
            write_table(PAGE, table)
    sys.exit(not sound)
