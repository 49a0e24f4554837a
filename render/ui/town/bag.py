"""The bag's panel: the character or a chest, the bag, and the selected item. Also the hotbar."""

from collections.abc import Mapping
from math import ceil

from domain.content import Content
from domain.things.cells import HOTBAR
from domain.things.definitions import WEAR_SLOTS
from render import words
from render.town.belongings import (
    COLUMNS,
    LOOSE,
    ROWS,
    Shelf,
    best_scores,
    main_verb,
    open_chest,
    shelf,
    shelves,
)
from render.town.packing import lifted_count
from render.ui.bar import bar_box
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import Action, Menus, Packing, Point, Slot
from render.ui.sight import Sight
from render.ui.theme import (
    BODY,
    CAPTION,
    CYAN,
    FAINT,
    GOLD,
    GREEN,
    MUTED,
    PAPER,
    SMALL,
    TINY,
    TITLE,
    WHITE,
    faded,
)
from render.ui.town.icons import icon
from render.ui.town.items import PITCH, SLOT, draw_details, draw_slot, draw_stack
from render.ui.widgets import draw_foot, icon_button, scroll_bar, sheet, text_button

_GRID = COLUMNS * PITCH - (PITCH - SLOT)
_SILHOUETTES = ("hat", "coat", "trousers", "boots", "armour", "bag", "sword")
"""In the order of the equipment slots."""
_MOST_SCORES = 2
_HINTS = (("walk", "select"), ("1-3", "to_hotbar"), ("escape", "close"))


def draw_bag(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    content, world, state = sight.content, sight.moment.cells, menus.packing
    found, chest = shelves(content, world), open_chest(content, world)
    container, number = state.cursor
    if container not in found:
        container, number = "chest" if chest else "bag", 0
    state.cursor = Slot(container, min(number, found[container].length - 1))
    box = sheet(canvas, 860, 452, spared=bar_box(canvas))
    left, middle, right = box.x + 26, box.x + 316, box.x + 604
    top, low = box.y + 74, box.y + 332
    canvas.fill(Box(left, box.y + 58, box.w - 52, 1), FAINT)
    canvas.tip_room = Box(box.x, box.y + 60, right - 14 - box.x, box.h - 60)

    if chest:
        _draw_title(canvas, chest.name, found["chest"], (left, box.y + 34))
        _draw_grid(canvas, state, "chest", found["chest"], (left, top), ROWS)
    else:
        canvas.text(words.CHARACTER, (left, box.y + 34), TITLE, GOLD)
        _draw_worn(canvas, state, found["worn"], (left, top))
        _draw_standing(canvas, sight, state, (left, top + 154))
    _draw_title(canvas, words.CONTAINERS["bag"], found["bag"], (middle, box.y + 34))
    _draw_grid(canvas, state, "bag", found["bag"], (middle, top), ROWS)
    for name, x in (("hotbar", left), (LOOSE, middle)):
        canvas.text(words.CONTAINERS[name], (x, low), CAPTION, GOLD)
        _draw_grid(canvas, state, name, found[name], (x, low + 15), 1)

    canvas.fill(Box(right - 14, top, 1, low + 15 + SLOT - top), FAINT)
    _draw_selected(
        canvas, content, state, found, Box(right, top, box.right - 26 - right, low + 63 - top)
    )
    problem = words.refusal(sight.moment.content, menus.refusal) if menus.refusal else None
    draw_foot(canvas, box, _HINTS, problem)
    _draw_lifted(canvas, state, found)


def draw_hotbar(canvas: Canvas, sight: Sight, floor: float) -> None:
    held = shelf(sight.content, sight.moment.cells, HOTBAR)
    box = Box(MARGIN, floor - SLOT - 14, held.capacity * PITCH + 43, SLOT + 14)
    canvas.panel(box, FAINT)
    for number in range(held.capacity):
        place = Box(box.x + 7 + number * PITCH, box.y + 7, SLOT, SLOT)
        draw_slot(canvas, place, held.stacks.get(number), Action("hotbar", number))
        _draw_number(canvas, place, canvas.cap(f"hotbar_{number + 1}"))
    icon_button(canvas, (box.right - 21, box.y + 21), "bag", Action("bag"), GOLD)
    canvas.text(canvas.cap("bag"), (box.right - 21, box.y + 44), TINY, MUTED, 0.5)


def _draw_number(canvas: Canvas, place: Box, key: str) -> None:
    canvas.text(key, (place.x + 4, place.y + 9), TINY, GOLD)


def _draw_title(canvas: Canvas, title: str, held: Shelf, at: Point) -> None:
    width = canvas.text(canvas.fit(title, TITLE, _GRID - 70), at, TITLE, GOLD)
    used = words.PAGE.format(page=len(held.stacks), pages=held.capacity)
    canvas.text(used, (at[0] + width + 12, at[1] + 3), SMALL, MUTED)


def _draw_slot(canvas: Canvas, state: Packing, slot: Slot, held: Shelf, at: Point) -> Box:
    place = Box(*at, SLOT, SLOT)
    draw_slot(
        canvas,
        place,
        held.stacks.get(slot.number),
        Action("slot", slot.number, slot.container),
        selected=slot == state.cursor,
        overflow=slot.number >= held.capacity,
        lifted=slot == state.lifted and not state.half,
    )
    return place


def _draw_grid(
    canvas: Canvas, state: Packing, name: str, held: Shelf, corner: Point, most_rows: int
) -> None:
    rows = ceil(held.length / COLUMNS)
    first = state.tops[name] = max(0, min(state.tops.get(name, 0), rows - most_rows))
    shown = range(first, min(first + most_rows, rows))
    for number in range(first * COLUMNS, min(shown.stop * COLUMNS, held.length)):
        row, column = divmod(number, COLUMNS)
        at = corner[0] + column * PITCH, corner[1] + (row - first) * PITCH
        place = _draw_slot(canvas, state, Slot(name, number), held, at)
        if name == "hotbar":
            _draw_number(canvas, place, str(number + 1))
    area = Box(*corner, _GRID, len(shown) * PITCH - 5)
    canvas.wheel(area, "scroll", name)
    scroll_bar(canvas, area._replace(x=area.right + 6, w=3), shown, rows, "scroll", name)


def _draw_worn(canvas: Canvas, state: Packing, worn: Shelf, corner: Point) -> None:
    for number, wear in enumerate(WEAR_SLOTS):
        row, column = (0, 3) if wear == "hand" else divmod(number, 3)
        at = corner[0] + 4 + column * 68, corner[1] + row * 72
        place = _draw_slot(canvas, state, Slot("worn", number), worn, at)
        if number not in worn.stacks:
            shape = icon(_SILHOUETTES[number], "#8088b0", round(34 * canvas.scale))
            canvas.fill(place.grown(-7), faded(WHITE, 0.2), shape)
        canvas.text(words.WEAR[wear], (place.centre[0], place.bottom + 11), TINY, MUTED, 0.5)


def _draw_standing(canvas: Canvas, sight: Sight, state: Packing, corner: Point) -> None:
    """Life, and the best score at each lesson."""
    (x, y), right = corner, corner[0] + _GRID
    canvas.icon("hourglass", (x + 7, y + 4), 16, CYAN)
    canvas.text(words.LIFE_LEFT, (x + 22, y + 4), SMALL, MUTED)
    life = words.countdown(ceil(sight.frame.life_seconds))
    canvas.text(life, (right, y + 4), CAPTION, PAPER, 1)
    if not sight.content.teachings:
        return
    canvas.text(words.BEST_SCORES, (x, y + 32), CAPTION, GOLD)
    scores = best_scores(sight.content, sight.moment.cells)
    if not scores:
        canvas.text(words.NO_SCORES, (x, y + 55), SMALL, MUTED)
    first = max(0, min(state.tops.get("scores", 0), len(scores) - _MOST_SCORES))
    state.tops["scores"], area = first, Box(x, y + 44, _GRID, _MOST_SCORES * 21)
    for row, (title, score) in enumerate(scores[first : first + _MOST_SCORES]):
        middle, colour = area.y + 11 + row * 21, GREEN if score.passed else MUTED
        canvas.icon("check" if score.passed else "minus", (x + 7, middle), 12, colour)
        canvas.text(canvas.fit(title, SMALL, _GRID - 76), (x + 22, middle), SMALL, PAPER)
        canvas.text(f"{score.best}%", (right, middle), SMALL, colour, 1)
    canvas.wheel(area, "scroll", "scores")
    shown = range(first, first + _MOST_SCORES)
    scroll_bar(canvas, area._replace(x=right + 6, w=3), shown, len(scores), "scroll", "scores")


def _draw_selected(
    canvas: Canvas, content: Content, state: Packing, found: Mapping[str, Shelf], box: Box
) -> None:
    container, number = state.cursor
    stack = found[container].stacks.get(number)
    if state.lifted and not state.dragged:
        canvas.lines(canvas.wrap(words.PUT_WHERE, BODY, box.w), (box.x, box.y), BODY, GOLD)
        return
    if stack is None:
        canvas.text(words.NO_ITEM, box.centre, SMALL, MUTED, 0.5)
        return
    verb = main_verb(content, container, stack.item, "chest" in found)
    buttons = [(verb, "confirm", canvas.cap("confirm"))] if verb else []
    if container != LOOSE:
        buttons += [
            ("lift", "lift", canvas.cap("m")),
            *[("split", "split", canvas.cap("x"))] * (stack.quantity > 1),
        ]
        buttons.append(("drop", "drop", canvas.cap("delete")))
    y = box.bottom - len(buttons) * 32 + 4
    draw_details(canvas, stack.item, box._replace(h=y - box.y), number >= found[container].capacity)
    for label, action, key in buttons:
        place = Box(box.x, y, box.w, 28)
        text_button(canvas, place, words.VERBS[label], Action(action), action == "confirm")
        canvas.key(key, (place.right - 5 - canvas.key_width(key), place.centre[1]), MUTED)
        y += 32


def _draw_lifted(canvas: Canvas, state: Packing, found: Mapping[str, Shelf]) -> None:
    """At the mouse while it is dragged, and otherwise over the selected slot."""
    source = state.lifted
    held = found.get(source.container) if source else None
    if not (source and held and (stack := held.stacks.get(source.number))):
        state.lifted = None
        return
    canvas.tip = None
    place = canvas.box_of(Action("slot", state.cursor.number, state.cursor.container))
    at = canvas.mouse if state.dragged else place and (place.centre[0] + 12, place.centre[1] - 14)
    if at:
        carried = stack._replace(quantity=lifted_count(stack, state.half))
        draw_stack(canvas, carried, Box(*at, 0, 0).grown(SLOT / 2))
