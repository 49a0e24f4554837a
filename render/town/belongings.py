"""What the player carries and wears at a moment, and what is in the open chest, slot by slot."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from domain.content import Content
from domain.people.cells import Score, score_key
from domain.space.definitions import Entity
from domain.story.cells import DIALOGUE
from domain.things.cells import BAG, HOTBAR, INVENTORY, WORN, chest_key
from domain.things.definitions import Item
from domain.things.slots import capacity, stacks_in
from domain.world import World
from render import words
from render.body.telling import described
from render.fight.gear import gear_notes

LOOSE = "loose"
COLUMNS, ROWS = 5, 4
"""Of a grid of slots, and the most rows of one that are in view."""


class Stack(NamedTuple):
    item: Item
    quantity: int


class Shelf(NamedTuple):
    capacity: int
    stacks: Mapping[int, Stack]

    @property
    def length(self) -> int:
        """With the overflow: the stacks that lie beyond its capacity."""
        return max(self.capacity, max(self.stacks, default=-1) + 1)


@lru_cache(maxsize=4)
def has_slots(content: Content) -> bool:
    return any(item.stack_limit for item in content.items.values())


def open_chest(content: Content, world: World) -> Entity | None:
    entity = content.entities.get(world[DIALOGUE].entity)
    return entity if entity and entity.chest else None


def shelf(content: Content, world: World, key: str) -> Shelf:
    stacks = {
        n: Stack(described(content, content.items[id_]), held)
        for n, (id_, held) in stacks_in(world, key).items()
    }
    return Shelf(capacity(content, world, key), stacks)


def shelves(content: Content, world: World) -> dict[str, Shelf]:
    """By container. An open chest takes the place of what is worn."""
    chest = open_chest(content, world)
    keys = {"bag": BAG, "hotbar": HOTBAR} | (
        {"chest": chest_key(chest.id)} if chest else {"worn": WORN}
    )
    loose = [Stack(content.items[id_], count) for id_, count in world[INVENTORY].items]
    found = {name: shelf(content, world, key) for name, key in keys.items()}
    return found | {LOOSE: Shelf(max(len(loose), COLUMNS), dict(enumerate(loose)))}


def main_verb(content: Content, container: str, item: Item, chest_open: bool) -> str | None:
    """What the confirm key does with an item, as a key of `words.VERBS`."""
    if container == LOOSE:
        return None
    if chest_open:
        return "take" if container == "chest" else "store"
    if item.wear:
        return "remove" if container == "worn" else "wear"
    return "use" if content.can_use_up(item) else None


def effects(item: Item) -> Iterator[str]:
    yield from gear_notes(item)
    if item.effect_description:
        yield item.effect_description
    if seconds := item.life_seconds:
        text = words.GIVES_LIFE if seconds > 0 else words.TAKES_LIFE
        yield text.format(span=words.span(abs(seconds)))
    if item.wear:
        yield words.WORN_ON.format(place=words.WEAR[item.wear])
    if item.slots:
        yield words.ADDS_SLOTS.format(count=item.slots)


def best_scores(content: Content, world: World) -> list[tuple[str, Score]]:
    return [
        (lesson.title, score)
        for teacher, teaching in content.teachings.items()
        for lesson in teaching.lessons
        if (score := world.get(score_key(teacher, lesson.id)))
    ]
