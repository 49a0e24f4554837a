"""Getting, trading, wearing, using and putting away items."""

from collections.abc import Iterator

from domain import commands as do
from domain.space.definitions import SIDES
from domain.story.cells import DIALOGUE
from domain.story.definitions import HasItem
from domain.things.affixes import is_a
from domain.things.cells import BAG, HOTBAR, WORN, chest_key, shop_key
from domain.things.definitions import Offer
from domain.things.handling import piles_in_reach
from domain.things.holdings import Pile, count_of, piles_near
from domain.things.slots import capacity, stacks_in
from replay.bot.mind import Mind, Plan
from replay.bot.moving import address, go_to, walk
from replay.bot.waiting import wait_until

_MOST_IN_A_TRADE = 99
_SIGHT = 12
_CARRIED: dict[do.Container, str] = {"bag": BAG, "hotbar": HOTBAR}


def slots_of(me: Mind, key: str, item: str) -> list[int]:
    return [slot for slot, (held, _) in stacks_in(me.world, key).items() if is_a(held, item)]


def carried(me: Mind) -> Iterator[tuple[do.Container, int, str]]:
    """The place and the item of each stack in the bag and the hotbar."""
    for container, key in _CARRIED.items():
        yield from ((container, slot, item) for slot, (item, _) in stacks_in(me.world, key).items())


def _place_of(me: Mind, item: str) -> tuple[do.Container, int] | None:
    return next(
        ((container, slot) for container, slot, id_ in carried(me) if is_a(id_, item)), None
    )


def make_room(me: Mind, sparing: str) -> Plan:
    stacks = stacks_in(me.world, BAG)
    spare = [slot for slot, (item, _) in stacks.items() if item != sparing]
    if spare and len(stacks) >= capacity(me.content, me.world, BAG):
        yield do.Drop("bag", me.random.choice(spare))


def take_off(me: Mind, item: str) -> Plan:
    for slot in slots_of(me, WORN, item):
        yield from make_room(me, item)
        yield do.Use("worn", slot)


def have_ready(me: Mind, item: str, quantity: int) -> Plan:
    """What is worn cannot be handed over, so it is taken off if it is needed."""
    if count_of(me.world, item) < quantity and me.has(HasItem(item=item, quantity=quantity)):
        yield from take_off(me, item)


def offer_of(me: Mind, shop: str, item: str) -> Offer:
    return next(offer for offer in me.content.shops[shop].offers if offer.item == item)


def in_stock(me: Mind, shop: str, item: str) -> int:
    stock: int = dict(me.world[shop_key(shop)].items).get(item, 0)
    return stock


def buy(me: Mind, shop: str, item: str, quantity: int = 1) -> Plan:
    offer = offer_of(me, shop, item)
    if (
        not in_stock(me, shop, item)
        and offer.stock
        and (due := me.world[shop_key(shop)].restock_at)
    ):
        yield from wait_until(me, due)
    quantity = min(quantity, in_stock(me, shop, item), _MOST_IN_A_TRADE)
    if quantity and me.can_afford(offer.buy_seconds * quantity):
        yield from address(me, shop)
        if me.speaker == shop:
            yield from make_room(me, item)
            yield do.Buy(shop, item, quantity, me.world[DIALOGUE].revision)


def sell(me: Mind, shop: str, item: str) -> Plan:
    yield from have_ready(me, item, 1)
    if count_of(me.world, item):
        yield from address(me, shop)
        if me.speaker == shop:
            yield do.Sell(shop, item, 1, me.world[DIALOGUE].revision)


def use(me: Mind, item: str) -> Plan:
    """Wear it, or use it up."""
    yield from have_ready(me, item, 1)
    harm = max(0, -(me.content.items[item].life_seconds or 0))
    if (place := _place_of(me, item)) and me.can_afford(harm):
        yield me.pause(400, 1200)
        yield do.Use(*place)


def chests(me: Mind) -> list[str]:
    return [id_ for id_, entity in me.content.entities.items() if entity.chest]


def store(me: Mind, item: str) -> Plan:
    yield from have_ready(me, item, 1)
    if not (_place_of(me, item) and (all_chests := chests(me))):
        return
    near = [id_ for id_ in all_chests if me.content.home[id_] is me.scene]
    yield from address(me, chest := me.least_tried("store", near or all_chests))
    if me.speaker == chest and (place := _place_of(me, item)):
        size = capacity(me.content, me.world, chest_key(chest))
        is_full = len(stacks_in(me.world, chest_key(chest))) >= size
        yield do.MoveItem(*place, "chest", me.random.randrange(size) if is_full else None)


def take_out(me: Mind, chest: str, item: str) -> Plan:
    yield from address(me, chest)
    for slot in slots_of(me, chest_key(chest), item)[:1] if me.speaker == chest else ():
        yield from make_room(me, item)
        yield do.MoveItem("chest", slot, "bag")


def piles(me: Mind, scene_id: str) -> list[Pile]:
    """Those on its map, and on the land only those that the bot is near."""
    return piles_near(me.world, me.content.scenes[scene_id], me.player.tile, _SIGHT)


def pick_up(me: Mind, scene_id: str, item: str) -> Plan:
    yield from go_to(me, scene_id)
    near = ((0, 0), *SIDES)
    lying = [pile for pile in piles(me, me.player.scene) if is_a(pile[2], item)]
    tiles = [(x + dx, y + dy) for x, y, *_ in lying for dx, dy in near]
    yield from walk(me, [tile for tile in tiles if tile not in me.scene.portal_at])
    if any(is_a(pile[2], item) for pile in piles_in_reach(me.content, me.world)):
        yield from make_room(me, item)
        yield do.PickUp()


def fumble(me: Mind, item: str) -> Plan:
    """Drop one, and pick it up again."""
    if place := _place_of(me, item):
        yield do.Drop(*place, 1)
        yield me.pause(400, 1200)
        yield do.PickUp()
