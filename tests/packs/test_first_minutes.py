"""What the default game teaches, followed with the window's own keys."""

import re
from typing import get_args

import pytest

from content.sources import read_pack
from domain import commands as do
from domain.story.conditions import current_step
from domain.story.dialogue import line
from domain.story.hints import Control
from render.keymap import GROUPS
from render.ui.menus import Action
from replay.timeline import Timeline
from tests.packs.walker import Walker
from tests.render.rig import Rig


@pytest.fixture
def timeline(tmp_path):
    with Timeline.create(tmp_path / "a.everwhen", read_pack(), seed=5) as timeline:
        yield timeline


def hint(rig):
    shown = rig.lookout.coach.hint(rig.timeline.content, rig.playhead.moment)
    return shown and shown.id


def pick(rig, number):
    """Past any pages that come before the choices."""
    revision = rig.cells["dialogue"].revision
    for _ in range(4):
        rig.tap(str(number))
        if rig.cells["dialogue"].revision != revision:
            return
        rig.tap("arrow_right")
    raise AssertionError(f"{number} chose nothing")


def test_a_hint_names_only_controls_that_the_window_has():
    assert set(get_args(Control)) <= {name for group in GROUPS.values() for name in group}


def test_the_hints_lead_through_a_rewind_and_a_branch_to_the_key(timeline):
    walker = Walker(timeline)
    walker.watch()
    assert hint(Rig(timeline)) == "talk"
    walker.say("wick", "ask_work", "find_work")
    assert hint(Rig(timeline)) == "walk"
    walker.say("odile", "offer_help", "take_job")
    walker.say("tithe", "show_ticket")
    rig = Rig(timeline)
    rig.playhead.touch()
    rig.run(3000)
    assert hint(rig) == "buy"

    pick(rig, 1)
    rig.run(4000)
    number = re.findall(r"\d", line(timeline.content, rig.cells))
    assert hint(rig) == "rewind"
    rig.controls.key_down("r")
    while hint(rig) == "rewind":
        rig.run(50)
    rig.controls.key_up("r")
    assert hint(rig) == "branch"

    pick(rig, 2)
    assert (hint(rig), len(timeline.branches())) == ("dial", 2)
    for key in (*number, 3):
        pick(rig, key)
    rig.tap("escape")
    assert current_step(rig.cells, timeline.content.tasks["stopped-clock"]).id == "bram"
    assert hint(rig) == "branches"


def test_a_hint_that_was_obeyed_makes_way_for_the_next(timeline):
    walker = Walker(timeline)
    walker.watch()
    walker.say("wick", "ask_work", "find_work")
    rig = Rig(timeline)
    assert hint(rig) == "walk"

    rig.playhead.act(do.Walk(270))
    rig.run(200)

    assert hint(rig) == "door"


def test_opening_the_journal_obeys_the_hint_about_it(timeline):
    walker = Walker(timeline)
    walker.watch()
    walker.say("wick", "ask_work", "find_work")
    walker.say("odile", "offer_help", "take_job")
    walker.say("tithe", "show_ticket")
    walker.mark("before-paying")
    walker.say("tithe", "buy_answer")
    walker.memorise()
    walker.rewind("before-paying")
    walker.say("tithe", "dial")
    walker.recite("dial")
    walker.say("tithe", "open_box")
    walker.say("bram", "hand_key")
    rig = Rig(timeline)
    assert hint(rig) == "journal"

    rig.tap("j j")

    assert hint(rig) is None


def test_in_a_small_window_the_minimap_gives_way_so_that_no_hint_covers_a_notice(timeline):
    walker = Walker(timeline)
    walker.watch()
    walker.say("wick", "ask_work", "find_work")
    walker.say("odile", "offer_help", "take_job")
    walker.say("tithe", "show_ticket", "dial")
    canvas = Rig(timeline, (800, 450)).draw()

    assert canvas.box_of(Action("panel", text="map")) is None
