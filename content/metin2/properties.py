"""Property files, which say what each id in a map's area data stands for."""

from pathlib import Path
from typing import Literal, NamedTuple

from content.invalid import quote
from content.metin2.files import BadFile, Source, read
from content.metin2.resolver import Conflict, Resolver
from content.metin2.text import Group, lines

Kind = Literal["building", "dungeon block", "tree", "effect", "ambience"]
Play = Literal["once", "step", "loop"]

_KINDS: dict[str, tuple[Kind, str]] = {
    "building": ("building", "BuildingFile"),
    "dungeonblock": ("dungeon block", "DungeonBlockFile"),
    "tree": ("tree", "TreeFile"),
    "effect": ("effect", "EffectFile"),
    "ambience": ("ambience", "AmbienceSoundVector"),
}
_PLAYS: dict[str, Play] = {"once": "once", "step": "step", "loop": "loop"}
_SUFFIXES = (".prb", ".prd", ".prt", ".pre", ".pra")


class Property(NamedTuple):
    id: int
    kind: Kind
    name: str
    file: str
    """The virtual path of its model, tree, effect or sound."""
    casts_shadow: bool
    size: float
    """A tree's, in centimetres, and how much that varies."""
    variance: float
    play: Play
    interval: float
    """Seconds between a sound's repeats, and how much that varies."""
    interval_variation: float
    inner: float


class Registry(NamedTuple):
    properties: dict[int, Property]
    conflicts: list[Conflict]
    faults: list[BadFile]


def read_property(source: Source) -> Property:
    rows = [tokens for _, tokens in lines(source)]
    if rows[:1] != [["YPRT"]]:
        raise source.bad("it should begin with the line YPRT")
    if len(rows) < 2:
        raise source.bad("it is cut short: it has no id")
    top = Group(source)
    for key, *values in rows[2:]:
        # An editor leaves a number that was never set as an empty string.
        if any(values):
            top.keys.setdefault(key.lower(), values)
    if (word := top.word("PropertyType")).lower() not in _KINDS:
        raise top.bad("PropertyType", f"{quote(word)} is not one of {', '.join(_KINDS)}")
    if (play := top.word("PlayType", "LOOP")).lower() not in _PLAYS:
        raise top.bad("PlayType", f"{quote(play)} is not ONCE, STEP or LOOP")
    kind, file_key = _KINDS[word.lower()]
    return Property(
        id=top.as_whole("its id", rows[1][0], 0, 2**32 - 1),
        kind=kind,
        name=top.word("PropertyName", ""),
        file=top.word(file_key),
        casts_shadow=bool(top.number("ShadowFlag", 0)),
        size=top.number("TreeSize", 0),
        variance=top.number("TreeVariance", 0),
        play=_PLAYS[play.lower()],
        interval=top.number("PlayInterval", 0),
        interval_variation=top.number("PlayIntervalVariation", 0),
        inner=top.number("MaxVolumeAreaPercentage", 0),
    )


def read_registry(resolver: Resolver, encoding: str) -> Registry:
    """Every property under the roots. Of two with one id, the later in priority wins."""
    registry, paths = Registry({}, [], []), dict[int, Path]()
    for path in resolver.under("property"):
        if path.suffix.lower() in _SUFFIXES:
            try:
                found = read_property(read(path, encoding))
            except BadFile as fault:
                registry.faults.append(fault)
                continue
            if found.id in paths:
                hidden = str(paths[found.id])
                registry.conflicts.append(Conflict(f"property {found.id}", str(path), hidden))
            registry.properties[found.id], paths[found.id] = found, path
    return registry
