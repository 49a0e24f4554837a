import base64
import json
import shutil
import struct
from collections import Counter

import numpy as np
import pytest

import everwhen
from content.assets import folders
from content.assets.images import decode_image
from content.assets.store import load_model, store_of
from content.pack import Unreadable, reading
from content.sources import read_pack
from tests.support.assets import CATALOGUE, mutations, panel, picture, with_assets, written
from tests.support.limits import within_limits
from tests.support.packs import drawn_files, problems_in

GATE = {"models": {"gate": {"file": "models/gate.glb"}}}
OBJ = b"mtllib hut.mtl\nv 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1 4/1\n"
HUT = {"m/hut.obj": OBJ, "m/hut.mtl": b"newmtl a\nmap_Kd ..\\t\\a.jpg\n"}
FIRE = {"rate": [[0, 1]], "life": [[0, 1]], "size": [[0, 1, 1]]}


def pack(catalogue=GATE, look=None, **keys):
    files = with_assets(drawn_files("@.a", **keys), catalogue, look)
    return files | {"models/gate.glb": panel("../t/a.png"), "t/a.png": picture("red")}


def as_gltf(glb, **changes):
    size = struct.unpack_from("<I", glb, 12)[0]
    header = json.loads(glb[20 : 20 + size])
    header["buffers"][0]["uri"] = "data:;base64," + base64.b64encode(glb[28 + size :]).decode()
    return json.dumps(header | changes).encode()


def faults(folder, files):
    return [str(problem) for problem in everwhen.check(written(folder, files))]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "DDS", "TGA"])
def test_each_kind_of_picture_is_read(kind):
    assert decode_image(picture("red", kind)).getpixel((0, 0)) == pytest.approx(
        (255, 0, 0, 255), abs=2
    )


def test_a_gltf_follows_its_nodes_and_escaped_uris():
    nodes = [{"children": [1], "translation": [0, 5, -1]}, {"mesh": 0, "scale": [-2, 1, 1]}]
    files = {"m/a.gltf": as_gltf(panel("a%20b.png"), nodes=nodes), "m/a b.png": picture("red")}
    model = load_model(reading(files), "m/a.gltf")

    assert model.box().tolist() == [[-2, 1, 5], [2, 1, 7]]
    assert model.parts[0].faceted().normals[0].tolist() == [0, -1, 0]
    assert list(model.images.values()) == [picture("red")]


@pytest.mark.parametrize(
    "written_as",
    [
        lambda text: text,
        lambda text: (
            b"\xef\xbb\xbf" + text.replace(b"\n", b" # caf\xe9\r  ").replace(b"v ", b"v\t")
        ),
        lambda text: text.replace(b"Kd", b"Kd -s 1 1 1 -clamp on").decode().encode("utf-16"),
    ],
)
def test_an_obj_has_its_texture_units_and_axis(written_as):
    files = {name: written_as(text) for name, text in HUT.items()}
    files |= {"t/a.jpg": picture("red", "JPEG")}
    model = load_model(reading(files), "m/hut.obj", 0.5, "z")

    assert model.box().tolist() == [[0, 0, 0], [1, 0, 1.5]]
    assert (len(model.parts[0].triangles), len(model.images), model.missing) == (2, 1, ())


@pytest.mark.parametrize(
    ("file", "data", "cause"),
    [
        ("models/gate.glb", b"glTF", "it is damaged, or not glTF"),
        ("models/gate.glb", panel("../t/b.png"), "../t/b.png: there is no such file"),
        ("models/gate.glb", panel("../../a.png"), "leads out of the pack"),
        ("models/gate.glb", panel("file:a.png"), "leads out of the pack"),
        ("models/gate.glb", panel("data:image/png;base64,AAAA"), "it is not a picture"),
        ("models/gate.glb", as_gltf(panel(), extensionsRequired=["KHR_draco"]), "KHR_draco"),
        ("models/gate.glb", as_gltf(panel(), nodes=[{"mesh": 0, "children": [0]}]), "cycle"),
        ("models/gate.glb", as_gltf(panel(), accessors=[{"count": 10**10}]), "triangles"),
        ("t/a.png", picture("red")[:50], "a texture: the picture is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_check_names_the_place_and_the_cause_and_the_pack_still_loads(tmp_path, file, data, cause):
    (tmp_path / "a.png").write_bytes(picture("red"))
    (fault,) = faults(tmp_path / "pack", pack() | {file: data})

    assert fault.startswith(f"{CATALOGUE}: models.gate.file: models/gate.glb: ")
    assert cause in fault
    assert read_pack(tmp_path / "pack").content.assets


def test_check_reads_every_texture_and_follows_no_link_out(tmp_path):
    effects = {"fire": {"emitters": [FIRE | {"textures": ["t/a.png", "t/gone.png"]}]}}
    written(tmp_path, {"out.png": picture("red"), "pack/t/b.dds": b"DDS no"})
    (tmp_path / "pack/t/link.png").symlink_to(tmp_path / "out.png")
    found = faults(
        tmp_path / "pack", pack({"effects": effects, "textures": ["t/b.dds", "t/link.png"]})
    )

    places = ["textures[0]", "textures[1]", "effects.fire.emitters[0].textures[1]"]
    assert [fault.split(": ")[1] for fault in found] == places
    assert "leads out of the pack" in found[1]


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        (pack(look={"models": [{"id": "gat", "at": [1, 1]}]}), 'did you mean "gate"'),
        (pack(look={"effects": [{"id": "gate", "at": [1, 1]}]}), "there is no effect"),
        (pack(look={"models": [{"id": "gate", "at": [1, 1], "scale": 0}]}), "above 0"),
        (pack(entities={"a": {"look": {"asset": "hut"}}}), "there is no model asset"),
        (pack(GATE | {"things": {"oak": "gate"}}), 'there is no thing "oak"'),
        (pack({"tiles": {"mud": {"texture": "t/a.png"}}}), 'there is no tile "mud"'),
        (pack({"models": {"a": {"file": "m/../../a.glb"}}}), "expected a path like"),
        (pack({"effects": {"a": {"emitters": [FIRE | {"rate": [[1, 0], [0, 1]]}]}}}), "go back"),
    ],
)
def test_a_wrong_name_or_value_is_a_fault(files, fault):
    (problem,) = problems_in(files)
    assert fault in problem.cause


def _outcomes():
    outcomes, files = Counter(), HUT | {"t/a.jpg": picture("red", "JPEG")}
    for path, good in (("m/a.glb", panel("../t/a.jpg")), ("m/hut.obj", OBJ)):
        for data in mutations(good, 200, (b"0", b"1", b"9", b"-", b" ", b"\xff")):
            try:
                parts = load_model(reading(files | {path: data}), path).parts
                outcomes[all(np.isfinite(x.faceted().normals).all() for x in parts)] += 1
            except Unreadable:
                outcomes["refused"] += 1
    for data in (x for kind in ("PNG", "DDS", "TGA") for x in mutations(picture("red", kind), 60)):
        try:
            outcomes[decode_image(data).mode == "RGBA"] += 1
        except Unreadable:
            outcomes["refused"] += 1
    return outcomes


def test_mutations_are_read_or_refused_within_limits():
    assert within_limits(_outcomes).keys() == {True, "refused"}


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """A save, and a way to read its texture as a new process would."""
    (tmp_path / "saves").mkdir()
    save = tmp_path / "saves" / "run.everwhen"
    everwhen.new(save, written(tmp_path / "pack", pack())).close()

    def reopened(named=None):
        monkeypatch.setattr(folders, "_known", {})
        with everwhen.open(save, readonly=True) as game:
            if named:
                game.find_assets(named)
            assets = game.content.assets
            folders.settle(assets, assets, save)
            assert game.verify().ok
            return store_of(assets).read("t/a.png")

    return save, reopened


def test_a_save_holds_no_asset_and_finds_them_again(saved, tmp_path):
    assert saved[1]() == picture("red")
    assert not any(name.endswith(("glb", "png")) for name in read_pack(tmp_path / "pack").sources)


def test_a_moved_pack_is_named_once_or_found_beside_the_save(saved, tmp_path, capsys):
    save, reopened = saved
    moved = shutil.move(tmp_path / "pack", tmp_path / "moved")
    assert [reopened(), reopened()] == [None, None]
    assert capsys.readouterr().err.count("--pack") == 1
    assert reopened(moved) == reopened() == picture("red")
    shutil.move(moved, save.parent / "sent with it")
    assert reopened() == picture("red")
