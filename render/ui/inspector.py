"""The inspector: the current event on the left, and cells on the right."""

from collections.abc import Callable, Sequence

from domain.space.cells import PLAYER
from render import words
from render.inspection import Row, portal_rows
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Inspector, Menus
from render.ui.sight import Sight
from render.ui.status import BELOW_TOP
from render.ui.theme import (
    CAPTION,
    CYAN,
    DEEP,
    FAINT,
    GLOW,
    GOLD,
    HEADING,
    MUTED,
    PAPER,
    RED,
    SMALL,
    TINY,
    faded,
)
from render.ui.widgets import icon_button, scroll_bar, text_field

_WIDTH, _PAD = 330, 16
_HEAD, _ROW, _FOOT = 60, 22, 12
_COLOURS = {"subject": (GOLD, MUTED), "changed": (CYAN, CYAN), "bad": (RED, PAPER)}
"""A row's label and its value, by its tone."""


def inspector_width(canvas: Canvas) -> float:
    return int(min(_WIDTH, canvas.width * 0.3))


def draw_inspector(canvas: Canvas, sight: Sight, menus: Menus, floor: float) -> None:
    width, state = inspector_width(canvas), menus.inspector
    left = Box(MARGIN, BELOW_TOP, width, floor - BELOW_TOP)
    right = left._replace(x=canvas.width - MARGIN - width)
    with sight.lookout.reading():
        _draw_event(canvas, sight, state, left)
    with sight.lookout.reading():
        if state.key is None:
            _draw_list(canvas, sight, menus, right)
        else:
            _draw_cell(canvas, sight, state, state.key, right)


def _draw_event(canvas: Canvas, sight: Sight, state: Inspector, limit: Box) -> None:
    moment, inspection = sight.moment, sight.lookout.inspection
    title = words.EVENT.format(seq=moment.seq)
    if state.pin:
        rows = inspection.since(state.pin.moment, moment)
        detail = words.SINCE_PIN.format(branch=state.pin.branch, seq=state.pin.moment.seq)
    else:
        rows = inspection.event(moment)
        detail = f"{words.stopwatch(moment.event.time_ms)}  ·  {moment.event.hash[:12]}"
    box = _draw_rows(canvas, limit, state, "event", len(rows), rows.__getitem__)
    _draw_head(canvas, box, title, detail, 0)
    at = box.right - 24, box.y + 22
    icon_button(canvas, at, "pin", Action("pin"), CYAN if state.pin else MUTED)
    icon_button(canvas, (at[0] - 28, at[1]), "search", Action("find"), MUTED)


def _draw_cell(canvas: Canvas, sight: Sight, state: Inspector, key: str, limit: Box) -> None:
    entity = sight.content.entities.get(state.entity or "")
    rows: Sequence[Row]
    if entity and entity.portal:
        rows, detail = portal_rows(entity, entity.id in sight.frame.locked), entity.id
    else:
        rows = sight.lookout.inspection.cell(sight.moment, key)
        detail = key if entity or key == PLAYER else words.CLICK_A_FIELD
    title = entity.name if entity else words.YOU if key == PLAYER else key
    box = _draw_rows(canvas, limit, state, "cell", len(rows), rows.__getitem__)
    _draw_head(canvas, box, title, detail, 22)
    icon_button(canvas, (box.x + 20, box.y + 22), "next", Action("cells"), GOLD, flip=True)
    icon_button(canvas, (box.right - 24, box.y + 22), "cross", Action("inspector"), MUTED)


def _draw_list(canvas: Canvas, sight: Sight, menus: Menus, limit: Box) -> None:
    moment, inspection, state = sight.moment, sight.lookout.inspection, menus.inspector
    keys = inspection.keys(moment, state.search)
    box = _draw_rows(
        canvas, limit, state, "list", len(keys), lambda i: inspection.summary(moment, keys[i]), 76
    )
    x = box.x + _PAD + canvas.text(words.CELLS, (box.x + _PAD, box.y + 22), HEADING, GOLD)
    canvas.text(f"{len(keys):,}", (x + 10, box.y + 23), SMALL, MUTED)
    field = Box(box.x + _PAD - 4, box.y + 41, box.w - 2 * _PAD + 8, 28)
    canvas.region(field, Action("search"))
    text_field(canvas, field, state.search, words.SEARCH_HINT, state.searching)
    icon_button(canvas, (box.right - 24, box.y + 22), "cross", Action("inspector"), MUTED)


def _draw_head(canvas: Canvas, box: Box, title: str, detail: str, indent: float) -> None:
    x, room = box.x + _PAD + indent, box.w - 2 * _PAD - indent
    canvas.text(canvas.fit(title, HEADING, room - 46 + indent), (x, box.y + 22), HEADING, GOLD)
    canvas.text(canvas.fit(detail, TINY, room), (x, box.y + 43), TINY, MUTED)
    canvas.fill(Box(box.x + _PAD, box.y + _HEAD - 5, box.w - 2 * _PAD, 1), FAINT)


def _draw_rows(
    canvas: Canvas,
    limit: Box,
    state: Inspector,
    name: str,
    count: int,
    row_at: Callable[[int], Row],
    head: float = _HEAD,
) -> Box:
    """A panel as tall as its rows need, of which only those in view are made."""
    room = min(count, max(int(limit.h - head - _FOOT) // _ROW, 1))
    first = state.tops[name] = max(0, min(state.tops.get(name, 0), count - room))
    shown = range(first, first + room)
    rows = [row_at(index) for index in shown]
    box = limit._replace(h=head + room * _ROW + _FOOT)
    canvas.panel(box, fill=faded(DEEP, 0.95))
    canvas.wheel(box, "rows", name)
    for index, row in enumerate(rows):
        _draw_row(canvas, Box(box.x + 8, box.y + head + index * _ROW, box.w - 22, _ROW), row)
    bar = Box(box.right - 10, box.y + head, 3, room * _ROW)
    scroll_bar(canvas, bar, shown, count, "pages", name)
    return box


def _draw_row(canvas: Canvas, box: Box, row: Row) -> None:
    x, y, room = box.x + 8, box.centre[1], box.w - 14
    over = canvas.region(box, row.action)
    if row.tone == "changed":
        canvas.pill(box.grown(-1), faded(CYAN, 0.16), radius=5)
    if over and row.action:
        canvas.pill(box, GLOW, FAINT, 5)
    if row.tone in ("heading", "note"):
        style, colour = (CAPTION, CYAN) if row.tone == "heading" else (TINY, MUTED)
        canvas.text(canvas.fit(row.label, style, room), (x, y + 1), style, colour)
        return
    label_colour, value_colour = _COLOURS.get(row.tone, (MUTED, PAPER))
    label = canvas.fit(row.label, SMALL, room * (0.68 if row.value else 1))
    left = room - canvas.text(label, (x, y), SMALL, label_colour) - 12
    value = canvas.fit(row.value, SMALL, max(left, 20))
    canvas.text(value, (x + room, y), SMALL, value_colour, 1)
    if not over:
        return
    notes = [row.value] * ((label, value) != (row.label, row.value))
    if row.was is not None:
        notes.append(words.WAS.format(value=row.was))
    if row.action and row.action.name == "blame":
        notes.append(words.BLAME_TIP)
    if notes:
        canvas.tip_side = -1 if box.x > canvas.width / 2 else 1
        canvas.tip = (
            (box.x - 14 if canvas.tip_side < 0 else box.right + 20, y),
            row.label,
            "\n".join(notes),
        )
