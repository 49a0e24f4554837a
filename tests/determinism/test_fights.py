"""A fight is the same however time is sliced, can be scrubbed, and survives an edit of its pack."""

import json
from collections import Counter
from itertools import islice

import pytest

from content.pack import load_sources
from domain import invariants
from domain.combat.commands import Attack, Spawn
from domain.combat.roster import monsters_near
from domain.commands import Advance, Give
from domain.update import update
from everwhen import Game
from render.projection import project
from replay.bot import fighting
from replay.bot.mind import Mind
from tests.support.fights import TABLES, Fight, arena, fight_files
from tests.support.packs import drawn_files, load_files
from tests.support.play import Play

OPENING = (
    Spawn("wolf", 3, None, 29, 20),
    Spawn("toad", 1, None, 12, 22),
    Spawn("king", 1, None, 20, 28),
)


@pytest.fixture(scope="module")
def battle():
    """The commands of a bot's fight, and how it came out."""
    game, commands = arena(), [*OPENING, Give("strong-bow"), Give("arrow", 3), Advance(200)]
    game.do(*commands)
    me = Mind(lambda: (game.content, game.world), 1)
    for plan in (fighting.do_battle, *[fighting.hunt] * 3):
        for command in islice(plan(me), 400):
            game.send(command)
            commands.append(command)
    return commands, game


def test_the_bot_wins_with_every_kind_of_move_and_loots(battle):
    commands, game = battle
    kinds = Counter(command.type for command in commands)
    assert {"attack", "dodge", "guard", "useSkill", "use", "walk", "pickUp"} <= kinds.keys()
    assert monsters_near(game.world) == ()
    assert len(commands) - kinds["advance"] < 6 * game.now / 1000


@pytest.mark.parametrize("slice_ms", [17, 100])
def test_slicing_time_changes_nothing(battle, slice_ms):
    commands, whole = battle
    game = Fight(whole.content)
    for command in commands:
        if isinstance(command, Advance):
            for start in range(0, command.ms, slice_ms):
                game.world.derived = None
                Play.send(game, Advance(min(slice_ms, command.ms - start)))
        else:
            game.send(command)
    assert (dict(game.world), game.facts) == (dict(whole.world), whole.facts)


def test_a_fight_looks_the_same_from_either_direction_and_shows_its_blows(battle, tmp_path):
    raw = {
        k: v if isinstance(v, bytes) else json.dumps(v).encode() for k, v in fight_files().items()
    }
    with Game.create(tmp_path / "fight", load_sources("fight", raw), 1) as game:
        for command in battle[0][:90]:
            game.execute(command)

        def look(ms):
            moment = game.at_time(ms)
            return project(moment.content, moment.cells).fight

        times = range(0, game.at().time_ms, 90)
        forwards = [*map(look, times)]
        game.forget()
        assert forwards == [*map(look, reversed(times))][::-1]
    monsters = [one for fight in forwards for one in fight.fighters]
    assert any(windup.hostile for fight in forwards for windup in fight.windups)
    assert any(hit.amount and not hit.on_player for fight in forwards for hit in fight.hits)
    assert any(one.figure.flash for one in monsters)
    assert {"chase", "attack"} <= {one.mind.state for one in monsters if one.mind}


def _without(name, column, value):
    return {name: [row for row in TABLES[name] if row[column] != value]}


@pytest.mark.parametrize(
    ("files", "left"),
    [
        (
            lambda: fight_files(
                tables={"actions": [r | {"startup": 3} for r in TABLES["actions"]]}
            ),
            5,
        ),
        (
            lambda: fight_files(
                tables=_without("fighters", "id", "toad") | _without("weapons", "id", "gullet")
            ),
            4,
        ),
        (lambda: fight_files(" ".join(["." * 23] * 20 + ["." * 20 + "@.."] + ["." * 23] * 9)), 2),
        (lambda: drawn_files("@.... ..... ..... ..... .....", manifest={"movement": "free"}), 0),
    ],
)
def test_a_fight_goes_on_through_an_edit_of_its_pack(files, left):
    game = arena().do(*OPENING, Advance(700), Attack())
    new = load_files(files())
    game.content, game.world = new, update(game.content, new, game.world).world
    assert list(invariants.in_world(new, game.world, list(game.world))) == []
    assert len(monsters_near(game.wait(3000).world)) == left
