"""Formulas, and the faults in a pack's spell tables."""

import pytest

from content.lines import lines
from domain.missiles.definitions import Missile, Spell, Spellbook
from domain.missiles.formulas import MAX_VALUE, parse, written
from domain.missiles.numbers import Reckoner
from tests.support.packs import load_files, problems_in
from tests.support.spells import range_files

OTHER = Spell(id="Other One", name="o", cast="never", values="twice = 2 * lvl")


def value(text, level=10, luck=0):
    spell = Spell(id="it", name="it", cast="never", values=f"answer = {text}; three = 3")
    dart = Missile(id="dart", look="bolt", life="lvl + spell.three")
    book = Spellbook({"it": spell, OTHER.id: OTHER}, {"dart": dart})
    return Reckoner(book, spell, level, ((OTHER.id, 7), ("luck", 5)), luck).value(
        spell, "answer", level
    )


@pytest.mark.parametrize(
    "text, expected",
    [
        ("1 + 2 * 3 ^ 2", 19),
        ("-7 / 2", -3),
        ("7 / 0", 0),
        ("6.0\xa0+ 1", 7),
        ("10 - 3 - 2", 5),
        ("10 - (3 - 2)", 9),
        ("-2 ^ 2", 4),
        ("-(2 ^ 2)", -4),
        ("1 + 1 >= 2", 1),
        ("(lvl > 9) ? 4 : 5 + 1", 5),
        ("2 * (lvl != 10) ? 4 : (5 + 1)", 12),
        ("MAX(min(LVL, 3), 2)", 3),
        ("boost(1000, -15)", 850),
        ("tiers(1, 100)", 7 + 200),
        ("skill('Other One'.blvl) + skill('Other One'.twice)", 21),
        ("sklvl('Other One'.three.twice)", 6),
        ("miss('dart'.life)", 13),
        ("stat('luck'.accr) + stat('charm'.base) + ulvl", 6),
        ("99 ^ 999999999 * 99", MAX_VALUE),
    ],
)
def test_formulas(text, expected):
    assert value(text) == expected
    assert parse(written(parse(text))) == parse(text)


def test_five_tiers_begin_at_levels_2_9_17_23_and_29():
    gains = [
        value("tiers(1, 2, 3, 4, 5)", n) - value("tiers(1, 2, 3, 4, 5)", n - 1)
        for n in range(1, 32)
    ]

    assert gains == [0] + [1] * 7 + [2] * 8 + [3] * 6 + [4] * 6 + [5] * 3


def test_rand_covers_both_ends():
    assert {value("rand(2, 4)", luck=luck) for luck in range(40)} == {2, 3, 4}


def files(spell=None, orb=None, bolt=None):
    return range_files(
        [{"id": "it", "missile": "orb"} | (spell or {})],
        [
            {"id": "orb", "life": 9, "flight": "emit", "emits": "bolt"} | (orb or {}),
            {"id": "bolt", "life": 9} | (bolt or {}),
        ],
    )


CHAIN = "; ".join(f"v{n} = v{n + 1} + 1" for n in range(150)) + "; v150 = 1"


@pytest.mark.parametrize(
    "edits, place, cause",
    [
        (
            {"spell": {"missile": "orbb"}},
            "spells 2, missile",
            'no missile "orbb" (did you mean "orb"?)',
        ),
        ({"orb": {"emits": "dart"}}, "missiles 2, emits", 'there is no missile "dart"'),
        ({"bolt": {"damage_of": "that"}}, "missiles 3, damage_of", 'there is no spell "that"'),
        ({"bolt": {"damage_of": "it", "low": 1}}, "missiles 3, damage_of", "damage of its own"),
        ({"spell": {"mana": "(3 + lvl"}}, "spells 2, mana", "expected ')', got the end"),
        ({"spell": {"mana": "1.5"}}, "spells 2, mana", "expected an operator, got '.'"),
        ({"spell": {"low": "3 * lvel"}}, "spells 2, low", 'no value "lvel" (did you mean "lvl"?)'),
        ({"spell": {"low": "sqrt(4)"}}, "spells 2, low", "there is no function 'sqrt'"),
        ({"spell": {"low": "min(4)"}}, "spells 2, low", "min takes 2 numbers, not 1"),
        ({"spell": {"low": "(" * 500 + "1"}}, "spells 2, low", "nested more than 60 deep"),
        ({"spell": {"low": "skill('x'.blvl)"}}, "spells 2, low", 'there is no spell "x"'),
        ({"spell": {"values": "a = 1; a = 2"}}, "spells 2, values", "'a' is given twice"),
        ({"spell": {"values": "low = 1"}}, "spells 2, values", 'the name "low" is taken'),
        ({"spell": {"low": "a", "values": "a = low"}}, "spells 2, low", "depends on itself"),
        ({"spell": {"values": CHAIN}}, "spells 2, values", "more than 200 deep"),
        ({"bolt": {"life": "spell.fuse"}}, "spells 2, values", 'to have a value "fuse"'),
        (
            {"bolt": {"life": "lvl - 1"}},
            "missiles 3, life",
            "expected 1 to 15,000, got 0 at level 1",
        ),
        ({"bolt": {"size": 4}}, "missiles 3, size", "from 1 to 3"),
        ({"orb": {"flight": "plain"}}, "missiles 2", '"emits" goes with'),
        ({"bolt": {"ending": "burst", "leaves": "orb"}}, "missiles 2, emits", "orb > bolt > orb"),
    ],
)
def test_a_fault_names_its_file_row_and_column(edits, place, cause):
    (problem,) = problems_in(files(**edits))

    file, row = place.split(" ", 1)
    assert (problem.file, problem.place) == (f"spells/{file}.tsv", f"row {row}")
    assert cause in problem.cause


def test_a_bad_formula_hides_no_other_fault():
    problems = problems_in(files({"mana": "1 +"}, {"life": "lvel"}, {"id": "orb"}))

    assert {problem.place for problem in problems} >= {"row 2, mana", "row 2, life", "row 3"}


def test_a_spells_words_can_be_translated():
    found = lines(load_files(files({"description": "Cold."})))

    assert (found["spell/it/name"], found["spell/it/description"]) == ("it", "Cold.")
