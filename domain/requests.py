"""What commands have in common."""

from typing import Annotated

from attrs import field, frozen

from domain.shapes import Range

Axis = Annotated[int, Range(-1, 1)]


def step_problem(dx: int, dy: int) -> str | None:
    return None if abs(dx) + abs(dy) == 1 else "exactly one of dx and dy must be ±1"


@frozen
class Request:
    request_id: Annotated[str, Range(1, 128)] | None = field(default=None, kw_only=True)
