"""The player's steps, held direction and use of portals."""

from domain.body.api import legs
from domain.commands import Move, Steer
from domain.draft import Draft, Refused
from domain.land.edits import terrain_here
from domain.shapes import Tile
from domain.space.cells import GROUNDED, PLAYER, STANCE, STEERING, Actor, Steering
from domain.space.definitions import Scene
from domain.space.doors import enter, push_door
from domain.space.footsteps import put_down
from domain.space.grid import require_vacant, stepping, turned
from domain.space.readiness import (
    require_attention,
    require_free,
    require_no_dialogue,
    require_unseated,
)
from domain.space.striding import stride


class Bumped(Refused):
    """A refused move, which still turns the player."""

    def __init__(self, refused: Refused, player: Actor) -> None:
        super().__init__(refused.refusal.code, refused.refusal.message)
        self.player = player


def move(draft: Draft, command: Move | Steering) -> None:
    require_free(draft)
    player: Actor = draft[PLAYER]
    x, y = player.tile
    target = (x + command.dx, y + command.dy)
    try:
        _go(draft, player, target, bool(command.sprint))
    except Refused as refused:
        raise Bumped(refused, turned(player, target)) from None


def _go(draft: Draft, player: Actor, target: Tile, sprint: bool) -> None:
    scene = draft.content.scenes[player.scene]
    if not _is_open(draft, scene, player.tile, target):
        raise Refused("blocked", "The way is blocked.")
    if door := scene.portal_at.get(target):
        draft[PLAYER] = turned(player, target)
        enter(draft, door)
    else:
        require_vacant(draft, scene, target)
        step_ms = draft.content.step_ms * 100 // legs(draft.content, draft)
        draft[PLAYER] = stepping(player, target, draft.now, step_ms // 2 if sprint else step_ms)


def _is_open(draft: Draft, scene: Scene, here: Tile, target: Tile) -> bool:
    if scene.land is None or scene.map.holds(target):
        return target in scene.map.exits(here)
    obstacle = terrain_here(draft).obstacle(target)
    return obstacle is None or obstacle.height <= draft.get(STANCE, GROUNDED).clearance


def steer(draft: Draft, command: Steer) -> None:
    if command.dx or command.dy:
        require_attention(draft)
        require_unseated(draft)
        require_no_dialogue(draft)
        draft[STEERING] = Steering(command.dx, command.dy, bool(command.sprint))
    else:
        del draft[STEERING]


def follow_steering(draft: Draft) -> bool:
    """Take the next step in the held direction if the way is free, and say whether it was."""
    held: Steering | None = draft.get(STEERING)
    if held is None or draft[PLAYER].motion:
        return False
    if held.heading is not None:
        return stride(draft, held)
    player: Actor = draft[PLAYER]
    scene, (x, y) = draft.content.scenes[player.scene], player.tile
    target = x + held.dx, y + held.dy
    if (door := scene.portal_at.get(target)) and target in scene.map.exits(player.tile):
        draft[PLAYER] = turned(player, target)
        return push_door(draft, door)
    try:
        move(draft, held)
    except Bumped as bump:
        if bump.player != player:
            draft[PLAYER] = bump.player
        if door:
            del draft[STEERING]
            draft.report("portal.refused", entityId=door.id, message=bump.refusal.message)
        return False
    return True


def land(draft: Draft) -> None:
    motion = draft[PLAYER].motion
    if motion and motion.end <= draft.now:
        put_down(draft, motion.x, motion.y)
