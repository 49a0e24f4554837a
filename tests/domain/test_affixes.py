"""Items that have affixes of their own."""

from content.lines import lines
from content.sources import read_pack
from domain.combat.cells import YOU
from domain.combat.commands import Attack, UseSkill
from domain.combat.loadout import build_of
from domain.commands import Buy, Drop, Give, Interact, MoveItem, PickUp, Sell, Use
from domain.things.cells import BAG
from domain.things.holdings import count_of
from domain.things.slots import stacks_in
from domain.update import update
from render.town.belongings import effects
from tests.support.fights import TABLES, arena, fight_files
from tests.support.packs import load_files

ROOM = "@a... $.... ..... ..... ....."
SHOP = {
    "name": "Forge",
    "offers": [{"item": "sword", "buySeconds": 2, "sellSeconds": 1, "stock": 1}],
}
TOWN = {
    "shops": {"a": SHOP},
    "entities": {"$": {"chest": {"slots": 3}}},
    "clock": {"startTimeSeconds": 0, "initialBalanceSeconds": 100, "rate": 0},
}


def bag(game):
    return [item for item, _ in stacks_in(game.world, BAG).values()]


def test_each_instance_rolls_its_own_and_the_seed_decides():
    game = arena().do(Give("sword", 6))
    assert len(set(bag(game))) == count_of(game.world, "sword") == 6
    assert {len(game.content.items[item].affixes) for item in bag(game)} == {2}
    assert bag(arena().do(Give("sword", 6))) == bag(game)
    assert bag(arena().edit("seed", value=2).do(Give("sword", 6))) != bag(game)


def test_unlike_instances_never_stack_and_like_ones_do():
    files = fight_files()
    files["items/arms.tsv"] = (
        files["items/arms.tsv"].replace(b"\n", b"\t5\n").replace(b"5", b"stack_limit", 1)
    )
    game = arena()
    game.content = load_files(files)
    game.do(Give("sword{damage=1}", 2), Give("sword{damage=2}"), Give("sword{damage=1}"))
    assert stacks_in(game.world, BAG) == {0: ("sword{damage=1}", 3), 1: ("sword{damage=2}", 1)}
    assert game.refusal(Give("sword{nothing=1}")) == "unknown_item"


def test_affixes_are_kept_through_the_ground_a_chest_a_shop_and_an_edit():
    game = arena(ROOM, **TOWN).do(Give("sword"))
    (mine,) = bag(game)
    game.do(Drop("bag", 0), PickUp(), Interact("$"), MoveItem("bag", 0, "chest"))
    game.do(MoveItem("chest", 0, "bag"), Interact("a"), Sell("a", "sword", 1))
    assert game.do(Buy("a", "sword", 1)).refusal(Buy("a", bag(game)[0], 1)) == "out_of_stock"
    assert mine == bag(game.do(Buy("a", mine, 1)))[1] != bag(game)[0]
    assert {fields["itemId"] for _, fields in game.reported("item.gained")} == {"sword"}

    def edited(affixes):
        new = load_files(fight_files(ROOM, tables={"affixes": affixes}, **TOWN))
        return update(game.content, new, game.world)

    assert edited([row | {"most": 1} for row in TABLES["affixes"]]).world[BAG] == game.world[BAG]
    renamed = [row | {"id": row["id"] + "2"} for row in TABLES["affixes"]]
    assert mine in edited(renamed).refusal.message


def test_affixes_count_only_while_worn_and_each_has_its_effect():
    game = arena().do(Give("sword{damage=5,fire_damage=40,haste=50,critical=100}"))
    game.do(Give("mail{health=50,armour=7,fire_resistance=30}"))
    assert build_of(game.content, game.world, YOU).health == 1000 * 256
    post = game.do(Use("bag", 0), Use("bag", 1)).put("anvil", 21, 20)
    build = build_of(game.content, game.world, YOU)
    assert (build.health // 256, build.armour["head"], build.affinity["fire"]) == (1050, 7, 70)
    assert game.do(Attack(0)).wait(1000).mark(post).kind == "critical"
    blow = 25 * 1.5 * (1 / 2 + 0.4 / 2)
    assert any(abs(game.lost(post) - blow * part) < 0.02 for part in (0.8, 1, 1.4))
    assert game.do(UseSkill(1)).fighter().cooldowns == (("whirl", 1000, 2500),)


def test_the_shipped_thirteen_show_in_a_tooltip_and_can_be_translated():
    content = read_pack().content
    assert len(content.affixes) == 13
    assert list(effects(content.items["hour-hand{keen=7,fiery=12}"]))[:3] == [
        "Damage 15",
        "Keen: +7% critical chance",
        "Fiery: +12% as fire",
    ]
    assert {"affix/keen/name", "fighter/tick/name", "action/times-up/name"} <= lines(content).keys()
