"""What each of the townsfolk is about, and the state of their work."""

from functools import lru_cache

from attrs import frozen

from domain.shapes import Tile

CHORE = "chore"
PRACTICE = "practice"


@lru_cache(maxsize=2**16)
def plan_key(entity_id: str) -> str:
    return f"plan/{entity_id}"


def part_key(entity_id: str) -> str:
    return f"part/{entity_id}"


def cover_key(seat_id: str) -> str:
    return f"cover/{seat_id}"


def till_key(waiter_id: str) -> str:
    return f"till/{waiter_id}"


def score_key(teacher_id: str, lesson_id: str) -> str:
    return f"score/{teacher_id}/{lesson_id}"


@frozen
class Plan:
    """What someone with a schedule or a routine is doing."""

    doing: str
    alarm: int
    """The story second at which their day moves on."""
    stop: int = 0
    """The stop of their routine that they are at, or on the way to."""
    scene: str | None = None
    goal: Tile | None = None
    """With `scene`, where they are walking."""
    wake_ms: int | None = None
    seat: str | None = None
    """The seat that a guest has taken, or a waiter is attending to."""
    piece: int = 0
    """A performer's place in the programme."""
    hindered: int = 0
    """Steps lost to others since they last came closer than `closest`."""
    closest: int = 0
    stalled: bool = False
    """They wait for the way to clear, or for the player to be done with them."""

    def held_up(self, hindered: int, closest: int, wake_ms: int | None = None) -> "Plan":
        """The same walk. A crowd does this too often for `evolve`."""
        where = self.stop, self.scene, self.goal
        return Plan(
            self.doing, self.alarm, *where, wake_ms, self.seat, self.piece, hindered, closest
        )


@frozen
class Part:
    """Someone is played from outside. This is what they said last, and when."""

    said: str = ""
    said_ms: int = 0


@frozen
class Cover:
    """A place at a tavern's table. The cell is absent while it is free.

    It is `taken`, `ordering`, `ordered`, `eating`, and then `dirty` until somebody clears it.
    """

    state: str
    since: int
    guest: str | None = None
    dish: str | None = None


@frozen
class Till:
    """What a tavern's guests have paid, less what it has paid the player."""

    seconds: int = 0


@frozen
class Chore:
    """The table that the player is clearing."""

    table: str
    start: int
    end: int


@frozen
class Practice:
    """The lesson under way: the indexes of the notes that were hit, and the count of strays."""

    teacher: str
    lesson: str
    start: int
    hits: tuple[int, ...] = ()
    strays: int = 0


@frozen
class Score:
    """The player's best at a lesson, in per cent."""

    best: int
    passed: bool
