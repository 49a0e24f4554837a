"""What a chunk places: objects and ambient sounds. Lengths are the client's, across the map."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from content.invalid import quote
from content.metin2.files import Source
from content.metin2.settings import headed, numbered
from content.metin2.text import Group
from content.metin2.units import Vector

MAX_OBJECTS = 50_000

_T = TypeVar("_T")


class Placement(NamedTuple):
    at: Vector
    """With its height bias."""
    property_id: int
    angles: Vector
    """Degrees, as `units.rotation` takes them."""


class SoundSpot(NamedTuple):
    at: Vector
    property_id: int
    range: float
    inner: float | None
    """The share of the range within which it is at full volume."""


def read_objects(source: Source) -> tuple[list[Placement], int]:
    """With how many numbers were skipped."""
    return _blocks(headed(source, "AreaDataFile"), _placement)


def read_sounds(source: Source) -> tuple[list[SoundSpot], int]:
    return _blocks(headed(source, "AreaAmbienceDataFile"), _sound_spot)


def _blocks(top: Group, read: Callable[[Group, str], _T]) -> tuple[list[_T], int]:
    count, blocks = numbered(top, "Object", first=0, most=MAX_OBJECTS)
    found = [read(top, key) for number, key in blocks.items() if number < count]
    return found, count - len(found)


def _start(top: Group, key: str, least: int) -> tuple[Vector, int, list[str]]:
    tokens = top.at_least(key, least)
    x, y, z = (top.as_number(key, token) for token in tokens[:3])
    # Some editors write an id as a signed number.
    return (x, y, z), top.as_whole(key, tokens[3], -(2**31), 2**32 - 1) % 2**32, tokens[4:]


def _placement(top: Group, key: str) -> Placement:
    (x, y, z), property_id, rest = _start(top, key, 4)
    angles = [top.as_number(key, part) for part in rest[0].split("#", 3)] if rest else [0]
    if len(angles) not in (1, 3):
        raise top.bad(key, f"{quote(rest[0])} is not a rotation, such as 90 or 0#0#90")
    a, b, c = angles if len(angles) == 3 else (0, 0, angles[0])
    # What follows the bias is the ids of portals, which only cull what is drawn indoors.
    bias = top.as_number(key, rest[1]) if len(rest) > 1 else 0
    return Placement((x, y, z + bias), property_id, (a, b, c))


def _sound_spot(top: Group, key: str) -> SoundSpot:
    at, property_id, rest = _start(top, key, 5)
    reach, *inner = (top.as_number(key, token) for token in rest[:2])
    if reach < 0:
        raise top.bad(key, "its range is below 0")
    return SoundSpot(at, property_id, reach, inner[0] if inner else None)
