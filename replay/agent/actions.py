"""A pack's numbered actions, and the command that each stands for in a world."""

from collections.abc import Iterator
from itertools import chain
from typing import get_args

from attrs import evolve

from domain import commands as do
from domain.clock.cells import TIME
from domain.combat.commands import AssignSkill, Dodge, FightCommand, UseSkill
from domain.combat.rules import fight_candidates
from domain.content import Content
from domain.land.cells import LABOUR
from domain.land.commands import Build, Craft, Touch, Work
from domain.land.making import touchable
from domain.land.reach import ahead
from domain.land.terrain import Terrain
from domain.legal import dirty_tables_in_reach, within_reach
from domain.people.cells import CHORE, PRACTICE
from domain.people.commands import Step
from domain.people.lessons import lessons_offered
from domain.reduce import accepts
from domain.shapes import Tile
from domain.space.angles import bearing, length
from domain.space.cells import PLAYER, SEATED, UNIT, Actor, actor_key, centre
from domain.space.definitions import SIDES
from domain.story.cells import CUTSCENE, DIALOGUE
from domain.story.dialogue import offered
from domain.things.affixes import plain_id
from domain.things.cells import BAG, HOTBAR, chest_key
from domain.things.handling import piles_in_reach
from domain.things.slots import stacks_in
from domain.world import World

WAIT = "wait"
_WAYS = dict(zip(get_args(do.Direction), SIDES, strict=True))
_SLEEP_HOURS = 8
_CARRIED: dict[do.Container, str] = {"bag": BAG, "hotbar": HOTBAR}

_Offers = Iterator[tuple[str, do.Command]]


def action_names(content: Content, actor_id: str | None) -> list[str]:
    """Those that could ever be open to a townsperson, or to the player."""
    names = [WAIT, *_WAYS]
    if actor_id is not None:
        return names
    names += ("interact", "close", "skip", "stand", "cancel", "pick up", "clean", "take")
    counts = {
        "choose": [len(talk.choices) for talk in content.interactions.values()],
        "buy": [len(shop.offers) for shop in content.shops.values()],
        "sell": [len(shop.offers) for shop in content.shops.values()],
        "practise": [len(course.lessons) for course in content.teachings.values()],
    }
    for verb, sizes in counts.items():
        names += (f"{verb} {number}" for number in range(1, max(sizes, default=0) + 1))
    names += (f"use {id_}" for id_, x in content.items.items() if x.wear or content.can_use_up(x))
    if content.combat:
        names += ("attack", "charge", "release", "guard", "dodge")
        names += (f"skill {slot}" for slot in range(1, 7))
    if land := content.land:
        names += ("work", "touch")
        names += (f"build {thing.id}" for thing in land.things if thing.block)
        names += (f"craft {recipe.id}" for recipe in land.recipes)
    return names


def open_actions(
    content: Content, world: World, actor_id: str | None, foe: Tile | None
) -> dict[str, do.Command]:
    """By name, the commands that would be accepted now. Those of a fight need a foe to aim at."""
    if actor_id is None:
        offers = chain(
            _for_the_player(content, world), _against(content, world, foe) if foe else ()
        )
    else:
        offers = chain((name, Step(actor_id, *side)) for name, side in _WAYS.items())
    accepted = {name: command for name, command in offers if accepts(content, world, command)}
    return {WAIT: do.Advance(content.step_ms), **accepted}


def time_taken(world: World, actor_id: str | None, command: do.Command, step_ms: int) -> int:
    """The milliseconds to let pass after a command: to the end of its step or its blow."""
    actor: Actor = world[PLAYER if actor_id is None else actor_key(actor_id)]
    if under_way := actor.motion or (isinstance(command, Work) and world.get(LABOUR)):
        return int(under_way.end - world[TIME].ms)
    return step_ms if isinstance(command, do.Strike | FightCommand) else 0


def _for_the_player(content: Content, world: World) -> _Offers:
    """Asking the rules is most of a step's cost, so what plainly cannot be is left out."""
    if world.get(CUTSCENE):
        yield "skip", do.Skip()
    elif world.get(PRACTICE) or world.get(CHORE):
        yield "cancel", do.Cancel()
        yield from ((name, do.Strike(name)) for name in _WAYS)
    elif (speaker := world[DIALOGUE].entity) is not None:
        yield from _in_dialogue(content, world, speaker)
    elif world.get(SEATED):
        yield "stand", do.Stand()
    else:
        yield from ((name, do.Move(*side)) for name, side in _WAYS.items())
        yield from (("interact", do.Interact(id_)) for id_ in within_reach(content, world)[:1])
        yield from (("clean", do.Clean(id_)) for id_ in dirty_tables_in_reach(content, world)[:1])
        if piles_in_reach(content, world):
            yield "pick up", do.PickUp()
        yield from _with_items(content, world)


def _against(content: Content, world: World, foe: Tile) -> _Offers:
    (x, y), (foe_x, foe_y) = world[PLAYER].at(world[TIME].ms), centre(foe)
    heading, span = bearing(foe_x - x, foe_y - y), length(foe_x - x, foe_y - y) * 100 // UNIT
    for command in fight_candidates(content, world):
        if isinstance(command, UseSkill):
            yield f"skill {command.slot}", UseSkill(command.slot, heading, span or None)
        elif isinstance(command, Dodge):
            yield "dodge", Dodge((heading + 180) % 360)
        elif not isinstance(command, AssignSkill):
            yield command.type, evolve(command, heading=heading)


def _in_dialogue(content: Content, world: World, speaker: str) -> _Offers:
    yield "close", do.CloseDialogue()
    for number, choice in enumerate(offered(content, world), 1):
        hours = _SLEEP_HOURS if choice.needs_hours else None
        yield f"choose {number}", do.Choose(choice.id, hours=hours)
    shop = content.shops.get(speaker)
    for number, offer in enumerate(shop.offers if shop else (), 1):
        yield f"buy {number}", do.Buy(speaker, offer.item, 1)
        yield f"sell {number}", do.Sell(speaker, offer.item, 1)
    for number, lesson in enumerate(lessons_offered(content, world), 1):
        yield f"practise {number}", do.Practise(speaker, lesson.id)
    for slot in list(stacks_in(world, chest_key(speaker)))[:1]:
        yield "take", do.MoveItem("chest", slot, "bag")


def _with_items(content: Content, world: World) -> _Offers:
    carried: dict[str, do.Use] = {}
    for container, key in _CARRIED.items():
        for slot, (id_, _) in stacks_in(world, key).items():
            carried[plain_id(id_)] = do.Use(container, slot)
    for id_, use in carried.items():
        if (item := content.items[id_]).wear or content.can_use_up(item):
            yield f"use {id_}", use
    if (land := content.land) is None:
        return
    for recipe in land.recipes:
        if all(stack.item in carried for stack in recipe.takes):
            yield f"craft {recipe.id}", Craft(recipe.id)
    player: Actor = world[PLAYER]
    terrain, front = Terrain(content, world, content.scenes[player.scene]), ahead(player)
    if touchable(terrain, front):
        yield "touch", Touch(*front)
    if terrain.is_wild(front):
        yield "work", Work(*front)
        for thing in land.things:
            if thing.block and thing.block.item in carried:
                yield f"build {thing.id}", Build(thing.id, *front)
