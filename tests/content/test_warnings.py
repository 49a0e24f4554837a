"""What loads and can never happen, and what only looks that way."""

import pytest

import everwhen
from content.sources import shipped_packs
from tests.content.editing import MARKET_TOWN, town, warnings_in
from tests.support.packs import (
    PROVING_GROUND,
    STORY,
    TRAVEL,
    choice,
    coins,
    drawn_files,
    on,
    route,
    set_var,
    talk,
    task,
    var_is,
)

FLAG = var_is("flag")
RAISE = choice("raise", set_var("flag"))
LOCKED = {"A": talk(choice("go", TRAVEL, when=FLAG))}
VARS = {"flag": False, "other": False, "n": 0}
JOB = task("job", on("movement.completed"), on("movement.completed"))


def speaking(*choices, **keys):
    return drawn_files("@a", interactions={"a": talk(*choices)}, vars=VARS, **keys)


def places(files):
    return [warning.split(": ")[1] for warning in warnings_in(files)]


def add(amount):
    return choice("add", {"op": "add", "var": "n", "amount": amount})


@pytest.mark.parametrize("pack", [*shipped_packs(), PROVING_GROUND, MARKET_TOWN])
def test_our_packs_have_none(pack):
    report = everwhen.check(pack)

    assert (report, report.warnings) == ([], [])


def test_the_real_pack_has_none(real_pack):
    assert everwhen.check(real_pack).warnings == []


def test_a_scene_with_no_way_in_is_named_and_not_those_in_it():
    assert warnings_in(drawn_files("@", "1a")) == [
        'scenes/room1.json: the player can never get to the scene "room1"'
    ]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            drawn_files("@#.A", "1"),
            ["entities[0]", 'the player can never get to the scene "room1"'],
        ),
        (drawn_files("@#.$"), ["entities[0]"]),
        (drawn_files("@#$", entities={"$": {"interactionOffsets": [[-2, 0]]}}), []),
        (
            drawn_files("@$.A", "1"),
            ["entities[1]", 'the player can never get to the scene "room1"'],
        ),
        (
            drawn_files(
                "@$.A", "1", interactions={"$": talk(choice("x", coins("pickup_item", 1)))}
            ),
            [],
        ),
        (drawn_files("a@A", "1", interactions=LOCKED | {"a": talk(RAISE)}), []),
        (
            drawn_files("@A", "1a", interactions=LOCKED | {"a": talk(RAISE)}),
            ['the player can never get to the scene "room1"', "interactions.A.choices[0].when"],
        ),
    ],
    ids=["wall", "walled", "offset", "boulder", "lifted", "key", "key-behind-its-door"],
)
def test_walls_things_and_locks_bar_the_way(files, expected):
    assert places(files) == expected


@pytest.mark.parametrize(
    ("when", "enabler", "can"),
    [
        (FLAG, None, False),
        (FLAG, RAISE, True),
        (FLAG, RAISE | {"when": FLAG}, False),
        ({"not": var_is("flag", False)}, None, False),
        ({"not": var_is("flag", False)}, RAISE, True),
        ({"var": "n", "atLeast": 9}, add(1), True),
        ({"var": "n", "atLeast": 9}, add(-1), False),
        ({"var": "n", "atMost": -9}, add(-1), True),
        ({"var": "n", "atLeast": 2, "atMost": 1}, add(1), False),
        ({"not": {"var": "n", "atLeast": 0}}, add(1), False),
        ({"item": "coin"}, None, False),
        ({"item": "coin"}, choice("x", coins("give_item", 1)), True),
        ({"not": {"item": "coin"}}, None, True),
        ({"clue": "hint"}, choice("x", {"op": "grant_clue", "clue": "alibi"}), False),
        ({"clue": "hint"}, choice("x", {"op": "grant_clue", "clue": "hint"}), True),
        ({"from": "8:00", "until": "08:00"}, None, False),
        ({"any": [FLAG, {"item": "coin"}]}, RAISE, True),
        ({"all": [FLAG, {"item": "coin"}]}, RAISE, False),
        ({"all": [FLAG, var_is("flag", False)]}, RAISE, False),
        ({"all": [FLAG, {"not": FLAG}]}, RAISE, False),
        ({"all": [FLAG, {"finished": "job"}]}, RAISE, True),
        ({"all": [{"task": "job", "step": "s0"}, {"task": "job", "step": "s1"}]}, None, False),
        ({"all": [{"task": "job", "step": "s0"}, {"finished": "job"}]}, None, False),
    ],
)
def test_a_condition_can_hold_only_if_something_makes_it(when, enabler, can):
    files = speaking(choice("try", when=when), *filter(None, [enabler]), tasks=[JOB])

    assert ("interactions.a.choices[0].when" not in places(files)) == can


def confirmed(choice_id, **keys):
    return [
        task("job", on("choice.confirmed", where={"entityId": "a", "choiceId": choice_id}), **keys)
    ]


def topical(*choices, **keys):
    interaction = talk(*choices, topics={"t": {"text": "t"}})
    return drawn_files("@a", interactions={"a": interaction}, **keys)


STEP = "tasks[0].steps[0]"
TAKES_COIN = JOB | {"steps": [JOB["steps"][0] | {"takes": [{"item": "coin"}]}]}
REPLY = talk(replies=[{"when": FLAG, "text": "x"}])


@pytest.mark.parametrize(
    ("files", "place", "cause"),
    [
        (topical(choice("x", topic="t")), "interactions.a.topics.t", 'opens the topic "t"'),
        (drawn_files("@a", interactions={"a": REPLY}), "interactions.a.replies[0].when", "never"),
        (speaking(choice("x", coins("take_item", 1))), "interactions.a.choices[0].effects", "coin"),
        (
            speaking(choice("greet"), tasks=confirmed("gret")),
            f"{STEP}.condition.where.choiceId",
            '"a" has no choice "gret" (did you mean "greet"?)',
        ),
        (
            topical(choice("ask", opens="t"), tasks=confirmed("ask")),
            f"{STEP}.condition.where.choiceId",
            "so it is never confirmed",
        ),
        (
            speaking(choice("x"), tasks=confirmed("x", trigger=FLAG)),
            "tasks[0].trigger",
            "never starts",
        ),
        (
            speaking(tasks=[task("job", on("scene.entered"), on("item.used"))]),
            f"{STEP}.condition",
            "no such scene.entered can happen",
        ),
        (
            speaking(tasks=[task("job", on("interaction.started", 2, collect="entityId"))]),
            f"{STEP}.condition",
            "for so many values",
        ),
        (speaking(tasks=[TAKES_COIN]), f"{STEP}.takes[0]", 'can never have "coin"'),
        (speaking(cutscenes=[{"id": "c", "ms": 1, "cues": []}]), "cutscenes[0]", "can ever play"),
        (
            drawn_files("@a.1.", interactions={"a": talk(choice("x", route("a", [2, 0], [3, 0])))}),
            "interactions.a.choices[0].effects[0].path[1]",
            '"a" would wait for ever before the anchor "1"',
        ),
    ],
)
def test_a_dead_end_is_named_once_at_its_cause(files, place, cause):
    [warning] = warnings_in(files)

    assert warning.startswith(f"{STORY}: {place}: ") and cause in warning


def test_a_route_may_leave_by_an_anchor_before_a_portal():
    leave = route("a", [2, 0], via="A", arrival="1")

    assert warnings_in(drawn_files("@a2A", "1", interactions={"a": talk(choice("x", leave))})) == []


def test_a_lesson_that_needs_its_own_reward_is_found_with_the_step_that_waits_for_it():
    edits = {"abilities.teaching.lessons[0].when": {"var": "renown", "atMost": -1}}

    assert places(town({"npcs/bard.json": edits})) == [
        "tasks[1].steps[2].condition",
        "abilities.teaching.lessons[0].when",
    ]
