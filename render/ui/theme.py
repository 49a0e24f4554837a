"""Colours and type. Cyan is kept for time."""

from typing import NamedTuple

from render.ui.fonts import Role

Colour = tuple[int, int, int, int]

WHITE: Colour = (255, 255, 255, 255)
CLEAR: Colour = (0, 0, 0, 0)
INK: Colour = (11, 13, 28, 228)
DEEP: Colour = (13, 15, 31, 255)
NIGHT: Colour = (24, 26, 50, 255)
VEIL: Colour = (5, 6, 14, 130)
GOLD: Colour = (240, 204, 130, 255)
EDGE: Colour = (205, 168, 104, 225)
FAINT: Colour = (205, 168, 104, 80)
GLOW: Colour = (240, 204, 130, 38)
PAPER: Colour = (238, 232, 220, 255)
MUTED: Colour = (168, 168, 186, 255)
SLATE: Colour = (88, 92, 128, 255)
CYAN: Colour = (118, 226, 255, 255)
RED: Colour = (255, 134, 116, 255)
GREEN: Colour = (160, 216, 146, 255)


class Style(NamedTuple):
    role: Role
    size: int

    @property
    def leading(self) -> int:
        return round(self.size * 1.45)


BANNER = Style("title", 40)
TITLE = Style("title", 24)
HEADING = Style("title", 19)
CAPTION = Style("title", 15)
PROSE = Style("body", 17)
BODY = Style("body", 16)
SMALL = Style("body", 14)
TINY = Style("body", 12)


def faded(colour: Colour, share: float) -> Colour:
    return (*colour[:3], round(colour[3] * max(0.0, min(share, 1.0))))
