"""What each monster has in mind, and which dens are taken."""

from typing import Literal, get_args

from attrs import frozen

from domain.shapes import Tile

HAUNTS = "haunts"

State = Literal[
    "sleep", "idle", "wander", "investigate", "chase",
    "attack", "strafe", "search", "flee", "return",
]  # fmt: skip
STATES: tuple[State, ...] = get_args(State)
HUNTING = frozenset({"chase", "attack", "strafe", "flee"})


def brain_key(id_: str) -> str:
    return f"brain/{id_}"


@frozen
class Brain:
    home: Tile
    state: str = "sleep"
    since: int = 0
    """When it entered that state."""
    goal: Tile | None = None
    """Where it last knew its foe to be, or where it is strolling to."""
    lost: int | None = None
    """When it lost sight of its foe. None while it sees them, or has none."""
    path: tuple[Tile, ...] = ()
    """The corners of its way round what blocks the straight line."""
    searched: int = 0
    """When it last looked for a path."""
    phase: int = 0
    fled: bool = False
    den: str = ""
    """The placement or the plot that it came from. Blank if it was summoned."""


@frozen
class Haunts:
    """Where the player was when the dens about them were last filled."""

    scene: str = ""
    plot: Tile = (0, 0)
    dens: tuple[tuple[str, int | None], ...] = ()
    """Those that are taken or cleared, and when each may fill again, if it ever will."""
