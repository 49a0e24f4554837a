"""Getting commits onto the disk soon, without making the player wait for it.

In WAL mode with `synchronous=NORMAL`, SQLite syncs only when it checkpoints.
"""

import os
import threading
from contextlib import suppress
from pathlib import Path

from storage.errors import WriteFailed

DELAY_SECONDS = 0.5


class Syncer:
    """Syncs the write-ahead log shortly after each commit. SQLite holds no lock on that file, so
    closing another descriptor of it is safe."""

    def __init__(self, save: Path) -> None:
        self._save = save
        self._log = Path(f"{save}-wal")
        self._identity = self._identify()
        self._gone = False
        self._timer: threading.Timer | None = None
        self._failure: OSError | None = None

    def _identify(self) -> tuple[int, int] | None:
        with suppress(OSError):
            return (found := self._save.stat()).st_dev, found.st_ino
        return None

    def look(self) -> None:
        """Writes to a file that was deleted would succeed, and be lost."""
        self._gone = self._identify() != self._identity

    def check(self) -> None:
        """Raise what went wrong in the background."""
        if self._gone:
            self.look()
        if self._gone:
            raise WriteFailed(f"{self._save} was deleted, moved or replaced while it was open.")
        if failure := self._failure:
            self._failure = None
            raise WriteFailed(f"The disk could not sync {self._save}: {failure.strerror}.")

    def committed(self) -> None:
        if (
            self._timer is None or self._timer.ident is None
        ):  # Ctrl-C may have kept it from starting.
            timer = self._timer = threading.Timer(DELAY_SECONDS, self._sync)
            timer.start()

    def _sync(self) -> None:
        self._timer = None  # First, so that a commit during the sync gets one of its own.
        self.look()
        try:
            with self._log.open("r+b", buffering=0) as log:
                os.fsync(log.fileno())
        except FileNotFoundError:
            pass  # The writer has closed, and its checkpoint synced everything.
        except OSError as error:
            self._failure = error

    def close(self) -> None:
        if (timer := self._timer) and timer.is_alive():
            timer.cancel()
            timer.join()
