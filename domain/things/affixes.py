"""Affixes, which belong to one instance of an item.

An instance is an item whose id spells its affixes out, like `sword{keen=7,fiery=12}`. So it keeps
them wherever an id can go, and only like instances stack.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal

from attrs import asdict, frozen

from domain.combat.language import Word
from domain.shapes import Range
from domain.things.definitions import Item

Stat = Literal[
    "damage", "armour", "critical", "stamina_regain", "haste", "health",
    "fire_damage", "cold_damage", "poison_damage",
    "fire_resistance", "cold_resistance", "poison_resistance",
]  # fmt: skip

_Value = Annotated[int, Range(1, 999)]
_ONE = r"[A-Za-z0-9_.-]+=[1-9][0-9]{0,2}"
_INSTANCE = re.compile(rf"(.+)\{{({_ONE}(?:,{_ONE}){{0,3}})\}}")


@frozen(kw_only=True)
class Affix:
    id: Word
    name: str
    stat: Stat
    least: _Value
    most: _Value
    on: Literal["weapon", "armour", "any"] = "any"

    def problem(self) -> str | None:
        return '"most" is under "least"' if self.most < self.least else None


@frozen(kw_only=True)
class Gear(Item):
    """An item with what a tooltip says of its use in a fight."""

    damage: int = 0
    armour: int = 0
    affixes: tuple[tuple[Affix, int], ...] = ()


def as_gear(item: Item, **fields: Any) -> Gear:
    return Gear(**asdict(item, recurse=False) | fields)


def instance_id(item_id: str, values: Mapping[str, int]) -> str:
    spelt = ",".join(f"{affix}={value}" for affix, value in values.items())
    return f"{item_id}{{{spelt}}}" if values else item_id


@lru_cache(maxsize=2**12)
def plain_id(item_id: str) -> str:
    """The id that the pack knows an item by."""
    found = _INSTANCE.fullmatch(item_id)
    return found[1] if found else item_id


def is_a(item_id: str, wanted: str) -> bool:
    """A plain id stands for every instance of it, and an instance's for itself alone."""
    return item_id == wanted or plain_id(item_id) == wanted


def affixes_of(item: Item) -> tuple[tuple[Affix, int], ...]:
    return item.affixes if isinstance(item, Gear) else ()


def with_instances(items: Mapping[str, Item], affixes: Mapping[str, Affix]) -> Mapping[str, Item]:
    return _Catalogue(items, affixes) if affixes else items


class _Catalogue(dict[str, Item]):
    """The pack's items. Any instance of one can be looked up too, though none is listed."""

    def __init__(self, items: Mapping[str, Item], affixes: Mapping[str, Affix]) -> None:
        super().__init__(items)
        self._affixes = affixes

    def __missing__(self, item_id: str) -> Item:
        found = _INSTANCE.fullmatch(item_id)
        if found is None or plain_id(found[1]) != found[1]:
            raise KeyError(item_id)
        pairs = (pair.split("=") for pair in found[2].split(","))
        affixes = tuple((self._affixes[affix], int(value)) for affix, value in pairs)
        return as_gear(self[found[1]], id=item_id, affixes=affixes)

    def get(self, item_id: str, default: Any = None) -> Any:
        try:
            return self[item_id]
        except KeyError:
            return default

    def __contains__(self, item_id: object) -> bool:
        return isinstance(item_id, str) and self.get(item_id) is not None
