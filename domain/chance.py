"""Randomness: a function of the game's seed, a named stream and that stream's counter."""

from zlib import crc32

from domain.clock.cells import SEED, Draws, draws_key
from domain.draft import Draft

_MASK = 2**64 - 1


def draw(draft: Draft, stream: str, count: int) -> int:
    """The stream's next number below `count`, by SplitMix64."""
    key = draws_key(stream)
    drawn: int = draft.get(key, Draws(0)).count + 1
    draft[key] = Draws(drawn)
    return number(draft[SEED].value, stream, drawn, count)


def number(seed: int, stream: str, index: int, count: int) -> int:
    """The number at any place in a stream."""
    x = (seed + (crc32(stream.encode()) << 32) + index * 0x9E3779B97F4A7C15) & _MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & _MASK
    return (x ^ x >> 31) * count >> 64
