import pytest

from domain.commands import (
    Advance,
    AdvanceStoryTime,
    Choose,
    NextScene,
    SetClockSpeed,
    WaitUntil,
)
from tests.support.packs import choice, on, pay, route, set_var, talk, task, tick_clock, var_is
from tests.support.play import RIGHT, play

START, WEEK = 64_800, 604_800
TEN_MINUTES = tick_clock(30, 600, initialBalanceSeconds=432_000)
BED = talk(
    choice("hours", {"op": "sleep", "selectHours": True}),
    choice("nap", {"op": "sleep", "seconds": 100}),
    choice("midnight", {"op": "sleep", "nextDayAt": 0}),
    choice("pay", pay(1000)),
    choice("earn", {"op": "earn_time", "seconds": 1000}),
)


def bedroom(clock=None, **keys):
    return play("b@.", interactions={"b": BED}, **({"clock": clock} if clock else {}), **keys)


def mortal(clock, seconds):
    return clock | {"initialBalanceSeconds": seconds, "onLifeOut": [set_var("flag")]}


def test_with_no_clock_time_costs_nothing():
    game = bedroom().do(Advance(WEEK * 1000))

    assert (game.now, game.clock) == (WEEK * 1000, (START, 25_200))


def test_a_tick_clock_charges_whole_ticks():
    game = bedroom(TEN_MINUTES)

    assert game.do(Advance(29_999)).clock == (START, 432_000)
    assert game.do(Advance(1)).clock == (65_400, 431_400)
    assert game.do(Advance(61_000)).clock == (66_600, 430_200)


def test_a_rate_clock_loses_no_fraction():
    game = bedroom({"rate": 3, "startTimeSeconds": 0, "initialBalanceSeconds": 10})

    assert [game.do(Advance(250)).clock for _ in range(4)] == [(0, 10), (1, 9), (2, 8), (3, 7)]


def test_time_runs_during_dialogue():
    assert bedroom(TEN_MINUTES).say("b").do(Advance(30_000)).clock == (65_400, 431_400)


def test_by_default_nothing_happens_when_life_runs_out():
    game = bedroom({"rate": 1, "initialBalanceSeconds": 1}).do(Advance(5000))

    assert (game.clock, game.facts) == ((START + 5, -4), [])


def test_a_new_clock_speed_keeps_the_share_of_the_tick_gone_by():
    game = bedroom(TEN_MINUTES).do(Advance(10_001), SetClockSpeed(3))

    assert game.do(Advance(1999)).clock[0] == START
    assert game.do(Advance(1)).clock[0] == START + 600
    assert game.do(Advance(3000)).clock[0] == START + 1200


@pytest.mark.parametrize("clock", [None, {"rate": 1}])
def test_only_a_tick_clock_has_a_speed(clock):
    assert bedroom(clock).refusal(SetClockSpeed(1)) == "no_tick_clock"


@pytest.mark.parametrize("clock", [None, {"rate": 60}])
def test_without_ticks_a_wait_takes_a_second_for_a_second(clock):
    game = bedroom(clock).do(WaitUntil(START + 200))

    assert (game.now, game.clock) == (200_000, (START + 200, 25_000))
    assert game.reported("wait.finished") == [(200_000, {"seconds": 200})]


def test_a_wait_counts_the_part_of_a_tick_gone_by_and_starts_a_new_tick():
    game = bedroom(TEN_MINUTES).do(Advance(10_000), WaitUntil(START + 900))

    assert (game.now, game.clock) == (45_000, (START + 900, 431_100))
    assert game.do(Advance(29_999)).clock[0] == START + 900
    assert game.do(Advance(1)).clock[0] == START + 1500


@pytest.mark.parametrize(
    ("seconds", "balance", "code"),
    [
        (0, WEEK, "bad_wait"),
        (1, WEEK, None),
        (WEEK, WEEK, None),
        (WEEK + 1, 2 * WEEK, "bad_wait"),
        (11, 10, "too_little_life"),
    ],
)
def test_a_wait_is_a_second_to_a_week_and_never_overdraws(seconds, balance, code):
    game = bedroom({"rate": 1, "initialBalanceSeconds": balance})
    refusal = game.send(WaitUntil(START + seconds)).refusal

    assert (refusal and refusal.code) == code


def test_a_wait_cannot_end_before_the_exact_time():
    game = bedroom(TEN_MINUTES).do(Advance(15_000))

    assert game.refusal(WaitUntil(START + 300)) == "bad_wait"
    assert game.do(WaitUntil(START + 301)).now == 15_050


@pytest.mark.parametrize("command", [WaitUntil(START + 1), NextScene()])
def test_time_is_not_skipped_in_mid_step_or_in_dialogue(command):
    assert bedroom().do(RIGHT).refusal(command) == "mid_step"
    assert bedroom().say("b").refusal(command) == "in_dialogue"


@pytest.mark.parametrize(
    ("command", "now", "story_time"),
    [
        (Choose("hours", hours=8), 1_457_600, 93_952),
        (Choose("nap"), 22_600, 65_252),
        (Choose("midnight"), 1_080_000, 86_400),
    ],
)
def test_sleep_runs_from_the_exact_time(command, now, story_time):
    game = bedroom(TEN_MINUTES).do(Advance(17_600)).say("b").do(command)

    assert (game.now, game.clock) == (now, (story_time, 496_800 - story_time))
    assert (game.dialogue.entity, game.dialogue.revision) == (None, 2)
    assert [fact.event for fact in game.facts[-2:]] == ["sleep.finished", "choice.confirmed"]


def test_sleep_rounds_the_exact_time_up():
    assert bedroom(TEN_MINUTES).do(Advance(1)).say("b", "nap").clock[0] == START + 101


def test_a_refused_sleep_leaves_the_dialogue_open():
    game = bedroom().say("b")

    assert game.refusal(Choose("hours")) == "hours_needed"
    assert game.refusal(Choose("hours", hours=8)) == "too_little_life"
    assert game.refusal(Choose("nap", hours=1)) == "hours_not_wanted"


def test_the_console_moves_story_time_for_free():
    game = bedroom().do(AdvanceStoryTime(17_999), NextScene())

    assert (game.now, game.clock) == (0, (86_399, 25_200))
    assert game.do(AdvanceStoryTime(1)).refusal(NextScene()) == "day_over"


@pytest.mark.parametrize(
    ("clock", "seconds", "moment"),
    [(TEN_MINUTES, 601, 60_000), ({"rate": 3}, 2, 667)],
)
def test_life_runs_out_at_its_own_moment_inside_an_advance(clock, seconds, moment):
    job = task("job", on("scene.entered"), trigger=var_is("flag"))
    game = bedroom(mortal(clock, seconds), tasks=[job]).do(Advance(WEEK * 1000))

    assert game.reported("life.ran_out") == [(moment, {})]
    assert game.reported("task.started") == [(moment, {"taskId": "job"})]


def test_a_life_of_nothing_has_run_out_when_the_game_starts():
    assert bedroom(mortal({"rate": 0}, 0)).var("flag")


def test_paying_or_waiting_can_use_up_life():
    assert bedroom(mortal({"rate": 0}, 1000)).say("b", "pay").var("flag")
    assert bedroom(mortal({"rate": 0}, 1000)).do(WaitUntil(START + 1000)).var("flag")


def test_life_runs_out_once_in_a_game():
    game = bedroom(mortal({"rate": 1}, 1000)).say("b", "pay").say("b", "earn").say("b", "pay")

    assert len(game.do(Advance(5000)).reported("life.ran_out")) == 1


@pytest.mark.parametrize(("seconds", "times"), [(1999, 0), (2000, 1)])
def test_a_walker_landing_as_a_wait_ends_does_not_end_life(seconds, times):
    game = play(
        "@a.",
        interactions={"a": talk(choice("go", route("a", [2, 0])))},
        manifest={"stepMs": 1000},
        clock=mortal(tick_clock(1, 2000), 2000),
    )
    game.say("a", "go").do(WaitUntil(START + seconds))

    assert len(game.reported("life.ran_out")) == times
