"""Small parts that several panels share."""

from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Point
from render.ui.theme import (
    BODY,
    DEEP,
    EDGE,
    FAINT,
    GLOW,
    GOLD,
    MUTED,
    PAPER,
    SMALL,
    VEIL,
    WHITE,
    Colour,
)


def icon_button(
    canvas: Canvas, at: Point, icon: str, action: Action, colour: Colour = PAPER, flip: bool = False
) -> bool:
    """Says whether the mouse is over it."""
    box = Box(*at, 0, 0).grown(13)
    if over := canvas.region(box, action):
        canvas.pill(box, GLOW, radius=7)
    canvas.icon(icon, at, 15, WHITE if over else colour, flip)
    return over


def text_button(canvas: Canvas, box: Box, label: str, action: Action, main: bool) -> None:
    over = canvas.region(box, action)
    canvas.pill(box, GLOW if main or over else DEEP, EDGE if main else FAINT, 8)
    canvas.text(label, box.centre, BODY, WHITE if over else GOLD if main else MUTED, 0.5)


def scroll_bar(canvas: Canvas, box: Box, shown: range, total: int) -> None:
    """Clicking above or below the thumb scrolls."""
    if len(shown) >= total:
        return
    length = max(box.h * len(shown) / total, 14)
    top = box.y + (box.h - length) * shown.start / (total - len(shown))
    canvas.fill(box, FAINT)
    canvas.fill(Box(box.x, top, box.w, length), GOLD)
    canvas.region(Box(box.x - 6, box.y, 16, top - box.y), Action("leaf", -1))
    canvas.region(Box(box.x - 6, top + length, 16, box.bottom - top - length), Action("leaf", 1))


def sheet(canvas: Canvas, width: float, height: float) -> Box:
    """A panel in the middle of a dimmed screen. A click outside closes it."""
    screen = Box(0, 0, canvas.width, canvas.height)
    canvas.fill(screen, VEIL)
    canvas.region(screen, Action("close"))
    width, height = min(width, screen.w - 2 * MARGIN), min(height, screen.h - 2 * MARGIN)
    box = Box((screen.w - width) / 2, (screen.h - height) / 2, width, height)
    canvas.panel(box, fill=DEEP, radius=14)
    icon_button(canvas, (box.right - 28, box.y + 30), "cross", Action("close"), MUTED)
    return box


def tooltip(canvas: Canvas, foot: Point, heading: str, text: str = "") -> None:
    heading, lines = canvas.fit(heading, SMALL, 320), canvas.wrap(text, SMALL, 320, 3)
    width = max(canvas.measure(line, SMALL) for line in (heading, *lines)) + 24
    height = (len(lines) + 1) * SMALL.leading + 12
    x = max(MARGIN, min(foot[0] - width / 2, canvas.width - MARGIN - width))
    box = Box(x, foot[1] - height, width, height)
    canvas.pill(box, DEEP, EDGE, 8, shadow=6)
    y = canvas.lines((heading,), (x + 12, box.y + 6), SMALL, GOLD if lines else PAPER)
    canvas.lines(lines, (x + 12, y), SMALL, PAPER)
