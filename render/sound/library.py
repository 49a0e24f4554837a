"""A file for every source. They are made and checked on a thread, and never on a frame."""

import logging
import os
import shutil
import sys
import tempfile
import wave
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import PriorityQueue
from threading import Thread

from panda3d.core import Filename, MovieAudio
from platformdirs import user_cache_path
from xxhash import xxh3_64_hexdigest

from content.assets.store import store_of
from render.sound import synth
from render.sound.cues import Source
from render.sound.synth.signals import RATE, pcm

_WANTED, _FORESEEN = 1, 2

_log = logging.getLogger(__name__)


def pack_file(source: Source) -> Path | None:
    """The pack's own file for it, if that can be had and decoded."""
    store = store_of(source.assets)
    if not (source.file and store.sound(source.file) and store.folder):
        return None
    path = store.folder / source.file
    cursor = MovieAudio.get(Filename.from_os_specific(str(path))).open()
    return path if cursor and 0 < cursor.length() < 1e9 else None


def _edition() -> str:
    """It changes with the synthesiser. A frozen game has no source, so its executable stands in."""
    code = b"".join(path.read_bytes() for path in sorted(Path(synth.__file__).parent.glob("*.py")))
    return xxh3_64_hexdigest(code or str(Path(sys.executable).stat().st_mtime_ns).encode())


class Library:
    def __init__(self) -> None:
        self._paths: dict[Source, Path | None] = {}
        self._asked: dict[Source, int] = {}
        self._queue: PriorityQueue[tuple[int, int, Source | None]] = PriorityQueue()
        self._turns = count()
        self._spare: Path | None = None
        self._thread = Thread(target=self._work, name="sound", daemon=True)
        self._thread.start()

    def path(self, source: Source) -> Path | None:
        """None until it is ready, and for ever if it cannot be had."""
        for choice in (source._replace(ours=None), Source(source.ours)):
            if choice.file or choice.ours:
                if choice not in self._paths:
                    self._ask(choice, _WANTED)
                    # An effect cannot wait, so its first take will do.
                    effect = choice.ours and choice.ours.kind == "effect" and choice.ours
                    return self._paths.get(Source(effect._replace(seed="0"))) if effect else None
                if path := self._paths[choice]:
                    return path
        return None

    def give_up(self, path: Path) -> None:
        """It has gone, or cannot be played after all."""
        self._paths.update({one: None for one, kept in list(self._paths.items()) if kept == path})

    def foresee(self, sources: Iterable[Source]) -> None:
        for source in sources:
            self._ask(source, _FORESEEN)

    def close(self) -> None:
        self._queue.put((0, 0, None))
        self._thread.join()
        if self._spare:
            shutil.rmtree(self._spare, ignore_errors=True)

    def _ask(self, source: Source, urgency: int) -> None:
        if urgency < self._asked.get(source, _FORESEEN + 1):
            self._asked[source] = urgency
            self._queue.put((urgency, next(self._turns), source))

    def _work(self) -> None:
        folder = user_cache_path("everwhen", appauthor=False) / "sound" / _edition()
        with suppress(OSError):
            for other in folder.parent.iterdir():
                if other != folder:
                    shutil.rmtree(other, ignore_errors=True)
        while source := self._queue.get()[2]:
            if source not in self._paths:
                try:
                    self._paths[source] = pack_file(source) or self._ours(source, folder)
                except Exception:
                    _log.debug("A sound could not be made: %s", source[:2], exc_info=True)
                    self._paths[source] = None

    def _ours(self, source: Source, folder: Path) -> Path | None:
        if source.ours is None:
            return None
        try:
            return _written(source.ours, folder)
        except OSError:
            self._spare = self._spare or Path(tempfile.mkdtemp(prefix="everwhen-sound-"))
            return _written(source.ours, self._spare)


def _written(patch: synth.Patch, folder: Path) -> Path:
    path = folder / f"{patch.name}-{xxh3_64_hexdigest(ascii(patch).encode())}.wav"
    with suppress(OSError, EOFError, wave.Error), wave.open(str(path)) as kept:
        if path.stat().st_size > kept.getnframes() * kept.getnchannels() * 2 > 0:
            return path
    folder.mkdir(parents=True, exist_ok=True)
    scratch = path.with_suffix(f".{os.getpid()}")
    try:
        with scratch.open("wb") as file, wave.open(file, "wb") as out:
            out.setparams((1 if patch.kind == "effect" else 2, 2, RATE, 0, "NONE", ""))
            out.writeframes(pcm(synth.synthesise(patch)))
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
    return path
