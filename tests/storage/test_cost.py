"""What an event or a seek touches, counted rather than timed."""

import json
import shutil

import pytest

import everwhen
from storage.database import Database
from tests.support.saves import PROVING_GROUND, query


@pytest.fixture
def bytes_read(monkeypatch):
    """Call it with a function, for the bytes that this fetches from SQLite."""
    run, sizes = Database.run, []

    def counting(*arguments):
        rows = run(*arguments)
        sizes.extend(len(v) if isinstance(v, bytes) else 8 for row in rows for v in row)
        return rows

    def measure(function):
        sizes.clear()
        function()
        return sum(sizes)

    monkeypatch.setattr(Database, "run", counting)
    return measure


def test_idle_cells_cost_an_event_and_a_seek_next_to_nothing(tmp_path, save, bytes_read):
    pack = shutil.copytree(PROVING_GROUND, tmp_path / "pack")
    story = json.loads((pack / "stories" / "tasks.json").read_bytes())
    story["vars"] = {f"idle-{n}": False for n in range(20_000)}
    (pack / "stories" / "tasks.json").write_text(json.dumps(story))
    stored = "SELECT sum(length(data)) FROM blobs"

    with everwhen.new(save, pack) as game:
        ((first_world,),) = query(save, stored)
        game.bot(3000)
        game.forget()
        assert bytes_read(lambda: game.at(1000).cells["var/idle-77"]) < first_world / 5

    ((keyframes,),) = query(save, "SELECT count(*) FROM keyframes")
    assert keyframes > 5
    assert (query(save, stored)[0][0] - first_world) / keyframes < first_world / 8


def test_questions_about_a_quiet_cell_or_field_skip_the_history(game, save, bytes_read):
    game.bot(10_000)
    whole = query(save, "SELECT sum(length(body) + 48) FROM events")[0][0]

    for ask in (
        lambda: game.blame("var/hired"),
        lambda: game.blame("clock", "life_ran_out"),
        lambda: game.find({"var": "hired", "equals": True}),
        lambda: game.diff(10, 9000),
        lambda: game.at_time(game.event(5000).time_ms),
    ):
        game.forget()
        assert 0 < bytes_read(ask) < whole / 8


def test_an_event_of_the_real_pack_takes_at_most_200_bytes(real_pack, save):
    with everwhen.new(save, real_pack) as game:
        game.bot(5000)

    assert save.stat().st_size <= 200 * 5000
