"""Which keys and pad buttons work each control. Keys have Panda3D's names."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from domain.errors import EverwhenError

if TYPE_CHECKING:
    from render.ui.menus import Action

Layers = Sequence[Mapping[str, "Action"]]
"""What controls do, by name; the first that has a key takes it. Any other name is a fixed key."""

_DEFAULTS = {
    "moving": {
        "walk_up": "w arrow_up",
        "walk_left": "a arrow_left",
        "walk_down": "s arrow_down",
        "walk_right": "d arrow_right",
        "run": "shift pad_ls",
        "jump": "space pad_a",
        "use": "e enter pad_x",
        "dig": "g pad_rt+down",
        "build": "p pad_right",
        "top_down": "f5 pad_rs",
        "recentre": "c f6 pad_rt+rs",
    },
    "fighting": {
        "attack": "mouse1 x pad_rb",
        "guard": "f pad_lb",
        "dodge": "c pad_b",
        **{
            f"skill_{number}": f"{number} pad_rt+{button}"
            for number, button in enumerate(("a", "b", "x", "y", "lb", "rb"), 1)
        },
        "hotbar_1": "1 7 pad_rt+left",
        "hotbar_2": "2 8 pad_rt+up",
        "hotbar_3": "3 9 pad_rt+right",
    },
    "time": {
        "rewind": "r pad_lt",
        "play_pause": "space t pad_back",
        "reverse": "v",
        "step_back": ",",
        "step_on": ".",
        "mark_back": "[",
        "mark_on": "]",
        "slower": "-",
        "faster": "= +",
        "to_start": "home",
        "to_end": "end pad_rt+lt",
        "next_branch": "tab pad_rt+back",
        "branches": "b pad_rt+ls",
        "wait": "z",
    },
    "panels": {
        "bag": "q pad_y",
        "character": "k",
        "journal": "j pad_rt+start",
        "body": "n",
        "map": "m pad_up",
        "crafting": "u pad_left",
        "skills": "o pad_down",
        "languages": "y",
        "next_language": "f4",
        "show_help": "h f1",
    },
    "debugger": {
        "profile": "f3",
        "lanes": "l",
        "inspector": "i",
        "console": "`",
        "search": "/",
        "pin": "p",
        "find": "f f7",
        "bookmark": "m",
        "echoes": "g",
        "zoom_out": "u",
        "zoom_in": "o",
        "pan_back": ";",
        "pan_on": "'",
        "fit": "0",
    },
}
"""Some share a key on purpose. A pack that has no jumping, say, leaves Space to pause."""
GROUPS: Mapping[str, tuple[str, ...]] = {group: tuple(names) for group, names in _DEFAULTS.items()}
_KEYS = {name: tuple(keys.split()) for group in _DEFAULTS.values() for name, keys in group.items()}
_DEBUGGERS_OWN = frozenset(GROUPS["debugger"]) - {"profile", "lanes", "inspector", "console"}
"""These come first only while the debugger is open, so they may share keys with the game."""

_RESERVED = frozenset(
    {"escape", "pad_start", "pad_rt", "mouse2", "mouse3", "wheel_up", "wheel_down"}
    | {f"{side}control" for side in ("", "l", "r")}
    | {"lshift", "rshift", "lalt", "ralt"}
)
"""Panda3D sends `shift` beside `lshift`, and so on."""
_LONGEST_KEY = 24
_CAPS = {
    "escape": "Esc", "delete": "Del", "page_up": "PgUp", "page_down": "PgDn", "control": "Ctrl",
    "arrow_up": "↑", "arrow_left": "←", "arrow_down": "↓", "arrow_right": "→",
    "up": "↑", "left": "←", "down": "↓", "right": "→", "mouse1": "LMB", "mouse3": "RMB",
}  # fmt: skip


def is_pad(key: str) -> bool:
    return key.startswith("pad_")


def can_bind(key: str) -> bool:
    printable = key.isprintable() and " " not in key
    return printable and 0 < len(key) <= _LONGEST_KEY and key not in _RESERVED


def cap(key: str) -> str:
    """As it is written on screen."""
    parts = key.removeprefix("pad_").split("+") if is_pad(key) else [key]
    return "+".join(_CAPS.get(p) or (p.title() if len(p) > 2 else p.upper()) for p in parts)


class Keymap(NamedTuple):
    changes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The controls whose keys are not the usual ones."""

    def keys(self, name: str, pad: bool = False) -> tuple[str, ...]:
        return tuple(key for key in self.all_keys(name) if is_pad(key) == pad)

    def all_keys(self, name: str) -> tuple[str, ...]:
        for changed, keys in self.changes:
            if changed == name:
                return keys
        return _KEYS.get(name, (name,))

    def claimants(self, layers: Layers, key: str) -> Iterator[tuple[str, "Action"]]:
        for layer in layers:
            yield from ((name, does) for name, does in layer.items() if key in self.all_keys(name))

    def action(self, layers: Layers, key: str) -> "Action | None":
        return next((action for _, action in self.claimants(layers, key)), None)

    def rebound(self, name: str, key: str) -> "Keymap":
        """A control that had the key, and has no other, gets this one's old key in exchange."""
        _check(name, [key])
        pad, keys = is_pad(key), {other: self.all_keys(other) for other in _KEYS}
        old = [was for was in self.keys(name, pad) if was != key][:1]
        for other, its in keys.items():
            if key in its and (other in _DEBUGGERS_OWN) == (name in _DEBUGGERS_OWN):
                spare = old if self.keys(other, pad) == (key,) else []
                keys[other] = (*(kept for kept in its if kept != key), *spare)
        keys[name] = (key, *self.keys(name, not pad))
        return _keymap(keys)

    def stored(self) -> dict[str, list[str]]:
        return {name: list(keys) for name, keys in self.changes}

    @staticmethod
    def restored(value: object) -> "Keymap":
        if not isinstance(value, dict):
            raise EverwhenError("The keys are an object, with a list of keys for each control.")
        for name, keys in value.items():
            _check(name, keys)
        return _keymap({name: tuple(keys) for name, keys in value.items()})


def _keymap(keys: Mapping[str, tuple[str, ...]]) -> Keymap:
    return Keymap(tuple((n, k) for n, k in sorted(keys.items()) if set(k) != set(_KEYS[n])))


def _check(name: str, keys: object) -> None:
    if name not in _KEYS:
        raise EverwhenError(f"There is no control {name!r}.")
    if not isinstance(keys, list):
        raise EverwhenError(f"The keys of {name!r} are a list.")
    for key in keys:
        if not (isinstance(key, str) and can_bind(key)):
            raise EverwhenError(f"{key!r} cannot be the key of {name!r}.")
