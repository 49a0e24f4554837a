"""Every word that the engine itself puts on screen, in the language being spoken.

`words.NAME` is the entry NAME in the files of that language's folder in `languages/`.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import resources
from typing import Any

from content.lines import translated
from domain.content import Content
from domain.errors import EverwhenError
from domain.shapes import DAY_SECONDS
from domain.world import Refusal

LANGUAGES = ("en", "zh", "ja")
DOT = "  ·  "

_language = LANGUAGES[0]


def language() -> str:
    return _language


def offered(content: Content) -> tuple[str, ...]:
    """The engine's languages, then those of the pack that none of them already shows."""
    tags = dict.fromkeys((*content.translations, content.language))
    for ours in LANGUAGES:
        kin = (tag for tag in tags if tag.partition("-")[0] == ours)
        tags.pop(ours if ours in tags else next(kin, ""), None)
    return *LANGUAGES, *sorted(tags)


def name_of(language: str) -> str:
    return str(table(language)["NAME"]) if language in LANGUAGES else language


def speak(language: str, content: Content | None = None) -> None:
    """A process shows one picture at a time, so it has one language."""
    global _language
    known = offered(content) if content else LANGUAGES
    if language not in known:
        raise EverwhenError(f"The language is one of {', '.join(known)}, not {language!r}.")
    _language = language


@cache
def table(language: str) -> Mapping[str, Any]:
    """English, for a language that the engine lacks."""
    base = language.partition("-")[0]
    folder = resources.files("render") / "languages" / (base if base in LANGUAGES else "en")
    merged: dict[str, Any] = {}
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        for name, entry in tomllib.loads(file.read_text("utf-8")).items():
            # Several files may add to one table. For any other entry, `|` fails.
            merged[name] = merged[name] | entry if name in merged else entry
    return merged


def __getattr__(name: str) -> Any:
    try:
        return table(_language)[name]
    except KeyError:
        raise AttributeError(name) from None


def entries(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Each text of a table, with its path."""
    if isinstance(value, str):
        yield path, value
        return
    for key, part in value.items() if isinstance(value, Mapping) else enumerate(value):
        yield from entries(part, f"{path}/{key}")


def shown(content: Content) -> Content:
    """A pack with its own lines in the language being spoken, as far as it has them."""
    return translated(content, _language)


def refusal(content: Content, refusal: Refusal) -> str:
    """`content` is untranslated. A locked door speaks a line of the pack's."""
    if refusal.code == "locked":
        doors = (id_ for id_, door in content.interactions.items() if door.text == refusal.message)
        return next((shown(content).interactions[id_].text for id_ in doors), refusal.message)
    return str(table(_language).get("REFUSALS", {}).get(refusal.code, refusal.message))


def day_and_time(story_seconds: float) -> str:
    day, seconds = divmod(int(story_seconds), DAY_SECONDS)
    return _filled("DAY_AND_TIME", day=day + 1, hour=seconds // 3600, minute=seconds // 60 % 60)


def countdown(seconds: int) -> str:
    """Such as `4d 23h 05m 00s`: its width seldom changes as it runs."""
    parts = _parts(abs(seconds))
    (first, unit), *rest = parts if parts[0][0] else parts[1:]
    sign = "-" if seconds < 0 else ""
    return " ".join((f"{sign}{first}{unit}", *(f"{count:02}{unit}" for count, unit in rest)))


def stopwatch(ms: int) -> str:
    """Such as `1:02:03.450`."""
    return f"{ms // 3_600_000}:{ms // 60_000 % 60:02}:{ms % 60_000 / 1000:06.3f}"


def span(seconds: int) -> str:
    """Such as `2h 5s`."""
    parts = _parts(abs(seconds))
    told = [part for part in parts if part[0]] or parts[-1:]
    return "-" * (seconds < 0) + " ".join(f"{count}{unit}" for count, unit in told)


def progress(text: str, count: int, goal: int) -> str:
    return _filled("PROGRESS", text=text, count=count, goal=goal) if goal > 1 else text


def quantity(name: str, count: int) -> str:
    return _filled("QUANTITY", name=name, count=count) if count > 1 else name


def _filled(key: str, /, **fields: object) -> str:
    return str(table(_language)[key].format(**fields))


def _parts(seconds: int) -> list[tuple[int, str]]:
    counts = (seconds // DAY_SECONDS, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60)
    return list(zip(counts, table(_language)["UNITS"], strict=True))
