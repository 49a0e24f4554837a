"""Gaining and losing items, and learning clues."""

from domain.draft import Draft, Refused
from domain.things.cells import CLUES, INVENTORY, Clues, Inventory

MAX_COUNT = 9999


def add_items(draft: Draft, item_id: str, quantity: int) -> None:
    """A negative quantity takes items away."""
    counts = dict(draft[INVENTORY].items)
    count = counts.pop(item_id, 0) + quantity
    name = draft.content.items[item_id].name
    if count < 0:
        raise Refused("too_few_items", f"You need {-quantity} × {name}.")
    if count > MAX_COUNT:
        raise Refused("too_many_items", f"You cannot carry more than {MAX_COUNT} × {name}.")
    if count:
        counts[item_id] = count
    draft[INVENTORY] = Inventory(tuple(sorted(counts.items())))
    event = "item.gained" if quantity > 0 else "item.lost"
    draft.report(event, itemId=item_id, quantity=abs(quantity))


def grant_clue(draft: Draft, clue_id: str) -> None:
    known = draft[CLUES].known
    if clue_id not in known:
        draft[CLUES] = Clues((*known, clue_id))
        draft.report("clue.granted", clueId=clue_id)
