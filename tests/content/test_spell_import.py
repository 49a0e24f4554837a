"""Importing Diablo II's tables: small ones made up here, and the real ones where they are."""

import os
import re

import pytest

import everwhen
from content.sources import read_pack
from domain.combat.commands import UseSkill
from domain.commands import Advance, Choose, CloseDialogue, Interact
from domain.errors import EverwhenError
from render.ui.town.icons import drawings
from replay.spell_trial import try_spell
from tests.support.play import Play
from tests.support.saves import cli, cli_json
from tests.support.spells import TABLES, imported, needs_tables, table

MISSILES = [
    {"Missile": "globe", "pSrvDoFunc": 15, "pSrvHitFunc": 29, "Param1": 2, "Param2": 5}
    | {"sHitPar1": 16, "Vel": 7, "Range": 10, "LevRange": 2, "CollideType": 3}
    | {"SubMissile1": "Chip", "HitSubMissile1": "chip"},
    {"Missile": "chip", "pSrvDoFunc": 1, "Vel": 9, "VelLev": 4, "Range": 6, "Skill": "sleet"},
]
SKILLS = [
    {"skill": "Sleet", "srvmissile": "globe", "mana": 9, "lvlmana": 1, "manashift": 7, "delay": 8}
    | {"EType": "cold", "HitShift": 6, "EMin": 10, "EMinLev1": 3, "EMax": 20, "EMaxLev1": 5}
    | {"EDmgSymPerCalc": "\"min(skill('Träne’s'.blvl),9)*par8\"", "Param8": 10, "*note": "x"},
    {"skill": "Träne’s", "srvdofunc": 65},
]


def run(folder, missiles=MISSILES, skills=SKILLS, save=lambda text: text.encode()):
    (tables := folder / "tables").mkdir()
    for name, rows in (("Missiles.txt", missiles), ("skills.TXT", skills)):
        (tables / name).write_bytes(save(table(*rows).decode()))
    return everwhen.import_spells(tables, folder / "pack")


def sleet(folder):
    report = everwhen.spell(folder / "pack", "sleet", 4, {"Träne’s": 20})
    return report.mana, report.delay, report.damage_min, report.damage_max, report.spawned


SLEET = 1536, 8, 19 * 64 * 190 // 100, 35 * 64 * 190 // 100, {"globe": 1, "chip": 9 + 4}


def reversed_columns(text):
    return "\n".join("\t".join(line.split("\t")[::-1]) for line in text.splitlines()).encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: (
            text.split("\n")[0].upper() + "\nExpansion\n" + text.partition("\n")[2]
        ).encode(),
        reversed_columns,
        lambda text: re.sub(r"\t([0-9]+)\b", r"\t\1.0", text.replace("Sub", " Sub ")).encode(),
    ],
)
def test_a_table_may_be_saved_in_many_ways(tmp_path, save):
    done = run(tmp_path, save=save)

    assert (done.skills, done.missiles, done.spells) == (2, 2, ["Sleet"])
    assert sleet(tmp_path) == SLEET


def test_resurrecteds_columns(tmp_path):
    globe = {k: v for k, v in MISSILES[0].items() if k != "LevRange"} | {
        "Range": "10 +  (lvl *  2)"
    }
    skill = {k: v for k, v in SKILLS[0].items() if k != "delay"} | {"*Id": 0, "globaldelay": ""}
    skill |= {"localdelay": "clc6", "calc6": "ln21", "Param11": 5, "Param12": 1, "*eol": 0}

    run(tmp_path, [globe, MISSILES[1]], [skill, SKILLS[1]])

    assert sleet(tmp_path) == SLEET


@pytest.mark.parametrize(
    "missile, skill, place, reason",
    [
        ({"pSrvDoFunc": 99}, {}, ("Missiles.txt", "pSrvDoFunc"), "no behaviour for function 99"),
        ({"Vel": "fast"}, {}, ("Missiles.txt", "Vel"), 'a whole number, got "fast"'),
        ({"Vel": 900}, {}, ("Missiles.txt", "Vel"), "expected 0 to 255"),
        ({"Size": 7}, {}, ("Missiles.txt", "Size"), "from 1 to 3"),
        ({"Range": "soon"}, {}, ("Missiles.txt", "Range"), 'no value "soon"'),
        ({"Skill": "Nobody"}, {}, ("Missiles.txt", "Skill"), 'no skill "Nobody"'),
        ({"pSrvDoFunc": 15, "SubMissile1": "gone"}, {}, ("Missiles.txt", "SubMissile1"), '"gone"'),
        (
            {"pSrvDoFunc": 15, "SubMissile1": "odd"},
            {},
            ("Missiles.txt", "SubMissile1"),
            "never ends",
        ),
        ({}, {"srvmissile": "gone"}, ("skills.TXT", "srvmissile"), 'no missile "gone"'),
        ({}, {"delay": "3 +* 4"}, ("skills.TXT", "delay"), "bad formula"),
        ({}, {"delay": "clc1", "calc1": "clc1 + 1"}, ("skills.TXT", "calc1"), "depends on itself"),
        ({}, {"delay": "skill('No'.blvl)"}, ("skills.TXT", "delay"), 'no skill "No"'),
        ({}, {"delay": "toht"}, ("skills.TXT", "delay"), 'no value for "toht"'),
        ({}, {"EType": "life"}, ("skills.TXT", "EType"), "the element life"),
    ],
)
def test_a_faulty_row_is_listed_and_stops_nothing_else(tmp_path, missile, skill, place, reason):
    odd = {"Missile": "odd", "Vel": 1, "Range": 5} | missile

    done = run(tmp_path, [odd, *MISSILES], [{"skill": "Odd", "srvmissile": "odd"} | skill, *SKILLS])

    first = done.unsupported[0]
    assert (first.file, first.column, first.row) == (*place, 2) and reason in first.reason
    assert "Odd" in [remark.name for remark in done.unsupported]
    assert done.spells == ["Sleet"]
    assert first.kind == ("lack" if "Everwhen has no" in first.reason else "fault")
    with pytest.raises(EverwhenError, match=f"left out of the import.*{re.escape(reason)}"):
        everwhen.spell(tmp_path / "pack", "odd")


def test_slips_are_read_as_the_game_reads_them_and_are_told(tmp_path):
    done = run(tmp_path, skills=[SKILLS[0] | {"delay": "(par84 + what - 2"}, SKILLS[1]])

    assert sleet(tmp_path) == SLEET
    assert [remark.column for remark in done.mended] == ["delay"] * 3


def test_a_folder_is_never_replaced_or_half_written(tmp_path):
    with pytest.raises(EverwhenError, match="no tab-separated header with the columns skill"):
        run(tmp_path, skills=[{"name": "Sleet"}])
    assert [path.name for path in tmp_path.iterdir()] == ["tables"]
    with pytest.raises(EverwhenError, match="already exists"):
        everwhen.import_spells(tmp_path / "tables", tmp_path / "tables")


def test_a_resurrected_mod_in_korean_has_its_slips_printed(tmp_path):
    loop = {"Missile": "loop", "Range": 5, "pSrvDoFunc": 15, "SubMissile1": "loop"}
    skills = [{"skill": "눈보라", "srvmissile": "dart"}, {"skill": "Leap", "srvdofunc": 77}]
    tables = {"missiles": [loop, {"Missile": "dart", "Range": 5}], "skills": skills}
    (inner := tmp_path / "mod/Mod.mpq/Data/Global/Excel").mkdir(parents=True)
    for name, rows in tables.items():
        (inner / f"{name}.txt").write_bytes(table(*rows).decode().encode("cp949"))
    with pytest.raises(EverwhenError, match=r"skills\.txt: line 2 is not ascii text"):
        everwhen.import_spells(tmp_path / "mod", tmp_path / "pack", "ascii")

    said = cli("import-spells", tmp_path / "mod", tmp_path / "pack", "--encoding", "cp949").stdout

    assert "Spells: 눈보라" in said and "never ends: loop > loop" in said and "Leap" not in said
    steps = []
    everwhen.spell(tmp_path / "pack", "눈보라", progress=lambda *step: steps.append(step))
    assert steps[-1] == (5, 5)


def test_an_empty_folder_is_filled_where_it_is_or_left_empty(tmp_path, monkeypatch):
    (tmp_path / "pack").mkdir()
    monkeypatch.chdir(tmp_path / "pack")
    with pytest.raises(EverwhenError, match="does not exist"):
        everwhen.import_spells(tmp_path / "tables", ".")
    assert os.listdir() == []

    run(tmp_path)

    assert everwhen.check(".") == [] and not any(name.startswith(".") for name in os.listdir())


def test_in_the_arena_a_spell_is_chosen_from_the_book_and_cast(tmp_path):
    run(tmp_path, skills=[*SKILLS, *({"skill": f"Z{n}", "srvmissile": "chip"} for n in range(9))])
    game = Play(read_pack(tmp_path / "pack").content).do(Interact("book"))
    for wanted in ("level 10", "Z5 to Z8", "Z7"):
        choices = game.content.interactions["book"].choices
        game.do(Choose(next(c.id for c in choices if c.id in game.offered and wanted in c.text)))

    game.do(CloseDialogue(), UseSkill(1), Advance(400))

    assert game.reported("spell.cast")[0][1] == {"spellId": "Z7", "caster": "player", "level": 10}
    assert everwhen.check(tmp_path / "pack") == []


def test_the_arenas_spells_do_not_share_one_drawing(tmp_path):
    run(tmp_path)

    assert read_pack(tmp_path / "pack").content.combat.actions["sleet"].icon not in drawings()


def test_the_bot_casts_in_the_arena_and_its_game_replays(tmp_path, save):
    with everwhen.new(save, run(tmp_path).pack) as game:
        game.bot(25)

        assert any(fact.event == "spell.cast" for event in game.events() for fact in event.facts)
        assert game.verify().ok


EXPECTED = {
    # At levels 1, 10 and 20, and at 20 with each synergy at 20; mana; the delay; the missiles.
    "Frozen Orb": (
        "10240 11520 34304 36736 67072 70784 93900 99097", (6400, 7552, 8832), 25,
        {"frozenorb": 1, "frozenorbbolt": 30, "frozenorbnova": 16},
    ),
    "Blessed Hammer": (
        "3072 4096 22528 23552 50176 51200 331161 337920", (1280, 1856, 2496), 0,
        {"blessedhammer": 1},
    ),
    "Hydra": (
        "3584 4992 17280 20992 38528 44800 84761 98560", (5120, 6272, 7552), 40, {"hydra": 0},
    ),
    "Meteor": (
        "20480 25600 81664 91392 222464 237312 667392 711936", (4352, 5504, 6784), 30,
        {"meteorcenter": 1, "meteorfire": 18},
    ),
    "Blizzard": (
        "11520 19200 53760 63744 145920 158464 583680 633856", (5888, 8192, 10752), 45,
        {"blizzardcenter": 1, "blizzard1": 25},
    ),
    "Poison Nova": ("256 464 896 1104 2048 2256 10240 11280", (5120,) * 3, 0, {"poisonnova": 64}),
}  # fmt: skip


def trials(name):
    book = imported().book
    cases = ((1, {}), (10, {}), (20, {}), (20, dict.fromkeys(book.spells, 20)))
    return [try_spell(book, name, *case) for case in cases]


@needs_tables
@pytest.mark.parametrize("name", EXPECTED)
def test_the_six_spells_give_the_published_values(name):
    damage, mana, delay, spawned = EXPECTED[name]

    reports = trials(name)

    assert " ".join(f"{x.damage_min} {x.damage_max}" for x in reports) == damage
    assert tuple(x.mana for x in reports[:3]) == mana
    assert all((x.delay, x.spawned) == (delay, spawned) for x in reports)
    if name == "Meteor":
        fires = [x.missiles["meteorfire"] for x in reports]
        assert [(x.life, x.damage_min, x.damage_max) for x in fires] == [
            (30, 120, 200), (165, 424, 504), (315, 856, 936), (315, 1368, 1496),
        ]  # fmt: skip
    if name == "Frozen Orb":
        assert [x.missiles["frozenorbnova"].duration for x in reports[:3]] == [200, 425, 675]
    if name == "Hydra":
        assert (reports[0].summoned, reports[0].pulses) == ({"Hydra head": 3}, 250)


@needs_tables
def test_every_real_row_is_imported_or_listed(tmp_path):
    done = cli_json("import-spells", TABLES, tmp_path / "pack")
    listed = [remark["file"] for remark in done["unsupported"]]

    assert done["imported_missiles"] + listed.count("Missiles.txt") == done["missiles"] == 684
    assert len(done["spells"]) + listed.count("Skills.txt") == done["skills"] == 357
    assert cli_json("spell", tmp_path / "pack", "frozen orb", "--level", 10)["mana"] == 7552


def test_the_spell_command():
    assert "64 damp: lives 26 pulses" in cli("spell", "the-borrowed-hour", "Slow Decay").stdout
    with pytest.raises(EverwhenError, match='did you mean "deadline"'):
        everwhen.spell("the-borrowed-hour", "Dead Line")
    with pytest.raises(EverwhenError, match="A level is from 1 to 255"):
        everwhen.spell("the-borrowed-hour", "deadline", 0)
