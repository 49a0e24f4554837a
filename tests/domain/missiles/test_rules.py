"""Behaviours, ailments, and what holds of any flight."""

from itertools import pairwise

import pytest
from attrs import evolve

from domain.commands import Advance
from domain.invariants import in_world
from domain.missiles.ailments import afflict, ailment_of, is_chilled
from domain.missiles.casting import Caster, cast
from domain.missiles.cells import AILING, AIRSPACE, Shot, volley_key
from domain.missiles.commands import Cast
from domain.missiles.courses import SCATTER, SPIRAL, course
from domain.missiles.definitions import MAX_LIVE
from domain.missiles.numbers import numbers_of
from domain.space.cells import centre
from domain.update import update
from tests.support.spells import HOME, Range, book_of, shipped_book, spy_on_hits

SIX = "cold-comfort", "escapement", "three-creditors", "deadline", "hard-winter", "slow-decay"


def one_spell(missile, *others, **spell):
    return book_of([{"id": "it", "missile": "it"} | spell], [{"id": "it"} | missile, *others])


def cells_of(game, missile=None):
    return [((x + 32768) >> 16, (y + 32768) >> 16) for _, _, x, y in game.flying(missile)]


def test_a_spiral_speeds_up_and_reaches_72_of_its_waypoints():
    book = one_spell(
        {"life": 120, "speed": 18, "acceleration": 250, "top_speed": 30}, cast="spiral"
    )

    places, _ = course(numbers_of(book, Shot("it", "it", 1, "player", first=True)), (0, 0))

    assert SPIRAL[:5] + SPIRAL[-1:] == ((0, 1), (-1, 1), (-2, 1), (-2, 0), (-2, -1), (13, -5))
    assert [cell for cell in SPIRAL if centre(cell) in places] == list(SPIRAL[:72])


def test_acceleration_comes_every_fifth_step_up_to_the_top_speed():
    book = one_spell({"life": 120, "speed": 18, "acceleration": 250, "top_speed": 30})

    places, last = course(numbers_of(book, Shot("it", "it", 1, "player")), (1, 0))

    steps = [b[0] - a[0] for a, b in pairwise(places)]
    assert steps[3:5] == [55296, 59296]
    assert (len(steps), steps[-1], last) == (85, 122880, (122880, 0))


def test_an_impact_harms_all_in_its_circle_alike_and_leaves_fires_that_burn_each_pulse(monkeypatch):
    fire = {"id": "fire", "life": 99, "survives": "yes", "remembers": "no", "low": 3}
    impact = {"ending": "impact", "blast": 5, "leaves": "fire", "leaves_life": "2 + lvl"}
    book = one_spell(
        {"life": 4, "hits": "nobody", "low": 100, "high": 900} | impact, fire, cast="place"
    )
    game, hits = Range(book, [(11, 1)]), spy_on_hits(monkeypatch)
    inside, burning, _ = (game.put("post1", *at) for at in ((14, 3), (10, 2), (14, 4)))

    game.cast("it", 10, 0, level=3).pulses(4)

    assert cells_of(game) == [(10 + x, y) for x, y in SCATTER if (x, y) != (1, 1)]
    assert [hit[:2] for hit in hits] == [(4, inside), (4, burning)]
    assert 100 <= hits[0][3] == hits[1][3] < 900
    game.pulses(9)
    assert hits[2:] == [(pulse, burning, "fire", 3) for pulse in (5, 6, 7, 8)]


def test_a_storm_covers_its_square():
    storm = {"life": 100, "flight": "storm", "emits": "hail", "radius": "spell.size"}
    book = one_spell(storm, {"id": "hail", "life": 999}, cast="place", values="size = 3")

    fallen = cells_of(Range(book).cast("it", 0, 0).pulses(100), "hail")

    assert len(fallen) == 100
    assert set(fallen) == {(x, y) for x in range(-2, 2) for y in range(-2, 2)}


def test_turrets_fire_only_at_an_enemy_in_range(monkeypatch):
    game, hits = Range(shipped_book()), spy_on_hits(monkeypatch)
    game.put("post1", 20, 0)

    assert cells_of(game.cast("three-creditors", 5, 0).pulses(60)) == [(4, -1), (5, 0), (6, -1)]
    near = game.put("post1", 5, 9)
    game.pulses(60)
    assert {hit[1:3] for hit in hits} == {(near, "final-demand")}


def test_a_placed_spell_is_refused_on_a_wall():
    game = Range(shipped_book(), [(3, 0)])

    assert game.refusal(Cast("deadline", 1, (HOME[0] + 3, HOME[1]))) == "blocked_aim"
    assert game.refusal(Cast("fireworks")) == "unknown_spell"


@pytest.mark.parametrize("pierces, chance, count", [("yes", 100, 5), ("yes", 0, 1), ("no", 100, 1)])
def test_a_missile_pierces_at_most_four(monkeypatch, pierces, chance, count):
    game = Range(one_spell({"life": 20, "speed": 20, "pierces": pierces, "low": 1}))
    hits, posts = spy_on_hits(monkeypatch), [game.put("post2", 3 * n, 0) for n in range(1, 7)]
    caster = Caster("player", "player", "room0", *centre(HOME), pierce=chance)

    game.edit(lambda draft: cast(draft, caster, "it", 1, centre((70, HOME[1]))))
    game.pulses(20)

    assert [hit[1] for hit in hits] == posts[:count]


def test_the_undead_take_more_and_the_immune_are_not_chilled(monkeypatch):
    harm = {"element": "cold", "low": 200, "duration": 10, "against_undead": 50}
    game = Range(one_spell({"life": 9, "speed": 20, "survives": "yes"} | harm))
    hits, ghost, post = spy_on_hits(monkeypatch), game.put("ghost", 1, 0), game.put("post1", 2, 0)

    game.cast("it").pulses(3)

    assert hits == [(1, ghost, "it", 300), (2, post, "it", 200)]
    assert (ailment_of(game.world, ghost), ailment_of(game.world, post)) == ("", "chill")
    assert is_chilled(game.pulses(8).world, post) and not is_chilled(game.pulses(1).world, post)


@pytest.mark.parametrize(
    "rate, total", [(9, 10 * 50), (10, 10 * 13 + 10 * 5), (30, 10 * 13 + 30 * 5)]
)
def test_a_poison_gives_way_to_one_that_is_no_weaker(monkeypatch, rate, total):
    game, hits = Range(shipped_book()), spy_on_hits(monkeypatch)
    post = game.put("post1", 3, 0)

    game.edit(lambda draft: afflict(draft, post, "poison", 50, 10, "player"))
    game.pulses(13).edit(lambda draft: afflict(draft, post, "poison", 5, rate, "player"))
    game.pulses(60)

    assert sum(amount for *_, amount in hits) == total
    assert AILING not in game.world


def test_the_later_chill_wins():
    game = Range(shipped_book())
    post = game.put("post1", 3, 0)

    for pulses in (20, 5):
        game.edit(lambda draft, pulses=pulses: afflict(draft, post, "chill", pulses))

    assert is_chilled(game.pulses(19).world, post)


def busy():
    game = Range(shipped_book(), [(4, 1), (-3, 0)])
    for n in range(5):
        game.put("rat" if n % 2 else "post2", 2 + n, n - 2)
    for spell in SIX:
        game.cast(spell, 5, 0).do(Advance(7))
    return game


def test_slicing_does_not_matter_and_nothing_is_left_behind():
    whole, sliced = (
        busy().do(Advance(1900)),
        busy().do(*[Advance(37), Advance(1), Advance(152)] * 10),
    )

    assert dict(whole.world) == dict(sliced.world) and whole.facts == sliced.facts
    left = whole.do(Advance(12_000)).world
    assert [key for key in left if key.startswith(("volley", "fate", "ail", AIRSPACE))] == []


def test_a_missile_in_free_flight_writes_no_cell():
    game = Range(shipped_book()).cast("slow-decay")

    assert set(game.send(Advance(400)).changes) == {"time", AIRSPACE}


def test_a_runaway_cascade_is_capped():
    rows = [
        {"id": id_, "life": 1, "ending": "burst", "leaves": child}
        for id_, child in (("it", "b"), ("b", "c"), ("c", "d"))
    ]
    game = Range(one_spell(*rows, {"id": "d", "life": 5})).cast("it").pulses(3)

    assert game.world[AIRSPACE].live == MAX_LIVE - 64**2
    assert game.reported("missiles.capped") == [(120, {"lost": 64**3 + 64**2 - MAX_LIVE})]


@pytest.mark.parametrize("edit, stays", [({"look": "orb"}, True), ({"speed": "9"}, False)])
def test_missiles_vanish_when_an_edit_would_move_them(edit, stays):
    game, book = busy().pulses(5), shipped_book()
    missiles = book.missiles | {"splinter": evolve(book.missiles["splinter"], **edit)}
    new = evolve(game.content, spellbook=evolve(book, missiles=missiles))

    world = update(game.content, new, game.world).world

    assert (AIRSPACE in world, volley_key("room0", 0) in world) == (stays, stays)
    assert list(in_world(new, world, list(world))) == []


@pytest.mark.parametrize("key", [volley_key("room0", 0), AIRSPACE, AILING])
def test_the_invariants_notice_a_lost_cell(key):
    game = busy().pulses(12)

    broken = game.world.updated({key: None})

    assert list(in_world(game.content, broken, list(game.world)))
