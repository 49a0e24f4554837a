"""A lesson's rhythm lane, and its result."""

from domain.people.cells import Practice
from domain.people.definitions import LEAD_IN_BEATS, Lesson
from domain.people.lessons import lesson_of, percent
from render import words
from render.notices import RESULTS, SHOWN_MS
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Point
from render.ui.sight import Sight
from render.ui.status import BELOW_TOP
from render.ui.theme import (
    BANNER,
    BODY,
    DEEP,
    EDGE,
    GOLD,
    GREEN,
    HEADING,
    MUTED,
    NIGHT,
    PAPER,
    RED,
    SLATE,
    SMALL,
    TINY,
    TITLE,
    Colour,
    faded,
)
from render.ui.widgets import draw_meter

_NOTES: dict[str, tuple[int, Colour]] = {
    "right": (0, (255, 176, 92, 255)),
    "down": (90, (132, 170, 255, 255)),
    "left": (180, (226, 140, 236, 255)),
    "up": (270, (250, 226, 120, 255)),
}
"""The turn of each direction's arrow, and its colour."""
_BEAT = 96
"""Points along the lane."""
_RADIUS = 21
_FLASH_MS = 250


def draw_lesson(canvas: Canvas, sight: Sight, practice: Practice, floor: float) -> None:
    lesson, now = lesson_of(sight.content, practice), sight.frame.time_ms - practice.start
    width = min(720, canvas.width - 2 * MARGIN)
    box = Box((canvas.width - width) / 2, floor - 158, width, 158)
    canvas.panel(box, fill=DEEP, radius=13)
    canvas.text(canvas.fit(lesson.title, HEADING, 330), (box.x + 22, box.y + 25), HEADING, GOLD)
    score = percent(lesson, practice)
    colour = GREEN if score >= lesson.pass_percent else GOLD
    meter = Box(box.right - 220, box.y + 14, 140, 8)
    draw_meter(canvas, meter, score / 100, colour)
    canvas.fill(Box(meter.x + meter.w * lesson.pass_percent / 100, meter.y - 3, 2, 14), PAPER)
    needed = words.TO_PASS.format(percent=lesson.pass_percent)
    canvas.text(needed, (meter.right, meter.y + 21), TINY, MUTED, 1)
    canvas.text(f"{score}%", (box.right - 20, box.y + 25), HEADING, colour, 1)

    _draw_lane(canvas, sight, lesson, practice, Box(box.x + 18, box.y + 50, box.w - 36, 70))
    gone = {n for n, (ms, _) in enumerate(lesson.strokes) if ms + lesson.window_ms < now}
    tally = words.TALLY.format(
        hits=len(practice.hits), missed=len(gone - set(practice.hits)), strays=practice.strays
    )
    y = box.bottom - 19
    canvas.text(tally, (box.x + 22, y), SMALL, PAPER)
    x = box.right - 22 - canvas.text(words.HINTS["give_up"], (box.right - 22, y), TINY, MUTED, 1)
    x -= canvas.key_width(canvas.cap("escape")) + 6
    canvas.key(canvas.cap("escape"), (x, y), MUTED)
    canvas.region(Box(x, y - 12, box.right - 18 - x, 24), Action("give_up"))
    for index, direction in enumerate(("left", "up", "down", "right")):
        button = Box(x - 150 + index * 32, y - 12, 28, 24)
        over = canvas.region(button, Action("note", text=direction))
        turn, colour = _NOTES[direction]
        canvas.pill(button, NIGHT, colour if over else SLATE, 6)
        canvas.icon("note_arrow", button.centre, 14, colour, turn=turn)

    beat, part = divmod(now, lesson.beat_ms)
    if beat < LEAD_IN_BEATS:
        badge = Box(box.centre[0], box.y - 44, 0, 0).grown(34)
        canvas.pill(badge, DEEP, faded(GOLD, 1 - part / lesson.beat_ms), shadow=6)
        canvas.text(str(LEAD_IN_BEATS - beat), badge.centre, BANNER, GOLD, 0.5)


def draw_result(canvas: Canvas, sight: Sight) -> None:
    for notice in sight.lookout.notices(sight.moment.seq, sight.branch)[::-1]:
        left = notice.time_ms + SHOWN_MS - sight.frame.time_ms
        if notice.kind in RESULTS and left > 0:
            colour = GREEN if notice.kind == RESULTS[0] else RED
            box = Box(canvas.width / 2 - 140, BELOW_TOP, 280, 86)
            canvas.opacity = min(left / _FLASH_MS, 1)
            canvas.panel(box, colour, DEEP, 13)
            canvas.text(notice.heading, (box.centre[0], box.y + 29), TITLE, colour, 0.5)
            text = canvas.fit(notice.text, BODY, box.w - 24)
            canvas.text(text, (box.centre[0], box.y + 61), BODY, PAPER, 0.5)
            canvas.opacity = 1
            return


def _draw_lane(canvas: Canvas, sight: Sight, lesson: Lesson, practice: Practice, lane: Box) -> None:
    now, target, y = sight.frame.time_ms - practice.start, lane.x + 170, lane.centre[1]

    def x_of(ms: float) -> float:
        return target + (ms - now) * _BEAT / lesson.beat_ms

    canvas.pill(lane, NIGHT, radius=10)
    for beat in range(now // lesson.beat_ms - 2, now // lesson.beat_ms + 7):
        if lane.x + 8 < (x := x_of(beat * lesson.beat_ms)) < lane.right - 8:
            canvas.fill(Box(x, lane.y + 8, 1, lane.h - 16), faded(SLATE, 0.6))
    reach = min(lesson.window_ms * _BEAT / lesson.beat_ms, 88)
    canvas.fill(Box(target - reach, lane.y, 2 * reach, lane.h), faded(GOLD, 0.1))
    struck = {
        f.event for f in sight.moment.event.facts if sight.frame.time_ms - f.time_ms < _FLASH_MS
    }
    ring = GREEN if "note.hit" in struck else RED if "note.missed" in struck else EDGE
    glow = faded(ring, 0.1 if ring == EDGE else 0.4)
    canvas.pill(Box(target, y, 0, 0).grown(_RADIUS + 6), glow, ring)
    for index, (ms, direction) in reversed(list(enumerate(lesson.strokes))):
        x = x_of(ms)
        if (inside := min(x - lane.x, lane.right - x) - _RADIUS) > 0:
            canvas.opacity = min(inside / 24, 1)
            _draw_note(
                canvas, (x, y), direction, index in practice.hits, now > ms + lesson.window_ms
            )
    canvas.opacity = 1


def _draw_note(canvas: Canvas, at: Point, direction: str, hit: bool, over: bool) -> None:
    (turn, colour), disc = _NOTES[direction], Box(*at, 0, 0).grown(_RADIUS)
    if hit or over:
        colour = GREEN if hit else RED
        canvas.pill(disc, faded(colour, 0.2), colour)
        canvas.icon("check" if hit else "cross", at, 20, colour)
    else:
        canvas.pill(disc, colour, PAPER)
        canvas.icon("note_arrow", at, 26, DEEP, turn=turn)
