"""Frames out of doors in the shipped pack: running, dragging, and an hour's walk."""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import everwhen
from benchmarks.frames import Window, opened
from benchmarks.measuring import Table, duration, fresh, resident_mib, verdict
from domain.body.commands import Revive
from domain.commands import Advance, CloseDialogue, Command, Skip, Teleport, Walk
from domain.space.cells import PLAYER
from everwhen import Game
from replay.moment import Cursor, Moment

HOUR_SECONDS = 3600
RUNNING_FRAMES = 3000
_DRAG_FRAMES, _MEMORY_FRAMES = 200, 40
_SMALL = (640, 360)
_DRAWN_FRAMES = 30
_TOWN, _WEST_GATE = "square", (2, 48)


class _Runner:
    """Runs west. The console gets it past whatever stops it, so that the land is always new."""

    def __init__(self, do: Callable[[Command], object], run: Callable[[], object]) -> None:
        self._do, self._run, self._stops = do, run, 0
        self._first: int | None = None
        self._farthest = _WEST_GATE[0]

    @property
    def metres(self) -> int:
        return (self._first or 0) - self._farthest

    def steer(self, moment: Moment) -> None:
        x, y = moment.cells[PLAYER].tile
        if self._first is None:
            self._first = self._farthest = x
        if x >= self._farthest:
            self._farthest, self._stops = self._farthest - 4, self._stops + 1
            self._do(Revive())
            self._do(Teleport(_TOWN, self._farthest, y + self._stops % 3 - 1))
            self._run()
        self._farthest = min(self._farthest, x)


def _set_out(game: Game) -> None:
    for command in (Skip(), CloseDialogue(), Teleport(_TOWN, *_WEST_GATE)):
        game.execute(command)


def _costs(window: Window, frames: Iterable[int], act: Callable[[int], object]) -> list[float]:
    costs = []
    for frame in frames:
        began = time.thread_time()
        act(frame)
        window.lay_out()
        costs.append(time.thread_time() - began)
    return costs


def _running(window: Window, label: str) -> Sequence[str]:
    controls, playhead = window.controls, window.controls.playhead

    def run() -> None:
        controls.let_go()
        for key in ("shift", "a"):
            controls.key_down(key)

    runner = _Runner(playhead.attempt, run)
    costs = _costs(window, range(RUNNING_FRAMES), lambda n: n % 40 or runner.steer(playhead.moment))
    controls.let_go()
    median, slow = statistics.median(costs), statistics.quantiles(costs, n=100)[-1]
    return (
        f"Running {runner.metres} m through new land, {label} quality",
        f"median {duration(median)}, 99th percentile {duration(slow)}",
        verdict("4 ms and 8 ms", median <= 0.004 and slow <= 0.008),
    )


def _drawing(window: Window, place: str) -> Sequence[str]:
    window.lay_out(patient=True)
    window.draw()
    began, used = time.perf_counter(), time.process_time()
    for _ in range(_DRAWN_FRAMES):
        window.lay_out()
        window.draw()
    rate = _DRAWN_FRAMES / (time.perf_counter() - began)
    cost = duration((time.process_time() - used) / _DRAWN_FRAMES)
    label = f"Whole frames {place}, low quality at {_SMALL[0]}×{_SMALL[1]}"
    return label, f"{rate:.1f} a second, {cost} of CPU each", verdict("10", rate >= 10)


def _seeking(window: Window, label: str, events: Sequence[int]) -> Sequence[str]:
    costs = _costs(window, events, lambda seq: window.controls.playhead.seek(Cursor(seq)))
    found = f"median {duration(statistics.median(costs))}, worst {duration(max(costs))}"
    return label, found, verdict("100 ms", max(costs) <= 0.1)


def _an_hour(game: Game) -> Iterator[Sequence[str]]:
    runner, first = _Runner(game.execute, lambda: game.execute(Walk(180, True))), game.seq
    for _ in range(HOUR_SECONDS):
        runner.steer(game.at())
        game.execute(Advance(1000))
    events = range(first, game.seq)
    with opened(game, "high") as window:
        label = f"Dragging across an hour's run of {runner.metres / 1000:.1f} km"
        yield _seeking(window, label, events[:: len(events) // _DRAG_FRAMES])
        yield _seeking(
            window, "Seeking at random in it", [events[n * 7919 % len(events)] for n in range(40)]
        )
        if Path("/proc/self/statm").exists():
            sizes = []
            for third in range(3):
                part = events[third * len(events) // 3 : (third + 1) * len(events) // 3]
                _seeking(window, "", part[:: len(part) // _MEMORY_FRAMES])
                sizes.append(resident_mib())
            found = ", ".join(f"{size:.0f}" for size in sizes) + " MiB"
            yield (
                "Memory after each third of it",
                found,
                verdict("flat", sizes[2] < sizes[0] * 1.05),
            )


def _doors(game: Game) -> Sequence[str]:
    first = game.seq + 1
    for scene in game.content.scenes.values():
        game.execute(Teleport(scene.id, *next(iter(scene.anchors.values()))))
    with opened(game, "high") as window:
        return _seeking(
            window, "Dragging into each room for the first time", range(first, game.seq)
        )


def measure(folder: Path) -> Table:
    rows = []
    with everwhen.new(fresh(folder / "town"), seed=1) as game:
        game.execute(Skip())
        with opened(game, "low", _SMALL) as window:
            rows.append(_drawing(window, "in the town"))
        rows.append(_doors(game))
    with everwhen.new(fresh(folder / "wilds"), seed=1) as game:
        _set_out(game)
        with opened(game, "low", _SMALL) as window:
            rows += _running(window, "low"), _drawing(window, "in the wilderness")
        with opened(game, "high") as window:
            rows.append(_running(window, "high"))
        rows += _an_hour(game)
    return Table("Out of doors", ("Measure", "Result", "Target"), rows)
