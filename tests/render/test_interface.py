from itertools import combinations, pairwise
from random import Random

import pytest

from domain.commands import Advance, Cancel, Move
from render import words
from render.keymap import GROUPS, Keymap
from render.notices import SHOWN_COMMANDS, SHOWN_MS
from render.ui import fonts, shapes
from render.ui.bar import TRACK
from render.ui.canvas import Box, Canvas
from render.ui.labels import draw_labels
from render.ui.menus import CLUES, ITEMS, Action
from replay.moment import Cursor
from tests.render.rig import Rig, commands
from tests.support.packs import choice, drawn_files, talk, tick_clock

SIZES = [(640, 360), (800, 900), (1280, 720), (1920, 1080)]
SPEECH = [f"w{number}" for number in range(800)]


def talker(*choices, text="Hello."):
    interactions = {"a": talk(*choices, text=text)}
    return drawn_files("@a ..", interactions=interactions, clock=tick_clock(30, 600))


def last_command(rig):
    return commands(rig.timeline)[-1]


@pytest.mark.parametrize("keys", ["2", "arrow_down enter", "s s w e", "w w w w e"])
def test_choosing_by_keyboard(start, keys):
    rig = start()
    rig.tap(f"e {keys}")
    assert last_command(rig)["choice"] == "unlock"


def test_hovering_selects_and_clicking_chooses(start):
    rig = start()
    rig.tap("e")
    rig.controls.point(rig.pixel(Action("choose", 1)))
    rig.tap("enter e")
    rig.click(Action("choose", 0))
    assert [c["choice"] for c in commands(rig.timeline) if "choice" in c] == ["unlock", "work"]


@pytest.mark.parametrize("keys", ["escape", "9 w enter"])
def test_leaving_a_conversation(start, keys):
    rig = start()
    rig.tap(f"e {keys}")
    assert [command["type"] for command in commands(rig.timeline)] == ["interact", "closeDialogue"]


def test_the_repeats_of_a_held_key_neither_walk_nor_choose(start):
    rig = start()
    for key in ("w", "w", "e", "e", "w", "e"):
        rig.controls.key_down(key)
    assert [command["type"] for command in commands(rig.timeline)] == ["move", "interact"]
    assert rig.menus.reading(1).selected == 0


def test_losing_focus_lets_go_of_every_key(start):
    rig = start(drawn_files("@" + "." * 20))
    for key in ("shift", "d"):
        rig.controls.key_down(key)
    rig.run(300)
    rig.controls.let_go()
    rig.run(2000)
    assert commands(rig.timeline)[0]["sprint"]
    assert 1 < rig.player.tile[0] < 6


def test_sleep_asks_for_hours(start, read):
    rig = start()
    rig.tap("a")
    rig.run(100)
    rig.tap("e 1")
    assert "8 hours" in read(rig)
    rig.tap("escape 1 arrow_left")
    assert "7 hours" in read(rig)
    rig.tap("5")
    assert "5 hours" in read(rig)
    rig.click(Action("hours", 3))
    rig.click(Action("confirm"))
    assert last_command(rig) == {"type": "choose", "choice": "sleep", "hours": 3}


def test_waiting_and_a_wait_that_is_refused(start, read):
    rig = start()
    rig.tap("z " + "w " * 30 + "enter")
    assert last_command(rig) == {"type": "waitUntil", "time": 82800 + 24 * 3600}
    rig.tap("z " + "d " * 12 + "enter")
    assert "too little life" in " ".join(read(rig))


@pytest.mark.parametrize("size", SIZES)
def test_a_long_speech_and_many_choices_can_all_be_read(start, read, size):
    choices = [choice(f"option{number}") for number in range(40)]
    rig = start(talker(*choices, text=" ".join(SPEECH)), size=size)
    rig.tap("e")
    heard = []
    for _ in range(rig.menus.reading(1).pages):
        heard += [word for line in read(rig) for word in line.split() if word in SPEECH]
        rig.tap("d")
    assert heard == SPEECH
    for number in range(39):
        assert f"option{number}" in read(rig)
        rig.tap("s")
    canvas = rig.draw()
    assert all(box.y >= 0 and box.bottom <= canvas.height for box, _ in canvas.regions)
    rig.click(Action("choose", 39))
    assert last_command(rig)["choice"] == "option39"


def test_enter_turns_the_pages_before_it_chooses(start):
    rig = start(talker(choice("yes"), text=" ".join(SPEECH)))
    rig.tap("e")
    rig.tap("enter " * (rig.menus.reading(1).pages - 1))
    assert last_command(rig)["type"] == "interact"
    rig.tap("enter")
    assert last_command(rig)["choice"] == "yes"


def test_the_journal(start, read):
    rig = start()
    rig.tap("j")
    assert "You are new here." in read(rig)
    rig.click(Action("tab", CLUES))
    assert words.JOURNAL_EMPTY[CLUES] in read(rig)
    rig.tap("escape 1")
    assert (rig.menus.tab, "It runs fast." in read(rig)) == (ITEMS, True)
    rig.controls.point((2, 2))
    rig.tap("mouse1")
    assert (rig.menus.panel, rig.timeline.seq) == (None, 0)


def test_a_long_journal_scrolls_to_its_end(start, read):
    files = talker()
    files["stories/story.json"]["items"][0] |= {
        "initiallyOwned": True,
        "kind": "relic",
        "description": " ".join(SPEECH),
    }
    rig = start(files, size=SIZES[0])
    rig.tap("1")
    assert SPEECH[-1] not in " ".join(read(rig))
    rig.tap("page_down " * 9)
    assert SPEECH[-1] in " ".join(read(rig))


def test_notices_come_and_go_with_the_timeline(start, read):
    rig = start()
    rig.tap("e 1 2")
    then = rig.playhead.cursor
    assert {"Received", "Coin × 2", "New task"} <= set(read(rig))
    rig.run(SHOWN_MS + 100)
    assert "Received" not in " ".join(read(rig))
    rig.playhead.seek(then)
    assert "Received" in read(rig)
    rig.tap(",")
    assert "Received" not in " ".join(read(rig))


def test_notices_fold_away_and_end_even_where_time_stands_still(start, read):
    rig = start()
    rig.tap("e 1 2")
    assert "Coin × 2" in read(rig)
    rig.run(500)
    rig.tap("space")
    assert [line for line in read(rig) if "Coin" in line] == ["Received  ·  Coin × 2"]
    for _ in range(SHOWN_COMMANDS):
        rig.timeline.execute(Cancel())
    rig.tap("end")
    assert "Received" not in " ".join(read(rig))
    rig.tap(",")
    rig.click(next(a for _, a in rig.draw().regions if a and a.name == "dismiss"))
    assert "Received" not in " ".join(read(rig))


def test_a_locked_door_is_worth_saying_once_and_a_wall_is_not(start, read):
    rig = start()
    rig.tap("w a a a a a")
    rig.run(500)
    lines = read(rig)
    assert lines.count("The vault is locked.") == 1
    assert words.REFUSED not in lines


def test_a_missing_font_is_named_on_screen_and_on_stderr(start, read, monkeypatch, capsys):
    monkeypatch.setattr(fonts, "installed", dict)
    assert "fonts-wqy-microhei" in " ".join(read(start(talker(text="门牌"))))
    assert capsys.readouterr().err.count("fonts-wqy-microhei") == 1


def test_labels_never_pile_up_and_the_prompt_always_finds_room(start):
    rig = start()
    rig.anchors = dict.fromkeys(rig.playhead.moment.content.entities, (0.0, 0.0))
    for covered in ([], [Box(500, 300, 300, 100)]):
        canvas, boxes = Canvas(rig.size, rig.draw().fonts), []
        canvas.pill = lambda box, *_, boxes=boxes, **__: box.h > 20 and boxes.append(box)
        draw_labels(canvas, rig.sight(), covered)
        assert boxes
        assert not any(a.meets(b) for a, b in combinations(boxes + covered, 2))


def test_dragging_branching_and_switching_by_mouse(start, read):
    rig = start()
    rig.tap("d")
    rig.run(3000)
    assert shapes.past_glow() not in [sprite.image for sprite in rig.draw().sprites]
    rig.controls.point(rig.pixel(TRACK, 0.9))
    rig.controls.key_down("mouse1")
    rig.controls.point((rig.pixel(TRACK, 0.5)[0], 0))
    rig.controls.key_up("mouse1")
    assert rig.sight().share == pytest.approx(0.5, abs=0.01)
    assert shapes.past_glow() in [sprite.image for sprite in rig.draw().sprites]
    rig.tap("s")
    assert {"A new branch begins", "branch-2"} <= set(read(rig))
    rig.click(Action("switch", text="main"))
    assert rig.timeline.current_branch == "main"
    rig.click(Action("branches"))
    rig.click(Action("branch", 1))
    assert (rig.timeline.current_branch, rig.menus.panel) == ("branch-2", None)


def test_every_branch_can_be_reached_by_key(start):
    rig = start()
    for number in range(12):
        rig.timeline.branch(f"try {number}")
    for keys, name in (("tab", "main"), ("b w w enter", "try 10"), ("tab", "try 11")):
        rig.tap(keys)
        assert rig.timeline.current_branch == name


def test_a_mark_says_what_happened_and_leads_there(start, read):
    rig = start()
    rig.tap("e 2")
    seq = rig.timeline.seq
    rig.run(SHOWN_MS + 100)
    rig.controls.point(rig.pixel(Action("grab", seq)))
    assert {"Life spent", "10m"} <= set(read(rig))
    rig.tap("mouse1")
    assert rig.playhead.cursor == Cursor(seq)


def test_thousands_of_marks_are_thinned_and_read_only_once(start, monkeypatch):
    timeline = start(drawn_files("@A 2A", "B1")).timeline
    with timeline.batch():
        for number in range(3000):
            timeline.execute(Move(-1 if number % 2 else 1, 0))
    rig = Rig(timeline)
    seqs = [action.value for _, action in rig.draw().regions if action and action.name == "grab"]
    assert len(timeline.marks()) == 3000
    assert len(seqs) > 15
    assert min(b - a for a, b in pairwise(seqs)) >= 3000 / 60
    asked, marks = [], timeline.marks
    monkeypatch.setattr(timeline, "marks", lambda *args: asked.append(args[:2]) or marks(*args))
    rig.draw()
    timeline.execute(Advance(1))
    rig.draw()
    assert asked == [(3001, 3001)]


@pytest.mark.parametrize("across", [-0.6, 0, 0.6])
def test_a_conversation_leaves_the_player_in_view(start, across):
    rig = start()
    rig.anchors = {"": (across, 0)}
    rig.tap("e")
    row = rig.draw().box_of(Action("choose", 0))
    assert not row.grown(60).holds(((across + 1) * 640, row.y))


def test_the_quests_goal_is_signposted_when_out_of_view(start, read):
    rig = start()
    rig.tap("e 1")
    assert "Shed" not in read(rig)
    rig.tap("2")
    assert "Shed" in read(rig)


@pytest.mark.parametrize("seed", range(3))
def test_random_input_breaks_nothing_and_loses_no_event(start, seed):
    rig, random, seen = start(size=SIZES[seed]), Random(seed), {}
    controls = rig.controls
    names = [
        *(key for names in GROUPS.values() for name in names for key in Keymap().all_keys(name)),
        *("escape", "page_up", "page_down", "wheel_up", "wheel_down"),
        "r",
        "shift",
        "mouse3",
        *"wasde" * 6,
        *["mouse1"] * 12,
    ]
    for _ in range(600):
        box, _ = random.choice(controls.canvas.regions)
        controls.point(tuple(at * controls.canvas.scale for at in box.centre))
        controls.key_down(random.choice(names))
        controls.type(random.choice("ab "))
        rig.run(random.choice((0, 50, 300)))
        if random.random() < 0.7:
            controls.let_go()
        assert not (rig.playhead.remark and rig.playhead.remark.kind == "fault")
        seen[rig.timeline.current_branch, rig.timeline.seq] = rig.timeline.event().hash
    assert len(rig.timeline.branches()) > 1
    assert all(rig.timeline.event(seq, name).hash == h for (name, seq), h in seen.items())
