"""A surveyed land as a pack describes it. No rule reads the reals: they are for the picture.

Places are in tiles from the survey's north-west corner, east and south, and other lengths are in
metres.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from domain.shapes import Pattern, Range, TexturePath, Tile
from domain.space.look import Colour
from domain.space.sounds import AmbientSound

CHUNK = 256
"""Tiles along a side."""
MAX_CHUNKS = 256
MAX_LAYERS = 255
MAX_FAR = 10**6
MAX_FLOORS = 50_000
MAX_FLOOR_SPAN = 128
"""Tiles across one triangle."""

_GridPath = Annotated[
    str, Pattern(r"[A-Za-z0-9_-]{1,100}/[A-Za-z0-9_-]{1,100}\.png", "a path like folder/name.png")
]
_ChunkName = Annotated[str, Pattern(r"[0-9]{1,3},[0-9]{1,3}", "a column and a row, like 0,2")]
_Real = Annotated[float, Range(-MAX_FAR, MAX_FAR)]
_Length = Annotated[float, Range(0, MAX_FAR)]
_Factor = Annotated[float, Range(0, 16)]
_Light = tuple[_Factor, _Factor, _Factor]
_Hundredths = Annotated[int, Range(-100 * MAX_FAR, 100 * MAX_FAR)]
Corner = tuple[_Hundredths, _Hundredths, _Hundredths]
"""East, south and up, in hundredths of a tile."""
Floor = tuple[Corner, Corner, Corner]
Grain = Literal["soil", "grass", "rock", "sand", "paving"]
Face = Literal["north", "east", "south", "west", "up", "down"]


def is_modest(floor: Floor) -> bool:
    return all(max(axis) - min(axis) <= 100 * MAX_FLOOR_SPAN for axis in zip(*floor, strict=True))


def chunk_name(chunk: Tile) -> str:
    return f"{chunk[0]},{chunk[1]}"


@frozen(kw_only=True)
class Layer:
    """One kind of ground."""

    number: Annotated[int, Range(1, MAX_LAYERS)]
    """Its value in the picture of layers. A higher one is painted over a lower."""
    colour: Colour
    """With `grain`, what is drawn when there is no texture."""
    grain: Grain = "soil"
    texture: TexturePath | None = None
    repeats: tuple[_Real, _Real] = (0.125, 0.125)
    """In a metre."""
    offset: tuple[_Real, _Real] = (0, 0)


@frozen(kw_only=True)
class Fog:
    colour: Colour
    near: _Length = 0
    far: _Length = 0
    density: _Length = 0
    """In a metre. Above 0, the fog is exponential, and not linear from `near` to `far`."""

    def problem(self) -> str | None:
        return None if self.density or self.far > self.near else '"far" must be beyond "near"'


@frozen(kw_only=True)
class Clouds:
    texture: TexturePath | None = None
    """Left out, our own are drawn."""
    span: tuple[_Real, _Real] = (1000, 1000)
    height: _Length = 300
    drift: tuple[_Real, _Real] = (0.001, 0.001)
    """Spans a second."""
    colour: Colour = "#000000"
    """Added to the texture's."""


@frozen(kw_only=True)
class Atmosphere:
    """The light of a surveyed land, which is the same at every hour."""

    sun_way: tuple[_Real, _Real, _Real] = (-0.5, -0.5, 0.7)
    """Towards the sun: east, north and up."""
    sun: _Light = (0.55, 0.5, 0.42)
    ambient: _Light = (0.58, 0.62, 0.68)
    """This and `sun` multiply a texture's colour, as that is stored."""
    fog: Fog | None = None
    upper: Annotated[tuple[tuple[Colour, Colour], ...], Range(1, 64)] = (("#3f78c8", "#c4dcf0"),)
    """The sky's equal bands from the top to the horizon, each with its top and bottom colour."""
    lower: Annotated[tuple[tuple[Colour, Colour], ...], Range(0, 64)] = ()
    faces: Mapping[Face, TexturePath] | None = None
    """Pictures of the sky, which cover the bands."""
    clouds: Clouds | None = None


@frozen(kw_only=True)
class Tree:
    look: Literal["great-tree", "pine", "maple", "aspen"]
    at: tuple[_Real, _Real, _Real]
    height: Annotated[float, Range(1, 100)] = 10


@frozen(kw_only=True)
class SurveyPlan:
    chunks: tuple[Annotated[int, Range(1, MAX_CHUNKS)], Annotated[int, Range(1, MAX_CHUNKS)]]
    """Columns and rows."""
    step: Annotated[int, Range(1, 100_000)] = 5000
    """Millionths of a tile in one step of the heights."""
    datum: Annotated[int, Range(0, 65_535)] = 0
    """The height, in steps, that is level 0."""
    # These four pictures are the pack's source, and so are in a save.
    heights: _GridPath
    """16 bits for each vertex. They are two tiles apart."""
    attributes: _GridPath
    """8 bits for each tile: see `domain.land.survey`."""
    ground: _GridPath
    """8 bits for each tile: the number of its layer."""
    water: _GridPath | None = None
    """16 bits for each cell of four tiles: the height of the surface, or 0 for none."""
    floors: tuple[Floor, ...] = ()
    """Triangles of bridges, stairs and the like, which carry whoever is below them."""
    layers: Annotated[tuple[Layer, ...], Range(0, MAX_LAYERS)] = ()
    visible: bool = True
    """Whether the ground is drawn."""
    shadows: Mapping[_ChunkName, TexturePath] | None = None
    """Baked shadows, by chunk."""
    minimaps: Mapping[_ChunkName, TexturePath] | None = None
    ripples: Annotated[tuple[TexturePath, ...], Range(0, 64)] = ()
    """Frames of the water's surface."""
    atmosphere: Atmosphere = Atmosphere()
    trees: tuple[Tree, ...] = ()
    sounds: tuple[AmbientSound, ...] = ()

    def problem(self) -> str | None:
        if self.chunks[0] * self.chunks[1] > MAX_CHUNKS:
            return f"a survey may have at most {MAX_CHUNKS} chunks"
        if len(self.floors) > MAX_FLOORS or not all(map(is_modest, self.floors)):
            return f"the limit is {MAX_FLOORS:,} floors, each at most {MAX_FLOOR_SPAN} tiles across"
        return None
