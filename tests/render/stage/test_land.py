"""The open land as a picture, in a pack of the tests' own."""

import json
import os
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from attrs import evolve
from PIL import Image

import everwhen
from content.sources import read_pack
from domain.commands import Advance, Give, Teleport, Walk
from domain.land.cells import RISE, SIDE
from domain.land.commands import Build, Work
from domain.land.definitions import ThingLook
from domain.space.cells import UNIT
from domain.space.look import Prop, SceneLook
from render.frame import Climate
from render.gallery import PLATES, staged
from render.graphics import capture, open_display
from render.projection import project
from render.stage import Stage, View
from render.stage.budget import Budget
from render.stage.camera import clear_share
from render.stage.collision import boxes
from render.stage.land.flocks import GRADES, HABITS, geometry_of
from render.stage.land.levels import TEXELS, coats
from render.stage.land.planting import Planter
from render.stage.land.stream import Stream
from render.stage.quality import PRESETS, quality_for
from replay.moment import Cursor
from tests.render.rig import new_timeline
from tests.support.assets import picture, with_assets, written
from tests.support.lands import glade, wild_files
from tests.support.packs import load_files
from tests.support.play import Play

SIZE = (256, 144)
GOLDEN = Path(__file__).with_name("golden")
LAND = json.loads((GOLDEN / "land.json").read_bytes())
SITE = {
    "template": "vale",
    "lakes": [{"at": [22, -22], "radius": 16}],
    "paths": [{"tile": "path", "points": [[2, 9], [1, -8], [-14, -40]]}],
    "things": [{"thing": "campfire", "at": [6, -1]}, {"thing": "maple", "at": [-5, -9]}],
}
FAR = 1_000_000
WILDS = load_files(wild_files(land=LAND, site=SITE))


@pytest.fixture(scope="module")
def studio():
    base = open_display(SIZE, offscreen=True)
    stage = Stage(base, "low")

    def draw(frame, view=View(), **keys):  # noqa: B008
        stage.show(frame, view=view, **keys)
        return np.asarray(capture(base)).astype(int)

    draw.stage, draw.base = stage, base
    yield draw
    stage.close()
    base.destroy()


@pytest.fixture(autouse=True)
def nothing_is_logged(capfd):
    yield
    assert capfd.readouterr() == ("", "")


def frame_of(game, hour=12, **climate):
    """Nobody is in it, so that a change to the hero's look changes no picture here."""
    frame = project(game.content, game.world)
    return evolve(frame, story_seconds=hour * 3600, climate=Climate(**climate), player_here=False)


def moved(frame, x, y):
    z = frame.land.height(round(x * UNIT), round(y * UNIT)) / UNIT
    return evolve(frame, player=evolve(frame.player, x=x, y=y, z=z))


def differing(one, other, by=24):
    return (abs(one - other).max(axis=2) > by).mean()


@pytest.mark.parametrize(
    ("name", "quality", "hour", "climate"),
    [
        ("noon", "low", 12, {}),
        ("night", "low", 23, {}),
        ("winter", "low", 15, {"year": 0.87, "snow_cover": 1}),
        ("dusk", "medium", 18.4, {"year": 0.6}),
    ],
)
def test_a_picture_is_like_its_golden_one(studio, name, quality, hour, climate):
    """After a change that is meant, run this with EVERWHEN_GOLDEN=write, and look at the files."""
    frame, path = frame_of(Play(WILDS), hour, **climate), GOLDEN / f"{name}.png"
    if quality == "low":
        drawn = studio(frame)
    else:
        other = Stage(studio.base, quality)
        other.show(frame)
        drawn = np.asarray(capture(studio.base)).astype(int)
        other.close()
    if os.environ.get("EVERWHEN_GOLDEN") == "write":
        Image.fromarray(drawn.astype(np.uint8)).save(path, optimize=True)

    golden = np.asarray(Image.open(path)).astype(int)
    assert abs(drawn - golden).mean() < 1.5
    assert differing(drawn, golden) < 0.01


def test_playing_and_seeking_either_way_give_the_same_picture(studio, tmp_path):
    files = wild_files(land=LAND, site=SITE | {"clearings": [{"at": [2, 2], "radius": 30}]})
    script = [Give("masonry", 2), Teleport("room0", 2, -2), Build("stone-block", 3, -3)]
    script += [Walk(180, True), Advance(1500), Teleport("room0", 2, 25), Advance(700)]

    def draw(moment):
        return studio(project(moment.content, moment.cells)).tobytes()

    with new_timeline(tmp_path / "walk.everwhen", files) as timeline:
        played = {}
        for command in script:
            assert timeline.execute(command).ok
            played[timeline.seq] = studio(project(timeline.at().content, timeline.world)).tobytes()
        between = draw(timeline.at(4).later(600))
    assert len({*played.values(), between}) >= 6
    with everwhen.open(tmp_path / "walk.everwhen", readonly=True) as game:
        studio(moved(project(game.content, game.at().cells), 900, 900))
        for seq in (2, 3, 5, 7, 5, 3, 2):
            assert draw(game.at(seq)) == played[seq], seq
        assert draw(game.at_cursor(Cursor(4, 600))) == between


def test_a_hurried_picture_is_soon_the_patient_one(studio):
    frame = moved(frame_of(Play(WILDS)), -700, 300)
    patient = studio(frame)
    studio(moved(frame, 40_000, 0))
    hurried = studio(frame, patient=False)
    assert differing(hurried[-40:], patient[-40:]) < 0.2, "the ground underfoot comes first"
    for _ in range(100):
        studio.stage.show(frame, patient=False)
    assert (studio(frame, patient=False) == patient).all()


def test_detail_holds_still_where_the_origin_moves_a_million_cells_out(studio):
    frame, border = frame_of(Play(WILDS)), (FAR // 1024 + 0.5) * 1024
    before, after, on = (studio(moved(frame, border + x, FAR)) for x in (-0.0005, 0.0005, 0.3))
    assert differing(before, after) < 0.01 < differing(after, on)


def test_the_ground_has_no_step_or_crease_at_the_borders_of_chunks():
    frame = frame_of(Play(WILDS))
    table = coats(frame.land.land, np.zeros((len(LAND["tiles"]), 4), np.uint8))
    stream = Stream(PRESETS["low"], Planter(frame.land.land, frame.scene, ()), table)
    stream.follow(frame.land, (256, -256), Budget())

    along = np.arange(-SIDE - 1, SIDE + 1)
    heights = frame.land.relief(along[None] + 256, along[:, None] - 256).heights / RISE
    shape = np.frombuffer(stream.levels[0].textures["shape"].get_ram_image(), np.float32)
    drawn = shape.reshape(TEXELS, TEXELS, 4)[np.ix_(along[1:-1] % TEXELS, along[1:-1] % TEXELS)]
    south, east = (slope[1:-1, 1:-1] for slope in np.gradient(heights))
    assert np.ptp(heights) > 1
    assert (drawn[..., :3] == np.stack([-south, east, heights[1:-1, 1:-1]], axis=2)).all()


def test_every_look_has_a_model():
    assert set(HABITS) == set(get_args(ThingLook))
    for look in HABITS:
        sizes = [len(geometry_of(look, grade).triangles) for grade in range(GRADES)]
        assert sizes[0] >= sizes[1] >= sizes[2] > 0


def test_felling_and_cracks_are_seen(studio):
    game, close = (
        glade(("aspen", 7, 2)).do(Give("masonry"), Teleport("room0", 6, 2)),
        View(zoom=1.5),
    )
    pictures = [studio(frame_of(game), close)]
    for commands in (
        [Build("stone-block", 6, 3)],
        [Work(6, 3), Advance(5000)],
        [Work(7, 2), Advance(60_000)],
    ):
        pictures.append(studio(evolve(frame_of(game.do(*commands)), time_ms=0), close))
        assert differing(*pictures[-2:]) > 0.0005, commands


def test_a_tree_fades_where_it_hides_the_player(studio):
    frame, above = frame_of(glade(("great-tree", 2, 6))), View(top_down=True)
    hidden = studio(frame, above)
    assert differing(hidden, studio(evolve(frame, player_here=True), above), 60) > 0.0008


def test_the_camera_stays_out_of_hills_and_houses(studio):
    frame = frame_of(Play(WILDS))
    for x in range(300, 700, 40):
        studio.stage.show(moved(frame, x, 500), view=View(yaw=x, pitch=-35, zoom=-1), patient=False)
        east, north, up = studio.stage.eye
        assert up > frame.land.height(round(east * UNIT), round(-north * UNIT)) / UNIT + 0.5

    house = SceneLook(props=(Prop(kind="house", tile=(0, 7), size=(5, 5)),))
    studio.stage.show(evolve(frame, scene=evolve(frame.scene, look=house)))
    assert -7 < studio.stage.eye[1] < -4.5


def test_the_camera_slides_in_before_a_corner():
    box = np.array([[(0, -8, 0), (5, -5, 9)]], float)
    shares = [clear_share((x, 0, 2), (x, -10, 3), box) for x in np.arange(-2, 1, 0.02)]
    assert (shares[0], round(shares[-1], 1)) == (1, 0.5)
    assert abs(np.diff(shares)).max() < 0.05


@pytest.mark.parametrize("view", [View(yaw=130, pitch=20), View(top_down=True)])
def test_a_point_of_the_screen_finds_its_ground_and_back(studio, view):
    frame = moved(frame_of(Play(WILDS)), FAR + 0.5, -FAR)
    studio.stage.show(frame, view=view, patient=False)
    x, y = studio.stage.to_ground(0.3, -0.4)
    assert studio.stage.to_screen(x, y, moved(frame, x, y).player.z)[:2] == pytest.approx(
        (0.3, -0.4), abs=0.01
    )
    turn = np.radians(view.heading(0))
    ahead = studio.stage.to_screen(FAR + 0.5 + np.cos(turn), np.sin(turn) - FAR, frame.player.z)
    here = studio.stage.to_screen(FAR + 0.5, -FAR, frame.player.z)
    assert ahead[0] > here[0] + 0.01 and ahead[1] == pytest.approx(here[1], abs=0.001)


def test_outlines_show_what_blocks_the_way(studio):
    frame = frame_of(glade(("boulder", 7, 1), ("fern", 6, 1)))
    assert [(*box[:2], box[3]) for box in boxes(frame)][1:] == [(7.5, 1.5, 0.4)]
    assert differing(studio(frame), studio(frame, View(collision=True))) > 0.001


def test_quality_suits_the_hardware():
    names = ("llvmpipe (LLVM 15.0.6, 256 bits)", "Mesa Intel(R) UHD Graphics 620", "NVIDIA H100")
    assert [quality_for(name) for name in names] == ["low", "medium", "high"]


def test_the_gallery_can_be_staged():
    content = read_pack().content
    frames = {name: staged(content, plate) for name, plate in PLATES.items()}
    assert frames["rain"].climate.wetness > 0.5 < frames["winter"].climate.snow_cover


def test_a_tile_may_have_the_packs_own_texture(studio, tmp_path):
    catalogue = {"tiles": {"path": {"texture": "m/red.png", "metres": 3}}}
    files = with_assets(wild_files(land=LAND, site=SITE), catalogue, None)
    written(tmp_path, files | {"m/red.png": picture("red")})
    plain, laid = (studio(frame_of(Play(one))) for one in (WILDS, read_pack(tmp_path).content))

    red = laid[..., 0] > 2 * laid[..., 1]
    assert 0.03 < red.mean() < differing(plain, laid) + 0.01 < 0.2
