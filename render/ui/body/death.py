"""The card that tells of a death, and invites the player to go back from it."""

from render import words
from render.body.mourning import FALL_MS, GOING_BACK, death_at
from render.body.telling import cause
from render.frame import eased
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action
from render.ui.sight import Sight
from render.ui.theme import CYAN, DEEP, PAPER, RED, SMALL, TITLE, faded
from render.ui.widgets import text_button

_WIDTH = 470
_BELOW_BANNER = MARGIN + 46


def draw_pall(canvas: Canvas, sight: Sight) -> None:
    if death := death_at(sight.moment):
        share = eased(sight.frame.time_ms - death.ms, FALL_MS)
        canvas.fill(Box(0, 0, canvas.width, canvas.height), faded((26, 4, 12, 120), share))


def draw_death(canvas: Canvas, sight: Sight, floor: float) -> None:
    death = death_at(sight.moment)
    if death is None or (sight.playing and sight.frame.time_ms < death.ms + FALL_MS):
        return
    asks = sight.playhead is not None and not sight.readonly
    lines = (
        canvas.wrap(
            words.DEATH["invitation"].format(rewind=canvas.cap("rewind")), SMALL, _WIDTH - 48, 4
        )
        if asks
        else ()
    )
    height = 56 + len(lines) * SMALL.leading + 54 * asks
    top = max(_BELOW_BANNER, (floor - height) * 0.22)
    box = Box((canvas.width - _WIDTH) / 2, top, _WIDTH, height)
    canvas.panel(box, faded(RED, 0.8), DEEP, 14)
    title = words.DEATH["title"] + words.DOT + cause(sight.content, death.cause)
    canvas.text(canvas.fit(title, TITLE, box.w - 40), (box.centre[0], box.y + 28), TITLE, RED, 0.5)
    y = canvas.lines(lines, (box.x + 24, box.y + 52), SMALL, PAPER) + 10
    width = (box.w - 48 - 16) / len(GOING_BACK)
    for index, seconds in enumerate(GOING_BACK if asks else ()):
        place = Box(box.x + 24 + index * (width + 8), y, width, 32)
        text_button(canvas, place, words.span(seconds), Action("relive", seconds), not index)
        canvas.icon("skip", (place.x + 20, place.centre[1]), 14, CYAN, flip=True)
