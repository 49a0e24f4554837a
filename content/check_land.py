"""Checks on the land's file, and on the scene that lies in it."""

from collections.abc import Collection, Sequence

from attrs import asdict

from content.check_story import check_effects
from content.invalid import quote
from content.problems import Spot, Spots
from domain.content import Content
from domain.land.definitions import Land, Template, Thing, TileKind
from domain.land.site import Site
from domain.story.definitions import Reward, Transport
from domain.things.definitions import Stack


def check_land(content: Content, spots: Spots) -> None:
    land, first = content.land, None
    for scene in content.scenes.values():
        if scene.land:
            spot, first = spots["scene", scene.id].at("land"), first or scene.id
            spot.require(first == scene.id, f"only one scene may have land, and {quote(first)} has")
            spot.require(("land", "") in spots, 'the manifest needs the key "land"')
            spot.require(
                scene.map.player_scale == 1, 'the map of a land needs a "playerScale" of 1'
            )
            if land:
                _check_site(spot, scene.land, land)
    if land is None:
        return
    top = spots["land", ""]
    for key in ("tiles", "things", "recipes", "templates"):
        top.at(key).distinct("id", [entry.id for entry in getattr(land, key)])
    for index, kind in enumerate(land.tiles):
        _check_behaviours(top.at("tiles", index), kind, "tile", land.tile_numbers, content)
        _check_underfoot(top.at("tiles", index, "onEnter"), kind.on_enter, content)
    for index, thing in enumerate(land.things):
        _check_behaviours(top.at("things", index), thing, "thing", land.thing_numbers, content)
        _check_thing(top.at("things", index), thing, land, content)
    for index, tool in enumerate(land.tools):
        top.at("tools", index, "item").refers("item", tool.item, content.items)
    for index, recipe in enumerate(land.recipes):
        _check_stacks(top.at("recipes", index, "takes"), recipe.takes, content)
        top.at("recipes", index, "gives", "item").refers("item", recipe.gives.item, content.items)
    for index, template in enumerate(land.templates):
        _check_template(top.at("templates", index), template, land)


def _check_stacks(spot: Spot, stacks: Sequence[Stack], content: Content) -> None:
    spot.distinct("item", [stack.item for stack in stacks])
    for index, stack in enumerate(stacks):
        spot.at(index, "item").refers("item", stack.item, content.items)


def _successors(owner: Thing | TileKind) -> dict[tuple[str, str], str]:
    found = {
        ("life", "leaves"): owner.life and owner.life.leaves,
        ("interactable", "becomes"): owner.interactable and owner.interactable.becomes,
    }
    return {path: id_ for path, id_ in found.items() if id_}


def _check_underfoot(spot: Spot, effects: Sequence[Reward], content: Content) -> None:
    check_effects(spot, effects, content)
    for index, effect in enumerate(effects):
        spot.at(index).require(
            not isinstance(effect, Transport), 'a step cannot "transport": use "interactable"'
        )


def _check_behaviours(
    spot: Spot, owner: Thing | TileKind, noun: str, ids: Collection[str], content: Content
) -> None:
    assert content.land is not None
    _check_underfoot(spot.at("onStep"), owner.on_step, content)
    if owner.interactable:
        check_effects(spot.at("interactable", "effects"), owner.interactable.effects, content)
    if life := owner.life:
        _check_stacks(spot.at("life", "drops"), life.drops, content)
        if life.tool:
            kinds = {tool.kind: None for tool in content.land.tools}
            spot.at("life", "tool").refers("kind of tool", life.tool, kinds)
    for path, id_ in _successors(owner).items():
        if spot.at(*path).refers(noun, id_, ids) and noun == "tile":
            spot.at(*path).require(
                content.land.tile(id_).walkable, "it must be walkable: someone may stand there"
            )


def _check_thing(spot: Spot, thing: Thing, land: Land, content: Content) -> None:
    if thing.block:
        spot.at("block", "item").refers("item", thing.block.item, content.items)
    for path, id_ in _successors(thing).items():
        if id_ in land.thing_numbers:
            after = land.thing(id_)
            stacks = any(one.block and one.block.stable_height > 1 for one in (thing, after))
            spot.at(*path).require(not stacks, "a block that stacks turns into nothing else")
            heights = [one.collision.height if one.collision else 0 for one in (thing, after)]
            spot.at(*path).require(
                heights[1] <= heights[0], f"{quote(id_)} is higher, and someone may stand there"
            )


def _check_template(spot: Spot, template: Template, land: Land) -> None:
    for key, id_ in asdict(template.grounds).items():
        spot.at("grounds", key).refers("tile", id_, land.tile_numbers)
    for index, growth in enumerate(template.growth):
        spot.at("growth", index, "thing").refers("thing", growth.thing, land.thing_numbers)
        for place, id_ in enumerate(growth.on):
            spot.at("growth", index, "on", place).refers("tile", id_, land.tile_numbers)


def _check_site(spot: Spot, site: Site, land: Land) -> None:
    spot.at("template").refers("template", site.template, [t.id for t in land.templates])
    for key in ("paths", "areas"):
        for index, feature in enumerate(getattr(site, key)):
            spot.at(key, index, "tile").refers("tile", feature.tile, land.tile_numbers)
    spot.at("things").distinct("place", [planted.at for planted in site.things])
    for index, planted in enumerate(site.things):
        spot.at("things", index, "thing").refers("thing", planted.thing, land.thing_numbers)
