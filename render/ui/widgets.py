"""Small parts that several panels share."""

from bisect import bisect_left
from collections.abc import Sequence

from render import words
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Point
from render.ui.theme import (
    BODY,
    CYAN,
    DEEP,
    EDGE,
    FAINT,
    GLOW,
    GOLD,
    MUTED,
    NIGHT,
    PAPER,
    RED,
    SLATE,
    SMALL,
    TINY,
    TITLE,
    VEIL,
    WHITE,
    Colour,
    faded,
)

_TIP_DROP = 56
"""Enough to clear the slot or the row that a tip is about."""
_TIP_KEYS = {
    "mark-1": "mark_back", "mark1": "mark_on", "step-1": "step_back", "step1": "step_on",
    "speed-1": "slower", "speed1": "faster", "zoom-1": "zoom_out", "zoom1": "zoom_in",
    "pause": "play_pause", "rename": "f2", "cells": "",
}  # fmt: skip
"""The controls that are not called as their actions are."""


def tip_for(canvas: Canvas, action: Action) -> str | None:
    """What a button does, and its key."""
    name = f"{action.name}{action.value or ''}"
    if name not in words.TIPS:
        return None
    key = _TIP_KEYS.get(name, name)
    return str(words.TIPS[name] + (words.DOT + canvas.cap(key) if key else ""))


def icon_button(
    canvas: Canvas, at: Point, icon: str, action: Action, colour: Colour = PAPER, flip: bool = False
) -> None:
    box = Box(*at, 0, 0).grown(13)
    if over := canvas.region(box, action):
        canvas.pill(box, GLOW, radius=7)
        if tip := tip_for(canvas, action):
            canvas.tip = (at[0], box.y - 4), tip, ""
    canvas.icon(icon, at, 15, WHITE if over else colour, flip)


def text_button(canvas: Canvas, box: Box, label: str, action: Action, main: bool) -> None:
    over = canvas.region(box, action)
    canvas.pill(box, GLOW if main or over else DEEP, EDGE if main else FAINT, 8)
    canvas.text(label, box.centre, BODY, WHITE if over else GOLD if main else MUTED, 0.5)


def text_field(canvas: Canvas, box: Box, text: str, hint: str, focused: bool) -> None:
    """The caret is always at the end, and a long text shows that end."""
    canvas.pill(box, NIGHT, faded(CYAN, 0.85) if focused else FAINT, 7)
    x, y, room = box.x + 11, box.centre[1], box.w - 24
    text = text[
        bisect_left(range(len(text)), -room, key=lambda n: -canvas.measure(text[n:], SMALL)) :
    ]
    if not text:
        canvas.text(canvas.fit(hint, SMALL, room), (x + 3, y), SMALL, faded(MUTED, 0.7))
    x += canvas.text(text, (x, y), SMALL, PAPER)
    if focused:
        canvas.fill(Box(x + 1, y - 8, 1.5, 16), CYAN)


def scroll_bar(
    canvas: Canvas, box: Box, shown: range, total: int, name: str = "leaf", text: str = ""
) -> None:
    """Clicking above or below the thumb scrolls."""
    if len(shown) >= total:
        return
    length = max(box.h * len(shown) / total, 14)
    top = box.y + (box.h - length) * shown.start / (total - len(shown))
    canvas.fill(box, FAINT)
    canvas.fill(Box(box.x, top, box.w, length), GOLD)
    canvas.region(Box(box.x - 6, box.y, 16, top - box.y), Action(name, -1, text))
    canvas.region(
        Box(box.x - 6, top + length, 16, box.bottom - top - length), Action(name, 1, text)
    )


def sheet(
    canvas: Canvas, width: float, height: float, closes: str = "close", spared: Box | None = None
) -> Box:
    """A panel in the middle of a dimmed screen. A click outside closes it, unless in `spared`."""
    screen = Box(0, 0, canvas.width, canvas.height)
    canvas.fill(screen, VEIL)
    kept = [region for region in canvas.regions if spared and spared.holds(region[0].centre)]
    canvas.region(screen, Action(closes))
    canvas.regions += kept
    width, height = min(width, screen.w - 2 * MARGIN), min(height, screen.h - 2 * MARGIN)
    box = Box((screen.w - width) / 2, (screen.h - height) / 2, width, height)
    canvas.panel(box, fill=DEEP, radius=14)
    icon_button(canvas, (box.right - 28, box.y + 30), "cross", Action(closes), MUTED)
    return box


def draw_tabs(canvas: Canvas, box: Box, titles: Sequence[str], current: int) -> float:
    """Along the top of a sheet. Gives where they end."""
    x = box.x + 34
    for index, title in enumerate(titles):
        width = canvas.measure(title, TITLE)
        over = canvas.region(Box(x - 12, box.y + 14, width + 24, 44), Action("tab", index))
        colour = GOLD if index == current else PAPER if over else MUTED
        canvas.text(title, (x, box.y + 34), TITLE, colour)
        if index == current:
            canvas.fill(Box(x, box.y + 56, width, 3), GOLD)
        x += width + 36
    canvas.fill(Box(box.x + 34, box.y + 58, box.w - 68, 1), FAINT)
    return x


def draw_foot(
    canvas: Canvas, box: Box, hints: Sequence[tuple[str, str]], problem: str | None
) -> None:
    """Controls, each with a key of `words.HINTS`; or in their place, what went wrong."""
    x, y = box.x + 26, box.bottom - 26
    if problem:
        canvas.icon("cross", (x + 7, y), 13, RED)
        canvas.text(canvas.fit(problem, SMALL, box.w - 76), (x + 22, y), SMALL, RED)
        return
    for key, does in hints:
        x += canvas.key(canvas.caps(key), (x, y), MUTED) + 6
        x += canvas.text(words.HINTS[does], (x, y), TINY, MUTED) + 18


def draw_meter(canvas: Canvas, box: Box, share: float, colour: Colour) -> None:
    canvas.fill(box, faded(SLATE, 0.6))
    canvas.fill(box._replace(w=box.w * min(share, 1)), colour)


def tooltip(canvas: Canvas, foot: Point, heading: str, text: str = "", side: int = 0) -> None:
    """Above a point; or with a `side` of -1 or 1, to its left or right."""
    heading, lines = canvas.fit(heading, SMALL, 320), canvas.wrap(text, SMALL, 320, 6)
    width = max(canvas.measure(line, SMALL) for line in (heading, *lines)) + 24
    height = (len(lines) + 1) * SMALL.leading + 12
    x = max(MARGIN, min(foot[0] + (side - 1) * width / 2, canvas.width - MARGIN - width))
    box = Box(x, max(foot[1] - height / (2 if side else 1), 2), width, height)
    if (room := canvas.tip_room) and room.meets(Box(*foot, 1, 1)):
        x = min(x, room.right - width)
        box = box._replace(x=x, y=box.y if box.y >= room.y else foot[1] + _TIP_DROP)
    canvas.pill(box, DEEP, EDGE, 8, shadow=6)
    y = canvas.lines((heading,), (x + 12, box.y + 6), SMALL, GOLD if lines else PAPER)
    canvas.lines(lines, (x + 12, y), SMALL, PAPER)
