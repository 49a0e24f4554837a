"""Everything that can be checked about one command, in memory."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from domain import invariants
from domain.clock.cells import TIME
from domain.commands import Advance, Command
from domain.content import Content
from domain.reduce import Outcome, reduce
from domain.space.cells import PLAYER
from domain.world import Fact, World
from events.codec import decode_cell, decode_key, encode_cells, encode_key
from replay.fuzz.faults import Fault, raised, require_same, require_same_cells
from replay.fuzz.steps import Step, first_step


class _Watched(Mapping[str, Any]):
    """A world that notes the cells that are read, since only those can be tampered with."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.read: dict[str, Any] = {}

    def get(self, key: str, default: Any = None) -> Any:
        cell = self.read[key] = self._world.get(key)
        return default if cell is None else cell

    def __getitem__(self, key: str) -> Any:
        cell = self.read[key] = self._world[key]
        return cell

    def __iter__(self) -> Iterator[str]:
        return iter(self._world)

    def __len__(self) -> int:
        return len(self._world)


def checked_start(content: Content, seed: int) -> Step:
    step = first_step(content, seed)
    for violation in invariants.in_world(content, step.world, list(step.world)):
        raise _broken(violation)
    _check_codec(step, step.world)
    return step


def checked_step(content: Content, before: Step, command: Command) -> Step:
    """The step that a command makes, or else a `Fault`."""
    try:
        return _checked_step(content, before, command)
    except Fault:
        raise
    except Exception as error:
        raise raised("crash", error) from error


def _checked_step(content: Content, before: Step, command: Command) -> Step:
    watched = _Watched(before.world)
    rehearsal = reduce(content, World(watched), command)
    check_untouched(before, watched.read)
    outcome = reduce(content, before.world, command)
    violation = next(invariants.in_step(content, before.world, command, outcome), None)
    # Nondeterminism may break any invariant, so it is named first, if the values can be shown.
    if violation is None or violation.invariant != invariants.PLAIN_VALUES:
        _check_rehearsal(content, before.world, command, rehearsal, outcome)
    if violation:
        raise _broken(violation)
    step = before.then(command, outcome)
    _check_codec(step, outcome.changes)
    if isinstance(command, Advance) and command.ms > 1:
        check_slicing(content, before.world, _slices(before.world, command.ms), outcome)
    return step


def _check_rehearsal(
    content: Content, before: World, command: Command, rehearsal: Outcome, outcome: Outcome
) -> None:
    """The rehearsal had no index to start from. Running it again shows whether that mattered."""
    if rehearsal[1:] != outcome[1:]:
        again = reduce(content, before.updated({}), command)
        require_same("nondeterminism", before, rehearsal, again, "is {}, and run again {}")
        require_same("index", before, outcome, rehearsal, "is {}, and with a fresh index {}")


def _broken(violation: invariants.Violation) -> Fault:
    return Fault("invariant", violation.invariant, f"{violation.message}.")


def check_untouched(step: Step, cells: Mapping[str, Any]) -> None:
    """Some cells of a step's world are still what they were when they were written."""
    for raw_key, now in encode_cells(cells).items():
        if now != (raw := step.raw.get(raw_key, b"")):
            key = decode_key(raw_key)
            was = {key: decode_cell(key, raw, step.event.rules)}
            require_same_cells("mutation", was, cells, {key}, "was changed in place from {} to {}")


def _check_codec(step: Step, cells: Mapping[str, Any]) -> None:
    for key, cell in cells.items():
        back = decode_cell(key, step.raw[encode_key(key)], step.event.rules)
        if back != cell:
            require_same_cells("codec", cells, {key: back}, {key}, "is {}, and read back {}")


def _slices(world: World, ms: int) -> list[int]:
    """Cut where the player's step ends, and at a place scattered by `ms`.

    No generator is used, so that a fault stays the same fault while its commands are shrunk.
    """
    cuts = {0, 1 + (ms * 2654435761 >> 11) % (ms - 1), ms}
    if motion := world[PLAYER].motion:
        cuts.add(min(motion.end - world[TIME].ms, ms))
    return [end - start for start, end in pairwise(sorted(cuts))]


def check_slicing(content: Content, before: World, slices: list[int], whole: Outcome) -> None:
    """Advances of these lengths come to the same as `whole`, the outcome of one for their sum."""
    world, changes, facts = before, dict[str, Any](), tuple[Fact, ...]()
    for ms in slices:
        outcome = reduce(content, world, Advance(ms))
        world, facts = outcome.world, facts + outcome.facts
        changes.update(outcome.changes)
    wording = f"is {{}} after one advance, and {{}} after advances of {slices} ms"
    require_same("slicing", before, whole, Outcome(world, changes, facts, None), wording)
