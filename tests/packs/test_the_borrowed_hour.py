"""The default game: its quests, and the life of its town."""

import json
import subprocess
import sys
from random import Random

import pytest

from domain import commands as do
from domain.legal import legal_commands
from domain.people.cells import plan_key
from domain.story.conditions import current_step
from domain.things.holdings import count_of
from tests.packs.player import CONTENT, HOUR, HOUR_MS, Player

OUT_OF_TOWN = "waiting", "registry", "case"
HIRING = {"supper": ("hester", "ask_job", "hired"), "bell": ("linnet", "ask_pupil", "pupil")}


def finish_everything(player):
    player.follow("stopped-clock")
    for task_id, (employer, choice, var) in HIRING.items():
        if not player.var(var):
            player.visit(employer, choice)
        player.follow(task_id)


def test_the_pack_has_no_fault_and_no_warning():
    command = [sys.executable, "-m", "everwhen", "check", "the-borrowed-hour", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, timeout=60).stdout)
    assert (report["ok"], report["problems"], report["warnings"]) == (True, [], [])


def test_the_three_quests_fit_in_the_first_evening_and_earn_the_freedom_of_the_town():
    player = Player()
    assert not player.walk_to("tower.hour")

    finish_everything(player)
    player.visit("prewitt", "accept")

    assert player.clock[0] < 20 * HOUR
    assert not player.var("overdrawn")
    assert player.var("clock_running")
    assert player.inventory == {"tuned-flute": 1}
    assert count_of(player.world, "satchel") == count_of(player.world, "bard-hat") == 1
    assert player.actor("bram").scene == "tower"


def test_the_number_cannot_be_both_bought_and_used_on_one_branch():
    player = Player()
    player.follow("stopped-clock", until="box")

    player.visit("tithe", "buy_answer")

    assert player.line.startswith(", ".join(str(player.var(f"number_{n}")) for n in (1, 2, 3)))
    assert player.offered == ["ask_rates", "leave"]


def test_life_can_be_earned_back_from_any_depth_at_any_hour():
    player = Player().do(do.SetTime("3:00"), do.SetLife(-20 * HOUR), do.Advance(1))
    assert current_step(player.world, CONTENT.tasks["overdrawn"])

    player.earn(4 * HOUR)

    assert player.clock[0] < 30 * HOUR
    assert player.var("loans") > 4


def test_a_kindness_to_pip_is_repaid():
    player = Player()
    before = player.life
    player.visit("pip", "give_minutes").follow("five-minutes")
    assert player.life > before


def test_nothing_can_be_bought_and_eaten_at_a_profit():
    for offer in (offer for shop in CONTENT.shops.values() for offer in shop.offers):
        assert (CONTENT.items[offer.item].life_seconds or 0) < offer.buy_seconds


@pytest.mark.parametrize("seed", range(8))
def test_no_order_of_choices_makes_a_quest_unfinishable(seed):
    player, rng = Player(), Random(seed)
    player.follow("stopped-clock", until=CONTENT.tasks["stopped-clock"].steps[seed].id)
    talkers = [id_ for id_ in CONTENT.interactions if not CONTENT.entities[id_].portal]
    talkers = [id_ for id_ in talkers if id_ not in CONTENT.visitors]
    talkers = [id_ for id_ in talkers if CONTENT.home[id_].id not in OUT_OF_TOWN]
    player.do(do.SetTime(f"{seed * 3}:00"), do.Advance(30_000))
    for _ in range(25):
        entity_id = rng.choice(talkers)
        if player.actor(entity_id).scene and player.walk_to(entity_id):
            player.say(entity_id)
            while player.dialogue.entity:
                legal = legal_commands(CONTENT, player.world)
                # Only a rewind undoes that.
                legal = [one for one in legal if getattr(one, "choice", "") != "buy_answer"]
                kinds = (do.Choose, do.Buy, do.Sell, do.Drop, do.Use, do.CloseDialogue)
                player.do(rng.choice([one for one in legal if isinstance(one, kinds)]))

    finish_everything(player)

    assert player.var("goodwill") >= 3


def test_in_two_days_everyone_reaches_every_stop_and_every_guest_is_served():
    player, reached = Player(), set()
    seconds = sorted({stop.second for stops in CONTENT.routines.values() for stop in stops})
    moments = [day * 24 * HOUR + second for day in range(3) for second in seconds]
    start = CONTENT.clock.start_time_seconds
    for moment in (moment for moment in moments if start + 120 < moment <= start + 48 * HOUR):
        player.do(do.Advance((moment - start) * HOUR_MS // HOUR - 1 - player.now))
        for id_, stops in CONTENT.routines.items():
            plan, actor = player.world[plan_key(id_)], player.actor(id_)
            stop = stops[plan.stop]
            near = abs(actor.tile[0] - stop.tile[0]) + abs(actor.tile[1] - stop.tile[1]) <= 2
            if near and actor.scene == ("" if stop.do == "away" else stop.scene):
                reached.add((id_, stop.at))

    assert {(id_, s.at) for id_, stops in CONTENT.routines.items() for s in stops} <= reached
    assert {fields["entityId"] for _, fields in player.reported("guest.paid")} > {*CONTENT.visitors}
    assert all(fields["served"] for _, fields in player.reported("guest.left"))
    assert player.reported("guest.turned_away") == []
