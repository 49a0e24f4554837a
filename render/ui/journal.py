"""The journal: tasks, clues and items, the sky and the body."""

from collections.abc import Iterator

from domain.content import Content
from domain.world import World
from render import words
from render.body.telling import described
from render.journal import TaskPage, project_journal
from render.town.belongings import effects
from render.ui.body.page import draw_body
from render.ui.body.sky import draw_sky
from render.ui.canvas import Box, Canvas
from render.ui.menus import BODY_TAB, CLUES, SKY_TAB, TASKS, Menus
from render.ui.passages import Passage, draw_passages
from render.ui.sight import Sight
from render.ui.theme import (
    BODY,
    GOLD,
    GREEN,
    HEADING,
    MUTED,
    PAPER,
    SMALL,
)
from render.ui.widgets import draw_tabs, sheet

_PAD = 34
_GAP = Passage(" ")


def tabs_of(content: Content) -> list[str]:
    """Survival needs a climate, so a tab's number never changes."""
    return [*words.JOURNAL_TABS, *words.BODY_TABS[: bool(content.climate) + bool(content.survival)]]


def draw_journal(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    box, tabs = sheet(canvas, 800, 540), tabs_of(sight.content)
    menus.tab = min(menus.tab, len(tabs) - 1)
    draw_tabs(canvas, box, tabs, menus.tab)

    page = Box(box.x + _PAD, box.y + 74, box.w - 2 * _PAD, box.h - 92)
    if menus.tab == SKY_TAB:
        draw_sky(canvas, sight, page)
    elif menus.tab == BODY_TAB:
        draw_body(canvas, sight.content, sight.moment.cells, menus, page)
    elif passages := list(_passages(sight.content, sight.moment.cells, menus.tab)):
        draw_passages(canvas, page, passages[:-1], menus)
    else:
        canvas.text(words.JOURNAL_EMPTY[menus.tab], page.centre, BODY, MUTED, 0.5)


def _passages(content: Content, world: World, tab: int) -> Iterator[Passage]:
    """Each entry ends in a gap."""
    journal = project_journal(content, world)
    if tab == TASKS:
        for task in journal.tasks:
            yield from _task(task)
    elif tab == CLUES:
        for clue in reversed(journal.clues):
            yield Passage(clue.text, bullet="diamond", indent=1)
            yield from (Passage(clue.source, SMALL, MUTED, indent=1), _GAP)
    else:
        for item, count in journal.items:
            yield Passage(words.quantity(item.name, count), HEADING, GOLD, "diamond", 1)
            yield Passage(f"{item.category}  ·  {item.quality}", SMALL, MUTED, indent=1)
            yield Passage(item.description, indent=1)
            yield from (
                Passage(text, colour=GREEN, indent=1) for text in effects(described(content, item))
            )
            yield _GAP


def _task(task: TaskPage) -> Iterator[Passage]:
    title = task.title if task.current else words.FINISHED.format(title=task.title)
    yield Passage(title, HEADING, GOLD)
    yield Passage(task.background or "", colour=MUTED)
    yield from (Passage(task.description), _GAP)
    for step in task.done:
        yield Passage(step.text, colour=MUTED, bullet="check", indent=1)
    if task.current:
        text = words.progress(task.current.text, task.count, task.current.condition.count)
        yield Passage(text, colour=GOLD, bullet="diamond", indent=1)
    for label, seen in task.checklist:
        yield Passage(label, SMALL, MUTED if seen else PAPER, "check" if seen else "minus", 2)
    for name, held, wanted in task.takes:
        text = words.TAKES.format(item=name, count=min(held, wanted), goal=wanted)
        yield Passage(text, SMALL, PAPER, "check" if held >= wanted else "minus", 2)
    for rewards, indent in ((task.step_rewards, 2), (task.rewards, 1)):
        if rewards:
            text = words.REWARD.format(reward=words.DOT.join(rewards))
            yield Passage(text, SMALL, GREEN, "star", indent)
    yield _GAP
