"""Checks on items, and on the chests, shops and starting kit that hold them."""

from collections.abc import Sequence

from content.check_scenes import check_owner, has_dialogue
from content.invalid import quote
from content.problems import Spot, Spots
from domain.content import Content
from domain.things.definitions import LAST_SLOT, Item, Stack


def check_things(content: Content, spots: Spots) -> None:
    _check_relics(content, spots)
    for item in content.items.values():
        spot = spots["item", item.id]
        spot.require(item.wear or not item.slots, "only what is worn can add slots")
        spot.require(not item.wear or item.life_seconds is None, "what is worn cannot be used up")
        usable = item.wear or item.life_seconds is not None
        spot.require(
            item.stack_limit or not usable, "an item that is worn or used needs a stack limit"
        )
        spot.require(not (item.stack_limit and item.kind), "a relic takes up no slot")
    for index, starter in enumerate(content.starters):
        spot = spots["starter", str(index)]
        if (kit := _item(spot, starter, content)) and starter.to != "bag":
            fits = kit.wear if starter.to == "worn" else kit.stack_limit
            spot.at("to").require(fits, f"{quote(kit.id)} cannot go there")
    for entity in content.entities.values():
        if entity.chest:
            _check_chest(
                spots["entity", entity.id].at("chest"),
                entity.chest.items,
                entity.chest.slots,
                content,
            )
    for id_, shop in content.shops.items():
        spot = spots["shop", id_]
        if check_owner(spot, id_, content):
            keeper = has_dialogue(spot, id_, content) and not content.entities[id_].portal
            spot.require(keeper, "a shopkeeper has an interaction, and is no portal")
        spot.at("offers").distinct("item", [offer.item for offer in shop.offers])
        for index, offer in enumerate(shop.offers):
            spot.at("offers", index, "item").refers("item", offer.item, content.items)


def _item(spot: Spot, stack: Stack, content: Content) -> Item | None:
    spot.at("item").refers("item", stack.item, content.items)
    return content.items.get(stack.item)


def _check_chest(spot: Spot, stacks: Sequence[Stack], slots: int, content: Content) -> None:
    spot.at("items").distinct("item", [stack.item for stack in stacks])
    needed = 0
    for index, stack in enumerate(stacks):
        at = spot.at("items", index)
        item = _item(at, stack, content)
        if item and at.require(item.stack_limit, "only an item with a stack limit fits a slot"):
            needed += -(-stack.quantity // (item.stack_limit or 1))
    spot.require(needed <= slots, f"its items need {needed} slots, and it has {slots}")


def _check_relics(content: Content, spots: Spots) -> None:
    slots: dict[int, str] = {}
    relics = 0
    for item in content.items.values():
        spot = spots["item", item.id]
        if item.kind is None:
            extras = (item.slot, item.initially_owned, item.effect_description)
            spot.require(
                extras == (None, None, None),
                'only a relic has "slot", "initiallyOwned" or "effectDescription"',
            )
            continue
        relics += 1
        if item.slot is None and spot.unsure("variable"):  # A lost story may hold earlier relics.
            continue
        slot = item.slot or relics
        spot.require(slot <= LAST_SLOT, f"there are only {LAST_SLOT} relic slots")
        first = slots.setdefault(slot, item.id)
        spot.require(first == item.id, f"slot {slot} is taken by {quote(first)}")
