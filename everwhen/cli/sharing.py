"""Commands that make something to pass on: a picture, a film or a replay."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from everwhen.cli import options as o
from everwhen.cli import output as out

app = Typer()


@app.command()
def shot(
    save: o.Save,
    file: Annotated[Path, Option("--out", metavar="PNG")],
    at: o.At = None,
    size: o.Size = "1280x720",
    hud: o.Hud = True,
    language: o.Language = "en",
    pack: o.MovedPack = None,
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Draw one frame, with no display."""
    with o.opened_at(save, branch, at) as (game, seq):
        if pack is not None:
            game.find_assets(pack)
        game.shot(file, seq, o.parse_size(size), hud, language)
    out.report(as_json, {"out": file, "seq": seq}, f"Wrote {file}.")


@app.command()
def film(
    save: o.Save,
    file: Annotated[Path, Option("--out", metavar="FILE", help="An .mp4, .gif or .webp.")],
    first: o.First = 0,
    last: o.Last = None,
    size: o.Size = "960x540",
    fps: Annotated[int, Option("--fps", metavar="N", help="Frames a second.")] = 20,
    speed: Annotated[float, Option("--speed", metavar="X", help="Negative runs backwards.")] = 1.0,
    then: Annotated[
        str | None,
        Option("--then", metavar="BRANCH[:N]", help="Rewind to where it parts, and go on with it."),
    ] = None,
    quality: o.Quality = None,
    hud: o.Hud = True,
    language: o.Language = "en",
    pack: o.MovedPack = None,
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Film a range of events, with no display."""
    with o.opened(save, branch) as game, out.watched("Filming") as progress:
        if pack is not None:
            game.find_assets(pack)
        frames = game.film(
            file,
            first,
            last,
            size=o.parse_size(size),
            fps=fps,
            speed=speed,
            then=then,
            hud=hud,
            quality=quality,
            language=language,
            progress=progress,
        )
    text = f"Wrote {file}: {out.counted(frames, 'frame')}, {frames / fps:.1f} s."
    out.report(as_json, {"out": file, "frames": frames}, text)


@app.command()
def export(
    save: o.Save,
    file: Annotated[Path, Argument(metavar="OUT", help="The replay file to write.")],
    last: o.Last = None,
    branch: o.Branch = None,
    as_json: o.Json = False,
) -> None:
    """Write a branch as a small portable replay."""
    with o.opened(save, branch) as game, out.watched("Exporting") as progress:
        game.export(file, last, progress)
        event = game.event(last)
    size = file.stat().st_size
    text = f"Wrote {file}: {out.counted(event.seq, 'command')} in {size:,} bytes."
    out.report(as_json, {"out": file, "seq": event.seq, "hash": event.hash, "bytes": size}, text)


@app.command("import")
def import_(
    file: Annotated[Path, Argument(metavar="FILE", help="A replay, from `everwhen export`.")],
    save: Annotated[Path, Argument(metavar="SAVE", help="The new save.")],
    as_json: o.Json = False,
) -> None:
    """Play a replay into a new save. Status 1 if an event comes out otherwise."""
    from replay.portable import import_replay

    with out.watched("Importing") as progress:
        result = import_replay(file, save, progress)
    divergence = result.first_divergence
    text = f"Rebuilt {out.counted(result.seq, 'event')} in {save}. Every hash is the same."
    if divergence:
        text = f"{divergence}\n{save} ends at event {result.seq}, as it comes out here."
    facts = {"ok": result.ok, "seq": result.seq, "hash": result.hash}
    out.report(as_json, facts | {"first_divergence": out.divergence_json(divergence)}, text)
    sys.exit(0 if result.ok else 1)
