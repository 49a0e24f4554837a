"""Key facts: those that get a mark on the timeline. They are indexed as they are recorded."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from domain.world import Fact

KEY_FACTS = (
    "pack.updated",
    "player.died",
    "life.ran_out",
    "task.completed",
    "step.completed",
    "task.started",
    "ailment.began",
    "cutscene.started",
    "practice.completed",
    "practice.failed",
    "table.cleared",
    "item.bought",
    "item.sold",
    "life.spent",
    "life.earned",
    "clue.granted",
    "item.gained",
    "sleep.finished",
    "scene.entered",
)
"""Most notable first. An event's mark is its most notable fact."""

_RANK = {name: rank for rank, name in enumerate(KEY_FACTS)}


class Mark(NamedTuple):
    seq: int
    fact: Fact


def encode_mark(facts: Sequence[Fact]) -> bytes | None:
    notable = facts and [fact for fact in facts if fact.event in _RANK]
    if not notable:
        return None
    fact = min(notable, key=lambda fact: _RANK[fact.event])
    return orjson.dumps((fact.event, fact.time_ms, dict(fact.fields)))


def decode_mark(seq: int, encoded: bytes) -> Mark:
    event, time_ms, fields = orjson.loads(encoded)
    return Mark(seq, Fact(event, time_ms, tuple(fields.items())))
