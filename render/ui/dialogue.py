"""The conversation: long speech turns pages, and many choices scroll."""

from math import ceil

from render import words
from render.frame import Conversation
from render.town.talk import Reply
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Reading
from render.ui.theme import (
    BODY,
    DEEP,
    EDGE,
    FAINT,
    GLOW,
    GOLD,
    HEADING,
    MUTED,
    PAPER,
    PROSE,
    SLATE,
    SMALL,
)
from render.ui.widgets import icon_button, scroll_bar

_WIDTH, _SIDE_WIDTH = 820, 490
_ROOMY = 1200
"""In a window this wide, the conversation goes beside the speakers instead of over them."""
_PAD = 26
_LEAVE_KEY = "Esc"
_CEILING = 104
_ROW_PAD = 6
_MOST_LINES = 10
_MOST_OPTION_LINES = 4


def dialogue_area(canvas: Canvas, player_x: float, floor: float, inset: float) -> Box:
    """The most that a conversation may fill. `player_x` runs from -1 to 1 across the window.

    `inset` is what other panels take of each side.
    """
    if canvas.width >= _ROOMY and not inset:
        width = _SIDE_WIDTH
        x = MARGIN if player_x > 0.1 else canvas.width - MARGIN - width
    else:
        width = int(min(_WIDTH, canvas.width - 2 * (MARGIN + inset)))
        x = (canvas.width - width) / 2
    height = min(floor - _CEILING, 520)
    return Box(x, floor - height, width, height)


def draw_dialogue(
    canvas: Canvas, talk: Conversation, replies: list[Reply], reading: Reading, limit: Box
) -> Box:
    """The last row, after the replies, leaves."""
    inner = limit.w - 2 * _PAD
    room = limit.h - 58
    speech = canvas.wrap(talk.line, PROSE, inner)
    texts = (*(reply.text for reply in replies), words.LEAVE)
    rows = [canvas.wrap(text, BODY, inner - 56, _MOST_OPTION_LINES) or ("",) for text in texts]
    heights = [len(row) * BODY.leading + _ROW_PAD for row in rows]

    spare = max(room - sum(heights), room * 0.45)
    per_page = max(1, min(len(speech), _MOST_LINES, int(spare // PROSE.leading)))
    reading.pages = max(1, ceil(len(speech) / per_page))
    reading.page = max(0, min(reading.page, reading.pages - 1))
    list_height = min(sum(heights), max(room - per_page * PROSE.leading, max(heights)))
    height = per_page * PROSE.leading + list_height + 58
    box = Box(limit.x, limit.bottom - height, limit.w, height)
    canvas.panel(box, fill=DEEP, radius=13)
    _draw_speaker(canvas, box, talk.speaker)
    if reading.pages > 1:
        _draw_pager(canvas, box, reading)

    top = box.y + 28
    canvas.lines(speech[reading.page * per_page :][:per_page], (box.x + _PAD, top), PROSE, PAPER)
    top += per_page * PROSE.leading + 9
    canvas.fill(Box(box.x + _PAD, top, inner, 1), FAINT)
    area = Box(box.x + _PAD - 8, top + 9, inner + 16, list_height)
    shown = _in_view(reading, heights, list_height)
    y = area.y
    for index in shown:
        row = Box(area.x, y, area.w, heights[index])
        key = _LEAVE_KEY if index == len(rows) - 1 else str(index + 1)
        canvas.region(row, Action("choose", index))
        _draw_row(canvas, row, key, rows[index], index == reading.selected)
        y = row.bottom
    scroll_bar(canvas, Box(box.right - 12, area.y, 3, area.h), shown, len(rows))
    return box.grown(16)


def _in_view(reading: Reading, heights: list[int], room: float) -> range:
    """Scroll as little as will show the selected row."""
    reading.selected = max(0, min(reading.selected, len(heights) - 1))
    first = min(reading.first, reading.selected)
    while sum(heights[first : reading.selected + 1]) > room:
        first += 1
    end = reading.selected + 1
    while end < len(heights) and sum(heights[first : end + 1]) <= room:
        end += 1
    reading.first = first
    return range(first, end)


def _draw_speaker(canvas: Canvas, box: Box, speaker: str) -> None:
    if name := canvas.fit(speaker, HEADING, box.w - 210):
        tab = Box(box.x + 18, box.y - 17, canvas.measure(name, HEADING) + 36, 34)
        canvas.panel(tab, fill=(24, 24, 44, 255), radius=9)
        canvas.text(name, tab.centre, HEADING, GOLD, 0.5)


def _draw_pager(canvas: Canvas, box: Box, reading: Reading) -> None:
    tab = Box(box.right - 148, box.y - 14, 130, 28)
    canvas.panel(tab, fill=(24, 24, 44, 255), radius=9)
    label = words.PAGE.format(page=reading.page + 1, pages=reading.pages)
    canvas.text(label, tab.centre, SMALL, PAPER, 0.5)
    for way, x in ((-1, tab.x + 17), (1, tab.right - 17)):
        colour = GOLD if 0 <= reading.page + way < reading.pages else SLATE
        icon_button(canvas, (x, tab.centre[1]), "next", Action("across", way), colour, way < 0)


def _draw_row(canvas: Canvas, row: Box, key: str, lines: tuple[str, ...], selected: bool) -> None:
    if selected:
        canvas.pill(row, GLOW, FAINT, 7)
    at = row.x + 24 - canvas.key_width(key) / 2, row.y + (BODY.leading + _ROW_PAD) / 2
    if len(key) == 1 or key == _LEAVE_KEY:
        canvas.key(key, at, GOLD if selected else MUTED, EDGE if selected else FAINT)
    else:
        canvas.icon("diamond", (row.x + 24, at[1]), 9, GOLD if selected else MUTED)
    colour = GOLD if selected else MUTED if key == _LEAVE_KEY else PAPER
    canvas.lines(lines, (row.x + 50, row.y + _ROW_PAD / 2), BODY, colour)
