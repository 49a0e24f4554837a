from contextlib import ExitStack
from itertools import count

import pytest

from domain import reduce as rules
from domain.commands import Advance, Choose, Interact, Move, Steer, WaitUntil
from domain.space.cells import PLAYER, STEERING
from domain.story.cells import DIALOGUE
from domain.world import Refusal
from render.town.deeds import do_deed
from replay.holding import BEAT_MS
from replay.moment import Cursor
from replay.playhead import LONGEST_FRAME_MS, Playhead
from replay.timeline import Timeline
from replay.transport import REMARK_MS, RETRY_MS
from storage.errors import WriteFailed
from tests.render.rig import commands, new_timeline
from tests.support.packs import TRAVEL, choice, drawn_files, route, talk, tick_clock, var_is

LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
HALL = "@" + "." * 39 + " .a" + "." * 38
CLOCK = tick_clock(30, 600)
FRAMES = (4, 20, 50, 200, 500)
STEP = {"type": "move", "dx": 1, "dy": 0}
HOLD = {"type": "steer", "dx": 1, "dy": 0}
LET_GO = {"type": "steer", "dx": 0, "dy": 0}


@pytest.fixture
def start(tmp_path):
    numbers = count()
    with ExitStack() as stack:

        def start(*rooms, clock=CLOCK, **keys):
            files = drawn_files(*(rooms or [HALL]), **keys, **({"clock": clock} if clock else {}))
            timeline = new_timeline(tmp_path / f"{next(numbers)}.everwhen", files)
            return Playhead(stack.enter_context(timeline))

        yield start


@pytest.fixture
def walked(start):
    """Four seconds of play: 25 steps to the right."""
    head = start()
    for _ in range(25):
        tap(head, RIGHT)
    run(head, 4000)
    return head


def run(head, ms, frame=20, **keys):
    for _ in range(ms // frame):
        head.tick(frame, **keys)


def tap(head, direction):
    head.press(direction)
    head.release(direction)


def tile(head):
    return head.moment.cells[PLAYER].tile


def test_time_stands_still_until_the_first_input(start):
    head = start()
    run(head, 1000)
    assert (head.moment.time_ms, head.timeline.seq, head.playing) == (0, 0, False)
    head.touch()
    run(head, 100)
    assert (head.moment.time_ms, head.timeline.seq) == (100, 0)


@pytest.mark.parametrize("frame", [1, 7, 16, 33, 200, 499])
def test_time_is_committed_at_exact_marks(start, frame):
    head = start()
    head.touch()
    run(head, 2000 + frame, frame)
    assert [event.time_ms for event in head.timeline.events(1, 8)] == [*range(250, 2001, 250)]
    assert head.moment.offset_ms < 250


def test_the_same_taps_make_the_same_events_at_any_frame_rate(start):
    def events(frame):
        head = start()
        for direction in (RIGHT, RIGHT, DOWN, UP, UP):
            tap(head, direction)
        run(head, 2000, frame)
        return [(event.command, event.hash) for event in head.timeline.events()]

    first, *others = map(events, FRAMES)
    assert len(first) > 13
    assert all(other == first for other in others)


@pytest.mark.parametrize("frame", FRAMES)
def test_a_held_key_is_a_command_only_when_it_changes(start, frame):
    head = start()
    head.press(RIGHT)
    run(head, 2000, frame)
    head.sprint = True
    run(head, 1000, frame)
    head.release(RIGHT)
    run(head, 1000, frame)
    assert commands(head.timeline) == [STEP, HOLD, HOLD | {"sprint": True}, LET_GO]
    assert tile(head)[0] > 20


def test_a_held_key_walks_without_a_hitch(start):
    head = start()
    head.press(RIGHT)
    run(head, 1600, 16)
    assert tile(head) == (10, 0)


@pytest.mark.parametrize(("frame", "frames_down"), [(200, 0), (200, 1), (500, 1), (16, 7)])
@pytest.mark.parametrize("sprint", [False, True])
def test_a_tap_is_one_step(start, frame, frames_down, sprint):
    head = start()
    head.sprint = sprint
    head.press(RIGHT)
    run(head, frame * frames_down, frame)
    head.release(RIGHT)
    run(head, 2000, frame)
    assert tile(head) == (1, 0)


def test_the_newest_held_key_wins_and_the_older_resumes(start):
    head = start("@" + " ".join(["." * 20] * 10))
    head.press(RIGHT)
    run(head, 300)
    head.press(DOWN)
    run(head, 480)
    head.release(DOWN)
    run(head, 340)
    assert tile(head) == (4, 3)


def test_talk_waits_for_the_landing_and_drops_later_taps(start):
    head = start()
    tap(head, RIGHT)
    run(head, 40)
    do_deed(head)
    tap(head, RIGHT)
    run(head, 1000)
    assert commands(head.timeline) == [STEP, {"type": "interact", "target": "a"}]


def test_a_held_key_walks_on_after_a_portal_and_a_beat(start):
    head = start("@..A", "1" + "." * 20)
    head.press(RIGHT)
    run(head, 320 + BEAT_MS - 20)
    assert head.moment.cells[PLAYER].scene == "room1"
    assert (tile(head), head.moment.cells[PLAYER].motion) == ((0, 0), None)
    run(head, 200)
    assert tile(head) == (1, 0)


def test_a_held_key_walks_on_after_a_wait(start):
    head = start()
    head.press(RIGHT)
    run(head, 400)
    head.act(WaitUntil(64800 + 3600))
    run(head, 440)
    assert [c["type"] for c in commands(head.timeline)][-2:] == ["waitUntil", "steer"]
    assert tile(head) == (5, 0)


def test_leaning_on_a_locked_door_is_reported_once(start):
    locked = talk(choice("go", TRAVEL, when=var_is("flag")))
    head = start("@..A", "1.", interactions={"A": locked})
    head.press(RIGHT)
    run(head, 3000)
    facts = [fact.event for event in head.timeline.events() for fact in event.facts]
    assert facts.count("portal.refused") == 1


def test_a_stored_direction_is_let_go_but_not_before_time_runs(start):
    timeline = start().timeline
    stored = timeline.execute(Steer(1, 0))
    head = Playhead(timeline)
    run(head, 500)
    assert timeline.event() == stored
    head.touch()
    run(head, 1000)
    assert (tile(head), STEERING in head.moment.cells) == ((1, 0), False)


@pytest.mark.parametrize("stop", ["pause", "suspend"])
def test_stopping_commits_the_time_run_ahead(start, stop):
    head = start()
    head.touch()
    run(head, 100)
    if stop == "pause":
        head.pause()
    run(head, 1000, suspended=stop == "suspend")
    assert head.moment.time_ms == head.timeline.event().time_ms == 100


@pytest.mark.parametrize("frame", [20, 300])
def test_time_stops_for_an_idle_player_but_not_for_a_held_key(start, frame):
    head = start(clock=tick_clock(30, 600, idlePauseSeconds=2))
    head.touch()
    run(head, 6000, frame)
    assert head.moment.time_ms == head.timeline.event().time_ms == 2000
    head.press(RIGHT)
    run(head, 6000, frame)
    assert head.moment.time_ms == 8000


def test_with_no_clock_time_runs_only_while_someone_moves(start):
    stroll = talk(choice("go", route("a", [2, 1], [3, 1])))
    head = start(clock=None, interactions={"a": stroll})
    tap(head, RIGHT)
    run(head, 1000)
    assert head.timeline.event().time_ms == 160
    do_deed(head)
    head.act(Choose("go"))
    run(head, 1000)
    assert 480 <= head.moment.time_ms < 500


def test_a_stall_does_not_burn_life(start):
    head = start()
    head.touch()
    head.tick(3_600_000)
    assert head.moment.time_ms == LONGEST_FRAME_MS


def test_reopening_resumes_exactly(start):
    head = start()
    tap(head, RIGHT)
    do_deed(head)
    run(head, 340)
    shown = head.moment.hash
    head.commit()
    head.timeline.close()
    with Timeline(head.timeline.path) as timeline:
        again = Playhead(timeline)
        run(again, 1000)
        assert (again.moment.hash, again.moment.cells[DIALOGUE].entity) == (shown, "a")


def test_rewinding_is_smooth_speeds_up_and_writes_nothing(walked):
    last, times = walked.timeline.event(), []
    walked.hold_rewind(True)
    for _ in range(50):
        walked.tick(20)
        times.append(walked.moment.time_ms)
    walked.hold_rewind(False)
    run(walked, 500)
    assert 0 < times[0] - times[1] < times[-2] - times[-1] < 60
    assert walked.moment.hash == walked.timeline.at_time(times[-1]).hash
    assert walked.timeline.event() == last


def test_rewinding_stops_at_the_start(walked):
    walked.hold_rewind(True)
    run(walked, 60_000, 500)
    assert (walked.cursor, walked.rate) == (Cursor(0), -64)


def test_stepping_by_event(walked):
    last = walked.timeline.seq
    walked.step(-1)
    assert (walked.cursor, walked.live) == (Cursor(last - 1), False)
    walked.seek(Cursor(1, 50))
    walked.step(-1)
    assert walked.cursor == Cursor(1)
    for events, seq in ((1, 2), (-9, 0), (last + 5, last)):
        walked.step(events)
        assert walked.cursor == Cursor(seq)
    assert walked.live


def test_jumping_between_marks_however_far_apart(start):
    timeline = start("@A 2.", "B1").timeline
    marked = []
    with timeline.batch():
        for move in (Move(1, 0), Move(-1, 0)):
            for _ in range(600):
                timeline.execute(Advance(1))
            marked.append(timeline.execute(move).seq)
        timeline.execute(Advance(1))
    head, visited = Playhead(timeline), []
    for way in (-1, -1, -1, 1, 1, 1):
        head.to_mark(way)
        visited.append(head.cursor.seq)
    assert visited == [marked[1], marked[0], 0, *marked, timeline.seq]


@pytest.mark.parametrize(("notches", "covered"), [(-99, 10), (0, 100), (4, 1600)])
@pytest.mark.parametrize("way", [1, -1])
def test_the_past_plays_either_way_at_any_speed(walked, notches, covered, way):
    walked.seek(walked.timeline.cursor_at_time(2000))
    walked.change_speed(notches)
    walked.play(backwards=way < 0)
    run(walked, 100, 4)
    assert walked.moment.time_ms == pytest.approx(2000 + way * covered, abs=1)


def test_playing_slowly_backwards_leaves_the_present(walked):
    walked.change_speed(-99)
    walked.play(backwards=True)
    run(walked, 1000, 4)
    assert walked.moment.time_ms == pytest.approx(3900, abs=1)


def test_reaching_the_end_goes_live_at_the_usual_speed(walked):
    walked.seek(Cursor(0))
    walked.change_speed(99)
    walked.play()
    run(walked, 100, 100)
    run(walked, 500)
    assert (walked.live, walked.timeline.event().time_ms) == (True, 4500)


def test_acting_in_the_past_branches_at_the_very_moment(walked):
    timeline = walked.timeline
    old = list(timeline.events())
    walked.seek(timeline.cursor_at_time(555))
    seen, fork = walked.moment.hash, walked.cursor.seq
    tap(walked, DOWN)
    assert walked.remark == ("branched", "main")
    run(walked, REMARK_MS)
    assert timeline.branches()[1][2:] == ("main", fork)
    assert timeline.at_time(555).hash == seen
    assert (tile(walked), walked.live, walked.remark) == ((4, 1), True, None)
    assert list(timeline.events(branch="main")) == old


def test_a_branch_does_not_inherit_a_held_key(start):
    head = start()
    head.press(RIGHT)
    run(head, 2000)
    head.release(RIGHT)
    head.seek(head.timeline.cursor_at_time(555))
    tap(head, DOWN)
    run(head, 1000)
    assert tile(head) == (4, 1)


def test_what_would_come_to_nothing_starts_no_branch(walked):
    walked.seek(walked.timeline.cursor_at_time(555))
    before = walked.cursor, walked.timeline.branches()
    do_deed(walked)
    walked.press(UP)
    run(walked, 1000)
    assert (walked.cursor, walked.timeline.branches()) == before
    assert walked.remark == ("refused", Refusal("blocked", "The way is blocked."))


def test_switching_branch_keeps_the_time_where_it_can(walked):
    walked.seek(walked.timeline.cursor_at_time(555))
    tap(walked, DOWN)
    run(walked, 1000)
    walked.switch("main")
    assert (walked.moment.time_ms, tile(walked), walked.live) == (1555, (9, 0), False)
    walked.seek(None)
    walked.switch("branch-2")
    assert (walked.moment.time_ms, tile(walked), walked.live) == (1555, (4, 1), True)


def test_a_glance_at_a_shorter_branch_leads_back_to_the_present(walked):
    walked.seek(walked.timeline.cursor_at_time(555))
    tap(walked, DOWN)
    run(walked, 6000)
    walked.switch("main")
    walked.switch("branch-2")
    assert (walked.moment.time_ms, walked.live) == (6555, True)

    walked.switch("main")
    walked.seek(walked.timeline.cursor_at_time(2000))
    walked.switch("branch-2")
    assert (walked.moment.time_ms, walked.live) == (2000, False)


def test_a_viewer_starts_paused_never_writes_and_plays_again_from_the_start(walked):
    with Timeline(walked.timeline.path, readonly=True) as timeline:
        assert Playhead(timeline, 3).cursor == Cursor(3)
        viewer = Playhead(timeline)
        tap(viewer, LEFT)
        run(viewer, 100)
        assert (viewer.moment.time_ms, viewer.remark.kind) == (4000, "readonly")
        viewer.play()
        run(viewer, 100)
        assert viewer.moment.time_ms == 100
        run(viewer, 5000)
        assert (viewer.moment.time_ms, viewer.playing) == (4000, False)


def fill_disk(monkeypatch, timeline):
    def refuse():
        raise WriteFailed("The disk is full.")

    monkeypatch.setattr(type(timeline.store), "commit", lambda _: refuse())


def test_a_full_disk_stops_time_until_a_write_works(start, monkeypatch):
    head = start()
    head.touch()
    run(head, 300)
    fill_disk(monkeypatch, head.timeline)
    run(head, 3000)
    tap(head, RIGHT)
    assert "The disk is full." in head.trouble
    assert (head.moment.time_ms, head.timeline.event().time_ms) == (500, 250)
    monkeypatch.undo()
    run(head, RETRY_MS + 500)
    assert (head.trouble, tile(head)) == (None, (0, 0))
    assert head.timeline.event().time_ms > 500


def test_with_a_full_disk_the_past_can_be_seen_but_not_branched(walked, monkeypatch):
    run(walked, 100)
    fill_disk(monkeypatch, walked.timeline)
    walked.seek(Cursor(0))
    tap(walked, RIGHT)
    assert (walked.cursor, len(walked.timeline.branches())) == (Cursor(0), 1)
    assert walked.trouble
    monkeypatch.undo()
    tap(walked, RIGHT)
    assert (walked.trouble, len(walked.timeline.branches())) == (None, 2)


def broken(*_):
    raise ZeroDivisionError("planted")


def test_a_broken_rule_is_shown_and_logged_and_play_goes_on(start, monkeypatch, caplog):
    monkeypatch.setitem(rules.RULES, Interact, broken)
    head = start()
    tap(head, RIGHT)
    do_deed(head)
    run(head, 1000)
    assert head.remark == ("fault", "ZeroDivisionError: planted")
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    tap(head, RIGHT)
    run(head, 200)
    assert tile(head) == (2, 0)


def test_a_step_that_cannot_land_does_not_trap_the_player(start, monkeypatch, caplog):
    head = start()
    tap(head, RIGHT)
    monkeypatch.setattr("domain.clock.agenda.land", lambda draft: draft[PLAYER].motion and broken())
    run(head, 1000)
    assert (head.moment.cells[PLAYER].motion, len(caplog.records)) == (None, 1)
