"""The values for which a condition can hold."""

from collections.abc import Sequence
from math import inf

from domain.story import definitions as story

Span = tuple[float, float]


def _span(test: story.VarIs) -> Span:
    if test.equals is not None:
        return test.equals, test.equals
    low, high = test.at_least, test.at_most
    return -inf if low is None else low, inf if high is None else high


def spans_of(test: story.Condition) -> list[Span]:
    """The values for which a test of a variable, or its opposite, holds."""
    if isinstance(test, story.Not) and isinstance(test.not_, story.VarIs):
        low, high = _span(test.not_)
        spans = [(-inf, low - 1), (high + 1, inf)]
    else:
        spans = [_span(test)] if isinstance(test, story.VarIs) else []
    return [(low, high) for low, high in spans if low <= high and low < inf and high > -inf]


def contradict(parts: Sequence[story.Condition]) -> bool:
    spans: dict[str, Span] = {}
    steps: dict[str, str | None] = {}
    given = set(parts)
    for part in parts:
        match part:
            case story.Not() if part.not_ in given:
                return True
            case story.TaskAt() if steps.setdefault(part.task, part.step) != part.step:
                return True
            case story.TaskDone() if steps.setdefault(part.finished, None) is not None:
                return True
            case story.VarIs():
                (a, b), (c, d) = spans.get(part.var, (-inf, inf)), _span(part)
                spans[part.var] = max(a, c), min(b, d)
    return any(low > high for low, high in spans.values())
