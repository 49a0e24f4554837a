"""What the player must not be in the middle of, for a command to be accepted."""

from domain.body.living import require_alive
from domain.draft import Draft, Refused
from domain.people.cells import CHORE, PRACTICE
from domain.space.cells import PLAYER, SEATED
from domain.story.cells import CUTSCENE, DIALOGUE


def require_attention(draft: Draft) -> None:
    require_alive(draft)
    if draft.content.cutscenes and draft.get(CUTSCENE):
        raise Refused("in_cutscene", "A scene is playing.")
    if draft.content.has_agenda and (draft.get(PRACTICE) or draft.get(CHORE)):
        raise Refused("busy", "Finish what you are doing first.")


def require_unseated(draft: Draft) -> None:
    if draft.get(SEATED):
        raise Refused("seated", "Stand up first.")


def require_no_dialogue(draft: Draft) -> None:
    if draft[DIALOGUE].entity is not None:
        raise Refused("in_dialogue", "Finish the conversation first.")


def require_standing(draft: Draft) -> None:
    if draft[PLAYER].motion:
        raise Refused("mid_step", "You are in the middle of a step.")


def require_free(draft: Draft) -> None:
    require_attention(draft)
    require_unseated(draft)
    require_no_dialogue(draft)
    require_standing(draft)
