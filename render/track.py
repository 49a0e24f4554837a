"""One branch as the timeline bar shows it. Its axis is events, so a night's sleep is one step."""

from bisect import bisect_left, insort

from replay.history import History
from replay.marks import KEY_FACTS, Mark
from replay.moment import Cursor


class Track:
    """It reads each mark once, and then only what the branch has gained."""

    def __init__(self, history: History, branch: str) -> None:
        self.history = history
        self.branch = branch
        self.head = -1
        self.end_ms = 0
        self.forks: dict[int, str] = {}
        """Other branches, by the last event that each shares with this one."""
        self._others: list[str] = []
        self._marks: dict[str, list[Mark]] = {name: [] for name in KEY_FACTS}
        self._thinned: dict[int, list[Mark]] = {}

    def catch_up(self) -> None:
        history = self.history
        head = history.line(self.branch).head
        if head != self.head:
            for mark in history.marks(self.head + 1, head, self.branch):
                self._marks.setdefault(mark.fact.event, []).append(mark)
            self.head, self.end_ms = head, history.event(head, self.branch).time_ms
            self._thinned.clear()
        others = [branch.name for branch in history.branches() if branch.name != self.branch]
        if others != self._others:
            self._others = others
            self.forks = {self._last_shared(name): name for name in others}

    def share(self, cursor: Cursor) -> float:
        """How far along the branch a cursor is, from 0 to 1."""
        if cursor.seq >= self.head:
            return 1.0
        span = cursor.offset_ms and self.history.span(cursor.seq, self.branch)
        return (cursor.seq + (cursor.offset_ms / span if span else 0)) / self.head

    def cursor(self, share: float) -> Cursor:
        seq, part = divmod(max(0.0, min(share, 1.0)) * self.head, 1)
        return Cursor(int(seq), int(part * self.history.span(int(seq), self.branch)))

    def marks(self, most: int) -> list[Mark]:
        """The most notable marks, at least 1/`most` of the branch apart."""
        if most not in self._thinned:
            self._thinned[most] = self._thin(self.head / most)
        return self._thinned[most]

    def _thin(self, gap: float) -> list[Mark]:
        # Candidates come from a grid of a power of two, so they stay put as the branch grows.
        cell = 1 << int(gap).bit_length()
        kept: list[Mark] = []
        for marks in self._marks.values():
            index = 0
            while index < len(marks):
                mark = marks[index]
                after = bisect_left(kept, mark.seq, key=_seq)
                neighbours = kept[max(after - 1, 0) : after + 1]
                if all(abs(mark.seq - other.seq) >= gap for other in neighbours):
                    insort(kept, mark, key=_seq)
                index = bisect_left(marks, (mark.seq // cell + 1) * cell, index, key=_seq)
        return kept

    def _last_shared(self, other: str) -> int:
        ours, theirs = self.history.line(self.branch), self.history.line(other)
        both = range(min(ours.head, theirs.head) + 1)
        return bisect_left(both, True, key=lambda s: ours.event_id(s) != theirs.event_id(s)) - 1


def _seq(mark: Mark) -> int:
    return mark.seq
