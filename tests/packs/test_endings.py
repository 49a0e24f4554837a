"""The whole of the default game, played from walkthrough.txt."""

from typing import get_args

import pytest
from attrs import fields

import everwhen
from domain.clock.cells import CLOCK
from domain.commands import ConsoleCommand, SetVariable
from domain.story.cells import CUTSCENE, var_key
from domain.story.conditions import current_step
from render.projection import project
from tests.packs.player import Player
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


def test_a_debt_to_mr_tithe_closes_the_first_ending(game):
    player = Player()
    events = game.events(branch="a-good-hour")
    chosen = next(event for event in events if event.command.get("choice") == "give")
    player.world = game.at(chosen.seq - 1, "a-good-hour").cells
    assert "give" in player.offered

    assert "give" not in player.do(SetVariable("loans", 1)).offered


def test_every_step_on_the_roads_has_a_goal_to_follow(game):
    """But for those that are done on the spot."""
    content, branch, lost = game.at().content, "a-good-hour", set()
    for event in game.events(branch=branch):
        if any(fact.event in ("step.completed", "cutscene.finished") for fact in event.facts):
            world = game.at(event.seq, branch).cells
            frame = project(content, world)
            if not (frame.markers or frame.waypoints or CUTSCENE in world):
                steps = (current_step(world, task) for task in content.tasks.values())
                lost |= {step.condition.event for step in steps if step}

    assert lost <= {"skill.used", "item.crafted", "block.placed", "monster.killed"}
