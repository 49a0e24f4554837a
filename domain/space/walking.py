"""The player's steps, held direction and use of portals."""

from attrs import evolve

from domain.commands import Cancel, Move, Steer, Teleport
from domain.draft import Draft, Refused
from domain.shapes import Tile
from domain.space.cells import PLAYER, STEERING, Actor, Steering
from domain.space.definitions import Entity
from domain.space.grid import DIRECTION_NAMES, holder, standing, stepping, turned
from domain.story.cells import DIALOGUE, Dialogue
from domain.story.conditions import holds
from domain.story.effects import run_effects
from domain.story.tasks import announce


class Bumped(Refused):
    """A refused move, which still turns the player."""

    def __init__(self, refused: Refused, player: Actor) -> None:
        super().__init__(refused.refusal.code, refused.refusal.message)
        self.player = player


def require_standing(draft: Draft) -> None:
    if draft[PLAYER].motion:
        raise Refused("mid_step", "You are in the middle of a step.")


def require_no_dialogue(draft: Draft) -> None:
    if draft[DIALOGUE].entity is not None:
        raise Refused("in_dialogue", "Finish the conversation first.")


def move(draft: Draft, command: Move | Steering) -> None:
    require_no_dialogue(draft)
    require_standing(draft)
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
    elif (other := holder(draft, scene, target)) is not None:
        raise Refused("occupied", f"{draft.content.entities[other].name} is in the way.")
    else:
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
        require_no_dialogue(draft)
        draft[STEERING] = Steering(command.dx, command.dy, bool(command.sprint))
    else:
        del draft[STEERING]


def follow_steering(draft: Draft) -> bool:
    """Take the next step in the held direction if the way is free, and say whether it was."""
    held: Steering | None = draft.get(STEERING)
    if held is None or draft[PLAYER].motion:
        return False
    try:
        with draft.all_or_nothing():
            move(draft, held)
    except Bumped as bump:
        player = draft[PLAYER] = bump.player
        x, y = player.tile
        door = draft.content.scenes[player.scene].portal_at.get((x + held.dx, y + held.dy))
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


def cancel(draft: Draft, _: Cancel) -> None:
    draft[PLAYER] = evolve(draft[PLAYER], motion=None)
    del draft[STEERING]


def teleport(draft: Draft, command: Teleport) -> None:
    scene, tile = draft.content.scenes.get(command.scene_id), (command.x, command.y)
    if scene is None:
        raise Refused("unknown_scene", f"There is no scene {command.scene_id!r}.")
    if not scene.map.is_floor(tile):
        raise Refused("blocked", f"{list(tile)} is not floor in {scene.name}.")
    if tile in scene.portal_at or holder(draft, scene, tile) is not None:
        raise Refused("occupied", f"{list(tile)} is taken in {scene.name}.")
    dialogue: Dialogue = draft[DIALOGUE]
    draft[PLAYER] = standing(scene.id, tile, draft[PLAYER].facing)
    draft[DIALOGUE] = Dialogue(dialogue.revision, dialogue.seed)
    del draft[STEERING]
