import attrs
import pytest

import everwhen
from domain import reduce
from everwhen.commands import Advance, Cancel, Move
from replay.moment import Cursor
from tests.support.saves import TICK, hashes, query


def test_every_moment_of_every_branch_is_what_the_reducer_made(branched, save):
    with everwhen.open(save, readonly=True) as game:
        for name, worlds in branched.items():
            assert [dict(game.at(seq, name).cells) for seq in range(len(worlds))] == worlds


def test_cells_cannot_be_changed(game):
    cells = game.at(0).cells

    with pytest.raises(TypeError):
        cells["time"] = None
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        cells["time"].ms = 5


def test_a_time_inside_an_advance_is_the_world_of_a_shorter_one(game):
    game.execute(Move(1, 0))
    game.execute(Advance(5000))
    inside = [game.at_time(ms) for ms in (50, 100, 2500, 60)]

    for moment in inside:
        game.branch(at=1, source="main")
        assert game.execute(Advance(moment.time_ms)).hash == moment.hash
        assert dict(game.world) == dict(moment.cells)
    assert [moment.cursor for moment in inside] == [(1, 50), (1, 100), (1, 2500), (1, 60)]
    with pytest.raises(everwhen.NotFound, match="0 to 5000 ms"):
        game.at_time(5001, "main")


def test_a_time_finds_the_last_event_that_was_over_by_then(branched, save):
    with everwhen.open(save, readonly=True) as game:
        for name, worlds in branched.items():
            last_at = {world["time"].ms: seq for seq, world in enumerate(worlds)}
            assert {ms: game.at_time(ms, name).seq for ms in last_at} == last_at


def test_a_cursor_moves_through_advances_and_over_waits(game):
    game.execute(Advance(100))
    game.execute({"type": "waitUntil", "time": 90_000})
    game.execute(Advance(100))

    assert game.moved(Cursor(0), 130) == Cursor(2, 30)
    assert game.moved(Cursor(2, 30), -40) == Cursor(0, 90)
    assert game.moved(Cursor(0, 5), -99) == Cursor(0)
    assert game.moved(Cursor(0), 999) == Cursor(3)


def test_a_request_id_counts_among_a_branchs_ancestors(game, save):
    game.execute(TICK)
    first = game.execute(Advance(7, request_id="once"))
    game.branch("after")
    game.close()

    with everwhen.open(save) as game:
        assert game.execute({"ms": 7, "requestId": "once", "type": "advance"}) == first
        with pytest.raises(everwhen.CommandError, match="used at event 2"):
            game.execute(Advance(8, request_id="once"))
        assert game.seq == 2
        game.branch("before", 1)
        assert game.execute(Advance(8, request_id="once")).time_ms == 48


def test_a_rule_that_raises_commits_nothing_and_play_goes_on(game, monkeypatch):
    def broken(draft, _):
        draft["time"] = None
        raise ZeroDivisionError

    monkeypatch.setitem(reduce.RULES, Cancel, broken)

    with pytest.raises(ZeroDivisionError):
        game.execute(Cancel())
    assert game.execute(TICK).seq == 1 and game.verify().ok


def test_every_legal_command_is_accepted(game):
    legal = game.legal_commands()

    assert {"move", "advance"} <= {command["type"] for command in legal}
    for command in legal:
        game.branch(at=0)
        assert game.execute(command).ok


@pytest.mark.parametrize("order", [("main", "side"), ("side", "main"), ("twig", "side")])
def test_deleting_a_branch_never_harms_another(branched, save, order):
    (kept,) = set(branched) - set(order)
    with everwhen.open(save) as game:
        game.switch(kept)
        for name in order:
            game.delete_branch(name)
            game.forget()
            for other in game.branches():
                worlds = [dict(game.at(seq, other.name).cells) for seq in range(other.head + 1)]
                assert worlds == branched[other.name]
            assert game.verify().ok
        assert game.branches() == [(kept, len(branched[kept]) - 1, None, 0)]
        assert [b.name for b in game.bookmarks()] == ["early", "leaf"][: 1 + (kept == "twig")]

    assert query(save, "SELECT count(*) FROM events") == [(len(branched[kept]),)]


def test_deleting_a_branch_frees_all_that_it_added(branched, save):
    tables = ("events", "keyframes", "blobs", "marks", "requests", "branches", "bookmarks")
    before = [query(save, f"SELECT * FROM {table}") for table in tables]

    with everwhen.open(save) as game:
        game.branch("doomed", 100)
        game.execute(TICK | {"requestId": "r"})
        game.bot(700, seed=9)
        game.bookmark("gone")
        game.switch("main")
        game.delete_branch("doomed")

    assert [query(save, f"SELECT * FROM {table}") for table in tables] == before


def test_a_hundred_branches_deep_each_keeps_its_own_past(game):
    for n in range(1, 101):
        game.execute(Advance(n))
        game.execute(Advance(1000))
        game.branch(f"b{n}", game.seq - 1)

    assert [event.time_ms for event in game.events()] == [n * (n + 1) // 2 for n in range(101)]
    assert hashes(game, "b50")[:-1] == hashes(game)[:52]
    assert game.verify() == (200, None, ())


@pytest.mark.parametrize("name", ["", " a", "a\nb", "x" * 101, "main", "\ud800", 5])
def test_a_bad_branch_name_is_refused(game, name):
    with pytest.raises(everwhen.EverwhenError):
        game.branch(name)
    assert len(game.branches()) == 1


def test_marks_are_the_events_with_key_facts(branched, save):
    with everwhen.open(save, readonly=True, branch="twig") as game:
        marks = game.marks()
        entered = {event.seq for event in game.log(facts=["scene.entered", "task.*"])}

        assert entered and entered <= {mark.seq for mark in marks}
        assert all(mark.fact in game.event(mark.seq).facts for mark in marks)


def test_an_event_can_be_given_by_a_bookmark_or_a_branch(branched, save):
    with everwhen.open(save) as game:
        assert game.at("leaf").hash == game.event("twig:350").hash == game.at(350, "twig").hash
        assert (game.info("leaf")["branch"], game.info("side")["seq"]) == ("twig", 450)
        game.branch("from-leaf", "leaf")
        assert game.branches()[-1] == ("from-leaf", 350, "twig", 350)
        assert game.info("early")["branch"] == "from-leaf"
