"""What the title screen is for, and what it can ask of the window."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from content.pack import Pack
from replay.beginning import Wishes
from replay.library import Library
from replay.timeline import Timeline


class Home(NamedTuple):
    pack: Pack
    folder: Path
    """The pack's, whose edits enter the game."""
    library: Library
    begin: Callable[[Path, Pack, int, str | None, str | None], Timeline]
    """Makes a save, from a seed, a season and a template."""
    wishes: Wishes | None = None
    """With these, the menu opens at a new game."""


class Host(Protocol):
    def load(self, path: Path, readonly: bool = False) -> None: ...
    def begin(self, path: Path, wishes: Wishes) -> None: ...
    def preview(self, wishes: Wishes) -> None: ...
    def open_saves(self) -> None: ...
    def open_options(self) -> None: ...
    def quit(self) -> None: ...
