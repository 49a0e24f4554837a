from domain.commands import Advance, Interact, Stand, Steer, WaitUntil
from tests.domain.towns import START, THING, routine, seat, shared_tiles, stop, town
from tests.support.packs import choice, route, talk
from tests.support.play import RIGHT, play


def test_sitting_takes_the_seats_place_and_standing_returns():
    game = play("# @s.", entities={"s": seat()}, interactions={"s": None})
    assert game.refusal(Stand()) == "not_seated"

    game.do(Interact("s"))
    assert (game.player.tile, game.player.facing, game.dialogue.revision) == ((1, 1), 180, 0)
    assert game.reported("interaction.started") == [(0, {"entityId": "s"})]
    assert {game.refusal(command) for command in (RIGHT, Steer(1, 0), Interact("s"))} == {"seated"}

    game.do(WaitUntil(START + 1), Stand())
    assert (game.player.tile, game.player.pose, game.player.motion) == ((0, 1), "", None)


def test_a_guest_takes_the_whole_table_and_does_not_turn():
    guest = THING | {"seatedOn": "s", "position": [2, 1]}
    seats = {"s": seat(table="x"), "t": seat(table="x"), "u": seat(table="y")}
    game = play("# .gs. .t@u", entities=seats | {"g": guest}, interactions=dict.fromkeys(seats))

    assert game.refusal(Interact("s")) == game.refusal(Interact("t")) == "seat_taken"
    assert game.say("g").actor("g").facing == 180
    assert game.refusal(Interact("u")) == "in_dialogue"


def test_a_scripted_walker_leaves_the_seated_players_tile_free():
    call = talk(choice("call", route("a", [4, 0], [3, 0], [2, 0], [1, 0])))
    game = play("@....a .sb", entities={"s": seat()}, interactions={"s": None, "b": call})
    game.walk("RR").say("b", "call").walk("L").do(Interact("s"), Advance(5000))

    assert game.actor("a").tile == (2, 0)
    assert game.do(Stand(), Advance(1000)).player.tile == (1, 0)


def test_nobody_settles_where_the_seated_player_will_stand():
    people = {"a": routine(stop("12:00", 4, 0), stop("18:01", 1, 0))}
    game = town("@...a .s...", people=people, entities={"s": seat()}, interactions={"s": None})
    game.walk("R").do(Interact("s"), Advance(5000), Stand())

    assert (game.actor("a").tile, shared_tiles(game)) == ((2, 0), [])
