from itertools import pairwise

import pytest

from domain.commands import Advance
from render import words
from render.ui.bar import TRACK
from render.ui.menus import Action
from replay.moment import Cursor
from replay.timeline import Timeline
from tests.render.rig import Rig, new_timeline
from tests.support.packs import drawn_files, tick_clock
from tests.support.saves import small_chapters, tamper


def advance(timeline, count):
    for _ in range(count):
        timeline.execute(Advance(250))


@pytest.fixture
def writer(tmp_path):
    files = drawn_files("@..", clock=tick_clock(30, 600))
    with small_chapters(), new_timeline(tmp_path / "game.everwhen", files) as timeline:
        advance(timeline, 10)
        yield timeline


@pytest.fixture
def viewer(writer):
    with Timeline(writer.path, readonly=True) as timeline:
        yield Rig(timeline)


def test_a_viewer_at_the_end_keeps_up_at_the_writers_pace(writer, viewer, read):
    times = []
    for _ in range(8):
        advance(writer, 1)
        for _ in range(5):
            viewer.run(50)
            times.append(viewer.playhead.moment.time_ms)
            assert not viewer.sight().in_past
    assert {b - a for a, b in pairwise(times[8:])} == {50}
    assert words.LIVE in read(viewer)
    advance(writer, 40)
    viewer.run(200)
    assert viewer.playhead.cursor == Cursor(writer.seq)


def test_pausing_lets_the_writer_go_on_and_end_catches_up(writer, viewer):
    advance(writer, 1)
    viewer.run(500)
    viewer.tap("space")
    advance(writer, 2)
    viewer.run(500)
    assert (viewer.playhead.cursor, viewer.sight().in_past) == (Cursor(11), True)
    viewer.tap("end")
    advance(writer, 1)
    viewer.run(500)
    assert viewer.playhead.cursor == Cursor(14)


@pytest.mark.parametrize(("keys", "ends"), [("", ("other", 6)), (",", ("main", 9))])
def test_only_a_viewer_at_the_end_follows_onto_a_new_branch(writer, viewer, keys, ends):
    viewer.tap(f"l {keys}")
    writer.branch("other", at=4)
    advance(writer, 2)
    viewer.run(200)
    assert (viewer.timeline.current_branch, viewer.playhead.cursor.seq) == ends
    writer.bookmark("here", 2)
    viewer.run(200)
    assert viewer.draw().box_of(Action("drag", text="other"))
    assert viewer.draw().box_of(Action("grab", 2))


def test_a_branch_renamed_and_then_deleted_under_the_viewer(writer, viewer, read):
    viewer.tap("l p ,")
    writer.branch("other", at=4)
    writer.rename_branch("main", "old")
    viewer.run(200)
    assert {words.REMARKS["renamed"][0], "old"} <= set(read(viewer))
    writer.delete_branch("old")
    viewer.tap(",")
    viewer.run(200)
    assert words.REMARKS["deleted"][0] in read(viewer)
    assert (viewer.timeline.current_branch, viewer.playhead.cursor) == ("other", Cursor(4))


def test_a_viewer_is_told_that_it_cannot_write(viewer):
    for keys in ("m", "b f2"):
        viewer.tap(keys)
        assert (viewer.menus.prompt, viewer.playhead.remark.kind) == (None, "readonly")


def test_a_damaged_stretch_is_named_and_the_rest_can_be_viewed(writer, read):
    advance(writer, 390)
    writer.close()
    tamper(writer.path, "DELETE FROM events WHERE (id & 65535) BETWEEN 190 AND 210")
    with Timeline(writer.path, readonly=True) as timeline:
        rig = Rig(timeline)
        rig.tap("l i")
        rig.controls.point(rig.pixel(TRACK))
        rig.draw()
        assert words.REMARKS["damaged"][0] in read(rig)
        rig.tap("mouse1")
        assert rig.playhead.cursor == Cursor(400)
        rig.tap("home " + "= " * 6 + "space")
        rig.run(6000)
        assert not rig.playhead.playing
        assert 100 < rig.playhead.cursor.seq < 190
        rig.tap("end")
        assert rig.playhead.cursor == Cursor(400)
