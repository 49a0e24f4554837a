"""What each panel adds to a frame, in a new game and in a long one with many branches."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import everwhen
from benchmarks.frames import opened
from benchmarks.measuring import Table, duration, fresh
from domain.commands import Cancel, CloseDialogue, Skip
from everwhen import Game
from render.ui.menus import BODY_TAB, CLUES, ITEMS, SKY_TAB, TASKS, Action, Menus

_EVENTS, _BRANCHES, _FRAMES = 8000, 100, 60
_PANELS = {
    "None": None,
    "Tasks": Action("journal", TASKS),
    "Clues": Action("journal", CLUES),
    "Items": Action("journal", ITEMS),
    "Sky": Action("journal", SKY_TAB),
    "Body": Action("journal", BODY_TAB),
    **{name.title(): Action("panel", text=name) for name in ("map", "crafting", "skills")},
    **{
        name.title(): Action(name)
        for name in (
            "bag",
            "branches",
            "help",
            "languages",
            "wait",
            "console",
            "lanes",
            "inspector",
        )
    },
}


def _costs(game: Game) -> Iterator[tuple[str, str]]:
    """The frame in which each opens, and the median of those after."""
    for command in (Skip(), Cancel(), CloseDialogue()):
        game.execute(command)
    with opened(game, "low") as window:
        menus = window.controls.menus
        for action in _PANELS.values():
            menus.panel, menus.lanes, menus.inspector = None, False, Menus().inspector
            costs = []
            for frame in range(_FRAMES):
                began = time.thread_time()
                if action and not frame:
                    window.controls.do(action)
                window.lay_out()
                costs.append(time.thread_time() - began)
            assert bool(menus.panel or menus.lanes or menus.inspector.open) == bool(action), action
            yield duration(costs[0]), duration(statistics.median(costs))


def measure(folder: Path) -> Table:
    with everwhen.new(fresh(folder / "new")) as game:
        small = list(_costs(game))
    with everwhen.new(fresh(folder / "long")) as game:
        game.bot(_EVENTS, seed=3)
        for number in range(1, _BRANCHES):
            game.branch(None, _EVENTS * number // _BRANCHES, "main")
            game.execute({"type": "advance", "ms": 1000})
        game.switch("main")
        large = list(_costs(game))
    long = f"{_EVENTS:,} events, {_BRANCHES} branches"
    head = ("Panel", "New game: opening", "Then", f"{long}: opening", "Then")
    rows = [(name, *a, *b) for name, a, b in zip(_PANELS, small, large, strict=True)]
    return Table("A frame with each panel", head, list(rows))
