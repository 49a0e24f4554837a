"""A second process, under another PYTHONHASHSEED and another wall clock, to compare notes with."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from content.pack import Pack
from domain.commands import Command
from domain.errors import EverwhenError
from domain.world import World
from events.event import Event
from replay.fuzz.faults import Fault, Kind, require_same
from replay.fuzz.steps import Step

_lock = threading.RLock()
_process: subprocess.Popen[bytes] | None = None


def start() -> "subprocess.Popen[bytes]":
    """This process's one witness. It ends at `stop`, or when this process does."""
    global _process
    with _lock:
        if _process is None:
            paths = (os.environ.get("PYTHONPATH"), str(Path(__file__).parents[2]))
            environment = {
                "PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1",
                "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            }
            _process = subprocess.Popen(
                [sys.executable, "-P", "-m", "replay.fuzz.second_process"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | environment,
                start_new_session=True,  # Ctrl-C is this process's to handle.
            )
        return _process


def stop() -> None:
    global _process
    with _lock:
        process, _process = _process, None
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()


def _ask(pack: Pack, seed: int, commands: Sequence[Command], leap: bool) -> list[Event]:
    with _lock:
        process = start()
        assert process.stdin and process.stdout
        try:
            pickle.dump((dict(pack.sources), seed, commands, leap), process.stdin)
            process.stdin.flush()
            events: list[Event] = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            stop()
            raise EverwhenError("The fuzzer's second process ended unexpectedly.") from error
        return events


def first_dispute(pack: Pack, seed: int, steps: Sequence[Step]) -> tuple[int, Fault] | None:
    """The first event that comes out otherwise in the witness, and why."""
    commands = [step.command for step in steps if step.command]
    theirs = _ask(pack, seed, commands, leap=True)
    seq = next((i for i, step in enumerate(steps) if theirs[i : i + 1] != [step.event]), None)
    if seq is None:
        return None
    if seq == len(theirs):
        return seq, Fault("hash-seed", "exception", "the command raises in another process only.")
    kind: Kind = "hash-seed"
    wording = "is {}, and under another PYTHONHASHSEED {}"
    if _ask(pack, seed, commands[:seq], leap=False) != theirs[: seq + 1]:
        kind, wording = "nondeterminism", "is {}, and at another time of the wall clock {}"
    before = steps[seq - 1].world if seq else World({})
    try:
        require_same(kind, before, steps[seq].event, theirs[seq], wording)
    except Fault as fault:
        return seq, fault
    hashes = wording.format(steps[seq].event.hash, theirs[seq].hash)
    return seq, Fault(kind, "hash", f"the hash {hashes}.")
