"""Felling, digging, gathering, crafting and building, and that it all lasts."""

import json
from collections import Counter
from itertools import islice

import pytest

import everwhen
from domain.commands import Advance, Drop, Give, PickUp, Teleport, Walk
from domain.land.cells import LABOUR
from domain.land.commands import Build, Craft, Touch, Work
from domain.land.labour import BLOW_MS
from domain.land.terrain import Terrain
from domain.legal import legal_commands
from domain.things.holdings import count_of
from domain.update import update
from replay.bot import Bot
from tests.support.lands import LAND, glade, land_file, wild_content, wild_files
from tests.support.packs import load_files, problems_in, put
from tests.support.play import Play


def outside(*things, **keys):
    return glade(*things, **keys).do(Teleport("room0", 7, 2))


def ground(game):
    return Terrain(game.content, game.world, game.content.scenes["room0"])


def held(game, *items):
    return [count_of(game.world, item) for item in items]


def test_a_tree_takes_its_life_in_blows_and_leaves_a_stump():
    game = outside(("pine", 8, 2)).do(Work(8, 2), Advance(12 * BLOW_MS - 1))
    assert (ground(game).thing((8, 2)).id, ground(game).plot((8, 2)).wear) == ("pine", (0, 11))

    game.do(Advance(1))

    assert ground(game).thing((8, 2)).id == "stump"
    assert (held(game, "log", "stick"), LABOUR in game.world) == ([3, 2], False)


def test_the_best_tool_is_used_and_some_work_needs_one():
    game = outside(("pine", 8, 2), ("boulder", 7, 3)).do(Give("stone-axe"), Give("iron-axe"))

    assert game.do(Work(8, 2), Advance(2 * BLOW_MS)).reported("thing.cleared")
    assert game.refusal(Work(7, 3)) == "needs_tool"


def test_walking_off_ends_the_work_and_the_wear_stays():
    game = outside(("pine", 8, 2)).do(Work(8, 2), Advance(3 * BLOW_MS), Walk(180), Advance(9000))

    assert ground(game).plot((8, 2)).wear == (0, 3)


def test_digging_goes_from_grass_to_earth_to_a_pit():
    game, found = outside(), []
    for _ in range(2):
        found.append(ground(game.do(Work(8, 2), Advance(9000))).tile_kind((8, 2)).id)

    assert (found, held(game, "soil", "stone")) == (["soil", "pit"], [2, 1])
    assert game.refusal(Work(8, 2)) == "unworkable"


@pytest.mark.parametrize(
    ("block", "item", "most"),
    [
        ("soil-block", "soil", 2),
        ("wood-block", "planks", 4),
        ("stone-block", "masonry", 8),
        ("campfire", "campfire", 1),
    ],
)
def test_each_material_stands_only_so_high(block, item, most):
    game = outside().do(Give(item, 9), *[Build(block, 8, 2)] * most)

    assert game.refusal(Build(block, 8, 2)) == "unstable"
    assert (len(ground(game).stack((8, 2))), held(game, item)) == (most, [9 - most])


def test_the_weakest_block_limits_a_stack_and_each_keeps_its_own_integrity():
    game = outside().do(Give("soil"), Give("masonry", 2), Build("soil-block", 8, 2))
    game.do(Work(8, 2), Advance(2 * BLOW_MS), Build("stone-block", 8, 2))
    assert game.refusal(Build("stone-block", 8, 2)) == "unstable"

    game.do(Work(8, 2), Advance(16 * BLOW_MS))

    assert (ground(game).plot((8, 2)).wear, held(game, "masonry")) == ((0, 2), [2])


def test_what_cannot_be_built_or_worked_says_why():
    game = glade(("pine", 6, 1)).do(Teleport("room0", 5, 2), Give("soil"))
    refused = {
        Build("soil-block", 4, 2): "in_town",
        Work(4, 2): "in_town",
        Work(8, 2): "out_of_reach",
        Build("soil-block", 6, 1): "not_clear",
        Build("soil-block", 5, 2): "underfoot",
        Build("pine", 6, 2): "unknown_block",
        Build("wood-block", 6, 2): "too_few_items",
        Touch(6, 1): "nothing_there",
        Craft("cake"): "unknown_recipe",
        Craft("planks"): "too_few_items",
    }

    assert {command: game.refusal(command) for command in refused} == refused


def test_cooking_needs_a_fire_whose_warmth_falls_with_distance():
    game = outside().do(Give("herb", 4), Give("stick", 4), Give("stone", 2))
    assert game.refusal(Craft("tisane")) == "needs_fire"

    game.do(Craft("campfire"), Build("campfire", 8, 2), Craft("tisane", 2))

    assert held(game, "tisane", "herb", "stick") == [2, 0, 0]
    assert [ground(game).warmth((8 + away, 2)) for away in (0, 3, 6)] == [500, 250, 0]


def test_what_is_dropped_lies_in_its_chunk_and_is_reached_across_a_border():
    game = glade().do(Teleport("room0", 31, 2), Give("log"), Drop("bag", 0))
    assert game.world["litter/0,0"].piles == ((31, 2, "log", 1),)

    game.do(Teleport("room0", 32, 2), PickUp())

    assert (held(game, "log"), game.world.get("litter/0,0")) == ([1], None)


def test_a_shrine_gives_once():
    game = outside(("shrine", 8, 2))
    assert Touch(8, 2) in legal_commands(game.content, game.world)

    assert len(game.do(Touch(8, 2)).reported("life.earned")) == 1
    assert game.refusal(Touch(8, 2)) == "nothing_there"


def test_an_edit_outlasts_a_restart_and_is_undone_in_the_past(tmp_path):
    site = {"things": [{"thing": "aspen", "at": [5, 2]}]}
    for name, value in wild_files(site=site).items():
        (path := tmp_path / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(value if isinstance(value, bytes) else json.dumps(value).encode())
    with everwhen.new(tmp_path / "save", pack=tmp_path / "pack") as game:
        for command in (Teleport("room0", 4, 2), Work(5, 2), Advance(9000)):
            assert game.execute(command).ok

    with everwhen.open(tmp_path / "save", readonly=True) as game:
        scene = game.content.scenes["room0"]
        stood = [Terrain(game.content, game.at(n).cells, scene).thing((5, 2)).id for n in (3, 2)]
        assert (stood, game.verify().ok) == (["stump", "aspen"], True)


def test_a_reload_regenerates_the_land_and_keeps_the_player_and_their_work():
    game = outside().do(Give("soil"), Build("soil-block", 8, 2))
    forest = wild_content("forest")

    world = update(game.content, forest, game.world).world

    terrain = Terrain(forest, world, forest.scenes["room0"])
    assert world["chunk/0,0"] == Play(forest).world["chunk/0,0"]
    assert (terrain.thing((8, 2)).id, world["actor/player"].tile) == ("soil-block", (7, 2))
    land = land_file()
    land["things"] = [thing for thing in land["things"] if thing["id"] != "soil-block"]
    refusal = update(game.content, load_files(wild_files(land=land)), game.world).refusal
    assert "'soil-block', which the player has built" in refusal.message


def test_a_reload_may_not_make_a_stack_unstable():
    game = outside().do(Give("soil", 2), Build("soil-block", 8, 2), Build("soil-block", 8, 2))
    land = land_file()
    next(x for x in land["things"] if x["id"] == "soil-block")["block"]["stableHeight"] = 1

    refusal = update(game.content, load_files(wild_files(land=land)), game.world).refusal

    assert "'soil-block', which the player has stacked 2 high" in refusal.message


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["things", 1, "colision"], {}, 'unknown key (did you mean "collision"?)'),
        (["things", 1, "life", "leaves"], "stmp", 'there is no thing "stmp"'),
        (["things", 1, "life", "tool"], "saw", 'there is no kind of tool "saw"'),
        (["tiles", 0, "life", "leaves"], "deep", "it must be walkable"),
        (["templates", 1, "grounds", "peak"], "ice", 'there is no tile "ice"'),
        (["templates", 0, "growth", 0, "thing"], "palm", 'there is no thing "palm"'),
    ],
)
def test_a_fault_in_the_land_is_named_with_its_file_and_line(path, value, cause):
    land = land_file()
    put(land, path, value)
    text = json.dumps(land, indent=1)

    (problem,) = problems_in(wild_files() | {LAND: text.encode()})

    assert (problem.file, cause in problem.cause) == (LAND, True)
    assert f'"{path[-1]}": {json.dumps(value)}' in text.splitlines()[problem.line - 1]


def test_an_unknown_template_is_no_silent_default():
    (problem,) = problems_in(wild_files(site={"template": "forrest"}))

    assert str(problem) == (
        'scenes/room0.json: land.template: there is no template "forrest" (did you mean "forest"?)'
    )


def test_the_bot_goes_out_lives_off_the_land_and_comes_home():
    game, was_out, homecomings = Play(wild_content()), False, 0
    for command in islice(Bot(lambda: (game.content, game.world), 1).commands(), 2500):
        game.send(command)
        is_out = not game.content.scenes["room0"].map.holds(game.player.tile)
        was_out, homecomings = is_out, homecomings + (was_out and not is_out)

    facts = Counter(fact.event for fact in game.facts)
    assert homecomings > 2
    assert facts["chunk.visited"] > 9
    for event in ("thing.cleared", "ground.dug", "block.placed", "item.crafted", "jump.landed"):
        assert facts[event], event
