"""Echoes: where the players of other branches were at the same game time."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from domain.space.cells import PLAYER, Actor
from replay.history import History
from replay.moment import Moment
from storage.branches import Line
from storage.errors import DamagedSave

MOST_ECHOES = 3


class Echo(NamedTuple):
    branch: str
    player: Actor
    time_ms: int
    """The time of the world that `player` is from. It stands still in a sleep or a wait."""


def last_shared(ours: Line, theirs: Line) -> int:
    """The last event that two branches have in common; -1 if each has a start of its own."""
    both = range(min(ours.head, theirs.head) + 1)
    return bisect_left(both, True, key=lambda s: ours.event_id(s) != theirs.event_id(s)) - 1


class Echoes:
    """The branches that parted most recently are heard. A damaged one is not."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._ranked_for: object = None
        self._ranked: list[tuple[int, int]] = []
        """The last event shared with each other branch, and that branch's id."""
        self._ends: dict[int, tuple[int, int]] = {}
        """Each branch's head and its time, by id."""

    def at(self, moment: Moment, branch: str | None = None) -> list[Echo]:
        """Those in the player's scene, the most relevant first."""
        scene, echoes = moment.cells[PLAYER].scene, []
        for name in islice(self._heard(moment, self._history.line(branch)), MOST_ECHOES):
            with suppress(DamagedSave):
                theirs = self._history.at_time(moment.time_ms, name)
                if theirs.cells[PLAYER].scene == scene:
                    echoes.append(Echo(name, theirs.cells[PLAYER], theirs.time_ms))
        return echoes

    def _heard(self, moment: Moment, ours: Line) -> Iterator[str]:
        tree = self._history.store.tree
        others = {line.id: line for line in tree.named().values() if line.id != ours.id}
        if self._ranked_for != (key := (ours.id, *others)):
            ranks = ((last_shared(ours, line), id_) for id_, line in others.items())
            self._ranked_for, self._ranked = key, sorted(ranks, reverse=True)
        for shared, id_ in self._ranked:
            if moment.cursor > (shared, 0) and moment.time_ms <= self._end_ms(others[id_]):
                yield str(others[id_].name)

    def _end_ms(self, line: Line) -> int:
        if self._ends.get(line.id, (None,))[0] != line.head:
            self._ends[line.id] = line.head, -1
            with suppress(DamagedSave):
                self._ends[line.id] = line.head, self._history.event(branch=line.name).time_ms
        return self._ends[line.id][1]
