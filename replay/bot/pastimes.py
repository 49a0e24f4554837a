"""What a bot does between quests, and how it finishes whatever it is in the middle of."""

from collections.abc import Iterator

from domain import commands as do
from domain.people.cells import CHORE
from domain.people.performances import playing
from domain.shapes import HOUR_SECONDS
from domain.space.cells import SEATED, STEERING
from domain.space.definitions import SIDES
from domain.space.grid import actors_in
from domain.story.cells import CUTSCENE
from domain.story.conditions import holds
from domain.things.cells import WORN, chest_key
from domain.things.holdings import count_of
from domain.things.slots import stacks_in
from replay.bot import fighting, moving, roaming, things, trades, woodcraft
from replay.bot.deeds import wait_a_little
from replay.bot.mind import Mind, Plan
from replay.bot.needs import Means, by_any
from replay.bot.surviving import sit_a_while
from replay.bot.talking import chat


def come_to_rest(me: Mind) -> Plan:
    yield from roaming.go_home(me)
    if me.world.get(STEERING):
        yield do.Steer(0, 0)
    yield from moving.land(me)
    yield from trades.play_notes(me, well=True)
    if chore := me.world.get(CHORE):
        yield from me.linger(chore.end)
    yield from _watch(me)
    if me.speaker and me.in_earnest:
        yield do.CloseDialogue()
    yield from chat(me)
    yield from _watch(me)
    if me.world.get(SEATED):
        yield me.pause(500, 3000)
        yield do.Stand()


def _watch(me: Mind) -> Plan:
    while showing := me.world.get(CUTSCENE):
        if me.random.random() < 0.5:
            yield from me.linger(showing.start + me.content.cutscenes[showing.id].ms)
        else:
            yield me.pause(200, 900)
            if me.world.get(CUTSCENE):
                yield do.Skip()


def pastime(me: Mind) -> Plan:
    content, world, scene, roll = me.content, me.world, me.scene, me.random.random()
    here = list(actors_in(world, scene))
    talkers = [id_ for id_ in here if id_ in content.interactions]
    doors = {
        door.portal: door
        for door in scene.entities
        if door.portal and holds(content, world, content.interactions[door.id].choices[0].when)
    }
    if content.land and roll > 0.94:
        yield from woodcraft.expedition(me)
    elif scene.map.survey and 0.4 < roll <= 0.86:
        yield from roaming.ramble(me)
    elif content.gait and 0.9 < roll <= 0.94:
        yield from roaming.caper(me)
    elif 0.86 < roll <= 0.9 and fighting.has_quarry(me):
        yield from fighting.hunt(me)
    elif roll < 0.04:
        yield from _blunder(me)
    elif roll < 0.06:
        yield from wait_a_little(me)
    elif roll < 0.07 and (tick := content.clock.real_seconds_per_tick):
        yield do.SetClockSpeed(min(tick * me.random.randint(1, 2), HOUR_SECONDS))
    elif roll < 0.09 and content.survival:
        yield from sit_a_while(me)
    elif me.random.random() < 0.4 and (amusements := [*_in_town(me, here), *_with_things(me)]):
        # By kind first, or a tavern's many seats would crowd out its one singer.
        kind = me.least_tried("amusement", list(dict.fromkeys(means[0] for means in amusements)))
        yield from by_any(me, [means for means in amusements if means[0] is kind])
    elif roll < 0.2 or not (doors or talkers):
        yield from _stroll(me)
    elif talkers and (roll < 0.65 or not doors):
        yield from moving.address(me, me.least_tried("visit", talkers))
        yield from chat(me)
    else:
        yield from moving.enter(me, doors[me.least_tried("explore", list(doors))])


def _in_town(me: Mind, here: list[str]) -> Iterator[Means]:
    content, world = me.content, me.world
    for id_ in here:
        if content.entities[id_].seat and id_ not in content.sitters:
            yield moving.address, id_
        if content.entities[id_].chest:
            stored = stacks_in(world, chest_key(id_)).values()
            yield from ((things.take_out, id_, item) for item, _ in stored)
            yield from ((things.store, item) for *_, item in things.carried(me))
        for offer in content.shops[id_].offers if id_ in content.shops else ():
            yield things.buy, id_, offer.item
            if count_of(world, offer.item):
                yield things.sell, id_, offer.item
        for lesson in content.teachings[id_].lessons if id_ in content.teachings else ():
            if holds(content, world, lesson.when):
                yield trades.take_lesson, id_, lesson.id
        if id_ in content.performances and (now_playing := playing(content, world, id_)):
            yield trades.listen, id_, now_playing[0].id
        if id_ in content.services and trades.has_custom(me, id_):
            yield from ((trades.clear_table, table, id_) for table in content.services[id_].tables)


def _with_things(me: Mind) -> Iterator[Means]:
    """It uses up only what a shop restocks, in case a quest should need the rest."""
    content, scene_id = me.content, me.player.scene
    shops = (shop for shop in content.shops.values() if shop.restock)
    plentiful = {offer.item for shop in shops for offer in shop.offers if offer.stock}
    for container, slot, id_ in things.carried(me):
        yield things.fumble, id_
        yield _tidy, container, slot
        item = content.items[id_]
        if item.wear or (content.can_use_up(item) and id_ in plentiful):
            yield things.use, id_
    yield from ((things.take_off, id_) for id_, _ in stacks_in(me.world, WORN).values())
    yield from ((things.pick_up, scene_id, pile[2]) for pile in things.piles(me, scene_id))


def _tidy(me: Mind, container: do.Container, slot: int) -> Plan:
    yield me.pause(400, 1200)
    yield do.MoveItem(container, slot, "hotbar" if container == "bag" else "bag")


def _stroll(me: Mind) -> Plan:
    yield do.Steer(*me.random.choice(SIDES), me.random.random() < 0.3 or None)
    for _ in range(me.random.randint(1, 6)):
        yield do.Advance(250)
    yield do.Steer(0, 0)


def _blunder(me: Mind) -> Plan:
    yield do.Move(*me.random.choice(SIDES))
    yield me.random.choice((do.Cancel(), do.Move(1, 0), do.CloseDialogue()))
