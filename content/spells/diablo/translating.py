"""A spellbook from the game's tables, with a list of every row that is left out of it."""

from typing import NamedTuple, TypeVar

from attrs import evolve

from content.invalid import Invalid, quote
from content.spells.diablo.looks import looks_in
from content.spells.diablo.rows import Converter, Fields
from content.spells.diablo.sheets import Gap, Line, Remark, Sheets
from content.spells.faults import Fault, faults_in
from content.strict import json_name, read
from domain.missiles.definitions import Missile, Row, Spell, Spellbook
from domain.missiles.formulas import parse, walk

_Row = TypeVar("_Row", bound=Row)

_SOURCES = {
    "missile": ("srvmissile", "srvmissilea", "sumskill1"),
    "emits": ("SubMissile1", "sumskill1"),
    "leaves": ("HitSubMissile1",),
    "damage_of": ("Skill",),
    "life": ("Range", "Param1"),
    "speed": ("Vel", "calc1"),
    "top_speed": ("MaxVel",),
    "acceleration": ("Accel",),
    "size": ("Size",),
    "arming": ("Activate",),
    "next_hit": ("NextDelay",),
    "until": ("Param1",),
    "blast": ("sHitPar1",),
    "cycle": ("AnimLen",),
}
"""By a column of ours, those of the game's that it may have come from."""


class Translation(NamedTuple):
    book: Spellbook
    unsupported: list[Remark]
    mended: list[Remark]


def translate(sheets: Sheets) -> Translation:
    return _Translator(sheets).run()


def _source(line: Line, ours: str) -> str:
    return next(filter(line.text, _SOURCES.get(ours, ())), "")


class _Translator:
    def __init__(self, sheets: Sheets) -> None:
        self._sheets, self._converter = sheets, Converter(sheets)
        self._gaps: dict[tuple[str, int], Remark] = {}
        self._missiles: dict[str, tuple[Line, Fields]] = {}
        self._spells: dict[str, tuple[Line, Fields]] = {}
        self._lenders: dict[str, tuple[Line, Fields]] = {}
        """Skills that cannot be cast, and whose numbers others use."""
        self._ever_lent: set[str] = set()

    def _note(self, line: Line, gap: Gap) -> None:
        remark = gap.remark
        if remark[:2] != (line.sheet.file, line.row):
            remark = line.needs("", remark).remark
        self._gaps.setdefault(remark[:2], remark)

    def run(self) -> Translation:
        for line in self._sheets.missiles:
            try:
                fields = self._converter.missile(line) | {"look": "glow"}
                if fields.get("damage_of"):
                    self._lend(fields["damage_of"], with_damage=True)
                self._missiles[line.name] = line, fields
            except Gap as gap:
                self._note(line, gap)
        for line in self._sheets.skills:
            try:
                self._add_spell(line)
            except Gap as gap:
                self._note(line, gap)
        book = self._book()
        while faults := faults_in(book):
            self._mend(faults)
            book = self._book()
        looks = looks_in(book)
        book = evolve(
            book, missiles={k: evolve(v, look=looks[k]) for k, v in book.missiles.items()}
        )
        unread = (*self._sheets.missiles.unread, *self._sheets.skills.unread)
        mended = {x for x in self._converter.calcs.mended if x[:2] not in self._gaps}
        return Translation(book, sorted((*self._gaps.values(), *unread)), sorted(mended))

    def _lend(self, name: str, with_damage: bool = False) -> None:
        line = self._sheets.skills.lines[name.lower()]
        damage = self._converter.damage(line) if with_damage else {}
        self._ever_lent.add(name)
        self._lenders.setdefault(name, (line, {"cast": "never"}))[1].update(damage)

    def _add_spell(self, line: Line) -> None:
        fields, turret = self._converter.spell(line)
        if turret:
            if self._sheets.missiles.find(turret["id"]):
                raise line.gap("summon", f"the name {quote(turret['id'])} is taken by a missile")
            self._missiles[turret["id"]] = line, turret | {"look": "serpent"}
        cascade = [fields["missile"]]
        for id_ in cascade:
            missile = self._missiles[id_][1] if id_ in self._missiles else {}
            children = (missile.get(column) for column in ("emits", "leaves"))
            cascade += [child for child in children if child and child not in cascade]
            for name in Missile.FORMULAS:
                for node in walk(parse(missile.get(name, "0"))):
                    if node.op == "spell":
                        self._converter.calcs.need(line, node.words[0])
        self._spells[line.name] = line, fields

    def _built(self, shape: type[_Row], rows: dict[str, tuple[Line, Fields]]) -> dict[str, _Row]:
        built = {}
        for id_, (line, fields) in sorted(rows.items(), key=lambda pair: pair[1][0].row):
            made = self._converter.calcs.made(line) if id_ == line.name else {}
            columns = {name: text for name, text in made.items() if name in shape.FORMULAS}
            values = (f"{name} = {text}" for name, text in made.items() if name not in columns)
            # A formula has asked for its damage, so that is spelt out in place of `damage_of`.
            if fields.get("damage_of") and any(name in columns for name in Row.FORMULAS):
                fields = {k: v for k, v in fields.items() if k != "damage_of"}
                fields |= self._converter.damage(line) | {"element": self._element_lent(line)}
            whole = {"id": id_, **columns, **fields, "values": "; ".join(values) or None}
            whole |= {"name": id_} if shape is Spell else {}
            try:
                built[id_] = read(
                    {json_name(k): v for k, v in whole.items() if v is not None}, shape
                )
            except Invalid as error:
                path, cause = error.faults[0]
                ours = next((name for name in whole if path[:1] == (json_name(name),)), "")
                self._note(line, line.gap(_source(line, ours), cause))
        return built

    def _element_lent(self, line: Line) -> str:
        lender = self._converter.calcs.lender(line)
        assert lender
        return str(self._converter.damage(lender)["element"])

    def _book(self) -> Spellbook:
        spells = self._built(Spell, self._lenders | self._spells)
        missiles = {
            id_: (line, fields)
            for id_, (line, fields) in self._missiles.items()
            if id_ == line.name or line.name in self._spells
        }
        return Spellbook(spells, self._built(Missile, missiles))

    def _mend(self, faults: list[Fault]) -> None:
        """Bring in the skills whose numbers are missed, and leave out the rows at fault."""
        missed = {lacks[1] for *_, lacks in faults if lacks and lacks[0] == "spell"}
        if new := sorted(missed - self._ever_lent):
            for name in new:
                self._lend(name)
            return
        for row, column, cause, lacks in faults:
            if isinstance(row, Missile):
                entry = self._missiles.pop(row.id, None)
            elif isinstance(row, Spell) and row.missile:
                entry = self._spells.pop(row.id, None)
            else:
                entry = self._lenders.pop(row.id, None)
            if entry:
                line, source = entry[0], _source(entry[0], column)
                gap = self._wanting(line, source, *lacks) if lacks else line.gap(source, cause)
                self._note(line, gap)

    def _wanting(self, line: Line, column: str, noun: str, name: str) -> Gap:
        other = (self._sheets.missiles if noun == "missile" else self._sheets.skills).find(name)
        if remark := other and self._gaps.get((other.sheet.file, other.row)):
            return line.needs(column, remark)
        return line.gap(column, f"it needs the {noun} {quote(name)}, which is left out", "need")
