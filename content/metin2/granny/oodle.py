"""Oodle1: LZ77, with each kind of symbol arithmetic-coded against an alphabet that adapts.

A block is three headers, then one run of bits that holds three streams end to end.
"""

import struct
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

ONE_BITS = 14
ONE = 1 << ONE_BITS
"""All of an alphabet's shares add up to this."""
LEAST_SPAN = 1 << 23
LENGTHS = (0, *range(2, 62), 128, 192, 256, 512)
"""Of a match, by its code. Code 0 is a literal."""

_HEADERS = struct.Struct("<9I")
_MOST_WINDOW = 2**18
_SLACK = bytes(8)
"""The decoder reads a little ahead of what it uses."""
_LENGTH, _LITERAL, _LOW, _HIGH, _MIDDLE = range(5)


class Corrupt(Exception):
    """Why a block cannot be decoded."""


class Alphabet:
    """The symbols met so far in one context, and how often. Place 0 is the escape to the rest.

    A symbol gets a share of its own at the next `reshare`. Until then it follows an escape.
    """

    __slots__ = ("bounds", "counts", "distinct", "fading", "gap", "left", "most_gap", "symbols")

    def __init__(self, size: int, distinct: int) -> None:
        self.distinct = distinct
        self.symbols, self.counts, self.bounds = [0], [4], [0, ONE]
        self.gap = self.left = 4
        """How much more may be counted before the shares are worked out again."""
        self.fading = max(256, min((size - 1) * 32, 15160))
        self.most_gap = max(128, min((size - 1) * 2, self.fading // 2 - 32))

    def reshare(self) -> None:
        if sum(self.counts) >= self.fading:
            self._fade()
        unit = 8 * ONE // sum(self.counts)
        self.bounds = [0, *accumulate([count * unit >> 3 for count in self.counts])]
        self.bounds[-1] = ONE
        self.gap = self.left = min(2 * self.gap, self.most_gap)

    def recall(self, place: int) -> int:
        """Count a symbol that has no share yet."""
        self.counts[place] += 2
        self.left -= 2
        return self.symbols[place]

    def learn(self, symbol: int) -> int:
        self.symbols.append(symbol)
        self.counts.append(2)
        self.left -= 2
        if len(self.symbols) - 1 == self.distinct:
            self.left += self.counts[0]
            self.counts[0] = 0
        return symbol

    def _fade(self) -> None:
        """Halve the counts, and forget the rare. The order that is left is part of the format."""
        symbols, counts, place = self.symbols, self.counts, 1
        while place < len(counts):
            if counts[place] > 1:
                place += 1
            else:
                counts[place], symbols[place] = counts[-1], symbols[-1]
                del counts[-1], symbols[-1]
        counts[:] = [count >> 1 for count in counts]
        if len(counts) > 1:
            top = counts.index(max(counts[1:]), 1)
            counts[top], counts[-1] = counts[-1], counts[top]
            symbols[top], symbols[-1] = symbols[-1], symbols[top]
        if len(symbols) - 1 != self.distinct:
            counts[0] = max(counts[0], 1)


class Contexts:
    """The alphabets of one stream. A match's distance is coded in three parts."""

    def __init__(self, header: Sequence[int]) -> None:
        self.window, self.bytes = header[0] >> 9, header[0] & 511
        if self.window > _MOST_WINDOW or self.bytes > 256:
            raise Corrupt("its header is out of range")
        self.literals = [Alphabet(self.bytes, header[1] & 511) for _ in range(4)]
        distinct = header[2].to_bytes(4, "big")
        self.lengths = [Alphabet(65, distinct[min(last // 16, 3)]) for last in range(65)]
        lows, middles = min(4, self.window + 1), min(256, self.window // 4 + 1)
        self.low = Alphabet(lows, lows)
        self.high = Alphabet(self.window // 1024 + 1, (header[1] >> 19) + 1)
        self.middles = [Alphabet(middles, middles) for _ in range(self.window // 1024 + 1)]

    def choices(self, kind: int, written: int) -> int:
        """How many values a symbol that is new may have."""
        reach = min(self.window, written)
        low, middle = min(4, self.window + 1), min(256, reach // 4 + 1)
        return (len(LENGTHS), self.bytes, low, reach // 1024 + 1, middle)[kind]


def decompress(block: bytes, stops: Sequence[int]) -> bytes:
    """`stops` are where each of the three streams ends, in the result."""
    if len(block) < _HEADERS.size:
        raise Corrupt("its headers are cut short")
    headers, body = _HEADERS.unpack_from(block), block[_HEADERS.size :] + _SLACK
    # The coder takes seven bits and then eight at a time, so shift them all once.
    coder = _Coder((int.from_bytes(body) >> 1).to_bytes(len(body)))
    result = bytearray()
    try:
        for index, stop in enumerate(stops):
            if stop > len(result):
                result += _stream(coder, Contexts(headers[3 * index :]), stop - len(result))
    except StopIteration:
        raise Corrupt("it ends too soon") from None
    except (ZeroDivisionError, IndexError):
        raise Corrupt("it holds a code that means nothing") from None
    return bytes(result[: stops[-1]])


class _Coder:
    __slots__ = ("next_byte", "span", "value")

    def __init__(self, data: bytes) -> None:
        self.next_byte = iter(data).__next__
        self.value, self.span = self.next_byte(), 128

    def uniform(self, choices: int) -> int:
        value, span = self.value, self.span
        while span <= LEAST_SPAN:
            value, span = value << 8 | self.next_byte(), span << 8
        step = span // choices
        chosen = min(value // step, choices - 1)
        self.value = value - chosen * step
        self.span = step if chosen < choices - 1 else span - chosen * step
        return chosen

    def escaped(self, alphabet: Alphabet, choices: int) -> int:
        shared = len(alphabet.bounds) - 1
        waiting = len(alphabet.symbols) - shared
        if waiting and self.uniform(2):
            return alphabet.recall(shared + self.uniform(waiting))
        if len(alphabet.symbols) > len(LENGTHS) + 2 * 256:
            raise Corrupt("it holds more symbols than there are")
        return alphabet.learn(self.uniform(choices))


def _stream(coder: _Coder, contexts: Contexts, size: int) -> bytearray:
    """One symbol a turn, with the coder in local variables: a call for each doubles the time."""
    literals, lengths, middles = contexts.literals, contexts.lengths, contexts.middles
    value, span, next_byte = coder.value, coder.span, coder.next_byte
    out = bytearray()
    written = code = distance = 0
    kind, alphabet = _LENGTH, lengths[0]
    while written < size:
        if alphabet.left <= 0:
            alphabet.reshare()
        while span <= LEAST_SPAN:
            value = value << 8 | next_byte()
            span <<= 8
        step, bounds = span >> ONE_BITS, alphabet.bounds
        point = value // step
        place = bisect_right(bounds, point if point < ONE else ONE - 1) - 1
        below, above = bounds[place] * step, bounds[place + 1]
        value -= below
        span = (above * step if above < ONE else span) - below
        alphabet.counts[place] += 1
        alphabet.left -= 1
        if place:
            symbol = alphabet.symbols[place]
        else:
            coder.value, coder.span = value, span
            symbol = coder.escaped(alphabet, contexts.choices(kind, written))
            value, span = coder.value, coder.span
        if kind == _LENGTH:
            code = symbol
            if code:
                kind, alphabet = _LOW, contexts.low
            else:
                kind, alphabet = _LITERAL, literals[written & 3]
        elif kind == _LITERAL:
            out.append(symbol)
            written += 1
            kind, alphabet = _LENGTH, lengths[0]
        elif kind == _LOW:
            distance = symbol + 1
            kind, alphabet = _HIGH, contexts.high
        elif kind == _HIGH:
            distance += symbol << 10
            kind, alphabet = _MIDDLE, middles[symbol]
        else:
            distance += symbol << 2
            start, length = written - distance, LENGTHS[code]
            if start < 0:
                raise Corrupt("it repeats bytes from before its start")
            if length <= distance:
                out += out[start : start + length]
            else:
                out += (out[start:] * (length // distance + 1))[:length]
            written += length
            kind, alphabet = _LENGTH, lengths[code]
    coder.value, coder.span = value, span
    return out
