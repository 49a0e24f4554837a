"""The command that imports a Metin2 map."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from content.metin2 import DEFAULT_ENCODING
from everwhen.cli import options as o
from everwhen.cli import output as out

if TYPE_CHECKING:
    from content.metin2.report import MapReport

app = Typer()

_OUTCOMES = ("converted", "stand-in", "file missing", "id unknown")
_MOST_CONFLICTS = 20


@app.command("import-map")
def import_map(
    folder: Annotated[Path, Argument(metavar="MAP", help="The folder that holds Setting.txt.")],
    pack: Annotated[Path, Argument(metavar="OUT", help="A new folder.", readable=False)],
    assets: Annotated[
        list[Path] | None,
        Option(
            "--assets",
            metavar="DIR",
            help="A folder of the client's files. Give it again for each: the later wins. "
            "By default, the nearest folder above MAP that has them.",
        ),
    ] = None,
    encoding: Annotated[
        str, Option("--encoding", metavar="NAME", help="That of the client's text files.")
    ] = DEFAULT_ENCODING,
    cache: Annotated[
        Path | None, Option("--cache", metavar="DIR", help="Where decoded models are kept.")
    ] = None,
    workers: Annotated[
        int | None, Option("--workers", metavar="N", min=1, help="By default, one for each core.")
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Turn an unpacked Metin2 map into a pack. No folder is ever replaced."""
    from everwhen import maps

    with out.watched("Converting models") as progress:
        report = maps.import_map(
            folder,
            pack,
            assets or (),
            encoding=encoding,
            cache=cache,
            workers=workers,
            progress=progress,
        )
    out.report(as_json, report.as_json(), _lines(report))


def _lines(report: "MapReport") -> Iterator[str]:
    columns, rows = report.size
    yield from _table(
        [
            ("Assets", ", ".join(report.roots) or "none"),
            ("Chunks", f"{report.chunks:,} of {columns} by {rows}"),
            ("Layers", f"{report.layers}, and up to {report.most_layers} in one chunk"),
            ("Blocked tiles", f"{report.blocked_tiles:,}"),
            ("Wet cells", f"{report.water_cells:,}"),
            ("Objects", f"{report.objects:,}"),
            ("Sounds", f"{report.sounds:,}"),
            ("Start", "{}, {}".format(*report.spawn)),
            ("Missing", f"{len(report.missing):,}"),
            ("Model cache", f"{report.cache_hits:,} found, {report.cache_misses:,} decoded"),
            ("Seconds", ", ".join(f"{name} {x:.2f}" for name, x in report.seconds.items())),
        ]
    )
    if report.objects_by_type:
        counts = [
            (kind.capitalize(), *(f"{found[outcome]:,}" for outcome in _OUTCOMES))
            for kind, found in sorted(report.objects_by_type.items())
        ]
        yield ""
        yield from _table([("Type", *map(str.capitalize, _OUTCOMES)), *counts])
    if report.gaps:
        yield f"\n{out.counted(len(report.gaps), 'gap')}:"
        yield from (f"  {gap}" for gap in report.gaps)
    if conflicts := report.conflicts:
        yield f"\n{out.counted(len(conflicts), 'conflict')}:"
        yield from (
            "  {path}: {used} hides {hidden}".format(**x) for x in conflicts[:_MOST_CONFLICTS]
        )
        if len(conflicts) > _MOST_CONFLICTS:
            yield f"  and {len(conflicts) - _MOST_CONFLICTS:,} more (see --json)"
    yield f"\nWrote {report.pack}. Next:\n  everwhen play --pack {quote(report.pack)}"


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
