import json
import re
from pathlib import Path
from string import Formatter

import pytest

from content.sources import read_pack
from domain.errors import EverwhenError
from render import words
from render.ui import fonts
from render.ui.canvas import Canvas
from render.ui.menus import Action
from render.ui.text import Type, wrap
from render.ui.theme import BODY
from tests.render.rig import edit

ROOT = Path(__file__).parents[2]
JAPANESE = "「ちょっと待って！」と、バードはギターをしまった。チャンスは一度きり・・・ねぇ？" * 3


def source(folder):
    return "\n".join(file.read_text("utf-8") for file in (ROOT / folder).rglob("*.py"))


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


def faults(texts, language):
    """Of a language's texts, by their paths."""
    english = dict(words.entries(words.table("en")))
    if language != "en":
        codes = set(re.findall(r'Refused\(\s*"(\w+)"', source("domain"))) - {"locked"}
        english |= {f"/REFUSALS/{code}": "" for code in codes}
    found = [f"missing {key}" for key in english.keys() - texts.keys()]
    found += [f"extra {key}" for key in texts.keys() - english.keys()]
    for key in english.keys() & texts.keys():
        if placeholders(english[key]) != placeholders(texts[key]):
            found.append(f"placeholders {key}")
    missing = fonts.Fonts("".join(texts.values()), fonts.installed(), language).missing
    return found + [f"glyph {char}" for char in missing]


@pytest.fixture
def cjk():
    if advice := fonts.Fonts("门あ", fonts.installed()).advice:
        pytest.skip(advice)


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_no_key_placeholder_or_glyph_is_missing(cjk, language):
    assert faults(dict(words.entries(words.table(language))), language) == []


def test_planted_faults_are_found(cjk):
    texts = dict(words.entries(words.table("ja")))
    del texts["/FACTS/item.sold"], texts["/REFUSALS/bag_full"]
    texts |= {"/AGO": "{spam}前", "/YOU": "\U00012f90", "/YOO": "君"}
    assert sorted(faults(texts, "ja")) == [
        "extra /YOO",
        "glyph \U00012f90",
        "missing /FACTS/item.sold",
        "missing /REFUSALS/bag_full",
        "placeholders /AGO",
    ]


def test_the_code_and_the_english_file_name_the_same_words():
    code = source("render")
    used = re.findall(r'(?:words\.|_filled\(\s*"|table\(\w+\)\[")([A-Z][A-Z_]+)', code)
    assert set(used) - set(vars(words)) == set(words.table("en"))


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_the_help_fits_its_columns(cjk, town, language):
    words.speak(language)
    canvas = Canvas((1280, 720), town.draw().fonts)
    column = 262
    assert [
        text for _, text in words.entries(words.HELP) if canvas.measure(text, BODY) > column
    ] == []


def test_switching_changes_our_words_the_packs_lines_and_refusals(town, tmp_path, read):
    pack = tmp_path / "pack"
    (pack / "text").mkdir()
    lines = {
        "scene/street/name": "街道",
        "task/supper/title": "晚餐",
        "cutscene/arrival/music/1": "序曲",
    }
    (pack / "text/zh.json").write_text(json.dumps(lines))
    edit(pack / "manifest.json", '"stepMs"', '"translations": {"zh-CN": "text/zh.json"}, "stepMs"')
    assert town.playhead.update(read_pack(pack)) is None
    english = read(town)
    town.tap("f4")
    assert {"街道", "晚餐", "序曲", "剩余寿命", "内容包已更新"} <= set(read(town))
    assert town.lookout.seen(town.playhead.moment).staged.scene.name == "Street"
    town.click(Action("languages"))
    town.click(Action("language", 2))
    assert {"Street", "残り寿命", "パックを更新"} <= set(read(town))
    town.tap("y s enter")
    assert read(town) == english
    town.tap("f4")
    town.console("life 5")
    town.tap("z enter")
    assert "剩余寿命不足。" in read(town)


def test_a_language_that_only_the_pack_has_is_offered_with_our_words_in_english(
    town, tmp_path, read
):
    pack = tmp_path / "pack"
    (pack / "text").mkdir()
    (pack / "text/fr.json").write_text(json.dumps({"scene/street/name": "Rue"}))
    (pack / "text/zh.json").write_text("{}")
    named = '"translations": {"fr": "text/fr.json", "zh-CN": "text/zh.json"}, "stepMs"'
    edit(pack / "manifest.json", '"stepMs"', named)
    assert town.playhead.update(read_pack(pack)) is None
    content = town.playhead.moment.content
    town.tap("y")
    assert "fr" in read(town)
    town.tap("w enter")
    assert {"Rue", "life left"} <= set(read(town))
    town.tap("f4")
    assert "Street" in read(town)
    with pytest.raises(EverwhenError, match="one of en, zh, ja, fr, not 'de'"):
        words.speak("de", content)


@pytest.mark.parametrize("width", range(90, 300, 29))
def test_japanese_lines_keep_the_kinsoku_rules(cjk, width):
    lines = wrap(Type(fonts.Fonts(JAPANESE, fonts.installed(), "ja"), "body", 16), JAPANESE, width)
    assert "".join(lines) == JAPANESE
    assert not any(line[0] in "ょっ！」、。ーャ・ぇ？" or line[-1] == "「" for line in lines)


def test_japanese_takes_a_japanese_font_where_there_is_one(cjk, tmp_path):
    font = fonts.Fonts("直", fonts.installed()).face("body", "直").path
    files = {name: tmp_path / f"{name}{font.suffix}" for name in ("msyh", "meiryo")}
    for path in files.values():
        path.symlink_to(font)
    chosen = [fonts.Fonts("直", files, tag).face("body", "直").path.stem for tag in ("zh", "ja")]
    assert chosen == ["msyh", "meiryo"]
