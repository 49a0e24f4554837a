"""Recording and scrubbing while missiles fly."""

import json

import pytest

from content.pack import load_sources
from domain.commands import Advance
from domain.missiles import pulse
from domain.missiles.commands import Cast
from everwhen import Game
from render.projection import project
from replay import playhead
from replay.playhead import Playhead
from tests.support.play import Play
from tests.support.spells import range_files

FILES = range_files(
    [{"id": "ring", "cast": "ring", "missile": "dart", "low": 9}],
    [{"id": "dart", "life": 30, "speed": 9, "flight": "curl", "until": 6, "damage_of": "ring"}],
    [(1, 0)],
    side=21,
)


@pytest.fixture
def game(save):
    sources = {k: v if isinstance(v, bytes) else json.dumps(v).encode() for k, v in FILES.items()}
    with Game.create(save, load_sources("storm", sources), 1) as game:
        game.execute(Cast("ring"))
        yield game


def test_a_frame_is_the_same_from_either_side_and_going_back_runs_each_pulse_once(
    game, monkeypatch
):
    game.execute(Advance(250))
    content, times, steps, step = game.at().content, range(7, 250, 16), [], pulse.step
    fresh = [project(content, Play(content).do(Cast("ring"), Advance(ms)).world) for ms in times]
    monkeypatch.setattr(pulse, "step", lambda *arguments: steps.append(step(*arguments)))

    backwards = [project(content, game.at_time(ms).cells).missiles for ms in reversed(times)]

    assert len(steps) == 6
    assert backwards[::-1] == [frame.missiles for frame in fresh]
    assert len(set(backwards)) == len(times)
    assert [flock.look for flock in backwards[0].flocks] == ["bolt", "strike"]


@pytest.mark.parametrize("storm, ms", [(1000, 250), (10, 40)])
def test_in_a_storm_the_window_records_each_pulse(game, monkeypatch, storm, ms):
    monkeypatch.setattr(playhead, "STORM_MISSILES", storm)
    head = Playhead(game)
    head.touch()

    for _ in range(32):
        head.tick(16)

    assert {event.command["ms"] for event in game.events(2)} == {ms}


def test_the_window_runs_each_pulse_once_and_records_what_a_replay_gives(game, monkeypatch):
    head, steps, step = Playhead(game), [], pulse.step
    head.touch()
    monkeypatch.setattr(pulse, "step", lambda *arguments: steps.append(step(*arguments)))

    for _ in range(32):
        head.tick(16)

    assert (len(steps), game.seq) == (12, 3)
    assert game.verify().ok
