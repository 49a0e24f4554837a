"""How much faster than real time a town runs, with every quarter of a second recorded."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.measuring import Table, duration, fresh, side_by_side, timed, verdict
from content.pack import Pack, load_sources
from content.sources import read_pack
from domain.commands import Advance
from domain.shapes import DAY_SECONDS
from everwhen import Game

PULSE_MS = 250
"""As often as the window commits."""
_DAY_MS = 24 * 60_000
_SIDE = 48
_PEOPLE_A_SCENE = 50
_STOPS = 39
_VERSIONS = {"schema_version": "1.0", "content_version": "1"}


def _scene(index: int, count: int, people: list[dict[str, Any]]) -> dict[str, Any]:
    """Blocks of houses between streets, and a gate to either neighbour in a ring of scenes."""
    rows = [
        "".join("#" if x % 8 in (0, 1, 7) and y % 8 in (0, 1, 7) else "." for x in range(_SIDE))
        for y in range(_SIDE)
    ]
    gates = [
        {
            "id": f"gate-{index}-{side}",
            "name": "Gate",
            "character": "door",
            "position": [x, 20],
            "portalTiles": [[x, y] for y in (19, 20, 21)],
            "portal": {"scene": f"ward-{(index + step) % count}", "anchor": beyond},
        }
        for side, x, step, beyond in (("west", 0, -1, "east"), ("east", _SIDE - 1, 1, "west"))
    ]
    return {
        "id": f"ward-{index}",
        "name": "Ward",
        "map": {"width": _SIDE, "height": _SIDE, "floorTile": 0, "wallTile": 0, "collision": rows},
        "anchors": {"west": [2, 20], "east": [_SIDE - 3, 20], "start": [4, 4]},
        "entities": gates + people,
    }


def generated_town(walkers: int, idlers: int = 0, guests: int = 0) -> Pack:
    """A day is 24 minutes. Walkers go between six places, in their own ward and those beside it.

    Idlers have one stop, at noon, in wards of their own, so that the walkers take the same steps.
    Guests have come and gone before the game starts.
    """
    chance, count = Random(1), max(3, -(-walkers // _PEOPLE_A_SCENE))
    spare = -(-idlers // _PEOPLE_A_SCENE)
    floor = [[x, y] for x in range(3, _SIDE - 4) for y in range(3, _SIDE - 3) if x % 8 in (3, 5)]
    homes = [Random(ward).sample(floor, len(floor)) for ward in range(count + spare)]
    placed: list[list[dict[str, Any]]] = [[] for _ in range(count + spare)]
    files: dict[str, Any] = {}

    def person(id_: str, ward: int, position: list[int], **abilities: Any) -> None:
        placed[ward].append({"id": id_, "position": position})
        npc = {"id": id_, "name": id_, "character": "f1"}
        files[f"npcs/{id_}.json"] = npc | {"abilities": {"movement": True, **abilities}}

    for n in range(walkers + idlers):
        ward = n % count
        ward = ward if n < walkers else count + n % spare
        places = [(ward, homes[ward].pop())]
        if n < walkers:
            places += [((ward + step) % count, chance.choice(floor)) for step in (0, 1, 0, -1, 0)]
        seconds = sorted(chance.sample(range(DAY_SECONDS), _STOPS)) if n < walkers else [43_200]
        stops = [
            {"at": f"{s // 3600}:{s // 60 % 60:02}:{s % 60:02}", "scene": f"ward-{w}", "tile": tile}
            for s, (w, tile) in zip(seconds, places * _STOPS, strict=False)
        ]
        person(f"person-{n}", ward, places[0][1], routine=stops)
    if guests:
        thing = {"name": "Thing", "character": "sprite", "sprite": {"image": "assets/a/table.png"}}
        seat = {"orientation": 0, "depth": 0, "playerSprite": thing["sprite"], "table": "table"}
        placed[0] += [
            thing | {"id": "table", "position": [12, 4]},
            thing | {"id": "seat", "position": [12, 3], "seat": seat},
        ]
        gate = {"scene": "ward-0", "tile": [12, 10]}
        hours = {"from": "6:00", "until": "9:00", "gate": gate, "haunts": [gate]}
        service = {
            "tables": ["table"],
            "counter": [12, 6],
            "menu": [{"id": "soup", "name": "Soup", "seconds": 60}],
            "guests": hours | {"names": ["Guest"] * guests, "lines": ["Hello."]},
        }
        person("waiter", 0, [12, 6], service=service)
    scenes = {f"scenes/ward-{n}.json": _scene(n, count, placed[n]) for n in range(count + spare)}
    travel = {
        "text": "Gate",
        "choices": [{"id": "go", "text": "Go", "effects": [{"op": "travel"}]}],
    }
    story = {
        "id": "town",
        "vars": {},
        "interactions": {
            f"gate-{n}-{side}": travel for n in range(count + spare) for side in ("west", "east")
        },
        "clock": {"realSecondsPerTick": 1, "gameSecondsPerTick": 60, "idlePauseSeconds": 60},
    }
    manifest = {
        "start": {"scene": "ward-0", "anchor": "start"},
        "scenes": list(scenes),
        "stories": ["stories/town.json"],
        "npcs": list(files),
    }
    files |= scenes | {"stories/town.json": story, "manifest.json": manifest}
    return load_sources("town", {k: json.dumps(_VERSIONS | v).encode() for k, v in files.items()})


def run(path: Path, pack: Pack, ms: int) -> tuple[float, float]:
    """The seconds that it takes, and how many people were walking, on average.

    The first event after opening a save reads every person, to index them. It is not timed.
    """
    seconds, walking, looks = 0.0, 0, 0
    with Game.create(fresh(path), pack, 0) as game, game.batch():
        keys = [f"actor/{id_}" for id_ in pack.content.townsfolk]
        game.execute(Advance(PULSE_MS))
        for pulse in range(ms // PULSE_MS):
            seconds += timed(game.execute, Advance(PULSE_MS))
            if pulse % 50 == 49:
                looks += 1
                walking += sum(game.world[key].motion is not None for key in keys)
    return seconds, walking / looks


def measure(folder: Path) -> Table:
    save, rows = folder / "town", list[Sequence[str]]()

    def row(name: str, pack: Pack, ms: int, target: int | None) -> float:
        seconds, walking = run(save, pack, ms)
        speed, size = ms / 1000 / seconds, save.stat().st_size / (ms / 60_000) / 1e6
        met = verdict(f"{target:,}×", speed >= target) if target else ""
        each = duration(seconds * PULSE_MS / ms)
        rows.append((name, f"{walking:,.1f}", f"{speed:,.1f}×", each, f"{size:.2f} MB", met))
        return speed

    shipped = read_pack()
    clock = shipped.content.clock
    day_ms = (
        DAY_SECONDS
        * 1000
        * (clock.real_seconds_per_tick or 1)
        // (clock.game_seconds_per_tick or 1)
    )
    row("The shipped town, a day", shipped, day_ms, 1000)
    row("500 people, a day", generated_town(500), _DAY_MS, 50)
    small = row("500 people, 6 hours", generated_town(500), _DAY_MS // 4, None)
    growth = small / row("5,000 people, 6 hours", generated_town(5000), _DAY_MS // 4, None)
    rows[-1] = (*rows[-1][:-1], verdict(f"{growth:.1f}× the cost of 500; 12×", growth <= 12))
    towns = {
        "20 people, 5 hours": generated_town(20),
        "… and 5,000 idle ones": generated_town(20, idlers=5000),
        "… and 5,000 guests who have left": generated_town(20, guests=5000),
    }
    ms = 5 * 60_000
    times = side_by_side(
        {n: partial(lambda p: run(save, p, ms)[0], p) for n, p in towns.items()}, 3
    )
    plain, *_ = times
    for name, seconds in times.items():
        note = "" if name == plain else f"{seconds / times[plain]:.2f}× the cost without them"
        rows.append(
            (name, "", f"{ms / 1000 / seconds:,.0f}×", duration(seconds * PULSE_MS / ms), "", note)
        )
    head = ("Town", "Walking", "Real time", "An event", "Saved a minute", "Target")
    return Table("A living town", head, rows)
