"""Conditions beyond the pack format's, and the console that sets up their state."""

import pytest

from domain.commands import Choose, Give, Interact, PlayCutscene, SetVariable
from tests.domain.towns import market
from tests.support.packs import choice, talk
from tests.support.play import play


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ({"var": "count", "atLeast": 2, "atMost": 2}, True),
        ({"var": "count", "atLeast": 3}, False),
        ({"item": "coin", "quantity": 2}, False),
        ({"not": {"clue": "hint"}}, True),
        ({"from": "18:00", "until": "6:00"}, True),
        ({"from": "6:00", "until": "18:00"}, False),
        ({"any": [{"lifeAtLeast": 25_201}, {"item": "coin"}]}, True),
        ({"all": [{"lifeAtLeast": 25_201}, {"item": "coin"}]}, False),
    ],
)
def test_conditions(when, holds):
    choices = choice("add", {"op": "add", "var": "count", "amount": 2}), choice("test", when=when)
    game = play("@a", vars={"count": 0}, interactions={"a": talk(*choices)})
    game.do(Give("coin"), Interact("a"), Choose("add"), Interact("a"))

    assert ("test" in game.offered) is holds


def test_the_console_refuses_what_the_pack_lacks():
    game = market()

    assert game.refusal(Give("pearl")) == "unknown_item"
    assert game.refusal(PlayCutscene("finale")) == "unknown_cutscene"
    assert game.refusal(SetVariable("fame", 1)) == "unknown_variable"
    assert game.refusal(SetVariable("renown", True)) == "wrong_type"
