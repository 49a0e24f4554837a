"""How scenes and entities are drawn. No rule reads any of it, so it may hold reals."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from attrs import frozen

from domain.shapes import ImagePath, PackPath, Range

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


@frozen(kw_only=True)
class SceneLook:
    """Our own packs' `look` key on a scene."""


@frozen(kw_only=True)
class EntityLook:
    """Our own packs' `look` key on an entity."""
