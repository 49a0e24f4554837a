"""What the player holds and knows, and what lies in chests, in shops and on the ground."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from attrs import frozen

INVENTORY = "inventory/player"
CLUES = "clues"
BAG, HOTBAR, WORN = "slots/bag", "slots/hotbar", "slots/worn"


def chest_key(entity_id: str) -> str:
    return f"slots/chest/{entity_id}"


def ground_key(scene_id: str) -> str:
    return f"ground/{scene_id}"


def litter_key(x: int, y: int) -> str:
    """What lies in a chunk of the land, off the map."""
    return f"litter/{x},{y}"


def shop_key(entity_id: str) -> str:
    return f"shop/{entity_id}"


@frozen
class Inventory:
    """The items that take no slot: pairs of id and count, in id order."""

    items: tuple[tuple[str, int], ...] = ()


@frozen
class Slots:
    """The slot, item id and count of each stack, in slot order. The cell is absent when empty."""

    stacks: tuple[tuple[int, str, int], ...] = ()


@frozen
class Ground:
    """The x, y, item id and count of each pile on a map or in a chunk, in that order."""

    piles: tuple[tuple[int, int, str, int], ...] = ()


@frozen
class Stock:
    """A shop's goods: pairs of item id and count, in id order."""

    items: tuple[tuple[str, int], ...]
    takings: int = 0
    """What the player has paid here, less what they were paid."""
    restock_at: int | None = None
    """A story second; None while a restock would change nothing."""
    returned: tuple[str, ...] = ()
    """Those of its goods that the player sold with affixes, and can buy back as they were."""


@frozen
class Clues:
    """Clue ids, in the order they were learned."""

    known: tuple[str, ...] = ()


def carried(cells: Mapping[str, Any]) -> dict[str, int]:
    """The count of each item that the player has, worn ones too, in id order."""
    counts = Counter(dict(cells[INVENTORY].items))
    for key in (BAG, HOTBAR, WORN):
        for _, item, count in cells.get(key, Slots()).stacks:
            counts[item] += count
    return dict(sorted(counts.items()))
