"""The timeline bar: the track with its marks and forks, the transport, and the branch."""

from attrs import evolve

from render import words
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Menus
from render.ui.rail import MARK_GAP, Hover, Rail, draw_handle, draw_marks, hover_along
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
    SLATE,
    SMALL,
    TINY,
    WHITE,
    faded,
)
from render.ui.widgets import icon_button, tip_for
from render.view import FOLLOW
from replay.playhead import engrossed

TRACK = Action("drag")

_TRACK_ENDS = Action("drag", 1)
_WIDTH = 980
_HEIGHT = 66
_HINTS = {
    "live": ("help", "rewind", "pause", "journal", "talk", "walk"),
    "talking": ("help", "rewind", "choose"),
    "working": ("help", "rewind", "pause"),
    "resting": ("help", "rewind", "play"),
    "past": ("help", "now", "play", "branch"),
    "replay": ("help", "play", "rewind", "cycle"),
}
_HINT_KEYS = {
    "help": "show_help", "talk": "use", "choose": "enter", "pause": "play_pause",
    "play": "play_pause", "now": "to_end", "branch": "walk", "cycle": "next_branch",
}  # fmt: skip


def bar_box(canvas: Canvas) -> Box:
    width = min(_WIDTH, canvas.width - 2 * MARGIN)
    return Box((canvas.width - width) / 2, canvas.height - _HEIGHT - 10, width, _HEIGHT)


def draw_bar(canvas: Canvas, sight: Sight, menus: Menus) -> Hover | None:
    box = bar_box(canvas)
    canvas.panel(box, faded(CYAN, 0.85) if sight.in_past else EDGE)
    canvas.wheel(box, "zoom", "bar")
    rail = Rail(Box(box.x + 26, box.y + 6, box.w - 52, 26), 0, max(sight.track.head, 1))
    playhead, view = sight.playhead, menus.view
    moved = sight.content.gait is None and evolve(view, top_down=False) != FOLLOW
    hints = ("recentre",) * bool(moved or view.pan_x or view.pan_y) + _HINTS[_mode(sight)]
    pace = playhead and (playhead.backwards, playhead.speed, round(playhead.rate))
    switches = menus.lanes, menus.inspector.open, menus.echoes, menus.panel
    shows = hints, sight.playing, pace, sight.film_speed, sight.track.branch, switches
    sight.keeper.draw(canvas, "bar", shows, _draw_buttons, sight, menus, hints)
    return _draw_track(canvas, sight, menus, rail)


def _draw_buttons(canvas: Canvas, sight: Sight, menus: Menus, hints: tuple[str, ...]) -> None:
    box = bar_box(canvas)
    y = box.y + 47
    left = _draw_transport(canvas, sight, box.x + 28, y)
    right = _draw_branch(canvas, sight, box.right - 16, y).x
    if sight.playhead:
        right = _draw_switches(canvas, menus, right - 20, y)
        _draw_hints(canvas, hints, (left + 12, right - 12), y)


def _draw_track(canvas: Canvas, sight: Sight, menus: Menus, rail: Rail) -> Hover | None:
    track, box, zoom = sight.track, rail.box, menus.zoom
    handle, y = box.x + box.w * sight.share, box.centre[1]
    if menus.lanes and zoom.length < zoom.extent:
        lens = rail.stretch(zoom.first, zoom.first + zoom.length, 16)
        canvas.fill(lens._replace(w=max(lens.w, 2)), faded(CYAN, 0.28))
    canvas.fill(Box(box.x, y - 2, box.w, 4), SLATE)
    canvas.fill(Box(box.x, y - 2, handle - box.x, 4), EDGE)
    canvas.region(Box(box.x - 14, box.y, box.w + 28, box.h), _TRACK_ENDS)
    over = canvas.region(box, TRACK)
    hover = draw_marks(canvas, sight, rail, track, sight.position)
    if not menus.lanes:
        _draw_forks(canvas, sight, rail)
    draw_handle(canvas, (handle, y), 9)
    if menus.dragging:
        where = words.EVENT_OF.format(seq=sight.moment.seq, head=track.head)
        canvas.tip = None if menus.lanes else ((handle, box.y - 12), where, "")
    return hover or (hover_along(rail, track, canvas.mouse[0]) if over and canvas.mouse else None)


def _draw_forks(canvas: Canvas, sight: Sight, rail: Rail) -> None:
    forks = sight.track.forks
    for seq in {rail.x(seq) // MARK_GAP: seq for seq in forks}.values():
        x = rail.x(seq)
        badge = Box(x, rail.box.y - 6, 0, 0).grown(9)
        over = canvas.region(badge, Action("switch", text=forks[seq]))
        canvas.fill(Box(x - 1, badge.bottom, 2, rail.box.centre[1] + 2 - badge.bottom), CYAN)
        canvas.pill(badge, DEEP, CYAN)
        canvas.icon("fork", badge.centre, 10, WHITE if over else CYAN)
        if over:
            canvas.tip = (x, badge.y - 4), words.FORK.format(branch=forks[seq]), ""


def _draw_switches(canvas: Canvas, menus: Menus, x: float, y: float) -> float:
    switches = (
        ("lanes", "lanes", menus.lanes),
        ("search", "inspector", menus.inspector.open),
        ("ghost", "echoes", menus.echoes),
        ("globe", "languages", menus.panel == "languages"),
    )
    for icon, name, on in switches:
        icon_button(canvas, (x, y), icon, Action(name), CYAN if on else MUTED)
        x -= 27
    return x + 14


def _draw_transport(canvas: Canvas, sight: Sight, x: float, y: float) -> float:
    playhead, playing = sight.playhead, sight.playing
    backwards = playhead.backwards if playhead else sight.film_speed < 0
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
        icon_button(canvas, (x, y), icon, action, colour, flip)
    speed = abs(sight.film_speed)
    if playhead:
        speed = round(-playhead.rate) if playhead.rewinding else playhead.speed
    canvas.text(words.SPEED.format(speed=speed), (x - 31, y), SMALL, CYAN, 0.5)
    return x + 13


def _draw_branch(canvas: Canvas, sight: Sight, right: float, y: float) -> Box:
    name = canvas.fit(sight.track.branch, SMALL, 130)
    width = canvas.measure(name, SMALL) + 42
    chip = Box(right - width, y - 12, width, 24)
    if over := canvas.region(chip, Action("branches")):
        canvas.tip = (chip.centre[0], chip.y - 4), tip_for(canvas, Action("branches")) or "", ""
    canvas.pill(chip, GLOW if over else DEEP, FAINT)
    canvas.icon("fork", (chip.x + 17, y), 13, CYAN)
    canvas.text(name, (chip.x + 30, y), SMALL, PAPER)
    return chip


def _mode(sight: Sight) -> str:
    if sight.readonly:
        return "replay"
    mode = "talking" if sight.frame.conversation else "past" if sight.in_past else "live"
    if mode == "live" and engrossed(sight.moment.cells):
        return "working" if sight.playing else "resting"
    return mode


def _draw_hints(
    canvas: Canvas, hints: tuple[str, ...], room: tuple[float, float], y: float
) -> None:
    """From the right, for as long as they fit."""
    left, right = room
    for name in hints:
        key, does = canvas.cap(_HINT_KEYS.get(name, name)), words.HINTS[name]
        right -= canvas.key_width(key) + 5 + canvas.measure(does, TINY)
        if right < left:
            return
        canvas.text(does, (right + canvas.key(key, (right, y), MUTED) + 5, y), TINY, MUTED)
        right -= 14
