"""Items and life come and go only as the facts say."""

from collections import Counter
from collections.abc import Iterable

from domain import commands as do
from domain.clock.cells import CLOCK
from domain.content import Content
from domain.invariants.breach import Breaches
from domain.people.cells import till_key
from domain.reduce import Outcome
from domain.shapes import DAY_SECONDS, HOUR_SECONDS
from domain.things.affixes import plain_id
from domain.things.cells import (
    BAG,
    HOTBAR,
    INVENTORY,
    WORN,
    Ground,
    Inventory,
    Slots,
    Stock,
    shop_key,
)
from domain.world import Fact, World

_ITEMS = "items are conserved"
_LIFE = "life is conserved"
_CARRIED = (INVENTORY, BAG, HOTBAR, WORN)
_TO_THE_PLAYER = {
    "item.gained": 1,
    "item.lost": -1,
    "item.dropped": -1,
    "item.stored": -1,
    "item.used": -1,
}
_REWARDING = ("step.completed", "life.ran_out", "cutscene.started")


def balance(content: Content, before: World, command: do.Command, outcome: Outcome) -> Breaches:
    if outcome.refusal is None:
        yield from _life(before, command, outcome)
        yield from _items(before, command, outcome)
        yield from _businesses(content, before, outcome)


def _total(facts: Iterable[Fact], event: str, field: str, **where: str) -> int:
    chosen = (fact for fact in facts if fact.event == event)
    return sum(int(f.get(field) or 0) for f in chosen if where.items() <= dict(f.fields).items())


def _life(before: World, command: do.Command, outcome: Outcome) -> Breaches:
    """Each story second costs one of life, unless the story's clock is set forwards."""
    was, now, facts = before[CLOCK], outcome.world[CLOCK], outcome.facts
    income = _total(facts, "life.earned", "seconds") - _total(facts, "life.spent", "seconds")
    free = now.balance - was.balance - income + now.story_time - was.story_time
    if isinstance(command, do.AdvanceStoryTime | do.NextScene):
        free -= getattr(command, "seconds", HOUR_SECONDS)
    if not 0 <= free <= (DAY_SECONDS - 1) * sum(fact.event == "time.set" for fact in facts):
        yield _LIFE, f"{was} became {now}, and the facts account for {income} seconds"


def _goods(cell: object) -> Counter[str]:
    counts = Counter[str]()
    match cell:
        case Inventory(rows) | Stock(rows):
            counts.update(dict(rows))
        case Slots() | Ground():
            for row in cell.stacks if isinstance(cell, Slots) else cell.piles:
                counts[plain_id(row[-2])] += row[-1]
    return counts


def _growth(before: World, after: World, keys: Iterable[str]) -> Counter[str]:
    growth = Counter[str]()
    for key in keys:
        growth.update(_goods(after.get(key)))
        growth.subtract(_goods(before.get(key)))
    return growth


def _items(before: World, command: do.Command, outcome: Outcome) -> Breaches:
    world, changes, facts, _ = outcome
    keys = [
        key for key in changes if key.startswith(("inventory/", "slots/", "ground/", "litter/"))
    ]
    moves = [fact for fact in facts if fact.event in _TO_THE_PLAYER]
    if not (keys or moves):
        return
    carried = _growth(before, world, (key for key in keys if key in _CARRIED))
    lying = _growth(before, world, (key for key in keys if key not in _CARRIED))
    from_a_chest = getattr(command, "from_", None) == "chest"
    told, used = Counter[str](), Counter[str]()
    for fact in moves:
        item, count = str(fact.get("itemId")), int(fact.get("quantity") or 1)
        used[item] += fact.event == "item.used"
        if not (from_a_chest and fact.event in ("item.used", "item.dropped")):
            told[item] += _TO_THE_PLAYER[fact.event] * count
    if carried != told:
        yield _ITEMS, f"the player gains {dict(carried)}, and the facts say {dict(told)}"
    # A reward makes new items, and lays those that do not fit on the ground.
    if not isinstance(command, do.MoveItem | do.Use | do.Drop | do.PickUp):
        if lost := -lying:
            yield _ITEMS, f"chests and the ground lose {dict(lost)}"
    elif not _is_rewarded(command, facts) and any(
        carried[item] + lying[item] + used[item] for item in (*carried, *lying)
    ):
        yield _ITEMS, f"the player gains {dict(carried)}, and chests and the ground {dict(lying)}"


def _is_rewarded(command: do.Command, facts: Iterable[Fact]) -> bool:
    """Using an item up may give others."""
    events = {fact.event for fact in facts}
    gives = isinstance(command, do.Use) and {"item.used", "item.gained"} <= events
    return gives or not events.isdisjoint(_REWARDING)


def _businesses(content: Content, before: World, outcome: Outcome) -> Breaches:
    world, changes, facts, _ = outcome
    named = {fact.get(field) for fact in facts for field in ("entityId", "waiterId")}
    for id_ in content.services:
        if (key := till_key(id_)) in changes or id_ in named:
            paid = _total(facts, "guest.paid", "seconds", waiterId=id_)
            paid -= _total(facts, "table.cleared", "seconds", waiterId=id_)
            if world[key].seconds != before[key].seconds + paid:
                yield _LIFE, f"{key} went from {before[key]} to {world[key]}, for {paid} seconds"
    for id_ in content.shops:
        if (key := shop_key(id_)) in changes or id_ in named:
            yield from _shop(key, before, world, [f for f in facts if f.get("entityId") == id_])


def _shop(key: str, before: World, after: World, facts: list[Fact]) -> Breaches:
    def net(field: str, **where: str) -> int:
        bought, sold = (_total(facts, e, field, **where) for e in ("item.bought", "item.sold"))
        return bought - sold

    message = f"{key} went from {before[key]} to {after[key]}"
    if after[key].takings != before[key].takings + net("seconds"):
        yield _LIFE, f"{message}, for {net('seconds')} seconds"
    restocked = any(fact.event == "shop.restocked" for fact in facts)
    for item, growth in _growth(before, after, [key]).items():
        delivered = growth + net("quantity", itemId=item)
        if delivered < 0 or (delivered and not restocked):
            yield _ITEMS, f"{message}, which leaves {delivered} × {item} unexplained"
