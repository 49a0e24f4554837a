"""Rebinding keys, and playing with a gamepad."""

import json
from types import SimpleNamespace

import pytest
from panda3d.core import GamepadButton, InputDevice

from domain.errors import EverwhenError
from domain.space.cells import STEERING
from render import keys, words
from render.gamepad import Gamepad
from render.keymap import GROUPS, Keymap
from tests.support.fights import fight_files
from tests.support.packs import drawn_files, tick_clock

EVERYTHING = keys.Situation(gait=True, land=True, recipes=True, combat=True, slots=True)
NAMES = [name for names in GROUPS.values() for name in names]


class Device:
    """Answers as Panda3D's `InputDevice` does, which cannot be made without hardware."""

    def __init__(self, rig):
        self._rig, self._buttons, self._axes, self.now = rig, [], {}, 0
        self.plugged = [self]
        controls = rig.controls
        self._pad = Gamepad(controls.key_down, controls.key_up, controls.lean, lambda: self.plugged)

    def poll(self):
        pass

    def find_button(self, handle):
        return SimpleNamespace(pressed=handle in self._buttons)

    def find_axis(self, axis):
        return SimpleNamespace(value=self._axes.get(axis, 0.0))

    def hold(self, *buttons, ms=50, **axes):
        self._buttons = [getattr(GamepadButton, name)() for name in buttons]
        self._axes = {getattr(InputDevice.Axis, name): value for name, value in axes.items()}
        for _ in range(ms // 50):
            self._pad.poll(self.now, self._rig.controls.in_menu)
            self._rig.run(50)
            self.now += 50

    def tap(self, button, **axes):
        self.hold(button, **axes)
        self.hold()


def test_every_control_has_a_label_and_a_key_that_nothing_takes_from_it():
    assert (list(words.CONTROLS), list(words.CONTROL_GROUPS)) == (NAMES, list(GROUPS))
    keymap = Keymap()
    for name in NAMES:
        layers = keys.in_world(EVERYTHING._replace(debugging=name in GROUPS["debugger"]))
        assert name in [next(keymap.claimants(layers, key))[0] for key in keymap.keys(name)]
        assert all(
            next(keymap.claimants(layers, key))[0] == name for key in keymap.keys(name, True)
        )


def test_a_rebound_key_works_and_is_shown(start, read):
    rig = start()
    rig.menus.keymap = Keymap().rebound("journal", "f9").rebound("rewind", "j")
    assert "F9" in read(rig)
    rig.tap("j")
    assert rig.menus.panel is None
    rig.tap("f9")
    assert rig.menus.panel == "journal"


def test_a_key_in_use_is_exchanged_and_the_pad_is_left_alone():
    keymap = Keymap().rebound("jump", "r")
    assert (keymap.all_keys("jump"), keymap.keys("rewind")) == (("r", "pad_a"), ("space",))
    assert Keymap.restored(json.loads(json.dumps(keymap.stored()))) == keymap
    assert keymap.rebound("jump", "space").keys("rewind") == ("r",)


@pytest.mark.parametrize(
    "stored",
    [[], {"fly": ["f"]}, {"jump": "f"}, {"jump": [7]}, {"jump": ["escape"]}, {"jump": [""]}],
)
def test_bad_stored_keys_are_refused(stored):
    with pytest.raises(EverwhenError):
        Keymap.restored(stored)


def test_a_pad_walks_looks_fights_and_is_named_in_hints(start, read):
    rig = start(fight_files(clock=tick_clock(1, 6000)))
    pad = Device(rig)
    pad.hold(left_x=0.1, ms=100)
    assert rig.timeline.seq == 0
    pad.hold(left_x=0.5, left_y=0.5)
    assert rig.last == {"type": "walk", "heading": 315}
    pad.hold(left_y=1)
    assert rig.last == {"type": "walk", "heading": 270, "run": True}
    pad.hold(left_y=1, right_x=1, ms=500)
    assert 340 < rig.cells[STEERING].heading <= 356
    pad.plugged = []
    pad.hold(left_y=1)
    assert STEERING not in rig.cells
    pad.plugged = [pad]
    pad.tap("face_a", right_trigger=1)
    assert rig.last == {"type": "useSkill", "slot": 1}
    assert {"LT", "RT+A"} <= set(read(rig))
    pad.hold(left_trigger=1)
    assert rig.playhead.rewinding


def test_a_pad_steps_on_the_grid_talks_and_works_menus(start):
    rig = start(drawn_files("@... .a.."))
    pad = Device(rig)
    pad.hold(left_x=1, left_y=0.3)
    pad.hold(ms=300)
    pad.tap("face_x")
    assert (rig.player.tile, rig.last["type"]) == ((1, 0), "interact")
    pad.tap("face_b")
    assert rig.last["type"] == "closeDialogue"
    rig.tap("z")
    pad.hold(left_y=1, ms=600)
    assert rig.menus.hours == 4
