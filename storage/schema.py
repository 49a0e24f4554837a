"""The tables as of the latest migration, and the checksum on their rows."""

from typing import Any

from sqlalchemy import Column, Index, Integer, LargeBinary, MetaData, Table, Text
from xxhash import xxh32_intdigest

REVISION = "0001"
APPLICATION_ID = 0x4576576E

SEQ_BITS = 32
LAST_SEQ = 2**SEQ_BITS - 1

metadata = MetaData()


def event_id(branch: int, seq: int) -> int:
    """A branch's own events have consecutive ids, so no index is needed to find one."""
    return branch << SEQ_BITS | seq


def split_id(id_: int) -> tuple[int, int]:
    return id_ >> SEQ_BITS, id_ & LAST_SEQ


def checksum(data: bytes) -> int:
    """Signed, so that SQLite keeps it in four bytes."""
    return xxh32_intdigest(data) - 2**31


def sealed(*values: Any) -> tuple[Any, ...]:
    """A row with its checksum."""
    return *values, checksum(ascii(values).encode())


def is_intact(row: tuple[Any, ...]) -> bool:
    return sealed(*row[:-1]) == row


def _key(name: str = "id", kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _column(name: str, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _table(name: str, *columns: Column[Any]) -> Table:
    return Table(name, metadata, *columns, _column("checksum"))


# One row: the current branch, the count of branches, the last id given, the newest rules used,
# and the branch last written to, which alone may have events beyond its `head`.
header = _table(
    "header", _key(), *map(_column, ("branch", "branches", "last_branch", "rules", "writing"))
)

# A branch owns the events after `fork`: up to `head`, and any that an open or killed writer has
# added since its last keyframe. A deleted one that others grew from stays, without a name.
branches = _table(
    "branches",
    _key(),
    Column("name", Text),
    Column("parent", Integer),
    _column("fork"),
    _column("head"),
)

events = _table(
    "events",
    _key(),
    Column("parent", Integer),
    *map(_column, ("time_ms", "rules", "hash")),
    _column("body", LargeBinary),
)

# The world just before the event with the same id, and the content from that event on.
keyframes = _table(
    "keyframes",
    _key(),
    _column("branch"),
    _column("time_ms"),
    _column("root", LargeBinary),
    _column("content", LargeBinary),
)
Index("keyframes_by_time", keyframes.c.branch, keyframes.c.time_ms)

# Pages and pack files, by the hash of their bytes, which is also their checksum.
blobs = Table("blobs", metadata, _key("digest", LargeBinary), _column("data", LargeBinary))

requests = _table("requests", _key("digest"), _key("event"))
marks = _table("marks", _key(), _column("fact", LargeBinary))
bookmarks = _table("bookmarks", _key("name", Text), _column("event"))
