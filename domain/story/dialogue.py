"""Conversations: opening one, the line it shows, and the choices it offers."""

from attrs import evolve

from domain.clock.cells import CLOCK
from domain.content import Content
from domain.draft import Cells, Draft
from domain.space.cells import PLAYER, Actor, actor_key
from domain.space.grid import place, turned
from domain.story.cells import DIALOGUE, Dialogue, Greeted, greeted_key
from domain.story.conditions import holds
from domain.story.definitions import Choice, Interaction, Reply, Topic
from domain.story.quoting import filled
from domain.story.tasks import announce
from domain.things.shops import expect_restock

_SEED_RANGE = 2**32


def open_dialogue(draft: Draft, entity_id: str, *, called: bool) -> None:
    """The two face each other. Someone with a routine stops until the player is done."""
    content = draft.content
    player: Actor = draft[PLAYER]
    other: Actor = draft[actor_key(entity_id)]
    draft[PLAYER] = turned(player, other.tile)
    if entity_id in content.routines:
        other = evolve(other, motion=None)
        place(draft, entity_id, other if other.pose == "sit" else turned(other, player.tile))
        draft.index.roused.add(entity_id)
    elif other.pose != "sit":
        draft[actor_key(entity_id)] = turned(other, player.tile)
    first = draft.get(greeted_key(entity_id)) is None
    if first:
        draft[greeted_key(entity_id)] = Greeted(draft.now)
    open_topic(draft, entity_id, None, first=first, called=called)
    expect_restock(draft, entity_id)
    announce(draft, "interaction.started", entityId=entity_id)


def offered(content: Content, cells: Cells) -> list[Choice]:
    dialogue: Dialogue = cells[DIALOGUE]
    if dialogue.entity is None:
        return []
    choices = content.interactions[dialogue.entity].choices
    return [c for c in choices if c.topic == dialogue.topic and holds(content, cells, c.when)]


def line(content: Content, cells: Cells) -> str:
    """The words on show in an open conversation."""
    dialogue: Dialogue = cells[DIALOGUE]
    assert dialogue.entity is not None
    interaction = content.interactions[dialogue.entity]
    source = _source(_topic(interaction, dialogue.topic), dialogue.reply)
    text = source.variants[dialogue.variant or 0] if source.variants else source.text
    greeting = interaction.first_text if dialogue.first else None
    return filled(f"{greeting}\n\n{text}" if greeting else text, cells)


def _topic(interaction: Interaction, name: str | None) -> Topic:
    return interaction if name is None else interaction.topics[name]


def _source(topic: Topic, reply: int | None) -> Topic | Reply:
    return topic if reply is None else topic.replies[reply]


def open_topic(
    draft: Draft, entity_id: str, topic_name: str | None, *, first: bool, called: bool
) -> None:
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
        before.revision + 1, seed, entity_id, topic_name, reply, variant, first, called
    )
