"""Getting commits onto the disk soon, without making the player wait for it.

In WAL mode with `synchronous=NORMAL`, SQLite syncs only when it checkpoints.
"""

import os
import threading
from pathlib import Path

DELAY_SECONDS = 0.5


class Syncer:
    """Syncs the write-ahead log shortly after each commit. SQLite holds no lock on that file, so
    closing another descriptor of it is safe."""

    def __init__(self, log: Path) -> None:
        self._log = log
        self._timer: threading.Timer | None = None
        self.failure: OSError | None = None

    def committed(self) -> None:
        if self._timer is None:
            timer = self._timer = threading.Timer(DELAY_SECONDS, self._sync)
            timer.start()

    def _sync(self) -> None:
        self._timer = None  # First, so that a commit during the sync gets one of its own.
        try:
            with self._log.open("r+b", buffering=0) as log:
                os.fsync(log.fileno())
        except FileNotFoundError:
            pass  # The writer has closed, and its checkpoint synced everything.
        except OSError as error:
            self.failure = error

    def close(self) -> None:
        if timer := self._timer:
            timer.cancel()
            timer.join()
