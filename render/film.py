"""Stills and films of a save, drawn with no display."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from domain.errors import EverwhenError
from render.encoder import FORMATS, encode, find_ffmpeg
from render.shot import Camera
from render.sound.tape import record
from render.stage import Quality
from replay.echoes import last_shared
from replay.history import History
from replay.moment import Cursor
from replay.outputs import suffix_of, writing
from replay.progress import Progress
from replay.timeline import Timeline

Size = tuple[int, int]

SIDES = range(16, 8193)
MAX_FRAMES = 1_000_000
_MOST_GIF_FPS = 50
"""Players slow down a GIF that is faster."""
_REWIND_SPEED = 3
_FEWEST_SOUND_STEPS = 20
"""A second."""


def check_size(size: Size) -> Size:
    if not all(side in SIDES for side in size):
        raise EverwhenError(f"Each side of a picture is {SIDES[0]} to {SIDES[-1]} pixels.")
    return size


def still(
    history: History, out: Path, at: int | None, size: Size, hud: bool, language: str = "en"
) -> None:
    suffix_of(out, ".png")
    cursor = history.at(at).cursor
    with (
        writing(out, history.path) as scratch,
        Camera(history, check_size(size), hud=hud, language=language) as camera,
    ):
        camera.shoot(cursor).save(scratch, "PNG")


class _Take(NamedTuple):
    """A stretch of one branch, from `start` to `end`, which is backwards if its speed is."""

    branch: str
    start: int
    end: int
    speed: float

    def frames(self, history: History, fps: int) -> int:
        seqs = range(*sorted((self.start, self.end)))
        played = sum(history.span(seq, self.branch) for seq in seqs)
        return int(-(-played // abs(1000 * self.speed / fps))) + 1


def _takes(history: History, first: int, last: int, speed: float, then: str | None) -> list[_Take]:
    ours = history.current_branch
    takes = [_Take(ours, *((first, last) if speed > 0 else (last, first)), speed)]
    if then is None:
        return takes
    theirs, end = history.address(then)
    fork = last_shared(history.line(), theirs)
    if speed < 0 or not 0 <= fork < min(last, end):
        raise EverwhenError(
            f"To go on with {then!r}, the film must run forwards past where that branch parts."
        )
    back = _Take(ours, last, fork, -_REWIND_SPEED * speed)
    return [*takes, back, _Take(str(theirs.name), fork, end, speed)]


def _cursors(
    history: Timeline, takes: Sequence[_Take], fps: int, steps: int = 1
) -> Iterator[tuple[Cursor, float]]:
    """`steps` to a frame, each with its speed. The history looks at its branch meanwhile."""
    for take in takes:
        history.look_at(take.branch)
        cursor, step_ms = Cursor(take.start), 1000 * take.speed / fps / steps
        for step in range((take.frames(history, fps) - 1) * steps):
            yield cursor, take.speed
            cursor = history.moved(cursor, round((step + 1) * step_ms) - round(step * step_ms))
        yield from [(Cursor(take.end), take.speed)] * (1 if take is takes[-1] else steps)


def film(
    history: Timeline,
    out: Path,
    first: int,
    last: int | None,
    size: Size,
    fps: int,
    speed: float,
    hud: bool,
    progress: Progress,
    quality: Quality | None = None,
    language: str = "en",
    then: str | None = None,
) -> int:
    """As in the viewer, a sleep or a wait takes no time, and a negative speed runs backwards.

    With `then`, a moment of another branch, it rewinds to where that parts, and plays on to it.
    """
    suffix, ffmpeg = suffix_of(out, *FORMATS), find_ffmpeg()
    last = history.locate(last, None)[1]
    if history.locate(first, None)[1] > last:
        raise EverwhenError(
            f"Event {first} is after event {last}. A negative speed films backwards."
        )
    if not (1 <= fps <= 120 and 0.01 <= abs(speed) <= 100_000):
        raise EverwhenError("A film has 1 to 120 frames a second, and a speed of 0.01 to 100,000.")
    if suffix == ".gif" and fps > _MOST_GIF_FPS:
        raise EverwhenError(f"A GIF has at most {_MOST_GIF_FPS} frames a second.")
    takes = _takes(history, first, last, speed, then)
    frames = sum(take.frames(history, fps) for take in takes)
    if frames > MAX_FRAMES:
        raise EverwhenError(
            f"That is {frames:,} frames; the limit is {MAX_FRAMES:,}. Raise the speed."
        )

    def pictures(camera: Camera) -> Iterator[bytes]:
        for done, (cursor, rate) in enumerate(_cursors(history, takes, fps), start=1):
            yield camera.shoot(cursor, speed=rate).tobytes()
            progress(done, frames)

    def soundtrack(path: Path) -> Path:
        steps = -(-_FEWEST_SOUND_STEPS // fps)
        with path.open("wb") as file:
            record(history, _cursors(history, takes, fps, steps), fps * steps, file)
        return path

    with (
        ExitStack() as stack,
        writing(out, history.path) as scratch,
        TemporaryDirectory(prefix="everwhen-") as folder,
        Camera(history, check_size(size), quality=quality, hud=hud, language=language) as camera,
    ):
        stack.callback(history.look_at, history.current_branch)
        sound = soundtrack(Path(folder) / "sound") if suffix == ".mp4" else None
        encode(ffmpeg, pictures(camera), size, fps, scratch, sound)
    return frames
