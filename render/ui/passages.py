"""Paragraphs with bullets, in a box that scrolls by lines."""

from collections.abc import Sequence
from typing import NamedTuple

from render.ui.canvas import Box, Canvas
from render.ui.menus import Menus
from render.ui.theme import BODY, GOLD, GREEN, PAPER, Colour, Style
from render.ui.widgets import scroll_bar

_INDENT = 26


class Passage(NamedTuple):
    text: str
    style: Style = BODY
    colour: Colour = PAPER
    bullet: str | None = None
    indent: int = 0
    bullet_colour: Colour = GOLD


def draw_passages(
    canvas: Canvas, page: Box, passages: Sequence[Passage], menus: Menus, pitch: int = 25
) -> None:
    rows = [
        (passage, line, number == 0)
        for passage in passages
        for number, line in enumerate(
            canvas.wrap(passage.text, passage.style, page.w - passage.indent * _INDENT)
        )
    ]
    fit = int(page.h // pitch)
    menus.row = max(0, min(menus.row, len(rows) - fit))
    shown = range(menus.row, min(menus.row + fit, len(rows)))
    for index in shown:
        passage, line, first = rows[index]
        x, y = page.x + passage.indent * _INDENT, page.y + (index - menus.row + 0.5) * pitch
        if passage.bullet and first:
            colour = GREEN if passage.bullet == "check" else passage.bullet_colour
            canvas.icon(passage.bullet, (x - 17, y), 13, colour)
        canvas.text(line, (x, y), passage.style, passage.colour)
    scroll_bar(canvas, Box(page.right + 18, page.y, 3, page.h), shown, len(rows))
