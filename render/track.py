"""Branches as the timeline shows them. Its axis is events, so a night's sleep is one step."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict

from replay.echoes import last_shared
from replay.history import Branch, History
from replay.marks import KEY_FACTS, Mark
from replay.moment import Cursor
from storage.branches import Line
from storage.cache import Recent


def family_order(history: History) -> list[Branch]:
    """Each branch below its parent, and the latest fork first, so that no two lines cross."""
    children: dict[str | None, list[Branch]] = defaultdict(list)
    for branch in history.branches():
        children[branch.parent].append(branch)
    ordered, waiting = [], children[None][::-1]
    while waiting:
        ordered.append(branch := waiting.pop())
        waiting += sorted(children[branch.name], key=lambda child: child.fork)
    return ordered


class Track:
    """A branch from some event on. It reads each mark once, and then only what has been added."""

    def __init__(self, history: History, first: int) -> None:
        self.history = history
        self.branch = ""
        self.head = first - 1
        self.end_ms = 0
        self._forks: tuple[list[str], dict[int, str]] = [], {}
        self._marks: dict[str, list[Mark]] = {name: [] for name in KEY_FACTS}
        self._thinned: Recent[tuple[float, float, int], list[Mark]] = Recent(2)

    def catch_up(self, line: Line) -> None:
        """A stretch that cannot be read raises once, and is then left without marks."""
        self.branch, first, self.head = str(line.name), self.head + 1, line.head
        if first <= self.head:
            self._thinned.clear()
            try:
                for mark in self.history.marks(first, self.head, self.branch):
                    self._marks.setdefault(mark.fact.event, []).append(mark)
            finally:
                self.end_ms = self.history.event(self.head, self.branch).time_ms

    @property
    def forks(self) -> dict[int, str]:
        """Other branches, by the last event that each shares with this one."""
        lines = self.history.store.tree.named()
        if list(lines) != self._forks[0]:
            names, ours = list(lines), lines.pop(self.branch)
            forks = {max(last_shared(ours, line), 0): name for name, line in lines.items()}
            self._forks = names, forks
        return self._forks[1]

    def position(self, cursor: Cursor) -> float:
        """A cursor in events, with the part of the next that has gone by."""
        if cursor.seq >= self.head:
            return self.head
        span = cursor.offset_ms and self.history.span(cursor.seq, self.branch)
        return cursor.seq + (cursor.offset_ms / span if span else 0)

    def cursor(self, position: float) -> Cursor:
        seq, part = divmod(max(0.0, min(position, self.head)), 1)
        return Cursor(int(seq), int(part * self.history.span(int(seq), self.branch)))

    def marks(self, first: float, length: float, most: int) -> list[Mark]:
        """The most notable marks in a range, at least 1/`most` of it apart."""
        key = first, length, most
        kept = self._thinned.get(key)
        if kept is None:
            kept = self._thinned.put(key, self._thin(first, first + length, length / most))
        return kept

    def last_mark(self, seq: int) -> Mark | None:
        """The latest at or before an event."""
        ends = ((marks, bisect_right(marks, seq, key=_seq)) for marks in self._marks.values())
        return max((marks[end - 1] for marks, end in ends if end), key=_seq, default=None)

    def _thin(self, first: float, last: float, gap: float) -> list[Mark]:
        # Candidates come from a grid of a power of two, so they stay put as the branch grows.
        cell = 1 << int(gap).bit_length()
        kept: list[Mark] = []
        for marks in self._marks.values():
            index = bisect_left(marks, first, key=_seq)
            while index < len(marks) and (mark := marks[index]).seq <= last:
                after = bisect_left(kept, mark.seq, key=_seq)
                neighbours = kept[max(after - 1, 0) : after + 1]
                if all(abs(mark.seq - other.seq) >= gap for other in neighbours):
                    insort(kept, mark, key=_seq)
                index = bisect_left(marks, (mark.seq // cell + 1) * cell, index, key=_seq)
        return kept


def _seq(mark: Mark) -> int:
    return mark.seq
