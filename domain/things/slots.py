"""Containers of stacks: the bag, the hotbar, what is worn, and chests."""

from domain.content import Content
from domain.draft import Cells, Draft
from domain.things.affixes import is_a
from domain.things.cells import BAG, HOTBAR, WORN, Slots
from domain.things.definitions import WEAR_SLOTS, Item

BAG_SLOTS = 15
HOTBAR_SLOTS = 3

Stacks = dict[int, tuple[str, int]]
"""An item id and a count, by slot."""

_EMPTY = Slots()


def stacks_in(cells: Cells, key: str) -> Stacks:
    return {slot: (item, count) for slot, item, count in cells.get(key, _EMPTY).stacks}


def store(draft: Draft, key: str, stacks: Stacks) -> None:
    kept = tuple((slot, *stacks[slot]) for slot in sorted(stacks) if stacks[slot][1])
    draft[key] = Slots(kept) if kept else None


def capacity(content: Content, cells: Cells, key: str) -> int:
    """A stack beyond it, left by a bag that was taken off, can be taken out but not added to."""
    if key == BAG:
        worn = stacks_in(cells, WORN).values()
        return BAG_SLOTS + sum(content.items[item].slots for item, _ in worn)
    if key in (HOTBAR, WORN):
        return HOTBAR_SLOTS if key == HOTBAR else len(WEAR_SLOTS)
    chest = content.entities[key.split("/", 2)[2]].chest
    assert chest is not None
    return chest.slots


def room_in(key: str, size: int, slot: int, item: Item) -> int:
    """How many of an item one slot may hold."""
    if key == WORN:
        return int(slot < size and WEAR_SLOTS[slot] == item.wear)
    return (item.stack_limit or 0) if slot < size else 0


def put(draft: Draft, key: str, item: Item, count: int, *, onto_stacks_only: bool = False) -> int:
    """Fill stacks of the same item, then empty slots. Gives the count that did not fit."""
    stacks, size = stacks_in(draft, key), capacity(draft.content, draft, key)
    alike = [slot for slot, (other, _) in stacks.items() if other == item.id]
    empty = [] if onto_stacks_only else [slot for slot in range(size) if slot not in stacks]
    for slot in (*alike, *empty):
        held = stacks.get(slot, ("", 0))[1]
        added = max(0, min(count, room_in(key, size, slot, item) - held))
        stacks[slot], count = (item.id, held + added), count - added
    store(draft, key, stacks)
    return count


def take(draft: Draft, key: str, item_id: str, count: int) -> int:
    """From the last slots first. Gives the count that was not there."""
    stacks = stacks_in(draft, key)
    for slot, (other, held) in reversed(stacks.items()):
        if is_a(other, item_id):
            stacks[slot], count = (other, max(0, held - count)), max(0, count - held)
    store(draft, key, stacks)
    return count
