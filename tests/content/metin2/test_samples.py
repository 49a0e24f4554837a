"""Two real maps, against values that were measured on them independently."""

import numpy as np
import pytest

from content.metin2 import grids
from content.metin2.files import read
from domain.land.survey import BLOCKED
from domain.space.cells import UNIT
from tests.support.maps import SAMPLE_MAPS, imported_sample, needs_samples, survey_of

pytestmark = needs_samples


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return {name: imported_sample(name, tmp_path_factory.getbasetemp()) for name in SAMPLE_MAPS}


def test_the_counts_are_those_measured(samples):
    (arena, content), (port, _) = samples["colosseum"], samples["port"]
    tiles = np.bincount(survey_of(content).ground.ravel()).tolist()

    assert tiles == [0, 6073, 19_076, 17_735, 6784, 7744, 6860, 1264]
    assert (arena.chunks, arena.layers, arena.objects, arena.blocked_tiles) == (1, 7, 140, 2300)
    assert (port.chunks, port.layers, port.objects, port.blocked_tiles) == (9, 8, 18, 559_586)
    assert arena.objects_by_type == {
        "effect": {"converted": 97},
        "building": {"converted": 36},
        "unknown": {"id unknown": 7},
    }
    assert port.objects_by_type == {"building": {"converted": 8}, "unknown": {"id unknown": 10}}
    assert sum("terrainmaps" in name for name in port.missing) == 8
    assert not any("terrainmaps" in name for name in arena.missing)
    assert port.water_cells == 147_456 and not any("edge" in gap.cause for gap in port.gaps)


@pytest.mark.parametrize(
    ("name", "x", "y", "height", "tile", "blocked"),
    [
        ("colosseum", 0, 0, 17_103, 3, 0),
        ("colosseum", 12_800, 12_800, 16_383.5, 7, 0),
        ("colosseum", 1950, 7250, 18_556.75, 3, 0),
        ("port", 150, 53_650, 24_019.75, 4, 1),
        ("port", 40, 53_720, 22_104.7, 4, 1),
        ("port", 25_600, 51_200, 20_864.5, 4, 1),
        ("port", 38_400, 53_400, 16_396, 8, 0),
    ],
)
def test_the_ground_is_as_measured(samples, name, x, y, height, tile, blocked):
    survey = survey_of(samples[name][1])

    found = survey.ground_height(x * UNIT // 100, y * UNIT // 100) * 100 / UNIT

    assert found + survey.plan.datum / 2 == pytest.approx(height, abs=0.02)
    assert survey.ground[y // 100, x // 100] == tile
    assert survey.attribute((x // 100, y // 100)) & BLOCKED == blocked


def test_a_chunks_files_and_an_object_are_as_measured(samples):
    chunk, content = SAMPLE_MAPS["port"] / "001001", samples["colosseum"][1]
    first, datum = content.scenes["map"].look.effects[0], survey_of(content).plan.datum

    assert grids.read_heights(read(chunk / "height.raw")).sum() == 540_433_482
    assert (grids.read_shadows(read(chunk / "shadowmap.raw")) == 131).all(axis=2).sum() == 1178
    assert (*first.at, first.z + datum / 200) == pytest.approx((151.835, 111.097, 162.485))
    assert first.facing == 270
