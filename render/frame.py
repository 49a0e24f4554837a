"""A plain, read-only description of one frame. It holds nothing of Panda3D."""

from collections.abc import Mapping
from math import floor
from typing import NamedTuple

from attrs import field, frozen

from domain.land.terrain import Terrain
from domain.space.assets import Assets
from domain.space.definitions import Entity, Scene
from domain.space.models import Model
from render.fight.frame import Fight
from render.missiles.frame import Flight


def eased(gone: float, length: float) -> float:
    """From 0 to 1 over a length of time, slowly at each end."""
    share = min(max(gone / length, 0), 1) if length else 1
    return share * share * (3 - 2 * share)


@frozen
class Garment:
    slot: str
    image: str
    colour: str | None


class Act(NamedTuple):
    """Something that a figure does once, such as a jump or a swing."""

    clip: str
    ms: float
    """Since it began."""
    phases: tuple[float, float, float]
    """The milliseconds of its wind-up, its stroke and its recovery."""


@frozen(slots=False)  # Three times as quick to make, and a crowd has hundreds in each frame.
class Figure:
    """Someone or something on stage. Positions are in map cells, whose centres are at halves."""

    key: str
    """The cell that this is drawn from."""
    entity: Entity | None
    """None for the player and for monsters."""
    x: float
    y: float
    facing: int
    """Degrees: right 0, down 90, left 180, up 270, or any between."""
    speed: float
    """Map cells a second; 0 when standing."""
    talking: bool = False
    pose: str = ""
    """`sit`, `eat` (which is seated), `work`, `carry`, `play`, `lie`, or none."""
    worn: tuple[Garment, ...] = ()
    mute: bool = False
    """A seat or a tavern's table with nothing to say, which needs no name over it."""
    z: float = 0
    """Of its feet, in map cells above the town's level."""
    act: Act | None = None
    model: str = ""
    """A monster's. People wear what their entity or the player's model says."""
    rank: int = 0
    """1 for an elite. For a boss, its phase, from 1."""
    flash: float = 0
    """How white a hit has turned it, from 0 to 1."""
    ailment: str = ""
    """`chill`, `burn`, `poison`, or none."""
    fade: float = 0
    """How much of a corpse has dissolved, from 0 to 1."""
    held_ms: float | None = None
    """In hit-stop, the time at which its pose stands still."""


@frozen
class Setting:
    """What lies on a table before one of its seats."""

    table: str
    seat: str
    state: str
    """That of the seat's cover."""
    dish: int
    """Its place in the menu."""


@frozen
class Pile:
    """Items on the ground. Those of one map cell are numbered from 0."""

    tile: tuple[int, int]
    number: int
    colour: str | None


class Climate(NamedTuple):
    """The weather out of doors. What has no unit is from 0 to 1."""

    year: float = 0.375
    """How much of it has gone by since spring began."""
    temperature: float = 18
    """In degrees Celsius."""
    wind: tuple[float, float] = (1.9, 0.7)
    """Metres a second, along the map's axes."""
    humidity: float = 0.5
    cloud: float = 0.2
    fog: float = 0
    rain: float = 0
    snow: float = 0
    wetness: float = 0
    """Of the ground."""
    snow_cover: float = 0


FAIR = Climate()


class Vitals(NamedTuple):
    health: float
    """In points."""
    most_health: float
    needs: Mapping[str, float]
    """Food, water and energy, from 0 to 1."""
    temperature: float
    """Of the chest."""
    ailments: tuple[str, ...]
    signs: tuple[str, ...]


class Aim(NamedTuple):
    """A cutscene's camera: the place that it looks at, and its offsets as in a `View`."""

    x: float
    y: float
    yaw: float = 0
    pitch: float = 0
    zoom: float = 0
    grip: float = 1
    """At 1 the place is in the middle. At 0 it is framed as the game's own camera would."""

    def towards(self, other: "Aim", share: float) -> "Aim":
        return Aim(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


@frozen
class Marker:
    """The quest marker, over an entity or a portal of this scene."""

    entity_id: str
    symbol: str


class Waypoint(NamedTuple):
    """A quest's goal out in the land, in map cells."""

    id: str
    name: str
    x: float
    y: float
    z: float
    metres: int
    """From the player."""


@frozen
class Option:
    id: str
    text: str
    needs_hours: bool


@frozen
class Conversation:
    speaker: str
    line: str
    options: tuple[Option, ...]
    revision: int


@frozen
class Objective:
    """The current step of an active task."""

    title: str
    text: str
    count: int
    goal: int


@frozen
class Frame:
    scene: Scene
    """The player's, unless a cutscene has cut to another."""
    time_ms: int
    story_seconds: float
    """Story time, with the part of the current tick that has gone by."""
    life_seconds: float
    player: Figure
    figures: tuple[Figure, ...]
    """The entities in the scene, portals aside."""
    locked: frozenset[str]
    """The ids of this scene's portals that would not let the player through."""
    markers: tuple[Marker, ...]
    in_reach: str | None
    """The entity that the talk key would address."""
    conversation: Conversation | None
    objectives: tuple[Objective, ...]
    settings: tuple[Setting, ...] = ()
    piles: tuple[Pile, ...] = ()
    waypoints: tuple[Waypoint, ...] = ()
    running: frozenset[str] = frozenset()
    """Those of the scene's `runsWhen` variables that are true."""
    aim: Aim | None = None
    player_here: bool = True
    assets: Assets | None = None
    land: Terrain | None = field(default=None, eq=False)
    """A read-only view of the ground, in a scene that has land."""
    climate: Climate = FAIR
    missiles: Flight | None = field(default=None, repr=False)
    vitals: Vitals | None = None
    fight: Fight | None = None
    models: Mapping[str, Model] = field(factory=dict, eq=False, repr=False)

    @property
    def in_the_wilds(self) -> bool:
        """Off the town's map, on the land around it."""
        return bool(self.land and self.land.is_wild((floor(self.player.x), floor(self.player.y))))
