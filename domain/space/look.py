"""How scenes and entities are drawn. No rule reads any of it, so it may hold reals."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from attrs import frozen

from domain.shapes import MAX_MAP_SIDE, ImagePath, PackPath, Pattern, Range, Tile
from domain.space.sounds import AmbientSound

TILE_PX = 32

_Side = Annotated[int, Range(1, 2048)]
_Share = Annotated[float, Range(0, 1)]
_Shift = Annotated[int, Range(-2048, 2048)]
_Layer = tuple[tuple[Annotated[int, Range(-1)], ...], ...]


@frozen(kw_only=True)
class Visual:
    """A picture, measured in pixels. Everwhen never opens it: its name says what to build."""

    image: ImagePath
    size: tuple[_Side, _Side] | None = None
    anchor: tuple[_Share, _Share] = (0.0, 0.0)
    offset: tuple[_Shift, _Shift] = (0, 0)


@frozen(kw_only=True)
class Art(Visual):
    position: tuple[int, int]
    depth: Annotated[int, Range(-1)]


@frozen(kw_only=True)
class AnimatedSprite:
    x: int
    y: int
    w: Annotated[int, Range(1)]
    h: Annotated[int, Range(1)]
    layer: int
    sheet: str
    animation: str


@frozen(kw_only=True)
class SpriteSheet:
    frames: Mapping[str, Any]
    animations: Mapping[str, Any]
    meta: Mapping[str, Any]


@frozen(kw_only=True)
class AnimationSheet:
    image: str
    spritesheet: SpriteSheet | PackPath


@frozen(kw_only=True)
class TileArt:
    """A tiled map's `render` key. It is checked, and not drawn."""

    tile_set_url: str
    tile_set_dim_x: Annotated[int, Range(32, 8192)]
    tile_set_dim_y: Annotated[int, Range(32, 8192)]
    tile_dim: Literal[32]
    bg_tiles: Annotated[tuple[_Layer, ...], Range(1, 8)]
    object_tiles: Annotated[tuple[_Layer, ...], Range(0, 8)]
    animated_sprites: tuple[AnimatedSprite, ...]
    animation_sheets: Mapping[str, AnimationSheet]
    matrix_order: Literal["yx", "xy"] = "xy"


ThemeName = Literal[
    "home", "kitchen", "clinic", "workshop", "works", "archive", "office", "hall", "lounge",
    "gallery", "garden", "tavern", "clockshop", "belfry", "village", "cottage", "smithy", "barn",
    "bakehouse", "apothecary", "chapel",
]  # fmt: skip
FlatKind = Literal["rug", "paving", "jetty", "flowers", "gate", "quay"]
"""The kinds that can be walked over, or under."""
BuildingKind = Literal[
    "house", "shop", "inn", "cottage", "lodge", "cabin", "townhouse", "bakery", "apothecary",
    "smithy", "barn", "warehouse", "boathouse", "windmill", "tower", "chapel", "townhall",
    "observatory", "watchtower", "lighthouse",
]  # fmt: skip
Emblem = Literal["clock", "mug", "hammer", "flask", "loaf", "hat", "fish", "books"]
SolidKind = Literal[
    "bed", "table", "desk", "workbench", "counter", "sink", "stove", "chair", "stool", "sofa",
    "bench", "cabinet", "bookshelf", "shelves", "locker", "crate", "barrel", "chest", "plant",
    "lamp", "terminal", "machine", "pedestal", "statue", "fireplace", "clock", "clockwork", "bell",
    "tree", "pine", "bush", "lamppost", "fountain", "stall", "fence", "boat",
    "books", "papers", "cup", "bottle", "tool", "crystal", "hourglass", "sign", "rock",
    "anvil", "forge", "oven", "loaves", "cauldron", "rack", "mannequin", "loom", "sacks", "hay",
    "millstone", "altar", "telescope", "nets", "well", "wall", "crops", "haystack", "cart", "logs",
    "washing", "grave", "signpost", "sundial",
]  # fmt: skip
Colour = Annotated[str, Pattern(r"#[0-9a-fA-F]{6}", "a colour like #a8503a")]
_Extent = Annotated[int, Range(1, MAX_MAP_SIDE)]
MAX_SOLID_SIDE = 32
MIN_BUILDING_SIDE = 5


@frozen(kw_only=True)
class Prop:
    """Scenery that fills `size` map cells, to the right of `tile` and down from it."""

    kind: Literal[SolidKind, FlatKind, BuildingKind]
    tile: Tile
    size: tuple[_Extent, _Extent] = (1, 1)
    facing: Literal[0, 90, 180, 270] = 90
    colour: Colour | None = None
    runs_when: str | None = None
    """For a tower, a variable. While it is true, the clock's hands show the story's time."""
    emblem: Emblem | None = None
    """For a building, the sign that hangs by its door."""


Scale = Annotated[float, Range(0, 10_000)]
_Degrees = Annotated[float, Range(-3600, 3600)]
_Far = Annotated[float, Range(-(2**30), 2**30)]


@frozen(kw_only=True)
class Placement:
    """One of the pack's models or effects, anywhere in a scene. It blocks nothing."""

    id: str
    at: tuple[_Far, _Far]
    """In map cells, whose centres are at halves."""
    z: _Far | None = None
    """Metres above the town's level. Left out, it stands on the ground."""
    lift: _Far = 0.0
    """Metres more."""
    facing: _Degrees = 90.0
    """The heading of a model's front: right 0, down 90."""
    lean: tuple[_Degrees, _Degrees] = (0.0, 0.0)
    """Once it faces that way: degrees about the east axis, then about the north, right-handed."""
    scale: Scale = 1.0

    def problem(self) -> str | None:
        return None if self.scale else '"scale" must be above 0'


@frozen(kw_only=True)
class SceneLook:
    """Our own packs' `look` key on a scene."""

    theme: ThemeName | None = None
    props: tuple[Prop, ...] = ()
    models: tuple[Placement, ...] = ()
    effects: tuple[Placement, ...] = ()
    sounds: Annotated[tuple[AmbientSound, ...], Range(0, 10_000)] = ()
    shore: _Extent | None = None
    """In a village, the first column of the lake, which runs on to the right."""


@frozen(kw_only=True)
class EntityLook:
    """Our own packs' `look` key on an entity: a model for a person, or a kind for a thing."""

    model: str | None = None
    """The id of a model. Left out, it is the entity's own id, if a model has that."""
    asset: str | None = None
    """The id of a glTF or OBJ model among the pack's assets, which draws it."""
    kind: SolidKind | None = None
    colour: Colour | None = None
    tile: Tile | None = None
    """With `size`, the cells that a large thing fills, as for a prop."""
    size: tuple[_Extent, _Extent] = (1, 1)
