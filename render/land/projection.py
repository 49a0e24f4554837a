"""The player's height and doings on the land."""

from attrs import evolve

from domain.clock.cells import TIME
from domain.content import Content
from domain.land.cells import LABOUR
from domain.land.labour import uppermost
from domain.land.terrain import Terrain
from domain.space.angles import turn_between
from domain.space.cells import GROUNDED, PLAYER, STANCE, STEERING, UNIT, Actor, Stance, Steering
from domain.space.footsteps import JUMP_MS, level_at
from domain.space.striding import HOLD_MS
from domain.world import World
from render.frame import Act, Figure, eased

BLOCK_HEIGHT = 0.5
"""In map cells."""

_JUMP_HEIGHT = 0.8
_TURN_MS = 120
_FALL_MS = 220
_LANDING_MS = 200
_CLIPS = {"fell": "chop", "mine": "chop", "break": "chop", "dig": "dig", "gather": "gather"}


def afoot(content: Content, world: World, hero: Figure) -> Figure:
    if content.gait is None and content.land is None:
        return hero
    now: int = world[TIME].ms
    player: Actor = world[PLAYER]
    stance: Stance = world.get(STANCE, GROUNDED)
    terrain, (x, y) = Terrain(content, world, content.scenes[player.scene]), player.at(now)
    gone, act = now - stance.since, None
    if stance.airborne:
        share, below = gone / JUMP_MS, min(level_at(terrain, x, y), stance.clearance)
        arc = stance.level * BLOCK_HEIGHT + _JUMP_HEIGHT * 4 * share * (1 - share)
        lift, act = max(arc, below * BLOCK_HEIGHT), Act("jump", gone, (0, JUMP_MS, 0))
    else:
        fallen = min(gone / _FALL_MS, 1) ** 2
        lift = (stance.before + (stance.level - stance.before) * fallen) * BLOCK_HEIGHT
        if gone < _LANDING_MS:
            act = Act("land", gone, (0, _LANDING_MS / 3, _LANDING_MS * 2 / 3))
    if labour := world.get(LABOUR):
        life, ms = uppermost(terrain.land, terrain.plot(labour.tile))[2], labour.end - labour.start
        # The blow lands as its time ends, so the clip's recovery opens the next.
        since = (now - labour.start + ms * 0.6) % ms
        act = Act(_CLIPS[life.verb], since, (ms * 0.6, ms * 0.1, ms * 0.3)) if life else act
    held: Steering | None = world.get(STEERING)
    if held and held.turned_from is not None and held.heading == player.facing:
        turn = turn_between(held.turned_from, player.facing)
        left = 1 - eased(now - held.until + HOLD_MS, _TURN_MS)
        hero = evolve(hero, facing=round(player.facing - turn * left) % 360)
    return evolve(hero, z=terrain.height(x, y) / UNIT + lift, act=act or hero.act)
