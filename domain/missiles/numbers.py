"""Working out a spell's formulas for a caster and a level."""

import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from domain.missiles.cells import Ranks, Shot
from domain.missiles.definitions import (
    MAX_LEVEL,
    MAX_LIFE,
    MAX_RADIUS,
    MAX_SPEED,
    Element,
    Missile,
    Row,
    Spell,
    Spellbook,
)
from domain.missiles.formulas import MAX_VALUE, Node, parse, quotient

LEVELS = ("lvl", "blvl", "ulvl")
"""Names that every row has."""
MAX_DAMAGE = 2**31 - 1
_TIERS = (2, 9, 17, 23, 29)
"""The first level of each."""


def _tiers(level: int, gains: list[int]) -> int:
    """What the levels gained so far add up to. The last gain given goes on for ever."""
    ends = (*_TIERS[1 : len(gains)], level + 1)
    spans = zip(gains, _TIERS, ends, strict=False)
    return sum(gain * max(0, min(end, level + 1) - first) for gain, first, end in spans)


def _power(a: int, b: int) -> int:
    # Any higher power of 2 or more is past the limit, so only the sign is left to keep.
    return int(a ** min(b, 42 + b % 2)) if b > 0 else 1


_OPERATIONS: Mapping[str, Callable[..., int]] = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "^": _power,
    "negative": operator.neg,
    "?": lambda condition, a, b: a if condition else b,
    "min": min,
    "max": max,
    "boost": lambda value, per_cent: value + quotient(value * per_cent, 100),
}


def _within(value: int, low: int, high: int) -> int:
    return max(low, min(high, int(value)))


class Reckoner:
    """Evaluates formulas for one casting. The pack's check has made sure that every name exists."""

    def __init__(
        self, book: Spellbook, spell: Spell, level: int, ranks: Ranks = (), luck: int = 0
    ) -> None:
        self._book, self._spell, self._luck = book, spell, luck
        self._ranks = {**dict(ranks), spell.id: level}
        self._known: dict[tuple[type, str, str, int], int] = {}

    def value(self, row: Row, name: str, level: int) -> int:
        if name in LEVELS:
            return self._ranks.get(name, 1) if name == "ulvl" else level
        key = type(row), row.id, name, level
        if key not in self._known:
            self._known[key] = self._evaluate(parse(row.formulas[name]), row, level)
        return self._known[key]

    def _evaluate(self, node: Node, row: Row, level: int) -> int:
        book, words = self._book, node.words
        match node.op:
            case "number":
                return node.number
            case "name":
                return self.value(row, words[0], level)
            case "spell":
                return self.value(self._spell, words[0], level)
            case "skill":
                return self.value(book.spells[words[0]], words[1], self._ranks.get(words[0], 0))
            case "sklvl":
                other = _within(self.value(row, words[1], level), 0, MAX_LEVEL)
                return self.value(book.spells[words[0]], words[2], other)
            case "miss":
                return self.value(book.missiles[words[0]], words[1], level)
            case "stat":
                return self._ranks.get(words[0], 0)
        parts = [self._evaluate(part, row, level) for part in node.parts]
        if node.op == "rand":
            low, high = parts
            return low + crc32(f"{self._luck} {low} {high}".encode()) % max(1, high - low + 1)
        result = _tiers(level, parts) if node.op == "tiers" else _OPERATIONS[node.op](*parts)
        return _within(result, -MAX_VALUE, MAX_VALUE)


class Damage(NamedTuple):
    """A hit rolls from `low` up to, but not including, `high`."""

    element: Element
    low: int
    high: int
    duration: int
    physical_low: int
    physical_high: int


def damage_of(reckoner: Reckoner, row: Row, level: int) -> Damage:
    values = (_within(reckoner.value(row, name, level), 0, MAX_DAMAGE) for name in Row.FORMULAS)
    return Damage(row.element, *values)


class Numbers(NamedTuple):
    """A missile's row with its formulas worked out, and held within their limits."""

    row: Missile
    damage: Damage
    life: int
    velocity: int
    """At birth, in 16 units a pulse."""
    spirals: bool
    every: int
    radius: int
    blast: int
    emits: Shot | None
    leaves: Shot | None


@lru_cache(maxsize=2**12)
def numbers_of(book: Spellbook, shot: Shot) -> Numbers:
    row, spell, level = book.missiles[shot.missile], book.spells[shot.spell], shot.level
    reckoner = Reckoner(book, spell, level, shot.ranks, shot.luck)

    def own(name: str, low: int, high: int, more: int = 0) -> int:
        return _within(reckoner.value(row, name, level) + more, low, high)

    def child(id_: str, life: int = 0) -> Shot:
        casting = shot.side, shot.ranks, shot.pierce, shot.blow, shot.luck
        return Shot(id_, spell.id, own("child_level", 1, MAX_LEVEL), *casting, life=life)

    bonus = reckoner.value(spell, "speed", level) if shot.first else 0
    return Numbers(
        row=row,
        damage=damage_of(reckoner, book.spells[row.damage_of] if row.damage_of else row, level),
        life=shot.life or own("life", 1, MAX_LIFE),
        velocity=0 if shot.first and spell.aimed else own("speed", 0, MAX_SPEED, bonus) * 192,
        spirals=shot.first and spell.cast == "spiral",
        every=own("every", 1, MAX_LIFE),
        radius=own("radius", 0, MAX_RADIUS),
        blast=own("blast", 0, MAX_RADIUS),
        emits=child(row.emits) if row.emits else None,
        leaves=child(row.leaves, own("leaves_life", 0, MAX_LIFE)) if row.leaves else None,
    )


@lru_cache(maxsize=2**10)
def cost_of(book: Spellbook, spell_id: str, level: int, ranks: Ranks = ()) -> tuple[int, int]:
    """Mana, and the delay in pulses."""
    spell = book.spells[spell_id]
    reckoner = Reckoner(book, spell, level, ranks)
    mana, delay = (reckoner.value(spell, name, level) for name in ("mana", "delay"))
    return _within(mana, 0, MAX_DAMAGE), _within(delay, 0, MAX_LIFE)
