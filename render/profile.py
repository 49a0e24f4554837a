"""Where the time of the latest frames went."""

import statistics
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

PARTS = ("simulate", "save", "project", "scene", "interface", "draw")
FRAMES = 240

_SUMMARY_FRAMES = 20
"""The figures stand for so long, to be read."""


class Profile:
    def __init__(self) -> None:
        self._frames: deque[dict[str, float]] = deque(maxlen=FRAMES)
        self._spent = dict.fromkeys(PARTS, 0.0)
        self._summary: dict[str, tuple[float, float]] = {}
        self._age = 0

    @contextmanager
    def measure(self, part: str) -> Iterator[None]:
        """What is measured within it counts for its own part alone."""
        began, counted = time.perf_counter(), sum(self._spent.values())
        try:
            yield
        finally:
            within = sum(self._spent.values()) - counted
            self._spent[part] += time.perf_counter() - began - within

    def next_frame(self) -> None:
        self._frames.append(self._spent)
        self._spent = dict.fromkeys(PARTS, 0.0)
        self._age += 1

    def summary(self) -> dict[str, tuple[float, float]]:
        """The median and the worst milliseconds of each part, and of the `frame`."""
        if self._frames and self._age >= min(_SUMMARY_FRAMES, len(self._frames) // 2):
            columns = {part: [frame[part] for frame in self._frames] for part in PARTS}
            columns["frame"] = [sum(frame.values()) for frame in self._frames]
            self._summary = {
                part: (statistics.median(seconds) * 1000, max(seconds) * 1000)
                for part, seconds in columns.items()
            }
            self._age = 0
        return self._summary
