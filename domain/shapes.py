"""Limits on what packs and commands may hold, written into their types.

`content.strict` enforces them. A field `first_text` is the JSON key `firstText`, and a field
whose default is None is a key that may be left out.
"""

from typing import Annotated, NamedTuple

MAX_INT = 2**53 - 1
MAX_TEXT = 4000
MAX_LIST = 100_000
MAX_MAP_SIDE = 1024
HOUR_SECONDS = 3600
DAY_SECONDS = 86_400
WEEK_SECONDS = 7 * DAY_SECONDS


class Range(NamedTuple):
    """A number's bounds, or the bounds on the length of a list or string. Both are included."""

    low: int
    high: int = MAX_INT


class Pattern(NamedTuple):
    """A regular expression that the whole string matches, and that rule in words."""

    regex: str
    meaning: str


NOT_EMPTY = Range(1, MAX_LIST)

Tile = tuple[int, int]
"""A map cell: x to the right, y downwards."""


def file_pattern(suffixes: str, example: str) -> Pattern:
    return Pattern(
        rf"[A-Za-z0-9_-]{{1,100}}/[A-Za-z0-9_-]{{1,100}}\.({suffixes})",
        f"a path like {example} (one folder; letters, digits, _ and -)",
    )


PackPath = Annotated[str, file_pattern("json", "folder/name.json")]
TablePath = Annotated[str, file_pattern("tsv|csv", "folder/name.tsv")]
ImagePath = Annotated[
    str,
    Pattern(
        r"(?=.{1,200}$)assets/[a-z0-9-]+/[a-z0-9-]+\.png",
        "a path like assets/folder/name.png (lower case, digits and -; at most 200 characters)",
    ),
]
_ASSET = r"([A-Za-z0-9_-][A-Za-z0-9_.-]{0,119}/){1,4}[A-Za-z0-9_-][A-Za-z0-9_.-]{0,119}"
ModelPath = Annotated[
    str, Pattern(_ASSET + r"\.(glb|gltf|obj)", "a path like models/name.glb, .gltf or .obj")
]
SoundPath = Annotated[
    str, Pattern(_ASSET + r"\.(wav|ogg|mp3)", "a path like sounds/name.ogg or .wav")
]
TexturePath = Annotated[
    str,
    Pattern(_ASSET + r"\.(png|jpe?g|dds|tga)", "a path like textures/name.png, .jpg, .dds or .tga"),
]
TimeOfDay = Annotated[str, Pattern(r"([01]?[0-9]|2[0-3])(:[0-5][0-9]){1,2}", "a time like 18:30")]


def seconds_of(time: str) -> int:
    hours, minutes, *seconds = map(int, time.split(":"))
    return hours * HOUR_SECONDS + minutes * 60 + sum(seconds)


def within_hours(story: int, start: int, end: int) -> bool:
    """From one second of the day up to another, over midnight if need be."""
    return (story - start) % DAY_SECONDS < (end - start) % DAY_SECONDS
