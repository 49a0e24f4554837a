"""Performing and teaching."""

import pytest

from domain.commands import Advance, Cancel, Practise, SetLife, Strike, Teleport
from domain.people.cells import score_key
from tests.domain.towns import LIFE, routine, stop, town
from tests.support.packs import on, task
from tests.support.play import RIGHT

SCALES = {"id": "scales", "title": "Scales", "notes": "LR .U", "beatMs": 200, "windowMs": 50}
NOTES = {800: "left", 1000: "right", 1400: "up"}
END = 1600
START_LESSON = Practise("a", "scales")


def school(**keys):
    lesson = SCALES | {"rewards": [{"op": "give_item", "item": "coin", "quantity": 1}]} | keys
    people = {"a": {"teaching": {"lessons": [lesson]}}}
    return town("@a", people=people, tasks=[task("learn", on("practice.completed"))])


def attempt(game, strokes):
    start = game.say("a").do(START_LESSON).now
    for ms, direction in strokes:
        if wait := start + ms - game.now:
            game.do(Advance(wait))
        game.do(Strike(direction))
    game.do(Advance(start + END - game.now))
    fact = next(fact for fact in reversed(game.facts) if fact.event.startswith("practice."))
    return fact.event, fact.get("percent")


@pytest.mark.parametrize(
    ("late", "result"),
    [
        (-50, ("practice.completed", 100)),
        (50, ("practice.completed", 100)),
        (-51, ("practice.failed", 0)),
        (51, ("practice.failed", 0)),
    ],
)
def test_a_stroke_counts_within_its_window(late, result):
    assert attempt(school(), [(ms + late, note) for ms, note in NOTES.items()]) == result


def test_flailing_and_doubling_fail():
    flailing = [(ms, note) for ms in NOTES for note in ("left", "right", "up", "down")]

    assert attempt(school(), flailing) == ("practice.failed", 0)
    assert attempt(school(), sorted([*NOTES.items()] * 2)) == ("practice.failed", 50)


def test_each_try_costs_the_fee_and_only_the_first_pass_is_rewarded():
    game = school(feeSeconds=60)
    assert attempt(game, [*NOTES.items()][:2]) == ("practice.failed", 66)
    assert (game.inventory, game.progress("learn").done) == ({}, ())

    attempt(game, NOTES.items())
    attempt(game, NOTES.items())
    assert (game.inventory, game.progress("learn").done) == ({"coin": 1}, ("s0",))
    assert sum(game.clock) - 64_800 == LIFE - 180


def test_giving_up_fails_whatever_the_score():
    game = school(passPercent=1).say("a").do(START_LESSON, Advance(800), Strike("left"))

    assert game.refusal(RIGHT) == "busy"
    assert not game.do(Cancel()).world[score_key("a", "scales")].passed


def test_what_keeps_a_lesson_from_starting():
    game = school(feeSeconds=60)
    assert game.refusal(Strike("up")) == "no_practice"
    assert game.refusal(START_LESSON) == "no_dialogue"
    assert game.say("a").do(SetLife(59)).refusal(START_LESSON) == "too_little_life"
    game = school(when={"var": "flag", "equals": True}).say("a")
    assert game.refusal(START_LESSON) == "not_offered"


def test_a_performer_plays_each_piece_in_turn_and_finishes_one_before_leaving():
    pieces = [{"id": id_, "title": id_, "ms": 2000} for id_ in ("reel", "air")]
    day = routine(stop("12:00", 1, 0, do="perform"), stop("18:06", 2, 0, do="away"))
    bard = day | {"performance": {"pieces": pieces, "restMs": 500}}
    game = town("@a.", "1", people={"a": bard}).do(Advance(3000), Teleport("room1", 0, 0))
    game.do(Advance(2000), Teleport("room0", 0, 0), Advance(9000))

    heard = [(time, fields["pieceId"]) for time, fields in game.reported("performance.heard")]
    assert heard == [(2000, "reel"), (7000, "reel")]
    assert [time for time, _ in game.reported("person.left")] == [7200]
