"""Names over people, things and exits, and the prompt over whoever is in reach."""

from collections.abc import Iterator, Sequence
from math import dist

from domain.space.definitions import Entity
from render import words
from render.frame import Frame
from render.ui.canvas import Box, Canvas
from render.ui.sight import Sight
from render.ui.theme import DEEP, EDGE, FAINT, GOLD, MUTED, PAPER, SMALL

_CLEAR_CELLS, _GONE_CELLS = 11, 14
"""Names fade between these distances from the player."""
_HEIGHT = 22
_LIFTS = (0, _HEIGHT + 2)


def draw_labels(canvas: Canvas, sight: Sight, covered: Sequence[Box]) -> None:
    """The most wanted go first. A label that would touch another, or a panel, is left out."""
    frame, taken = sight.frame, list(covered)
    marked = {marker.entity_id for marker in frame.markers}

    def rank(found: tuple[Entity, float]) -> tuple[bool, bool, float]:
        return found[0].id != frame.in_reach, found[0].id not in marked, found[1]

    for entity, distance in sorted(_entities(frame), key=rank):
        anchor = sight.anchors.get(entity.id)
        nearness = (_GONE_CELLS - distance) / (_GONE_CELLS - _CLEAR_CELLS)
        opacity = 1 if entity.id in marked else min(nearness, 1)
        if anchor is None or max(map(abs, anchor)) > 1 or opacity <= 0 or not entity.name:
            continue
        name, prompt = canvas.fit(entity.name, SMALL, 240), entity.id == frame.in_reach
        lead = 25 if prompt else 14 if entity.portal else 0
        width, height = canvas.measure(name, SMALL) + 18 + lead, _HEIGHT + 8 * prompt
        x = max(4, min((anchor[0] + 1) / 2 * canvas.width - width / 2, canvas.width - width - 4))
        y = (1 - anchor[1]) / 2 * canvas.height - height
        places = (Box(x, y - lift, width, height) for lift in _LIFTS)
        box = next((box for box in places if not any(map(box.meets, taken))), None)
        if box is None:
            continue
        taken.append(box.grown(1))
        canvas.opacity = opacity
        locked, middle = entity.id in frame.locked, box.centre[1]
        colour = GOLD if prompt or entity.id in marked else MUTED if locked else PAPER
        if prompt:
            canvas.pill(box, DEEP, EDGE, 8, shadow=6)
            canvas.key(words.TALK_KEY, (box.x + 6, middle), GOLD, EDGE)
        else:
            canvas.pill(box, (11, 13, 28, 175), FAINT if entity.portal else (0, 0, 0, 0))
            if entity.portal:
                canvas.icon("cross" if locked else "next", (box.x + 14, middle), 11, colour)
        canvas.text(name, (box.x + 9 + lead, middle), SMALL, colour)
        canvas.opacity = 1


def _entities(frame: Frame) -> Iterator[tuple[Entity, float]]:
    here = frame.player.x, frame.player.y
    for figure in frame.figures:
        if figure.entity:
            yield figure.entity, dist(here, (figure.x, figure.y))
    for entity in frame.scene.entities:
        if entity.portal:
            yield entity, dist(here, (entity.position[0] + 0.5, entity.position[1] + 0.5))
