"""The window: the only place where the wall clock, the keyboard and the mouse come in."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from panda3d.core import ModifierButtons

from domain.errors import EverwhenError
from render import words
from render.app import App
from render.front.home import Home
from render.gamepad import Gamepad
from render.graphics import fit_display, open_display
from render.settings import SettingsFile
from render.stage import Quality
from render.x11 import KeyTimes, window_exists
from replay.timeline import Timeline

_FRAME_MS = 8
_RESTING_FRAME_MS = 33
"""The shortest frames, for a driver that does not wait for the screen."""


def run_window(
    timeline: Timeline | None,
    *,
    home: Callable[[], Home] | None = None,
    at: int | None = None,
    size: tuple[int, int] | None = None,
    quality: Quality | None = None,
    language: str | None = None,
    watch: Path | None = None,
) -> None:
    """Play, or view a read-only timeline, until the window is closed or a signal asks to stop.

    With no timeline, it opens at the main menu of `home`.
    Edits to the pack in the folder `watch` enter the game as they are saved.
    """
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        raise EverwhenError(
            "There is no display to open a window on. "
            "`everwhen shot` and `everwhen demo` draw pictures without one."
        )
    if timeline:
        content = timeline.at(at).content
        if language and language not in words.offered(content):
            content = timeline.at().content  # A later edit may have brought it.
    else:
        assert home
        first = home()
        content = first.pack.content
    file = SettingsFile()
    usual = file.settings.language if file.settings.language in words.offered(content) else "en"
    words.speak(language or usual, content)
    if asked := {k: v for k, v in (("language", language), ("quality", quality)) if v}:
        # A faulty file is replaced only once the player has been told of it.
        (file.hold if file.problems else file.change)(**asked)
    if size:
        file.hold(size=size, full_screen=False)
    settings, stopping = file.settings, threading.Event()
    with _on_signals(lambda *_: stopping.set()), ExitStack() as stack:
        title = words.shown(content).title
        base = open_display(settings.size, offscreen=False, title=title, vsync=settings.vsync)
        base.userExit = stopping.set
        if settings.full_screen:
            fit_display(base, settings.size, full_screen=True)
        app = stack.enter_context(closing(App(base, file, content, home)))
        key_times = None
        if sys.platform == "linux":
            window_id = base.win.get_window_handle().get_int_handle()
            key_times = stack.enter_context(closing(KeyTimes(window_id)))
        if timeline:
            app.start_in(timeline, at, watch)
        else:
            app.start_at_title(first)
        _Loop(base, app, file, key_times).run(stopping)


class _Loop:
    def __init__(
        self, base: ShowBase, app: App, file: SettingsFile, key_times: KeyTimes | None
    ) -> None:
        self._base, self._app, self._file, self._key_times = base, app, file, key_times
        app.keys_timed = bool(key_times)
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
        base.accept("typed", app.type)
        base.accept("key-down", self._key_down)
        base.accept("key-up", app.key_up)
        self._pad = Gamepad(self._key_down, app.key_up, app.lean)

    def run(self, stopping: threading.Event) -> None:
        app, last = self._app, _now_ms()
        while True:
            self._listen()
            if app.quitting or stopping.is_set():
                return
            now, session = _now_ms(), app.session
            presses = self._key_times.presses(now) if self._key_times else ()
            app.frame(now - last, self._focused, [(key, at - last) for key, at in presses])
            with session.controls.profile.measure("draw") if session else nullcontext():
                self._base.graphicsEngine.render_frame()
            # A first frame builds the scene, while an opening cutscene should not run unseen.
            last = now if app.session is session else _now_ms()
            frame_ms = _FRAME_MS if app.busy(self._focused) else _RESTING_FRAME_MS
            time.sleep(max(0, now + frame_ms - _now_ms()) / 1000)

    def _listen(self) -> None:
        base, app = self._base, self._app
        base.dgTrav.traverse(base.dataRootNode)
        pointer = base.win.get_pointer(0)
        app.point((pointer.x, pointer.y), pointer.in_window)
        base.eventMgr.doEvents()
        if self._focused and self._file.settings.gamepad:
            self._pad.poll(_now_ms(), app.in_menu)
        else:
            self._pad.let_go()
        if self._destroyed():
            app.quit()
            return
        foreground = base.win.get_properties().foreground
        if foreground != self._foreground:
            self._foreground = self._focused = foreground
            if not foreground:
                app.let_go()

    def _destroyed(self) -> bool:
        window = self._base.win
        hidden = sys.platform == "linux" and window.get_properties().minimized
        return hidden and not window_exists(window.get_window_handle().get_int_handle())

    def _key_down(self, key: str) -> None:
        self._focused = True
        self._app.key_down(key)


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
