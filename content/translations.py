"""Files that give a pack's lines in another language: JSON, or a table."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from typing import Annotated

from attrs import frozen

from content.invalid import quote
from content.lines import lines
from content.problems import Spot
from content.shelf import parse_file
from content.strict import reader
from content.tables import read_table
from domain.content import Content
from domain.shapes import MAX_TEXT, Range

_Blankable = Annotated[str, Range(0, MAX_TEXT)]


@frozen(kw_only=True)
class Translation:
    source: _Blankable = ""
    """The pack's own text when this was translated, so that `check` can tell when it changes."""
    text: _Blankable = ""
    """Left blank, the line is not translated yet."""


@frozen(kw_only=True)
class _Row(Translation):
    id: str


TranslationFile = Mapping[str, Translation | _Blankable]
Entries = Mapping[str, tuple[Spot, Translation]]
"""By the id of a line."""


def read_translations(spot: Spot, data: bytes) -> Entries:
    if spot.file.endswith(".json"):
        return {
            id_: (spot.at(id_), Translation(text=entry) if isinstance(entry, str) else entry)
            for id_, entry in reader(TranslationFile)(parse_file(data)).items()
        }
    entries: dict[str, tuple[Spot, Translation]] = {}
    for at, row in read_table(spot, data, _Row, needs=("text",)):
        if at.require(row.id not in entries, f"the line {quote(row.id)} is given twice"):
            entries[row.id] = at, row
    return entries


def warn_of_lines(content: Content, files: Iterable[Entries]) -> None:
    own = lines(content)
    for entries in files:
        for id_, (spot, entry) in entries.items():
            if id_ not in own:
                spot.warn(f"there is no line {quote(id_)}{spot.hint(id_, own)}")
            elif entry.text and entry.source and entry.source.split() != own[id_].split():
                spot.warn(f"the pack's line has changed since, to {quote(own[id_])}")


def to_translate(content: Content, language: str | None, missing: bool) -> dict[str, Translation]:
    """Each line with its translation so far, or only those that have none."""
    done = content.translations.get(language or "", {})
    return {
        id_: Translation(source=text, text=done.get(id_, ""))
        for id_, text in lines(content).items()
        if not (missing and id_ in done)
    }


def written(entries: Mapping[str, Translation], suffix: str) -> str:
    """The text of a .json, .tsv or .csv file that `read_translations` reads."""
    if suffix == ".json":
        value = {id_: {"source": x.source, "text": x.text} for id_, x in entries.items()}
        return json.dumps(value, ensure_ascii=False, indent=2) + "\n"
    out = io.StringIO()
    table = csv.writer(out, delimiter="," if suffix == ".csv" else "\t", lineterminator="\n")
    table.writerow(("id", "source", "text"))
    table.writerows((id_, x.source, x.text) for id_, x in entries.items())
    return out.getvalue()
