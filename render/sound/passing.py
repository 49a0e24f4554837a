"""Which facts lie between two moments, when play has run straight from one to the other."""

from domain.world import Fact
from replay.history import History
from replay.moment import Moment

REFUSED = "refused"
"""The event of a made-up fact that stands for a command's refusal."""
LONGEST_STEP_MS = 1200
"""More than any one frame of play takes."""

_MOST_EVENTS = 64
_AWAKENINGS = ("sleep.finished", "wait.finished", "sleep.interrupted", "wait.interrupted")


def passed(history: History, before: Moment, after: Moment) -> list[Fact] | None:
    """None for a seek, a step back, another branch, or a skip.

    Time that has run ahead has facts, which come again in the event that commits it. However time
    is sliced they are the same, so those that `before` had are counted off.
    """
    if after.event is before.event and 0 <= after.offset_ms - before.offset_ms <= LONGEST_STEP_MS:
        return list(after.facts[len(before.facts) :])
    if after.cursor < before.cursor or after.seq - before.seq > _MOST_EVENTS:
        return None
    facts: list[Fact] = []
    time_ms, played = before.event.time_ms, after.offset_ms - before.offset_ms
    if history.event(before.seq) != before.event:
        return None
    for seq in range(before.seq + 1, after.seq + 1):
        event = history.event(seq)
        kind, ms, time_ms = event.command["type"], event.time_ms - time_ms, event.time_ms
        if kind == "skip":
            return None
        if kind != "advance" and ms > LONGEST_STEP_MS:
            return [fact for fact in event.facts if fact.event in _AWAKENINGS] or None
        played += ms
        facts += event.facts
        if event.refusal:
            facts.append(Fact(REFUSED, time_ms, (("code", event.refusal.code),)))
    return [*facts, *after.facts][len(before.facts) :] if played <= LONGEST_STEP_MS else None
