"""Packs for tests: drawn as text maps, or copied from the proving ground and edited."""

import json
import re
from pathlib import Path

from content.pack import load_sources
from content.problems import PackError

PROVING_GROUND = Path(__file__).parents[1] / "data" / "proving-ground"
MARKET_TOWN = PROVING_GROUND.with_name("market-town")
VERSIONS = {"schema_version": "1.0", "content_version": "1"}
STORY = "stories/story.json"
TRAVEL = {"op": "travel"}
MISSING = object()

_SMALLEST_SIDE = 5


def load_files(files):
    """Content from a mapping of path to JSON value, or to raw bytes."""
    sources = {
        path: value if isinstance(value, bytes) else json.dumps(value).encode()
        for path, value in files.items()
    }
    return load_sources("test", sources).content


def proving_ground_files():
    return {
        path.relative_to(PROVING_GROUND).as_posix(): json.loads(path.read_bytes())
        for path in sorted(PROVING_GROUND.rglob("*.json"))
    }


def problems_in(files):
    try:
        load_files(files)
    except PackError as error:
        return list(error.problems)
    return []


def edited(edits):
    """The proving ground, with new values by file and place, such as `entities[2].name`."""
    files = proving_ground_files()
    for file, values in edits.items():
        for place, value in values.items():
            parts = re.findall(r"[\w-]+", place)
            put(files, [file, *(int(part) if part.isdigit() else part for part in parts)], value)
    return files


def put(holder, path, value):
    """Set a nested value. `MISSING` removes it, and the index after a list's end appends."""
    *outer, last = path
    for key in outer:
        holder = holder[key]
    if value is MISSING:
        del holder[last]
    elif isinstance(holder, list):
        holder[last : last + 1] = [value]
    else:
        holder[last] = value


def drawn_files(*rooms, edges=(), entities=None, interactions=None, manifest=None, **story):
    """The files of a pack whose scenes, `room0` and on, are drawn as rows split by white space.

    `#` is blocked and `.` is floor. `@` is the start, and a digit is an anchor of that name.
    A small letter is a movable person, `$` is a thing that can be picked up, and `A` to `I` are
    portals to the anchors `1` to `9`. Each is its own id; a portal drawn twice has two tiles.
    `entities` adds keys to entities, `edges` are blocked in `room0`, and other arguments are
    keys of the story. The vars `flag` and `other`, the item `coin` and two clues are given.
    """
    drawings = {f"room{index}": room.split() for index, room in enumerate(rooms)}
    marks = {}
    for scene_id, rows in drawings.items():
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark not in "#.":
                    marks.setdefault(mark, (scene_id, []))[1].append([x, y])
    scenes = {scene_id: _scene(scene_id, rows) for scene_id, rows in drawings.items()}
    scenes["room0"]["map"]["blockedEdges"] = list(edges)
    usual = {}
    for mark, (scene_id, tiles) in marks.items():
        if mark == "@" or mark.isdigit():
            scenes[scene_id]["anchors"][mark] = tiles[0]
            continue
        entity = {"id": mark, "name": mark, "position": tiles[0]} | _kind(mark, tiles, marks)
        scenes[scene_id]["entities"].append(entity | (entities or {}).get(mark, {}))
        usual[mark] = talk(choice("go", TRAVEL)) if mark.isupper() else talk()
    chosen = usual | (interactions or {})
    files = {f"scenes/{scene_id}.json": scene for scene_id, scene in scenes.items()}
    start = {"scene": marks["@"][0], "anchor": "@"}
    listing = {"start": start, "scenes": list(files), "stories": [STORY]}
    files["manifest.json"] = VERSIONS | listing | (manifest or {})
    files[STORY] = {
        **VERSIONS,
        "id": "story",
        "vars": {"flag": False, "other": False},
        "interactions": {id_: talk_ for id_, talk_ in chosen.items() if talk_ is not None},
        "items": [item("coin")],
        "clues": [{"id": id_, "slot": 1, "text": id_, "source": id_} for id_ in ("hint", "alibi")],
        **story,
    }
    return files


def _scene(scene_id, rows):
    width, height = max(_SMALLEST_SIDE, *map(len, rows)), max(_SMALLEST_SIDE, len(rows))
    floors = ["".join("#" if mark == "#" else "." for mark in row) for row in rows]
    collision = [row.ljust(width, "#") for row in floors + [""] * (height - len(rows))]
    map_ = {"width": width, "height": height, "floorTile": 0, "wallTile": 0, "collision": collision}
    return VERSIONS | {"id": scene_id, "name": scene_id, "map": map_, "anchors": {}, "entities": []}


def _kind(mark, tiles, marks):
    if mark.isupper():
        anchor = str(ord(mark) - ord("A") + 1)
        portal = {"scene": marks[anchor][0], "anchor": anchor}
        return {"character": "door", "portal": portal, "portalTiles": tiles}
    if mark == "$":
        return {"character": "sprite", "sprite": {"image": "assets/things/thing.png"}}
    return {"character": "f1", "movable": True}


def talk(*choices, text="Hello.", **keys):
    return {"text": text, "choices": list(choices), **keys}


def choice(id_, *effects, **keys):
    return {"id": id_, "text": id_, "effects": list(effects), **keys}


def item(id_, **keys):
    words = dict.fromkeys(("id", "name", "category", "quality", "description"), id_)
    return {**words, "image": "assets/items/item.png", **keys}


def task(id_, *conditions, **keys):
    """A task whose steps are `s0`, `s1` and on."""
    steps = [{"id": f"s{i}", "text": "Do it.", "condition": c} for i, c in enumerate(conditions)]
    return {"id": id_, "title": id_, "description": id_, "steps": steps, **keys}


def on(event, count=1, **keys):
    return {"event": event, "count": count, **keys}


def var_is(name, value=True):
    return {"var": name, "equals": value}


def set_var(name, value=True):
    return {"op": "set", "var": name, "value": value}


def pay(seconds):
    return {"op": "pay_time", "seconds": seconds}


def coins(op, quantity):
    return {"op": op, "item": "coin", "quantity": quantity}


def route(entity, *path, **keys):
    return {"op": "move_entity", "entity": entity, "path": list(path), **keys}


def tick_clock(real_seconds, game_seconds, **keys):
    tick = {"realSecondsPerTick": real_seconds, "gameSecondsPerTick": game_seconds}
    return {**tick, "idlePauseSeconds": 60, **keys}
