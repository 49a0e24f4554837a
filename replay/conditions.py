"""Questions about a world: the packs' conditions, and also cell fields, `all`, `any` and `not`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import NOTHING, frozen

from content.check_story import check_condition
from content.invalid import Invalid, quote
from content.json_text import parse_json
from content.problems import Problem, Spot
from content.strict import reader
from domain.cells import CELL_TYPES
from domain.content import Content
from domain.errors import EverwhenError
from domain.story.cells import TASK_PREFIX, VAR_PREFIX
from domain.story.conditions import holds, keys_read
from domain.story.definitions import Test
from domain.world import World
from replay.fields import path_problem, pick, plain

ConditionLike = Mapping[str, Any] | str
"""A JSON object, or its text."""

_DEEPEST = 32
_ABSENT: Any = frozenset([NOTHING])


@frozen(kw_only=True)
class CellIs:
    """Every test that is given must hold."""

    cell: str
    field: str | None = None
    equals: Any = _ABSENT
    contains: Any = _ABSENT
    exists: bool | None = None
    above: int | None = None
    below: int | None = None
    at_least: int | None = None
    at_most: int | None = None

    def problem(self) -> str | None:
        cls = CELL_TYPES.get(self.cell.partition("/")[0])
        if cls is None:
            return f"no cell has the key {quote(self.cell)}"
        if self.field and (problem := path_problem(cls, self.field)):
            return f"there is no field {quote(self.field)}: {problem}"
        if self == CellIs(cell=self.cell, field=self.field):
            return "give equals, contains, exists, above, below, atLeast or atMost"
        return None

    def holds(self, _: Content, world: World) -> bool:
        value = pick(plain(world.get(self.cell)), self.field)
        number = type(value) is int
        return (
            (self.equals is _ABSENT or value == self.equals)
            and (self.contains is _ABSENT or _contains(value, self.contains))
            and (self.exists is None or self.exists == (value is not None))
            and (self.above is None or (number and value > self.above))
            and (self.below is None or (number and value < self.below))
            and (self.at_least is None or (number and value >= self.at_least))
            and (self.at_most is None or (number and value <= self.at_most))
        )


def _contains(value: Any, part: Any) -> bool:
    """A list holds a value, or a pair that starts with it, as an inventory does an item."""
    return isinstance(value, list) and any(
        item == part or (isinstance(item, list) and item[:1] == [part]) for item in value
    )


class Question(NamedTuple):
    holds: Callable[[Content, World], bool]
    reads: frozenset[tuple[str, str | None]]
    """Each key that the answer depends on, with the field if it is only that."""
    names: frozenset[str] = frozenset()
    """Those keys that the asker wrote, and may have mistyped."""


def ask(condition: ConditionLike, content: Content) -> Question:
    """Check a condition against a pack, and make it ready to run."""
    problems: list[Problem] = []
    spot = Spot(problems, "")
    try:
        value = parse_json(condition) if isinstance(condition, str) else condition
    except Invalid as error:
        example = '{"cell": "clock", "field": "balance", "below": 3600}'
        raise EverwhenError(f"Bad condition: {error}. One looks like {example}") from None
    question = _compile(value, spot, content)
    if problems:
        raise EverwhenError(f"Bad condition: {'; '.join(map(str, problems))}")
    return question


_NEVER = Question(lambda *_: False, frozenset())
_JOINS: Mapping[str, Callable[[Iterator[bool]], bool]] = {
    "all": all,
    "any": any,
    "not": lambda answers: not any(answers),
}


def _compile(value: Any, spot: Spot, content: Content) -> Question:
    if not spot.require(len(spot.path) < _DEEPEST, "it is nested too deeply"):
        return _NEVER
    if not (isinstance(value, Mapping) and len(value) == 1 and next(iter(value)) in _JOINS):
        return _single(value, spot, content)
    ((word, inner),) = value.items()
    if word == "not":
        parts = [_compile(inner, spot.at(word), content)]
    elif spot.at(word).require(isinstance(inner, list) and inner, "expected a list of conditions"):
        parts = [_compile(item, spot.at(word, i), content) for i, item in enumerate(inner)]
    else:
        return _NEVER
    return Question(
        lambda pack, world: _JOINS[word](part.holds(pack, world) for part in parts),
        frozenset().union(*(part.reads for part in parts)),
        frozenset().union(*(part.names for part in parts)),
    )


def _single(value: Any, spot: Spot, content: Content) -> Question:
    try:
        condition: Test | CellIs = reader(Test | CellIs)(value)
    except Invalid as error:
        for path, cause in error.faults:
            spot.at(*path).fault(cause)
        return _NEVER
    if isinstance(condition, CellIs):
        key = condition.cell
        return Question(condition.holds, frozenset([(key, condition.field)]), frozenset([key]))
    check_condition(spot, condition, content)
    reads = frozenset((key, None) for key in keys_read(condition))
    # Before an update of the pack, a variable or task may not have been there.
    needed = [key for key, _ in reads if key.startswith((VAR_PREFIX, TASK_PREFIX))]
    return Question(lambda pack, w: all(map(w.get, needed)) and holds(pack, w, condition), reads)
