"""What people are saying, singing and ordering."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.content import Content
from domain.people.cells import Part, part_key
from domain.people.performances import playing
from domain.people.service import ORDERED, covers_at
from domain.world import World
from render import words
from render.frame import Frame

_HEARD_MS, _LETTER_MS = 2000, 60


class Bubble(NamedTuple):
    entity: str
    text: str
    title: str = ""
    """Of the piece that is being played."""


def bubbles(content: Content, world: World, frame: Frame) -> Iterator[Bubble]:
    for id_ in (figure.entity.id for figure in frame.figures if figure.entity):
        part = world.get(part_key(id_), Part())
        if part.said and frame.time_ms - part.said_ms < _HEARD_MS + _LETTER_MS * len(part.said):
            yield Bubble(id_, part.said)
        if id_ in content.performances and (now := playing(content, world, id_)):
            piece, start = now
            lines = piece.lines or ("",)
            number = (frame.time_ms - start) * len(lines) // piece.ms
            yield Bubble(id_, lines[max(0, min(number, len(lines) - 1))], piece.title)
        if id_ in content.waiter_of:
            menu = {dish.id: dish.name for dish in content.services[content.waiter_of[id_]].menu}
            for _, cover in covers_at(content, world, id_):
                if cover.state == ORDERED and cover.guest and cover.dish in menu:
                    yield Bubble(cover.guest, words.ORDER.format(dish=menu[cover.dish]))
