"""Small packs with the shipped climate and survival rules, whose clock runs as the shipped one."""

import json

from content.sources import DEFAULT_PACK, find_pack
from domain import commands as do
from domain.body import cells as body
from domain.body.gauges import level
from domain.body.vitals import health
from tests.support.lands import glade
from tests.support.packs import tick_clock

MINUTE_MS = 10_000
"""Of story time."""
HOUR_MS = 60 * MINUTE_MS

_PACK = find_pack(DEFAULT_PACK)
_WEAR = {"greatcoat": "top", "cloak": "top", "fur-hat": "head", "long-johns": "legs"}
_USED = ("bread", "water", "broth", "bandage", "physic", "linctus")


def shipped(key):
    return json.loads((_PACK / "stories" / f"{key}.json").read_bytes())[key]


def story_keys(**edits):
    """For `drawn_files`. `edits` replace keys of the survival rules."""
    rules = shipped("survival")
    rules["uses"] = {id_: rules["uses"][id_] for id_ in _USED}
    rules["clothing"] = {id_: rules["clothing"][id_] for id_ in _WEAR}
    items = [
        {"id": id_, "name": id_, "image": "assets/items/parcel.png", "description": id_}
        | {"category": "Goods", "quality": "Plain", "stackLimit": 9}
        | ({"wear": _WEAR[id_]} if id_ in _WEAR else {})
        for id_ in (*_USED, *_WEAR)
    ]
    clock = tick_clock(10, 60, initialBalanceSeconds=10**7)
    calm = shipped("climate") | {"overrideMs": 86_400_000}
    return {"clock": clock, "climate": calm, "survival": rules | edits, "items": items}


def outdoors(*things, season="summer", weather="clear", at=(20, 2), **edits):
    """At 18:00, in the land outside the map."""
    game = glade(*things, **story_keys(**edits))
    return game.do(do.Teleport("room0", *at), do.SetSeason(season), do.SetWeather(weather))


def use(game, *items):
    for item in items:
        game.do(do.Give(item))
        slot = next(slot for slot, id_, _ in game.world["slots/bag"].stacks if id_ == item)
        game.do(do.Use("bag", slot))
    return game


def points(game, part=None):
    amount = (
        level(game.world, body.HEALTH_KEYS[part]) if part else health(game.content, game.world)[0]
    )
    return amount / body.POINT


def per_cent(game, name):
    return level(game.world, body.GAUGE_PREFIX + name) * 100 / body.FULL


def degrees(game, part):
    return level(game.world, body.WARMTH_KEYS[part]) / 1000


def ailments(game):
    return {case.id: case.stage for case in game.world[body.BODY].cases}
