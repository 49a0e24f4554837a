"""Each invariant notices the breach that it is named for."""

import pytest
from attrs import evolve

from content.sources import read_pack
from domain import invariants
from domain.clock.cells import Time
from domain.commands import Advance, Cancel
from domain.reduce import Outcome, first_world
from domain.space.cells import Motion, Roster, Route, Steering, centre
from domain.space.grid import standing
from domain.story.cells import Dialogue, Progress, Var
from domain.things.cells import Clues, Inventory
from domain.world import Fact, Refusal
from tests.support.packs import PROVING_GROUND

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
        ("plain values", {"clock": evolve(CLOCK, balance=2**63)}),
        ("plain values", {"clues": Clues(["rumour"])}),
        ("plain values", {"seed": Var(True)}),
        ("everyone is on floor", {"actor/player": standing("yard", (0, 0), 0)}),
        ("everyone is on floor", {"actor/player": standing("", (3, 2), 0)}),
        ("a step leads to open floor", {"actor/player": stepping_to((5, 2))}),
        ("no tile is held twice", {"actor/player": stepping_to((3, 1))}),
        ("no tile is held twice", {"actor/player": standing("yard", (1, 3), 0)}),
        ("rosters match routes", {"actor/ann": standing("yard", (2, 3), 0)}),
        ("rosters match routes", {"route/ann": Route(((2, 3),))}),
        ("rosters match routes", {"walkers": Roster(("ann",))}),
        ("rosters match routes", {"roamers/shed": Roster(("ann",))}),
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
            "nobody talks while walking",
            {"dialogue": Dialogue(1, entity="ann"), "steering": Steering(1, 0)},
        ),
        ("time never goes back", {"clock": evolve(CLOCK, story_time=0)}),
    ],
)
def test_a_bad_change_breaks_its_invariant_and_no_other(invariant, changes):
    assert broken(changes) == {invariant}


def test_an_outcome_must_fit_its_command():
    no = Refusal("no", "No.")

    assert broken({"time": Time(5)}, Advance(5)) == set()
    assert broken({"time": Time(4)}, Advance(5)) == {"an advance is exact"}
    assert broken({}, facts=(Fact("late", 1),)) == {"facts are in order"}
    assert broken({"var/hired": Var(True)}, refusal=no) == {"a refusal changes nothing"}
    assert broken({"actor/player": evolve(PLAYER, facing=0)}, refusal=no) == {
        "a refusal changes nothing"
    }
