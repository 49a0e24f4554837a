from random import Random

import pytest
from attrs import evolve

from domain.story.cells import DIALOGUE
from domain.things.cells import BAG, HOTBAR, WORN, chest_key, ground_key
from domain.things.slots import stacks_in
from render import keys, words
from render.ui.bar import TRACK
from render.ui.menus import ITEMS, Action
from render.ui.town import icons
from replay.moment import Cursor
from tests.render.rig import commands


def slot(container, number):
    return Action("slot", number, container)


def held(rig, key):
    return stacks_in(rig.cells, key)


def test_buying_and_selling_by_keyboard(town, read):
    town.console("teleport grocer")
    town.tap("e 1 d d")
    assert {"Grocer's", "12", "1m", "Costs 3m of life"} <= set(read(town))
    town.tap("e")
    assert town.last == {"type": "buy", "target": "grocer", "item": "apple", "quantity": 3}
    assert {"9", "Bought", "Apple × 3  ·  3m"} <= set(read(town))
    assert not {"Received", "Life spent"} & set(read(town))
    town.tap("tab " + "d " * 9 + "enter")
    assert (town.last["type"], town.last["quantity"]) == ("sell", 5)


def test_a_trade_that_would_be_refused_says_why_and_is_no_event(town, read):
    town.console("teleport grocer", "life 30")
    town.tap("e 1")
    seq = town.timeline.seq
    town.click(Action("ware", 1))
    town.click(Action("confirm"))
    assert "too little life" in " ".join(read(town))
    assert town.timeline.seq == seq


def test_a_shop_scrubs_and_buying_in_the_past_branches(town, read):
    town.console("teleport grocer")
    town.tap("e 1 e ,")
    assert "12" in read(town)
    town.tap("s e")
    assert (town.timeline.current_branch, town.last["item"]) == ("branch-2", "hat")
    town.tap(", ,")
    assert "Grocer's" not in read(town)


def test_moving_splitting_swapping_and_dropping_by_keyboard(town):
    town.console("give apple 8", "give hat")
    town.tap("q x s e")
    assert held(town, BAG) == {0: ("apple", 2), 1: ("hat", 1), 5: ("apple", 3)}
    town.tap("m w d m")
    assert held(town, BAG) == {0: ("apple", 2), 1: ("apple", 3), 5: ("hat", 1)}
    town.tap("3 a delete s e")
    assert (held(town, BAG), held(town, HOTBAR)[2]) == ({}, ("apple", 3))
    assert town.cells[ground_key("street")].piles == ((3, 3, "apple", 2),)
    assert held(town, WORN)[0] == ("hat", 1)


def test_dragging_and_right_clicking(town):
    town.console("give hat")
    town.click(Action("bag"))
    town.drag(slot("bag", 0), slot("worn", 1))
    assert held(town, BAG) == {0: ("hat", 1)}
    town.drag(slot("bag", 0), slot("worn", 0))
    assert held(town, WORN)[0] == ("hat", 1)
    town.controls.key_down("shift")
    town.drag(slot("hotbar", 0), slot("bag", 7))
    town.controls.key_up("shift")
    assert held(town, BAG) == {7: ("apple", 1)}
    town.drag(slot("bag", 7), (5, 300))
    assert (town.last["type"], town.menus.panel) == ("drop", "bag")
    town.controls.point(town.pixel(slot("hotbar", 0)))
    assert town.draw().tip[1:] == ("Apple", "Gives 45s of life\nA minute in every bite.")
    town.tap("mouse3")
    assert held(town, HOTBAR) == {}


def test_every_slot_can_be_reached_by_key(town):
    town.console("give satchel", "give token")
    town.tap("q e")
    on_screen = {(a.text, a.value) for _, a in town.draw().regions if a and a.name == "slot"}
    reached, waiting = set(), [town.menus.packing.cursor]
    while waiting:
        reached.add(here := waiting.pop())
        for key in "wasd":
            town.menus.packing.cursor = here
            town.controls.do(town.menus.keymap.action(keys.IN_MENU, key))
            waiting += {town.menus.packing.cursor} - reached
    assert len(on_screen) == 19 + 7 + 3 + 5
    assert reached == on_screen


def test_what_a_bag_taken_off_leaves_is_shown_as_overflow(town, read):
    town.console("give satchel")
    town.tap("q e")
    town.drag(slot("hotbar", 0), slot("bag", 17))
    town.drag(slot("worn", 5), slot("bag", 0))
    town.click(slot("bag", 17))
    assert words.OVERFLOW in " ".join(read(town))
    assert town.draw().box_of(slot("bag", 18)) is None


def test_the_bag_works_in_the_middle_of_a_step(town):
    town.tap("a k s e")
    assert (held(town, BAG), town.player.tile) == ({0: ("boots", 1)}, (2, 3))


def test_the_hotbar_takes_the_digits_from_the_journal(town):
    town.tap("2 1")
    assert (held(town, HOTBAR), town.menus.panel) == ({0: ("apple", 1)}, None)
    town.click(Action("hotbar", 0))
    town.tap("4")
    assert (held(town, HOTBAR), town.menus.panel, town.menus.tab) == ({}, "journal", ITEMS)


def test_a_chest_opens_with_its_dialogue_and_leaves_the_timeline_usable(town, read):
    town.console("teleport chest")
    town.tap("e a e")
    assert (held(town, BAG), len(held(town, chest_key("chest")))) == ({0: ("apple", 2)}, 2)
    town.tap("escape")
    assert (town.cells[DIALOGUE].entity, "3 / 3" in read(town)) == (None, False)
    town.tap(", ,")
    assert "3 / 3" in read(town)
    town.click(TRACK)
    assert (len(town.timeline.branches()), "3 / 3" in read(town)) == (1, False)


def test_the_journal_tells_what_a_step_takes_and_gives(town, read):
    town.console("teleport grocer", "give apple -1")
    town.tap("e 1 e escape escape j")
    wanted = {"Hand over: Apple  (2/3)", "Reward: Cloak", "Reward: 1h of life"}
    assert wanted <= set(read(town))


def test_icons_differ_take_the_items_colour_and_fall_back(town):
    apple = town.playhead.moment.content.items["apple"]

    def drawn(name, colour=None):
        item = evolve(apple, image=f"assets/items/{name}.png", colour=colour)
        return icons.item_icon(item, 16).tobytes()

    assert len({drawn(name) for name in icons.drawings()}) == len(icons.drawings()) >= 27
    assert all(drawn(name, "#00ff00") != drawn(name) for name in icons.drawings())
    assert (drawn("brass-key"), drawn("unheard-of")) == (drawn("key"), drawn("parcel"))


@pytest.mark.parametrize("seed", range(2))
def test_random_input_in_the_town_breaks_nothing(town, seed):
    town.console("give satchel", "give hat", "give token")
    random, controls = Random(seed), town.controls
    names = [
        *"kmx2345rv,.[]",
        "delete",
        "escape",
        "space",
        "tab",
        "shift",
        "mouse3",
        *"qewasd1" * 3,
        *["mouse1"] * 16,
    ]
    for turn in range(400):
        if turn % 40 == 0:
            controls.let_go()
            town.menus.panel = town.menus.prompt = None
            town.menus.inspector.searching = False
            town.playhead.go("main", Cursor(town.timeline.event(branch="main").seq))
            town.console(f"teleport {random.choice(('chest', 'grocer', 'bard'))}")
            town.tap("e 1")
        controls.key_down(random.choice(names))
        box, _ = random.choice(controls.canvas.regions)
        controls.point(tuple(at * controls.canvas.scale for at in box.centre))
        town.run(random.choice((0, 50)))
        controls.let_go()
        assert not (town.playhead.remark and town.playhead.remark.kind == "fault")
    assert len({command["type"] for command in commands(town.timeline, "main")}) > 4
