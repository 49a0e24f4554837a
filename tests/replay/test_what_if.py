import shutil

import pytest

import everwhen
from tests.support.saves import PROVING_GROUND, hashes


@pytest.fixture
def dearer_pack(tmp_path):
    pack = shutil.copytree(PROVING_GROUND, tmp_path / "pack")
    story = pack / "stories" / "people.json"
    story.write_text(story.read_text().replace('"quantity": 2', '"quantity": 5'))
    return pack


def test_the_same_rules_and_pack_never_part(branched, save):
    with everwhen.open(save, branch="twig") as game:
        assert game.what_if("whole") == ("whole", 400, None, None, [])
        assert game.what_if("tail", at=390) == ("tail", 10, None, None, [])
        assert hashes(game, "whole") == hashes(game, "tail") == hashes(game)
        assert game.current_branch == "twig" and game.verify().ok
    with everwhen.open(save, readonly=True) as game:
        assert game.current_branch == "main"


def test_an_edited_pack_parts_at_the_event_that_uses_the_edit(branched, save, dearer_pack):
    with everwhen.open(save) as game:
        before, hired = hashes(game), game.find({"var": "hired", "equals": True}).seq

        parted = game.what_if("richer", dearer_pack).first_divergence

        assert (parted.seq, parted.key, parted.field) == (hired, "inventory/player", "items")
        assert dict(parted.replayed)["coin"] == dict(parted.saved)["coin"] + 3
        assert hashes(game) == before and hashes(game, "richer")[:hired] == before[:hired]
    shutil.rmtree(dearer_pack)
    with everwhen.open(save, readonly=True) as game:
        assert game.verify() == (950 + 600, None, ())


def test_stopping_it_leaves_no_branch(branched, save):
    def stop(done, _):
        if done == 300:
            raise KeyboardInterrupt

    with everwhen.open(save) as game:
        before = game.branches()
        with pytest.raises(KeyboardInterrupt):
            game.what_if("half", progress=stop)
        assert game.branches() == before and game.current_branch == "main"
