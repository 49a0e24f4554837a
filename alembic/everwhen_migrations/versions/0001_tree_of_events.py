"""A tree of events, with keyframes, content and indexes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _column(name: str, kind: Any = sa.Integer, nullable: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=nullable)


def _table(name: str, *columns: sa.Column[Any], key: tuple[str, ...] = ("id",)) -> None:
    op.create_table(
        name,
        *columns,
        _column("checksum"),
        sa.PrimaryKeyConstraint(*key),
        sqlite_with_rowid=key == ("id",),
    )


def upgrade() -> None:
    op.execute("PRAGMA application_id = 0x4576576e")  # "EvWn"
    _table("header", *map(_column, ("id", "branch", "branches", "last_branch", "rules", "writing")))
    _table(
        "branches",
        _column("id"),
        _column("name", sa.Text, nullable=True),
        _column("parent", nullable=True),
        _column("fork"),
        _column("head"),
    )
    _table(
        "events",
        _column("id"),
        _column("parent", nullable=True),
        *map(_column, ("time_ms", "rules", "hash")),
        _column("body", sa.LargeBinary),
    )
    _table(
        "keyframes",
        *map(_column, ("id", "branch", "time_ms")),
        _column("root", sa.LargeBinary),
        _column("content", sa.LargeBinary),
    )
    op.create_index("keyframes_by_time", "keyframes", ["branch", "time_ms"])
    op.create_table(
        "blobs",
        _column("digest", sa.LargeBinary),
        _column("data", sa.LargeBinary),
        sa.PrimaryKeyConstraint("digest"),
    )
    _table("requests", _column("digest"), _column("event"), key=("digest", "event"))
    _table("marks", _column("id"), _column("fact", sa.LargeBinary))
    _table("bookmarks", _column("name", sa.Text), _column("event"), key=("name",))
    op.execute(
        "CREATE TRIGGER events_never_change BEFORE UPDATE ON events "
        "BEGIN SELECT RAISE(ABORT, 'an event never changes'); END"
    )
