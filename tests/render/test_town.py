import pytest

from domain.people.cells import CHORE, PRACTICE, score_key
from domain.space.cells import SEATED, actor_key
from domain.space.grid import distance
from domain.story.cells import CUTSCENE, DIALOGUE
from domain.things.cells import ground_key
from render.town.cinema import cinema
from render.ui.bar import TRACK
from render.ui.menus import Action
from tests.render.rig import Rig, commands
from tests.support.packs import drawn_files, tick_clock


def until(rig, condition):
    for _ in range(1000):
        if condition():
            return
        rig.playhead.touch()
        rig.controls.tick(50)
    pytest.fail("It never happened")


def cover_is(rig, state):
    return lambda: any(k.startswith("cover/") and c.state == state for k, c in rig.cells.items())


@pytest.fixture
def lesson(town):
    """Its notes are left, right and up, at 800, 1000 and 1400 ms."""
    town.console("teleport bard")
    town.tap("e 1")
    return town


def test_the_opening_runs_by_itself_with_the_hud_hidden(opening, read):
    opening.run(500)
    assert set(read(opening)) == {"Market Town", "Overture", "Esc", "Skip"}
    opening.run(600)
    assert {"Grocer", "You there!"} <= set(read(opening))
    opening.run(400)
    assert "What will it be?" in read(opening)


def test_a_save_reopened_in_a_cutscene_waits_for_input(opening):
    opening.run(500)
    again = Rig(opening.timeline)
    again.run(500)
    assert again.playhead.moment.time_ms == 500


def test_a_cutscene_is_a_function_of_the_time(opening):
    def seen():
        return cinema(opening.playhead.moment.content, opening.cells)

    forwards = {}
    for ms in range(0, 1500, 50):
        forwards[ms] = seen()
        opening.controls.tick(50)
    assert [forwards[ms].cover for ms in (0, 100, 250, 400)] == [1, 1, 0.5, 0]
    assert [forwards[ms].letterbox for ms in (0, 250, 500)] == [0, 0.5, 1]
    for ms in reversed(forwards):
        opening.playhead.seek(opening.timeline.cursor_at_time(ms))
        assert seen() == forwards[ms]
    assert opening.draw().box_of(TRACK)


def test_in_a_cutscene_walking_does_nothing_and_a_click_skips(opening):
    opening.controls.key_down("d")
    opening.run(400)
    opening.click(Action("skip"))
    assert commands(opening.timeline) == [{"type": "skip"}]
    assert CUTSCENE not in opening.cells


@pytest.mark.parametrize("watched_ms", [500, 3000])
def test_skipping_in_the_past_goes_to_the_recorded_end_and_starts_no_branch(opening, watched_ms):
    opening.run(watched_ms)
    opening.tap("escape")
    opening.run(1000)
    opening.playhead.seek(opening.timeline.cursor_at_time(300))
    head, length = opening.timeline.seq, opening.playhead.moment.content.cutscenes["arrival"].ms
    opening.tap("escape")
    assert CUTSCENE not in opening.cells
    assert (opening.playhead.moment.time_ms, opening.playhead.paused) == (length, True)
    assert (len(opening.timeline.branches()), opening.timeline.seq) == (1, head)


def test_skipping_in_the_past_of_an_unfinished_cutscene_goes_to_the_present(opening):
    opening.run(750)
    opening.playhead.seek(opening.timeline.cursor_at_time(300))
    opening.tap("escape")
    assert opening.playhead.live
    assert (len(opening.timeline.branches()), commands(opening.timeline)) == (1, [])


def test_the_speaker_keeps_a_name_tag(opening):
    opening.anchors = {"grocer": (0.0, 0.5)}
    opening.tap("escape")
    assert opening.draw().box_of(Action("entity", text="grocer"))


def test_a_key_held_into_a_cutscene_is_not_refused_over_and_over(town):
    town.console("cutscene storm")
    town.playhead.press((1, 0))
    town.run(500)
    assert [command["type"] for command in commands(town.timeline)][-2:] == ["playCutscene", "move"]


def test_time_never_idles_in_a_cutscene(start):
    files = drawn_files("@.", clock=tick_clock(30, 600) | {"idlePauseSeconds": 1})
    files["stories/story.json"]["cutscenes"] = [
        {"id": "a", "opening": True, "ms": 4000, "cues": []}
    ]
    rig = start(files)
    rig.run(9000)
    assert 4000 < rig.playhead.moment.time_ms <= 5000


def test_notes_are_struck_when_the_keys_went_down_however_long_the_frame(lesson, read):
    lesson.controls.keys_timed = True
    assert {"Scales", "4"} <= set(read(lesson))
    lesson.controls.tick(500)
    lesson.tap("a")
    lesson.controls.tick(500, presses=[("a", 310), ("arrow_right", 480)])
    assert "Hits 2  ·  Missed 0  ·  Strays 0" in read(lesson)
    lesson.controls.tick(500, presses=[("w", 400)])
    lesson.run(250)
    assert {"Lesson passed", "Scales  ·  100%"} <= set(read(lesson))
    lesson.tap("e")
    assert "Lesson: Scales  ·  fee 1m  ·  best 100%" in read(lesson)
    lesson.tap("escape k")
    assert {"Scales", "100%"} <= set(read(lesson))


def test_misses_and_strays_show_and_a_lesson_can_be_given_up(lesson, read):
    lesson.tap("s")
    lesson.run(1000)
    lesson.click(Action("note", text="right"))
    assert "Hits 1  ·  Missed 1  ·  Strays 1" in read(lesson)
    lesson.tap("escape")
    assert (PRACTICE in lesson.cells, "Lesson failed" in read(lesson)) == (False, True)
    assert not lesson.cells[score_key("bard", "scales")].passed


@pytest.mark.parametrize("key", ["e", "s"])
def test_sitting_and_standing(town, read, key):
    town.console("teleport bench")
    assert "Sit" in labels(town, read)
    town.tap("e")
    assert (SEATED in town.cells, "Stand up" in labels(town, read)) == (True, True)
    town.tap(key)
    assert SEATED not in town.cells


def test_picking_up_comes_after_whoever_is_ahead(town, read):
    town.tap("s")
    town.console("teleport street 4 2", "give hat")
    town.tap("q delete q")
    assert "Pick up: Hat" in labels(town, read)
    town.tap("d e")
    assert town.cells[DIALOGUE].entity == "grocer"
    town.tap("escape")
    town.console("teleport street 4 1")
    labels(town, read)
    town.click(Action("talk"))
    assert ground_key("street") not in town.cells


def test_orders_and_songs_are_bubbles_and_a_table_is_cleared(town, read):
    town.console("teleport tavern 3 4")
    until(town, cover_is(town, "ordered"))
    assert {"Soup, please!", "Pie, please!"} & set(labels(town, read, crowd=True))
    until(town, lambda: {"A Reel", "and round again."} <= set(labels(town, read, crowd=True)))
    until(town, lambda: "Clear the table" in labels(town, read))
    town.tap("e")
    assert (CHORE in town.cells, "Clearing the table" in labels(town, read)) == (True, True)
    town.run(650)
    assert ("Table cleared" in read(town), "Life earned" in read(town)) == (True, False)


@pytest.mark.parametrize("delay", [0, 50, 100])
def test_someone_who_walks_past_is_caught_up_with(town, delay):
    def ida():
        return town.cells[actor_key("ida")]

    town.console("teleport street 4 3")
    until(town, lambda: ida().motion)
    town.run(delay)
    assert distance(ida().tile, town.player.tile) > 1
    town.tap("e")
    town.run(1000)
    assert town.cells[DIALOGUE].entity == "ida"
    assert all(event.ok for event in town.timeline.events())


def labels(rig, read, crowd=False):
    """The text on screen, with the player and perhaps all others in view."""
    ids = [figure.entity.id for figure in rig.sight().frame.figures] if crowd else []
    rig.anchors = {
        id_: (n % 5 * 0.3 - 0.6, n // 5 * 0.35 - 0.4) for n, id_ in enumerate(["", *ids])
    }
    return read(rig)
