"""Names over people, things and exits, the talk key's prompt, and bubbles."""

from collections.abc import Iterator, Sequence
from math import atan2, degrees, hypot

from domain.people.cells import CHORE
from domain.space.definitions import Entity
from render import words
from render.frame import Frame
from render.lookout import ECHO
from render.town.bubbles import Bubble, bubbles
from render.ui.canvas import Box, Canvas
from render.ui.menus import Action, Point
from render.ui.sight import Sight
from render.ui.theme import (
    CLEAR,
    CYAN,
    DEEP,
    EDGE,
    FAINT,
    GOLD,
    INK,
    MUTED,
    PAPER,
    SMALL,
    TINY,
    faded,
)
from render.ui.widgets import draw_meter
from render.view import MARKER_FOOT, MARKER_SIZE

_RANGE_CELLS = 16
_SEPIA = (128, 84, 32, 255)
_HEIGHT, _PROMPT_HEIGHT = 22, 30
_SHIFTS = (0, -_HEIGHT - 2)
_FAR_SHIFTS = sorted(range(-240, 241, 8), key=abs)
"""How far up or down a label may go to find room: any label, and one that must be seen."""


def draw_labels(
    canvas: Canvas, sight: Sight, covered: Sequence[Box], inspected: str | None = None
) -> None:
    """The most wanted go first. A label that would touch another, or a panel, is left out."""
    frame, taken = sight.frame, list(covered)
    marked = {marker.entity_id for marker in frame.markers}
    anchors = {id_: _on_canvas(canvas, at) for id_, at in sight.anchors.items()}
    foot, side = MARKER_FOOT * canvas.height, MARKER_SIZE * canvas.height
    for x, y in (anchors[id_] for id_ in marked & anchors.keys()):
        taken.append(Box(x - side / 4, y - max(foot, _PROMPT_HEIGHT + 1) - side, side / 2, side))

    if inspected == "" and "" in anchors:
        _draw_tag(canvas, anchors[""], words.YOU, "search", taken)

    deed = sight.lookout.seen(sight.moment).deed
    if deed and (anchor := anchors.get(deed.entity, anchors.get(""))):
        _draw_prompt(canvas, anchor, deed.label, taken)
    if (chore := sight.moment.cells.get(CHORE)) and "" in anchors:
        share = (frame.time_ms - chore.start) / (chore.end - chore.start)
        _draw_progress(canvas, anchors[""], share, taken)
    speaking = set()
    for bubble in bubbles(sight.content, sight.moment.cells, frame):
        if bubble.entity in anchors and _draw_bubble(canvas, anchors[bubble.entity], bubble, taken):
            speaking.add(bubble.entity)

    talking = {figure.entity.id for figure in frame.figures if figure.entity and figure.talking}

    def rank(found: tuple[Entity, Point]) -> tuple[bool, bool, float]:
        return (
            found[0].id not in (frame.in_reach, inspected, *talking),
            found[0].id not in marked,
            hypot(*found[1]),
        )

    for entity, away in sorted(_entities(frame), key=rank):
        prompt, anchor = entity.id == frame.in_reach, anchors.get(entity.id)
        wanted = prompt or entity.id in marked or entity.id in talking
        locked = entity.id in frame.locked
        icon = ("cross" if locked else "next") if entity.portal else None
        if anchor is None:
            if wanted and (way := sight.bearings.get(entity.id)):
                _draw_signpost(canvas, way, entity.name, taken)
            continue
        if prompt or entity.id in speaking:
            continue
        if entity.id == inspected:
            _draw_tag(canvas, anchor, entity.name, "search", taken)
            continue
        furniture = entity.seat or entity.id in sight.content.seats_at
        if not wanted and (furniture or hypot(*away) > _RANGE_CELLS):
            continue
        name = canvas.fit(entity.name, SMALL, 240)
        lead = 14 if icon else 0
        size = canvas.measure(name, SMALL) + 18 + lead, _HEIGHT
        box = _find_room(canvas, anchor, size, _FAR_SHIFTS if wanted else _SHIFTS, taken)
        if box is None:
            continue
        taken.append(box.grown(1))
        canvas.region(box, Action("entity", text=entity.id))
        colour, middle = GOLD if wanted else MUTED if locked else PAPER, box.centre[1]
        canvas.pill(box, faded(INK, 0.88), FAINT if icon else CLEAR)
        if icon:
            canvas.icon(icon, (box.x + 14, middle), 11, colour)
        canvas.text(name, (box.x + 9 + lead, middle), SMALL, colour)

    for key, anchor in anchors.items():
        if (branch := key.removeprefix(ECHO)) != key:
            _draw_tag(canvas, anchor, branch, "ghost", taken, Action("switch", text=branch))


def _draw_prompt(canvas: Canvas, anchor: Point, label: str, taken: list[Box]) -> None:
    label = canvas.fit(label, SMALL, 240)
    size = canvas.measure(label, SMALL) + 43, _PROMPT_HEIGHT
    if box := _find_room(canvas, anchor, size, _FAR_SHIFTS, taken):
        taken.append(box.grown(1))
        canvas.region(box, Action("talk"))
        canvas.pill(box, DEEP, EDGE, 8, shadow=6)
        canvas.key("E", (box.x + 6, box.centre[1]), GOLD, EDGE)
        canvas.text(label, (box.x + 34, box.centre[1]), SMALL, GOLD)


def _draw_progress(canvas: Canvas, anchor: Point, share: float, taken: list[Box]) -> None:
    size = canvas.measure(words.CLEARING, SMALL) + 28, 40
    if box := _find_room(canvas, anchor, size, _FAR_SHIFTS, taken):
        taken.append(box.grown(1))
        canvas.pill(box, DEEP, EDGE, 8, shadow=6)
        canvas.text(words.CLEARING, (box.x + 14, box.y + 15), SMALL, GOLD)
        draw_meter(canvas, Box(box.x + 12, box.bottom - 12, box.w - 24, 5), share, GOLD)


def _draw_bubble(canvas: Canvas, anchor: Point, bubble: Bubble, taken: list[Box]) -> bool:
    """Says whether there was room."""
    title, lines = canvas.fit(bubble.title, TINY, 200), canvas.wrap(bubble.text, SMALL, 230, 3)
    head = 18 if title else 0
    widths = canvas.measure(title, TINY) + 16, *(canvas.measure(line, SMALL) for line in lines)
    size = max(widths) + 22, head + len(lines) * SMALL.leading + 17
    place = _find_room(canvas, anchor, size, range(0, -97, -8), taken)
    if place is None:
        return False
    taken.append(place.grown(1))
    box = place._replace(h=place.h - 7)
    canvas.pill(box, PAPER, radius=10, shadow=5)
    canvas.icon("tail", (box.centre[0], box.bottom + 2), 14, PAPER)
    if title:
        canvas.icon("note", (box.x + 16, box.y + 14), 12, _SEPIA)
        canvas.text(title, (box.x + 27, box.y + 14), TINY, _SEPIA)
    canvas.lines(lines, (box.x + 11, box.y + 5 + head), SMALL, DEEP)
    return True


def _draw_tag(
    canvas: Canvas,
    anchor: Point,
    name: str,
    icon: str,
    taken: list[Box],
    action: Action | None = None,
) -> None:
    """A cyan label, for what the viewer adds to the world."""
    name = canvas.fit(name, SMALL, 240)
    if box := _find_room(
        canvas, anchor, (canvas.measure(name, SMALL) + 35, _HEIGHT), _FAR_SHIFTS[:21], taken
    ):
        taken.append(box.grown(1))
        canvas.region(box, action)
        canvas.pill(box, faded(INK, 0.88), faded(CYAN, 0.6))
        canvas.icon(icon, (box.x + 15, box.centre[1]), 12, CYAN)
        canvas.text(name, (box.x + 26, box.centre[1]), SMALL, CYAN)


def _on_canvas(canvas: Canvas, at: Point) -> Point:
    return (at[0] + 1) / 2 * canvas.width, (1 - at[1]) / 2 * canvas.height


def _draw_signpost(canvas: Canvas, way: Point, name: str, taken: list[Box]) -> None:
    """For a goal out of view: its name at the window's edge, with an arrow towards it."""
    name, most = canvas.fit(name, SMALL, 240), max(*map(abs, way), 1e-6)
    anchor = _on_canvas(canvas, (way[0] / most, -0.85 * way[1] / most))
    if box := _find_room(
        canvas, anchor, (canvas.measure(name, SMALL) + 52, 34), _FAR_SHIFTS, taken
    ):
        taken.append(box.grown(1))
        canvas.pill(box, DEEP, EDGE, shadow=6)
        arrow, text = (box.right - 20, box.x + 14) if way[0] > 0 else (box.x + 20, box.x + 38)
        turn = round(degrees(atan2(way[1], way[0])) / 10) * 10
        canvas.icon("arrow", (arrow, box.centre[1]), 19, GOLD, turn=turn)
        canvas.text(name, (text, box.centre[1]), SMALL, GOLD)


def _find_room(
    canvas: Canvas, anchor: Point, size: Point, shifts: Sequence[int], taken: Sequence[Box]
) -> Box | None:
    width, height = size
    x = max(4, min(anchor[0] - width / 2, canvas.width - width - 4))
    for shift in shifts:
        box = Box(x, anchor[1] - height + shift, width, height)
        if 0 <= box.y <= canvas.height - height and not any(map(box.meets, taken)):
            return box
    return None


def _entities(frame: Frame) -> Iterator[tuple[Entity, Point]]:
    """Each with the way to it from the player, in map cells."""
    x, y = frame.player.x, frame.player.y
    for figure in frame.figures:
        if figure.entity:
            yield figure.entity, (figure.x - x, figure.y - y)
    for entity in frame.scene.entities:
        if entity.portal:
            yield entity, (entity.position[0] + 0.5 - x, entity.position[1] + 0.5 - y)
