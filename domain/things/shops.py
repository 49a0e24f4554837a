"""Buying and selling for life-seconds, all or nothing, and restocking."""

from attrs import evolve

from domain.clock.cells import CLOCK
from domain.clock.pace import WAITING, ceil_div, pace
from domain.clock.rules import add_life
from domain.commands import Buy, Sell
from domain.draft import Draft, Refused
from domain.space.cells import PLAYER
from domain.space.grid import in_reach
from domain.space.readiness import require_standing
from domain.story.cells import DIALOGUE, Dialogue
from domain.story.tasks import announce
from domain.things.affixes import is_a
from domain.things.cells import Stock, shop_key
from domain.things.definitions import Shop
from domain.things.holdings import MAX_COUNT, instances_held, take_items
from domain.things.rules import give_items


def first_stock(shop: Shop) -> Stock:
    return Stock(tuple(sorted((offer.item, offer.stock) for offer in shop.offers)))


def trade(draft: Draft, command: Buy | Sell) -> None:
    content, owner, count = draft.content, command.target, command.quantity
    dialogue: Dialogue = draft[DIALOGUE]
    require_standing(draft)
    if dialogue.entity != owner or not (
        dialogue.called or in_reach(content, draft, draft[PLAYER], owner)
    ):
        raise Refused("no_dialogue", "Talk to the shopkeeper first.")
    dialogue.require_revision(command.revision)
    offers = content.shops[owner].offers if owner in content.shops else ()
    offer = next((offer for offer in offers if is_a(command.item, offer.item)), None)
    if offer is None or command.item not in content.items:
        raise Refused("not_offered", f"{command.item!r} is not traded here.")
    stock: Stock = draft[shop_key(owner)]
    held, name = dict(stock.items), content.items[offer.item].name
    returned = list(stock.returned)
    if isinstance(command, Buy):
        price, left = offer.buy_seconds * count, held[offer.item] - count
        new = held[offer.item] - sum(is_a(id_, offer.item) for id_ in returned)
        new = min(new, count) if command.item == offer.item else 0
        used = [id_ for id_ in returned if is_a(id_, command.item)][: count - new]
        if new + len(used) < count:
            raise Refused("out_of_stock", f"There are not {count} × {name} in stock.")
        if draft[CLOCK].balance < price:
            raise Refused("too_little_life", "You have too little life left to pay for that.")
        if new:
            give_items(draft, offer.item, new)
        for id_ in used:
            give_items(draft, id_, 1)
            returned.remove(id_)
    else:
        price, left = -offer.sell_seconds * count, held[offer.item] + count
        returned += instances_held(draft, command.item)[:count]
        take_items(draft, command.item, count)
        if left > MAX_COUNT:
            raise Refused("too_many_items", f"The shop has no room for more of {name}.")
    add_life(draft, -price)
    items = tuple((held | {offer.item: left}).items())
    draft[shop_key(owner)] = Stock(items, stock.takings + price, stock.restock_at, tuple(returned))
    draft[DIALOGUE] = evolve(dialogue, revision=dialogue.revision + 1)
    event = "item.bought" if isinstance(command, Buy) else "item.sold"
    announce(draft, event, entityId=owner, itemId=offer.item, quantity=count, seconds=abs(price))


def shop_time(draft: Draft) -> int:
    """Restocks go by the story time on show, which moves a tick at a time except in a wait."""
    waiting = draft.get(WAITING)
    story: int = waiting.story_at(draft.now) if waiting else draft[CLOCK].story_time
    return story


def restock_ms(draft: Draft, story: int) -> int | None:
    line = pace(draft.content, draft)
    if draft[CLOCK].tick_ms and not draft.get(WAITING):
        story = line.story + ceil_div(story - line.story, line.seconds) * line.seconds
    return line.ms_at(story)


def expect_restock(draft: Draft, owner: str) -> None:
    """For a shop whose dialogue is open. Only then can it run short, or a restock be noticed."""
    shop, key = draft.content.shops.get(owner), shop_key(owner)
    if shop and shop.restock and draft[key].restock_at is None:
        interval, now = shop.restock.interval_seconds, shop_time(draft)
        due = now + interval - (now - draft.content.clock.start_time_seconds) % interval
        draft[key] = evolve(draft[key], restock_at=due)
        draft.index.restocks.add(due, owner)


def restock(draft: Draft, owner: str) -> None:
    stock: Stock = draft[shop_key(owner)]
    least = dict(first_stock(draft.content.shops[owner]).items)
    items = tuple((item, max(count, least[item])) for item, count in stock.items)
    draft[shop_key(owner)] = Stock(items, stock.takings, returned=stock.returned)
    if items != stock.items:
        draft.report("shop.restocked", entityId=owner)
    dialogue: Dialogue = draft[DIALOGUE]
    if dialogue.entity == owner:
        draft[DIALOGUE] = evolve(dialogue, revision=dialogue.revision + 1)
        expect_restock(draft, owner)
