"""The interface's own state, which is no part of any save, and what it can be asked to do."""

from typing import Literal, NamedTuple

from attrs import define

Point = tuple[float, float]
Panel = Literal["journal", "help", "branches", "hours"]

TASKS, CLUES, ITEMS = range(3)
"""The journal's tabs."""
MOST_HOURS = 24


class Action(NamedTuple):
    """What a key or a click asks for. `render.controls` carries it out."""

    name: str
    value: int = 0


@define
class Reading:
    """How far the player is through one line of dialogue. Drawing keeps it within bounds."""

    revision: int = -1
    page: int = 0
    pages: int = 1
    selected: int = 0
    first: int = 0
    """The first option in view."""
    pointed: bool = False
    """Whether the player has moved the selection."""


@define
class Menus:
    panel: Panel | None = None
    tab: int = TASKS
    row: int = 0
    """The journal's first line in view, or the selected branch."""
    hours: int = 1
    sleep_choice: str | None = None
    """The choice that the hours are for. With none, they are for a wait."""
    mouse: Point | None = None
    """In pixels from the top left."""
    dragging: bool = False
    _reading: Reading | None = None

    def reading(self, revision: int) -> Reading:
        if self._reading is None or self._reading.revision != revision:
            self._reading = Reading(revision)
        return self._reading
