"""Timing, and the tables that results go into."""

import gc
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from content.sources import DEFAULT_PACK, find_pack

_K = TypeVar("_K")

EVERWHEN = shutil.which("everwhen", path=Path(sys.executable).parent) or "everwhen"
_REAL_PACK = Path(__file__).parents[2] / "shared" / "data" / "remaining-time"
PACK = _REAL_PACK if _REAL_PACK.is_dir() else find_pack(DEFAULT_PACK)


class Table(NamedTuple):
    title: str
    head: Sequence[str]
    rows: list[Sequence[str]]
    ratios: Sequence[tuple[str, float, float]] = ()
    """For the chart: a label, how many times better than the peer, and the target for that."""

    def __str__(self) -> str:
        lines = [self.head, ["---"] * len(self.head), *self.rows]
        return "\n".join([f"### {self.title}", "", *(f"| {' | '.join(row)} |" for row in lines)])


def write_table(page: Path, table: Table) -> None:
    """In place of the one under its title."""
    heading = rf"### {re.escape(table.title)}\n+(?:\|.*\n)*\n*"
    before, after = re.split(heading, page.read_text("utf-8"))
    page.write_text(f"{before}{table}\n" + f"\n{after}" * bool(after), "utf-8")


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def duration(seconds: float) -> str:
    if seconds < 1e-4:
        return f"{seconds * 1e6:.0f} µs"
    if seconds >= 100:
        return f"{seconds:,.0f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def timed(function: Callable[..., object], *arguments: Any) -> float:
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


def side_by_side(contenders: Mapping[_K, Callable[[], float]], rounds: int) -> dict[_K, float]:
    """The median of each, with turns taken in rotation so that a slow spell hits them alike."""
    results: dict[_K, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            gc.collect()
            results[name].append(contender())
    return {name: statistics.median(values) for name, values in results.items()}


def mean_time(
    function: Callable[[Any], object],
    inputs: Iterable[Any],
    before: Callable[[], None] | None = None,
) -> float:
    times = []
    for value in inputs:
        if before:
            before()
        times.append(timed(function, value))
    return statistics.fmean(times)


def resident_mib() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) / 256


class Run(NamedTuple):
    seconds: float
    peak_mib: float


# A child's peak memory starts at its parent's, so a small process starts the one to measure.
_WATCHER = """
import os, subprocess, sys, time
began = time.perf_counter()
quiet = subprocess.DEVNULL
child = subprocess.Popen(sys.argv[1:], stdin=quiet, stdout=quiet, stderr=quiet)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(status != 0)
"""


def process(*arguments: object) -> Run:
    command = [sys.executable, "-c", _WATCHER, *map(str, arguments)]
    return Run(*map(float, subprocess.check_output(command).split()))


def cli(*arguments: object) -> Run:
    return process(EVERWHEN, *arguments)


def fresh(path: Path) -> Path:
    for old in path.parent.glob(path.name + "*"):
        os.unlink(old)
    return path
