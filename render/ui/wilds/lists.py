"""A column of rows that scrolls to keep one selected."""

from collections.abc import Iterator

from render.ui.canvas import Box, Canvas
from render.ui.menus import Action
from render.ui.theme import FAINT, GLOW, faded
from render.ui.widgets import scroll_bar

ROW = 42


def rows_in(canvas: Canvas, box: Box, total: int, selected: int) -> Iterator[tuple[int, Box]]:
    """The index and the box of each row in view. A click on one selects it."""
    fit = max(int(box.h // ROW), 1)
    first = selected // fit * fit
    first = max(min(first, total - fit), 0)
    shown = range(first, min(first + fit, total))
    scroll_bar(canvas, Box(box.right - 3, box.y, 3, fit * ROW), shown, total)
    for index in shown:
        row = Box(box.x, box.y + (index - first) * ROW, box.w - 14, ROW)
        over = canvas.region(row, Action("row", index))
        if index == selected or over:
            canvas.pill(row, GLOW if index == selected else faded(GLOW, 0.4), FAINT, 7)
        yield index, row
