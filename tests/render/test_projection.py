import pytest

from domain.commands import Advance, Interact, Move
from render.journal import project_journal
from render.projection import project
from tests.support.packs import (
    choice,
    load_files,
    on,
    proving_ground_files,
    set_var,
    talk,
    task,
    var_is,
)
from tests.support.play import Play, play


@pytest.fixture
def game():
    return Play(load_files(proving_ground_files()))


def frame(game):
    return project(game.content, game.world)


def pages(game):
    return {page.title: page for page in project_journal(game.content, game.world).tasks}


def test_a_step_and_the_clock_are_shown_part_way(game):
    now = frame(game.do(Move(1, 0), Advance(25)))
    assert (now.player.x, now.player.y, now.player.speed) == (3.75, 2.5, 10)
    assert (now.story_seconds, now.life_seconds) == (82817.5, 119982.5)
    assert now.in_reach is None


def test_a_conversation_takes_the_place_of_the_prompt(game):
    assert (frame(game).in_reach, frame(game).conversation) == ("foreman", None)
    now = frame(game.do(Interact("foreman")))
    assert now.in_reach is None
    assert now.conversation.line.startswith("A new face.\n\n")
    assert [option.id for option in now.conversation.options][:2] == ["work", "unlock"]
    assert [figure.entity.id for figure in now.figures if figure.talking] == ["foreman"]


def test_a_door_is_locked_until_its_condition_holds(game):
    assert frame(game).locked == {"vault-door"}
    assert frame(game.say("foreman", "unlock")).locked == set()


def test_the_marker_points_to_the_door_and_then_to_the_goal(game):
    game.say("foreman", "work", "hire")
    assert [marker.entity_id for marker in frame(game).markers] == ["shed-door"]
    assert [marker.entity_id for marker in frame(game.walk("RRR")).markers] == ["ledger"]


def test_the_journal_shows_steps_up_to_the_current_one(game):
    assert list(pages(game)) == ["Bearings"]
    page = pages(game.walk("RL").say("foreman"))["Bearings"]
    assert ([step.id for step in page.done], page.current.id, page.count) == (["walk"], "meet", 1)
    assert page.checklist == (("The foreman", True), ("The bed", False), ("The purse", False))


def test_the_journal_has_clues_and_items(game):
    game.say("foreman", "work", "hire").walk("LL").say("ann", "bribe")
    journal = project_journal(game.content, game.world)
    assert [clue.id for clue in journal.clues] == ["rumour"]
    assert [(item.id, count) for item, count in journal.items] == [("coin", 1), ("watch", 1)]


def test_what_a_finished_task_leaves_in_the_journal():
    step, trigger = on("movement.completed"), var_is("flag")
    ending = {"background": "Then.", "description": "Over."}
    tasks = [
        task("plain", step),
        task("gone", step, trigger=trigger),
        task("kept", step, trigger=trigger, completion=ending),
        task("open", step, step, background="Long ago."),
    ]
    tasks[3]["steps"][1]["description"] = "Nearly."
    game = play("@. a", tasks=tasks, interactions={"a": talk(choice("go", set_var("flag")))})
    found = pages(game.say("a", "go").walk("R"))
    assert [(title, page.background, page.description) for title, page in found.items()] == [
        ("open", "Long ago.", "Nearly."),
        ("plain", None, "plain"),
        ("kept", "Then.", "Over."),
    ]
