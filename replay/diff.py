"""What differs between two moments, down to the field."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from events.codec import decode_key
from replay.fields import FieldChange, differ, differences, plain
from replay.history import History
from replay.moment import Moment


class CellChange(NamedTuple):
    """Plain values; None where the cell is absent."""

    key: str
    before: Any
    after: Any

    @property
    def fields(self) -> list[FieldChange]:
        return list(differences(self.before, self.after))


def compare(
    before: Mapping[str, Any], after: Mapping[str, Any], keys: Iterable[str]
) -> list[CellChange]:
    changes = (CellChange(k, plain(before.get(k)), plain(after.get(k))) for k in sorted(keys))
    return [change for change in changes if differ(change.before, change.after)]


def diff(a: Moment, b: Moment) -> list[CellChange]:
    """For two moments of one save. Only the pages that they do not share are read."""
    keys = {*map(decode_key, a.raw.differing(b.raw)), *a.since_event, *b.since_event}
    return compare(a.cells, b.cells, keys)


def changes_of(history: History, seq: int, branch: str | None = None) -> list[CellChange]:
    """What one event changed."""
    if seq == 0:
        return []
    changes = history.event(seq, branch).changes
    return compare(history.at(seq - 1, branch).cells, changes, changes)
