"""From notes to a stereo loop."""

from functools import cache

import numpy as np

from render.sound.synth import signals
from render.sound.synth.composer import MINOR, SECTION_BARS, STYLES, Style, compose
from render.sound.synth.signals import Dice, Samples, dying, eased, hertz, struck, sung

LONGEST_PIECE_MS = 120_000
"""A longer one is played as a loop."""

_LOUDNESS = 0.06
_RING_SECONDS = 2.5
_PANS = {"lead": 0.12, "second": -0.35, "octave": 0.5, "backing": -0.3, "t": 0.55, "o": -0.55}
_PLUCKED = {
    "box": (0.55, signals.TINE, 0.002),
    "glass": (0.7, signals.GLASS, 0.006),
    "harp": (0.5, signals.STRING[:4], 0.005),
    "lute": (0.33, signals.STRING, 0.003),
    "chimes": (0.6, ((0.5, 0.4, 1), *signals.GLASS, (5.4, 0.15, 5)), 0.002),
    "bass": (0.6, signals.STRING[:3], 0.012),
}


def _sounded(instrument: str, pitch: int, seconds: float) -> Samples:
    if instrument in _PLUCKED:
        decay, partials, attack = _PLUCKED[instrument]
        return struck(hertz(pitch), min(decay, 0.12 + seconds * 0.5), partials, attack)
    if instrument == "pad":
        return eased(sung([hertz(pitch)] * 2, seconds + 0.4, signals.REED), 0.5, 0.7)
    if instrument == "flute":
        turns = np.arange(int(seconds * 20) + 2)
        wavering = hertz(pitch) * (
            1 + 0.005 * np.sin(turns * np.pi / 2) * np.minimum(turns / 12, 1)
        )
        breath = ((1, 0.5, 1), (2, 0.09, 1), (3, 0.04, 1))
        return eased(sung(list(wavering), seconds + 0.06, breath), 0.06, 0.1 + seconds / 3)
    if instrument == "d":
        return dying(sung([130, 68, 55, 50], 0.3, signals.WOOD[:2]))
    return struck(1500 if instrument == "t" else 950, 0.011, signals.WOOD, 0.001)


def music(name: str, seed: str, dice: Dice, ms: int = 0) -> Samples:
    """With `ms`, it is a piece that has ended by then."""
    style, bars = STYLES[name], None
    if name in ("story", "bard"):
        style = _varied(style, dice)
    if 0 < ms <= LONGEST_PIECE_MS:
        seconds = ms / 1000
        playing = seconds - min(_RING_SECONDS, seconds / 4)
        bars = 4 * max(round(playing * style.tempo / 60 / style.beats / 4), 1)
        beat = playing / (bars * style.beats)
    else:
        beat = 60 / style.tempo
        seconds = len(style.form) * SECTION_BARS * style.beats * beat
    players = {"lead": style.lead, "second": "glass", "octave": "box", "backing": style.backing}
    loop, sounded = np.zeros((signals.count(seconds), 2), np.float32), cache(_sounded)
    for note in compose(style, seed, bars):
        samples = sounded(players.get(note.part, note.part), note.pitch, note.beats * beat)
        at = note.beat * beat + dice.uniform(0.005, 0.015)
        signals.add_round(loop, at, samples, note.level, _PANS.get(note.part, 0))
    loop = signals.reverberant_loop(dice, loop, 1.8, 0.35)
    return signals.levelled(eased(loop, 0.004, 0.5) if bars else loop, 0.4, _LOUDNESS)


def _varied(style: Style, dice: Dice) -> Style:
    return style._replace(
        tonic=style.tonic + int(dice.integers(-3, 3)),
        scale=MINOR if dice.random() < 0.35 else style.scale,
        tempo=style.tempo * dice.uniform(0.9, 1.15),
    )
