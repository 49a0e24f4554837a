"""The little that makes an imported map a game: a start, and someone to talk to."""

import re
from typing import Any

from content.metin2.cargo import Cargo
from domain.shapes import Tile

_SCENE, _GUIDE = "map", "surveyor"
_NOON = 12 * 3600
_YEAR = 365 * 86_400


def write_game(cargo: Cargo, name: str, spawn: Tile, look: dict[str, Any], survey: str) -> None:
    words = re.findall(r"[^\W_]+", re.sub(r"(?i)^metin2_(map_)?", "", name))
    title = " ".join(words).title()[:100] or "Map"
    guide = {
        "id": _GUIDE,
        "position": [spawn[0] - 2, spawn[1] - 2],
    }
    scene = {
        "id": _SCENE,
        "name": title,
        "map": {"survey": survey},
        "anchors": {"start": spawn},
        "entities": [guide],
        "look": {"theme": "village", **look},
    }
    person = {"id": _GUIDE, "name": "Surveyor", "character": "f1", "abilities": {"dialogue": True}}
    story = {
        "id": "visit",
        "clock": {"startTimeSeconds": _NOON, "initialBalanceSeconds": _YEAR, "rate": 1},
        "vars": {},
        "interactions": {
            _GUIDE: {
                "firstText": f"Welcome to {title}. I have measured every step of it, twice.",
                "text": "Walk wherever the ground lets you. If you regret the way, rewind it.",
                "choices": [],
            }
        },
    }
    manifest = {
        "title": title,
        "movement": "free",
        "start": {"scene": _SCENE, "anchor": "start"},
        "scenes": [cargo.add_json(f"scenes/{_SCENE}.json", scene)],
        "stories": [cargo.add_json("stories/visit.json", story)],
        "npcs": [cargo.add_json(f"npcs/{_GUIDE}.json", person)],
        "assets": "world/assets.json",
    }
    cargo.add_json("manifest.json", manifest)
