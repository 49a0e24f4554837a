"""What follows from where the player's feet come down: height, falls, and the ground's doings."""

from domain.body.api import fall
from domain.draft import Draft
from domain.land.edits import terrain_here
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.angles import squared
from domain.space.cells import GROUNDED, PLAYER, STANCE, UNIT, Actor, Stance
from domain.space.grid import DIRECTION_NAMES
from domain.space.sweep import box_on
from domain.story.effects import give_rewards
from domain.story.tasks import announce

JUMP_MS = 560


def put_down(draft: Draft, x: int, y: int) -> None:
    """End the player's motion at a point of it."""
    player: Actor = draft[PLAYER]
    moved = draft[PLAYER] = Actor(player.scene, x, y, player.facing)
    if moved.tile != player.tile:
        announce(draft, "movement.completed", direction=DIRECTION_NAMES[squared(player.facing)])
    if draft.content.land and not draft.get(STANCE, GROUNDED).airborne:
        terrain = terrain_here(draft)
        find_level(draft, terrain)
        if moved.tile != player.tile:
            tread(draft, terrain, player.tile)


def level_at(terrain: Terrain, x: int, y: int) -> int:
    """The blocks under a point."""
    tile = x // UNIT, y // UNIT
    obstacle = terrain.obstacle(tile) if terrain.is_wild(tile) else None
    if obstacle and (obstacle.size == 100 or box_on(tile, UNIT * obstacle.size // 200).holds(x, y)):
        return obstacle.height
    return 0


def find_level(draft: Draft, terrain: Terrain) -> None:
    player: Actor = draft[PLAYER]
    stance: Stance = draft.get(STANCE, GROUNDED)
    level = min(level_at(terrain, player.x, player.y), stance.clearance)
    if stance.airborne:
        draft[STANCE] = Stance(level, level, draft.now)
    elif level != stance.level:
        draft[STANCE] = Stance(level, stance.level, draft.now)
    if level < stance.level:
        draft.report("player.fell", blocks=stance.level - level)
        fall(draft, stance.level - level)


def tread(draft: Draft, terrain: Terrain, came_from: Tile | None) -> None:
    """Run the behaviours of the player's cell, unless they stand on blocks."""
    tile = draft[PLAYER].tile
    kind = terrain.tile_kind(tile)
    if kind is None or not terrain.is_wild(tile) or draft.get(STANCE, GROUNDED).level:
        return
    if came_from is None or terrain.tile_kind(came_from) is not kind:
        give_rewards(draft, kind.on_enter)
    give_rewards(draft, kind.on_step)
    if thing := terrain.thing(tile):
        give_rewards(draft, thing.on_step)
