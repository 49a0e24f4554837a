"""Watching a pack's folder, so that an edit can enter the timeline while the game runs."""

import sys
import threading
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from content.pack import Pack
from content.sources import read_pack
from domain.errors import EverwhenError

_QUIET_MS = 60
"""An editor may take several writes to save a file."""
_LONGEST_DEBOUNCE_MS = 400


class PackWatcher:
    """Loads the pack on a thread of its own: once at the start, and again after each change."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._results: SimpleQueue[Pack | EverwhenError] = SimpleQueue()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="pack watcher", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def poll(self) -> Pack | EverwhenError | None:
        """The newest pack since the last call, or why it cannot be loaded; None with no news."""
        newest = None
        try:
            while True:
                newest = self._results.get_nowait()
        except Empty:
            return newest

    def _watch(self) -> None:
        if getattr(sys, "frozen", False):  # A stand-alone game's pack changes only between runs.
            self._results.put(self._load())
            return
        from watchfiles import watch

        batches = watch(
            self._folder,
            watch_filter=lambda _, path: ".everwhen" not in Path(path).name,
            debounce=_LONGEST_DEBOUNCE_MS,
            step=_QUIET_MS,
            stop_event=self._stop,
            rust_timeout=100,
            yield_on_timeout=True,
        )
        try:
            # The first load waits for the first batch, so that no edit comes before the watch.
            for count, changes in enumerate(batches):
                if changes or count == 0:
                    self._results.put(self._load())
        except (OSError, RuntimeError) as error:
            self._results.put(EverwhenError(f"{self._folder} is no longer watched: {error}"))

    def _load(self) -> Pack | EverwhenError:
        try:
            return read_pack(self._folder)
        except EverwhenError as error:
            return error
