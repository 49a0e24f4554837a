"""Making a condition true: finding what in the pack gives an item, a clue, a value or life."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from domain.content import Content
from domain.people.cells import score_key
from domain.shapes import seconds_of
from domain.space.cells import OFF_STAGE, actor_key
from domain.story import definitions as story
from domain.story.cells import Var, var_key
from domain.story.conditions import holds
from domain.story.cues import RunEffects
from domain.things.cells import chest_key
from domain.things.holdings import count_of
from replay.bot import things, trades, woodcraft
from replay.bot.mind import Mind, Plan
from replay.bot.talking import cost, take_choice
from replay.bot.waiting import wait_for_time_of_day

Means = tuple[Any, ...]
"""A function that makes a plan, and its arguments after the mind."""
_Wanted = Callable[[story.Effect], bool]


def by_any(me: Mind, *ranks: Iterable[Means]) -> Plan:
    """Follow the least tried means of the first rank that has one."""
    for rank in ranks:
        if means := list(rank):
            make_plan, *arguments = me.least_tried("means", means)
            yield from make_plan(me, *arguments)
            return


def _with_cutscenes(content: Content, effects: Iterable[story.Effect]) -> Iterator[story.Effect]:
    for effect in effects:
        yield effect
        if isinstance(effect, story.PlayCutscene):
            for cue in content.cutscenes[effect.cutscene].cues:
                yield from cue.effects if isinstance(cue, RunEffects) else ()


def choices_of(content: Content) -> Iterator[tuple[str, story.Choice]]:
    for id_, interaction in content.interactions.items():
        if not content.entities[id_].portal:
            yield from ((id_, choice) for choice in interaction.choices)


def _causes(me: Mind, wanted: _Wanted, *, open_now: bool) -> Iterator[Means]:
    """The choices and lessons that have an effect."""
    content, world = me.content, me.world
    for id_, choice in choices_of(content):
        if any(map(wanted, _with_cutscenes(content, choice.effects))):
            is_gone = id_ not in content.townsfolk and world[actor_key(id_)].scene == OFF_STAGE
            if not is_gone and holds(content, world, choice.when) == open_now:
                yield take_choice, id_, choice.id
    for id_, teaching in content.teachings.items():
        for lesson in teaching.lessons:
            score = world.get(score_key(id_, lesson.id))
            if (
                any(map(wanted, _with_cutscenes(content, lesson.rewards)))
                and not (score and score.passed)
                and holds(content, world, lesson.when) == open_now
            ):
                yield trades.take_lesson, id_, lesson.id


def bring_about(me: Mind, wanted: _Wanted) -> Plan:
    yield from by_any(me, _causes(me, wanted, open_now=True), _causes(me, wanted, open_now=False))


def learn(me: Mind, clue: str) -> Plan:
    yield from bring_about(me, lambda effect: effect == story.GrantClue(clue=clue))


def get_item(me: Mind, item: str, quantity: int = 1) -> Plan:
    """Some more of it, if not yet as many as are wanted."""

    def gives(effect: story.Effect) -> bool:
        return isinstance(effect, story.GiveItem | story.PickupItem) and effect.item == item

    def at_hand() -> Iterator[Means]:
        for scene_id in me.content.scenes:
            if any(pile[2] == item for pile in things.piles(me, scene_id)):
                yield things.pick_up, scene_id, item
        for chest in things.chests(me):
            if things.slots_of(me, chest_key(chest), item):
                yield things.take_out, chest, item
        for id_, shop in me.content.shops.items():
            restocks = shop.restock and any(o.item == item and o.stock for o in shop.offers)
            if restocks or things.in_stock(me, id_, item):
                yield things.buy, id_, item, quantity
        yield from _causes(me, gives, open_now=True)

    yield from things.make_room(me, item)
    again = [(things.fumble, held) for *_, held in things.carried(me) if held == item]
    outdoors = [(woodcraft.get_more, item)] * woodcraft.is_out_there(me, item)
    yield from by_any(me, at_hand(), outdoors, _causes(me, gives, open_now=False), again)


def _earn(me: Mind) -> Plan:
    content, world = me.content, me.world

    def work() -> Iterator[Means]:
        for id_, choice in choices_of(content):
            pay = sum(e.seconds for e in choice.effects if isinstance(e, story.EarnTime))
            if pay > cost(choice) and holds(content, world, choice.when):
                yield take_choice, id_, choice.id
        for waiter, service in content.services.items():
            if service.clear_pay_seconds and trades.has_custom(me, waiter):
                yield trades.clear_table, service.tables[0], waiter

    held = [item for *_, item in things.carried(me)]
    food = ((things.use, id_) for id_ in held if (content.items[id_].life_seconds or 0) > 0)
    sales = (
        (things.sell, id_, offer.item)
        for id_, shop in content.shops.items()
        for offer in shop.offers
        if offer.sell_seconds and count_of(world, offer.item)
    )
    yield from by_any(me, work(), food, sales)


def _sways(me: Mind, goal: story.Condition, name: str) -> _Wanted:
    """Whether an effect makes a test of a variable come out right, or adds in that direction."""
    value = me.world[var_key(name)].value

    def holds_at(other: bool | int) -> bool:
        return holds(me.content, me.world.updated({var_key(name): Var(other)}), goal)

    def wanted(effect: story.Effect) -> bool:
        if isinstance(effect, story.AddVar) and effect.var == name:
            return any(holds_at(value + effect.amount * times) for times in range(1, 100))
        return isinstance(effect, story.SetVar) and effect.var == name and holds_at(effect.value)

    return wanted


def meet(me: Mind, goal: story.Condition | None) -> Plan:
    """One errand towards it. The state of a task is left to the pursuit of that task."""
    content, world = me.content, me.world
    if goal is None or holds(content, world, goal):
        return
    match goal:
        case story.VarIs(var=name) | story.Not(not_=story.VarIs(var=name)):
            yield from bring_about(me, _sways(me, goal, name))
        case story.VarsAlike(var=name):
            yield from bring_about(me, _sways(me, goal, name))
        case story.HasItem(item=item, quantity=quantity):
            yield from get_item(me, item, quantity - count_of(world, item, worn=True))
        case story.Not(not_=story.HasItem(item=item)):
            yield from things.store(me, item)
        case story.HasClue(clue=clue):
            yield from learn(me, clue)
        case story.HasLife():
            yield from _earn(me)
        case story.During(from_=time) | story.Not(not_=story.During(until=time)):
            yield from wait_for_time_of_day(me, [seconds_of(time)])
        case story.AnyOf():
            yield from meet(me, me.least_tried("any of", goal.any))
        case story.AllOf():
            unmet = [part for part in goal.all if not holds(content, world, part)]
            # An hour does not keep, so it is seen to last.
            yield from meet(me, min(unmet, key=lambda part: isinstance(part, story.During)))
