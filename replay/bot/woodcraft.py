"""Living off the land: gathering, felling, digging, crafting and building."""

from collections.abc import Callable, Iterator

from domain import commands as do
from domain.content import Content
from domain.land.cells import LABOUR
from domain.land.commands import Build, Craft, Touch, Work
from domain.land.definitions import Life, Recipe, Thing, TileKind
from domain.land.entrances import entrances, planted
from domain.land.labour import best_tool
from domain.reduce import accepts
from domain.shapes import Tile
from domain.space.grid import distance
from domain.things.holdings import count_of
from replay.bot import roaming, things
from replay.bot.mind import Mind, Plan

_LOOK = 14
_MOST_BLOWS = 30
_MOST_TRIES = 6
_DEEPEST = 3
"""How many recipes deep the bot works for something."""

_Owner = Thing | TileKind


def owners(content: Content) -> tuple[_Owner, ...]:
    return (*content.land.things, *content.land.tiles) if content.land else ()


def _can_work(me: Mind, life: Life | None) -> bool:
    return life is not None and not (life.needs_tool and not best_tool(me.content, me.world, life))


def _come_to(me: Mind, wanted: Callable[[_Owner], bool], then: Callable[[Tile], Plan]) -> Plan:
    """Go to the nearest cell on which something wanted is uppermost."""
    yield from roaming.set_out(me)
    terrain = roaming.ground(me)
    for tile in roaming.cells_around(me, _LOOK):
        top = terrain.thing(tile) or terrain.tile_kind(tile)
        if top and wanted(top):
            yield from roaming.cross(me, tile, within=2)
            if distance(me.player.tile, tile) <= 2:
                yield from then(tile)
            return
    if roaming.is_out(me):
        x, y = (along + me.random.randint(-30, 30) for along in me.player.tile)
        yield from roaming.cross(me, (x, y), within=4)


def clear(me: Mind, *ids: str) -> Plan:
    """Work one such thing or tile away."""

    def labour(tile: Tile) -> Plan:
        yield from things.make_room(me, "")
        yield Work(*tile)
        for _ in range(_MOST_BLOWS):
            if blow := me.world.get(LABOUR):
                yield do.Advance(blow.end - me.now)

    yield from _come_to(me, lambda top: top.id in ids and _can_work(me, top.life), labour)


def touch(me: Mind, *ids: str) -> Plan:
    def use(tile: Tile) -> Plan:
        yield Touch(*tile)
        yield me.pause(400, 1500)

    if not _grows(me.content, ids) and (fixed := planted(me.content, lambda x: x.id in ids)):
        yield from roaming.set_out(me)
        if me.scene.land:
            yield from roaming.cross(me, me.random.choice(fixed)[1], within=2)
    yield from _come_to(me, lambda top: top.id in ids and bool(top.interactable), use)


def _grows(content: Content, ids: tuple[str, ...]) -> bool:
    templates = content.land.templates if content.land else ()
    return any(growth.thing in ids for template in templates for growth in template.growth)


def find_the_way_in(me: Mind, scene_id: str) -> Plan:
    """To a scene that is entered by a thing in the land."""
    if me.player.scene != scene_id and (ways := entrances(me.content, scene_id)):
        yield from touch(me, ways[0][0].id)


def _sources(me: Mind, item: str) -> list[str]:
    """What drops it, other than a block that was made of it."""
    return [
        owner.id
        for owner in owners(me.content)
        if owner.life
        and any(stack.item == item for stack in owner.life.drops)
        and _can_work(me, owner.life)
        and not (isinstance(owner, Thing) and owner.block)
    ]


def _recipes(content: Content, item: str) -> list[Recipe]:
    return [r for r in (content.land.recipes if content.land else ()) if r.gives.item == item]


def is_out_there(me: Mind, item: str) -> bool:
    return bool(roaming.land_scene(me) and (_sources(me, item) or _recipes(me.content, item)))


def come_by(me: Mind, item: str, quantity: int = 1, depth: int = 0) -> Plan:
    """Until so many are carried, or it has tried for long enough."""
    for _ in range(_MOST_TRIES):
        if count_of(me.world, item) >= quantity:
            return
        if sources := _sources(me, item):
            yield from clear(me, *sources)
        else:
            before = count_of(me.world, item)
            yield from craft(me, item, depth + 1)
            if count_of(me.world, item) == before:
                return


def get_more(me: Mind, item: str) -> Plan:
    yield from come_by(me, item, count_of(me.world, item) + 1)


def craft(me: Mind, item: str, depth: int = 0) -> Plan:
    recipes = _recipes(me.content, item)
    if not recipes or depth > _DEEPEST:
        return
    recipe = me.random.choice(recipes)
    for stack in recipe.takes:
        yield from come_by(me, stack.item, stack.quantity, depth)
    if any(count_of(me.world, stack.item) < stack.quantity for stack in recipe.takes):
        return
    if recipe.needs_fire and not roaming.ground(me).warmth(me.player.tile):
        yield from light_a_fire(me, depth + 1)
    yield from things.make_room(me, recipe.takes[0].item)
    yield me.pause(400, 1200)
    yield Craft(recipe.id)


def _blocks(content: Content) -> list[Thing]:
    return [thing for thing in (content.land.things if content.land else ()) if thing.block]


def light_a_fire(me: Mind, depth: int = 0) -> Plan:
    for fire in [thing for thing in _blocks(me.content) if thing.heat][:1]:
        yield from build(me, fire.id, depth)


def build(me: Mind, id_: str, depth: int = 0) -> Plan:
    """As high as it has the blocks for, up to two."""
    assert me.content.land is not None
    block = me.content.land.thing(id_).block
    assert block is not None
    yield from come_by(me, block.item, 1, depth)
    yield from roaming.set_out(me)
    for tile in roaming.cells_around(me, 2):
        if accepts(me.content, me.world, command := Build(id_, *tile)):
            for _ in range(min(count_of(me.world, block.item), block.stable_height, 2)):
                yield command
                yield me.pause(300, 900)
            return


def _doings(me: Mind) -> Iterator[tuple[Callable[[Mind, str], Plan], str]]:
    assert me.content.land is not None
    terrain = roaming.ground(me)
    tops = (terrain.thing(at) or terrain.tile_kind(at) for at in roaming.cells_around(me, 8))
    for top in {top.id: top for top in tops if top}.values():
        if _can_work(me, top.life):
            yield clear, top.id
        if top.interactable:
            yield touch, top.id
    yield from ((craft, recipe.gives.item) for recipe in me.content.land.recipes)
    yield from ((build, thing.id) for thing in _blocks(me.content))


def expedition(me: Mind) -> Plan:
    yield from roaming.set_out(me)
    for _ in range(me.random.randint(2, 5)):
        if not roaming.is_out(me):
            return
        if doings := list(_doings(me)):
            kind = me.least_tried("woodcraft", list(dict.fromkeys(doing for doing, _ in doings)))
            yield from kind(me, me.least_tried("find", [id_ for d, id_ in doings if d is kind]))
        if me.content.gait and me.random.random() < 0.4:
            yield from roaming.caper(me)
