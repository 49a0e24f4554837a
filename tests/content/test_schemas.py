"""The JSON Schemas agree with the loader."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft7Validator

from content.invalid import Invalid
from content.meanings import MEANINGS
from content.schemas import KINDS, schema
from content.sources import read_pack, shipped_packs
from content.strict import reader
from tests.content.editing import MARKET_TOWN, files_of, town, walk
from tests.support.packs import MISSING, PROVING_GROUND, put

STARTER = Path(__file__).parents[2] / "content" / "starter"
BY_FOLDER = {
    "scenes": "scene",
    "maps": "map",
    "stories": "story",
    "npcs": "npc",
    "models": "models",
}


@cache
def validator(kind):
    Draft7Validator.check_schema(schema(kind))
    return Draft7Validator(schema(kind))


def kind_of(path, manifest):
    if path == "manifest.json":
        return "manifest"
    if path == manifest.get("land"):
        return "land"
    if path in manifest.get("translations", {}).values():
        return "translation"
    return next((kind for key, kind in BY_FOLDER.items() if path in manifest.get(key, ())), "map")


def assert_accepted(pack):
    files = {p: json.loads(x) for p, x in read_pack(pack).sources.items() if p.endswith(".json")}
    for path, value in files.items():
        validator(kind_of(path, files["manifest.json"])).validate(value)


@pytest.mark.parametrize("pack", [*shipped_packs(), PROVING_GROUND, MARKET_TOWN, STARTER])
def test_every_file_of_our_packs_is_accepted(pack):
    assert_accepted(pack)


def test_every_file_of_the_real_pack_is_accepted(real_pack):
    assert_accepted(real_pack)


def test_a_translation_is_text_or_text_with_its_source():
    valid = validator("translation").is_valid

    assert valid({"$schema": "x.json", "title": "镇", "a": "", "b": {"source": "B", "text": "乙"}})
    assert not valid({"title": 5}) and not valid({"title": {"txt": "镇"}})


def test_a_schema_rejects_just_what_the_loader_finds_misshapen():
    odd = [MISSING, None, True, 0, -1, 1.0, 1.5, 10**6, " ", "word", "prototype", [], [1, 2], {}]
    across_keys = ("give either", "is at most buy", '"movement": true')
    random, manifest, verdicts = Random(1), town()["manifest.json"], set()
    files = {p: x for p, x in files_of(MARKET_TOWN).items() if p.endswith(".json")}
    for _ in range(400):
        path = random.choice(sorted(files))
        value, kind = json.loads(json.dumps(files[path])), kind_of(path, manifest)
        at, old = random.choice(list(walk(value)))
        put(value, at, random.choice([*odd, old | {"extra": 1}] if isinstance(old, dict) else odd))
        try:
            reader(KINDS[kind])(value)
            loads = True
        except Invalid as error:
            loads = any(words in str(error) for words in across_keys)
        verdicts.add(loads)

        assert validator(kind).is_valid(value) == loads, (path, at)
    assert verdicts == {True, False}


def test_keys_are_described_from_docstrings_and_meanings_and_no_meaning_is_unused():
    schemas = [schema(kind) for kind in KINDS]
    records = [*schemas, *(x for each in schemas for x in each["definitions"].values())]
    said = {key.get("description") for record in records for key in record["properties"].values()}

    assert "That of the pack's own text." in said
    assert set(MEANINGS.values()) - said == set()
