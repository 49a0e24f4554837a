"""What a menu is made of. A page lists its rows anew each time, from what is true now."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Literal, NamedTuple

from attrs import frozen

Layout = Literal["title", "menu", "form", "saves", "loading"]
ON_TABS = -1


class Button(NamedTuple):
    label: str
    press: Callable[[], object]
    icon: str = ""
    """It stands for the label, which becomes its tip."""
    grave: bool = False


@frozen
class Row:
    """With nothing to do, it is a heading."""

    label: str = ""
    buttons: tuple[Button, ...] = ()
    value: str = ""
    turn: Callable[[int], object] | None = None
    """To the next value or the one before."""
    share: float = 0
    slide: Callable[[float], object] | None = None
    edit: Callable[[str], object] | None = None
    hint: str = ""
    """What an empty text stands for."""
    note: str = ""
    """Told while the row is selected."""

    @property
    def active(self) -> bool:
        return bool(self.buttons or self.turn or self.edit)


class Page:
    layout: ClassVar[Layout] = "form"
    closable: ClassVar[bool] = True
    width: ClassVar[int] = 560

    def __init__(self) -> None:
        self.focus = 0
        self.column = 0
        """Which of the selected row's buttons."""
        self.tab = 0
        self.top = 0
        """The first row in view. Drawing keeps it within bounds."""
        self.following = True
        """Whether the view follows the selection, which it does not while the mouse leads."""
        self.problem: str | None = None

    def title(self) -> str:
        return ""

    def tabs(self) -> Sequence[str]:
        return ()

    def prose(self) -> str:
        return ""

    def rows(self) -> Sequence[Row]:
        return ()

    def submit(self) -> None:
        """Enter was pressed in a text."""

    def take(self, key: str) -> bool:
        """Whether the page has a use of its own for a key."""
        return False

    def tick(self, ms: int) -> None:
        """Real time has passed with this page on top."""

    def closed(self) -> None:
        """The player has backed out of it."""

    def selected(self, rows: Sequence[Row]) -> Row:
        return rows[self.focus] if 0 <= self.focus < len(rows) else Row()

    def in_view(self, room: int, total: int) -> range:
        if self.following:
            self.top = max(min(self.top, self.focus - 1), self.focus - room + 1)
        self.top = max(0, min(self.top, total - room))
        return range(self.top, min(self.top + room, total))


def item(label: str, press: Callable[[], object], value: str = "") -> Row:
    """A line of a menu."""
    return Row(buttons=(Button(label, press),), value=value)


def choice(label: str, names: Sequence[str], index: int, pick: Callable[[int], object]) -> Row:
    return Row(label, value=names[index], turn=lambda way: pick((index + way) % len(names)))
