"""The event: one command, what came of it, and the cells that it changed."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import orjson

from domain.world import Fact, Refusal
from events.codec import compact_json, decode_cell, decode_key
from events.hashing import hash_text

# The types of the events that no command makes. An upgrade is of the rules and an update of the
# pack. A gap stands for events lost to damage.
START = "start"
UPGRADE = "upgrade"
UPDATE = "update"
GAP = "gap"


def encode_story(
    command: Mapping[str, Any], refusal: Refusal | None, facts: Sequence[Fact], time_ms: int
) -> bytes:
    """A fact's time is kept as its age at the event's end, which is mostly 0 and packs well."""
    told = [(fact.event, time_ms - fact.time_ms, dict(fact.fields)) for fact in facts]
    return compact_json((command, refusal and (refusal.code, refusal.message), told))


class Event(NamedTuple):
    """Immutable. It holds what the save holds, and decodes a part when that is asked for."""

    seq: int
    time_ms: int
    """Simulated time when the event was over."""
    rules: int
    state_hash: int
    story: bytes
    """The command, the refusal and the facts, encoded."""
    snapshot: tuple[tuple[bytes, bytes], ...]

    @property
    def hash(self) -> str:
        """The hash of the whole world after the event."""
        return hash_text(self.state_hash)

    @property
    def command(self) -> dict[str, Any]:
        command: dict[str, Any] = orjson.loads(self.story)[0]
        return command

    @property
    def rules_before(self) -> int:
        """The rules version of the world that the event started from."""
        command = self.command
        return int(command["from"]) if command["type"] == UPGRADE else self.rules

    @property
    def refusal(self) -> Refusal | None:
        refusal = orjson.loads(self.story)[1]
        return Refusal(*refusal) if refusal else None

    @property
    def ok(self) -> bool:
        return self.refusal is None

    @property
    def error(self) -> str | None:
        """Why the command was refused, in words."""
        return refusal.message if (refusal := self.refusal) else None

    @property
    def code(self) -> str | None:
        """Why the command was refused, as a stable code."""
        return refusal.code if (refusal := self.refusal) else None

    @property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(
            Fact(event, self.time_ms - age, tuple(fields.items()))
            for event, age, fields in orjson.loads(self.story)[2]
        )

    @property
    def changes(self) -> Mapping[str, Any]:
        """The new value of each changed cell; None if it was removed."""
        keyed = ((decode_key(key), cell) for key, cell in self.snapshot)
        return MappingProxyType({key: decode_cell(key, cell, self.rules) for key, cell in keyed})

    def __repr__(self) -> str:
        return f"Event(seq={self.seq}, command={self.command}, ok={self.ok}, hash={self.hash!r})"
