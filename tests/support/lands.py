"""Small packs that lie in the shipped land."""

import json
from functools import cache

from content.sources import DEFAULT_PACK, find_pack
from tests.support.packs import drawn_files, load_files
from tests.support.play import Play

LAND = "world/land.json"
CAMP = "..... ..... ..@.. ..... ....."
"""A map that can be left on any side."""


def land_file():
    """The shipped tiles, things and templates, less the behaviours that need other systems."""
    land = json.loads((find_pack(DEFAULT_PACK) / LAND).read_bytes())
    for entry in (*land["tiles"], *land["things"]):
        for key in ("onEnter", "onStep", *["interactable"] * (entry["id"] != "shrine")):
            entry.pop(key, None)
    return land


def wild_files(*rooms, land=None, site=None, manifest=None, **keys):
    """As `drawn_files`, with land around the first room. `site` adds to that scene's `land`."""
    land = land or land_file()
    named = sorted({*_items(land)})
    table = "id\tname\tdescription\n" + "".join(f"{id_}\t{id_}\t{id_}\n" for id_ in named)
    listing = {"land": LAND, "movement": "free", "items": ["items/wilds.tsv"]}
    files = drawn_files(*rooms or (CAMP,), manifest=listing | (manifest or {}), **keys)
    files["scenes/room0.json"]["land"] = {"template": "temperate_wilderness", **(site or {})}
    return files | {LAND: land, "items/wilds.tsv": table.encode()}


def _items(value):
    if isinstance(value, dict) and "item" in value:
        yield value["item"]
    for part in value.values() if isinstance(value, dict) else value:
        if isinstance(part, dict | list):
            yield from _items(part)


@cache
def wild_content(template="temperate_wilderness"):
    return load_files(wild_files(site={"template": template}))


def glade(*things, rooms=(), land=None, **keys):
    """A game on bare, level grass, with only the given things: each an id, an x and a y."""
    land = land or land_file()
    for template in land["templates"]:
        template |= {"growth": [], "forest": 0}
    site = {
        "clearings": [{"at": [2, 2], "radius": 60}],
        "things": [{"thing": id_, "at": [x, y]} for id_, x, y in things],
        **keys.pop("site", {}),
    }
    return Play(load_files(wild_files(*rooms, land=land, site=site, **keys)))
