"""Facts in words, and the notices on show at a moment. Both depend on the timeline alone."""

from collections.abc import Callable
from typing import NamedTuple

from domain.content import Content
from domain.world import Fact, Refusal
from events.event import Event
from render import words
from render.body import telling
from replay.history import History

SHOWN_MS = 4500
SHOWN_COMMANDS = 6
"""A notice also ends after this many of the player's commands, as time may be standing still."""
REFUSAL = "refusal"
RESULTS = ("practice.completed", "practice.failed")

_MOST_EVENTS = 80
_OBVIOUS_REFUSALS = frozenset({"blocked", "occupied", "mid_step", "in_dialogue"})
_OBVIOUS_FACTS = frozenset({"scene.entered", "cutscene.started", "player.died"})
_PASSING = frozenset({"advance", "walk", "jump", "attack", "charge", "release", "guard", "dodge"})
"""Commands that come too thick to count towards SHOWN_COMMANDS."""
_TRADES = frozenset({"item.bought", "item.sold", "table.cleared"})
_PARTS_OF_TRADES = frozenset({"item.gained", "item.lost", "life.spent", "life.earned"})


class Notice(NamedTuple):
    kind: str
    """The name of a fact, or REFUSAL."""
    heading: str
    text: str
    time_ms: int
    seq: int = 0


def describe(content: Content, fact: Fact) -> Notice | None:
    """None for a fact that is not worth words. `content` is untranslated."""
    heading = words.FACTS.get(fact.event)
    if heading and (told := telling.told(words.shown(content), fact, heading)):
        return Notice(fact.event, *told, fact.time_ms)
    return Notice(fact.event, heading, _subject(content, fact), fact.time_ms) if heading else None


class Told(NamedTuple):
    """What one event adds to the notices."""

    time_ms: int
    counts: bool
    notices: list[Notice]


def told_of(history: History, seq: int, branch: str | None) -> Told:
    event = history.event(seq, branch)
    silent = not (event.refusal or any(fact.event in words.FACTS for fact in event.facts))
    notices = [] if silent else _notices(history.at(seq, branch).content, event)
    return Told(event.time_ms, event.command["type"] not in _PASSING, notices)


def recent_notices(told: Callable[[int], Told], seq: int) -> list[Notice]:
    """Oldest first, and each only once: all that may still be on show after an event."""
    since = told(seq).time_ms - SHOWN_MS
    found: dict[tuple[str, str], Notice] = {}
    commands = 0
    for earlier in range(seq, max(seq - _MOST_EVENTS, 0), -1):
        event = told(earlier)
        if event.time_ms <= since or commands == SHOWN_COMMANDS:
            break
        for notice in reversed(event.notices):
            if notice.time_ms > since:
                found.setdefault((notice.heading, notice.text), notice._replace(seq=earlier))
        commands += event.counts
    return list(reversed(found.values()))


def _notices(content: Content, event: Event) -> list[Notice]:
    if (refusal := event.refusal) and refusal.code not in _OBVIOUS_REFUSALS:
        heading = words.FACTS["portal.refused"] if refusal.code == "locked" else words.REFUSED
        return [Notice(REFUSAL, heading, words.refusal(content, refusal), event.time_ms)]
    facts: list[Fact] = []
    for fact in event.facts:
        # A trade tells of its goods and its price itself, just after the facts that moved them.
        while fact.event in _TRADES and facts and _is_part_of(facts[-1], fact):
            facts.pop()
        spent = fact.event == "item.lost" and _is_used_up(content, event, fact)
        if fact.event not in _OBVIOUS_FACTS and not spent:
            facts.append(fact)
    notices, gained = [], set()
    for fact in facts:
        if fact.event == "item.gained":
            gained.add(fact.get("itemId"))
        if notice := describe(content, fact):
            spilt = fact.event == "item.dropped" and fact.get("itemId") in gained
            notices.append(notice._replace(heading=words.DID_NOT_FIT) if spilt else notice)
    return notices


def _is_used_up(content: Content, event: Event, loss: Fact) -> bool:
    """Materials and ammunition are not handed over."""
    weapons = content.combat.weapons.values() if content.combat else ()
    shot = any(weapon.ammunition == loss.get("itemId") for weapon in weapons)
    return event.command["type"] in ("craft", "build") or (
        shot and event.command["type"] == "advance"
    )


def _is_part_of(fact: Fact, trade: Fact) -> bool:
    alike = all(trade.get(name) == value for name, value in fact.fields)
    return fact.event in _PARTS_OF_TRADES and alike


def _subject(content: Content, fact: Fact) -> str:
    """An old fact may name what the pack no longer has; it then has only its heading."""
    if message := fact.get("message"):
        return words.refusal(content, Refusal("locked", str(message)))
    content, seconds = words.shown(content), fact.get("seconds")
    price = [words.span(int(seconds))] if seconds else []
    if task := content.tasks.get(str(fact.get("taskId"))):
        return next((step.text for step in task.steps if step.id == fact.get("stepId")), task.title)
    if clue := content.clues.get(str(fact.get("clueId"))):
        return clue.text
    if item := content.items.get(str(fact.get("itemId"))):
        return words.DOT.join((words.quantity(item.name, int(fact.get("quantity") or 1)), *price))
    if content.combat and (skill := content.combat.actions.get(str(fact.get("skillId")))):
        return skill.name
    if scene := content.scenes.get(str(fact.get("sceneId"))):
        return scene.name
    teaching = content.teachings.get(str(fact.get("entityId")))
    if teaching and (lesson := teaching.lesson(str(fact.get("lessonId")))):
        return f"{lesson.title}{words.DOT}{fact.get('percent')}%"
    return "".join(price)
