import pytest

from domain.commands import (
    Advance,
    AdvanceStoryTime,
    Buy,
    CloseDialogue,
    Give,
    Sell,
    SetLife,
    WaitUntil,
)
from domain.things.cells import shop_key
from tests.support.packs import tick_clock
from tests.support.play import play

START, LIFE = 64_800, 25_200


def shop(stock=5, every=900):
    offer = {"item": "coin", "buySeconds": 100, "sellSeconds": 40, "stock": stock}
    stall = {"name": "Stall", "offers": [offer], "restock": {"intervalSeconds": every}}
    return play("@a b", shops={"a": stall}, clock=tick_clock(30, 600)).say("a")


def stock(game):
    return dict(game.world[shop_key("a")].items)["coin"]


def test_goods_and_life_change_hands_and_the_dialogue_stays_open():
    game = shop().do(Buy("a", "coin", 3, revision=1), Sell("a", "coin", 1, revision=2))

    assert (game.inventory, stock(game), game.clock) == ({"coin": 2}, 3, (START, LIFE - 260))
    assert (game.dialogue.entity, game.dialogue.revision) == ("a", 3)


@pytest.mark.parametrize(
    ("before", "command", "code"),
    [
        (CloseDialogue(), Buy("a", "coin", 1), "no_dialogue"),
        (Advance(1), Buy("b", "coin", 1), "no_dialogue"),
        (Advance(1), Buy("a", "pearl", 1, revision=0), "stale_revision"),
        (Advance(1), Buy("a", "pearl", 1), "not_offered"),
        (SetLife(0), Buy("a", "coin", 6), "out_of_stock"),
        (SetLife(199), Buy("a", "coin", 2), "too_little_life"),
        (Give("coin", 9998), Buy("a", "coin", 2), "too_many_items"),
        (Give("coin", 1), Sell("a", "coin", 2), "too_few_items"),
    ],
)
def test_a_trade_is_all_or_nothing(before, command, code):
    assert shop().do(before).refusal(command) == code


def test_the_last_second_can_be_spent_and_a_full_shop_buys_nothing():
    assert shop().do(SetLife(200), Buy("a", "coin", 2)).clock == (START, 0)
    assert shop(stock=9999).do(Give("coin")).refusal(Sell("a", "coin", 1)) == "too_many_items"


def test_a_restock_comes_with_the_tick_that_passes_it_and_dates_an_open_dialogue():
    game = shop().do(Buy("a", "coin", 4), Advance(59_999))
    assert (stock(game), game.dialogue.revision) == (1, 2)

    game.do(Advance(1))
    assert (stock(game), game.dialogue.revision) == (5, 3)


def test_restocks_keep_to_whole_intervals_and_never_lower_the_stock():
    game = shop().do(AdvanceStoryTime(2000), Buy("a", "coin", 1), AdvanceStoryTime(699))
    assert stock(game) == 4
    assert stock(game.do(AdvanceStoryTime(1))) == 5
    assert stock(game.do(Give("coin", 2), Sell("a", "coin", 2), AdvanceStoryTime(900))) == 7


def test_a_wait_that_begins_late_in_a_tick_restocks_no_earlier_than_it_begins():
    game = shop(every=100).do(Buy("a", "coin", 1), CloseDialogue(), Advance(20_000))

    assert game.do(WaitUntil(START + 600)).reported("shop.restocked") == [
        (20_000, {"entityId": "a"})
    ]
