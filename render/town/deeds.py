"""What the talk key does: address, sit, stand, pick up, clear a table, work, or catch up."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.body.cells import DEATH
from domain.commands import Clean, Command, Interact, Move, PickUp, Stand
from domain.content import Content
from domain.legal import dirty_tables_in_reach, within_reach
from domain.reduce import accepts
from domain.space.angles import squared
from domain.space.cells import NOBODY, PLAYER, SEATED, Actor, actor_key, roamers_key
from domain.space.grid import actors_in, distance, facing_towards, reach_tiles
from domain.space.paths import find_path
from domain.story.cells import DIALOGUE
from domain.things.handling import piles_in_reach
from domain.world import World
from render import words
from render.wilds.deeds import Spot, task_at_hand
from replay.playhead import Playhead, engrossed

HAIL_CELLS = 3
"""Someone who walks about can be addressed from this far: the player runs up to them."""
_MOST_STEPS = 16


class Deed(NamedTuple):
    command: Command
    label: str
    entity: str = ""
    """Over whom the prompt belongs. Empty for the player."""
    spot: Spot | None = None
    """Where it belongs instead, for something on the land."""


def next_deed(content: Content, world: World) -> Deed | None:
    """In free movement there is one on the move too, since the key stops the player at once."""
    stepping = world[PLAYER].motion and content.gait is None
    if stepping or world[DIALOGUE].entity is not None or engrossed(world) or DEATH in world:
        return None
    return next(_deeds(content, world), None)


def do_deed(playhead: Playhead) -> None:
    """Decided once the player stands still, and then kept to."""
    sought: Interact | None = None
    decided = False

    def intent(world: World) -> Command | None:
        nonlocal sought, decided
        content = playhead.moment.content
        if not decided and (deed := next_deed(content, world)):
            if not isinstance(deed.command, Interact) or deed.entity in within_reach(
                content, world
            ):
                # The past is asked once before it branches, and again on the new branch.
                decided = playhead.live
                return deed.command
            sought = deed.command
        decided = playhead.live
        return sought and _approach(content, world, sought)

    playhead.intend(intent, _MOST_STEPS)


def _deeds(content: Content, world: World) -> Iterator[Deed]:
    """Best first: whoever is ahead, work, what lies about, others, seats, the land, passers-by."""
    player: Actor = world[PLAYER]
    if SEATED in world:
        yield Deed(Stand(), words.DEEDS["stand"])

    def address(id_: str) -> Deed:
        entity = content.entities[id_]
        return Deed(Interact(id_), words.DEEDS["sit"] if entity.seat else entity.name, id_)

    def ahead(id_: str) -> bool:
        return bool(
            facing_towards(player.tile, world[actor_key(id_)].tile) == squared(player.facing)
        )

    near = within_reach(content, world)
    seats = [s for s in near if content.entities[s].seat and accepts(content, world, Interact(s))]
    others = [id_ for id_ in near if not content.entities[id_].seat]
    dirty = dirty_tables_in_reach(content, world)
    yield from (address(id_) for id_ in others if ahead(id_) and id_ not in dirty)
    yield from (Deed(Clean(table), words.DEEDS["clear"], table) for table in dirty)
    piles = [
        Deed(PickUp(), words.DEEDS["take"].format(name=words.quantity(content.items[id_].name, n)))
        for _, _, id_, n in piles_in_reach(content, world)
    ]
    if piles and (player.motion or accepts(content, world, PickUp())):
        yield piles[0]
    yield from map(address, (*filter(ahead, seats), *others, *seats))
    if content.land and (task := task_at_hand(content, world)):
        yield Deed(task.command, task.label, spot=task.spot)
    if not player.motion:
        yield from map(address, _passers_by(content, world))
    yield from piles


def _passers_by(content: Content, world: World) -> Iterator[str]:
    player: Actor = world[PLAYER]
    roamers = world.get(roamers_key(player.scene), NOBODY).ids
    away = ((distance(player.tile, world[actor_key(id_)].tile), id_) for id_ in roamers)
    for _, id_ in sorted(pair for pair in away if pair[0] <= HAIL_CELLS):
        if id_ in content.townsfolk and _approach(content, world, Interact(id_), HAIL_CELLS + 1):
            yield id_


def _approach(
    content: Content, world: World, greeting: Interact, most_steps: int = _MOST_STEPS
) -> Command | None:
    """The greeting, or else a step towards where it can be given."""
    player: Actor = world[PLAYER]
    if accepts(content, world, greeting):
        return greeting
    scene = content.scenes[player.scene]
    actors = actors_in(world, scene)
    if greeting.target not in actors:
        return None
    taken = {step.tile for actor in actors.values() for step in (actor, actor.motion) if step}
    taken.update(scene.portal_at)
    goals = {t for t in reach_tiles(content, world, greeting.target) if scene.map.is_floor(t)}
    path = goals - taken and find_path(scene.map, player.tile, goals - taken, taken)
    if not path or len(path) > most_steps:
        return None
    return Move(path[0][0] - player.tile[0], path[0][1] - player.tile[1], True)
