"""The open pages, and the keys, clicks and pad buttons that work the top one."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.errors import EverwhenError
from render import keys, words
from render.front.page import ON_TABS, Button, Page, Row
from render.keymap import Keymap, is_pad
from render.ui.canvas import Canvas
from render.ui.menus import Action, Point
from replay.library import BadName

_FIXED = {
    "tab": Action("next_tab", 1),
    "pad_rb": Action("next_tab", 1),
    "pad_lb": Action("next_tab", -1),
    "page_up": Action("leaf", -1),
    "page_down": Action("leaf", 1),
    "wheel_up": Action("wheel", -1),
    "wheel_down": Action("wheel", 1),
    "backspace": Action("erase"),
    "space": Action("confirm"),
    "pad_start": Action("close"),
}
_REPEATING = frozenset({"down", "across", "leaf", "erase"})
_LEAF_ROWS = 5
_LONGEST_TEXT = 200


class Stack:
    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.mouse: Point | None = None
        self.pad = False
        """Whether the last press was a gamepad's."""
        self.canvas: Canvas | None = None
        """As last drawn, which is what a click lands on."""
        self._sliding: Action | None = None
        self._acted = False
        """The key that opened a text is not typed into it."""

    @property
    def top(self) -> Page | None:
        return self.pages[-1] if self.pages else None

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.canvas = self._sliding = None

    def close(self) -> None:
        self.pages.pop()
        self.canvas = self._sliding = None

    def only(self, *pages: Page) -> None:
        self.pages, self.canvas = list(pages), None

    @contextmanager
    def telling(self) -> Iterator[None]:
        """What goes wrong inside is shown, and the menus go on."""
        try:
            yield
        except BadName as error:
            self.pages[-1].problem = words.BAD_NAMES[error.code]
        except EverwhenError as error:
            self.open(Notice(self, words.FRONT["failed"], str(error)))

    def key_down(self, key: str, repeated: bool = False) -> str | None:
        """Gives the name of what it did."""
        page, self.pad = self.pages[-1], is_pad(key)
        if not repeated and page.take(key):
            return "confirm"
        if key == "mouse1":
            action = self.under_mouse()
            self._sliding = action if action and action.name == "slide" else None
        elif page.selected(page.rows()).edit and (len(key) == 1 or key == "space"):
            return None
        else:
            # The usual keys, so that no rebinding can make the menus unusable.
            action = _FIXED.get(key) or Keymap().action(keys.IN_MENU, key)
        if action and (not repeated or action.name in _REPEATING):
            self._acted = len(key) == 1 or key == "space"
            self.do(action)
            return action.name
        return None

    def key_up(self, key: str) -> None:
        self._acted = False
        if key == "mouse1":
            self._sliding = None

    def type(self, character: str) -> None:
        page = self.pages[-1]
        row = page.selected(page.rows())
        if row.edit and character.isprintable() and not self._acted:
            page.problem = None
            row.edit((row.value + character)[:_LONGEST_TEXT])

    def point(self, pixel: Point | None) -> None:
        if pixel == self.mouse:
            return
        self.mouse, page = pixel, self.top
        if page and self._sliding:
            self.do(self._sliding)
        elif page and (over := self.under_mouse()) and over.name in ("row", "press"):
            typing = page.selected(page.rows()).edit  # It keeps the keys until the next click.
            if not typing:
                page.focus, page.column, page.following = over.value, int(over.text or 0), False

    def do(self, action: Action) -> None:
        page = self.pages[-1]
        rows, page.problem = page.rows(), None
        if action.name in ("row", "press", "turn", "slide"):
            page.focus, page.following = action.value, False
        row = page.selected(rows)
        with self.telling():
            match action:
                case Action("close") if page.closable:
                    self.close()
                    page.closed()
                case Action("down", way):
                    stops = [ON_TABS] * bool(page.tabs())
                    stops += [index for index, one in enumerate(rows) if one.active]
                    here = stops.index(page.focus) if page.focus in stops else 0
                    self._select(page, stops[(here + way) % len(stops)] if stops else 0)
                case Action("leaf", way) if rows:
                    wanted = page.focus + way * _LEAF_ROWS
                    stops = [index for index, one in enumerate(rows) if one.active]
                    self._select(page, min(stops, key=lambda index: abs(index - wanted)))
                case Action("wheel" | "scroll" as name, way):
                    page.top += way * (_LEAF_ROWS if name == "scroll" else 1)
                    page.following = False
                case Action("tab", index):
                    page.tab, page.focus, page.top, page.column = index, ON_TABS, 0, 0
                case Action("next_tab" | "across" as name, way) if page.tabs() and (
                    name == "next_tab" or page.focus == ON_TABS
                ):
                    self.do(Action("tab", (page.tab + way) % len(page.tabs())))
                case Action("next_tab", way):
                    self.do(Action("down", way))
                case _:
                    self._do_in_row(page, row, action)

    def _do_in_row(self, page: Page, row: Row, action: Action) -> None:
        match action:
            case Action("across", way) if row.turn:
                row.turn(way)
            case Action("across", way) if row.buttons:
                # A text comes before its buttons, as their column -1.
                first = -bool(row.edit)
                page.column = max(first, min(page.column + way, len(row.buttons) - 1))
            case Action("turn", _, way) if row.turn:
                row.turn(int(way))
            case Action("slide") if row.slide and self.canvas and self.mouse:
                if box := self.canvas.box_of(action):
                    share = (self.canvas.point(self.mouse)[0] - box.x) / box.w
                    row.slide(max(0.0, min(share, 1.0)))
            case Action("erase") if row.edit:
                row.edit(row.value[:-1])
            case Action("row") if row.edit:
                page.column = -1
            case Action("press", _, column) if int(column) < len(row.buttons):
                page.column = int(column)
                row.buttons[page.column].press()
            case Action("confirm") if row.edit and (page.column < 0 or not row.buttons):
                page.submit()
            case Action("confirm") if row.buttons:
                row.buttons[max(0, min(page.column, len(row.buttons) - 1))].press()
            case Action("confirm") if row.turn and not row.slide:
                row.turn(1)
            case Action("confirm") if page.focus == ON_TABS:
                self.do(Action("down", 1))

    def _select(self, page: Page, index: int) -> None:
        rows = page.rows()
        before, page.focus, page.following = page.selected(rows), index, True
        if len(before.buttons) != 2 or len(page.selected(rows).buttons) != 2:
            page.column = -bool(page.selected(rows).edit)

    def under_mouse(self) -> Action | None:
        return self.canvas.action_at(self.mouse) if self.canvas and self.mouse else None


class Notice(Page):
    width = 640

    def __init__(self, stack: Stack, title: str, text: str) -> None:
        super().__init__()
        self._stack, self._title, self._text = stack, title, text

    def title(self) -> str:
        return self._title

    def prose(self) -> str:
        return self._text

    def rows(self) -> list[Row]:
        return [Row(buttons=(Button(words.FRONT["ok"], self._stack.close),))]
