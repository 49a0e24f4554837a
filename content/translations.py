"""Files that give a pack's lines in another language: JSON or a table."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from attrs import frozen

from content.problems import Spot
from content.strict import parse_json, read
from content.tables import read_table
from domain.shapes import Range

_Blankable = Annotated[str, Range(0, 4000)]


@frozen(kw_only=True)
class Translation:
    source: _Blankable = ""
    """The pack's own text when this was translated, so that `check` can tell when it changes."""
    text: _Blankable = ""
    """Left blank, the line is not translated yet."""


@frozen(kw_only=True)
class TranslationRow(Translation):
    id: Annotated[str, Range(1, 100_000)]


TranslationFile = Mapping[str, Translation | _Blankable]


def read_translations(spot: Spot, data: bytes) -> Iterator[tuple[Spot, str, Translation]]:
    """Each entry, with its place and its line's id."""
    if not spot.file.endswith(".json"):
        yield from ((at, row.id, row) for at, row in read_table(spot, data, TranslationRow))
        return
    for id_, entry in read(parse_json(data), TranslationFile).items():  # type: ignore[type-abstract]
        yield spot.at(id_), id_, Translation(text=entry) if isinstance(entry, str) else entry
