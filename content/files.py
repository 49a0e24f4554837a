"""The shape of each kind of pack file."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import asdict, frozen

from domain.body.definitions import Survival
from domain.climate.definitions import ClimateRules
from domain.clock.definitions import ClockRules
from domain.land.definitions import Land
from domain.land.site import Site
from domain.land.survey_definitions import SurveyPlan
from domain.missiles.definitions import SpellTables
from domain.people.definitions import Performance, Schedule, Service, Stop, Teaching
from domain.shapes import (
    NOT_EMPTY,
    ImagePath,
    PackPath,
    Pattern,
    Range,
    TablePath,
    Tile,
    file_pattern,
)
from domain.space.assets import Catalogue
from domain.space.definitions import Character, Entity, Map, Place
from domain.space.look import Colour, SceneLook
from domain.space.models import Model
from domain.story.cues import Cutscene
from domain.story.definitions import Interaction, Task
from domain.story.hints import Hint
from domain.things.definitions import (
    MAX_STACK,
    BagSlots,
    Clue,
    Item,
    LifeSeconds,
    Shop,
    Starter,
    Wear,
)

MANIFEST = "manifest.json"

_Paths = Annotated[tuple[PackPath, ...], NOT_EMPTY]
_Speed = Annotated[int, Range(50, 3000)]
Language = Annotated[
    str, Pattern(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}", "a language like en, ja or zh-CN")
]


TranslationPath = Annotated[str, file_pattern("json|tsv|csv", "folder/name.json, .tsv or .csv")]
MapPath = Annotated[str, file_pattern("json|tmx|tmj", "folder/name.json, .tmx or .tmj")]


@frozen(kw_only=True, slots=False)
class _File:
    schema_version: Literal["1.0"]
    content_version: str


_Tables = tuple[TablePath, ...]


@frozen(kw_only=True)
class CombatFiles:
    """The tables of fighting and of monsters."""

    player: str
    """The row of `fighters` that the player is."""
    fighters: Annotated[tuple[TablePath, ...], NOT_EMPTY]
    actions: _Tables = ()
    weapons: _Tables = ()
    armour: _Tables = ()
    affixes: _Tables = ()
    traits: _Tables = ()
    drops: _Tables = ()
    phases: _Tables = ()
    spawns: _Tables = ()
    placements: _Tables = ()
    revive_seconds: Annotated[int, Range(1, 3600)] | None = None
    """In a pack without survival, a fallen player gets up after so many real seconds."""


@frozen(kw_only=True)
class Manifest(_File):
    start: Place
    scenes: Annotated[tuple[MapPath, ...], NOT_EMPTY]
    stories: _Paths
    npcs: _Paths | None = None
    items: Annotated[tuple[TablePath, ...], NOT_EMPTY] | None = None
    spells: SpellTables | None = None
    """The tables of spells, and of the missiles that they are made of."""
    models: _Paths | None = None
    """Files that say how people and monsters look."""
    assets: PackPath | None = None
    """The catalogue of the pack's own glTF and OBJ models, textures and effects."""
    combat: CombatFiles | None = None
    title: str = "Everwhen"
    step_ms: Annotated[int, Range(2, 60_000)] = 160
    land: PackPath | None = None
    """The file of tiles, things, recipes and templates, for a scene that has `land`."""
    movement: Literal["grid", "free"] = "grid"
    """With "free", the player can also walk on any heading, and jump."""
    walk_speed: _Speed = 340
    run_speed: _Speed = 640
    language: Language = "en"
    """That of the pack's own text."""
    translations: Mapping[Language, TranslationPath] | None = None
    """By language, a file of the lines in it. `everwhen lines` writes one to fill in."""


@frozen(kw_only=True)
class AssetsFile(Catalogue, _File):
    """The models, textures and effects in a pack's folder."""


@frozen(kw_only=True)
class MapSource:
    source: MapPath


@frozen(kw_only=True)
class MapSurvey:
    survey: PackPath
    """The plan of a surveyed land, all of which is the map."""


@frozen(kw_only=True)
class SurveyFile(SurveyPlan, _File):
    """Ground of measured heights, with its layers, water and air."""


@frozen(kw_only=True)
class SceneFile(_File):
    id: str
    name: str
    map: Map | MapSource | MapSurvey
    anchors: Mapping[str, Tile]
    entities: tuple[Entity, ...]
    look: SceneLook | None = None
    land: Site | None = None
    """With it, endless land lies around the map. One scene may have it."""


@frozen(kw_only=True, eq=False)
class LandFile(Land):
    schema_version: Literal["1.0"]
    content_version: str


@frozen(kw_only=True)
class StoryFile(_File):
    id: str
    vars: Mapping[str, bool | int]
    interactions: Mapping[str, Interaction]
    tasks: tuple[Task, ...] = ()
    items: tuple[Item, ...] = ()
    clues: tuple[Clue, ...] = ()
    clock: ClockRules | None = None
    climate: ClimateRules | None = None
    survival: Survival | None = None
    shops: Mapping[str, Shop] | None = None
    schedules: Mapping[str, Schedule] | None = None
    starters: tuple[Starter, ...] = ()
    cutscenes: tuple[Cutscene, ...] = ()
    hints: tuple[Hint, ...] = ()


@frozen(kw_only=True)
class Abilities:
    movement: Literal[True] | None = None
    dialogue: Literal[True] | None = None
    shop: Shop | None = None
    schedule: Schedule | None = None
    routine: Annotated[tuple[Stop, ...], NOT_EMPTY] | None = None
    service: Service | None = None
    performance: Performance | None = None
    teaching: Teaching | None = None

    def problem(self) -> str | None:
        has_day = self.routine or self.service or self.performance
        if has_day and self.schedule:
            return 'a "schedule" goes with no routine, service or performance'
        if has_day and not self.movement:
            return 'a routine, a service or a performance needs "movement": true'
        if self.service and self.performance and not self.routine:
            return 'with both a service and a performance, a "routine" must say when to do which'
        return None


@frozen(kw_only=True)
class NpcFile(_File):
    id: str
    name: str
    character: Character
    abilities: Abilities
    image: ImagePath | None = None


@frozen(kw_only=True)
class ModelFile(_File):
    models: Mapping[str, Model]
    """By id. An entity wears the model that has its id, and the player wears `player`."""


@frozen(kw_only=True)
class ItemRow:
    """A row of a table of items."""

    id: str
    name: str
    description: str
    category: str = "Goods"
    quality: str = "Common"
    icon: Annotated[str, Pattern(r"[a-z0-9-]{1,100}", "a word like bread")] = "parcel"
    colour: Colour | None = None
    stack_limit: Annotated[int, Range(1, MAX_STACK)] | None = None
    """Left out, it is 1 for what is worn, and otherwise 99."""
    wear: Wear | None = None
    slots: BagSlots = 0
    life_seconds: LifeSeconds | None = None

    def item(self) -> Item:
        fields = asdict(self)
        fields["stack_limit"] = self.stack_limit or (1 if self.wear else 99)
        return Item(image=f"assets/items/{fields.pop('icon')}.png", **fields)
