"""A row's numbers and formulas, rewritten as ours. Each is made when something first needs it."""

from collections import defaultdict

from content.invalid import quote
from content.spells.diablo import names
from content.spells.diablo.sheets import Gap, Line, Remark, Sheets
from domain.missiles.definitions import Row
from domain.missiles.formulas import BadFormula, Node, parse, walk, written
from domain.missiles.numbers import LEVELS

_MOST_CHAINED = 24
_ZERO = Node("number")
_DAMAGE_COLUMNS = {
    # For a skill and for a missile: the base, the gains of each tier, and the synergy.
    "low": (("EMin", "EMinLev"), ("EMin", "MinELev"), "synergy"),
    "high": (("EMax", "EMaxLev"), ("EMax", "MaxELev"), "synergy"),
    "physical_low": (("MinDam", "MinLevDam"), ("MinDamage", "MinLevDam"), "physical_synergy"),
    "physical_high": (("MaxDam", "MaxLevDam"), ("MaxDamage", "MaxLevDam"), "physical_synergy"),
}
_SYNERGIES = {
    "synergy": "EDmgSymPerCalc",
    "physical_synergy": "DmgSymPerCalc",
    "duration_synergy": "ELenSymPerCalc",
}


class Calcs:
    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets
        self._made: dict[tuple[bool, str], dict[str, str]] = defaultdict(dict)
        self._making: list[tuple[bool, str, str]] = []
        self.mended: list[Remark] = []
        """Slips that were read as the game reads them."""

    def _is_skill(self, line: Line) -> bool:
        return line.sheet is self._sheets.skills

    def made(self, line: Line) -> dict[str, str]:
        """Our formulas for a row so far, by name."""
        return self._made[self._is_skill(line), line.name]

    def need(self, line: Line, name: str) -> str:
        """Our formula of that name, having made all that it names in turn."""
        made, key = self.made(line), (self._is_skill(line), line.name, name)
        if name not in made:
            if key in self._making or len(self._making) > _MOST_CHAINED:
                column = names.SKILL_CALCS.get(name) or _SYNERGIES.get(name, "")
                raise line.gap(column, f"{name} depends on itself, or on too long a chain")
            self._making.append(key)
            try:
                made[name] = self.own(line, self._formula(line, name))
            finally:
                self._making.pop()
        return made[name]

    def own(self, line: Line, text: str) -> str:
        """A formula that is already in our terms, tidied."""
        try:
            tree = parse(text)
        except BadFormula as error:
            raise line.gap("", f"bad formula {quote(text)}: {error}") from None
        for node in walk(tree):
            wanted = (
                [(line, node.words[node.op == "sklvl"])] if node.op in ("name", "sklvl") else []
            )
            if node.op in ("skill", "sklvl", "miss"):
                wanted.append((self._named(line, "", node), node.words[-1]))
            for other, name in wanted:
                if name not in LEVELS:
                    self.need(other, name)
        return written(tree)

    def calc(self, line: Line, column: str, strict: bool = False) -> str:
        """A cell's formula in our terms. Unless `strict`, an unknown name is 0, as in the game."""
        text = line.text(column).replace('"', "")
        if not text.strip() or text.startswith("*"):
            return "0"
        unclosed = max(0, text.count("(") - text.count(")"))
        try:
            tree = parse(text + ")" * unclosed)
        except BadFormula as error:
            raise line.gap(column, f"bad formula {quote(text)}: {error}") from None
        ours = written(self._translated(line, column, tree, strict))
        if unclosed:
            self.mended.append(line.gap(column, "a missing ')' is taken as closed").remark)
        try:
            return self.own(line, ours)
        except Gap as gap:
            if gap.remark[:2] == (line.sheet.file, line.row):
                raise
            raise line.needs(column, gap.remark) from None

    def _named(self, line: Line, column: str, node: Node) -> Line:
        is_missile = node.op == "miss"
        other = (self._sheets.missiles if is_missile else self._sheets.skills).find(node.words[0])
        if other is None:
            noun = "missile" if is_missile else "skill"
            raise line.gap(column, f"there is no {noun} {quote(node.words[0])}")
        return other

    def _translated(self, line: Line, column: str, node: Node, strict: bool) -> Node:
        def name_in(owner: Line, word: str) -> str | None:
            code = word[:4]
            if code in names.LACKING and self._is_skill(owner):
                raise line.gap(column, f"Everwhen has no value for {quote(code)}", "lack")
            found = self._ours(owner, code)
            if found is None and strict:
                raise line.gap(column, f"there is no value {quote(word)}")
            if found is None or code != word:
                reason = f"{quote(word)} is read as {code if found else 0}"
                self.mended.append(line.gap(column, reason).remark)
            return found

        if node.op in ("spell", "boost", "tiers"):
            raise line.gap(column, f"the game's formulas have no {quote(node.op)}")
        if node.op == "name":
            words = [name_in(line, node.words[0])]
        elif node.op in ("skill", "sklvl", "miss"):
            other = self._named(line, column, node)
            level = [name_in(line, node.words[1])] if node.op == "sklvl" else []
            words = [other.name, *level, name_in(other, node.words[-1])]
        else:
            parts = tuple(self._translated(line, column, part, strict) for part in node.parts)
            return node._replace(parts=parts)
        return node._replace(words=tuple(filter(None, words))) if all(words) else _ZERO

    def _ours(self, line: Line, code: str) -> str | None:
        """Our name for one of the game's, if it is one."""
        if not self._is_skill(line):
            is_known = code in (*names.MISSILE_NUMBERS, *names.MISSILE_FORMULAS, "lvl")
            return code if is_known else None
        if code == "mana":
            return "mana_points"
        known = names.SKILL_NUMBERS, names.SKILL_CALCS, names.SKILL_FORMULAS, names.DESCRIBED
        return code if code in LEVELS or any(code in table for table in known) else None

    def _formula(self, line: Line, name: str) -> str:
        is_skill = self._is_skill(line)
        if name in Row.FORMULAS:
            if not is_skill and (lender := self.lender(line)):
                return f"sklvl('{lender.name}'.lvl.{name})"
            return self._duration(line) if name == "duration" else self._damage(line, name)
        if name in _SYNERGIES:
            return self.calc(line, _SYNERGIES[name])
        if column := (names.SKILL_NUMBERS if is_skill else names.MISSILE_NUMBERS).get(name):
            return str(line.number(column))
        if text := (names.SKILL_FORMULAS if is_skill else names.MISSILE_FORMULAS).get(name):
            return text
        if name in names.SKILL_CALCS:
            return self.calc(line, names.SKILL_CALCS[name])
        if name in names.DESCRIBED:
            return self._described(line, *names.DESCRIBED[name])
        return {"life": self._life, "mana": self._mana, "delay": self._delay}[name](line)

    def lender(self, missile: Line) -> Line | None:
        """The skill whose damage it deals."""
        if not (name := missile.text("Skill")):
            return None
        return self._named(missile, "Skill", Node("skill", words=(name,)))

    def _described(self, line: Line, number: int, name: str) -> str:
        sheet = self._sheets.descriptions
        description = sheet.find(line.text("skilldesc")) if sheet else None
        missile = description.text(f"descmissile{number}") if description else ""
        if not (found := self._sheets.missiles.find(missile)):
            raise line.gap("skilldesc", f"SkillDesc.txt gives no descmissile{number} for it")
        return f"miss('{found.name}'.{name})"

    def _tiered(self, line: Line, base: str, gains: str, count: int) -> str:
        first, rest = line.number(base), [line.number(f"{gains}{n + 1}") for n in range(count)]
        return f"{first} + tiers({', '.join(map(str, rest))})" if any(rest) else str(first)

    def _damage(self, line: Line, name: str) -> str:
        is_skill = self._is_skill(line)
        *columns, synergy = _DAMAGE_COLUMNS[name]
        base, gains = columns[not is_skill]
        points = self._tiered(line, base, gains, 5)
        if points == "0":
            return points
        scale = _scale(line, "HitShift")
        if not line.text(_SYNERGIES[synergy]):
            return f"({points}) * {scale}"
        if not is_skill:
            return f"boost({points}, {synergy}) * {scale}"
        amount = f"({points}) * {scale}"
        if name.endswith("low") and not line.number(f"{gains}1"):
            return f"boost({amount}, ({amount} > 256) * {synergy})"
        return f"boost({amount}, {synergy})"

    def _duration(self, line: Line) -> str:
        pulses = self._tiered(line, "ELen", "ELevLen", 3)
        return f"boost({pulses}, duration_synergy)" if line.text("ELenSymPerCalc") else pulses

    def _life(self, line: Line) -> str:
        """Resurrected has no LevRange, and a formula under Range."""
        life, gain = self.calc(line, "Range", strict=True), line.number("LevRange")
        return f"({life}) + lvl * {gain}" if gain else "1" if life == "0" else life

    def _mana(self, line: Line) -> str:
        mana, gain, least = map(line.number, ("mana", "lvlmana", "minmana"))
        points = f"({mana} + (lvl - 1) * {gain})" if gain else mana
        return f"max({points} * {_scale(line, 'manashift')}, {least} * 256)"

    def _delay(self, line: Line) -> str:
        """Resurrected has two kinds, where Everwhen has one."""
        delays = (self.calc(line, column) for column in ("delay", "localdelay", "globaldelay"))
        first, *rest = [delay for delay in delays if delay != "0"] or ["0"]
        for other in rest:
            first = f"max({first}, {other})"
        return first


def _scale(line: Line, column: str) -> int:
    if not 0 <= (shift := line.number(column)) <= 30:
        raise line.gap(column, f"expected 0 to 30, got {shift}")
    return 1 << shift
