"""Renaming, copying and deleting a whole save, with its side files, and never over another."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from storage import opening
from storage.database import Database
from storage.errors import SaveError, SaveLocked, WriteFailed


def is_locked(path: Path) -> bool:
    """Whether a writer has it open. A lock file alone may be a killed writer's."""
    if not opening.beside(path, ".lock").exists():
        return False
    try:
        with opening.writer_lock(path):
            return False
    except SaveError as error:
        return isinstance(error, SaveLocked)


def rename(path: Path, target: Path) -> None:
    with ExitStack() as stack, _writing(path):
        opening.claim(path, stack)
        if opening.beside(path, "-wal").exists():
            _fold_log(path)
        if target.exists() and target.samefile(path) and not target.is_symlink():
            path.rename(target)  # Only the case changes, where the file system ignores it.
            return
        opening.reserve(target, stack)
        path.rename(target)


def duplicate(path: Path, target: Path) -> None:
    """It may be in play meanwhile. The copy counts as played when the original was."""
    from storage import migrate

    with ExitStack() as stack, opening.staging(target) as scratch:
        migrate.copy(opening.open_for_reading(path, stack), scratch)
        with closing(Database(scratch, "rw", name=target)) as db:
            opening.leave_whole(db)
        played = path.stat().st_mtime - 1
        os.utime(scratch, (played, played))


def delete(path: Path) -> None:
    """Of a link, only the link."""
    with opening.writer_lock(path), _writing(path):
        sides = [] if path.is_symlink() else [opening.beside(path, s) for s in ("-wal", "-shm")]
        for file in (path, *sides):
            file.unlink(missing_ok=True)


def _fold_log(path: Path) -> None:
    """Two files cannot be renamed at once, and a save that lost its log would lose events."""
    with ExitStack() as stack:
        opening.open_for_reading(path, stack)
    with closing(Database(path, "rw")) as db:
        opening.leave_whole(db)
    if opening.beside(path, "-wal").exists():
        raise SaveLocked(f"{path} is open in a viewer. Close that, and try again.")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteFailed(f"{path} cannot be changed: {error.strerror}.") from error
