"""The open shop's goods, and the controls of its panel."""

from collections import Counter
from typing import NamedTuple

from domain.commands import Buy, Sell
from domain.content import Content
from domain.story.cells import DIALOGUE
from domain.things.affixes import is_a
from domain.things.cells import shop_key
from domain.things.definitions import Item
from domain.things.holdings import count_of, instances_held
from domain.world import World
from render.body.telling import described
from render.ui.menus import Action, Menus
from replay.playhead import Playhead

_MOST_AT_ONCE = 99
_LEAF_ROWS = 5


class Ware(NamedTuple):
    item: Item
    stock: int
    held: int
    price: int
    """Seconds of life, to buy or to sell."""
    available: int


def wares(content: Content, world: World, selling: bool) -> list[Ware]:
    keeper = world[DIALOGUE].entity
    shop, found = world[shop_key(keeper)], []
    stock = dict(shop.items)
    for offer in content.shops[keeper].offers:
        left, held = stock[offer.item], count_of(world, offer.item)
        price, available = (offer.sell_seconds, held) if selling else (offer.buy_seconds, left)
        rolled = instances_held(world, offer.item) if selling else shop.returned
        instances = Counter(id_ for id_ in rolled if is_a(id_, offer.item))
        plain = available - instances.total()
        if plain or not instances:
            found.append(
                Ware(described(content, content.items[offer.item]), left, held, price, plain)
            )
        found += (
            Ware(described(content, content.items[id_]), left, held, price, n)
            for id_, n in instances.items()
        )
    return found


def keep_in_bounds(menus: Menus, goods: list[Ware]) -> Ware:
    """Gives the selected ware."""
    menus.row = max(0, min(menus.row, len(goods) - 1))
    menus.quantity = max(1, min(menus.quantity, goods[menus.row].available, _MOST_AT_ONCE))
    return goods[menus.row]


def do_in_shop(playhead: Playhead, menus: Menus, action: Action) -> None:
    moment = playhead.moment
    ware = keep_in_bounds(menus, wares(moment.content, moment.cells, menus.selling))
    match action:
        case Action("close"):
            menus.panel = None
        case Action("tab" | "other_side" as name, side):
            menus.selling, menus.quantity = bool(side) if name == "tab" else not menus.selling, 1
        case Action("ware", row):
            menus.row, menus.quantity = row, 1
        case Action("down" | "wheel" | "leaf" as name, way):
            menus.row, menus.quantity = menus.row + way * (_LEAF_ROWS if name == "leaf" else 1), 1
        case Action("across", way):
            menus.quantity += way
        case Action("confirm"):
            trade, keeper = Sell if menus.selling else Buy, moment.cells[DIALOGUE].entity
            menus.refusal = playhead.attempt(trade(keeper, ware.item.id, menus.quantity))
