"""A fight in one frame. Places are in map cells, and times in the world's milliseconds."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from render.frame import Figure

Point = tuple[float, float]


class Mind(NamedTuple):
    state: str
    path: tuple[Point, ...]
    sight: float
    field_of_view: int
    hearing: float
    goal: Point | None
    """Where it knows or last knew its foe to be, or where it is strolling to."""
    home: Point
    sees: bool


class Combatant(NamedTuple):
    """A monster. Health and poise go from 0 to 1."""

    figure: "Figure"
    name: str
    rank: str
    health: float
    poise: float
    radius: float
    alive: bool
    mind: Mind | None


class Hit(NamedTuple):
    time_ms: int
    x: float
    y: float
    z: float
    """Of the ground there."""
    heading: int
    amount: float
    """In points."""
    element: str
    kind: str
    """`hit`, `critical`, `guarded`, `perfect`, `executed` or `dodged`."""
    on_player: bool
    shake: float


class Windup(NamedTuple):
    """The ground that an action is about to hit."""

    x: float
    y: float
    z: float
    facing: int
    shape: str
    reach: float
    inner: float
    width: float
    """Degrees of an arc, or map cells of a box."""
    progress: float
    hostile: bool


class Skill(NamedTuple):
    id: str
    name: str
    description: str
    icon: str
    level: int
    cooldown: float
    """The share of it that is left."""
    seconds_left: float
    affordable: bool


class You(NamedTuple):
    """Pools are in points."""

    health: float
    most_health: float
    stamina: float
    most_stamina: float
    mana: float
    most_mana: float
    slots: tuple[Skill | None, ...]
    known: tuple[Skill, ...]
    weapon: str
    """Blank for bare hands."""
    ammunition: int | None
    charge: tuple[int, int, float] | None
    """The tiers reached, how many there are, and the share of the way to the next."""
    guarding: bool
    dead: bool
    target: str | None
    """The key of the figure that an attack would be bent towards."""
    threatened: bool


class Fight(NamedTuple):
    fighters: tuple[Combatant, ...]
    hits: tuple[Hit, ...]
    windups: tuple[Windup, ...]
    you: You
