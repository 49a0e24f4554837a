"""Where each missile is between two pulses, and what it looks like."""

from functools import lru_cache
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from domain.clock.cells import TIME
from domain.combat.roster import Target, targets
from domain.content import Content
from domain.draft import Draft
from domain.missiles.births import RECORD_CHARACTERS
from domain.missiles.cells import AIRSPACE, FLASH_PULSES, PULSE_MS, Shot, Volley
from domain.missiles.definitions import Look, Spellbook
from domain.missiles.numbers import numbers_of
from domain.missiles.swarm import Batch, Column, Ints, Swarm, records
from domain.shapes import Tile
from domain.space.cells import PLAYER, UNIT
from domain.world import World
from render.missiles.frame import ROW, Flight, Flock
from render.recall import recalled

_Floats = NDArray[np.floating]

LOOKS: tuple[str, ...] = (*get_args(Look), "strike", "blast")
_COLOURS = {
    "physical": "#e8dcc0",
    "fire": "#ff7a22",
    "burn": "#ff6a1a",
    "cold": "#58b4ff",
    "lightning": "#b9a8ff",
    "magic": "#ffd98a",
    "poison": "#7ee62e",
}
_TRAIL_PULSES = 2.5
"""Between the places that a trail passes through."""
_STRIKE_PULSES = 8
_LOOK, _RADIUS, _SIDE = 0, 1, 6


class _Aloft(NamedTuple):
    """What stays the same from one pulse until the next."""

    swarm: Swarm
    style: _Floats
    """Of each missile."""
    seeds: _Floats
    flashes: _Floats
    """As they are at the pulse."""
    flash_looks: Ints


@recalled
def _aloft(content: Content, world: World, scene: str, anchor: Tile) -> _Aloft | None:
    airspace, book = world[AIRSPACE], content.spellbook
    if not (pulses := dict(airspace.volleys).get(scene)):
        return None
    swarm = Swarm(book, world, scene, pulses, airspace.pulse)
    firsts = np.cumsum([0, *(len(batch.volley.shots) for batch in swarm.batches)])
    styles = np.concatenate([_styles(book, batch.volley) for batch in swarm.batches], axis=1)
    style = styles.take(firsts[swarm.batch] + swarm.table[Column.SHOT], axis=1)
    seeds = _seeds(np.array(pulses)[swarm.batch], swarm.table[Column.NUMBER])
    ages = [airspace.pulse - born for born in pulses]
    return _Aloft(swarm, style, seeds, *_flashes(swarm.batches, ages, firsts, styles, anchor))


def flight(content: Content, world: World, scene: str) -> Flight | None:
    anchor, part = world[PLAYER].tile, world[TIME].ms % PULSE_MS / PULSE_MS
    aloft = _aloft(content, world, scene, anchor) if AIRSPACE in world else None
    if aloft is None:
        return None
    swarm, style, seeds, flashes, flash_looks = aloft
    rows = _flying(swarm, style, part, anchor, seeds)
    if len(heads := np.flatnonzero(style[_LOOK] == LOOKS.index("serpent"))):
        _face_prey(targets(Draft(content, world), scene), anchor, rows, style, heads)
    flashes = flashes.copy()
    flashes[8] += part
    every = np.concatenate([rows, flashes], axis=1, dtype=np.float32).T.copy()
    looks = np.concatenate([style[_LOOK], flash_looks]).astype(np.int64)
    present = np.flatnonzero(np.bincount(looks)).tolist()
    flocks = (
        Flock(LOOKS[look], every.compress(looks == look, axis=0).tobytes()) for look in present
    )
    return Flight(anchor, tuple(flocks))


@lru_cache(maxsize=2**10)
def _styles(book: Spellbook, volley: Volley) -> _Floats:
    return np.array([_style(book, shot) for shot in volley.shots]).T


@lru_cache(maxsize=2**12)
def _style(book: Spellbook, shot: Shot) -> tuple[float, ...]:
    """Its look, radius, linear colour and beat, and whether it is the player's."""
    numbers = numbers_of(book, shot)
    row, element = numbers.row, numbers.damage.element
    element = book.spells[shot.spell].element if element == "physical" else element
    colour = bytes.fromhex((row.colour or _COLOURS[element])[1:])
    radius = numbers.blast if row.ending == "impact" else numbers.radius or row.size / 2
    beat = {"hail": row.arming or numbers.life / 3, "serpent": numbers.every}.get(
        row.look, row.cycle
    )
    rgb = ((byte / 255) ** 2.2 for byte in colour)
    return LOOKS.index(row.look), radius, *rgb, beat, shot.side == "player"


def _flying(swarm: Swarm, style: _Floats, part: float, anchor: Tile, seeds: _Floats) -> _Floats:
    origin = np.array(anchor)[:, None] * UNIT

    def between(age: _Floats, which: Ints | slice) -> tuple[_Floats, _Floats]:
        """The places at an age that need not be whole, and the steps being taken there."""
        whole = age.astype(np.int64)
        start = swarm.places(whole, which)
        step = (swarm.places(whole + 1, which) - start) / UNIT
        return (start - origin) / UNIT + step * (age - whole), step

    age, rows = swarm.age + part, np.empty((len(ROW), len(swarm)))
    rows[0:2], step = between(age, slice(None))
    steers = swarm.table[Column.STEERS]
    bent = np.flatnonzero((steers > 0) & (age < steers + 2 * _TRAIL_PULSES))
    for n in (1, 2):
        back = np.minimum(age, n * _TRAIL_PULSES)
        rows[2 * n : 2 * n + 2] = rows[0:2] - step * back
        rows[2 * n : 2 * n + 2, bent] = between((age - back)[bent], bent)[0]
    speed = np.sqrt(step[0] ** 2 + step[1] ** 2)
    rows[6:8] = step / np.maximum(speed, 1e-9)
    rows[6] += speed == 0
    rows[8], rows[9] = age, swarm.table[Column.LIFE]
    rows[10] = seeds
    rows[11:] = style[_RADIUS:_SIDE]
    return rows


def _seeds(born: Ints, numbers: NDArray[np.integer]) -> _Floats:
    return (born * 40503 + numbers.astype(np.int64) * 25717) % 2**16 / 2**16


def _face_prey(
    found: list[Target], anchor: Tile, rows: _Floats, style: _Floats, heads: NDArray[np.intp]
) -> None:
    """A turret watches the nearest enemy in its range, or else looks about."""
    sweep = rows[10, heads] * 40 + np.sin(rows[8, heads] / 17 + rows[10, heads] * 9)
    rows[6:8, heads] = np.cos(sweep), np.sin(sweep)
    if found:
        x, y, friendly = np.array([(t.x, t.y, t.side == "player") for t in found]).T
        ways = (
            np.array([x / UNIT - anchor[0], y / UNIT - anchor[1]])[:, None] - rows[:2, heads, None]
        )
        gaps = np.where(friendly == style[_SIDE, heads, None], np.inf, np.hypot(*ways))
        nearest, each = gaps.argmin(axis=1), np.arange(len(heads))
        gap = gaps[each, nearest]
        sees = (gap > 0) & (gap < rows[11, heads])
        rows[6:8, heads[sees]] = ways[:, each, nearest][:, sees] / gap[sees]


def _flashes(
    batches: list[Batch],
    ages: list[int],
    firsts: Ints,
    styles: _Floats,
    anchor: Tile,
) -> tuple[_Floats, Ints]:
    recent = [n for n, age in enumerate(ages) if age < FLASH_PULSES]
    parts = [batches[n].volley.flashes for n in recent]
    counts = [len(part) // RECORD_CHARACTERS for part in parts]
    if not sum(counts):
        return np.zeros((len(ROW), 0)), np.zeros(0, np.int64)
    found, age = records("".join(parts)), np.repeat([ages[n] for n in recent], counts)
    shots = np.repeat(firsts[recent], counts) + found["shot"]
    shown = np.flatnonzero((found["extra"] != 0) | (age < _STRIKE_PULSES))
    found, age, shots = found.take(shown), age[shown], shots[shown]
    is_ending, rows = found["extra"] != 0, np.zeros((len(ROW), len(found)))
    rows[0] = rows[2] = rows[4] = found["x"] - float(anchor[0]) + found["a"] / 256
    rows[1] = rows[3] = rows[5] = found["y"] - float(anchor[1]) + found["b"] / 256
    rows[6], rows[8], rows[9] = 1, age, np.where(is_ending, FLASH_PULSES, _STRIKE_PULSES)
    rows[10] = _seeds(found["x"].astype(np.int64) + found["a"], found["y"] + found["b"])
    rows[11:] = styles[_RADIUS:_SIDE].take(shots, axis=1)
    return rows, LOOKS.index("strike") + is_ending
