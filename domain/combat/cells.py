"""Who is fighting, what each is doing, and how each has been hurt.

A fighter's id is `player`, or one like `~hound-12`, which no entity's actor can have.
"""

from functools import lru_cache

from attrs import frozen

YOU = "player"
FRAY = "fray"
DOCKET = "docket"
SKILLS = "skills"


def monster_id(kind: str, number: int) -> str:
    return f"~{kind}-{number}"


@lru_cache(maxsize=2**12)
def monster_kind(id_: str) -> str:
    return id_[1:].rpartition("-")[0]


def is_monster_key(key: str) -> bool:
    """Whether an actor's cell is a monster's, and not the player's or an entity's."""
    return key.startswith("actor/~") and key[7] != "~" and key != "actor/~player"


def body_key(id_: str) -> str:
    return f"actor/{id_}"


def fighter_key(id_: str) -> str:
    return f"fighter/{id_}"


def wounds_key(id_: str) -> str:
    return f"wounds/{id_}"


@frozen
class Gauge:
    """How much of a pool is spent. It fills again from the moment `since`."""

    spent: int = 0
    since: int = 0

    def at(self, now: int, per_second: int) -> int:
        if now <= self.since:
            return self.spent
        return max(0, self.spent - (now - self.since) * per_second // 1000)


FULL = Gauge()


@frozen
class Deed:
    """An action under way, or the last one."""

    action: str
    start: int
    heading: int
    weapon: str = ""
    level: int = 1
    aim: tuple[int, int] | None = None
    delay: int = 0
    """The milliseconds that hit-stop has added."""
    frame: int = 0
    """Those before this one have been run."""
    struck: tuple[str, ...] = ()
    follows: int = 0
    """The step of the weapon's combo that may come next; 0 for none."""


@frozen
class Hold:
    """A raised guard, or a weapon being charged."""

    since: int
    heading: int
    weapon: str | None = None
    """None for a guard."""


@frozen
class Fighter:
    """The player's cell is absent until they first fight."""

    rank: str = "common"
    deed: Deed | None = None
    hold: Hold | None = None
    queued: int | None = None
    """The heading of an attack that was asked for during the deed."""
    stopped: tuple[int, int] = (0, 0)
    """From when until when the last hit-stop held it."""
    shove: tuple[int, int, int] | None = None
    """The player's, by a roll, a lunge or a blow: its heading, its speed and its end."""
    stamina: Gauge = FULL
    mana: Gauge = FULL
    cooldowns: tuple[tuple[str, int, int], ...] = ()
    """An action, and the start and end of its wait. A blank is the delay that spells share."""


@frozen
class Mark:
    """A hit, which is kept for as long as its number is on show."""

    ms: int
    x: int
    y: int
    heading: int
    amount: int
    element: str = "physical"
    kind: str = "hit"
    shake: int = 0


@frozen
class Wounds:
    """The cell is absent until the fighter is first hit."""

    health: Gauge = FULL
    """Unused for a player who has a body."""
    poise: Gauge = FULL
    marks: tuple[Mark, ...] = ()
    died: int | None = None


@frozen
class Fray:
    """The monsters, oldest first."""

    scene: str = ""
    living: tuple[str, ...] = ()
    fallen: tuple[str, ...] = ()
    elsewhere: tuple[str, ...] = ()
    """Those that were summoned in other scenes, and wait there."""
    spawned: int = 0


@frozen
class Docket:
    """What falls due in the fight."""

    due: tuple[tuple[int, str], ...] = ()
    """Moments, in order, and whom to look at then. A blank is a den that may fill again."""
    pulse: int | None = None
    """When brains next think. None while they all sleep."""
    awake_until: int = 0
    stirred: int = 0
    """When the player last moved or acted with monsters about."""
    noise: tuple[int, int] | None = None
    """When the player last made one, and how far it carried."""


@frozen
class Skills:
    """The cell is absent while the player has only those that they started with."""

    known: tuple[tuple[str, int], ...]
    """Each with its level, in the order learned."""
    slots: tuple[str, ...]
    """Blank where empty."""


UNTRIED, UNHURT, NO_FRAY, NOTHING_DUE = Fighter(), Wounds(), Fray(), Docket()
