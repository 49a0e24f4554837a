"""Voices, their levels and their fades, on any output."""

from collections.abc import Sequence
from math import pi, sin
from typing import Protocol

from attrs import define

from render.settings import Settings
from render.sound.cues import Bed, Shot, Source

MOST_SHOTS = 16
MOST_AT_ONCE = 4
MOST_BEDS = 16

_REPEAT_MS = 90
"""The same effect does not start again any sooner."""
_HUSH_MS = 300
_FADES_MS = {"music": 1800, "ambience": 900, "effects": 150}
_STORY_FADE_MS = 250


class Voice(Protocol):
    def set(self, level: float, pan: float) -> None: ...

    def is_over(self) -> bool: ...

    def stop(self) -> None: ...


class Output(Protocol):
    def start(
        self, source: Source, level: float, pan: float | None, loop_from: float | None
    ) -> Voice | None:
        """None if it is not to be had, or not yet. A loop begins so many seconds in."""


@define
class _Playing:
    voice: Voice
    cue: Bed | Shot
    fade: float
    """From 0 to 1."""
    level: float
    sent: tuple[float, float] | None = None


class Mixer:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._volumes: dict[str, float] = {}
        self._now = 0.0
        self._shots: list[_Playing] = []
        self._leaving: list[_Playing] = []
        self._beds: dict[tuple[Source, int | None], _Playing] = {}
        self._started: dict[object, float] = {}
        self._settled: Sequence[Bed] | None = None
        """The beds that were last asked for, once all are at their levels."""
        self.set_volumes(Settings(master_volume=100))

    def set_volumes(self, settings: Settings) -> None:
        """The ear takes a level to the power of 1.5 as about even steps."""
        self._settled = None
        for bus in _FADES_MS:
            share = settings.master_volume * getattr(settings, f"{bus}_volume") / 100**2
            self._volumes[bus] = share**1.5

    def fire(self, shots: Sequence[Shot]) -> None:
        room = MOST_AT_ONCE if len(self._leaving) < MOST_SHOTS else 0
        for shot in sorted(shots, key=lambda shot: -shot.level):
            key = shot.source.file or (shot.source.ours and shot.source.ours.name)
            level = shot.level * self._volumes[shot.bus]
            if not (room and level) or self._now < self._started.get(key, -_REPEAT_MS) + _REPEAT_MS:
                continue
            if voice := self._output.start(shot.source, level, shot.pan, None):
                room -= 1
                self._started[key] = self._now
                self._shots.append(_Playing(voice, shot, 1, shot.level))
                if len(self._shots) > MOST_SHOTS:
                    self._leaving.append(self._shots.pop(0))

    def hush(self) -> None:
        """What was under way in the game belongs to a moment that has been left."""
        self._leaving += self._shots
        self._shots = []

    def tick(self, ms: float, beds: Sequence[Bed], time_ms: int = 0) -> None:
        self._now += ms
        self._shots = [one for one in self._shots if not one.voice.is_over()]
        self._leaving = [one for one in self._leaving if self._faded(one, -ms / _HUSH_MS)]
        if beds != self._settled:
            self._move_beds(ms, beds, time_ms)

    def _move_beds(self, ms: float, beds: Sequence[Bed], time_ms: int) -> None:
        wanted: dict[tuple[Source, int | None], Bed] = {}
        for bed in beds:
            key = bed.source, bed.since_ms
            if self._volumes[bed.bus] and (key not in wanted or bed.level > wanted[key].level):
                wanted[key] = bed
        for key, bed in wanted.items():
            if key not in self._beds and len(self._beds) < MOST_BEDS:
                seconds = 0 if bed.since_ms is None else (time_ms - bed.since_ms) / 1000
                if voice := self._output.start(bed.source, 0, bed.pan, seconds):
                    self._beds[key] = _Playing(voice, bed, 0, bed.level)
        for key, one in list(self._beds.items()):
            told = key[1] is not None
            step = ms / (_STORY_FADE_MS if told else _FADES_MS[one.cue.bus])
            if cue := wanted.get(key):
                one.cue = cue
                one.level = min(max(cue.level, one.level - 2 * step), one.level + 2 * step)
                self._faded(one, step)
            elif told:
                # It must not be taken up again, for it would then be out of time with the story.
                self._leaving.append(self._beds.pop(key))
            elif not self._faded(one, -step):
                del self._beds[key]
        still = all(one.fade == 1 and one.level == one.cue.level for one in self._beds.values())
        self._settled = beds if still and wanted.keys() == self._beds.keys() else None

    def _faded(self, one: _Playing, by: float) -> bool:
        """Whether it plays on. It is stopped only once it has been silent for a frame."""
        if one.fade == 0 and by < 0:
            one.voice.stop()
            return False
        one.fade = min(max(one.fade + by, 0), 1)
        level = one.level * sin(one.fade * pi / 2) * self._volumes[one.cue.bus]
        if (now := (level, one.cue.pan or 0)) != one.sent:
            one.sent = now
            one.voice.set(*now)
        return True
