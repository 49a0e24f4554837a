"""Faults: what kinds there are, and how a difference between two results is put into words."""

import traceback
from collections import ChainMap
from collections.abc import Mapping
from typing import Any, Literal

from content.invalid import quote
from domain.reduce import Outcome
from domain.world import World
from events.event import Event
from replay.divergence import other_cells
from replay.fields import plain_fact

Kind = Literal[
    "crash", "hang", "invariant", "mutation", "nondeterminism", "hash-seed", "index", "codec",
    "slicing", "storage",
]  # fmt: skip


class Fault(AssertionError):
    """A check failed. Two faults with one signature are taken for the same."""

    def __init__(self, kind: Kind, subject: str, message: str) -> None:
        super().__init__(kind, subject, message)
        self.kind: Kind = kind
        self.subject = subject
        self.message = message

    @property
    def signature(self) -> tuple[Kind, str]:
        # One fault of the save shows in whichever cell or check comes next.
        return self.kind, "" if self.kind == "storage" else self.subject

    def __str__(self) -> str:
        return f"{self.kind} ({self.subject}): {self.message}"


def raised(kind: Kind, error: Exception) -> Fault:
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    place = f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}"
    subject = f"{type(error).__name__} in {place}"
    return Fault(kind, subject, f"line {line} of {place} raises {error!r}.")


def require_same_cells(
    kind: Kind, a: Mapping[str, Any], b: Mapping[str, Any], keys: set[str], wording: str
) -> None:
    """`wording` has a place for each of the two values."""
    if difference := other_cells(a, b, keys):
        key, field, *values = difference
        subject = f"{str(key).partition('/')[0]} {field}".strip()
        where = f"{key} {field}".strip()
        raise Fault(kind, subject, f"{where} {wording.format(*map(quote, values))}.")


def require_same(
    kind: Kind, before: World, a: Outcome | Event, b: Outcome | Event, wording: str
) -> None:
    """Compare two results of one command."""
    if a.changes != b.changes:
        base: Any = before
        worlds = ChainMap(dict(a.changes), base), ChainMap(dict(b.changes), base)
        require_same_cells(kind, *worlds, {*a.changes, *b.changes}, wording)
    if a.refusal != b.refusal:
        raise Fault(kind, "refusal", f"the refusal {wording.format(a.refusal, b.refusal)}.")
    if a.facts != b.facts:
        facts = ([*map(plain_fact, result.facts), None] for result in (a, b))
        pairs = (pair for pair in zip(*facts, strict=False) if pair[0] != pair[1])
        raise Fault(kind, "facts", f"a fact {wording.format(*next(pairs, (a.facts, b.facts)))}.")
