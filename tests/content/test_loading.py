"""Reading files, merging them, and surviving whatever they hold."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.invalid import Invalid
from content.json_text import parse_json
from content.pack import load_sources
from content.problems import PackError
from content.sources import DEFAULT_PACK, read_pack
from content.strict import read
from domain.commands import Choose, Command, Move
from domain.errors import EverwhenError
from domain.legal import legal_commands
from tests.content.editing import MARKET_TOWN, town, walk
from tests.support.packs import (
    MISSING,
    PROVING_GROUND,
    drawn_files,
    edited,
    load_files,
    problems_in,
    proving_ground_files,
    put,
)
from tests.support.play import Play

MANIFEST, MAP = "manifest.json", "maps/yard.json"
MIB = 2**20


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(PROVING_GROUND, tmp_path / "pack")


def only_problem(folder):
    with pytest.raises(PackError) as caught:
        read_pack(folder)
    [problem] = caught.value.problems
    return str(problem)


def test_files_merge_in_manifest_order():
    content = read_pack(PROVING_GROUND).content

    assert list(content.scenes) == ["yard", "shed", "vault"]
    assert list(content.vars) == ["hired", "unlocked", "spent"]
    assert list(content.entities)[7:9] == ["vault-door", "ledger"]


def test_an_npc_takes_its_name_character_and_movement_from_its_file():
    ann = read_pack(PROVING_GROUND).content.entities["ann"]

    assert (ann.name, ann.character, ann.movable) == ("Ann", "f2", True)


def test_the_sources_are_the_listed_files_and_load_again_by_themselves(folder):
    (folder / "scenes" / "draft.json").write_text("not JSON")
    content, sources = read_pack(folder)

    assert set(sources) == set(proving_ground_files())
    assert load_sources("again", sources).content.entities == content.entities


def test_the_real_pack_loads_unchanged(real_pack):
    content = read_pack(real_pack).content
    parts = content.scenes, content.entities, content.vars, content.items, content.clues

    assert [len(part) for part in parts] == [26, 90, 5, 1, 4]
    assert sum(bool(entity.portal) for entity in content.entities.values()) == 54


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_loads(folder, encoding):
    text = (folder / MANIFEST).read_text().replace("The Proving Ground", "余时")
    (folder / MANIFEST).write_text(text, encoding=encoding, newline="\r\n")

    assert read_pack(folder).content.title == "余时"


@pytest.mark.parametrize(
    ("data", "place", "cause"),
    [
        (b"", "", "not JSON at line 1, column 1: it is empty"),
        (b'{"width": 5,\n}', "", "no comma may follow the last entry"),
        (b'{"art": [1, ]}', "", "no comma may follow the last entry"),
        (b"// The yard\n{}", "", "JSON has no comments"),
        (b"```json\n{}", "", 'Expecting value, at "```json'),
        (b'{"width": ', "", "Expecting value, at the end"),
        (b'{\n  "width": 5 "height": 5}', "", "not JSON at line 2, column 14"),
        (b'{\n"caf\xe9": 1}', "", "not UTF-8 at line 2"),
        (b"[]", "", "expected an object"),
        (b'{"art": [{}, {"depth": 1, "depth": 2}], "z": [[]]}', "art[1].depth", "given twice"),
        (b'{"art": {"a": 1, "a": 2}, "art": 3}', "art", "given twice"),
        (b"[" * 100_000, "", "nested too deeply"),
        (b"9" * 5000, "", "a huge number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_json_is_a_problem(data, place, cause):
    [problem] = problems_in(proving_ground_files() | {MAP: data})

    assert (problem.file, problem.place) == (MAP, place)
    assert cause in problem.cause


def test_a_value_too_deep_to_quote_is_still_a_fault():
    value = []
    for _ in range(100_000):
        value = [value]

    with pytest.raises(Invalid, match="expected text, got a value too large to show"):
        read(value, str)


def test_all_faults_are_gathered_and_the_message_shows_the_first_twenty():
    with pytest.raises(PackError) as caught:
        load_files(edited({"scenes/shed.json": {f"anchors.a{i}": [0, 0] for i in range(25)}}))
    lines = str(caught.value).splitlines()

    assert (len(caught.value.problems), len(lines)) == (25, 22)
    assert lines[1] == "  scenes/shed.json: anchors.a0: [0, 0] is blocked, not floor"
    assert "and 5 more" in lines[-1]


def test_a_file_of_nothing_but_faults_is_not_read_to_its_end():
    assert len(problems_in(edited({MAP: {"collision": [0] * 5000}}))) == 1000


def test_a_folder_needs_a_manifest(tmp_path):
    assert only_problem(tmp_path) == "manifest.json: there is no such file"


def test_a_pack_is_a_folder_or_the_name_of_a_shipped_one(folder):
    with pytest.raises(EverwhenError, match="is a file"):
        read_pack(folder / MANIFEST)
    with pytest.raises(EverwhenError, match="no pack folder or shipped pack"):
        read_pack(folder / "absent")


def test_a_link_out_of_the_pack_is_not_followed(folder):
    (folder / MAP).symlink_to((folder / MAP).rename(folder.parent / "outside.json"))

    assert only_problem(folder).endswith(f"{MAP}: the file is a link that leads out of the pack")


def test_a_cycle_of_links_is_named(folder):
    (folder / MAP).unlink()
    (folder / MAP).symlink_to("yard.json")

    assert only_problem(folder).endswith(f"{MAP}: the file is a link in a cycle of links")


def test_a_missing_file_is_named_with_the_nearest_that_is_there(folder):
    (folder / MAP).rename(folder / "maps" / "yrad.json")

    assert only_problem(folder).endswith('no such file (did you mean "maps/yrad.json"?)')


def test_a_map_file_cannot_refer_on():
    [problem] = problems_in(proving_ground_files() | {MAP: {"source": MAP}})

    assert problem.file == MAP and "not a scene or a further reference" in problem.cause


@pytest.mark.parametrize("folder", [PROVING_GROUND, MARKET_TOWN, DEFAULT_PACK])
def test_a_misshapen_or_missing_file_raises_no_alarm_in_the_others(folder):
    whole = dict(read_pack(folder).sources)
    # In a large pack, the last file of each folder stands for it.
    by_folder = {path.partition("/")[0]: path for path in whole}
    for path in by_folder.values() if len(whole) > 40 else whole:
        data = whole[path]
        without = {other: value for other, value in whole.items() if other != path}
        [missing] = problems_in(without)
        [broken] = problems_in(whole | {path: b"{" + data})

        assert path in str(missing) and broken.file == path


def test_a_mistyped_list_in_the_manifest_raises_no_alarm_about_what_it_lists():
    files = town()
    files[MANIFEST]["npc"] = files[MANIFEST].pop("npcs")

    assert [problem.place for problem in problems_in(files)] == ["npc"]


@pytest.mark.parametrize("folder", [PROVING_GROUND, MARKET_TOWN])
def test_a_misspelt_key_is_one_fault_in_any_kind_of_file(folder):
    whole = dict(read_pack(folder).sources)
    for path, data in whole.items():
        for key in ("schema_version", "width", "position", "name", "text", "op", "effects"):
            slip = key + key[-1]
            changed = data.replace(f'"{key}":'.encode(), f'"{slip}":'.encode(), 1)
            if changed != data:
                [problem] = problems_in(whole | {path: changed})

                assert problem.file == path and problem.place.endswith(slip)
                assert problem.cause == f'unknown key (did you mean "{key}"?)'


def test_the_maps_of_a_pack_may_have_as_many_cells_as_four_of_the_largest():
    def problems(count):
        files = drawn_files("@", *["."] * (count - 1))
        for n in range(count):
            sides = {"width": 1024, "height": 1024, "floorTile": 0, "wallTile": 0}
            files[f"scenes/room{n}.json"] |= {"map": sides, "anchors": {"@": [1, 1]}}
        return [str(problem) for problem in problems_in(files)]

    assert problems(4) == []
    assert problems(6) == [
        "scenes/room4.json: map: with this map, the pack passes the limit of 4,194,304 cells"
    ]


def test_a_file_may_hold_16_mib_and_no_more(folder):
    data = (folder / MAP).read_bytes()
    (folder / MAP).write_bytes(data.ljust(16 * MIB))
    assert len(read_pack(folder).sources[MAP]) == 16 * MIB

    (folder / MAP).write_bytes(data.ljust(16 * MIB + 1))
    assert only_problem(folder).endswith("larger than the limit of 16 MiB")


def test_a_pack_may_hold_64_mib_and_no_more():
    sources = dict(read_pack(PROVING_GROUND).sources)
    sources[MANIFEST] += b" " * (64 * MIB - sum(map(len, sources.values())))
    assert problems_in(sources) == []

    with pytest.raises(PackError, match=r"The pack test (?s:.*) limit of 64 MiB$"):
        load_files(sources | {MAP: sources[MAP] + b" "})


def test_a_command_is_read_by_the_same_rules():
    text = '{"type": "choose", "choice": "go", "revision": 3, "requestId": "r"}'

    assert read(parse_json(text), Command) == Choose("go", 3, request_id="r")
    assert read({"type": "move", "dx": 0, "dy": -1}, Command) == Move(0, -1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ({"type": "trade"}, 'type: unknown type "trade"'),
        ({"type": "move", "dx": 1, "dy": 1}, "exactly one of dx and dy"),
        ({"type": "move", "dx": 0, "dy": 0}, "exactly one of dx and dy"),
        ({"type": "choose", "choise": "go"}, r'^choise: unknown key \(did you mean "choice"\?\)$'),
        ({"typ": "cancel"}, r'^typ: unknown key \(did you mean "type"\?\)$'),
        ({"type": "steer", "dx": 1, "dy": 1}, "no diagonals"),
        ({"type": "advance", "ms": 0}, "ms: expected a whole number from 1 to 604,800,000"),
        ({"type": "choose", "choice": "go", "hours": 25}, "hours: .* from 1 to 24"),
        ({"type": "cancel", "requestId": "x" * 129}, "requestId: .* the limit is 128"),
    ],
)
def test_a_malformed_command_names_its_field(command, message):
    with pytest.raises(Invalid, match=message):
        read(command, Command)


PARTS = [(path, value) for path, value in walk(proving_ground_files()) if len(path) > 1]
ODD_VALUES = [MISSING, None, True, 0, -1, 2**53 - 1, 0.5, "", "root", "player", [], {}, [[]]]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.randoms(use_true_random=True))
def test_a_mangled_pack_gives_problems_or_can_be_played(random):
    files = proving_ground_files()
    path, _ = random.choice(PARTS)
    namesakes = [value for other, value in PARTS if other[-1] == path[-1]]
    put(files, path, random.choice(random.choice([namesakes, namesakes, ODD_VALUES])))

    if problems := problems_in(files):
        assert all(problem.file in files and problem.cause for problem in problems)
        return
    game = Play(load_files(files))
    for _ in range(25):
        game.do(random.choice(legal_commands(game.content, game.world)))
