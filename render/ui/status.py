"""The top of the screen: place and time, the task, life left, the state of time, and notices."""

from math import ceil

from domain.clock.definitions import ClockRules
from domain.world import Refusal
from render import words
from render.frame import Frame
from render.notices import REFUSAL, RESULTS, SHOWN_MS, Notice
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Point
from render.ui.sight import Sight
from render.ui.theme import (
    BODY,
    CAPTION,
    CYAN,
    FAINT,
    GOLD,
    GREEN,
    HEADING,
    MUTED,
    PAPER,
    RED,
    SMALL,
    TITLE,
    Colour,
    faded,
)

_HEIGHT = 64
BELOW_TOP = MARGIN + _HEIGHT + 8
_COLUMN = 290
_LOW_LIFE_SECONDS = 3600
_NO_CLOCK = ClockRules()
_FADE_MS = 500
_FEW_GLYPHS = 12
_MOST_TASKS = 2
_MOST_NOTICES = 4
_LOOKS: dict[str, tuple[str, Colour]] = {
    "task.completed": ("star", GOLD),
    "step.completed": ("check", GREEN),
    "life.earned": ("hourglass", GREEN),
    "life.spent": ("hourglass", RED),
    "life.ran_out": ("hourglass", RED),
    "sleep.finished": ("hourglass", CYAN),
    "wait.finished": ("hourglass", CYAN),
    "table.cleared": ("hourglass", GREEN),
    "pack.updated": ("pencil", CYAN),
    "updated": ("pencil", CYAN),
    **dict.fromkeys(("item.bought", "item.sold", "item.stored", "item.dropped"), ("bag", GOLD)),
    **dict.fromkeys(("ailment.began", "ailment.staged"), ("germ", RED)),
    **dict.fromkeys(("ailment.ended", "player.revived"), ("heart", GREEN)),
    **dict.fromkeys(("sleep.interrupted", "wait.interrupted"), ("hourglass", RED)),
    "body.warned": ("heart", GOLD),
    "portal.refused": ("cross", RED),
    REFUSAL: ("cross", RED),
    "refused": ("cross", RED),
    "fault": ("cross", RED),
    "damaged": ("cross", RED),
    "deleted": ("cross", RED),
    **dict.fromkeys(("current", "no_blocks", "indoors"), ("cross", RED)),
    "skill.learned": ("star", GOLD),
    "branched": ("fork", CYAN),
    "switched": ("fork", CYAN),
    "renamed": ("fork", CYAN),
    "readonly": ("pause", CYAN),
    "unchanged": ("search", CYAN),
    "bookmarked": ("bookmark", GREEN),
    "echoes": ("ghost", CYAN),
    "no_echoes": ("ghost", MUTED),
}


def place_name(sight: Sight) -> str:
    return str(words.WILDS if sight.frame.in_the_wilds else sight.frame.scene.name)


def draw_place(canvas: Canvas, place: str, frame: Frame) -> None:
    name = canvas.fit(place, TITLE, _COLUMN - 36)
    box = Box(MARGIN, MARGIN, max(canvas.measure(name, TITLE) + 44, 190), _HEIGHT)
    canvas.panel(box)
    x = box.centre[0]
    canvas.text(name, (x, box.y + 23), TITLE, GOLD, 0.5)
    canvas.text(words.day_and_time(frame.story_seconds), (x, box.y + 48), CAPTION, PAPER, 0.5)


def life_matters(clock: ClockRules, frame: Frame) -> bool:
    """Not in a pack without a clock, such as an arena, until some is earned or spent."""
    return clock != _NO_CLOCK or frame.life_seconds != clock.initial_balance_seconds


def draw_life(canvas: Canvas, frame: Frame) -> None:
    seconds = ceil(frame.life_seconds)
    left, colour = words.countdown(seconds), RED if seconds < _LOW_LIFE_SECONDS else PAPER
    widest = "".join("0" if char.isdigit() else char for char in left)
    width = canvas.measure(widest, HEADING) + 70
    box = Box(canvas.width - MARGIN - width, MARGIN, width, _HEIGHT)
    canvas.panel(box)
    canvas.icon("hourglass", (box.x + 28, box.centre[1]), 28, CYAN)
    canvas.text(words.LIFE_LEFT, (box.x + 52, box.y + 19), SMALL, MUTED)
    x = box.x + 52
    for part, room in zip(left.split(), widest.split(), strict=True):
        canvas.text(part, (x, box.y + 42), HEADING, colour)
        x += canvas.measure(room + " ", HEADING)


def draw_tasks(canvas: Canvas, frame: Frame, floor: float) -> None:
    y: float = BELOW_TOP
    for task in frame.objectives[:_MOST_TASKS]:
        step = words.progress(task.text, task.count, task.goal)
        box = _card(canvas, (MARGIN, y, floor), 0, ("diamond", GOLD), task.title, step)
        if box is None:
            return
        canvas.region(box, Action("journal"))
        y = box.bottom + 6


def draw_remark(canvas: Canvas, sight: Sight, right: float, top: float = BELOW_TOP) -> float:
    """An answer to what the player just tried. Gives the height at which there is room below."""
    if not (sight.playhead and (remark := sight.playhead.remark)):
        return top
    heading, text = words.REMARKS[remark.kind]
    detail = remark.detail
    detail = words.refusal(sight.moment.content, detail) if isinstance(detail, Refusal) else detail
    caps = {name: canvas.cap(name) for name in ("next_branch", "to_end", "crafting")}
    place, text = (right, top, canvas.height), text.format(detail=detail, **caps)
    box = _card(canvas, place, 1, _LOOKS[remark.kind], heading, text, 5)
    return box.bottom + 6 if box else top


def draw_notices(
    canvas: Canvas, sight: Sight, dismissed: int | None, corner: Point, floor: float
) -> None:
    """Only the latest event's are told in full, and while time rests only at that very event."""
    notices = sight.lookout.notices(sight.moment.seq, sight.branch)
    notices = [notice for notice in notices if notice.kind not in RESULTS][-_MOST_NOTICES:]
    told, (right, y) = set(), corner
    for notice in reversed(notices):
        left = notice.time_ms + SHOWN_MS - sight.frame.time_ms
        if left <= 0 or notice.seq == dismissed:
            return
        fresh = notice.seq == (notices[-1].seq if sight.playing else sight.moment.seq)
        if not fresh and notice.heading in told:
            continue
        told.add(notice.heading)
        look = _LOOKS.get(notice.kind, ("diamond", GOLD))
        place = right, y, canvas.height if notice.kind == REFUSAL else floor
        canvas.opacity = min(left / _FADE_MS, 1)
        heading, text = (notice.heading, notice.text) if fresh else (_folded(notice), "")
        box = _card(canvas, place, 1, look, heading, text)
        canvas.opacity = 1
        if box is None:
            return
        canvas.region(box, Action("dismiss", notices[-1].seq))
        y = box.bottom + 6


def _folded(notice: Notice) -> str:
    """One line, with the item or the span of life that it is about."""
    named = notice.text and notice.kind.startswith(("item.", "life."))
    return notice.heading + words.DOT + notice.text if named else notice.heading


def draw_banner(canvas: Canvas, sight: Sight) -> None:
    """What time is doing, unless it simply runs."""
    playhead = sight.playhead
    rewinding = playhead.rewinding if playhead else sight.film_speed < 0
    if not rewinding and (playhead is None or (playhead.live and playhead.playing)):
        return
    going = sight.playing or rewinding
    if sight.on_air:
        title, detail = words.LIVE, words.FOLLOWING
    elif playhead and playhead.live:
        title, detail = words.PAUSED if playhead.paused else words.STILL, ""
    else:
        title = words.REWINDING if rewinding else words.REPLAY if sight.readonly else words.PAST
        behind = max(ceil((sight.track.end_ms - sight.moment.time_ms) / 1000), 0)
        detail = words.AGO.format(span=words.span(behind)) if sight.in_past else words.THE_END
    width = canvas.measure(title, HEADING) + 64
    if detail:
        width += ceil(canvas.measure(detail, SMALL) / 12 + 1) * 12
    box = Box((canvas.width - width) / 2, MARGIN, width, 38)
    canvas.panel(box, faded(CYAN, 0.85), radius=19)
    y = box.centre[1]
    icon = "skip" if rewinding else "play" if going else "pause"
    canvas.icon(
        icon, (box.x + 25, y), 15, CYAN, flip=rewinding or bool(playhead and playhead.backwards)
    )
    x = box.x + 42 + canvas.text(title, (box.x + 42, y), HEADING, CYAN)
    canvas.text(detail, (x + 12, y + 1), SMALL, PAPER)


def draw_alerts(canvas: Canvas, sight: Sight, bad_edit: str | None) -> None:
    """What stays until it is put right. A few missing glyphs are told only while time rests."""
    resting = sight.playhead and not (sight.playhead.playing or sight.in_past)
    advice = canvas.fonts.advice if resting or len(canvas.fonts.missing) > _FEW_GLYPHS else None
    trouble = sight.playhead and sight.playhead.trouble
    y: float = BELOW_TOP
    alerts = (words.CANNOT_SAVE, trouble), (words.BAD_EDIT, bad_edit), (words.NO_FONT_TITLE, advice)
    for title, text in alerts:
        if text:
            lines = canvas.wrap(text, SMALL, 470, 8)
            box = Box(canvas.width / 2 - 255, y, 510, 48 + len(lines) * SMALL.leading)
            canvas.panel(box, RED, (40, 12, 18, 240))
            canvas.text(title, (box.x + 20, y + 22), BODY, RED)
            canvas.lines(lines, (box.x + 20, y + 36), SMALL, PAPER)
            y = box.bottom + 8


def _card(
    canvas: Canvas,
    place: tuple[float, float, float],
    align: int,
    look: tuple[str, Colour],
    heading: str,
    text: str,
    most_lines: int = 3,
) -> Box | None:
    """A heading over a few lines. `place` is its side, its top, and how low it may reach."""
    (x, y, floor), (icon, colour), room = place, look, _COLUMN - 50
    heading, lines = canvas.fit(heading, CAPTION, room), canvas.wrap(text, SMALL, room, most_lines)
    widths = (canvas.measure(heading, CAPTION), *(canvas.measure(line, SMALL) for line in lines))
    width = max(widths) + 50
    box = Box(x - width * align, y, width, 37 + len(lines) * SMALL.leading)
    if box.bottom > floor:
        return None
    canvas.panel(box, faded(colour, 0.55) if align else FAINT, radius=9)
    canvas.icon(icon, (box.x + 19, y + 18), 14, colour)
    canvas.text(heading, (box.x + 35, y + 18), CAPTION, colour)
    canvas.lines(lines, (box.x + 35, y + 29), SMALL, PAPER)
    return box
