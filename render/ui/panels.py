"""The small panels: languages, the hours of a sleep or a wait, branches, and prompts."""

from domain.shapes import HOUR_SECONDS
from render import words
from render.frame import Frame
from render.projection import project
from render.ui.bar import bar_box
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import MOST_HOURS, Action, Menus, Prompt
from render.ui.sight import Sight
from render.ui.theme import (
    BODY,
    CYAN,
    DEEP,
    FAINT,
    GLOW,
    GOLD,
    HEADING,
    MUTED,
    PAPER,
    RED,
    SLATE,
    SMALL,
    TITLE,
)
from render.ui.widgets import icon_button, scroll_bar, sheet, text_button, text_field

_BRANCH_ROW = 50
_MOST_BRANCHES = 5
_MOST_LANGUAGES = 8


def draw_languages(canvas: Canvas, languages: tuple[str, ...], selected: int) -> None:
    rows = min(len(languages), _MOST_LANGUAGES)
    first = min(selected, len(languages) - 1) // rows * rows
    shown = range(first, min(first + rows, len(languages)))
    box = sheet(canvas, 320, 84 + 44 * rows)
    scroll_bar(canvas, Box(box.right - 12, box.y + 66, 3, 44 * rows), shown, len(languages))
    canvas.text(words.LANGUAGE, (box.x + 26, box.y + 34), TITLE, GOLD)
    for index in shown:
        language = languages[index]
        row = Box(box.x + 16, box.y + 66 + 44 * (index - first), box.w - 32, 44)
        canvas.region(row, Action("language", index))
        if index == selected:
            canvas.pill(row, GLOW, FAINT, 7)
        if language == words.language():
            canvas.icon("check", (row.x + 22, row.centre[1]), 14, GOLD)
        colour = GOLD if index == selected else PAPER
        canvas.text(words.name_of(language), (row.x + 44, row.centre[1]), BODY, colour)


def draw_hours(canvas: Canvas, frame: Frame, menus: Menus) -> None:
    box = sheet(canvas, 420, 280)
    x, hours, seconds = box.centre[0], menus.hours, menus.hours * HOUR_SECONDS
    verb = words.SLEEP if menus.sleep_choice else words.WAIT
    canvas.text(verb, (x, box.y + 34), TITLE, GOLD, 0.5)
    canvas.text(words.HOURS[hours > 1].format(hours=hours), (x, box.y + 84), TITLE, PAPER, 0.5)
    for way, icon in ((-1, "minus"), (1, "plus")):
        icon_button(canvas, (x + way * 100, box.y + 84), icon, Action("across", way), GOLD)
    for hour in range(1, MOST_HOURS + 1):
        cell = Box(x + (hour - 1 - MOST_HOURS / 2) * 14, box.y + 112, 14, 22)
        over = canvas.region(cell, Action("hours", hour))
        colour = PAPER if over else CYAN if hour <= hours else SLATE
        canvas.pill(Box(cell.x + 2, cell.y + 2, 10, 18), colour, radius=3)
    until = words.UNTIL.format(time=words.day_and_time(frame.story_seconds + seconds))
    canvas.text(until, (x, box.y + 160), BODY, PAPER, 0.5)
    cost = words.COSTS.format(span=words.span(seconds))
    canvas.text(cost, (x, box.y + 186), SMALL, RED if seconds > frame.life_seconds else MUTED, 0.5)
    text_button(canvas, Box(x - 146, box.y + 218, 140, 36), words.CANCEL, Action("close"), False)
    text_button(canvas, Box(x + 6, box.y + 218, 140, 36), verb, Action("confirm"), True)


def draw_prompt(canvas: Canvas, prompt: Prompt) -> None:
    title, about, hint, verb = words.PROMPTS[prompt.kind]
    width = 620 if prompt.kind == "find" else 460
    note = canvas.wrap(prompt.problem or about.format(subject=prompt.subject), SMALL, width - 60, 4)
    box = sheet(canvas, width, 134 + len(note) * SMALL.leading + (46 if hint else 0), "cancel")
    canvas.text(title, (box.x + 30, box.y + 34), TITLE, RED if prompt.kind == "delete" else GOLD)
    y = box.y + 62
    if hint:
        text_field(canvas, Box(box.x + 30, y, box.w - 60, 34), prompt.text, hint, True)
        y += 46
    y = canvas.lines(note, (box.x + 30, y), SMALL, RED if prompt.problem else MUTED) + 14
    text_button(canvas, Box(box.right - 282, y, 120, 36), words.CANCEL, Action("cancel"), False)
    text_button(canvas, Box(box.right - 150, y, 120, 36), verb, Action("submit"), True)


def draw_branches(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    track = sight.track
    branches, bar = track.history.branches(), bar_box(canvas)
    menus.row = max(0, min(menus.row, len(branches) - 1))
    first = menus.row // _MOST_BRANCHES * _MOST_BRANCHES
    shown = range(first, min(first + _MOST_BRANCHES, len(branches)))
    rows = min(len(branches), _MOST_BRANCHES)
    width, height = min(440, canvas.width - 2 * MARGIN), rows * _BRANCH_ROW + 58
    box = Box(bar.right - width, bar.y - 8 - height, width, height)
    canvas.region(Box(0, 0, canvas.width, canvas.height), Action("close"))
    canvas.panel(box, CYAN, DEEP)
    canvas.text(words.BRANCHES, (box.x + 22, box.y + 26), HEADING, CYAN)
    for index in shown:
        branch = branches[index]
        row = Box(box.x + 10, box.y + 48 + (index - first) * _BRANCH_ROW, width - 28, _BRANCH_ROW)
        canvas.region(row, Action("branch", index))
        if index == menus.row:
            canvas.pill(row, GLOW, FAINT, 7)
        here = branch.name == track.branch
        canvas.icon("diamond" if here else "fork", (row.x + 20, row.centre[1]), 14, CYAN)
        name = canvas.fit(branch.name, BODY, 160)
        canvas.text(name, (row.x + 40, row.y + 16), BODY, GOLD if here else PAPER)
        if branch.parent:
            origin = words.BRANCH_ORIGIN.format(parent=branch.parent, fork=branch.fork)
            canvas.text(
                canvas.fit(origin, SMALL, 200), (row.right - 10, row.y + 16), SMALL, MUTED, 1
            )
        with sight.lookout.reading():
            end = track.history.at(branch=branch.name)
            frame = project(words.shown(end.content), end.cells)
            where = f"{words.day_and_time(frame.story_seconds)}  ·  {frame.scene.name}"
            canvas.text(
                canvas.fit(where, SMALL, row.w - 110), (row.x + 40, row.y + 36), SMALL, MUTED
            )
        if index == menus.row and not sight.readonly:
            at, name = (row.right - 20, row.y + 36), branch.name
            icon_button(canvas, (at[0] - 28, at[1]), "pencil", Action("rename", text=name), MUTED)
            icon_button(canvas, at, "cross", Action("delete", text=name), SLATE if here else RED)
    scroll_bar(canvas, Box(box.right - 12, box.y + 48, 3, rows * _BRANCH_ROW), shown, len(branches))
