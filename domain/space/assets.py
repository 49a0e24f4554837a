"""A pack's own models, textures and effects. No rule reads them, and no save holds their files."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from domain.shapes import ModelPath, Range, TexturePath
from domain.space.effects import Effect, Point
from domain.space.look import Colour, Scale, SolidKind
from domain.space.sounds import Sounds


@frozen(kw_only=True)
class ModelAsset:
    file: ModelPath | None = None
    """Left out, the stand-in is always drawn."""
    scale: Scale = 1.0
    """Metres in one of the file's units."""
    up: Literal["y", "z"] = "y"
    """The file's upward axis."""
    box: tuple[Point, Point] | None = None
    """The stand-in's lowest and highest corner, in metres east, north and up."""
    stand_in: Literal["box", SolidKind] = "box"
    """What is drawn when the file cannot be had."""
    colour: Colour | None = None
    """Of the stand-in."""
    shadow: bool = True

    def problem(self) -> str | None:
        if self.box and any(low > high for low, high in zip(*self.box, strict=True)):
            return 'the first corner of "box" is the lower along every axis'
        return None if self.scale else '"scale" must be above 0'


@frozen(kw_only=True)
class TileTexture:
    texture: TexturePath
    metres: Annotated[float, Range(1, 1024)] = 4.0
    """From one repeat to the next."""


@frozen(kw_only=True, eq=False)
class Catalogue:
    models: Mapping[str, ModelAsset] = field(factory=dict)
    effects: Mapping[str, Effect] = field(factory=dict)
    textures: tuple[TexturePath, ...] = ()
    """Any other pictures that the pack draws, so that `check` reads them."""
    things: Mapping[str, str] = field(factory=dict)
    """By a kind of thing on the land, the model that draws it."""
    tiles: Mapping[str, TileTexture] = field(factory=dict)
    """By a kind of tile on the land."""
    sounds: Sounds = field(factory=Sounds)


@frozen(kw_only=True, eq=False)
class Assets(Catalogue):
    key: str
    """A hash of the pack's other files, by which its folder is found again."""
    manifest: bytes
