"""Any gamepads that are plugged in, as presses of named buttons and the lean of two sticks."""

from collections.abc import Callable, Iterable
from math import hypot
from typing import NamedTuple

from panda3d.core import GamepadButton, InputDevice, InputDeviceManager

from render.ui.menus import Point

_BUTTONS = {
    "a": "face_a", "b": "face_b", "x": "face_x", "y": "face_y", "lb": "lshoulder",
    "rb": "rshoulder", "lt": "ltrigger", "rt": "rtrigger", "ls": "lstick", "rs": "rstick",
    "back": "back", "start": "start",
    "up": "dpad_up", "down": "dpad_down", "left": "dpad_left", "right": "dpad_right",
}  # fmt: skip
_DEAD_ZONE, _PULLED = 0.25, 0.5
_FIRST_REPEAT_MS, _REPEAT_MS = 380, 120
_CENTRE = 0.0, 0.0
_ARROWS = frozenset({"up", "down", "left", "right"})


class Reading(NamedTuple):
    """Sticks go right and down, as the screen does."""

    buttons: frozenset[str] = frozenset()
    left: Point = _CENTRE
    right: Point = _CENTRE


def read(device: InputDevice) -> Reading:
    def axis(name: str) -> float:
        return float(device.find_axis(getattr(InputDevice.Axis, name)).value)

    def stick(side: str) -> Point:
        x, y = axis(f"{side}_x"), -axis(f"{side}_y")
        length = hypot(x, y)
        gain = (min(length, 1) - _DEAD_ZONE) / (1 - _DEAD_ZONE)
        return (x * gain / length, y * gain / length) if gain > 0 else _CENTRE

    device.poll()
    held = {
        n for n, b in _BUTTONS.items() if device.find_button(getattr(GamepadButton, b)()).pressed
    }
    held |= {f"{side[0]}t" for side in ("left", "right") if axis(f"{side}_trigger") > _PULLED}
    return Reading(frozenset(held), stick("left"), stick("right"))


def plugged_in() -> Iterable[InputDevice]:
    manager = InputDeviceManager.get_global_ptr()
    manager.update()
    return list(manager.get_devices(InputDevice.DeviceClass.gamepad))


class Gamepad:
    """While the right trigger is held, every other button has a second name."""

    def __init__(
        self,
        key_down: Callable[[str], None],
        key_up: Callable[[str], None],
        lean: Callable[[Point, Point], None],
        devices: Callable[[], Iterable[InputDevice]] = plugged_in,
    ) -> None:
        self._key_down, self._key_up, self._lean, self._devices = key_down, key_up, lean, devices
        self._down: dict[str, tuple[str, int]] = {}
        """By button: the name that it went down under, and when it repeats."""

    def poll(self, now_ms: int, in_menu: bool) -> None:
        """In a menu, the left stick is the arrows."""
        readings = map(read, self._devices())
        buttons, (x, y), right = next((one for one in readings if one != Reading()), Reading())
        if in_menu and max(abs(x), abs(y)) > _PULLED:
            across, down = "right" if x > 0 else "left", "down" if y > 0 else "up"
            buttons |= {across if abs(x) > abs(y) else down}
        self._lean((x, y), right)
        self._release(self._down.keys() - buttons)
        for button in sorted(buttons - {"rt"}):
            if button not in self._down:
                key = f"pad_rt+{button}" if "rt" in buttons else f"pad_{button}"
                self._down[button] = key, now_ms + _FIRST_REPEAT_MS
                self._key_down(key)
            elif in_menu and button in _ARROWS and now_ms >= self._down[button][1]:
                self._down[button] = self._down[button][0], now_ms + _REPEAT_MS
                self._key_down(self._down[button][0])

    def let_go(self) -> None:
        self._lean(_CENTRE, _CENTRE)
        self._release(set(self._down))

    def _release(self, buttons: set[str]) -> None:
        for button in sorted(buttons):
            self._key_up(self._down.pop(button)[0])
