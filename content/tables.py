"""Tables, as a spreadsheet saves them, into attrs classes.

The header is the first row that has the class's required columns. Letter case and spaces in it do
not matter, and the separator may be a tab, a comma or a semicolon. An empty cell is a key left out.
"""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, get_args

import attrs

from content.invalid import Invalid, quote, suggest
from content.problems import Spot
from content.strict import json_name, reader
from domain.shapes import MAX_LIST

_T = TypeVar("_T")

_SEPARATORS = "\t,;"
_MOST_TITLE_ROWS = 20
_NUMBER = re.compile(r"[+-]?\d{1,15}(\.0{1,2}|(\.\d+)?[eE]\+?0?\d)?")
"""Not 1.000, whose point may be a thousands separator."""


def column_name(cell: str) -> str:
    return re.sub(r"[\s_-]", "", cell).lower()


@cache
def _mentions(shape: Any, kind: type) -> bool:
    return shape is kind or any(_mentions(inner, kind) for inner in get_args(shape))


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    start = 1
    try:
        for row in rows:
            if any(cell.strip() for cell in row) and not row[0].startswith("#"):
                yield start, [cell.strip() for cell in row]
            start = rows.line_num + 1
    except csv.Error as error:
        raise Invalid(
            [((f"row {start}",), f"a quotation mark is out of place ({error})")]
        ) from None


def read_table(
    spot: Spot, data: bytes, shape: type[_T], needs: tuple[str, ...] = ()
) -> list[tuple[Spot, _T]]:
    """Each good row, with its place. `needs` are columns that must be there, though empty."""
    cls: Any = shape
    fields = {column_name(field.name): field for field in attrs.fields(cls)}
    required = [name for name, field in fields.items() if field.default is attrs.NOTHING]
    required += needs
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        spot.fault(f"not UTF-8 at line {line}; save the file as UTF-8")
        return []
    lines = text.splitlines()[:_MOST_TITLE_ROWS]
    for separator in _SEPARATORS:
        if any(
            set(required) <= {column_name(c.strip('"')) for c in line.split(separator)}
            for line in lines
        ):
            break
    else:
        names = ", ".join(fields[name].name for name in required)
        spot.fault(f"no row near the top is a header with the columns {names}")
        return []
    try:
        rows = _rows(text, separator)
        number, header = next(r for r in rows if set(required) <= set(map(column_name, r[1])))
        return _records(spot, number, header, rows, shape, fields)
    except Invalid as error:
        spot.at(*error.faults[0][0]).fault(error.faults[0][1])
    except StopIteration:
        spot.fault("the header row is hidden by a # or a quotation mark")
    return []


def _records(
    spot: Spot,
    header_row: int,
    header: list[str],
    rows: Iterator[tuple[int, list[str]]],
    shape: Any,
    fields: dict[str, Any],
) -> list[tuple[Spot, Any]]:
    columns = [column_name(cell) for cell in header]
    for index, (name, cell) in enumerate(zip(columns, header, strict=True)):
        at = spot.at(f"row {header_row}")
        if name and name not in fields:
            # A name like a known one is a slip. Any other is a column of the author's own.
            hint = suggest(cell, [field.name for field in fields.values()])
            (at.fault if hint else at.warn)(f"unknown column {quote(cell)}{hint or ', left out'}")
        elif name and name in columns[:index]:
            at.fault(f"the column {quote(cell)} is given twice")
    names = {json_name(field.name): field.name for field in fields.values()}
    records = []
    for count, (number, cells) in enumerate(rows):
        at = spot.at(f"row {number}")
        if not at.require(count < MAX_LIST, f"a table has at most {MAX_LIST:,} rows"):
            break
        values = {}
        for index, cell in enumerate(cells):
            column = columns[index] if index < len(columns) else ""
            if cell and not column:
                at.fault(f"{quote(cell)} is under no column")
            elif cell and column in fields:
                values[json_name(fields[column].name)] = _value(cell, fields[column].type)
        try:
            records.append((at, reader(shape)(values)))
        except Invalid as error:
            for path, cause in error.faults:
                at.at(*(names[str(key)] for key in path[:1])).fault(
                    cause.replace("the key", "the cell")
                )
    return records


def _value(cell: str, shape: Any) -> str | int:
    if _mentions(shape, int):
        return int(float(cell)) if _NUMBER.fullmatch(cell) and float(cell).is_integer() else cell
    return cell if _mentions(shape, str) else cell.lower()
