import pytest

from domain.commands import Advance, Cancel, Clean, CloseDialogue, Interact, Teleport
from domain.people.cells import cover_key, till_key
from tests.domain.towns import LIFE, THING, plan, routine, run_until, seat, stop, town
from tests.support.play import RIGHT

ROOM = "w...... ..ts... ....... @....gh"
SERVICE = {
    "tables": ["t"],
    "counter": [1, 0],
    "menu": [{"id": "soup", "name": "Soup", "seconds": 300}],
    "orderMs": 200,
    "cookMs": 500,
    "eatMs": 2000,
    "patienceMs": 8000,
    "clearMs": 400,
    "leaveDirtyMs": 5000,
    "clearPaySeconds": 120,
}


def diner(x, at="18:01"):
    return routine(stop("12:00", x, 3), stop(at, x, 3, dine="w"))


def tavern(*shifts, second_at="23:00", first_at="18:01", **service):
    waiter = {"service": SERVICE | service} | (routine(*shifts) if shifts else {})
    people = {"w": waiter, "g": diner(5, first_at), "h": diner(6, second_at)}
    things = {"t": THING, "s": seat(table="t")}
    return town(ROOM, people=people, entities=things, interactions=dict.fromkeys(things))


def visit(game, guest="g"):
    facts = (f for f in game.facts if f.get("entityId") == guest and f.event.startswith("guest."))
    return [fact.event.removeprefix("guest.") for fact in facts]


def till(game):
    return game.world[till_key("w")].seconds


MEAL = ["arrived", "seated", "ordered", "served", "paid", "left"]


def test_a_guest_has_a_meal_and_goes_on_and_the_waiter_clears_up_later():
    game = run_until(tavern(), "guest.left")
    assert (visit(game), till(game)) == (MEAL, 300)
    assert game.reported("guest.paid")[0][0] == game.reported("guest.served")[0][0] + 2000

    assert game.do(Advance(4800)).world[cover_key("s")].state == "dirty"
    assert game.do(Advance(4000)).world.get(cover_key("s")) is None
    assert game.draw() == ROOM


def test_the_player_clears_a_table_for_pay():
    game = tavern()
    assert game.refusal(Clean("s")) == "not_a_table"
    assert game.refusal(Clean("t")) == "out_of_reach"
    assert game.do(Teleport("room0", 2, 2)).refusal(Clean("t")) == "not_dirty"

    run_until(game, "guest.left").do(Clean("t"), Advance(399))
    assert game.refusal(RIGHT) == "busy"
    assert game.do(Cancel(), Advance(10)).reported("table.cleared") == []

    game.do(Clean("t"), Advance(400))
    assert (till(game), sum(game.clock) - 64_800) == (180, LIFE + 120)
    assert game.refusal(Clean("t")) == "not_dirty"


def test_the_player_is_paid_for_a_table_that_the_waiter_has_begun_on():
    game = run_until(tavern().do(Teleport("room0", 2, 2)), "guest.left")
    while plan(game, "w").doing != "clearing":
        game.do(Advance(100))

    assert (till(game.do(Clean("t"), Advance(3000))), game.actor("w").tile) == (180, (0, 0))


def test_a_table_is_the_guests_or_the_players():
    game = tavern().do(Teleport("room0", 3, 2), Advance(1200))
    assert game.refusal(Interact("s")) == "seat_taken"

    game = tavern().do(Teleport("room0", 3, 2), Interact("s"), Advance(3000))
    assert [fields["reason"] for _, fields in game.reported("guest.turned_away")] == ["full"]


@pytest.mark.parametrize("event", ["guest.seated", "guest.ordered"])
def test_a_guest_loses_patience_while_the_player_keeps_the_waiter(event):
    game = run_until(tavern(), event)
    x, y = game.actor("w").tile
    free = [(x, y + 1), (x + 1, y), (x, y - 1)]
    next(tile for tile in free if not game.send(Teleport("room0", *tile)).refusal)
    run_until(game.say("w"), "guest.left")

    assert game.reported("guest.left")[0][0] == game.reported(event)[0][0] + 8000
    assert (till(game), game.world.get(cover_key("s"))) == (0, None)
    assert game.do(CloseDialogue(), Advance(3000)).draw().startswith("w")


def test_a_guest_who_is_talking_is_served_and_pays_afterwards():
    game = run_until(tavern().do(Teleport("room0", 3, 2)), "guest.seated").say("g")

    assert visit(game.do(Advance(30_000))) == MEAL[:4]
    assert visit(game.do(CloseDialogue())) == MEAL


def test_a_waiter_going_off_shift_serves_the_last_guest_and_no_more():
    shifts = stop("12:00", 0, 0, do="serve"), stop("18:02", 0, 1, do="away")
    game = tavern(*shifts, second_at="18:03").do(Advance(15_000))

    assert (visit(game), game.actor("w").scene) == (MEAL, "")
    assert [fields["reason"] for _, fields in game.reported("guest.turned_away")] == ["closed"]


def test_a_tavern_stays_open_while_a_busy_waiter_passes_from_one_shift_to_the_next():
    shifts = stop("12:00", 0, 0, do="serve"), stop("18:02", 0, 1, do="serve")
    game = tavern(*shifts, second_at="18:03").do(Advance(15_000))

    assert [fields["reason"] for _, fields in game.reported("guest.turned_away")] == ["full"]


def test_two_taverns_keep_their_own_guests_and_tills():
    people = {
        "w": {"service": SERVICE},
        "v": {"service": SERVICE | {"tables": ["u"], "counter": [5, 0]}},
        "g": diner(5),
        "h": routine(stop("12:00", 6, 3), stop("18:01", 6, 3, dine="v")),
    }
    things = {"t": THING, "s": seat(table="t"), "u": THING, "r": seat(table="u")}
    room = "w.....v .ts.ru. ....... @....gh"
    game = town(room, people=people, entities=things, interactions=dict.fromkeys(things))

    assert visit(game.do(Advance(20_000)), "h") == visit(game) == MEAL
    assert (till(game), game.world[till_key("v")].seconds, game.draw()) == (300, 300, room)
