"""Where everyone is, and where they mean to go."""

from functools import lru_cache

from attrs import frozen

from domain.shapes import Tile

UNIT = 65536
"""Fixed-point units in one map cell."""

OFF_STAGE = ""
RIGHT, DOWN, LEFT, UP = 0, 90, 180, 270

PLAYER = "actor/player"
STEERING = "steering"
SEATED = "seated"
STANCE = "stance"


@lru_cache(maxsize=2**16)
def actor_key(entity_id: str) -> str:
    """An entity's cell. A `~` keeps an entity that a pack calls `player` apart from the player."""
    escaped = entity_id == "player" or entity_id.startswith("~")
    return f"actor/~{entity_id}" if escaped else f"actor/{entity_id}"


def route_key(entity_id: str) -> str:
    return f"route/{entity_id}"


def roamers_key(scene_id: str) -> str:
    return f"roamers/{scene_id}"


def centre(tile: Tile) -> tuple[int, int]:
    return tile[0] * UNIT + UNIT // 2, tile[1] * UNIT + UNIT // 2


@frozen
class Motion:
    """A step towards (x, y). The actor keeps its old position until `end`, and holds both tiles."""

    x: int
    y: int
    start: int
    end: int

    @property
    def tile(self) -> Tile:
        return self.x // UNIT, self.y // UNIT


@frozen
class Actor:
    """The player, or any entity but a portal."""

    scene: str
    x: int
    y: int
    facing: int
    motion: Motion | None = None
    pose: str = ""
    """`sit`, `work`, `carry`, `play`, or none."""

    @property
    def tile(self) -> Tile:
        return self.x // UNIT, self.y // UNIT

    def at(self, now: int) -> tuple[int, int]:
        """Its exact place, part of the way through its motion."""
        if (motion := self.motion) is None:
            return self.x, self.y
        gone, whole = now - motion.start, motion.end - motion.start
        dx, dy = motion.x - self.x, motion.y - self.y
        return self.x + dx * gone // whole, self.y + dy * gone // whole

    def holds(self, scene: str, tile: Tile) -> bool:
        return self.scene == scene and (
            self.tile == tile or (self.motion is not None and self.motion.tile == tile)
        )


@frozen
class Steering:
    """The direction that the player holds down. The cell is absent when there is none."""

    dx: int
    dy: int
    sprint: bool = False
    heading: int | None = None
    """In free movement, this stands in place of dx and dy, and is let go at `until`."""
    until: int = 0
    turned_from: int | None = None
    """How the player faced before, so that they can be drawn turning."""


@frozen
class Stance:
    """How many blocks the player stands on. Since then they jumped, landed, or left `before`."""

    level: int
    before: int
    since: int
    airborne: bool = False

    @property
    def clearance(self) -> int:
        """The highest obstacle that is not in their way."""
        return self.level + self.airborne


GROUNDED = Stance(0, 0, -(2**31))


@frozen
class Seated:
    """The player's seat, and the tile that they will stand up on. Absent while they stand."""

    seat: str
    back: Tile


@frozen
class Route:
    """The tiles an entity has yet to walk, and the portal it then leaves by."""

    tiles: tuple[Tile, ...]
    via: str | None = None
    arrival: str | None = None


@frozen
class Roster:
    """A scene's roamers, in pack order: those in it who have ever moved."""

    ids: tuple[str, ...] = ()


NOBODY = Roster()


def footing(player: Actor, seated: Seated | None) -> Tile:
    """The floor that the player stands on, or will when they get up."""
    return seated.back if seated else player.tile
