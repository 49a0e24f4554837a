"""The packs and runs that are measured."""

import json
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import everwhen
from benchmarks.measuring import PACK, fresh
from content.pack import Pack, load_sources
from content.sources import read_pack
from domain.clock.cells import TIME, Time
from domain.reduce import first_world
from domain.space.cells import UNIT, Actor
from domain.space.definitions import SIDES
from domain.world import Fact

_VERSIONS = {"schema_version": "1.0", "content_version": "1"}


class Step(NamedTuple):
    command: dict[str, Any]
    changes: dict[str, Any]
    facts: tuple[Fact, ...]


class Workload(NamedTuple):
    name: str
    pack: Pack
    steps: list[Step]


def with_idle_cells(count: int) -> Pack:
    """The pack with more variables, which nothing reads."""
    sources = dict(read_pack(PACK).sources)
    manifest = json.loads(sources["manifest.json"])
    manifest["stories"].append("stories/idle.json")
    story = {"id": "idle", "vars": {f"idle-{n}": False for n in range(count)}, "interactions": {}}
    sources["manifest.json"] = json.dumps(manifest).encode()
    sources["stories/idle.json"] = json.dumps(_VERSIONS | story).encode()
    return load_sources("idle", sources)


def bot_run(folder: Path, events: int) -> Workload:
    with everwhen.new(fresh(folder / "bot"), PACK) as game:
        game.bot(events, seed=1)
        steps = [Step(e.command, dict(e.changes), e.facts) for e in game.events(1)]
    return Workload("bot run", read_pack(PACK), steps)


def crowd(cells: int, events: int) -> Workload:
    """In each event, time passes and nine people picked at random each take a step."""
    people = [
        {"id": f"person-{n}", "name": "A", "character": "f1", "position": [2 + n % 50, 2 + n // 50]}
        for n in range(cells - 7)
    ]
    files = {
        "manifest.json": {
            "start": {"scene": "square", "anchor": "start"},
            "scenes": ["scenes/square.json"],
            "stories": ["stories/none.json"],
        },
        "scenes/square.json": {
            "id": "square",
            "name": "Square",
            "map": {"width": 64, "height": 64, "floorTile": 0, "wallTile": 0},
            "anchors": {"start": [1, 1]},
            "entities": people,
        },
        "stories/none.json": {"id": "none", "vars": {}, "interactions": {}},
    }
    pack = load_sources("crowd", {k: json.dumps(_VERSIONS | v).encode() for k, v in files.items()})
    world, chance, steps = dict(first_world(pack.content, 0)), Random(1), []
    assert len(world) == cells
    actors = [key for key in world if key.startswith("actor/")]
    for n in range(1, events + 1):
        changes: dict[str, Any] = {}
        for key in sorted(chance.sample(actors, 9)):
            old, side = world[key], chance.randrange(4)
            dx, dy = SIDES[side]
            changes[key] = Actor(old.scene, old.x + dx * UNIT, old.y + dy * UNIT, side * 90)
        changes[TIME] = Time(40 * n)
        world |= changes
        steps.append(Step({"type": "advance", "ms": 40}, changes, ()))
    return Workload(f"{cells:,} cells", pack, steps)
