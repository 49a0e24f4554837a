"""Slots, in the market town. The player starts with boots on and two apples in the hotbar."""

from collections import Counter
from random import Random

import pytest

from domain.commands import Buy, Drop, Give, MoveItem, PickUp, Sell, Teleport, Use
from domain.things.cells import BAG, HOTBAR, WORN, Ground, Inventory, Slots, Stock, chest_key
from domain.things.slots import capacity, stacks_in
from tests.domain.towns import market
from tests.support.packs import choice, on, talk, task
from tests.support.play import play

AT_CHEST, AT_GROCER = Teleport("street", 2, 4), Teleport("street", 5, 3)


def bag(game):
    return stacks_in(game.world, BAG)


def goods(game):
    total = Counter()
    for cell in game.world.values():
        match cell:
            case Slots(rows) | Ground(rows) | Inventory(rows) | Stock(rows):
                for *_, item, count in rows:
                    total[item] += count
    return +total


def test_items_top_up_the_hotbar_and_then_fill_the_bag():
    game = market().do(Give("apple", 10))

    assert stacks_in(game.world, HOTBAR) == {0: ("apple", 5)}
    assert bag(game) == {0: ("apple", 5), 1: ("apple", 2)}


def test_stacks_split_merge_and_change_places():
    game = market().do(Give("apple", 10), Give("hat"), MoveItem("bag", 0, "bag", 7, 4))
    assert bag(game) == {0: ("apple", 1), 1: ("apple", 2), 2: ("hat", 1), 7: ("apple", 4)}

    game.do(MoveItem("bag", 1, "bag", 7), MoveItem("bag", 2, "bag", 0))
    assert bag(game) == {0: ("hat", 1), 1: ("apple", 1), 2: ("apple", 1), 7: ("apple", 5)}


def test_using_wears_takes_off_or_eats():
    game = market().do(Give("hat"))
    life = game.clock[1]
    game.do(Use("bag", 0), Use("worn", 3), Use("hotbar", 0))

    assert (stacks_in(game.world, WORN), bag(game)) == ({0: ("hat", 1)}, {0: ("boots", 1)})
    assert (game.clock[1], goods(game)["apple"]) == (life + 45, 1 + 7 + 12)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Use("bag", 0), "empty_slot"),
        (Drop("hotbar", 0, 3), "too_few_items"),
        (MoveItem("hotbar", 0, "chest"), "no_chest"),
        (MoveItem("hotbar", 0, "worn"), "no_room"),
        (MoveItem("hotbar", 0, "bag", 15), "no_room"),
        (MoveItem("worn", 3, "worn", 0), "no_room"),
        (MoveItem("worn", 3, "hotbar", 0), "no_room"),
        (PickUp(), "nothing_here"),
    ],
)
def test_refusals(command, code):
    assert market().refusal(command) == code


def test_a_full_bag_refuses_a_purchase_and_leaves_a_gift_on_the_ground():
    game = market().do(AT_GROCER, Give("hat", 16)).say("grocer")

    assert game.refusal(Buy("grocer", "apple", 4)) == game.refusal(PickUp()) == "bag_full"
    assert game.world["ground/street"].piles == ((5, 3, "hat", 1),)
    assert game.do(Sell("grocer", "hat", 1), PickUp()).world.get("ground/street") is None


def test_what_was_in_a_bags_slots_can_be_taken_out_after_it_is_taken_off():
    game = market().do(AT_CHEST).say("chest").do(Use("chest", 0), MoveItem("hotbar", 0, "bag", 18))
    assert game.refusal(MoveItem("worn", 5, "bag", 17)) == "no_room"

    game.do(Use("worn", 5))
    assert bag(game) == {0: ("satchel", 1), 18: ("apple", 2)}
    assert game.refusal(MoveItem("chest", 1, "bag", 18)) == "no_room"
    game.do(MoveItem("bag", 18, "chest"))
    assert stacks_in(game.world, chest_key("chest")) == {1: ("apple", 5), 2: ("apple", 4)}


def test_a_step_takes_all_that_it_lists_or_waits():
    errand = task("job", on("choice.confirmed"))
    errand["steps"][0] |= {"takes": [{"item": "coin", "quantity": 4}]}
    errand["rewards"] = [{"op": "earn_time", "seconds": 5}]
    game = play("@a", tasks=[errand], interactions={"a": talk(choice("give"))})

    assert game.do(Give("coin", 3)).say("a", "give").progress("job").done == ()
    game.do(Give("coin", 2)).say("a", "give")
    assert (game.progress("job").done, game.inventory, game.clock[1]) == (
        ("s0",),
        {"coin": 1},
        25_205,
    )


@pytest.mark.parametrize("seed", range(6))
def test_items_and_life_are_conserved(seed):
    chance, places = Random(seed), {"bag": 20, "hotbar": 4, "worn": 7, "chest": 4}
    game = market().do(Give("apple", 20), Give("satchel", 2), Give("hat", chance.randint(1, 12)))
    expected, life = goods(game), game.clock[1]

    def slot():
        container = chance.choice(["bag", *places])
        return container, chance.randrange(places[container])

    for turn in range(600):
        if turn % 30 == 0:
            game.do(AT_CHEST).say("chest") if turn % 60 else game.do(AT_GROCER).say("grocer")
        some = chance.choice([None, None, 1, 3])
        trade = chance.choice([Buy, Sell])(
            "grocer", chance.choice(["apple", "hat", "token"]), some or 1
        )
        moves = MoveItem(*slot(), *slot(), some), MoveItem(*slot(), slot()[0], None, some)
        outcome = game.send(
            chance.choice([*moves, *moves, Use(*slot()), Drop(*slot(), some), PickUp(), trade])
        )
        if any(fact.event == "item.used" for fact in outcome.facts):
            expected["apple"] -= 1
            life += 45

        assert goods(game) == +expected
        assert game.clock[1] + game.world["shop/grocer"].takings == life
        for key in (BAG, HOTBAR, WORN, chest_key("chest")):
            for place, (item, count) in stacks_in(game.world, key).items():
                assert 0 < count <= game.content.items[item].stack_limit
                assert place < (19 if key == BAG else capacity(game.content, game.world, key))
