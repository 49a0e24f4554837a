import json
import os
import random
import subprocess
import threading
import time

import pytest

import everwhen
from storage import syncer
from tests.support.saves import EVERWHEN, PROVING_GROUND, TICK, bot_commands, files_in, script


def test_a_killed_process_has_every_event_that_it_acknowledged(save, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("script")
    with everwhen.new(scratch / "source", PROVING_GROUND) as source, source.batch():
        commands = [source.execute(command).command for command in bot_commands(source, 4000)]
    (scratch / "script").write_text(script(*commands))
    everwhen.new(save, PROVING_GROUND).close()
    chance = random.Random(1)

    for _ in range(8):
        command = [*EVERWHEN, "run", save, scratch / "script", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            lines = [process.stdout.readline() for _ in range(chance.randint(1, 600))]
            time.sleep(chance.random() / 100)
            process.kill()
            lines += process.stdout.readlines()
        assert process.returncode == -9
        acknowledged = [json.loads(line) for line in lines if line.endswith("\n")]
        with everwhen.open(save, readonly=True) as viewer:
            saved = viewer.events(acknowledged[0]["seq"], acknowledged[-1]["seq"])
            assert [event.hash for event in saved] == [line["hash"] for line in acknowledged]

    with everwhen.open(save) as game:
        assert game.verify().ok
    assert files_in(save.parent) == [save.name]


def test_a_new_save_is_not_mixed_with_the_log_of_a_deleted_one(save):
    with everwhen.new(save, PROVING_GROUND) as game:
        game.bot(50)
        log = save.with_name(save.name + "-wal").read_bytes()
    save.unlink()
    save.with_name(save.name + "-wal").write_bytes(log)

    with everwhen.new(save, PROVING_GROUND) as game:
        assert game.seq == 0 and game.verify().ok
    assert save.with_name(save.name + "-wal.orphaned").read_bytes() == log


@pytest.fixture
def synced(monkeypatch):
    """Set, with the file's inode, when something is synced from Python."""
    event, fsync = threading.Event(), os.fsync

    def watching(descriptor):
        fsync(descriptor)
        event.inode = os.fstat(descriptor).st_ino
        event.set()

    monkeypatch.setattr(os, "fsync", watching)
    return event


def test_an_idle_writer_syncs_its_log_after_each_commit(game, save, synced):
    assert syncer.DELAY_SECONDS < 1
    for _ in range(2):
        synced.clear()
        game.execute(TICK)
        assert synced.wait(30)
        assert synced.inode == save.with_name(save.name + "-wal").stat().st_ino


def test_a_failed_sync_is_told_at_the_next_write(game, monkeypatch):
    def failing(_):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(os, "fsync", failing)

    with pytest.raises(everwhen.WriteFailed, match="Input/output error"):
        for _ in range(3000):
            game.execute(TICK)
            time.sleep(0.01)


def test_a_backup_put_back_after_a_kill_is_not_mixed_with_the_log(game, save, tmp_path):
    game.bot(50)
    game.close()
    backup, log = save.read_bytes(), save.with_name(save.name + "-wal")
    with everwhen.open(save) as later:
        later.bot(500)
        stray = log.read_bytes()
    save.write_bytes(backup)
    log.write_bytes(stray)

    with pytest.raises(everwhen.SaveError, match="left from another copy"):
        everwhen.open(save, readonly=True)
    with everwhen.open(save) as restored:
        assert restored.execute(TICK).seq == 51 and restored.verify().ok
    assert files_in(tmp_path) == [save.name, save.name + "-wal.orphaned"]


def test_a_save_deleted_under_its_writer_is_noticed(game, save):
    game.execute(TICK)
    save.unlink()

    with pytest.raises(everwhen.WriteFailed, match="deleted, moved or replaced"):
        for _ in range(3000):
            game.execute(TICK)
            time.sleep(0.01)
    with pytest.raises(everwhen.WriteFailed):
        game.close()


def test_a_killed_writers_branch_keeps_its_tail_when_another_is_played(game, save, tmp_path):
    game.branch("side")
    for _ in range(5):
        game.execute(TICK)
    copy = tmp_path / "copy"
    for ending in ("", "-wal"):
        subprocess.run(["cp", f"{save}{ending}", f"{copy}{ending}"], check=True)

    with everwhen.open(copy, branch="main") as other:
        other.execute(TICK)

    with everwhen.open(copy, readonly=True) as other:
        assert [branch.head for branch in other.branches()] == [1, 5]
