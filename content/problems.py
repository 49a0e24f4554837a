"""Faults in a pack, each with its file, place and cause."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from content.strict import Path, place, quote, suggest
from domain.errors import EverwhenError

_MOST_SHOWN = 20
_MOST_HINTS = 100


class Problem(NamedTuple):
    file: str
    place: str
    cause: str

    def __str__(self) -> str:
        return ": ".join(part for part in self if part)


class PackError(EverwhenError):
    """A pack has faults. `problems` holds them all."""

    def __init__(self, pack: str, problems: Sequence[Problem]) -> None:
        super().__init__(pack, problems)
        self.pack = pack
        self.problems = tuple(problems)

    def __str__(self) -> str:
        lines = [f"  {problem}" for problem in self.problems[:_MOST_SHOWN]]
        if len(self.problems) > _MOST_SHOWN:
            lines.append(f"  and {len(self.problems) - _MOST_SHOWN} more (see `everwhen check`)")
        return "\n".join([f"The pack {self.pack} cannot be loaded:", *lines])


class Spot(NamedTuple):
    """A place in a pack file, at which faults can be noted."""

    problems: list[Problem]
    file: str
    path: Path = ()

    def at(self, *path: str | int) -> "Spot":
        return Spot(self.problems, self.file, self.path + path)

    def fault(self, cause: str) -> None:
        self.problems.append(Problem(self.file, place(self.path), cause))

    def require(self, holds: object, cause: str) -> bool:
        if not holds:
            self.fault(cause)
        return bool(holds)

    def refers(self, noun: str, name: str, known: Collection[str]) -> bool:
        if name not in known:
            hint = suggest(name, known) if len(self.problems) < _MOST_HINTS else ""
            self.fault(f"there is no {noun} {quote(name)}{hint}")
        return name in known

    def distinct(self, noun: str, values: Sequence[object]) -> None:
        """Note each entry of the list here that repeats an earlier one."""
        seen = set()
        for index, value in enumerate(values):
            if value in seen:
                self.at(index).fault(f"the {noun} {quote(value)} is given twice")
            seen.add(value)
