"""What the endless land costs: to generate, to walk through, and to have visited."""

from functools import partial
from pathlib import Path

import everwhen
from benchmarks.measuring import Table, cli, duration, fresh, side_by_side, timed, verdict
from content.sources import read_pack
from domain.clock.cells import TIME
from domain.commands import Advance, CloseDialogue, Skip, Teleport, Walk
from domain.land.cells import SIDE
from domain.land.terrain import Terrain
from domain.space.cells import PLAYER
from everwhen import Game
from replay.bot import Bot

_HOUR_MS = 3_600_000
_PULSE_MS = 250
_MOST_MB_A_MINUTE = 0.3


def _begun(path: Path) -> Game:
    game = Game.create(fresh(path), read_pack(), 1)
    for command in (Skip(), CloseDialogue()):
        game.execute(command)
    return game


def _travelled(path: Path, chunks: int) -> Path:
    """Whatever their number, the player ends in the town."""
    with _begun(path) as game, game.batch():
        home = game.world[PLAYER]
        for n in range(chunks):
            x, y = (n % 50 + 5) * SIDE, n // 50 * SIDE
            any(game.execute(Teleport(home.scene, x + dx, y + dx)).ok for dx in range(SIDE))
        game.execute(Teleport(home.scene, *home.tile))
    return path


def _stroll(path: Path) -> float:
    """An event's cost, keyframes included, over 2,000 of them."""

    def walk(game: Game) -> None:
        for turn in range(400):
            game.execute(Walk(turn * 180 % 360))
            for _ in range(4):
                game.execute(Advance(_PULSE_MS))

    with everwhen.open(path) as game:
        return timed(walk, game) / 2000


def _hour_of_running(path: Path) -> tuple[float, int]:
    """As the window records it, with a turn twice a second. Megabytes a minute, and chunks."""
    _begun(path).close()
    empty, heading = path.stat().st_size, 160
    with everwhen.open(path) as game, game.batch():
        for pulse in range(_HOUR_MS // _PULSE_MS):
            before = game.world[PLAYER].tile
            if pulse % 2 == 0 and not game.execute(Walk((heading + pulse % 40) % 360, True)).ok:
                game.execute({"type": "revive"})
            game.execute(Advance(_PULSE_MS))
            heading += 70 * (game.world[PLAYER].tile == before)
        chunks = sum(key.startswith("chunk/") for key in game.world)
    return (path.stat().st_size - empty) / 60e6, chunks


def _hour_of_the_bot(path: Path) -> tuple[float, int]:
    """Its waits and sleeps are left out. Megabytes a minute, and events."""
    _begun(path).close()
    empty, played, events = path.stat().st_size, 0, 0
    with everwhen.open(path) as game, game.batch():
        for command in Bot(lambda: (game.content, game.world), 1).commands():
            before = game.world[TIME].ms
            took = game.execute(command).time_ms - before
            played, events = played + took * (took < 10_000), events + 1
            if played >= _HOUR_MS:
                break
    return (path.stat().st_size - empty) / 60e6, events


def measure(folder: Path) -> Table:
    with _begun(folder / "first") as game:
        scene = game.content.scenes[game.world[PLAYER].scene]
        terrain = Terrain(game.content, game.world, scene)
        chunk = timed(lambda: [terrain.patch(x, 900) for x in range(200)]) / 200
    saves = {count: _travelled(folder / f"visited-{count}", count) for count in (20, 2000)}
    costs = side_by_side({count: partial(_stroll, path) for count, path in saves.items()}, 3)
    running, chunks = _hour_of_running(folder / "running")
    botting, events = _hour_of_the_bot(folder / "bot")
    peaks = []
    for hours in (1, 10):
        cli("new", fresh(folder / "memory"))
        peaks.append(cli("bot", folder / "memory", "--events", hours * events).peak_mib)
    ratio, most = costs[2000] / costs[20], f"at most {_MOST_MB_A_MINUTE}"
    rows = [
        ("Generating a chunk", duration(chunk), ""),
        ("An event, after 20 chunks were visited", duration(costs[20]), ""),
        (
            "After 2,000",
            f"{duration(costs[2000])} ({ratio:.2f}×)",
            verdict("about the same", ratio < 1.15),
        ),
        (
            f"An hour's running, through {chunks:,} chunks",
            f"{running:.3f} MB a minute",
            verdict(most, running <= _MOST_MB_A_MINUTE),
        ),
        (
            f"An hour of the bot, in {events:,} events",
            f"{botting:.3f} MB a minute",
            verdict(most, botting <= _MOST_MB_A_MINUTE),
        ),
        (
            "The bot's peak memory, with that many events and ten times as many",
            f"{peaks[0]:.0f} and {peaks[1]:.0f} MiB",
            verdict("flat", peaks[1] < peaks[0] * 1.2),
        ),
    ]
    return Table("The land", ("Measure", "Result", "Target"), list(rows))
