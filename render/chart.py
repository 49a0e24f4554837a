"""A numeric field over time, as a table or a chart."""

import csv
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from replay.blame import Sample
from replay.outputs import suffix_of, writing

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PAPER, INK, _GRID, LINE = "#12142b", "#e8e0cc", "#2c3055", "#f0c878"
_UNITS = ((7_200_000, 3_600_000, "hours"), (180_000, 60_000, "minutes"), (0, 1000, "seconds"))


def plot(samples: Iterable[Sample], title: str, out: Path, source: Path) -> None:
    write = _table if suffix_of(out, ".png", ".csv") == ".csv" else _chart
    with writing(out, source) as scratch:
        write(samples, title, scratch)


def _table(samples: Iterable[Sample], _: str, out: Path) -> None:
    with out.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(Sample._fields)
        table.writerows(samples)


def _chart(samples: Iterable[Sample], title: str, out: Path) -> None:
    import numpy as np
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    points = ((s.time_ms, np.nan if s.value is None else s.value) for s in samples)
    times, values = np.fromiter(points, np.dtype((float, 2))).T
    _, unit_ms, unit = next(unit for unit in _UNITS if times[-1] >= unit[0])
    figure = Figure(figsize=(10, 5), dpi=120, facecolor=PAPER, layout="constrained")
    axes = styled_axes(figure, title)
    axes.step(times / unit_ms, values, where="post", color=LINE, linewidth=1.5)
    axes.set_xlabel(f"simulated time ({unit})", color=INK)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(out, format="png")


def styled_axes(figure: "Figure", title: str) -> "Axes":
    axes = figure.add_subplot(facecolor=PAPER)
    axes.set_title(title, color=LINE, loc="left", family="serif", size=15, parse_math=False)
    axes.tick_params(colors=INK, length=0)
    axes.grid(color=_GRID)
    axes.spines[:].set_visible(False)
    return axes
