"""The timeline bar: the track with its marks and forks, the transport, and the branch."""

from render import words
from render.notices import describe
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Menus
from render.ui.sight import Sight
from render.ui.theme import (
    CYAN,
    DEEP,
    EDGE,
    FAINT,
    GLOW,
    GOLD,
    MUTED,
    PAPER,
    RED,
    SLATE,
    SMALL,
    TINY,
    WHITE,
    faded,
)
from render.ui.widgets import icon_button, tooltip

TRACK = Action("drag")

_TRACK_ENDS = Action("drag", 1)
_WIDTH = 980
_HEIGHT = 66
_MARK_GAP = 20
_GLYPHS = {
    "task.completed": ("star", 20),
    "task.started": ("diamond", 15),
    "step.completed": ("diamond", 15),
    "life.ran_out": ("star", 20),
}
_Tip = tuple[float, str, str]
"""Where a tooltip points, its heading and its text."""


def bar_box(canvas: Canvas) -> Box:
    width = min(_WIDTH, canvas.width - 2 * MARGIN)
    return Box((canvas.width - width) / 2, canvas.height - _HEIGHT - 10, width, _HEIGHT)


def draw_bar(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    box = bar_box(canvas)
    canvas.panel(box, faded(CYAN, 0.85) if sight.in_past else EDGE)
    rail = Box(box.x + 26, box.y + 6, box.w - 52, 26)
    y = box.y + 47
    left, button_tip = _draw_transport(canvas, sight, box.x + 28, y)
    chip = _draw_branch(canvas, sight, box.right - 16, y)
    _draw_hints(canvas, sight, left + 16, chip.x - 16, y)
    tip = _draw_track(canvas, sight, rail, menus.dragging) or button_tip
    if chip.holds(canvas.mouse):
        tip = chip.centre[0], words.TIPS["branches", 0], ""
    if tip and menus.panel is None:
        tooltip(canvas, (tip[0], box.y - 6), tip[1], tip[2])


def _draw_track(canvas: Canvas, sight: Sight, rail: Box, dragging: bool) -> _Tip | None:
    track, y = sight.track, rail.centre[1]
    handle = rail.x + rail.w * sight.share
    canvas.fill(Box(rail.x, y - 2, rail.w, 4), SLATE)
    canvas.fill(Box(rail.x, y - 2, handle - rail.x, 4), EDGE)
    canvas.region(Box(rail.x - 14, rail.y, rail.w + 28, rail.h), _TRACK_ENDS)
    tip = None
    if canvas.region(rail, TRACK) or dragging:
        x = handle if dragging or canvas.mouse is None else canvas.mouse[0]
        seq = round((x - rail.x) / rail.w * track.head)
        tip = x, words.EVENT_OF.format(seq=seq, head=track.head), ""

    for mark in track.marks(int(rail.w // _MARK_GAP)):
        x = rail.x + rail.w * mark.seq / track.head
        glyph, size = _GLYPHS.get(mark.fact.event, ("diamond", 12))
        colour = RED if mark.fact.event in ("life.spent", "life.ran_out") else GOLD
        over = canvas.region(Box(x - 5, y - 8, 10, 16), Action("grab", mark.seq)) and not dragging
        colour = WHITE if over else colour if x <= handle else MUTED
        if mark.fact.event == "scene.entered":
            canvas.fill(Box(x - 1, y - 5, 2, 10), faded(colour, 0.6))
        else:
            canvas.icon(glyph, (x, y), size + 5, DEEP)
            canvas.icon(glyph, (x, y), size, colour)
        if over and (notice := describe(sight.moment.content, mark.fact)):
            tip = x, notice.heading, notice.text

    forks = {seq * int(rail.w // _MARK_GAP) // max(track.head, 1): seq for seq in track.forks}
    for seq in forks.values():
        x = rail.x + rail.w * seq / max(track.head, 1)
        badge = Box(x, rail.y - 6, 0, 0).grown(9)
        over = canvas.region(badge, Action("fork", seq))
        canvas.fill(Box(x - 1, badge.bottom, 2, y + 2 - badge.bottom), CYAN)
        canvas.pill(badge, DEEP, CYAN)
        canvas.icon("fork", badge.centre, 10, WHITE if over else CYAN)
        if over:
            tip = x, words.FORK.format(branch=track.forks[seq]), ""

    canvas.pill(Box(handle, y, 0, 0).grown(13), faded(CYAN, 0.25))
    canvas.pill(Box(handle, y, 0, 0).grown(9), CYAN, WHITE)
    return tip


def _draw_transport(canvas: Canvas, sight: Sight, x: float, y: float) -> tuple[float, _Tip | None]:
    playhead, tip = sight.playhead, None
    playing = playhead is None or playhead.playing
    backwards = playhead is not None and playhead.backwards
    buttons = (
        ("skip", Action("mark", -1), PAPER, True),
        ("step", Action("step", -1), PAPER, True),
        ("play", Action("reverse"), CYAN if backwards else PAPER, True),
        ("pause" if playing else "play", Action("pause"), GOLD, False),
        ("step", Action("step", 1), PAPER, False),
        ("skip", Action("mark", 1), PAPER, False),
        ("minus", Action("speed", -1), MUTED, False),
        ("plus", Action("speed", 1), MUTED, False),
    )
    for (icon, action, colour, flip), gap in zip(buttons, (0, *[27] * 5, 38, 62), strict=True):
        x += gap
        if icon_button(canvas, (x, y), icon, action, colour, flip):
            tip = x, words.TIPS[action], ""
    speed = 1.0
    if playhead:
        speed = round(-playhead.rate) if playhead.rewinding else playhead.speed
    canvas.text(words.SPEED.format(speed=speed), (x - 31, y), SMALL, CYAN, 0.5)
    return x + 13, tip


def _draw_branch(canvas: Canvas, sight: Sight, right: float, y: float) -> Box:
    name = canvas.fit(sight.track.branch, SMALL, 130)
    width = canvas.measure(name, SMALL) + 42
    chip = Box(right - width, y - 12, width, 24)
    canvas.pill(chip, GLOW if canvas.region(chip, Action("branches")) else DEEP, FAINT)
    canvas.icon("fork", (chip.x + 17, y), 13, CYAN)
    canvas.text(name, (chip.x + 30, y), SMALL, PAPER)
    return chip


def _draw_hints(canvas: Canvas, sight: Sight, left: float, right: float, y: float) -> None:
    """From the right, for as long as they fit."""
    mode = "talking" if sight.frame.conversation else "past" if sight.in_past else "live"
    for key, does in words.HINTS["replay" if sight.readonly else mode]:
        right -= canvas.key_width(key) + 5 + canvas.measure(does, TINY)
        if right < left:
            return
        canvas.text(does, (right + canvas.key(key, (right, y), MUTED) + 5, y), TINY, MUTED)
        right -= 14
