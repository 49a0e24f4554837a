"""What the bar and the lanes share: marks along a line of events, the handle, and the preview."""

from typing import NamedTuple

from render import words
from render.notices import describe
from render.track import Track
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Point
from render.ui.sight import Sight
from render.ui.theme import (
    CAPTION,
    CYAN,
    DEEP,
    GOLD,
    GREEN,
    MUTED,
    NIGHT,
    PAPER,
    RED,
    SLATE,
    SMALL,
    TINY,
    WHITE,
    faded,
)

MARK_GAP = 20

_PREVIEW_WIDTH = 240
_PREVIEW_STEP = 6
"""Points of the rail that share one preview."""
_GLYPHS = {
    "task.completed": ("star", 20),
    "task.started": ("diamond", 15),
    "step.completed": ("diamond", 15),
    "pack.updated": ("pencil", 15),
    "cutscene.started": ("play", 13),
    "practice.completed": ("note", 15),
    "practice.failed": ("note", 15),
    "life.ran_out": ("star", 20),
}


class Rail(NamedTuple):
    """A box across which some events are spread."""

    box: Box
    first: float
    length: float

    def x(self, position: float) -> float:
        return self.box.x + self.box.w * (position - self.first) / self.length

    def position(self, x: float) -> float:
        return self.first + self.length * (x - self.box.x) / self.box.w

    def shows(self, position: float) -> bool:
        return self.first <= position <= self.first + self.length

    def stretch(self, start: float, end: float, height: float) -> Box:
        """The part of a range that is in view, as a line along the middle."""
        left, right = (max(self.box.x, min(self.x(at), self.box.right)) for at in (start, end))
        return Box(left, self.box.centre[1] - height / 2, right - left, height)


class Hover(NamedTuple):
    """The event that the mouse points at."""

    x: float
    track: Track
    seq: int
    bookmark: str | None = None


def hover_along(rail: Rail, track: Track, x: float) -> Hover:
    step = 1 << max(int(rail.length / rail.box.w * _PREVIEW_STEP).bit_length() - 1, 0)
    return Hover(x, track, max(0, min(round(rail.position(x) / step) * step, track.head)))


def draw_marks(
    canvas: Canvas, sight: Sight, rail: Rail, track: Track, reached: float, lane: str = ""
) -> Hover | None:
    """Facts and bookmarks. Those up to `reached` are lit."""
    y, most, hover = rail.box.centre[1], max(int(rail.box.w // MARK_GAP), 1), None
    for mark in track.marks(rail.first, rail.length, most):
        x = rail.x(mark.seq)
        glyph, size = _GLYPHS.get(mark.fact.event, ("diamond", 12))
        colour = RED if mark.fact.event in ("life.spent", "life.ran_out") else GOLD
        colour = colour if mark.seq <= reached else MUTED
        if canvas.region(Box(x - 5, y - 8, 10, 16), Action("grab", mark.seq, lane)):
            colour, hover = WHITE, Hover(x, track, mark.seq)
        if mark.fact.event == "scene.entered":
            canvas.fill(Box(x - 1, y - 5, 2, 10), faded(colour, 0.6))
        else:
            canvas.icon(glyph, (x, y), size + 5, DEEP)
            canvas.icon(glyph, (x, y), size, colour)
    bookmarks = (b for b in sight.lookout.bookmarks(track.branch) if rail.shows(b.seq))
    for bookmark in {rail.x(b.seq) // 8: b for b in bookmarks}.values():
        x, colour = rail.x(bookmark.seq), GREEN
        if canvas.region(Box(x - 6, y - 12, 12, 20), Action("grab", bookmark.seq, lane)):
            colour, hover = WHITE, Hover(x, track, bookmark.seq, bookmark.name)
        canvas.icon("bookmark", (x, y - 3), 22, DEEP)
        canvas.icon("bookmark", (x, y - 3), 17, colour)
    return hover


def draw_handle(canvas: Canvas, at: Point, radius: float) -> None:
    canvas.pill(Box(*at, 0, 0).grown(radius + 4), faded(CYAN, 0.25))
    canvas.pill(Box(*at, 0, 0).grown(radius), CYAN, WHITE)


def draw_preview(canvas: Canvas, sight: Sight, hover: Hover, floor: float) -> None:
    """A picture of the event, with its place, its time, and the last key fact by then."""
    content, frame, picture = sight.lookout.previews.look(hover.track.branch, hover.seq)
    width = _PREVIEW_WIDTH
    heading, lines, colour = "", tuple[str, ...](), MUTED
    mark = hover.track.last_mark(hover.seq)
    if hover.bookmark is not None:
        heading, lines, colour = words.BOOKMARK, canvas.wrap(hover.bookmark, SMALL, width, 2), GREEN
    elif mark and (notice := describe(content, mark.fact)):
        heading, lines = notice.heading, canvas.wrap(notice.text, SMALL, width - 12, 2)
        if mark.seq == hover.seq:
            colour = GOLD
        else:
            heading = words.EARLIER.format(heading=heading)
    below = 54 + (22 + len(lines) * SMALL.leading if heading else 0)
    tall = max(min(width * canvas.height / canvas.width, floor - below - 16), 1)
    x = max(MARGIN, min(hover.x - width / 2 - 6, canvas.width - MARGIN - width - 12))
    box = Box(x, floor - tall - below - 8, width + 12, tall + below + 8)
    canvas.pill(box, DEEP, faded(CYAN, 0.85), 9, shadow=9)
    view = Box(box.x + 6, box.y + 6, width, tall)
    canvas.fill(view, NIGHT)
    if picture:
        across = tall * picture.width / picture.height
        canvas.fill(Box(view.centre[0] - across / 2, view.y, across, tall), WHITE, picture)
    else:
        canvas.icon("hourglass", view.centre, 28, SLATE)
    left, right, y = view.x + 6, view.right - 6, view.bottom + 17
    place = words.shown(content).scenes[frame.scene.id].name
    canvas.text(canvas.fit(place, CAPTION, width - 12), (left, y), CAPTION, GOLD)
    canvas.text(words.day_and_time(frame.story_seconds), (left, y + 21), TINY, PAPER)
    canvas.text(words.EVENT.format(seq=hover.seq), (right, y + 21), TINY, CYAN, 1)
    canvas.text(heading, (left, y + 43), TINY, colour)
    canvas.lines(lines, (left, y + 51), SMALL, PAPER)
