"""The player going through a portal."""

from attrs import evolve

from domain.draft import Draft, Refused
from domain.space.cells import STANCE, STEERING
from domain.space.definitions import Entity
from domain.story.cells import DIALOGUE, Dialogue
from domain.story.conditions import holds
from domain.story.effects import run_effects


def enter(draft: Draft, door: Entity) -> None:
    interaction = draft.content.interactions[door.id]
    choice = interaction.choices[0]
    if not holds(draft.content, draft, choice.when):
        raise Refused("locked", interaction.text)
    run_effects(draft, choice.effects, door)
    dialogue: Dialogue = draft[DIALOGUE]
    draft[DIALOGUE] = evolve(dialogue, revision=dialogue.revision + 1)
    # A held direction ends at a portal, so no ring of portals can keep one advance busy.
    del draft[STEERING], draft[STANCE]


def push_door(draft: Draft, door: Entity) -> bool:
    """For a held direction, which a refusal lets go of. Says whether the player went through."""
    try:
        with draft.all_or_nothing():
            enter(draft, door)
    except Refused as refused:
        del draft[STEERING]
        draft.report("portal.refused", entityId=door.id, message=refused.refusal.message)
        return False
    return True
