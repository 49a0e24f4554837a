"""A film's soundtrack: the window's sound, mixed into a file."""

from collections.abc import Iterable
from functools import lru_cache
from typing import BinaryIO

import numpy as np
from panda3d.core import Datagram, Filename, MovieAudio

from content.assets.folders import settle
from render.projection import project
from render.sound.cues import Source
from render.sound.director import Director
from render.sound.library import pack_file
from render.sound.mixer import Mixer
from render.sound.synth import synthesise
from render.sound.synth.signals import RATE, Samples, panned, pcm
from replay.history import History
from replay.moment import Cursor


def _samples(source: Source) -> Samples | None:
    """With a column for each channel."""
    if path := pack_file(source):
        cursor = MovieAudio.get(Filename.from_os_specific(str(path))).open()
        data = Datagram()
        cursor.read_samples(round(cursor.length() * cursor.audio_rate()), data)
        whole = np.frombuffer(bytes(data), "<i2").reshape(-1, cursor.audio_channels()) / 32768
        places = np.arange(0, len(whole), cursor.audio_rate() / RATE)
        sides = [np.interp(places, np.arange(len(whole)), side) for side in whole.T]
        return np.stack(sides, axis=1).astype(np.float32)
    if source.ours is None:
        return None
    samples = synthesise(source.ours)
    return samples.reshape(len(samples), -1)


class _Voice:
    def __init__(self, samples: Samples, level: float, pan: float, loop_from: float | None) -> None:
        self._samples, self._loops, self._stopped = samples, loop_from is not None, False
        self._at = round((loop_from or 0) * RATE)
        self.set(level, pan)
        self._were = self._levels

    def set(self, level: float, pan: float) -> None:
        self._levels = panned(level, pan) if self._samples.shape[1] == 1 else (level, level)

    def is_over(self) -> bool:
        return self._stopped or (not self._loops and self._at >= len(self._samples))

    def stop(self) -> None:
        self._stopped = True

    def add_to(self, block: Samples) -> None:
        end = self._at + len(block)
        places = np.arange(self._at, end if self._loops else min(end, len(self._samples)))
        levels = np.linspace(self._were, self._levels, len(places))
        block[: len(places)] += self._samples[places % len(self._samples)] * levels
        self._at, self._were = end, self._levels


class Tape:
    def __init__(self) -> None:
        self._voices: list[_Voice] = []
        self._samples = lru_cache(maxsize=256)(_samples)

    def start(
        self, source: Source, level: float, pan: float | None, loop_from: float | None
    ) -> _Voice | None:
        if (samples := self._samples(source)) is None:
            return None
        self._voices.append(_Voice(samples, level, pan or 0, loop_from))
        return self._voices[-1]

    def run(self, length: int) -> Samples:
        """The next stereo samples, with any peak rounded off."""
        block = np.zeros((length, 2), np.float32)
        self._voices = [voice for voice in self._voices if not voice.is_over()]
        for voice in self._voices:
            voice.add_to(block)
        return np.tanh(block)


def record(
    history: History, cursors: Iterable[tuple[Cursor, float]], fps: int, out: BinaryIO
) -> None:
    """16-bit stereo at RATE, for a film that shows each cursor for one frame, at its speed."""
    tape = Tape()
    director, settled = Director(Mixer(tape)), None
    for number, (cursor, speed) in enumerate(cursors):
        moment = history.at_cursor(cursor)
        if (assets := moment.content.assets) and assets is not settled:
            settled = assets
            settle(assets, history.at().content.assets, history.path)
        director.follow(1000 / fps, history, moment, project(moment.content, moment.cells), speed)
        out.write(pcm(tape.run((number + 1) * RATE // fps - number * RATE // fps)))
