"""Missiles across an edit of the pack."""

from typing import Any

from attrs import evolve

from domain.content import Content
from domain.missiles.cells import AILING, AIRSPACE, Airspace, ailment_key, fate_key, volley_key
from domain.missiles.definitions import Spellbook


def carry_missiles(old: Content, new: Content, cells: dict[str, Any]) -> None:
    """A missile's place follows from the pack's numbers, so new numbers would make it jump. What is
    in flight therefore vanishes if they change, or if a scene that it is in has gone."""
    if new.combat is None and AILING in cells:
        for victim in cells.pop(AILING).ids:
            del cells[ailment_key(victim)]
    airspace: Airspace | None = cells.get(AIRSPACE)
    if airspace is None:
        return
    same = _rules(old.spellbook) == _rules(new.spellbook)
    if not (same and all(scene in new.scenes for scene, _ in airspace.volleys)):
        del cells[AIRSPACE]
        for scene, pulses in airspace.volleys:
            for pulse in pulses:
                del cells[volley_key(scene, pulse)]
                cells.pop(fate_key(scene, pulse), None)


def _rules(book: Spellbook) -> list[object]:
    """All but what is only shown."""
    spells = (evolve(spell, name="", description=None) for spell in book.spells.values())
    return [*spells, *(evolve(row, look="glow", colour=None) for row in book.missiles.values())]
