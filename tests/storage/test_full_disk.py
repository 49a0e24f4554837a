import resource
import shlex
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest

import everwhen
from tests.support.saves import PROVING_GROUND, TICK, bot_commands, cli, cli_json, files_in, hashes


@contextmanager
def file_size_limit(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def filled(folder):
    with (folder / "ballast").open("wb", buffering=0) as ballast, pytest.raises(OSError):
        while True:
            ballast.write(bytes(4096))
    yield
    (folder / "ballast").unlink()


def play_through(save, shortage, batched):
    """Play until the disk is full, then play on with room. Gives the message."""
    with everwhen.new(save, PROVING_GROUND) as game:
        acknowledged = [game.event().hash, game.execute(TICK).hash]
        with shortage:
            commits = game.batch() if batched else nullcontext()
            with pytest.raises(everwhen.WriteFailed) as failure, commits:
                for command in bot_commands(game, 200_000):
                    acknowledged.append(game.execute(command).hash)
            with pytest.raises(everwhen.WriteFailed):
                for n in range(100):
                    game.branch(f"b{n}")
            assert batched or game.seq == len(acknowledged) - 1
            with everwhen.open(save, readonly=True) as viewer:
                assert hashes(viewer) == hashes(game) == acknowledged[: game.seq + 1]
                assert viewer.branches() == game.branches()
                assert dict(viewer.at().cells) == dict(game.world)
        assert f"up to event {game.seq} is saved" in str(failure.value)
        seq = game.seq
        game.bot(300)
    with everwhen.open(save, readonly=True) as game:
        assert game.seq == seq + 300 and game.verify().ok
    assert files_in(save.parent) == [save.name]
    return str(failure.value)


@pytest.mark.parametrize("batched", [False, True])
def test_play_resumes_after_a_write_fails(save, batched):
    assert "disk full" in play_through(save, file_size_limit(200_000), batched)


def on_a_small_disk(folder):
    for batched in (False, True):
        assert "the disk is full" in play_through(folder / "run", filled(folder), batched)
        (folder / "run").unlink()
    with filled(folder):
        assert "disk" in cli("new", folder / "run", status=2).stderr
    assert files_in(folder) == []


def test_play_resumes_once_a_full_disk_has_room(tmp_path):
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = f"mount -t tmpfs -o size=2m none {shlex.quote(str(tmp_path))}"
    if subprocess.run(shlex.join([*private, mount]), shell=True, capture_output=True).returncode:
        pytest.skip("this machine does not let a test mount a small disk of its own")
    code = f"import {Path(__file__).stem} as t; t.on_a_small_disk(t.Path({str(tmp_path)!r}))"
    python = shlex.join([sys.executable, "-c", code])

    done = subprocess.run(
        [*private, f"{mount} && PYTHONPATH=../.. {python}"],
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
    )

    assert done.returncode == 0, done.stderr


def test_the_cli_gives_one_clear_message(save):
    everwhen.new(save, PROVING_GROUND).close()

    with file_size_limit(150_000):
        error = cli("bot", save, "--events", 100_000, status=2).stderr

    assert str(save) in error and "cannot be written" in error
    assert cli_json("verify", save)["ok"]


@pytest.mark.parametrize("change", [lambda g: g.branch("new"), lambda g: g.switch("twig")])
def test_a_failed_change_of_branch_stays_on_the_old_one(branched, save, change):
    with everwhen.open(save, branch="side") as game:
        game.execute(TICK)
        with file_size_limit(1), pytest.raises(everwhen.WriteFailed, match="up to event 451"):
            change(game)

        assert game.execute(TICK).seq == 452 and game.current_branch == "side"
        assert game.verify().ok
