"""For each fact that a task can count: the ways in which it can happen, and how to make it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import product
from typing import NamedTuple

from domain import commands as do
from domain.clock.cells import CLOCK
from domain.combat.definitions import TIERS
from domain.content import Content
from domain.land.definitions import Thing, TileKind
from domain.space.definitions import SIDES
from domain.space.grid import DIRECTION_NAMES, facing_towards
from domain.space.paths import portal_towards
from domain.story.definitions import PlayCutscene, Sleep, Step
from domain.story.facts import TASK_EVENT_FIELDS
from domain.things.definitions import Item
from replay.bot import fighting, moving, needs, surviving, things, trades, woodcraft
from replay.bot.mind import Mind, Plan
from replay.bot.talking import take_choice

_SIDE_NAMED = {DIRECTION_NAMES[facing_towards((0, 0), side)]: side for side in SIDES}

_Cases = Iterable[tuple[str, ...]]


class Deed(NamedTuple):
    cases: Callable[[Content], _Cases]
    """The values that the fact's fields can have, in the order of `TASK_EVENT_FIELDS`."""
    plan: Callable[..., Plan]
    """Given the mind and one case."""


def _step(me: Mind, direction: str) -> Plan:
    """From where there is room for it."""
    (dx, dy), scene = _SIDE_NAMED[direction], me.scene
    x, y = me.player.tile
    if not scene.is_open((x + dx, y + dy)) and scene.is_open((x - dx, y - dy)):
        yield from moving.walk(me, [(x - dx, y - dy)])
    yield do.Move(dx, dy)
    yield from moving.land(me)


def _come_into(me: Mind, scene_id: str) -> Plan:
    doors = [door for door in me.scene.entities if door.portal]
    if doors and not portal_towards(me.content, me.player.scene, scene_id):
        yield from moving.enter(me, me.random.choice(doors))
    yield from moving.go_to(me, scene_id)


def _put_on(me: Mind, item: str) -> Plan:
    yield from things.take_off(me, item)
    yield from things.use(me, item)


def _see(me: Mind, cutscene: str) -> Plan:
    yield from needs.bring_about(me, lambda effect: effect == PlayCutscene(cutscene=cutscene))


def _sleep(me: Mind) -> Plan:
    yield from needs.bring_about(me, lambda effect: isinstance(effect, Sleep))


def wait_a_little(me: Mind) -> Plan:
    seconds = me.random.randint(1, 10) * 60
    if me.can_afford(seconds):
        yield do.WaitUntil(me.world[CLOCK].story_time + seconds)


def _monsters(content: Content) -> Collection[str]:
    return content.combat.monsters if content.combat else ()


def _skills(content: Content) -> Collection[str]:
    return content.combat.actions if content.combat else ()


def _means(content: Content) -> Collection[str]:
    return [*_skills(content), *content.spellbook.missiles, "guard"]


def _hunt(me: Mind, monster: str, *_: str) -> Plan:
    yield from fighting.hunt(me, monster)


def _addressees(content: Content) -> _Cases:
    for id_, entity in content.entities.items():
        if entity.seat or (id_ in content.interactions and not entity.portal):
            yield (id_,)


def _choices(content: Content) -> _Cases:
    return ((id_, choice.id) for id_, choice in needs.choices_of(content) if not choice.opens)


def _offers(content: Content) -> _Cases:
    return ((id_, offer.item) for id_, shop in content.shops.items() for offer in shop.offers)


def _items(test: Callable[[Item], object]) -> Callable[[Content], _Cases]:
    return lambda content: ((item.id,) for item in content.items.values() if test(item))


def _ailments(content: Content) -> _Cases:
    return zip(content.survival.ailments if content.survival else ())


def _pieces(content: Content) -> _Cases:
    return ((id_, piece.id) for id_, show in content.performances.items() for piece in show.pieces)


def _lessons(content: Content) -> _Cases:
    return ((id_, one.id) for id_, course in content.teachings.items() for one in course.lessons)


def _of_the_land(kind: type, component: str) -> Callable[[Content], _Cases]:
    def cases(content: Content) -> _Cases:
        owners = (owner for owner in woodcraft.owners(content) if isinstance(owner, kind))
        return ((owner.id,) for owner in owners if getattr(owner, component))

    return cases


def _touchables(content: Content) -> _Cases:
    yield from ((id_, "") for (id_,) in _of_the_land(Thing, "interactable")(content))
    yield from (("", id_) for (id_,) in _of_the_land(TileKind, "interactable")(content))


def _crafted(content: Content) -> _Cases:
    return ((recipe.gives.item,) for recipe in (content.land.recipes if content.land else ()))


DEEDS: Mapping[str, Deed] = {
    "movement.completed": Deed(lambda _: zip(_SIDE_NAMED), _step),
    "interaction.started": Deed(_addressees, moving.address),
    "choice.confirmed": Deed(_choices, take_choice),
    "scene.entered": Deed(lambda content: zip(content.scenes), _come_into),
    "item.gained": Deed(lambda content: zip(content.items), needs.get_item),
    "item.bought": Deed(_offers, things.buy),
    "item.sold": Deed(_offers, things.sell),
    "item.used": Deed(lambda content: _items(content.can_use_up)(content), things.use),
    "item.equipped": Deed(_items(lambda item: item.wear), _put_on),
    "item.stored": Deed(_items(lambda item: item.stack_limit), things.store),
    "clue.granted": Deed(lambda content: zip(content.clues), needs.learn),
    "table.cleared": Deed(lambda content: content.waiter_of.items(), trades.clear_table),
    "performance.heard": Deed(_pieces, trades.listen),
    "practice.completed": Deed(_lessons, trades.take_lesson),
    "practice.failed": Deed(_lessons, partial(trades.take_lesson, well=False)),
    "cutscene.finished": Deed(lambda content: zip(content.cutscenes), _see),
    "thing.cleared": Deed(_of_the_land(Thing, "life"), woodcraft.clear),
    "ground.dug": Deed(_of_the_land(TileKind, "life"), woodcraft.clear),
    "block.placed": Deed(_of_the_land(Thing, "block"), woodcraft.build),
    "land.touched": Deed(_touchables, woodcraft.touch),
    "item.crafted": Deed(_crafted, woodcraft.craft),
    "ailment.began": Deed(_ailments, surviving.fall_ill),
    "ailment.ended": Deed(_ailments, surviving.get_well),
    "monster.killed": Deed(lambda content: product(_monsters(content), TIERS), _hunt),
    "hit.landed": Deed(lambda content: product(_monsters(content), _means(content)), _hunt),
    **dict.fromkeys(
        ("hit.taken", "blow.dodged", "blow.parried", "phase.began"),
        Deed(lambda content: product(_monsters(content)), _hunt),
    ),
    "skill.learned": Deed(lambda content: product(_skills(content)), fighting.learn),
    "skill.used": Deed(lambda content: product(_skills(content)), fighting.practise),
    "sleep.finished": Deed(lambda _: [()], _sleep),
    "wait.finished": Deed(lambda _: [()], wait_a_little),
}


def _cases_for(content: Content, step: Step, seen: Collection[str]) -> Iterator[tuple[str, ...]]:
    condition = step.condition
    listed = condition.items and [item.value for item in condition.items]
    for case in DEEDS[condition.event].cases(content):
        fields = dict(zip(TASK_EVENT_FIELDS[condition.event], case, strict=True))
        value = fields.get(condition.collect or "")
        is_new = not condition.collect or (value not in seen and (not listed or value in listed))
        if is_new and condition.where.items() <= fields.items():
            yield case


def work_at(me: Mind, step: Step, seen: Collection[str]) -> Plan:
    """One errand towards a step, of which these values are collected already."""
    event = step.condition.event
    for stack in step.takes:
        # The deed itself may be what brings the last of them.
        brings = event in ("item.gained", "item.bought") and (
            step.condition.where.get("itemId") == stack.item
        )
        yield from things.have_ready(me, stack.item, stack.quantity - brings)
    if not me.lacks and (cases := list(_cases_for(me.content, step, seen))):
        yield from DEEDS[event].plan(me, *me.least_tried(event, cases))
