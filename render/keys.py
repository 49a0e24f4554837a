"""What each control does, by what is on screen. `render.keymap` says which keys work it."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from domain.combat.language import SKILL_SLOTS
from domain.commands import Direction
from domain.content import Content
from domain.shapes import Tile
from domain.things.slots import HOTBAR_SLOTS
from render.body.mourning import GOING_BACK
from render.keymap import Keymap, Layers, cap
from render.town.belongings import has_slots
from render.ui.menus import BODY_TAB, CLUES, ITEMS, TASKS, Action, Menus

Layer = Mapping[str, Action]

WAYS: Mapping[Direction, Tile] = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
SHIFT = frozenset({"shift", "lshift", "rshift"})
CONTROL = frozenset({"control", "lcontrol", "rcontrol"})
QUIT = "q"
"""With CONTROL."""
CLICK, RIGHT_CLICK = "mouse1", "mouse3"
PULLS: Mapping[str, str] = {"mouse3": "orbit", "mouse2": "pan"}
"""What dragging the world with each button does to the camera. With SHIFT, either pans."""
WHEEL: Mapping[str, int] = {"wheel_up": -1, "wheel_down": 1}


def _either(names: str, action: Action) -> Layer:
    return dict.fromkeys(names.split(), action)


def _plain(names: str) -> Layer:
    return {name: Action(name) for name in names.split()}


def _by_axis(across: str, down: str, prefixes: str = "walk_") -> Layer:
    return {
        prefix + name: Action(across, x) if x else Action(down, y)
        for name, (x, y) in WAYS.items()
        for prefix in prefixes.split()
    }


def _digits(name: str, count: int, first: int = 0) -> Layer:
    return {str(index + 1): Action(name, index + first) for index in range(count)}


_ANYWHERE: Layer = {
    **_plain("branches bag character languages next_language console profile"),
    "journal": Action("journal", TASKS),
    "body": Action("journal", BODY_TAB),
    "show_help": Action("help"),
}
_REWIND = _plain("rewind")
_TIME: Layer = {
    **_REWIND,
    "play_pause": Action("pause"),
    "reverse": Action("reverse"),
    "step_back": Action("step", -1),
    "step_on": Action("step", 1),
    "mark_back": Action("mark", -1),
    "mark_on": Action("mark", 1),
    "slower": Action("speed", -1),
    "faster": Action("speed", 1),
    "to_start": Action("start"),
    "to_end": Action("end"),
    "next_branch": Action("cycle"),
}
_DEBUGGER: Layer = {
    **_plain("lanes fit inspector search pin find bookmark echoes top_down recentre"),
    "zoom_in": Action("zoom", 1),
    "zoom_out": Action("zoom", -1),
    "pan_back": Action("pan", -1),
    "pan_on": Action("pan", 1),
}
_MENU: Layer = {
    **_either("enter pad_a use", Action("confirm")),
    **_either("escape pad_b pad_start", Action("close")),
    **_by_axis("across", "down", "walk_ arrow_ pad_"),
    "page_up": Action("leaf", -1),
    "page_down": Action("leaf", 1),
    **{key: Action("wheel", way) for key, way in WHEEL.items()},
}
_TABS: Layer = {**_either("tab pad_rb", Action("across", 1)), "pad_lb": Action("across", -1)}
_POCKETS: Layer = {"1": Action("journal", ITEMS), "2": Action("journal", CLUES)}
_HOTBAR: Layer = {
    **{f"hotbar_{index + 1}": Action("hotbar", index) for index in range(HOTBAR_SLOTS)},
    "4": Action("journal", ITEMS),
    "5": Action("journal", CLUES),
}
_AFOOT: Layer = {
    **{f"walk_{name}": Action("walk", text=name) for name in WAYS},
    **_plain("run wait"),
    **_either("escape pad_start", Action("escape")),
    "use": Action("talk"),
}
_SKILL_SLOTS: Layer = {f"skill_{n}": Action("skill", n) for n in range(1, SKILL_SLOTS + 1)}
_FIGHTING: Layer = {**_plain("attack guard dodge"), **_SKILL_SLOTS}
_BUILDING: Layer = {
    **_either("use attack", Action("place")),
    **_either("escape pad_b", Action("stop_building")),
}
_NOTES: Layer = {f"{p}_{name}": Action("note", text=name) for name in WAYS for p in ("walk", "pad")}
_TYPING: Layer = {
    **_either("enter pad_a", Action("submit")),
    **_either("escape pad_b", Action("cancel")),
    "backspace": Action("erase"),
}
_DOLLY: Layer = {"slower": Action("dolly", -1), "faster": Action("dolly", 1)}

IN_MENU: Layers = (_MENU,)
IN_LESSON: Layers = (_NOTES,)
TYPING: Layers = (_TYPING,)
ORBITING: Layers = (_by_axis("orbit", "tilt"), _DOLLY)
"""With CONTROL."""
PANNING: Layers = (_by_axis("truck", "track"), _DOLLY)
"""With CONTROL and SHIFT."""
WATCHING: Layers = (_either("escape enter pad_b pad_start", Action("skip")), _ANYWHERE, _TIME)
WORKING: Layers = (
    _either("escape pad_b pad_start", Action("give_up")),
    _ANYWHERE,
    _TIME,
    _DEBUGGER,
)
"""In a lesson, or while clearing a table."""
TALKING: Layers = (_digits("pick", 9), _MENU, _ANYWHERE, _TIME, _DEBUGGER)

_IN_PANEL: Layers = (_MENU, _TABS, _POCKETS, _ANYWHERE, _REWIND)
_PACKING: Layer = {
    **_either("m pad_x", Action("lift")),
    **_either("x pad_lb", Action("split")),
    **_either("delete backspace pad_rs", Action("drop")),
    **_digits("hotbar", HOTBAR_SLOTS),
}
_CONSOLE: Layer = {
    "`": Action("cancel"),
    "tab": Action("complete"),
    "arrow_up": Action("recall", 1),
    "arrow_down": Action("recall", -1),
}
_MAP: Layer = {
    **_DOLLY,
    "pad_lb": Action("dolly", -1),
    "pad_rb": Action("dolly", 1),
}
_IN_PANELS: Mapping[str, Layers] = {
    "journal": (_either("wait pad_y", Action("sleep")), *_IN_PANEL),
    "hours": (_digits("hours", 9, 1), *_IN_PANEL),
    "branches": ({"f2": Action("rename_row"), "delete": Action("delete_row")}, *_IN_PANEL),
    "bag": (_PACKING, _MENU, _HOTBAR, _ANYWHERE, _TIME),
    "shop": (_either("tab pad_lb pad_rb", Action("other_side")), _MENU, _ANYWHERE, _TIME),
    "map": (_MAP, *_IN_PANEL),
    "skills": (_SKILL_SLOTS, _either("delete backspace pad_rs", Action("unassign")), *_IN_PANEL),
}

REPEATING = frozenset(
    {"step", "mark", "down", "across", "leaf", "zoom", "pan", "erase"}
    | {action.name for layer in (*ORBITING, *PANNING) for action in layer.values()}
)
"""The actions that a held key repeats."""


class Situation(NamedTuple):
    """What the pack has, and how it is being looked at."""

    gait: bool = False
    land: bool = False
    recipes: bool = False
    combat: bool = False
    slots: bool = False
    viewing: bool = False
    debugging: bool = False
    building: bool = False


def situation(content: Content, menus: Menus, viewing: bool) -> Situation:
    return Situation(
        gait=content.gait is not None,
        land=content.land is not None,
        recipes=bool(content.land and content.land.recipes),
        combat=content.combat is not None,
        slots=has_slots(content),
        viewing=viewing,
        debugging=menus.debugging,
        building=menus.plan is not None,
    )


def _panels(now: Situation) -> Layer:
    offered = {"map": now.gait, "crafting": now.recipes, "skills": now.combat}
    return {name: Action("panel", text=name) for name, has in offered.items() if has}


@cache
def in_world(now: Situation) -> Layers:
    """The debugger's keys come before the land's and the panels' while it is open."""
    playing = not now.viewing
    first = _BUILDING if now.building else {}
    body = (
        _plain("jump") if now.gait and playing else {},
        _FIGHTING if now.combat and playing else {},
    )
    land = _plain("dig build") if now.land and playing else {}
    shared = (land, _panels(now), _DEBUGGER)
    if now.viewing:
        shared = ({"map": Action("panel", text="map")} if now.gait else {}, _DEBUGGER, _panels(now))
    elif now.debugging:
        shared = shared[::-1]
    return first, _AFOOT, *body, _ANYWHERE, _TIME, _HOTBAR if now.slots else _POCKETS, *shared


def when_dead(now: Situation) -> Layers:
    back = _either("use enter pad_a", Action("relive", GOING_BACK[0]))
    return back, *in_world(now._replace(viewing=True, building=False))


def in_panel(panel: str, now: Situation) -> Layers:
    if panel == "console":
        return _CONSOLE, _TYPING
    return *_IN_PANELS.get(panel, _IN_PANEL), _panels(now)


@lru_cache(maxsize=512)
def cap_of(keymap: Keymap, now: Situation, name: str, pad: bool) -> str:
    """A key that works a control: of the device in use if it has one, and not one that is taken."""
    if name == "walk":
        return "LS" if pad else "".join(cap_of(keymap, now, f"walk_{way}", pad) for way in WAYS)
    if pad and name in _ON_THE_PAD:
        return cap(_ON_THE_PAD[name])
    name = "use" if name == "confirm" else name
    keys = keymap.keys(name, pad) or keymap.all_keys(name)
    layers = in_world(now._replace(building=False))
    free = (key for key in keys if next(keymap.claimants(layers, key), (name,))[0] == name)
    return cap(next(free, keys[0])) if keys else "?"


@lru_cache(maxsize=16)
def offered(now: Situation) -> frozenset[str]:
    """The names of the controls that do anything in the world."""
    return frozenset(name for layer in in_world(now) for name in layer)


_ON_THE_PAD = {
    "escape": "pad_b", "enter": "pad_a", "confirm": "pad_a", "tab": "pad_rb", "delete": "pad_rs",
    "m": "pad_x", "x": "pad_lb", **{f"walk_{way}": f"pad_{way}" for way in WAYS},
}  # fmt: skip
"""The buttons that do in a menu what these keys do."""
