"""Oscillators, noise, envelopes and a reverberation: what every sound is made of."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 32_000
Samples = NDArray[np.float32]
Dice = np.random.Generator
Partials = Sequence[tuple[float, float, float]]
"""For each, its multiple of the pitch, its level, and how many times faster it dies away."""

SINE: Partials = ((1, 1, 1),)
TINE: Partials = ((1, 1, 1), (2, 0.12, 2), (4, 0.06, 4), (6.27, 0.12, 9))
GLASS: Partials = ((1, 1, 1), (2, 0.25, 1.6), (3, 0.07, 2.5), (4, 0.1, 4))
BELL: Partials = (
    (0.5, 0.45, 0.7), (1, 1, 1), (1.004, 0.3, 1), (1.2, 0.35, 1.5), (1.5, 0.2, 1.9),
    (2, 0.5, 2.2), (2.66, 0.18, 3.5), (3.01, 0.14, 4), (4.07, 0.08, 6),
)  # fmt: skip
WOOD: Partials = ((1, 1, 1), (1.58, 0.5, 1.5), (2.71, 0.3, 2.4), (4.1, 0.12, 4))
METAL: Partials = ((1, 1, 1), (1.47, 0.7, 1.3), (2.09, 0.55, 1.7), (2.56, 0.4, 2), (3.9, 0.2, 3))
STRING: Partials = tuple((n, n**-1.35 * (1 if n % 5 else 0.2), n**0.7) for n in range(1, 10))
REED: Partials = ((1, 1, 1), (1.003, 0.5, 1), (2, 0.3, 1), (2.995, 0.16, 1), (4, 0.05, 1))

_HIGHEST = 0.42 * RATE
_SILENT_AFTER = 5
"""Time constants."""


def count(seconds: float) -> int:
    return max(round(seconds * RATE), 2)


def times(seconds: float) -> Samples:
    return np.arange(count(seconds), dtype=np.float32) / np.float32(RATE)


def hertz(note: float) -> float:
    """Of a MIDI note."""
    return float(440 * 2 ** ((note - 69) / 12))


def eased(samples: Samples, attack: float = 0.002, release: float = 0.01) -> Samples:
    """Both ends brought to zero, so that neither clicks."""
    out = samples.astype(np.float32)
    for view, seconds in ((out.T, attack), (out[::-1].T, release)):
        length = min(count(seconds), len(out))
        view[..., :length] *= np.sin(np.linspace(0, np.pi / 2, length, dtype=np.float32)) ** 2
    return out


def struck(pitch: float, decay: float, partials: Partials = SINE, attack: float = 0.002) -> Samples:
    """`decay` is the seconds in which it falls to 1/e."""
    out = np.zeros(count(decay * _SILENT_AFTER + attack), np.float32)
    clock = times(len(out) / RATE)
    for multiple, level, haste in partials:
        if pitch * multiple < _HIGHEST:
            part = clock[: int(len(out) * 1.6 / haste)]
            wave = np.sin(part * np.float32(2 * np.pi * pitch * multiple))
            out[: len(part)] += wave * np.exp(part * np.float32(-haste / decay)) * level
    return eased(out, attack, decay)


def sung(pitches: Sequence[float], seconds: float, partials: Partials = SINE) -> Samples:
    """A steady level, gliding through evenly spaced pitches."""
    length = count(seconds)
    knots = np.linspace(0, length, len(pitches))
    turns = np.cumsum(np.exp(np.interp(np.arange(length), knots, np.log(pitches)))) / RATE
    out = np.zeros(length, np.float32)
    for multiple, level, _ in partials:
        if max(pitches) * multiple < _HIGHEST:
            out += np.sin((turns * multiple % 1 * 2 * np.pi).astype(np.float32)) * level
    return out


def filtered(samples: Samples, low: float, high: float) -> Samples:
    """With gentle slopes. The ends wrap round, so a loop stays one."""
    pitch = np.fft.rfftfreq(len(samples), 1 / RATE).astype(np.float32) + 1e-3
    gain = 1 / np.sqrt((1 + (low / pitch) ** 4) * (1 + (pitch / high) ** 6))
    gain[0] = 0
    return np.fft.irfft(np.fft.rfft(samples) * gain, len(samples)).astype(np.float32)


def noise(dice: Dice, seconds: float, low: float, high: float) -> Samples:
    """It loops, and is about as loud as a sine of level 1/2."""
    band: Samples = filtered(dice.standard_normal(count(seconds), np.float32), low, high)
    band *= 0.35 / band.std()
    return band


def dying(samples: Samples, attack: float = 0.002) -> Samples:
    fall = np.exp(np.linspace(0, -_SILENT_AFTER, len(samples), dtype=np.float32))
    return eased(samples * fall, attack)


def swelling(samples: Samples, crest: float = 0.5) -> Samples:
    """`crest` is the share of the way at which it is loudest."""
    seconds = len(samples) / RATE
    return eased(samples, seconds * crest, seconds * (1 - crest))


def trembling(samples: Samples, rate: float, depth: float = 0.5) -> Samples:
    beat = np.sin(times(len(samples) / RATE) * np.float32(np.pi * rate)) ** 2
    return np.asarray(samples * (1 - depth * beat), np.float32)


def mixed(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is its start in seconds, its level and its samples."""
    out = np.zeros(max(round(at * RATE) + len(part) for at, _, part in parts), np.float32)
    for at, level, part in parts:
        start = round(at * RATE)
        out[start : start + len(part)] += part * level
    return out


def add_round(loop: Samples, at: float, part: Samples, level: float, pan: float) -> None:
    """Into a stereo loop. What runs past its end comes in at its start."""
    start, (left, right) = round(at * RATE) % len(loop), panned(level, pan)
    while len(part):
        head, part = part[: len(loop) - start], part[len(loop) - start :]
        loop[start : start + len(head), 0] += head * left
        loop[start : start + len(head), 1] += head * right
        start = 0


def panned(level: float, pan: float) -> tuple[float, float]:
    """The levels left and right, of equal power from -1 to 1."""
    angle = (pan + 1) * np.pi / 4
    return level * float(np.cos(angle)), level * float(np.sin(angle))


def reverberant(dice: Dice, samples: Samples, seconds: float, wet: float) -> Samples:
    """Longer by `seconds`."""
    room = dying(noise(dice, seconds, 180, 3200), 0.03)
    room *= wet / np.sqrt(np.sum(room**2))
    room[0] = 1
    length = len(samples) + len(room)
    size = 1 << length.bit_length()
    size = size * 3 // 4 if size * 3 // 4 >= length else size
    spectrum = np.fft.rfft(samples, size) * np.fft.rfft(room, size)
    return np.fft.irfft(spectrum, size)[:length].astype(np.float32)


def reverberant_loop(dice: Dice, loop: Samples, seconds: float, wet: float) -> Samples:
    out = np.empty_like(loop)
    for side in range(2):
        whole = reverberant(dice, loop[:, side], min(seconds, len(loop) / RATE), wet)
        whole[: len(whole) - len(loop)] += whole[len(loop) :]
        out[:, side] = whole[: len(loop)]
    return out


def levelled(samples: Samples, peak: float, loudness: float = 1) -> Samples:
    """As loud as it can be with neither its peak nor its root mean square above these."""
    most, mean = float(np.abs(samples).max()), float(np.sqrt(np.mean(samples**2)))
    return samples * np.float32(min(peak / most, loudness / mean))


def pcm(samples: Samples) -> memoryview:
    """Not bytes, whose copying would hold up every other thread."""
    return (samples * 32767).astype("<i2", order="C").data
