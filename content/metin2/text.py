"""The client's two grammars of text: flat files with blocks, and trees of groups."""

import re
from collections.abc import Iterator, Sequence
from typing import overload

from content.invalid import quote
from content.metin2.files import BadFile, Source

MAX_NUMBER = 1e9
_MAX_DEPTH = 16
_TOKEN = re.compile(r'"([^"]*)"|([^ \t"][^ \t]*)|"')
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?f?")
_WHOLE = re.compile(r"[-+]?[0-9]{1,18}")


def lines(source: Source) -> Iterator[tuple[int, list[str]]]:
    """The number and tokens of each line that has any. Quotes have no escapes."""
    if not source.data:
        raise source.bad("it is empty")
    for count, line in enumerate(re.split(r"\r\n?|\n", source.text().rstrip("\0\x1a")), 1):
        matches = list(_TOKEN.finditer(line))
        if any(match.lastindex is None for match in matches):
            raise source.bad(f"line {count} has a quotation mark that is never closed")
        if matches:
            yield count, [match[match.lastindex or 0] for match in matches]


class Group:
    """Keys with their tokens, and inner groups. A list or block is a key. Names ignore case."""

    def __init__(self, source: Source, name: str = "") -> None:
        self.source, self.name = source, name
        self.keys: dict[str, list[str]] = {}
        self.children: list[Group] = []

    def __contains__(self, key: str) -> bool:
        return key.lower() in self.keys

    def bad(self, key: str, cause: str) -> BadFile:
        return self.source.bad(f"{f'{self.name} {key}'.strip()[:80]}: {cause}")

    def groups(self, name: str) -> list["Group"]:
        return [child for child in self.children if child.name.lower() == name.lower()]

    def group(self, name: str) -> "Group":
        """The first of that name, or else an empty one, which gives every default."""
        return next(iter(self.groups(name)), None) or Group(self.source, name)

    def tokens(self, key: str) -> list[str]:
        return self.keys.get(key.lower(), [])

    def word(self, key: str, default: str | None = None) -> str:
        """With no default, the key is required."""
        if tokens := self.tokens(key):
            return tokens[0]
        if default is None:
            raise self.bad(key, "it has no value" if key in self else "the key is missing")
        return default

    def number(self, key: str, default: float | None = None) -> float:
        if default is not None and key not in self:
            return default
        return self.as_number(key, self.word(key))

    @overload
    def numbers(self, key: str, default: tuple[float, float]) -> tuple[float, float]: ...
    @overload
    def numbers(
        self, key: str, default: tuple[float, float, float]
    ) -> tuple[float, float, float]: ...
    @overload
    def numbers(self, key: str, default: Sequence[float] | None = None) -> tuple[float, ...]: ...
    def numbers(self, key: str, default: Sequence[float] | None = None) -> tuple[float, ...]:
        """As many as the default has, or with none, all that there are."""
        tokens = self.tokens(key)
        if default is not None:
            if key not in self:
                return tuple(default)
            tokens = self.at_least(key, len(default))[: len(default)]
        return tuple(self.as_number(key, token) for token in tokens)

    def at_least(self, key: str, count: int) -> list[str]:
        if key not in self:
            raise self.bad(key, "the key is missing")
        if len(tokens := self.tokens(key)) < count:
            raise self.bad(key, f"it has {len(tokens)} values, and needs {count}")
        return tokens

    def as_number(self, key: str, token: str) -> float:
        if len(token) > 64 or not _NUMBER.fullmatch(token):
            raise self.bad(key, f"{quote(token)} is not a number")
        if abs(value := float(token.removesuffix("f"))) > MAX_NUMBER:
            raise self.bad(key, f"{token} is beyond the limit of {MAX_NUMBER:,.0f}")
        return value

    def as_whole(self, key: str, token: str, low: int, high: int) -> int:
        if not (_WHOLE.fullmatch(token) and low <= int(token) <= high):
            raise self.bad(key, f"{quote(token)} is not a whole number from {low:,} to {high:,}")
        return int(token)


def read_flat(source: Source) -> Group:
    """Lines of a key and its values, and blocks from `Start NAME` to `End`."""
    top, rows = Group(source), lines(source)
    for count, (key, *values) in rows:
        if key.lower() == "start":
            if not values:
                raise source.bad(f"line {count} starts a block with no name")
            key, values = values[0], _until("end", "start", rows, source, count)
        top.keys.setdefault(key.lower(), values)
    return top


def read_tree(source: Source) -> Group:
    """Lines of a key and its values, and `Group NAME` and `List NAME` with braces."""
    stack, rows = [Group(source)], lines(source)
    for count, (key, *values) in rows:
        kind = key.lower()
        if kind in ("group", "list"):
            if not values or (values[-1] != "{" and next(rows, (0, []))[1] != ["{"]):
                raise source.bad(f"line {count} needs a name, and then {{ on the next line")
            if kind == "list":
                tokens = _until("}", "{", rows, source, count)
                stack[-1].keys.setdefault(values[0].lower(), tokens)
            elif len(stack) > _MAX_DEPTH:
                raise source.bad(f"line {count} nests groups more than {_MAX_DEPTH} deep")
            else:
                stack.append(Group(source, values[0]))
                stack[-2].children.append(stack[-1])
        elif key == "{" or (key == "}" and len(stack) == 1):
            raise source.bad(f"line {count} has a {key} that belongs to no group")
        elif key == "}":
            stack.pop()
        else:
            stack[-1].keys.setdefault(kind, values)
    if len(stack) > 1:
        raise source.bad(f"it is cut short: the group {quote(stack[-1].name)} is never closed")
    return stack[0]


def _until(
    end: str, start: str, rows: Iterator[tuple[int, list[str]]], source: Source, begun: int
) -> list[str]:
    tokens: list[str] = []
    for count, row in rows:
        if row[0].lower() == end:
            return tokens
        if row[0].lower() == start:
            raise source.bad(f"what line {begun} opens is not closed before line {count}")
        tokens += row
    raise source.bad(f"it is cut short: what line {begun} opens is never closed")
