"""The Gymnasium environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import everwhen
from content.sources import read_pack
from domain.commands import Advance, Teleport
from domain.people.commands import LeavePart, Say, Step, TakePart
from domain.reduce import reduce
from everwhen.agent import Env
from replay.agent.actions import open_actions
from replay.agent.perception import RADIUS, UNSEEN, WALL, perceive
from tests.support.lands import glade
from tests.support.packs import MARKET_TOWN, PROVING_GROUND
from tests.support.play import Play, play


def wander(env, steps, seed=0):
    random, seen = np.random.default_rng(seed), []
    for _ in range(steps):
        seen.append(env.step(random.choice(np.flatnonzero(env.action_masks()))))
    return seen


@pytest.mark.parametrize(
    "options", [{}, {"pack": PROVING_GROUND}, {"pack": MARKET_TOWN}, {"actor": "pip"}]
)
def test_it_passes_check_env(options):
    with gymnasium.make("Everwhen-v0", **options) as env:
        check_env(env.unwrapped)


def test_an_episode_is_recorded_whole_and_needs_no_agent_to_replay(tmp_path):
    with Env(MARKET_TOWN, save=tmp_path / "run") as env:
        env.reset(seed=3)
        results = wander(env, 400)
        last = dict(env.world)
        env.reset(seed=4)
        assert all(result[0] in env.observation_space for result in results)

    with everwhen.open(tmp_path / "run", readonly=True, branch="main") as game:
        assert dict(game.at().cells) == last
        assert all(event.ok for event in game.events())
        assert len({event.command["type"] for event in game.events()}) > 5
        assert [branch.name for branch in game.branches()] == ["main", "episode-2"]
        assert game.verify().ok


@pytest.mark.parametrize("recorded", [False, True])
def test_a_restored_state_goes_on_as_it_did(tmp_path, recorded):
    with Env(save=tmp_path / "run" if recorded else None) as env:
        env.reset(seed=1)
        wander(env, 40)
        state = env.clone()
        first = wander(env, 60, seed=1)
        env.restore(state)
        env.restore(env.clone())

        assert data_equivalence(wander(env, 60, seed=1), first)
        if recorded:
            assert env.game.at().hash == env.game.at(branch="main").hash
            assert (len(env.game.branches()), env.game.verify(workers=1).ok) == (2, True)
            with pytest.raises(everwhen.EverwhenError, match="not of this environment"):
                env.restore(state._replace(place=None))


def test_a_masked_action_waits_and_an_unknown_one_is_an_error():
    env = Env(PROVING_GROUND)
    with pytest.raises(everwhen.EverwhenError, match="reset"):
        env.step(0)
    _, info = env.reset(seed=0)
    skip = env.action_names.index("skip")
    assert not info["action_mask"][skip]

    env.step(skip)

    assert env.world["time"].ms == 100
    with pytest.raises(everwhen.EverwhenError, match="An action is from 0"):
        env.step(len(env.action_names))


def test_walls_hide_what_is_behind_them():
    game = play("a.#.. .@#.b ..#..")

    sight = perceive(game.content, game.world)

    assert [one.id for one in sight.others] == ["a"]
    assert sight.ground[RADIUS, RADIUS + 1 : RADIUS + 3].tolist() == [WALL, UNSEEN]
    assert [one.id for one in perceive(game.content, game.world, "a").others] == ["player"]
    assert perceive(game.content, game.world, "b").others == []


def test_the_land_is_seen_and_worked():
    game = glade(("pine", 8, 3), ("fern", 8, 5)).do(Teleport("room0", 8, 2))

    things = perceive(game.content, game.world).things

    assert np.unique(things).tolist() == [0, game.content.land.thing_numbers["pine"]]
    assert "work" in open_actions(game.content, game.world, None, None)


def test_someone_who_is_played_leaves_their_day_and_takes_it_up_again():
    game = Play(read_pack(MARKET_TOWN).content)
    id_ = next(i for i in game.content.routines if not game.send(TakePart(i)).refusal)
    unplayed = reduce(game.content, game.do(LeavePart(id_)).world, Advance(3_600_000)).world
    before = game.do(TakePart(id_), Advance(1000)).actor(id_)

    game.do(Say(id_, "Hello"), Advance(3_599_000))

    assert game.actor(id_) == before != unplayed[f"actor/{id_}"]
    assert game.do(LeavePart(id_), Advance(60_000)).actor(id_) != before
    assert game.refusal(Step(id_, 1, 0)) == "not_played"
    assert game.refusal(TakePart("nobody")) == "not_playable"


def test_a_played_person_steps_is_blocked_and_goes_through_doors():
    game = play("@aA ...", "1....").do(TakePart("a"))

    assert (game.refusal(Step("a", -1, 0)), game.refusal(Step("a", 0, -1))) == (
        "occupied",
        "blocked",
    )
    assert game.do(Step("a", 1, 0)).actor("a").scene == "room1"
    assert game.do(Step("a", 1, 0)).refusal(Step("a", 1, 0)) == "mid_step"
    assert game.do(Advance(160)).actor("a").tile == (1, 0)


@pytest.mark.parametrize("action", ["wait", 1.5, None, -1, np.array([1, 2])])
def test_an_action_that_is_no_whole_number_in_range_is_an_error(action):
    env = Env(PROVING_GROUND)
    env.reset(seed=0)

    with pytest.raises(everwhen.EverwhenError, match="An action is from 0"):
        env.step(action)


@pytest.mark.parametrize(
    ("arguments", "asked", "cause"),
    [
        ({"actor": "nobody"}, {}, "no townsperson 'nobody'"),
        ({"max_steps": 0}, {}, "max_steps"),
        ({"render_mode": "human"}, {}, "render_mode"),
        ({}, {"seed": 2**70}, "A seed is"),
        ({}, {"seed": -1}, "A seed is"),
        ({}, {"options": {"seasn": "winter"}}, "not 'seasn'"),
        ({}, {"options": {"season": "fall"}}, "A season is one of spring"),
        ({}, {"options": {"template": "forest"}}, "template|land"),
    ],
)
def test_a_bad_start_is_an_error_and_leaves_no_save(tmp_path, arguments, asked, cause):
    for save in (None, tmp_path / "run"):
        with pytest.raises(everwhen.EverwhenError, match=cause):
            Env(PROVING_GROUND, save=save, **arguments).reset(**asked)

    assert not list(tmp_path.iterdir())


def test_a_state_goes_only_to_an_environment_of_its_pack_and_actor():
    env, twin, other = Env(PROVING_GROUND), Env(PROVING_GROUND), Env(MARKET_TOWN)
    env.reset(seed=np.int64(0))
    env.step(0)

    twin.restore(env.clone())

    assert twin.world is env.world
    for wrong in (env.clone(), 3):
        with pytest.raises(everwhen.EverwhenError, match="this pack and actor"):
            other.restore(wrong)
    with pytest.raises(everwhen.EverwhenError, match="reset"):
        other.action_masks()


def test_options_choose_the_season_and_the_land_with_a_save_or_without(tmp_path):
    options = {"season": "winter", "template": "rugged_highlands"}
    with Env(save=tmp_path / "run", render_mode="ansi") as recorded, Env() as plain:
        for env in (recorded, recorded, plain):
            env.reset(seed=1, options=options)

        assert dict(recorded.world) == dict(plain.world)
        assert {"calendar", "country"} <= set(plain.world)
        assert recorded.render().splitlines()[RADIUS][RADIUS] == "@"
