import pytest

from render import words
from render.ui.fonts import Fonts, installed
from render.ui.text import Type, lettering, measure, wrap

CHINESE = "旧门牌上保留着317，姓名栏被擦得发白。选择“记下底码”，去问Ash（门口）！" * 3


@pytest.fixture(scope="module")
def body():
    fonts = Fonts(CHINESE + "Latin", installed())
    if fonts.missing:
        pytest.skip(fonts.advice)
    return Type(fonts, "body", 16)


@pytest.mark.parametrize("width", range(70, 300, 23))
def test_chinese_breaks_between_characters_but_keeps_its_punctuation_and_words(body, width):
    lines = wrap(body, CHINESE, width)
    assert "".join(lines) == CHINESE
    assert all(measure(body, line) <= width + 1 for line in lines)
    assert not any(line[0] in "，。”）！" or line[-1] in "“（" for line in lines)
    assert sum(line.count("Ash") + line.count("317") for line in lines) == 6


def test_latin_breaks_at_spaces_and_an_endless_word_anywhere(body):
    assert wrap(body, "one two three\n\nfour", 75) == ("one two", "three", "", "four")
    lines = wrap(body, "m" * 100, 100)
    assert "".join(lines) == "m" * 100
    assert max(measure(body, line) for line in lines) <= 100


def test_quotes_are_narrow_beside_latin_letters_and_wide_beside_chinese(body):
    assert measure(body, "isn’t") - measure(body, "isnt") < 8
    assert measure(body, "“门”") == 3 * 16


def test_what_does_not_fit_ends_in_an_ellipsis(body):
    first, last = wrap(body, "word " * 50, 100, 2)
    assert ("…" in first, last[-1]) == (False, "…")
    assert measure(body, last) <= 100


def test_control_characters_are_dropped_and_markup_is_text(body):
    assert wrap(body, "\1red\1a\2\0\u202e\x1b <b>{0}", 500) == ("reda <b>{0}",)


def test_a_title_falls_back_to_a_font_with_the_glyphs(body):
    title = body._replace(role="title")
    assert lettering(title, "门").tobytes() != lettering(title, "牌").tobytes()


def test_a_font_of_any_name_is_found_by_its_glyphs(body, tmp_path):
    (damaged := tmp_path / "arial.ttf").write_bytes(b"not a font")
    files = {"arial": damaged, "unheard-of": body.fonts.face("body", "门").path}
    assert Fonts(CHINESE, files).advice is None


@pytest.mark.parametrize(
    ("text", "package"), [("门牌", "fonts-wqy-microhei"), ("Жук", "fonts-dejavu-core")]
)
def test_with_no_font_the_package_is_named(text, package):
    assert package in Fonts(text, {}).advice


def test_plain_latin_needs_no_installed_font():
    fonts = Fonts("Hello", {})
    assert fonts.advice is None
    assert lettering(Type(fonts, "title", 20), "Hello").getchannel("A").getbbox()


def test_times_in_words():
    assert words.day_and_time(86400 + 3660.9) == "Day 2  ·  01:01"
    assert [words.countdown(s) for s in (90061, 59, -61)] == [
        "1d 01h 01m 01s",
        "0h 00m 59s",
        "-0h 01m 01s",
    ]
    assert [words.span(s) for s in (7205, 0)] == ["2h 5s", "0s"]
