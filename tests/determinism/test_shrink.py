"""Shrinking a save to a short replay after which a condition holds."""

import json
import subprocess
import sys

import pytest

import everwhen
from replay import shrink
from tests.determinism.faults import FAULTS, MARKET_TOWN
from tests.support.packs import PROVING_GROUND

CONSOLE = {"teleport", "advanceStoryTime", "nextScene"}
UNLOCKED = {"var": "unlocked", "equals": True}
HIRED = {"var": "hired", "equals": True}


def at(scene):
    return {"cell": "actor/player", "field": "scene", "equals": scene}


def types(shrunk):
    return [command["type"] for command in shrunk.commands]


@pytest.fixture
def shrunk(tmp_path):
    """Shrink, and see that the file replays with no refusal to where the condition holds."""

    def run(game, condition, **options):
        result = game.shrink(condition, tmp_path / "short.replay", **options)
        imported = everwhen.import_replay(tmp_path / "short.replay", save := tmp_path / "short")
        with everwhen.open(save, readonly=True) as short:
            assert (imported.ok, imported.hash) == (True, result.hash)
            assert short.find(condition).seq == short.seq == len(result.commands)
            assert list(short.log(refused=True)) == []
        save.unlink()
        return result

    return run


@pytest.mark.parametrize("seed", range(2))
def test_a_quest_among_people_who_move_shrinks_to_its_errands(seed, everwhen_game, shrunk):
    game, done = everwhen_game(MARKET_TOWN), {"finished": "supper"}
    game.execute({"type": "advance", "ms": 700})
    game.bot(600, seed)

    walked, teleported = shrunk(game, done), shrunk(game, done, teleport=True)

    assert not CONSOLE & set(types(walked))
    assert len(walked.commands) <= 20 < walked.shrunk_from
    assert len(teleported.commands) <= 7
    assert not any("revision" in command for command in walked.commands)


def test_a_table_is_cleared_at_the_moment_when_it_is_dirty(everwhen_game, shrunk):
    game = everwhen_game(MARKET_TOWN)
    game.execute({"type": "advance", "ms": 300_000})
    game.bot(600)

    result = shrunk(game, {"task": "trades", "step": "listen"}, teleport=True)

    assert len(result.commands) <= 6 < result.shrunk_from


def test_a_moment_6000_events_in_shrinks_to_a_few_commands(everwhen_game, shrunk):
    game = everwhen_game(PROVING_GROUND)
    game.bot(6000)
    late = {"cell": "time", "field": "ms", "atLeast": game.event(5900).time_ms}

    result = shrunk(game, {"all": [late, HIRED]})

    assert result.shrunk_from >= 5890
    assert sorted(types(result)) == ["advance", "choose", "choose", "interact"]


def test_advances_merge_and_shorten_and_request_ids_go(everwhen_game, shrunk):
    game = everwhen_game(PROVING_GROUND)
    for index in range(20):
        game.execute({"type": "advance", "ms": 300, "requestId": str(index)})

    result = shrunk(game, {"cell": "time", "field": "ms", "above": 4321})

    assert result.commands == ({"type": "advance", "ms": 4322},)


def test_a_teleport_in_the_save_becomes_a_walk_unless_it_is_allowed(everwhen_game, shrunk):
    game = everwhen_game(PROVING_GROUND)
    game.execute({"type": "teleport", "sceneId": "shed", "x": 2, "y": 2})

    assert types(shrunk(game, at("shed"))) == ["steer", "advance"]
    assert types(shrunk(game, at("shed"), teleport=True)) == ["teleport"]


def test_a_teleport_that_no_walk_can_replace_is_kept(everwhen_game, shrunk):
    game = everwhen_game(PROVING_GROUND)
    game.execute({"type": "advance", "ms": 5})
    game.execute({"type": "teleport", "sceneId": "vault", "x": 2, "y": 2})

    assert types(shrunk(game, at("vault"))) == ["teleport"]


def test_a_walk_stops_short_of_a_portal_that_lies_straight_ahead(everwhen_game, shrunk):
    game = everwhen_game(PROVING_GROUND)
    game.execute({"type": "teleport", "sceneId": "yard", "x": 5, "y": 2})
    there = {"cell": "actor/player", "field": "tile", "equals": [5, 2]}

    assert "teleport" not in types(shrunk(game, there))


def test_what_holds_at_the_start_needs_no_command(everwhen_game, shrunk):
    assert shrunk(everwhen_game(PROVING_GROUND), at("yard")).commands == ()


def test_with_no_effort_to_spare_the_result_is_still_right(everwhen_game, shrunk, monkeypatch):
    monkeypatch.setattr(shrink, "_MOST_WORK", 1)
    game = everwhen_game(MARKET_TOWN)
    game.bot(600)

    assert len(shrunk(game, {"finished": "trades"}).commands) > 30


def test_a_history_that_todays_rules_do_not_repeat_is_refused(everwhen_game, tmp_path):
    game = everwhen_game(PROVING_GROUND)
    with FAULTS["set order anywhere"]():
        game.execute({"type": "interact", "target": "foreman"})
    stamped = {"cell": "greeted/foreman", "field": "at", "above": 0}

    with pytest.raises(everwhen.EverwhenError, match="not when its commands are run again"):
        game.shrink(stamped, tmp_path / "short.replay")


def test_the_cli_shrinks_a_branch_and_spares_other_files(everwhen_game, tmp_path):
    game = everwhen_game(PROVING_GROUND)
    game.branch("side")
    game.execute({"type": "interact", "target": "foreman"})
    game.execute({"type": "choose", "choice": "unlock"})
    game.switch("main")
    (notes := tmp_path / "notes").write_text("mine")

    def cli(out, *more):
        words = ["shrink", game.path, json.dumps(UNLOCKED), "--out", out, "--json", *more]
        done = subprocess.run([sys.executable, "-m", "everwhen", *words], capture_output=True)
        return done.returncode, json.loads(done.stdout or "null")

    assert cli(tmp_path / "short") == (1, {"found": False})
    assert cli(notes, "--branch", "side") == (2, None)
    status, result = cli(tmp_path / "short", "--branch", "side")
    assert (status, len(result["commands"]), notes.read_text()) == (0, 2, "mine")
