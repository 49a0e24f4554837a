from domain.commands import Advance, Cancel, Choose, CloseDialogue, Interact, Steer, WaitUntil
from domain.legal import legal_commands, within_reach
from domain.space.paths import find_path, portal_towards
from domain.world import World
from tests.support.packs import choice, coins, route, talk
from tests.support.play import RIGHT, play


def legal(game):
    return legal_commands(game.content, game.world)


def test_legal_commands_when_standing():
    assert legal(play("a@.")) == [RIGHT, Interact("a"), WaitUntil(68_400), Advance(160)]


def test_legal_commands_in_mid_step():
    assert legal(play("a@.").do(Steer(1, 0), Advance(60))) == [Cancel(), Steer(0, 0), Advance(100)]


def test_legal_commands_in_dialogue_leave_out_what_would_be_refused():
    bed = talk(
        choice("sleep", {"op": "sleep", "selectHours": True}), choice("pay", coins("take_item", 1))
    )
    game = play("a@.", interactions={"a": bed}).say("a")

    assert legal(game) == [Interact("a"), Choose("sleep", hours=1), CloseDialogue(), Advance(160)]


def test_those_ahead_come_first_in_reach_and_then_the_nearest():
    far = {"a": {"interactionOffsets": [[4, 0]]}, "d": {"interactionOffsets": [[0, -2]]}}
    game = play("a..b@c ...... ....de", entities=far)

    assert within_reach(game.content, game.world) == ["d", "b", "c", "a"]


def test_reach_follows_someone_who_has_walked():
    path = [[x, 0] for x in range(6, 0, -1)]
    game = play("@......a b", interactions={"b": talk(choice("call", route("a", *path)))})
    game.say("b", "call").do(Advance(1000))

    assert within_reach(game.content, game.world) == ["b", "a"]


def test_a_path_is_shortest_and_tries_left_right_up_down():
    map_ = play("@.. ... ...").content.scenes["room0"].map

    assert find_path(map_, (0, 0), {(1, 1)}, ()) == [(1, 0), (1, 1)]
    assert find_path(map_, (0, 0), {(1, 1)}, {(1, 0)}) == [(0, 1), (1, 1)]
    assert find_path(map_, (0, 0), {(0, 0)}, ()) == []


def test_no_path_crosses_a_wall_or_a_blocked_edge():
    map_ = play("@. #.", edges=[[0, 0, 1, 0]]).content.scenes["room0"].map

    assert find_path(map_, (0, 0), {(1, 1)}, ()) is None


def test_the_portal_towards_a_scene_begins_the_shortest_chain():
    content = play("@AB", "1C", "2D", "3E", "45").content

    assert portal_towards(content, "room0", "room4").id == "B"
    assert portal_towards(content, "room4", "room0") is None
    assert portal_towards(content, "room0", "room0") is None


def test_updating_a_world_leaves_the_old_one_as_it_was():
    old = World({"c": 1, "b": 2})
    new = old.updated({"a": 3, "b": None})

    assert (list(new.items()), len(new), "b" in new) == ([("a", 3), ("c", 1)], 2, False)
    assert dict(old) == {"b": 2, "c": 1}
