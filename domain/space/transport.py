"""Putting the player somewhere else at once."""

from domain.draft import Draft
from domain.people.chores import stop_clearing
from domain.shapes import Tile
from domain.space.cells import PLAYER, SEATED, STANCE, STEERING
from domain.space.grid import standing
from domain.story.cells import DIALOGUE, Dialogue
from domain.story.definitions import Transport
from domain.story.tasks import announce


def relocate(draft: Draft, scene_id: str, tile: Tile) -> None:
    """It ends whatever they were in the middle of."""
    # A lesson's rewards are effects, which may come here.
    from domain.people.lessons import end_practice

    stop_clearing(draft)
    end_practice(draft, given_up=True)
    dialogue: Dialogue = draft[DIALOGUE]
    draft[PLAYER] = standing(scene_id, tile, draft[PLAYER].facing)
    draft[DIALOGUE] = Dialogue(dialogue.revision, dialogue.seed)
    del draft[STEERING], draft[SEATED], draft[STANCE]


def transport(draft: Draft, effect: Transport) -> None:
    relocate(draft, effect.scene, draft.content.scenes[effect.scene].anchors[effect.anchor])
    announce(draft, "scene.entered", sceneId=effect.scene)
