"""Names over people, things and exits, and the prompt over whoever is in reach."""

from collections.abc import Iterator, Sequence
from math import hypot

from domain.space.definitions import Entity
from render import words
from render.frame import Frame
from render.ui.canvas import Box, Canvas
from render.ui.menus import Point
from render.ui.sight import Sight
from render.ui.theme import CLEAR, DEEP, EDGE, FAINT, GOLD, INK, MUTED, PAPER, SMALL, faded

_RANGE_CELLS = 16
_MARKER_FOOT, _MARKER_SIDE = 0.06, 0.07
"""Where the stage puts a quest marker above its anchor, in heights of the window."""
_HEIGHT, _PROMPT_HEIGHT = 22, 30
_SHIFTS = (0, -_HEIGHT - 2)
_FAR_SHIFTS = sorted(range(-240, 241, 8), key=abs)
"""How far up or down a label may go to find room: any label, and one that must be seen."""


def draw_labels(canvas: Canvas, sight: Sight, covered: Sequence[Box]) -> None:
    """The most wanted go first. A label that would touch another, or a panel, is left out."""
    frame, taken = sight.frame, list(covered)
    marked = {marker.entity_id for marker in frame.markers}
    anchors = {id_: _on_canvas(canvas, at) for id_, at in sight.anchors.items()}
    foot, side = _MARKER_FOOT * canvas.height, _MARKER_SIDE * canvas.height
    for x, y in (anchors[id_] for id_ in marked & anchors.keys()):
        taken.append(Box(x - side / 4, y - max(foot, _PROMPT_HEIGHT + 1) - side, side / 2, side))

    def rank(found: tuple[Entity, Point]) -> tuple[bool, bool, float]:
        return found[0].id != frame.in_reach, found[0].id not in marked, hypot(*found[1])

    for entity, away in sorted(_entities(frame), key=rank):
        prompt, anchor = entity.id == frame.in_reach, anchors.get(entity.id)
        wanted, locked = prompt or entity.id in marked, entity.id in frame.locked
        icon, flip = ("cross" if locked else "next") if entity.portal else None, False
        if not wanted and (anchor is None or hypot(*away) > _RANGE_CELLS):
            continue
        if anchor is None:
            anchor, icon, flip = _signpost(canvas, away)
        name = canvas.fit(entity.name, SMALL, 240)
        lead = 25 if prompt else 14 if icon else 0
        size = canvas.measure(name, SMALL) + 18 + lead, _PROMPT_HEIGHT if prompt else _HEIGHT
        box = _find_room(canvas, anchor, size, _FAR_SHIFTS if wanted else _SHIFTS, taken)
        if box is None:
            continue
        taken.append(box.grown(1))
        colour, middle = GOLD if wanted else MUTED if locked else PAPER, box.centre[1]
        if prompt:
            canvas.pill(box, DEEP, EDGE, 8, shadow=6)
            canvas.key(words.TALK_KEY, (box.x + 6, middle), GOLD, EDGE)
        else:
            canvas.pill(box, faded(INK, 0.88), FAINT if icon else CLEAR)
            if icon:
                canvas.icon(icon, (box.x + 14, middle), 11, colour, flip)
        canvas.text(name, (box.x + 9 + lead, middle), SMALL, colour)


def _on_canvas(canvas: Canvas, at: Point) -> Point:
    return (at[0] + 1) / 2 * canvas.width, (1 - at[1]) / 2 * canvas.height


def _signpost(canvas: Canvas, away: Point) -> tuple[Point, str, bool]:
    """For a goal out of view: a point at the window's edge, and an arrow."""
    x, y = away
    most = max(abs(x), abs(y), 1)
    icon = "next" if abs(x) >= abs(y) else "up" if y < 0 else "down"
    return _on_canvas(canvas, (x / most, -0.85 * y / most)), icon, x < 0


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
        if figure.entity and not figure.talking:
            yield figure.entity, (figure.x - x, figure.y - y)
    for entity in frame.scene.entities:
        if entity.portal:
            yield entity, (entity.position[0] + 0.5 - x, entity.position[1] + 0.5 - y)
