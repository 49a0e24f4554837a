"""A plain, read-only description of one frame. It holds nothing of Panda3D."""

from attrs import frozen

from domain.space.definitions import Entity, Scene


@frozen
class Figure:
    """Someone or something on stage. Positions are in map cells, whose centres are at halves."""

    key: str
    """The cell that this is drawn from."""
    entity: Entity | None
    """None for the player."""
    x: float
    y: float
    facing: int
    """Degrees: right 0, down 90, left 180, up 270."""
    speed: float
    """Map cells a second; 0 when standing."""
    talking: bool = False


@frozen
class Marker:
    """The quest marker, over an entity or a portal of this scene."""

    entity_id: str
    symbol: str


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
