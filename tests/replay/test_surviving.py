"""The bot looks after its body, and the tools show the body as it is now."""

import pytest

import everwhen
from domain import commands as do
from domain.body.api import is_dead
from tests.replay.test_bot import finishes, let_play
from tests.support.bodies import HOUR_MS, ailments, per_cent, story_keys
from tests.support.packs import choice, on, talk, task
from tests.support.play import play
from tests.support.saves import PROVING_GROUND, cli, cli_json

ROOM = "##### #@..# #...# #...# #####"


def test_the_bot_eats_drinks_and_takes_its_medicine():
    game = play(ROOM, **story_keys()).do(*map(do.Give, ("bread", "water", "linctus")))
    let_play(game.do(do.Advance(12 * HOUR_MS), do.Infect("bronchitis")), 20)

    assert (ailments(game), per_cent(game, "food") > 60, per_cent(game, "water") > 60) == ({}, 1, 1)


def test_the_bot_falls_ill_and_gets_well_for_a_task(monkeypatch):
    monkeypatch.setattr("replay.bot.pastime", lambda _: ())
    steps = (on(event, where={"ailmentId": "burn"}) for event in ("ailment.began", "ailment.ended"))
    stove = talk(choice("touch", {"op": "afflict", "ailment": "burn"}))
    keys = story_keys() | {"interactions": {"a": stove}, "tasks": [task("job", *steps)]}

    assert finishes(play(ROOM.replace("@.", "@a"), **keys), "job", 200)


def test_a_dead_bot_comes_back_and_plays_on():
    game = play(ROOM, **story_keys()).do(do.Injure(200))
    played = let_play(game, 30)

    assert played[1][0] == do.Revive() and not is_dead(game.world)
    assert not [
        outcome for _, outcome in played if outcome.refusal and outcome.refusal.code == "dead"
    ]


def test_a_new_game_in_winter_and_the_current_values_of_its_gauges(save):
    with everwhen.new(save, season="winter") as game:
        assert game.event(1).command == {"type": "setSeason", "season": "winter"}
        game.execute(do.Advance(HOUR_MS // 5))
        assert game.info()["body"]["food"] == 99

    food = cli_json("show", save)["cells"]["gauge/food"]
    assert (food["value"], food["now"]) == (100_000, 99_000)


def test_a_season_that_cannot_be_had_makes_no_save(save):
    assert (
        "no seasons"
        in cli("new", save, "--pack", PROVING_GROUND, "--season", "winter", status=2).stderr
    )
    with pytest.raises(everwhen.CommandError, match="winter"):
        everwhen.new(save, season="wintr")
    assert not save.exists()
