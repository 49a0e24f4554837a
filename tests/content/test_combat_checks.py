"""Faults in the tables of a fight are named by file, row and column."""

import pytest

from tests.support.fights import TABLES, fight_files
from tests.support.packs import choice, drawn_files, problems_in, talk

ROOM = "@a... .#... ..... ..... ....."
DEN = {"id": "den", "scene": "room0", "x": 3, "y": 3, "monster": "wolf"}


@pytest.mark.parametrize(
    ("name", "edit", "column", "cause"),
    [
        ("actions", {"id": "zap", "kind": "cast", "spell": "dort"}, "spell", 'no spell "dort"'),
        ("actions", {"startup": 0}, "startup", "from 1 to 600"),
        ("actions", {"kind": "shoot"}, "", 'needs a "spell"'),
        ("weapons", {"combo": "one tow"}, "combo", 'no action "tow"'),
        ("weapons", {"combo": "roll"}, "combo", '"roll" is a dodge'),
        ("weapons", {"charge": "50:big 20:huge"}, "", "more frames than the last"),
        ("weapons", {"charge": "big"}, "charge", "like 24:heavy"),
        ("armour", {"covers": "chest knee"}, "covers", 'no part "knee"'),
        ("armour", {"item": "arrow"}, "item", "not worn"),
        ("affixes", {"least": 60}, "", '"most" is under'),
        ("fighters", {"skills": "whirl whirl"}, "skills", "twice"),
        ("fighters", {"guard": "roll"}, "guard", "not a guard"),
        ("fighters", {"model": "nobody"}, "model", 'no model "nobody"'),
        ("traits", {"monster": "you"}, "monster", 'no monster "you"'),
        ("drops", {"item": "swrd"}, "item", 'no item "swrd"'),
        ("phases", {"summons": "wolves"}, "summons", 'no monster "wolves"'),
        ("placements", {"x": 1, "y": 1}, "x", "not floor"),
        ("spawns", {}, "", "no scene has land"),
    ],
)
def test_a_mistake_is_one_fault_at_its_cell(name, edit, column, cause):
    usual = TABLES | {"placements": [DEN], "spawns": [{"monster": "wolf", "chance": 5}]}
    first, *rest = usual[name]
    (problem,) = problems_in(
        fight_files(ROOM, tables={name: [first | edit, *rest, *[first] * ("id" in edit)]})
    )
    place = f"row 2, {column}" if column else "row 2"
    assert (problem.file, problem.place) == (f"combat/{name}.tsv", place)
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("files", "effect", "cause"),
    [
        (fight_files, {"op": "learn_skill", "skill": "block"}, "is a guard"),
        (fight_files, {"op": "spawn_monster", "monster": "you"}, "no monster"),
        (drawn_files, {"op": "spawn_monster", "monster": "wolf"}, 'no "combat"'),
    ],
)
def test_an_effect_names_what_the_tables_have(files, effect, cause):
    (problem,) = problems_in(files(ROOM, interactions={"a": talk(choice("go", effect))}))
    assert cause in problem.cause
