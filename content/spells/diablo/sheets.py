"""The game's tab-separated tables, read by column name."""

import codecs
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from content.encodings import Undecodable, decoded, known_encoding
from content.invalid import quote
from content.sources import MAX_FILE_BYTES
from content.tables import column_name
from domain.errors import EverwhenError

_INSIDE_A_MOD = r"data|global|excel|.*\.mpq"
"""The folders on the way from a mod's own to its tables."""
_MOST_DEPTH = 4

Kind = Literal["fault", "lack", "need"]
"""The row has a slip; Everwhen lacks its behaviour; or it needs a row that is left out."""


_column = cache(column_name)


class Line(NamedTuple):
    """A row of a sheet."""

    sheet: "Sheet"
    row: int
    name: str
    cells: Mapping[str, str]
    """By column, in lower case and without spaces. It lacks the empty ones."""

    def text(self, column: str) -> str:
        return self.cells.get(_column(column), "")

    def number(self, column: str) -> int:
        """A blank is 0, and so is a number that a star comments out."""
        text = self.text(column)
        if not text or text.startswith("*"):
            return 0
        if not re.fullmatch(r"[+-]?[0-9]{1,10}(\.0*)?", text):
            size = " of at most 10 digits" * text.lstrip("+-").isdigit()
            raise self.gap(column, f"expected a whole number{size}, got {quote(text)}")
        return int(text.partition(".")[0])

    def gap(self, column: str, reason: str, kind: Kind = "fault") -> "Gap":
        spelt = self.sheet.columns.get(_column(column), column)
        return Gap(Remark(self.sheet.file, self.row, self.name, spelt, reason, kind))

    def needs(self, column: str, other: "Remark") -> "Gap":
        """With the first cause, however many rows lie between."""
        cause = other.reason if other.kind == "need" else f"it needs {other}"
        return self.gap(column, cause, "need")


class Remark(NamedTuple):
    file: str
    row: int
    """As a spreadsheet numbers it."""
    name: str
    column: str
    reason: str
    kind: Kind

    def __str__(self) -> str:
        column = f", {self.column}" * bool(self.column)
        return f"{self.file}: row {self.row} ({self.name}){column}: {self.reason}"


class Gap(Exception):
    """Why a row cannot be imported."""

    def __init__(self, remark: Remark) -> None:
        super().__init__(remark)
        self.remark = remark


def _cells(line: str) -> list[str]:
    cells = (cell.strip() for cell in line.split("\t"))
    return [
        cell[1:-1].replace('""', '"').strip() if re.fullmatch('".*"', cell) else cell
        for cell in cells
    ]


class Sheet:
    """Rows by name, in any letter case. As in the game, the first of a name counts."""

    def __init__(self, file: str, text: str, key: str, one_of: tuple[str, ...] = ()) -> None:
        self.file = file
        self.lines: dict[str, Line] = {}
        self.unread: list[Remark] = []
        lines = re.split(r"\r*\n|\r", text)
        rows = enumerate(map(_cells, lines), start=1)
        header = next((cells for _, cells in rows if _column(key) in map(_column, cells)), [])
        self.columns = {_column(cell): cell for cell in header}
        if not header or (one_of and not any(map(self.has, one_of))):
            wanted = f"{key}{' and ' * bool(one_of)}{' or '.join(one_of)}"
            raise EverwhenError(f"{file} has no tab-separated header with the columns {wanted}.")
        names = list(map(_column, header))
        for row, cells in rows:
            filled = {n: cell for n, cell in reversed([*zip(names, cells, strict=False)]) if cell}
            line = Line(self, row, filled.get(_column(key), ""), filled)
            is_last = row == len(lines)
            if not any(cells) or (line.name or cells[0]).lower() == "expansion":
                continue
            if not line.name or line.name.startswith("#"):
                reason = "the row has no name, or one that starts with #"
            elif any(cells[len(header) :]):
                reason = "the row has more cells than the header"
            elif is_last and len(cells) < len(header) and len(_cells(lines[-2])) == len(header):
                reason = "the file ends in the middle of this row"
            elif (first := self.lines.setdefault(line.name.lower(), line)) is not line:
                reason = f"row {first.row} has the same name"
            else:
                continue
            self.unread.append(line.gap(key, reason).remark)

    def __iter__(self) -> Iterator[Line]:
        return iter(self.lines.values())

    def __len__(self) -> int:
        return len(self.lines) + len(self.unread)

    def has(self, column: str) -> bool:
        return _column(column) in self.columns

    def find(self, name: str) -> Line | None:
        return self.lines.get(name.lower())


class Sheets(NamedTuple):
    missiles: Sheet
    skills: Sheet
    descriptions: Sheet | None


def read_sheets(folder: Path, encoding: str | None = None) -> Sheets:
    """From the folder that holds them, or from a mod's own."""
    if not folder.is_dir():
        cause = "is not a folder" if folder.exists() else "does not exist"
        raise EverwhenError(f"{folder} {cause}. Name the folder that holds Missiles.txt.")
    encodings = (known_encoding(encoding),) if encoding else ()
    if not (paths := _beside_missiles(folder, _MOST_DEPTH)):
        raise EverwhenError(f"There is no Missiles.txt in {folder}.")
    if "skills.txt" not in paths:
        raise EverwhenError(f"There is no Skills.txt beside {paths['missiles.txt']}.")
    descriptions = paths.get("skilldesc.txt")
    return Sheets(
        _sheet(paths["missiles.txt"], encodings, "Missile", "Vel", "Range"),
        _sheet(paths["skills.txt"], encodings, "skill", "srvmissile", "srvdofunc"),
        _sheet(descriptions, encodings, "skilldesc") if descriptions else None,
    )


def _beside_missiles(folder: Path, depth: int) -> dict[str, Path]:
    """The files of the folder that holds Missiles.txt, by their names in lower case."""
    paths = {path.name.lower(): path for path in sorted(folder.glob("*"))}
    if "missiles.txt" in paths:
        return paths
    inner = (path for name, path in paths.items() if depth and re.fullmatch(_INSIDE_A_MOD, name))
    return next(filter(None, (_beside_missiles(path, depth - 1) for path in inner)), {})


def _sheet(path: Path, encodings: tuple[str, ...], key: str, *one_of: str) -> Sheet:
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            raise EverwhenError(
                f"{path} is not a plain file of at most {MAX_FILE_BYTES >> 20} MiB."
            )
        data = path.read_bytes()
    except OSError as error:
        raise EverwhenError(f"{path} cannot be read: {error.strerror}.") from error
    try:
        text = decoded(data, "utf-8", *encodings)
    except Undecodable as error:
        if encodings:
            raise EverwhenError(f"{path}: {error}.") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return Sheet(path.name, text, key, one_of)
