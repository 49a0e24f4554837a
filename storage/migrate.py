"""Making and updating the tables. Alembic is slow to import, so only this module does."""

import sqlite3
import threading
from contextlib import closing
from importlib import resources
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy.exc import DBAPIError

from storage.database import Database
from storage.errors import WriteFailed

SCRIPTS = str(resources.files("everwhen_migrations"))


_ONE_AT_A_TIME = threading.Lock()
"""Alembic keeps the migration under way in global state."""


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", SCRIPTS.replace("%", "%%"))
    return config


def is_known(revision: str) -> bool:
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return any(script.revision == revision for script in scripts)


def upgrade(db: Database) -> None:
    """Run every migration that is due, in one transaction."""
    config = _config()
    config.attributes["connection"] = db.connection
    db.run("BEGIN IMMEDIATE")
    try:
        with _ONE_AT_A_TIME:
            command.upgrade(config, "head")
    except DBAPIError as error:
        db.rollback()
        raise db.explain(error) from error
    db.commit()


def copy(db: Database, target: Path) -> None:
    try:
        with closing(sqlite3.connect(target)) as destination:
            db.driver.backup(destination)
            destination.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        target.unlink(missing_ok=True)
        raise WriteFailed(f"{db.name} cannot be copied to {target}: {error}.") from error
