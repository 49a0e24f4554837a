"""What every command has."""

from typing import Annotated

from attrs import field, frozen

from domain.shapes import Range


@frozen
class Request:
    request_id: Annotated[str, Range(1, 128)] | None = field(default=None, kw_only=True)
