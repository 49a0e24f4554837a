"""What is carried, stored, stocked, dropped and known."""

from collections import Counter
from collections.abc import Callable

from domain.content import Content
from domain.invariants.breach import IN_RANGE, Breaches, Checks
from domain.land.cells import SIDE
from domain.shapes import Tile
from domain.things.affixes import plain_id
from domain.things.cells import BAG, CLUES, INVENTORY, Stock, ground_key, litter_key, shop_key
from domain.things.holdings import MAX_COUNT
from domain.things.shops import first_stock
from domain.things.slots import capacity, room_in, stacks_in
from domain.world import World


def _inventory(content: Content, world: World, _: str) -> Breaches:
    items = world[INVENTORY].items
    loose = {id_: n for id_, n in items if id_ in content.items and 1 <= n <= MAX_COUNT}
    if list(items) != sorted(loose.items()):
        message = f"{INVENTORY} is {items}, not the pack's items in order, 1 to {MAX_COUNT} of each"
        yield IN_RANGE, message
    for id_ in loose:
        if content.items[id_].stack_limit:
            yield "stacks fit their slots", f"{id_} takes slots, and is carried loose"


def _slots(content: Content, world: World, name: str) -> Breaches:
    key = f"slots/{name}"
    if (cell := world.get(key)) is None:
        return
    stacks, size = stacks_in(world, key), capacity(content, world, key)
    sound = bool(stacks) and [slot for slot, _, _ in cell.stacks] == sorted(stacks)
    for slot, (id_, count) in stacks.items():
        # The bag keeps what lies in the slots of a pack that was taken off.
        room = room_in(key, slot + 1 if key == BAG else size, slot, content.items[id_])
        sound &= slot >= 0 and 1 <= count <= room
    if not sound:
        yield "stacks fit their slots", f"{key}, of {size} slots, is {cell.stacks}"


def _ground(content: Content, world: World, scene_id: str) -> Breaches:
    return _piles(world, ground_key(scene_id), lambda at: content.scenes[scene_id].map.holds(at))


def _litter(content: Content, world: World, name: str) -> Breaches:
    key = f"litter/{name}"
    return _piles(world, key, lambda at: key == litter_key(at[0] // SIDE, at[1] // SIDE))


def _piles(world: World, key: str, holds: Callable[[Tile], bool]) -> Breaches:
    if (cell := world.get(key)) is None:
        return
    piles = {(x, y, id_): n for x, y, id_, n in cell.piles if n > 0 and holds((x, y))}
    if not piles or list(cell.piles) != [(*place, n) for place, n in sorted(piles.items())]:
        yield IN_RANGE, f"{key} is {cell.piles}, not piles that lie there, in order"


def _shop(content: Content, world: World, owner: str) -> Breaches:
    stock: Stock = world[shop_key(owner)]
    shop = content.shops[owner]
    usual = dict(first_stock(shop).items)
    if [id_ for id_, count in stock.items if 0 <= count <= MAX_COUNT] != list(usual):
        yield IN_RANGE, f"{shop_key(owner)} is {stock}, not 0 to {MAX_COUNT} of each offer"
    elif Counter(map(plain_id, stock.returned)) - Counter(dict(stock.items)):
        yield IN_RANGE, f"{shop_key(owner)} is {stock}, with more to sell back than it has"
    elif shop.restock and stock.restock_at is None and any(n < usual[i] for i, n in stock.items):
        yield "a shop that is short expects a restock", f"{shop_key(owner)} is {stock}"


def _clues(content: Content, world: World, _: str) -> Breaches:
    known = world[CLUES].known
    if len(content.clues.keys() & known) != len(known):
        yield "each clue is known once", f"{CLUES} is {list(known)}"


CHECKS: Checks = (
    ("inventory", _inventory),
    ("slots", _slots),
    ("ground", _ground),
    ("litter", _litter),
    ("shop", _shop),
    (CLUES, _clues),
)
