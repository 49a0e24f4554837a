import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from domain import commands as do
from domain import invariants
from domain.body.api import arms, is_dead, legs
from domain.body.cells import DEATH, Gauge
from domain.body.language import HasAilment, VitalIs
from domain.body.sickness import ill_townsfolk
from domain.legal import legal_commands
from domain.reduce import first_world, reduce
from domain.story.conditions import holds
from domain.update import update
from tests.domain.towns import routine, stop, town
from tests.support.bodies import (
    HOUR_MS,
    MINUTE_MS,
    ailments,
    degrees,
    outdoors,
    per_cent,
    points,
    shipped,
    story_keys,
    use,
)
from tests.support.lands import glade
from tests.support.packs import drawn_files, load_files
from tests.support.play import RIGHT, play

ROOM = "##### #@..# #...# #...# #####"


def indoors(**edits):
    return play(ROOM, **story_keys(**edits))


def test_a_gauge_stops_at_its_limit_and_knows_when_it_gets_anywhere():
    gauge = Gauge(100, -7, since=1000, limit=20)

    assert gauge.at(gauge.reaches(50)) == 50 < gauge.at(gauge.reaches(50) - 1)
    assert (gauge.at(10**12), gauge.reaches(19), gauge.reaches(101)) == (20, None, None)


def test_needs_run_down_at_the_packs_rates_and_items_fill_them():
    game = outdoors().do(do.Advance(7 * HOUR_MS))
    assert per_cent(game, "food") == pytest.approx(65, abs=0.1)
    assert per_cent(game, "water") == pytest.approx(50, abs=0.1)

    use(game, "bread", "water", "water")
    assert per_cent(game, "food") == pytest.approx(95, abs=0.1)
    assert per_cent(game, "water") == 100


def test_thirst_kills_in_the_wild_and_not_in_town():
    wild, home = (game.do(do.Advance(48 * HOUR_MS)) for game in (outdoors(), indoors()))

    assert wild.world[DEATH].cause == "dehydration"
    assert (points(home), per_cent(home, "water"), ailments(home)) == (200, 25, {})


@pytest.mark.parametrize("seed", range(4, 10))
def test_a_summer_day_and_night_in_the_street_makes_nobody_ill(seed):
    content = glade(**story_keys()).content
    facts = reduce(content, first_world(content, seed), do.Advance(24 * HOUR_MS)).facts

    assert "ailment.began" not in {fact.event for fact in facts}


def test_a_winter_night_kills_unless_one_has_clothes_or_a_fire():
    bare = outdoors(season="winter")
    dressed = use(outdoors(season="winter"), "greatcoat", "fur-hat", "long-johns")
    warmed = outdoors(("campfire", 21, 2), season="winter")
    for game in (bare, dressed, warmed):
        game.do(do.Advance(6 * HOUR_MS))

    assert bare.world[DEATH].cause == "hypothermia"
    assert "frostbite" in ailments(bare)
    assert (points(dressed), ailments(dressed), points(warmed)) == (200, {}, 200)
    assert degrees(warmed, "left-leg") == 37


def test_clothes_warm_only_the_parts_that_they_cover():
    game = use(outdoors(season="winter"), "fur-hat").do(do.Advance(30 * MINUTE_MS))

    assert degrees(game, "head") > degrees(game, "chest") + 2 > degrees(game, "left-arm") + 6


def test_warming_up_ends_hypothermia():
    game = outdoors(("campfire", 40, 2), season="winter").do(do.Advance(55 * MINUTE_MS))
    assert "hypothermia" in ailments(game)

    game.do(do.Teleport("room0", 41, 2), do.Advance(3 * HOUR_MS))
    assert (ailments(game), is_dead(game.world)) == ({}, False)


def test_cold_rain_gives_a_cold_unless_one_is_cloaked():
    bare, cloaked = (outdoors(season="autumn", weather="rain") for _ in range(2))
    use(cloaked, "cloak")
    for game in (bare, cloaked):
        game.do(do.Advance(10 * MINUTE_MS))
    assert per_cent(bare, "wetness") > 2 * per_cent(cloaked, "wetness") > 0

    assert "common-cold" in ailments(bare.do(do.Advance(70 * MINUTE_MS)))


def test_a_greatcoat_at_noon_in_summer_gives_heatstroke():
    game = use(outdoors(), "greatcoat").do(do.SetTime("11:00"), do.Advance(3 * HOUR_MS))

    assert "heat-stroke" in ailments(game)


def test_a_spent_part_spills_onto_the_rest_and_hurt_limbs_are_slow():
    game = indoors().do(do.Injure(39, "left-leg"))
    assert (points(game, "left-leg"), points(game, "head"), points(game)) == (0, 23, 161)
    assert ailments(game) == {"trauma": 0}
    assert (legs(game.content, game.world), arms(game.content, game.world)) == (65, 100)

    assert game.do(RIGHT).player.motion.end - game.now == 160 * 100 // 65
    use(game, "bandage")
    assert (points(game, "left-leg"), ailments(game)) == (pytest.approx(23.9, abs=0.1), {})


def test_hurt_legs_slow_a_stride_at_once():
    def walked(*commands):
        game = outdoors().do(do.Walk(0), do.Advance(100), *commands, do.Advance(3000))
        return game.player.at(game.now)[0] - outdoors().player.x

    assert walked(do.Injure(25, "left-leg")) / walked() == pytest.approx(0.71, abs=0.02)


def test_a_spent_head_is_a_slow_death_outside_town():
    wild, home = (
        g.do(do.Injure(25, "head"), do.Advance(2 * HOUR_MS)) for g in (outdoors(), indoors())
    )

    assert (wild.world[DEATH].cause, is_dead(home.world)) == ("wounds", False)


def test_rest_mends_faster_and_ends_with_a_step():
    idle, resting = (indoors().do(do.Injure(160)) for _ in range(2))
    resting.do(do.Rest())
    gains = [points(game.do(do.Advance(10 * MINUTE_MS))) - 40 for game in (idle, resting)]

    assert gains[1] == pytest.approx(5 * gains[0], rel=0.01)
    assert resting.do(RIGHT).world["body"].posture == ""


def test_a_disease_runs_through_its_stages_or_is_cured():
    game = indoors().do(do.Infect("influenza"), do.Advance(2 * HOUR_MS))
    assert ailments(game) == {"influenza": 1, "fever": 0}
    assert degrees(game.do(do.Advance(HOUR_MS)), "head") == 38.8
    assert holds(game.content, game.world, HasAilment(ailment="fever"))
    assert holds(game.content, game.world, VitalIs(vital="health", at_most=99))
    assert "influenza" not in ailments(game.do(do.Advance(8 * HOUR_MS)))

    game = indoors().do(do.Infect("tuberculosis"), do.Advance(100 * HOUR_MS))
    assert ailments(game)["tuberculosis"] == 2
    assert "tuberculosis" not in ailments(use(game, "physic"))


def test_a_cold_passes_between_those_who_are_near_and_leaves_them_immune():
    diseases = shipped("survival")["diseases"]
    diseases["common-cold"]["contagion"] |= {"chance": 100, "reach": 2}
    del diseases["common-cold"]["complication"]
    game = town(
        "############ #@.a.b....c# #..........# #..........# ############",
        people={id_: routine(stop("0:00", x, 1)) for id_, x in zip("abc", (3, 5, 10), strict=True)},
        **story_keys(diseases=diseases),
    )
    game.do(do.Infect("common-cold"), do.Advance(7 * HOUR_MS))
    assert [bout.who for bout in ill_townsfolk(game.content, game.world)] == ["a", "b"]

    use(game, "linctus").do(do.Advance(4 * HOUR_MS))
    assert ailments(game) == {}


def test_sleep_restores_energy_and_costs_its_hours():
    game = outdoors().do(do.Advance(6 * HOUR_MS))
    story, balance = game.clock
    game.do(do.Rest(3))

    assert (per_cent(game, "energy"), game.clock) == (100, (story + 10_800, balance - 10_800))
    assert game.reported("sleep.finished")


@pytest.mark.parametrize("command", [do.Rest(12), do.WaitUntil(100_000)])
def test_the_cold_wakes_a_sleeper_again_and_again_before_it_kills(command):
    game = outdoors(season="winter")
    story, balance = game.clock
    fact = game.send(command).facts[-1]
    seconds = fact.get("seconds")

    assert (fact.event.partition(".")[2], points(game)) == ("interrupted", 200)
    assert game.clock == (story + seconds, balance - seconds) and 0 < seconds < 3600
    for _ in range(30):
        game.do(command)
    assert 0 < points(game) <= 50


def test_the_dead_can_only_let_time_pass_until_they_are_revived():
    game = outdoors().do(do.Walk(0), do.Advance(100), do.Injure(200))

    assert {game.refusal(c) for c in (do.Walk(0), do.Rest(), do.PickUp(), do.Cancel())} == {"dead"}
    assert [type(c) for c in legal_commands(game.content, game.world)] == [do.Advance]
    assert set(game.send(do.Advance(HOUR_MS)).changes) == {"clock", "time"}
    assert points(game.do(do.Revive(), do.Walk(0))) == 200


def test_without_survival_there_is_no_body():
    game = play(ROOM)

    assert {game.refusal(c) for c in (do.Rest(), do.Revive(), do.Injure(1))} == {"no_body"}
    assert not [key for key in game.world if key.startswith(("gauge", "body", "heartbeat"))]


def test_a_quiet_hour_rewrites_no_gauge():
    game = indoors()

    assert set(game.send(do.Advance(HOUR_MS)).changes) == {"clock", "heartbeat", "time"}


def test_an_edit_of_the_pack_carries_the_body_over():
    game = indoors().do(do.Injure(80), do.Infect("bronchitis"), do.Infect("poison"))
    rules = game.content.survival
    diseases = {id_: x for id_, x in rules.diseases.items() if id_ != "bronchitis"}
    edited = evolve(rules, health=evolve(rules.health, points=50), diseases=diseases)
    plain = load_files(drawn_files(ROOM))
    for content, expected in (
        (evolve(game.content, survival=edited), 240),
        (plain, 0),
        (game.content, 200),
    ):
        game.world, game.content = update(game.content, content, game.world).world, content
        assert points(game) == expected
        assert list(invariants.in_world(content, game.world, list(game.world))) == []
        assert expected != 240 or ailments(game) == {"poison": 0}


DEEDS = st.sampled_from(
    [
        *(do.Walk(0, run=True), do.Walk(), do.Rest(), do.Rest(2), do.SetClockSpeed(3), do.Revive()),
        *(do.Injure(30, "head"), do.Infect("poison"), do.Infect("influenza")),
        *(do.SetWeather("rain"), do.SetSeason("winter"), do.SetTime("3:00")),
    ]
)


@settings(max_examples=15, deadline=None)
@given(
    st.lists(
        st.tuples(DEEDS, st.lists(st.integers(1, 40 * MINUTE_MS), min_size=2, max_size=3)),
        max_size=5,
    )
)
def test_slicing_never_matters_and_the_invariants_hold(script):
    game = outdoors(season="autumn")
    for deed, slices in script:
        game.send(deed)
        if isinstance(deed, do.Walk):
            slices = [ms % 8000 + 1 for ms in slices]
        whole = reduce(game.content, game.world, do.Advance(sum(slices)))
        game.facts = []
        for command in map(do.Advance, slices):
            before = game.world
            assert list(invariants.in_step(game.content, before, command, game.send(command))) == []
        assert (dict(whole.world), list(whole.facts)) == (dict(game.world), game.facts)
        game.send(do.Walk())


def test_the_invariants_find_a_planted_fault():
    game = indoors()
    for key, cell in (
        ("gauge/food", Gauge(-1)),
        ("gauge/course/fever", Gauge(5)),
        ("heartbeat", None),
    ):
        assert list(invariants.in_world(game.content, game.world.updated({key: cell}), [key]))
