"""The shop's panel: goods with their stock and prices, and the trade being made."""

from math import ceil

from domain.story.cells import DIALOGUE
from render import words
from render.town.trading import Ware, keep_in_bounds, wares
from render.ui.bar import bar_box
from render.ui.canvas import Box, Canvas
from render.ui.menus import Action, Menus
from render.ui.sight import Sight
from render.ui.theme import (
    BODY,
    CYAN,
    FAINT,
    GLOW,
    GOLD,
    GREEN,
    HEADING,
    MUTED,
    PAPER,
    RED,
    SMALL,
    TINY,
    TITLE,
    faded,
)
from render.ui.town.items import draw_details, draw_icon, show_tip
from render.ui.widgets import draw_foot, draw_tabs, icon_button, scroll_bar, sheet, text_button

_ROW, _MOST_ROWS = 44, 7
_COLUMNS = (210, 140, 12)
"""How far from a row's right edge the stock, the count held and the price end."""
_HINTS = (
    ("walk_up walk_down", "select"),
    ("walk_left walk_right", "quantity"),
    ("tab", "side"),
    ("escape", "close"),
)


def draw_shop(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    content, world = sight.content, sight.moment.cells
    goods = wares(content, world, menus.selling)
    ware = keep_in_bounds(menus, goods)
    box = sheet(canvas, 860, 452, spared=bar_box(canvas))
    draw_tabs(canvas, box, words.SHOP_TABS, int(menus.selling))
    name = canvas.fit(content.shops[world[DIALOGUE].entity].name, HEADING, 460)
    canvas.text(name, (box.right - 58, box.y + 32), HEADING, PAPER, 1)

    area = Box(box.x + 26, box.y + 90, 540, _ROW * _MOST_ROWS)
    for heading, inset in zip(words.SHOP_COLUMNS, _COLUMNS, strict=True):
        canvas.text(heading, (area.right - inset, area.y - 14), TINY, MUTED, 1)
    first = menus.row // _MOST_ROWS * _MOST_ROWS
    shown = range(first, min(first + _MOST_ROWS, len(goods)))
    for index in shown:
        row = Box(area.x, area.y + (index - first) * _ROW, area.w, _ROW)
        _draw_ware(canvas, row, goods[index], Action("ware", index), index == menus.row)
    scroll_bar(canvas, Box(area.right + 6, area.y, 3, area.h), shown, len(goods))

    side = Box(box.x + 604, box.y + 74, box.w - 630, area.bottom - box.y - 74)
    canvas.fill(Box(side.x - 14, side.y, 1, side.h), FAINT)
    canvas.tip_room = Box(box.x, box.y + 60, side.x - 14 - box.x, box.h - 60)
    draw_details(canvas, ware.item, side._replace(h=side.h - 134))
    _draw_trade(canvas, side, ware, menus, ceil(sight.frame.life_seconds))
    problem = words.refusal(sight.moment.content, menus.refusal) if menus.refusal else None
    draw_foot(canvas, box, _HINTS, problem)


def _draw_ware(canvas: Canvas, row: Box, ware: Ware, action: Action, selected: bool) -> None:
    over, y = canvas.region(row, action), row.centre[1]
    if selected or over:
        canvas.pill(row, faded(GLOW, 1 if selected else 0.4), faded(FAINT, selected), 7)
    if over and not selected:
        show_tip(canvas, ware.item, (row.x + 150, row.y - 2))
    colour = GOLD if selected else PAPER if ware.available else MUTED
    draw_icon(canvas, ware.item, (row.x + 26, y), 36, 1 if ware.available else 0.4)
    canvas.text(canvas.fit(ware.item.name, BODY, 220), (row.x + 54, y), BODY, colour)
    cells = (
        (str(ware.stock), PAPER if ware.stock else RED),
        (str(ware.held), PAPER if ware.held else MUTED),
        (words.span(ware.price), CYAN),
    )
    for (text, tint), inset in zip(cells, _COLUMNS, strict=True):
        canvas.text(text, (row.right - inset, y), SMALL, tint, 1)


def _draw_trade(canvas: Canvas, side: Box, ware: Ware, menus: Menus, life: int) -> None:
    x, y = side.centre[0], side.bottom - 112
    canvas.text(str(menus.quantity), (x, y), TITLE, PAPER, 0.5)
    for way, icon in ((-1, "minus"), (1, "plus")):
        icon_button(canvas, (x + way * 52, y), icon, Action("across", way), GOLD)
    change = ware.price * menus.quantity * (1 if menus.selling else -1)
    total = words.GIVES_LIFE if menus.selling else words.TAKES_LIFE
    colour = GREEN if menus.selling else RED if life + change < 0 else CYAN
    canvas.text(total.format(span=words.span(abs(change))), (x, y + 33), SMALL, colour, 0.5)
    after = words.LIFE_AFTER.format(span=words.span(life + change))
    canvas.text(after, (x, y + 55), TINY, MUTED, 0.5)
    button = Box(side.x, side.bottom - 36, side.w, 36)
    text_button(
        canvas, button, words.SHOP_TABS[menus.selling], Action("confirm"), ware.available > 0
    )
    canvas.key(canvas.cap("confirm"), (button.right - 28, button.centre[1]), MUTED)
