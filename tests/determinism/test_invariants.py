"""Each invariant notices the breach that it is named for."""

import pytest
from attrs import evolve

from content.sources import read_pack
from domain import invariants
from domain.clock.cells import Seed, Time
from domain.commands import Advance, Cancel, CloseDialogue, Drop, Skip
from domain.index import index_of
from domain.people.cells import Chore, Cover, Practice, Score
from domain.reduce import Outcome, first_world
from domain.space.cells import Motion, Roster, Seated, Steering, centre
from domain.space.grid import standing
from domain.story.cells import Dialogue, Playing, Progress, Upcoming, Var
from domain.things.cells import Clues, Ground, Inventory, Slots
from domain.world import Fact, Refusal
from tests.determinism.faults import MARKET_TOWN
from tests.support.packs import PROVING_GROUND
from tests.support.play import Play

CONTENT = read_pack(PROVING_GROUND).content
WORLD = first_world(CONTENT, 0).updated({"task/errand": Progress(True, ("shed",))})
PLAYER, CLOCK = WORLD["actor/player"], WORLD["clock"]


def stepping_to(tile, end=100):
    return evolve(PLAYER, motion=Motion(*centre(tile), 0, end))


def broken(changes, command=Cancel(), facts=(), refusal=None):  # noqa: B008
    outcome = Outcome(WORLD.updated(changes), changes, facts, refusal)
    return {found.invariant for found in invariants.in_step(CONTENT, WORLD, command, outcome)}


@pytest.mark.parametrize(
    ("invariant", "changes"),
    [
        ("plain values", {"seed": Seed(2**63)}),
        ("a variable keeps its type", {"var/hired": Var(1)}),
        ("plain values", {"clues": Clues(["rumour"])}),
        ("plain values", {"seed": Var(True)}),
        ("everyone is on floor", {"actor/player": standing("yard", (0, 0), 0)}),
        ("everyone is on floor", {"actor/player": standing("", (3, 2), 0)}),
        ("a step leads to open floor", {"actor/player": stepping_to((5, 2))}),
        ("no tile is held twice", {"actor/player": stepping_to((3, 1))}),
        ("no tile is held twice", {"actor/player": standing("yard", (1, 3), 0)}),
        ("rosters list those who have moved", {"actor/ann": standing("yard", (2, 3), 0)}),
        ("rosters list those who have moved", {"roamers/shed": Roster(("ann",))}),
        ("rosters are in pack order", {"roamers/yard": Roster(("bob", "ann"))}),
        ("nothing is overdue", {"actor/player": stepping_to((4, 2)), "time": Time(100)}),
        ("nothing is overdue", {"time": Time(1000)}),
        ("counts are in range", {"inventory/player": Inventory((("coin", 0),))}),
        ("counts are in range", {"inventory/player": Inventory((("coin", 10_000),))}),
        ("counts are in range", {"task/bearings": Progress(True, count=2)}),
        ("each clue is known once", {"clues": Clues(("rumour", "rumour"))}),
        ("steps finish in order", {"task/bearings": Progress(True, ("meet",))}),
        ("finished steps stay finished", {"task/errand": Progress(True)}),
        ("a conversation is the pack's", {"dialogue": Dialogue(1, entity="ann", topic="work")}),
        (
            "one thing at a time",
            {"dialogue": Dialogue(1, entity="ann"), "steering": Steering(1, 0)},
        ),
        (
            "time never goes back",
            {"clock": evolve(CLOCK, story_time=CLOCK.story_time - 1, balance=CLOCK.balance + 1)},
        ),
    ],
)
def test_a_bad_change_breaks_its_invariant_and_no_other(invariant, changes):
    assert broken(changes) - {"items are conserved"} == {invariant}


def test_an_outcome_must_fit_its_command():
    no = Refusal("no", "No.")

    assert broken({"time": Time(5)}, Advance(5)) == set()
    assert broken({"time": Time(4)}, Advance(5)) == {"an advance is exact"}
    assert broken({}, facts=(Fact("late", 1),)) == {"facts are in order"}
    assert broken({"var/hired": Var(True)}, refusal=no) == {"a refusal changes nothing"}
    assert broken({"actor/player": evolve(PLAYER, facing=0)}, refusal=no) == {
        "a refusal changes nothing"
    }


def dinner():
    """Market Town while Ida eats, the bard plays and the player stands in the street."""
    game = Play(read_pack(MARKET_TOWN).content).do(Skip(), CloseDialogue())
    while game.world["plan/ida"].doing != "eating" or game.actor("otto").motion:
        game.do(Advance(100))
    return game.content, game.world


TOWN, EVENING = dinner()
NOW, IDA, OTTO = EVENING["time"].ms, EVENING["plan/ida"], EVENING["plan/otto"]
STOCK = EVENING["shop/grocer"]


def changed(key, **fields):
    return {key: evolve(EVENING[key], **fields)}


def beside(key):
    """An actor's cell, on the tile of another."""
    return standing("street", EVENING[key].tile, 0)


@pytest.mark.parametrize(
    ("invariant", "changes"),
    [
        (None, {}),
        (None, {"actor/player": beside("actor/otto")}),
        ("no tile is held twice", {"actor/otto": beside("actor/chest")}),
        ("no tile is held twice", {"actor/player": beside("actor/bench")}),
        ("a plan fits its person", changed("plan/otto", stop=3)),
        ("a plan fits its person", changed("plan/otto", doing="away")),
        ("a plan fits its person", changed("plan/otto", doing="cooking")),
        ("a plan fits its person", changed("plan/bard", piece=2)),
        ("covers match their guests", {f"cover/{IDA.seat}": None, "plan/ida": IDA}),
        ("covers match their guests", changed(f"cover/{IDA.seat}", guest="otto")),
        ("covers match their guests", changed(f"cover/{IDA.seat}", dish="gruel")),
        ("covers match their guests", {"cover/bench": Cover("dirty", 0, dish="pie")}),
        ("a sitter has a seat", changed("actor/otto", pose="sit")),
        ("a sitter has a seat", changed("actor/player", pose="sit")),
        ("a sitter has a seat", {"seated": Seated("bench", (2, 1))}),
        ("stacks fit their slots", {"slots/bag": Slots(((0, "apple", 6),))}),
        ("stacks fit their slots", {"slots/bag": Slots(((0, "token", 1),))}),
        ("stacks fit their slots", {"slots/worn": Slots(((0, "boots", 1),))}),
        ("stacks fit their slots", {"slots/hotbar": Slots(((3, "hat", 1),))}),
        ("stacks fit their slots", {"inventory/player": Inventory((("apple", 1),))}),
        (None, {"slots/bag": Slots(((18, "apple", 5),))}),
        ("counts are in range", {"ground/street": Ground(((1, 1, "hat", 0),))}),
        ("counts are in range", changed("shop/grocer", items=STOCK.items[1:])),
        ("counts are in range", {"score/bard/scales": Score(101, passed=True)}),
        (
            "a shop that is short expects a restock",
            changed("shop/grocer", items=(("apple", 0), *STOCK.items[1:]), restock_at=None),
        ),
        ("a cutscene is the pack's", {"cutscene": Playing("storm", NOW, 4)}),
        ("each note is hit once", {"practice": Practice("bard", "scales", NOW, (1, 1))}),
        ("one thing at a time", {"chore": Chore("table-1", NOW, NOW + 1)}),
        (
            "one thing at a time",
            {"practice": Practice("bard", "scales", NOW), "cutscene": Playing("storm", NOW, 1)},
        ),
        ("nothing is overdue", {"cutscene": Playing("storm", NOW), "time": Time(NOW)}),
        ("nothing is overdue", {"upcoming": Upcoming(("storm",)), "time": Time(NOW)}),
        ("nothing is overdue", {"practice": Practice("bard", "scales", -9000), "time": Time(NOW)}),
        ("nothing is overdue", changed("plan/ida", wake_ms=NOW)),
        ("nothing is overdue", changed("plan/otto", alarm=0)),
        ("nothing is overdue", changed("plan/otto", doing="going", scene="street", goal=(9, 4))),
        ("nothing is overdue", changed("shop/grocer", restock_at=0)),
    ],
)
def test_a_bad_cell_of_a_town_breaks_its_invariant_and_no_other(invariant, changes):
    found = invariants.in_world(TOWN, EVENING.updated(changes), changes or list(EVENING))

    assert {violation.invariant for violation in found} == {invariant} - {None}


@pytest.mark.parametrize(
    "changes",
    [
        {"actor/otto": standing("street", (10, 4), 0)},
        changed("plan/otto", alarm=OTTO.alarm + 1),
        changed("plan/otto", stalled=True),
        changed("plan/ida", wake_ms=IDA.wake_ms + 1),
        changed("shop/grocer", restock_at=10**9),
    ],
)
def test_an_index_that_missed_a_change_is_noticed(changes):
    world = EVENING.updated(changes)
    world.derived = index_of(TOWN, EVENING)

    found = invariants.in_world(TOWN, world, changes)

    assert {violation.invariant for violation in found} == {"the index matches the cells"}


def fact(event, **fields):
    return Fact(event, NOW, tuple(fields.items()))


ONE_APPLE = {"slots/hotbar": Slots(((0, "apple", 1),))}
DROPPED = fact("item.dropped", itemId="apple", quantity=1)
PILE = {"ground/street": Ground(((3, 3, "apple", 1),))}


@pytest.mark.parametrize(
    ("what", "command", "changes", "facts"),
    [
        (None, Drop("hotbar", 0, 1), ONE_APPLE | PILE, [DROPPED]),
        ("items", Drop("hotbar", 0, 1), ONE_APPLE, [DROPPED]),
        ("items", Drop("hotbar", 0, 1), ONE_APPLE | PILE, []),
        ("items", Cancel(), {}, [fact("item.gained", itemId="hat", quantity=1)]),
        ("items", Cancel(), {"slots/chest/chest": None}, []),
        ("items", Cancel(), changed("shop/grocer", items=(("apple", 13), *STOCK.items[1:])), []),
        ("life", Cancel(), changed("shop/grocer", takings=5), []),
        ("life", Cancel(), changed("clock", balance=0), []),
        ("life", Cancel(), {}, [fact("life.spent", seconds=1)]),
        ("life", Cancel(), {}, [fact("guest.paid", waiterId="waiter", seconds=1)]),
    ],
)
def test_items_and_life_come_and_go_only_as_the_facts_say(what, command, changes, facts):
    outcome = Outcome(EVENING.updated(changes), changes, tuple(facts), None)

    found = invariants.in_step(TOWN, EVENING, command, outcome)

    assert [v.invariant.split()[0] for v in found] == ([what] if what else [])
