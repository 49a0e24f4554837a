"""The game's tables into a new pack."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from content.folders import new_folder
from content.pack import load_sources
from content.scaffold import write_new
from content.shelf import Unreadable
from content.sources import files_of
from content.spells.diablo.arena import arena_files
from content.spells.diablo.sheets import Remark, Sheet, read_sheets
from content.spells.diablo.translating import translate

REPORT = "import-report.txt"
_TELLING = (
    "pSrvDoFunc pSrvHitFunc Vel Range CollideType Size Skill SubMissile1 HitSubMissile1",
    "srvdofunc srvmissile srvmissilea mana manashift HitShift EType EMin EMax",
)
"""The columns of each table whose absence is worth a word. Any that is absent counts as blank."""


class SpellImport(NamedTuple):
    pack: Path
    skills: int
    """How many rows were read, as is `missiles`. Each is in the pack or in `unsupported`."""
    missiles: int
    spells: list[str]
    """The skills that can be cast."""
    imported_missiles: int
    unsupported: list[Remark]
    mended: list[Remark]
    """Slips in formulas that are read as the game reads them."""
    absent_columns: list[str]


def _absent(sheet: Sheet, columns: str) -> list[str]:
    return [f"{sheet.file}: {name}" for name in columns.split() if not sheet.has(name)]


def why_left_out(pack: str | os.PathLike[str], name: str) -> str | None:
    """The line of an import's report on a skill that cannot be cast."""
    try:
        report = files_of(pack)(REPORT).decode(errors="replace")
    except Unreadable:
        return None
    line = rf"^skills\.txt: row [0-9]+ \({re.escape(name.strip())}\)[,:].*"
    found = re.search(line, report.partition("\n\n")[0], re.IGNORECASE | re.MULTILINE)
    return found[0] if found else None


def import_spells(tables: Path, out: Path, encoding: str | None = None) -> SpellImport:
    with new_folder(out) as scratch:
        sheets = read_sheets(tables, encoding)
        book, unsupported, mended = translate(sheets)
        files = arena_files(book)
        load_sources(str(out), files)
        absent = [*_absent(sheets.missiles, _TELLING[0]), *_absent(sheets.skills, _TELLING[1])]
        parts: dict[str, Sequence[object]] = {
            "Left out": unsupported,
            "Mended": mended,
            "Absent columns": absent,
        }
        report = "\n".join(
            "".join(f"{line}\n" for line in (f"{title}:", *lines)) for title, lines in parts.items()
        )
        write_new(scratch, files | {REPORT: report.encode()})
    spells = [spell.id for spell in book.spells.values() if spell.missile]
    missiles = sum(row.flight != "turret" for row in book.missiles.values())
    counts = len(sheets.skills), len(sheets.missiles)
    return SpellImport(out, *counts, spells, missiles, unsupported, mended, absent)
