"""Moving a fighter other than by its own legs: rolls, lunges and knockback."""

from attrs import evolve

from domain.combat.aiming import ahead
from domain.combat.cells import UNTRIED, YOU, Fighter, body_key, fighter_key
from domain.combat.roster import place_of, schedule
from domain.draft import Draft
from domain.land.edits import terrain_here
from domain.land.solidity import NO_WALK
from domain.monsters.cells import brain_key
from domain.space.cells import PLAYER, UNIT, Actor, Motion
from domain.space.field import ON_MAP, Field
from domain.space.striding import drive, halt


def footing_mask(draft: Draft, id_: str) -> int:
    """What a monster cannot walk on. One from the wilderness keeps out of the town."""
    map_ = draft.content.scenes[draft[PLAYER].scene].map
    return NO_WALK if map_.holds(draft[brain_key(id_)].home) else NO_WALK | ON_MAP


def stand_still(draft: Draft, id_: str, facing: int | None = None) -> None:
    if id_ == YOU:
        halt(draft)
        fighter: Fighter = draft.get(fighter_key(YOU), UNTRIED)
        if fighter.shove:
            draft[fighter_key(YOU)] = evolve(fighter, shove=None)
        # On the grid, the player faces the way of a step, and one of four ways.
        if facing is not None and draft.content.gait:
            draft[PLAYER] = evolve(draft[PLAYER], facing=facing)
        return
    actor: Actor = draft[body_key(id_)]
    facing = actor.facing if facing is None else facing
    if actor.motion or facing != actor.facing:
        draft[body_key(id_)] = Actor(actor.scene, *place_of(actor, draft.now), facing)


def shove(draft: Draft, id_: str, heading: int, distance: int, ms: int, wait: int = 0) -> None:
    """A monster begins to slide after `wait`. A player who moves on the grid is never shoved."""
    if distance <= 0:
        return
    if id_ != YOU:
        actor: Actor = draft[body_key(id_)]
        x, y = place_of(actor, draft.now)
        field = Field(terrain_here(draft), (x // UNIT, y // UNIT), distance // UNIT + 2)
        to = field.move(x, y, *ahead((0, 0), heading, distance), footing_mask(draft, id_))
        motion = Motion(*to, draft.now + wait, draft.now + wait + ms)
        draft[body_key(id_)] = Actor(actor.scene, x, y, actor.facing, motion)
    elif draft.content.gait:
        halt(draft)
        push = heading, distance * 1000 // ms, draft.now + ms
        draft[fighter_key(YOU)] = evolve(draft.get(fighter_key(YOU), UNTRIED), shove=push)
        schedule(draft, draft.now + ms, YOU)


def carry_the_player(draft: Draft, push: tuple[int, int, int]) -> None:
    heading, speed, end = push
    if end <= draft.now or not (draft[PLAYER].motion or drive(draft, heading, speed)):
        stand_still(draft, YOU)
