"""The ground of any scene, in one world: its map, and the land around that if it has any.

On the map, the map alone decides what can be walked on. numpy is loaded only for a land, or for
a `window`.
"""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from domain.clock.cells import SEED
from domain.clock.pace import Readable
from domain.content import Content
from domain.land.cells import (
    COUNTRY,
    EDGE,
    RISE,
    SIDE,
    Chunk,
    Edits,
    Plot,
    chunk_key,
    chunks_over,
    edits_key,
)
from domain.land.definitions import MAX_HEAT_RADIUS, Land, Thing, TileKind
from domain.land.solidity import NO_SIGHT, NO_WALK, WALL, Obstacle, obstacle_of
from domain.shapes import Tile
from domain.space.angles import length
from domain.space.cells import UNIT
from domain.space.definitions import Scene

if TYPE_CHECKING:
    from domain.land.generate import Generator, Relief
    from domain.land.noise import Ints
    from domain.land.patches import Patch


class Terrain:
    """It remembers what it has read, so make a new one after an edit."""

    __slots__ = ("_cells", "_content", "_patches", "_source", "scene")

    def __init__(self, content: Content, cells: Readable, scene: Scene) -> None:
        self._content, self._cells, self.scene = content, cells, scene
        self._patches: dict[Tile, Patch] = {}
        self._source: Generator | None = None

    @property
    def land(self) -> Land:
        assert self._content.land is not None
        return self._content.land

    @property
    def sheltered(self) -> bool:
        return self.scene.land is None and self.scene.map.survey is None

    @property
    def source(self) -> "Generator":
        """The same object for as long as the unvisited land is the same."""
        if self._source:
            return self._source
        from domain.land.patches import generator

        site, map_, country = self.scene.land, self.scene.map, self._cells.get(COUNTRY)
        assert site is not None
        template, seed = country.template if country else site.template, self._cells.get(SEED).value
        self._source = generator(self.land, site, (map_.width, map_.height), template, seed)
        return self._source

    def chunk(self, x: int, y: int) -> Chunk:
        from domain.land.patches import generated

        return self._cells.get(chunk_key(x, y)) or generated(self.land, self.source, x, y)

    def patch(self, x: int, y: int) -> "Patch":
        """By chunk. It is the same object, in any world, for as long as it is unchanged."""
        patch = self._patches.get((x, y))
        if patch is None:
            stored, edits = self._cells.get(chunk_key(x, y)), self._cells.get(edits_key(x, y))
            patch = self._patches[x, y] = _patch(self.land, self.source, x, y, stored, edits)
        return patch

    def relief(self, xs: "Ints", ys: "Ints") -> "Relief":
        """The land from afar, at cells whose coordinates broadcast to two dimensions."""
        return self.source.relief(xs, ys)

    def is_wild(self, tile: Tile) -> bool:
        """It is land, and off the map."""
        if self.scene.land is None or self.scene.map.holds(tile):
            return False
        return -EDGE < tile[0] < EDGE and -EDGE < tile[1] < EDGE

    def _read(self, name: str, tile: Tile) -> Any:
        patch = self.patch(tile[0] // SIDE, tile[1] // SIDE)
        return getattr(patch, name).item(tile[1] % SIDE, tile[0] % SIDE)

    def flags(self, tile: Tile) -> int:
        if survey := self.scene.map.survey:
            return survey.flags(tile)
        if self.is_wild(tile):
            return int(self._read("flags", tile))
        if self.scene.map.is_floor(tile):
            return 0
        return (
            NO_WALK if self.scene.land and self._read("heights", tile) < 0 else NO_WALK | NO_SIGHT
        )

    def window(self, x: int, y: int, width: int, height: int) -> "Ints":
        """The flags of a rectangle of cells, by y and then x."""
        from domain.land.patches import flags_over

        if survey := self.scene.map.survey:
            return survey.window(x, y, width, height)
        chunks = chunks_over(x, y, x + width - 1, y + height - 1)
        (left, top), (right, bottom) = chunks[0], chunks[-1]
        patches = tuple(self.patch(*at) for at in chunks) if self.scene.land else ()
        flags = flags_over(self.scene, patches, left, top, right - left + 1, bottom - top + 1)
        x, y = x % SIDE, y % SIDE
        return flags[y : y + height, x : x + width].copy()

    def obstacle(self, tile: Tile) -> Obstacle | None:
        if not self.flags(tile):
            return None
        if self.is_wild(tile) and self.land.tiles[self._read("tiles", tile)].walkable:
            return obstacle_of(self.stack(tile))
        return WALL

    def height(self, x: int, y: int) -> int:
        """Of the ground, in fixed point. A cell is two triangles, cut from its top right corner."""
        if survey := self.scene.map.survey:
            return survey.height(x, y)
        (column, u), (row, v) = divmod(x, UNIT), divmod(y, UNIT)
        if not self.is_wild((column, row)):
            return 0
        at = self.patch(column // SIDE, row // SIDE).heights.item
        column, row = column % SIDE, row % SIDE
        right, below = at(row, column + 1), at(row + 1, column)
        if u + v <= UNIT:
            return int(at(row, column) * (UNIT - u - v) + right * u + below * v) // RISE
        far = at(row + 1, column + 1)
        return int(far * (u + v - UNIT) + right * (UNIT - v) + below * (UNIT - u)) // RISE

    def underfoot(self, tile: Tile) -> TileKind | None:
        """The kind of tile that sets the pace. A town's streets have none."""
        return self.tile_kind(tile) if self.scene.map.survey or self.is_wild(tile) else None

    def tile_kind(self, tile: Tile) -> TileKind | None:
        if survey := self.scene.map.survey:
            return survey.tile_kind(tile)
        return self.land.tiles[self._read("tiles", tile)] if self.scene.land else None

    def plot(self, tile: Tile) -> Plot:
        """All that is on a cell of the land, whether or not it was ever changed."""
        if plot := self.patch(tile[0] // SIDE, tile[1] // SIDE).plots.get(tile):
            return plot
        ground, number = self.land.tiles[self._read("tiles", tile)], self._read("things", tile)
        return Plot(*tile, ground.id, (self.land.things[number - 1].id,) if number else ())

    def stack(self, tile: Tile) -> list[Thing]:
        return [self.land.thing(id_) for id_ in self.plot(tile).stack] if self.scene.land else []

    def thing(self, tile: Tile) -> Thing | None:
        """The uppermost."""
        stack = self.stack(tile)
        return stack[-1] if stack else None

    def warmth(self, tile: Tile) -> int:
        """Tenths of a degree, from the hottest source."""
        (x, y), reach, most = tile, MAX_HEAT_RADIUS, 0
        for chunk in (
            chunks_over(x - reach, y - reach, x + reach, y + reach) if self.scene.land else ()
        ):
            for fire_x, fire_y, thing in self.patch(*chunk).fires:
                assert thing.heat is not None
                span = 10 * (thing.heat.radius + 1)
                left = span - length(10 * (fire_x - x), 10 * (fire_y - y))
                most = max(most, 10 * thing.heat.degrees * left // span)
        return most


@lru_cache(maxsize=64)
def _patch(
    land: Land, source: "Generator", x: int, y: int, stored: Chunk | None, edits: Edits | None
) -> "Patch":
    """The rules ask for the same few, many times in each event."""
    from domain.land.patches import generated, patch_of

    return patch_of(land, x, y, stored or generated(land, source, x, y), edits)
