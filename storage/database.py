"""One SQLite connection, with its errors put into the user's terms.

SQLAlchemy builds the statements and runs the migrations. Each statement is compiled once and run
on the driver's cursor, since SQLAlchemy's own execution takes longer than a commit does.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from sqlalchemy import ClauseElement, Connection, Table, create_engine
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from storage.errors import DamagedSave, SaveError, SaveLocked, WriteFailed
from storage.schema import is_intact

Row = tuple[Any, ...]
Statement = ClauseElement | str

BUSY_SECONDS = 5
_CACHE_KIB = 1024


@cache
def _sql(statement: Statement) -> str:
    """Parameters are given by position, in the order that they appear."""
    if isinstance(statement, str):
        return statement
    return str(statement.compile(dialect=sqlite.dialect()))


@cache
def _insert_sql(table: Table, on_conflict: str) -> str:
    return _sql(table.insert().prefix_with(f"OR {on_conflict}"))


class Database:
    """The first write begins a transaction, which lasts until `commit` or `rollback`."""

    def __init__(
        self, file: Path, mode: str, name: Path | None = None, *, lenient: bool = False
    ) -> None:
        """`mode` is SQLite's: ro, rw or rwc. Messages call the file `name`.

        A `lenient` connection reads on in a file that is shorter than its header says.
        """
        self.file = file
        self.name = name or file
        self._writable = not mode.startswith("ro")
        uri = f"{file.absolute().as_uri()}?mode={mode}"
        try:
            self.driver = sqlite3.connect(
                uri, uri=True, timeout=BUSY_SECONDS, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise self.explain(error) from error
        self._cursor = self.driver.cursor()
        try:
            if lenient:
                self.run("PRAGMA writable_schema = ON")
            self.run("PRAGMA trusted_schema = OFF")
            self.run("PRAGMA cell_size_check = ON")
            self.run(f"PRAGMA cache_size = -{_CACHE_KIB}")
        except SaveError:
            self.close()
            raise

    @cached_property
    def connection(self) -> Connection:
        """The same connection as SQLAlchemy's own, which only migrations need."""
        return create_engine("sqlite://", creator=lambda: self.driver, poolclass=NullPool).connect()

    def run(self, statement: Statement, *parameters: Any) -> list[Row]:
        try:
            return self._cursor.execute(_sql(statement), parameters).fetchall()
        except (sqlite3.Error, UnicodeDecodeError, OverflowError) as error:
            raise self.explain(error) from error

    def checked(self, what: str, statement: Statement, *parameters: Any) -> list[Row]:
        """Rows that end in their checksum."""
        rows = self.run(statement, *parameters)
        if not all(map(is_intact, rows)):
            raise DamagedSave(self.name, f"{what} fails its checksum")
        return rows

    def insert(self, table: Table, rows: Sequence[Row], on_conflict: str = "ABORT") -> None:
        try:
            self._cursor.executemany(_insert_sql(table, on_conflict), rows)
        except sqlite3.Error as error:
            raise self.explain(error) from error

    def commit(self) -> None:
        try:
            self.driver.commit()
        except sqlite3.Error as error:
            raise self.explain(error) from error

    def rollback(self) -> None:
        try:
            self.driver.rollback()
        except sqlite3.Error as error:
            raise self.explain(error) from error

    def close(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # It is closed already.
            self._cursor.close()  # SQLite keeps the file open while a statement is held.
        if "connection" in vars(self):
            self.connection.close()
        self.driver.close()

    def explain(self, error: Exception) -> SaveError:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if isinstance(cause, sqlite3.ProgrammingError) and "closed" in str(cause):
            return SaveError(f"{self.name} is closed.")
        if code == sqlite3.SQLITE_NOTADB:
            return not_a_save(self.name)
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return SaveLocked(f"{self.name} is held by another program. Close that, and try again.")
        if code == sqlite3.SQLITE_FULL:
            return WriteFailed(f"{self.name} cannot be written: the disk is full.")
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            if self._writable:
                hint = "Is the disk full, or the file or its folder read-only?"
                return WriteFailed(f"{self.name} cannot be written ({cause}). {hint}")
            return SaveError(f"{self.name} cannot be read ({cause}).")
        return DamagedSave(self.name, f"SQLite reports {str(cause)[:200]!r}")


def not_a_save(path: Path) -> SaveError:
    return SaveError(f"{path} is not an Everwhen save. The file is unchanged.")
