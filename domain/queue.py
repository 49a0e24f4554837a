"""Who is due when. A queue is persistent, so that every world can keep its own for nothing."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from typing import Any, NamedTuple

from immutables import Map

_Heap = tuple[int, int, Any, Any] | None
"""A leftist heap: its least moment, the length of its right spine, and its two halves."""


def _merge(a: _Heap, b: _Heap) -> _Heap:
    if a is None or b is None:
        return a or b
    if b[0] < a[0]:
        a, b = b, a
    left, right = a[2], _merge(a[3], b)
    if left is None or (right and left[1] < right[1]):
        left, right = right, left
    return a[0], 1 + (right[1] if right else 0), left, right


class Queue(NamedTuple):
    moments: _Heap = None
    ids: Map[int, tuple[str, ...]] = Map()


class OpenQueue:
    """A queue being changed. What is added and taken again before `close` never touches it.

    An entry is only a hint. One that is no longer true is dropped when it comes up.
    """

    __slots__ = ("_added", "_added_moments", "_ids", "_moments")

    def __init__(self, queue: Queue) -> None:
        self._moments, self._ids = queue
        self._added: dict[int, list[str]] = {}
        self._added_moments: list[int] = []

    def add(self, moment: int, id_: str) -> None:
        if moment in self._added:
            self._added[moment].append(id_)
        else:
            self._added[moment] = [id_]
            heappush(self._added_moments, moment)

    def _first(self) -> int | None:
        kept, added = self._moments, self._added_moments
        if added and (kept is None or added[0] < kept[0]):
            return added[0]
        return kept[0] if kept else None

    def _pop(self, moment: int) -> Sequence[str]:
        ids: list[str] = []
        if moment in self._added:
            ids = self._added.pop(heappop(self._added_moments))
        if self._moments and self._moments[0] == moment:
            ids += self._ids[moment]
            self._moments = _merge(self._moments[2], self._moments[3])
            self._ids = self._ids.delete(moment)
        return ids

    def next(self, is_true: Callable[[str, int], bool]) -> int | None:
        """The first moment at which something really is due."""
        while (moment := self._first()) is not None:
            for ids in (self._added.get(moment, ()), self._ids.get(moment, ())):
                for id_ in ids:
                    if is_true(id_, moment):
                        return moment
            self._pop(moment)
        return None

    def take(self, until: int, is_true: Callable[[str, int], bool]) -> list[str]:
        due: list[str] = []
        while (moment := self._first()) is not None and moment <= until:
            due += [id_ for id_ in self._pop(moment) if is_true(id_, moment)]
        return due

    def close(self) -> Queue:
        moments, ids = self._moments, self._ids
        for moment, added in self._added.items():
            if moment not in ids:
                moments = _merge(moments, (moment, 1, None, None))
            ids = ids.set(moment, (*ids.get(moment, ()), *added))
        return Queue(moments, ids)
