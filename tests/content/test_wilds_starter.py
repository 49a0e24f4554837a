"""The pack that `init --wilds` writes, and slips made in it."""

import pytest

import everwhen
from tests.content.editing import encoded, files_of, report_on, warnings_in
from tests.support.packs import put

LAND, CAMP = "world/land.json", "scenes/camp.json"
FIGHTERS, ACTIONS = "combat/fighters.tsv", "combat/actions.tsv"
SPELLS, MISSILES = "spells/spells.tsv", "spells/missiles.tsv"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wilds")
    everwhen.init(folder, wilds=True)
    return folder


def edited(pack, file, old, new):
    """In a table, `old` is text. In JSON it is a path."""
    files = files_of(pack)
    if isinstance(old, str):
        assert old.encode() in files[file]
        files[file] = files[file].replace(old.encode(), new.encode())
    else:
        put(files, [file, *old], new)
    return encoded(files)


def test_it_has_no_fault_and_no_warning(pack):
    assert warnings_in(files_of(pack)) == []


def test_its_task_can_be_finished(pack, tmp_path):
    with everwhen.new(tmp_path / "run", pack, seed=1) as game, game.batch():

        def do(ms, **command):
            game.execute(command)
            game.execute({"type": "advance", "ms": ms})

        do(600, type="walk", heading=90)
        do(1, type="walk")
        do(2500, type="work", x=6, y=10)
        do(2500, type="walk", heading=90)
        do(1, type="walk")
        do(1000, type="useSkill", slot=1, heading=90)
        for turn in range(120):
            if len(game.world["task/winter"].done) < 2:
                do(450, type="attack", heading=turn * 50 % 360)

        assert game.world["task/winter"].done == ("fell", "hunt")


@pytest.mark.parametrize(
    ("file", "old", "new", "warning"),
    [
        (CAMP, ["map", "collision"], [*["#" * 9] * 7, "####.####", "#" * 9], "never get out"),
        (CAMP, ["land", "things", 0, "at"], [4, 8], "things[0].at: [4, 8] is on the map"),
        (
            LAND,
            ["tools"],
            [{"item": "axe", "kind": kind, "power": 2} for kind in ("axe", "ax")],
            'tools[1].kind: no life has the tool "ax" (did you mean "axe"?)',
        ),
        ("combat/spawns.tsv", "snow", "deep", 'row 3, tiles: "deep" is not walkable'),
        (FIGHTERS, "\t60\t", "\t8\t", 'mana: 8 is never enough for "hoarfrost", which costs 9'),
        (ACTIONS, "\t22\t", "\t101\t", 'row 2, stamina: 100 is never enough for "roll"'),
        (FIGHTERS, "420\t\t\tteeth\t\t\t", "420\t\t\tteeth\t\t\t\nox\tOx\t9", "a person is drawn"),
        (SPELLS, "(8 + lvl)", "(8 - 9)", "row 2, mana: it is -256 at level 1"),
        (SPELLS, "5 * lvl", "2 * lvl", "row 2, high: at level 1 it is 512, less than 768"),
        (SPELLS, "lvl * 256", "lvl", "row 2, high: 5 is in 256ths of a point"),
        (MISSILES, "\thoarfrost", "\t", "row 2, missile: it does no harm"),
    ],
)
def test_a_slip_is_one_warning(pack, file, old, new, warning):
    (found,) = warnings_in(edited(pack, file, old, new))

    assert warning in found


def test_land_that_no_scene_lies_in_is_a_warning(pack):
    files = files_of(pack)
    del files[CAMP]["land"], files["manifest.json"]["combat"]["placements"]

    assert 'no scene has the key "land"' in warnings_in(files)[0]


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        (
            LAND,
            ["templates", 0, "growth", 0],
            {"thing": "pine", "on": ["moss"], "density": 9, "lowest": 5, "highest": 4},
            '"lowest" is above "highest"',
        ),
        (ACTIONS, "\t900\t", "\t\t", 'row 7: the kind cast needs a "reach" of more than 0'),
        (FIGHTERS, "teeth", "", 'there is no item "teeth", and it is no fighter\'s own weapon'),
    ],
)
def test_a_fault_names_its_keys(pack, file, old, new, fault):
    (found,) = report_on(edited(pack, file, old, new))

    assert fault in str(found)
