"""Small arenas with round numbers, in which every step is checked against the invariants."""

from functools import cache

from attrs import evolve

from domain import invariants
from domain.combat.cells import UNTRIED, YOU, body_key, fighter_key, wounds_key
from domain.combat.commands import Spawn
from domain.combat.definitions import POINT, frames_ms
from domain.combat.loadout import health_of
from domain.combat.roster import monsters_near, place_of
from domain.commands import Advance
from domain.monsters.cells import brain_key
from domain.space.cells import UNIT
from tests.support.packs import drawn_files, load_files
from tests.support.play import Play
from tests.support.spells import table

FIELD = " ".join(["." * 41] * 20 + ["." * 20 + "@" + "." * 20] + ["." * 41] * 20)
"""The player stands at (20, 20)."""
SPELLS = {"spells": ["spells/spells.tsv"], "missiles": ["spells/missiles.tsv"]}


def action(id_, kind="strike", **columns):
    """It lands on the chest or near it, at frame 6."""
    row = {"id": id_, "name": id_, "kind": kind, "clip": "swing", "startup": 6, "active": 3}
    return row | {"recovery": 12, "reach": 150 * (kind not in ("dodge", "guard"))} | columns


def fighter(id_, health=100, **columns):
    return {"id": id_, "name": id_, "health": health} | columns


def thing(id_, wear=""):
    return {"id": id_, "name": id_, "description": id_, "wear": wear}


STATS = ("damage", "critical", "fire_damage", "haste", "health", "armour", "fire_resistance")
TABLES = {
    "actions": [
        action("one"),
        action("two", damage=200),
        action("big", damage=300, poise=10, knockback=200, hit_stop=6),
        action("huge", damage=500),
        action("roll", "dodge", startup=1, active=12, move=300, invulnerable=6, stamina=40),
        action("block", "guard", stamina=40),
        action("twang", "shoot", reach=1500, spell="dart"),
        action("whirl", shape="ring", reach=200, cooldown=3000, mana=30),
        action("finish", "execute", width=180),
        action("scorch", element="fire", lingers=2000),
        action("bite", startup=30, recovery=30, poise=4),
        action("spit", "shoot", startup=30, reach=900, spell="dart"),
        action("roar", "gesture", reach=0),
    ],
    "weapons": [
        {"id": "fists", "damage": 10, "combo": "one two", "charge": "20:big 50:huge"},
        {"id": "sword", "damage": 20, "combo": "one two", "affixes": 2},
        *(
            {"id": f"{assist}-bow", "damage": 10, "combo": "twang", "assist": assist}
            | {"ammunition": "arrow", "dry": "one"}
            for assist in ("none", "light", "strong")
        ),
        {"id": "teeth", "damage": 10, "combo": "bite"},
        {"id": "gullet", "damage": 10, "combo": "spit"},
    ],
    "armour": [{"item": "mail", "armour": 100, "covers": "chest abdomen left-arm right-arm"}],
    "affixes": [{"id": x, "name": x, "stat": x, "least": 1, "most": 50} for x in STATS],
    "fighters": [
        fighter("you", 1000, radius=30, size=1, mana=50, mana_regain=1, weapon="fists")
        | {"dodge": "roll", "guard": "block", "skills": "whirl finish scorch"},
        fighter("post", 1000),
        fighter("anvil", 1000, armour=100, fire=50),
        fighter("wolf", speed=300, weapon="teeth"),
        fighter("toad", speed=100, weapon="gullet"),
        fighter("king", speed=200, weapon="teeth", rank="boss"),
    ],
    "traits": [
        {"monster": "wolf", "sight": 1000, "field_of_view": 120, "hearing": 500, "wander": 0}
        | {"memory": 3000, "leash": 1500, "flees": 20},
    ],
    "phases": [
        {"monster": "king", "health": 50, "skills": "whirl", "opening": "roar", "summons": "wolf"}
    ],
    "drops": [
        {"monster": "wolf", "item": "sword"},
        {"monster": "wolf", "item": "arrow", "chance": 0},
    ],
}
ITEMS = [
    *(thing(id_, "hand") for id_ in ("sword", "none-bow", "light-bow", "strong-bow")),
    thing("mail", "armour"),
    thing("arrow"),
]


def fight_files(*rooms, base=drawn_files, combat=None, tables=None, **keys):
    """`tables` replace or add to the usual ones, and `combat` adds to that key of the manifest."""
    tables = TABLES | (tables or {})
    listed = {name: [f"combat/{name}.tsv"] for name in tables}
    manifest = {"movement": "free", "spells": SPELLS} | keys.pop("manifest", {})
    manifest["combat"] = {"player": "you", **listed, **(combat or {})}
    files = base(*rooms or (FIELD,), manifest=manifest, **keys)
    files["manifest.json"].setdefault("items", []).append("items/arms.tsv")
    return files | {
        **{f"combat/{name}.tsv": table(*rows) for name, rows in tables.items()},
        "items/arms.tsv": table(*ITEMS),
        "spells/spells.tsv": table({"id": "dart", "name": "Dart", "missile": "dart"}),
        "spells/missiles.tsv": table({"id": "dart", "look": "bolt", "life": 40, "speed": 16}),
    }


@cache
def _field():
    return load_files(fight_files())


def arena(*rooms, **keys):
    return Fight(load_files(fight_files(*rooms, **keys)) if rooms or keys else _field())


class Fight(Play):
    def send(self, command):
        before, outcome = self.world, super().send(command)
        assert list(invariants.in_step(self.content, before, command, outcome)) == []
        return outcome

    def put(self, kind, x, y, rank=None):
        """On a tile. It faces the player."""
        return monsters_near(self.do(Spawn(kind, 1, rank, x, y)).world)[-1]

    def wait(self, ms):
        return self.do(Advance(ms))

    def frames(self, count):
        return self.wait(frames_ms(count))

    def until(self, holds, most_ms=10_000):
        for _ in range(most_ms // 40):
            if holds():
                return self
            self.wait(40)
        raise AssertionError(f"not in {most_ms} ms")

    def lost(self, id_=YOU):
        left, most = health_of(self.content, self.world, id_, self.now)
        return (most - left) / POINT

    def fighter(self, id_=YOU):
        return self.world.get(fighter_key(id_), UNTRIED)

    def brain(self, id_):
        return self.world[brain_key(id_)]

    def mark(self, id_=YOU):
        return self.world[wounds_key(id_)].marks[-1]

    def place(self, id_=YOU):
        x, y = place_of(self.world[body_key(id_)], self.now)
        return x / UNIT, y / UNIT

    def edit(self, key, **fields):
        self.world = self.world.updated({key: evolve(self.world[key], **fields)})
        return self
