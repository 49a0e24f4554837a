"""Opening a file as a save: is it one, and of which format?"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from storage import schema
from storage.database import Database, not_a_save
from storage.errors import DamagedSave, SaveError, SaveLocked, WriteFailed


def beside(path: Path, suffix: str) -> Path:
    """A side file. SQLite puts its own beside the target of a link, and so do we."""
    return Path(os.path.realpath(path) + suffix)


def newer_save(path: Path, detail: str) -> SaveError:
    return SaveError(
        f"{path} was made by a newer Everwhen ({detail}). Update Everwhen to open it. "
        "The file is unchanged."
    )


def require_file(path: Path) -> None:
    if not os.path.isfile(path):
        raise not_a_save(path) if os.path.exists(path) else SaveError(f"There is no save {path}.")


def _refuse_views(db: Database) -> None:
    """A view in a table's place could compute for ever."""
    if db.run("SELECT 1 FROM sqlite_master WHERE type = 'view'"):
        raise not_a_save(db.name)


def _revision(db: Database) -> str:
    if db.run("PRAGMA application_id") != [(schema.APPLICATION_ID,)]:
        raise not_a_save(db.name)
    _refuse_views(db)
    revisions = db.run("SELECT version_num FROM alembic_version")
    if len(revisions) != 1:
        raise DamagedSave(db.name, "it does not name its format")
    revision = str(revisions[0][0])
    if revision != schema.REVISION:
        from storage.migrate import is_known

        if not is_known(revision):
            raise newer_save(db.name, f"format {revision[:40]!r}; this reads {schema.REVISION!r}")
    return revision


def open_for_reading(path: Path, stack: ExitStack) -> Database:
    """Never changes the file: one of an older format is read through a migrated copy."""
    require_file(path)
    db = stack.enter_context(closing(Database(path, "ro")))
    if _revision(db) == schema.REVISION:
        return db
    from storage import migrate

    copy = Path(stack.enter_context(TemporaryDirectory())) / "copy"
    migrate.copy(db, copy)
    db = stack.enter_context(closing(Database(copy, "rw", name=path)))
    migrate.upgrade(db)
    return db


def open_for_salvage(path: Path) -> Database:
    """For a file that may be damaged anywhere, also where it says what it is."""
    require_file(path)
    with ExitStack() as stack:
        db = stack.enter_context(closing(Database(path, "ro", lenient=True)))
        if not db.run("SELECT 1 FROM sqlite_master WHERE name IN ('keyframes', 'blobs')"):
            raise not_a_save(path)
        _refuse_views(db)
        with suppress(DamagedSave):
            for (revision,) in db.run("SELECT version_num FROM alembic_version"):
                if str(revision).isdecimal() and str(revision) > schema.REVISION:
                    raise newer_save(path, f"format {revision}")
        stack.pop_all()
    return db


def open_for_writing(path: Path, stack: ExitStack) -> Database:
    """For a save that is locked and known to be readable. An older one is copied, then migrated."""
    db = stack.enter_context(closing(Database(path, "rw")))
    revision = _revision(db)
    if revision != schema.REVISION:
        from storage import migrate

        migrate.copy(db, _unused(path, f".format-{revision}", ".backup"))
        migrate.upgrade(db)
    return db


def start_log(db: Database) -> None:
    """Enter WAL mode. That changes the file, so it waits until there is something to write."""
    # By way of MEMORY, so that a kill cannot leave a journal, which no reader could roll back.
    if db.run("PRAGMA journal_mode") != [("wal",)]:
        db.run("PRAGMA journal_mode = MEMORY")
        if db.run("PRAGMA journal_mode = WAL") != [("wal",)]:
            raise WriteFailed(f"{db.name} is on a file system that SQLite cannot keep a log on.")
    db.run("PRAGMA synchronous = NORMAL")


def leave_whole(db: Database) -> None:
    """Put everything into the main file, and do without side files unless a viewer needs them."""
    db.run("PRAGMA wal_checkpoint(TRUNCATE)")
    db.run("PRAGMA busy_timeout = 0")
    with suppress(SaveLocked):
        db.run("PRAGMA journal_mode = MEMORY")


def _unused(path: Path, middle: str, ending: str) -> Path:
    names = (beside(path, f"{middle}{f'-{n}' if n > 1 else ''}{ending}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def writer_lock(path: Path) -> Iterator[None]:
    """An OS lock, which dies with its process."""
    from filelock import FileLock, Timeout

    lock = FileLock(beside(path, ".lock"), blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise SaveLocked(
            f"{path} is open for writing elsewhere. Close it there, or view it with "
            "`everwhen replay` (readonly=True in Python)."
        ) from None
    except OSError as error:
        raise WriteFailed(f"{path} cannot be written: {error.strerror}.") from error
    try:
        yield
    finally:
        with suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()


def require_new(path: Path) -> None:
    if os.path.lexists(path):
        raise SaveError(f"{path} already exists, and is left as it is. Choose another name.")
    if not os.path.isdir(path.parent):
        raise SaveError(f"{path} cannot be made: there is no folder {path.parent}.")


@contextmanager
def staging(path: Path) -> Iterator[Path]:
    """A scratch path for a new save, which takes its real name only once it is whole."""
    require_new(path)
    try:
        with writer_lock(path), TemporaryDirectory(dir=path.parent, prefix=".everwhen-") as folder:
            scratch = Path(folder) / path.name
            yield scratch
            require_new(path)
            # SQLite would play a log left by a deleted save into the new one.
            log = beside(path, "-wal")
            if log.exists() and log.stat().st_size:
                log.rename(_unused(path, "-wal", ".orphaned"))
            for leftover in (log, beside(path, "-shm")):
                leftover.unlink(missing_ok=True)
            scratch.rename(path)
    except OSError as error:
        raise WriteFailed(f"{path} cannot be made: {error.strerror}.") from error


@contextmanager
def creating(path: Path) -> Iterator[Database]:
    """Empty tables, for a new save."""
    from storage import migrate

    with staging(path) as scratch, closing(Database(scratch, "rwc", name=path)) as db:
        db.run("PRAGMA journal_mode = MEMORY")
        migrate.upgrade(db)
        yield db
