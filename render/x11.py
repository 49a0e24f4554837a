"""What Panda3D does not tell of an X window: that it is gone, and when a key went down in it.

Only for a process that has a Panda3D window on X, whose handler makes X errors harmless.
"""

import ctypes

_KEY_PRESS, _KEY_RELEASE = 2, 3
_KEY_MASKS = 0b11
_EVENT_BYTES = 192
_ARROWS = {0xFF51: "arrow_left", 0xFF52: "arrow_up", 0xFF53: "arrow_right", 0xFF54: "arrow_down"}
_LONGEST_AGE_MS = 5000


class _KeyEvent(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int),
        ("serial", ctypes.c_ulong),
        ("sent", ctypes.c_int),
        ("display_and_windows", ctypes.c_ulong * 4),
        ("time", ctypes.c_ulong),
        ("pointer_and_state", ctypes.c_int * 5),
        ("keycode", ctypes.c_uint),
        ("padding", ctypes.c_char * _EVENT_BYTES),
    )


class KeyTimes:
    """A second ear on the window, which hears of presses with the server's time stamps."""

    def __init__(self, window_id: int) -> None:
        self._x11, self._display = _connect()
        self._x11.XLookupKeysym.restype = ctypes.c_ulong
        self._down: set[int] = set()
        self._released = 0, 0
        if self._display:
            self._x11.XSelectInput(self._display, ctypes.c_ulong(window_id), _KEY_MASKS)
            self._x11.XFlush(self._display)

    def __bool__(self) -> bool:
        return bool(self._display)

    def presses(self, now_ms: int) -> list[tuple[str, int]]:
        """Letters and arrows since the last call, each with its time on the monotonic clock.

        A server on another machine has another clock. Its presses count as made just now.
        """
        found, event = [], _KeyEvent()
        while self._display and self._x11.XPending(self._display):
            self._x11.XNextEvent(self._display, ctypes.byref(event))
            if event.type == _KEY_RELEASE and event.keycode in self._down:
                self._down.remove(event.keycode)
                self._released = event.keycode, event.time
            elif event.type == _KEY_PRESS:
                self._down.add(event.keycode)
                if (event.keycode, event.time) == self._released:
                    continue  # An automatic repeat is a release and a press at one time.
                symbol = self._x11.XLookupKeysym(ctypes.byref(event), 0)
                age = (now_ms - event.time) % 2**32
                if key := chr(symbol) if symbol < 128 else _ARROWS.get(symbol):
                    found.append((key, now_ms - (age if age < _LONGEST_AGE_MS else 0)))
        return found

    def close(self) -> None:
        if self._display:
            self._x11.XCloseDisplay(self._display)


def window_exists(window_id: int) -> bool:
    """Panda3D takes a window that was destroyed from outside for one that was minimised."""
    x11, display = _connect()
    if not display:
        return True
    attributes = ctypes.create_string_buffer(256)
    found = x11.XGetWindowAttributes(display, ctypes.c_ulong(window_id), attributes)
    x11.XCloseDisplay(display)
    return bool(found)


def _connect() -> tuple[ctypes.CDLL, ctypes.c_void_p]:
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    return x11, ctypes.c_void_p(x11.XOpenDisplay(None))
