"""Faults in the `look` keys, each planted in a copy of the default pack."""

import json

import pytest

from content.pack import load
from content.problems import PackError
from content.sources import DEFAULT_PACK, find_pack

INN = "scenes/inn.json"
DOOR, HESTER, BED = 0, 1, 3


def problems(edit):
    def read(name):
        data = (find_pack(DEFAULT_PACK) / name).read_bytes()
        if name != INN:
            return data
        scene = json.loads(data)
        edit(scene)
        return json.dumps(scene).encode()

    try:
        load("edited", read)
    except PackError as error:
        return [str(problem).removeprefix(f"{INN}: ") for problem in error.problems]
    return []


@pytest.mark.parametrize(
    ("prop", "fault"),
    [
        ({"kind": "crate", "tile": [5, 5]}, "tile: a crate is solid, and [5, 5] under it is floor"),
        (
            {"kind": "rug", "tile": [17, 5], "size": [2, 1]},
            "tile: [17, 5] to [18, 5] is not inside",
        ),
        ({"kind": "crate", "tile": [-1, 0]}, "tile: [-1, 0] to [-1, 0] is not inside"),
        ({"kind": "crat", "tile": [0, 0]}, "kind: "),
        ({"kind": "crate", "tile": [0, 0], "colour": "red"}, "colour: "),
        ({"kind": "crate", "tile": [0, 0], "runsWhen": "hired"}, "runsWhen: only a tower"),
        ({"kind": "crate", "tile": [0, 0], "emblem": "mug"}, "emblem: only a building"),
        ({"kind": "cottage", "tile": [0, 0]}, "size: a building is at least 5 metres"),
    ],
)
def test_a_bad_prop_is_named(prop, fault):
    (found,) = problems(lambda scene: scene["look"].update(props=[prop]))
    assert found.startswith(f"look.props[0].{fault}")


def test_a_towers_hands_need_a_variable():
    tower = {"kind": "tower", "tile": [0, 0], "runsWhen": "ticking"}
    found = problems(lambda scene: scene["look"].update(props=[tower]))
    assert found[0].startswith("look.props[0].runsWhen: there is no variable")


def test_flat_props_may_lie_on_floor_and_solid_ones_on_blocked_cells():
    props = [{"kind": "rug", "tile": [5, 5]}, {"kind": "crate", "tile": [15, 10]}]
    assert problems(lambda scene: scene["look"].update(props=props)) == []


@pytest.mark.parametrize(("side", "faults"), [(32, 0), (33, 1)])
def test_a_solid_prop_has_a_largest_size(side, faults):
    def edit(scene):
        map_ = scene["map"]
        map_.update(width=40, collision=[row.ljust(40, "#") for row in map_["collision"]])
        scene["look"]["props"] = [{"kind": "fence", "tile": [0, 0], "size": [side, 1]}]

    assert len(problems(edit)) == faults


def test_a_shore_needs_a_village_and_must_be_on_the_map():
    assert problems(lambda scene: scene["look"].update(shore=19)) == [
        'look.shore: only the theme "village" has a shore',
        "look.shore: the shore is at most 18 here",
    ]


@pytest.mark.parametrize(
    ("index", "look", "fault"),
    [
        (DOOR, {"kind": "crate"}, "a portal is drawn as a doorway"),
        (HESTER, {"kind": "crate", "model": "pip"}, '"model" or "kind", not both'),
        (HESTER, {"colour": "#112233"}, 'need "kind"'),
        (BED, {"kind": "bed", "size": [2, 3]}, '"size" needs "tile"'),
        (BED, {"kind": "bed", "tile": [0, 0]}, "must include the entity's position"),
        (BED, {"kind": "bed", "tile": [15, 3], "size": [1, 2]}, "[15, 4] under it is floor"),
    ],
)
def test_a_bad_entity_look_is_named(index, look, fault):
    (found,) = problems(lambda scene: scene["entities"][index].update(look=look))
    assert found.startswith(f"entities[{index}].look")
    assert fault in found


def test_a_large_thing_cannot_move():
    (found,) = problems(lambda scene: scene["entities"][BED].update(movable=True))
    assert "fills only its own cell" in found


def test_short_collision_rows_are_a_fault_of_the_map_alone():
    found = problems(lambda scene: scene["map"].update(collision=["#"]))
    assert found
    assert not [problem for problem in found if "look" in problem]
