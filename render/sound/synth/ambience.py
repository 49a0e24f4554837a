"""Stereo loops. Each is made on a circle, so it has no seam. Their lengths differ, so that the
mix of them seldom repeats."""

from collections.abc import Callable, Mapping

import numpy as np

from render.sound.synth.signals import (
    GLASS,
    METAL,
    RATE,
    WOOD,
    Dice,
    Samples,
    add_round,
    count,
    dying,
    filtered,
    levelled,
    mixed,
    noise,
    reverberant_loop,
    struck,
    sung,
    swelling,
)


def _silence(seconds: float) -> Samples:
    return np.zeros((count(seconds), 2), np.float32)


def _wash(
    dice: Dice, seconds: float, low: float, high: float, surges: int = 0, depth: float = 0
) -> Samples:
    """Noise that rises and falls about `surges` times."""
    turn = np.linspace(0, 2 * np.pi, count(seconds), endpoint=False, dtype=np.float32)
    swell = sum(np.sin(turn * (surges + n) + dice.uniform(0, 6)) for n in (-1, 0, 2)) / 3
    sides = [noise(dice, seconds, low, high) * np.exp(depth * swell) for _ in range(2)]
    return np.stack(sides, axis=1).astype(np.float32)


def _strew(dice: Dice, loop: Samples, many: int, level: float, make: Callable[[], Samples]) -> None:
    takes = [make() for _ in range(min(many, 24))]
    for n in range(many):
        at = (n + dice.random()) / many * len(loop) / RATE
        loudness = level * dice.uniform(0.45, 1) ** 2
        add_round(loop, at, takes[dice.integers(len(takes))], loudness, dice.uniform(-0.8, 0.8))


def _drip(dice: Dice, low: float, high: float) -> Samples:
    pitch = dice.uniform(low, high)
    return dying(sung([pitch, pitch * 1.6], dice.uniform(0.02, 0.06)))


def _wind(dice: Dice) -> Samples:
    whistle = _wash(dice, 20, 620, 700, 4, 1.8) * 0.2
    loop = _wash(dice, 20, 70, 380, 3, 1)
    loop += whistle + _wash(dice, 20, 1200, 3000, 3, 1.3) * 0.08
    return loop


def _rain(dice: Dice) -> Samples:
    loop = _wash(dice, 12, 800, 4200, 2, 0.2) + _wash(dice, 12, 120, 700) * 0.6
    _strew(dice, loop, 360, 1.3, lambda: _drip(dice, 1200, 3400))
    return loop


def _muffled(make: Callable[[Dice], Samples]) -> Callable[[Dice], Samples]:
    return lambda dice: np.stack([filtered(side, 50, 520) for side in make(dice).T], axis=1)


def _birds(dice: Dice) -> Samples:
    def song() -> Samples:
        pitch, length = dice.uniform(2000, 3600), dice.uniform(0.05, 0.16)
        shape, drift = dice.uniform(0.8, 1.25, 3), dice.uniform(0.96, 1.03)
        notes = (
            (n * length * 1.5, 1, swelling(sung(list(shape * pitch * drift**n), length), 0.3))
            for n in range(int(dice.uniform(0.35, 0.9) / length / 1.5) + 1)
        )
        return mixed(*notes)

    loop = _silence(32)
    _strew(dice, loop, 21, 1, song)
    return reverberant_loop(dice, loop, 1, 0.5)


def _crickets(dice: Dice) -> Samples:
    loop = _silence(15)
    for pitch, chirps, pan in ((3900, 24, -0.7), (4300, 31, 0.6), (3500, 17, 0.1)):
        pulse = swelling(sung([pitch, pitch * 0.98], 0.022))
        chirp = mixed(*((n * 0.034, 1 - 0.15 * n, pulse) for n in range(4)))
        for n in range(chirps):
            level = 0.55 + 0.45 * np.sin(2 * np.pi * n / chirps + pan * 4)
            add_round(loop, (n + dice.uniform(0, 0.1)) * 15 / chirps, chirp, level, pan)
    return reverberant_loop(dice, loop, 0.6, 0.5)


def _fire(dice: Dice) -> Samples:
    loop = _wash(dice, 10, 50, 260, 9, 0.5) + _wash(dice, 10, 1500, 5000, 14, 0.8) * 0.06
    _strew(dice, loop, 110, 3.5, lambda: dying(noise(dice, dice.uniform(0.008, 0.03), 800, 4500)))
    return loop


def _water(dice: Dice) -> Samples:
    loop = _wash(dice, 18, 160, 900, 5, 1.3) + _wash(dice, 18, 900, 3200, 5, 1.5) * 0.25
    _strew(dice, loop, 130, 0.7, lambda: _drip(dice, 350, 1100))
    return loop


def _crowd(dice: Dice) -> Samples:
    def phrase() -> Samples:
        pitch, throat = dice.uniform(100, 220), [(n, 1 / n, 1) for n in range(1, 10)]
        syllables = []
        for n in range(dice.integers(3, 8)):
            voice = sung(list(pitch * dice.uniform(0.85, 1.15, 2) * 0.98**n), 0.2, throat)
            vowel = dice.uniform(350, 850)
            syllables.append((n * 0.17, 1, swelling(filtered(voice, vowel, vowel * 1.3), 0.3)))
        return mixed(*syllables)

    loop = _wash(dice, 24, 150, 600, 6, 0.3) * 0.08
    _strew(dice, loop, 100, 1, phrase)
    _strew(dice, loop, 9, 0.2, lambda: struck(dice.uniform(1600, 2600), 0.05, METAL))
    return reverberant_loop(dice, loop, 0.8, 1)


def _clocks(dice: Dice) -> Samples:
    loop = _silence(8)
    for pitch, ticks, level, pan in ((760, 8, 1, -0.3), (1500, 12, 0.3, 0.6)):
        for n in range(ticks):
            tick = struck(pitch * (1 if n % 2 else 0.8), 0.012, WOOD, 0.001)
            add_round(loop, (n + 0.2) * 8 / ticks, tick, level, pan)
    return reverberant_loop(dice, loop, 0.5, 0.4)


def _rewind(dice: Dice) -> Samples:
    """A music box and its escapement, backwards."""
    loop = _wash(dice, 4, 300, 1100, 6, 0.5) * 0.12
    for n, pitch in enumerate((523, 659, 784, 1047, 587, 784, 880, 1175)):
        add_round(loop, n / 2, struck(pitch, 0.22, GLASS, 0.03)[::-1], 0.6, 0.5 - n % 2)
    for n in range(40):
        add_round(loop, n / 10, struck(1100 + n % 2 * 250, 0.008, WOOD)[::-1], 0.25, 0)
    return reverberant_loop(dice, loop, 0.8, 0.5)


LOOPS: Mapping[str, tuple[float, Callable[[Dice], Samples]]] = {
    "wind": (0.034, _wind),
    "rain": (0.027, _rain),
    "wind-indoors": (0.014, _muffled(_wind)),
    "rain-indoors": (0.016, _muffled(_rain)),
    "birds": (0.012, _birds),
    "crickets": (0.007, _crickets),
    "fire": (0.03, _fire),
    "water": (0.03, _water),
    "crowd": (0.022, _crowd),
    "clocks": (0.006, _clocks),
    "rewind": (0.025, _rewind),
}
"""The root mean square and the recipe of each."""


def ambience(name: str, dice: Dice) -> Samples:
    loudness, recipe = LOOPS[name]
    loop = recipe(dice)
    return levelled(loop - loop.mean(axis=0), 0.3, loudness)
