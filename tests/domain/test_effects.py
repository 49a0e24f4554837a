import pytest

from domain.commands import Choose, Interact
from tests.support.packs import choice, coins, item, pay, set_var, talk
from tests.support.play import play

MAX_INT = 2**53 - 1
TO_9999 = [coins("give_item", 99)] * 101


def offering(*effects, **keys):
    """A game in which the thing `$` is open, with one choice, `do`."""
    return play("@$.", interactions={"$": talk(choice("do", *effects))}, **keys).say("$")


def after(*effects):
    return offering(*effects).do(Choose("do"))


def test_effects_run_in_order():
    game = after(set_var("flag"), set_var("other"), set_var("flag", False))

    assert (game.var("flag"), game.var("other")) == (False, True)


def test_only_a_change_of_a_var_is_reported():
    game = after(set_var("flag"), set_var("flag"), set_var("other", False))

    assert game.reported("var.set") == [(0, {"var": "flag", "value": True})]


def test_paying_may_overdraw_and_does_not_move_the_clock():
    game = after(pay(30_000))

    assert (game.now, game.clock) == (0, (64_800, -4_800))
    assert game.reported("life.spent") == [(0, {"seconds": 30_000})]


def test_earning_raises_the_balance():
    game = after({"op": "earn_time", "seconds": 100})

    assert (game.clock, game.reported("life.earned")) == ((64_800, 25_300), [(0, {"seconds": 100})])


def test_items_are_given_and_taken():
    game = after(coins("give_item", 5), coins("take_item", 2))

    assert game.inventory == {"coin": 3}
    assert game.reported("item.gained") == [(0, {"itemId": "coin", "quantity": 5})]
    assert game.reported("item.lost") == [(0, {"itemId": "coin", "quantity": 2})]


def test_taking_the_last_item_removes_its_entry():
    assert after(coins("give_item", 2), coins("take_item", 2)).inventory == {}


def test_the_player_can_hold_9999_of_an_item():
    assert after(*TO_9999).inventory == {"coin": 9999}


def test_a_relic_may_be_owned_from_the_start():
    relics = [item("ring", kind="relic", initiallyOwned=True), item("urn", kind="relic")]

    assert play("@", items=relics).inventory == {"ring": 1}


def test_a_thing_picked_up_leaves_for_good_and_frees_its_tile():
    game = after(coins("pickup_item", 2))

    assert (game.inventory, game.refusal(Interact("$"))) == ({"coin": 2}, "out_of_reach")
    assert game.walk("R").draw() == ".@."


def test_clues_are_kept_once_each_in_the_order_learned():
    game = after(*({"op": "grant_clue", "clue": clue} for clue in ("hint", "alibi", "hint")))

    assert game.world["clues"].known == ("hint", "alibi")
    assert len(game.reported("clue.granted")) == 2


@pytest.mark.parametrize(
    ("effects", "code"),
    [
        ([coins("give_item", 1), coins("take_item", 2)], "too_few_items"),
        ([*TO_9999, coins("give_item", 1)], "too_many_items"),
        ([*TO_9999, coins("pickup_item", 1)], "too_many_items"),
        ([coins("pickup_item", 1)] * 2, "entity_left"),
        ([pay(MAX_INT)] * 2, "overflow"),
        ([{"op": "earn_time", "seconds": MAX_INT}], "overflow"),
    ],
)
def test_a_refused_effect_undoes_the_choice_and_leaves_the_dialogue_open(effects, code):
    game = offering(set_var("flag"), *effects)

    assert (game.refusal(Choose("do")), game.offered) == (code, ["do"])
