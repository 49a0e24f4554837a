"""Missiles as intentions: where each was born and what it aimed at. Its place follows from that."""

from attrs import frozen

PULSE_MS = 40
FLASH_PULSES = 25
"""How long a volley is kept for the sake of its flashes."""
AIRSPACE = "airspace"
AILING = "ailing"

Ranks = tuple[tuple[str, int], ...]
"""The caster's level in each spell, for synergies, and any stats that formulas ask for."""


def volley_key(scene: str, pulse: int) -> str:
    return f"volley/{pulse}/{scene}"


def fate_key(scene: str, pulse: int) -> str:
    return f"fate/{pulse}/{scene}"


def ailment_key(victim: str) -> str:
    return f"ailment/{victim}"


@frozen(cache_hash=True)
class Shot:
    """All that a missile's numbers depend on, besides the pack."""

    missile: str
    spell: str
    level: int
    side: str
    ranks: Ranks = ()
    pierce: int = 0
    """The caster's chance, in per cent."""
    blow: str = ""
    """What the fighting rules want back with each hit."""
    luck: int = 0
    """What `rand` draws from."""
    first: bool = False
    """The spell itself made it, so it has the spell's speed and path."""
    life: int = 0
    """Set by its parent, in place of its own."""


@frozen(cache_hash=True)
class Volley:
    """The missiles born in one scene in one pulse. Once that is over, it never changes.

    `born` and `flashes` are records in base 64, laid out in `births.py`.
    """

    shots: tuple[Shot, ...] = ()
    casters: tuple[str, ...] = ()
    born: str = ""
    flashes: str = ""
    """Where older missiles struck or burst in this pulse. No rule reads them."""


@frozen
class Fate:
    """What has befallen a volley. Running out of life is not noted."""

    gone: str = "0"
    """In hexadecimal, a bit for each missile that was stopped."""
    struck: tuple[tuple[int, str, int], ...] = ()
    """For each that has hit and flown on: its number, its latest victim and its pierces left."""


@frozen
class Airspace:
    """Absent while nothing flies."""

    pulse: int
    """The latest that has run."""
    live: int = 0
    volleys: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """By scene, the pulses that have a volley, oldest first."""
    marks: tuple[tuple[str, int], ...] = ()
    """Whom missiles with a next-hit delay pass by, and the last pulse in which they do."""


@frozen
class Dose:
    """Damage of `rate` in each pulse after `since`, up to `until`, on top of what is `owed`."""

    rate: int
    since: int
    until: int
    source: str
    owed: int = 0


@frozen
class Ailment:
    chilled_until: int = 0
    """The first pulse that is free of it."""
    burn: Dose | None = None
    poison: Dose | None = None


@frozen
class Ailing:
    """Everyone who has an ailment, and when damage over time is next dealt."""

    ids: tuple[str, ...]
    due: int
