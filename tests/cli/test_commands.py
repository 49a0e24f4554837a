import importlib.metadata
import json
import os
import signal
import subprocess
import sys

import pytest

import everwhen
from tests.support.saves import (
    EVERWHEN,
    PROVING_GROUND,
    TICK,
    cli,
    cli_json,
    cli_lines,
    files_in,
    script,
    tamper,
)


@pytest.fixture
def new(save):
    everwhen.new(save, PROVING_GROUND).close()


def test_new_never_replaces_a_file(save):
    save.write_text("mine")

    assert "already exists" in cli("new", save, status=2).stderr
    assert save.read_text() == "mine"


def test_new_with_a_bad_pack_names_the_fault_and_makes_no_save(tmp_path, save):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "manifest.json").write_text('{"start": 1,}')

    error = cli("new", save, "--pack", tmp_path / "pack", status=2).stderr
    checked = cli_json("check", tmp_path / "pack", status=1)

    assert "manifest.json" in error and "line 1" in error
    assert files_in(tmp_path) == ["pack"]
    assert not checked["ok"] and checked["problems"][0]["file"] == "manifest.json"


def test_check_passes_the_shipped_pack_and_suggests_its_name():
    checked = cli_json("check", "the-borrowed-hour")

    assert checked == {"ok": True, "problems": [], "warnings": []}
    assert "the-borrowed-hour" in cli("check", "borrowed-hour", status=2).stderr


def test_run_reports_a_refusal_and_stops_at_a_malformed_line(new, save):
    lines = script(TICK, {"type": "choose", "choice": "x"}, {"type": "mvoe"}, TICK)

    done = cli("run", save, "-", "--json", stdin=lines, status=2)

    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["seq"], r["ok"], r["code"]) for r in results] == [
        (1, True, None),
        (2, False, "no_dialogue"),
    ]
    assert "stdin, line 3" in done.stderr and 'did you mean "move"' in done.stderr
    assert cli_json("info", save)["seq"] == 2


def test_run_reads_a_script_as_windows_saves_it(new, save, tmp_path):
    path = tmp_path / "script.jsonl"
    path.write_bytes(
        b"\xef\xbb\xbf" + f"\r\n{json.dumps(TICK)}\r\n \r\n{json.dumps(TICK)}".encode()
    )

    assert [result["time_ms"] for result in cli_lines("run", save, path)] == [40, 80]


def test_run_answers_each_line_before_the_next_arrives(new, save):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen([*EVERWHEN, "run", save, "-", "--json"], env=env, **pipes) as process:
        for seq in (1, 2):
            print(json.dumps(TICK), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["seq"] == seq
            with everwhen.open(save, readonly=True) as viewer:
                assert viewer.seq == seq
    assert process.returncode == 0


def test_the_same_bot_seed_gives_the_same_events(tmp_path):
    def last_hash(name, seed):
        everwhen.new(tmp_path / name, PROVING_GROUND).close()
        result = cli_json("bot", tmp_path / name, "--events", 300, "--seed", seed)
        assert result["seq"] == 300
        return result["hash"]

    assert last_hash("a", 1) == last_hash("b", 1) != last_hash("c", 2)


def test_log_and_show_agree_on_any_branch(branched, save):
    events = cli_lines("log", save, "--from", 298, "--to", 302, "--branch", "twig")
    shown = cli_json("show", save, "--at", "twig:302")

    assert [event["seq"] for event in events] == [298, 299, 300, 301, 302]
    assert (shown["seq"], shown["hash"]) == (302, events[-1]["hash"])
    world = branched["twig"][302]
    assert list(shown["cells"]) == list(world)
    assert shown["cells"]["actor/player"]["tile"] == list(world["actor/player"].tile)


def test_branch_becomes_current_and_writing_elsewhere_does_not(branched, save):
    cli("branch", save, "from early", "--at", "early")
    cli("run", save, "-", "--branch", "side", stdin=script(TICK))

    info, listed = cli_json("info", save), cli_json("branches", save)["branches"]
    assert (info["branch"], info["seq"]) == ("from early", 50)
    assert info["branches"] == ["main", "side", "twig", "from early"]
    assert listed[1] == {"name": "side", "head": 451, "parent": "main", "fork": 200}


def test_branches_and_bookmarks_can_be_managed(branched, save):
    cli("rename-branch", save, "twig", "a'; DROP TABLE events; --")
    cli("switch", save, "side")
    cli("delete-branch", save, "main")
    cli("bookmark", save, "here")
    left = cli_json("delete-bookmark", save, "leaf")["bookmarks"]

    assert cli_json("info", save)["branches"] == ["side", "a'; DROP TABLE events; --"]
    assert [(mark["name"], mark["seq"]) for mark in left] == [("early", 50), ("here", 450)]
    assert cli_json("verify", save)["ok"]


def test_diff_blame_find_and_plot(branched, save, tmp_path):
    main = branched["main"]
    hired = next(seq for seq, world in enumerate(main) if world["var/hired"].value)

    found = cli_json("find", save, '{"var": "hired", "equals": true}')
    blamed = cli_json("blame", save, "var/hired", "--field", "value")["events"]
    changes = cli_json("diff", save, hired - 1, f"main:{hired}")["changes"]
    cli("plot", save, "clock", "--field", "balance", "--out", tmp_path / "life.csv")

    assert found["seq"] == hired == blamed[0]["seq"]
    assert blamed[0]["command"]["choice"] == "hire"
    (change,) = (change for change in changes if change["key"] == "var/hired")
    assert change["fields"] == [{"path": "value", "before": False, "after": True}]
    rows = (tmp_path / "life.csv").read_text().splitlines()
    assert rows[:2] == ["seq,time_ms,value", f"0,0,{main[0]['clock'].balance}"]
    assert rows[-1] == f"600,{main[600]['time'].ms},{main[600]['clock'].balance}"
    never = '{"cell": "time", "field": "ms", "below": 0}'
    assert cli_json("find", save, never, status=1)["seq"] is None


def test_export_import_and_what_if(branched, save, tmp_path):
    exported = cli_json("export", save, tmp_path / "r.replay", "--branch", "twig")
    imported = cli_json("import", tmp_path / "r.replay", tmp_path / "copy.everwhen")
    again = cli_json("what-if", save, "again")

    assert (imported["ok"], imported["seq"], imported["hash"]) == (True, 400, exported["hash"])
    assert (again["commands"], again["first_divergence"]) == (600, None)


def test_verify_names_damage_and_recover_gets_past_it(branched, save, tmp_path):
    tamper(save, "UPDATE events SET time_ms = time_ms + 1 WHERE id = 123")

    verdict = cli_json("verify", save, status=1)
    text = cli("recover", save, tmp_path / "new.everwhen").stdout

    assert (verdict["ok"], verdict["first_divergence"]["seq"]) == (False, 123)
    assert "Events 123 to" in text
    assert cli_json("info", tmp_path / "new.everwhen")["hash"] == cli_json("info", save)["hash"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["show", "--at", "601"], "runs from 0 to 600"),
        (["show", "--at", "-1"], "runs from 0 to 600"),
        (["show", "--at", "soon"], "not N, BRANCH:N"),
        (["info", "--branch", "mian"], "It has: main, side, twig"),
        (["branch", "side"], "already a branch"),
        (["bookmark", "side"], "already a branch"),
        (["log", "--type", "mvoe"], '"move"'),
        (["log", "--actor", "forman"], '"foreman"'),
        (["log", "--from", "9", "--to", "5"], "is after"),
        (["delete-branch", "main"], "current branch"),
        (["blame", "actor/plaeyr"], "actor/player"),
        (["blame", "clock", "--field", "life"], "balance"),
        (["find", "balance < 3"], "Bad condition"),
        (["run", "no-such-script"], "no-such-script cannot be read"),
        (["shot", "--out", "x.png", "--size", "big"], "1280x720"),
        (["plot", "actor/player", "--field", "scene", "--out", "x.csv"], "not a number"),
    ],
)
def test_bad_usage_is_status_2_and_changes_nothing(branched, save, tmp_path, arguments, words):
    before = save.read_bytes()

    done = cli(arguments[0], save, *arguments[1:], status=2, cwd=tmp_path)

    assert words in done.stderr
    assert files_in(tmp_path) == [save.name]
    assert save.read_bytes() == before


def test_an_output_never_replaces_a_save(branched, save):
    before = save.read_bytes()

    assert "left as it is" in cli("export", save, save, status=2).stderr
    assert save.read_bytes() == before


def test_text_from_a_save_cannot_steer_the_terminal(new, save):
    lines = script({"type": "interact", "target": "\x1b[2J"})

    assert "\x1b" not in cli("run", save, "-", stdin=lines).stdout


def test_a_long_job_shows_progress_and_stops_cleanly_on_ctrl_c(new, save, tmp_path):
    command = [*EVERWHEN, "bot", save, "--events", "100000000"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert "of 100,000,000" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()

    assert process.returncode == 130
    assert files_in(tmp_path) == [save.name]
    with everwhen.open(save, readonly=True) as game:
        assert game.seq > 0 and game.verify(workers=1).ok


def test_info_loads_nothing_slow(new, save):
    command = [sys.executable, "-X", "importtime", *EVERWHEN[1:], "info", save]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in log.splitlines()}

    assert "sqlalchemy" in loaded
    assert not loaded & {"alembic", "numpy", "panda3d", "rich", "PIL", "domain.reduce", "loky"}


def test_play_says_when_there_is_no_display(save):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}

    assert "no display" in cli("play", save, status=2, env=env).stderr
    assert not save.exists()


def test_a_utf16_script_is_refused_before_any_of_it_runs(new, save, tmp_path):
    (tmp_path / "script").write_text(script(TICK, TICK), "utf-16")

    done = cli("run", save, tmp_path / "script", status=2)

    assert "line 1: not UTF-8" in done.stderr and not done.stdout


def test_a_reader_that_stops_early_is_no_fault(branched, save):
    command = [*EVERWHEN, "log", save, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""

    assert process.returncode == 141


def test_the_version_is_shown():
    assert cli("--version").stdout == f"everwhen {importlib.metadata.version('everwhen')}\n"


def test_verify_reports_a_save_too_damaged_to_open(branched, save):
    save.write_bytes(save.read_bytes()[:50_000])

    assert cli_json("verify", save, status=1)["first_divergence"]["kind"] == "damage"
