"""Names over people, things and exits, the talk key's prompt, and bubbles."""

from collections.abc import Container, Iterator, Sequence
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
from render.wilds.deeds import Spot, toil

_RANGE_CELLS = 16
_OPEN_RANGE_CELLS, _FADE_CELLS, _MOST_IN_THE_OPEN = 11, 2, 4
"""On open land the camera sees far, so only the nearest few are named."""
_OVER_THINGS = 2.0
"""Map cells: clear of the player's head."""
_SEPIA = (128, 84, 32, 255)
_HEIGHT, _PROMPT_HEIGHT = 22, 30
_SHIFTS = (0, -_HEIGHT - 2)
_FAR_SHIFTS = sorted(range(-240, 241, 8), key=abs)
"""How far up or down a label may go to find room: any label, and one that must be seen."""


def draw_labels(
    canvas: Canvas,
    sight: Sight,
    covered: Sequence[Box],
    inspected: str | None = None,
    *,
    prompting: bool = True,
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
    hunted = frame.fight and frame.fight.you.threatened
    if deed and prompting and not (hunted and deed.spot):
        over = deed.spot and above(canvas, sight, deed.spot, _OVER_THINGS)
        if anchor := over or anchors.get(deed.entity, anchors.get("")):
            _draw_prompt(canvas, anchor, deed.label, taken)
    work = toil(sight.content, sight.moment.cells)
    if work and (anchor := above(canvas, sight, work.spot, _OVER_THINGS)):
        _draw_progress(canvas, anchor, work.label, work.share, taken)
    if (chore := sight.moment.cells.get(CHORE)) and "" in anchors:
        share = (frame.time_ms - chore.start) / (chore.end - chore.start)
        _draw_progress(canvas, anchors[""], words.CLEARING, share, taken)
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

    reach = _OPEN_RANGE_CELLS if frame.land else _RANGE_CELLS
    spare = _MOST_IN_THE_OPEN if frame.land else len(anchors)
    for entity, away in sorted(_entities(frame, anchors.keys() | marked | talking), key=rank):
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
        if not wanted and (furniture or hypot(*away) > reach or not spare):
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
        if frame.land and not wanted:
            spare, canvas.opacity = spare - 1, min((reach - hypot(*away)) / _FADE_CELLS, 1)
        canvas.pill(box, faded(INK, 0.88), FAINT if icon else CLEAR)
        if icon:
            canvas.icon(icon, (box.x + 14, middle), 11, colour)
        canvas.text(name, (box.x + 9 + lead, middle), SMALL, colour)
        canvas.opacity = 1

    for goal in frame.waypoints:
        name = goal.name + words.DOT + words.METRES.format(count=goal.metres)
        if anchor := anchors.get(goal.id):
            _draw_goal(canvas, anchor, name, taken)
        elif way := sight.bearings.get(goal.id):
            _draw_signpost(canvas, way, name, taken)

    for key, anchor in anchors.items():
        if (branch := key.removeprefix(ECHO)) != key:
            _draw_tag(canvas, anchor, branch, "ghost", taken, Action("switch", text=branch))


def _draw_goal(canvas: Canvas, anchor: Point, name: str, taken: list[Box]) -> None:
    size = canvas.measure(name, SMALL) + 18, _HEIGHT
    if box := _find_room(canvas, anchor, size, _FAR_SHIFTS, taken):
        taken.append(box.grown(1))
        canvas.pill(box, faded(INK, 0.88))
        canvas.text(name, (box.x + 9, box.centre[1]), SMALL, GOLD)


def _draw_prompt(canvas: Canvas, anchor: Point, label: str, taken: list[Box]) -> None:
    label, key = canvas.fit(label, SMALL, 240), canvas.cap("use")
    size = canvas.measure(label, SMALL) + canvas.key_width(key) + 23, _PROMPT_HEIGHT
    if box := _find_room(canvas, anchor, size, _FAR_SHIFTS, taken):
        taken.append(box.grown(1))
        canvas.region(box, Action("talk"))
        canvas.pill(box, DEEP, EDGE, 8, shadow=6)
        x = box.x + 14 + canvas.key(key, (box.x + 6, box.centre[1]), GOLD, EDGE)
        canvas.text(label, (x, box.centre[1]), SMALL, GOLD)


def _draw_progress(
    canvas: Canvas, anchor: Point, label: str, share: float, taken: list[Box]
) -> None:
    size = canvas.measure(label, SMALL) + 28, 40
    if box := _find_room(canvas, anchor, size, _FAR_SHIFTS, taken):
        taken.append(box.grown(1))
        canvas.pill(box, DEEP, EDGE, 8, shadow=6)
        canvas.text(label, (box.x + 14, box.y + 15), SMALL, GOLD)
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


def above(canvas: Canvas, sight: Sight, spot: Spot, lift: float) -> Point | None:
    """The point so far over a place on the map, if it is in view."""
    at = sight.to_screen(spot[0], spot[1], spot[2] + lift)
    return _on_canvas(canvas, at[:2]) if at and max(map(abs, at[:2])) <= 1 else None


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


def _entities(frame: Frame, ids: Container[str]) -> Iterator[tuple[Entity, Point]]:
    """Each with the way to it from the player, in map cells."""
    x, y = frame.player.x, frame.player.y
    for figure in frame.figures:
        if figure.entity and figure.entity.id in ids:
            yield figure.entity, (figure.x - x, figure.y - y)
    for entity in frame.scene.entities:
        if entity.portal and entity.id in ids:
            yield entity, (entity.position[0] + 0.5 - x, entity.position[1] + 0.5 - y)
