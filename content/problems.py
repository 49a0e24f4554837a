"""Faults in a pack, each with its file, place and cause."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from content.doubts import Doubts
from content.invalid import Invalid, Path, place, quote, suggest
from content.json_lines import Lines
from content.strict import read
from domain.errors import EverwhenError

_T = TypeVar("_T")

_MOST_SHOWN = 20
_MOST_HINTS = 100


class Problem(NamedTuple):
    file: str
    place: str
    cause: str
    line: int | None = None
    """In a JSON file of several lines. A table's row is in `place`."""

    def __str__(self) -> str:
        place = f"line {self.line}, {self.place}" if self.line else self.place
        return ": ".join(part for part in (self.file, place, self.cause) if part)


class Report(list[Problem]):
    """A pack's faults, none if it loads, with `warnings` of what its author may not have meant."""

    def __init__(self, problems: Iterable[Problem], warnings: Iterable[Problem] = ()) -> None:
        super().__init__(dict.fromkeys(problems))
        self.warnings = list(dict.fromkeys(warnings))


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


class Notes:
    """What is known of a pack besides its faults."""

    def __init__(self) -> None:
        self.warnings: list[Problem] = []
        self.doubts = Doubts()
        self.sources: dict[str, bytes] = {}
        self._lines: dict[str, Lines] = {}
        self.origins: dict[tuple[str, Path], tuple[str, Path]] = {}
        """For a part of a scene that was drawn in Tiled, the file and the object."""

    def line(self, file: str, path: Path) -> int | None:
        """A fault with no path is of the whole file, which may not be JSON at all."""
        if not (path and file.endswith(".json") and b"\n" in self.sources.get(file, b"").strip()):
            return None
        if file not in self._lines:
            self._lines[file] = Lines(self.sources[file])
        return self._lines[file].of(path)


class Spot(NamedTuple):
    """A place in a pack file, at which faults can be noted."""

    problems: list[Problem]
    file: str
    path: Path = ()
    notes: Notes = Notes()

    def at(self, *path: str | int) -> "Spot":
        return Spot(self.problems, self.file, self.path + path, self.notes)

    def origin(self) -> tuple[str, Path]:
        """The file and path at which the author will find this."""
        for depth in (2, 3):
            if found := self.notes.origins.get((self.file, self.path[:depth])):
                return found[0], found[1] + self.path[depth:]
        return self.file, self.path

    def _problem(self, cause: str) -> Problem:
        file, path = self.origin()
        wanted = len(self.problems) + len(self.notes.warnings) < _MOST_HINTS
        return Problem(file, place(path), cause, self.notes.line(file, path) if wanted else None)

    def fault(self, cause: str) -> None:
        self.problems.append(self._problem(cause))

    def faults(self, error: Invalid) -> None:
        for path, cause in error.faults:
            self.at(*path).fault(cause)

    def read(self, value: object, shape: type[_T]) -> _T:
        """Misspelt keys are noted, and read as they were meant. Other faults raise `Invalid`."""
        try:
            return read(value, shape)
        except Invalid as error:
            if error.meant is None:
                raise
            self.faults(error)
            meant: _T = error.meant
            return meant

    def warn(self, cause: str) -> None:
        self.notes.warnings.append(self._problem(cause))

    def unsure(self, noun: str, name: str = "") -> bool:
        """Whether a file that could not be read may define it."""
        return self.notes.doubts.covers(noun, name)

    def hint(self, name: str, known: Collection[str]) -> str:
        noted = len(self.problems) + len(self.notes.warnings)
        return suggest(name, known) if noted < _MOST_HINTS else ""

    def require(self, holds: object, cause: str) -> bool:
        if not holds:
            self.fault(cause)
        return bool(holds)

    def refers(self, noun: str, name: str, known: Collection[str]) -> bool:
        if name not in known and not self.unsure(noun, name):
            self.fault(f"there is no {noun} {quote(name)}{self.hint(name, known)}")
        return name in known

    def distinct(self, noun: str, values: Sequence[object]) -> None:
        """Note each entry of the list here that repeats an earlier one."""
        seen = set()
        for index, value in enumerate(values):
            if value in seen:
                self.at(index).fault(f"the {noun} {quote(value)} is given twice")
            seen.add(value)


Spots = Mapping[tuple[str, str], Spot]
"""Where each thing was defined, by its kind and id."""
