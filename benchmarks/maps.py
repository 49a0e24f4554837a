"""Metin2 maps: importing them, and walking over their chunks' borders."""

import statistics
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

import everwhen
from benchmarks.frames import Window, opened
from benchmarks.measuring import Table, cli, duration, fresh, resident_mib, verdict
from domain.commands import Teleport
from tests.support.maps import LEVEL, SAMPLE_MAPS, Draft, picture

SIZES = ((1, 5), (4, 5), (8, 10))
_LAYERS = 13
_CROSSING_FRAMES = 240
_LAPS = 4


def _map(folder: Path, columns: int, rows: int) -> Path:
    """Hills and lakes, with every layer in every chunk."""
    draft, random = Draft(columns, rows, _LAYERS).with_hills(), np.random.default_rng(1)
    patches = random.integers(1, _LAYERS + 1, (rows * 64, columns * 64))
    draft.tiles = patches.repeat(4, axis=0).repeat(4, axis=1)
    draft.shadows[draft.tiles == 1] = 0x4210
    draft.water[:], draft.levels = 0, [LEVEL - 500]
    for layer in range(1, _LAYERS + 1):
        noise = Image.fromarray(random.integers(40, 200, (64, 64, 3), np.uint8)).resize((512, 512))
        draft.files[f"ymir work/terrainmaps/layer {layer}.tga"] = picture(np.asarray(noise))
    return draft.write(folder)


def _imports(folder: Path) -> Iterator[Sequence[str]]:
    seconds = {}
    for columns, rows in SIZES:
        chunks, cache = columns * rows, ("--cache", folder / "cache")
        map_ = _map(folder / f"client-{chunks}", columns, rows)
        seconds[chunks] = cli("import-map", map_, folder / f"pack-{chunks}", *cache).seconds
        target = verdict("5 s", seconds[chunks] < 5) if chunks == 20 else ""
        yield (
            f"`import-map`, {chunks} chunks of {_LAYERS} layers",
            duration(seconds[chunks]),
            target,
        )
    early, late = ((seconds[b] - seconds[a]) / (b - a) for a, b in ((5, 20), (20, 80)))
    yield (
        "Each further chunk, from 5 to 20 and from 20 to 80",
        f"{duration(early)} and {duration(late)}",
        verdict("linear", seconds[80] / 80 <= seconds[20] / 20),
    )
    for name, map_ in SAMPLE_MAPS.items():
        if map_.is_dir():
            runs = (cli("import-map", map_, folder / f"{name}-{n}", *cache) for n in range(2))
            times = " and ".join(duration(run.seconds) for run in runs)
            yield f"The {name} sample, without and with its models cached", times, ""


def _crossing(window: Window, x: int, y: int) -> list[float]:
    """A run east, over the border at `x`."""
    controls, costs = window.controls, []
    controls.playhead.attempt(Teleport("map", x - 3, y))
    window.lay_out(patient=True)
    window.draw()
    for key in ("shift", "d"):
        controls.key_down(key)
    for _ in range(_CROSSING_FRAMES):
        began = time.thread_time()
        window.lay_out()
        costs.append(time.thread_time() - began)
    controls.let_go()
    assert controls.playhead.moment.cells["actor/player"].tile[0] > x
    return costs


def _walks(folder: Path) -> Iterator[Sequence[str]]:
    with (
        everwhen.new(fresh(folder / "walk"), folder / "pack-80") as game,
        opened(game, "low", (640, 360)) as window,
    ):
        costs, memory = [], []
        for lap in range(_LAPS):
            for column in range(1, 8):
                costs += _crossing(window, 256 * column, 400 + 512 * lap)
            memory.append(resident_mib() if Path("/proc/self").exists() else 0)
    median, slow = statistics.median(costs), statistics.quantiles(costs, n=1000)[-1]
    yield (
        f"Our CPU time in a frame, over {7 * _LAPS} borders",
        f"median {duration(median)}, 99.9% {duration(slow)}, most {duration(max(costs))}",
        verdict("8 ms", slow <= 0.008),
    )
    yield (
        "Memory after each 7 borders",
        f"{', '.join(f'{mib:.0f}' for mib in memory)} MiB",
        verdict("flat", memory[-1] <= 1.05 * memory[1]),
    )


def measure(folder: Path) -> Table:
    rows = [*_imports(folder), *_walks(folder)]
    return Table("A Metin2 map", ("Measure", "Result", "Target"), rows)
