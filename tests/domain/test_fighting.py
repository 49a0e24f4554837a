"""Actions, the damage pipeline, dodging, guarding, shooting and skills."""

import pytest

from domain.combat import blows
from domain.combat.aiming import Sighting, covers
from domain.combat.cells import SKILLS, YOU, Gauge
from domain.combat.commands import (
    AssignSkill,
    Attack,
    Charge,
    Dodge,
    Guard,
    Learn,
    Release,
    Spawn,
    UseSkill,
)
from domain.combat.definitions import STAGGER, Action, frames_ms, units
from domain.commands import Give, Use, Walk
from domain.legal import legal_commands
from domain.space.angles import length
from domain.things.holdings import count_of
from tests.support.fights import TABLES, action, arena, fighter
from tests.support.packs import choice, on, talk, task
from tests.support.play import play

_PART_DAMAGE = dict(blows.PART_DAMAGE)


@pytest.fixture(autouse=True)
def _every_part_alike(monkeypatch):
    monkeypatch.setattr(blows, "PART_DAMAGE", dict.fromkeys(_PART_DAMAGE, 100))


def wield(game, item):
    return game.do(Give(item)).do(Use("bag", game.world["slots/bag"].stacks[-1][0]))


def bitten_in(game, ms, rank=None):
    """A wolf from the right, whose bite is so long from landing."""
    wolf = game.put("wolf", 21, 20, rank)
    game.until(lambda: game.fighter(wolf).deed)
    game.wait(game.fighter(wolf).deed.start + frames_ms(30) - ms - game.now)
    return wolf


def test_a_blow_lands_on_its_frame_of_the_grid_and_once_on_each_target():
    game = arena().wait(7)
    posts = game.put("post", 21, 20), game.put("post", 21, 21), game.put("post", 19, 20)
    game.do(Attack(20)).wait(99)
    assert game.lost(posts[0]) == 0
    game.wait(1000)
    assert [game.lost(post) for post in posts] == [10, 10, 0]
    assert [ms for ms, _ in game.reported("hit.landed")] == [107, 107]


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [
        ({"shape": "arc", "width": 90}, [(2.2, 0), (1, 1.2)], [(2.4, 0), (0.3, 1.2), (-1, 0)]),
        ({"shape": "ring", "inner": 100}, [(-2.2, 0), (0, 0.8)], [(0, 0.6), (1.7, 1.7)]),
        ({"shape": "box", "width": 100}, [(2.2, 0), (1, 0.7)], [(1, 0.9), (2.25, 0.75), (-0.4, 0)]),
    ],
)
def test_a_shape_hits_what_it_touches(shape, inside, outside):
    swing = Action(id="a", name="a", kind="strike", clip="swing", startup=1, reach=200, **shape)

    def hits(x, y):
        dx, dy = units(int(x * 100)), units(int(y * 100))
        return covers(swing, 0, Sighting(length(dx, dy), "", dx, dy, units(30)))

    assert [spot for spot in inside + outside if hits(*spot)] == inside


def test_no_blow_goes_through_a_wall():
    long = [*TABLES["actions"][1:], action("one", reach=400)]
    game = arena("@#. ... ... ... ...", tables={"actions": long})
    hidden, open_ = game.put("post", 2, 0), game.put("post", 0, 2)
    game.do(Attack(0)).wait(900).do(Attack(90)).wait(900)
    assert (game.lost(hidden), game.lost(open_)) == (0, 10)


def test_a_combo_goes_on_if_it_is_taken_up_in_time_and_with_the_same_weapon():
    game = arena()
    post = game.put("post", 21, 20)
    game.do(Attack(0), Attack(0)).wait(2000)
    assert game.lost(post) == 30
    game.do(Attack(0)).frames(21 + 24).do(Attack(0))
    assert game.fighter().deed.action == "one"
    assert wield(game.frames(21), "sword").do(Attack(0)).fighter().deed.action == "one"


@pytest.mark.parametrize(("held", "damage"), [(19, 10), (20, 30), (49, 30), (50, 50)])
def test_a_charge_is_released_as_the_highest_tier_that_it_reached(held, damage):
    game = arena()
    post = game.put("post", 21, 20)
    assert game.refusal(Release()) == "not_charging"
    assert game.do(Charge(0)).frames(held).do(Release()).wait(500).lost(post) == damage


def test_an_action_stops_a_walk_at_once_and_the_walk_goes_on_after_it():
    game = arena().do(Walk(0)).wait(130).do(Attack(90))
    stopped = game.place()
    assert game.frames(21).place() == stopped
    assert game.wait(100).place()[0] > stopped[0]


def test_hit_stop_holds_both_fighters_and_then_the_victim_is_thrown_back():
    game = arena()
    post = game.put("post", 21, 20)
    game.do(Charge(0)).frames(20).do(Release()).frames(6)
    assert game.fighter().deed.delay == game.fighter(post).deed.delay == 100
    assert game.fighter(post).deed.action == STAGGER.id
    assert game.wait(100).place(post) == (21.5, 20.5)
    assert game.wait(500).place(post) == (23.5, 20.5)


@pytest.mark.parametrize(("rank", "blows_"), [("common", 1), ("elite", 4), ("boss", 13)])
def test_poise_breaks_by_tier(rank, blows_):
    heavy = [*TABLES["actions"][2:], action("one", poise=10), action("two", poise=10)]
    game = arena(tables={"actions": heavy})
    game.put("post", 21, 20, rank)
    while not game.reported("poise.broken"):
        game.do(Attack(0)).frames(21)
    assert len(game.reported("hit.landed")) == blows_


@pytest.mark.parametrize(("rank", "damage"), [("common", 10), ("elite", 13.5), ("boss", 18)])
def test_a_higher_tier_deals_more(rank, damage):
    game = arena()
    bitten_in(game, 0, rank)
    assert game.lost() == damage


def test_armour_stops_only_physical_damage_and_affinity_only_its_element():
    game = arena(tables={"fighters": [*TABLES["fighters"], fighter("slag", fire=0, armour=900)]})
    anvil, slag = game.put("anvil", 21, 20), game.put("slag", 19, 20)
    assert game.do(Attack(0)).wait(1000).lost(anvil) == 5
    assert game.do(UseSkill(3, 0)).frames(6).lost(anvil) == 10
    assert game.wait(3000).lost(anvil) == pytest.approx(15, abs=0.2)
    assert game.do(UseSkill(3, 180)).wait(3000).lost(slag) == 0


def test_the_part_that_is_hit_decides_the_damage_and_which_armour_counts(monkeypatch):
    monkeypatch.setattr(blows, "PART_DAMAGE", _PART_DAMAGE)
    game = wield(arena(), "mail")
    game.put("wolf", 21, 20)
    game.wait(90_000)
    amounts = {fields["amount"] / 256 for _, fields in game.reported("hit.taken")}
    head, chest, arm, leg = 14, 10 / 2, 8 / 2, 8
    assert amounts == {head, chest, arm, leg}


@pytest.mark.parametrize(("early", "lost"), [(49, 10), (50, 0), (149, 0), (150, 10)])
def test_a_dodge_is_invulnerable_from_its_third_active_frame(early, lost):
    game = arena("#@.. #... #... #... #...")
    wolf = game.put("wolf", 2, 0)
    game.until(lambda: game.fighter(wolf).deed)
    game.wait(game.fighter(wolf).deed.start + 500 - early - game.now)
    assert game.do(Dodge(180)).wait(500).lost() == lost
    assert len(game.reported("blow.dodged")) == (not lost)


def test_a_dodge_costs_stamina_goes_backwards_and_cuts_only_into_a_recovery():
    game = arena().do(Attack(0)).frames(10)
    assert game.refusal(Dodge()) == "mid_action"
    assert game.frames(1).do(Dodge()).frames(25).place() == pytest.approx((17.5, 20.5), abs=0.1)
    assert game.do(Dodge()).frames(25).refusal(Dodge()) == "too_tired"
    game.wait(1000).do(Dodge())


@pytest.mark.parametrize(
    ("early", "heading", "lost", "reflected"),
    [(68, 60, 4, 0), (68, 61, 10, 0), (67, 0, 0, 5), (1, 0, 0, 5), (1, 180, 10, 0)],
)
def test_a_guard_covers_the_front_and_a_perfect_one_reflects(early, heading, lost, reflected):
    game = arena()
    wolf = bitten_in(game, early)
    game.do(Guard(True, heading)).wait(100)
    assert (game.lost(), game.lost(wolf)) == (lost, reflected)
    assert (game.fighter(wolf).deed.action == STAGGER.id) == bool(reflected)


def test_a_guard_with_no_stamina_behind_it_breaks():
    game = arena().do(Guard(True, 0))
    game.do(Spawn("wolf", 1, None, 21, 20)).edit("fighter/player", stamina=Gauge(70 * 256, 10**6))
    game.until(lambda: game.lost())
    assert (game.lost(), game.fighter().deed.action) == (10, STAGGER.id)


def test_an_execution_needs_a_quarter_of_health_or_less_and_ends_one_victim():
    game = arena(tables={"fighters": [*TABLES["fighters"], fighter("sack", 40)]})
    game.do(Spawn("sack", 1, None, 21, 20), Spawn("sack", 1, None, 21, 21))
    assert game.do(Attack(20)).frames(21).refusal(UseSkill(2, 20)) == "no_victim"
    game.do(Attack(20)).frames(21).do(UseSkill(2, 20)).wait(500)
    assert len(game.reported("monster.killed")) == 1


def test_soft_lock_turns_a_blow_to_a_foe_within_thirty_degrees():
    game = arena()
    game.put("post", 22, 20)
    assert game.do(Attack(30)).fighter().deed.heading == 0
    assert game.wait(1000).do(Attack(31)).fighter().deed.heading == 31


@pytest.mark.parametrize(
    ("assist", "asked", "heading"),
    [("none", 4, 4), ("light", 12, 6), ("light", 13, 13), ("strong", 6, 0), ("strong", 7, 7)],
)
def test_each_aim_assist_has_its_cone_and_its_pull(assist, asked, heading):
    game = wield(arena(), f"{assist}-bow").do(Give("arrow"))
    game.put("post", 30, 20)
    assert game.do(Attack(asked)).fighter().deed.heading == heading


def test_a_shot_takes_its_arrow_as_it_flies_and_a_dry_bow_is_a_club():
    game = wield(arena(), "none-bow").do(Give("arrow"))
    post = game.put("post", 28, 20)
    assert count_of(game.do(Attack(0)).frames(5).world, "arrow") == 1
    assert (game.wait(1000).lost(post), count_of(game.world, "arrow")) == (10, 0)
    assert game.do(Attack(0)).fighter().deed.action == "one"


def test_a_skill_has_a_cooldown_and_a_price_in_mana():
    game = arena().do(UseSkill(1)).wait(2999)
    assert game.refusal(UseSkill(1)) == "cooling_down"
    assert game.wait(1).refusal(UseSkill(1)) == "too_little_mana"
    assert game.refusal(UseSkill(6)) == "no_skill"
    game.wait(7000).do(UseSkill(1))


def test_skills_are_learned_by_an_effect_and_change_slots():
    learn = {"op": "learn_skill", "skill": "huge", "level": 3}
    game = arena("@a... ..... ..... ..... .....", interactions={"a": talk(choice("go", learn))})
    assert game.refusal(AssignSkill(1, "huge")) == game.refusal(Learn("block")) == "unknown_skill"
    game.say("a", "go").do(AssignSkill(1, "huge"), AssignSkill(2))
    assert game.world[SKILLS].slots == ("huge", "", "scorch", "whirl", "", "")
    post = game.put("post", 0, 1)
    assert game.do(UseSkill(1, 90)).wait(500).lost(post) == 60
    assert AssignSkill(2, "finish") in legal_commands(game.content, game.world)


def test_a_task_counts_kills_of_monsters_that_an_effect_called_up():
    call = {"op": "spawn_monster", "monster": "wolf", "count": 2, "at": [0, 1]}
    game = arena(
        "@a... ..... ..... ..... .....",
        interactions={"a": talk(choice("go", call))},
        tasks=[task("cull", on("monster.killed", 2, where={"monsterId": "wolf"}))],
    )
    game.say("a", "go").do(Learn("whirl", 99)).wait(600).do(UseSkill(1)).wait(200)
    assert game.reported("task.completed")


def test_a_player_with_no_body_falls_and_gets_up_if_the_pack_says_so():
    weak = [TABLES["fighters"][0] | {"health": 10}, *TABLES["fighters"][1:]]
    game = arena(combat={"reviveSeconds": 5}, tables={"fighters": weak})
    bitten_in(game, 0)
    assert game.wait(4999).refusal(Attack()) == "dead"
    assert game.do(Walk(0)).place(YOU) == (20.5, 20.5)
    assert game.wait(1).do(Attack()).lost() == 0


def test_a_pack_with_no_combat_refuses_its_commands_and_has_none_of_its_cells():
    game = play("@.... ..... ..... ..... .....")
    commands = Attack(), Dodge(), Guard(False), Release(), AssignSkill(1), Spawn("wolf")
    assert {game.refusal(command) for command in commands} == {"no_combat"}
    assert not {"fray", "haunts", "docket"} & set(game.walk("RR").world)
