"""A page of labelled rows: choices, sliders, texts and buttons."""

from collections.abc import Sequence

from render import words
from render.front.page import ON_TABS, Button, Page, Row
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Point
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
    RED,
    SMALL,
    TINY,
    TITLE,
    WHITE,
    faded,
)
from render.ui.widgets import draw_meter, draw_tabs, scroll_bar, sheet, text_field

HEAD, FOOT, SIDE = 70, 52, 34

_ROW = 44
_CONTROL = 300
_TABBED_ROWS = 8
_MOST_LINES = 12


def framed(canvas: Canvas, page: Page, width: float, height: float) -> Box:
    box = sheet(canvas, width, height)
    if tabs := page.tabs():
        draw_tabs(canvas, box, tabs, page.tab)
    else:
        title = canvas.fit(page.title(), TITLE, box.w - 2 * SIDE - 24)
        canvas.text(title, (box.x + SIDE, box.y + 34), TITLE, GOLD)
        canvas.fill(Box(box.x + SIDE, box.y + 58, box.w - 2 * SIDE, 1), FAINT)
    return box


def draw_form(canvas: Canvas, page: Page, pad: bool) -> None:
    rows = page.rows()
    prose = canvas.wrap(page.prose(), BODY, page.width - 2 * SIDE, _MOST_LINES)
    above = HEAD + (len(prose) * BODY.leading + 16 if prose else 0)
    below = 20 if prose else FOOT
    fitting = int((canvas.height - 2 * MARGIN - above - below) // _ROW)
    room = min(_TABBED_ROWS if page.tabs() else len(rows), fitting)
    box = framed(canvas, page, page.width, above + room * _ROW + below)
    canvas.lines(prose, (box.x + SIDE, box.y + HEAD + 4), BODY, PAPER)
    shown = page.in_view(room, len(rows))
    for index in shown:
        y = box.y + above + (index - shown.start) * _ROW
        _draw_row(canvas, page, index, rows[index], Box(box.x + 20, y, box.w - 40, _ROW))
    scroll_bar(
        canvas, Box(box.right - 12, box.y + above, 3, room * _ROW), shown, len(rows), "scroll"
    )
    if not prose:
        draw_hints(canvas, box, page, page.selected(rows).note, pad)


def draw_hints(canvas: Canvas, box: Box, page: Page, note: str, pad: bool) -> None:
    """What went wrong; or else a note on the selected row; or else the keys."""
    x, y = box.x + SIDE, box.bottom - 27
    if text := page.problem or note:
        line = canvas.fit(text, SMALL, box.w - 2 * SIDE)
        canvas.text(line, (x, y), SMALL, RED if page.problem else MUTED)
        return
    hints = [("↑↓", "select"), ("←→", "tabs" if page.focus == ON_TABS else "change")]
    hints += [("RB" if pad else "Tab", "tabs")] * bool(page.tabs() and page.focus != ON_TABS)
    for key, does in (
        *hints,
        ("A" if pad else "Enter", "confirm"),
        ("B" if pad else "Esc", "back"),
    ):
        x += canvas.key(key, (x, y), MUTED) + 6
        x += canvas.text(words.FRONT_HINTS[does], (x, y), TINY, MUTED) + 16


def draw_buttons(
    canvas: Canvas, page: Page, index: int, buttons: Sequence[Button], end: Point, width: float = 0
) -> float:
    """In a line that ends at a point. Gives where it starts."""
    right, y = end
    for column, button in reversed(list(enumerate(buttons))):
        w = 36 if button.icon else width or max(canvas.measure(button.label, BODY) + 32, 120)
        box = Box(right - w, y - 17, w, 34)
        over = canvas.region(box, Action("press", index, str(column)))
        chosen = page.focus == index and column == min(page.column, len(buttons) - 1)
        lit = RED if button.grave else WHITE if over else GOLD
        colour = lit if chosen or over or button.grave else PAPER
        edge = (RED if button.grave else EDGE) if chosen else FAINT
        canvas.pill(box, GLOW if chosen or over else DEEP, edge, 8)
        if button.icon:
            canvas.icon(button.icon, box.centre, 16, colour)
            if chosen or over:
                canvas.tip = (box.centre[0], box.y - 4), button.label, ""
        else:
            canvas.text(canvas.fit(button.label, BODY, w - 12), box.centre, BODY, colour, 0.5)
        right = box.x - 8
    return right


def _draw_row(canvas: Canvas, page: Page, index: int, row: Row, box: Box) -> None:
    x, y, chosen = box.x + 14, box.centre[1], index == page.focus
    if not row.active:
        x += canvas.text(row.label, (x, y + 4), HEADING, GOLD) + 14
        canvas.fill(Box(x, y + 5, box.right - 14 - x, 1), FAINT)
        return
    control = Box(box.right - 14 - _CONTROL, y - 17, _CONTROL, 34)
    if row.label:
        canvas.region(box, Action("row", index))
        if chosen:
            canvas.pill(box, faded(GLOW, 0.7), FAINT, 7)
        label = canvas.fit(row.label, BODY, control.x - x - 12)
        canvas.text(label, (x, y), BODY, GOLD if chosen else PAPER)
    width = (_CONTROL - 8) / 2 if row.label else 0
    right = draw_buttons(
        canvas, page, index, row.buttons, (control.right, y + 4 * (not row.label)), width
    )
    if row.edit:
        text_field(canvas, control._replace(w=right - control.x), row.value, row.hint, chosen)
    elif row.slide:
        track = Box(control.x + 8, y - 2, control.w - 76, 4)
        canvas.region(Box(track.x, box.y, track.w, box.h), Action("slide", index))
        draw_meter(canvas, track, row.share, GOLD if chosen else EDGE)
        canvas.pill(Box(track.x + track.w * row.share, y, 0, 0).grown(8), GOLD if chosen else PAPER)
        canvas.text(row.value, (control.right, y), BODY, PAPER, 1)
    elif row.turn:
        canvas.region(control, Action("turn", index, "1"))
        for way in (-1, 1):
            at = control.centre[0] + way * (control.w / 2 - 12), y
            over = canvas.region(Box(*at, 0, 0).grown(19), Action("turn", index, str(way)))
            canvas.icon("next", at, 14, WHITE if over else GOLD if chosen else MUTED, way < 0)
        canvas.text(canvas.fit(row.value, BODY, control.w - 56), control.centre, BODY, PAPER, 0.5)
