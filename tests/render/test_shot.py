from contextlib import closing

import pytest
from attrs import evolve
from PIL import ImageChops, ImageStat

from content.sources import read_pack
from domain.commands import Advance, Choose, Interact, Move
from domain.reduce import first_world
from render.graphics import capture, open_display
from render.lookout import Lookout
from render.picture import Picture
from render.projection import project
from render.shot import Camera
from render.stage import Stage, View
from render.ui.menus import Menus
from replay.moment import Cursor
from replay.timeline import Timeline
from tests.render.rig import edit, new_timeline
from tests.support.packs import drawn_files, load_files, proving_ground_files

SIZE = (640, 360)
TALKING, WALKING = Cursor(1), Cursor(4, 40)


@pytest.fixture
def save(tmp_path):
    with new_timeline(tmp_path / "game.everwhen", proving_ground_files()) as timeline:
        for command in (Interact("foreman"), Choose("work"), Choose("hire")):
            timeline.execute(command)
        for command in (Move(1, 0), Advance(100)) * 3:
            timeline.execute(command)
        timeline.branch("other", at=3)
        timeline.execute(Move(-1, 0))
        timeline.switch("main")
    return timeline.path


def test_a_picture_is_the_same_by_any_route_and_drawing_changes_nothing(save):
    stored = save.read_bytes()
    with Timeline(save, readonly=True) as timeline:
        hashes = [timeline.at_cursor(cursor).hash for cursor in (TALKING, WALKING)]
        with Camera(timeline, SIZE, quality="low") as camera:
            first = [camera.shoot(cursor) for cursor in (WALKING, TALKING)]
        with Camera(timeline, SIZE, quality="low") as camera:
            camera.shoot(Cursor(timeline.seq))
            talking = camera.shoot(TALKING)
            elsewhere = camera.shoot(Cursor(4), "other")
            camera.shoot(Cursor(4, 90))
            assert [camera.shoot(WALKING), talking] == first
        assert [timeline.at_cursor(cursor).hash for cursor in (TALKING, WALKING)] == hashes
    assert len({picture.tobytes() for picture in (*first, elsewhere)}) == 3
    assert save.read_bytes() == stored


def test_an_echo_is_drawn_in_a_still(save):
    def shoot():
        with Camera(timeline, SIZE, quality="low", hud=False) as camera:
            return camera.shoot(Cursor(5))

    with Timeline(save) as timeline:
        alone = shoot()
        timeline.switch("other")
        timeline.execute(Advance(1000))
        timeline.switch("main")
        ghost = ImageChops.subtract(shoot(), alone)
    red, _, blue = ImageStat.Stat(ghost).sum
    assert blue > 2 * red + 10_000


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_preview_shows_its_own_moment_and_leaves_the_picture_alone(save, quality):
    with Timeline(save, readonly=True) as timeline:
        base, lookout = open_display(SIZE, offscreen=True), Lookout(timeline)
        with closing(Picture(base, lookout, quality, hud=False)) as picture:

            def shoot(seq):
                picture.show(timeline.at(seq), Menus())
                return capture(base)

            start, end = shoot(0), shoot(timeline.seq)
            assert lookout.previews.look("main", 0).picture is None
            assert shoot(timeline.seq) == end
            small = lookout.previews.look("main", 0).picture.convert("RGB")
            lookout.previews.look("main", timeline.seq)
            assert shoot(0) == start
            assert lookout.previews.look("main", timeline.seq).picture.convert("RGB") != small
    assert small.size == (160, 90)
    assert ImageStat.Stat(small).mean == pytest.approx(ImageStat.Stat(start).mean, rel=0.3)


def test_windows_show_the_hour_and_bearings_turn_with_the_camera():
    content = load_files(drawn_files("@.... .a..."))
    frame, base = project(content, first_world(content, 1)), open_display(SIZE, offscreen=True)
    with closing(Stage(base, "low")) as stage:

        def at(hour):
            stage.show(evolve(frame, story_seconds=hour * 3600))
            return capture(base)

        noon, night = at(12), at(0)
        assert ImageChops.subtract(noon, night).getextrema()[2][1] > 100
        assert ImageChops.difference(noon, night).getbbox()[3] < SIZE[1] / 2
        stage.show(frame, view=View(yaw=90, pan_x=-50))
        right, down = stage.bearings()["a"]
        assert right > 10 * abs(down)


def test_the_interface_is_drawn_unless_it_is_not_wanted(save):
    def cyan_pixels(hud):
        with Camera(timeline, SIZE, quality="low", hud=hud) as camera:
            bar = camera.shoot(TALKING).crop((0, 300, *SIZE))
        return sum(n for n, colour in bar.getcolors(1 << 16) if colour == (118, 226, 255))

    with Timeline(save, readonly=True) as timeline:
        assert cyan_pixels(True) > 50
        assert cyan_pixels(False) == 0


def test_pictures_show_a_cutscene_an_edit_and_the_language(town, tmp_path):
    timeline, street = town.timeline, tmp_path / "pack/scenes/street.json"
    before = town.playhead.cursor
    with Camera(timeline, SIZE, quality="low", hud=False) as camera:
        assert camera.shoot(Cursor(0)).getbbox() is None
        old = camera.shoot(before)
        edit(street, '"anchors"', '"look": {"theme": "tavern"}, "anchors"')
        timeline.update(read_pack(tmp_path / "pack"))
        assert camera.shoot(Cursor(timeline.seq)) != old
        assert camera.shoot(before) == old
    pictures = set()
    for language in ("en", "ja"):
        with Camera(timeline, SIZE, quality="low", language=language) as camera:
            pictures.add(camera.shoot(before).tobytes())
    assert len(pictures) == 2
