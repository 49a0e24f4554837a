"""The whole of the default game, played from walkthrough.txt."""

from typing import get_args

import pytest
from attrs import fields

import everwhen
from domain.clock.cells import CLOCK
from domain.commands import ConsoleCommand
from domain.story.cells import var_key
from tests.packs.walker import Walker

CONSOLE = {fields(command).type.default for command in get_args(ConsoleCommand)}
ENDINGS = {"a-good-hour": "gave_back", "all-the-time": "kept"}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with everwhen.new(tmp_path_factory.mktemp("endings") / "a.everwhen", seed=1) as game:
        with game.batch():
            Walker(game).play()
        yield game


def choices(game, branch):
    events = game.events(branch=branch)
    return {event.command["choice"] for event in events if event.command["type"] == "choose"}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_is_reached_with_no_console_and_replays(game, ending):
    world = game.at(ending).cells

    assert {name for name, var in ENDINGS.items() if world[var_key(var)].value} == {ending}
    assert not world[CLOCK].life_ran_out
    assert CONSOLE.isdisjoint(event.command["type"] for event in game.events(branch=ending))
    assert game.verify(ending, workers=1).ok


def test_both_answers_were_learned_only_on_abandoned_branches(game):
    prices = {"buy_answer", "drink"}
    abandoned = [branch.name for branch in game.branches() if branch.name not in ENDINGS]

    assert prices <= set().union(*(choices(game, branch) for branch in abandoned))
    assert all(prices.isdisjoint(choices(game, ending)) for ending in ENDINGS)
