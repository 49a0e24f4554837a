"""Finding system fonts that have the glyphs of a pack's text."""

import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib import resources
from itertools import count
from pathlib import Path
from typing import Literal, cast

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from content.lines import lines, translated
from domain.content import Content
from render import words

Role = Literal["title", "body"]

_SERIF = ("georgia", "notoserif-regular", "dejavuserif", "liberationserif-regular", "times")
_SANS = (
    *("segoeui", "helveticaneue", "notosans-regular", "dejavusans", "liberationsans-regular"),
    *("arial", "notosanscjk-regular", "notosanscjksc-regular", "sourcehansans-regular", "msyh"),
    *("pingfang", "hiragino sans gb", "stheiti medium", "wqy-microhei", "wqy-zenhei", "yugothr"),
    *("meiryo", "malgun", "applesdgothicneo", "droidsansfallbackfull", "simsun", "arial unicode"),
)
"""File names without their suffixes, best first."""
_JAPANESE = (
    *("notosanscjkjp-regular", "notosansjp-regular", "notosanscjk-regular"),
    *("sourcehansans-regular", "yugothr", "meiryo", "ヒラギノ角ゴシック w3", "ipaexg", "ipagp"),
    *("takaopgothic", "vl-pgothic-regular", "msgothic"),
)
"""Fonts that draw the characters shared with Chinese in their Japanese forms."""
_REGIONS = {"ja": " JP", "zh": " SC"}
"""How a collection's font for a language is named."""

_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
_NO_SUCH_GLYPH = "\U0010fffd"
_PROBE_PX = 12
_SAMPLE = 12


class Face:
    """A font file, or with no path the small Latin font inside Pillow."""

    def __init__(self, path: Path | None, language: str = "en") -> None:
        self.path = path
        self._index = _regional(path, _REGIONS[language]) if path and language in _REGIONS else 0
        self._sizes: dict[int, FreeTypeFont] = {}
        self._known: dict[str, bool] = {}
        self._blank = self._shape(_NO_SUCH_GLYPH)

    def at(self, pixels: int) -> FreeTypeFont:
        if pixels not in self._sizes:
            path, index = self.path, self._index
            font = FreeTypeFont(path, pixels, index) if path else ImageFont.load_default(pixels)
            self._sizes[pixels] = cast(FreeTypeFont, font)
        return self._sizes[pixels]

    def has(self, char: str) -> bool:
        if char not in self._known:
            self._known[char] = char == " " or self._shape(char) != self._blank
        return self._known[char]

    def is_wide(self, char: str) -> bool:
        return self.at(_PROBE_PX).getlength(char) > _PROBE_PX * 0.8

    def _shape(self, char: str) -> bytes:
        return bytes(self.at(_PROBE_PX).getmask(char))


class Fonts:
    """For each role, faces to try in order. A character takes the first that has it."""

    def __init__(
        self, characters: Iterable[str], files: Mapping[str, Path], language: str = "en"
    ) -> None:
        wanted = {char for char in characters if char.isprintable()}
        names = dict.fromkeys((*_JAPANESE, *_SANS) if language == "ja" else _SANS)
        preferred = list(_open((files[name] for name in names if name in files), language))
        body: list[Face] = []
        while wanted and (best := _widest(preferred, wanted)):
            body.append(best)
            wanted = {char for char in wanted if not best.has(char)}
        others = _open(path for name, path in files.items() if name not in names)
        while wanted and (face := next(others, None)):
            if any(map(face.has, _sample(wanted))):
                body.append(face)
                wanted = {char for char in wanted if not face.has(char)}
        last_resort = Face(None)
        body += [*(face for face in preferred if face not in body), last_resort]
        serif = next(_open(files[name] for name in _SERIF if name in files), body[0])
        self._chains: dict[Role, list[Face]] = {"title": [serif, *body], "body": body}
        self._has_dejavu = "dejavusans" in files
        self.missing = frozenset(char for char in wanted if not last_resort.has(char))

    @property
    def advice(self) -> str | None:
        """What to install, if some characters have no font."""
        if not self.missing:
            return None
        if any(unicodedata.name(char, "").startswith(_CJK) for char in self.missing):
            package = "fonts-wqy-microhei"
        else:
            package = "fonts-noto-core" if self._has_dejavu else "fonts-dejavu-core"
        return str(words.NO_FONT.format(count=len(self.missing), package=package))

    def face(self, role: Role, char: str, narrow: bool = False) -> Face:
        chain = self._chains[role]
        fit = (face for face in chain if face.has(char) and not (narrow and face.is_wide(char)))
        return next(fit, chain[0])


def fonts_for(content: Content) -> Fonts:
    """For a pack in the language being spoken. Says on stderr what to install, if anything."""
    return _fonts_for(content, words.language())


@lru_cache(maxsize=16)
def _fonts_for(content: Content, language: str) -> Fonts:
    ours = (text for _, text in words.entries(words.table(language)))
    characters = {
        c for text in (*lines(translated(content, language)).values(), *ours) for c in text
    }
    base = language.partition("-")[0]
    forms = base if base in _REGIONS else content.language.partition("-")[0]
    fonts = Fonts(characters, installed(), forms)
    if fonts.advice:
        print(fonts.advice, file=sys.stderr)
    return fonts


@cache
def installed() -> dict[str, Path]:
    """Font files by their lower-case names."""
    carried = Path(str(resources.files("render") / "fonts"))  # Only a stand-alone game has any.
    files = (path for folder in (*_folders(), carried) for path in sorted(folder.rglob("*")))
    return {
        unicodedata.normalize("NFC", p.stem).lower(): p
        for p in files
        if p.suffix.lower() in (".ttf", ".ttc", ".otf")
    }


def _folders() -> list[Path]:
    home, env = Path(os.path.expanduser("~")), os.environ.get
    if sys.platform == "win32":
        own = Path(env("LOCALAPPDATA", home)) / "Microsoft/Windows/Fonts"
        return [Path(env("WINDIR", "C:/Windows")) / "Fonts", own]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    shared = (env("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    roots = (*shared, env("XDG_DATA_HOME") or home / ".local/share")
    return [*(Path(root) / "fonts" for root in roots), home / ".fonts"]


def _regional(path: Path, region: str) -> int:
    """The index of a collection's font for a region; failing that, of its first."""
    for index in count():
        try:
            family = FreeTypeFont(path, _PROBE_PX, index).getname()[0]
        except OSError:
            break
        if family and family.endswith(region):
            return index
    return 0


def _open(paths: Iterable[Path], language: str = "en") -> Iterator[Face]:
    for path in paths:
        try:
            yield Face(path, language)
        except OSError:  # Damaged, or a bitmap font.
            continue


def _sample(characters: set[str]) -> list[str]:
    return sorted(characters)[:: len(characters) // _SAMPLE + 1]


def _widest(faces: Sequence[Face], characters: set[str]) -> Face | None:
    """The first face that has the most of a sample, or failing that, any at all."""
    sample = _sample(characters)
    ranked = sorted(faces, key=lambda face: -sum(map(face.has, sample)))
    return next((face for face in ranked if any(map(face.has, characters))), None)
