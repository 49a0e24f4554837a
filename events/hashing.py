"""The state hash: the sum of one term a cell, so that a change updates it from those cells alone.

It finds divergence and damage. It is no defence against forgery.
"""

from collections.abc import Callable

from xxhash import xxh3_64_intdigest

from events.codec import RawCells

_MASK = 2**64 - 1


def rehash(state_hash: int, before: Callable[[bytes], bytes | None], changes: RawCells) -> int:
    for key, cell in changes.items():
        if old := before(key):
            state_hash -= xxh3_64_intdigest(key + old)
        if cell:
            state_hash += xxh3_64_intdigest(key + cell)
    return state_hash & _MASK


def hash_of(cells: RawCells) -> int:
    return rehash(0, lambda _: None, cells)


def hash_text(state_hash: int) -> str:
    return f"{state_hash:016x}"
