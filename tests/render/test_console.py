from tests.render.rig import commands

RECORDED = {
    "time 18:30": {"type": "setTime", "time": "18:30"},
    "give hat 2": {"type": "give", "item": "hat", "quantity": 2},
    "teleport street 2 2": {"type": "teleport", "sceneId": "street", "x": 2, "y": 2},
    "teleport tavern inside": {"type": "teleport", "sceneId": "tavern", "x": 4, "y": 5},
    "teleport grocer": {"type": "teleport", "sceneId": "street", "x": 4, "y": 2},
    "set renown -3": {"type": "set", "var": "renown", "value": -3},
    "set arrived false": {"type": "set", "var": "arrived", "value": False},
    "weather snow": {"type": "setWeather", "weather": "snow"},
    "life 2d90m": {"type": "setLife", "seconds": 2 * 86400 + 5400},
    "wait 19:00": {"type": "waitUntil", "time": 19 * 3600},
    "wait 1": {"type": "waitUntil", "time": 20 * 3600},
    "cutscene storm": {"type": "playCutscene", "cutscene": "storm"},
}
REFUSED = {
    "giv hat": "no command “giv”. Did you mean give?",
    "give aple": "no item “aple”. Did you mean apple?",
    "give hat many": "Usage: give",
    "give hat 99999": "Usage: give",
    "give 'hat": "no item",
    "time 25:00": "Usage: time",
    "wait 1:99": "Usage: wait",
    "life " + "9" * 30: "Usage: life",
    "teleport": "Usage: teleport",
    "teleport grocer here": "Usage: teleport",
    "teleport tavern outside": "no anchor “outside”",
    "teleport street 0 0": "not floor",
    "set renown true": "is a number",
    "''": "no command",
}


def test_each_line_is_recorded_as_the_ordinary_command(town):
    town.console(*RECORDED)
    assert commands(town.timeline)[2:] == list(RECORDED.values())


def test_a_bad_line_says_why_and_is_no_event(town):
    seq = town.timeline.seq
    town.console(*REFUSED)
    for (line, answer, bad), wanted in zip(town.menus.console.log, REFUSED.values(), strict=True):
        assert bad, line
        assert wanted in answer
    assert town.timeline.seq == seq


def test_completion_history_and_help(town, read):
    console = town.menus.console
    town.tap("`")
    town.type("w")
    town.tap("tab")
    assert (console.text, "weather  wait" in read(town)) == ("w", True)
    town.type("e")
    town.tap("tab")
    town.type("f")
    town.tap("tab enter")
    town.type("help")
    town.tap("enter arrow_up arrow_up")
    assert (console.text, town.last["weather"]) == ("weather fog", "fog")
    assert "give ITEM [N]" in read(town)


def test_a_line_in_the_past_branches(town):
    town.run(500)
    town.tap(",")
    town.console("give hat")
    assert (town.timeline.current_branch, town.last["type"]) == ("branch-2", "give")


def test_the_key_that_closes_it_is_not_left_in_it(town):
    town.tap("`")
    town.type("a`")
    town.tap("`")
    assert (town.menus.panel, town.menus.console.text) == ("console", "a")
