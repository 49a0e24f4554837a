import pytest

from domain.commands import Advance, Cancel, Interact, Move, Steer, Teleport
from tests.support.packs import (
    TRAVEL,
    choice,
    coins,
    drawn_files,
    load_files,
    pay,
    set_var,
    talk,
    var_is,
)
from tests.support.play import DOWN, LEFT, RIGHT, STEP_MS, UP, Play, play

LOCKED = talk(choice("go", TRAVEL, when=var_is("flag")), text="It is locked.")
KEYHOLDER = talk(choice("unlock", set_var("flag")))


def test_a_game_starts_on_the_anchor_with_everyone_facing_down():
    game = play(".@a")

    assert (game.draw(), game.player.facing, game.actor("a").facing) == (".@a", 90, 90)
    assert (game.now, game.dialogue.revision, game.clock) == (0, 0, (64_800, 25_200))


@pytest.mark.parametrize(
    ("move", "facing", "direction", "drawing"),
    [
        (RIGHT, 0, "right", "... ..@ ..."),
        (DOWN, 90, "down", "... ... .@."),
        (LEFT, 180, "left", "... @.. ..."),
        (UP, 270, "up", ".@. ... ..."),
    ],
)
def test_a_step_turns_moves_and_reports_its_direction(move, facing, direction, drawing):
    game = play("... .@. ...").do(move, Advance(1000))

    assert (game.draw(), game.player.facing) == (drawing, facing)
    assert game.reported("movement.completed") == [(160, {"direction": direction})]


@pytest.mark.parametrize(
    ("manifest", "sprint", "ms"),
    [({}, None, 160), ({}, True, 80), ({"stepMs": 1000}, False, 1000), ({"stepMs": 3}, True, 1)],
)
def test_a_step_lands_after_step_ms_or_half_that_in_a_sprint(manifest, sprint, ms):
    game = play("@.", manifest=manifest).do(Move(1, 0, sprint), Advance(5000))

    assert [time for time, _ in game.reported("movement.completed")] == [ms]


def test_the_player_stays_on_the_old_tile_until_the_step_lands():
    game = play("@.").do(RIGHT, Advance(STEP_MS - 1))

    assert game.draw() == "@*"
    assert game.do(Advance(1)).draw() == ".@"


@pytest.mark.parametrize(
    ("room", "code"), [("#@", "blocked"), ("@", "blocked"), ("a@", "occupied")]
)
def test_a_wall_the_map_edge_or_an_entity_refuses_a_step_but_turns_the_player(room, code):
    game = play(room)

    assert (game.refusal(LEFT), game.player.facing) == (code, 180)


def test_a_map_without_collision_blocks_only_its_outer_ring():
    files = drawn_files("..... .@...")
    del files["scenes/room0.json"]["map"]["collision"]
    game = Play(load_files(files))

    assert [game.refusal(LEFT), game.refusal(UP)] == ["blocked"] * 2
    assert game.walk("RRDD").player.tile == (3, 3)
    assert [game.refusal(RIGHT), game.refusal(DOWN)] == ["blocked"] * 2


@pytest.mark.parametrize(("room", "move"), [("@.", RIGHT), (".@", LEFT), ("@A1", RIGHT)])
def test_a_blocked_edge_is_shut_both_ways_and_to_portals(room, move):
    assert play(room, edges=[[0, 0, 1, 0]]).refusal(move) == "blocked"


def test_a_move_in_mid_step_is_refused_without_a_turn():
    game = play(".@.").do(RIGHT)

    assert (game.refusal(LEFT), game.player.facing) == ("mid_step", 0)


def test_a_move_in_dialogue_is_refused_without_a_turn():
    game = play(".@a").say("a")

    assert (game.refusal(LEFT), game.player.facing) == ("in_dialogue", 0)


def test_cancel_leaves_the_player_on_the_old_tile():
    game = play("@.").do(RIGHT, Advance(100), Cancel(), Advance(1000))

    assert (game.draw(), game.facts) == ("@.", [])


def test_cancel_with_no_step_is_accepted_and_changes_nothing():
    outcome = play("@.").send(Cancel())

    assert (outcome.refusal, outcome.changes) == (None, {})


def test_a_portal_takes_no_time_and_is_neither_a_step_nor_a_choice():
    game = play("@A", ".1").do(RIGHT)

    assert (game.player.scene, game.draw(), game.player.facing) == ("room1", ".@", 0)
    assert (game.now, game.dialogue.revision) == (0, 1)
    assert [(fact.event, fact.fields) for fact in game.facts] == [
        ("scene.entered", (("sceneId", "room1"),))
    ]


def test_every_tile_of_a_portal_leads_through_it():
    assert play(".A @A", "1").do(RIGHT).player.scene == "room1"


def test_a_locked_portal_refuses_with_its_own_text_and_turns_the_player():
    game = play("@A", "1", interactions={"A": LOCKED})
    refusal = game.send(RIGHT).refusal

    assert (refusal.code, refusal.message, game.player.facing) == ("locked", "It is locked.", 0)


def test_a_portal_opens_once_its_condition_holds():
    game = play("a@A", "1", interactions={"A": LOCKED, "a": KEYHOLDER})

    assert game.say("a", "unlock").do(RIGHT).player.scene == "room1"


def test_a_portal_runs_its_other_effects():
    game = play("@A", "1", interactions={"A": talk(choice("go", TRAVEL, pay(200)))})

    assert game.do(RIGHT).clock == (64_800, 25_000)


def test_a_refused_effect_undoes_the_travel_before_it():
    toll = talk(choice("go", TRAVEL, coins("take_item", 1)))

    assert play("@A", "1", interactions={"A": toll}).refusal(RIGHT) == "too_few_items"


def test_steering_walks_until_the_way_is_blocked():
    game = play("@...#.").do(Steer(1, 0), Advance(604_800_000))

    assert game.draw() == "...@#."
    assert [time for time, _ in game.reported("movement.completed")] == [160, 320, 480]


def test_steering_can_sprint():
    assert play("@....").do(Steer(1, 0, True), Advance(160)).draw() == "..@*."


def test_letting_go_finishes_the_step_under_way():
    assert play("@...").do(Steer(1, 0), Advance(10), Steer(0, 0), Advance(999)).draw() == ".@.."


def test_a_new_direction_applies_from_the_next_step():
    game = play("@.. ...").do(Steer(1, 0), Advance(10), Steer(0, 1), Advance(999))

    assert game.draw() == "... .@."


def test_steering_at_a_wall_turns_the_player():
    assert play("#@").do(Steer(-1, 0)).player.facing == 180


def test_cancel_lets_go_of_the_direction():
    assert play("@...").do(Steer(1, 0), Cancel(), Advance(999)).draw() == "@..."


def test_steering_ends_at_a_portal_so_a_ring_cannot_spin():
    game = play("@1A").do(Steer(1, 0), Advance(604_800_000))

    assert (game.draw(), len(game.reported("scene.entered"))) == (".@A", 1)


def test_steering_into_a_locked_portal_reports_it_once():
    game = play("@.A", "1", interactions={"A": LOCKED}).do(Steer(1, 0), Advance(999), Steer(0, 0))

    assert game.reported("portal.refused") == [(160, {"entityId": "A", "message": "It is locked."})]


def test_steering_into_a_portal_keeps_nothing_of_its_refused_effects():
    toll = talk(choice("go", set_var("flag"), TRAVEL, coins("take_item", 1)))
    game = play("@A", "1", interactions={"A": toll}).do(Steer(1, 0))

    assert (game.draw(), game.var("flag")) == ("@A", False)
    assert [fact.event for fact in game.facts] == ["portal.refused"]


def test_talking_lets_go_of_the_direction_and_forbids_a_new_one():
    game = play("@a").do(Steer(1, 0), Interact("a"))

    assert "steering" not in game.world
    assert game.refusal(Steer(1, 0)) == "in_dialogue"


def test_teleport_ends_the_step_and_is_no_entrance():
    game = play("@.", "..").do(Steer(1, 0), Teleport("room1", 0, 0), Advance(999))

    assert (game.player.scene, game.draw(), game.facts) == ("room1", "@.", [])


def test_teleport_closes_the_dialogue_at_the_same_revision():
    game = play("@a.").say("a").do(Teleport("room0", 2, 0))

    assert (game.dialogue.entity, game.dialogue.revision) == (None, 1)


@pytest.mark.parametrize(
    ("scene", "x", "code"),
    [
        ("nowhere", 0, "unknown_scene"),
        ("room0", -1, "blocked"),
        ("room0", 1, "blocked"),
        ("room0", 2, "occupied"),
        ("room0", 4, "occupied"),
    ],
)
def test_teleport_goes_only_to_free_floor(scene, x, code):
    assert play("@#aAA1").refusal(Teleport(scene, x, 0)) == code
