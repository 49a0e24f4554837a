"""Opening a file as a save: is it one, and of which format?"""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from storage import schema
from storage.database import BUSY_SECONDS, Database, not_a_save
from storage.errors import DamagedSave, NewerSave, SaveError, SaveLocked, WriteFailed


def beside(path: Path, suffix: str) -> Path:
    """A side file. SQLite puts its own beside the target of a link, and so do we."""
    return Path(os.path.realpath(path) + suffix)


def newer_save(path: Path, detail: str) -> SaveError:
    return NewerSave(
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


def _has_stray_log(path: Path) -> bool:
    """Whether the log beside a save is another's, as when a backup is put back after a crash.

    SQLite would play it into the file. A writer flags the main file before it starts a log.
    """

    def has_log() -> bool:
        with suppress(OSError):
            return beside(path, "-wal").stat().st_size > 0
        return False

    def is_flagged() -> bool:
        # This looks at the main file alone. Reading it by hand would drop SQLite's locks on it.
        with suppress(SaveError), closing(Database(path, "ro&immutable=1", lenient=True)) as db:
            is_save = db.run("PRAGMA application_id") == [(schema.APPLICATION_ID,)]
            return not is_save or db.run("PRAGMA user_version") != [(0,)]
        return True

    # Twice, since a writer may close, and another open, in between.
    return all(has_log() and not is_flagged() for _ in range(2))


def _refuse_stray_log(path: Path) -> None:
    if _has_stray_log(path):
        raise SaveError(
            f"{beside(path, '-wal')} is left from another copy of {path}. Move it away, or play "
            "on, which sets it aside. The file is unchanged."
        )


def _set_log_aside(path: Path) -> None:
    log = beside(path, "-wal")
    if log.exists() and log.stat().st_size:
        log.rename(_unused(path, "-wal", ".orphaned"))
    for leftover in (log, beside(path, "-shm")):
        leftover.unlink(missing_ok=True)


def claim(path: Path, stack: ExitStack) -> None:
    """Become a save's one writer."""
    require_file(path)
    stack.enter_context(writer_lock(path))
    try:
        if path.stat().st_nlink > 1:
            raise SaveLocked(
                f"{path} has a second name (a hard link), under which it would get another lock "
                "and another log. Play a copy of it."
            )
        if _has_stray_log(path):
            _set_log_aside(path)
    except OSError as error:
        raise WriteFailed(f"{path} cannot be written: {error.strerror}.") from error


def open_for_reading(path: Path, stack: ExitStack) -> Database:
    """Never changes the file: one of an older format is read through a migrated copy."""
    require_file(path)
    _refuse_stray_log(path)
    db = stack.enter_context(closing(Database(path, "ro")))
    if _revision(db) == schema.REVISION:
        return db
    from storage import migrate

    copy = Path(stack.enter_context(TemporaryDirectory())) / "copy"
    migrate.copy(db, copy)
    db = stack.enter_context(closing(Database(copy, "rw", name=path)))
    migrate.upgrade(db)
    return db


def open_for_salvage(path: Path, stack: ExitStack) -> Database:
    """For a file that may be damaged anywhere, also where it says what it is."""
    require_file(path)
    _refuse_stray_log(path)

    def opened(file: Path) -> Database:
        db = stack.enter_context(closing(Database(file, "ro", name=path, lenient=True)))
        if not db.run("SELECT 1 FROM sqlite_master WHERE name IN ('keyframes', 'blobs')"):
            raise not_a_save(path)
        return db

    try:
        db = opened(path)
    except SaveError:
        db = opened(_with_sound_header(path, Path(stack.enter_context(TemporaryDirectory()))))
    _refuse_views(db)
    with suppress(DamagedSave):
        for (revision,) in db.run("SELECT version_num FROM alembic_version"):
            if str(revision).isdecimal() and str(revision) > schema.REVISION:
                raise newer_save(path, f"format {revision}")
    return db


def _with_sound_header(path: Path, folder: Path) -> Path:
    """A copy whose first 100 bytes say only: SQLite, with 4 KiB pages and UTF-8."""
    header = b"SQLite format 3\0\x10\0\1\1\0\x40\x20\x20".ljust(44, b"\0")
    header += b"\0\0\0\4" + bytes(8) + b"\0\0\0\1"
    try:
        with path.open("rb") as file, (folder / "copy").open("wb") as copy:
            start = file.read(2**16)
            if b"CREATE TABLE keyframes" not in start:
                raise not_a_save(path)
            copy.write(header.ljust(100, b"\0") + start[100:])
            shutil.copyfileobj(file, copy)
    except OSError as error:
        raise SaveError(f"{path} cannot be copied for repair: {error.strerror}.") from error
    return folder / "copy"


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
        db.run("PRAGMA user_version = 1")
        if db.run("PRAGMA journal_mode = WAL") != [("wal",)]:
            raise WriteFailed(f"{db.name} is on a file system that SQLite cannot keep a log on.")
    db.run("PRAGMA synchronous = NORMAL")


def leave_whole(db: Database) -> None:
    """Put everything into the main file, and do without side files unless a viewer needs them."""
    db.run("PRAGMA wal_checkpoint(TRUNCATE)")
    db.run("PRAGMA busy_timeout = 0")
    with suppress(SaveLocked):
        if db.run("PRAGMA journal_mode = MEMORY") == [("memory",)]:
            db.run(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
            if db.run("PRAGMA user_version") != [(0,)]:
                db.run("PRAGMA user_version = 0")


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


def reserve(path: Path, stack: ExitStack) -> None:
    """Hold an unused name for a save that is about to take it."""
    stack.enter_context(writer_lock(path))
    require_new(path)
    _set_log_aside(path)


@contextmanager
def staging(path: Path) -> Iterator[Path]:
    """A scratch path for a new save, which takes its real name only once it is whole."""
    require_new(path)
    try:
        with writer_lock(path), TemporaryDirectory(dir=path.parent, prefix=".everwhen-") as folder:
            scratch = Path(folder) / path.name
            yield scratch
            require_new(path)
            _set_log_aside(path)  # SQLite would play that of a deleted save into the new one.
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
