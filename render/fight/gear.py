"""What a tooltip says of a weapon or of armour."""

from collections.abc import Iterator

from domain.things.affixes import Gear
from domain.things.definitions import Item
from render import words


def gear_notes(item: Item) -> Iterator[str]:
    if not isinstance(item, Gear):
        return
    if item.damage:
        yield words.GEAR["damage"].format(value=item.damage)
    if item.armour:
        yield words.GEAR["armour"].format(value=item.armour)
    for affix, value in item.affixes:
        effect = words.AFFIX_STATS[affix.stat].format(value=value)
        yield words.GEAR["affix"].format(name=affix.name, effect=effect)
