"""Shrinking: the fewest commands that can be found, from the start of a game, that meet a goal.

Deleting commands is not enough, since each step of a walk depends on the one before. So a history
is first cut into errands, each with the place where it began, and the way from one to the next is
found afresh. Once few errands are left, single commands are deleted, merged and made smaller.
Effort is counted in commands run, never in seconds, so the result is the same on any machine.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import isqrt
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from content.pack import Pack
from domain import cells
from domain import commands as do
from domain.clock.cells import TIME
from domain.commands import MAX_ADVANCE_MS, Command
from domain.content import Content
from domain.errors import EverwhenError
from domain.reduce import first_world
from domain.space.cells import PLAYER
from domain.world import World
from events.commands import command_json, parse_command
from events.event import GAP, START, UPGRADE
from replay.conditions import ConditionLike, ask
from replay.fuzz.errands import BUSY, IDLE, TELLING, Errand, Runner, weight_of
from replay.fuzz.steps import events_of
from replay.history import History
from replay.portable import replay_file, write_replay
from replay.progress import Progress, unwatched
from replay.search import find

Goal = Callable[[Sequence[Command], World], bool]
"""Given commands from the start of the game, and the world after them."""

_MOST_WORK = 1_000_000
"""Commands run and facts reported, in all."""


class _Shrinker:
    def __init__(
        self,
        content: Content,
        seed: int,
        goal: Goal,
        teleport: bool,
        tries: int,
        progress: Progress,
    ) -> None:
        self._content, self._goal, self._teleport = content, goal, teleport
        self._seed, self._tries, self._progress = seed, tries, progress
        self._work = 0
        self.best: list[Command] = []
        self._plan: list[Errand] = []
        self._commands: list[Command] = []
        self._before: list[tuple[World, int]] = [(first_world(content, seed), 0)]
        """The world before each errand of the plan and after the last, and the commands so far."""

    def cost(self, commands: Sequence[Command]) -> tuple[int, int]:
        cheats = 0 if self._teleport else sum(isinstance(c, do.ConsoleCommand) for c in commands)
        return cheats, len(commands)

    @property
    def _spent(self) -> bool:
        return self._tries <= 0 or self._work >= _MOST_WORK

    def _replace(self, start: int, end: int, new: Sequence[Errand]) -> bool:
        """Put other errands in the place of some, if the goal is then still met."""
        if self._spent:
            return False
        world, count = self._before[start]
        game = Runner(self._content, world, self._commands[:count])
        errands, after = [*new, *self._plan[end:]], []
        for errand in errands:
            game.do_errand(errand, self._teleport)
            after.append((game.world, len(game.commands)))
        self._tries -= 1
        self._work += game.work
        self._progress(min(self._work, _MOST_WORK), _MOST_WORK)
        if not self._goal(game.commands, game.world):
            return False
        self._plan[start:], self._before[start + 1 :] = errands, after
        self._commands = game.commands
        if self.cost(game.commands) <= self.cost(self.best):
            self.best = game.commands
        return True

    def _adopt(self, plan: Sequence[Errand]) -> bool:
        return self._replace(0, len(self._plan), plan)

    def _adopt_commands(self, commands: Iterable[Command]) -> bool:
        return self._adopt([Errand((command,)) for command in commands])

    def _thin(self, filling: Sequence[Errand] = ()) -> None:
        """Drop runs of errands, long ones first, or put `filling` in their place."""
        size = len(self._plan)
        while size > len(filling) and not self._spent:
            end = len(self._plan)
            while end > len(filling):
                start = max(end - size, 0)
                dropped = self._replace(start, end, filling)
                end = start if dropped or size > 4 else end - 1
            size = size - 1 if size <= 4 else (size + 1) // 2

    def _wait_instead(self) -> None:
        """Put a week's wait in the place of errands. In a town that would take minutes to run."""
        if not self._content.townsfolk:
            self._thin([Errand((do.Advance(MAX_ADVANCE_MS),))])

    def _errands(self, commands: Sequence[Command]) -> list[Errand]:
        """Cut wherever the player is at rest."""
        game = Runner(self._content, first_world(self._content, self._seed), [])
        errands, start, weight = list[Errand](), game.world, IDLE
        place = start[PLAYER] if game.at_rest else None  # A game may open with a cutscene.
        for index, command in enumerate(commands, start=1):
            outcome = game.run(command)
            weight = max(weight, weight_of(command, outcome))
            if index == len(commands) or game.at_rest:
                done, game.commands = tuple(game.commands), []
                if not self._teleport and any(isinstance(c, do.Teleport) for c in done):
                    done = tuple(c for c in done if not isinstance(c, do.Teleport))
                    errands.append(Errand(done, place, start[TIME].ms, weight))
                    done, start, place = (), game.world, game.world[PLAYER]
                errands.append(Errand(done, place, start[TIME].ms, weight))
                start, place, weight = game.world, game.world[PLAYER], IDLE
        self._work += game.work
        return errands

    def _replan(self) -> None:
        """Keep the errands that may matter. This also cuts each loop that changed only the time."""
        errands = self._errands(self.best)
        for least in (TELLING, BUSY, IDLE):
            timed = [errand for errand in errands[:-1] if errand.weight >= least] + errands[-1:]
            if self._adopt([errand._replace(time_ms=0) for errand in timed]) or self._adopt(timed):
                self._wait_instead()
                self._thin()
                return

    def _merge_advances(self) -> None:
        for index in reversed(range(len(self._plan) - 1)):
            a, b = self._commands[index : index + 2]
            if isinstance(a, do.Advance) and isinstance(b, do.Advance):
                merged = do.Advance(min(a.ms + b.ms, MAX_ADVANCE_MS))
                self._replace(index, index + 2, [Errand((merged,))])

    def _substitute(self, index: int, command: Command) -> bool:
        return self._replace(index, index + 1, [Errand((command,))])

    def _simplify(self, index: int) -> None:
        command = self._commands[index]
        for simpler in _simpler(command):
            if self._substitute(index, simpler):
                return self._simplify(index)
        if isinstance(command, do.Advance):
            fails, works = 0, command.ms
            while works - fails > 1 and not self._spent:
                # Most advances need to be far shorter, so halve the digits before the range.
                middle = (fails + works) // 2 if works < 4 * fails else isqrt(fails * works)
                ms = max(middle, fails + 1)
                met = self._substitute(index, evolve(command, ms=ms))
                fails, works = (fails, ms) if met else (ms, works)

    def run(self, commands: Sequence[Command]) -> list[Command]:
        self.best = list(commands)
        self._adopt_commands(self._tidied(commands))
        while not self._spent:
            cost = self.cost(self.best)
            self._replan()
            if not self._adopt_commands(self.best):
                break
            self._thin()
            self._merge_advances()
            self._wait_instead()
            if self.cost(self.best) == cost:
                for index in range(len(self._plan)):
                    self._simplify(index)
                break
        return self.best

    def _tidied(self, commands: Sequence[Command]) -> Iterator[Command]:
        """Without revisions, which would go stale, request ids, and commands that do nothing."""
        game = Runner(self._content, first_world(self._content, self._seed), [])
        for index, command in enumerate(commands, start=1):
            outcome = game.run(command)
            if outcome.refusal is None and isinstance(command, do.Choose | do.Buy | do.Sell):
                command = evolve(command, revision=None)
            if outcome.changes or outcome.facts or index == len(commands):
                yield evolve(command, request_id=None) if command.request_id else command


def _simpler(command: Command) -> Iterator[Command]:
    for name in ("request_id", "revision", "sprint"):
        if getattr(command, name, None) is not None:
            dropped: dict[str, Any] = {name: None}
            yield evolve(command, **dropped)


def shrink(
    content: Content,
    seed: int,
    commands: Sequence[Command],
    goal: Goal,
    *,
    teleport: bool,
    tries: int = _MOST_WORK,
    progress: Progress = unwatched,
) -> list[Command]:
    """`commands` meet the goal, and so does the result. The goal is asked at most `tries` times."""
    return _Shrinker(content, seed, goal, teleport, tries, progress).run(commands)


def write_commands(
    path: Path,
    pack: Pack,
    seed: int,
    commands: Sequence[Command],
    source: Path | None = None,
    last_hangs: bool = False,
) -> str:
    """Write a replay, and give its last hash. A last command that fails leaves that as it was."""
    runnable = commands[:-1] if last_hangs else commands
    first, *hashes = (event.hash for event in events_of(pack.content, seed, runnable))
    last = hashes[-1] if hashes else first
    hashes += [last] * (len(commands) - len(hashes))
    steps = zip(map(command_json, commands), hashes, strict=True)
    with replay_file(path, source) as file:
        write_replay(file, pack.sources, seed, first, steps, len(commands), cells.RULES_VERSION)
    return last


class Shrunk(NamedTuple):
    commands: tuple[dict[str, Any], ...]
    shrunk_from: int
    """The commands that it took in the save."""
    hash: str


def shrink_history(
    history: History,
    condition: ConditionLike,
    out: Path,
    teleport: bool = False,
    progress: Progress = unwatched,
) -> Shrunk | None:
    """Write a short replay after which a condition holds. None if it never does on this branch."""
    found = find(history, condition)
    if found is None:
        return None
    pack = Pack(history.at(0).content, dict(history.pack_files(0)))
    seed, holds = (
        history.event(0).command.get("seed", 0),
        partial(ask(condition, pack.content).holds, pack.content),
    )
    stored = (event.command for event in history.events(0, found.seq))
    commands = [parse_command(c) for c in stored if c["type"] not in (START, UPGRADE, GAP)]
    game = Runner(pack.content, first_world(pack.content, seed), [])
    for command in commands:
        game.run(command)
    if not holds(game.world):
        raise EverwhenError(
            f"The condition holds at event {found.seq} of {history.path}, but not when its "
            "commands are run again under today's rules. `everwhen verify` says where they part."
        )
    short = shrink(
        pack.content, seed, commands, lambda _, w: holds(w), teleport=teleport, progress=progress
    )
    state_hash = write_commands(out, pack, seed, short, history.path)
    return Shrunk(tuple(map(command_json, short)), len(commands), state_hash)
