"""All that the player carries, as one: items that take slots, and items that take none."""

from domain.draft import Cells, Draft, Refused
from domain.land.cells import SIDE, chunks_over
from domain.shapes import Tile
from domain.space.definitions import Scene
from domain.things.affixes import is_a, plain_id
from domain.things.cells import (
    BAG,
    HOTBAR,
    INVENTORY,
    WORN,
    Ground,
    Inventory,
    ground_key,
    litter_key,
)
from domain.things.definitions import Item
from domain.things.slots import put, stacks_in, take

MAX_COUNT = 9999

Pile = tuple[int, int, str, int]


def count_of(cells: Cells, item_id: str, *, worn: bool = False) -> int:
    """What is worn is not for sale or for giving, so by default it does not count."""
    keys = (BAG, HOTBAR, WORN) if worn else (BAG, HOTBAR)
    stacks = (stack for key in keys for stack in stacks_in(cells, key).values())
    return sum(count for id_, count in (*cells[INVENTORY].items, *stacks) if is_a(id_, item_id))


def instances_held(cells: Cells, item_id: str) -> list[str]:
    """Those with affixes in the bag and the hotbar, in the order in which they would be taken."""
    stacks = (stack for key in (BAG, HOTBAR) for stack in reversed(stacks_in(cells, key).values()))
    rolled = (stack for stack in stacks if stack[0] != plain_id(stack[0]))
    return [id_ for id_, count in rolled if is_a(id_, item_id) for _ in range(count)]


def _set_loose(draft: Draft, item_id: str, count: int) -> None:
    counts = dict(draft[INVENTORY].items) | {item_id: count}
    draft[INVENTORY] = Inventory(tuple(sorted(pair for pair in counts.items() if pair[1])))


def stow(draft: Draft, item: Item, count: int) -> int:
    """Gives the count that did not fit."""
    if item.stack_limit:
        return put(draft, BAG, item, put(draft, HOTBAR, item, count, onto_stacks_only=True))
    total = count_of(draft, item.id) + count
    _set_loose(draft, item.id, min(total, MAX_COUNT))
    return max(0, total - MAX_COUNT)


def take_items(draft: Draft, item_id: str, quantity: int) -> None:
    item, held = draft.content.items[item_id], count_of(draft, item_id)
    if held < quantity:
        raise Refused("too_few_items", f"You need {quantity} × {item.name}.")
    if item.stack_limit:
        take(draft, HOTBAR, item_id, take(draft, BAG, item_id, quantity))
    else:
        _set_loose(draft, item_id, held - quantity)
    draft.report("item.lost", itemId=plain_id(item_id), quantity=quantity)


def piles_near(cells: Cells, scene: Scene, tile: Tile, reach: int) -> list[Pile]:
    """All those on the scene's map, and on its land at least those within so many cells."""
    keys = [ground_key(scene.id)]
    if scene.land:
        x, y = tile
        keys += (litter_key(*at) for at in chunks_over(x - reach, y - reach, x + reach, y + reach))
    return [pile for key in keys if (ground := cells.get(key)) for pile in ground.piles]


def lay_down(draft: Draft, scene_id: str, tile: Tile, item_id: str, count: int) -> None:
    """A negative count takes from the pile."""
    scene, key = draft.content.scenes[scene_id], ground_key(scene_id)
    if scene.land and not scene.map.holds(tile):
        key = litter_key(tile[0] // SIDE, tile[1] // SIDE)
    piles = {(x, y, id_): held for x, y, id_, held in draft.get(key, Ground()).piles}
    piles[(*tile, item_id)] = piles.get((*tile, item_id), 0) + count
    kept = tuple(sorted((*pile, held) for pile, held in piles.items() if held))
    draft[key] = Ground(kept) if kept else None
