"""What each key does, by what is on screen. The names are Panda3D's."""

from collections.abc import Mapping

from domain.shapes import Tile
from render.ui.menus import CLUES, ITEMS, TASKS, Action

Bindings = Mapping[str, Action]

DIRECTIONS: Mapping[str, Tile] = {
    **dict.fromkeys(("w", "arrow_up"), (0, -1)),
    **dict.fromkeys(("a", "arrow_left"), (-1, 0)),
    **dict.fromkeys(("s", "arrow_down"), (0, 1)),
    **dict.fromkeys(("d", "arrow_right"), (1, 0)),
}
SPRINT = frozenset({"shift", "lshift", "rshift"})
CONTROL = frozenset({"control", "lcontrol", "rcontrol"})
REWIND = "r"
QUIT = "q"
"""With CONTROL."""
CLICK = "mouse1"
PULLS: Mapping[str, str] = {"mouse3": "orbit", "mouse2": "pan"}
"""What dragging the world with each button does to the camera. With SPRINT, either pans."""
WHEEL: Mapping[str, int] = {"wheel_up": -1, "wheel_down": 1}

_ANYWHERE: Bindings = {
    **dict.fromkeys(("j", "t"), Action("journal", TASKS)),
    **dict.fromkeys(("h", "f1"), Action("help")),
    "b": Action("branches"),
}
_TIME: Bindings = {
    "space": Action("pause"),
    "v": Action("reverse"),
    ",": Action("step", -1),
    ".": Action("step", 1),
    "[": Action("mark", -1),
    "]": Action("mark", 1),
    "-": Action("speed", -1),
    **dict.fromkeys(("=", "+"), Action("speed", 1)),
    "home": Action("start"),
    "end": Action("end"),
    "tab": Action("cycle"),
}
_DEBUGGER: Bindings = {
    "l": Action("lanes"),
    "o": Action("zoom", 1),
    "u": Action("zoom", -1),
    ";": Action("pan", -1),
    "'": Action("pan", 1),
    "0": Action("fit"),
    "i": Action("inspector"),
    "/": Action("search"),
    "p": Action("pin"),
    "f": Action("find"),
    "m": Action("bookmark"),
    "g": Action("echoes"),
    "c": Action("recentre"),
}
_MENU: Bindings = {
    **{key: Action("across", x) if x else Action("down", y) for key, (x, y) in DIRECTIONS.items()},
    **dict.fromkeys(("e", "enter"), Action("confirm")),
    "escape": Action("close"),
    "page_up": Action("leaf", -1),
    "page_down": Action("leaf", 1),
    **{key: Action("wheel", way) for key, way in WHEEL.items()},
}
_POCKETS: Bindings = {"1": Action("journal", ITEMS), "2": Action("journal", CLUES)}

WALKING: Bindings = {
    **_ANYWHERE,
    **_TIME,
    **_DEBUGGER,
    **_POCKETS,
    **dict.fromkeys(("e", "enter"), Action("talk")),
    "z": Action("wait"),
    "escape": Action("escape"),
}
TALKING: Bindings = {
    **_ANYWHERE,
    **_TIME,
    **_DEBUGGER,
    **_MENU,
    **{str(index + 1): Action("pick", index) for index in range(9)},
}
IN_PANEL: Bindings = {**_ANYWHERE, **_MENU, **_POCKETS, "tab": Action("across", 1)}
PICKING_HOURS: Bindings = {**IN_PANEL, **{str(n): Action("hours", n) for n in range(1, 10)}}
IN_BRANCHES: Bindings = {**IN_PANEL, "f2": Action("rename_row"), "delete": Action("delete_row")}
TYPING: Bindings = {
    "enter": Action("submit"),
    "escape": Action("cancel"),
    "backspace": Action("erase"),
}
_DOLLY: Bindings = {"-": Action("dolly", -1), **dict.fromkeys(("=", "+"), Action("dolly", 1))}
ORBITING: Bindings = {
    **{key: Action("orbit", x) if x else Action("tilt", y) for key, (x, y) in DIRECTIONS.items()},
    **_DOLLY,
}
"""With CONTROL."""
PANNING: Bindings = {
    **{key: Action("truck", x) if x else Action("track", y) for key, (x, y) in DIRECTIONS.items()},
    **_DOLLY,
}
"""With CONTROL and SPRINT."""

REPEATING = frozenset(
    {"step", "mark", "down", "across", "leaf", "zoom", "pan", "erase"}
    | {action.name for action in (*ORBITING.values(), *PANNING.values())}
)
"""The actions that a held key repeats."""
