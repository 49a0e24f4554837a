"""A damaged, foreign or newer file gets a clear error, is left unchanged, and never misleads."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest
import zstandard

import everwhen
from storage.blobs import Unpacker
from tests.support.limits import within_limits
from tests.support.saves import TICK, cli, files_in, query, tamper


def another_database(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE events (id)")


def sql(*statements):
    return lambda path: tamper(path, *statements)


REFUSED = {
    "empty": (lambda path: path.write_bytes(b""), "not an Everwhen save"),
    "text": (lambda path: path.write_text("Dear diary,\n" * 99), "not an Everwhen save"),
    "another database": (another_database, "not an Everwhen save"),
    "a view": (sql("CREATE VIEW loop AS SELECT 1"), "not an Everwhen save"),
    "newer format": (sql("UPDATE alembic_version SET version_num = '9999'"), "newer Everwhen"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "damaged"),
    "lost tail": (sql("DELETE FROM events WHERE id = 600"), "event 600 is missing"),
    "changed tail": (sql("UPDATE events SET hash = 0 WHERE id = 600"), "event 600"),
    "shortened branch": (sql("UPDATE branches SET head = 599 WHERE id = 0"), "list of branches"),
    "lost branch": (sql("DELETE FROM branches WHERE name = 'twig'"), "list of branches"),
    "lost table": (sql("DROP TABLE keyframes"), "damaged"),
    "lost pages": (sql("DELETE FROM blobs"), "is missing"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_file_is_refused_and_left_unchanged(branched, save, kind):
    spoil, words = REFUSED[kind]
    spoil(save)
    before = save.read_bytes()

    for readonly in (True, False):
        with (
            pytest.raises(everwhen.SaveError, match=words) as error,
            everwhen.open(save, readonly) as game,
        ):
            game.info()
        assert str(save) in str(error.value)

    assert save.read_bytes() == before
    assert files_in(save.parent) == [save.name]


def test_the_cli_says_so_in_one_line(save):
    assert cli("info", save, status=2).stderr == f"everwhen: There is no save {save}.\n"
    assert "not an Everwhen save" in cli("bot", save.parent, "--events", 1, status=2).stderr


def test_damage_in_the_past_spares_the_rest(branched, save):
    tamper(save, "UPDATE events SET body = zeroblob(9) WHERE id = 123")

    with everwhen.open(save) as game:
        with pytest.raises(everwhen.DamagedSave, match="event 123"):
            game.at(123)
        assert dict(game.at(122).cells) == branched["main"][122]
        assert dict(game.at(190).cells) == branched["main"][190]
        assert game.execute(TICK).seq == 601


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM marks",
        "DELETE FROM requests",
        "UPDATE bookmarks SET event = event + 1",
        "UPDATE keyframes SET time_ms = 0 WHERE id > 100",
        "DELETE FROM keyframes WHERE id = (SELECT min(id) FROM keyframes WHERE id > 100)",
        "DELETE FROM blobs WHERE rowid = (SELECT max(rowid) FROM blobs)",
        "UPDATE events SET parent = 5 WHERE id = 7",
    ],
)
def test_verify_finds_damage_in_every_table(branched, save, statement):
    tamper(save, statement)

    with everwhen.open(save, readonly=True) as game:
        assert game.verify().first_divergence.kind == "damage"


def test_unpacking_is_bounded(monkeypatch):
    monkeypatch.setattr("storage.blobs.MAX_UNPACKED_BYTES", 2**20)

    assert Unpacker().unpack(zstandard.compress(bytes(2**20))) == bytes(2**20)
    assert Unpacker().unpack(zstandard.compress(bytes(2**20 + 1))) is None


def mutated(data, chance):
    data = bytearray(data)
    place = chance.randrange(len(data))
    match chance.choice(["flip", "flip", "flip at a page's start", "cut", "zero", "swap"]):
        case "flip":
            data[place] ^= 1 << chance.randrange(8)
        case "flip at a page's start":
            data[place // 4096 * 4096 + chance.randrange(24)] ^= 1 << chance.randrange(8)
        case "cut":
            del data[place:]
        case "zero":
            data[place : place + 512] = bytes(len(data[place : place + 512]))
        case "swap":
            a, b = (chance.randrange(1, len(data) // 4096) * 4096 for _ in "ab")
            data[a : a + 4096], data[b : b + 4096] = data[b : b + 4096], data[a : a + 4096]
    return bytes(data)


def read_mutants(save, worlds, seeds):
    """Counts the mutants in which `verify` found damage, and those that could be recovered."""
    original, noticed, recovered = save.read_bytes(), 0, 0
    known = {repr(world) for run in worlds.values() for world in run}
    for seed in seeds:
        chance = random.Random(seed)
        save.write_bytes(data := mutated(original, chance))
        sound = False
        with suppress(everwhen.SaveError), everwhen.open(save, readonly=True) as game:
            assert {b.name: b.head + 1 for b in game.branches()} == {
                name: len(run) for name, run in worlds.items()
            }
            sound = game.verify().ok
            for name, run in worlds.items():
                for seq in chance.sample(range(len(run)), 25):
                    try:
                        assert dict(game.at(seq, name).cells) == run[seq], seed
                        later = game.at_time(run[seq]["time"].ms, name)
                        assert later.seq == len(run) - 1 or (
                            run[later.seq + 1]["time"].ms > later.time_ms == run[seq]["time"].ms
                        )
                    except everwhen.DamagedSave:
                        assert not sound, seed
        noticed += not sound
        out = save.with_name(f"out-{seed}")
        with suppress(everwhen.SaveError):
            everwhen.recover(save, out)
        if out.exists():
            recovered += 1
            with everwhen.open(out, readonly=True) as game:
                assert game.verify().ok, seed
                for branch in game.branches():
                    assert repr(dict(game.at(None, branch.name).cells)) in known, seed
            out.unlink()
        assert save.read_bytes() == data
    return noticed, recovered


def test_seeded_mutations_never_yield_a_wrong_state(branched, save):
    assert query(save, "PRAGMA page_size") == [(4096,)]

    noticed, recovered = within_limits(read_mutants, save, branched, range(40))

    assert noticed >= 20 and recovered >= 25
