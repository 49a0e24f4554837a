"""One run of the fuzzer, and the shrinking of what it finds. Either may be done in any process."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from content.pack import Pack
from domain.commands import Command
from events.commands import command_json
from replay.fuzz import witness
from replay.fuzz.checks import checked_start, checked_step
from replay.fuzz.coverage import Part, reached_at_start, reached_by
from replay.fuzz.dice import CHEATS
from replay.fuzz.faults import Fault, raised
from replay.fuzz.mischief import Mischief
from replay.fuzz.results import Failure
from replay.fuzz.rig import Rig
from replay.fuzz.steps import Step, pack_of
from replay.fuzz.watchdog import watchdog
from replay.moment import Cursor
from replay.shrink import shrink
from replay.timeline import Timeline
from storage.branches import MAIN
from storage.errors import WriteFailed

_MOST_ATTEMPTS = 5
_MOST_TRIES = 3000
_MOST_TRIES_ON_DISK = 150


class Setting(NamedTuple):
    sources: Mapping[str, bytes]
    seed: int
    events: int
    scratch: Path | None
    """Where saves go for a while. None leaves that to the machine that does the work."""


class Finding(NamedTuple):
    fault: Fault
    seed: int
    commands: list[Command]


class Run(NamedTuple):
    events: int
    hash: str
    reached: set[Part]
    finding: Finding | None


def play_run(setting: Setting, index: int) -> Run:
    witness.start()  # Now, so that it is ready by the end of the run.
    pack, random = pack_of(setting.sources), Random(f"{setting.seed} {index}")
    seed = random.getrandbits(32)
    session = _Session(random, setting.events, console=index % 2 == 1)
    steps, finding = _examine(pack, seed, setting.scratch, session.play)
    return Run(session.played, steps[-1].event.hash if steps else "", session.reached, finding)


class _Session:
    """Stretches of play, with something done to the save after each."""

    def __init__(self, random: Random, events: int, console: bool) -> None:
        self._random, self._events, self._console = random, events, console
        self._has_cheated = False
        self.played = 0
        self.reached: set[Part] = set()

    def play(self, rig: Rig[Timeline]) -> None:
        random = self._random
        self.reached.update(reached_at_start(rig.content, rig.world))
        player = Mischief(
            rig.content,
            lambda: rig.world,
            lambda: self.played / self._events,
            random,
            self.reached,
            self._console,
        )
        commands = player.commands()
        while self.played < self._events:
            self._stretch(rig, commands.__next__, random.randint(0, 3))
            with rig.game.batch():
                self._stretch(rig, commands.__next__, random.randint(1, 150))
                _look_back(rig, random)
            roll = random.random()
            if roll < 0.2:
                rig.reopen()
            elif roll < 0.4:
                self._side_trip(rig, partial(player.any_command, reckless=True))
            elif requests := list(rig.requests().values()):
                rig.execute(*_commands([random.choice(requests)]))
        rig.reopen()
        rig.verify()

    def _stretch(self, rig: Rig[Timeline], next_command: Callable[[], Command], most: int) -> None:
        for _ in range(min(most, self._events - self.played)):
            before = rig.world
            self.played += 1
            if self._random.random() < 0.02:
                rig.drop_index()
            with watchdog():
                event = rig.execute(command := next_command())
            self._has_cheated |= event.ok and isinstance(command, CHEATS)
            if not self._has_cheated:
                self.reached.update(reached_by(rig.content, before, rig.steps[-1]))

    def _side_trip(self, rig: Rig[Timeline], next_command: Callable[[], Command]) -> None:
        random = self._random
        source = random.choice(list(rig.branches))
        name = f"side-{self.played}-{len(rig.branches)}"
        rig.branch(name, random.randrange(len(rig.branches[source])), source)
        self._stretch(rig, next_command, random.randint(0, 12))
        _look_back(rig, random)
        rig.switch(MAIN)
        if len(rig.branches) > 4:
            rig.delete(random.choice([branch for branch in rig.branches if branch != MAIN]))
        rig.check_tips()


def _look_back(rig: Rig[Timeline], random: Random) -> None:
    rig.check_cursor(Cursor(random.randrange(len(rig.steps))), rig.current)
    rig.check_time(random.randint(0, rig.steps[-1].event.time_ms), rig.current)


def _commands(steps: Sequence[Step]) -> list[Command]:
    return [step.command for step in steps if step.command]


@contextmanager
def _as_fault() -> Iterator[None]:
    """Anything that the save raises is its fault, unless it is the disk's."""
    try:
        yield
    except (Fault, WriteFailed, OSError):
        raise
    except Exception as error:
        raise raised("storage", error) from error


def _examine(
    pack: Pack, seed: int, scratch: Path | None, play: Callable[[Rig[Timeline]], None]
) -> tuple[list[Step], Finding | None]:
    """Play on a new save. Gives the steps of the branch that it ended on, and its first fault."""
    rig, finding = None, None
    with TemporaryDirectory(dir=scratch, prefix="everwhen-") as folder:
        game = Timeline.create(Path(folder) / "fuzz.everwhen", pack, seed)
        try:
            with _as_fault():
                play(rig := Rig(game))
        except Fault as fault:
            commands = [*_commands(rig.steps), *filter(None, [rig.unfinished])] if rig else []
            finding = Finding(fault, seed, commands)
        finally:
            (rig.game if rig else game).close()
    steps = rig.steps if rig else []
    # A rule that is not deterministic also makes the save disagree, so the witness comes first.
    return steps, _disputed(pack, seed, steps) or finding


def _disputed(pack: Pack, seed: int, steps: list[Step]) -> Finding | None:
    if dispute := witness.first_dispute(pack, seed, steps):
        seq, fault = dispute
        return Finding(fault, seed, _commands(steps[: seq + 1]))
    return None


def _in_memory(pack: Pack, seed: int, commands: Sequence[Command], ask: bool) -> Finding | None:
    steps: list[Step] = []
    try:
        steps.append(checked_start(pack.content, seed))
        for command in commands:
            steps.append(checked_step(pack.content, steps[-1], command))
    except Fault as fault:
        return Finding(fault, seed, list(commands[: len(steps)]))
    return _disputed(pack, seed, steps) if ask else None


def _ordeal(commands: Sequence[Command], rig: Rig[Timeline]) -> None:
    """All that a run may do to a save, in a fixed order, around the last of some commands."""
    with rig.game.batch():
        for command in commands[:-1]:
            rig.execute(command)
    fork = len(rig.steps) - 1
    rig.reopen()
    for command in commands[-1:]:
        rig.execute(command)
        rig.branch("side", fork, MAIN)
        rig.execute(command)
        rig.switch(MAIN)
        rig.check_tips()
        rig.delete("side")
    for command in _commands(list(rig.requests().values())):
        rig.execute(command)
    rig.reopen()
    for seq, step in reversed(list(enumerate(rig.steps))):
        rig.check_cursor(Cursor(seq), MAIN)
        rig.check_time(max(step.event.time_ms - 1, 0), MAIN)
    rig.verify()


def _again(setting: Setting, original: Finding, commands: Sequence[Command]) -> Finding | None:
    """The same fault, if other commands bring it about."""
    pack, seed, kind = pack_of(setting.sources), original.seed, original.fault.kind
    if kind == "storage":
        found = _examine(pack, seed, setting.scratch, partial(_ordeal, commands))[1]
    else:
        found = _in_memory(pack, seed, commands, ask=kind in ("hash-seed", "nondeterminism"))
    return found if found and found.fault.signature == original.fault.signature else None


def _shrunk(setting: Setting, original: Finding) -> Finding | None:
    if original.fault.kind == "hang":
        return None
    if (first := _again(setting, original, original.commands)) is None:
        return None
    commands = shrink(
        pack_of(setting.sources).content,
        first.seed,
        first.commands,
        lambda commands, _: _again(setting, first, commands) is not None,
        teleport=True,
        tries=_MOST_TRIES_ON_DISK if first.fault.kind == "storage" else _MOST_TRIES,
    )
    return _again(setting, first, commands) or first


def shrink_findings(setting: Setting, findings: Mapping[int, Finding]) -> Failure:
    """One failure for the findings of one fault, by run: the shortest that can be brought back."""
    candidates = sorted(findings.values(), key=lambda finding: len(finding.commands))
    attempts = ((finding, _shrunk(setting, finding)) for finding in candidates[:_MOST_ATTEMPTS])
    original, short = next((pair for pair in attempts if pair[1]), (candidates[0], None))
    fault, seed, commands = short or original
    return Failure(
        fault.kind,
        fault.subject,
        fault.message,
        tuple(findings),
        seed,
        tuple(map(command_json, commands)),
        shrunk_from=len(original.commands),
        reproduced=short is not None,
    )
