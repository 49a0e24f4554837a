"""Frames into an MP4, GIF or WebP file, through an ffmpeg process that never outlives its use."""

import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from domain.errors import EverwhenError
from render.sound.synth.signals import RATE

# A palette for each frame, so that the encoder never holds more than one.
_GIF = "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer"
_EVEN = "pad=ceil(iw/2)*2:ceil(ih/2)*2"
FORMATS: Mapping[str, str] = {
    ".mp4": f"-f mp4 -c:v libx264 -pix_fmt yuv420p -crf 20 -vf {_EVEN} -movflags +faststart",
    ".gif": f"-f gif -vf {_GIF}",
    ".webp": "-f webp -c:v libwebp_anim -quality 70 -loop 0",
}


def find_ffmpeg() -> str:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe

        return str(get_ffmpeg_exe())
    except (ImportError, RuntimeError):
        raise EverwhenError("Filming needs the extra `film`: pip install imageio-ffmpeg") from None


def encode(
    ffmpeg: str,
    frames: Iterable[bytes],
    size: tuple[int, int],
    fps: int,
    out: Path,
    sound: Path | None = None,
) -> None:
    """From RGB frames and raw stereo. Unless every one is in the file, this raises OSError."""
    source = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {fps} -i pipe:"
    options = f"-v error -xerror {source}".split()
    if sound:
        options += [*f"-f s16le -ar {RATE} -ac 2 -i".split(), f"file:{sound}", "-c:a", "aac"]
    options += FORMATS[out.suffix.lower()].split()
    # In a session of its own, Ctrl-C reaches only this process. Python ignores SIGXFSZ, and with
    # that inherited a limit on file size is an error that ffmpeg can name.
    process = subprocess.Popen(
        [ffmpeg, *options, f"file:{out.absolute()}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        restore_signals=False,
    )
    assert process.stdin and process.stderr
    taken = False
    try:
        with suppress(BrokenPipeError):
            for frame in frames:
                process.stdin.write(frame)
            process.stdin.flush()
            taken = True
        complaint = process.communicate()[1].decode(errors="replace").strip()
    finally:
        process.kill()
        process.wait()
        process.stderr.close()
        with suppress(BrokenPipeError):
            process.stdin.close()
    # Some versions of ffmpeg end with status 0 after failing to write the file's last bytes.
    if complaint or process.returncode or not taken:
        why = complaint.splitlines()[0].split("] ")[-1] if complaint else ""
        raise OSError(f"ffmpeg stopped ({why or f'status {process.returncode}'})")
