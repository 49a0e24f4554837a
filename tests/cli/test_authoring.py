"""The author's commands, and the tutorial as its reader would follow it."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import everwhen
from tests.support.saves import EVERWHEN, cli, cli_json

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
PROGRAMS = {"everwhen": EVERWHEN, "pytest": [sys.executable, "-m", "pytest"]}


@pytest.fixture
def pack(tmp_path):
    everwhen.init(tmp_path / "pack")
    return tmp_path / "pack"


def apply_diff(folder, block):
    header, *lines = block.splitlines(keepends=True)
    path = folder / header.removeprefix("+++ ").strip()
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    text = path.read_text() if old else ""
    assert text.count(old) == 1
    path.write_text(text.replace(old, new))


def run_console(folder, block):
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command)
        done = subprocess.run(
            [*PROGRAMS[program], *arguments],
            cwd=folder,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert shown.strip() in done.stdout, done.stdout + done.stderr
        assert done.returncode == ("has 1 fault" in shown), done.stdout + done.stderr


def test_the_tutorial_works_as_written(tmp_path):
    blocks = re.findall(r"^```(\w+)\n(.*?)^```$", TUTORIAL.read_text(), re.MULTILINE | re.DOTALL)
    for kind, block in blocks:
        {"diff": apply_diff, "console": run_console}[kind](tmp_path, block)

    assert list(everwhen.check(tmp_path / "lakeside").warnings) == []
    assert (tmp_path / "lakeside" / "test_float.py").is_file()


def faults_after(pack, *changes):
    story = pack / "stories" / "loaf.json"
    for old, new in changes:
        story.write_text(story.read_text().replace(old, new, 1))
    return [f"{fault.place}: {fault.cause}" for fault in everwhen.check(pack)]


def test_a_misspelt_key_is_one_fault_and_hides_no_other(pack):
    key, item = faults_after(pack, ('"title"', '"titel"'), ('"item": "bread"', '"item": "braed"'))

    assert key == 'tasks[0].titel: unknown key (did you mean "title"?)'
    assert item.endswith('there is no item "braed" (did you mean "bread"?)')


def test_a_trigger_of_another_kind_is_told_how_to_chain_tasks(pack):
    [fault] = faults_after(pack, ('"title"', '"trigger": {"finished": "loaf"}, "title"'))

    assert fault.startswith('tasks[0].trigger: a trigger is a condition on one "var"')
    assert '"rewards"' in fault


def test_each_file_of_a_new_pack_points_at_the_schema_of_its_kind(pack):
    files = [path for path in pack.rglob("*.json") if path.parent.name != "schemas"]
    titles = {
        (path.parent.name, json.loads(schema.read_bytes())["title"].split()[2])
        for path in files
        for schema in [path.parent / json.loads(path.read_bytes())["$schema"]]
    }

    assert titles == {
        ("pack", "manifest"),
        ("scenes", "scene"),
        ("stories", "story"),
        ("npcs", "npc"),
        ("models", "models"),
    }


@pytest.mark.parametrize("mine", ["test_pack.py", "stories"])
def test_init_writes_nothing_if_a_file_is_in_the_way(tmp_path, mine):
    (tmp_path / mine).write_text("mine")

    assert mine in cli("init", tmp_path, status=2).stderr
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_schema_prints_one_and_replaces_only_schemas(pack):
    (pack / "schemas" / "map.json").write_text('{\n  "$schema": "http://json-schema.org/old"}')
    manifest = (pack / "manifest.json").read_bytes()

    cli("schema", "--out", pack / "schemas")
    cli("schema", "--out", pack, status=2)

    assert cli_json("schema", "map") == json.loads((pack / "schemas" / "map.json").read_bytes())
    assert (pack / "manifest.json").read_bytes() == manifest
    assert "not one of manifest" in cli("schema", "maps", status=2).stderr


def test_a_translator_fills_in_the_lines_and_is_told_what_is_left(pack):
    table, manifest = pack / "lang" / "ja.tsv", pack / "manifest.json"
    count = cli_json("lines", pack, "--out", table)["lines"]
    filled = table.read_text("utf-8").replace("\tTom\t", "\tTom\tトム") + "titel\t\t題\n"
    table.write_text(filled, "utf-8")
    listed = json.loads(manifest.read_bytes()) | {"translations": {"ja": "lang/ja.tsv"}}
    manifest.write_text(json.dumps(listed))

    missing = json.loads(cli("lines", pack, "--language", "ja", "--missing", "--json").stdout)
    checked = cli_json("check", pack)

    assert len(missing) == count - 1 and missing["title"] == {"source": "A Warm Loaf", "text": ""}
    assert "entity/tom/name\tTom\tトム\n" in cli("lines", pack, "--language", "ja").stdout
    assert checked["ok"] and [warning["file"] for warning in checked["warnings"]] == ["lang/ja.tsv"]
    assert "already exists" in cli("lines", pack, "--out", table, status=2).stderr
    assert table.read_text("utf-8") == filled
