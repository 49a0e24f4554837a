"""A table's ratios as bars, each with its target."""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.measuring import Table
from render.chart import INK, LINE, PAPER, styled_axes


def draw(table: Table, out: Path) -> None:
    labels, ratios, targets = zip(*table.ratios, strict=True)
    figure = Figure(figsize=(9, 6.5), dpi=110, facecolor=PAPER, layout="constrained")
    axes = styled_axes(figure, table.title)
    colours = [LINE if r >= t else "#c8552c" for r, t in zip(ratios, targets, strict=True)]
    axes.barh(labels, [ratio - 1 for ratio in ratios], left=1, color=colours, zorder=2)
    for row, (ratio, target) in enumerate(zip(ratios, targets, strict=True)):
        axes.text(1.06 * max(ratio, target), row, f"{ratio:.1f}×", color=INK, va="center")
    axes.scatter(targets, labels, marker="|", s=260, color="#3fb8e0", zorder=3, label="target")
    axes.set_xscale("log")
    axes.set_xlim(1, 2 * max(ratios))
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.set_xlabel("times faster, or smaller", color=INK)
    axes.invert_yaxis()
    axes.legend(facecolor=PAPER, labelcolor=INK, frameon=False)
    figure.savefig(out)
