import struct
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from content.assets.store import load_model
from content.metin2.effects import convert_effect, parse_effect
from content.metin2.files import BadFile, Source
from content.metin2.flipbooks import COUNTS_BY_FRAME, FIXED_COUNTS, read_reels
from content.strict import read
from domain.space.effects import Effect
from tests.support.assets import mutations, picture
from tests.support.limits import within_limits

SAMPLES = Path(__file__).parents[4] / "shared" / "data" / "metin2"


def script(text):
    return text.replace("{", "\n{\n").replace("}", "\n}\n").replace(";", "\n").encode()


SCRIPT = script("""
Group Particle { StartTime 0.5
  List TimeEventPosition { 0 "MOVING_TYPE_BEZIER_CURVE" 100 0 0 0 0 400
                           1 "MOVING_TYPE_DIRECT" 100 200 0 }
  Group EmitterProperty { MaxEmissionCount 7; CycleLength 2; CycleLoopEnable 1; LoopCount 3
    EmitterShape 1; EmittingRadius 50; EmitterAdvancedType 2; EmittingDirection 0.1 -1 0
    List TimeEventEmittingDirectionZ { 0 20 } List TimeEventEmittingVelocity { 0 5 }
    List TimeEventEmissionCountPerSecond { 0 10 } List TimeEventLifeTime { 0 1 }
    List TimeEventSizeX { 0 10 } List TimeEventSizeY { 0 30 } }
  Group ParticleProperty { SrcBlendType 9; DestBlendType 1; ColorOperationType 5; Gravity 980
    List TimeEventColorRed { 0 0.5 } List TimeEventAlpha { 0 0 0.5 1 }
    List TextureFiles { "a.dds"; "gone.dds" } } }
Group Mesh { MeshFileName "sail.mde"; MeshAnimationLoopEnable 1; MeshAnimationFrameDelay 0.25
  Group MeshElement00 { BillboardType 1; BlendingSrcType 5; BlendingDestType 13 } }
Group Light { Duration 2; LoopFlag 1; DiffuseColor 1 0 0 1; MaxRange 400 }
""")


def sail(magic=FIXED_COUNTS):
    """A triangle that rises and fades, in two frames."""
    counts = struct.pack("<3I", 3, 3, 1)
    data = magic + struct.pack("<2I32s128s", 1, 2, b"sail", b"sail.ifl\0junk")
    data += counts * (magic == FIXED_COUNTS)
    for z, alpha in ((0, 1), (100, 0.5)):
        seen = struct.pack("<f", alpha)
        data += seen if magic == FIXED_COUNTS else b"\1" + seen + counts
        data += struct.pack(
            "<9f3I2f3I", 0, 0, z, 100, 0, z, 0, 100, z, 0, 1, 2, 0.5, -0.25, 0, 0, 0
        )
    return data


@pytest.fixture
def converted(tmp_path):
    files = {"sail.mde": sail(), "sail.ifl": b"a.dds\r\nb.dds\r\n"}
    files |= {"a.dds": picture("red", "DDS"), "b.dds": picture("blue", "DDS")}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    return parse_effect(Source("fire.mse", SCRIPT), "fire", {x: tmp_path / x for x in files}.get)


def test_an_emitter_is_in_metres_and_seconds(converted):
    (emitter,) = read(converted.entry, Effect).emitters

    assert (emitter.start, emitter.cycle, emitter.cycles, emitter.most) == (0.5, 2, 3, 7)
    assert (emitter.shape, emitter.extent, emitter.outward) == ("disc", ((0, 0.5, 0.5, 0.5),), -1)
    assert (emitter.direction, emitter.spread) == (((0, 0, 0, 0.2),), (0.5, 0, 0))
    assert (emitter.size, emitter.gravity) == (((0, 0.6, 0.2),), ((0, 9.8),))
    assert emitter.tint == ((0, 1, 0, 0, 0), (0.5, 1, 0, 0, 1))
    assert (0.5, 1, 0.5, 2) in emitter.path


def test_a_mesh_keeps_its_frames_and_a_light_its_reach(converted):
    effect = read(converted.entry, Effect)
    (mesh,), (lamp,) = effect.meshes, effect.lights
    frames = load_model(converted.files.__getitem__, mesh.file).parts

    assert (mesh.frames, mesh.cycle, mesh.blend, len(set(mesh.textures))) == (2, 0.5, "alpha", 2)
    assert [x.positions[0, 2] for x in frames] == [0, 1]
    assert [x.material.colour[3] for x in frames] == pytest.approx([1, 0.5], abs=0.01)
    assert frames[0].uvs[0].tolist() == [0.5, 0.25]
    assert (lamp.reach, lamp.cycles, lamp.colour[1:]) == (((0, 4),), 0, (0, 0))


def test_what_is_missing_or_not_supported_is_reported(converted):
    assert converted.missing == ["gone.dds"]
    assert [note[:32] for note in converted.notes] == [
        "not supported: blending 9/1; it ",
        "not supported: a mesh that turns",
    ]


def test_both_forms_of_mesh_file_agree():
    old, new = (read_reels(Source("", sail(x)))[0] for x in (FIXED_COUNTS, COUNTS_BY_FRAME))
    assert np.array_equal(old.frames[1].positions, new.frames[1].positions)


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        (b"0 0 0.5 1", b"0 0 0.5", "TimeEventAlpha: .* pairs"),
        (b"100 200 0", b"100 200", "TimeEventPosition: its last key is cut short"),
        (b"StartTime 0.5", b"StartTime 99999", "out of range: .*start"),
        (SCRIPT, b"hello", "not an effect"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(good, bad, cause):
    with pytest.raises(BadFile, match=rf"^fire\.mse: .*{cause}"):
        parse_effect(Source("fire.mse", SCRIPT.replace(good, bad)), "fire", {}.get)


def _outcomes():
    outcomes = Counter()
    cases = [(read_reels, data) for data in mutations(sail(), 300)] + [
        (lambda source: parse_effect(source, "fire", {}.get), data)
        for data in mutations(SCRIPT, 200, (b"9", b"-", b" ", b"\n", b"9e8 "))
    ]
    for parse, data in cases:
        try:
            parse(Source("", data))
            outcomes["read"] += 1
        except BadFile:
            outcomes["refused"] += 1
    return outcomes


def test_mutations_are_read_or_refused_within_limits():
    assert within_limits(_outcomes).keys() == {"read", "refused"}


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample maps are not beside this checkout")
def test_the_samples_have_the_values_measured_by_other_means():
    paths = {path.name: path for path in SAMPLES.rglob("*.m[sd]e")}
    effects = {
        name: read(convert_effect(path, "id", lambda x: paths.get(x.lower())).entry, Effect)
        for name, path in paths.items()
        if name.endswith(".mse")
    }
    (flame,) = effects["0144_general52.mse"].emitters
    times, *_, alphas = zip(*flame.tint, strict=True)

    assert (flame.most, len(effects)) == (10, 8)
    assert flame.direction[0][3] * flame.speed[0][1] == pytest.approx(1.3019, abs=1e-4)
    assert np.interp(0.5, times, alphas) == pytest.approx(0.5561, abs=1e-4)
    assert len(effects["defense_mini_laser.mse"].emitters) == 5
    assert [x.blend for x in effects["1004_cornerpillar_005r.mse"].meshes] == ["alpha"]
