"""The commands that show the art: an author's models, and the shipped world."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from typer import Argument, Option, Typer

from domain.errors import EverwhenError
from everwhen.cli import options as o
from everwhen.cli import output as out

app = Typer()

_MOST_PICTURES = 256


@app.command()
def model(
    pack: o.PackArgument,
    file: Annotated[Path, Option("--out", metavar="PNG", help="The sheet to write.")],
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="Left out, one picture of every model.")
    ] = None,
    clips: Annotated[
        list[str] | None,
        Option("--clip", metavar="CLIP", help="A row of this clip instead. It may be repeated."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Draw a contact sheet of a model, from each side and in action, with no display."""
    from content.invalid import quote, suggest
    from content.sources import read_pack
    from domain.space.models import PLAYER_MODEL, Clip
    from replay.outputs import suffix_of, writing

    suffix_of(file, ".png")
    models = read_pack(pack).content.models
    names = list(dict.fromkeys((PLAYER_MODEL, *models)))
    for noun, wanted, known in (("model", [name], names), ("clip", clips or (), get_args(Clip))):
        for word in wanted:
            if word is not None and word not in known:
                hint = suggest(word, known) or f" (one of: {', '.join(known[:40])})"
                raise EverwhenError(f"There is no {noun} {quote(word)}{hint}.")

    from render.stage.figures import sheet

    if clips:
        poses = [pose for clip in clips for pose in sheet.strip(name or PLAYER_MODEL, clip)]
    else:
        poses = list(sheet.turnaround(name) if name else sheet.portraits(names))
    if len(poses) > _MOST_PICTURES:
        raise EverwhenError(f"A sheet holds at most {_MOST_PICTURES} pictures, not {len(poses)}.")
    with writing(file, kind=b"\x89PNG") as scratch:
        sheet.contact_sheet(models, poses).save(scratch, "PNG")
    labels = [pose.label for pose in poses]
    text = f"Wrote {out.counted(len(poses), 'picture')} to {file}."
    out.report(as_json, {"out": file, "pictures": labels}, text)


@app.command()
def gallery(
    folder: Annotated[Path, Option("--out", metavar="DIR", help="An existing folder.")] = Path(),
    size: o.Size = "1280x720",
    quality: Annotated[Literal["low", "medium", "high"], Option(help="The preset.")] = "high",
    as_json: o.Json = False,
) -> None:
    """Draw the shipped world by day and night, in rain and in winter, with no display."""
    from render import gallery
    from render.film import check_size
    from replay.outputs import writing

    files = []
    for name, jpeg in gallery.gallery(check_size(o.parse_size(size)), quality):
        files.append(folder / f"{name}.jpg")
        with writing(files[-1], kind=jpeg[:2]) as scratch:
            scratch.write_bytes(jpeg)
    out.report(as_json, {"pictures": files}, f"Wrote {len(files)} pictures to {folder}.")
