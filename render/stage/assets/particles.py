"""An emitter, worked out in advance: when each particle is born, and how it then changes.

The births repeat after a whole number of cycles, so any moment can be drawn from the time alone.
"""

import math
from typing import NamedTuple

import numpy as np

from domain.space.effects import MAX_SECONDS, Emitter, Keys, Timed
from render.stage.paint import Floats
from render.stage.solids import unit

AGES = 32
"""Samples over a particle's life. particle.vert has the same number."""

_LEAST_PERIOD = 6
_MOST_BIRTHS = 8000
_STEPS = 1024


class Swarm(NamedTuple):
    period: float
    born: Floats
    life: Floats
    position: Floats
    """From the emitter, which was then at `origin`."""
    origin: Floats
    velocity: Floats
    size: Floats
    turning: Floats
    """The first angle, the way that it spins, and the swirl, in radians."""
    first_texture: Floats
    ages: Floats
    """By age, three rows: the tint; growth and turn; and travel, fall and the speed of each."""

    def reach(self) -> float:
        """From the effect's middle, to the farthest that any particle gets."""
        travel, fall = np.abs(self.ages[:, 2, :2]).max(axis=0)
        flight = np.abs(self.velocity).sum(axis=1) * travel * self.life + fall * self.life**2
        start = np.linalg.norm(self.position, axis=1) + np.linalg.norm(self.origin, axis=1)
        size = np.abs(self.size).sum(axis=1) * np.abs(self.ages[:, 1, :2]).max()
        return float((start + flight + size).max(initial=0))


def sampled(keys: Keys, times: Floats | float) -> Floats:
    """A row of values for each time."""
    at, *columns = zip(*keys, strict=True)
    return np.stack([np.interp(times, at, column) for column in columns], axis=-1)


def into_cycle(part: Timed, seconds: float) -> float | None:
    """None before it starts and after it ends."""
    gone = seconds - part.start
    running = gone >= 0 and (not part.cycles or gone < part.cycles * part.cycle)
    return gone % part.cycle if running else None


def clock(emitter: Emitter, period: float, seconds: float) -> float:
    """The emitter's own time, kept small enough for a shader."""
    gone = seconds - emitter.start
    if emitter.cycles:
        return min(gone, emitter.cycles * emitter.cycle + period)
    return gone if gone < period else period + gone % period


def swarm_of(emitter: Emitter, seed: int) -> Swarm:
    longest = min(max(life for _, life in emitter.life), MAX_SECONDS)
    cycles = math.ceil(max(2 * longest, _LEAST_PERIOD) / emitter.cycle)
    period, born = cycles * emitter.cycle, _births(emitter, cycles)
    life = sampled(emitter.life, born % emitter.cycle)[:, 0].clip(0, MAX_SECONDS)
    kept = _within_limit(born, life, period, emitter.most)
    born, life, rng = born[kept], life[kept], np.random.default_rng(seed)
    count, phase = len(born), born % emitter.cycle
    spot: Floats
    if emitter.shape == "box":
        spot = rng.uniform(-1, 1, (count, 3))
    else:
        spot = unit(rng.normal(size=(count, 3)) * (1, 1, emitter.shape == "sphere"))
        spot *= 1 if emitter.from_edge else rng.random((count, 1))
    position = spot * sampled(emitter.extent, phase)
    way = sampled(emitter.direction, phase) + emitter.outward * unit(position)
    way += rng.uniform(-1, 1, (count, 3)) * emitter.spread
    angle = emitter.angles[0] + rng.random(count) * (emitter.angles[1] - emitter.angles[0])
    hand = rng.choice((1, -1), count) if emitter.either_way else np.ones(count)
    swirl = sampled(emitter.swirl, phase)[:, 0]
    return Swarm(
        period,
        born,
        life,
        position,
        sampled(emitter.path, phase),
        way * sampled(emitter.speed, phase),
        sampled(emitter.size, phase),
        np.column_stack([np.radians(angle), hand, np.radians(swirl)]),
        rng.integers(1 << 16, size=count) * float(emitter.shuffle),
        _ages(emitter, float(life.mean()) if count else 0),
    )


def _births(emitter: Emitter, cycles: int) -> Floats:
    times = np.linspace(0, emitter.cycle, _STEPS + 1)
    rate = sampled(emitter.rate, (times[1:] + times[:-1]) / 2)[:, 0].clip(0)
    so_far = np.concatenate([[0], np.cumsum(rate)]) * emitter.cycle / _STEPS
    count = min(round(so_far[-1] * cycles), _MOST_BIRTHS)
    cycle, share = np.divmod((np.arange(count) + 0.5) * cycles / max(count, 1), 1)
    born: Floats = cycle * emitter.cycle + np.interp(share * so_far[-1], so_far, times)
    return born


def _within_limit(born: Floats, life: Floats, period: float, most: int) -> list[int]:
    """A particle is born only if there is room for it all through its life."""
    steps, kept = 8 * _STEPS, []
    alive = np.zeros(steps, int)
    firsts, lasts = (np.ceil(x * steps / period).astype(int).tolist() for x in (born, born + life))
    for index, (first, last) in enumerate(zip(firsts, lasts, strict=True)):
        now, wrapped = alive[first:last], alive[: max(last - steps, 0)]
        if life[index] > 0 and max(now.max(initial=0), wrapped.max(initial=0)) < most:
            now += 1
            wrapped += 1
            kept.append(index)
    return kept


def _ages(emitter: Emitter, life: float) -> Floats:
    """A particle's own life multiplies the turn and the travel once, and the fall twice."""
    ages = np.linspace(0, 1, (AGES - 1) * 8 + 1)
    step = ages[1]

    def total(values: Floats) -> Floats:
        return np.concatenate([[0], np.cumsum(values[1:] + values[:-1]) * step / 2])

    drag, gravity, spin = (
        sampled(keys, ages)[:, 0] for keys in (emitter.drag, emitter.gravity, emitter.spin)
    )
    speed = np.exp(-total(drag * life).clip(-10, None))
    falling = [0.0]
    for pull, kept in zip(gravity[1:], np.exp(-(drag[1:] * life * step).clip(-0.04)), strict=True):
        falling.append((falling[-1] + pull * step) * kept)
    growth, turn = sampled(emitter.growth, ages), total(np.radians(spin))
    motion = total(speed), total(np.array(falling)), speed, falling
    table = np.column_stack([sampled(emitter.tint, ages), growth, turn, 0 * turn, *motion])
    return table[::8].reshape(AGES, 3, 4)
