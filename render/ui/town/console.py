"""The console: what has been run, over a line to type in."""

from render import words
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Console
from render.ui.theme import DEEP, GOLD, PAPER, RED, SMALL
from render.ui.widgets import text_field

_MOST_ROWS = 20
_TYPED = 360


def draw_console(canvas: Canvas, console: Console, floor: float) -> None:
    width = min(860, canvas.width - 2 * MARGIN)
    most = min(int((floor - MARGIN - 66) // SMALL.leading), _MOST_ROWS)
    rows = [
        ("" if number else typed, line, bad)
        for typed, answer, bad in console.log[-most:]
        for number, line in enumerate(canvas.wrap(answer, SMALL, width - _TYPED - 48, 5))
    ][-most:]
    height = len(rows) * SMALL.leading + (66 if rows else 58)
    box = Box((canvas.width - width) / 2, floor - height, width, height)
    canvas.region(Box(0, 0, canvas.width, canvas.height), Action("cancel"))
    canvas.panel(box, fill=DEEP)
    for index, (typed, line, bad) in enumerate(rows):
        y = box.y + 12 + (index + 0.5) * SMALL.leading
        canvas.text(canvas.fit(typed, SMALL, _TYPED - 10), (box.x + 22, y), SMALL, GOLD)
        canvas.text(line, (box.x + 26 + _TYPED, y), SMALL, RED if bad else PAPER)
    field = Box(box.x + 12, box.bottom - 46, box.w - 24, 34)
    text_field(canvas, field, console.text, words.CONSOLE["hint"], True)
