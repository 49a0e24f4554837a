"""Panda3D takes an X window that was destroyed from outside for one that was minimised."""

import ctypes


def window_exists(window_id: int) -> bool:
    """Only for a process that has a Panda3D window on X, whose handler makes X errors harmless."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    if not display:
        return True
    attributes = ctypes.create_string_buffer(256)
    found = x11.XGetWindowAttributes(display, ctypes.c_ulong(window_id), attributes)
    x11.XCloseDisplay(display)
    return bool(found)
