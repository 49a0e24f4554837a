"""The bot really plays, in any pack, and the same way each time."""

import json
from collections import Counter
from itertools import islice
from statistics import median
from typing import get_args

import pytest

from content.sources import read_pack
from domain.body.commands import Rest
from domain.combat.commands import FightCommand
from domain.commands import (
    MAX_ADVANCE_MS,
    Advance,
    CloseDialogue,
    Command,
    ConsoleCommand,
    Drop,
    Interact,
    Jump,
    PlayCutscene,
    SetTime,
    Skip,
    Steer,
    Teleport,
    Walk,
)
from domain.land.commands import LandCommand
from domain.people.commands import PartCommand
from replay.bot import Bot
from tests.determinism.faults import MARKET_TOWN
from tests.support.packs import (
    PROVING_GROUND,
    TRAVEL,
    choice,
    coins,
    load_files,
    on,
    pay,
    set_var,
    talk,
    task,
    tick_clock,
    var_is,
)
from tests.support.play import Play, play


@pytest.fixture
def no_pastimes(monkeypatch):
    """So that nothing is done by luck."""
    monkeypatch.setattr("replay.bot.pastime", lambda _: ())


def let_play(game, events, seed=0):
    """Each command with its outcome."""
    bot = Bot(lambda: (game.content, game.world), seed)
    return [(command, game.send(command)) for command in islice(bot.commands(), events)]


def finished(game):
    return {fields["taskId"] for _, fields in game.reported("task.completed")}


def finishes(game, task_id, events, seed=0):
    for command in islice(Bot(lambda: (game.content, game.world), seed).commands(), events):
        if any(
            fact.event == "task.completed" and fact.get("taskId") == task_id
            for fact in game.send(command).facts
        ):
            return True
    return False


def town(*conditions, **step_keys):
    """Market Town after its opening, with one task, `job`, in place of its own."""
    files = dict(read_pack(MARKET_TOWN).sources)
    story = json.loads(files["stories/town.json"])
    story["tasks"] = [task("job", *conditions)]
    story["tasks"][0]["steps"][0] |= step_keys
    story["clues"] = [{"id": "hint", "slot": 1, "text": "Hint.", "source": "Ida"}]
    story["interactions"]["ida"]["choices"][1:] = [
        choice("gossip", {"op": "grant_clue", "clue": "hint"}, topic="town"),
        choice("rain", {"op": "play_cutscene", "cutscene": "storm"}, when={"item": "hat"}),
        choice("gift", {"op": "give_item", "item": "cloak", "quantity": 1}, when=FAMOUS_AT_NOON),
    ]
    return Play(load_files(files | {"stories/town.json": story})).do(Skip(), CloseDialogue())


FAMOUS_AT_NOON = {"all": [{"from": "12:00", "until": "14:00"}, {"var": "renown", "atLeast": 2}]}


@pytest.fixture(params=["proving-ground", "market-town", "the-borrowed-hour", "remaining-time"])
def content(request):
    if request.param == "remaining-time":
        return read_pack(request.getfixturevalue("real_pack")).content
    folder = PROVING_GROUND.with_name(request.param)
    return read_pack(folder if folder.is_dir() else request.param).content


@pytest.mark.parametrize("seed", range(3))
def test_it_finishes_every_task_of_the_living_at_a_persons_pace(content, seed):
    game = Play(content)
    last_rites = {getattr(reward, "var", None) for reward in content.clock.on_life_out}
    shipped = "stopped-clock" in content.tasks

    turns = let_play(game, 4000 if shipped else 3000, seed)

    if shipped:
        # The shipped game takes more events than this. tests/packs plays it to its ends.
        assert finished(game) > {"stopped-clock"}
    else:
        tasks = content.tasks.values()
        living = (t for t in tasks if not (t.trigger and t.trigger.var in last_rites))
        assert finished(game) == {task.id for task in living}
    assert not game.reported("life.ran_out")
    assert 80 <= median(command.ms for command, _ in turns if command.type == "advance") <= 500
    assert game.now > len(turns) * 50
    assert sum(bool(outcome.refusal) for _, outcome in turns) < len(turns) * 0.1


def test_it_finishes_a_task_that_death_starts():
    game = Play(read_pack(PROVING_GROUND).content).do(Advance(MAX_ADVANCE_MS))

    assert finishes(game, "overtime", 300)


def test_it_uses_every_system_and_no_console_command():
    games = [Play(read_pack(pack).content) for pack in (PROVING_GROUND, *[MARKET_TOWN] * 2)]

    turns = [turn for seed, game in enumerate(games) for turn in let_play(game, 3000, seed)]

    accepted = {type(command) for command, outcome in turns if not outcome.refusal}
    facts = Counter(fact.event for game in games for fact in game.facts)
    # The land, the body and fights have bot tests of their own, in packs that have them.
    others = ConsoleCommand | PartCommand | LandCommand | FightCommand | Walk | Jump | Rest
    assert accepted == set(get_args(Command)) - set(get_args(others))
    assert facts.keys() >= {*STEPS, "route.finished", "item.dropped", "task.started"}
    assert facts["practice.completed"] > 2 * facts["practice.failed"]


def test_its_commands_depend_on_its_seed_alone(content):
    def commands(seed):
        return [command for command, _ in let_play(Play(content), 300, seed)]

    assert commands(1) == commands(1) != commands(2)


STEPS = {
    "movement.completed": {"direction": "up"},
    "interaction.started": {"entityId": "porter"},
    "choice.confirmed": {"entityId": "ida", "choiceId": "gift"},
    "scene.entered": {"sceneId": "street"},
    "item.gained": {"itemId": "satchel"},
    "item.bought": {"itemId": "hat"},
    "item.sold": {"itemId": "token"},
    "item.used": {"itemId": "apple"},
    "item.equipped": {"itemId": "boots"},
    "item.stored": {"itemId": "hat"},
    "clue.granted": {"clueId": "hint"},
    "table.cleared": {"entityId": "table-2"},
    "performance.heard": {"pieceId": "air"},
    "practice.completed": {"lessonId": "trills"},
    "practice.failed": {"lessonId": "scales"},
    "cutscene.finished": {"cutsceneId": "storm"},
    "sleep.finished": {},
    "wait.finished": {},
}


@pytest.mark.parametrize("event", STEPS)
def test_it_works_out_each_kind_of_step_when_the_town_is_asleep(event, no_pastimes):
    count = 1 if event == "clue.granted" else 3
    game = town(on(event, count, where=STEPS[event])).do(SetTime("2:00"), Advance(5000))

    assert finishes(game, "job", 600)


@pytest.mark.parametrize(
    ("item", "quantity"), [("apple", 30), ("satchel", 1), ("cloak", 2), ("boots", 1), ("token", 5)]
)
def test_it_gets_what_a_step_takes(item, quantity, no_pastimes):
    game = town(on("wait.finished"), takes=[{"item": item, "quantity": quantity}])

    assert finishes(game, "job", 400)


def test_it_goes_back_for_what_was_dropped(no_pastimes):
    game = town(on("wait.finished"), takes=[{"item": "boots"}])
    game.do(Drop("worn", 3), Teleport("tavern", 5, 1))

    assert finishes(game, "job", 40)


def test_it_collects_values_that_no_list_names(no_pastimes):
    assert finishes(town(on("performance.heard", 2, collect="pieceId")), "job", 60)


def test_it_finds_the_key_to_a_door_and_the_price_of_the_key(no_pastimes):
    game = play(
        "a.@.b A....",
        "1..",
        interactions={
            "a": talk(choice("beg", coins("give_item", 1))),
            "b": talk(choice("bribe", coins("take_item", 2), set_var("flag"))),
            "A": talk(choice("go", TRAVEL, when=var_is("flag"))),
        },
        tasks=[task("in", on("scene.entered"))],
    )

    assert finishes(game, "in", 60)


def test_it_works_for_its_life():
    wage = choice("work", {"op": "earn_time", "seconds": 600})
    clock = tick_clock(1, 60, initialBalanceSeconds=6000, onLifeOut=[set_var("flag")])
    game = play("a.@2A", "B1....b.c", interactions={"a": talk(wage)}, clock=clock)

    let_play(game, 2000)

    assert game.now > 300_000
    assert not game.var("flag")


MEET_A = [task("meet", on("interaction.started", where={"entityId": "a"}))]
ODD_PACKS = {
    "one tile": lambda: play("@"),
    "nobody and no portals": lambda: play("..... ..@.. ....."),
    "walled in": lambda: play("@#a", tasks=MEET_A),
    "a quest in a room with no door": lambda: play("@..", "1.a", tasks=MEET_A),
    "a door out of reach": lambda: play("@#A", "1.a", tasks=MEET_A),
    "a ring of portals": lambda: play("@A.B2", "1", tasks=[task("go", on("scene.entered", 999))]),
    "a key behind its own door": lambda: play(
        "@.A",
        "1.a",
        interactions={
            "a": talk(choice("open", set_var("flag"))),
            "A": talk(choice("go", TRAVEL, when=var_is("flag"))),
        },
        tasks=MEET_A,
    ),
    "out of life": lambda: play(
        "@.a",
        clock=tick_clock(1, 600, initialBalanceSeconds=0),
        interactions={"a": talk(choice("buy", pay(60)))},
    ),
}


@pytest.mark.parametrize("name", ODD_PACKS)
def test_it_keeps_time_moving_in_an_odd_pack(name):
    game = ODD_PACKS[name]()

    turns = let_play(game, 400)

    for start in range(0, 400, 20):
        assert Counter(command.type for command, _ in turns[start : start + 20])["advance"] >= 3


def test_it_walks_the_way_that_a_task_asks_for():
    game = play(
        "...@...", tasks=[task("left", on("movement.completed", 3, where={"direction": "left"}))]
    )

    let_play(game, 40)

    assert finished(game) == {"left"}


def test_it_carries_on_when_others_meddle():
    game = Play(read_pack(MARKET_TOWN).content)
    start = Teleport(game.player.scene, *game.player.tile)
    meddling = [CloseDialogue(), Steer(1, 0), Advance(70_000), Interact("ida"), start]
    meddling += [PlayCutscene("arrival"), SetTime("3:00")]

    for count, command in enumerate(
        islice(Bot(lambda: (game.content, game.world), 0).commands(), 3000)
    ):
        game.send(command)
        if count % 23 == 0:
            game.send(meddling[count % len(meddling)])

    assert finished(game) == set(game.content.tasks)
