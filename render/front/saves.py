"""The list of saves, and the questions that it asks."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from render import words
from render.front.cards import Card, Cards
from render.front.home import Host
from render.front.page import Button, Page, Row
from render.front.stack import Notice, Stack
from replay.library import Entry, Library
from storage import moving

_REFRESH_MS = 2000
_REST_MS = 150
"""A save is opened only once the list has stopped moving."""
_SHORTCUTS = {"f2": "pencil", "delete": "cross"}


class Saves(Page):
    layout = "saves"

    def __init__(self, stack: Stack, library: Library, cards: Cards, host: Host) -> None:
        super().__init__()
        self._stack, self._library, self._cards, self._host = stack, library, cards, host
        self.entries: list[Entry] = []
        self.shown = range(0)
        """Drawing says which entries are in view."""
        self._resting = self.shown, 0
        self._locked: dict[Path, bool] = {}
        self._in_play: dict[Path, Card] = {}
        """A save that is being played keeps changing, so it keeps the card that it first had."""
        self._look()
        cards.keep_only(self.entries)

    def title(self) -> str:
        return str(words.FRONT["saves"])

    def card(self, entry: Entry) -> Card | None:
        return (self.locked(entry) and self._in_play.get(entry.path)) or self._cards.get(entry)

    def locked(self, entry: Entry) -> bool:
        if entry.path not in self._locked:
            self._locked[entry.path] = moving.is_locked(entry.path)
        return self._locked[entry.path]

    def rows(self) -> Sequence[Row]:
        """Only the selected one has its buttons."""
        rows = [Row(buttons=(Button("", lambda: None),))] * len(self.entries)
        if 0 <= self.focus < len(rows):
            rows[self.focus] = Row(buttons=self._buttons(self.entries[self.focus]))
        return rows

    def take(self, key: str) -> bool:
        for button in self.selected(self.rows()).buttons:
            if button.icon == _SHORTCUTS.get(key):
                button.press()
                return True
        return False

    def tick(self, ms: int) -> None:
        self._age += ms
        if self._age >= _REFRESH_MS:
            self._look()
        self._resting = self.shown, self._resting[1] + ms if self._resting[0] == self.shown else 0
        in_view = self.entries[self.shown.start : self.shown.stop]
        wanting = next((entry for entry in in_view if not self.card(entry)), None)
        if wanting and self._resting[1] >= _REST_MS:
            card = self._cards.make(wanting)
            if self.locked(wanting):
                self._in_play[wanting.path] = card

    def _look(self, select: Path | None = None) -> None:
        """The selection stays with its save, wherever that now is in the list."""
        self.following |= select is not None
        if select is None and 0 <= self.focus < len(self.entries):
            select = self.entries[self.focus].path
        self.entries, self._age, self._locked = self._library.entries(), 0, {}
        paths = [entry.path for entry in self.entries]
        self.focus = paths.index(select) if select in paths else min(self.focus, len(paths) - 1)
        self.focus = max(self.focus, 0)

    def _buttons(self, entry: Entry) -> tuple[Button, ...]:
        say, stack, card = words.FRONT, self._stack, self.card(entry)
        view = partial(self._host.load, entry.path, True)
        rename = partial(stack.open, Rename(stack, entry.name, partial(self._rename, entry)))
        delete = partial(stack.open, Delete(stack, entry.name, partial(self._delete, entry)))
        copy = Button(say["duplicate"], lambda: self._look(self._library.duplicate(entry)), "copy")
        changes = (
            Button(say["rename"], rename, "pencil"),
            Button(say["delete"], delete, "cross", True),
        )
        if card and card.fault:
            why = Notice(stack, words.SAVE_STATES[card.fault], card.detail)
            return Button(say["why"], partial(stack.open, why)), *changes
        if self.locked(entry):
            return Button(say["replay"], view), copy
        play = Button(say["continue"], partial(self._host.load, entry.path))
        return play, Button(say["replay"], view, "skip"), copy, *changes

    def _rename(self, entry: Entry, name: str) -> None:
        self._look(self._library.rename(entry, name))

    def _delete(self, entry: Entry) -> None:
        moving.delete(entry.path)
        self._look()
        self.column = 0


class Rename(Page):
    def __init__(self, stack: Stack, name: str, rename: Callable[[str], None]) -> None:
        super().__init__()
        self._stack, self._name, self._rename = stack, name, rename

    def title(self) -> str:
        return str(words.FRONT["rename"])

    def rows(self) -> list[Row]:
        buttons = Button(self.title(), self.submit), Button(words.CANCEL, self._stack.close)
        return [Row(words.FRONT["name"], value=self._name, edit=self._edit), Row(buttons=buttons)]

    def submit(self) -> None:
        self._rename(self._name)
        self._stack.close()

    def _edit(self, text: str) -> None:
        self._name = text


class Delete(Page):
    def __init__(self, stack: Stack, name: str, delete: Callable[[], None]) -> None:
        super().__init__()
        self._stack, self._name, self._delete = stack, name, delete

    def title(self) -> str:
        return str(words.FRONT["delete"])

    def prose(self) -> str:
        return str(words.FRONT["delete_about"].format(name=self._name))

    def rows(self) -> list[Row]:
        delete = Button(self.title(), self._confirm, grave=True)
        return [Row(buttons=(Button(words.CANCEL, self._stack.close), delete))]

    def _confirm(self) -> None:
        self._stack.close()
        self._delete()
