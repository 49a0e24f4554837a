"""Parts of a frame that are worked out again only when a cell that they read has changed."""

from collections.abc import Callable, Iterator
from functools import wraps
from operator import is_
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from domain.content import Content
from domain.world import World
from storage.cache import Recent

_P = ParamSpec("_P")
_T = TypeVar("_T")
_Reader = Callable[Concatenate[Content, World, _P], _T]

_ANSWERS_KEPT = 8


class _Noting:
    def __init__(self, world: World) -> None:
        self._world = world
        self.read: dict[str, Any] = {}

    def get(self, key: str) -> Any:
        cell = self.read[key] = self._world.get(key)
        return cell

    def __iter__(self) -> Iterator[str]:
        raise TypeError("What lists all the cells cannot be recalled.")


class _Answer(NamedTuple):
    read: dict[str, Any]
    value: Any


def recalled(function: _Reader[_P, _T]) -> _Reader[_P, _T]:
    """For a pure function whose other arguments can be hashed. Its result must not be altered.

    Cells are immutable, so one that is the same object is unchanged.
    """
    answers: Recent[object, _Answer] = Recent(_ANSWERS_KEPT)

    @wraps(function)
    def recall(content: Content, world: World, /, *rest: _P.args, **named: _P.kwargs) -> _T:
        answer = answers.get(key := (content, *rest, *named.items()))
        if not (answer and all(map(is_, map(world.get, answer.read), answer.read.values()))):
            noting = _Noting(world)
            value = function(content, World(noting), *rest, **named)
            answer = answers.put(key, _Answer(noting.read, value))
        return cast(_T, answer.value)

    return recall
