"""What each key does, by what is on screen. The names are Panda3D's."""

from collections.abc import Mapping

from domain.commands import Direction
from domain.shapes import Tile
from domain.things.slots import HOTBAR_SLOTS
from render.body.mourning import GOING_BACK
from render.ui.menus import BODY_TAB, CLUES, ITEMS, TASKS, Action

Bindings = Mapping[str, Action]

DIRECTIONS: Mapping[str, Tile] = {
    **dict.fromkeys(("w", "arrow_up"), (0, -1)),
    **dict.fromkeys(("a", "arrow_left"), (-1, 0)),
    **dict.fromkeys(("s", "arrow_down"), (0, 1)),
    **dict.fromkeys(("d", "arrow_right"), (1, 0)),
}
_WAYS: Mapping[Tile, Direction] = {(0, -1): "up", (-1, 0): "left", (0, 1): "down", (1, 0): "right"}
NOTES: Mapping[str, Direction] = {key: _WAYS[way] for key, way in DIRECTIONS.items()}
SPRINT = frozenset({"shift", "lshift", "rshift"})
CONTROL = frozenset({"control", "lcontrol", "rcontrol"})
REWIND = "r"
QUIT = "q"
"""With CONTROL."""
CLICK, RIGHT_CLICK = "mouse1", "mouse3"
PULLS: Mapping[str, str] = {"mouse3": "orbit", "mouse2": "pan"}
"""What dragging the world with each button does to the camera. With SPRINT, either pans."""
WHEEL: Mapping[str, int] = {"wheel_up": -1, "wheel_down": 1}

_ANYWHERE: Bindings = {
    **dict.fromkeys(("j", "t"), Action("journal", TASKS)),
    **dict.fromkeys(("h", "f1"), Action("help")),
    "b": Action("branches"),
    "n": Action("journal", BODY_TAB),
    "q": Action("bag"),
    "k": Action("character"),
    "y": Action("languages"),
    "f3": Action("next_language"),
    "`": Action("console"),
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
_HOTBAR: Bindings = {
    **{str(index + 1): Action("hotbar", index) for index in range(HOTBAR_SLOTS)},
    "4": Action("journal", ITEMS),
    "5": Action("journal", CLUES),
}

WALKING: Bindings = {
    **_ANYWHERE,
    **_TIME,
    **_DEBUGGER,
    **_POCKETS,
    **dict.fromkeys(("e", "enter"), Action("talk")),
    "z": Action("wait"),
    "escape": Action("escape"),
}
WALKING_WITH_HOTBAR: Bindings = {**WALKING, **_HOTBAR}
DEAD: Bindings = {**WALKING, **dict.fromkeys(("e", "enter"), Action("relive", GOING_BACK[0]))}
WATCHING: Bindings = {
    **_ANYWHERE,
    **_TIME,
    **dict.fromkeys(("escape", "enter"), Action("skip")),
}
WORKING: Bindings = {**_ANYWHERE, **_TIME, **_DEBUGGER, "escape": Action("give_up")}
"""In a lesson, or while clearing a table."""
TALKING: Bindings = {
    **_ANYWHERE,
    **_TIME,
    **_DEBUGGER,
    **_MENU,
    **{str(index + 1): Action("pick", index) for index in range(9)},
}
IN_PANEL: Bindings = {**_ANYWHERE, **_MENU, **_POCKETS, "tab": Action("across", 1)}
IN_BAG: Bindings = {
    **_ANYWHERE,
    **_MENU,
    **_TIME,
    **_HOTBAR,
    "m": Action("lift"),
    "x": Action("split"),
    **dict.fromkeys(("delete", "backspace"), Action("drop")),
}
IN_SHOP: Bindings = {**_ANYWHERE, **_MENU, **_TIME, "tab": Action("other_side")}
PICKING_HOURS: Bindings = {**IN_PANEL, **{str(n): Action("hours", n) for n in range(1, 10)}}
IN_BRANCHES: Bindings = {**IN_PANEL, "f2": Action("rename_row"), "delete": Action("delete_row")}
TYPING: Bindings = {
    "enter": Action("submit"),
    "escape": Action("cancel"),
    "backspace": Action("erase"),
}
IN_CONSOLE: Bindings = {
    **TYPING,
    "`": Action("cancel"),
    "tab": Action("complete"),
    "arrow_up": Action("recall", 1),
    "arrow_down": Action("recall", -1),
}
IN_PANELS: Mapping[str, Bindings] = {
    "journal": {**IN_PANEL, "z": Action("sleep")},
    "hours": PICKING_HOURS,
    "branches": IN_BRANCHES,
    "bag": IN_BAG,
    "shop": IN_SHOP,
    "console": IN_CONSOLE,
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
