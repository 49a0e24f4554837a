"""Playing on a surveyed land."""

import shutil

import numpy as np
import pytest
from PIL import Image

import everwhen
from domain.commands import Advance, Teleport, Walk
from domain.land.terrain import Terrain
from domain.reduce import first_world, reduce
from domain.space.cells import PLAYER, UNIT
from tests.support.maps import Draft


@pytest.fixture(scope="module")
def vale(tmp_path_factory):
    """Hills, a wall along x = 140, and water from y = 150 to 190."""
    folder, draft = tmp_path_factory.mktemp("vale"), Draft().with_hills()
    draft.attributes[150:190] = 2
    draft.attributes[:, 140] = 1
    return draft.imported(folder)[1], folder / "pack"


@pytest.fixture
def walker(vale, save):
    with everwhen.new(save, vale[1]) as game:
        yield game


def walk(game, x, y, heading, ms):
    for command in (
        {"type": "teleport", "sceneId": "map", "x": x, "y": y},
        {"type": "walk", "heading": heading},
        {"type": "advance", "ms": ms},
        {"type": "walk"},
    ):
        assert game.execute(command).ok
    player = game.at().cells[PLAYER]
    return player.x / UNIT, player.y / UNIT


def test_blocked_tiles_and_the_edge_stop_the_player_and_water_slows(walker):
    assert walk(walker, 135, 20, 0, 9000)[0] == pytest.approx(139.73, abs=0.01)
    assert walk(walker, 3, 3, 225, 9000) == pytest.approx((0.27, 0.27), abs=0.01)
    on_land, wading = (walk(walker, 20, y, 0, 5000)[0] - 20.5 for y in (100, 160))

    assert wading == pytest.approx(0.6 * on_land, rel=0.01)


def test_a_window_of_flags_agrees_with_each_tile_and_reaches_over_the_edge(vale):
    terrain = Terrain(vale[0], first_world(vale[0], 1), vale[0].scenes["map"])

    for x, y in ((-4, -3), (136, 250), (300, 5), (-40, -40), (250, 300)):
        flags = [[terrain.flags((x + dx, y + dy)) for dx in range(9)] for dy in range(8)]
        assert terrain.window(x, y, 9, 8).tolist() == flags


def test_the_surveyor_can_be_spoken_to(walker, vale):
    x, y = vale[0].entities["surveyor"].position
    walk(walker, x, y + 1, 270, 10)

    assert walker.execute({"type": "interact", "target": "surveyor"}).ok


def test_a_bots_save_verifies_with_the_pack_gone(vale, save, tmp_path):
    pack = shutil.copytree(vale[1], tmp_path / "pack")
    with everwhen.new(save, pack) as game:
        game.bot(200, seed=1)
        assert game.at().cells[PLAYER].tile != game.at(0).cells[PLAYER].tile
    shutil.rmtree(pack)

    with everwhen.open(save, readonly=True) as game:
        assert game.verify().ok


def test_a_player_whose_tile_is_closed_by_new_content_steps_aside(vale, walker, tmp_path):
    pack = shutil.copytree(vale[1], tmp_path / "pack")
    walk(walker, 20, 20, 0, 1)
    attributes = np.array(Image.open(pack / "survey/attributes.png"))
    attributes[10:30, 19:30] = 1
    Image.fromarray(attributes).save(pack / "survey/attributes.png")

    walker.update(pack)

    assert walker.at().cells[PLAYER].tile == (18, 20)


def test_the_fuzzer_finds_no_fault(vale):
    assert everwhen.fuzz(vale[1], runs=1, events=150, workers=1).ok


def test_a_run_through_water_to_a_wall_ends_alike_however_time_is_cut(vale):
    def after(slices):
        world = first_world(vale[0], 1)
        for command in (Teleport("map", 120, 140), Walk(50, True), *map(Advance, slices)):
            world = reduce(vale[0], world, command).world
        return world[PLAYER]

    assert after([9000]) == after([37] * 243 + [9]) != after([4000])
