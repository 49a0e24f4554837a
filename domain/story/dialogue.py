"""Conversations: opening one, the line it shows, and the choices it offers."""

from domain.clock.cells import CLOCK
from domain.clock.waiting import sleep
from domain.commands import Choose, CloseDialogue, Interact
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.space.cells import PLAYER, STEERING, Actor, actor_key
from domain.space.grid import in_reach, turned
from domain.space.walking import require_standing
from domain.story.cells import DIALOGUE, Dialogue, Greeted, greeted_key
from domain.story.conditions import holds
from domain.story.definitions import ROOT_TOPIC, Choice, Interaction, Reply, Topic
from domain.story.effects import run_effects
from domain.story.tasks import announce

_SEED_RANGE = 2**32


def interact(draft: Draft, command: Interact) -> None:
    require_standing(draft)
    target = command.target
    _require_reach(draft, target)
    player: Actor = draft[PLAYER]
    other: Actor = draft[actor_key(target)]
    draft[PLAYER] = turned(player, other.tile)
    draft[actor_key(target)] = turned(other, player.tile)
    del draft[STEERING]
    first = draft.get(greeted_key(target)) is None
    if first:
        draft[greeted_key(target)] = Greeted(draft.now)
    _open(draft, target, None, first)
    announce(draft, "interaction.started", entityId=target)


def choose(draft: Draft, command: Choose) -> None:
    content = draft.content
    dialogue: Dialogue = draft[DIALOGUE]
    if dialogue.entity is None:
        raise Refused("no_dialogue", "No conversation is open.")
    if command.revision not in (None, dialogue.revision):
        raise Refused("stale_revision", f"The conversation is at revision {dialogue.revision}.")
    entity = content.entities[dialogue.entity]
    if draft[actor_key(entity.id)].scene != draft[PLAYER].scene:
        raise Refused("entity_left", f"{entity.name} is not here.")
    choice = next((c for c in offered(content, draft) if c.id == command.choice), None)
    if choice is None:
        raise Refused("not_offered", f"The choice {command.choice!r} is not on offer.")
    if command.hours is not None and not choice.needs_hours:
        raise Refused("hours_not_wanted", "This choice takes no hours.")
    if choice.opens or choice.sleep:
        _require_reach(draft, entity.id)
    if choice.opens:
        _open(draft, entity.id, None if choice.opens == ROOT_TOPIC else choice.opens, first=False)
        return
    close(draft)
    if choice.sleep:
        sleep(draft, choice.sleep, command.hours)
    else:
        run_effects(draft, choice.effects, entity)
    announce(draft, "choice.confirmed", entityId=entity.id, choiceId=choice.id)


def close(draft: Draft, _: CloseDialogue | None = None) -> None:
    dialogue: Dialogue = draft[DIALOGUE]
    draft[DIALOGUE] = Dialogue(dialogue.revision + 1, dialogue.seed)


def offered(content: Content, cells: Cells) -> list[Choice]:
    dialogue: Dialogue = cells[DIALOGUE]
    if dialogue.entity is None:
        return []
    choices = content.interactions[dialogue.entity].choices
    return [c for c in choices if c.topic == dialogue.topic and holds(content, cells, c.when)]


def line(content: Content, dialogue: Dialogue) -> str:
    """The words on show in an open conversation."""
    assert dialogue.entity is not None
    interaction = content.interactions[dialogue.entity]
    source = _source(_topic(interaction, dialogue.topic), dialogue.reply)
    text = source.variants[dialogue.variant or 0] if source.variants else source.text
    greeting = interaction.first_text if dialogue.first else None
    return f"{greeting}\n\n{text}" if greeting else text


def _topic(interaction: Interaction, name: str | None) -> Topic:
    return interaction if name is None else interaction.topics[name]


def _source(topic: Topic, reply: int | None) -> Topic | Reply:
    return topic if reply is None else topic.replies[reply]


def _open(draft: Draft, entity_id: str, topic_name: str | None, first: bool) -> None:
    content = draft.content
    before: Dialogue = draft[DIALOGUE]
    topic = _topic(content.interactions[entity_id], topic_name)
    reply = next((i for i, r in enumerate(topic.replies) if holds(content, draft, r.when)), None)
    seed, variant = before.seed, None
    if variants := _source(topic, reply).variants:
        # The pack format fixes this generator and its seed.
        if seed is None:
            seed = (draft.now ^ draft[CLOCK].story_time) % _SEED_RANGE
        seed = (seed * 1664525 + 1013904223) % _SEED_RANGE
        variant = seed * len(variants) // _SEED_RANGE
    draft[DIALOGUE] = Dialogue(
        before.revision + 1, seed, entity_id, topic_name, reply, variant, first
    )


def _require_reach(draft: Draft, entity_id: str) -> None:
    if not in_reach(draft.content, draft, draft[PLAYER], entity_id):
        entity = draft.content.entities.get(entity_id)
        raise Refused("out_of_reach", f"{entity.name if entity else entity_id} is not in reach.")
