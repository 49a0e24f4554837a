"""Pictures of surveyed lands. EVERWHEN_REDRAW=1 draws the golden ones anew."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from attrs import evolve
from PIL import Image

from content.sources import read_pack
from domain.reduce import first_world
from domain.space.cells import UNIT
from render.graphics import capture, open_display
from render.projection import project
from render.stage import Stage, View
from render.stage.survey import relief, splat
from render.survey_map import survey_picture
from tests.support.maps import LEVEL, Draft, colour_of, imported_sample, needs_samples, survey_of

GOLDEN = Path(__file__).parents[2] / "data" / "golden"
SIZE = (320, 180)
ABOVE = View(pitch=80, zoom=-3)


@pytest.fixture(scope="module")
def vale(tmp_path_factory):
    """Four chunks in a row. The second has 13 stripes of layers, a shadow and two ponds."""
    folder, draft = tmp_path_factory.mktemp("vale"), Draft(4, 1, layers=13).with_hills()
    draft.heights[:, 128:] = LEVEL
    draft.tiles[:, 332:436] = 1 + np.arange(104) // 8
    draft.tiles[100:110, :256] = 8
    draft.shadows[200:, 256:384] = 0x4210
    draft.water[:, :128], draft.levels = 0, [LEVEL - 300, LEVEL - 100, LEVEL - 900]
    draft.heights[10:30, 135:160] -= 600
    draft.water[5:35, 130:148], draft.water[5:35, 148:165] = 1, 2
    draft.define(1, "Tree", TreeFile="oak.spt")
    draft.place(1, 900, 60)
    return draft.imported(folder)[1], folder / "pack"


class Studio:
    def __init__(self):
        self.base = open_display(SIZE, offscreen=True)
        self.stage = Stage(self.base, "low")

    def show(self, content, x, y, view, patient=True):
        frame = project(content, first_world(content, 1))
        z = survey_of(content).height(round(x * UNIT), round(y * UNIT)) / UNIT
        frame = evolve(frame, player=evolve(frame.player, x=x, y=y, z=z), player_here=False)
        self.stage.show(evolve(frame, figures=()), view=view, patient=patient)

    def draw(self, *arguments):
        self.show(*arguments)
        return np.asarray(capture(self.base).convert("RGB")).astype(int)

    def pixel(self, picture, x, y, z=0):
        across, up, _ = self.stage.to_screen(x, y, z)
        return picture[int((1 - up) / 2 * SIZE[1]), int((1 + across) / 2 * SIZE[0])]

    @property
    def chunks(self):
        return self.stage._shown.stage_set.surroundings.streamer.chunks


@pytest.fixture(scope="module")
def studio():
    studio = Studio()
    yield studio
    studio.stage.close()
    studio.base.destroy()


def test_far_out_beside_a_cliff_the_camera_stays_in_the_open(studio, tmp_path):
    draft = Draft()
    draft.heights[:, 67:] = LEVEL + 9000
    content = draft.imported(tmp_path)[1]
    survey, camera = survey_of(content), studio.stage._pipeline.camera

    for yaw in (0, 4, 12, 60, 90, 170, 177):
        studio.show(content, 129, 128, View(yaw=yaw, zoom=-3), False)
        eye, target = np.array(studio.stage.eye), studio.stage._shown.staging.shot.target
        bounds = camera.node().get_lens().make_bounds().get_points()
        near = [eye + camera.get_quat().xform(at) for at in bounds if at.length() < 100]
        assert len(near) == 4
        for x, y, z in (*near, *np.linspace(eye, target, 30)):
            assert z > survey.height(round(x * UNIT), round(-y * UNIT)) / UNIT, yaw


def test_the_triangles_drawn_are_those_walked_on(vale):
    survey, random = survey_of(vale[0]), np.random.default_rng(1)
    corners = relief.vertices(survey, (0, 0)).reshape(-1, 6)[relief.triangles(32, 64), :3]
    points = np.einsum("tc,tca->ta", random.dirichlet((1, 1, 1), len(corners)), corners)

    walked = [survey.height(round(x * UNIT), round(-y * UNIT)) / UNIT for x, y, _ in points]

    assert walked == pytest.approx(points[:, 2], abs=1e-4)


def test_chunks_agree_at_their_edge_in_height_normal_and_layers(vale):
    survey, chunks = survey_of(vale[0]), ((0, 0), (1, 0))
    west, east = (relief.vertices(survey, chunk) for chunk in chunks)
    left, right = (
        np.stack([*splat.weights(splat.tiles_around(survey.ground, chunk), numbers)])[-2:]
        for chunk, numbers in zip(chunks, ([8, 1], [13, 8, 1]), strict=True)
    )

    assert (west[:, -1, 2:] == east[:, 0, 2:]).all() and np.ptp(east[:, 0, 3]) > 0.5
    assert (left[..., -2:] == right[..., :2]).all() and np.ptp(right[0, :, :2]) > 100


def test_from_above_all_thirteen_layers_lie_where_the_tiles_say(vale, studio):
    picture = studio.draw(vale[0], 384, 128, ABOVE)
    seen = np.array([studio.pixel(picture, 336 + 8 * stripe, 128) for stripe in range(13)])
    painted = np.array([colour_of(layer) for layer in range(1, 14)])

    assert np.linalg.norm(seen[:, None] - painted, axis=2).argmin(axis=1).tolist() == [*range(13)]


def test_the_baked_shadow_darkens_and_water_lies_at_its_own_layers_height(vale, studio):
    picture = studio.draw(vale[0], 300, 200, ABOVE)
    assert studio.pixel(picture, 300, 210).sum() < 0.8 * studio.pixel(picture, 300, 190).sum()

    picture = studio.draw(vale[0], 296, 40, ABOVE)
    flooded, drained, shore = (studio.pixel(picture, x, 40, -3) for x in (285, 308, 330))
    assert abs(flooded - shore).max() > 25 > abs(drained - shore).max()


def test_a_tree_stands_where_it_is_placed(vale, studio):
    picture = studio.draw(vale[0], 900, 80, View(zoom=-1))
    crown, air = (studio.pixel(picture, x, 60, 7) for x in (900, 915))

    assert crown[1] > crown[2] and air[2] > air[1]


@pytest.mark.parametrize(
    ("name", "x", "y", "view"),
    [("hills", 128, 125, View(zoom=-1, pitch=4)), ("ponds", 290, 66, View(yaw=40, zoom=-1.5))],
)
def test_a_picture_matches_its_golden_one(vale, studio, name, x, y, view):
    picture, path = studio.draw(vale[0], x, y, view), GOLDEN / f"survey-{name}.png"
    if os.environ.get("EVERWHEN_REDRAW"):
        Image.fromarray(picture.astype(np.uint8)).save(path, optimize=True)

    apart = abs(picture - np.asarray(Image.open(path))).max(axis=2)

    assert (apart > 24).mean() < 0.02


def test_only_the_chunks_around_the_player_are_kept_and_a_walk_ends_in_the_same_picture(
    vale, studio
):
    direct = studio.draw(vale[0], 280, 110, View(yaw=90))
    studio.show(vale[0], 900, 110, View())
    assert studio.chunks.keys() == {(2, 0), (3, 0)}

    for x in range(900, 279, -10):
        studio.show(vale[0], x, 110, View(), patient=False)

    assert studio.chunks.keys() == {(0, 0), (1, 0), (2, 0)}
    assert (studio.draw(vale[0], 280, 110, View(yaw=90)) == direct).all()


def test_without_its_textures_a_land_is_drawn_in_their_colours(vale, studio, tmp_path, capfd):
    textured = studio.draw(vale[0], 384, 128, ABOVE)
    pack = shutil.copytree(vale[1], tmp_path / "pack", ignore=shutil.ignore_patterns("textures"))
    (pack / "manifest.json").write_text((pack / "manifest.json").read_text() + " ")
    bare = read_pack(pack).content

    plain = studio.draw(bare, 384, 128, ABOVE)

    assert 0 < abs(plain - textured).mean() < 8
    assert "A stand-in is drawn" in capfd.readouterr().err
    box = (380, 100, 381, 101)
    assert survey_picture(survey_of(bare), bare.assets, box).getpixel((0, 0)) == colour_of(7)


def test_the_minimap_is_the_chunks_pictures_side_by_side(vale):
    picture = survey_picture(survey_of(vale[0]), vale[0].assets, (250, -5, 262, 5))

    assert [picture.getpixel((x, 5)) for x in (5, 6)] == [(0, 0, 200), (40, 0, 200)]
    assert max(picture.getpixel((5, 4))) < 30


@needs_samples
def test_a_real_map_from_above_is_like_its_minimap(studio, tmp_path_factory):
    _, content = imported_sample("colosseum", tmp_path_factory.getbasetemp())
    minimap = np.asarray(survey_picture(survey_of(content), content.assets, (0, 0, 256, 256)))
    places = [(x, y) for x in range(92, 136, 2) for y in range(106, 156, 2)]

    picture = studio.draw(content, 114, 130, ABOVE)

    seen = [studio.pixel(picture, x + 0.5, y + 0.5).sum() for x, y in places]
    likeness = [
        np.corrcoef(seen, [minimap[y + dy, x + dx].sum() for x, y in places])[0, 1]
        for dx, dy in ((0, 0), (-4, 0), (4, 0), (0, -4), (0, 4))
    ]
    assert likeness[0] == max(likeness) > 0.7
