"""Line ids, and packs in other languages."""

import attrs
import pytest

import everwhen
from content.lines import lines, translated
from content.pack import load_sources
from content.sources import read_pack
from content.translations import to_translate, written
from tests.content.editing import MARKET_TOWN, encoded, files_of, town, warnings_in
from tests.support.packs import PROVING_GROUND, choice, drawn_files, load_files, problems_in, talk

ZH, STORY = "lang/zh.json", "stories/town.json"
TEXT_FIELDS = {
    "name", "title", "text", "first_text", "variants", "description", "background", "label",
    "source", "category", "quality", "effect_description", "lines",
}  # fmt: skip


def in_chinese(value, path=ZH, files=None):
    files = files or town()
    files["manifest.json"]["translations"] = {"zh-CN": path}
    return files | {path: value}


def leaves(value, field=""):
    if attrs.has(type(value)):
        for each in attrs.fields(type(value)):
            # A tavern's guests are shown as the visitors who are made from them.
            if each.name not in ("translations", "guests"):
                yield from leaves(getattr(value, each.name), each.name)
    elif isinstance(value, dict | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from leaves(inner, field)
    else:
        yield field, value


def assert_all_text_and_only_text_is_translated(folder):
    own = read_pack(folder).content
    marked = {id_: f"«{text}" for id_, text in lines(own).items()}
    content = load_files(in_chinese(marked, files=files_of(folder)))

    assert list(leaves(translated(content, "zh"))) == [
        (field, f"«{value}" if field in TEXT_FIELDS and value else value)
        for field, value in leaves(own)
    ]


@pytest.mark.parametrize("folder", [MARKET_TOWN, PROVING_GROUND])
def test_all_text_and_only_text_is_translated(folder):
    assert_all_text_and_only_text_is_translated(folder)


def test_the_real_pack_can_be_translated(real_pack):
    assert_all_text_and_only_text_is_translated(real_pack)


def test_ids_do_not_depend_on_the_order_of_anything_that_has_an_id():
    files = town()
    story = files[STORY]
    story["interactions"]["grocer"]["replies"].append(
        {"id": "x", "when": {"item": "hat"}, "text": "X"}
    )
    before = lines(load_files(files))
    for listed in (
        files["manifest.json"]["scenes"],
        files["scenes/street.json"]["entities"],
        files["npcs/bard.json"]["abilities"]["performance"]["pieces"],
        story["interactions"]["grocer"]["replies"],
        story["interactions"]["ida"]["choices"],
        story["tasks"][0]["steps"],
        story["tasks"],
    ):
        listed.reverse()

    assert lines(load_files(files)) == before
    assert before["dialogue/grocer/reply/late/text"] == "Out late, and no hat?"
    assert before["piece/bard/reel/line/2"] == "and round again."


def test_a_slash_in_an_id_cannot_make_two_lines_one():
    topics = {"t/variant": {"text": "A"}, "t%2Fvariant": {"text": "B"}}
    found = lines(
        load_files(drawn_files("@a", interactions={"a": talk(choice("c"), topics=topics)}))
    )

    assert found["dialogue/a/topic/t%2Fvariant/text"] == "A"
    assert found["dialogue/a/topic/t%252Fvariant/text"] == "B"


def test_what_is_not_translated_stays_and_the_result_is_kept():
    content = load_files(in_chinese({"title": "集镇", "entity/ida/name": " "}))
    chinese = translated(content, "zh")

    assert (chinese.title, chinese.entities["ida"].name) == ("集镇", "Ida")
    assert translated(content, "zh") is chinese
    assert translated(content, "ja") is content and content.title == "Market Town"


@pytest.mark.parametrize("suffix", [".json", ".tsv", ".csv"])
def test_a_written_file_reads_back_the_same(suffix):
    awkward = {"title": '"集",\t镇\n#二', "entity/ida/name": "艾达; x"}
    entries = to_translate(load_files(in_chinese(awkward)), "zh-CN", missing=False)
    files = in_chinese(written(entries, suffix).encode(), f"lang/zh{suffix}")

    assert load_files(files).translations == {"zh-CN": awkward}
    assert warnings_in(files) == []


def test_an_unknown_or_outdated_line_is_a_warning():
    entries = {"entity/idda/name": "艾达", "title": {"source": "Town", "text": "镇"}}

    assert warnings_in(in_chinese(entries)) == [
        f'{ZH}: ["entity/idda/name"]: there is no line "entity/idda/name" '
        '(did you mean "entity/ida/name"?)',
        f'{ZH}: title: the pack\'s line has changed since, to "Market Town"',
    ]


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        (ZH, {"title": 5}, "title: expected text, got 5"),
        (ZH, {"title": {"txt": "镇"}}, 'title.txt: unknown key (did you mean "text"?)'),
        ("lang/zh.tsv", b"id\tzh\ntitle\tx\n", "a header with the columns id, text"),
        (
            "lang/zh.tsv",
            b"id\ttext\ntitle\tx\ntitle\ty\n",
            'row 3: the line "title" is given twice',
        ),
    ],
)
def test_a_misshapen_translation_is_a_fault(path, value, problem):
    [found] = problems_in(in_chinese(value, path))

    assert found.file == path and problem in str(found)


def test_a_translation_changes_no_hash(tmp_path):
    def hashes(name, files):
        with everwhen.Game.create(tmp_path / name, load_sources(name, encoded(files)), 1) as game:
            game.bot(60)
            return [event.hash for event in game.log()]

    everything = dict.fromkeys(lines(load_files(town())), "字")

    assert hashes("zh", in_chinese(everything)) == hashes("own", town())
