"""The list of saves."""

import time
from contextlib import suppress

from render import words
from render.front.cards import Summary
from render.front.saves import Saves
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.front.form import FOOT, HEAD, draw_buttons, draw_hints, framed
from render.ui.menus import Action
from render.ui.theme import (
    BODY,
    CYAN,
    FAINT,
    GLOW,
    GOLD,
    HEADING,
    MUTED,
    NIGHT,
    PAPER,
    RED,
    SLATE,
    SMALL,
    WHITE,
    faded,
)
from render.ui.widgets import scroll_bar

_ROW = 86
_ROWS = range(2, 11)


def draw_saves(canvas: Canvas, page: Saves, pad: bool) -> None:
    total = len(page.entries)
    fitting = int((canvas.height - 2 * MARGIN - HEAD - FOOT) // _ROW)
    room = min(max(total, _ROWS[0]), _ROWS[-1], fitting)
    box = framed(canvas, page, 860, HEAD + room * _ROW + FOOT)
    page.shown = page.in_view(room, total)
    if total:
        place = f"{page.focus + 1} / {total}"
        canvas.text(place, (box.right - 60, box.y + 31), SMALL, MUTED, 1)
    else:
        canvas.text(words.FRONT["no_saves"], box.centre, BODY, MUTED, 0.5)
    for index in page.shown:
        y = box.y + HEAD + (index - page.shown.start) * _ROW
        _draw_entry(canvas, page, index, Box(box.x + 24, y, box.w - 48, _ROW))
    scroll_bar(
        canvas, Box(box.right - 13, box.y + HEAD, 3, room * _ROW), page.shown, total, "scroll"
    )
    draw_hints(canvas, box, page, "", pad)


def _draw_entry(canvas: Canvas, page: Saves, index: int, box: Box) -> None:
    entry, chosen = page.entries[index], index == page.focus
    card, right = page.card(entry), box.right - 12
    canvas.region(box, Action("row", index))
    if chosen:
        canvas.pill(box, faded(GLOW, 0.7), FAINT, 7)
        buttons = page.selected(page.rows()).buttons
        right = draw_buttons(canvas, page, index, buttons, (right, box.y + 27))
    else:
        with suppress(OverflowError, OSError, ValueError):  # A file may claim any date.
            date = time.strftime("%Y-%m-%d  %H:%M", time.localtime(entry.played))
            right -= canvas.text(date, (right, box.y + 22), SMALL, MUTED, 1) + 12
    picture = Box(box.x + 10, box.y + 7, 128, 72)
    canvas.fill(picture.grown(1), FAINT)
    canvas.fill(picture, WHITE if card and card.picture else NIGHT, card.picture if card else None)
    if not (card and card.picture):
        canvas.icon("cross" if card else "hourglass", picture.centre, 24, SLATE)
    x = picture.right + 16
    state = (card.fault if card else None) or ("locked" if page.locked(entry) else None)
    name = canvas.fit(entry.name, HEADING, right - x)
    canvas.text(name, (x, box.y + 20), HEADING, GOLD if chosen else PAPER)
    if state:
        line = canvas.fit(words.SAVE_STATES[state], SMALL, right - x)
        canvas.text(line, (x, box.y + 45), SMALL, GOLD if state == "locked" else RED)
    elif card and card.summary:
        places = card.summary.places
        place = places.get(words.language()) or places.get("en", "")
        line = words.day_and_time(card.summary.story_seconds) + words.DOT + place
        canvas.text(canvas.fit(line, SMALL, right - x), (x, box.y + 45), SMALL, PAPER)
    if card and card.summary:
        _draw_figures(canvas, card.summary, x, box.y + 67)


def _draw_figures(canvas: Canvas, summary: Summary, x: float, y: float) -> None:
    say, played = words.FRONT, summary.played_ms // 1000
    figures = (
        ("hourglass", say["life"].format(span=words.span(summary.life_seconds // 60 * 60)), CYAN),
        ("play", say["played"].format(span=words.span(played)), MUTED),
        ("fork", words.BRANCH_COUNT[summary.branches > 1].format(count=summary.branches), MUTED),
    )
    for icon, text, colour in figures:
        canvas.icon(icon, (x + 6, y), 12, colour)
        x += canvas.text(text, (x + 18, y), SMALL, colour) + 40
