"""One SQLite connection, with its errors put into the user's terms."""

import sqlite3
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import ClauseElement, Connection, Engine, Table, create_engine
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from storage.errors import DamagedSave, SaveError, SaveLocked, WriteFailed
from storage.schema import is_intact

Row = tuple[Any, ...]
Statement = ClauseElement | str

_BUSY_SECONDS = 5
_CACHE_KIB = 1024


@cache
def _sql(statement: Statement) -> str:
    """Compiled once: looking a statement up in SQLAlchemy's own cache costs more than running it.

    Parameters are given by position, in the order that they appear.
    """
    if isinstance(statement, str):
        return statement
    return str(statement.compile(dialect=sqlite.dialect()))


@cache
def _inserting(table: Table, on_conflict: str) -> Statement:
    return table.insert().prefix_with(f"OR {on_conflict}")


class Database:
    def __init__(
        self, file: Path, mode: str, name: Path | None = None, *, lenient: bool = False
    ) -> None:
        """`mode` is SQLite's: ro, rw or rwc. Messages call the file `name`.

        A `lenient` connection reads on in a file that is shorter than its header says.
        """
        self.file = file
        self.name = name or file
        self._writable = mode != "ro"
        uri = f"{file.absolute().as_uri()}?mode={mode}"

        def connect() -> sqlite3.Connection:
            return sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS, check_same_thread=False)

        self._engine: Engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)
        try:
            self.connection: Connection = self._engine.connect()
        except DBAPIError as error:
            raise self.explain(error) from error
        try:
            if lenient:
                self.run("PRAGMA writable_schema = ON")
            self.run("PRAGMA trusted_schema = OFF")
            self.run("PRAGMA cell_size_check = ON")
            self.run(f"PRAGMA cache_size = -{_CACHE_KIB}")
        except SaveError:
            self.close()
            raise

    def run(self, statement: Statement, *parameters: Any) -> list[Row]:
        if self.connection.closed:
            raise SaveError(f"{self.name} is closed.")
        try:
            result = self.connection.exec_driver_sql(_sql(statement), parameters)
            if not result.returns_rows:
                return []
            with result:
                rows: list[Row] = result.cursor.fetchall()  # type: ignore[assignment]
            return rows
        except (DBAPIError, sqlite3.Error, UnicodeDecodeError) as error:
            raise self.explain(error) from error

    def checked(self, what: str, statement: Statement, *parameters: Any) -> list[Row]:
        """Rows that end in their checksum."""
        rows = self.run(statement, *parameters)
        if not all(map(is_intact, rows)):
            raise DamagedSave(self.name, f"{what} fails its checksum")
        return rows

    def insert(self, table: Table, rows: Sequence[Row], on_conflict: str = "ABORT") -> None:
        if rows:
            try:
                self.connection.exec_driver_sql(_sql(_inserting(table, on_conflict)), rows)
            except DBAPIError as error:
                raise self.explain(error) from error

    def commit(self) -> None:
        try:
            self.connection.commit()
        except DBAPIError as error:
            raise self.explain(error) from error

    def rollback(self) -> None:
        self.connection.rollback()
        # After a failed commit SQLAlchemy has forgotten a transaction that SQLite may still hold.
        self.driver.rollback()

    @property
    def driver(self) -> sqlite3.Connection:
        driver = self.connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        return driver

    def close(self) -> None:
        self.connection.close()
        self._engine.dispose()

    def explain(self, error: Exception) -> SaveError:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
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
