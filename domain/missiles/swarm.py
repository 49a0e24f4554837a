"""A scene's missiles as arrays, worked out from its volleys, for the rules and the picture."""

from base64 import b64decode
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.draft import Cells
from domain.land.solidity import NO_SIGHT, NO_WALK
from domain.missiles.births import FIELDS
from domain.missiles.cells import Fate, Shot, Volley, fate_key, volley_key
from domain.missiles.courses import HALF, SLOPES, course, is_steered
from domain.missiles.definitions import Spellbook
from domain.missiles.numbers import Numbers, numbers_of
from domain.shapes import Tile

Ints = NDArray[np.int64]

SIDES = {"player": 1, "monsters": 2}
UNTOUCHED = Fate()
_RECORD = np.dtype([(name, f"<{code}") for name, code in FIELDS])
_SLOPES = np.array(SLOPES).T
_STOPS = {"walls": NO_SIGHT, "obstacles": NO_SIGHT | NO_WALK, "nothing": 0}
_ALL = slice(None)
_AT_REST = np.array([[HALF], [HALF]])


class Column(IntEnum):
    """The rows of a swarm's table."""

    LIFE = 0
    STOPS = auto()
    """The flags of the ground that stop it."""
    SIZE = auto()
    PREY = auto()
    """The sides that it strikes in flight."""
    ARMING = auto()
    EVERY = auto()
    """0 unless it emits."""
    ENDS = auto()
    """Whether anything happens when its life runs out."""
    X = auto()
    Y = auto()
    DX = auto()
    DY = auto()
    """Its step, once it has stopped steering."""
    STEERS = auto()
    """For how many steps."""
    COURSE = auto()
    """Where its places begin in the table of courses."""
    SHOT = auto()
    CASTER = auto()
    PIERCES = auto()
    NUMBER = auto()


class Batch(NamedTuple):
    """A volley, unpacked."""

    volley: Volley
    numbers: tuple[Numbers, ...]
    table: NDArray[np.int32]
    courses: Ints


def records(packed: str) -> NDArray[np.void]:
    return np.frombuffer(b64decode(packed), _RECORD)


def foes(shot: Shot, numbers: Numbers) -> int:
    """The sides that it may harm."""
    return 3 if numbers.row.friendly_fire == "yes" else 3 - SIDES[shot.side]


def _traits(shot: Shot, numbers: Numbers) -> tuple[int, ...]:
    row = numbers.row
    kinds = 3 if row.hits == "enemies" else SIDES.get(row.hits, 0)
    prey = 0 if row.ending == "burst" else kinds & foes(shot, numbers)
    every = numbers.every if numbers.emits else 0
    stops, ends = _STOPS[row.stopped_by], row.ending != "none"
    return numbers.life, stops, row.size, prey, row.arming, every, ends, numbers.velocity


@lru_cache(maxsize=2**10)
def _course(book: Spellbook, shot: Shot, aim: Tile) -> tuple[Ints, Tile]:
    places, step = course(numbers_of(book, shot), aim)
    return np.array(places).T, step


@lru_cache(maxsize=2**10)
def unpacked(book: Spellbook, volley: Volley) -> Batch:
    born, numbers = records(volley.born), tuple(numbers_of(book, shot) for shot in volley.shots)
    shots, a, b = (born[name].astype(np.int64) for name in ("shot", "a", "b"))
    traits = np.array(list(map(_traits, volley.shots, numbers))).T[:, shots]
    table = np.zeros((len(Column), len(born)), np.int32)
    table[: Column.X] = traits[:-1]
    table[Column.X], table[Column.Y] = born["x"], born["y"]
    table[Column.SHOT :] = shots, born["caster"], born["extra"], np.arange(len(born))

    # This is `courses.heading`, for all at once. Aiming at (0, 0) is aiming at (1, 1).
    at_home = (a == 0) & (b == 0)
    across, down = abs(a) + at_home, abs(b) + at_home
    major, minor = _SLOPES[:, 127 * np.minimum(across, down) // np.maximum(across, down)]
    way = np.where(across >= down, (major, minor), (minor, major))
    table[Column.DX : Column.STEERS] = traits[-1] * np.where((a < 0, b < 0), -way, way) >> 8

    courses, length, known = [_AT_REST], 1, dict[tuple[int, int, int], tuple[int, ...]]()
    steered = np.flatnonzero(np.array(list(map(is_steered, numbers)))[shots])
    keys = list(zip(*(part[steered].tolist() for part in (shots, a, b)), strict=True))
    for key in keys:
        if key not in known:
            places, step = _course(book, volley.shots[key[0]], key[1:])
            known[key] = *step, places.shape[1] - 1, length
            courses.append(places)
            length += places.shape[1]
    if keys:
        table[Column.DX : Column.SHOT, steered] = np.array([known[key] for key in keys]).T
    return Batch(volley, numbers, table, np.concatenate(courses, axis=1))


class Swarm:
    """The missiles that are in flight once a pulse has run, oldest first."""

    def __init__(
        self, book: Spellbook, cells: Cells, scene: str, pulses: tuple[int, ...], pulse: int
    ) -> None:
        self.batches = [unpacked(book, cells[volley_key(scene, born)]) for born in pulses]
        self.fates: list[Fate] = [cells.get(fate_key(scene, born), UNTOUCHED) for born in pulses]
        counts = [batch.table.shape[1] for batch in self.batches]
        gone = total = 0
        for fate, count in zip(self.fates, counts, strict=True):
            gone |= int(fate.gone, 16) << total
            total += count
        bits = np.frombuffer(gone.to_bytes(total // 8 + 1, "little"), np.uint8)
        table = np.concatenate([batch.table for batch in self.batches], axis=1)
        batches = np.repeat(np.arange(len(pulses)), counts)
        ages = (pulse - np.array(pulses))[batches]
        is_there = np.unpackbits(bits, count=total, bitorder="little") == 0
        live = np.flatnonzero(is_there & (ages < table[Column.LIFE]))

        self.table = table.take(live, axis=1)
        self.batch: Ints = batches[live]
        self.age: Ints = ages[live]
        self._courses = np.concatenate([batch.courses for batch in self.batches], axis=1)
        starts = np.cumsum([0, *(batch.courses.shape[1] for batch in self.batches)])
        self._starts = starts[self.batch] + self.table[Column.COURSE]
        self._origins = self.table[Column.X : Column.DX].astype(np.int64) << 16

    def __len__(self) -> int:
        return len(self.age)

    def places(self, age: Ints, which: Ints | slice = _ALL) -> Ints:
        """The x and y of each, or of some, after so many steps."""
        steered = np.minimum(age, self.table[Column.STEERS, which])
        beyond = (age - steered) * self.table[Column.DX : Column.STEERS, which]
        along = self._courses.take(self._starts[which] + steered, axis=1)
        places: Ints = self._origins[:, which] + along + beyond
        return places
