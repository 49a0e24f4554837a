"""Cells, events and differences as the rows that the inspector lists."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from domain.body.cells import Gauge
from domain.combat.cells import fighter_key, is_monster_key, wounds_key
from domain.monsters.cells import brain_key
from domain.space.definitions import Entity
from events.codec import decode_key
from render import words
from render.ui.menus import Action
from replay.diff import CellChange, changes_of, diff
from replay.fields import pick, plain
from replay.history import History
from replay.moment import Moment
from replay.vitals import current
from storage.cache import Recent

_INLINE_CHARACTERS = 24
_MOST_CHARACTERS = 300


class Row(NamedTuple):
    label: str
    value: str = ""
    tone: Literal["plain", "heading", "subject", "changed", "bad", "note"] = "plain"
    action: Action | None = None
    was: str | None = None
    """The value before the current event, if that changed it."""


class Inspection:
    """It reads an event's changes once, and keeps the list of keys up by difference."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._changes: Recent[int, dict[str, CellChange]] = Recent(4)
        self._diffed: tuple[Moment, tuple[int, str], list[Row]] | None = None
        self._listed: Moment | None = None
        self._keys: list[str] = []
        self._found: tuple[str, list[str]] | None = None

    def changes(self, moment: Moment) -> dict[str, CellChange]:
        """What a moment's event changed, by key."""
        id_ = self._history.line().event_id(moment.seq)
        changes = self._changes.get(id_)
        if changes is None:
            changes = self._changes.put(
                id_, {c.key: c for c in changes_of(self._history, moment.seq)}
            )
        return changes

    def cell(self, moment: Moment, key: str) -> list[Row]:
        value, change = plain(moment.cells.get(key)), self.changes(moment).get(key)
        if value is None:
            return [Row(words.NO_CELL, tone="note", action=Action("blame"))]
        rows = []
        if isinstance(gauge := moment.cells[key], Gauge):
            rows.append(Row("now", str(gauge.at(moment.time_ms)), "subject", Action("blame")))
        for path, part in _fields(value):
            row = Row(path, _brief(part), action=Action("blame", text=path))
            if change and (before := pick(change.before, path)) != pick(change.after, path):
                row = row._replace(tone="changed", was=_brief(before))
            rows.append(row)
        for other in (brain_key, fighter_key, wounds_key) if is_monster_key(key) else ():
            if cell := moment.cells.get(name := other(key.partition("/")[2])):
                rows += Row(name, tone="heading"), *_plain_rows(_fields(plain(cell)))
        return rows

    def event(self, moment: Moment) -> list[Row]:
        event = moment.event
        command = event.command
        rows = [Row(words.COMMAND, tone="heading"), Row(command.pop("type"), tone="subject")]
        rows += _plain_rows(command.items())
        if refusal := event.refusal:
            reason = words.refusal(moment.content, refusal)
            rows += [Row(words.REFUSAL, tone="heading"), Row(refusal.code, reason, "bad")]
        if facts := event.facts:
            rows.append(Row(words.EVENT_FACTS, tone="heading"))
        for fact in facts:
            rows.append(Row(fact.event, words.stopwatch(fact.time_ms), "subject"))
            rows += _plain_rows(fact.fields)
        if changes := self.changes(moment):
            rows += [Row(words.CHANGES, tone="heading"), *_change_rows(changes.values())]
        return rows

    def since(self, pinned: Moment, moment: Moment) -> list[Row]:
        """From a pinned event to a moment's, on any branches."""
        id_ = self._history.line().event_id(moment.seq), words.language()
        if not (self._diffed and self._diffed[:2] == (pinned, id_)):
            rows = list(_change_rows(diff(pinned, self._history.at(moment.seq))))
            self._diffed = pinned, id_, rows or [Row(words.NO_DIFFERENCE, tone="note")]
        return self._diffed[2]

    def keys(self, moment: Moment, search: str) -> Sequence[str]:
        """The keys after a moment's event that hold every word of a search."""
        listed, self._listed = self._listed, None
        if listed is None:
            self._keys, self._found = sorted(map(decode_key, moment.raw)), None
        elif listed.raw is not moment.raw:
            for raw in listed.raw.differing(moment.raw):
                self._note(decode_key(raw), raw in moment.raw)
        self._listed = moment
        if not (self._found and self._found[0] == search):
            found = self._keys
            for word in search.casefold().split():
                found = [key for key in found if word in key.casefold()]
            self._found = search, found
        return self._found[1]

    def summary(self, moment: Moment, key: str) -> Row:
        value = current(moment.cells.get(key), moment.time_ms)
        parts = (
            (value["scene"], value["tile"]) if value and "tile" in value else (value or {}).values()
        )
        text = "  ".join(map(_brief, parts))
        tone: Literal["changed", "plain"] = "changed" if key in self.changes(moment) else "plain"
        return Row(key, text, tone, Action("inspect", text=key))

    def _note(self, key: str, present: bool) -> None:
        index = bisect_left(self._keys, key)
        if present != (known := self._keys[index : index + 1] == [key]):
            self._keys[index : index + known] = [key] * present
            self._found = None


def portal_rows(portal: Entity, locked: bool) -> list[Row]:
    value = {"locked": locked, "position": plain(portal.position), **plain(portal.portal)}
    return [*_plain_rows(_fields(value)), Row(words.PORTAL_NOTE, tone="note")]


def _fields(value: dict[str, Any]) -> list[tuple[str, Any]]:
    """Breadth first, so that a field keeps its row when one above it gains or loses parts."""
    fields = list(value.items())
    for path, part in fields:
        if isinstance(part, dict):
            fields += [(f"{path}.{name}", inner) for name, inner in part.items()]
        elif isinstance(part, list) and len(_brief(part)) > _INLINE_CHARACTERS:
            fields += [(f"{path}.{index}", inner) for index, inner in enumerate(part)]
    return fields


def _plain_rows(fields: Iterable[tuple[str, Any]]) -> Iterator[Row]:
    return (Row(name, _brief(value)) for name, value in fields)


def _change_rows(changes: Iterable[CellChange]) -> Iterator[Row]:
    for change in changes:
        action = Action("inspect", text=change.key)
        if change.before is None or change.after is None:
            yield Row(change.key, words.ADDED_REMOVED[change.after is None], "subject", action)
            continue
        yield Row(change.key, "", "subject", action)
        for path, before, after in change.fields:
            yield Row(path, f"{_brief(before)} → {_brief(after)}", action=action)
            if isinstance(after, dict):
                yield from (
                    Row(inner, _brief(part), action=action)
                    for inner, part in _fields({path: after})[1:]
                )


def _brief(value: Any) -> str:
    if isinstance(value, dict):
        return "{…}"
    return json.dumps(value, ensure_ascii=False)[:_MOST_CHARACTERS]
