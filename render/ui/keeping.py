"""Parts of the interface that are laid out again only when what they show has changed."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from render.ui.canvas import Box, Canvas, Sprite
from render.ui.menus import Action

_T = TypeVar("_T")


class _Part(NamedTuple):
    shows: object
    sprites: list[Sprite]
    regions: list[tuple[Box, Action | None]]
    result: Any


class Keeper:
    """What a part shows must name all that it depends on, but for the look and the mouse."""

    def __init__(self) -> None:
        self._look: object = None
        self._parts: dict[str, _Part] = {}

    def begin(self, look: object) -> None:
        """`look` is what every part depends on, such as the window's size and the language."""
        if look != self._look:
            self._look, self._parts = look, {}

    def draw(
        self, canvas: Canvas, name: str, shows: object, draw: Callable[..., _T], *details: object
    ) -> _T:
        """Draw with the canvas and the details, or repeat what that last gave."""
        part = self._parts.get(name)
        if part and part.shows == shows and not _is_pointed_at(canvas, part):
            canvas.sprites += part.sprites
            canvas.regions += part.regions
            return cast(_T, part.result)
        sprites, regions = len(canvas.sprites), len(canvas.regions)
        result = draw(canvas, *details)
        part = self._parts[name] = _Part(
            shows, canvas.sprites[sprites:], canvas.regions[regions:], result
        )
        if _is_pointed_at(canvas, part):
            del self._parts[name]
        return result


def _is_pointed_at(canvas: Canvas, part: _Part) -> bool:
    return canvas.mouse is not None and any(box.holds(canvas.mouse) for box, _ in part.regions)
