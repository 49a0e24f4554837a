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
from render.controls import Controls
from render.gamepad import Gamepad
from render.graphics import open_display
from render.lookout import Lookout
from render.picture import Picture
from render.reloader import Reloader
from render.settings import SettingsFile
from render.sound.player import Sound
from render.stage import Quality
from render.x11 import KeyTimes, window_exists
from replay.playhead import Playhead
from replay.reloading import PackWatcher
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
    language: str | None = None,
    watch: Path | None = None,
) -> None:
    """Play, or view a read-only timeline, until the window is closed or a signal asks to stop.

    Edits to the pack in the folder `watch` enter the game as they are saved.
    """
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        raise EverwhenError(
            "There is no display to open a window on. "
            "`everwhen shot` and `everwhen demo` draw pictures without one."
        )
    playhead = Playhead(timeline, at)
    content = playhead.moment.content
    if language and language not in words.offered(content):
        content = timeline.at().content  # A later edit may have brought it.
    file = SettingsFile()
    usual = file.settings.language if file.settings.language in words.offered(content) else "en"
    words.speak(language or usual, content)
    if language:
        file.change(language=language)
    lookout = Lookout(timeline, playhead)
    controls = Controls(playhead, lookout)
    controls.menus.shake = file.settings.shake

    def stop(*_: object) -> None:
        controls.quitting = True

    with _on_signals(stop), ExitStack() as stack:
        reloader = Reloader(playhead, stack.enter_context(PackWatcher(watch))) if watch else None
        base = open_display(size, offscreen=False, title=words.shown(playhead.moment.content).title)
        base.userExit = stop
        picture = stack.enter_context(
            closing(Picture(base, lookout, quality or file.settings.quality))
        )
        if quality:
            file.change(quality=quality)
        key_times = None
        if sys.platform == "linux":
            window_id = base.win.get_window_handle().get_int_handle()
            key_times = stack.enter_context(closing(KeyTimes(window_id)))
        stack.callback(playhead.commit)
        sound = stack.enter_context(closing(Sound()))
        _Loop(base, picture, controls, reloader, key_times).run(sound, file, lookout)


class _Loop:
    def __init__(
        self,
        base: ShowBase,
        picture: Picture,
        controls: Controls,
        reloader: Reloader | None,
        key_times: KeyTimes | None,
    ) -> None:
        self._base = base
        self._picture = picture
        self._controls = controls
        self._reloader = reloader
        self._key_times = key_times
        controls.keys_timed = bool(key_times)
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
        controls.pick, controls.ground = picture.pick, picture.ground
        self._pad = Gamepad(self._key_down, controls.key_up, controls.lean)
        base.accept("key-down", self._key_down)
        base.accept("key-up", controls.key_up)

    def run(self, sound: Sound, file: SettingsFile, lookout: Lookout) -> None:
        controls, playhead = self._controls, self._controls.playhead
        last = _now_ms()
        while True:
            language = words.language()
            self._listen()
            if words.language() != language:
                SettingsFile().change(language=words.language())
            if controls.quitting:
                return
            now = _now_ms()
            presses = self._key_times.presses(now) if self._key_times else ()
            controls.tick(now - last, self._focused, [(key, at - last) for key, at in presses])
            elapsed, last, first = now - last, now, controls.canvas is None
            if self._reloader:
                controls.menus.bad_edit = self._reloader.tick()
            with playhead.reading() if controls.canvas else nullcontext():
                controls.canvas = self._picture.show(playhead.moment, controls.menus, patient=first)
            sound.tick(elapsed, file.settings, lookout, controls.menus)
            with controls.profile.measure("draw"):
                self._base.graphicsEngine.render_frame()
            if first:  # It builds the scene, while an opening cutscene should not run unseen.
                last = _now_ms()
            frame_ms = _FRAME_MS if controls.busy(self._focused) else _RESTING_FRAME_MS
            time.sleep(max(0, now + frame_ms - _now_ms()) / 1000)

    def _listen(self) -> None:
        base, controls = self._base, self._controls
        base.dgTrav.traverse(base.dataRootNode)
        pointer = base.win.get_pointer(0)
        inside = pointer.in_window or controls.grabbing
        controls.point((pointer.x, pointer.y) if inside else None)
        base.eventMgr.doEvents()
        if self._focused:
            self._pad.poll(_now_ms(), controls.in_menu)
        else:
            self._pad.let_go()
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
