"""The bot really plays, in any pack, and the same way each time."""

from collections import Counter
from itertools import islice
from statistics import median

import pytest

from content.sources import read_pack
from domain.commands import Advance, CloseDialogue, Interact, Steer, Teleport
from replay.bot import Bot
from tests.support.packs import PROVING_GROUND, choice, on, pay, talk, task, tick_clock
from tests.support.play import Play, play


def let_play(game, events, seed=0):
    """Each command with its outcome."""
    bot = Bot(lambda: (game.content, game.world), seed)
    return [(command, game.send(command)) for command in islice(bot.commands(), events)]


def finished(game):
    return {fields["taskId"] for _, fields in game.reported("task.completed")}


@pytest.fixture(params=["bearings", "stopped-clock", "s01-door-tag"])
def quest(request):
    """A pack's content, and the id of its first task."""
    packs = {"bearings": PROVING_GROUND, "stopped-clock": "the-borrowed-hour"}
    pack = packs.get(request.param) or request.getfixturevalue("real_pack")
    return read_pack(pack).content, request.param


@pytest.mark.parametrize("seed", range(4))
def test_it_finishes_the_quest_at_a_persons_pace(quest, seed):
    game = Play(quest[0])

    turns = let_play(game, 700, seed)

    assert quest[1] in finished(game)
    assert 80 <= median(command.ms for command, _ in turns if command.type == "advance") <= 500
    assert game.now > 700 * 50
    assert sum(bool(outcome.refusal) for _, outcome in turns) < 700 * 0.12


def test_it_uses_every_system_and_no_console_command():
    game = Play(read_pack(PROVING_GROUND).content)

    turns = let_play(game, 5000)

    assert {command.type for command, outcome in turns if not outcome.refusal} == {
        *("advance", "move", "steer", "cancel", "waitUntil", "setClockSpeed"),
        *("interact", "choose", "closeDialogue"),
    }
    assert {fact.event for fact in game.facts} >= {
        *("scene.entered", "route.finished", "item.gained", "item.lost", "clue.granted"),
        *("life.earned", "life.spent", "sleep.finished", "wait.finished", "task.started"),
    }


def test_its_commands_depend_on_its_seed_alone(quest):
    def commands(seed):
        return [command for command, _ in let_play(Play(quest[0]), 300, seed)]

    assert commands(1) == commands(1) != commands(2)


MEET_A = [task("meet", on("interaction.started", where={"entityId": "a"}))]
ODD_PACKS = {
    "one tile": lambda: play("@"),
    "nobody and no portals": lambda: play("..... ..@.. ....."),
    "walled in": lambda: play("@#a", tasks=MEET_A),
    "a quest in a room with no door": lambda: play("@..", "1.a", tasks=MEET_A),
    "a door out of reach": lambda: play("@#A", "1.a", tasks=MEET_A),
    "a ring of portals": lambda: play("@A.B2", "1", tasks=[task("go", on("scene.entered", 999))]),
    "out of life": lambda: play(
        "@.a",
        clock=tick_clock(1, 600, initialBalanceSeconds=0),
        interactions={"a": talk(choice("buy", pay(60)))},
    ),
}


@pytest.mark.parametrize("name", ODD_PACKS)
def test_it_keeps_time_moving_in_an_odd_pack(name):
    game = ODD_PACKS[name]()

    turns = let_play(game, 400)

    for start in range(0, 400, 20):
        assert Counter(command.type for command, _ in turns[start : start + 20])["advance"] >= 3


def test_it_walks_the_way_that_a_task_asks_for():
    game = play(
        "...@...", tasks=[task("left", on("movement.completed", 3, where={"direction": "left"}))]
    )

    let_play(game, 40)

    assert finished(game) == {"left"}


def test_it_carries_on_when_others_meddle():
    game = Play(read_pack("the-borrowed-hour").content)
    start = Teleport(game.player.scene, *game.player.tile)
    meddling = [CloseDialogue(), Steer(1, 0), Advance(70), Interact("wick"), CloseDialogue(), start]

    for count, command in enumerate(
        islice(Bot(lambda: (game.content, game.world), 0).commands(), 3000)
    ):
        game.send(command)
        if count % 37 == 0:
            game.send(meddling[count % len(meddling)])

    assert "stopped-clock" in finished(game)
