"""The pack format's own `schedule`."""

from random import Random

import pytest

from domain.commands import Advance, Interact, SetTime, Teleport, WaitUntil
from domain.space.paths import find_path, first_step
from tests.domain.towns import START, plan, schedule, town
from tests.support.packs import choice, route, talk
from tests.support.play import play


def test_someone_leaves_at_sleep_at_and_is_home_again_after_wake_at():
    game = town("@a... .....", people={"a": schedule([4, 1], [1, 1])}).say("a").do(Advance(999))
    assert (game.dialogue.entity, plan(game, "a").doing) == ("a", "active")

    game.do(Advance(1))
    assert (game.dialogue.entity, game.dialogue.revision) == (None, 2)
    assert game.draw() == "@a*.. ....."
    assert game.refusal(Interact("a")) == "out_of_reach"

    game.do(WaitUntil(START + 1800))
    assert [time for time, _ in game.reported("person.left")] == [1000 + 4 * 160]
    assert [time for time, _ in game.reported("person.arrived")] == [20_000 + 3 * 160]
    assert (game.draw(), game.actor("a").facing) == ("@.... .a...", 90)


def test_someone_starts_away_in_rest_hours_and_waits_for_a_free_entrance():
    game = town("@.a..", people={"a": schedule([1, 0], [4, 0], 79_200, START + 60)})
    assert game.walk("R").do(Advance(5000)).draw() == ".@..."
    assert game.walk("L").draw() == "@a*.."


def test_someone_turns_back_when_the_hours_change_on_the_way():
    game = town("a.... @", people={"a": schedule([4, 0], [0, 0])}).do(Advance(1200))

    assert plan(game.do(SetTime("19:00"), Advance(120)), "a").doing == "returning"
    assert (game.do(Advance(320)).draw(), game.reported("person.left")) == ("a.... @", [])


def test_rest_hours_end_a_blocked_route():
    call = talk(choice("call", route("a", [0, 0])))
    game = town("@a...", people={"a": schedule([4, 0], [1, 0])}, interactions={"a": call})

    assert plan(game.say("a", "call").do(Advance(2000)), "a").doing == "away"


def test_the_player_in_a_doorway_is_waited_for():
    game = town("a.#.. .@... ..#..", people={"a": schedule([4, 1], [0, 0])}).walk("R")
    assert game.do(Advance(5000)).actor("a").tile == (0, 0)
    assert plan(game.do(Teleport("room0", 3, 0), Advance(1000)), "a").doing == "away"


@pytest.mark.parametrize(
    "room",
    [
        ".a....b. @#######",
        ".a.....b. @########",
        ".a....b. @.......",
        ".a....b. #.####.# #......# @",
        ".a.....b. #.#####.# #.......# @",
    ],
)
def test_two_who_meet_head_on_both_get_there_and_back(room):
    last = len(room.split()[0]) - 1
    people = {"a": schedule([last, 0], [1, 0]), "b": schedule([0, 0], [last - 1, 0])}
    game = town(room, people=people)

    assert len(game.do(Advance(19_000)).reported("person.left")) == 2
    assert len(game.do(Advance(30_000)).reported("person.arrived")) == 2


def test_the_first_step_is_that_of_a_breadth_first_search():
    chance, tiles = Random(1), [(x, y) for x in range(7) for y in range(6)]
    content = play("@...... ..#.... ..#.##. ....... .##.... .......").content
    scene = content.scenes["room0"]
    for _ in range(400):
        start, goal, *avoid = chance.sample(
            list(filter(scene.is_open, tiles)), chance.randint(2, 12)
        )
        path, distances = (
            find_path(scene.map, start, {goal}, avoid),
            content.ways.distances(scene, (goal,)),
        )

        assert first_step(scene.map, start, goal, avoid.__contains__, distances) == (
            path and path[0]
        )
