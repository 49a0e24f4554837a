"""Drawn towns, whose clock starts at 18:00 and runs a story minute to each second."""

from collections import Counter
from functools import cache

from content.sources import read_pack
from domain.commands import Advance, CloseDialogue, Skip
from domain.people.cells import plan_key
from domain.space.cells import OFF_STAGE, Actor
from tests.support.packs import MARKET_TOWN, VERSIONS, drawn_files, load_files, tick_clock
from tests.support.play import Play

START = 64_800
LIFE = 900_000
CLOCK = tick_clock(1, 60, initialBalanceSeconds=LIFE)
SPRITE = {"image": "assets/things/thing.png"}
THING = {"character": "sprite", "sprite": SPRITE, "movable": False}


def town(*rooms, people, **keys):
    """`people` gives abilities by id. The rest is as for `drawn_files`."""
    files = drawn_files(*rooms, **{"clock": CLOCK} | keys)
    for id_, abilities in people.items():
        npc = {"id": id_, "name": id_, "character": "f1"}
        usual = {"movement": True, "dialogue": True}
        files[f"npcs/{id_}.json"] = VERSIONS | npc | {"abilities": usual | abilities}
    files["manifest.json"]["npcs"] = [f"npcs/{id_}.json" for id_ in people]
    return Play(load_files(files), rooms)


def stop(at, x, y, scene="room0", **keys):
    return {"at": at, "scene": scene, "tile": [x, y], **keys}


def routine(*stops):
    return {"routine": list(stops)}


def schedule(entrance, home, sleep_at=START + 60, wake_at=START + 1200):
    hours = {"sleepAt": sleep_at, "wakeAt": wake_at}
    return {"schedule": {"scene": "room0", "entrance": entrance, "home": home, **hours}}


def seat(**keys):
    return THING | {"seat": {"orientation": 180, "depth": 0, "playerSprite": SPRITE, **keys}}


@cache
def market_content():
    return read_pack(MARKET_TOWN).content


def market():
    """The market town, after its opening."""
    return Play(market_content()).do(Skip(), CloseDialogue())


def plan(game, id_):
    return game.world[plan_key(id_)]


def run_until(game, event, count=1):
    """Stop within a tenth of a second after such a fact has been reported so many times."""
    for _ in range(2000):
        if len(game.reported(event)) >= count:
            return game
        game.do(Advance(100))
    raise AssertionError(f"no {event} in 200 seconds")


def shared_tiles(game):
    actors = (cell for cell in game.world.values() if isinstance(cell, Actor))
    still = Counter((a.scene, a.tile) for a in actors if a.scene != OFF_STAGE and not a.motion)
    return [place for place, count in still.items() if count > 1]
