"""What the body and the weather cost in the shipped game, in time and in bytes."""

from pathlib import Path

from attrs import evolve

from benchmarks.measuring import Table, duration, fresh, mean_time, side_by_side, timed
from benchmarks.town import PULSE_MS
from content.sources import read_pack
from domain import commands as do
from domain.body.gauges import rouse
from domain.body.heartbeat import tend
from domain.climate.weather import outdoors
from domain.clock.cells import CLOCK
from domain.content import Content
from domain.draft import Draft
from domain.reduce import first_world, reduce
from domain.world import World
from events.codec import encode_cells
from everwhen import Game

_HOUR_MS = 3_600_000
_BODY = ("gauge/", "body", "heartbeat", "sickness")


def _after(content: Content, *commands: do.Command) -> World:
    world = first_world(content, 1)
    for command in (do.Skip(), do.CloseDialogue(), do.SetLife(10**6), *commands):
        world = reduce(content, world, command).world
    return world


def _reckon(content: Content, world: World) -> None:
    draft = Draft(content, world)
    rouse(draft)
    tend(draft)


def _bytes_in_an_hour(folder: Path, season: do.SetSeason) -> int:
    """Before compression. The player turns on the spot, so the body's grid stays at its finest."""
    total = 0
    with Game.create(fresh(folder / "hour.everwhen"), read_pack(), 1) as game, game.batch():
        for command in (do.Skip(), do.CloseDialogue(), season):
            game.execute(command)
        for pulse in range(_HOUR_MS // PULSE_MS):
            for step in (do.Advance(PULSE_MS), *[do.Cancel()] * (pulse % 40 == 0)):
                changes = game.execute(step).changes
                cells = {key: cell for key, cell in changes.items() if key.startswith(_BODY)}
                total += sum(
                    len(key) + len(raw) for key, raw in encode_cells(cells).items() if cells
                )
    return total


def measure(folder: Path) -> Table:
    content = read_pack().content
    bodiless = evolve(content, survival=None)
    world, plain = _after(content), _after(bodiless)
    night = do.WaitUntil(world[CLOCK].story_time + 8 * 3600)
    times = side_by_side(
        {
            "with": lambda: timed(reduce, content, world, do.Rest(8)),
            "without": lambda: timed(reduce, bodiless, plain, night),
        },
        rounds=9,
    )
    rows = [
        ["Eight hours' sleep, townsfolk included", duration(times["with"])],
        ["The same hours with no body", duration(times["without"])],
        [
            "One reckoning of the body",
            duration(mean_time(lambda _: _reckon(content, world), range(500))),
        ],
        [
            "The weather for a frame",
            duration(mean_time(lambda _: outdoors(content, world), range(2000))),
        ],
    ]
    for season in (do.SetSeason("summer"), do.SetSeason("winter")):
        size = _bytes_in_an_hour(folder, season)
        rows.append(
            [f"The body's cells in a real hour of {season.season}", f"{size / 1000:.0f} kB"]
        )
    return Table("Survival", ["Measure", "Result"], [*rows])
