"""What the player could do now."""

from domain.clock.cells import CLOCK, TIME
from domain.clock.waiting import HOUR_SECONDS
from domain.commands import (
    Advance,
    Cancel,
    Choose,
    CloseDialogue,
    Command,
    Interact,
    Move,
    Steer,
    WaitUntil,
)
from domain.content import Content
from domain.reduce import reduce
from domain.space.cells import NOBODY, PLAYER, STEERING, Actor, actor_key, roamers_key
from domain.space.definitions import SIDES
from domain.space.grid import MAX_REACH, distance, facing_towards, in_reach
from domain.story.cells import DIALOGUE
from domain.story.dialogue import offered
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
    near.update(world.get(roamers_key(scene.id), NOBODY).ids)

    def order(entity_id: str) -> tuple[bool, int, int]:
        tile = world[actor_key(entity_id)].tile
        aside = facing_towards(here, tile) != player.facing
        return aside, distance(here, tile), content.rank[entity_id]

    return sorted((id_ for id_ in near if in_reach(content, world, player, id_)), key=order)


def legal_commands(content: Content, world: World) -> list[Command]:
    """Commands that would be accepted, with usual values where any number would do."""
    motion = world[PLAYER].motion
    candidates: list[Command] = [Move(dx, dy) for dx, dy in SIDES]
    candidates += map(Interact, within_reach(content, world))
    for choice in offered(content, world):
        hours = _SLEEP_HOURS if choice.needs_hours else (None,)
        candidates += (Choose(choice.id, hours=count) for count in hours)
    if world[DIALOGUE].entity is not None:
        candidates.append(CloseDialogue())
    if motion:
        candidates.append(Cancel())
    if STEERING in world:
        candidates.append(Steer(0, 0))
    candidates.append(WaitUntil((world[CLOCK].story_time // HOUR_SECONDS + 1) * HOUR_SECONDS))
    candidates.append(Advance(motion.end - world[TIME].ms if motion else content.step_ms))
    return [c for c in candidates if reduce(content, world, c).refusal is None]
