"""The state hash: the sum of one term a cell, so that a change updates it from those cells alone.

A cell's term is xxh3(key + cell) - xxh3(key), which is 0 for an absent one. The hash finds
divergence and damage. It is no defence against forgery.
"""

from collections.abc import Callable
from operator import add

from xxhash import xxh3_64_intdigest

from events.codec import RawCells

_MASK = 2**64 - 1


def rehash(state_hash: int, before: Callable[[bytes], bytes], changes: RawCells) -> int:
    new = sum(map(xxh3_64_intdigest, map(add, changes, changes.values())))
    old = sum(map(xxh3_64_intdigest, map(add, changes, map(before, changes))))
    return (state_hash + new - old) & _MASK


def hash_of(cells: RawCells) -> int:
    return rehash(0, lambda _: b"", cells)


def hash_text(state_hash: int) -> str:
    return f"{state_hash:016x}"
