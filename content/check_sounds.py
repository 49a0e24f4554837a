"""Checks on a pack's sounds: what they are for, and their files."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import get_args

from attrs import asdict

from content.assets.sounds import check_sound
from content.problems import Spot, Spots
from content.shelf import Unreadable
from domain.content import Content
from domain.space.sounds import DOINGS, GROUNDS, PLACES, UNCOUNTED_FACTS, Ambience, AmbientSound
from domain.story.cues import PlayMusic
from domain.story.facts import TASK_EVENT_FIELDS

FACTS = (*TASK_EVENT_FIELDS, *UNCOUNTED_FACTS)


def check_sound_names(content: Content, spots: Spots, catalogue: Spot) -> None:
    for spot, sound in _placed(content, spots):
        spot.require(bool(sound.file or sound.ambience), 'a sound needs "file" or "ambience"')
        spot.require(
            bool(content.assets or not sound.file), '"file" needs "assets" in the manifest'
        )
    if content.assets is None:
        return
    cues = (cue for scene in content.cutscenes.values() for cue in scene.cues)
    titles = [cue.title for cue in cues if isinstance(cue, PlayMusic) and cue.title]
    pieces = [piece.id for one in content.performances.values() for piece in one.pieces]
    known: Mapping[str, tuple[str, Collection[str]]] = {
        "facts": ("fact", FACTS),
        "grounds": ("ground", (*GROUNDS, *(content.land.tile_numbers if content.land else ()))),
        "effects": ("sound effect", DOINGS),
        "ambience": ("ambience", get_args(Ambience)),
        "music": ("place or scene", (*PLACES, *content.scenes)),
        "stories": ("music title or piece", (*titles, *pieces)),
    }
    for table, files in asdict(content.assets.sounds).items():
        noun, names = known[table]
        for key in files:
            name = key.partition("/")[0] if table == "facts" else key
            catalogue.at("sounds", table, key).refers(noun, name, names)


def check_sound_files(
    content: Content, spots: Spots, catalogue: Spot, read_file: Callable[[str], bytes]
) -> None:
    @cache
    def fault(path: str) -> str | None:
        try:
            check_sound(path, read_file(path))
        except Unreadable as error:
            return str(error)
        return None

    named = [(spot.at("file"), sound.file) for spot, sound in _placed(content, spots)]
    for table, files in asdict(content.assets.sounds).items() if content.assets else ():
        named += [(catalogue.at("sounds", table, key), path) for key, path in files.items()]
    for spot, path in named:
        if path and (cause := fault(path)):
            spot.fault(f"{path}: {cause}")


def _placed(content: Content, spots: Spots) -> Iterator[tuple[Spot, AmbientSound]]:
    for scene in content.scenes.values():
        for index, sound in enumerate(scene.look.sounds if scene.look else ()):
            yield spots["scene", scene.id].at("look", "sounds", index), sound
