"""Measuring, breaking and drawing plain text in pixels. Nothing in it is ever markup."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from render.ui.fonts import Fonts, Role

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = "（［｛「『【〔〖〈《“‘(￥＄"
_CLOSING = (
    "，。、．；：？！）］｝」』】〕〗〉》”’…‥—・％〜～,.;:?!)%"
    "ー々ゝゞヽヾぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
)
_UNBREAKABLE = re.compile(f"[{_OPENING}]*(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSING}]* *| +")
"""A line may break after a space or beside a CJK character, but never strand its punctuation."""
_LATIN_QUOTE = re.compile(f"[‘“](?=[^{_WIDE}])|(?<=[^{_WIDE}])[’”]")
"""A CJK font draws these a whole character wide, which would split "isn’t" in two."""

ELLIPSIS = "…"


class Type(NamedTuple):
    fonts: Fonts
    role: Role
    pixels: int


@lru_cache(maxsize=8192)
def measure(type_: Type, text: str) -> float:
    return sum(font.getlength(run) for font, run in _runs(type_, text))


@lru_cache(maxsize=1024)
def wrap(type_: Type, text: str, width: int, most: int | None = None) -> tuple[str, ...]:
    """Lines no wider than `width`. Beyond `most` lines, the last one ends in an ellipsis."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        for line in _break(type_, _plain(paragraph), width):
            if len(lines) == most:
                return (*lines[:-1], _cut_short(type_, lines[-1], width))
            lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=512)
def lettering(type_: Type, line: str) -> Image.Image:
    """White on clear. The line's start is `type_.pixels // 4` in, and its middle half way down."""
    margin, height = type_.pixels // 4, type_.pixels // 2 * 2 + type_.pixels // 3 * 2
    mask = Image.new("L", (ceil(measure(type_, line)) + 2 * margin, height))
    draw, x = ImageDraw.Draw(mask), float(margin)
    baseline = height // 2 + round(type_.pixels * 0.36)
    for font, run in _runs(type_, line):
        draw.text((round(x), baseline), run, fill=255, font=font, anchor="ls")
        x += font.getlength(run)
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image


def _plain(text: str) -> str:
    spaced = unicodedata.normalize("NFC", text).replace("\t", " ")
    return "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))


def _runs(type_: Type, text: str) -> Iterator[tuple[FreeTypeFont, str]]:
    narrow = {quote.start() for quote in _LATIN_QUOTE.finditer(text)}
    faces = ((type_.fonts.face(type_.role, c, n in narrow), c) for n, c in enumerate(text))
    for face, run in groupby(faces, lambda pair: pair[0]):
        yield face.at(type_.pixels), "".join(char for _, char in run)


def _break(type_: Type, paragraph: str, width: int) -> Iterator[str]:
    line, used = "", 0.0
    for word in _UNBREAKABLE.findall(paragraph):
        for piece in (word,) if measure(type_, word.rstrip()) <= width else word:
            if line and used + measure(type_, piece.rstrip()) > width:
                yield line.rstrip()
                line, used = "", 0.0
            line += piece
            used += measure(type_, piece)
    yield line.rstrip()


def _cut_short(type_: Type, line: str, width: int) -> str:
    while line and measure(type_, line + ELLIPSIS) > width:
        line = line[:-1]
    return line.rstrip() + ELLIPSIS
