"""One writer, any number of viewers, and one file when it is closed."""

import shutil
import sqlite3

import pytest

import everwhen
from tests.support.saves import TICK, cli, cli_json, files_in, hashes, script


def test_a_second_writer_is_refused_while_a_viewer_works(game, save, tmp_path):
    event = game.execute(TICK)
    (tmp_path / "link").symlink_to(save)

    with pytest.raises(everwhen.SaveLocked):
        everwhen.open(tmp_path / "link")
    assert "open for writing" in cli("run", save, "-", stdin=script(TICK), status=2).stderr
    assert cli_json("info", save)["hash"] == event.hash
    assert game.execute(TICK).seq == 2


def test_a_viewer_follows_the_writer_when_it_refreshes(game, save):
    with everwhen.open(save, readonly=True) as viewer:
        for _ in range(3):
            game.bot(150)
            assert viewer.seq == game.seq - 150
            assert viewer.refresh() and not viewer.refresh()
            assert hashes(viewer) == hashes(game)
            assert dict(viewer.world) == dict(game.world)


def test_a_viewer_sees_a_batch_only_once_it_is_committed(game, save, monkeypatch):
    monkeypatch.setattr("replay.timeline._BATCH_SECONDS", 1000)
    with everwhen.open(save, readonly=True) as viewer:
        with pytest.raises(everwhen.CommandError), game.batch():
            game.execute(TICK)
            assert game.at(1).time_ms == 40
            assert not viewer.refresh()
            game.execute({})
        assert viewer.refresh() and viewer.seq == 1


def test_a_viewer_cannot_write_and_leaves_the_file_as_it_was(branched, save):
    before = save.read_bytes(), save.stat().st_mtime_ns

    with everwhen.open(save, readonly=True) as viewer:
        viewer.switch("twig")
        assert viewer.verify().ok and viewer.legal_commands()
        assert files_in(save.parent) == [save.name]
        for write in (lambda: viewer.execute(TICK), viewer.branch, lambda: viewer.bookmark("x")):
            with pytest.raises(everwhen.SaveError, match="read-only"):
                write()

    assert (save.read_bytes(), save.stat().st_mtime_ns) == before


def test_the_main_file_is_whole_even_with_a_viewer_attached(game, save, tmp_path):
    game.bot(100)
    with everwhen.open(save, readonly=True) as viewer:
        game.close()
        cli("info", shutil.copy(save, tmp_path / "copy"))
        with everwhen.open(tmp_path / "copy", readonly=True) as copy:
            assert hashes(copy) == hashes(viewer) and copy.seq == 100

    everwhen.open(save).close()
    assert list(tmp_path.glob(save.name + "*")) == [save]


def test_a_moment_outlives_its_save(branched, save):
    with everwhen.open(save, readonly=True) as game:
        moment = game.at(400)

    assert dict(moment.cells) == branched["main"][400]
    with pytest.raises(everwhen.SaveError, match="closed"):
        game.at(3)


def test_sqlite_itself_refuses_to_change_an_event(branched, save):
    with pytest.raises(sqlite3.IntegrityError, match="never changes"), sqlite3.connect(save) as db:
        db.execute("UPDATE events SET time_ms = 0")
    db.close()


@pytest.mark.parametrize("name", ["a b?mode=rwc#c%20.everwhen", "存档 ü.everwhen", "-"])
def test_any_file_name_will_do(tmp_path, name):
    with everwhen.new(tmp_path / name) as game:
        game.execute(TICK)

    assert files_in(tmp_path) == [name]
    assert cli_json("info", tmp_path / name)["seq"] == 1


def test_a_hard_link_is_no_way_round_the_lock(game, save, tmp_path):
    (tmp_path / "link").hardlink_to(save)

    with pytest.raises(everwhen.SaveLocked, match="hard link"):
        everwhen.open(tmp_path / "link")


def test_a_branch_deleted_under_its_readers_is_no_damage(game, save):
    game.execute(TICK)
    game.branch("doomed", 0)
    game.execute(TICK | {"ms": 999})
    held = game.at()
    with everwhen.open(save, True) as stale, everwhen.open(save, True) as following:
        assert following.world["time"].ms == 999
        game.switch("main")
        game.delete_branch("doomed")

        with pytest.raises(everwhen.SaveError, match="was deleted"):
            stale.at()
        assert following.refresh() and following.world["time"].ms == 40
    assert dict(held.cells)["time"].ms == 999
