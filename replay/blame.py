"""The past of one cell or field, found by following the keyframes' stamps."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import orjson

from content.invalid import suggest
from domain import cells
from events.codec import decode_cell, encode_key
from events.event import Event
from replay.fields import FieldChange, derived_from, differ, differences, path_problem, pick, plain
from replay.history import Address, History, NotFound
from storage.branches import Line
from storage.chapter import Chapter
from storage.stamps import last_change

_FIRST_WINDOW = 2**11
_WIDEST_WINDOW = 2**16


class Write(NamedTuple):
    """An event that wrote a cell, with the cell's encoded values on either side."""

    seq: int
    chapter: Chapter
    before: bytes
    after: bytes

    def cell(self, key: str) -> Any:
        return decode_cell(key, self.after, self.chapter.rules_of(self.seq))


class Blame(NamedTuple):
    """An event, and the plain values of the cell or field on either side of it."""

    event: Event
    before: Any
    after: Any

    @property
    def seq(self) -> int:
        return self.event.seq

    @property
    def fields(self) -> list[FieldChange]:
        return list(differences(self.before, self.after))


def writes(
    history: History, line: Line, key: str, field: str | None, first: int, last: int
) -> Iterator[Write]:
    """A cell's writes in a range, newest first, less those that left `field` alone."""
    raw_key, store, seq = encode_key(key), history.store, last
    names = derived_from(key, field)
    while seq >= max(first, 1):
        chapter = store.chapter(line, seq)
        stamp, cell = store.pages.find(chapter.root, raw_key)
        versions = [(chapter.first - 1, cell), *chapter.versions(raw_key, seq)]
        # Under older rules a field may have had another name.
        known = chapter.event(chapter.first).rules_before == cells.RULES_VERSION
        parts = [_part(version, names) if names else version for _, version in versions]
        for index in range(len(versions) - 1, 0, -1):
            if versions[index][0] < first:
                return
            if parts[index] != parts[index - 1] or not known:
                yield Write(versions[index][0], chapter, versions[index - 1][1], versions[index][1])
        seq = min(last_change(stamp, names if known else None), chapter.first - 1)


def _part(cell: bytes, names: tuple[str, ...]) -> bytes:
    """Some fields of an encoded cell, found without building it."""
    return cell and orjson.dumps([*map(orjson.loads(cell).get, names)])


def windows(first: int, last: int, *, backwards: bool = False) -> Iterator[tuple[int, int]]:
    """A range in pieces that grow, so that a search pays little for what lies past its answer."""
    size = _FIRST_WINDOW
    while first <= last:
        if backwards:
            yield max(first, last - size + 1), last
            last -= size
        else:
            yield first, min(last, first + size - 1)
            first += size
        size = min(2 * size, _WIDEST_WINDOW)


def require_cell(history: History, line: Line, key: str, field: str | None) -> None:
    """Refuse a key that the branch never had, or a field that its cell cannot have."""
    world = history.moment(line, line.head).cells
    cls = cells.CELL_TYPES.get(key.partition("/")[0])
    if (
        cls is None
        or re.search("[\ud800-\udfff]", key)
        or not (key in world or any(writes(history, line, key, None, 0, line.head)))
    ):
        raise NotFound(f"The branch {line.name!r} never had a cell {key!r}{suggest(key, world)}.")
    if field is not None and (problem := path_problem(cls, field)):
        raise NotFound(f"The cell {key!r} has no field {field!r}: {problem}.")


def blame(
    history: History,
    key: str,
    field: str | None = None,
    at: Address | None = None,
    limit: int | None = 20,
    branch: str | None = None,
) -> list[Blame]:
    """The events up to `at` that changed a cell or a field of it, newest first."""
    line, last = history.address(at, branch)
    require_cell(history, line, key, field)

    def changes() -> Iterator[Blame]:
        for write in writes(history, line, key, field, 0, last):
            event = write.chapter.event(write.seq)
            before = pick(plain(decode_cell(key, write.before, event.rules_before)), field)
            after = pick(plain(write.cell(key)), field)
            if differ(before, after):
                yield Blame(event, before, after)

    return list(islice(changes(), limit if limit is None else max(limit, 0)))


class Sample(NamedTuple):
    seq: int
    time_ms: int
    value: int | None
    """None while the cell or field is absent."""


def series(
    history: History,
    key: str,
    field: str,
    first: int = 0,
    last: int | None = None,
    branch: str | None = None,
) -> Iterator[Sample]:
    """A numeric field at the first event, at each change, and at the last event."""
    line, last = history.locate(last, branch)
    require_cell(history, line, key, field)

    def sample(seq: int, time_ms: int, cell: Any) -> Sample:
        value = pick(plain(cell), field)
        if value is not None and not isinstance(value, int):
            raise NotFound(f"The field {field!r} of {key!r} is not a number, but {value!r}.")
        return Sample(seq, time_ms, None if value is None else int(value))

    start = history.at(first, branch)
    yield (latest := sample(first, start.time_ms, start.cells.get(key)))
    for window in windows(first + 1, last):
        found = writes(history, line, key, field, *window)
        for new in reversed([sample(w.seq, w.chapter.time(w.seq), w.cell(key)) for w in found]):
            if new.value != latest.value:
                yield (latest := new)
    if latest.seq < last:
        yield Sample(last, history.event(last, branch).time_ms, latest.value)
