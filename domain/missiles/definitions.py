"""The rows of a pack's spell and missile tables. Times are in pulses; damage and mana in 256ths."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from domain.missiles.formulas import named_values, parse, walk
from domain.shapes import Range, TablePath
from domain.space.look import Colour

MAX_LEVEL = 255
MAX_LIFE = 15_000
MAX_SPEED = 255
MAX_RADIUS = 64
MAX_LIVE = 20_000
"""No missile is born while so many are in the world."""

Formula = str
Id = Annotated[str, Range(1, 100)]
Level = Annotated[int, Range(1, MAX_LEVEL)]
YesNo = Literal["yes", "no"]
Element = Literal["physical", "fire", "cold", "lightning", "magic", "poison", "burn"]
Look = Literal[
    "arrow", "bolt", "shard", "orb", "hammer", "serpent", "meteor", "flame", "storm", "hail",
    "mist", "wave", "glob", "spark", "glow",
]  # fmt: skip


@frozen(kw_only=True)
class SpellTables:
    spells: Annotated[tuple[TablePath, ...], Range(1, 1000)]
    """Tables with a spell in each row."""
    missiles: Annotated[tuple[TablePath, ...], Range(1, 1000)]
    """Tables with a missile in each row."""


@frozen(kw_only=True)
class Row:
    """What spells and missiles both have: damage, and named values for their formulas."""

    FORMULAS: ClassVar[tuple[str, ...]] = (
        "low", "high", "duration", "physical_low", "physical_high",
    )  # fmt: skip

    id: Id
    element: Element = "physical"
    low: Formula = "0"
    high: Formula = "0"
    duration: Formula = "0"
    physical_low: Formula = "0"
    physical_high: Formula = "0"
    values: str | None = None

    @cached_property
    def formulas(self) -> Mapping[str, Formula]:
        """By the name that other formulas know them by."""
        return {name: getattr(self, name) for name in self.FORMULAS} | named_values(self.values)


@frozen(kw_only=True)
class Spell(Row):
    FORMULAS = (*Row.FORMULAS, "mana", "delay", "speed")

    name: str
    description: str | None = None
    cast: Literal["shot", "ring", "place", "spiral", "turrets", "never"] = "shot"
    """One that is `never` cast only lends its numbers to others."""
    missile: Id | None = None
    stride: Annotated[int, Range(1, 64)] = 1
    """A ring takes every so many of the 64 directions."""
    speed: Formula = "0"
    """Added to its missile's."""
    reach: Annotated[int, Range(1, MAX_RADIUS)] = 12
    mana: Formula = "0"
    delay: Formula = "0"

    @property
    def aimed(self) -> bool:
        """Whether it is put on the ground at the aim, and not sent out from the caster."""
        return self.cast in ("place", "turrets")

    def problem(self) -> str | None:
        if (self.cast == "never") == (self.missile is None):
            return None
        return 'a spell has a "missile" unless its "cast" is "never"'


@frozen(kw_only=True)
class Missile(Row):
    FORMULAS = (
        *Row.FORMULAS, "life", "speed", "every", "radius", "child_level", "blast", "leaves_life",
    )  # fmt: skip

    look: Look
    colour: Colour | None = None
    """Left out, it is that of its element, or of the spell's."""
    cycle: Annotated[int, Range(1, MAX_LIFE)] = 16
    """Pulses in one turn of a look that spins."""
    life: Formula
    speed: Formula = "0"
    """In 3/64 of a cell a pulse."""
    acceleration: Annotated[int, Range(-65536, 65536)] = 0
    top_speed: Annotated[int, Range(0, MAX_SPEED)] = MAX_SPEED

    hits: Literal["enemies", "player", "monsters", "nobody"] = "enemies"
    friendly_fire: YesNo = "no"
    stopped_by: Literal["walls", "obstacles", "nothing"] = "walls"
    size: Annotated[int, Range(1, 3)] = 1
    arming: Annotated[int, Range(0, MAX_LIFE)] = 0
    survives: YesNo = "no"
    remembers: YesNo = "yes"
    pierces: YesNo = "no"
    next_hit: Annotated[int, Range(0, MAX_LIFE)] | None = None

    flight: Literal["plain", "emit", "curl", "storm", "turret"] = "plain"
    emits: Id | None = None
    every: Formula = "1"
    turn: Annotated[int, Range(0, 63)] = 0
    until: Annotated[int, Range(0, MAX_LIFE)] = 0
    radius: Formula = "0"
    chance: Annotated[int, Range(0, 100)] = 100
    child_level: Formula = "lvl"

    ending: Literal["none", "burst", "shatter", "impact"] = "none"
    leaves: Id | None = None
    stride: Annotated[int, Range(1, 64)] = 1
    blast: Formula = "0"
    leaves_life: Formula = "0"
    """0 leaves that missile its own life."""
    walls_set_off: YesNo = "yes"

    damage_of: Id | None = None
    """The spell whose damage it deals, in place of its own."""
    flinch: Annotated[int, Range(0, 128)] = 128
    against_undead: Annotated[int, Range(-100, 100_000)] = 0
    against_demons: Annotated[int, Range(-100, 100_000)] = 0

    @property
    def children(self) -> Iterator[tuple[str, str]]:
        """Each column that names a missile, and the name."""
        return ((column, id_) for column in ("emits", "leaves") if (id_ := getattr(self, column)))

    def problem(self) -> str | None:
        if (self.flight in ("emit", "storm", "turret")) != (self.emits is not None):
            return '"emits" goes with a "flight" of "emit", "storm" or "turret", which need it'
        if self.ending in ("burst", "shatter") and self.leaves is None:
            return f'the ending "{self.ending}" needs a missile under "leaves"'
        if self.ending == "none" and self.leaves is not None:
            return '"leaves" needs an "ending"'
        if self.flight == "curl" and not self.until:
            return 'a curl needs "until", the age at which it stops turning'
        return None


@frozen(eq=False)
class Spellbook:
    spells: Mapping[str, Spell] = field(factory=dict)
    missiles: Mapping[str, Missile] = field(factory=dict)

    def cascade(self, spell: Spell) -> list[Missile]:
        """Every missile that a spell can give rise to, parents first."""
        ids = [spell.missile] if spell.missile and spell.missile in self.missiles else []
        for id_ in ids:
            children = dict.fromkeys(child for _, child in self.missiles[id_].children)
            ids += [child for child in children if child in self.missiles and child not in ids]
        return [self.missiles[id_] for id_ in ids]

    @cached_property
    def has_luck(self) -> bool:
        rows: tuple[Row, ...] = (*self.spells.values(), *self.missiles.values())
        texts = (text for row in rows for text in row.formulas.values() if "rand" in text.lower())
        return any(node.op == "rand" for text in texts for node in walk(parse(text)))
