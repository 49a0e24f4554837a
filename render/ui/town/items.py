"""An item as the panels show it: its icon, its slot, its tooltip and its details."""

from domain.things.definitions import Item
from render import words
from render.town.belongings import Stack, effects
from render.ui.canvas import Box, Canvas
from render.ui.menus import Action, Point
from render.ui.theme import (
    DEEP,
    FAINT,
    GLOW,
    GOLD,
    GREEN,
    HEADING,
    MUTED,
    NIGHT,
    PAPER,
    RED,
    SMALL,
    TINY,
    WHITE,
    faded,
)
from render.ui.town.icons import item_icon

SLOT, PITCH = 48, 53


def draw_icon(canvas: Canvas, item: Item, at: Point, size: float, opacity: float = 1) -> None:
    image = item_icon(item, round(size * canvas.scale))
    canvas.fill(Box(*at, 0, 0).grown(size / 2), faded(WHITE, opacity), image)


def draw_stack(canvas: Canvas, stack: Stack, box: Box, opacity: float = 1) -> None:
    draw_icon(canvas, stack.item, box.centre, SLOT - 8, opacity)
    if stack.quantity > 1:
        count = str(stack.quantity)
        width = canvas.measure(count, TINY) + 8
        badge = Box(box.right - width - 2, box.bottom - 17, width, 15)
        canvas.pill(badge, faded(DEEP, 0.85), radius=5)
        canvas.text(count, badge.centre, TINY, PAPER, 0.5)


def draw_slot(
    canvas: Canvas,
    box: Box,
    stack: Stack | None,
    action: Action,
    *,
    selected: bool = False,
    overflow: bool = False,
    lifted: bool = False,
) -> None:
    over = canvas.region(box, action)
    edge = GOLD if selected else RED if overflow else PAPER if over else FAINT
    canvas.pill(box, (58, 24, 34, 255) if overflow else NIGHT, edge, 8)
    if selected:
        canvas.pill(box.grown(1), GLOW, GOLD, 9)
    if stack:
        draw_stack(canvas, stack, box, 0.3 if lifted else 1)
        if over:
            show_tip(canvas, stack.item, (box.centre[0], box.y - 4), overflow)


def show_tip(canvas: Canvas, item: Item, foot: Point, overflow: bool = False) -> None:
    notes = (*[words.OVERFLOW] * overflow, *effects(item), item.description)
    canvas.tip = foot, item.name, "\n".join(notes)


def draw_details(canvas: Canvas, item: Item, box: Box, overflow: bool = False) -> None:
    """As much as fits in the box."""
    frame = Box(box.x, box.y, 68, 68)
    canvas.pill(frame, NIGHT, FAINT, 10)
    draw_icon(canvas, item, frame.centre, 58)
    x, room = frame.right + 12, box.w - frame.w - 12
    name = canvas.wrap(item.name, HEADING, room, 2)
    y = canvas.lines(name, (x, box.y + (10 if len(name) == 1 else -4)), HEADING, GOLD)
    kind = canvas.fit(item.category + words.DOT + item.quality, TINY, room)
    canvas.text(kind, (x, y + 9), TINY, MUTED)
    y = frame.bottom + 12
    passages = [(words.OVERFLOW, RED)] * overflow + [(text, GREEN) for text in effects(item)]
    for text, colour in (*passages, (item.description, PAPER)):
        if (most := int((box.bottom - y) // SMALL.leading)) > 0:
            y = canvas.lines(canvas.wrap(text, SMALL, box.w, most), (box.x, y), SMALL, colour) + 4
