"""One edit to the proving ground for each check, and the one problem that it must cause."""

import re

import pytest

from tests.support.packs import (
    MISSING,
    TRAVEL,
    choice,
    coins,
    edited,
    item,
    load_files,
    problems_in,
    set_var,
)

MANIFEST, MAP, ANN = "manifest.json", "maps/yard.json", "npcs/ann.json"
YARD, SHED = "scenes/yard.json", "scenes/shed.json"
PEOPLE, THINGS, TASKS = "stories/people.json", "stories/things.json", "stories/tasks.json"

BOB, BED, DOOR = "entities[2]", "entities[4]", "entities[6]"
FOREMAN = "interactions.foreman"
WORK, HIRE = f"{FOREMAN}.choices[0]", f"{FOREMAN}.choices[2]"
ANN_ROUTE, CAT_ROUTE = f"{FOREMAN}.choices[5].effects[0]", f"{FOREMAN}.choices[5].effects[2]"
SLEEP, GATE = "interactions.bed.choices[0]", 'interactions["toll-gate"]'
WALK, MEET = "tasks[0].steps[0]", "tasks[0].steps[1].condition"
ENTER, READ = "tasks[1].steps[0].condition", "tasks[1].steps[1].condition"
TILES = {
    "tileSetUrl": "tiles.png",
    "tileSetDimX": 32,
    "tileSetDimY": 32,
    "tileDim": 32,
    "bgTiles": [[[0] * 6] * 7],
    "objectTiles": [],
    "animatedSprites": [],
    "animationSheets": {},
}
RENDERED = {"floorTile": MISSING, "wallTile": MISSING, "render": TILES}
TILED_MAP = RENDERED | {"showTiles": True}
RUMOUR = {"id": "rumour", "slot": 1, "text": "x", "source": "x"}

# File, place, new value and words of the cause. The problem is at the place that was edited.
IN_PLACE = [
    (MANIFEST, "schema_version", "2.0", 'expected "1.0", got "2.0"'),
    (MANIFEST, "stepms", 100, 'unknown key (did you mean "stepMs"?)'),
    (MANIFEST, "stepMs", True, "expected a whole number from 2 to 60,000, got true"),
    (MANIFEST, "stepMs", 2.5, "expected a whole number"),
    (MANIFEST, "stepMs", float("nan"), "got NaN"),
    (MANIFEST, "stepMs", 10**400, "got one too large"),
    (MANIFEST, "title", " \t", "the text is blank"),
    (MANIFEST, "title", "constructor", "reserved word"),
    (MANIFEST, "title", "\ud800", "surrogate"),
    (MANIFEST, "title", None, "expected text, got null"),
    (MANIFEST, "start", [], "expected an object"),
    (MANIFEST, "start.scene", "yerd", 'there is no scene "yerd" (did you mean "yard"?)'),
    (MANIFEST, "start.anchor", "x", 'there is no anchor "x"'),
    (MANIFEST, "scenes", [], "expected 1 to 100,000 entries, got 0"),
    (MANIFEST, "npcs", "npcs/ann.json", "expected a list"),
    (MANIFEST, "scenes[3]", "../yard.json", "a path like folder/name.json"),
    (MANIFEST, "scenes[3]", "a/b/c.json", "a path like folder/name.json"),
    (MANIFEST, "scenes[3]", "scenes/x.json", "scenes/x.json: there is no such file"),
    (MANIFEST, "scenes[3]", YARD, "is given twice"),
    (MAP, "collision", ["." * 7] * 5, "there are 5 rows, and the height is 6"),
    (MAP, "collision[0]", "###", "the row has 3 characters, and the width is 7"),
    (MAP, "collision[0]", "###x###", "a row of '.' (floor) and '#' (blocked)"),
    (MAP, "blockedEdges[0]", [1, 1, 2, 2], "two adjacent cells"),
    (MAP, "blockedEdges[0]", [6, 1, 7, 1], "two adjacent cells"),
    (YARD, "map.source", "maps/x.json", "there is no such file"),
    (YARD, "anchors.extra", [7, 1], "[7, 1] is outside the 7×6 map"),
    (YARD, "anchors.extra", [0, 0], "[0, 0] is blocked"),
    (YARD, "anchors.extra", [5, 4], 'taken by "bob"'),
    (YARD, "anchors.extra", [6, 2], 'taken by "shed-door"'),
    (YARD, "anchors.extra", [1, 2, 3], "expected 2 entries, got 3"),
    (YARD, "anchors.__proto__", [2, 2], "reserved word"),
    (YARD, f"{BED}.position", [0, 0], "is blocked"),
    (YARD, f"{BED}.position", [3, 1], 'taken by "foreman"'),
    (YARD, f"{BED}.character", "f9", 'expected "f1" or'),
    (YARD, f"{BED}.character", "door", 'only a portal is a "door"'),
    (YARD, f"{BED}.sprite.image", "assets/Bed.png", "a path like assets/folder/name.png"),
    (YARD, f"{BED}.portalTiles", [[1, 1]], "this is not a portal"),
    (YARD, f"{BED}.interactionOffsets[0]", [0, 0], "an offset is 1 to 4 steps"),
    (YARD, f"{BED}.interactionOffsets[0]", [2, -3], "an offset is 1 to 4 steps"),
    (YARD, f"{DOOR}.movable", True, "a portal cannot move"),
    (YARD, f"{DOOR}.interactionOffsets", [[1, 1]], "has no offsets"),
    (YARD, f"{DOOR}.portal.anchor", "start", 'there is no anchor "start"'),
    (YARD, "entities[7].portal.scene", "x", 'there is no scene "x"'),
    (YARD, f"{DOOR}.portalTiles", [[6, 2]], "must include the position"),
    (YARD, f"{DOOR}.portalTiles[2]", [6, 2], 'taken by "shed-door"'),
    (YARD, f"{DOOR}.portalTiles[2]", [6, 1], "is blocked"),
    (YARD, "entities[1].name", "Anne", 'the NPC\'s file says "Ann"'),
    (YARD, "entities[1].character", "f8", 'the NPC\'s file says "f2"'),
    (YARD, "entities[1].movable", False, "the NPC's file says true"),
    (ANN, "character", "book", 'an NPC is one of "f1" to "f8"'),
    (ANN, "abilities", {"movement": True}, 'needs "dialogue": true'),
    (ANN, "abilities.movement", False, "expected true, got false"),
    (ANN, "abilities.juggling", {}, "unknown key"),
    (TASKS, "schedules", {}, "a pack with NPC files gives these there"),
    (MANIFEST, "language", "Chinese", "a language like en"),
    (YARD, "map.source", YARD, "a scene cannot be its own map: that is a cycle"),
    (TASKS, "id", "people", f'the story "people" is already defined in {PEOPLE}'),
    (TASKS, "vars.hired", True, f'the variable "hired" is already defined in {PEOPLE}'),
    (TASKS, "vars.count", "1", "expected true, false or a whole number"),
    (TASKS, "clock", {"rate": 1}, f"the clock is already defined in {THINGS}"),
    (TASKS, "interactions.cat", {"text": "x", "choices": []}, "already defined"),
    (TASKS, "interactions.dog", {"text": "x", "choices": []}, 'there is no entity "dog"'),
    (PEOPLE, f"{FOREMAN}.variants", [], "expected 1 to"),
    (PEOPLE, f"{FOREMAN}.replies[0].when.var", "x", 'there is no variable "x"'),
    (PEOPLE, f"{FOREMAN}.replies[1].when.task", "x", 'there is no task "x"'),
    (PEOPLE, f"{FOREMAN}.replies[1].when.step", "walk", 'there is no step "walk"'),
    (PEOPLE, f"{FOREMAN}.topics.work.replies[0].when.var", "x", 'there is no variable "x"'),
    (PEOPLE, f"{FOREMAN}.choices[7]", choice("work"), 'the choice id "work" is given twice'),
    (PEOPLE, f"{WORK}.opens", "x", 'there is no topic "x"'),
    (PEOPLE, f"{WORK}.effects", [set_var("hired")], "opens a topic has no effects"),
    (PEOPLE, f"{HIRE}.topic", "root", 'there is no topic "root"'),
    (PEOPLE, f"{HIRE}.when.var", "x", 'there is no variable "x"'),
    (PEOPLE, f"{HIRE}.effects", [TRAVEL], 'only a portal can "travel"'),
    (PEOPLE, f"{HIRE}.effects[0].op", "sett", 'unknown op "sett" (did you mean "set"?)'),
    (PEOPLE, f"{HIRE}.effects[0]", {"var": "hired"}, 'the key "op" is missing'),
    (PEOPLE, f"{HIRE}.effects[0].var", "x", 'there is no variable "x"'),
    (PEOPLE, f"{HIRE}.effects[1].item", "x", 'there is no item "x"'),
    (PEOPLE, f"{HIRE}.effects[1]", coins("pickup_item", 1), "can be picked up"),
    (PEOPLE, "interactions.ann.choices[1].effects[0].clue", "x", 'there is no clue "x"'),
    (PEOPLE, f"{ANN_ROUTE}.entity", "x", 'there is no entity "x"'),
    (PEOPLE, f"{ANN_ROUTE}.entity", "bed", '"bed" is not movable'),
    (PEOPLE, f"{ANN_ROUTE}.path", [], "expected 1 to 10,000 entries"),
    (PEOPLE, f"{ANN_ROUTE}.path[3]", [5, 4], "[5, 4] is not adjacent to [4, 3]"),
    (PEOPLE, f"{CAT_ROUTE}.via", "x", 'there is no entity "x"'),
    (PEOPLE, f"{CAT_ROUTE}.via", "bob", '"bob" is not a portal of the scene "yard"'),
    (PEOPLE, f"{CAT_ROUTE}.via", "shed-exit", 'is not a portal of the scene "yard"'),
    (PEOPLE, f"{CAT_ROUTE}.arrival", "start", 'there is no anchor "start"'),
    (THINGS, f"{SLEEP}.effects[0]", {"op": "sleep"}, "exactly one of"),
    (THINGS, f"{SLEEP}.effects[0]", {"op": "sleep", "seconds": 1, "nextDayAt": 0}, "exactly one"),
    (THINGS, f"{SLEEP}.effects[0].selectHours", False, "expected true"),
    (THINGS, "interactions.ledger.choices[0].effects[0]", coins("pickup_item", 1), "picked up"),
    (THINGS, f"{GATE}.choices", [], "a portal has exactly one choice"),
    (THINGS, f"{GATE}.choices[0].effects", [], 'exactly one "travel"'),
    (THINGS, f"{GATE}.choices[0].effects", [TRAVEL, TRAVEL], 'exactly one "travel"'),
    (THINGS, "items[3]", item("coin"), f'the item "coin" is already defined in {THINGS}'),
    (THINGS, "items[3]", item("urn", initiallyOwned=False), "only a relic has"),
    (THINGS, "items[3]", item("urn", kind="relic", slot=1), 'slot 1 is taken by "watch"'),
    (THINGS, "clock", {}, 'a clock has either "rate"'),
    (THINGS, "clock.onLifeOut[0].var", "x", 'there is no variable "x"'),
    (THINGS, "clock.onLifeOut[0].op", "travel", "(one of: set, add, "),
    (TASKS, "tasks[0].steps", [], "expected 1 to"),
    (TASKS, "tasks[1].trigger.var", "x", 'there is no variable "x"'),
    (TASKS, f"{WALK}.marker", "!", "a marker needs where.entityId"),
    (TASKS, f"{WALK}.condition.event", "item.gaind", '(did you mean "item.gained"?)'),
    (TASKS, f"{WALK}.condition.collect", "sceneId", 'no movement.completed field "sceneId"'),
    (TASKS, f"{ENTER}.where.entityId", "ann", 'no scene.entered field "entityId"'),
    (TASKS, f"{ENTER}.where.sceneId", "x", 'there is no scene "x"'),
    (TASKS, f"{READ}.where.entityId", "x", 'there is no entity "x"'),
    (TASKS, "tasks[2].steps[0].condition.where.direction", "west", 'no direction "west"'),
    (TASKS, f"{MEET}.items", [], 'fewer than "count"'),
    (TASKS, f"{MEET}.items[0].value", "x", 'there is no entity "x"'),
    (TASKS, f"{MEET}.items[3]", {"value": "bed", "label": "x"}, '"bed" is given twice'),
]

# File, edits, the problem's place in that file, and words of the cause.
NEARBY = [
    (MANIFEST, {"content_version": MISSING}, "", 'the key "content_version" is missing'),
    (MAP, {"wallTile": MISSING}, "", 'a map needs "floorTile" and "wallTile"'),
    (MAP, {"showTiles": True}, "", '"showTiles" goes with "render"'),
    (MAP, {"render": TILES, "showTiles": True}, "", "has no floorTile or wallTile"),
    (MAP, RENDERED, "", 'the key "showTiles" is missing'),
    (SHED, {"map.wallTile": MISSING}, "map", "a map needs"),
    (YARD, {"map.id": "x"}, "map.id", "unknown key"),
    (YARD, {f"{BOB}.name": MISSING}, BOB, 'the key "name" is missing'),
    (YARD, {f"{BOB}.character": MISSING}, BOB, 'the key "character" is missing'),
    (YARD, {f"{BED}.sprite": MISSING}, BED, 'needs the key "sprite"'),
    (SHED, {"entities[1].id": "bob"}, "entities[1]", f'"bob" is already defined in {YARD}'),
    (SHED, {"entities[1].portal": {"scene": "yard", "anchor": "start"}}, "entities[1]", "needs an"),
    (PEOPLE, {f"{FOREMAN}.topics.root": {"text": "x"}}, f"{FOREMAN}.topics", 'called "root"'),
    (PEOPLE, {f"{ANN_ROUTE}.path": [[0, 0]]}, f"{ANN_ROUTE}.path[0]", "is blocked"),
    (PEOPLE, {f"{ANN_ROUTE}.path": [[2, 4], [2, 3]]}, f"{ANN_ROUTE}.path[1]", "the edge from"),
    (PEOPLE, {f"{CAT_ROUTE}.via": MISSING}, CAT_ROUTE, '"via" and "arrival" come together'),
    (PEOPLE, {f"{CAT_ROUTE}.path": [[5, 2]]}, f"{CAT_ROUTE}.via", "must end beside this portal"),
    (THINGS, {f"{SLEEP}.effects[1]": set_var("hired")}, f"{SLEEP}.effects", "the only effect"),
    (
        THINGS,
        {f"{GATE}.topics": {"t": {"text": "x"}}, f"{GATE}.choices[0].topic": "t"},
        f"{GATE}.choices[0].topic",
        "cannot be in a topic",
    ),
    (THINGS, {"clues[3]": RUMOUR}, "clues[3]", 'the clue "rumour" is already defined'),
    (THINGS, {"clock.rate": 1}, "clock", "a clock has either"),
    (THINGS, {"clock.idlePauseSeconds": MISSING}, "clock", "a clock has either"),
    (TASKS, {"tasks[2].id": "errand"}, "tasks[2]", 'the task "errand" is already defined'),
    (TASKS, {"tasks[0].steps[2].id": "walk"}, "tasks[0].steps[2]", '"walk" is given twice'),
    (TASKS, {f"{MEET}.collect": MISSING}, f"{MEET}.items", '"items" needs "collect"'),
]

RANGES = [
    (MANIFEST, "stepMs", 2, 60_000),
    (SHED, "map.width", 5, 1024),
    (SHED, "map.height", 5, 1024),
    (SHED, "map.floorTile", 0, 1439),
    (SHED, "map.playerScale", 1, 3),
    (PEOPLE, f"{HIRE}.effects[1].quantity", 1, 99),
    (PEOPLE, "interactions.bob.choices[0].effects[0].seconds", 0, 2**53 - 1),
    (THINGS, "interactions.bed.choices[1].effects[0].seconds", 1, 86_400),
    (THINGS, "interactions.bed.choices[2].effects[0].nextDayAt", 0, 86_399),
    (THINGS, "items[1].slot", 1, 31),
    (THINGS, "clues[0].slot", 1, 31),
    (THINGS, "clock.startTimeSeconds", 0, 604_800),
    (THINGS, "clock.initialBalanceSeconds", 0, 2**53 - 1),
    (THINGS, "clock.realSecondsPerTick", 1, 3600),
    (THINGS, "clock.gameSecondsPerTick", 1, 86_400),
    (THINGS, "clock.idlePauseSeconds", 1, 3600),
    (TASKS, f"{ENTER}.count", 1, 1000),
]
CASES = [(file, {at: value}, at, cause) for file, at, value, cause in IN_PLACE] + NEARBY


@pytest.mark.parametrize(
    ("file", "edits", "place", "cause"),
    CASES,
    ids=[re.sub(r"\W+", "-", f"{place} {cause}") for _, _, place, cause in CASES],
)
def test_a_fault_is_named_by_file_place_and_cause(file, edits, place, cause):
    [problem] = problems_in(edited({file: edits}))

    assert (problem.file, problem.place) == (file, place)
    assert cause in problem.cause


@pytest.mark.parametrize(("file", "place", "low", "high"), RANGES)
def test_a_range_includes_both_ends_and_no_more(file, place, low, high):
    faulty = [
        [problem.place for problem in problems_in(edited({file: {place: value}}))]
        for value in (low - 1, low, high, high + 1)
    ]

    assert faulty == [[place], [], [], [place]]


@pytest.mark.parametrize(
    ("file", "place", "make", "most", "cause"),
    [
        (MANIFEST, "title", lambda n: "时" * n, 4000, "4,001 characters; the limit is 4,000"),
        (PEOPLE, f"{FOREMAN}.variants", lambda n: ["x"] * n, 100_000, "got 100,001"),
        (PEOPLE, f"{ANN_ROUTE}.path", lambda n: [[3 + i % 2, 3] for i in range(n)], 10_000, "got"),
        (THINGS, "clock", lambda n: {"rate": n}, 3600, "from 0 to 3,600"),
        (TASKS, "items", lambda n: [item(f"r{i}", kind="relic") for i in range(n)], 29, "31 relic"),
    ],
)
def test_a_limit_can_be_reached_and_not_passed(file, place, make, most, cause):
    def problems(size):
        return problems_in(edited({THINGS: {"items[2].slot": 2}} | {file: {place: make(size)}}))

    assert problems(most) == []
    assert [cause in problem.cause for problem in problems(most + 1)] == [True]


@pytest.mark.parametrize(
    ("edits", "problem"),
    [
        ({ANN: {"id": "shed-door"}}, f"{YARD}: {DOOR}: an NPC cannot be a portal or a seat"),
        (
            {ANN: {"id": "foreman"}},
            f'npcs/foreman.json: id: the NPC "foreman" is already defined in {ANN}',
        ),
        ({SHED: {"id": "yard"}}, f'{SHED}: the scene "yard" is already defined in {YARD}'),
        ({MAP: TILED_MAP | {"collision": MISSING}}, f'{MAP}: the key "collision" is missing'),
    ],
)
def test_a_fault_with_knock_on_effects_is_among_the_problems(edits, problem):
    assert problem in map(str, problems_in(edited(edits)))


@pytest.mark.parametrize(
    "edits",
    [
        {MAP: TILED_MAP},
        {YARD: {"anchors.twin": [3, 2], "entities[1].name": "Ann", "content_version": "other"}},
        {TASKS: {f"{READ}.where.choiceId": "unchecked"}},
    ],
)
def test_what_the_format_allows(edits):
    assert problems_in(edited(edits)) == []


def test_a_mistyped_npc_id_is_the_first_problem():
    first = problems_in(edited({ANN: {"id": "ａｎｎ"}}))[0]

    assert (first.file, first.place) == (ANN, "id")
    assert first.cause == 'there is no entity in any scene called "ａｎｎ" (did you mean "ann"?)'


def test_a_whole_number_may_be_written_with_a_point():
    step_ms = load_files(edited({MANIFEST: {"stepMs": 100.0}})).step_ms

    assert (step_ms, type(step_ms)) == (100, int)
