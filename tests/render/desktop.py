"""A private X display, and the real window on it, worked by real key presses."""

import ctypes
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from PIL import ImageGrab

from domain.story.cells import CUTSCENE
from render.ui.theme import CYAN
from replay.timeline import Timeline
from tests.render.rig import Rig

SIZE = (640, 360)
PATIENCE_SECONDS = 90

_CLIENT_MESSAGE = 33


@contextmanager
def private_display():
    for program in ("Xvfb", "xdotool"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    screen = ["-screen", "0", f"{SIZE[0]}x{SIZE[1]}x24", "-nolisten", "tcp", "-noreset"]
    command = ["Xvfb", "-displayfd", "1", *screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Window:
    """`everwhen play` or `everwhen replay` in a process of its own."""

    def __init__(self, display, verb, save, *options):
        self._display = display
        self._env = os.environ | {"DISPLAY": display}
        self._log = save.with_suffix(".log")
        self.save = Timeline(save, readonly=True)
        size = ("--size", f"{SIZE[0]}x{SIZE[1]}", "--quality", "low")
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "everwhen", verb, save, *size, *options],
                env=self._env,
                stderr=log,
            )

    def __enter__(self):
        try:
            self.until(lambda: self.handle() or self.watching(), "the first frame")
            self.xdotool("mousemove 320 90")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.save.close()

    def watching(self):
        """Whether a cutscene's time has begun to run, which it does once it is on screen."""
        return CUTSCENE in self.cells and self.save.event().time_ms > 0

    def xdotool(self, words):
        command = ["xdotool", *words.split()]
        return subprocess.run(command, env=self._env, check=True, capture_output=True).stdout

    def keys(self, keys):
        """Down and up come together, so that no load can turn a tap into a hold.

        A press in the same millisecond as a release would be taken for an automatic repeat.
        """
        self.xdotool(" ".join(f"key --delay 0 {key} sleep 0.01" for key in keys.split()))

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            self.save.refresh()
            if found := condition():
                return found
            assert self.process.poll() is None, f"The game ended: {self._log.read_text()}"
            assert time.monotonic() < deadline, f"Gave up waiting for {what}"
            time.sleep(0.05)

    @property
    def branch(self):
        """The one being played."""
        return self.save.store.tree.current.name

    @property
    def cells(self):
        return self.save.at(branch=self.branch).cells

    def pixel(self, action, across=0.5):
        """Where the interface has something, at the end of the branch being played."""
        self.save.switch(self.branch)
        return "{:.0f} {:.0f}".format(*Rig(self.save, SIZE).pixel(action, across))

    def picture(self):
        return ImageGrab.grab(xdisplay=self._display).convert("RGB")

    def handle(self):
        """How far across the screen the timeline's handle is; None before it is drawn."""
        row = self.picture().crop((0, 316, SIZE[0], 322))
        xs = [x for x in range(row.width) if all(_is_cyan(row, x, y) for y in range(row.height))]
        return xs[len(xs) // 2] / row.width if xs else None

    def close(self):
        """As a window manager's close button does, which this xdotool cannot."""
        window = int(self.xdotool("search --onlyvisible --name .").split()[-1])
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype, x11.XInternAtom.restype = ctypes.c_void_p, ctypes.c_long
        display = ctypes.c_void_p(x11.XOpenDisplay(self._display.encode()))
        kind, wish = (
            x11.XInternAtom(display, n, 0) for n in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
        )
        event = (ctypes.c_long * 24)(_CLIENT_MESSAGE, 0, 0, 0, window, kind, 32, wish)
        x11.XSendEvent(display, ctypes.c_long(window), 0, ctypes.c_long(0), event)
        x11.XCloseDisplay(display)
        self.ended()

    def ended(self):
        assert self.process.wait(PATIENCE_SECONDS) == 0, self._log.read_text()
        assert "Traceback" not in self._log.read_text()
        self.save.refresh()


def _is_cyan(picture, x, y):
    return picture.getpixel((x, y)) == CYAN[:3]
