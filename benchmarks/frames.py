"""What a frame costs: our own work on the CPU, and the whole picture."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import everwhen
from benchmarks.measuring import PACK, Table, duration, fresh
from domain.commands import Cancel, CloseDialogue, Skip
from everwhen import Game
from render.controls import Controls
from render.graphics import open_display
from render.lookout import Lookout
from render.picture import Picture
from render.stage import Quality
from render.ui.bar import TRACK
from render.ui.menus import Action
from replay.moment import Cursor
from replay.playhead import Playhead

EVENTS = 30_000
BRANCHES = 100
SIZE = (1280, 720)
_FRAMES, _FRAME_MS = 400, 16
_DRAWING_SECONDS = 4


class Window(NamedTuple):
    controls: Controls
    lay_out: Callable[..., None]
    """All of a frame that is ours: the rules, the save, the scene graph and the interface."""
    draw: Callable[[], None]
    renderer: str


@contextmanager
def opened(game: Game, quality: Quality, size: tuple[int, int] = SIZE) -> Iterator[Window]:
    base, playhead = open_display(size, offscreen=True), Playhead(game)
    lookout = Lookout(game, playhead)
    controls = Controls(playhead, lookout)
    with closing(Picture(base, lookout, quality)) as picture:

        def lay_out(patient: bool = False) -> None:
            controls.tick(_FRAME_MS)
            controls.canvas = picture.show(playhead.moment, controls.menus, patient=patient)

        def draw() -> None:
            base.graphicsEngine.render_frame()
            base.win.get_screenshot()  # Waits until the picture is finished.

        lay_out(patient=True)
        yield Window(controls, lay_out, draw, base.win.get_gsg().driver_renderer)


def _costs(window: Window, label: str, act: Callable[[int], object]) -> Sequence[str]:
    costs = []
    for frame in range(_FRAMES):
        began = time.thread_time()
        act(frame)
        window.lay_out()
        costs.append(time.thread_time() - began)
    window.controls.let_go()
    return (
        label,
        duration(statistics.median(costs)),
        duration(statistics.quantiles(costs, n=100)[-1]),
        "",
    )


def _our_costs(window: Window) -> Iterator[Sequence[str]]:
    controls, playhead = window.controls, window.controls.playhead
    for command in (Skip(), Cancel(), CloseDialogue()):
        playhead.attempt(command)
    window.lay_out()
    rail = controls.canvas and controls.canvas.box_of(TRACK)
    assert rail

    def walk(frame: int) -> None:
        if frame % 40 == 0:
            controls.let_go()
            controls.key_down("dsaw"[frame // 40 % 4])

    def drag(frame: int) -> None:
        controls.point((rail.x + rail.w * frame / _FRAMES, rail.y + 1))
        if not controls.menus.dragging:
            controls.do(TRACK)

    yield _costs(window, "Playing", walk)
    controls.do(Action("bag"))
    yield _costs(window, "With the bag open", lambda _: None)
    yield _costs(window, "Rewinding", lambda _: controls.key_down("r"))
    yield _costs(window, f"Dragging across {EVENTS:,} events", drag)
    controls.key_up("mouse1")
    controls.point(None)
    playhead.seek(Cursor(EVENTS // 2))
    for name in ("lanes", "cells", "pause"):
        controls.do(Action(name))
    yield _costs(
        window, f"Replaying with the inspector, {BRANCHES} lanes and echoes", lambda _: None
    )


def _frame_rate(window: Window, quality: Quality) -> Sequence[str]:
    window.controls.playhead.seek(Cursor(EVENTS // 2))
    window.controls.playhead.play()
    window.lay_out(patient=True)
    window.draw()
    began, frames = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < _DRAWING_SECONDS:
        window.lay_out()
        window.draw()
        frames += 1
    return f"Whole frames, {quality} quality", "", "", f"{frames / spent:.1f}"


def measure(folder: Path) -> Table:
    with everwhen.new(fresh(folder / "frames"), PACK) as game:
        game.bot(EVENTS, seed=1)
        for number in range(1, BRANCHES - 1):
            game.branch(None, EVENTS * number // BRANCHES, "main")
            game.bot(10, seed=number)
        game.branch("echo", EVENTS // 2 - 10, "main")
        game.bot(200, seed=0)
        game.switch("main")
        with opened(game, "low") as window:
            rows = list(_our_costs(window))
        qualities: tuple[Quality, ...] = ("low", "high")
        for quality in qualities:
            with opened(game, quality) as window:
                rows.append(_frame_rate(window, quality))
    head = ("Measure", "Our CPU time, median", "99th percentile", "Frames a second")
    rows.append((f"Drawn by {window.renderer}", "", "", ""))
    return Table(f"A frame of {SIZE[0]}×{SIZE[1]}", head, rows)
