import pytest

from domain.commands import Advance, Move
from domain.space.cells import PLAYER
from render import words
from render.previews import Previews
from render.track import family_order
from render.ui.bar import TRACK
from render.ui.lanes import RULER
from render.ui.menus import Action
from render.view import FOLLOW
from replay.echoes import MOST_ECHOES, Echoes
from replay.moment import Cursor
from tests.support.packs import drawn_files, tick_clock

CLOCK = tick_clock(30, 600)


def walk(timeline, steps, way=(1, 0)):
    for _ in range(steps):
        timeline.execute(Move(*way))
        timeline.execute(Advance(200))


@pytest.fixture
def rig(start):
    """Main walks 20 steps to the right. `down` parts after 5 of them, and goes 3 steps down."""
    rig = start(drawn_files(" ".join(["@" + "." * 24, *["." * 25] * 4]), clock=CLOCK))
    walk(rig.timeline, 20)
    rig.timeline.branch("down", at=10)
    walk(rig.timeline, 3, (0, 1))
    rig.playhead.go("main", Cursor(40))
    rig.draw()
    return rig


def lane(name):
    return Action("drag", text=name)


def lanes_shown(rig):
    return [a.text for _, a in rig.draw().regions if a and a.name == "drag" and a.text]


def drag(rig, button, start, end):
    rig.controls.point(start)
    rig.controls.key_down(button)
    rig.controls.point(end)
    rig.controls.key_up(button)


def test_dragging_in_a_lane_goes_to_that_branch_and_stops_at_its_end(rig):
    rig.tap("l")
    drag(rig, "mouse1", rig.pixel(lane("down"), 0.2), rig.pixel(lane("main"), 0.3125))
    assert (rig.timeline.current_branch, rig.playhead.cursor.seq) == ("down", 12)
    rig.click(lane("down"))
    assert rig.playhead.cursor == Cursor(16)


def test_the_wheel_zooms_about_the_mouse_and_the_range_pans_within_the_history(rig):
    rig.tap("l")
    zoom = rig.menus.zoom
    rig.controls.point(rig.pixel(lane("main"), 0.25))
    rig.tap("wheel_up wheel_up")
    assert zoom.length < 20
    assert zoom.first + zoom.length / 4 == pytest.approx(10)
    first = zoom.first
    drag(rig, "mouse1", rig.pixel(RULER, 0.6), rig.pixel(RULER, 0.1))
    assert zoom.first == pytest.approx(first + zoom.length / 2)
    rig.tap("' " * 30)
    assert zoom.first + zoom.length == pytest.approx(40)
    rig.tap("home")
    assert zoom.first == 0
    rig.tap("u " * 5)
    assert (zoom.first, zoom.length, rig.menus.view) == (0, 40, FOLLOW)


def test_zooming_in_on_the_bar_opens_the_lanes_at_the_playhead(rig):
    rig.controls.point(rig.pixel(TRACK, 0.1))
    rig.tap("wheel_up")
    assert (rig.menus.lanes, rig.menus.zoom.first, rig.menus.zoom.length) == (True, 15, 25)


def test_a_hundred_lanes_scroll_and_a_resting_frame_reads_no_marks(rig, monkeypatch):
    for number in range(98):
        rig.timeline.branch(f"try {number}", number % 7, "main" if number % 7 else None)
    rig.tap("end l")
    assert "try 97" in lanes_shown(rig)
    rig.controls.point(rig.pixel(Action("switch", text="try 97")))
    seen = set()
    for key in ["wheel_down"] * 100 + ["wheel_up"] * 100:
        rig.controls.key_down(key)
        rig.controls.key_up(key)
        seen.update(lanes_shown(rig))
    assert len(seen) == 100
    order = [branch.name for branch in family_order(rig.timeline)]
    parents = ((b.parent, b.name) for b in rig.timeline.branches() if b.parent)
    assert all(order.index(parent) < order.index(name) for parent, name in parents)
    monkeypatch.setattr(rig.timeline.store, "marks", None)
    monkeypatch.setattr(rig.timeline.store, "bookmarks", None)
    rig.draw()


def test_hovering_previews_a_moment_and_dragging_does_not(rig, read):
    painted = []
    rig.controls.point(rig.pixel(TRACK, 0.5))
    assert "Event 20" in read(rig)
    rig.lookout.previews.develop(lambda frame, _: painted.append(frame.player.x))
    rig.controls.key_down("mouse1")
    rig.draw()
    rig.lookout.previews.develop(lambda frame, _: painted.append(frame.player.x))
    assert painted == [10.5]


def test_a_slow_preview_waits_for_the_mouse_to_rest_and_is_painted_once(rig):
    previews, calls = Previews(rig.timeline), []

    def paint(frame, unhurried):
        calls.append(unhurried)
        return "picture" if unhurried else None

    for seq in (1, 2, 3, 4, 4, 4, 4, 4):
        picture = previews.look("main", seq).picture
        previews.develop(paint)
    assert (calls, picture) == ([False] * 5 + [True], "picture")


def test_a_bookmark_is_named_drawn_and_led_to(rig, read):
    rig.tap(", , , m")
    rig.type("12")
    rig.tap("enter")
    assert "could be taken" in " ".join(read(rig))
    rig.tap("backspace backspace")
    rig.type("was sad")
    rig.tap("enter home ]")
    assert [tuple(b) for b in rig.timeline.bookmarks()] == [("was sad", "main", 37)]
    assert (rig.playhead.cursor, len(rig.timeline.branches())) == (Cursor(37), 2)
    rig.controls.point(rig.pixel(Action("grab", 37)))
    assert words.BOOKMARK in read(rig)


def test_a_branch_is_renamed_and_is_deleted_only_once_that_is_confirmed(rig, read):
    def names():
        return [branch.name for branch in rig.timeline.branches()]

    rig.tap("b delete")
    assert words.REMARKS["current"][0] in read(rig)
    rig.tap("s f2")
    rig.type("hill")
    rig.tap("enter delete escape")
    assert names() == ["main", "downhill"]
    rig.click(Action("delete", text="downhill"))
    rig.click(Action("submit"))
    assert names() == ["main"]


def test_a_field_leads_back_through_its_changes_and_stands_out_at_each(rig, read):
    rig.controls.pick = lambda _: ""
    rig.controls.point((640, 300))
    rig.tap("mouse1 ,")
    assert "[19, 0]" in read(rig)
    for seq in (38, 36):
        rig.click(Action("blame", text="tile"))
        assert rig.playhead.cursor == Cursor(seq)
    rows = rig.lookout.inspection.cell(rig.playhead.moment, PLAYER)
    assert {row.label for row in rows if row.tone == "changed"} == {"x", "motion", "tile"}
    assert {"advance", "movement.completed", "[17, 0] → [18, 0]"} <= set(read(rig))
    rig.click(Action("blame", text="scene"))
    assert (rig.playhead.cursor, rig.playhead.remark.kind) == (Cursor(36), "unchanged")


def test_escape_closes_the_inspector_before_it_leaves_a_conversation(start):
    rig = start()
    rig.tap("e i escape")
    assert (rig.menus.inspector.open, bool(rig.sight().frame.conversation)) == (False, True)


def test_a_refusal_and_a_portal_are_shown(start, read):
    rig = start()
    rig.tap("w a a a a a")
    rig.run(500)
    refused = next(event for event in rig.timeline.events() if not event.ok)
    rig.playhead.seek(Cursor(refused.seq))
    rig.controls.do(Action("entity", text=next(iter(rig.sight().frame.locked))))
    assert {words.REFUSAL, refused.code, "locked", "true"} <= set(read(rig))


def test_twenty_thousand_cells_are_searched_and_the_list_follows_the_cursor(start, read):
    rig = start(drawn_files("@....", clock=CLOCK, vars={f"v{n}": False for n in range(20_000)}))
    rig.tap("/")
    rig.type("VAR 19998")
    assert [line for line in read(rig) if line.startswith("var/")] == ["var/v19998"]
    rig.tap("enter")
    assert (rig.menus.inspector.key, rig.timeline.seq) == ("var/v19998", 0)
    rig.timeline.execute({"type": "steer", "dx": 1, "dy": 0})
    keys = rig.lookout.inspection.keys
    assert [list(keys(rig.timeline.at(n), "steer")) for n in (1, 0)] == [["steering"], []]


def test_a_pinned_moment_is_compared_across_branches(rig, read):
    rig.tap("p tab")
    assert {"Compared with main, event 40", "[20, 0] → [5, 3]"} <= set(read(rig))


def test_find_goes_to_the_event_or_says_why_not(rig, read):
    rig.tap("f")
    rig.type('{"cell": "actor/player", "field": "tile.0", "equals": 7')
    rig.tap("enter")
    assert "Bad condition" in " ".join(read(rig))
    rig.type("}")
    rig.tap("enter")
    assert (rig.playhead.cursor, rig.menus.prompt) == (Cursor(14), None)


def test_the_camera_moves_by_mouse_and_keys_and_the_player_does_not(rig):
    drag(rig, "mouse3", (600, 300), (540, 330))
    drag(rig, "mouse2", (600, 300), (570, 300))
    rig.tap("wheel_up")
    view = rig.menus.view
    assert min(view.yaw, view.pitch, view.pan_x, view.zoom) > 0
    rig.controls.key_down("control")
    rig.tap("a a - s")
    assert (rig.menus.view.yaw, rig.menus.view.pitch, rig.menus.view.zoom) == (0, 0, 0)
    rig.controls.key_up("control")
    rig.tap("c")
    assert (rig.menus.view, rig.timeline.seq, rig.playhead.speed) == (FOLLOW, 40, 1)


def test_an_echo_walks_only_between_the_fork_and_its_branchs_end(rig):
    def tiles(seq, branch):
        echoes = Echoes(rig.timeline).at(rig.timeline.at(seq, branch), branch)
        return {echo.branch: echo.player.tile for echo in echoes}

    assert [tiles(seq, "main") for seq in (10, 14, 18)] == [{}, {"down": (5, 2)}, {}]
    assert tiles(16, "down") == {"main": (8, 0)}


def test_the_latest_forks_are_echoed_and_only_in_the_same_scene(start):
    timeline = start(drawn_files("@A 2A", "B1", clock=CLOCK)).timeline
    for _ in range(9):
        timeline.execute(Advance(100))
    for at in (5, 1, 4, 2, 3):
        timeline.branch(f"at {at}", at, "main")
        walk(timeline, at == 4)
        timeline.execute(Advance(2000))
    echoes = Echoes(timeline).at(timeline.at(branch="main"), "main")
    assert (MOST_ECHOES, [echo.branch for echo in echoes]) == (3, ["at 5", "at 3"])


def test_after_branching_in_play_the_former_self_walks_on(rig, read):
    rig.playhead.seek(Cursor(20))
    rig.tap("s")
    rig.run(1000)
    (ghost,) = rig.lookout.echoes(*rig.lookout.framed(rig.playhead.moment), None)
    assert (ghost.x, ghost.y) == (15.5, 0.5)
    rig.anchors = {ghost.key: (0, 0)}
    assert "main" in read(rig)
