"""Building, crafting, and using what stands on the land."""

from attrs import evolve

from domain.draft import Draft, Refused
from domain.land.commands import Build, Craft, Touch
from domain.land.definitions import Thing, TileKind
from domain.land.edits import change, replace_top, terrain_here
from domain.land.reach import face, require_wild
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.cells import PLAYER
from domain.space.readiness import require_attention
from domain.story.effects import give_rewards
from domain.story.tasks import announce
from domain.things.holdings import take_items
from domain.things.rules import give_items


def build(draft: Draft, command: Build) -> None:
    tile, terrain = (command.x, command.y), terrain_here(draft)
    face(draft, terrain, tile)
    require_wild(terrain, tile)
    land, plot, stack = terrain.land, terrain.plot(tile), terrain.stack(tile)
    if command.block not in land.thing_numbers or not land.thing(command.block).block:
        raise Refused("unknown_block", f"There is no block {command.block!r}.")
    new = land.thing(command.block)
    assert new.block is not None
    if not land.tile(plot.ground).walkable:
        raise Refused("no_footing", "Nothing would stand there.")
    if stack and not stack[0].block:
        raise Refused("not_clear", f"Clear away the {stack[0].name.lower()} first.")
    if tile == draft[PLAYER].tile:
        raise Refused("underfoot", "You are standing there.")
    for thing in (new, *stack):
        assert thing.block is not None
        if len(stack) >= (most := thing.block.stable_height):
            raise Refused("unstable", f"A stack with {thing.name.lower()} stands only {most} high.")
    take_items(draft, new.block.item, 1)
    change(draft, evolve(plot, stack=(*plot.stack, new.id)))
    announce(draft, "block.placed", thingId=new.id, x=plot.x, y=plot.y)


def craft(draft: Draft, command: Craft) -> None:
    require_attention(draft)
    recipes = draft.content.land.recipes if draft.content.land else ()
    recipe = next((recipe for recipe in recipes if recipe.id == command.recipe), None)
    if recipe is None:
        raise Refused("unknown_recipe", f"There is no recipe {command.recipe!r}.")
    if recipe.needs_fire and not terrain_here(draft).warmth(draft[PLAYER].tile):
        raise Refused("needs_fire", "That needs a fire.")
    for stack in recipe.takes:
        take_items(draft, stack.item, stack.quantity * command.times)
    give_items(draft, recipe.gives.item, recipe.gives.quantity * command.times)
    for _ in range(command.times):
        announce(draft, "item.crafted", itemId=recipe.gives.item)


def touchable(terrain: Terrain, tile: Tile) -> Thing | TileKind | None:
    """The uppermost thing on a cell, or with none its ground, if that can be used."""
    top = terrain.thing(tile) or terrain.tile_kind(tile)
    return top if top and top.interactable else None


def touch(draft: Draft, command: Touch) -> None:
    tile, terrain = (command.x, command.y), terrain_here(draft)
    face(draft, terrain, tile)
    top = touchable(terrain, tile)
    if top is None or top.interactable is None:
        raise Refused("nothing_there", "There is nothing to use there.")
    if top.interactable.becomes:
        replace_top(draft, terrain.plot(tile), top.interactable.becomes)
    what = {"thingId" if isinstance(top, Thing) else "tileId": top.id}
    announce(draft, "land.touched", **what, x=tile[0], y=tile[1])
    give_rewards(draft, top.interactable.effects)
