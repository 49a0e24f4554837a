"""One edit to the market town for each check on its people, things and cutscenes."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.legal import legal_commands
from tests.content.editing import report_on, town, walk
from tests.support.packs import MISSING, choice, item, load_files, problems_in, put, talk
from tests.support.play import Play

MANIFEST, STORY, GOODS = "manifest.json", "stories/town.json", "items/goods.tsv"
STREET, TAVERN = "scenes/street.json", "scenes/tavern.json"
BARD, GROCER, IDA, PORTER, WAITER = (
    f"npcs/{name}.json" for name in ("bard", "grocer", "ida", "porter", "waiter")
)

CHEST, BENCH, REGULAR = "entities[5]", "entities[7]", "entities[9]"
SHOP, DAY, SCHEDULE = "abilities.shop", "abilities.routine", "abilities.schedule"
SERVICE, GUESTS = "abilities.service", "abilities.service.guests"
LESSON, CUES = "abilities.teaching.lessons[0]", "cutscenes[0].cues"
BOAST, LATE = "interactions.ida.choices[2]", "interactions.grocer.replies[0]"
BUY, DELIVER = "tasks[0].steps[0]", "tasks[0].steps[1]"
PLACE = {"scene": "tavern", "anchor": "inside"}
STORM_AGAIN = {
    "at": 600,
    "op": "effects",
    "effects": [{"op": "play_cutscene", "cutscene": "storm"}],
}


def where(step, field):
    return f"tasks[1].steps[{step}].condition.where.{field}"


# File, place, new value and words of the cause. The problem is at the place that was edited.
IN_PLACE = [
    (MANIFEST, "items[1]", "items/goods.xlsx", "a path like folder/name.tsv"),
    (MANIFEST, "items[1]", "items/more.tsv", "there is no such file"),
    (MANIFEST, "items[1]", GOODS, "is given twice"),
    (STREET, f"{BENCH}.position", [0, 1], "a seat lies inside the map's outer ring"),
    (STREET, f"{BENCH}.position", [4, 5], 'taken by "bed"'),
    (STREET, f"{BENCH}.seat.depth", 224, "the depth is at most 223"),
    (STREET, f"{BENCH}.character", "book", 'a seat or its guest is a "sprite"'),
    (STREET, f"{BENCH}.movable", True, "cannot move"),
    (STREET, f"{CHEST}.movable", True, "cannot move"),
    (STREET, f"{CHEST}.chest.items[0].item", "satchell", '(did you mean "satchel"?)'),
    (STREET, f"{CHEST}.chest.items[0]", {"item": "token"}, "only an item with a stack limit"),
    (TAVERN, f"{REGULAR}.seatedOn", "x", 'there is no entity "x"'),
    (TAVERN, f"{REGULAR}.seatedOn", "seat-1", '"seat-1" is not a seat at this position'),
    (TAVERN, f"{REGULAR}.seatedOn", "regular", '"regular" is not a seat at this position'),
    (GROCER, f"{SHOP}.offers[0].item", "x", 'there is no item "x"'),
    (GROCER, f"{SHOP}.offers", [], "expected 1 to"),
    (PORTER, f"{SCHEDULE}.wakeAt", 68400, "it must differ from sleepAt"),
    (PORTER, f"{SCHEDULE}.home", [10, 5], "it must differ from the entrance"),
    (PORTER, f"{SCHEDULE}.scene", "tavern", '"porter" is placed in "street"'),
    (PORTER, f"{SCHEDULE}.entrance", [0, 0], "is blocked"),
    (PORTER, f"{SCHEDULE}.home", [4, 5], 'taken by "bed"'),
    (PORTER, f"{SCHEDULE}.home", [9, 1], 'taken by "otto"'),
    (IDA, f"{DAY}[0].at", "25:00", "a time like 18:30"),
    (IDA, f"{DAY}[0].scene", "stret", '(did you mean "street"?)'),
    (IDA, f"{DAY}[0].tile", [12, 1], "outside the 12×7 map"),
    (IDA, f"{DAY}[0].tile", [2, 5], 'taken by "chest"'),
    (IDA, f"{DAY}[0].tile", [3, 3], "an anchor or a portal's tile"),
    (IDA, f"{DAY}[0].do", "serve", 'needs the ability "service"'),
    (IDA, f"{DAY}[0].do", "perform", 'needs the ability "performance"'),
    (IDA, f"{DAY}[0].do", "wrok", '(did you mean "work"?)'),
    (IDA, f"{DAY}[1].dine", "bard", 'there is no waiter "bard"'),
    (WAITER, f"{SERVICE}.tables[1]", "table-3", 'there is no entity "table-3"'),
    (WAITER, f"{SERVICE}.tables[2]", "table-1", "is given twice"),
    (WAITER, f"{SERVICE}.tables[1]", "regular", 'no seat has "table": "regular"'),
    (WAITER, f"{SERVICE}.counter", [3, 3], 'taken by "table-1"'),
    (WAITER, f"{GUESTS}.gate.scene", "x", 'there is no scene "x"'),
    (WAITER, f"{GUESTS}.gate.tile", [0, 0], "is blocked"),
    (WAITER, f"{GUESTS}.haunts[0].scene", "x", 'there is no scene "x"'),
    (WAITER, f"{GUESTS}.haunts[0].tile", [3, 3], "must be kept free"),
    (BARD, f"{LESSON}.notes", "LRX", "beats like"),
    (BARD, f"{LESSON}.rewards[0].var", "x", 'there is no variable "x"'),
    (BARD, "abilities.teaching.lessons[1].when.var", "x", 'there is no variable "x"'),
    (STORY, "interactions.bench", talk(), "a seat has no interaction"),
    (STORY, "starters[0].item", "x", 'there is no item "x"'),
    (STORY, "starters[0].to", "worn", '"apple" cannot go there'),
    (STORY, f"{BOAST}.when", {"var": "renown"}, 'give either "equals", or'),
    (STORY, f"{BOAST}.when", {"var": "renown", "equals": True}, "is a number, not true"),
    (STORY, f"{BOAST}.when", {"var": "arrived", "atLeast": 1}, "is true or false, not a number"),
    (STORY, f"{BOAST}.when.any[0].finished", "x", 'there is no task "x"'),
    (STORY, f"{BOAST}.effects[0]", {"op": "add", "var": "arrived", "amount": 1}, "not a number"),
    (STORY, f"{BOAST}.effects[0]", {"op": "set", "var": "renown", "value": True}, "is a number"),
    (STORY, f"{LATE}.when.all[1].not.item", "x", 'there is no item "x"'),
    (STORY, "tasks[0].rewards[1].cutscene", "x", 'there is no cutscene "x"'),
    (STORY, f"{BUY}.condition.where.itemId", "x", 'there is no item "x"'),
    (STORY, f"{DELIVER}.takes[0].item", "x", 'there is no item "x"'),
    (STORY, f"{DELIVER}.takes[1]", {"item": "apple"}, "is given twice"),
    (STORY, f"{DELIVER}.rewards[0].item", "x", 'there is no item "x"'),
    (STORY, where(0, "waiterId"), "ida", 'there is no waiter "ida"'),
    (STORY, where(1, "pieceId"), "x", 'there is no piece "x"'),
    (STORY, where(2, "lessonId"), "x", 'there is no lesson "x"'),
    (STORY, "items[1]", item("x", stackLimit=1, slots=2), "only what is worn can add slots"),
    (STORY, "items[1]", item("x", stackLimit=1, wear="top", lifeSeconds=1), "cannot be used up"),
    (STORY, "items[1]", item("x", wear="top"), "needs a stack limit"),
    (STORY, "items[1]", item("x", kind="relic", stackLimit=1), "a relic takes up no slot"),
    (STORY, "cutscenes[0].dialogue", "otto", 'there is no interaction "otto"'),
    (STORY, "cutscenes[0].dialogue", "tavern-door", "a portal cannot speak"),
    (STORY, f"{CUES}[5].at", 50, "cues go in order, so this is 100 to 1500"),
    (STORY, f"{CUES}[8].at", 1501, "cues go in order"),
    (STORY, f"{CUES}[2].scene", "x", 'there is no scene "x"'),
    (STORY, f"{CUES}[6].entity", "x", 'there is no entity "x"'),
    (STORY, f"{CUES}[7].speaker", "x", 'there is no entity "x"'),
    (STORY, f"{CUES}[8].effects[0].var", "x", 'there is no variable "x"'),
]

# File, edits, the problem's place in that file, and words of the cause.
NEARBY = [
    (TAVERN, {f"{REGULAR}.chest": {}}, REGULAR, "at most one of portal, seat, seatedOn and chest"),
    (PORTER, {"abilities.movement": MISSING}, SCHEDULE, '"porter" is not movable'),
    (STREET, {f"{CHEST}.chest.slots": 2}, f"{CHEST}.chest", "need 3 slots, and it has 2"),
    (GROCER, {f"{SHOP}.offers[0].sellSeconds": 61}, f"{SHOP}.offers[0]", "at most buySeconds"),
    (GROCER, {f"{SHOP}.offers[1].item": "apple"}, f"{SHOP}.offers[1]", "is given twice"),
    (IDA, {"abilities.movement": MISSING}, "abilities", 'needs "movement": true'),
    (IDA, {f"{DAY}[1].at": "08:00"}, f"{DAY}[1]", "is given twice"),
    (WAITER, {f"{SERVICE}.menu[1].id": "soup"}, f"{SERVICE}.menu[1]", "is given twice"),
    (
        WAITER,
        {DAY: [{"at": "8:00", "scene": "tavern", "tile": [1, 1], "dine": "waiter"}]},
        f"{DAY}[0].dine",
        "their own guest",
    ),
    (
        WAITER,
        {"abilities.performance": {"pieces": [{"id": "x", "title": "x", "ms": 1000}]}},
        "abilities",
        'a "routine" must say when',
    ),
    (
        PORTER,
        {DAY: [{"at": "8:00", "scene": "street", "tile": [1, 4]}]},
        "abilities",
        'a "schedule" goes with no routine',
    ),
    (
        BARD,
        {"abilities.performance.pieces[1].id": "reel"},
        "abilities.performance.pieces[1]",
        "is given twice",
    ),
    (
        BARD,
        {"abilities.teaching.lessons[1].id": "scales"},
        "abilities.teaching.lessons[1]",
        "is given twice",
    ),
    (STORY, {f"{BOAST}.when": {"clue": "x"}}, f"{BOAST}.when.clue", 'there is no clue "x"'),
    (STORY, {f"{CUES}[2].tile": [10, 3]}, f"{CUES}[2]", 'needs a "tile" of its map'),
    (STORY, {f"{CUES}[6].tile": [1, 1]}, f"{CUES}[6]", 'a "tile" or an "entity"'),
    (STORY, {f"{CUES}[7].id": "title"}, f"{CUES}[7]", 'the caption id "title" is given twice'),
    (STORY, {"cutscenes[1].cues[3]": STORM_AGAIN}, "cutscenes[1]", '"storm" → "storm"'),
    (
        STORY,
        {"interactions.grocer.replies[1]": {"id": "late", "when": {"item": "hat"}, "text": "x"}},
        "interactions.grocer.replies[1]",
        'the id "late" is given twice',
    ),
    (
        STORY,
        {
            "interactions.regular.choices[0]": choice(
                "x", {"op": "pickup_item", "item": "hat", "quantity": 1}
            )
        },
        "interactions.regular.choices[0].effects[0]",
        "can be picked up",
    ),
]
CASES = [(file, {at: value}, at, cause) for file, at, value, cause in IN_PLACE] + NEARBY


@pytest.mark.parametrize(
    ("file", "edits", "place", "cause"),
    CASES,
    ids=[re.sub(r"\W+", "-", f"{place} {cause}") for _, _, place, cause in CASES],
)
def test_a_fault_is_named_by_file_place_and_cause(file, edits, place, cause):
    [problem] = problems_in(town({file: edits}))

    assert (problem.file, problem.place) == (file, place)
    assert cause in problem.cause


WALLED = {STREET: {"map.collision[3]": "#......#...#"}}
GUEST = {"id": "waiter.guest-1", "name": "x", "character": "f1", "position": [6, 2]}
TWIN = {"id": "twin", "name": "x", "character": "sprite", "sprite": {"image": "assets/a/b.png"}}


@pytest.mark.parametrize(
    ("edits", "problem"),
    [
        (WALLED, f'{IDA}: {DAY}[1]: there is no way from [5, 5] in "street" to [9, 4] in "street"'),
        (WALLED, f"{PORTER}: {SCHEDULE}.entrance: there is no way from [1, 4] to [10, 5]"),
        (WALLED, f"{WAITER}: {GUESTS}.gate: there is no way"),
        ({TAVERN: {"entities[0].portal": PLACE}}, f"{IDA}: {DAY}[1]: there is no way from [2, 1]"),
        ({STORY: {"interactions.grocer": MISSING}}, f"{GROCER}: {SHOP}: a shopkeeper has an"),
        ({STORY: {"interactions.bard": MISSING}}, f"{BARD}: abilities.teaching: a teacher needs"),
        ({STORY: {"items[1]": item("hat")}}, f'{GOODS}: row 3: the item "hat" is already defined'),
        ({STREET: {"entities[8]": GUEST}}, f'{WAITER}: {GUESTS}: the id "waiter.guest-1" is taken'),
        (
            {STREET: {f"{BENCH}.seat.table": "table-1"}},
            f'{WAITER}: {SERVICE}.tables[0]: "bench" is not in "tavern"',
        ),
        (
            {TAVERN: {"entities[3].movable": True}},
            f"{WAITER}: {SERVICE}.tables[0]: a table cannot be movable",
        ),
        (
            {TAVERN: {"map.collision[1]": "#.....#.##"}},
            f'{WAITER}: {SERVICE}.tables[1]: there is no free floor beside "seat-3"',
        ),
        (
            {TAVERN: {"entities[10]": TWIN | {"position": [1, 5], "seatedOn": "corner"}}},
            f'{TAVERN}: {REGULAR}.seatedOn: "twin" sits there too',
        ),
        (
            {IDA: {SERVICE: town()[WAITER]["abilities"]["service"]}},
            f'{WAITER}: {SERVICE}.tables[0]: "ida" serves it too',
        ),
        (
            {STORY: {f"{BOAST}.when": {"finishd": "supper"}}},
            f'{STORY}: {BOAST}.when.finishd: unknown key (did you mean "finished"?)',
        ),
    ],
)
def test_a_fault_between_files_is_among_the_problems(edits, problem):
    assert any(str(found).startswith(problem) for found in problems_in(town(edits)))


def test_faults_of_every_kind_are_reported_together():
    files = town(
        {
            MANIFEST: {"stepms": 1},
            GROCER: {"name": 5},
            TAVERN: {"anchors.lost": [0, 0]},
            BARD: {f"{LESSON}.rewards[0].var": "renwon"},
            STORY: {"starters[1].item": "bots"},
        }
    )
    files[GOODS] += b"rope\tRope\n"

    assert sorted(map(str, problems_in(files))) == [
        f'{GOODS}: row 7: the cell "description" is missing',
        f'{MANIFEST}: stepms: unknown key (did you mean "stepMs"?)',
        f'{BARD}: {LESSON}.rewards[0].var: there is no variable "renwon" (did you mean "renown"?)',
        f"{GROCER}: name: expected text, got 5",
        f"{TAVERN}: anchors.lost: [0, 0] is blocked, not floor",
        f'{STORY}: starters[1].item: there is no item "bots" (did you mean "boots"?)',
    ]


PARTS = [(path, value) for path, value in walk(town()) if len(path) > 1]
ODD_VALUES = [MISSING, None, True, 0, -1, 2**53 - 1, "", "root", "player", "waiter.guest-1", [], {}]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.randoms(use_true_random=True))
def test_a_mangled_town_gives_problems_or_can_be_played(random):
    files = town()
    path, _ = random.choice(PARTS)
    namesakes = [value for other, value in PARTS if other[-1] == path[-1]]
    put(files, path, random.choice(random.choice([namesakes, namesakes, ODD_VALUES])))

    if problems := report_on(files):
        assert all(problem.file in files and problem.cause for problem in problems)
        return
    game = Play(load_files(files))
    for _ in range(5):
        game.do(random.choice(legal_commands(game.content, game.world)))
