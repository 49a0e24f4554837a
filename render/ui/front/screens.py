"""The open pages of the menus, from back to front."""

from functools import cache

from PIL import Image, ImageOps

from render import words
from render.front.page import Page
from render.front.saves import Saves
from render.front.stack import Stack
from render.front.title import Loading
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.fonts import Fonts
from render.ui.front.form import draw_buttons, draw_form, framed
from render.ui.front.saves import draw_saves
from render.ui.menus import Action
from render.ui.theme import (
    BANNER,
    BODY,
    CYAN,
    DEEP,
    EDGE,
    FAINT,
    GLOW,
    GOLD,
    HEADING,
    MUTED,
    PAPER,
    SMALL,
    TITLE,
    VEIL,
    WHITE,
    Style,
    faded,
)
from render.ui.widgets import draw_meter, tooltip

_GAME_TITLE = Style("title", 58)
_LINE = 46
_TURN_MS = 1400


def draw_front(
    size: tuple[int, int], fonts: Fonts, stack: Stack, still: Image.Image | None
) -> Canvas:
    """`still` stands in for the world, under pages that need the stage for themselves."""
    canvas, pages = Canvas(size, fonts), stack.pages
    screen = Box(0, 0, canvas.width, canvas.height)
    if any(isinstance(page, Saves | Loading) for page in pages):
        canvas.fill(screen, WHITE if still else DEEP, still)
    # A question lies over the page that asked it. Any other page replaces the one before.
    asking = len(pages) > 1 and pages[-1].layout == "form" and not pages[-1].tabs()
    under = asking and (pages[-2].layout == "saves" or pages[-2].tabs())
    for page in pages[-2:] if under else pages[-1:]:
        canvas.regions.clear()
        canvas.tip = None
        canvas.mouse = canvas.point(stack.mouse) if stack.mouse and page is pages[-1] else None
        if isinstance(page, Saves):
            draw_saves(canvas, page, stack.pad)
        elif isinstance(page, Loading):
            _draw_loading(canvas, page)
        elif page.layout == "title":
            _draw_title(canvas, page)
        elif page.layout == "menu":
            _draw_menu(canvas, page)
        else:
            draw_form(canvas, page, stack.pad)
    if canvas.tip:
        tooltip(canvas, *canvas.tip)
    return canvas


@cache
def _fade() -> Image.Image:
    """White on the left, and clear on the right."""
    image = Image.new("RGBA", (256, 1), "white")
    ramp = ImageOps.invert(Image.linear_gradient("L").rotate(90)).resize(image.size)
    image.putalpha(ramp.point(lambda level: round(255 * (level / 255) ** 2 * (3 - level / 127.5))))
    return image


def _draw_title(canvas: Canvas, page: Page) -> None:
    rows, x = page.rows(), max(canvas.width * 0.07, 56)
    canvas.fill(Box(0, 0, x + 700, canvas.height), faded(DEEP, 0.94), _fade())
    style = _GAME_TITLE
    if len(canvas.wrap(page.title(), style, 480)) > 2:
        style = BANNER
    lines, leading = canvas.wrap(page.title(), style, 480, 3), style.size * 1.14
    y = (canvas.height - len(lines) * leading - 52 - len(rows) * _LINE) * 0.46
    for line in lines:
        canvas.text(line, (x + 2, y + leading / 2 + 2), style, VEIL)
        canvas.text(line, (x, y + leading / 2), style, GOLD)
        y += leading
    canvas.icon("hourglass", (x + 11, y + 22), 20, CYAN)
    canvas.fill(Box(x + 32, y + 22, 380, 1.5), EDGE, _fade())
    y += 52
    for index, row in enumerate(rows):
        box, chosen = Box(x - 14, y + index * _LINE, 440, _LINE), index == page.focus
        middle = box.centre[1]
        canvas.region(box, Action("press", index, "0"))
        if chosen:
            canvas.fill(Box(box.x, box.y + 3, box.w, box.h - 6), faded(GOLD, 0.24), _fade())
            canvas.fill(Box(box.x, box.y + 3, 3, box.h - 6), GOLD)
        left = x + 6
        left += canvas.text(row.buttons[0].label, (left, middle), TITLE, GOLD if chosen else PAPER)
        name = canvas.fit(row.value, SMALL, box.right - left - 16)
        canvas.text(name, (left + 16, middle + 2), SMALL, PAPER if chosen else MUTED)
    canvas.text("Everwhen", (x + 6, canvas.height - MARGIN - 12), SMALL, faded(MUTED, 0.8))


def _draw_menu(canvas: Canvas, page: Page) -> None:
    rows = page.rows()
    box = framed(canvas, page, page.width, 92 + len(rows) * _LINE)
    for index, row in enumerate(rows):
        line = Box(box.x + 18, box.y + 72 + index * _LINE, box.w - 36, _LINE)
        canvas.region(line, Action("press", index, "0"))
        if chosen := index == page.focus:
            canvas.pill(line, GLOW, FAINT, 7)
        label = canvas.fit(row.buttons[0].label, HEADING, line.w - 32)
        canvas.text(label, (line.x + 16, line.centre[1]), HEADING, GOLD if chosen else PAPER)


def _draw_loading(canvas: Canvas, page: Loading) -> None:
    canvas.fill(Box(0, 0, canvas.width, canvas.height), faded(DEEP, 0.7))
    x, y = canvas.width / 2, canvas.height / 2
    turned = max(page.ms % _TURN_MS / _TURN_MS - 0.6, 0) / 0.4
    canvas.icon("hourglass", (x, y - 104), 48, CYAN, turn=round(turned * 12) * 15)
    canvas.text(canvas.fit(page.title(), BANNER, 760), (x, y - 40), BANNER, GOLD, 0.5)
    draw_meter(canvas, Box(x - 210, y + 8, 420, 4), page.step.done, CYAN)
    canvas.text(words.LOADING[page.step.name], (x, y + 38), BODY, PAPER, 0.5)
    draw_buttons(canvas, page, 0, page.rows()[0].buttons, (x + 60, y + 100))
