"""Where two runs of the same command part, down to the first differing field."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from content.invalid import quote
from events.event import Event
from replay.diff import compare
from replay.fields import differences, plain_fact

Kind = Literal["damage", "nondeterminism", "crash", "other rules", "other pack"]


class Divergence(NamedTuple):
    seq: int | None
    """None for damage outside any event."""
    branch: str | None
    kind: Kind
    message: str
    key: str | None = None
    field: str | None = None
    saved: Any = None
    replayed: Any = None

    def __str__(self) -> str:
        event = "" if self.seq is None else f" at event {self.seq}"
        branch = "" if self.branch is None else f" of {self.branch!r}"
        return f"{self.kind.capitalize()}{event}{branch}: {self.message}"


class Difference(NamedTuple):
    """`key` is a cell's, or None if `field` is the event's `refusal` or `facts`."""

    key: str | None
    field: str
    saved: Any
    replayed: Any

    def at(self, event: Event, branch: str | None, kind: Kind) -> Divergence:
        where = " ".join(filter(None, (self.key, self.field)))
        message = (
            f"after {quote(event.command)}, {where} was saved as {quote(self.saved)}, "
            f"and running it again gives {quote(self.replayed)}."
        )
        return Divergence(event.seq, branch, kind, message, *self)


def other_cells(
    saved: Mapping[str, Any], replayed: Mapping[str, Any], keys: set[str]
) -> Difference | None:
    for change in compare(saved, replayed, keys):
        return Difference(change.key, *change.fields[0])
    return None


def other_outcome(saved: Event, replayed: Event) -> Difference | None:
    if saved.story == replayed.story:
        return None
    if saved.refusal != replayed.refusal:
        field = "code" if saved.code != replayed.code else "error"
        return Difference(None, f"refusal.{field}", getattr(saved, field), getattr(replayed, field))
    facts = ([*map(plain_fact, event.facts), None] for event in (saved, replayed))
    for index, (a, b) in enumerate(zip(*facts, strict=False)):
        if a and b and a["event"] != b["event"]:
            return Difference(None, f"facts.{index}.event", a["event"], b["event"])
        for change in differences(a, b, f"facts.{index}"):
            return Difference(None, *change)
    return None
