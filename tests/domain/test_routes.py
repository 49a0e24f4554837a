import pytest

from domain.commands import Advance, Cancel, Choose, Interact, Steer, Teleport, WaitUntil
from tests.support.packs import TRAVEL, choice, route, set_var, talk, var_is
from tests.support.play import DOWN, RIGHT, STEP_MS, play

LONG = Advance(60_000)
EXIT = {"via": "A", "arrival": "2"}


def orders(*rooms, interactions=None, edges=(), **choices):
    """A game in which `z`, who can be addressed from a distance, gives these orders."""
    boss = talk(*(choice(id_, *effects) for id_, effects in choices.items()))
    offsets = [[x, y] for x in range(-2, 3) for y in range(-2, 3) if x or y]
    return play(
        *rooms,
        edges=edges,
        entities={"z": {"interactionOffsets": offsets}},
        interactions={"z": boss, **(interactions or {})},
    )


def test_the_first_step_begins_at_once_and_later_effects_do_not_wait():
    game = orders("@z a..", go=[route("a", [1, 1], [2, 1]), set_var("flag")]).say("z", "go")

    assert (game.draw(), game.actor("a").facing, game.var("flag")) == ("@z a*.", 0, True)


def test_one_long_advance_walks_the_whole_route():
    game = orders("@z a...", go=[route("a", [1, 1], [2, 1], [3, 1])]).say("z", "go").do(LONG)

    assert game.draw() == "@z ...a"
    assert game.reported("route.finished") == [(480, {"entityId": "a", "sceneId": "room0"})]


def test_a_walker_is_out_of_reach_until_the_route_ends():
    game = orders("a. @z", go=[route("a", [1, 0], [0, 0])]).say("z", "go")

    assert game.refusal(Interact("a")) == "out_of_reach"
    assert game.do(LONG).say("a").dialogue.entity == "a"


def test_the_player_cannot_enter_either_tile_of_a_walkers_step():
    game = orders("@z a.", go=[route("a", [1, 1])]).say("z", "go")

    assert game.refusal(DOWN) == "occupied"
    assert game.refusal(Teleport("room0", 1, 1)) == "occupied"
    assert game.do(Advance(STEP_MS)).walk("D").draw() == ".z @a"


def test_a_walker_sets_off_the_instant_the_player_has_left():
    game = orders(".z. a.@", go=[route("a", [1, 1])]).walk("L").say("z", "go")

    assert game.do(Advance(7), RIGHT, LONG).draw() == ".z. .a@"
    assert game.reported("route.finished")[0][0] == 7 + 3 * STEP_MS


def test_a_cancelled_step_frees_its_tile_at_once():
    game = orders("@z.. ...a", go=[route("a", [2, 1], [1, 1], [0, 1])]).say("z", "go")

    assert game.do(Advance(300), DOWN, Advance(100)).draw() == "@z.. *a.."
    assert game.do(Cancel()).actor("a").motion.start == 400


def test_a_held_direction_resumes_the_instant_the_way_is_free():
    game = orders("@z a.", go=[route("a", [1, 1])]).say("z", "go").do(Steer(0, 1), LONG)

    assert game.reported("movement.completed") == [(2 * STEP_MS, {"direction": "down"})]


@pytest.mark.parametrize(("row", "first", "second"), [("ab..", "b", "a"), ("ba..", "a", "b")])
def test_a_follower_waits_one_step_whatever_the_pack_order(row, first, second):
    go = [route(second, [1, 1], [2, 1]), route(first, [2, 1], [3, 1])]
    game = orders(f"@z {row}", go=go).say("z", "go").do(LONG)

    finished = [(time, fact["entityId"]) for time, fact in game.reported("route.finished")]
    assert finished == [(320, first), (480, second)]


def test_pack_order_settles_who_gets_a_tile_that_two_want():
    go = [route("b", [3, 1], [2, 1]), route("a", [1, 1], [2, 1])]

    assert orders("@z a...b", go=go).say("z", "go").do(LONG).draw() == "@z ..ab."


def test_walkers_who_block_each_other_keep_their_routes_and_cost_no_time():
    game = orders("@z ab", go=[route("a", [1, 1]), route("b", [0, 1])]).say("z", "go")

    assert set(game.send(Advance(604_800_000)).changes) == {"time"}
    assert game.say("z").refusal(Choose("go")) == "entity_busy"


@pytest.mark.parametrize(("row", "edges"), [("a1", []), ("aA1", []), ("a.", [[0, 1, 1, 1]])])
def test_an_anchor_a_portal_or_a_blocked_edge_stalls_a_walker(row, edges):
    game = orders(f"@z {row}", edges=edges, go=[route("a", [1, 1])]).say("z", "go").do(LONG)

    assert (game.actor("a").tile, game.reported("route.finished")) == ((0, 1), [])


def test_a_portal_holds_only_its_position_against_walkers():
    game = orders("@zA a.A", "1", go=[route("a", [1, 1], [2, 1])]).say("z", "go").do(LONG)

    assert game.draw() == "@zA ..a"


def test_a_route_must_start_beside_the_entity():
    game = orders("@z a..", go=[route("a", [2, 1])]).say("z")

    assert game.refusal(Choose("go")) == "off_route"


def test_an_entity_in_another_scene_takes_no_orders():
    game = orders("@z", "a.", go=[route("a", [1, 0])]).say("z")

    assert game.refusal(Choose("go")) == "entity_left"


def test_walkers_go_on_while_the_player_is_elsewhere():
    game = orders("z@A a..", "1", go=[route("a", [1, 1], [2, 1])]).say("z", "go").do(RIGHT, LONG)

    assert game.draw("room0") == "z.A ..a"


def test_walkers_go_on_during_a_wait():
    game = orders("@z a..", go=[route("a", [1, 1], [2, 1])]).say("z", "go").do(WaitUntil(64_801))

    assert (game.draw(), game.reported("route.finished")[0][0]) == ("@z ..a", 320)


def test_a_transit_happens_as_the_last_step_lands_and_runs_no_portal_effect():
    door = {"A": talk(choice("go", TRAVEL, set_var("flag")))}
    game = orders("@z a.A", "12", interactions=door, go=[route("a", [1, 1], **EXIT)])
    game.say("z", "go").do(Advance(STEP_MS))

    assert (game.draw(), game.draw("room1"), game.var("flag")) == ("@z ..A", ".a", False)


def test_the_last_tile_before_a_transit_may_be_an_anchor():
    game = orders("@z a3A", "12", go=[route("a", [1, 1], **EXIT)]).say("z", "go").do(LONG)

    assert game.actor("a").scene == "room1"


def test_a_walker_does_not_block_its_own_arrival():
    game = orders("@z1 a2A", go=[route("a", [1, 1], **EXIT)]).say("z", "go").do(LONG)

    assert game.reported("route.finished") == [(160, {"entityId": "a", "sceneId": "room0"})]


def test_a_transit_waits_for_the_portal_to_be_unlocked():
    door = {"A": talk(choice("go", TRAVEL, when=var_is("flag")))}
    go, unlock = [route("a", [1, 1], **EXIT)], [set_var("flag")]
    game = orders("@z a.A", "12", interactions=door, go=go, unlock=unlock).say("z", "go").do(LONG)

    assert game.draw() == "@z .aA"
    assert game.say("z", "unlock").draw("room1") == ".a"


def test_a_transit_does_not_cross_a_blocked_edge():
    game = orders("@z a.A", "12", edges=[[1, 1, 2, 1]], go=[route("a", [1, 1], **EXIT)])

    assert game.say("z", "go").do(LONG).draw() == "@z .aA"


def test_a_transit_waits_for_the_anchor_to_be_free():
    game = orders("@z a.A", "12", go=[route("a", [1, 1], **EXIT)]).say("z", "go")

    assert game.do(Teleport("room1", 1, 0), LONG).draw() == ".@"
    assert game.walk("L").draw() == "@a"


def test_someone_on_the_far_anchor_blocks_the_players_travel():
    game = orders("z@A a..", "1", go=[route("a", [1, 1], [2, 1], via="A", arrival="1")])

    assert game.say("z", "go").do(LONG).refusal(RIGHT) == "occupied"


def test_an_arrival_blocks_and_can_be_addressed_in_its_new_scene():
    game = orders("z@A a..", "12", go=[route("a", [1, 1], [2, 1], **EXIT)]).say("z", "go")

    assert game.do(LONG, RIGHT).refusal(RIGHT) == "occupied"
    assert game.say("a").dialogue.entity == "a"


def test_a_route_through_a_portal_is_refused_outside_that_portals_scene():
    leave = route("a", [2, 1], **EXIT)
    again = {"a": talk(choice("again", leave))}
    game = orders("z@A .a.", "... 12.", interactions=again, go=[leave]).say("z", "go")

    assert game.do(LONG, RIGHT).say("a").refusal(Choose("again")) == "off_route"
