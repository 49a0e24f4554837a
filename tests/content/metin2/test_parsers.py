"""Each of a map's formats: what it gives, and what it says of a damaged file."""

import time
import warnings
from random import Random

import numpy as np
import pytest

from content.metin2 import areas, grids, settings, units
from content.metin2.environment import read_environment
from content.metin2.files import BadFile, Source
from content.metin2.properties import read_property
from content.metin2.shapes import read_bulk
from tests.support import maps
from tests.support.limits import within_limits

_DRAFT = maps.Draft()
_DRAFT.place(7, 3, 4, "15#15#195\n 20")
_DRAFT.sounds.append("1 -2 3 9 500 0.5")
_DRAFT.water[:4], _DRAFT.levels = 1, [5, 6]
_CHUNK = _DRAFT.chunk_files(0, 0)
_SHAPES = [(0, (0, 0, 0), (4, 5), (0, 0, 0, 1)), (2, (1, 1, 1), (3,), (0, 0, 0, 1))]
FILES = {
    settings.read_setting: _DRAFT.files["vale/setting.txt"],
    settings.read_parent: 'ScriptType MapProperty\nMapType "Outdoor"\nParentMapName "a"\n',
    settings.read_area_name: _CHUNK["areaproperty.txt"],
    settings.read_texture_set: _DRAFT.files["textureset/vale.txt"],
    grids.read_heights: _CHUNK["height.raw"],
    grids.read_tiles: _CHUNK["tile.raw"],
    grids.read_attributes: _CHUNK["attr.atr"],
    grids.read_water: _CHUNK["water.wtr"],
    grids.read_shadows: _CHUNK["shadowmap.raw"],
    areas.read_objects: _CHUNK["areadata.txt"],
    areas.read_sounds: _CHUNK["areaambiencedata.txt"],
    read_property: maps.property_file(7, "Tree", TreeFile="a.spt", TreeSize="900"),
    read_environment: maps.ENVIRONMENT,
    read_bulk: maps.bulk_file(_SHAPES, [np.eye(3)]),
}
FILES = {read: data.encode() if isinstance(data, str) else data for read, data in FILES.items()}


def source(data, encoding="cp949"):
    return Source("the/file", data.encode(encoding) if isinstance(data, str) else data, encoding)


@pytest.mark.parametrize(
    ("read", "old", "new", "cause"),
    [
        (grids.read_heights, b" N", b"", "cut short: it has 34,320 bytes, and should have 34,322"),
        (grids.read_tiles, b"\1", b"\1\1", "it has 66,565 bytes, and should have 66,564"),
        (grids.read_attributes, b"J\n", b"K\n", "magic number is 2635, and should be 2634"),
        (grids.read_attributes, b"\0\1", b"\0\2", "says 512 by 256"),
        (grids.read_water, b"\x80\0\2", b"\x80\0\3", "it counts 3 layers"),
        (areas.read_objects, b"Count 1", b"Count 2", "ObjectCount: it says 2, but the file has 1"),
        (areas.read_objects, b"End Object", b"", "line 3 opens is never closed"),
        (areas.read_objects, b"15#15#195", b"15#195", 'Object000: "15#195" is not a rotation'),
        (areas.read_objects, b"300", b"nan", '"nan" is not a number'),
        (settings.read_setting, b"MapSize 1 1", b"MapSize 0 1", "from 1 to 256"),
        (settings.read_setting, b"HeightScale 0.5", b"", "HeightScale: the key is missing"),
        (settings.read_setting, b"Vale", b"\xff\xff", "line 6 is not cp949 text; name the"),
        (settings.read_texture_set, b'.tga"', b".tga", "line 4 has a quotation mark"),
        (read_property, b"YPRT", b"YPRX", "should begin with the line YPRT"),
        (read_environment, b"}\nGroup Fog", b"Group Fog", '"Material" is never closed'),
        (read_bulk, b"\2\0\0\0\1", b"\2\0\0\0\2", "cut short, or a count is wrong"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(read, old, new, cause):
    with pytest.raises(BadFile) as caught:
        read(source(FILES[read].replace(old, new, 1)))

    assert str(caught.value).startswith("the/file: ") and cause in str(caught.value)


def _mutated(data, random):
    data = bytearray(data)
    odd = [b"\xff\xff\xff\x7f", b"\0\0\xc0\x7f", b"1e999", b"-1", b'"', b"#", b"\n{\n", b"9" * 5000]
    for _ in range(random.randint(1, 3)):
        # A binary file's counts are at its start.
        at = random.randrange(min(len(data), random.choice((24, len(data)))) + 1)
        piece = random.choice([b"", random.randbytes(1), random.choice(odd), data[at : at + 60]])
        data[at : at + random.choice((0, len(piece), len(piece), 7, len(data)))] = piece
    return bytes(data)


def _mutate_all():
    warnings.simplefilter("error")
    results = {}
    for read, data in FILES.items():
        random, refused, slowest = Random(read.__name__), 0, 0
        for _ in range(200):
            began = time.process_time()
            try:
                read(source(_mutated(data, random)))
            except BadFile:
                refused += 1
            slowest = max(slowest, time.process_time() - began)
        results[read.__name__] = refused, slowest
    return results


def test_a_mutated_file_is_read_or_refused_in_little_time_and_memory():
    for name, (refused, slowest) in within_limits(_mutate_all).items():
        assert 0 < refused < 200 and slowest < 0.5, name


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_has_any_line_end_any_case_and_no_escapes(end):
    block = 'start texture003\n"d:\\terrain\\풀, 숲.dds" 4\n2 .5 0 1 0 0\nend'
    text = f"textureset\nTEXTURECOUNT 3\n{block}"

    found = settings.read_texture_set(source(text.replace("\n", end)))

    assert found == {3: ("d:\\terrain\\풀, 숲.dds", (4, 2), (0.5, 0))}


def test_an_object_has_an_unsigned_id_and_may_leave_out_its_rotation_and_bias():
    rows = ["1 -2 3 4000000000", "1 -2 3 5 90", "1 -2 3 6 1#2#3 -10 4 #1.310000", "0 0 0 7"]
    text = maps.area_file(rows).replace("Object003", "Object004").replace("Count 4", "Count 5")

    assert areas.read_objects(source(text)) == (
        [
            ((1, -2, 3), 4_000_000_000, (0, 0, 0)),
            ((1, -2, 3), 5, (0, 0, 90)),
            ((1, -2, -7), 6, (1, 2, 3)),
            ((0, 0, 0), 7, (0, 0, 0)),
        ],
        1,
    )


def test_an_object_turns_about_z_then_x_then_y_by_whole_degrees():
    turn = units.rotation(15.9, 15, 195)

    assert turn[:, 0] == pytest.approx((-0.9504, -0.25, 0.1853), abs=1e-4)
    assert turn[:, 2] == pytest.approx((0.25, -0.2588, 0.933), abs=1e-4)


@pytest.mark.parametrize("kind", ["<i4", "<u2"])
def test_water_has_levels_of_either_width_and_a_stray_layer_is_dry(kind):
    layers = np.full((128, 128), 0xFF)
    layers[0, :3] = 1, 0, 2

    water = grids.read_water(source(maps.water_file(layers, [100, 40_000], kind)))

    assert (water.levels[0, :4].tolist(), water.strays) == ([40_000, 100, -1, -1], 1)


def test_a_shadow_has_five_bits_of_each_colour():
    raw = np.resize(np.array([0x7FFF, 0x4210, 0x7C00, 0x001F], "<u2"), 256 * 256)

    found = grids.read_shadows(source(raw.tobytes()))[0, :4].tolist()

    assert found == [[255, 255, 255], [131, 131, 131], [255, 0, 0], [0, 0, 255]]


def test_an_environment_adds_the_materials_glow_and_has_either_form_of_fog():
    found = read_environment(source(maps.ENVIRONMENT))
    newer = read_environment(source("Group Fog\n{\nfoglevel 6\n}\n"))

    assert found.ambient == pytest.approx((0.5, 0.55, 0.6))
    assert found.fog == ((0.7, 0.8, 0.9), 8000, 60_000, 0)
    assert found.upper == [((0.1, 0.3, 0.8), (0.7, 0.8, 0.9))]
    assert newer.fog.density == pytest.approx(24e-6) and newer.sun == (0, 0, 0)
