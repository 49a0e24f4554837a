"""What the player could do now."""

from collections.abc import Iterator
from typing import get_args

from domain import commands as do
from domain.body.commands import Rest
from domain.clock.cells import CLOCK, TIME
from domain.clock.waiting import can_wait
from domain.combat.rules import fight_candidates
from domain.content import Content
from domain.land import legal as land
from domain.land.cells import LABOUR
from domain.people.cells import CHORE, PRACTICE
from domain.people.chores import clearing_tiles, dirty_seats
from domain.people.lessons import lessons_offered
from domain.reduce import accepts
from domain.shapes import HOUR_SECONDS
from domain.space.angles import squared
from domain.space.cells import NOBODY, PLAYER, STEERING, Actor, actor_key, roamers_key
from domain.space.definitions import SIDES
from domain.space.grid import MAX_REACH, distance, facing_towards, in_reach
from domain.story.cells import CUTSCENE, DIALOGUE
from domain.story.dialogue import offered
from domain.things.cells import BAG, HOTBAR, WORN, chest_key
from domain.things.slots import stacks_in
from domain.world import World

_SLEEP_HOURS = (1, 8)
_SPAN = range(-MAX_REACH, MAX_REACH + 1)
_AROUND = [(dx, dy) for dx in _SPAN for dy in _SPAN if 0 < abs(dx) + abs(dy) <= MAX_REACH]


def within_reach(content: Content, world: World) -> list[str]:
    """Whom the player can address from here: those ahead first, then the nearest."""
    player: Actor = world[PLAYER]
    scene, here = content.scenes[player.scene], player.tile
    placed = (scene.placed_at.get((here[0] + dx, here[1] + dy)) for dx, dy in _AROUND)
    near = {entity.id for entity in placed if entity}
    near.update([content.sitters[id_] for id_ in near if id_ in content.sitters])
    near.update(world.get(roamers_key(scene.id), NOBODY).ids)

    def order(entity_id: str) -> tuple[bool, int, bool, int]:
        tile = world[actor_key(entity_id)].tile
        aside = facing_towards(here, tile) != squared(player.facing)
        return (
            aside,
            distance(here, tile),
            bool(content.entities[entity_id].seat),
            content.rank[entity_id],
        )

    return sorted((id_ for id_ in near if in_reach(content, world, player, id_)), key=order)


def dirty_tables_in_reach(content: Content, world: World) -> list[str]:
    player: Actor = world[PLAYER]
    return [
        table
        for table in content.waiter_of
        if content.home[table].id == player.scene
        and dirty_seats(content, world, table)
        and player.tile in clearing_tiles(content, table)
    ]


def legal_commands(content: Content, world: World) -> list[do.Command]:
    """Commands that would be accepted, with usual values where any number would do."""
    motion = world[PLAYER].motion
    candidates: list[do.Command] = [do.Move(dx, dy) for dx, dy in SIDES]
    candidates += map(do.Interact, within_reach(content, world))
    candidates += map(do.Clean, dirty_tables_in_reach(content, world))
    candidates += _in_dialogue(content, world)
    candidates += _with_items(content, world)
    if world.get(PRACTICE):
        candidates += map(do.Strike, get_args(do.Direction))
    if motion or world.get(PRACTICE) or world.get(CHORE) or world.get(LABOUR):
        candidates.append(do.Cancel())
    if STEERING in world:
        candidates.append(do.Steer(0, 0) if world[STEERING].heading is None else do.Walk())
    if content.gait:
        candidates += (*map(do.Walk, range(0, 360, 45)), do.Jump())
    candidates += land.candidates(content, world)
    candidates += fight_candidates(content, world)
    candidates += (do.Stand(), do.PickUp(), Rest(), Rest(1))
    legal = [command for command in candidates if accepts(content, world, command)]
    hour = (world[CLOCK].story_time // HOUR_SECONDS + 1) * HOUR_SECONDS
    if can_wait(content, world, hour):
        legal.append(do.WaitUntil(hour))
    if world.get(CUTSCENE):
        legal.append(do.Skip())
    return [*legal, do.Advance(motion.end - world[TIME].ms if motion else content.step_ms)]


def _in_dialogue(content: Content, world: World) -> Iterator[do.Command]:
    speaker = world[DIALOGUE].entity
    if speaker is None:
        return
    for choice in offered(content, world):
        for hours in _SLEEP_HOURS if choice.needs_hours else (None,):
            yield do.Choose(choice.id, hours=hours)
    for offer in content.shops[speaker].offers if speaker in content.shops else ():
        yield from (do.Buy(speaker, offer.item, 1), do.Sell(speaker, offer.item, 1))
    yield from (do.Practise(speaker, lesson.id) for lesson in lessons_offered(content, world))
    yield do.CloseDialogue()


def _with_items(content: Content, world: World) -> Iterator[do.Command]:
    keys: dict[do.Container, str] = {"bag": BAG, "hotbar": HOTBAR, "worn": WORN}
    if (speaker := world[DIALOGUE].entity) and content.entities[speaker].chest:
        keys["chest"] = chest_key(speaker)
    for source, key in keys.items():
        for slot in stacks_in(world, key):
            yield from (do.Use(source, slot), do.Drop(source, slot))
            yield from (do.MoveItem(source, slot, to) for to in keys if to not in (source, "worn"))
