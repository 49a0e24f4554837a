"""Conversations: idle ones, and those with one choice in mind."""

from collections import deque

from domain import commands as do
from domain.shapes import HOUR_SECONDS
from domain.story.cells import DIALOGUE, var_key
from domain.story.conditions import holds
from domain.story.definitions import ROOT_TOPIC, Choice, PayTime, SetVar, TakeItem
from domain.story.dialogue import offered
from replay.bot import woodcraft
from replay.bot.mind import Mind, Plan
from replay.bot.moving import address
from replay.bot.things import have_ready

_MOST_CHOICES = 8
_LONGEST_SLEEP_HOURS = 8


def cost(choice: Choice) -> int:
    """In life, at most."""
    if choice.sleep:
        return choice.sleep.seconds or _LONGEST_SLEEP_HOURS * HOUR_SECONDS
    return sum(effect.seconds for effect in choice.effects if isinstance(effect, PayTime))


def _choose(me: Mind, choice: Choice, most_hours: int) -> Plan:
    hours = me.random.randint(1, most_hours) if choice.needs_hours else None
    yield do.Choose(choice.id, me.world[DIALOGUE].revision, hours)
    if me.speaker:
        yield me.pause(800, 2500)


def chat(me: Mind) -> Plan:
    """Go on with any open conversation, and end it."""
    for _ in range(_MOST_CHOICES):
        choices = {c.id: c for c in offered(me.content, me.world) if me.can_afford(cost(c))}
        if not choices or me.random.random() < 0.1:
            break
        choice = choices[me.least_tried(f"chat {me.speaker}", list(choices))]
        yield from _choose(me, choice, _LONGEST_SLEEP_HOURS)
    if me.speaker:
        yield do.CloseDialogue()


def _changes_nothing(me: Mind, choice: Choice) -> bool:
    return all(
        isinstance(effect, SetVar) and me.world[var_key(effect.var)].value == effect.value
        for effect in choice.effects
    )


def _lead_up(me: Mind, choices: tuple[Choice, ...], goal: Choice) -> list[Choice]:
    """The choices that open topic after topic, and then the goal. Those on offer are preferred."""
    openers = [c for c in choices if (c.opens or c.then) not in (None, ROOT_TOPIC)]
    openers.sort(key=lambda opener: not _changes_nothing(me, opener))
    on_offer = [c for c in openers if holds(me.content, me.world, c.when)]
    for usable in (on_offer, openers):
        chains, seen = deque([[goal]]), {goal.topic}
        while chains:
            chain = chains.popleft()
            if chain[0].topic is None:
                return chain
            for opener in usable:
                if (opener.opens or opener.then) == chain[0].topic and opener.topic not in seen:
                    seen.add(opener.topic)
                    chains.append([opener, *chain])
    return [goal]


def take_choice(me: Mind, entity_id: str, choice_id: str) -> Plan:
    choices = me.content.interactions[entity_id].choices
    goal = next(choice for choice in choices if choice.id == choice_id)
    chain = _lead_up(me, choices, goal)
    if not all(me.has(choice.when) for choice in chain):
        return
    for effect in goal.effects:
        if isinstance(effect, TakeItem):
            yield from have_ready(me, effect.item, effect.quantity)
    # Unlike sleep, a payment may be more than the player has.
    price = HOUR_SECONDS if goal.needs_hours else cost(goal)
    if me.lacks or ((goal.sleep or me.is_mortal) and not me.can_afford(price)):
        return
    yield from woodcraft.find_the_way_in(me, me.content.home[entity_id].id)
    yield from address(me, entity_id)
    for choice in chain:
        if me.speaker != entity_id or choice not in offered(me.content, me.world):
            return
        yield from _choose(me, choice, most_hours=1)
