"""Maps, put together from pictures of chunks. Each is drawn once for as long as it is unchanged."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from PIL import Image, ImageDraw

from domain.content import Content
from domain.land.cells import SIDE, edits_key
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.definitions import Scene
from render.wilds.cartography import UNKNOWN, chunk_picture
from replay.moment import Moment
from storage.cache import Recent

_PIXELS_KEPT = 10_000_000
"""For each scale."""
_GLIMPSED = range(-2, 3)
"""The chunks around a visited one that the map shows, dimmed."""
_DIMMED = 0.45


class Sheet(NamedTuple):
    """What a map shows, in pixels from the scene's corner."""

    left: int
    top: int
    width: int
    height: int
    side: int
    """Of a chunk."""
    corner: int
    """The radius of its corners."""

    def chunks(self) -> list[Tile]:
        xs = range(self.left // self.side, (self.left + self.width - 1) // self.side + 1)
        ys = range(self.top // self.side, (self.top + self.height - 1) // self.side + 1)
        return [(x, y) for y in ys for x in xs]


class Travels(NamedTuple):
    known: Mapping[Tile, bool]
    """Chunks, and whether each was visited or only glimpsed."""
    edited: list[Tile]


class Atlas:
    def __init__(self) -> None:
        self._scales: Recent[int, Recent[Hashable, Image.Image]] = Recent(3)
        self._whole: Recent[Hashable, Image.Image] = Recent(2)
        self._travels: tuple[object, Travels] | None = None

    def travels(self, moment: Moment, scene: Scene) -> Travels:
        """The town counts as visited."""
        if self._travels is None or self._travels[0] is not moment.event:
            found: dict[str, list[Tile]] = {"chunk": [], "edits": []}
            for kind, _, place in (key.partition("/") for key in moment.cells):
                if kind in found:
                    x, y = map(int, place.split(","))
                    found[kind].append((x, y))
            town = Sheet(0, 0, scene.map.width, scene.map.height, SIDE, 0).chunks()
            visited = dict.fromkeys((*found["chunk"], *town), True)
            near = {(x + i, y + j): False for x, y in visited for i in _GLIMPSED for j in _GLIMPSED}
            self._travels = moment.event, Travels(near | visited, found["edits"])
        return self._travels[1]

    def picture(
        self,
        moment: Moment,
        scene: Scene,
        sheet: Sheet,
        most_new: int | None,
        known: Mapping[Tile, bool] | None = None,
    ) -> Image.Image:
        """It draws only so many chunks that it has not drawn before, from the middle out."""
        content, world = moment.content, moment.cells
        terrain = Terrain(content, world, scene)
        source = terrain.source if scene.land else None
        keys = {
            at: (scene, source, at, source and world.get(edits_key(*at)), not known or known[at])
            for at in sheet.chunks()
            if not known or at in known
        }
        whole = sheet, *keys.values()
        if image := self._whole.get(whole):
            return image
        side, image = sheet.side, Image.new("RGB", (sheet.width, sheet.height), UNKNOWN)
        kept = self._scales.get(side) or self._scales.put(
            side, Recent(_PIXELS_KEPT // side**2 + 16)
        )
        x, y = (
            (sheet.left + sheet.width / 2) / side - 0.5,
            (sheet.top + sheet.height / 2) / side - 0.5,
        )
        spare = len(keys) if most_new is None else most_new
        for at in sorted(keys, key=lambda at: hypot(at[0] - x, at[1] - y)):
            part = kept.get(keys[at])
            if part is None and (spare := spare - 1) >= 0:
                part = kept.put(keys[at], _part(content, terrain, at, side, keys[at][-1]))
            if part:
                image.paste(part, (at[0] * side - sheet.left, at[1] * side - sheet.top))
        image.putalpha(_rounded(image.size, sheet.corner))
        return self._whole.put(whole, image) if spare >= 0 else image


def _part(content: Content, terrain: Terrain, chunk: Tile, side: int, visited: bool) -> Image.Image:
    image = chunk_picture(terrain, content.assets, chunk, side)
    return image if visited else Image.blend(image, Image.new("RGB", image.size, UNKNOWN), _DIMMED)


@lru_cache(maxsize=4)
def _rounded(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", (size[0] * 2, size[1] * 2))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 2, 255)
    return mask.reduce(2)
