"""What is wrong with a spellbook as a whole. A pack is refused for it; an import lists it."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from content.invalid import quote, suggest
from domain.missiles.definitions import (
    MAX_LIFE,
    MAX_RADIUS,
    MAX_SPEED,
    Missile,
    Row,
    Spell,
    Spellbook,
)
from domain.missiles.formulas import BadFormula, Node, named_values, parse, walk
from domain.missiles.numbers import LEVELS, Reckoner

MAX_CHAIN = 200
"""How deep a formula may be, counting those that it names."""
_LIMITS = {
    "life": (1, MAX_LIFE),
    "speed": (0, MAX_SPEED),
    "every": (1, MAX_LIFE),
    "radius": (0, MAX_RADIUS),
    "blast": (0, MAX_RADIUS),
    "leaves_life": (0, MAX_LIFE),
}
_MOST_HINTS = 20


class Fault(NamedTuple):
    row: Row
    column: str
    cause: str
    lacks: tuple[str, str] | None = None
    """The kind and id of a row that it names, and that is not there."""


def noun_of(row: Row) -> str:
    return "spell" if isinstance(row, Spell) else "missile"


def faults_in(book: Spellbook) -> list[Fault]:
    """Formulas are followed and worked out only once they all parse, and name what is there."""
    rows: tuple[Row, ...] = (*book.spells.values(), *book.missiles.values())
    faults = [fault for row in rows for fault in _in_syntax(row)]
    unread = {fault.row for fault in faults}
    for row in rows:
        faults += _in_columns(book, row)
        faults += () if row in unread else _in_names(book, row, unread)
    faults += _in_cascades(book)
    return faults or list(dict.fromkeys(_in_chains(book))) or list(dict.fromkeys(_in_limits(book)))


def _fault(row: Row, name: str, cause: str, lacks: tuple[str, str] | None = None) -> Fault:
    if name in row.FORMULAS:
        return Fault(row, name, cause, lacks)
    return Fault(row, "values", f"in {quote(name)}, {cause}", lacks)


def _in_syntax(row: Row) -> Iterator[Fault]:
    try:
        values = named_values(row.values)
    except BadFormula as error:
        yield Fault(row, "values", str(error))
        return
    for name in values:
        if name in (*row.FORMULAS, *LEVELS, "spell"):
            yield Fault(row, "values", f"the name {quote(name)} is taken")
    for name, text in row.formulas.items():
        try:
            parse(text)
        except BadFormula as error:
            yield _fault(row, name, f"bad formula {quote(text)}: {error}")


def _in_columns(book: Spellbook, row: Row) -> Iterator[Fault]:
    named = [("missile", row.missile)] if isinstance(row, Spell) and row.missile else []
    if isinstance(row, Missile):
        named += row.children
        if row.damage_of and row.damage_of not in book.spells:
            yield Fault(row, "damage_of", "there is no", ("spell", row.damage_of))
        if row.damage_of and any(getattr(row, name) != "0" for name in Row.FORMULAS):
            yield Fault(row, "damage_of", "the row has damage of its own as well")
    for column, id_ in named:
        if id_ not in book.missiles:
            yield Fault(row, column, "there is no", ("missile", id_))


def _named(book: Spellbook, row: Row, node: Node) -> Iterator[tuple[Row | None, str]]:
    """The formulas that a node reads. None stands for a row that is not there."""
    if node.op in ("name", "sklvl"):
        yield row, node.words[node.op == "sklvl"]
    if node.op in ("skill", "sklvl", "miss"):
        rows = book.missiles if node.op == "miss" else book.spells
        yield rows.get(node.words[0]), node.words[-1]


def _in_names(book: Spellbook, row: Row, unread: set[Row]) -> Iterator[Fault]:
    hints = 0
    for name, text in row.formulas.items():
        for node in walk(parse(text)):
            if node.op == "stat" and node.words[1] not in ("accr", "base", "mod"):
                yield _fault(row, name, "a stat ends in .accr, .base or .mod")
            for other, word in _named(book, row, node):
                if other is None:
                    kind = "missile" if node.op == "miss" else "spell"
                    yield _fault(row, name, "there is no", (kind, node.words[0]))
                elif not (word in LEVELS or other in unread or word in other.formulas):
                    hints += 1
                    hint = suggest(word, (*other.formulas, *LEVELS)) if hints < _MOST_HINTS else ""
                    owner = "" if other is row else f" in {quote(other.id)}"
                    yield _fault(row, name, f"there is no value {quote(word)}{owner}{hint}")


def _in_cascades(book: Spellbook) -> Iterator[Fault]:
    graph = {id_: [child for _, child in row.children] for id_, row in book.missiles.items()}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            ring = error.args[1][::-1]
            row = book.missiles[ring[0]]
            column = next(column for column, child in row.children if child == ring[1])
            yield Fault(row, column, f"the cascade never ends: {' > '.join(ring[:12])}")
            graph[row.id] = []


class _Chains:
    """Follows the names in formulas, for one spell that is cast, or for none."""

    def __init__(self, book: Spellbook, spell: Spell | None) -> None:
        self._book, self._spell = book, spell
        self._depths: dict[tuple[type, str, str], int | None] = {}
        self.faults: list[Fault] = []

    def depth(self, row: Row, name: str, above: int = 0) -> int:
        key = type(row), row.id, name
        if name in LEVELS:
            return 0
        if key not in self._depths:
            self._depths[key], tree = None, parse(row.formulas[name])
            is_deep = above + tree.depth > MAX_CHAIN
            named = () if is_deep else [x for node in walk(tree) for x in self._reads(row, node)]
            depth = tree.depth + max((self.depth(*x, above + tree.depth) for x in named), default=0)
            if is_deep or depth > MAX_CHAIN:
                cause = f"with those that it names, the formula is more than {MAX_CHAIN} deep"
                self.faults.append(_fault(row, name, cause))
                depth = 0
            self._depths[key] = depth
        if (known := self._depths[key]) is None:
            self.faults.append(_fault(row, name, "the formula depends on itself"))
        return known or 0

    def _reads(self, row: Row, node: Node) -> Iterator[tuple[Row, str]]:
        yield from ((other, name) for other, name in _named(self._book, row, node) if other)
        if node.op == "spell" and self._spell:
            if (name := node.words[0]) in self._spell.formulas or name in LEVELS:
                yield self._spell, name
            else:
                cause = f"{quote(row.id)} needs the spell to have a value {quote(name)}"
                self.faults.append(Fault(self._spell, "values", cause))


def _in_chains(book: Spellbook) -> Iterator[Fault]:
    castings: list[tuple[Spell | None, list[Row]]] = [
        (None, [*book.spells.values(), *book.missiles.values()])
    ]
    for spell in book.spells.values():
        if cascade := book.cascade(spell):
            lenders = [book.spells[row.damage_of] for row in cascade if row.damage_of]
            castings.append((spell, [spell, *cascade, *lenders]))
    for cast, rows in castings:
        chains = _Chains(book, cast)
        for row in rows:
            for name, text in row.formulas.items():
                if not text.isdigit():
                    chains.depth(row, name)
        yield from chains.faults


def _in_limits(book: Spellbook) -> Iterator[Fault]:
    for spell in book.spells.values():
        reckoner = Reckoner(book, spell, 1)
        for row in book.cascade(spell):
            for name, (low, high) in _LIMITS.items():
                if not low <= (value := reckoner.value(row, name, 1)) <= high:
                    cause = f"expected {low:,} to {high:,}, got {value:,} at level 1"
                    yield Fault(row, name, cause)
