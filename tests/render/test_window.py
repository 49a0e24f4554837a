import signal
import time
from contextlib import closing

import pytest

from content.sources import read_pack
from domain.commands import Advance, Choose, CloseDialogue, Interact, Move, Skip
from domain.errors import EverwhenError
from domain.people.cells import PRACTICE
from domain.space.cells import PLAYER, STEERING, actor_key
from domain.story.cells import CUTSCENE, DIALOGUE, task_key
from domain.story.dialogue import offered
from domain.things.cells import CLUES, INVENTORY, WORN
from domain.things.slots import stacks_in
from render.graphics import open_display
from render.settings import SettingsFile
from render.stage import Stage
from render.ui.bar import TRACK
from render.ui.menus import Action
from render.ui.theme import DEEP, GREEN
from render.window import run_window
from replay.blame import blame
from replay.timeline import Timeline
from tests.render.desktop import SIZE, Window, private_display
from tests.render.rig import Rig, commands, edit, market_town, new_timeline
from tests.support.packs import choice, drawn_files, route, talk, tick_clock

CONFIRM = Action("confirm")
KEYS = {"U": "w", "L": "a", "D": "Down", "R": "Right"}
QUEST = [
    ("D6", (7, 11), ["record_tag"], 3),
    ("R3", (10, 11), ["ask_door_tag", "record_ash"], 6),
    ("L3 U3 R3 U2 R11 U1", (33, 25), ["record_index"], 9),
    ("L5 U8 R2 U3", (30, 14), ["verify_identity"], 11),
    ("L9 D17", (7, 11), ["pickup_tag"], 14),
    ("U3 U16", (19, 12), ["store_tag"], 17),
]
"""Each step's walk, where it ends, its choices, and the revision after them."""


@pytest.fixture(scope="module")
def display():
    with private_display() as name:
        yield name


def new_save(tmp_path, *pack):
    with Timeline.create(tmp_path / "game.everwhen", read_pack(*pack), seed=1) as timeline:
        if CUTSCENE in timeline.world:
            timeline.execute(Skip())
            timeline.execute(CloseDialogue())
        return timeline.path


def walk_and_talk(window, runs):
    window.keys(" ".join(KEYS[run[0]] for run in runs for _ in range(int(run[1:]))) + " e")
    window.until(lambda: window.cells[DIALOGUE].entity, "the conversation")


def choose(window, choice_id, *, by_mouse=False):
    revision = window.cells[DIALOGUE].revision
    index = [c.id for c in offered(window.save.at().content, window.cells)].index(choice_id)
    if by_mouse:
        window.xdotool(f"mousemove {window.pixel(Action('choose', index))} click 1")
    else:
        window.keys(str(index + 1))
    window.until(lambda: window.cells[DIALOGUE].revision > revision, choice_id)


def test_the_real_quest_is_played_rewound_branched_and_resumed(display, tmp_path, real_pack):
    save = new_save(tmp_path, real_pack)
    with Window(display, "play", save) as window:
        for number, (walk, end, choices, revision) in enumerate(QUEST):
            walk_and_talk(window, walk.split())
            for choice_id in choices:
                choose(window, choice_id, by_mouse=choice_id == "record_ash")
            cells = window.cells
            assert (cells[PLAYER].tile, cells[DIALOGUE].revision) == (end, revision)
            assert len(cells[task_key("s01-door-tag")].done) == number + 1
        assert (len(cells[CLUES].known), cells[INVENTORY].items) == (4, ())

        window.xdotool("keydown r")
        window.until(lambda: (window.handle() or 1) < 0.9, "the rewind")
        window.xdotool("keyup r")
        window.save.refresh()
        future = list(window.save.events())
        # Wherever that stopped, there is a way to walk or else a choice to make.
        window.keys("w a s d e")
        window.until(lambda: window.branch != "main", "the branch")
        fork = window.save.branches()[1].fork
        assert fork < len(future) - 1

        window.keys("Tab")
        window.until(lambda: window.branch == "main", "the switch")
        window.xdotool(f"mousemove {window.pixel(TRACK, 0.8)} mousedown 1")
        window.xdotool(f"mousemove {window.pixel(TRACK, 0.3)}")
        window.until(lambda: 0.28 < (window.handle() or 0) < 0.35, "the drag")
        window.xdotool(f"mousemove {window.pixel(TRACK, -0.01)} mouseup 1")
        window.keys("Down")
        window.until(lambda: len(window.save.branches()) == 3, "the second branch")
        assert window.save.branches()[2][2:] == ("main", 0)

        window.keys("b Up Up Return End e")
        window.until(lambda: window.branch == "main" and window.cells[DIALOGUE].entity, "main")
        window.close()
        assert list(window.save.events(0, len(future) - 1, "main")) == future
        left = window.save.event(branch="main")

    with Window(display, "play", save) as window:
        time.sleep(0.6)  # Long enough for two advances, if time ran.
        window.keys("Escape")
        window.until(lambda: window.cells[DIALOGUE].entity is None, "the conversation to end")
        window.process.send_signal(signal.SIGINT)
        window.ended()
        assert window.save.event(left.seq, "main") == left
        assert window.save.event(left.seq + 1, "main").command == {"type": "closeDialogue"}


def test_the_default_pack_is_walked_freely_by_held_keys_and_the_camera(display, tmp_path):
    with Window(display, "play", new_save(tmp_path)) as window:

        def heading():
            return (held := window.cells.get(STEERING)) and held.heading

        window.xdotool("keydown shift keydown a")
        window.until(lambda: heading() == 180, "the held key")
        time.sleep(1)  # The server repeats the key after 660 ms.
        assert commands(window.save)[-1] == {"type": "walk", "heading": 180, "run": True}
        window.xdotool("mousedown 3")
        window.keys("space")
        window.until(lambda: commands(window.save)[-1] == {"type": "jump"}, "the jump")
        window.xdotool("mousemove 410 90")
        window.until(lambda: heading() == 211, "the camera to turn the walk")
        window.xdotool("mouseup 3 keyup a keyup shift")
        window.until(lambda: STEERING not in window.cells, "the release")
        window.process.terminate()
        window.ended()


def test_the_town_is_played_and_its_pack_edited(display, tmp_path, settings):
    pack = market_town(tmp_path)
    edit(pack / "stories/town.json", '"ms": 1500', '"ms": 600000')
    edit(pack / "stories/town.json", '"gameSecondsPerTick": 120', '"gameSecondsPerTick": 1')
    edit(pack / "npcs/bard.json", '"beatMs": 200', '"beatMs": 5000')
    with Timeline.create(tmp_path / "game.everwhen", read_pack(pack), seed=1) as timeline:
        save = timeline.path

    with Window(display, "play", save, "--pack", pack) as window:

        def recorded(kind):
            window.until(lambda: kind in [c["type"] for c in commands(window.save)], kind)

        def click(pixel):
            window.xdotool(f"mousemove {pixel} click 1")

        def console(line):
            seq = len(commands(window.save))
            window.xdotool(f"key grave type --delay 15 {line.split()[0]}")
            window.xdotool(f"key space type --delay 15 {line.split()[1]}")
            window.keys("Tab Return grave")
            window.until(lambda: len(commands(window.save)) > seq, line)

        window.keys("Escape")
        window.until(lambda: window.cells[DIALOGUE].entity == "grocer", "the hand-over")
        rig = Rig(window.save, SIZE)
        rig.tap("1")
        hat, buy = ("{:.0f} {:.0f}".format(*rig.pixel(a)) for a in (Action("ware", 1), CONFIRM))
        window.keys("1")
        corner = round(SIZE[0] * 0.1), round(SIZE[1] * 0.75)
        window.until(lambda: window.picture().getpixel(corner) == DEEP[:3], "the shop")
        icon = (480, 70, 510, 110)
        apple = window.picture().crop(icon)
        click(hat)
        window.until(lambda: window.picture().crop(icon) != apple, "the hat's details")
        click(buy)
        recorded("buy")
        window.keys("Escape Escape q e q")
        window.until(lambda: stacks_in(window.cells, WORN).get(0) == ("hat", 1), "the hat")

        console("teleport bar")
        assert window.cells[PLAYER].scene == "tavern"
        window.keys("e 1")
        window.until(lambda: PRACTICE in window.cells, "the lesson")
        # The game draws no frame between the two presses, and must still tell them apart.
        window.process.send_signal(signal.SIGSTOP)
        began = time.monotonic()
        window.xdotool("key --delay 0 Left sleep 0.2 key --delay 0 d")
        most_ms = (time.monotonic() - began) * 1000
        window.process.send_signal(signal.SIGCONT)
        window.until(lambda: window.cells[PRACTICE].strays == 2, "the strokes")
        first, second = (e for e in window.save.events() if e.command["type"] == "strike")
        assert (first.command["direction"], second.command["direction"]) == ("left", "right")
        assert 195 <= second.time_ms - first.time_ms <= most_ms
        window.keys("Escape F4")
        recorded("cancel")

        edit(pack / "scenes/tavern.json", '"Tavern"', '"The Swan"')
        window.until(
            lambda: window.save.at().content.scenes["tavern"].name == "The Swan", "the edit"
        )
        window.until(settings.exists, "the language to be remembered")
        window.close()
        assert SettingsFile().settings.language == "zh"
        assert window.save.at(first.seq).content.scenes["tavern"].name == "Tavern"


def test_replay_leaves_the_file_as_it_was(display, tmp_path):
    save = new_save(tmp_path)
    with Timeline(save) as timeline:
        while timeline.seq < 10:
            timeline.execute(Advance(250))
        timeline.branch("other")
    stored = save.read_bytes()
    with Window(display, "replay", save, "--at", "5") as window:
        assert window.handle() == pytest.approx(0.5, abs=0.02)
        window.keys("w e Tab z Return equal space")
        window.until(lambda: (window.handle() or 0) > 0.94, "the end")
        window.keys("ctrl+q")
        window.ended()
    assert save.read_bytes() == stored


def test_the_viewer_inspects_blames_zooms_and_follows_a_writer(display, tmp_path):
    walk = {"a": talk(choice("go", route("a", (2, 1), (3, 1))))}
    files = drawn_files("@.... .a...", interactions=walk, clock=tick_clock(30, 600))
    with new_timeline(tmp_path / "game.everwhen", files) as writer:
        for command in (
            Move(1, 0),
            Advance(200),
            Interact("a"),
            Choose("go"),
            *[Advance(200)] * 36,
        ):
            assert writer.execute(command).ok
        last, before = (found.seq for found in blame(writer, actor_key("a"), "x"))
        rig = Rig(writer, SIZE)
        rig.controls.do(Action("entity", text="a"))
        field = "{:.0f} {:.0f}".format(*rig.pixel(Action("blame", text="x")))
        rig.tap("l")
        lane = "{:.0f} {:.0f}".format(*rig.pixel(Action("drag", text="main"), 0.8))
        (left, _), (right, _) = rig.pixel(TRACK, 0), rig.pixel(TRACK, 1)
        with closing(Stage(open_display(SIZE, offscreen=True), "low")) as stage:
            stage.show(rig.sight().frame)
            x, y = stage.anchors()["a"]

        with Window(display, "replay", writer.path) as window:

            def arrives(seq, what):
                wanted = (left + (right - left) * seq / writer.seq) / SIZE[0]
                window.until(lambda: abs((window.handle() or 9) - wanted) < 0.006, what)

            def click(pixel, button=1):
                window.xdotool(f"mousemove {pixel} click {button}")

            def panel_shows(pixel):
                colour = window.picture().getpixel(tuple(map(int, pixel.split())))
                return all(abs(a - b) < 12 for a, b in zip(colour, DEEP, strict=False))

            click(f"{(x + 1) * SIZE[0] / 2:.0f} {(1 - y) * SIZE[1] / 2 + 20:.0f}")
            window.until(lambda: panel_shows(field), "the inspector")
            click(field)
            arrives(last, "the field's last change")
            click(field)
            arrives(before, "the change before it")

            window.keys("Home o o o o o o")
            arrives(0, "the start")
            click(lane)
            arrives(6.4, "four fifths of the way along a lane that shows 8 events")

            for _ in range(40):
                writer.execute(Advance(10))
            arrives(6.4, "the bar to grow, with the viewer where it was")
            window.keys("End")
            arrives(writer.seq, "the end")
            writer.branch("other", at=10)
            writer.execute(Advance(10))
            writer.delete_branch("main")
            for _ in range(29):
                writer.execute(Advance(10))
            writer.bookmark("here", 20)
            ribbon = round((left + right) / 2), round(rig.pixel(TRACK)[1] - 4)
            window.until(lambda: window.picture().getpixel(ribbon) == GREEN[:3], "the bookmark")
            arrives(writer.seq, "the end of the new branch")
            window.keys("ctrl+q")
            window.ended()


def test_the_game_ends_when_its_window_is_destroyed(display, tmp_path):
    with Window(display, "play", new_save(tmp_path)) as window:
        window.xdotool("search --onlyvisible --name . windowclose")
        window.ended()


def test_with_no_display_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.delenv("DISPLAY", raising=False)
    with Timeline(new_save(tmp_path)) as timeline, pytest.raises(EverwhenError, match="no display"):
        run_window(timeline)
