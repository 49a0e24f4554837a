"""The player's steps, held direction and use of portals."""

from contextlib import nullcontext

from attrs import evolve

from domain.commands import Move, Steer
from domain.draft import Draft, Refused
from domain.shapes import Tile
from domain.space.cells import PLAYER, STEERING, Actor, Steering
from domain.space.definitions import Entity
from domain.space.grid import DIRECTION_NAMES, require_vacant, stepping, turned
from domain.space.readiness import (
    require_attention,
    require_free,
    require_no_dialogue,
    require_unseated,
)
from domain.story.cells import DIALOGUE, Dialogue
from domain.story.conditions import holds
from domain.story.effects import run_effects
from domain.story.tasks import announce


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
    if target not in scene.map.exits(player.tile):
        raise Refused("blocked", "The way is blocked.")
    if door := scene.portal_at.get(target):
        draft[PLAYER] = turned(player, target)
        _enter(draft, door)
    else:
        require_vacant(draft, scene, target)
        step_ms = draft.content.step_ms
        draft[PLAYER] = stepping(player, target, draft.now, step_ms // 2 if sprint else step_ms)


def _enter(draft: Draft, door: Entity) -> None:
    interaction = draft.content.interactions[door.id]
    choice = interaction.choices[0]
    if not holds(draft.content, draft, choice.when):
        raise Refused("locked", interaction.text)
    run_effects(draft, choice.effects, door)
    dialogue: Dialogue = draft[DIALOGUE]
    draft[DIALOGUE] = evolve(dialogue, revision=dialogue.revision + 1)
    # A held direction ends at a portal, so no ring of portals can keep one advance busy.
    del draft[STEERING]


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
    player: Actor = draft[PLAYER]
    x, y = player.tile
    door = draft.content.scenes[player.scene].portal_at.get((x + held.dx, y + held.dy))
    try:
        with draft.all_or_nothing() if door else nullcontext():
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
    player: Actor = draft[PLAYER]
    motion = player.motion
    if motion and motion.end <= draft.now:
        draft[PLAYER] = Actor(player.scene, motion.x, motion.y, player.facing)
        announce(draft, "movement.completed", direction=DIRECTION_NAMES[player.facing])
