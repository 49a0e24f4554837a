import pytest

import everwhen
from tests.support.saves import PROVING_GROUND, TICK, query, tamper


@pytest.fixture
def out(tmp_path):
    return tmp_path / "recovered.everwhen"


def worlds_of(game, branch):
    return [dict(game.at(seq, branch).cells) for seq in range(game.line(branch).head + 1)]


def test_a_sound_save_is_copied_whole(branched, save, out):
    with everwhen.open(save) as game:
        game.delete_branch("side")
        game.branch("empty", 7)

    assert everwhen.recover(save, out) == (801, [], [])

    with everwhen.open(save, readonly=True) as old, everwhen.open(out) as new:
        assert new.branches() == old.branches() and new.bookmarks() == old.bookmarks()
        assert new.current_branch == "empty"
        for name in ("main", "twig"):
            assert list(new.events(branch=name)) == list(old.events(branch=name))
            assert new.marks(branch=name) == old.marks(branch=name)
        assert new.execute(TICK | {"requestId": "first"}).seq == 1


@pytest.mark.parametrize("seq", [0, 50, 200])
def test_history_goes_on_after_a_gap(branched, save, out, seq):
    ((resumes,),) = query(save, f"SELECT min(id) FROM keyframes WHERE id > {seq}")
    tamper(save, f"UPDATE events SET hash = 0 WHERE id = {seq}")

    result = everwhen.recover(save, out)

    assert result.lost[0] == ("main", seq, resumes - 1, seq)
    assert ("The bookmark 'early' is lost with its event." in result.notes) == (seq == 50)
    with everwhen.open(out) as game:
        main = branched["main"]
        assert worlds_of(game, "main") == main[:seq] + main[resumes - 1 :]
        assert worlds_of(game, "twig")[-200:] == branched["twig"][-200:]
        assert game.event(seq).command == {"type": "gap"}
        assert game.execute(TICK).ok and game.verify().ok
        with pytest.raises(everwhen.EverwhenError, match="lost to damage"):
            game.export(out.with_name("replay"))


def test_branches_are_made_out_from_their_events(branched, save, out):
    tamper(save, "DELETE FROM branches", "DELETE FROM header")

    result = everwhen.recover(save, out)

    assert result.events == 951 and "'recovered-2'" in " ".join(result.notes)
    with everwhen.open(out, readonly=True) as game:
        assert [worlds_of(game, b.name) for b in game.branches()] == list(branched.values())


def test_lost_pages_and_pack_files_are_made_again_from_the_pack(branched, save, out):
    tamper(save, "DELETE FROM blobs")

    with pytest.raises(everwhen.SaveError, match="Give its folder with --pack"):
        everwhen.recover(save, out)
    assert everwhen.recover(save, out, PROVING_GROUND) == (951, [], [])
    with everwhen.open(out, readonly=True) as game:
        assert worlds_of(game, "twig") == branched["twig"]


def test_a_file_cut_short_keeps_its_beginning(game, save, out):
    game.bot(5000)
    events = list(game.events())
    game.close()
    save.write_bytes(save.read_bytes()[: save.stat().st_size * 2 // 3])

    result = everwhen.recover(save, out)

    assert result.lost == [("main", result.events, 5000, None)] and result.events > 2000
    with everwhen.open(out, readonly=True) as game:
        assert list(game.events()) == events[: result.events]


@pytest.mark.parametrize("place", [5, 16, 19, 21, 47])
def test_damage_to_the_files_header_loses_nothing(branched, save, out, place):
    data = bytearray(save.read_bytes())
    data[place] ^= 0x44
    save.write_bytes(data)

    assert everwhen.recover(save, out) == (951, [], [])


def test_a_lost_keyframe_row_loses_no_event(branched, save, out):
    tamper(save, "DELETE FROM keyframes WHERE id = 0")

    assert everwhen.recover(save, out) == (951, [], [])


def test_a_branch_whose_name_is_lost_does_not_take_anothers(branched, save, out):
    with everwhen.open(save) as game:
        game.rename_branch("main", "old")
        game.rename_branch("side", "main")
    tamper(save, "DELETE FROM branches WHERE id = 0")

    everwhen.recover(save, out)

    with everwhen.open(out, readonly=True) as game:
        assert [b[:2] for b in game.branches()][:2] == [("recovered-0", 600), ("main", 450)]
