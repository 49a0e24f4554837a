"""Loading a pack: its files are read, merged into one Content, and checked."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from content.check_assets import check_asset_files, check_asset_names, with_assets
from content.check_combat import check_combat
from content.check_cutscenes import check_cutscenes
from content.check_hints import check_hints
from content.check_land import check_land
from content.check_people import check_people, check_ways
from content.check_scenes import check_scenes
from content.check_sounds import check_sound_files, check_sound_names
from content.check_story import check_story
from content.check_things import check_things
from content.merge import merge
from content.models import check_models
from content.parts import Parts, read_parts
from content.problems import PackError, Report, Spots
from content.shelf import MAX_PACK_BYTES as MAX_PACK_BYTES
from content.shelf import Shelf, TooLarge
from content.shelf import Unreadable as Unreadable
from domain.content import Content


class Pack(NamedTuple):
    """Content, and the files that it was made from. A save keeps those."""

    content: Content
    sources: Mapping[str, bytes]


def load(name: str, read_file: Callable[[str], bytes]) -> Pack:
    shelf = Shelf(read_file)
    if loaded := _faultless(shelf):
        return Pack(loaded[0], shelf.sources)
    raise PackError(name, Report(shelf.problems))


def load_sources(name: str, sources: Mapping[str, bytes]) -> Pack:
    """Load a pack from memory. No path is followed."""
    return load(name, reading(sources))


def reading(sources: Mapping[str, bytes]) -> Callable[[str], bytes]:
    def read_file(path: str) -> bytes:
        if path not in sources:
            raise Unreadable("there is no such file")
        return sources[path]

    return read_file


def examine(
    read_file: Callable[[str], bytes], read_asset: Callable[[str], bytes] | None = None
) -> Report:
    """A pack's faults and warnings. Only a pack with no faults is searched for dead ends."""
    from content.translations import warn_of_lines
    from content.warn_wilds import warn_of_fights
    from content.warnings import warn_of_dead_ends

    shelf = Shelf(read_file)
    if loaded := _faultless(shelf):
        content, spots, parts = loaded
        if content.assets and parts.manifest.assets:
            catalogue = shelf.spot(parts.manifest.assets)
            check_asset_files(content.assets, catalogue, read_asset or read_file)
            check_sound_files(content, spots, catalogue, read_asset or read_file)
        warn_of_dead_ends(content, spots)
        warn_of_fights(content, parts.combat)
        warn_of_lines(content, parts.translations.values())
    return Report(shelf.problems, shelf.notes.warnings)


def _faultless(shelf: Shelf) -> tuple[Content, Spots, Parts] | None:
    parts = None
    with suppress(TooLarge):
        parts = read_parts(shelf)
    if parts is None:
        return None
    content, spots = merge(parts)
    with suppress(TooLarge):
        content = with_assets(content, shelf, parts.top, parts.manifest.assets)
    check_asset_names(content, spots, shelf.spot(parts.manifest.assets or ""))
    check_sound_names(content, spots, shelf.spot(parts.manifest.assets or ""))
    known = len(shelf.problems)
    check_scenes(content, spots)
    # Finding ways through broken scenes would give false alarms.
    scenes_are_sound = len(shelf.problems) == known and len(content.scenes) == len(parts.scenes)
    check_story(content, spots)
    check_things(content, spots)
    check_combat(content, spots, parts.combat)
    check_land(content, spots)
    check_models(content, spots)
    check_cutscenes(content, spots)
    check_hints(content, spots)
    check_people(content, spots, parts.npcs)
    if scenes_are_sound and not parts.top.unsure("scene"):
        check_ways(content, spots, parts.npcs)
    return None if shelf.problems else (content, spots, parts)
