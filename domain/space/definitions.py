"""Scenes, maps and entities, as a pack defines them."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from attrs import frozen

from domain.land.site import Site
from domain.shapes import MAX_MAP_SIDE, NOT_EMPTY, Pattern, Range, Tile
from domain.space.look import Art, EntityLook, SceneLook, TileArt, Visual
from domain.things.definitions import Chest

if TYPE_CHECKING:
    from domain.land.survey import Survey

Character = Literal["f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "book", "sprite", "door"]

SIDES: tuple[Tile, ...] = ((-1, 0), (1, 0), (0, -1), (0, 1))

_Side = Annotated[int, Range(5, MAX_MAP_SIDE)]
_TileNumber = Annotated[int, Range(0, 1439)]
_Row = Annotated[str, Pattern(r"[.#]*", "a row of '.' (floor) and '#' (blocked)")]


@frozen(kw_only=True)
class Map:
    width: _Side
    height: _Side
    collision: tuple[_Row, ...] | None = None
    blocked_edges: tuple[tuple[int, int, int, int], ...] = ()
    art: tuple[Art, ...] = ()
    player_scale: Annotated[float, Range(1, 3)] = 1.0
    floor_tile: _TileNumber | None = None
    wall_tile: _TileNumber | None = None
    render: TileArt | None = None
    show_tiles: bool | None = None

    @property
    def survey(self) -> "Survey | None":
        return None

    @property
    def rim(self) -> list[Tile]:
        """Its outermost cells: along the top and the bottom, then down both sides."""
        across = [(x, y) for x in range(self.width) for y in (0, self.height - 1)]
        return across + [(x, y) for y in range(self.height) for x in (0, self.width - 1)]

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def is_floor(self, tile: Tile) -> bool:
        x, y = tile
        if self.collision is None:
            return 0 < x < self.width - 1 and 0 < y < self.height - 1
        return 0 <= x < self.width and 0 <= y < self.height and self.collision[y][x] == "."

    @property
    def rows(self) -> tuple[str, ...]:
        """The collision, or the walled floor that stands in for it."""
        wall, inside = "#" * self.width, "#" + "." * (self.width - 2) + "#"
        return self.collision or (wall, *[inside] * (self.height - 2), wall)

    def is_edge_open(self, a: Tile, b: Tile) -> bool:
        return not self.blocked_edges or a + b not in self._edges

    def exits(self, tile: Tile) -> tuple[Tile, ...]:
        """The floor one step from a tile: left, right, up, down."""
        found = self._exits.get(tile)
        if found is None:
            sides = ((tile[0] + dx, tile[1] + dy) for dx, dy in SIDES)
            found = tuple(to for to in sides if self.is_floor(to) and self.is_edge_open(tile, to))
            self._exits[tile] = found
        return found

    def is_passage(self, tile: Tile) -> bool:
        """A doorway or a corridor, one tile wide."""
        ends = self.exits(tile)
        return len(ends) == 2 and (ends[0][0] == ends[1][0] or ends[0][1] == ends[1][1])

    @cached_property
    def _exits(self) -> dict[Tile, tuple[Tile, ...]]:
        return {}

    @cached_property
    def _edges(self) -> frozenset[tuple[int, int, int, int]]:
        backwards = ((bx, by, ax, ay) for ax, ay, bx, by in self.blocked_edges)
        return frozenset((*self.blocked_edges, *backwards))


@frozen(kw_only=True)
class Gait:
    """Free movement's speeds, in hundredths of a cell a second."""

    walk: int
    run: int


@frozen(kw_only=True)
class Place:
    """An anchor of a scene: where the game starts, or where a portal leads."""

    scene: str
    anchor: str


@frozen(kw_only=True)
class Seat:
    orientation: Literal[0, 90, 180, 270]
    depth: Annotated[int, Range(0)]
    player_sprite: Visual
    table: str | None = None


@frozen(kw_only=True)
class Entity:
    """A person, thing or portal. An NPC's file supplies `name`, `character` and `movable`."""

    id: str
    position: Tile
    name: str = ""
    character: Character | None = None
    sprite: Visual | None = None
    movable: bool | None = None
    interaction_offsets: tuple[Tile, ...] | None = None
    portal: Place | None = None
    portal_tiles: Annotated[tuple[Tile, ...], NOT_EMPTY] | None = None
    seat: Seat | None = None
    seated_on: str | None = None
    chest: Chest | None = None
    look: EntityLook | None = None

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return self.portal_tiles or (self.position,)


@frozen(kw_only=True, eq=False)
class Scene:
    id: str
    name: str
    map: Map
    anchors: Mapping[str, Tile]
    entities: tuple[Entity, ...]
    look: SceneLook | None = None
    land: Site | None = None

    @cached_property
    def portal_at(self) -> Mapping[Tile, Entity]:
        return {tile: entity for entity in self.entities if entity.portal for tile in entity.tiles}

    @cached_property
    def placed_at(self) -> Mapping[Tile, Entity]:
        """Who starts on each tile. Of a seat and its guest, it is the seat."""
        return {entity.position: entity for entity in self.entities if not entity.seated_on}

    @cached_property
    def anchor_tiles(self) -> frozenset[Tile]:
        return frozenset(self.anchors.values())

    @cached_property
    def fixed_tiles(self) -> frozenset[Tile]:
        """Where something starts that never moves. People plan their way round these."""
        return frozenset(entity.position for entity in self.entities if not entity.movable)

    def is_open(self, tile: Tile) -> bool:
        return self.map.is_floor(tile) and tile not in self.fixed_tiles

    def open_beside(self, tile: Tile) -> list[Tile]:
        """The tiles beside one where somebody may stay."""
        spare = (to for to in self.map.exits(tile) if self.is_open(to))
        return [to for to in spare if to not in self.anchor_tiles and to not in self.portal_at]
