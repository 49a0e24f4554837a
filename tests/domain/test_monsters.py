"""Senses, the brain, paths, separation, dens, and the cost of idle time."""

from heapq import heappop, heappush
from itertools import pairwise
from math import dist
from random import Random

import pytest

from domain.clock.agenda import is_still
from domain.combat.cells import DOCKET, FRAY, Gauge, Wounds, body_key, monster_kind, wounds_key
from domain.combat.commands import Attack, Spawn
from domain.combat.language import MAX_MONSTERS
from domain.combat.roster import monsters_near
from domain.commands import Advance, SetTime, Teleport, Walk
from domain.land.commands import SetTemplate
from domain.land.solidity import NO_WALK
from domain.land.terrain import Terrain
from domain.monsters.cells import STATES
from domain.monsters.dens import NEAREST, brood_of
from domain.reduce import first_world
from domain.space.cells import UNIT
from domain.space.field import Field
from domain.update import update
from tests.support.fights import TABLES, Fight, arena, fight_files
from tests.support.lands import CAMP, LAND, land_file, wild_files
from tests.support.packs import load_files

WALLED = " ".join(["." * 15] * 3 + ["......#........"] * 3 + ["....@.#........"] + ["." * 15] * 3)


def states_of(game, id_, ms):
    """Those that it goes through in so long."""
    seen = [game.brain(id_).state]
    for _ in range(ms // 200):
        if (state := game.wait(200).brain(id_).state) != seen[-1]:
            seen.append(state)
    return seen


def turned_away(game, x, y):
    wolf = game.put("wolf", x, y)
    game.edit(body_key(wolf), facing=0)
    return wolf


def test_a_monster_sees_within_its_range_and_its_field_of_view_and_not_through_walls():
    game = arena()
    near, far, away = game.put("wolf", 11, 20), game.put("wolf", 20, 9), turned_away(game, 24, 20)
    assert [game.wait(200).brain(x).state for x in (near, far, away)] == ["chase", "idle", "idle"]
    game = arena(WALLED)
    assert states_of(game, game.put("wolf", 8, 5), 1000) == ["sleep", "idle"]


@pytest.mark.parametrize(("x", "run", "heard"), [(24, None, 0), (24, True, 1), (27, True, 0)])
def test_a_run_is_heard_as_far_as_its_ears_reach(x, run, heard):
    game = arena()
    wolf = turned_away(game, x, 20)
    game.do(Walk(90, run)).wait(40).do(Walk())
    assert states_of(game, wolf, 200).count("investigate") == heard


def test_a_noise_carries_as_far_as_it_or_the_ears_do_and_not_their_sum():
    loud = [row | {"noise": 700} for row in TABLES["actions"]]
    game = arena(tables={"actions": loud})
    near, far = turned_away(game, 27, 20), turned_away(game, 28, 20)
    game.do(Attack(180)).wait(200)
    assert [game.brain(x).state for x in (near, far)] == ["investigate", "idle"]


def test_it_hunts_where_it_last_saw_its_foe_then_goes_home_healed_and_sleeps():
    game = arena()
    wolf = game.put("wolf", 14, 20)
    game.wait(400).do(Teleport("room0", 36, 36))
    game.world = game.world.updated({wounds_key(wolf): Wounds(Gauge(256))})
    game.edit(f"brain/{wolf}", goal=(20, 20), lost=game.now)
    assert states_of(game, wolf, 22_000) == ["chase", "search", "return", "idle", "sleep"]
    assert (dist(game.place(wolf), (14.5, 20.5)) <= 1, game.lost(wolf)) == (True, 0)
    assert is_still(game.content, game.wait(400).world)


def test_a_brain_has_ten_states_and_uses_them_all():
    game = arena()
    seen = set(states_of(game, game.put("toad", 0, 20), 6000))
    wolf = turned_away(game, 24, 20)
    game.do(Walk(90, True)).wait(40).do(Walk())
    seen.update(states_of(game, wolf, 4000))
    game.world = game.world.updated({wounds_key(wolf): Wounds(Gauge(85 * 256))})
    seen.update(states_of(game, wolf, 3000))
    seen.update(states_of(game.do(Teleport("room0", 8, 36)), wolf, 12_000))
    assert (len(STATES), seen) == (10, set(STATES))


def test_it_turns_back_at_the_end_of_its_leash():
    game = arena().do(Teleport("room0", 8, 20))
    wolf = game.put("wolf", 1, 20)
    game.do(Walk(0)).until(lambda: game.brain(wolf).state == "return")
    assert 15 < game.place(wolf)[0] - 1.5 < 17


def test_it_finds_its_way_round_what_it_can_see_over():
    game = arena(WALLED.replace("#", "."), edges=[[6, y, 7, y] for y in range(1, 10)])
    wolf = game.put("wolf", 9, 6)
    assert game.wait(1500).brain(wolf).path
    game.until(game.lost)


def test_a_spitter_keeps_its_distance_and_its_shot_goes_through_the_pipeline():
    game = arena(tables={"traits": [{"monster": "toad", "distance": 600, "rest": 1500}]})
    toad = game.put("toad", 24, 20)
    game.wait(12_000)
    assert game.lost() > 0
    assert dist(game.place(toad), game.place()) == pytest.approx(6, abs=0.5)


def _cost(way):
    return sum(14 if a[0] != b[0] and a[1] != b[1] else 10 for a, b in pairwise(way))


def _least_cost(is_open, start, goal):
    pending, seen = [(0, start)], set()
    while pending:
        cost, (x, y) = heappop(pending)
        if (x, y) == goal:
            return cost
        if (x, y) not in seen:
            seen.add((x, y))
            for to in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                if is_open(to) and is_open((to[0], y)) and is_open((x, to[1])):
                    heappush(pending, (cost + _cost([(x, y), to]), to))
    return None


def test_the_path_finder_is_shortest_cuts_no_corner_and_keeps_to_its_budget():
    chance = Random(1)
    rows = ["".join(chance.choice("...#") for _ in range(20)) for _ in range(20)]
    game = arena("@" + " ".join(rows)[1:])
    scene = game.content.scenes["room0"]
    field, is_open = (
        Field(Terrain(game.content, game.world, scene), (10, 10), 12),
        scene.map.is_floor,
    )
    floor = [(x, y) for x in range(20) for y in range(20) if is_open((x, y))]
    for _ in range(40):
        start, goal = chance.sample(floor, 2)
        way = [start, *field.find_way(start, goal, NO_WALK, 1000)]
        assert (_cost(way) if way[-1] == goal else None) == _least_cost(is_open, start, goal)
        assert all(is_open((a[0], b[1])) and is_open((b[0], a[1])) for a, b in pairwise(way))
        assert len(field.find_way(start, goal, NO_WALK, 4)) < 4
        x, y = (along * UNIT + chance.randrange(UNIT) for along in start)
        dx, dy = (chance.randint(-3, 3) * chance.choice((UNIT, 30_000)) for _ in range(2))
        to_x, to_y = field.move(x, y, dx, dy, NO_WALK)
        points = ((x + (to_x - x) * n // 200, y + (to_y - y) * n // 200) for n in range(201))
        assert all(is_open((a // UNIT, b // UNIT)) for a, b in points)


def test_a_crowd_in_a_corner_spreads_out_and_nobody_is_pushed_into_a_wall():
    game = arena(" ".join(["@" + "." * 7, *["." * 8] * 7])).do(Spawn("wolf", 12, None, 4, 4))
    for _ in range(30):
        game.wait(130)
    places = [game.place(id_) for id_ in monsters_near(game.world)]
    gaps = [min(dist(a, b) for b in places if b is not a) for a in places]
    assert sum(gaps) / len(gaps) > 0.55
    assert min(dist(game.place(), place) for place in places) > 0.4


def test_the_dead_drop_their_loot_and_then_go():
    game = arena().do(Spawn("wolf", 1, None, 21, 20))
    game.world = game.world.updated({wounds_key("~wolf-1"): Wounds(Gauge(99 * 256))})
    game.do(Attack(0)).wait(2900)
    ((*_, item, count),) = game.world["ground/room0"].piles
    assert (item.startswith("sword{"), count, len(game.world[FRAY].fallen)) == (True, 1, 1)
    assert not [key for key in game.wait(300).world if "~wolf" in key]


def test_a_boss_changes_phase_and_calls_for_help():
    game = arena()
    king = game.put("king", 25, 20)
    game.world = game.world.updated({wounds_key(king): Wounds(Gauge(50 * 256 - 1))})
    assert game.wait(200).brain(king).phase == 0
    game.edit(wounds_key(king), health=Gauge(50 * 256)).wait(200)
    assert (game.brain(king).phase, game.fighter(king).deed.action) == (1, "roar")
    assert [*map(monster_kind, monsters_near(game.world))] == ["king", "wolf"]


def test_no_more_are_spawned_than_the_limit():
    game = arena().do(Spawn("post", MAX_MONSTERS))
    assert (len(monsters_near(game.world)), game.refusal(Spawn("post"))) == (500, "blocked")
    assert game.wait(400).world[DOCKET].pulse is None


def test_placed_monsters_come_back_and_summoned_ones_wait_where_they_were_left():
    den = {"id": "den", "scene": "room0", "x": 1, "y": 1, "monster": "post", "return_seconds": 9}
    room = "..... ..... ..... ..... ....."
    game = arena("@" + room[1:], "1" + room[1:], tables={"placements": [den]})
    called = game.put("anvil", 4, 4)
    assert monsters_near(game.do(Teleport("room1", 0, 0)).world) == ()
    assert monsters_near(game.do(Teleport("room0", 0, 0)).world) == (called, "~post-3")
    game.world = game.world.updated({wounds_key("~post-3"): Wounds(Gauge(999 * 256))})
    game.do(Attack(45)).wait(9099)
    assert monsters_near(game.world) == (called,)
    assert monsters_near(game.wait(1).world) == (called, "~post-4")


def test_a_fight_that_nobody_plays_ends_after_two_minutes():
    tough = [TABLES["fighters"][0] | {"health": 10**6}, *TABLES["fighters"][1:]]
    game = arena(tables={"fighters": tough}).do(Spawn("wolf", 1, None, 22, 20))
    game.do(Advance(300_000))
    assert 100_000 < game.reported("hit.taken")[-1][0] < 122_000
    assert is_still(game.content, game.world)
    assert game.do(Attack()).wait(400).brain("~wolf-1").state != "sleep"


@pytest.fixture(scope="module")
def wilds():
    land = land_file() | {"recipes": []}
    for template in land["templates"]:
        template |= {"growth": [], "forest": 0}
    spawns = [
        {"monster": "wolf", "chance": 300, "tiles": "grass", "from": "20:00", "until": "4:00"},
        {"monster": "toad", "chance": 300, "tiles": "sand"},
        {"monster": "post", "chance": 200, "least": 2, "most": 3, "elite": 100},
    ]
    site = {"clearings": [{"at": [2, 2], "radius": 100}]}
    return load_files(
        fight_files(CAMP, base=wild_files, land=land, site=site, tables={"spawns": spawns})
    )


def test_what_a_plot_holds_depends_on_the_seed_the_ground_and_the_hour(wilds):
    def broods(seed, hour):
        terrain = Terrain(wilds, first_world(wilds, 1), wilds.scenes["room0"])
        plots = ((x, y) for x in range(-4, 4) for y in range(-4, 4))
        return [
            b for plot in plots if (b := brood_of(wilds.combat.habitats, terrain, seed, plot, hour))
        ]

    assert broods(1, 22) == broods(1, 22) != broods(2, 22)
    assert {brood.monster for brood in broods(1, 22)} == {"wolf", "post"}
    assert {(b.monster, b.size, b.elite) for b in broods(1, 12)} == {
        ("post", n, True) for n in (2, 3)
    }


def test_the_wilderness_fills_out_of_sight_and_empties_behind_the_player(wilds):
    game = Fight(wilds).do(SetTime("22:00"))
    first = monsters_near(game.world)
    assert min(dist(game.place(id_), game.place()) for id_ in first) > NEAREST - 3
    assert is_still(wilds, game.world)
    assert not set(first) & set(monsters_near(game.do(Teleport("room0", 2, -118)).world))
    assert len(game.world[FRAY].living) < 45


def test_a_wild_monster_never_follows_the_player_into_the_town(wilds):
    game = Fight(wilds).do(Teleport("room0", 7, 2))
    wolf = game.put("wolf", 10, 2)
    game.wait(400).do(Walk(180)).wait(1200).do(Walk())
    assert "return" in states_of(game, wolf, 4000) or game.brain(wolf).state == "idle"
    assert (game.place(wolf)[0] >= 5, game.lost()) == (True, 0)


def _two_lands(template):
    """One is dry and one mostly water. Monsters live in every plot that has room."""
    land = land_file() | {"recipes": []}
    dry, wet = land["templates"][:2]
    dry |= {"id": "dry", "growth": [], "forest": 0, "lakes": 0, "rivers": 0}
    wet |= {"id": "wet", "lakes": 60}
    tables = {"spawns": [{"monster": "post", "chance": 1000}]}
    return fight_files(CAMP, base=wild_files, land=land, site={"template": template}, tables=tables)


def _tiles_held(world):
    return [world[body_key(id_)].tile for id_ in monsters_near(world)]


def test_choosing_a_template_fills_the_dens_from_the_new_land():
    dry, wet = (Fight(load_files(_two_lands(template))) for template in ("dry", "wet"))
    assert _tiles_held(dry.world) != _tiles_held(wet.world)
    assert _tiles_held(dry.do(SetTemplate("wet")).world) == _tiles_held(wet.world)


def test_an_edit_of_the_lands_file_leaves_no_monster_in_a_lake():
    files = _two_lands("dry")
    game = Fight(load_files(files))
    files[LAND]["templates"][0]["lakes"] = 60
    new = load_files(files)
    world = update(game.content, new, game.world).world
    terrain = Terrain(new, world, new.scenes["room0"])
    assert {terrain.flags(tile) & NO_WALK for tile in _tiles_held(world)} == {0}


def test_an_edit_may_give_a_monster_a_shorter_combo_in_the_middle_of_one():
    fighters = [x | {"weapon": "fists"} if x["id"] == "wolf" else x for x in TABLES["fighters"]]
    game = arena(tables={"fighters": fighters})
    wolf = game.put("wolf", 21, 20)
    game.until(lambda: game.fighter(wolf).deed)
    assert game.fighter(wolf).deed.follows == 1
    new = arena().content
    game.content, game.world = new, update(game.content, new, game.world).world
    game.until(lambda: game.fighter(wolf).deed.action == "bite")
