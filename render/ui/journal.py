"""The journal: tasks, clues and items, as pages that scroll."""

from collections.abc import Iterator
from typing import NamedTuple

from render import words
from render.journal import Journal, TaskPage
from render.town.belongings import effects
from render.ui.canvas import Box, Canvas
from render.ui.menus import CLUES, TASKS, Menus
from render.ui.theme import (
    BODY,
    GOLD,
    GREEN,
    HEADING,
    MUTED,
    PAPER,
    SMALL,
    Colour,
    Style,
)
from render.ui.widgets import draw_tabs, scroll_bar, sheet

_PAD = 34
_ROW = 25
_INDENT = 26


class _Passage(NamedTuple):
    text: str
    style: Style = BODY
    colour: Colour = PAPER
    bullet: str | None = None
    indent: int = 0


_GAP = _Passage(" ")


def draw_journal(canvas: Canvas, journal: Journal, menus: Menus) -> None:
    box = sheet(canvas, 800, 540)
    draw_tabs(canvas, box, words.JOURNAL_TABS, menus.tab)

    page = Box(box.x + _PAD, box.y + 74, box.w - 2 * _PAD, box.h - 92)
    passages = list(_passages(journal, menus.tab))[:-1]
    if not passages:
        canvas.text(words.JOURNAL_EMPTY[menus.tab], page.centre, BODY, MUTED, 0.5)
    rows = [
        (passage, line, number == 0)
        for passage in passages
        for number, line in enumerate(
            canvas.wrap(passage.text, passage.style, page.w - passage.indent * _INDENT)
        )
    ]
    fit = int(page.h // _ROW)
    menus.row = max(0, min(menus.row, len(rows) - fit))
    shown = range(menus.row, min(menus.row + fit, len(rows)))
    for index in shown:
        passage, line, first = rows[index]
        x, y = page.x + passage.indent * _INDENT, page.y + (index - menus.row + 0.5) * _ROW
        if passage.bullet and first:
            colour = GREEN if passage.bullet == "check" else GOLD
            canvas.icon(passage.bullet, (x - 17, y), 13, colour)
        canvas.text(line, (x, y), passage.style, passage.colour)
    scroll_bar(canvas, Box(box.right - 16, page.y, 3, page.h), shown, len(rows))


def _passages(journal: Journal, tab: int) -> Iterator[_Passage]:
    """Each entry ends in a gap."""
    if tab == TASKS:
        for task in journal.tasks:
            yield from _task(task)
    elif tab == CLUES:
        for clue in reversed(journal.clues):
            yield _Passage(clue.text, bullet="diamond", indent=1)
            yield from (_Passage(clue.source, SMALL, MUTED, indent=1), _GAP)
    else:
        for item, count in journal.items:
            yield _Passage(words.quantity(item.name, count), HEADING, GOLD, "diamond", 1)
            yield _Passage(f"{item.category}  ·  {item.quality}", SMALL, MUTED, indent=1)
            yield _Passage(item.description, indent=1)
            yield from (_Passage(text, colour=GREEN, indent=1) for text in effects(item))
            yield _GAP


def _task(task: TaskPage) -> Iterator[_Passage]:
    title = task.title if task.current else words.FINISHED.format(title=task.title)
    yield _Passage(title, HEADING, GOLD)
    yield _Passage(task.background or "", colour=MUTED)
    yield from (_Passage(task.description), _GAP)
    for step in task.done:
        yield _Passage(step.text, colour=MUTED, bullet="check", indent=1)
    if task.current:
        text = words.progress(task.current.text, task.count, task.current.condition.count)
        yield _Passage(text, colour=GOLD, bullet="diamond", indent=1)
    for label, seen in task.checklist:
        yield _Passage(label, SMALL, MUTED if seen else PAPER, "check" if seen else "minus", 2)
    for name, held, wanted in task.takes:
        text = words.TAKES.format(item=name, count=min(held, wanted), goal=wanted)
        yield _Passage(text, SMALL, PAPER, "check" if held >= wanted else "minus", 2)
    for rewards, indent in ((task.step_rewards, 2), (task.rewards, 1)):
        if rewards:
            text = words.REWARD.format(reward=words.DOT.join(rewards))
            yield _Passage(text, SMALL, GREEN, "star", indent)
    yield _GAP
