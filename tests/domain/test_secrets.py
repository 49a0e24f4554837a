"""Secrets, the lines that tell them, and the choices that enter them."""

import pytest

from domain.commands import Choose
from domain.reduce import first_world
from tests.support.packs import STORY, choice, drawn_files, on, problems_in, set_var, talk, task
from tests.support.play import play

VARS = {"flag": False, "secret": 0, "guess": 0}
HIDE = {"op": "set_secret", "var": "secret", "sides": 6}
AWAY = {"op": "transport", "scene": "room1", "anchor": "1"}
RIGHT = {"var": "guess", "sameAs": "secret"}
KEEPER = talk(
    choice("hide", HIDE, then="told"),
    *(choice(f"say{n}", set_var("guess", n), topic="told", then="root") for n in range(1, 7)),
    choice("leave", AWAY, when={"all": [RIGHT, {"var": "secret", "atLeast": 1}]}),
    topics={"told": {"text": "It is {var:secret}."}},
)


def hidden(seed):
    arrive = task("out", on("scene.entered", where={"sceneId": "room1"}))
    game = play("@a", "1.", vars=VARS, interactions={"a": KEEPER}, tasks=[arrive])
    game.world = first_world(game.content, seed)
    return game.say("a", "hide")


def test_a_secret_depends_on_the_seed_and_not_on_how_often_it_is_set():
    assert {hidden(seed).var("secret") for seed in range(40)} == {1, 2, 3, 4, 5, 6}
    game = hidden(3)
    first = game.var("secret")
    assert game.do(*map(Choose, ("say1", "hide"))).var("secret") == first


def test_only_the_number_that_was_told_opens_the_way():
    game = hidden(3)
    told = int(game.line.removeprefix("It is ")[0])

    assert "leave" not in game.do(Choose(f"say{told % 6 + 1}")).offered
    game.do(*map(Choose, ("hide", f"say{told}", "leave")))

    assert (game.player.scene, game.dialogue.entity) == ("room1", None)
    assert game.progress("out").done == ("s0",)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"a": talk(text="{var:secrte}")}, 'there is no variable "secrte"'),
        ({"a": talk(choice("x", then="nowhere"))}, 'there is no topic "nowhere"'),
        ({"a": talk(choice("x", AWAY, then="root"))}, '"then" goes with no'),
        ({"a": talk(choice("x", AWAY | {"anchor": "2"}))}, 'there is no anchor "2"'),
        ({"a": talk(choice("x", HIDE | {"var": "flag"}))}, "true or false, not a number"),
        ({"a": talk(choice("x", when=RIGHT | {"var": "flag"}))}, "true or false, not a number"),
        ({"until": ["wlak"]}, 'there is no command "wlak"'),
        ({"keys": ["rewnid"]}, "rewnid"),
        ({"ahead": {"finished": "it"}}, 'there is no task "it"'),
    ],
)
def test_a_fault_is_named(keys, cause):
    story = {"interactions": keys} if "a" in keys else {"hints": [{"id": "h", "text": "H"} | keys]}
    (problem,) = problems_in(drawn_files("@a", "1.", vars=VARS, **story))
    assert problem.file == STORY
    assert cause in problem.cause
