"""A save outlives changes to the tables and to the rules."""

import shutil
from contextlib import closing

import attrs
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import everwhen
from domain import cells
from events.upcasters import UPCASTERS
from storage import migrate, schema
from storage.database import Database
from tests.support.saves import KEPT_SAVES, NEWEST_GAME, NEWEST_SAVE, TICK, files_in, hashes, query


def test_the_migrations_make_the_tables_that_the_code_expects(branched, save):
    with closing(Database(save, "ro")) as db:
        context = MigrationContext.configure(db.connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []


@pytest.mark.parametrize("kept", sorted(KEPT_SAVES.glob("*.everwhen")), ids=lambda path: path.stem)
def test_a_kept_save_opens_whole_and_plays_on(kept, save):
    with everwhen.open(shutil.copy(kept, save)) as game:
        assert game.verify().first_divergence is None
        assert len(game.branches()) == 3
        game.bot(50)
        assert game.verify().ok


def test_hashes_change_only_with_the_rules_version():
    """If this fails on purpose, raise RULES_VERSION, and keep saves of it beside the others:

    python -c "from tests.support.saves import *; record_branches(NEWEST_SAVE)"
    python -c "from tests.support.saves import *; record_the_game(NEWEST_GAME)"
    """
    with everwhen.open(NEWEST_SAVE, readonly=True) as game:
        assert game.verify() == (950, None, ())
    with everwhen.open(NEWEST_GAME, readonly=True) as game:
        assert game.verify(workers=1)[1:] == (None, ())


@pytest.fixture
def next_format(tmp_path_factory, monkeypatch):
    scripts = shutil.copytree(migrate.SCRIPTS, tmp_path_factory.mktemp("alembic") / "scripts")
    (scripts / "versions" / "next.py").write_text(
        "from alembic import op\n"
        f"revision, down_revision = '9999', {schema.REVISION!r}\n"
        "def upgrade(): op.execute('CREATE TABLE notes (text)')\n"
    )
    monkeypatch.setattr(migrate, "SCRIPTS", str(scripts))
    monkeypatch.setattr(schema, "REVISION", "9999")


def test_an_older_format_is_viewed_without_changing_it(branched, save, next_format):
    before = save.read_bytes()

    with everwhen.open(save, readonly=True) as game:
        assert dict(game.at(77).cells) == branched["main"][77]

    assert save.read_bytes() == before and files_in(save.parent) == [save.name]


def test_an_older_format_is_backed_up_and_migrated_for_writing(branched, save, next_format):
    with everwhen.open(save) as game:
        game.execute(TICK)

    (backup,) = save.parent.glob("*.backup")
    assert query(save, "SELECT count(*) FROM notes") == [(0,)]
    assert query(backup, "SELECT count(*) FROM sqlite_master WHERE name = 'notes'") == [(0,)]
    assert query(backup, "SELECT count(*) FROM events") == [(951,)]


@attrs.frozen
class RenamedSeed:
    number: int
    dice: int = 6


@pytest.fixture
def next_rules(monkeypatch):
    def upcast(key, fields):
        return {"number": fields["value"]} if key == "seed" else fields

    monkeypatch.setitem(UPCASTERS, cells.RULES_VERSION, upcast)
    monkeypatch.setitem(cells.CELL_TYPES, "seed", RenamedSeed)
    monkeypatch.setattr(cells, "RULES_VERSION", cells.RULES_VERSION + 1)


def test_the_first_write_under_new_rules_is_an_upgrade(branched, save, request):
    with everwhen.open(save, readonly=True) as game:
        before, old = hashes(game), cells.RULES_VERSION
    request.getfixturevalue("next_rules")

    with everwhen.open(save) as game:
        assert game.seq == 600 and game.at(5).cells["seed"] == RenamedSeed(1)
        assert game.execute(TICK).seq == 602
        game.bot(100)

        upgrade, verdict = game.event(601), game.verify("main")
        assert upgrade.command == {"type": "upgrade", "from": old, "to": old + 1}
        assert dict(upgrade.changes) == {"seed": RenamedSeed(1)} and game.diff(600, 601) == []
        assert hashes(game)[:601] == before and upgrade.hash != before[-1]
        assert verdict == (101, None, (("main", 0, 600, old),))
        assert game.blame("seed", "number") == []
    assert (601,) in query(save, "SELECT id FROM keyframes")


def test_inside_an_advance_of_other_rules_the_stored_state_holds(branched, save, next_rules):
    with everwhen.open(save, readonly=True) as game:
        assert game.at_time(20).hash == game.at(0).hash


def test_a_save_of_newer_rules_is_refused(branched, save, next_rules, monkeypatch):
    with everwhen.open(save) as game:
        game.execute(TICK)
    monkeypatch.undo()
    before = save.read_bytes()

    with pytest.raises(everwhen.SaveError, match="newer Everwhen"):
        everwhen.open(save)
    assert save.read_bytes() == before
