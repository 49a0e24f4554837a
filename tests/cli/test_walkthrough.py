"""The figures here are those published with the pack format, not Everwhen's own output."""

import json
import shutil

import pytest

from tests.support.saves import cli, cli_json, cli_lines, script
from tests.support.walkthrough import QUEST, TO_BED, commands_of

STEPS = ["observe", "ask_ash", "read_record", "verify", "pickup", "store"]
PLACES = [
    ("low-deck", [7, 11]),
    ("low-deck", [10, 11]),
    ("unit-404", [33, 25]),
    ("unit-404", [30, 14]),
    ("low-deck", [7, 11]),
    ("unit-404", [19, 12]),
]
REVISIONS = [3, 6, 9, 11, 14, 17]
# Time, elapsed ms and story time after each step, and then after eight hours' sleep.
CLOCKS = {
    160: [
        *((ms, ms, 64800) for ms in (800, 1280, 4800, 7680, 11680, 14560)),
        (1457600, 0, 93952),
    ],
    1000: [
        (5000, 5000, 64800),
        (8000, 8000, 64800),
        (30000, 0, 65400),
        (48000, 18000, 65400),
        (73000, 13000, 66000),
        (91000, 1000, 66600),
        (1550000, 0, 95800),
    ],
}


@pytest.mark.parametrize("step_ms", CLOCKS)
def test_the_quest_gives_its_figures_through_run(real_pack, tmp_path, save, step_ms):
    pack = real_pack
    if step_ms != 160:
        pack = shutil.copytree(real_pack, tmp_path / "pack", copy_function=shutil.copyfile)
        manifest = json.loads((pack / "manifest.json").read_bytes())
        (pack / "manifest.json").write_text(json.dumps(manifest | {"stepMs": step_ms}))
    cli("new", save, "--pack", pack)
    legs = [commands_of(leg, step_ms) for leg in (*QUEST, TO_BED)]
    legs[-1].append({"type": "choose", "choice": "sleep", "hours": 8, "revision": 18})

    infos = []
    for leg in legs:
        results = cli_lines("run", save, "-", stdin=script(*leg))
        assert [result["ok"] for result in results] == [True] * len(leg)
        infos.append(cli_json("info", save))
        assert (infos[-1]["seq"], infos[-1]["hash"]) == (results[-1]["seq"], results[-1]["hash"])

    assert [(i["time_ms"], i["elapsed_ms"], i["story_time"]) for i in infos] == CLOCKS[step_ms]
    assert {info["story_time"] + info["balance"] for info in infos} == {496800}
    assert [(i["scene"], i["position"]) for i in infos] == [*PLACES, ("unit-404", [8, 20])]
    assert [info["revision"] for info in infos] == [*REVISIONS, 19]
    assert [i["tasks"]["s01-door-tag"] for i in infos[:6]] == [STEPS[:n] for n in range(1, 7)]
    assert [info["inventory"] for info in infos[3:6]] == [{}, {"s01-door-tag": 1}, {}]
    end = infos[5]
    assert end["facing"] == 270
    assert list(end["vars"].values()) == [True] * 5
    assert end["clues"] == [
        "s01-tag-observation",
        "s01-ash-testimony",
        "s01-resident-record",
        "s01-verified-identity",
    ]
    assert cli_json("verify", save)["checked"] == sum(map(len, legs))
