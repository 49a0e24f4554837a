"""What holds for any commands, in the market town and in random crowded ones."""

from random import Random

import pytest
from attrs import evolve

from domain import commands as c
from domain.clock import agenda
from domain.clock.cells import CLOCK, TIME
from domain.legal import legal_commands
from domain.people import acting
from domain.people.cells import Cover, Till
from domain.reduce import accepts, reduce
from domain.space.cells import PLAYER
from domain.space.definitions import SIDES
from domain.space.grid import distance
from domain.world import World
from tests.domain.towns import (
    START,
    THING,
    market,
    plan,
    routine,
    schedule,
    seat,
    shared_tiles,
    stop,
    town,
)
from tests.support.packs import choice, route, talk, tick_clock

SEEDS = range(6)
ROOMS = (
    "abc#...#.. de.....A.. fg.#.2.#.. @..#...... w..#pq.#..",
    "B1...... #.####.# ........ .ts..ru. ........",
)
PLACES = [("room0", x, y) for x, y in ((0, 0), (2, 2), (3, 1), (4, 0), (9, 0), (7, 3), (9, 4))]
PLACES += [("room1", x, y) for x, y in ((7, 0), (6, 1), (0, 4), (4, 4))]
WALKERS = "abcdefg"


def crowded(seed, clock=None):
    """Everyone has several stops between 18:00 and 18:30, which is the game's first half minute."""
    chance = Random(seed)

    def any_stop(minute):
        scene, x, y = chance.choice(PLACES)
        keys = chance.choice([{}, {}, {"do": "away"}, {"dine": "w"}])
        return stop(f"18:{minute:02}", x, y, scene, **keys)

    people = {id_: routine(*map(any_stop, chance.sample(range(30), 4))) for id_ in WALKERS}
    service = {"tables": ["t", "u"], "counter": [3, 2], "eatMs": 900, "cookMs": 200}
    service |= {"menu": [{"id": "soup", "name": "Soup", "seconds": 7}], "orderMs": 100}
    service |= {"patienceMs": 3000, "leaveDirtyMs": 1500, "clearMs": 300, "clearPaySeconds": 3}
    shifts = stop("12:00", 3, 4, "room1", do="serve"), stop(f"18:{chance.randint(10, 40)}", 0, 4)
    people["w"] = {"service": service} | routine(*shifts)
    for id_, entrance, home in (("p", [8, 0], [1, 3]), ("q", [2, 3], [8, 1])):
        sleep_at = START + chance.randrange(600)
        people[id_] = schedule(entrance, home, sleep_at, sleep_at + chance.randint(1, 900))
    things = {"t": THING, "s": seat(table="t"), "u": THING, "r": seat(table="u")}
    nap = choice("nap", {"op": "sleep", "seconds": 300})
    talks = {id_: talk(nap, choice("shoo", route(id_, [1, 2], [1, 3]))) for id_ in WALKERS}
    talks["B"] = talk(
        choice("go", {"op": "travel"}, {"op": "take_item", "item": "coin", "quantity": 1})
    )
    keys = {"entities": things, "interactions": dict.fromkeys(things) | talks}
    return town(*ROOMS, people=people, **keys, **({"clock": clock} if clock else {}))


def any_town(seed):
    clocks = tick_clock(7, 500), {"rate": 50}, tick_clock(1, 60, initialBalanceSeconds=10**6)
    return crowded(seed, clocks[seed % 3]) if seed % 4 else market()


def meddling(game, seed, count):
    """Commands of a player who gets in everyone's way. The caller sends them."""
    chance = Random(seed)
    for _ in range(count):
        actor = game.actor(chance.choice(list(game.content.townsfolk)))
        dx, dy = chance.choice(SIDES)
        legal = [x for x in legal_commands(game.content, game.world) if not is_long(x)]
        talk = [x for x in legal if isinstance(x, c.Interact | c.Choose | c.Clean)] or legal
        odd = [c.SetClockSpeed(chance.randint(1, 9)), c.AdvanceStoryTime(chance.randint(1, 200))]
        odd += [c.Steer(dx, dy), c.Cancel(), c.WaitUntil(game.clock[0] + chance.randint(1, 200))]
        visit = c.Teleport(actor.scene, actor.tile[0] + dx, actor.tile[1] + dy)
        passing = [c.Advance(chance.randint(1, 600))] * 3
        yield chance.choice([*passing, visit, *map(chance.choice, (legal, talk, odd))])


def is_long(command):
    return isinstance(command, c.WaitUntil) or getattr(command, "hours", None)


def result(outcome):
    return dict(outcome.world), outcome.facts, outcome.refusal


@pytest.mark.parametrize("seed", SEEDS)
def test_slicing_never_matters(seed):
    game, chance = any_town(seed), Random(seed)
    for command in meddling(game, seed, 100):
        game.send(command)
        slices = [chance.choice([1, 100, 160, chance.randint(1, 500)]) for _ in range(3)]
        world, facts = game.world, ()
        for ms in slices:
            world, _, more, _ = reduce(game.content, world, c.Advance(ms))
            facts += more
        whole = reduce(game.content, game.world, c.Advance(sum(slices)))
        assert result(whole) == (dict(world), facts, None)


@pytest.mark.parametrize("seed", SEEDS)
def test_dropping_the_index_the_ways_and_the_short_cut_changes_nothing(seed, monkeypatch):
    game = any_town(seed)
    for command in meddling(game, seed, 200):
        with monkeypatch.context() as patch:
            patch.setattr(acting, "walk_on", lambda *_: False)
            afresh = reduce(evolve(game.content), World(dict(game.world)), command)
        assert result(game.send(command)) == result(afresh)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_trial_agrees_with_the_reducer(seed):
    game = any_town(seed)
    for command in meddling(game, seed, 60):
        for legal in legal_commands(game.content, game.world):
            assert is_long(legal) or reduce(game.content, game.world, legal).refusal is None
        assert accepts(game.content, game.world, command) == (game.send(command).refusal is None)


def test_listing_a_sleep_lets_no_time_pass(monkeypatch):
    game = market().do(c.Teleport("street", 4, 4)).say("bed")
    monkeypatch.delattr(agenda, "run_clock")

    assert c.Choose("sleep", hours=8) in legal_commands(game.content, game.world)


@pytest.mark.parametrize("seed", SEEDS)
def test_sleeping_leaves_everyone_where_watching_would(seed):
    game = crowded(seed) if seed else market()
    game.do(c.Advance(Random(seed).randint(1, 3000)))
    slept = reduce(game.content, game.world, c.WaitUntil(game.clock[0] + 8 * 3600 + seed)).world
    watched = reduce(game.content, game.world, c.Advance(slept[TIME].ms - game.now)).world

    assert {key for key in {*slept, *watched} if slept.get(key) != watched.get(key)} <= {
        CLOCK,
        PLAYER,
    }


@pytest.mark.parametrize("seed", range(15))
def test_after_any_meddling_everyone_gets_there_and_the_tavern_is_square(seed):
    game = crowded(seed)
    for command in meddling(game, seed, 120):
        game.send(command)
    game.do(c.CloseDialogue(), c.Cancel(), c.SetClockSpeed(1))
    game.send(c.Teleport("room0", 6, 0))
    game.do(c.Advance(90_000))
    shooed = {
        f["entityId"] for _, f in game.reported("choice.confirmed") if f["choiceId"] == "shoo"
    }

    for id_, stops in game.content.routines.items():
        last, actor = stops[-1], game.actor(id_)
        if last.do == "away":
            assert actor.scene == ""
        elif id_ not in shooed:
            assert (actor.scene, plan(game, id_).doing) == (last.scene, "staying")
            assert distance(actor.tile, last.tile) <= 4
    assert [plan(game, id_).doing for id_ in "pq"] == ["active", "active"]
    assert shared_tiles(game) == []
    assert all(cell.guest is None for cell in game.world.values() if isinstance(cell, Cover))
    assert len(game.reported("guest.arrived")) == len(game.reported("guest.left"))
    paid, earned = (
        [f["seconds"] for _, f in game.reported(e)] for e in ("guest.paid", "table.cleared")
    )
    assert game.world["till/w"] == Till(sum(paid) - sum(earned))
