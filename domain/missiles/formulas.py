"""The integer expressions in spell tables, as trees."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

MAX_DEPTH = 60
MAX_VALUE = 2**40
"""Every step of a formula is held within this, on either side of 0."""

BINARY = (("<", ">", "<=", ">=", "==", "!="), ("+", "-"), ("*", "/"), ("^",))
"""Loosest first. Tighter still are unary minus, and then `c ? a : b`."""
FUNCTIONS = {"min": (2, 2), "max": (2, 2), "rand": (2, 2), "boost": (2, 2), "tiers": (1, 5)}
"""The fewest and most arguments of each."""
LOOKUPS = {"skill": 1, "miss": 1, "stat": 1, "sklvl": 2}
"""How many names follow the quoted one."""
NAME = r"[a-z_][a-z0-9_]*"

_TOKEN = re.compile(rf"\s*([0-9]+(?:\.0{{1,2}}\b)?|{NAME}|'[^']*'|[<>=!]=|\S)", re.IGNORECASE)
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"


class BadFormula(Exception):
    """The cause, in words."""


class Node(NamedTuple):
    """`op` is `number`, `name`, `spell` (a name of the spell that was cast), `negative`, `?`, an
    operator, a function or a lookup. A lookup's `words` are the row and then its names."""

    op: str
    parts: tuple["Node", ...] = ()
    words: tuple[str, ...] = ()
    number: int = 0
    depth: int = 1


def walk(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts:
        yield from walk(part)


def quotient(a: int, b: int) -> int:
    """Cut towards zero. Dividing by zero gives zero."""
    whole = abs(a) // abs(b) if b else 0
    return whole if (a < 0) == (b < 0) else -whole


@lru_cache(maxsize=2**13)
def parse(text: str) -> Node:
    parser = _Parser(_TOKEN.findall(text))
    node = parser.expression()
    parser.expect("")
    return node


def _joined(op: str, *parts: Node) -> Node:
    depth = 1 + max(part.depth for part in parts)
    if depth > MAX_DEPTH:
        raise BadFormula(_TOO_DEEP)
    return Node(op, parts, depth=depth)


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = ["", *reversed(tokens)]
        self._nesting = 0

    def _takes(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1].lower() in wanted else None

    def _unexpected(self, wanted: str) -> BadFormula:
        found = self._tokens[-1]
        return BadFormula(f"expected {wanted}, got {repr(found[:30]) if found else 'the end'}")

    def expect(self, token: str) -> None:
        if self._takes(token) is None:
            raise self._unexpected(repr(token) if token else "an operator")

    def expression(self, level: int = 0) -> Node:
        if level == len(BINARY):
            return self._term()
        node = self.expression(level + 1)
        while op := self._takes(*BINARY[level]):
            node = _joined(op, node, self.expression(level + 1))
        return node

    def _term(self) -> Node:
        self._nesting += 1
        if self._nesting > MAX_DEPTH:
            raise BadFormula(_TOO_DEEP)
        if self._takes("-"):
            node = _joined("negative", self._term())
        else:
            node = self._atom()
            if self._takes("?"):
                then = self._term()
                self.expect(":")
                node = _joined("?", node, then, self._term())
        self._nesting -= 1
        return node

    def _name(self, wanted: str = "a name") -> str:
        if not re.fullmatch(NAME, self._tokens[-1].lower()):
            raise self._unexpected(wanted)
        return self._tokens.pop().lower()

    def _atom(self) -> Node:
        if self._takes("("):
            node = self.expression()
            self.expect(")")
            return node
        if (digits := self._tokens[-1].partition(".")[0]).isascii() and digits.isdigit():
            if len(digits) > 20 or int(digits) > MAX_VALUE:
                raise BadFormula(f"a number is at most {MAX_VALUE:,}")
            self._tokens.pop()
            return Node("number", number=int(digits))
        name = self._name("a number, a name or '('")
        if name == "spell" and self._takes("."):
            return Node("spell", words=(self._name(),))
        if not self._takes("("):
            return Node("name", words=(name,))
        node = self._lookup(name) if name in LOOKUPS else self._call(name)
        self.expect(")")
        return node

    def _lookup(self, name: str) -> Node:
        if not re.fullmatch("'.+'", self._tokens[-1]):
            raise self._unexpected("a name in single quotes")
        words = [self._tokens.pop()[1:-1]]
        for _ in range(LOOKUPS[name]):
            self.expect(".")
            words.append(self._name())
        return Node(name, words=tuple(words))

    def _call(self, name: str) -> Node:
        if name not in FUNCTIONS:
            raise BadFormula(f"there is no function {name!r}")
        parts = [self.expression()]
        while self._takes(","):
            parts.append(self.expression())
        fewest, most = FUNCTIONS[name]
        if not fewest <= len(parts) <= most:
            wanted = most if fewest == most else f"{fewest} to {most}"
            raise BadFormula(f"{name} takes {wanted} numbers, not {len(parts)}")
        return _joined(name, *parts)


def written(node: Node, around: int = 0) -> str:
    """The text of a tree, which `parse` reads back. `around` is how tightly its place binds."""
    op, parts, words = node[:3]
    if op == "number":
        return str(node.number)
    if op in ("name", "spell"):
        return words[0] if op == "name" else f"spell.{words[0]}"
    if op in LOOKUPS:
        return f"{op}('{words[0]}'.{'.'.join(words[1:])})"
    if op in FUNCTIONS:
        return f"{op}({', '.join(map(written, parts))})"
    level = next((level for level, ops in enumerate(BINARY) if op in ops), len(BINARY))
    if op == "negative":
        text = f"-{written(parts[0], level + 1)}"
    elif op == "?":
        text = "({} ? {} : {})".format(*(written(part, level + 1) for part in parts))
        level += 1
    else:
        text = f"{written(parts[0], level)} {op} {written(parts[1], level + 1)}"
    return f"({text})" if level < around else text


def named_values(text: str | None) -> dict[str, str]:
    """The formulas of a cell like `radius = 3 + lvl / 4; fuse = 30`."""
    values: dict[str, str] = {}
    for part in filter(str.strip, re.findall(r"(?:'[^']*'|[^;])+", text or "")):
        found = re.fullmatch(rf"\s*({NAME})\s*=(?!=)(.*)", part, re.IGNORECASE | re.DOTALL)
        if found is None:
            raise BadFormula(f"expected name = formula, got {part.strip()[:30]!r}")
        if (name := found[1].lower()) in values:
            raise BadFormula(f"{name!r} is given twice")
        values[name] = found[2].strip()
    return values
