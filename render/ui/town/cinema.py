"""A cutscene's letterbox, fade and captions, and the title of the music."""

from domain.content import Content
from domain.story.cues import Caption
from render import words
from render.town.cinema import Cinema
from render.ui import shapes
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action
from render.ui.theme import BANNER, CAPTION, GOLD, INK, MUTED, PAPER, PROSE, SMALL, faded

_BAR_SHARE = 0.125
_BLACK = (0, 0, 0, 255)


def draw_cinema(canvas: Canvas, content: Content, cinema: Cinema, floor: float) -> None:
    """Subtitles end above `floor`."""
    grey, bar = round(255 * cinema.grey), canvas.height * _BAR_SHARE * cinema.letterbox
    if cinema.cover:
        screen = Box(0, 0, canvas.width, canvas.height)
        canvas.fill(screen, (grey, grey, grey, round(255 * cinema.cover)))
    if bar:
        canvas.fill(Box(0, 0, canvas.width, bar), _BLACK)
        canvas.fill(Box(0, canvas.height - bar, canvas.width, bar + 1), _BLACK)
    for caption, opacity in reversed(cinema.captions):
        canvas.opacity = opacity
        if caption.style == "title":
            _draw_title(canvas, caption.text)
        else:
            floor = _draw_subtitle(canvas, content, caption, floor)
    canvas.opacity = 1


def draw_music(canvas: Canvas, title: str, opacity: float, y: float) -> None:
    title = canvas.fit(title, CAPTION, 300)
    width = canvas.measure(title, CAPTION) + 50
    box = Box((canvas.width - width) / 2, y, width, 28)
    canvas.opacity = opacity
    canvas.pill(box, faded(INK, 0.8))
    canvas.icon("note", (box.x + 20, box.centre[1]), 14, GOLD)
    canvas.text(title, (box.x + 35, box.centre[1]), CAPTION, PAPER)
    canvas.opacity = 1


def draw_skip(canvas: Canvas) -> None:
    label = words.HINTS["skip"]
    width = canvas.key_width(canvas.cap("escape")) + canvas.measure(label, SMALL) + 28
    box = Box(canvas.width - MARGIN - width, MARGIN, width, 32)
    over = canvas.region(box, Action("skip"))
    canvas.pill(box, faded(_BLACK, 0.6), radius=8)
    x = box.x + 17 + canvas.key(canvas.cap("escape"), (box.x + 9, box.centre[1]), MUTED)
    canvas.text(label, (x, box.centre[1]), SMALL, GOLD if over else MUTED)


def _draw_title(canvas: Canvas, text: str) -> None:
    lines = canvas.wrap(text, BANNER, canvas.width * 0.8, 3)
    width = max((canvas.measure(line, BANNER) for line in lines), default=0)
    x, height = canvas.width / 2, len(lines) * BANNER.leading + 16
    band = Box(0, canvas.height * 0.42 - height / 2, canvas.width, height)
    canvas.fill(band, faded(_BLACK, 0.7), shapes.band())
    for y in (band.y, band.bottom):
        canvas.fill(Box(x - width * 0.7, y, width * 1.4, 1.5), GOLD, shapes.band())
    for index, line in enumerate(lines):
        canvas.text(line, (x, band.y + 8 + (index + 0.5) * BANNER.leading), BANNER, GOLD, 0.5)


def _draw_subtitle(canvas: Canvas, content: Content, caption: Caption, floor: float) -> float:
    """Gives the height of its top."""
    room, speaker = min(canvas.width - 80, 900), content.entities.get(caption.speaker or "")
    rows = [(canvas.fit(speaker.name, CAPTION, room), CAPTION, GOLD)] if speaker else []
    rows += [(line, PROSE, PAPER) for line in canvas.wrap(caption.text, PROSE, room, 6)]
    width = max((canvas.measure(line, style) for line, style, _ in rows), default=0) + 36
    height = sum(style.leading for _, style, _ in rows) + 12
    box = Box((canvas.width - width) / 2, floor - height, width, height)
    canvas.pill(box, faded(_BLACK, 0.7), radius=9)
    y = box.y + 6
    for line, style, colour in rows:
        canvas.text(line, (box.centre[0], y + style.leading / 2), style, colour, 0.5)
        y += style.leading
    return box.y - 4
