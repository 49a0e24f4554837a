"""Maps drawn in Tiled. garden.tmj and ground.tsj are Tiled 1.8's exports of the XML files."""

import base64
import gzip
import json
import re
import struct
import tracemalloc
import zlib
from random import Random

import attrs
import pytest
import zstandard

import everwhen
from tests.content.editing import DRAWN, files_of, report_on, warnings_in
from tests.support.packs import VERSIONS, load_files, problems_in

TMX, TMJ, TSX = "maps/garden.tmx", "maps/garden.tmj", "tilesets/ground.tsx"
ROWS = ("#######", "#....#.", "#......", "#...#.#", "#######")
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
CSV = r'<data encoding="csv">([^<]*)</data>'


def drawn(*changes, path=TMX):
    """The pack, with text replaced in one file."""
    files = files_of(DRAWN)
    for old, new in changes:
        assert old.encode() in files[path]
        files[path] = files[path].replace(old.encode(), new.encode())
    files["manifest.json"]["scenes"] = [TMJ if path == TMJ else TMX]
    return files


def garden(files):
    return attrs.asdict(load_files(files).scenes["garden"])


def packed(data, compression):
    return base64.b64encode(PACKERS[compression](data)).decode()


def with_layers(write):
    """The XML map, with the data of each tile layer written anew from its tiles."""
    files = drawn()
    text = re.sub(CSV, lambda found: write([*map(int, found[1].split(","))]), files[TMX].decode())
    return files | {TMX: text.encode()}


def data_tag(data, compression):
    return f'<data encoding="base64" compression="{compression}">{packed(data, compression)}</data>'


def test_a_map_is_a_scene():
    scene = load_files(drawn()).scenes["garden"]
    gate, zoe = scene.entities

    assert (scene.name, scene.look.theme, scene.map.collision) == ("Zoë's Garden", "garden", ROWS)
    assert scene.anchors == {"start": (1, 2)}
    assert (gate.portal.anchor, gate.portal_tiles) == ("start", ((6, 1), (6, 2)))
    assert (zoe.name, zoe.position, zoe.interaction_offsets) == ("Zoë", (3, 1), ((0, 2),))
    assert (zoe.look.kind, zoe.look.colour) == ("statue", "#a8503a")
    assert [(prop.kind, prop.tile, prop.size, prop.facing) for prop in scene.look.props] == [
        ("bench", (5, 1), (1, 1), 180),
        ("flowers", (1, 1), (2, 3), 90),
    ]


@pytest.mark.parametrize("compression", PACKERS)
def test_every_encoding_of_either_format_gives_the_same_scene(compression):
    as_xml = with_layers(lambda tiles: data_tag(struct.pack("<35I", *tiles), compression))
    as_json = drawn(path=TMJ)
    value = as_json[TMJ] = json.loads(as_json[TMJ])
    for layer in value["layers"][:2]:
        data = packed(struct.pack("<35I", *layer["data"]), compression)
        layer |= {"encoding": "base64", "compression": compression, "data": data}

    assert garden(as_xml) == garden(as_json) == garden(drawn())


def test_other_ways_to_save_it_give_the_same_scene():
    tileset = drawn()[TSX].decode().partition("<tileset")[2]
    as_json = drawn(path=TMJ)
    as_json["maps/garden.json"] = as_json[TMJ]
    as_json["manifest.json"]["scenes"] = ["maps/garden.json"]
    others = [
        as_json,
        drawn(("ground.tsx", "ground.tsj")),
        drawn(('source="../tilesets/ground.tsx"/>', tileset)),
        drawn((' type="anchor"', ' class="Anchor"')),
        with_layers(
            lambda tiles: f"<data>{''.join(map('<tile gid={!r}/>'.format, map(str, tiles)))}</data>"
        ),
    ]

    assert [garden(files) for files in others] == [garden(drawn())] * len(others)


def hosted(files, **keys):
    cat = {"id": "cat", "name": "Cat", "character": "f1", "position": [2, 3]}
    scene = {"id": "garden", "name": "Yard", "map": {"source": TMX}, "anchors": {"back": [1, 1]}}
    files["manifest.json"]["scenes"] = ["scenes/yard.json"]
    return files | {"scenes/yard.json": VERSIONS | scene | {"entities": [cat]} | keys}


def test_a_scene_file_may_name_a_drawn_map_and_add_to_it():
    scene = load_files(hosted(drawn(), look={"theme": "home"})).scenes["garden"]

    assert (scene.name, scene.look.theme, len(scene.look.props)) == ("Yard", "home", 2)
    assert [entity.id for entity in scene.entities] == ["cat", "gate", "zoe"]
    assert set(scene.anchors) == {"start", "back"}
    assert "is in scenes/yard.json too" in str(
        *problems_in(hosted(drawn(), anchors={"start": [1, 1]}))
    )


SOURCE = "../tilesets/ground.tsx"
BOMB = '<!DOCTYPE map [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "&a;&a;&a;&a;&a;">]><map '


@pytest.mark.parametrize("host", [dict, hosted])
@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ('x="24" y="40"', 'x="8" y="40"', 'object 1 "start"', "[0, 2] is blocked"),
        ('x="24" y="40"', 'x="-8" y="40"', 'object 1 "start"', "not inside the 7×5 map"),
        ('name="start" type', "type", "object 1", "this anchor needs a name"),
        ('"flowers" x', '"start" type="anchor" x', 'object 6 "start"', "another anchor has"),
        ('value="start"', 'value="strat"', 'object 2 "gate", portal.anchor', 'mean "start"'),
        (
            '"character"',
            '"moveable" type="bool" value="true"/><property name="character"',
            'object 3 "zoe", moveable',
            "movable",
        ),
        ("[[0, 2]]", "[[0, 2]", 'object 3 "zoe", interactionOffsets', "not JSON"),
        ('x="48" y="32"', 'x="80" y="32"', 'object 3 "zoe", position', "is blocked"),
        ('"bench" x', '"bensh" x', 'object 5 "bensh", kind', '(did you mean "bench"?)'),
        ('"bench" x="64"', '"bench" x="48"', 'object 5 "bench", tile', "a bench is solid"),
        ('"bench" x', '"bench" rotation="45" x', 'object 5 "bench"', "not rotated"),
        ('"bench" x', '"bench" template="/etc/b.tx" x', "object 5", "templates are not read"),
        ("0,0,0,0,0,0,0\n", "0\n", 'layer "Collision"', "not the map's 35 tiles"),
        (SOURCE, "../../g.tsx", 'tileset "../../g.tsx"', "leads out of the pack"),
        (SOURCE, "/tmp/g.tsx", 'tileset "/tmp/g.tsx"', "leads out of the pack"),
        (SOURCE, "C:/g.tsx", 'tileset "C:/g.tsx"', "leads out of the pack"),
        (SOURCE, "garden.tmx", 'tileset "garden.tmx"', "that is a cycle"),
        (SOURCE, "g.tsx", 'tileset "g.tsx"', "maps/g.tsx: there is no such file"),
        ('infinite="0"', 'infinite="1"', "", "the map is infinite"),
        ("orthogonal", "isometric", "", "only orthogonal maps load"),
        ('down" width="7"', 'down" width="99999"', "", "the map is 99999×5; a side is 5 to 1,024"),
        (' tilewidth="16"', "", "", '"tilewidth" is missing'),
        ("</map>", "", "", "not XML: no element found: line"),
        ("<map ", BOMB, "", "XML entities are not allowed"),
        ("</map>", "<group>" * 2000 + "</group>" * 2000 + "</map>", "", "nested too deeply"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_fault_is_named_by_its_object_or_layer(host, old, new, place, cause):
    [problem] = problems_in(host(drawn((old, new))))

    assert (problem.file, problem.place) == (TMX, place)
    assert cause in problem.cause


def test_a_tileset_that_refers_back_to_its_map_is_refused():
    [problem] = problems_in(drawn(("<tileset ", f'<tileset source="../{TMX}" '), path=TSX))

    assert problem.file == TSX and "cycle" in problem.cause


def test_an_object_of_another_class_is_left_out_with_a_warning():
    assert warnings_in(drawn(('"flowers" x', '"flowers" type="porp" x'))) == [
        f'{TMX}: object 6 "flowers": objects of the class "porp" are left out '
        '(did you mean "prop"?)'
    ]


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_layer_is_inflated_no_further_than_its_size(compression):
    tag = data_tag(bytes(2**24), compression)
    files = with_layers(lambda _: tag)
    load_files(drawn())
    tracemalloc.start()
    [problem] = problems_in(files)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert "not the map's 35 tiles" in problem.cause and peak < 2**22


def test_inflated_layers_count_towards_the_size_of_the_pack(monkeypatch):
    files = with_layers(lambda _: data_tag(bytes(4 * 100 * 100), "zlib"))
    files[TMX] = files[TMX].replace(b'width="7" height="5"', b'width="100" height="100"')
    monkeypatch.setattr("content.shelf.MAX_PACK_BYTES", 60_000)

    [problem] = problems_in(files)

    assert problem.place == 'layer "Collision"' and "larger than the limit" in problem.cause


def test_portals_cannot_cover_a_whole_large_map():
    files = drawn(('width="7" height="5"', 'width="400" height="400"'), ('"32">', '"6000">'))
    files[TMX] = re.sub(rb"(?s)<layer.*</layer>", b"", files[TMX]).replace(b'"16" h', b'"6000" h')

    assert str(*problems_in(files)).endswith('"gate": the portals cover over 100,000 cells')


def test_a_save_holds_its_tilesets_and_needs_no_file(tmp_path, monkeypatch):
    everwhen.new(tmp_path / "save", DRAWN).close()
    monkeypatch.chdir(tmp_path)

    with everwhen.open(tmp_path / "save") as game:
        assert game.content.scenes["garden"].map.collision == ROWS


@pytest.mark.parametrize("path", [TMX, TMJ, TSX])
def test_a_mangled_file_never_crashes_the_loader(path):
    random, text = Random(1), drawn()[path].decode()
    words = list(re.finditer(r'"[^"]*"|[\w.]+', text))
    odd = ['""', '"nan"', '"1e999"', '"-1"', '"a.b"', "null", "true", "[]", "{}", "-1", "0.5", "0"]
    outcomes = set()
    for _ in range(200):
        word, new = (
            random.choice(words),
            random.choice([*odd, *(w[0] for w in random.sample(words, 9))]),
        )
        mangled = text[: word.start()] + new + text[word.end() :]
        outcomes.add(bool(report_on(drawn(path=path) | {path: mangled.encode()})))

    assert outcomes == {True, False}


@pytest.mark.parametrize(("path", "name"), [(TMX, "maps/back-yard.tmx"), (TMJ, "maps/yard.tmj")])
def test_a_faulty_map_that_is_named_after_its_file_raises_no_alarm_elsewhere(path, name):
    files = drawn(('"bench"', '"bensh"'), path=path)
    files[name] = files.pop(path)
    files["manifest.json"]["scenes"] = [name]
    files["manifest.json"]["start"]["scene"] = name[5:-4]

    [problem] = problems_in(files)

    assert (problem.file, problem.place) == (name, 'object 5 "bensh", kind')
