"""A pack's spell and missile tables, into a checked spellbook."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from content.invalid import quote
from content.problems import Spot
from content.shelf import Shelf
from content.spells.faults import faults_in, noun_of
from content.spells.slips import slips_in
from content.tables import read_table
from domain.missiles.definitions import Missile, Row, Spell, Spellbook, SpellTables

_Row = TypeVar("_Row", bound=Row)


def read_spellbook(shelf: Shelf, spot: Spot, tables: SpellTables | None) -> Spellbook:
    if tables is None:
        return Spellbook()
    spots: dict[tuple[str, str], Spot] = {}

    def rows(key: str, paths: Sequence[str], shape: type[_Row]) -> dict[str, _Row]:
        spot.at(key).distinct("path", paths)
        found = {}
        for index, path in enumerate(dict.fromkeys(paths)):
            read = partial(read_table, shape=shape)
            known = len(shelf.problems)
            for at, row in shelf.open(spot.at(key, index), path, "spells", read) or ():
                first = spots.setdefault((noun := noun_of(row), row.id), at)
                where = f"{first.file}, {first.path[0]}"
                if at.require(first is at, f"the {noun} {quote(row.id)} is already in {where}"):
                    found[row.id] = row
            if len(shelf.problems) > known:
                shelf.notes.doubts.add("spells", shelf.sources.get(path), path)
        return found

    book = Spellbook(
        rows("spells", tables.spells, Spell), rows("missiles", tables.missiles, Missile)
    )
    faults = faults_in(book)
    for row, column, cause, _ in () if faults else slips_in(book):
        spots[noun_of(row), row.id].at(column).warn(cause)
    for row, column, cause, lacks in faults:
        at = spots[noun_of(row), row.id].at(column)
        if lacks:
            at.refers(*lacks, book.spells if lacks[0] == "spell" else book.missiles)
        else:
            at.fault(cause)
    return book
