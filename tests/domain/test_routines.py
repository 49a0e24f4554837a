from domain.commands import Advance, Choose, CloseDialogue, SetClockSpeed, SetTime
from domain.reduce import reduce
from domain.world import World
from tests.domain.towns import plan, routine, shared_tiles, stop, town
from tests.support.packs import choice, coins, route, talk, tick_clock
from tests.support.play import RIGHT


def errand(start, goal, **keys):
    """One second into the game, set out from one tile to another."""
    return routine(stop("12:00", *start), stop("18:01", *goal, **keys))


def test_a_walk_starts_on_a_whole_step_and_goes_through_a_locked_portal():
    locked = talk(choice("go", {"op": "travel"}, when={"var": "flag", "equals": True}))
    people = {"a": errand((0, 0), (2, 0), scene="room1", facing=270, do="work")}
    game = town("a..A @2", "1.. B", people=people, interactions={"A": locked}).do(Advance(5000))

    assert game.reported("person.arrived") == [
        (1120 + 4 * 160, {"entityId": "a", "sceneId": "room1"})
    ]
    actor = game.actor("a")
    assert (actor.tile, actor.facing, actor.pose) == ((2, 0), 270, "work")


def test_someone_comes_back_where_they_went_away():
    day = routine(stop("12:00", 1, 0), stop("18:01", 4, 0, do="away"), stop("18:05", 2, 0))
    game = town("@a...", people={"a": day})

    assert game.do(Advance(4999)).draw() == "@...."
    assert game.do(Advance(1)).draw() == "@...a"
    assert game.do(Advance(1000)).draw() == "@.a.."


def test_a_walker_stops_to_talk_and_goes_on_afterwards():
    game = town("a.... #@", people={"a": errand((0, 0), (4, 0))}).do(Advance(1300)).say("a")

    assert (game.do(Advance(9000)).draw(), game.actor("a").facing) == (".a... #@", 90)
    assert game.do(CloseDialogue(), Advance(480)).draw() == "....a #@"


def test_the_host_is_free_to_go_as_soon_as_the_player_sleeps():
    bed = talk(choice("sleep", {"op": "sleep", "seconds": 600}))
    game = town("@a...", people={"a": errand((1, 0), (4, 0))}, interactions={"a": bed})

    assert game.say("a").do(Advance(2000), Choose("sleep")).draw() == "@...a"


def test_two_pass_each_other_and_the_player_in_a_corridor():
    game = town("a..@...b", people={"a": errand((0, 0), (7, 0)), "b": errand((7, 0), (0, 0))})

    assert game.do(Advance(6000)).draw() == "b..@...a"


def test_a_crowd_with_one_goal_stands_round_it_and_keeps_the_doorway_clear():
    starts = {"a": (0, 0), "b": (1, 0), "c": (0, 1), "d": (1, 1), "e": (1, 2)}
    people = {id_: errand(start, (3, 1)) for id_, start in starts.items()}
    game = town("ab#... cd.... @e#...", people=people).do(Advance(9000))

    tiles = {game.actor(id_).tile for id_ in people}
    assert len(tiles) == 5 and (3, 1) in tiles and min(x for x, _ in tiles) == 3


def test_someone_whose_place_the_player_has_taken_stands_beside_it():
    game = town("@...a .....", people={"a": errand((4, 0), (1, 0))}).walk("R").do(Advance(4000))

    assert (game.draw(), shared_tiles(game)) == (".@a.. .....", [])


def test_a_blocked_route_gives_way_to_the_next_stop():
    call = talk(choice("call", route("a", [0, 0])))
    game = town("@a...", people={"a": errand((1, 0), (4, 0))}, interactions={"a": call})

    assert game.say("a", "call").do(Advance(2000)).draw() == "@...a"


def test_someone_sent_to_where_a_thing_lay_finds_the_way_from_there():
    talks = {
        "a": talk(choice("call", route("a", [1, 1], [1, 0]))),
        "$": talk(choice("take", coins("pickup_item", 1))),
    }
    game = town("@$.. a...", people={"a": errand((0, 1), (3, 1))}, interactions=talks)

    assert game.say("$", "take").say("a", "call").do(Advance(3000)).actor("a").tile == (3, 1)


def test_setting_the_time_sends_people_to_the_stop_that_holds_then():
    day = routine(stop("12:00", 1, 0), stop("19:00", 2, 0), stop("20:00", 4, 0))
    game = town("@a...", people={"a": day}).do(SetTime("20:30"), Advance(480))

    assert (game.draw(), plan(game, "a").stop) == ("@...a", 2)


def test_an_alarm_rings_again_when_a_change_of_speed_sets_exact_time_back():
    day = routine(stop("12:00", 1, 0), stop("18:00:01", 4, 0))
    game = town("@a...", people={"a": day}, clock=tick_clock(60, 3600)).say("a")
    game.do(Advance(17), SetClockSpeed(1), CloseDialogue())

    assert game.do(Advance(1000)).draw() == "@...a"


def test_a_refusal_names_the_same_one_of_two_on_a_tile_with_or_without_the_index():
    people = {"a": errand((0, 0), (4, 2)), "b": routine(stop("12:00", 1, 1))}
    game = town("a.### @b#.. #....", people=people)
    while not ((motion := game.actor("a").motion) and motion.tile == (1, 1)):
        game.do(Advance(160))

    for world in (game.world, World(dict(game.world))):
        assert reduce(game.content, world, RIGHT).refusal.message == "a is in the way."
