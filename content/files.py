"""The shape of each kind of pack file."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from domain.clock.definitions import ClockRules
from domain.shapes import NOT_EMPTY, ImagePath, PackPath, Range, Tile
from domain.space.definitions import Character, Entity, Map, Place
from domain.space.look import SceneLook
from domain.story.definitions import Interaction, Task
from domain.things.definitions import Clue, Item

MANIFEST = "manifest.json"

_Paths = Annotated[tuple[PackPath, ...], NOT_EMPTY]


@frozen(kw_only=True)
class _File:
    schema_version: Literal["1.0"]
    content_version: str


@frozen(kw_only=True)
class Manifest(_File):
    start: Place
    scenes: _Paths
    stories: _Paths
    npcs: _Paths | None = None
    title: str = "Everwhen"
    step_ms: Annotated[int, Range(2, 60_000)] = 160


@frozen(kw_only=True)
class MapSource:
    source: PackPath


@frozen(kw_only=True)
class SceneFile(_File):
    id: str
    name: str
    map: Map | MapSource
    anchors: Mapping[str, Tile]
    entities: tuple[Entity, ...]
    look: SceneLook | None = None


@frozen(kw_only=True)
class StoryFile(_File):
    id: str
    vars: Mapping[str, bool]
    interactions: Mapping[str, Interaction]
    tasks: tuple[Task, ...] = ()
    items: tuple[Item, ...] = ()
    clues: tuple[Clue, ...] = ()
    clock: ClockRules | None = None


@frozen(kw_only=True)
class Abilities:
    movement: Literal[True] | None = None
    dialogue: Literal[True] | None = None


@frozen(kw_only=True)
class NpcFile(_File):
    id: str
    name: str
    character: Character
    abilities: Abilities
    image: ImagePath | None = None
