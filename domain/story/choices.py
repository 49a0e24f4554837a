"""Addressing an entity, and answering it."""

from domain.body.api import is_dead
from domain.clock.waiting import sleep
from domain.commands import Choose, CloseDialogue, Interact
from domain.draft import Draft, Refused
from domain.space.cells import PLAYER, STEERING, actor_key
from domain.space.grid import in_reach
from domain.space.readiness import require_attention, require_standing, require_unseated
from domain.space.seats import sit
from domain.story.cells import DIALOGUE, Dialogue
from domain.story.definitions import ROOT_TOPIC
from domain.story.dialogue import offered, open_dialogue, open_topic
from domain.story.effects import run_effects
from domain.story.tasks import announce


def interact(draft: Draft, command: Interact) -> None:
    require_attention(draft)
    require_unseated(draft)
    require_standing(draft)
    _require_reach(draft, command.target)
    del draft[STEERING]
    entity = draft.content.entities[command.target]
    if entity.seat:
        sit(draft, entity)
        announce(draft, "interaction.started", entityId=entity.id)
    else:
        open_dialogue(draft, entity.id, called=False)


def choose(draft: Draft, command: Choose) -> None:
    content = draft.content
    dialogue: Dialogue = draft[DIALOGUE]
    if dialogue.entity is None:
        raise Refused("no_dialogue", "No conversation is open.")
    dialogue.require_revision(command.revision)
    entity = content.entities[dialogue.entity]
    if draft[actor_key(entity.id)].scene != draft[PLAYER].scene:
        raise Refused("entity_left", f"{entity.name} is not here.")
    choice = next((c for c in offered(content, draft) if c.id == command.choice), None)
    if choice is None:
        raise Refused("not_offered", f"The choice {command.choice!r} is not on offer.")
    if command.hours is not None and not choice.needs_hours:
        raise Refused("hours_not_wanted", "This choice takes no hours.")
    if (choice.opens or choice.sleep) and not dialogue.called:
        _require_reach(draft, entity.id)
    if choice.opens:
        topic = None if choice.opens == ROOT_TOPIC else choice.opens
        open_topic(draft, entity.id, topic, first=False, called=dialogue.called)
        return
    draft[DIALOGUE] = dialogue.closed()
    if choice.sleep:
        sleep(draft, choice.sleep, command.hours)
    else:
        run_effects(draft, choice.effects, entity)
    announce(draft, "choice.confirmed", entityId=entity.id, choiceId=choice.id)
    if choice.then and not is_dead(draft):
        topic = None if choice.then == ROOT_TOPIC else choice.then
        open_topic(draft, entity.id, topic, first=False, called=dialogue.called)


def close(draft: Draft, _: CloseDialogue) -> None:
    draft[DIALOGUE] = draft[DIALOGUE].closed()


def _require_reach(draft: Draft, entity_id: str) -> None:
    if not in_reach(draft.content, draft, draft[PLAYER], entity_id):
        entity = draft.content.entities.get(entity_id)
        raise Refused("out_of_reach", f"{entity.name if entity else entity_id} is not in reach.")
