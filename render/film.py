"""Stills and films of a save, drawn with no display."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.errors import EverwhenError
from render.encoder import FORMATS, encode, find_ffmpeg
from render.shot import Camera
from render.sound.tape import record
from render.stage import Quality
from replay.history import History
from replay.moment import Cursor
from replay.outputs import suffix_of, writing
from replay.progress import Progress

Size = tuple[int, int]

SIDES = range(16, 8193)
MAX_FRAMES = 1_000_000
_MOST_GIF_FPS = 50
"""Players slow down a GIF that is faster."""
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


def _played_ms(history: History, first: int, last: int) -> int:
    return sum(history.span(seq) for seq in range(first, last))


def _cursors(
    history: History, start: int, end: int, step_ms: float, frames: int
) -> Iterator[Cursor]:
    cursor = Cursor(start)
    for frame in range(frames - 1):
        yield cursor
        cursor = history.moved(cursor, round((frame + 1) * step_ms) - round(frame * step_ms))
    yield Cursor(end)


def film(
    history: History,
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
) -> int:
    """As in the viewer, a sleep or a wait takes no time, and a negative speed runs backwards."""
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
    step_ms = 1000 * speed / fps
    frames = int(-(-_played_ms(history, first, last) // abs(step_ms))) + 1
    if frames > MAX_FRAMES:
        raise EverwhenError(
            f"That is {frames:,} frames; the limit is {MAX_FRAMES:,}. Raise the speed."
        )
    ends = (first, last) if speed > 0 else (last, first)

    def pictures(camera: Camera) -> Iterator[bytes]:
        for done, cursor in enumerate(_cursors(history, *ends, step_ms, frames), start=1):
            yield camera.shoot(cursor, speed=speed).tobytes()
            progress(done, frames)

    def soundtrack(path: Path) -> Path:
        steps = -(-_FEWEST_SOUND_STEPS // fps)
        cursors = _cursors(history, *ends, step_ms / steps, (frames - 1) * steps + 1)
        with path.open("wb") as file:
            record(history, cursors, fps * steps, speed, file)
        return path

    with (
        writing(out, history.path) as scratch,
        TemporaryDirectory(prefix="everwhen-") as folder,
        Camera(history, check_size(size), quality=quality, hud=hud, language=language) as camera,
    ):
        sound = soundtrack(Path(folder) / "sound") if suffix == ".mp4" else None
        encode(ffmpeg, pictures(camera), size, fps, scratch, sound)
    return frames
