"""Commands that look for a fault, or a moment, and make a short replay of it."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from everwhen.cli import options as o
from everwhen.cli import output as out
from replay.fuzz.results import EVENTS, RUNS, FuzzReport, listed

app = Typer()

_MOST_SHOWN = 20


@app.command()
def fuzz(
    pack: o.PackArgument,
    runs: Annotated[int, Option("--runs", metavar="N", help="Games to play.")] = RUNS,
    seed: o.Seed = 0,
    workers: o.Workers = None,
    events: Annotated[int, Option("--events", metavar="N", help="In each game.")] = EVENTS,
    scheduler: Annotated[
        str | None, Option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
    ] = None,
    folder: Annotated[
        Path, Option("--out", metavar="DIR", help="Where the replay of each failure goes.")
    ] = Path("fuzz-failures"),
    as_json: o.Json = False,
) -> None:
    """Let bots look for faults, and shrink each to a short replay. Status 1 if there is one."""
    from everwhen import api

    with out.watched("Fuzzing") as progress:
        report = api.fuzz(
            pack,
            runs=runs,
            seed=seed,
            events=events,
            workers=workers,
            scheduler=scheduler,
            out=folder,
            progress=progress,
        )
    failures = [failure._asdict() for failure in report.failures]
    result = {"ok": report.ok, **report._asdict(), "failures": failures}
    out.report(as_json, result, _report_text(report))
    sys.exit(0 if report.ok else 1)


def _report_text(report: FuzzReport) -> Iterator[str]:
    yield from map(str, report.failures)
    for kind, names in report.unreached.items():
        if names:
            more = f", and {len(names) - _MOST_SHOWN:,} more" * (len(names) > _MOST_SHOWN)
            yield f"No run reached these {kind}: {', '.join(names[:_MOST_SHOWN])}{more}."
    played = f"{out.counted(report.events, 'event')} in {out.counted(report.runs, 'run')}"
    yield f"Played {played}, and found {out.counted(len(report.failures), 'failure')}."


@app.command()
def shrink(
    save: o.Save,
    condition: o.Condition,
    file: Annotated[Path, Option("--out", metavar="FILE", help="The replay file to write.")],
    teleport: Annotated[
        bool, Option("--teleport", help="Let the console's teleport stand in for walks.")
    ] = False,
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Write a short replay after which a condition holds. Status 1 if it never does."""
    with o.opened(save, branch) as game, out.watched("Shrinking") as progress:
        shrunk = game.shrink(condition, file, teleport, progress)
    if shrunk is None:
        out.report(as_json, {"found": False}, "It holds at no event.")
        sys.exit(1)
    size = out.counted(len(shrunk.commands), "command")
    lines = [
        f"Wrote {file}: {size}, shrunk from {shrunk.shrunk_from:,}.",
        *listed(shrunk.commands),
    ]
    out.report(as_json, {"found": True, "out": file} | shrunk._asdict(), lines)
