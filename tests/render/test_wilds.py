"""Free movement, the land and fights, worked by keys and the mouse."""

from random import Random

import pytest

from domain.combat.cells import UNTRIED, YOU, fighter_key
from domain.combat.skills import skills_of
from domain.land.cells import LABOUR
from domain.land.terrain import Terrain
from domain.space.cells import STANCE, STEERING, UNIT
from domain.story.cells import DIALOGUE
from domain.things.holdings import count_of
from render import words
from render.keymap import GROUPS, Keymap
from render.profile import Profile
from render.stage.collision import outlines
from render.ui.keeping import Keeper
from render.ui.menus import CHART, Action
from render.wilds.atlas import Atlas, Sheet
from replay.holding import TURN_MS
from replay.moment import Cursor
from tests.render.rig import commands
from tests.support.fights import TABLES, action, fight_files
from tests.support.lands import land_file, wild_files
from tests.support.packs import drawn_files, tick_clock

CLOCK = tick_clock(1, 6000)
FREE = {"movement": "free"}


def glade_files(*rooms, **keys):
    """The player stands at (2, 2), on a map that ends at 4. A pine stands at (7, 2)."""
    land = land_file()
    for template in land["templates"]:
        template |= {"growth": [], "forest": 0}
    site = {
        "clearings": [{"at": [2, 2], "radius": 60}],
        "things": [{"thing": "pine", "at": [7, 2]}],
    }
    return wild_files(*rooms, land=land, site=site, clock=CLOCK, **keys)


@pytest.fixture
def glade(start):
    return start(glade_files())


@pytest.fixture
def arena(start):
    return start(fight_files(clock=CLOCK))


def hold(rig, keys, ms):
    for key in keys.split():
        rig.controls.key_down(key)
    rig.run(ms)
    rig.controls.let_go()


def headings(rig):
    return [c.get("heading") for c in commands(rig.timeline) if c["type"] == "walk"]


def kinds(rig):
    return [command["type"] for command in commands(rig.timeline)]


def terrain(rig):
    content = rig.playhead.moment.content
    return Terrain(content, rig.cells, content.scenes["room0"])


def point_at(rig, place):
    rig.controls.ground = lambda _: place
    rig.controls.point((640, 300))


@pytest.mark.parametrize(
    ("keys", "yaw", "heading"),
    [("w", 0, 270), ("w d", 0, 315), ("s a", 0, 135), ("w", 90, 180), ("a d", 0, 0)],
)
def test_the_keys_walk_by_the_camera(glade, keys, yaw, heading):
    glade.menus.view = glade.menus.view.orbited(yaw, 0)
    hold(glade, keys, 200)
    glade.run(50)
    assert headings(glade)[-2:] == [heading, None]


def test_a_tap_between_two_frames_still_moves(glade):
    glade.tap("s")
    glade.run(500)
    assert 0.3 < glade.player.y / UNIT - 2.5 < 0.6


@pytest.mark.parametrize("frame", [2, 16, 100])
def test_turning_the_camera_costs_few_events_at_any_frame_rate(glade, frame):
    glade.controls.key_down("w")
    for _ in range(800 // frame):
        glade.menus.view = glade.menus.view.orbited(frame * 0.1, 0)
        glade.controls.tick(frame)
    assert 8 <= len(headings(glade)) <= 800 // TURN_MS + 1
    assert abs(glade.cells[STEERING].heading - 190) <= 10


def test_a_heading_is_held_again_when_the_rules_let_go_of_it(start, monkeypatch):
    monkeypatch.setattr("domain.space.striding.HOLD_MS", 400)
    rig = start(glade_files())
    hold(rig, "s", 2000)
    assert rig.player.y / UNIT > 8.5


@pytest.mark.parametrize(("beyond", "x"), [("1..B ....", 2), ("1B.. ....", 0)])
def test_a_held_key_walks_on_after_a_door_but_not_straight_through_the_next(start, beyond, x):
    rig = start(drawn_files("@2A", beyond, manifest=FREE, clock=CLOCK))
    hold(rig, "d", 1250)
    assert (rig.player.scene, rig.player.tile[0]) == ("room1", x)


def test_talking_stops_the_player_at_once(start):
    rig = start(drawn_files("@...... .a.....", manifest=FREE, clock=CLOCK))
    rig.controls.key_down("d")
    rig.run(300)
    now = rig.playhead.moment.time_ms
    rig.tap("e")
    assert (rig.cells[DIALOGUE].entity, rig.playhead.moment.time_ms) == ("a", now)


def test_a_tree_is_felled_made_into_blocks_built_and_jumped_on(glade, read):
    glade.controls.key_down("d")
    glade.run(1150)
    assert "Fell: Pine" in read(glade)
    glade.tap("e")
    glade.run(500)
    assert LABOUR in glade.cells, "a key that stays down does not end the work"
    glade.controls.let_go()
    glade.run(7000)
    assert count_of(glade.cells, "log") == 3
    assert "Received" in " ".join(read(glade))

    recipes = [recipe.id for recipe in glade.playhead.moment.content.land.recipes]
    glade.tap("u e")
    assert glade.menus.refusal.code == "too_few_items"
    glade.tap("s " * recipes.index("planks") + "d e u")
    assert count_of(glade.cells, "planks") == 4

    x, y = glade.player.tile
    point_at(glade, (x + 0.5, y + 0.5))
    glade.tap("p mouse1")
    assert "You are standing there." in read(glade)
    assert glade.sight().view.mark[3] is False
    point_at(glade, (x + 0.5, y + 40))
    glade.run(50)
    glade.tap("mouse1 escape")
    assert (terrain(glade).plot((x, y + 2)).stack, glade.menus.plan) == (("wood-block",), None)
    assert "Handed over" not in " ".join(read(glade))

    glade.controls.key_down("s")
    glade.run(600)
    hold(glade, "space", 250)
    glade.run(600)
    assert glade.cells[STANCE].level == 1
    point_at(glade, (x + 1.5, y + 2.5))
    glade.tap("g")
    assert glade.cells[LABOUR].tile == (x + 1, y + 2)


@pytest.mark.parametrize("key", ["w", "space", "mouse1", "f", "c", "1"])
def test_any_act_in_the_past_starts_a_branch(arena, key):
    hold(arena, "d", 1000)
    arena.playhead.seek(Cursor(3))
    arena.menus.view = arena.menus.view.orbited(40, 0)
    arena.run(100)
    assert arena.timeline.current_branch == "main"
    arena.tap(key)
    arena.run(400)
    assert (arena.timeline.branches()[1].fork, STEERING in arena.cells) == (3, False)


def test_blows_are_struck_in_mid_stride_towards_the_pointer(arena):
    arena.controls.key_down("d")
    arena.run(100)
    point_at(arena, (arena.sight().frame.player.x, 10))
    arena.tap("mouse1")
    assert arena.last == {"type": "attack", "heading": 270}
    arena.run(3000)
    arena.tap("x")
    assert arena.last == {"type": "attack", "heading": 0}, "a pointer that rests aims nothing"
    assert "charge" not in kinds(arena)


def test_holding_charges_and_guards_until_it_is_let_go(arena):
    arena.controls.key_down("x")
    arena.run(1400)
    assert arena.sight().frame.fight.you.charge[0] == 2
    arena.controls.key_up("x")
    assert arena.cells[fighter_key(YOU)].deed.action == "huge"
    arena.run(500)
    hold(arena, "f", 500)
    assert kinds(arena) == ["attack", "charge", "release", "guard", "guard"]

    arena.playhead.seek(arena.timeline.cursor_at_time(2200))
    assert arena.cells[fighter_key(YOU)].hold
    arena.tap("w")
    assert arena.cells.get(fighter_key(YOU), UNTRIED).hold is None


@pytest.mark.parametrize(("after_ms", "jumps"), [(100, 1), (400, 2)])
def test_a_press_that_is_a_little_early_is_kept(arena, after_ms, jumps):
    arena.tap("space")
    arena.run(after_ms)
    arena.tap("space")
    arena.run(700)
    assert kinds(arena) == ["jump"] * jumps


def test_a_hundred_skills_can_each_be_put_in_a_slot(start, read):
    many = [f"s{number}" for number in range(100)]
    you = TABLES["fighters"][0] | {"skills": " ".join(many)}
    tables = {
        "actions": [*TABLES["actions"], *map(action, many)],
        "fighters": [you, *TABLES["fighters"][1:]],
    }
    rig = start(fight_files(tables=tables, clock=CLOCK), size=(640, 360))
    rig.tap("o w")
    assert "s99" in read(rig)
    rig.tap("3 w a e d delete o 3")
    slots = skills_of(rig.playhead.moment.content, rig.cells).slots
    assert slots == ("s0", "s98", "", "s3", "s4", "s5")
    rig.tap("2")
    assert rig.cells[fighter_key(YOU)].deed.action == "s98"


def test_the_debuggers_keys_come_first_only_while_it_is_open(glade):
    glade.tap("m")
    assert glade.menus.panel == "map"
    glade.tap("m l m")
    assert (glade.menus.panel, glade.menus.prompt.kind) == (None, "bookmark")


def test_a_pack_shows_nothing_of_the_systems_that_it_lacks(start, read):
    rig = start()
    assert rig.draw().box_of(Action("panel", text="map")) is None
    rig.tap("h")
    assert not {"Wilds", "Jump", "Map"} & set(read(rig))


def test_the_map_is_dragged_and_shows_what_was_built_when_it_was(glade):
    glade.console("give campfire", "teleport room0 10 10")
    before, scene = glade.playhead.moment, terrain(glade).scene
    glade.tap("p e")
    atlas, sheet, (x, y) = Atlas(), Sheet(0, 0, 128, 128, 128, 0), map(glade.last.get, "xy")
    pixels = [
        atlas.picture(moment, scene, sheet, None).getpixel((x * 4 + 2, y * 4 + 2))
        for moment in (before, glade.playhead.moment, before)
    ]
    assert pixels[0] == pixels[2] != pixels[1]
    glade.tap("m")
    left, top = glade.pixel(CHART)
    glade.drag(CHART, (left - 128, top))
    assert glade.menus.map_pan == (1, 0)


def test_a_monsters_mind_is_shown_on_request_also_in_the_past(arena, read):
    arena.console("spawn wolf")
    arena.run(500)
    arena.playhead.seek(arena.timeline.cursor_at_time(300))
    frame = arena.sight().frame
    wolf = frame.fight.fighters[0]

    def drawn():
        return len(list(outlines(frame, arena.sight().view)))

    assert drawn() == 0
    arena.controls.do(Action("entity", text=wolf.figure.key))
    assert f"{wolf.mind.state}{words.DOT}sees 10 m, hears 5 m" in read(arena)
    watched = drawn()
    arena.tap("i f3")
    assert drawn() > watched > 0
    assert "Simulate" in read(arena)


def test_the_profile_counts_each_moment_once(monkeypatch):
    monkeypatch.setattr("time.perf_counter", iter([0, 1, 3, 7]).__next__)
    profile = Profile()
    with profile.measure("simulate"), profile.measure("save"):
        pass
    monkeypatch.undo()
    profile.next_frame()
    assert [profile.summary()[part][1] for part in ("simulate", "save", "frame")] == [
        5000,
        2000,
        7000,
    ]


@pytest.mark.parametrize(("language", "size"), [("en", (1280, 720)), ("ja", (500, 700))])
def test_random_input_breaks_nothing_and_what_is_kept_is_never_stale(start, language, size):
    files = fight_files("..... ..@..", base=glade_files)
    files["items/wilds.tsv"] = files["items/wilds.tsv"].replace(b"arrow\tarrow\tarrow\n", b"")
    rig, random = start(files, size=size), Random(1)
    rig.console("teleport room0 9 9", "give planks 9", "give log 3", "spawn wolf")
    words.speak(language)
    names = [name for group in ("moving", "fighting") for name in GROUPS[group]]
    names += ["map", "crafting", "skills", "rewind", "play_pause", "profile", "escape", "escape"]
    keys, keeper = [key for name in names for key in Keymap().all_keys(name)], Keeper()
    for _ in range(150):
        rig.controls.point((random.uniform(0, size[0]), random.uniform(0, size[1])))
        rig.controls.key_down(random.choice(keys))
        rig.controls.tick(random.choice((0, 80, 320)))
        if random.random() < 0.6:
            rig.controls.let_go()
        fresh, rig.keeper = rig.draw(), keeper
        kept, rig.keeper = rig.draw(), None
        assert (kept.regions, kept.tip) == (fresh.regions, fresh.tip)
        assert len(kept.sprites) == len(fresh.sprites)
        assert not (rig.playhead.remark and rig.playhead.remark.kind == "fault")
    assert len(rig.timeline.branches()) > 1


def test_a_tree_straight_ahead_comes_before_a_nearer_plant_to_the_side(start, read):
    files = glade_files()
    files["scenes/room0.json"]["land"]["things"].append({"thing": "fern", "at": [6, 3]})
    rig = start(files)
    hold(rig, "d", 1000)
    assert (rig.player.tile, "Fell: Pine" in read(rig)) == ((5, 2), True)
