"""Tiles, things, recipes and templates, as a pack defines them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from attrs import frozen

from domain.land.site import FAR
from domain.shapes import NOT_EMPTY, Range
from domain.space.look import Colour
from domain.story.definitions import Reward
from domain.things.definitions import Stack

MAX_KINDS = 200
"""Of tiles, and of things."""
MAX_BLOCKS = 8
MAX_HEAT_RADIUS = 8

_Percent = Annotated[int, Range(0, 100)]
_Metres = Annotated[int, Range(-FAR, FAR)]

TileLook = Literal[
    "grass", "moss", "soil", "pit", "path", "paving", "sand", "rock", "snow", "water"
]
ThingLook = Literal[
    "great-tree", "pine", "maple", "aspen", "stump", "boulder", "stones", "sticks", "lupine",
    "coneflower", "sagebrush", "fern", "reeds", "mushrooms", "berry-bush", "bush", "bramble",
    "shrine", "spent-shrine", "marker", "campfire", "soil-block", "wood-block", "stone-block",
    "door",
]  # fmt: skip


@frozen(kw_only=True)
class Life:
    """It can be worn down by work, a blow at a time."""

    points: Annotated[int, Range(1, 10_000)]
    verb: Literal["fell", "mine", "dig", "gather", "break"]
    tool: str | None = None
    """The kind of tool that helps. Without one, a blow takes one point."""
    needs_tool: bool = False
    drops: tuple[Stack, ...] = ()
    leaves: str | None = None
    """The thing that is left, or for a tile, the tile that it becomes."""

    def problem(self) -> str | None:
        return '"needsTool" goes with "tool"' if self.needs_tool and not self.tool else None


@frozen(kw_only=True)
class Interactable:
    verb: str
    """As the prompt shows it, such as "Drink"."""
    effects: tuple[Reward, ...]
    becomes: str | None = None
    """The thing, or the tile, that it then turns into."""


@frozen(kw_only=True)
class TileKind:
    id: str
    name: str
    look: TileLook
    colour: Colour
    walkable: bool = True
    pace: Annotated[int, Range(10, 200)] = 100
    """Per cent of the player's speed."""
    on_enter: tuple[Reward, ...] = ()
    """Given on coming from a tile of another kind."""
    on_step: tuple[Reward, ...] = ()
    interactable: Interactable | None = None
    life: Life | None = None
    """With it, the tile can be dug."""


@frozen(kw_only=True)
class Collision:
    size: Annotated[int, Range(10, 100)] = 100
    """The side of its box, in per cent of a cell."""
    height: Annotated[int, Range(1, 99)] = 99
    """In blocks, of half a cell each. A jump clears one, and three hide what is behind."""


@frozen(kw_only=True)
class Heat:
    degrees: Annotated[int, Range(1, 200)]
    """Added at the source. It falls to nothing just past the radius."""
    radius: Annotated[int, Range(1, MAX_HEAT_RADIUS)]


@frozen(kw_only=True)
class Block:
    """It can be built, from one of an item. Its integrity is its life."""

    item: str
    stable_height: Annotated[int, Range(1, MAX_BLOCKS)]
    """No stack that holds it may be higher."""


@frozen(kw_only=True)
class Thing:
    """Whatever stands on the land. Each optional key is a component."""

    id: str
    name: str
    look: ThingLook
    collision: Collision | None = None
    life: Life | None = None
    interactable: Interactable | None = None
    heat: Heat | None = None
    block: Block | None = None
    canopy: bool = False
    """It grows no closer than two cells to another that has one."""
    on_step: tuple[Reward, ...] = ()

    def problem(self) -> str | None:
        if self.block and not self.life:
            return 'a "block" needs "life", which is its integrity'
        if self.block and self.block.stable_height > 1 and self.collision != Collision(height=1):
            return 'a block that stacks needs "collision": {"height": 1}'
        return None


@frozen(kw_only=True)
class Tool:
    """It is used by being carried."""

    item: str
    kind: str
    power: Annotated[int, Range(1, 10_000)]
    """The points of life that a blow takes."""


@frozen(kw_only=True)
class Recipe:
    id: str
    takes: Annotated[tuple[Stack, ...], Range(1, 8)]
    gives: Stack
    needs_fire: bool = False


@frozen(kw_only=True)
class Grounds:
    """The tile for each sort of place."""

    meadow: str
    forest: str
    shore: str
    shallows: str
    deep: str
    slope: str
    cliff: str
    peak: str


@frozen(kw_only=True)
class Growth:
    thing: str
    on: Annotated[tuple[str, ...], NOT_EMPTY]
    """Tiles."""
    density: Annotated[int, Range(1, 10_000)]
    """In 10,000 places. For a thing with a canopy, one cell in nine is a place."""
    groves: bool = False
    """It is thick in some parts and absent from others."""
    lowest: _Metres = -FAR
    highest: _Metres = FAR

    def problem(self) -> str | None:
        return '"lowest" is above "highest"' if self.lowest > self.highest else None


@frozen(kw_only=True)
class Template:
    id: str
    name: str
    hills: Annotated[int, Range(0, 60)]
    """Metres."""
    mountains: Annotated[int, Range(0, 400)]
    """Metres."""
    highlands: _Percent
    """About how much of the land is mountains."""
    lakes: _Percent
    forest: _Percent
    rivers: Annotated[int, Range(0, 40)]
    """About how many cells wide."""
    snow_line: _Metres
    grounds: Grounds
    growth: Annotated[tuple[Growth, ...], Range(0, MAX_KINDS)] = ()


@frozen(kw_only=True, eq=False)
class Land:
    tiles: Annotated[tuple[TileKind, ...], Range(1, MAX_KINDS)]
    things: Annotated[tuple[Thing, ...], Range(0, MAX_KINDS)] = ()
    tools: tuple[Tool, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    templates: tuple[Template, ...] = ()

    @cached_property
    def tile_numbers(self) -> Mapping[str, int]:
        return {kind.id: number for number, kind in enumerate(self.tiles)}

    @cached_property
    def thing_numbers(self) -> Mapping[str, int]:
        """From 1, since 0 stands for none."""
        return {thing.id: number for number, thing in enumerate(self.things, 1)}

    def tile(self, id_: str) -> TileKind:
        return self.tiles[self.tile_numbers[id_]]

    def thing(self, id_: str) -> Thing:
        return self.things[self.thing_numbers[id_] - 1]

    def template(self, id_: str | None) -> Template | None:
        return next((template for template in self.templates if template.id == id_), None)
