"""What the interface draws on: a list of sprites, and of the places that can be clicked.

Layout is in points, of which a 1280x720 window has one to the pixel. Sprites lie on whole pixels.
"""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from render.keymap import Keymap, cap
from render.ui import shapes, text
from render.ui.fonts import Fonts
from render.ui.menus import Action, Point
from render.ui.text import Type
from render.ui.theme import CLEAR, EDGE, FAINT, INK, PAPER, TINY, WHITE, Colour, Style, faded

MARGIN = 14

_LEAST_SCALE = 0.72
_LEAST_TYPE_PX = 10
_LEAST_PIXELS = 640, 360
"""Every panel fits these at the least scale, so no scale may leave it fewer points."""

_magnified = 1.0


def magnify(by: float) -> None:
    """The player's UI scale. A process shows one picture at a time, so it has one."""
    global _magnified
    _magnified = by


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)

    def holds(self, point: Point | None) -> bool:
        return bool(point and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom)

    def meets(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom


class Sprite(NamedTuple):
    image: Image.Image
    """Never changed once made, so it is known by its identity."""
    pixels: tuple[int, int, int, int]
    """Left, top, width and height."""
    tint: Colour


class Canvas:
    def __init__(self, size: tuple[int, int], fonts: Fonts, mouse: Point | None = None) -> None:
        """`mouse` is in pixels."""
        self.fonts = fonts
        scale = max(min(size[0] / 1280, size[1] / 720) * _magnified, _LEAST_SCALE)
        room = min(size[0] / _LEAST_PIXELS[0], size[1] / _LEAST_PIXELS[1])
        self.scale = min(scale, _LEAST_SCALE * room)
        self.width, self.height = size[0] / self.scale, size[1] / self.scale
        self.mouse = mouse and self.point(mouse)
        self.sprites: list[Sprite] = []
        self.regions: list[tuple[Box, Action | None]] = []
        """Later ones lie on top. One with no action only covers what is below."""
        self.cap: Callable[[str], str] = lambda name: cap(Keymap().all_keys(name)[0])
        """How to write the key of a control, or a fixed key."""
        self.opacity = 1.0
        self.tip: tuple[Point, str, str] | None = None
        """The foot, heading and text of a tooltip, which is drawn over all else."""
        self.tip_side = 0
        self.tip_room: Box | None = None
        """A tip that points into this box keeps off what is above it and to its right."""
        self._wheels: list[tuple[Box, Action]] = []

    def point(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def action_at(self, pixel: Point) -> Action | None:
        point = self.point(pixel)
        return next((action for box, action in reversed(self.regions) if box.holds(point)), None)

    def covers(self, pixel: Point) -> bool:
        return any(box.holds(self.point(pixel)) for box, _ in self.regions)

    def wheel(self, box: Box, name: str, text: str = "") -> None:
        """Say what the mouse wheel does over a box."""
        self._wheels.append((box, Action(name, text=text)))

    def wheel_at(self, pixel: Point) -> Action | None:
        point = self.point(pixel)
        return next((action for box, action in reversed(self._wheels) if box.holds(point)), None)

    def box_of(self, action: Action) -> Box | None:
        return next((box for box, its in self.regions if its == action), None)

    def region(self, box: Box, action: Action | None) -> bool:
        """Make a box clickable, and say whether the mouse is over it."""
        self.regions.append((box, action))
        return box.holds(self.mouse)

    def panel(self, box: Box, edge: Colour = EDGE, fill: Colour = INK, radius: float = 11) -> None:
        self.region(box, None)
        self.pill(box, fill, edge, radius, shadow=9)

    def pill(
        self, box: Box, fill: Colour, edge: Colour = CLEAR, radius: float = 99, shadow: float = 0
    ) -> None:
        x, y, w, h = (round(value * self.scale) for value in box)
        corner, margin = min(round(radius * self.scale), w // 2, h // 2), round(shadow * self.scale)
        line = max(1.0, round(self.scale * 2.6) / 2)
        image = shapes.rounded((max(w, 1), max(h, 1)), corner, fill, edge, line, margin)
        self._add(image, (x - margin, y - margin, *image.size), WHITE)

    def fill(self, box: Box, colour: Colour, image: Image.Image | None = None) -> None:
        """A plain rectangle, or an image stretched over one."""
        x, y, w, h = (round(value * self.scale) for value in box)
        self._add(image or shapes.solid(), (x, y, w, max(h, 1)), colour)

    def icon(
        self, name: str, at: Point, size: float, colour: Colour, flip: bool = False, turn: int = 0
    ) -> None:
        side = round(size * self.scale)
        x, y = (round(value * self.scale - side / 2) for value in at)
        self._add(shapes.icon(name, side, flip, turn), (x, y, side, side), colour)

    def measure(self, line: str, style: Style) -> float:
        return text.measure(self._type(style), line) / self.scale

    def wrap(self, prose: str, style: Style, w: float, most: int | None = None) -> tuple[str, ...]:
        return text.wrap(self._type(style), prose, int(w * self.scale), most)

    def fit(self, prose: str, style: Style, width: float) -> str:
        """Any text as one line."""
        return "".join(self.wrap(prose, style, width, 1))

    def text(self, line: str, at: Point, style: Style, colour: Colour, align: float = 0) -> float:
        """Draw a line whose middle is at the point's height, and give its width.

        `align` is the share of it to the left of the point. Pack text needs `wrap` or `fit` first.
        """
        type_, width = self._type(style), self.measure(line, style)
        if line:
            image = text.lettering(type_, line)
            x = round((at[0] - width * align) * self.scale) - type_.pixels // 4
            self._add(
                image, (x, round(at[1] * self.scale) - image.height // 2, *image.size), colour
            )
        return width

    def lines(self, lines: tuple[str, ...], corner: Point, style: Style, colour: Colour) -> float:
        """Draw a paragraph, and give the height at which it ends."""
        x, y = corner
        for line in lines:
            self.text(line, (x, y + style.leading / 2), style, colour)
            y += style.leading
        return y

    def caps(self, names: str) -> str:
        """Of several, which are parted by spaces."""
        return " ".join(map(self.cap, names.split()))

    def key_width(self, name: str) -> float:
        return max(self.measure(name, TINY) + 11, 20)

    def key(self, name: str, at: Point, colour: Colour = PAPER, edge: Colour = FAINT) -> float:
        """Draw a key cap that starts at a point, and give its width."""
        box = Box(at[0], at[1] - 10, self.key_width(name), 20)
        self.pill(box, (255, 255, 255, 16), edge, 5)
        self.text(name, box.centre, TINY, colour, 0.5)
        return box.w

    def _type(self, style: Style) -> Type:
        pixels = round(style.size * self.scale)
        least = _LEAST_TYPE_PX + (style != TINY) if self.scale >= _LEAST_SCALE else 4
        return Type(self.fonts, style.role, max(pixels, least))

    def _add(self, image: Image.Image, pixels: tuple[int, int, int, int], tint: Colour) -> None:
        tint = tint if self.opacity == 1 else faded(tint, self.opacity)
        self.sprites.append(Sprite(image, pixels, tint))
