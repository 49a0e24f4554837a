"""An edited pack enters a save as an event."""

import json
import random
import shutil
import time

import pytest

import everwhen
from content.pack import Pack, load_sources
from domain.invariants import in_world
from domain.world import World
from everwhen.commands import Advance, CloseDialogue, Interact, MoveItem, Teleport
from replay.reloading import PackWatcher
from tests.support.saves import PROVING_GROUND, TICK, cli, cli_json, hashes, query, tamper

MARKET_TOWN = PROVING_GROUND.with_name("market-town")


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(MARKET_TOWN, tmp_path / "pack")


@pytest.fixture
def game(pack, save):
    """In the grocer's dialogue, which the opening ends in."""
    with everwhen.new(save, pack) as game:
        game.execute(Advance(3000))
        yield game


def edit(pack, name, change):
    data = json.loads((pack / name).read_bytes())
    change(data)
    (pack / name).write_text(json.dumps(data))
    return pack


def reword(pack, text="Apples!"):
    return edit(pack, "stories/town.json", lambda s: s["interactions"]["grocer"].update(text=text))


def is_sound(game):
    return not list(in_world(game.content, game.world, list(game.world)))


def test_new_words_change_no_cell_and_the_past_keeps_the_old(game, pack):
    assert game.update(pack) is None

    event = game.update(reword(pack))

    assert (event.seq, event.command, dict(event.changes)) == (2, {"type": "update"}, {})
    assert game.conversation().line == "Apples!"
    game.forget()
    lines = [game.at(seq).content.interactions["grocer"].text for seq in (1, 2)]
    assert lines == ["What will it be?", "Apples!"]


def test_variables_and_tasks_are_added_kept_and_retyped(game, pack):
    def change(story):
        story["vars"] |= {"new": 7, "renown": 99}
        story["tasks"].append(story["tasks"][0] | {"id": "again"})
        del story["tasks"][1]

    game.update(edit(pack, "stories/town.json", change))

    info = game.info()
    assert info["vars"] == {"arrived": True, "new": 7, "renown": 0}
    assert list(info["tasks"]) == ["again", "supper"] and game.world["task/again"].active
    assert game.find({"var": "new", "equals": 7}).seq == 2
    for value in (False, 0):
        game.update(edit(pack, "stories/town.json", lambda s, v=value: s["vars"].update(new=v)))
        assert repr(game.info()["vars"]["new"]) == repr(value)


def test_a_wall_on_the_player_moves_them_aside(game, pack):
    assert game.execute(Teleport("street", 1, 2)).ok

    def wall(scene):
        scene["map"]["collision"][2] = "##.....#...#"

    game.update(edit(pack, "scenes/street.json", wall))

    x, y = game.info()["position"]
    assert abs(x - 1) + abs(y - 2) == 1 and is_sound(game)


def test_a_smaller_stack_limit_loses_nothing(game, pack):
    game.execute({"type": "give", "item": "apple", "quantity": 40})
    table = pack / "items" / "goods.tsv"
    table.write_text(table.read_text().replace("apple\t5", "apple\t2"))
    edit(pack, "scenes/street.json", lambda scene: scene["entities"][5]["chest"].update(slots=5))

    game.update(pack)

    lying = sum(pile[3] for pile in game.world["ground/street"].piles)
    in_chest = sum(n for _, item, n in game.world["slots/chest/chest"].stacks if item == "apple")
    assert game.info()["inventory"]["apple"] + lying + in_chest == 49 and is_sound(game)


def without_boots(pack):
    table = pack / "items" / "goods.tsv"
    table.write_text(table.read_text().replace("boots\tBoots", "clogs\tClogs"))
    edit(pack, "stories/town.json", lambda story: story["starters"].pop())


def without_chest(pack):
    edit(pack, "scenes/street.json", lambda s: s["entities"][5].pop("chest"))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (without_boots, "the item 'boots', which is worn"),
        (without_chest, "the chest 'chest', which holds 'apple'"),
        (lambda pack: (pack / "scenes" / "tavern.json").write_text("{"), "scenes/tavern.json"),
    ],
)
def test_a_bad_edit_is_refused_by_name_and_changes_nothing(game, pack, change, words):
    for command in (Teleport("street", 2, 4), Interact("chest"), MoveItem("chest", 0, "bag")):
        assert game.execute(command).ok
    before = hashes(game)
    change(pack)

    with pytest.raises(everwhen.EverwhenError, match=words):
        game.update(pack)

    assert hashes(game) == before and game.execute(TICK).ok and game.verify().ok


def scrambled(sources, chance):
    """A pack with someone or something moved, removed or given other hours. It may be invalid."""
    files = {k: json.loads(v) if k.endswith(".json") else v for k, v in sources.items()}
    scene = files[f"scenes/{chance.choice(['street', 'tavern'])}.json"]
    tile = [chance.randint(1, 8), chance.randint(1, 5)]
    match chance.randrange(5):
        case 0:
            chance.choice(scene["entities"])["position"] = tile
        case 1:
            row = scene["map"]["collision"][tile[1]]
            scene["map"]["collision"][tile[1]] = f"{row[: tile[0]]}#{row[tile[0] + 1 :]}"
        case 2:
            stop = chance.choice(files["npcs/ida.json"]["abilities"]["routine"])
            stop["at"] = f"{chance.randrange(24)}:00"
        case 3:
            service = files["npcs/waiter.json"]["abilities"]["service"]
            service["guests"]["names"] = ["Guest"] * chance.randint(1, 9)
            service["tables"] = service["tables"][: chance.randint(1, 2)]
        case 4:
            files["npcs/otto.json"]["abilities"].pop("routine")
            files["stories/town.json"]["clock"]["gameSecondsPerTick"] = chance.choice([60, 300])
    return {k: json.dumps(v).encode() if k.endswith(".json") else v for k, v in files.items()}


def test_any_edit_at_any_moment_leaves_a_sound_world_that_replays(game, save, tmp_path):
    chance, sources, updates = random.Random(1), game.pack_at().sources, 0
    for round_ in range(70):
        game.bot(chance.randint(5, 40), seed=round_)
        try:
            edited = load_sources("edited", scrambled(sources, chance))
        except everwhen.PackError:
            continue
        updates += game.update(edited) is not None
        assert is_sound(game), round_
        # The index that the rules go on with must be the one that the cells give.
        assert game.at().later(5000).hash == game.execute(Advance(5000)).hash
        assert dict(World(dict(game.world))) == dict(game.at().cells)

    assert updates > 25 and game.verify().ok
    assert game.what_if("again").first_divergence is None
    game.export(tmp_path / "replay")
    assert everwhen.import_replay(tmp_path / "replay", tmp_path / "copy") == (
        game.seq,
        game.event().hash,
        None,
    )


@pytest.mark.parametrize("lost", [False, True])
def test_recovery_keeps_each_stretch_with_its_own_pack(game, pack, save, tmp_path, lost):
    update = game.update(reword(pack)).seq
    game.execute(CloseDialogue())
    game.bot(1500)
    game.close()
    assert query(save, f"SELECT count(*) FROM keyframes WHERE id > {update}")[0][0]
    if lost:
        tamper(save, f"DELETE FROM events WHERE id = {update}")

    assert len(everwhen.recover(save, tmp_path / "out").lost) == lost

    with everwhen.open(tmp_path / "out", readonly=True) as copy:
        lines = [copy.at(seq).content.interactions["grocer"].text for seq in (1, None)]
        assert lines == ["What will it be?", "Apples!"] and copy.verify().ok


def test_the_cli_updates_offline(game, pack, save):
    game.close()

    assert not cli_json("update", save, pack)["updated"]
    assert cli_json("update", save, reword(pack))["seq"] == 2
    without_boots(pack)
    assert "'boots'" in cli("update", save, pack, status=2).stderr


def test_the_watcher_reports_each_edit_good_or_bad(pack):
    def news():
        for _ in range(3000):
            if (result := watcher.poll()) is not None:
                return result
            time.sleep(0.01)

    with PackWatcher(pack) as watcher:
        assert isinstance(news(), Pack)
        reword(pack)
        assert news().content.interactions["grocer"].text == "Apples!"
        (pack / "manifest.json").write_text("{")
        assert "manifest.json" in str(news())


def test_find_judges_each_event_by_the_pack_of_its_time(game, pack):
    def insert_a_step(story):
        steps = story["tasks"][0]["steps"]
        steps.insert(0, steps[0] | {"id": "first"})

    update = game.update(edit(pack, "stories/town.json", insert_a_step)).seq

    assert game.find({"task": "supper", "step": "buy"}, latest=True).seq == update - 1
    assert game.find({"task": "supper", "step": "first"}).seq == update


def test_new_words_change_no_cell_at_any_moment(game, pack):
    for n in range(40):
        game.bot(12, seed=n)
        for name, ability, key in (
            ("waiter", "service", "menu"),
            ("bard", "performance", "pieces"),
        ):
            npc = json.loads((pack / "npcs" / f"{name}.json").read_bytes())
            first = npc["abilities"][ability][key][0]
            first["name" if "name" in first else "title"] = f"Name {n}"
            (pack / "npcs" / f"{name}.json").write_text(json.dumps(npc))
        assert dict(game.update(reword(pack, f"Line {n}")).changes) == {}


def test_a_used_chest_that_shrinks_hands_over_what_no_longer_fits(game, pack):
    moves = (Teleport("street", 2, 4), Interact("chest"), MoveItem("chest", 0, "bag"))
    assert all(game.execute(command).ok for command in moves)

    def shrink(scene):
        scene["entities"][5]["chest"] = {"slots": 1}

    game.update(edit(pack, "scenes/street.json", shrink))

    assert game.world["slots/chest/chest"].stacks == ((0, "apple", 5),)
    assert game.info()["inventory"]["apple"] == 4 and is_sound(game)
