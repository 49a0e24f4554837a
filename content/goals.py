"""Goals that follow from other goals, solved in time linear in the rules."""

from collections.abc import Hashable

Goal = tuple[Hashable, ...]
"""A kind, such as `scene`, `talk`, `choice` or `holds`, and what names one of that kind."""

ALWAYS: Goal = ("always",)


class Rules:
    def __init__(self) -> None:
        self._goals: list[Goal] = []
        self._lacking: list[int] = []
        self._needed_by: dict[Goal, list[int]] = {}

    def add(self, goal: Goal, *needs: Goal, count: int | None = None) -> None:
        """The goal is reached with all its needs, or with `count` of them."""
        distinct = {*needs} or {ALWAYS}
        for need in distinct if needs or count is None else ():
            self._needed_by.setdefault(need, []).append(len(self._goals))
        self._goals.append(goal)
        self._lacking.append(count or len(distinct))

    def solve(self) -> set[Goal]:
        reached, pending, lacking = {ALWAYS}, [ALWAYS], list(self._lacking)
        while pending:
            for rule in self._needed_by.get(pending.pop(), ()):
                lacking[rule] -= 1
                if not lacking[rule] and self._goals[rule] not in reached:
                    reached.add(self._goals[rule])
                    pending.append(self._goals[rule])
        return reached
