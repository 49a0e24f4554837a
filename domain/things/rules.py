"""Gaining and losing items, and learning clues."""

from domain.draft import Draft, Refused
from domain.space.cells import PLAYER, SEATED, footing
from domain.story.tasks import announce
from domain.things.affixes import plain_id
from domain.things.cells import CLUES, Clues
from domain.things.holdings import lay_down, stow
from domain.things.minting import mint


def give_items(draft: Draft, item_id: str, quantity: int, *, force: bool = False) -> None:
    """With `force`, what does not fit is laid at the player's feet instead of being refused."""
    dropped = 0
    for item, count in mint(draft, item_id, quantity):
        if not (left := stow(draft, item, count)):
            continue
        if not force and item.stack_limit:
            raise Refused("bag_full", f"There is no room in your bag for {item.name}.")
        if not force:
            raise Refused("too_many_items", f"You cannot carry any more of {item.name}.")
        player, seated = draft[PLAYER], draft.get(SEATED)
        lay_down(draft, player.scene, footing(player, seated), item.id, left)
        dropped += left
    announce(draft, "item.gained", itemId=plain_id(item_id), quantity=quantity)
    if dropped:
        draft.report("item.dropped", itemId=plain_id(item_id), quantity=dropped)


def grant_clue(draft: Draft, clue_id: str) -> None:
    known = draft[CLUES].known
    if clue_id not in known:
        draft[CLUES] = Clues((*known, clue_id))
        announce(draft, "clue.granted", clueId=clue_id)
