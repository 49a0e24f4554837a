import random

import pytest
import zstandard

import everwhen
from tests.replay.test_verify import once_late, overcharge
from tests.support.limits import within_limits
from tests.support.saves import files_in, hashes


@pytest.fixture
def replay(branched, save, monkeypatch):
    monkeypatch.setattr("replay.portable._BLOCK", 150)
    with everwhen.open(save, readonly=True, branch="twig") as game:
        game.export(save.with_name("twig.replay"))
    return save.with_name("twig.replay")


def test_import_rebuilds_every_event(replay, save, tmp_path):
    assert everwhen.import_replay(replay, tmp_path / "copy").ok

    with everwhen.open(save, True, "twig") as game, everwhen.open(tmp_path / "copy", True) as copy:
        assert list(copy.events()) == list(game.events())
    assert replay.stat().st_size < save.stat().st_size / 20


def test_import_names_the_first_event_that_differs(replay, save, tmp_path, monkeypatch):
    once_late(monkeypatch, overcharge)

    result = everwhen.import_replay(replay, tmp_path / "copy")

    with everwhen.open(save, True, "twig") as game, everwhen.open(tmp_path / "copy", True) as copy:
        seq = next(game.log(types=["advance"], since_ms=20_000)).seq
        assert seq % 150, "it should lie between two whole hashes"
        assert result.first_divergence.seq == copy.seq == seq
        assert hashes(copy)[:seq] == hashes(game)[:seq]


def test_export_replaces_a_replay_and_nothing_else(replay, save, tmp_path):
    (tmp_path / "notes").write_text("mine")

    with everwhen.open(save, readonly=True) as game:
        game.export(replay, 5)
        with pytest.raises(everwhen.EverwhenError, match="left as it is"):
            game.export(tmp_path / "notes")

    assert (tmp_path / "notes").read_text() == "mine"
    assert everwhen.import_replay(replay, tmp_path / "copy").seq == 5


def repacked(data, old, new):
    head, _, frame = data.partition(b"\n")
    text = zstandard.ZstdDecompressor().decompressobj().decompress(frame)
    assert old in text
    return head + b"\n" + zstandard.compress(text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"PK" + data, "not an Everwhen replay"),
        (lambda data: data.replace(b"replay 1", b"replay 2", 1), "newer Everwhen"),
        (lambda data: repacked(data, b'"rules":', b'"rules":9'), "newer Everwhen"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"\n", "follows its end"),
        (lambda data: repacked(data, b'"events":400', b'"events":4000000000'), "events"),
        (lambda data: repacked(data, b'"ms":40', b'"ms":-1'), "event 1: Malformed command"),
    ],
)
def test_a_bad_replay_is_refused_and_makes_no_save(replay, tmp_path, spoil, words):
    replay.write_bytes(spoil(replay.read_bytes()))
    before = files_in(tmp_path)

    with pytest.raises(everwhen.BadReplay, match=words):
        everwhen.import_replay(replay, tmp_path / "copy")
    assert files_in(tmp_path) == before


def import_mutants(replay, good_hash):
    original, copy, refused = replay.read_bytes(), replay.with_name("copy"), 0
    packer = zstandard.ZstdCompressor().compressobj()
    bomb = b"".join(packer.compress(bytes(2**24)) for _ in range(128)) + packer.flush()
    mutants = [original[:18] + bomb]
    for seed in range(300):
        chance, data = random.Random(seed), bytearray(original)
        place = chance.randrange(len(data))
        data[place] ^= 1 << chance.randrange(8)
        mutants.append(data if seed % 4 else original[:place])
    for mutant in mutants:
        replay.write_bytes(mutant)
        try:
            assert everwhen.import_replay(replay, copy) == (400, good_hash, None)
            copy.unlink()
        except everwhen.BadReplay:
            refused += 1
            assert not copy.exists()
    return refused


def test_seeded_mutations_are_refused_or_harmless(replay, save):
    with everwhen.open(save, True, "twig") as game:
        good_hash = game.event().hash

    assert within_limits(import_mutants, replay, good_hash) > 290
