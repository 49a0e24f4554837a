"""Frames drawn with no display."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from attrs import evolve

from content.lines import translated
from content.sources import read_pack
from domain.commands import CloseDialogue, Skip, Teleport
from domain.reduce import first_world, reduce
from render.frame import Aim, Climate, Garment, Marker, Pile, Setting
from render.graphics import capture, open_display
from render.projection import project
from render.stage import Stage, View, scenery

CONTENT = read_pack().content
WIDTH, HEIGHT = 480, 270
CAP = Garment("head", "assets/items/cap.png", "#00ff00")
FRENCH = {"scene/shop/name": "Horlogerie", "entity/shop.out/name": "La place"}
PRELUDE = """
from content.sources import read_pack
from domain.reduce import first_world
from render.graphics import capture, open_display
from render.projection import project
from render.stage import Stage
content = read_pack().content
frame = project(content, first_world(content, 1))
"""


def frame_in(scene_id, content=CONTENT, **changes):
    tile = next(iter(content.scenes[scene_id].anchors.values()))
    world = first_world(content, 1)
    for command in (Skip(), CloseDialogue(), Teleport(scene_id, *tile)):
        world = reduce(content, world, command).world
    return evolve(project(content, world), **changes)


class Studio:
    def __init__(self, quality):
        self.base = open_display((WIDTH, HEIGHT), offscreen=True)
        self.stage = Stage(self.base, quality)

    def draw(self, *arguments):
        self.stage.show(*arguments)
        return np.asarray(capture(self.base)).astype(int)

    def close(self):
        self.stage.close()
        self.base.destroy()


@pytest.fixture
def studio(request, capfd):
    """Panda3D only logs a fault in a shader, so anything logged fails the test."""
    studio = Studio(getattr(request, "param", "low"))
    yield studio
    studio.close()
    assert capfd.readouterr() == ("", "")


def changed(before, after):
    """The screen points that differ clearly, and their new colours."""
    rows, columns = np.nonzero(abs(after - before).max(axis=2) > 30)
    return (columns + 0.5) / WIDTH * 2 - 1, 1 - (rows + 0.5) / HEIGHT * 2, after[rows, columns]


def run(code, *wrapper, **environment):
    command = [*wrapper, sys.executable, "-c", PRELUDE + code]
    env = os.environ | environment
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("studio", ["low", "high"], indirect=True)
def test_a_frame_is_the_same_by_any_route(studio):
    square, inn = frame_in("square", time_ms=1234), frame_in("inn", time_ms=99)
    walker = evolve(square.player, x=20.2, facing=180, speed=5)
    shots = [
        (square,),
        (evolve(square, time_ms=5678, running=frozenset({"clock_running"})),),
        (evolve(square, story_seconds=80_000, locked=frozenset(), player=walker), [walker]),
        (evolve(inn, in_reach="hester", markers=(Marker("tithe", "?"),)),),
        (evolve(inn, figures=()), [inn.player], View(yaw=170, pitch=10, zoom=0.5, pan_x=1)),
        (evolve(square, climate=Climate(rain=0.5, snow=0.5), aim=Aim(20, 12, pitch=-24)),),
        (evolve(inn, player=evolve(inn.player, pose="sit", worn=(CAP,)), settings=()),),
    ]
    first = [studio.draw(*shot).tobytes() for shot in shots]

    assert len(set(first)) == len(shots)
    for index in (3, 0, 6, 4, 2, 5, 1):
        assert studio.draw(*shots[index]).tobytes() == first[index]


def test_a_frame_is_the_same_in_another_process_and_nothing_is_logged():
    code = """
import zlib
base = open_display((160, 90), offscreen=True)
Stage(base, "low").show(frame)
print(zlib.crc32(capture(base).tobytes()))
"""
    one, other = (run(code, PYTHONHASHSEED=seed) for seed in "12")
    assert one.stdout.strip().isdigit()
    assert (one.stdout, one.stderr) == (other.stdout, "")


def test_every_room_of_the_real_pack_is_a_picture_with_the_player_in_it(studio, real_pack):
    content = read_pack(real_pack).content
    frames = [frame_in(scene_id, content) for scene_id in content.scenes]
    first = studio.draw(frames[0])
    for frame in frames:
        picture = studio.draw(frame)
        assert len(np.unique(picture // 16 @ (256, 16, 1))) > 150, frame.scene.id
        assert "" in studio.stage.anchors(), frame.scene.id

    assert (studio.draw(frames[0]) == first).all(), "a room differs when it is built again"


def test_an_anchor_is_just_above_its_figure_and_picks_it(studio):
    frame = frame_in("shop", markers=())
    empty = studio.draw(evolve(frame, figures=()))
    assert set(studio.stage.anchors()) == {"", "shop.out"}
    odile = evolve(frame, figures=frame.figures[:1])
    xs, ys, _ = changed(empty, studio.draw(odile))

    x, y = studio.stage.anchors()["odile"]
    assert xs.min() < x < xs.max()
    assert -0.03 < y - ys.max() < 0.08
    assert studio.stage.pick(x, y - 0.1) == "odile"
    assert studio.stage.pick(x + 0.3, y) is None
    x, y = studio.stage.anchors()[""]
    assert studio.stage.pick(x, y - 0.15) == ""


def test_what_is_behind_the_camera_has_no_anchor(studio):
    studio.draw(frame_in("square"), (), View(yaw=180, zoom=2))
    assert "square.tower" not in studio.stage.anchors()


@pytest.mark.parametrize("symbol", "!?")
def test_a_marker_is_gold_and_leaves_room_for_a_label(studio, symbol):
    frame = frame_in("shop", markers=())
    marked = evolve(frame, markers=(Marker("odile", symbol),))
    _, ys, colours = changed(studio.draw(frame), studio.draw(marked))

    assert ys.min() > studio.stage.anchors()["odile"][1] + 0.1
    assert ((colours[:, 0] > 200) & (colours[:, 2] < 120)).any()


def test_an_echo_is_cyan(studio):
    frame = frame_in("inn")
    _, _, colours = changed(studio.draw(frame), studio.draw(frame, [evolve(frame.player, x=10.5)]))
    red, green, blue = colours.mean(axis=0)
    assert min(green, blue) > red + 20


def test_a_locked_door_looks_shut(studio):
    frame = frame_in("square", locked=frozenset({"square.tower"}))
    xs, _, _ = changed(studio.draw(frame), studio.draw(evolve(frame, locked=frozenset())))
    assert abs(np.median(xs) - studio.stage.anchors()["square.tower"][0]) < 0.03


def greenest(colours):
    return (colours[:, 1] - colours[:, [0, 2]].max(axis=1)).max()


def test_each_pose_is_different(studio):
    frame, view = frame_in("tower"), View(zoom=1.5, yaw=40)
    poses = ("", "sit", "eat", "work", "carry", "play")
    frames = (evolve(frame, player=evolve(frame.player, pose=pose)) for pose in poses)
    assert len({studio.draw(one, (), view).tobytes() for one in frames}) == len(poses)


def test_what_is_worn_or_dropped_is_seen_in_its_colour(studio):
    frame, view = frame_in("tower"), View(zoom=1.5, yaw=-20)
    before = studio.draw(frame, (), view)
    for slot in ("head", "top", "legs", "feet", "armour", "back"):
        player = evolve(frame.player, worn=(evolve(CAP, slot=slot),))
        _, _, colours = changed(before, studio.draw(evolve(frame, player=player), (), view))
        assert greenest(colours) > 60, slot
    dropped = evolve(frame, piles=(Pile((6, 7), 0, CAP.colour),))
    assert greenest(changed(before, studio.draw(dropped, (), view))[2]) > 60


def test_a_table_shows_the_state_of_a_cover(studio):
    frame = frame_in("inn", settings=(), aim=Aim(6.5, 6.5, zoom=2))
    frame = evolve(frame, in_reach="inn.chair-2a")
    bare, pictures = studio.draw(frame), set()
    chair = studio.stage.anchors()["inn.chair-2a"][0]
    assert not {"inn.chair-2b", "inn.table-2"} & studio.stage.anchors().keys()
    for state in ("ordered", "eating", "dirty"):
        laid = evolve(frame, settings=(Setting("inn.table-2", "inn.chair-2a", state, 0),))
        picture = studio.draw(laid)
        pictures.add(picture.tobytes())
        assert chair < np.median(changed(bare, picture)[0]) < 0
    assert len(pictures) == 3


def test_a_chest_is_open_while_its_dialogue_is(studio):
    frame = frame_in("inn", aim=Aim(16.5, 6.5, zoom=1))
    (chest,) = (figure for figure in frame.figures if figure.entity.chest)
    shut, opened = (evolve(frame, figures=(evolve(chest, talking=t),)) for t in (False, True))
    assert len(changed(studio.draw(shut), studio.draw(opened))[0]) > 100


def test_weather_is_everywhere_outside_and_only_in_the_windows_within(studio):
    for scene_id, least, most in (("square", 0.3, 1), ("shop", 0.0003, 0.03)):
        frame = frame_in(scene_id)
        for sky in (Climate(fog=1), Climate(rain=1), Climate(snow=1)):
            xs, _, _ = changed(studio.draw(frame), studio.draw(evolve(frame, climate=sky)))
            assert least < len(xs) / WIDTH / HEIGHT < most, (scene_id, sky)


def test_the_hands_move_only_once_the_clock_runs(studio):
    frame = frame_in("square", story_seconds=11.25 * 3600, aim=Aim(60.5, 38, pitch=-24))
    running = evolve(frame, running=frozenset({"clock_running"}))
    xs, _, _ = changed(studio.draw(frame), studio.draw(running))
    assert len(xs) > 20
    assert abs(xs).max() < 0.15


def test_a_room_is_built_again_only_if_its_look_changes(studio, monkeypatch):
    built, build = [], scenery.build_room
    monkeypatch.setattr(scenery, "build_room", lambda scene: built.append(scene) or build(scene))
    frame, reloaded = frame_in("shop"), frame_in("shop", read_pack().content)
    counts = []
    for one in (
        frame,
        reloaded,
        frame_in("shop", translated(evolve(CONTENT, translations={"fr": FRENCH}), "fr")),
        evolve(frame, scene=evolve(frame.scene, look=evolve(frame.scene.look, props=()))),
    ):
        studio.stage.show(one)
        counts.append(len(built))
    assert counts == [1, 1, 1, 2]


def test_displays_of_different_sizes_open_in_turn():
    for size in ((64, 48), (33, 71)):
        base = open_display(size, offscreen=True)
        assert capture(base).size == size
    base.destroy()


def test_without_opengl_the_error_names_the_packages(tmp_path):
    code = """
from domain.errors import EverwhenError
try:
    open_display((64, 48), offscreen=True)
except EverwhenError as error:
    print(error)
"""
    result = run(code, __EGL_VENDOR_LIBRARY_DIRS=str(tmp_path))
    assert "libegl1" in result.stdout
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")
def test_the_picture_follows_a_resized_window():
    code = """
from panda3d.core import WindowProperties
base = open_display((320, 180), offscreen=False)
stage = Stage(base, "low")
stage.show(frame)
before = stage.anchors()["wick"][0]
base.win.request_properties(WindowProperties(size=(640, 180)))
while base.win.get_x_size() != 640:
    base.taskMgr.step()
base.taskMgr.step()
print(round(before / stage.anchors()["wick"][0], 2))
"""
    assert run(code, "xvfb-run", "-a").stdout == "2.0\n"
