"""A pack's own models and effects, drawn with no display."""

import json
import os
import re
import time
from pathlib import Path

import numpy as np
import pytest
from attrs import evolve

from content.sources import check_pack, read_pack
from content.strict import read
from domain.reduce import first_world
from domain.space.effects import Emitter
from render.graphics import capture, open_display
from render.projection import project
from render.stage import Stage
from render.stage.assets.layer import PackAssets
from render.stage.assets.particles import clock, swarm_of
from render.stage.budget import Budget
from tests.support.assets import panel, picture, with_assets, written
from tests.support.lands import land_file, wild_files
from tests.support.packs import drawn_files

ROOM = "......... ......... ......... ....@.... ......... ........a"
RED = {
    "models": {"red": {"file": "m/red.glb", "box": [[-1, 0, 0], [1, 0.2, 2]], "colour": "#0000ff"}}
}
FILES = {"m/red.glb": panel("red.png", cut=True), "m/red.png": picture("red")}
BEHIND = {"id": "red", "at": [4.5, 2]}
SPARKS = {"rate": [[0, 50]], "life": [[0, 1]], "size": [[0, 0.5, 0.5]], "speed": [[0, 2]]}


@pytest.fixture(scope="module")
def studio():
    base = open_display((240, 135), offscreen=True)
    stage = Stage(base, "low")

    def draw(frame, **keys):
        stage.show(frame, **keys)
        return np.asarray(capture(base)).astype(int)

    draw.layer = next(layer for layer in stage._layers if isinstance(layer, PackAssets))
    yield draw
    stage.close()
    base.destroy()


@pytest.fixture
def framed(tmp_path):
    def framed(catalogue=RED, look=None, files=FILES, base=None):
        written(tmp_path, with_assets(base or drawn_files(ROOM), catalogue, look) | files)
        content = read_pack(tmp_path).content
        return evolve(project(content, first_world(content, 1)), story_seconds=12 * 3600)

    return framed


def where(pixels, band):
    """The rows and columns of what is plainly red, green or blue."""
    others = np.delete(pixels[..., :3], band, axis=2).max(axis=2)
    return np.argwhere((pixels[..., band] > 70) & (others < 14))


def test_a_model_has_its_place_size_and_turn(studio, framed, capfd):
    def seen(**keys):
        return where(studio(framed(look={"models": [BEHIND | keys]})), 0)

    usual = seen()
    assert len(usual) > 100
    assert len(seen(scale=0.5)) < len(usual) / 2
    assert seen(lift=0.5)[:, 0].mean() < usual[:, 0].mean() - 2
    assert seen(lean=[0, 40])[:, 1].mean() > usual[:, 1].mean() + 2
    assert len(seen(facing=270)) == 0
    assert capfd.readouterr().err == ""


def test_a_saved_texture_comes_in_and_its_alpha_cuts(studio, framed, tmp_path):
    frame = framed(look={"models": [BEHIND]})
    whole = where(studio(frame), 0)
    (tmp_path / "m/red.png").write_bytes(picture("red", hole=True))
    os.utime(tmp_path / "m/red.png", (1, 1))
    read_pack(tmp_path)

    assert where(studio(frame), 0)[:, 0].min() > whole[:, 0].min() + 4


def test_a_file_that_is_gone_has_a_stand_in_and_is_told_of_once(studio, framed, capfd):
    frame = framed(look={"models": [BEHIND, BEHIND | {"at": [2, 2]}]}, files={})
    pictures = [studio(frame), studio(evolve(frame, time_ms=50))]

    assert all(len(where(pixels, 2)) > 100 for pixels in pictures)
    assert capfd.readouterr().err.count("m/red.glb: there is no such file") == 1


def test_an_entitys_model_goes_where_it_goes(studio, framed):
    frame = framed(base=drawn_files(ROOM, entities={"a": {"look": {"asset": "red"}}}))
    places = [
        evolve(frame, figures=(evolve(frame.figures[0], x=x, y=2, facing=90),)) for x in (2, 7)
    ]
    left, right = (where(studio(one), 0)[:, 1] for one in places)

    assert left.max() < 120 < right.min()


def test_a_long_way_holds_few_models_and_ends_as_a_patient_picture(studio, framed):
    catalogue = {"models": {f"m{n}": RED["models"]["red"] for n in range(120)}}
    road = [{"id": f"m{n}", "at": [4.5 + 32 * n, 1], "z": 0} for n in range(120)]
    frame, held = framed(catalogue, {"models": road}, base=wild_files(ROOM)), []
    patient = studio(frame)
    stream = studio.layer._stream
    for x in range(0, 3840, 160):
        stream._choose(frame, x, 0)
        stream._build(frame, Budget(), (x, 0))
        held.append(len(stream.library.loaded))
    stream._focus, deadline = None, time.monotonic() + 60
    while not np.array_equal(studio(frame, patient=False), patient):
        assert time.monotonic() < deadline

    assert len(where(patient, 0)) > 30
    assert max(held) < 50


def test_a_kind_of_thing_is_drawn_by_a_model(studio, framed):
    kind = land_file()["things"][0]["id"]
    site = {"clearings": [{"at": [4, 3], "radius": 30}], "things": [{"thing": kind, "at": [5, -2]}]}
    files = FILES | {"m/red.glb": panel("red.png", side=4, two_sided=True)}
    frame = framed(RED | {"things": {kind: "red"}}, files=files, base=wild_files(ROOM, site=site))

    assert len(where(studio(frame), 0)) > 30


def test_the_camera_keeps_out_of_a_building_but_looks_through_a_pillar(studio, framed):
    models = {
        "hall": {"box": [[-5, -5, 0], [5, 5, 9]]},
        "pillar": {"box": [[-2, -0.5, 0], [2, 0.5, 9]]},
    }
    placed = [{"id": "hall", "at": [0, 10], "facing": 0}, {"id": "pillar", "at": [40, 4]}]
    frame = framed({"models": models}, {"models": placed})
    studio(frame)

    assert studio.layer.reach(frame, (0, 0, 2), (0, -10, 2)) == pytest.approx(0.46)
    assert studio.layer.reach(frame, (40, 0, 2), (40, -10, 2)) == 1


def test_an_effect_is_a_function_of_time(studio, framed, capfd):
    green = {"tint": [[0, 0, 1, 0, 1]], "blend": "alpha", "start": 1}
    kinds = [{"faces": x} for x in ("camera", "upright", "flat", "star")] + [{"stretch": True}]
    book = {"file": "m/red.glb", "blend": "solid", "start": 1, "cycles": 2}
    effect = {"emitters": [SPARKS | green | kind for kind in kinds], "meshes": [book]}
    frame = framed({"effects": {"red": effect}}, {"effects": [BEHIND]})
    before, first, later, again = (studio(evolve(frame, time_ms=x)) for x in (0, 2500, 10**9, 2500))

    assert [len(where(x, 1)) > 20 for x in (before, first, later)] == [False, True, True]
    assert [len(where(x, 0)) > 20 for x in (before, first, later)] == [False, True, False]
    assert np.array_equal(first, again)
    assert capfd.readouterr().err == ""


def alive(emitter, seconds):
    swarm = swarm_of(emitter, 1)
    now = clock(emitter, swarm.period, seconds)
    age = (now - swarm.born) % swarm.period
    born = now - age
    return int(((age < swarm.life) & (born >= 0) & (born < (emitter.cycles or np.inf))).sum())


def test_particles_keep_to_their_rate_their_limit_and_their_cycles():
    steady, few, once = (read(SPARKS | x, Emitter) for x in ({}, {"most": 7}, {"cycles": 1}))

    assert [alive(steady, x) for x in (0, 0.5, 6.2, 10**7)] == [0, 25, 50, 50]
    assert max(alive(few, x) for x in np.arange(5, 8, 0.13)) == 7
    assert [alive(once, x) for x in (1.5, 2.1, 6.5, 10**7)] == [25, 0, 0, 0]


def test_flight_under_gravity_and_drag_matches_the_closed_form():
    swarm = swarm_of(read(SPARKS | {"gravity": [[0, 10]], "drag": [[0, 2]]}, Emitter), 1)
    travel = (1 - np.exp(-2)) / 2

    assert swarm.ages[-1, 2, :2] == pytest.approx([travel, 5 * (1 - travel)], rel=0.01)


def test_the_documents_example_is_a_sound_pack(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "assets.md").read_text("utf-8")
    catalogue, look = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    del catalogue["content_version"]
    files = {"models/gate.glb": panel(), "models/birch.obj": b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3"}

    assert (
        check_pack(written(tmp_path, with_assets(drawn_files(ROOM), catalogue, look) | files)) == []
    )
