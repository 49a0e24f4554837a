"""What is true of every world and every step, whatever the pack and the commands.

Only the cells that a command changed are looked at, so a check costs about as much as the command.
Left unchecked: whether the outcome is the one that the pack's author meant.
"""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple

import attrs

from domain.cells import CELL_TYPES
from domain.clock.cells import CLOCK, TIME
from domain.commands import Advance, Command, Move
from domain.content import Content
from domain.invariants import (
    agenda,
    body,
    books,
    fighting,
    land,
    missiles,
    people,
    space,
    story,
    things,
)
from domain.reduce import Outcome
from domain.space.cells import PLAYER
from domain.story.cells import Progress
from domain.world import World

PLAIN_VALUES = "plain values"

_CELL_CHECKS = (
    *space.CHECKS,
    *fighting.CHECKS,
    *land.CHECKS,
    *people.CHECKS,
    *things.CHECKS,
    *story.CHECKS,
    *missiles.CHECKS,
    *agenda.CHECKS,
    *body.CHECKS,
)
_CHECKS_OF = {kind: [check for k, check in _CELL_CHECKS if k == kind] for kind in CELL_TYPES}
_AUDITED_FOR_A_CHANGE = 16
"""Everyone is looked at after a command that changes a cell for each so many townsfolk."""


class Violation(NamedTuple):
    invariant: str
    message: str


def in_world(content: Content, world: World, keys: Collection[str]) -> Iterator[Violation]:
    """What is wrong with some cells of a world. The first violation is the one to trust."""
    for key in keys:
        cell = world.get(key)
        if cell is not None and (
            type(cell) is not CELL_TYPES.get(key.partition("/")[0]) or not _is_plain(cell)
        ):
            message = f"{key} is {cell!r}: a cell has its key's type, and holds only int64, text"
            yield Violation(PLAIN_VALUES, f"{message}, bools and tuples")
    for key in keys:
        kind, _, name = key.partition("/")
        for check in _CHECKS_OF.get(kind, ()):
            yield from map(Violation._make, check(content, world, name))
    if len(keys) * _AUDITED_FOR_A_CHANGE > len(content.townsfolk):
        yield from map(Violation._make, agenda.audit(content, world))


def in_step(
    content: Content, before: World, command: Command, outcome: Outcome
) -> Iterator[Violation]:
    """What is wrong with the outcome of a command, given a sound world before it."""
    world, changes, facts, refusal = outcome
    if not _is_plain(facts):
        yield Violation(PLAIN_VALUES, f"a fact holds more than int64 and text: {facts}")
    yield from in_world(content, world, changes)
    start, end = before[TIME].ms, world[TIME].ms
    if end < start or world[CLOCK].story_time < before[CLOCK].story_time:
        yield Violation("time never goes back", f"{before[CLOCK]} became {world[CLOCK]}")
    if isinstance(command, Advance) and end != start + command.ms:
        yield Violation("an advance is exact", f"time went from {start} to {end}")
    if facts and (times := [start, *(fact.time_ms for fact in facts), end]) != sorted(times):
        yield Violation("facts are in order", f"from {start} to {end} ms they are at {times[1:-1]}")
    if refusal:
        turned = {PLAYER: attrs.evolve(before[PLAYER], facing=world[PLAYER].facing)}
        if facts or (changes and not (isinstance(command, Move) and changes == turned)):
            what = ", ".join((*changes, *(fact.event for fact in facts)))
            yield Violation("a refusal changes nothing", f"{refusal.code} came with {what}")
    for key, cell in changes.items():
        if isinstance(cell, Progress) and len(cell.done) < len(before[key].done):
            yield Violation("finished steps stay finished", f"{key} went back to {cell.done}")
    yield from map(Violation._make, books.balance(content, before, command, outcome))


@cache
def _field_names(cls: type) -> tuple[str, ...] | None:
    return tuple(attrs.fields_dict(cls)) if attrs.has(cls) else None


def _is_plain(value: Any) -> bool:
    cls: type = type(value)
    if cls is int:
        return bool(-(2**63) <= value < 2**63)
    if cls is str or cls is bool or value is None:
        return True
    if cls is tuple:
        return all(map(_is_plain, value))
    names = _field_names(cls)
    return names is not None and all(_is_plain(getattr(value, name)) for name in names)
