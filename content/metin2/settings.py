"""The files that describe a whole map: its settings, its parent and its set of textures."""

import re
from typing import NamedTuple

from content.invalid import quote
from content.metin2.files import Source
from content.metin2.text import Group, read_flat

_MAX_SIDE = 256
_MAX_HEIGHT_SCALE = 10


class Setting(NamedTuple):
    cell_scale: float
    height_scale: float
    """Centimetres in a step of height."""
    view_radius: int
    columns: int
    rows: int
    base: tuple[float, float]
    """What the server adds to a position."""
    texture_set: str
    environment: str
    terrain_visible: bool


class Texture(NamedTuple):
    path: str
    scale: tuple[float, float]
    offset: tuple[float, float]


def read_setting(source: Source) -> Setting:
    top = script(source, "MapSetting")
    columns, rows = (
        top.as_whole("MapSize", token, 1, _MAX_SIDE) for token in top.at_least("MapSize", 2)[:2]
    )
    if not 0 < (height_scale := top.number("HeightScale")) <= _MAX_HEIGHT_SCALE:
        raise top.bad("HeightScale", f"it must be above 0, and at most {_MAX_HEIGHT_SCALE}")
    return Setting(
        cell_scale=top.number("CellScale"),
        height_scale=height_scale,
        view_radius=top.as_whole("ViewRadius", top.word("ViewRadius"), 1, 2**31),
        columns=columns,
        rows=rows,
        base=top.numbers("BasePosition", (0, 0)),
        texture_set=top.word("TextureSet"),
        environment=top.word("Environment", ""),
        terrain_visible=bool(top.number("TerrainVisible", 1)),
    )


def read_parent(source: Source) -> str:
    """From MapProperty.txt, the name of the map whose files this one uses, if any."""
    return script(source, "MapProperty").word("ParentMapName", "")


def read_area_name(source: Source) -> str:
    return script(source, "AreaProperty").word("AreaName", "")


def read_texture_set(source: Source) -> dict[int, Texture]:
    """By the number that tiles use."""
    top = headed(source, "TextureSet")
    textures = {}
    for number, key in numbered(top, "Texture", first=1, most=255)[1].items():
        path, *rest = top.at_least(key, 8)
        u, v, u_offset, v_offset = (top.as_number(key, token) for token in rest[:4])
        textures[number] = Texture(path, (u, v), (u_offset, v_offset))
    return textures


def script(source: Source, kind: str) -> Group:
    top = read_flat(source)
    if (found := top.word("ScriptType")).lower() != kind.lower():
        raise top.bad("ScriptType", f"it is {quote(found)}, and should be {kind}")
    return top


def headed(source: Source, heading: str) -> Group:
    if heading not in (top := read_flat(source)):
        raise source.bad(f"it should begin with the line {heading}")
    return top


def numbered(top: Group, noun: str, first: int, most: int) -> tuple[int, dict[int, str]]:
    """The count that a file states, and the keys of its blocks by number.

    Numbers may be skipped, so the count may be that of the blocks or that of the numbers.
    """
    count_key, pattern = f"{noun}Count", re.compile(f"{noun.lower()}([0-9]{{3,9}})")
    count = top.as_whole(count_key, top.word(count_key), 0, most)
    found = sorted(
        (int(match[1]), noun + match[1]) for key in top.keys if (match := pattern.fullmatch(key))
    )
    blocks = {number: key for number, key in found if number >= first}
    last = max(blocks, default=first - 1)
    if count not in (len(blocks), last + 1 - first):
        raise top.bad(count_key, f"it says {count:,}, but the file has {len(blocks):,}")
    if last + 1 - first > most:
        raise top.bad(blocks[last], f"the limit is {most:,}")
    return count, blocks
