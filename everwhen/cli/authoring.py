"""Commands that write files for a pack's author."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from everwhen.cli import options as o
from everwhen.cli import output as out

app = Typer()


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="The pack's folder.", readable=False)],
    wilds: Annotated[
        bool, Option("--wilds", help="Land, a body, weather, fights and a spell; no village.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Write a small working pack, with a test and schemas. No file is ever replaced."""
    from shlex import quote

    from content.scaffold import init_pack

    files, name = init_pack(folder, wilds), quote(str(folder))
    lines = [
        f"Wrote {out.counted(len(files), 'file')} in {folder}. Next:",
        f"  everwhen play --pack {name}",
        f"  everwhen check {name}",
        f"  pytest {name}",
    ]
    out.report(as_json, {"pack": folder, "files": files}, lines)


@app.command()
def schema(
    kind: Annotated[
        str | None,
        Argument(metavar="[KIND]", help="manifest, scene, map, story, npc, models or translation."),
    ] = None,
    folder: Annotated[
        Path | None, Option("--out", metavar="DIR", help="Write or renew DIR/KIND.json instead.")
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Print the JSON Schema of one kind of pack file, or of all by kind."""
    from content import schemas
    from replay.outputs import writing

    if kind is not None and kind not in schemas.KINDS:
        raise BadParameter(f"{kind!r} is not one of {', '.join(schemas.KINDS)}.", param_hint="KIND")
    if folder is None:
        value = schemas.schema(kind) if kind else {k: schemas.schema(k) for k in schemas.KINDS}
        out.report(as_json, value, json.dumps(value, indent=2))
        return
    folder.mkdir(parents=True, exist_ok=True)
    files = {folder / name: data for name, data in schemas.schema_files().items()}
    files = {path: data for path, data in files.items() if kind in (None, path.stem)}
    for path, data in files.items():
        # Only a schema is replaced: a pack's own manifest.json has the same name.
        with writing(path, kind=data[: data.index(b"json-schema.org")]) as scratch:
            scratch.write_bytes(data)
    text = f"Wrote {out.counted(len(files), 'schema')} in {folder}."
    out.report(as_json, {"files": list(files)}, text)


@app.command()
def lines(
    pack: o.PackArgument,
    language: Annotated[
        str | None, Option("--language", metavar="L", help="Fill in the translation so far.")
    ] = None,
    missing: Annotated[bool, Option("--missing", help="Only lines with no translation.")] = False,
    file: Annotated[
        Path | None, Option("--out", metavar="FILE", help="A .tsv, .csv or .json file.")
    ] = None,
    as_json: o.Json = False,
) -> None:
    """List a pack's lines by id, for a translator to fill in."""
    from content.scaffold import write_new
    from content.sources import read_pack
    from content.translations import to_translate, written
    from replay.outputs import suffix_of

    if missing and not language:
        raise BadParameter("it needs --language.", param_hint="--missing")
    content = read_pack(pack).content
    if language and language not in content.translations:
        known = ", ".join(content.translations) or "none"
        out.note(f"{pack} has no translation into {language} yet (it has: {known}).")
    entries = to_translate(content, language, missing)
    if file is None:
        text = written(entries, ".json" if as_json else ".tsv")
        sys.stdout.write("\t".join(map(out.harmless, text.split("\t"))))
        return
    suffix = suffix_of(file, ".tsv", ".csv", ".json")
    # Spreadsheets need the byte-order mark to tell that a table is UTF-8.
    data = written(entries, suffix).encode("utf-8" if suffix == ".json" else "utf-8-sig")
    write_new(file.parent, {file.name: data})
    left = sum(not entry.text for entry in entries.values())
    text = f"Wrote {out.counted(len(entries), 'line')} to {file}, {left:,} of them to translate."
    out.report(as_json, {"out": file, "lines": len(entries), "missing": left}, text)
