"""Eating, drinking, keeping warm, taking medicine and resting; and carrying on after a death."""

from collections.abc import Callable, Iterator

from domain import commands as do
from domain.body import language as say
from domain.body.cells import BODY
from domain.body.commands import Rest, Revive
from domain.body.definitions import Survival
from domain.body.vitals import case_of, vital
from domain.shapes import HOUR_SECONDS
from domain.story.definitions import Effect
from domain.things.affixes import plain_id
from domain.things.cells import WORN
from domain.things.slots import stacks_in
from replay.bot import moving, things
from replay.bot.mind import Mind, Plan
from replay.bot.needs import Means, bring_about, by_any

_PECKISH, _SORE = 55, 70
"""Per cent of a need, and of health."""
_CHILLS = ("cold", "frostbite", "wet-cold")
_FILLERS: dict[str, type[say.Eat | say.Drink | say.Refresh]] = {
    "food": say.Eat,
    "water": say.Drink,
    "energy": say.Refresh,
}

_Wanted = Callable[[Effect], bool]


def errands(me: Mind) -> Iterator[Plan]:
    """One for each thing that is wrong, the most pressing first."""
    rules = me.content.survival
    if rules is None:
        return
    if vital(me.content, me.world, "health") < _SORE:
        yield seek(me, rules, lambda effect: isinstance(effect, say.Heal))
        yield sit_a_while(me)
    if any(sign in _CHILLS for sign in me.world[BODY].signs):
        yield _wrap_up(me, rules)
        yield seek(me, rules, lambda effect: isinstance(effect, say.Warm) and effect.tenths > 0)
        yield _go_in(me)
    for case in me.world[BODY].cases:
        yield get_well(me, case.id)
    for name in rules.needs:
        if vital(me.content, me.world, name) < _PECKISH:
            yield _fill(me, rules, name)


def _fill(me: Mind, rules: Survival, need: str) -> Plan:
    if need == "energy" and me.can_afford(HOUR_SECONDS):
        yield Rest(1)
    else:
        yield from seek(me, rules, lambda x: isinstance(x, _FILLERS[need]) and x.amount > 0)


def get_well(me: Mind, ailment: str) -> Plan:
    if me.content.survival and case_of(me.world, ailment):
        yield from seek(me, me.content.survival, lambda x: x == say.Cure(ailment=ailment))
    if case_of(me.world, ailment):
        yield from sit_a_while(me)


def fall_ill(me: Mind, ailment: str) -> Plan:
    if rules := me.content.survival:
        yield from seek(me, rules, lambda x: isinstance(x, say.Afflict) and x.ailment == ailment)


def seek(me: Mind, rules: Survival, wanted: _Wanted) -> Plan:
    """What is carried comes first. Then a shop, or whatever a conversation offers."""
    items = [id_ for id_, effects in rules.uses.items() if any(map(wanted, effects))]
    carried: list[Means] = [(things.use, id_) for *_, id_ in things.carried(me) if id_ in items]
    sold: list[Means] = [
        (_buy_and_use, shop, offer.item)
        for shop, stall in me.content.shops.items()
        for offer in stall.offers
        if offer.item in items and things.in_stock(me, shop, offer.item)
    ]
    before = me.now
    yield from by_any(me, carried, sold)
    if me.now == before:
        yield from bring_about(me, wanted)


def _buy_and_use(me: Mind, shop: str, item: str) -> Plan:
    yield from things.buy(me, shop, item)
    if me.speaker:
        yield do.CloseDialogue()
    yield from things.use(me, item)


def _wrap_up(me: Mind, rules: Survival) -> Plan:
    def warmth(id_: str) -> int:
        worn = rules.clothing.get(plain_id(id_))
        return sum(worn.warmth.values()) if worn else 0

    for id_ in sorted({id_ for *_, id_ in things.carried(me) if warmth(id_)}):
        items = me.content.items
        worn = (
            x for x, _ in stacks_in(me.world, WORN).values() if items[x].wear == items[id_].wear
        )
        if warmth(id_) > max(map(warmth, worn), default=0):
            yield from things.use(me, id_)


def _go_in(me: Mind) -> Plan:
    doors = [door for door in me.scene.entities if door.portal]
    if doors and me.scene.land:
        yield from moving.enter(me, me.least_tried("shelter", doors))
    yield from sit_a_while(me)


def sit_a_while(me: Mind) -> Plan:
    yield Rest()
    yield from me.linger(me.now + me.random.randrange(3000, 9000, 50))


def come_back(me: Mind) -> Plan:
    """A person would go back and branch. The bot keeps to one branch, so it uses the console."""
    yield me.pause(2000, 4000)
    yield Revive()
