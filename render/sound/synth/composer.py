"""From a style and a seed to notes.

A section is a period of eight bars: four that stop on the dominant, and four that begin alike and
come home. Its melody has a chord tone on each strong beat, and moves by step between them.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

MAJOR, MINOR = (0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 8, 10)
SECTION_BARS = 8

_DOMINANT = 4
_PERIODS: Mapping[tuple[int, ...], Mapping[str, Sequence[str]]] = {
    MAJOR: {
        "A": ("05340340", "03140340", "04340440", "02340240"),
        "B": ("30143014", "52345214", "35143534"),
    },
    MINOR: {
        "A": ("05340540", "03540340", "06540640"),
        "B": ("26542634", "52345234", "30543054"),
    },
}
"""The root of each bar's chord, as a degree of the scale."""
_RHYTHMS = {
    3: ((1, 1, 1), (2, 1), (1.5, 0.5, 1), (1, 0.5, 0.5, 1), (2, 0.5, 0.5), (0.5, 0.5, 1, 1)),
    4: (
        (2, 1, 1), (1, 1, 2), (1.5, 0.5, 2), (1, 1, 1, 1), (1.5, 0.5, 1, 1),
        (1, 0.5, 0.5, 1, 1), (0.5, 0.5, 1, 1, 0.5, 0.5),
    ),
}  # fmt: skip
_ARCHES = {"A": ((2, 4, 6, 4), (4, 5, 3, 1), (0, 3, 5, 4)), "B": ((7, 6, 8, 5), (5, 7, 8, 6))}
"""The degree near which each bar of a phrase begins."""


class Style(NamedTuple):
    tonic: int
    """A MIDI note, at the foot of the melody's range."""
    scale: tuple[int, ...]
    tempo: float
    """Beats a minute."""
    beats: int
    form: str
    """Sections A and B, and for a small letter, that section's accompaniment alone."""
    lead: str
    figure: str
    """The accompaniment, a character for each half beat: a tone of the chord, or a rest."""
    backing: str = "box"
    pad: bool = False
    pulse: str = ""
    """For each half beat, `t` for a tick, `o` for a tock, `d` for a drum, or a rest."""


class Note(NamedTuple):
    part: str
    beat: float
    beats: float
    pitch: int
    level: float


STYLES: Mapping[str, Style] = {
    "menu": Style(72, MAJOR, 84, 3, "AABA", "box", "0.1.2.", "harp", True, "t....."),
    "town": Style(72, MAJOR, 108, 3, "AABAbBA", "box", "0.2.3.", "harp", False, "o.t.t."),
    "town-night": Style(69, MINOR, 72, 3, "AAbBA", "box", "0.1.3.", "glass", True),
    "interior": Style(65, MAJOR, 76, 4, "AaBA", "glass", "0.2.1.2.", "box", False, "t...o..."),
    "tavern": Style(67, MAJOR, 132, 3, "AABBaA", "lute", "0.2.21", "lute", False, "d.t.t."),
    "wild": Style(67, MAJOR, 80, 4, "AaBA", "flute", "0123.2.1", "harp", True),
    "wild-night": Style(64, MINOR, 60, 3, "AaBA", "glass", "0..3.2", "box", True),
    "fight": Style(69, MINOR, 138, 4, "AABA", "box", "00102012", "lute", False, "dtotddot"),
    "boss": Style(62, MINOR, 120, 4, "AABBA", "chimes", "01210321", "lute", True, "dtdoddto"),
    "story": Style(72, MAJOR, 92, 3, "ABA", "box", "012321", "harp", True),
    "bard": Style(64, MAJOR, 104, 3, "AABA", "lute", "0.2132", "harp"),
}

_Bar = list[tuple[float, float, int]]
"""The start, the length and the degree of each note."""


def compose(style: Style, seed: str, bars: int | None = None) -> Iterator[Note]:
    """Given a number of bars, a multiple of four, it ends there, at home."""
    dice = Random(seed)
    sections = {name: _section(dice, style, name) for name in "AB"}
    plan = [
        (letter, style.form[:index].count(letter), *bar)
        for index, letter in enumerate(style.form)
        for bar in sections[letter.upper()]
    ]
    if bars:
        plan = [*(plan * bars)[: bars - 4], *plan[-4:]]
    for number, (letter, heard, root, melody) in enumerate(plan):
        last = bool(bars) and number == len(plan) - 1
        notes = list(_backing(style, root, last))
        if letter.isupper():
            notes += _tune(style, root, melody, heard)
        swell = 0.85 + 0.05 * (0, 2, 3, 1)[number % 4]
        for note in notes:
            level = note.level * swell * dice.uniform(0.9, 1)
            yield note._replace(beat=note.beat + number * style.beats, level=level)


def _section(dice: Random, style: Style, name: str) -> list[tuple[int, _Bar]]:
    roots = [int(root) for root in dice.choice(_PERIODS[style.scale][name])]
    arch = dice.choice(_ARCHES[name])
    motif, answer, run = dice.sample(_RHYTHMS[style.beats], 3)
    rest = (style.beats,)
    rhythms = (motif, answer, motif, rest, motif, answer, run, rest)
    heads = [_chord_tone(root, arch[bar % 4]) for bar, root in enumerate(roots)]
    if name == "A":
        heads[-1] = 7 if heads[-3] > 4 else 0
        heads[-2] = _chord_tone(_DOMINANT, heads[-1] + (-1 if heads[-1] else 3))
    bars = [
        _bar(dice, rhythm, root, head, goal)
        for rhythm, root, head, goal in zip(rhythms, roots, heads, [*heads[1:], 0], strict=True)
    ]
    bars[4] = bars[0]
    return list(zip(roots, bars, strict=True))


def _chord_tone(root: int, near: float, other_than: int | None = None) -> int:
    tones = (n for n in range(-7, 15) if (n - root) % 7 in (0, 2, 4) and n != other_than)
    return min(tones, key=lambda tone: abs(tone - near))


def _bar(dice: Random, rhythm: Sequence[float], root: int, head: int, goal: int) -> _Bar:
    """It sets out from `head`, and ends a step or so from the next bar's first note."""
    notes, at, degree = [(0.0, rhythm[0], head)], rhythm[0], head
    for index, length in enumerate(rhythm[1:], start=1):
        left = len(rhythm) - index
        way = (goal > degree) - (goal < degree)
        if abs(goal - degree) <= left - 1 or not way:
            way = dice.choice((-1, 1)) if abs(goal - degree) < left - 1 or not way else -way
        step = degree + way * (2 if abs(goal - degree) > left + 1 else 1)
        strong = length > 1 or (at == 2 and sum(rhythm) == 4)
        degree = _chord_tone(root, step, degree) if strong else step
        if left == 1 and degree == goal and not strong:
            degree += way
        notes.append((at, length, degree))
        at += length
    return notes


def _pitch(style: Style, root: int, degree: int) -> int:
    octave, step = divmod(degree, 7)
    # The dominant of a minor key has the leading note, and the sixth rises to meet it.
    raised = style.scale == MINOR and root == _DOMINANT and step >= 5
    return style.tonic + 12 * octave + style.scale[step] + raised


def _tune(style: Style, root: int, melody: _Bar, heard: int) -> Iterator[Note]:
    """A section gains a second voice when it is first repeated, and then an octave."""
    for at, length, degree in melody:
        pitch = _pitch(style, root, degree)
        yield Note("lead", at, length, pitch, 0.85 if at else 1)
        if heard and (degree - root) % 7 in (0, 2, 4) and length >= 1:
            below = _pitch(style, root, _chord_tone(root, degree - 2.4, degree))
            yield Note("second", at, length, below, 0.45)
        if heard > 1:
            yield Note("octave", at, length, pitch + 12, 0.22)


def _backing(style: Style, root: int, last: bool) -> Iterator[Note]:
    foot = (root + 2) % 7 - 2
    # Each chord is voiced in the same register, so its tones move little from bar to bar.
    tones = [n for n in range(-9, 3) if (n - root) % 7 in (0, 2, 4)]
    yield Note("bass", 0, style.beats, _pitch(style, root, foot - 14), 0.55)
    for half, mark in enumerate(style.figure):
        if mark != ".":
            pitch = _pitch(style, root, tones[int(mark)])
            yield Note("backing", half / (16 if last else 2), 1, pitch, 0.26 if half % 2 else 0.34)
    for tone in tones[:3] if style.pad else ():
        yield Note("pad", 0, style.beats, _pitch(style, root, tone), 0.07)
    for half, mark in enumerate("" if last else style.pulse):
        if mark != ".":
            yield Note(mark, half / 2, 0.5, 0, 0.6 if mark == "d" else 0.12)
