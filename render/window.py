"""The window: the only place where the wall clock, the keyboard and the mouse come in."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext

from direct.showbase.ShowBase import ShowBase
from panda3d.core import ModifierButtons

from domain.errors import EverwhenError
from render.controls import Controls
from render.graphics import open_display
from render.lookout import Lookout
from render.picture import Picture
from render.stage import Quality
from render.x11 import window_exists
from replay.playhead import Playhead
from replay.timeline import Timeline

_FRAME_MS = 8
_RESTING_FRAME_MS = 33
"""The shortest frames, for a driver that does not wait for the screen."""


def run_window(
    timeline: Timeline,
    *,
    at: int | None = None,
    size: tuple[int, int] = (1280, 720),
    quality: Quality | None = None,
) -> None:
    """Play, or view a read-only timeline, until the window is closed or a signal asks to stop."""
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        raise EverwhenError(
            "There is no display to open a window on. "
            "`everwhen shot` and `everwhen demo` draw pictures without one."
        )
    playhead = Playhead(timeline, at)
    lookout = Lookout(timeline, playhead)
    controls = Controls(playhead, lookout)

    def stop(*_: object) -> None:
        controls.quitting = True

    with _on_signals(stop):
        base = open_display(size, offscreen=False, title=playhead.moment.content.title)
        base.userExit = stop
        with closing(Picture(base, lookout, quality)) as picture:
            try:
                _Loop(base, picture, controls).run()
            finally:
                playhead.commit()


class _Loop:
    def __init__(self, base: ShowBase, picture: Picture, controls: Controls) -> None:
        self._base = base
        self._picture = picture
        self._controls = controls
        self._foreground = False
        self._focused = True
        """Without a window manager a window may get keys, and never be told that it has focus."""
        thrower = base.buttonThrowers[0].node()
        # Or else W pressed with Shift would arrive as "shift-w".
        thrower.set_modifier_buttons(ModifierButtons())
        base.mouseWatcherNode.set_modifier_buttons(ModifierButtons())
        thrower.set_button_down_event("key-down")
        thrower.set_button_repeat_event("key-down")
        thrower.set_button_up_event("key-up")
        thrower.set_keystroke_event("typed")
        base.accept("typed", controls.type)
        controls.pick = picture.pick
        base.accept("key-down", self._key_down)
        base.accept("key-up", controls.key_up)

    def run(self) -> None:
        controls, playhead = self._controls, self._controls.playhead
        last = _now_ms()
        while True:
            self._listen()
            if controls.quitting:
                return
            now = _now_ms()
            controls.tick(now - last, self._focused)
            last = now
            with playhead.reading() if controls.canvas else nullcontext():
                controls.canvas = self._picture.show(playhead.moment, controls.menus)
            self._base.graphicsEngine.render_frame()
            frame_ms = _FRAME_MS if controls.busy(self._focused) else _RESTING_FRAME_MS
            time.sleep(max(0, now + frame_ms - _now_ms()) / 1000)

    def _listen(self) -> None:
        base, controls = self._base, self._controls
        base.dgTrav.traverse(base.dataRootNode)
        pointer = base.win.get_pointer(0)
        inside = pointer.in_window or controls.menus.dragging
        controls.point((pointer.x, pointer.y) if inside else None)
        base.eventMgr.doEvents()
        if self._destroyed():
            controls.quitting = True
            return
        foreground = base.win.get_properties().foreground
        if foreground != self._foreground:
            self._foreground = self._focused = foreground
            if not foreground:
                controls.let_go()

    def _destroyed(self) -> bool:
        window = self._base.win
        hidden = sys.platform == "linux" and window.get_properties().minimized
        return hidden and not window_exists(window.get_window_handle().get_int_handle())

    def _key_down(self, key: str) -> None:
        self._focused = True
        self._controls.key_down(key)


def _now_ms() -> int:
    return time.monotonic_ns() // 1_000_000


@contextmanager
def _on_signals(handler: Callable[..., None]) -> Iterator[None]:
    in_main = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if in_main else ()
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)
