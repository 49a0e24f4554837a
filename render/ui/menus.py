"""The interface's own state, which is no part of any save, and what it can be asked to do."""

from typing import Literal, NamedTuple

from attrs import Factory, define

from domain.shapes import Tile
from domain.world import Refusal
from render.keymap import Keymap
from render.ui.zoom import Zoom
from render.view import FOLLOW, View
from replay.moment import Moment

Point = tuple[float, float]
Panel = Literal[
    "journal",
    "help",
    "branches",
    "hours",
    "bag",
    "shop",
    "languages",
    "console",
    "map",
    "crafting",
    "skills",
]
PromptKind = Literal["bookmark", "rename", "delete", "find"]

TASKS, CLUES, ITEMS, SKY_TAB, BODY_TAB = range(5)
"""The journal's tabs."""
MOST_HOURS = 24
ON_THE_GROUND = " "
"""Stands for the choice, when the hours are for a sleep with no bed. No id is blank."""


class Action(NamedTuple):
    """What a key or a click asks for. `render.controls` carries it out."""

    name: str
    value: int = 0
    text: str = ""


CHART = Action("chart")
"""The face of the map, which can be dragged."""


class Plan(NamedTuple):
    """A block that is about to be built."""

    block: str
    tile: Tile
    spot: tuple[float, float, float]
    """The middle of its foot, in map cells."""
    refusal: Refusal | None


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


class Pin(NamedTuple):
    branch: str
    moment: Moment


@define
class Inspector:
    open: bool = False
    key: str | None = None
    """The cell on show. With none, they are all listed."""
    entity: str | None = None
    """Whose cell it is, by their id on stage."""
    search: str = ""
    searching: bool = False
    pin: Pin | None = None
    """What the current event is compared with."""
    tops: dict[str, int] = Factory(dict)
    """The first row in view of each list."""


@define
class Prompt:
    """A question that lies over everything until it is answered."""

    kind: PromptKind
    subject: str
    text: str
    problem: str | None = None


class Slot(NamedTuple):
    container: str
    """One of the rules' containers, or `loose` for the items that take no slot."""
    number: int


@define
class Packing:
    """The state of the bag's panel."""

    cursor: Slot = Factory(lambda: Slot("bag", 0))
    lifted: Slot | None = None
    """The stack on its way to another slot."""
    half: bool = False
    dragged: bool = False
    """Whether it goes where the mouse button is released."""
    tops: dict[str, int] = Factory(dict)
    """The first row in view of each list."""


@define
class Console:
    text: str = ""
    log: list[tuple[str, str, bool]] = Factory(list)
    """Each line's two columns, and whether it tells of an error."""
    history: list[str] = Factory(list)
    recalled: int = 0
    """How far back in the history the text is from."""


@define
class Menus:
    panel: Panel | None = None
    tab: int = TASKS
    row: int = 0
    """The journal's first line in view, the selected row of a list, or the page of the help."""
    selling: bool = False
    quantity: int = 1
    refusal: Refusal | None = None
    """Why the last thing tried in a panel was not done."""
    packing: Packing = Factory(Packing)
    console: Console = Factory(Console)
    bad_edit: str | None = None
    """Why the pack's folder, as it is now, cannot be played."""
    hours: int = 1
    sleep_choice: str | None = None
    """The choice that the hours are for. With none, they are for a wait."""
    mouse: Point | None = None
    """In pixels from the top left."""
    dragging: bool = False
    lanes: bool = False
    lane_top: int = 0
    lane_seen: str | None = None
    """The branch that the lanes last scrolled to."""
    zoom: Zoom = Factory(Zoom)
    inspector: Inspector = Factory(Inspector)
    prompt: Prompt | None = None
    view: View = FOLLOW
    shake: float = 1
    """A setting, so it outlasts a reset of the view."""
    echoes: bool = True
    dismissed: int | None = None
    """The event whose notices, and all before, have been clicked away."""
    keymap: Keymap = Factory(Keymap)
    on_pad: bool = False
    """Whether a pad was used last, so that hints show its buttons."""
    shift: bool = False
    plan: Plan | None = None
    map_zoom: int = 3
    map_pan: Point = (0, 0)
    """In chunks, from the player."""
    profile: bool = False
    _reading: Reading | None = None

    @property
    def debugging(self) -> bool:
        return self.lanes or self.inspector.open

    @property
    def modal(self) -> bool:
        """Whether something is open that stops time."""
        return self.panel is not None or self.prompt is not None

    @property
    def typing(self) -> bool:
        return self.prompt is not None or self.inspector.searching or self.panel == "console"

    def toggle(self, panel: Panel, row: int = 0) -> None:
        self.panel, self.row = None if self.panel == panel else panel, row
        self.refusal = self.packing.lifted = None

    def ask_hours(self, choice: str | None, hours: int) -> None:
        self.sleep_choice, self.hours = choice, hours
        self.toggle("hours")

    def reading(self, revision: int) -> Reading:
        if self._reading is None or self._reading.revision != revision:
            self._reading = Reading(revision)
        return self._reading
