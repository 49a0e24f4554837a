import pytest

from domain.body.cells import DEATH
from render import words
from render.ui.canvas import Box
from render.ui.menus import BODY_TAB, SKY_TAB, Action
from tests.support.bodies import story_keys
from tests.support.fights import TABLES, fight_files, fighter
from tests.support.packs import drawn_files, tick_clock


@pytest.fixture
def rig(start):
    return start(drawn_files("##### #@..# #...# #...# #####", **story_keys()))


def test_the_body_page_tells_of_parts_stages_and_cures(rig, read):
    rig.console("give bandage", "hurt 20 left-leg", "infect influenza")
    assert "Influenza" in read(rig)

    rig.click(Action("journal", BODY_TAB))
    shown = read(rig)
    assert shown[shown.index("Left leg") + 1] == "5"
    assert {"Cure: bandage (you have 1)", "Aching  ·  stage 1 of 3  ·  2h"} <= set(shown)


def test_the_sky_page_follows_the_weather(rig, read):
    rig.console("season winter", "weather snow")
    rig.run(4000)
    rig.click(Action("journal", SKY_TAB))
    shown = read(rig)

    assert shown[shown.index("Wet ground") - 1] == "100%"
    assert rig.sight().frame.climate.year == pytest.approx(0.9, abs=0.01)


def test_resting_and_sleeping_from_the_keyboard(rig):
    rig.tap("n e")
    assert rig.sight().frame.player.pose == "rest"

    rig.tap("n z 3 enter")
    assert rig.last == {"type": "rest", "hours": 3}


def test_a_game_with_no_body_has_no_such_pages(town, read):
    town.tap("n")

    assert not {"Body", "Sky"} & set(read(town))


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_the_pages_stay_within_a_small_window(rig, language):
    rig.console("infect pneumonia", "infect frostbite left-arm")
    words.speak(language)
    rig.size = (640, 360)
    for keys in ("n", "a"):
        rig.tap(keys)
        screen = Box(0, 0, *rig.size).grown(4)
        boxes = (Box(*sprite.pixels) for sprite in rig.draw().sprites)
        assert all(screen.holds(box[:2]) and screen.holds((box.right, box.bottom)) for box in boxes)


@pytest.mark.parametrize(("combat", "final"), [({}, True), ({"reviveSeconds": 60}, False)])
def test_a_fall_in_a_pack_without_bodies_is_a_death_if_nobody_gets_up(start, read, combat, final):
    tables = {"fighters": [fighter("you", 1, weapon="fists"), *TABLES["fighters"][1:]]}
    rig = start(fight_files(combat=combat, tables=tables, clock=tick_clock(1, 6000)))
    rig.console("spawn wolf")
    rig.run(8000)

    assert rig.sight().frame.player.pose == "dead"
    assert ("You died  ·  An injury" in read(rig), rig.menus.lanes) == (final, final)
    if final:
        rig.tap("enter")
        assert rig.sight().frame.player.pose != "dead"


def test_a_pack_without_a_clock_shows_no_life_until_it_changes(start, read):
    rig = start(fight_files())
    assert words.LIFE_LEFT not in read(rig)
    rig.console("life 90m")
    assert words.LIFE_LEFT in read(rig)


def test_death_opens_the_timeline_and_going_back_starts_a_branch(rig, read):
    rig.tap("d")
    rig.run(22_000)
    rig.console("hurt 999")
    rig.run(3000)
    player = rig.sight().frame.player
    assert (rig.menus.lanes, rig.playhead.playing, player.act.clip) == (True, False, "die")
    assert "You died  ·  An injury" in read(rig)

    died = rig.cells[DEATH].ms
    rig.tap("enter")
    assert (rig.playhead.moment.time_ms, rig.sight().frame.vitals.health) == (died - 20_000, 200)
    rig.tap("s")
    assert len(rig.timeline.branches()) == 2 and DEATH not in rig.cells
