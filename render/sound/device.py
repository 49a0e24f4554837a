"""The speakers, through Panda3D's OpenAL."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from math import sqrt
from pathlib import Path

from panda3d.core import AudioManager, AudioSound, Filename, load_prc_file_data

from render.sound.cues import Source
from render.sound.library import Library

_SETTINGS = """
audio-library-name p3openal_audio
notify-level-audio fatal
notify-level-openalAudio fatal
notify-level-movies fatal
notify-level-ffmpeg fatal
"""
_KEPT_DECODED = 400


class _Voice:
    def __init__(self, sound: AudioSound, idle: list[AudioSound]) -> None:
        self._sound, self._idle = sound, idle

    def set(self, level: float, pan: float) -> None:
        self._sound.set_volume(level)
        # On a circle before the listener. OpenAL leaves a stereo sound where it is.
        self._sound.set_3d_attributes(pan, sqrt(1 - pan * pan), 0, 0, 0, 0)

    def is_over(self) -> bool:
        """Once it is, the sound may go to another voice."""
        if self._sound.status() == AudioSound.PLAYING:
            return False
        self._idle.append(self._sound)
        return True

    def stop(self) -> None:
        self._sound.stop()


class Device:
    def __init__(self, manager: AudioManager) -> None:
        self._manager = manager
        manager.set_cache_limit(_KEPT_DECODED)
        manager.audio_3d_set_drop_off_factor(0)
        self.library = Library()
        self._idle: defaultdict[Path, list[AudioSound]] = defaultdict(list)
        """Effects that have ended. Playing one again is quicker than opening its file."""

    def start(
        self, source: Source, level: float, pan: float | None, loop_from: float | None
    ) -> _Voice | None:
        if (path := self.library.path(source)) is None:
            return None
        idle = self._idle[path]
        if idle and loop_from is None:
            sound = idle.pop()
        else:
            mode = AudioManager.SM_heuristic if loop_from is None else AudioManager.SM_stream
            name = Filename.from_os_specific(str(path))
            sound = self._manager.get_sound(name, pan is not None, mode)
        if not (length := sound.length()):
            self.library.give_up(path)
            return None
        voice = _Voice(sound, idle)
        voice.set(level, pan or 0)
        if loop_from is not None:
            sound.set_loop(True)
            sound.set_time(loop_from % length)
        sound.play()
        return voice

    def update(self) -> None:
        self._manager.update()

    def close(self) -> None:
        self.library.close()
        self._manager.stop_all_sounds()
        self._manager.shutdown()


def open_device() -> Device | None:
    load_prc_file_data("everwhen sound", _SETTINGS)
    os.environ.setdefault("ALSOFT_LOGLEVEL", "0")
    with _no_stderr():
        manager = AudioManager.create_AudioManager()
    return Device(manager) if manager.is_valid() else None


@contextmanager
def _no_stderr() -> Iterator[None]:
    """ALSA writes a page of complaints there when it finds no card."""
    try:
        kept = os.dup(2)
    except OSError:
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
