"""The commands on the land that are worth asking about."""

from collections.abc import Iterator

from domain.content import Content
from domain.land.commands import Build, Craft, LandCommand, Touch, Work
from domain.land.making import touchable
from domain.land.reach import ahead, at_hand
from domain.land.terrain import Terrain
from domain.space.cells import PLAYER, Actor
from domain.things.holdings import count_of
from domain.world import World


def candidates(content: Content, world: World) -> Iterator[LandCommand]:
    """Any thing at hand can be worked. Digging and building are listed for the cell ahead."""
    if content.land is None:
        return
    for recipe in content.land.recipes:
        if count_of(world, recipe.takes[0].item):
            yield Craft(recipe.id)
    player: Actor = world[PLAYER]
    terrain = Terrain(content, world, content.scenes[player.scene])
    if terrain.sheltered or player.motion:
        return
    front, near = ahead(player), at_hand(player)
    yield from (Touch(*tile) for tile in near if touchable(terrain, tile))
    if any(map(terrain.is_wild, near)):
        yield from (Work(*tile) for tile in dict.fromkeys([*filter(terrain.thing, near), front]))
        for thing in content.land.things:
            if thing.block and count_of(world, thing.block.item):
                yield Build(thing.id, *front)
