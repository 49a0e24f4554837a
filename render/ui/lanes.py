"""The timeline opened up: a lane for each branch, over a range that zooms and pans."""

from math import ceil, floor, log10

from render.track import family_order
from render.ui.bar import bar_box
from render.ui.canvas import Box, Canvas
from render.ui.menus import Action, Menus
from render.ui.rail import Hover, Rail, draw_handle, draw_marks, hover_along
from render.ui.sight import Sight
from render.ui.theme import CYAN, DEEP, EDGE, GLOW, GOLD, MUTED, PAPER, SLATE, SMALL, TINY, faded
from render.ui.widgets import icon_button, scroll_bar
from replay.history import Branch, History

RULER = Action("ruler")

_ROW, _HEAD, _NAMES = 26, 34, 168
_MOST_ROWS = 7
_TICK_GAP = 90


def lanes_box(canvas: Canvas, history: History) -> Box:
    bar = bar_box(canvas)
    room = max(2, min(int(canvas.height - 420) // _ROW, _MOST_ROWS))
    height = _HEAD + min(len(history.branches()), room) * _ROW + 10
    return Box(bar.x, bar.y - 6 - height, bar.w, height)


def draw_lanes(canvas: Canvas, sight: Sight, menus: Menus, box: Box) -> Hover | None:
    branches, zoom = family_order(sight.lookout.history), menus.zoom
    rows = {branch.name: index for index, branch in enumerate(branches)}
    shown = _in_view(menus, sight.track.branch, rows, round(box.h - _HEAD - 10) // _ROW)
    zoom.see(branches, sight.position)
    area = Box(box.x + _NAMES, box.y + _HEAD, box.w - _NAMES - 34, len(shown) * _ROW)

    def rail(index: int) -> Rail:
        y = area.y + (index - shown.start) * _ROW
        return Rail(Box(area.x, y, area.w, _ROW), zoom.first, zoom.length)

    canvas.panel(box, faded(CYAN, 0.85) if sight.in_past else EDGE, faded(DEEP, 0.96))
    canvas.wheel(box, "zoom")
    canvas.wheel(Box(box.x, box.y, _NAMES - 12, box.h), "lane_rows")
    _draw_buttons(canvas, box)
    _draw_ruler(canvas, Rail(area, zoom.first, zoom.length))
    if (here := rows[sight.track.branch]) in shown:
        canvas.pill(Box(box.x + 8, rail(here).box.y + 1, box.w - 28, _ROW - 2), GLOW, radius=7)
    for index, branch in enumerate(branches):
        parent = rows[branch.parent] if branch.parent else index
        if parent < min(index, shown.stop) and index >= shown.start:
            _draw_fork(canvas, branch, rail(parent), rail(index), area)
    hover = None
    for index in shown:
        hover = _draw_lane(canvas, sight, branches[index], rail(index), box.x + 18) or hover
    if rail(here).shows(sight.position):
        x = rail(here).x(sight.position)
        canvas.fill(Box(x - 0.5, area.y - 4, 1, area.h + 6), faded(CYAN, 0.7))
        if here in shown:
            draw_handle(canvas, (x, rail(here).box.centre[1]), 6)
    scroll_bar(canvas, Box(box.right - 12, area.y, 3, area.h), shown, len(branches), "lane_pages")
    return hover


def _in_view(menus: Menus, current: str, rows: dict[str, int], count: int) -> range:
    """The list scrolls to a branch when it becomes the current one."""
    if menus.lane_seen != current:
        menus.lane_seen = current
        menus.lane_top = min(max(menus.lane_top, rows[current] - count + 1), rows[current])
    menus.lane_top = max(0, min(menus.lane_top, len(rows) - count))
    return range(menus.lane_top, menus.lane_top + count)


def _draw_buttons(canvas: Canvas, box: Box) -> None:
    buttons = (("minus", Action("zoom", -1)), ("plus", Action("zoom", 1)), ("fit", Action("fit")))
    for index, (icon, action) in enumerate(buttons):
        icon_button(canvas, (box.x + 28 + 28 * index, box.y + 19), icon, action, MUTED)


def _draw_ruler(canvas: Canvas, rail: Rail) -> None:
    least = max(rail.length * _TICK_GAP / rail.box.w, 1)
    unit = 10 ** floor(log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    canvas.region(Box(rail.box.x, rail.box.y - _HEAD, rail.box.w, _HEAD), RULER)
    for seq in range(ceil(rail.first / step) * step, int(rail.first + rail.length) + 1, step):
        canvas.fill(Box(rail.x(seq), rail.box.y - 4, 1, rail.box.h + 4), faded(SLATE, 0.4))
        canvas.text(f"{seq:,}", (rail.x(seq), rail.box.y - 15), TINY, MUTED, 0.5)


def _draw_fork(canvas: Canvas, branch: Branch, parent: Rail, own: Rail, area: Box) -> None:
    if own.shows(branch.fork):
        top, bottom = max(parent.box.centre[1], area.y), min(own.box.centre[1] + 2, area.bottom)
        in_view = own.box.y < area.bottom
        if in_view or parent.box.y >= area.y:
            colour = faded(CYAN, 0.6 if in_view else 0.18)
            canvas.fill(Box(own.x(branch.fork) - 1, top, 2, bottom - top), colour)


def _draw_lane(
    canvas: Canvas, sight: Sight, branch: Branch, rail: Rail, left: float
) -> Hover | None:
    here, y = branch.name == sight.track.branch, rail.box.centre[1]
    name = Box(left, rail.box.y, rail.box.x - left - 14, _ROW)
    named = canvas.region(name, Action("switch", text=branch.name))
    canvas.icon("diamond" if here else "fork", (left + 8, y), 12, GOLD if here else CYAN)
    colour = GOLD if here else PAPER if named else MUTED
    canvas.text(canvas.fit(branch.name, SMALL, name.w - 22), (left + 22, y), SMALL, colour)

    reached = sight.position if here else -1
    canvas.fill(rail.stretch(0, branch.fork, 1), faded(EDGE if here else SLATE, 0.5))
    canvas.fill(rail.stretch(branch.fork, branch.head, 4), SLATE)
    canvas.fill(rail.stretch(branch.fork, max(reached, branch.fork), 4), EDGE)
    if rail.shows(branch.head):
        canvas.pill(Box(rail.x(branch.head), y, 0, 0).grown(4), GOLD if here else MUTED)
    over = canvas.region(rail.box, Action("drag", text=branch.name))
    track = sight.lookout.track(branch.name, branch.fork + 1 if branch.parent else 0)
    hover = draw_marks(canvas, sight, rail, track, reached, branch.name)
    return hover or (hover_along(rail, track, canvas.mouse[0]) if over and canvas.mouse else None)
