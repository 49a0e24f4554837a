"""Spells that load, and cannot be what their author meant. Each is judged at level 1."""

from collections.abc import Iterator

from content.invalid import quote
from content.spells.faults import Fault
from domain.combat.definitions import POINT
from domain.missiles.definitions import Row, Spell, Spellbook
from domain.missiles.numbers import Reckoner

_RANGES = (("low", "high"), ("physical_low", "physical_high"))


def slips_in(book: Spellbook) -> list[Fault]:
    """The book must have no faults."""
    found = (slip for spell in book.spells.values() for slip in _in_spell(book, spell))
    return list(dict.fromkeys(found))


def _in_spell(book: Spellbook, spell: Spell) -> Iterator[Fault]:
    reckoner, cascade = Reckoner(book, spell, 1), book.cascade(spell)
    if not cascade:
        return

    def harms(row: Row) -> bool:
        return any(reckoner.value(row, name, 1) > 0 for pair in _RANGES for name in pair)

    for name in ("mana", "delay"):
        if (value := reckoner.value(spell, name, 1)) < 0:
            yield Fault(spell, name, f"it is {value:,} at level 1, which counts as 0")
    lenders = [(book.spells[row.damage_of] if row.damage_of else row) for row in cascade]
    if harms(spell) and not any(map(harms, lenders)):
        cause = f'it does no harm: none of its missiles has {quote(spell.id)} under "damage_of"'
        yield Fault(spell, "missile", cause)
    for missile, row in zip(cascade, lenders, strict=True):
        recurs = row.element in ("poison", "burn") or missile.survives == "yes"
        for names in _RANGES:
            low, high = (reckoner.value(row, name, 1) for name in names)
            if high < low:
                yield Fault(row, names[1], f"at level 1 it is {high:,}, less than {low:,}")
            elif 0 < high < POINT // 4 and not recurs:
                cause = f"{high} is in 256ths of a point: for points, write {high} * 256"
                yield Fault(row, names[1], cause)
