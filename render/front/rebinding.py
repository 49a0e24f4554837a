"""The options' tab of keys, and the wait for a new one."""

from functools import partial

from render import words
from render.front.page import Button, Page, Row
from render.front.stack import Notice, Stack
from render.keymap import GROUPS, Keymap, can_bind, cap, is_pad
from render.settings import SettingsFile

_CONTROLS = [name for names in GROUPS.values() for name in names]
_NO_KEY = "—"


def key_rows(stack: Stack, file: SettingsFile) -> list[Row]:
    keymap, say = file.settings.keymap, words.FRONT
    users: dict[str, list[str]] = {}
    for name in _CONTROLS:
        for key in keymap.all_keys(name):
            users.setdefault(key, []).append(name)

    def row(name: str) -> Row:
        buttons = (
            Button(
                _caps(keymap, name, pad),
                partial(stack.open, Capture(stack, file, name, pad)),
                grave=bool(Keymap().keys(name, pad) and not keymap.keys(name, pad)),
            )
            for pad in (False, True)
        )
        shared = (
            say["shared_key"].format(key=cap(key), control=words.CONTROLS[other])
            for key in keymap.all_keys(name)
            for other in users[key]
            if other != name
        )
        return Row(words.CONTROLS[name], tuple(buttons), note=words.DOT.join(shared))

    rows = [Row(say["all_keys"], (Button(say["reset"], partial(file.change, keys={})),))]
    for group, names in GROUPS.items():
        rows += [Row(words.CONTROL_GROUPS[group]), *map(row, names)]
    return rows


def _caps(keymap: Keymap, name: str, pad: bool) -> str:
    return "  ".join(map(cap, keymap.keys(name, pad))) or _NO_KEY


class Capture(Page):
    def __init__(self, stack: Stack, file: SettingsFile, name: str, pad: bool) -> None:
        super().__init__()
        self._stack, self._file, self._name, self._pad = stack, file, name, pad

    def title(self) -> str:
        return str(words.CONTROLS[self._name])

    def prose(self) -> str:
        return str(words.FRONT["press_button" if self._pad else "press_key"])

    def take(self, key: str) -> bool:
        stack = self._stack
        on_cross = key == "mouse1" and stack.under_mouse()
        if on_cross or is_pad(key) != self._pad or not can_bind(key):
            return False
        before = self._file.settings.keymap
        after = before.rebound(self._name, key)
        self._file.change(keys={name: tuple(keys) for name, keys in after.stored().items()})
        stack.close()
        losers = (
            words.FRONT["lost_key" if after.keys(name, self._pad) else "lost_only_key"].format(
                key=cap(key), control=words.CONTROLS[name], now=_caps(after, name, self._pad)
            )
            for name in _CONTROLS
            if key in before.all_keys(name) and key not in after.all_keys(name)
        )
        if text := "\n".join(losers):
            stack.open(Notice(stack, words.FRONT["conflict"], text))
        return True
