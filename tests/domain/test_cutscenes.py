import pytest

from domain.clock.cells import WEATHER
from domain.commands import (
    Advance,
    Interact,
    PlayCutscene,
    Skip,
    Steer,
    WaitUntil,
)
from domain.story.cells import CUTSCENE, MUSIC
from tests.domain.towns import market, market_content, schedule, town
from tests.support.play import RIGHT, Play


def test_the_opening_holds_the_player_and_hands_over_to_a_speaker_out_of_reach():
    game = Play(market_content())
    commands = RIGHT, Steer(1, 0), Interact("grocer"), WaitUntil(70_000)
    assert {game.refusal(command) for command in commands} == {"in_cutscene"}
    assert not game.do(Advance(1399)).var("arrived")
    assert game.do(Advance(1)).progress("supper").active

    game.do(Skip())
    assert (game.now, game.dialogue.entity, game.world[MUSIC].title) == (1500, "grocer", "Overture")
    assert game.refusal(Skip()) == "no_cutscene"


@pytest.mark.parametrize("watched_ms", [1, 300, 599])
def test_skipping_gives_the_world_and_the_facts_of_watching(watched_ms):
    watched, skipped = (market().do(Advance(4000), PlayCutscene("storm")) for _ in range(2))
    watched.do(*[Advance(50)] * 12)
    skipped.do(Advance(watched_ms), Skip())

    assert (dict(skipped.world), skipped.facts) == (dict(watched.world), watched.facts)
    assert (skipped.world[WEATHER].kind, skipped.world.get(CUTSCENE)) == ("rain", None)
    assert skipped.reported("time.set")[0][0] == 5800


def test_cutscenes_play_one_after_another():
    game = market().do(PlayCutscene("storm"), PlayCutscene("arrival"), Advance(3000))

    assert [time for time, _ in game.reported("cutscene.finished")] == [1500, 2100, 3600]


def test_nobody_is_handed_over_to_who_is_off_to_bed():
    scene = {"id": "dusk", "ms": 1100, "cues": [], "opening": True, "dialogue": "a"}
    game = town("@a...", people={"a": schedule([4, 0], [1, 0])}, cutscenes=[scene])

    assert game.do(Skip()).dialogue.entity is None
