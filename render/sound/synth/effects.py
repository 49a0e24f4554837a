"""Sounds that are heard once. Each recipe throws dice, so no two takes are alike."""

# ruff: noqa: E501

from collections.abc import Callable, Mapping

import numpy as np

from render.sound.synth.signals import (
    BELL,
    GLASS,
    METAL,
    REED,
    STRING,
    TINE,
    WOOD,
    Dice,
    Partials,
    Samples,
    dying,
    eased,
    filtered,
    hertz,
    levelled,
    mixed,
    noise,
    reverberant,
    struck,
    sung,
    swelling,
    trembling,
)

Recipe = Callable[[Dice], Samples]


def _near(dice: Dice, value: float) -> float:
    return value * dice.uniform(0.9, 1.1)


def _puff(seconds: float, low: float, high: float, attack: float = 0.003) -> Recipe:
    return lambda dice: dying(noise(dice, seconds, _near(dice, low), _near(dice, high)), attack)


def _knock(pitch: float, decay: float, partials: Partials = WOOD) -> Recipe:
    return lambda dice: struck(_near(dice, pitch), _near(dice, decay), partials, 0.001)


def _thud(pitch: float, seconds: float = 0.2) -> Recipe:
    return lambda dice: dying(sung([_near(dice, pitch) * 1.8, pitch, pitch * 0.7], seconds))


def _whoosh(seconds: float, pitch: float, rise: float = 2) -> Recipe:
    def make(dice: Dice) -> Samples:
        first = _near(dice, pitch)
        early = swelling(noise(dice, seconds, first, first * 1.8), 0.3)
        late = swelling(noise(dice, seconds, first * rise, first * rise * 1.8), 0.55)
        return mixed((0, 1, early), (0, 0.6, late))

    return make


def _scatter(grain: Recipe, grains: int, seconds: float) -> Recipe:
    """Thick at first, and thinning out."""

    def make(dice: Dice) -> Samples:
        shares = [0.0, *dice.random(grains - 1) ** 1.5]
        return mixed(*((at * seconds, dice.uniform(0.4, 1) - at / 3, grain(dice)) for at in shares))

    return make


def _tune(notes: str, gap: float, decay: float, partials: Partials = TINE) -> Recipe:
    """MIDI notes. Those joined by + sound together."""

    def make(dice: Dice) -> Samples:
        parts = (
            (beat * gap, dice.uniform(0.8, 1), struck(hertz(int(note)), decay, partials))
            for beat, chord in enumerate(notes.split())
            for note in chord.split("+")
        )
        return reverberant(dice, mixed(*parts), min(decay * 3, 1.5), 0.3)

    return make


def _cry(pitches: tuple[float, ...], seconds: float, rasp: float, mouth: float) -> Recipe:
    def make(dice: Dice) -> Samples:
        shift = _near(dice, 1)
        throat = [(n, 1 / n, 1) for n in range(1, 17)]
        voice = sung([pitch * shift for pitch in pitches], seconds, throat)
        voice = filtered(voice + noise(dice, seconds, 200, 2000) * 0.4, mouth / 4, mouth)
        return swelling(trembling(voice, _near(dice, rasp), 0.7), 0.2)

    return make


def _glide(pitches: tuple[float, ...], seconds: float, crest: float = 0.2) -> Recipe:
    def make(dice: Dice) -> Samples:
        shift = _near(dice, 1)
        return swelling(sung([pitch * shift for pitch in pitches], seconds, GLASS), crest)

    return make


def _all(*parts: Recipe | tuple[float, float, Recipe]) -> Recipe:
    """A part may come with its start in seconds and its level."""
    timed = [part if isinstance(part, tuple) else (0, 1, part) for part in parts]
    return lambda dice: mixed(*((at, level, make(dice)) for at, level, make in timed))


def _ratchet(teeth: int, gap: float, pitch: float) -> Recipe:
    return _all(*((n * gap, 1, _knock(pitch * 1.03**n, 0.008, METAL)) for n in range(teeth)))


def _step(pitch: float, weight: float, surface: Recipe) -> Recipe:
    """A heel, and then a toe."""
    return _all((0, weight, _thud(pitch, 0.09)), surface, (0.06, 0.4, surface))


_BUBBLE = _glide((500, 700, 1300), 0.05)
_SPLASH = _all(_puff(0.35, 500, 3500, 0.025), (0.03, 0.2, _scatter(_BUBBLE, 6, 0.25)))
_CLOTH = _scatter(_puff(0.09, 700, 3200, 0.02), 4, 0.14)
_LEAVES = _scatter(_puff(0.05, 1500, 5500, 0.008), 12, 0.22)
_GRIT = _scatter(_puff(0.018, 900, 4500), 9, 0.09)
_RUBBLE = _all(_thud(70, 0.4), (0, 0.45, _scatter(_knock(520, 0.018), 16, 0.55)))
_COINS = _scatter(_knock(2900, 0.05, METAL), 5, 0.18)
_ICE = _scatter(_knock(2600, 0.11, GLASS), 12, 0.5)
_FLAME = _all(_puff(0.7, 90, 900, 0.05), (0.05, 0.5, _scatter(_puff(0.01, 1200, 5000), 12, 0.5)))
_BLOW = _all(_thud(105), _puff(0.11, 300, 2400))
_CLANG = _all(_knock(620, 0.08, METAL), _puff(0.05, 800, 5000))
_LATCH = _ratchet(2, 0.06, 1300)
_TWANG = _all(_knock(170, 0.05, STRING), (0.02, 0.6, _whoosh(0.18, 1300)))
_CREAK = _cry((150, 190, 175, 240), 0.35, 34, 1300)

_VOICES: Mapping[str, Callable[[float, float], Recipe]] = {
    "clockwork": lambda pitch, length: _ratchet(int(7 * length), 0.045, 1500 * pitch),
    "beast": lambda pitch, length: _cry((130 * pitch, 170 * pitch, 95), 0.45 * length, 27, 1100),
    "croak": lambda pitch, length: _cry((85, 120 * pitch, 100 * pitch), 0.3 * length, 42, 700),
    "spirit": lambda pitch, length: _glide((700, 1100 * pitch, 850 * pitch**2), 0.5 * length),
    "giant": lambda pitch, length: _all(
        _cry((55, 75 * pitch, 48), 0.7 * length, 17, 600), (0, 0.3, _ratchet(5, 0.1, 420))
    ),
}
_DIRECTIONS = {"left": "72", "down": "74", "up": "76", "right": "79"}

EFFECTS: Mapping[str, tuple[float, Recipe]] = {
    "step-grass": (0.085, _step(85, 0.5, _puff(0.13, 900, 4200, 0.02))),
    "step-soil": (0.1, _step(80, 0.9, _puff(0.09, 250, 1700, 0.006))),
    "step-gravel": (0.1, _step(90, 0.5, _GRIT)),
    "step-sand": (0.08, _step(70, 0.3, _puff(0.19, 500, 2600, 0.035))),
    "step-stone": (0.1, _step(130, 0.5, _all(_puff(0.035, 700, 4000), (0, 0.3, _knock(880, 0.008))))),
    "step-wood": (0.12, _step(100, 0.6, _all(_knock(190, 0.028), (0, 0.4, _puff(0.03, 500, 2500))))),
    "step-carpet": (0.07, _step(80, 1, _puff(0.08, 120, 700, 0.01))),
    "step-snow": (0.1, _step(70, 0.4, _scatter(_puff(0.016, 500, 2400), 22, 0.16))),
    "step-water": (0.13, _SPLASH),
    "jump": (0.12, _all(_whoosh(0.2, 350), (0, 0.4, _CLOTH))),
    "land": (0.2, _all(_thud(75), (0, 0.5, _puff(0.14, 200, 1800)))),
    "click": (0.12, _knock(1150, 0.012)),
    "move": (0.06, _knock(1700, 0.007)),
    "open": (0.11, _all(_ratchet(3, 0.03, 1200), (0, 0.5, _whoosh(0.16, 900)))),
    "close": (0.1, _all(_whoosh(0.13, 1400, 0.5), (0.08, 0.8, _knock(620, 0.014)))),
    "refuse": (0.13, _tune("55 52", 0.09, 0.04, WOOD)),
    "door": (0.26, _all((0, 0.6, _LATCH), (0.08, 0.3, _CREAK), (0.45, 1, _knock(105, 0.06)))),
    "locked": (0.22, _all(_LATCH, (0.17, 0.8, _LATCH), (0.02, 0.8, _knock(140, 0.03)))),
    "greet": (0.13, _tune("67 72", 0.07, 0.09, GLASS)),
    "speak": (0.08, _scatter(_knock(520, 0.025, GLASS), 3, 0.16)),
    "choose": (0.11, _tune("76", 0, 0.06, GLASS)),
    "gain": (0.17, _all(_tune("79 84", 0.06, 0.09), (0, 0.5, _CLOTH))),
    "drop": (0.16, _all(_thud(120, 0.12), (0, 0.6, _CLOTH))),
    "wear": (0.16, _all(_CLOTH, (0.13, 0.3, _knock(1900, 0.025, METAL)))),
    "use": (0.14, _all(_scatter(_glide((260, 330, 560), 0.08), 3, 0.28), (0, 0.5, _CLOTH))),
    "trade": (0.17, _COINS),
    "dishes": (0.11, _scatter(_knock(1750, 0.04, METAL), 4, 0.35)),
    "earn": (0.22, _all((0, 0.4, _ratchet(5, 0.035, 1600)), (0.1, 1, _tune("79 84 88 91", 0.06, 0.2)))),
    "spend": (0.18, _all((0, 0.5, _ratchet(4, 0.07, 1000)), _tune("81 76 72", 0.09, 0.16))),
    "quest": (0.24, _tune("67 72 74 79", 0.13, 0.35)),
    "progress": (0.2, _tune("76 79+84", 0.12, 0.3)),
    "triumph": (0.3, _tune("60+72 76 79 65+81 83 60+67+76+84", 0.14, 0.5)),
    "failure": (0.2, _tune("67 63 55+60", 0.22, 0.35)),
    "clue": (0.2, _tune("81 88 86 93", 0.1, 0.35, GLASS)),
    "wake": (0.18, _tune("60 67 72 76", 0.2, 0.5, GLASS)),
    "warning": (0.22, _all(_thud(62, 0.22), (0.24, 0.7, _thud(55, 0.25)))),
    "fell": (0.3, _all(_knock(240, 0.035), _puff(0.06, 600, 4000))),
    "mine": (0.26, _all(_knock(1500, 0.035, METAL), _GRIT, _thud(140, 0.08))),
    "dig": (0.2, _all(_puff(0.25, 250, 2200, 0.03), (0.1, 0.5, _GRIT), _thud(80, 0.1))),
    "gather": (0.14, _LEAVES),
    "break": (0.26, _all(_knock(170, 0.04), _GRIT)),
    "collapse": (0.3, _all(_RUBBLE, (0, 0.5, _LEAVES))),
    "build": (0.28, _all(_thud(95), _knock(210, 0.03), (0.12, 0.4, _knock(260, 0.02)))),
    "craft": (0.22, _all(*((n * 0.14, 0.8, _knock(950, 0.03, METAL)) for n in range(3)), (0.42, 0.7, _tune("84", 0, 0.2)))),
    "swing": (0.18, _whoosh(0.2, 600)),
    "heavy-swing": (0.26, _whoosh(0.36, 240)),
    "slam": (0.4, _RUBBLE),
    "roll": (0.17, _all(_whoosh(0.32, 260), (0.1, 0.7, _CLOTH))),
    "hit": (0.34, _BLOW),
    "critical": (0.42, _all(_BLOW, _thud(65, 0.35), (0, 0.35, _knock(1250, 0.09, METAL)))),
    "hurt": (0.4, _all(_thud(70, 0.3), _puff(0.15, 150, 1200), (0.03, 0.5, _cry((190, 130), 0.2, 9, 900)))),
    "guard": (0.3, _CLANG),
    "parry": (0.36, _all(_CLANG, (0.01, 0.9, _tune("88+95", 0, 0.25, GLASS)))),
    "shatter": (0.32, _all(_CLANG, (0.02, 0.6, _scatter(_knock(1100, 0.03, METAL), 9, 0.35)))),
    "slain": (0.26, _all(_thud(70, 0.3), (0.05, 0.35, _scatter(_knock(1900, 0.04, METAL), 8, 0.5)))),
    "death": (0.38, _all(_tune("45", 0, 1.1, BELL), (0.3, 0.4, _tune("76 72 71 69 64", 0.36, 0.5)))),
    "bell": (0.34, _tune("64 60 62 55 48", 0.75, 1.0, BELL)),
    "toll": (0.42, _tune("43", 0, 0.9, BELL)),
    "shot": (0.22, _TWANG),
    "spit": (0.2, _all(_puff(0.16, 600, 3000, 0.015), _scatter(_BUBBLE, 3, 0.1))),
    "frost": (0.2, _all(_whoosh(0.25, 1800), (0, 0.3, _scatter(_knock(3100, 0.06, GLASS), 4, 0.2)))),
    "flame": (0.25, _FLAME),
    "orb": (0.28, _all(_glide((330, 660, 620), 0.8), (0.05, 0.5, _ICE))),
    "spiral": (0.26, _all(_ratchet(9, 0.05, 800), (0, 0.5, _tune("62 69 74", 0.12, 0.2, METAL)))),
    "summon": (0.28, _all(_tune("50 53 57", 0.16, 0.22, REED), _FLAME)),
    "meteor": (0.34, _all((0, 0.3, _glide((1400, 700, 220), 1.1, 0.7)), _whoosh(1.3, 400, 0.25))),
    "blizzard": (0.28, _all(_whoosh(1.6, 500, 3), (0.3, 0.2, _ICE), (0.8, 0.15, _ICE))),
    "poison": (0.25, _all(_puff(0.9, 1500, 4500, 0.15), _scatter(_glide((170, 220, 420), 0.1), 12, 0.8))),
    "magic": (0.24, _all(_whoosh(0.45, 700), (0.05, 0.5, _tune("74 81 86 90", 0.05, 0.18, GLASS)))),
    "beat": (0.12, _knock(900, 0.014)),
    "miss": (0.16, _tune("54+55", 0, 0.05, STRING)),
    **{f"note-{way}": (0.28, _tune(note, 0, 0.4, STRING)) for way, note in _DIRECTIONS.items()},
    **{f"{voice}-call": (0.22, make(1, 1)) for voice, make in _VOICES.items()},
    **{f"{voice}-attack": (0.2, make(1.3, 0.7)) for voice, make in _VOICES.items()},
}  # fmt: skip
"""The peak and the recipe of each."""


def effect(name: str, dice: Dice) -> Samples:
    peak, recipe = EFFECTS[name]
    samples = recipe(dice)
    audible = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 1000)
    samples = eased(samples[: audible[-1]], 0)
    # The filter rings a little, and is quickest on a round length.
    samples = np.pad(samples, (96, 4096 - (len(samples) + 96) % 2048))
    return levelled(eased(filtered(samples, 35, 9000)), peak * dice.uniform(0.85, 1))
