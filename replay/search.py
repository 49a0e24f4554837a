"""Finding events: by what they did, or by what held after them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from domain.clock.cells import TIME
from domain.space.cells import PLAYER, actor_key
from domain.story.cells import TASK_PREFIX
from domain.world import World
from events.codec import encode_key
from events.event import Event
from replay.history import History, NotFound
from storage.branches import Line

if TYPE_CHECKING:
    from replay.conditions import ConditionLike


def log(
    history: History,
    first: int = 0,
    last: int | None = None,
    branch: str | None = None,
    *,
    facts: Collection[str] = (),
    actors: Collection[str] = (),
    types: Collection[str] = (),
    since_ms: int | None = None,
    until_ms: int | None = None,
    refused: bool = False,
) -> Iterator[Event]:
    """The events that pass every filter given. Within one filter, any value will do.

    A fact's name may hold `*`. An actor is `player` or an entity's id, and matches an event that
    changed their cell, was aimed at them, or has a fact about them.
    """
    line, last = history.locate(last, branch)
    if history.locate(first, branch)[1] > last:
        raise NotFound(f"Event {first} is after event {last}.")
    facts, actors, types = ([v] if isinstance(v, str) else v for v in (facts, actors, types))
    _check_filters(history, line, actors, types)
    if until_ms is not None and until_ms < 0:
        return
    if since_ms is not None and since_ms > 0:
        first = max(first, history.store.last_by(line, since_ms - 1) + 1)
    if until_ms is not None:
        last = min(last, history.store.last_by(line, until_ms))
    keys = {encode_key(PLAYER if actor == "player" else actor_key(actor)) for actor in actors}

    def involves_actor(event: Event) -> bool:
        return (
            any(key in keys for key, _ in event.snapshot)
            or event.command.get("target") in actors
            or any(fact.get("entityId") in actors for fact in event.facts)
        )

    for event in history.store.events(line, first, last):
        if (
            (not types or event.command["type"] in types)
            and (not facts or any(fnmatchcase(f.event, p) for f in event.facts for p in facts))
            and (not actors or involves_actor(event))
            and not (refused and event.ok)
        ):
            yield event


def _check_filters(
    history: History, line: Line, actors: Collection[str], types: Collection[str]
) -> None:
    if not (actors or types):
        return
    from content.invalid import suggest
    from events.commands import TYPES

    entities = history.moment(line, line.head).content.entities if actors else ()
    filters = (("actor", actors, ["player", *entities]), ("type of command", types, TYPES))
    for noun, names, known in filters:
        for name in names:
            if name not in known:
                raise NotFound(f"There is no {noun} {name!r}{suggest(name, known)}.")


def find(
    history: History,
    condition: "ConditionLike",
    first: int = 0,
    last: int | None = None,
    branch: str | None = None,
    *,
    latest: bool = False,
) -> Event | None:
    """The first event in a range after which a condition holds, or with `latest` the last.

    Only the events that wrote what the condition reads are looked at.
    """
    from replay.blame import require_cell, windows, writes
    from replay.conditions import ask

    line, last = history.locate(last, branch)
    history.locate(first, branch)
    question = ask(condition, history.at(last, branch).content)
    for key in question.names:
        require_cell(history, line, key, None)
    for start, end in windows(first, last, backwards=latest):
        world = history.moment(line, start).cells
        cells = {key: world.get(key) for key, _ in question.reads}
        written: dict[int, dict[str, Any]] = defaultdict(dict, {start: {}})
        for key, field in question.reads:
            for write in writes(history, line, key, field, start + 1, end):
                written[write.seq][key] = write.cell(key)
        # What a task's steps and the clock's ticks mean is up to the pack of the time.
        packs = {start: history.moment(line, start).content}
        if any(key == TIME or key.startswith(TASK_PREFIX) for key in cells):
            for seq, fact in history.marks(start + 1, end, branch):
                if fact.event == "pack.updated":
                    packs[seq] = history.moment(line, seq).content
        seqs, found, content = sorted({*written, *packs}), None, packs[start]
        for seq, following in zip(seqs, [*seqs[1:], end + 1], strict=True):
            cells |= written[seq]
            content = packs.get(seq, content)
            if question.holds(content, World(cells)):
                if not latest:
                    return history.event(seq, branch)
                found = following - 1
        if found is not None:
            return history.event(found, branch)
    return None
