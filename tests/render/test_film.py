import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from imageio_ffmpeg import read_frames
from PIL import Image, ImageSequence

from domain.commands import Advance, Move
from domain.errors import EverwhenError
from render import film as filming
from render.film import film
from render.shot import Camera
from replay.moment import Cursor
from replay.progress import unwatched
from tests.render.rig import new_timeline
from tests.support.packs import drawn_files, tick_clock
from tests.support.saves import cli, cli_json

SIZE = (161, 91)


@pytest.fixture
def game(tmp_path):
    """Five steps of 200 ms each, and then a minute's rest."""
    files = drawn_files("@..... ......", clock=tick_clock(30, 600))
    with new_timeline(tmp_path / "game.everwhen", files) as timeline:
        for command in (*(Move(1, 0), Advance(200)) * 5, Advance(60_000)):
            timeline.execute(command)
        (tmp_path / "out").mkdir()
        yield timeline


def shoot(game, name, first=2, last=8, speed=1.0, fps=5):
    out = game.path.parent / "out" / name
    return out, film(game, out, first, last, SIZE, fps, speed, False, unwatched, "low")


def decode(path):
    if path.suffix != ".mp4":
        with Image.open(path) as gif:
            return [np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    reader = read_frames(str(path))
    width, height = next(reader)["size"]
    frames = (np.frombuffer(frame, np.uint8).reshape(height, width, 3) for frame in reader)
    return [frame[: SIZE[1], : SIZE[0]].astype(int) for frame in frames]


def command(game, *options, name="a.mp4"):
    out = game.path.parent / "out" / name
    film = ["film", game.path, "--out", out, "--size", "320x180", *options]
    return out, [sys.executable, "-m", "everwhen", *film]


@pytest.mark.parametrize("name", ["a.mp4", "a.gif", "a.webp"])
@pytest.mark.parametrize("speed", [1, -1])
def test_each_frame_is_its_moment_in_either_direction(game, name, speed):
    out, count = shoot(game, name, speed=speed)
    with Camera(game, SIZE, quality="low", hud=False) as camera:
        stills = [np.array(camera.shoot(Cursor(n), speed=speed), int) for n in (2, 4, 6, 8)]
    frames = decode(out)
    nearest = [np.argmin([((frame - still) ** 2).sum() for still in stills]) for frame in frames]
    assert (count, nearest) == (4, [0, 1, 2, 3][::speed])
    red, _, blue = frames[0][0, 0]
    assert (blue > red + 50) == (speed < 0)


def test_a_range_of_no_time_is_one_frame(game):
    out, count = shoot(game, "a.mp4", 3, 3)
    assert count == len(decode(out)) == 1


@pytest.mark.parametrize(
    ("name", "keys", "cause"),
    [
        ("a.avi", {}, "must end in"),
        ("a.mp4", {"first": 9}, "after event"),
        ("a.mp4", {"speed": 0}, "a speed of"),
        ("a.gif", {"fps": 60}, "at most 50"),
        ("missing/a.mp4", {}, "cannot be written"),
    ],
)
def test_a_bad_request_is_named(game, name, keys, cause):
    with pytest.raises(EverwhenError, match=cause):
        shoot(game, name, **keys)


@pytest.mark.parametrize(
    "script", ["exit 0", "cat >/dev/null; exit 1", "cat >/dev/null; echo no >&2"]
)
def test_a_failed_encoder_is_an_error_and_the_old_film_stays(game, tmp_path, monkeypatch, script):
    encoder, old = tmp_path / "encoder", tmp_path / "out" / "a.mp4"
    encoder.write_text(f"#!/bin/sh\n{script}\n")
    encoder.chmod(0o755)
    old.write_text("old")
    monkeypatch.setattr(filming, "find_ffmpeg", lambda: str(encoder))
    with pytest.raises(EverwhenError, match="ffmpeg stopped"):
        shoot(game, "a.mp4")
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


@pytest.mark.parametrize(
    ("name", "why"), [("a.mp4", "File too large"), ("a.gif", "ffmpeg stopped")]
)
def test_a_disk_that_fills_is_an_error_and_leaves_no_file(game, name, why):
    """An MP4's soundtrack is written first."""
    out, arguments = command(game, "--to", "4", name=name)
    result = subprocess.run(
        arguments,
        capture_output=True,
        text=True,
        timeout=90,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
    )
    assert (result.returncode, list(out.parent.iterdir())) == (2, [])
    assert f"{name} cannot be written: {why}" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="finds the encoder in /proc")
def test_ctrl_c_leaves_no_file_and_no_process(game):
    out, arguments = command(game)
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            deadline = time.monotonic() + 90
            while not any(out.parent.glob("*/a.mp4")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            (encoder,) = (
                Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            )
            os.killpg(process.pid, signal.SIGINT)
            assert b"Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, list(out.parent.iterdir())) == (130, [])
    assert not Path(f"/proc/{encoder}").exists()


def test_shot_writes_a_picture_of_any_size(game, tmp_path):
    cli("shot", game.path, "--at", 4, "--size", "321x181", "--out", tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (321, 181)
        assert len(picture.getcolors(1 << 16)) > 1000


def test_the_demo_writes_three_different_pictures(tmp_path):
    pictures = cli_json("demo", "--out", tmp_path)["pictures"]
    with Image.open(pictures[0]) as a, Image.open(pictures[1]) as b, Image.open(pictures[2]) as c:
        assert len({picture.tobytes() for picture in (a, b, c)}) == 3


def test_a_film_can_rewind_and_go_on_with_another_branch(game):
    game.branch("back", 4)
    for command_ in (Move(0, 1), Advance(200), Move(-1, 0), Advance(200)):
        game.execute(command_)
    other = decode(shoot(game, "other.gif", 4, 8)[0])
    game.switch("main")
    out, options = game.path.parent / "out" / "both.gif", (SIZE, 5, 1.0, False, unwatched, "low")

    count = film(game, out, 2, 8, *options, then="back")

    frames = decode(out)
    assert (count, len(frames), game.current_branch) == (4 + 2 + 3, count, "main")
    assert np.array_equal(frames[-1], other[-1])
    with pytest.raises(EverwhenError, match="past where that branch parts"):
        film(game, out, 0, 3, *options, then="back")
