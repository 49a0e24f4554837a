"""Walking, running and jumping on any heading."""

import math
from random import Random

import pytest

from domain import invariants
from domain.commands import Advance, Cancel, Give, Interact, Jump, Move, Teleport, Walk
from domain.land.commands import Build, Work
from domain.land.terrain import Terrain
from domain.reduce import reduce
from domain.space.angles import bearing, direction
from domain.space.cells import STANCE, STEERING, UNIT
from domain.space.striding import HOLD_MS
from domain.space.sweep import RADIUS, slide
from tests.support.lands import glade, land_file, wild_content
from tests.support.packs import TRAVEL, choice, talk
from tests.support.play import Play, play

FREE = {"movement": "free"}


def place(game):
    return tuple(along / UNIT for along in game.player.at(game.now))


def test_headings_are_as_near_as_integers_can_be():
    for degrees in range(360):
        exact = (round(65536 * f(math.radians(degrees))) for f in (math.cos, math.sin))
        assert direction(degrees) == tuple(exact)
        assert bearing(*direction(degrees)) == degrees


@pytest.mark.parametrize("heading", [0, 30, 45, 137, 225, 271])
@pytest.mark.parametrize(("run", "speed"), [(None, 3.4), (True, 6.4)])
def test_the_speed_is_the_same_on_every_heading(heading, run, speed):
    x, y = place(glade().do(Walk(heading, run), Advance(4000)))

    assert math.hypot(x - 2.5, y - 2.5) == pytest.approx(4 * speed, rel=0.01)
    assert math.degrees(math.atan2(y - 2.5, x - 2.5)) % 360 == pytest.approx(heading, abs=0.1)


@pytest.mark.parametrize("stop", [Walk(), Cancel()])
def test_letting_go_stops_at_once(stop):
    game = glade().do(Walk(0), Advance(100), stop, Advance(1000))

    assert place(game) == pytest.approx((2.84, 2.5), abs=0.01)


def test_a_wall_is_slid_along_and_a_corner_stops():
    game = play("###### #@...# #....# #....# ######", manifest=FREE).do(Walk(340), Advance(5000))

    assert (game.player.x, game.player.y) == (5 * UNIT - RADIUS, UNIT + RADIUS)
    assert game.player.motion is None


def test_nobody_squeezes_between_two_corners():
    game = play("##### #@### ##..# ##..# #####", manifest=FREE).do(Walk(45, True), Advance(5000))

    assert game.player.tile == (1, 1)


def test_a_blocked_edge_and_a_person_stop_the_player():
    game = play("@.... ....a", edges=[[2, 0, 3, 0]], manifest=FREE).do(Walk(0), Advance(3000))
    assert game.player.tile == (2, 0)

    game.do(Teleport("room0", 0, 1), Walk(0), Advance(3000), Walk(), Interact("a"))
    assert game.player.tile == (3, 1)


def test_a_person_who_is_not_met_face_to_face_is_stepped_round():
    game = play("....... @..a... .......", manifest=FREE).do(Walk(6), Advance(3000))

    assert game.player.tile == (6, 2)


def test_a_trunk_is_stepped_round():
    game = glade(("pine", 8, 2)).do(Walk(0), Advance(4000))

    assert game.player.tile[0] > 12
    assert abs(place(game)[1] - 2.5) == pytest.approx(0.47, abs=0.01)


def test_the_longest_slide_passes_through_nothing():
    game = play("@..#.....", manifest=FREE)
    terrain = Terrain(game.content, game.world, game.content.scenes["room0"])

    assert slide(terrain, UNIT // 2, UNIT // 2, 8 * UNIT, 0) == (3 * UNIT - RADIUS, UNIT // 2)


def test_a_door_is_walked_into_and_a_locked_one_says_so():
    rooms = "##### #@.A# #####", "..1.."
    game = play(*rooms, manifest=FREE).do(Walk(10), Advance(2000))
    assert (game.player.scene, STEERING in game.world) == ("room1", False)

    locked = {"A": talk(choice("go", TRAVEL, when={"var": "flag", "equals": True}))}
    game = play(*rooms, manifest=FREE, interactions=locked).do(Walk(0), Advance(2000))
    assert (game.player.scene, len(game.reported("portal.refused"))) == ("room0", 1)


def test_a_pack_without_free_movement_refuses_it():
    game = play("@..")

    assert {game.refusal(Walk(0)), game.refusal(Jump())} == {"no_free_movement"}


def test_a_heading_is_not_held_for_ever():
    game = glade().do(Walk(0), Advance(HOLD_MS - 1))
    assert STEERING in game.world

    assert STEERING not in game.do(Advance(1000), Move(-1, 0)).world


def with_stairs(*heights):
    game = glade().do(Give("masonry", 20))
    for x, height in enumerate(heights, start=8):
        game.do(Teleport("room0", x, 3), *[Build("stone-block", x, 2)] * height)
    return game.do(Teleport("room0", 6, 2), Walk(0), Advance(1000))


def test_a_jump_clears_one_block_and_not_two():
    game = with_stairs(1, 2, 4)
    assert game.player.tile == (7, 2)

    assert game.do(Jump()).refusal(Jump()) == "in_the_air"
    for _ in range(3):
        game.do(Advance(1000), Jump())
    game.do(Advance(1000))

    assert (game.player.tile, game.world[STANCE].level) == ((9, 2), 2)


def test_the_player_falls_off_an_edge_and_with_the_block_under_them():
    game = with_stairs(1, 2).do(Jump(), Advance(1000), Jump(), Advance(350), Walk(), Advance(500))
    assert (game.player.tile, game.world[STANCE].level) == ((9, 2), 2)

    game.do(Work(9, 2), Advance(20_000))
    assert game.world[STANCE].level == 1
    game.do(Walk(90), Advance(1000))
    assert [fields for _, fields in game.reported("player.fell")] == [{"blocks": 1}] * 2


def test_tiles_and_things_act_on_those_who_enter_and_step():
    land = land_file()
    tiles = {kind["id"]: kind for kind in land["tiles"]}
    tiles["sand"] |= {"pace": 50, "onEnter": [{"op": "earn_time", "seconds": 100}]}
    tiles["sand"]["onStep"] = [{"op": "earn_time", "seconds": 1}]
    land["things"].append(
        {"id": "trap", "name": "Trap", "look": "fern", "onStep": [{"op": "pay_time", "seconds": 7}]}
    )
    beach = {"areas": [{"tile": "sand", "at": [6, 0], "size": [3, 5]}]}
    game = glade(("trap", 10, 2), land=land, site=beach).do(Walk(0), Advance(4000))

    assert [fields["seconds"] for _, fields in game.reported("life.earned")] == [100, 1, 1, 1]
    assert [fields["seconds"] for _, fields in game.reported("life.spent")] == [7]
    assert place(game)[0] == pytest.approx(2.5 + 4 * 3.4 - 3, abs=0.05)


def test_deep_water_stops_a_walk_and_a_step():
    game = glade(site={"lakes": [{"at": [30, 2], "radius": 15}]}).do(Walk(0), Advance(20_000))
    terrain = Terrain(game.content, game.world, game.content.scenes["room0"])

    assert terrain.tile_kind(game.player.tile).id == "shallows"
    assert game.do(Walk()).refusal(Move(1, 0)) == "blocked"


@pytest.mark.parametrize("seed", range(3))
def test_a_wild_run_through_a_forest_keeps_every_invariant_however_time_is_sliced(seed):
    random, game = Random(seed), Play(wild_content("forest"))
    scene = game.content.scenes["room0"]
    for _ in range(250):
        heading = random.choice((random.randrange(360), random.randrange(0, 360, 45), 0))
        game.send(random.choice((Walk(heading, True), Walk(heading), Jump(), Move(1, 0))))
        before, ms = game.world, random.randrange(2, 1500)
        cut = random.randrange(1, ms)
        whole = reduce(game.content, before, Advance(ms))

        game.do(Advance(cut), Advance(ms - cut))

        assert dict(game.world) == dict(whole.world)
        assert list(invariants.in_step(game.content, before, Advance(ms), whole)) == []
    assert Terrain(game.content, game.world, scene).is_wild(game.player.tile)
