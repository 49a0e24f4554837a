"""The fuzzer: what it finds, what it reports, and where it runs."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest

import everwhen
from replay.fuzz import cluster
from tests.determinism.faults import MARKET_TOWN
from tests.support.packs import PROVING_GROUND, choice, drawn_files, item, talk, var_is

CLI = [sys.executable, "-m", "everwhen", "fuzz"]
IN_TOWN = ("crash in the quest", "forgotten alarm", "leaning on the index", "copied item")
SMALL = {"runs": 3, "events": 100, "seed": 5}


def cli(*arguments, cwd):
    command = [*CLI, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("fault", "kind", "subject"),
    [
        ("wall clock", "nondeterminism", "greeted at"),
        ("calendar", "nondeterminism", "greeted at"),
        ("set order", "hash-seed", "greeted at"),
        ("mutated cell", "mutation", "inventory items"),
        ("lost field", "codec", "route arrival"),
        ("slicing", "slicing", "dialogue revision"),
        ("crash", "crash", "ZeroDivisionError in tests.determinism.faults.trip_at_the_vault"),
        ("crash in the quest", "crash", "KeyError in tests.determinism.faults.choke_on_an_apple"),
        ("forgotten alarm", "invariant", "the index matches the cells"),
        ("leaning on the index", "index", "greeted at"),
        ("copied item", "invariant", "items are conserved"),
        ("walking through people", "invariant", "no tile is held twice"),
        ("float", "invariant", "plain values"),
        ("forgotten request", "storage", "a repeated request's answer"),
        ("misplaced fork", "storage", "the branches"),
    ],
)
def test_a_planted_fault_is_found_named_and_shrunk(fault, kind, subject, plant, tmp_path):
    plant(fault)
    pack = MARKET_TOWN if fault in IN_TOWN else PROVING_GROUND

    report = everwhen.fuzz(pack, runs=2, events=400, workers=1, out=tmp_path / "found")

    (failure,) = report.failures
    assert (report.ok, failure.kind, failure.subject) == (False, kind, subject)
    assert failure.reproduced
    assert len(failure.commands) <= min(10, failure.shrunk_from - 1)
    imported = everwhen.import_replay(failure.replay, tmp_path / "save")
    if kind == "crash":
        assert imported.first_divergence[:3] == (len(failure.commands), "main", "crash")
    else:
        assert imported.seq == len(failure.commands)


def test_a_command_that_never_returns_is_a_failure_with_a_replay(plant, monkeypatch, tmp_path):
    plant("endless loop")
    monkeypatch.setattr("replay.fuzz.watchdog.MOST_CPU_SECONDS", 0.5)

    (failure,) = everwhen.fuzz(PROVING_GROUND, runs=1, workers=1, out=tmp_path).failures

    assert (failure.kind, failure.commands[-1]["target"]) == ("hang", "ledger")
    assert failure.replay.is_file()


def test_two_faults_are_told_apart_with_status_1_by_workers(plant, tmp_path):
    plant("lost field", "wall clock")
    (tmp_path / "fuzz-failures").mkdir()
    (notes := tmp_path / "fuzz-failures" / "notes.txt").write_text("mine")

    done = cli(PROVING_GROUND, "--runs", 4, "--events", 300, "--workers", 2, "--json", cwd=tmp_path)

    result = json.loads(done.stdout)
    assert (done.returncode, result["ok"], len(result["hashes"])) == (1, False, 4)
    assert sorted(failure["kind"] for failure in result["failures"]) == ["codec", "nondeterminism"]
    assert all((tmp_path / failure["replay"]).is_file() for failure in result["failures"])
    assert notes.read_text() == "mine"


def test_two_runs_finish_the_quests_of_a_small_game_and_find_nothing(pack, scratch):
    children = psutil.Process().children()
    is_small = pack != "the-borrowed-hour"
    events = 1000 if is_small and pack != MARKET_TOWN else 300

    report = everwhen.fuzz(pack, runs=2, events=events, workers=1)

    assert report.failures == ()
    assert not is_small or report.unreached["steps"] == ()
    assert (report.events, len(set(report.hashes))) == (report.runs * events, report.runs)
    assert (list(scratch.iterdir()), psutil.Process().children()) == ([], children)


def test_content_that_no_run_can_reach_is_listed(tmp_path):
    never = {"when": var_is("flag")}
    prize = {"op": "give_item", "item": "cup", "quantity": 1}, {"op": "grant_clue", "clue": "hint"}
    chat = talk(
        choice("chat", {"op": "grant_clue", "clue": "alibi"}),
        choice("win", *prize, **never),
        choice("ask", opens="secret", **never),
        topics={"secret": {"text": "Hush."}},
    )
    door = talk(choice("go", {"op": "travel"}, **never))
    rooms = "a.@.A", "1.b"
    files = drawn_files(*rooms, interactions={"a": chat, "A": door}, items=[item("cup")])
    for name, value in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps(value))

    honest, cheating = (everwhen.fuzz(tmp_path, runs=n, events=400).unreached for n in (1, 2))

    assert honest == {
        "scenes": ("room1",),
        "entities": ("A", "b"),
        "choices": ("a/win", "a/ask"),
        "topics": ("a/secret",),
        "steps": (),
        "items": ("cup",),
        "clues": ("hint",),
        **dict.fromkeys(("cutscenes", "offers", "lessons", "pieces", "stops"), ()),
    }
    assert cheating == honest | {"scenes": (), "entities": ("A",)}


def test_what_a_town_keeps_out_of_reach_is_listed(tmp_path):
    shutil.copytree(MARKET_TOWN, pack := tmp_path / "pack")
    paths = [pack / name for name in ("stories/town.json", "npcs/bard.json", "npcs/grocer.json")]
    story, bard, grocer = files = [json.loads(path.read_text()) for path in paths]
    story["cutscenes"].append({"id": "lost", "ms": 100, "cues": []})
    grocer["abilities"]["shop"]["offers"][1]["stock"] = 0
    bard["abilities"]["teaching"]["lessons"][1]["when"]["atLeast"] = 99
    for path, value in zip(paths, files, strict=True):
        path.write_text(json.dumps(value))

    at_first, at_last = (everwhen.fuzz(pack, runs=1, events=n).unreached for n in (1, 400))

    assert (at_last["cutscenes"], at_last["lessons"]) == (("lost",), ("bard/trills",))
    assert "grocer/hat" in at_last["offers"] and "grocer/apple" not in at_last["offers"]
    assert (at_first["pieces"], at_last["pieces"]) == (("bard/reel", "bard/air"), ())
    assert "bard/9:00" in at_first["stops"] and "bard/17:00" not in at_first["stops"]
    assert set(at_last["stops"]) < set(at_first["stops"])


@pytest.fixture(scope="module")
def alone():
    return everwhen.fuzz(PROVING_GROUND, workers=1, **SMALL)


def test_workers_and_the_cli_give_the_same_report(alone, tmp_path):
    options = [part for name, value in SMALL.items() for part in (f"--{name}", value)]

    done = cli(PROVING_GROUND, *options, "--workers", 2, "--json", cwd=tmp_path)

    expected = json.loads(json.dumps({"ok": True, **alone._asdict()}))
    assert (done.returncode, json.loads(done.stdout)) == (0, expected)
    assert list(tmp_path.iterdir()) == []


def test_another_seed_gives_other_games(alone):
    assert (
        everwhen.fuzz(PROVING_GROUND, **SMALL | {"seed": 6, "runs": 1}).hashes[0]
        not in alone.hashes
    )


@pytest.fixture
def local_cluster(tmp_path):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    # Its status pages get a port even with no dashboard.
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with LocalCluster(n_workers=1, threads_per_worker=2, **options) as local:
        yield local


def test_a_dask_cluster_gives_the_same_report_and_says_when_it_is_empty(
    alone, local_cluster, monkeypatch
):
    address = local_cluster.scheduler_address

    assert everwhen.fuzz(PROVING_GROUND, scheduler=address, **SMALL) == alone

    local_cluster.sync(local_cluster.workers[0].close)
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
    with pytest.raises(everwhen.EverwhenError, match="has no workers"):
        everwhen.fuzz(PROVING_GROUND, scheduler=address, **SMALL)


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def test_an_unreachable_scheduler_gets_one_line_and_status_2(closed_port, tmp_path):
    done = cli(PROVING_GROUND, "--scheduler", closed_port, cwd=tmp_path)

    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert f"No Dask scheduler answers at '{closed_port}'" in done.stderr


def test_a_missing_extra_is_named(closed_port, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)

    with pytest.raises(everwhen.EverwhenError, match="the extra `cluster`"):
        everwhen.fuzz(PROVING_GROUND, scheduler=closed_port)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"runs": 0}, "runs must be"),
        ({"events": 10**9}, "events must be"),
        ({"seed": -1}, "seed must be"),
        ({"workers": 0}, "workers must be"),
        ({"workers": 2, "scheduler": ""}, "not both"),
        ({"scheduler": " "}, "address is empty"),
        ({"out": PROVING_GROUND / "manifest.json" / "found"}, "a file is in the way"),
    ],
)
def test_bad_options_are_refused_before_any_work(options, words):
    with pytest.raises(everwhen.EverwhenError, match=words):
        everwhen.fuzz(PROVING_GROUND, **options)


def interrupted(workers, scratch, interrupt):
    """The status and stderr of a long fuzz that is interrupted once every worker is playing."""
    command = [*CLI, PROVING_GROUND, "--events", "100000", "--workers", str(workers)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=scratch.parent, start_new_session=True, **pipes) as fuzzer:
        deadline = time.monotonic() + 60
        while len(list(scratch.glob("*/*/*-wal"))) < workers and time.monotonic() < deadline:
            time.sleep(0.05)
        children = psutil.Process(fuzzer.pid).children(recursive=True)
        interrupt(psutil.Process(fuzzer.pid))
        _, errors = fuzzer.communicate(timeout=60)

    alive = psutil.wait_procs(children, timeout=1)[1]
    assert len(children) >= workers
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert list(scratch.iterdir()) == []
    return fuzzer.returncode, errors


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_leaves_no_process_and_no_file(workers, scratch):
    def press(fuzzer):
        os.killpg(fuzzer.pid, signal.SIGINT)

    assert interrupted(workers, scratch, press) == (130, "")


def test_a_killed_worker_gets_one_line_and_status_2(scratch):
    def kill_a_worker(fuzzer):
        next(child for child in fuzzer.children() if child.children()).kill()

    status, errors = interrupted(2, scratch, kill_a_worker)

    assert (status, errors.count("\n")) == (2, 1)
    assert "A worker was killed" in errors
