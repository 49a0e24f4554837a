from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

from content.assets.model import Material
from content.assets.store import load_model
from content.metin2.converting import pack_model
from content.metin2.files import BadFile, Source
from content.metin2.granny import oodle, parse_granny, read_granny
from tests.support.assets import mutations, picture
from tests.support.granny import banner, compress, granny_file, sealed
from tests.support.limits import within_limits

SAMPLES = Path(__file__).parents[4] / "shared" / "data" / "metin2"


def parse(data):
    return parse_granny(Source("flag.gr2", data))


def test_three_streams_come_back_as_they_were():
    rng = Random(1)
    # Enough of one kind of symbol that the counts are halved, and the rare ones forgotten.
    skewed = bytes(int(rng.expovariate(0.03)) % 256 for _ in range(36_000))
    streams = b"abc" * 700 + bytes(600), skewed, rng.randbytes(300) * 3
    stops = np.cumsum([len(stream) for stream in streams]).tolist()
    assert oodle.decompress(compress(*streams), stops) == b"".join(streams)


@pytest.mark.parametrize(
    ("version", "codec", "indices"), [(6, 0, "Indices"), (7, 2, "Indices16"), (6, 2, "Indices")]
)
def test_a_mesh_follows_its_bone_and_is_split_by_material(version, codec, indices):
    stone, leaf = parse(granny_file(banner(indices), version, codec)).parts

    assert stone.positions == pytest.approx(np.array([(0, 0, 5), (0, 1, 5), (0, 1, 6)]), abs=1e-6)
    assert stone.normals[0] == pytest.approx((1, 0, 0), abs=1e-6)
    assert leaf.uvs.tolist() == [[0, 1], [1, 0], [0, 0]]
    assert stone.material == Material("D:\\Ymir work\\돌.dds")
    assert leaf.material == Material("leaf.dds", cut=True, two_sided=True)


def test_it_becomes_a_glb_with_the_textures_that_are_found(tmp_path):
    (tmp_path / "flag.gr2").write_bytes(granny_file(banner()))
    (tmp_path / "leaf.dds").write_bytes(picture("green", "DDS"))
    find = {"leaf.dds": tmp_path / "leaf.dds"}.get
    entry, files, missing, notes = pack_model(read_granny(tmp_path / "flag.gr2"), "flag", find)
    model = load_model(files.__getitem__, entry["file"])

    assert (missing, notes, entry["box"]) == (["D:\\Ymir work\\돌.dds"], [], [[0, 0, 5], [0, 1, 6]])
    assert model.box() == pytest.approx(np.array(entry["box"]), abs=1e-6)
    assert [(bool(x.material.texture), x.material.cut) for x in model.parts] == [(0, 0), (1, 1)]
    assert model.parts[1].uvs.tolist() == [[0, 1], [1, 0], [0, 0]]


def _with_word(data, at, value):
    return sealed(data[:at] + value.to_bytes(4, "little") + data[at + 4 :])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"PK" + data[2:], "the magic is wrong"),
        (lambda data: data[:-9], "cut short"),
        (lambda data: data[:-1] + b"\x55", "checksum"),
        (lambda data: _with_word(data, 32, 8), "version 8"),
        (lambda data: _with_word(data, 104, 3), "BitKnit"),
        (lambda data: _with_word(data, 116, 2**31), "limit of 32 MiB"),
        (lambda data: _with_word(data, 112, 60), "ends too soon"),
        (lambda _: granny_file(banner(corners=(0, 1, 2, 0, 2, 4))), "vertex that is not there"),
        (lambda _: granny_file({"Name": "an animation"}), "no triangles"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(spoil, cause):
    with pytest.raises(BadFile, match=rf"^flag\.gr2: .*{cause}"):
        parse(spoil(granny_file(banner(), codec=2)))


def _outcomes():
    outcomes = Counter()
    for codec, count in ((0, 300), (2, 80)):
        for data in mutations(granny_file(banner(), codec=codec), count):
            try:
                outcomes[np.isfinite(parse(sealed(data)).box()).all()] += 1
            except BadFile:
                outcomes["refused"] += 1
    return outcomes


def test_mutations_are_read_or_refused_within_limits():
    assert within_limits(_outcomes).keys() == {True, "refused"}


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample maps are not beside this checkout")
def test_every_sample_decodes():
    models = {path.stem: read_granny(path) for path in SAMPLES.rglob("*.gr2")}

    assert len(models) == 11
    assert sum(len(x.triangles) for x in models["1004_sidewall01_002r"].parts) == 15_680
    assert models["b_general_statue_01"].box()[1, 2] == pytest.approx(22.23, abs=0.01)
    for part in (part for model in models.values() for part in model.parts):
        a, b, c = part.positions[part.triangles].swapaxes(0, 1)
        agreement = (np.cross(b - a, c - a) * part.normals[part.triangles[:, 0]]).sum(axis=1)
        assert agreement.sum() > 0
        assert part.material.texture.lower().endswith(".dds")
