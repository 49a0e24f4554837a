"""Actions, weapons, armour and kinds of fighter, as a pack's tables define them.

Lengths are in centimetres, amounts in points, and the phases of an action in sixtieths of a second.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from attrs import frozen

from domain.combat.language import (
    Centimetres,
    Chance,
    Element,
    Milliseconds,
    Rank,
    Word,
    Words,
)
from domain.monsters.definitions import Habitat, Loot, Phase, Placement, Traits
from domain.shapes import Pattern, Range
from domain.space.cells import UNIT
from domain.space.models import Clip

POINT = 256
"""Health, damage, poise, stamina and mana are counted in so many parts of a point."""

_Frames = Annotated[int, Range(0, 600)]
_SomeFrames = Annotated[int, Range(1, 600)]
_Points = Annotated[int, Range(0, 1_000_000)]
_PerCent = Annotated[int, Range(0, 1000)]
AffixCount = Annotated[int, Range(0, 4)]
_Tiers = Annotated[
    str,
    Pattern(
        r"[0-9]{1,3}:[A-Za-z0-9_.-]+( +[0-9]{1,3}:[A-Za-z0-9_.-]+){0,7}",
        "frames and actions, like 24:heavy 60:heavier",
    ),
]


def units(centimetres: int) -> int:
    return centimetres * UNIT // 100


def frames_ms(frames: int) -> int:
    return -(-50 * frames // 3)


def listed(words: str | None) -> tuple[str, ...]:
    return tuple((words or "").split())


class Tier(NamedTuple):
    poise: int
    takes: int
    """Per cent of poise damage and knockback."""
    deals: int
    """Per cent of damage."""


TIERS: Mapping[str, Tier] = {
    "common": Tier(10, 100, 100),
    "elite": Tier(22, 60, 135),
    "boss": Tier(45, 35, 180),
}


@frozen(kw_only=True)
class Action:
    id: Word
    name: str
    kind: Literal["strike", "execute", "shoot", "cast", "dodge", "guard", "gesture"]
    clip: Clip
    startup: _SomeFrames
    active: _SomeFrames = 1
    recovery: _Frames = 0
    description: str = ""
    icon: Word = "sword"
    shape: Literal["arc", "ring", "box"] = "arc"
    reach: Centimetres = 0
    """Of the hit shape. For a shot or a spell, how far off it looks for a target."""
    inner: Centimetres = 0
    """Nothing nearer is hit."""
    nearest: Centimetres = 0
    """A monster does not begin it when its foe is nearer."""
    width: Annotated[int, Range(1, 1000)] = 90
    """Degrees of an arc, or centimetres of a box."""
    height: Literal["any", "high", "middle", "low"] = "any"
    """Which parts of a body it may hit."""
    damage: _PerCent = 100
    """Of the weapon's."""
    element: Element | None = None
    """Left out, it is the weapon's."""
    lingers: Milliseconds = 0
    """For so long its fire burns, its cold chills or its poison works."""
    poise: Annotated[int, Range(0, 1000)] = 0
    knockback: Annotated[int, Range(0, 800)] = 0
    move: Annotated[int, Range(0, 1200)] = 0
    """How far it carries the fighter, through its active frames."""
    invulnerable: _Frames = 0
    """Frames, from the third active one."""
    stamina: _Points = 0
    """For a guard, this is the cost of each blow that it takes."""
    mana: _Points = 0
    """Beside what its spell costs."""
    cooldown: Milliseconds = 0
    spell: str | None = None
    """What it casts, or what flies when it shoots."""
    level: Annotated[int, Range(1, 99)] = 1
    """At which it is used by whoever has not learned it."""
    ammunition: Annotated[int, Range(0, 99)] = 1
    """How much of the weapon's a shot takes."""
    hit_stop: Annotated[int, Range(0, 30)] = 0
    shake: Chance = 0
    noise: Centimetres = 0

    @property
    def frames(self) -> int:
        return self.startup + self.active + self.recovery

    @property
    def is_melee(self) -> bool:
        return self.kind in ("strike", "execute")

    def problem(self) -> str | None:
        if (self.spell is None) == (self.kind in ("shoot", "cast")):
            return 'a shoot or a cast needs a "spell", and no other kind has one'
        if (self.is_melee or self.spell) and self.reach <= self.inner:
            return f'the kind {self.kind} needs a "reach" of more than {self.inner} centimetres'
        if self.shape == "arc" and self.width > 360:
            return 'the "width" of an arc is at most 360 degrees'
        return None


SKILL_KINDS = ("strike", "shoot", "cast", "execute", "dodge")

STAGGER = Action(id="~stagger", name="", kind="gesture", clip="stagger", startup=4, recovery=31)
"""What a fighter does when its poise breaks. No table can name it."""


@frozen(kw_only=True)
class Weapon:
    """An item for the hand, or claws and fists that a fighter's row names."""

    id: str
    damage: _Points
    combo: Words
    element: Element = "physical"
    charge: _Tiers | None = None
    ammunition: str | None = None
    dry: Word | None = None
    """The action that it makes do with when the ammunition has run out."""
    assist: Literal["none", "light", "strong"] = "none"
    pierce: Chance = 0
    """That a shot goes on through its victim, if its missile permits that."""
    affixes: AffixCount = 0

    @cached_property
    def steps(self) -> tuple[str, ...]:
        return listed(self.combo)

    @cached_property
    def tiers(self) -> tuple[tuple[int, str], ...]:
        """The frames for which it must be held, and the action that it then releases."""
        pairs = (tier.split(":") for tier in listed(self.charge))
        return tuple((int(frames), action) for frames, action in pairs)

    def problem(self) -> str | None:
        frames = [frames for frames, _ in self.tiers]
        if frames != sorted(set(frames)):
            return "each tier of a charge takes more frames than the last"
        if (self.ammunition is None) != (self.dry is None):
            return '"ammunition" and "dry" come together'
        return None


@frozen(kw_only=True)
class Armour:
    item: str
    armour: _PerCent
    covers: Words
    affixes: AffixCount = 0


@frozen(kw_only=True)
class Kind:
    """A kind of fighter: the player, or a monster."""

    id: Word
    name: str
    health: Annotated[int, Range(1, 1_000_000)]
    model: str | None = None
    """Left out, it is the one with the same id."""
    rank: Rank = "common"
    family: Word | None = None
    """Such as `undead`, to which some spells do more harm."""
    size: Annotated[int, Range(1, 3)] = 2
    """To missiles: one map cell, a plus of five, or three by three."""
    radius: Annotated[int, Range(10, 300)] = 40
    speed: Annotated[int, Range(0, 1200)] = 0
    """A monster's, each second."""
    health_regain: _Points = 0
    """Each second, as are the other two."""
    stamina: _Points = 100
    stamina_regain: _Points = 30
    mana: _Points = 0
    mana_regain: _Points = 0
    armour: _PerCent = 0
    critical: Chance = 0
    fire: _PerCent = 100
    """The share of that element's damage that it takes, as are the next four."""
    cold: _PerCent = 100
    poison: _PerCent = 100
    lightning: _PerCent = 100
    magic: _PerCent = 100
    weapon: str | None = None
    """What it fights with when its hand is empty."""
    dodge: Word | None = None
    guard: Word | None = None
    skills: Words | None = None
    """Those that the player starts with, or that a monster uses, favourite first."""

    @property
    def fights(self) -> bool:
        return bool(self.weapon or self.skills)


@frozen(kw_only=True, eq=False)
class Combat:
    """All of a pack's tables. Those about monsters are by the monster's kind."""

    player: str
    revive_seconds: int | None
    actions: Mapping[str, Action]
    weapons: Mapping[str, Weapon]
    armour: Mapping[str, Armour]
    kinds: Mapping[str, Kind]
    traits: Mapping[str, Traits]
    loot: Mapping[str, tuple[Loot, ...]]
    phases: Mapping[str, tuple[Phase, ...]]
    """From the highest health to the lowest."""
    habitats: tuple[Habitat, ...]
    placements: Mapping[str, Placement]

    @cached_property
    def monsters(self) -> Mapping[str, Kind]:
        return {id_: kind for id_, kind in self.kinds.items() if id_ != self.player}

    def action(self, id_: str) -> Action:
        return STAGGER if id_ == STAGGER.id else self.actions[id_]
