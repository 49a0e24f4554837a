"""Maps that the tests write, made into packs."""

import json
import os
import shutil

import numpy as np
import pytest

import everwhen
from content.metin2.files import BadFile, Source
from domain.space.cells import UNIT
from tests.support import maps
from tests.support.granny import banner, granny_file
from tests.support.maps import LEVEL, Draft, survey_of
from tests.support.saves import cli_json

UPRIGHT = (0.5**0.5, 0, 0, 0.5**0.5)
OBJ = "v 0 0 0\nv 300 0 0\nv 0 0 500\nf 1 2 3\n"


def furnished():
    draft = Draft()
    draft.define(1, "Building", BuildingFile="d:/ymir work/zone/hut.gr2")
    draft.define(2, "Building", BuildingFile="d:/ymir work/zone/broken.gr2")
    draft.define(3, "DungeonBlock", DungeonBlockFile="d:/ymir work/zone/gone.gr2")
    draft.define(4, "Tree", TreeFile="d:/ymir work/tree/pine1.spt", TreeSize="1200")
    draft.define(5, "Effect", EffectFile="d:/ymir work/effect/gone.mse")
    draft.define(
        6, "Ambience", AmbienceSoundVector="sound/sea.wav", PlayType="STEP", PlayInterval=4
    )
    wall = (0, (0, 50, 150), (600, 300), UPRIGHT)
    ramp = [(1000, 0, 0), (1400, 0, 200), (1400, -400, 200)]
    draft.files |= {
        "ymir work/zone/hut.gr2": "never read",
        "ymir work/zone/HUT.obj": OBJ,
        "ymir work/zone/broken.gr2": b"\0" * 400,
        "ymir work/zone/broken.mdatr": maps.bulk_file([wall], [ramp]),
        "ymir work/tree/pine1.spt": "tags",
        "sound/Sea.wav": "RIFF",
    }
    draft.place(1, 100, 110, "10#350#90\n 150")
    draft.place(2, 120, 120)
    draft.place(4, 90.5, 90.5, "45")
    for id_ in (3, 5, 99, 99):
        draft.place(id_, 140, 140)
    draft.sounds.append(f"500 -700 {LEVEL / 2} 6 2500 0.25")
    return draft


@pytest.fixture(scope="module")
def vale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vale")
    return *furnished().imported(folder), folder


def test_every_object_has_an_outcome_and_what_is_lacking_a_line(vale):
    report, content, folder = vale

    assert report.objects_by_type == {
        "building": {"converted": 1, "stand-in": 1},
        "dungeon block": {"file missing": 1},
        "tree": {"stand-in": 1},
        "effect": {"file missing": 1},
        "unknown": {"id unknown": 2},
    }
    assert (report.objects, len(content.scenes["map"].look.models)) == (7, 6)
    gone = ["d:/ymir work/zone/gone.gr2", "d:/ymir work/effect/gone.mse", "property 99"]
    assert report.missing == gone
    assert {os.path.basename(gap.name) for gap in report.gaps} >= {"broken.gr2", "pine1.spt"}
    assert everwhen.check(folder / "pack") == []


def test_objects_and_sounds_keep_their_place_rotation_and_bias(vale):
    _, content, folder = vale
    hut, (tree,) = content.scenes["map"].look.models[0], survey_of(content).plan.trees
    (sound,) = survey_of(content).plan.sounds

    assert (hut.at, hut.z, hut.facing, hut.lean) == ((100, 110), 1.5, 0, (-10, 10))
    assert content.assets.models[hut.id].box == ((0, 0, 0), (3, 0, 5))
    assert (tree.look, tree.at, tree.height) == ("pine", (90.5, 90.5, 0), 12)
    assert (sound.at, sound.range, sound.inner) == ((5, 7, 0), 25, 0.25)
    assert (sound.play, sound.interval) == ("step", 4)
    assert (folder / "pack" / sound.file).read_bytes() == b"RIFF"


def test_a_buildings_walls_close_tiles_and_its_floors_carry(vale):
    map_ = vale[1].scenes["map"].map
    closed = {(x, y) for x in range(80, 140) for y in range(80, 140) if not map_.is_floor((x, y))}

    assert closed == {(90, 90)} | {(x, 119) for x in range(117, 124)}
    assert map_.survey.height(133 * UNIT, 121 * UNIT) == 1.5 * UNIT
    assert map_.survey.height(131 * UNIT, 123 * UNIT) == 0


def test_the_player_starts_on_dry_open_ground_near_the_objects(tmp_path):
    draft = Draft()
    draft.attributes[:, :100] = 1
    draft.attributes[:, 100:] = 0xC8
    draft.water[:, :70], draft.levels = 0, [LEVEL + 100]
    draft.place(1, 20, 200)

    assert draft.imported(tmp_path)[0].spawn == (148, 200)


def test_neighbours_share_their_edge_and_an_absent_chunk_is_void(tmp_path):
    draft = Draft(2, 2).with_hills()
    draft.files["vale/001001/areaproperty.txt"] = None
    torn = bytearray(draft.chunk_files(1, 0)["height.raw"])
    torn[2 * (131 * 5 + 1)] ^= 1
    draft.files["vale/001000/height.raw"] = bytes(torn)

    report, content = draft.imported(tmp_path)

    assert np.argwhere(survey_of(content).heights[:129] != draft.heights[:129]).tolist() == [
        [4, 128]
    ]
    assert [gap.cause[:16] for gap in report.gaps] == ["1 heights differ", "not found; the c"]
    assert [content.scenes["map"].map.is_floor((x, 300)) for x in (255, 256)] == [True, False]


@pytest.mark.parametrize(
    "name", ["vale/000001/attr.atr", "vale/000000/minimap.dds", "textureset/vale.txt"]
)
def test_a_damaged_map_leaves_nothing_behind(tmp_path, name):
    folder = Draft(1, 2).write(tmp_path / "client")
    path = tmp_path / "client" / name
    path.write_bytes(path.read_bytes()[:60])

    with pytest.raises(BadFile, match=name):
        everwhen.import_map(folder, tmp_path / "new" / "pack")

    assert os.listdir(tmp_path) == ["client"]


def test_a_damaged_or_absent_texture_gets_a_ground_of_our_own(tmp_path):
    draft = Draft(layers=3)
    draft.tiles[0, :3] = 2, 3, 77
    draft.files["ymir work/terrainmaps/layer 2.tga"] = "no picture"
    draft.files["ymir work/terrainmaps/layer 3.tga"] = None

    report, content = draft.imported(tmp_path)

    assert [bool(layer.texture) for layer in survey_of(content).plan.layers] == [True, False, False]
    assert report.missing == ["D:\\Ymir Work\\terrainmaps\\Layer 3.tga"]
    assert len(report.gaps) == 3 and "no texture 77" in report.gaps[2].cause


def test_a_map_may_use_its_parents_files_and_another_encoding(tmp_path):
    draft = Draft()
    draft.files["vale/000000/areaproperty.txt"] = "ScriptType AreaProperty\nAreaName Çÿ".encode(
        "cp1252"
    )
    draft.files["inn/MapProperty.txt"] = 'ScriptType MapProperty\nParentMapName "VALE"\n'
    child = draft.write(tmp_path).with_name("inn")

    with pytest.raises(BadFile, match="line 2 is not cp949"):
        everwhen.import_map(child, tmp_path / "pack")
    with pytest.raises(everwhen.EverwhenError, match="is not an encoding"):
        everwhen.import_map(child, tmp_path / "pack", encoding="utf-16")

    assert everwhen.import_map(child, tmp_path / "pack", encoding="cp1252").chunks == 1


@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_have_been_saved_by_any_editor(encoding):
    assert Source("a", "AreaName 성문".encode(encoding)).text() == "AreaName 성문"


def test_chunks_beyond_the_maps_size_are_reported(tmp_path):
    draft = Draft()
    draft.files["vale/001000/areaproperty.txt"] = "ScriptType AreaProperty\n"

    [gap] = draft.imported(tmp_path)[0].gaps

    assert gap.name.endswith("001000") and "beyond the MapSize of 1 by 1" in gap.cause


@pytest.mark.parametrize("given", ["", "pack/map/vale/000000", "pack/map/vale/Setting.txt"])
def test_a_folder_that_is_no_map_leads_to_the_one_that_is(tmp_path, given):
    maps.write_files(tmp_path / "a/pack/map/vale", {"Setting.txt": "", "000000/height.raw": ""})

    with pytest.raises(everwhen.EverwhenError, match=r"Did you mean \S*pack/map/vale\?"):
        everwhen.import_map(tmp_path / "a" / given, tmp_path / "out")


def test_models_are_decoded_once_and_a_damaged_cache_changes_nothing(tmp_path):
    draft, cache = Draft(), tmp_path / "cache"
    for id_, version in enumerate((6, 7, 7)):
        draft.define(id_, "Building", BuildingFile=f"d:/ymir work/{id_}.gr2")
        draft.files[f"ymir work/{id_}.gr2"] = granny_file(banner(), version)
        draft.place(id_, 50, 50)
    first, _ = draft.imported(tmp_path, workers=2)
    entry = min(cache.iterdir())
    entry.write_bytes(entry.read_bytes()[:-9])

    again = everwhen.import_map(tmp_path / "client/vale", tmp_path / "again", cache=cache)

    assert (first.cache_hits, first.cache_misses, again.cache_misses) == (0, 2, 1)
    assert again.cache_hits and again.objects_by_type == {"building": {"converted": 3}}
    for path in (tmp_path / "again").glob("*/*"):
        assert path.read_bytes() == (tmp_path / "pack" / path.parent.name / path.name).read_bytes()


def test_a_sky_of_pictures_keeps_their_colours_for_when_they_are_lost(tmp_path):
    draft, name = Draft(), "ymir work/environment/vale.msenv"
    keys = 'bTextureRenderMode 1\nFrontFaceFileName "d:/ymir work/sky.tga"\nCloudTexture'
    draft.files[name] = draft.files[name].replace("CloudTexture", keys)
    draft.files["ymir work/sky.tga"] = maps.picture((255, 128, 0))

    air = survey_of(draft.imported(tmp_path)[1]).plan.atmosphere

    assert (list(air.faces), air.upper[0][0]) == (["south"], "#ff8000")
    assert (air.fog.near, air.fog.far) == (80, 600) and air.sun_way[2] > 0


def test_the_command_reports_and_never_replaces_a_folder(vale, tmp_path):
    client, pack = vale[2] / "client", tmp_path / "pack"
    arguments = ("import-map", client / "vale", pack, "--assets", client, "--cache", tmp_path / "c")

    report = cli_json(*arguments)
    with pytest.raises(everwhen.EverwhenError, match="already exists"):
        everwhen.import_map(client / "vale", pack)

    assert (report["chunks"], report["objects"], len(report["missing"])) == (1, 7, 3)
    for path in filter(os.path.isfile, pack.rglob("*")):
        assert path.read_bytes() == (vale[2] / "pack" / path.relative_to(pack)).read_bytes()


@pytest.mark.parametrize(
    ("key", "value", "fault"),
    [
        ("chunks", [2, 1], "survey/heights.png: expected 257×129 pixels of 16-bit grey"),
        ("ground", "survey/none.png", "survey/plan.json: ground: survey/none.png: there is no"),
        ("shadows", {"4,0": "a/b.png"}, "the survey has no such chunk"),
        ("floors", [[[0, 0, 0], [10**6, 0, 0], [0, 1, 0]]], "at most 128 tiles across"),
    ],
)
def test_a_survey_is_checked_like_any_file_of_a_pack(vale, tmp_path, key, value, fault):
    plan = shutil.copytree(vale[2] / "pack", tmp_path / "pack") / "survey" / "plan.json"
    plan.write_text(json.dumps(json.loads(plan.read_text()) | {key: value}))

    assert any(fault in str(problem) for problem in everwhen.check(tmp_path / "pack"))
