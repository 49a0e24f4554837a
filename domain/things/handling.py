"""The player moving, wearing, using, dropping and picking up items."""

from domain.clock.rules import add_life
from domain.commands import Container, Drop, MoveItem, PickUp, Use
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.space.cells import PLAYER, Actor
from domain.space.grid import distance
from domain.space.readiness import require_attention, require_standing, require_unseated
from domain.story.cells import DIALOGUE
from domain.story.effects import give_rewards
from domain.story.tasks import announce
from domain.things.affixes import plain_id
from domain.things.cells import BAG, HOTBAR, WORN, chest_key
from domain.things.definitions import WEAR_SLOTS, Item
from domain.things.holdings import Pile, lay_down, piles_near, stow
from domain.things.slots import capacity, put, room_in, stacks_in, store

_KEYS = {"bag": BAG, "hotbar": HOTBAR, "worn": WORN}


def _key(draft: Draft, container: Container) -> str:
    if container != "chest":
        return _KEYS[container]
    entity = draft.content.entities.get(draft[DIALOGUE].entity)
    if entity is None or entity.chest is None:
        raise Refused("no_chest", "No chest is open.")
    return chest_key(entity.id)


def _lift(draft: Draft, container: Container, slot: int, quantity: int | None) -> tuple[Item, int]:
    """Take some of a stack, by default all, out of its slot."""
    require_attention(draft)
    key = _key(draft, container)
    stacks = stacks_in(draft, key)
    if slot not in stacks:
        raise Refused("empty_slot", "There is nothing in that slot.")
    item_id, held = stacks[slot]
    item, count = draft.content.items[item_id], quantity or held
    if count > held:
        raise Refused("too_few_items", f"You need {count} × {item.name}.")
    store(draft, key, stacks | {slot: (item_id, held - count)})
    return item, count


def _put_at(draft: Draft, key: str, slot: int, item: Item, count: int) -> int:
    stacks, size = stacks_in(draft, key), capacity(draft.content, draft, key)
    other, held = stacks.get(slot, (item.id, 0))
    added = max(0, min(count, room_in(key, size, slot, item) - held)) if other == item.id else 0
    store(draft, key, stacks | {slot: (other, held + added)})
    return count - added


def move_item(draft: Draft, command: MoveItem) -> None:
    """As many as fit are moved. An unlike stack in the way changes places with them."""
    worn_before = stacks_in(draft, WORN)
    source, target = _key(draft, command.from_), _key(draft, command.to)
    item, count = _lift(draft, command.from_, command.slot, command.quantity)
    to_slot = command.to_slot
    if to_slot is None and target == WORN and item.wear:
        to_slot = WEAR_SLOTS.index(item.wear)
    displaced = None
    if to_slot is None:
        left = put(draft, target, item, count)
    else:
        if stacks_in(draft, target).get(to_slot, (item.id,))[0] != item.id:
            displaced = _lift(draft, command.to, to_slot, None)
        left = _put_at(draft, target, to_slot, item, count)
    if left == count:
        raise Refused("no_room", f"{item.name} does not fit there.")
    if left:
        store(draft, source, _with_more(draft, source, command.slot, item, left))
    if displaced:
        rest = _put_at(draft, source, command.slot, *displaced)
        if put(draft, source, displaced[0], rest):
            raise Refused("no_room", f"There is no room for {displaced[0].name}.")
    for slot, (item_id, _) in stacks_in(draft, WORN).items():
        if worn_before.get(slot, ("",))[0] != item_id:
            announce(draft, "item.equipped", itemId=plain_id(item_id))
    if "chest" in (command.from_, command.to) and source != target:
        moves = [
            (command.to, item, count - left),
            *([(command.from_, *displaced)] if displaced else []),
        ]
        for to, moved, quantity in moves:
            event = "item.stored" if to == "chest" else "item.gained"
            announce(draft, event, itemId=plain_id(moved.id), quantity=quantity)


def _with_more(
    draft: Draft, key: str, slot: int, item: Item, count: int
) -> dict[int, tuple[str, int]]:
    stacks = stacks_in(draft, key)
    return stacks | {slot: (item.id, stacks.get(slot, ("", 0))[1] + count)}


def use(draft: Draft, command: Use) -> None:
    """Wear it, take it off, or eat it."""
    held = stacks_in(draft, _key(draft, command.from_)).get(command.slot)
    if held and draft.content.items[held[0]].wear:
        to: Container = "bag" if command.from_ == "worn" else "worn"
        move_item(draft, MoveItem(command.from_, command.slot, to, quantity=1))
        return
    item, _ = _lift(draft, command.from_, command.slot, 1)
    if not draft.content.can_use_up(item):
        raise Refused("not_usable", f"{item.name} has no use by itself.")
    add_life(draft, item.life_seconds or 0)
    announce(draft, "item.used", itemId=plain_id(item.id))
    give_rewards(draft, draft.content.effects_of(item))


def drop(draft: Draft, command: Drop) -> None:
    require_unseated(draft)
    item, count = _lift(draft, command.from_, command.slot, command.quantity)
    player: Actor = draft[PLAYER]
    lay_down(draft, player.scene, player.tile, item.id, count)
    draft.report("item.dropped", itemId=plain_id(item.id), quantity=count)


def piles_in_reach(content: Content, cells: Cells) -> list[Pile]:
    player: Actor = cells[PLAYER]
    piles = piles_near(cells, content.scenes[player.scene], player.tile, 1)
    return [pile for pile in piles if distance(player.tile, pile[:2]) <= 1]


def pick_up(draft: Draft, _: PickUp) -> None:
    """All that fits, from the player's tile and the four beside it."""
    require_attention(draft)
    require_standing(draft)
    piles, taken = piles_in_reach(draft.content, draft), False
    if not piles:
        raise Refused("nothing_here", "There is nothing to pick up.")
    for x, y, item_id, count in piles:
        if count := count - stow(draft, draft.content.items[item_id], count):
            lay_down(draft, draft[PLAYER].scene, (x, y), item_id, -count)
            announce(draft, "item.gained", itemId=plain_id(item_id), quantity=count)
            taken = True
    if not taken:
        raise Refused("bag_full", "There is no room in your bag.")
