"""What the player holds and knows."""

from attrs import frozen

INVENTORY = "inventory/player"
CLUES = "clues"


@frozen
class Inventory:
    """Pairs of item id and count, in id order."""

    items: tuple[tuple[str, int], ...] = ()


@frozen
class Clues:
    """Clue ids, in the order they were learned."""

    known: tuple[str, ...] = ()
