"""The range of events that the lanes show."""

from collections.abc import Iterable

from attrs import define

from render.view import clamp
from replay.history import Branch

_LEAST_EVENTS = 8
_NOTCH = 1.6


@define
class Zoom:
    extent: int = 1
    """The events of the longest branch."""
    first: float = 0
    _length: float | None = None
    """None for everything, however it grows."""
    _position: float = 0

    @property
    def length(self) -> float:
        return self._length or self.extent

    def see(self, branches: Iterable[Branch], position: float) -> None:
        """Keep within the history, and turn the page when the playhead moves out of view."""
        self.extent = max(1, *(branch.head for branch in branches))
        if position != self._position and not self.first <= position <= self.first + self.length:
            self.first = position - self.length * (0.2 if position > self._position else 0.8)
        self._position = position
        self.scale(0)

    def scale(self, notches: int, about: float | None = None) -> None:
        """In, for positive notches. The event at `about` stays put; by default the playhead's."""
        if about is None:
            about = clamp(self._position, self.first, self.first + self.length)
        share = (about - self.first) / self.length
        length = max(self.length / _NOTCH**notches, _LEAST_EVENTS)
        whole = length >= self.extent * 0.999
        self._length = None if whole else length
        self.pan(0 if whole or not notches else (about - self.first) / length - share)

    def pan(self, lengths: float) -> None:
        self.first = clamp(self.first + lengths * self.length, 0, self.extent - self.length)

    def fit(self) -> None:
        self.first, self._length = 0, None
