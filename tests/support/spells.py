"""A shooting range for spells, and Diablo II's tables where they are at hand."""

from functools import cache
from pathlib import Path

import pytest
from attrs import evolve

from content.sources import read_pack
from content.spells.diablo.sheets import read_sheets
from content.spells.diablo.translating import translate
from domain.commands import Advance
from domain.draft import Draft
from domain.missiles import hits
from domain.missiles.cells import AIRSPACE, PULSE_MS
from domain.missiles.commands import Cast
from domain.missiles.swarm import Column, Swarm
from domain.monsters.spawning import spawn
from domain.space.cells import centre
from tests.support.packs import drawn_files, load_files
from tests.support.play import Play

TABLES = Path(__file__).parents[3] / "shared" / "data" / "d2-tables"
needs_tables = pytest.mark.skipif(not TABLES.is_dir(), reason="Diablo II's tables are not here")
HOME = 40, 40


def table(*rows):
    """Tab-separated bytes, from a mapping for each row."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *([str(row.get(column, "")) for column in columns] for row in rows)]
    return "".join("\t".join(line) + "\n" for line in lines).encode()


def range_files(spells, missiles, walls=(), side=81):
    """The player stands in the middle, and walls are measured from there."""
    rows = [["."] * side for _ in range(side)]
    for dx, dy in walls:
        rows[side // 2 + dy][side // 2 + dx] = "#"
    rows[side // 2][side // 2] = "@"
    tables = {name: [f"combat/{name}.tsv"] for name in ("actions", "weapons", "fighters")}
    manifest = {
        "movement": "free",
        "spells": {"spells": ["spells/spells.tsv"], "missiles": ["spells/missiles.tsv"]},
        "combat": {"player": "you", **tables},
    }
    post = {"name": "Post", "health": 1_000_000, "model": "player"}
    bite = {"name": "Bite", "kind": "strike", "clip": "bite", "startup": 20, "reach": 120}
    return drawn_files(
        " ".join(map("".join, rows)), manifest=manifest | {"models": ["m/m.json"]}
    ) | {
        "m/m.json": {"schema_version": "1.0", "content_version": "1", "models": {"player": {}}},
        "spells/spells.tsv": table(*({"name": row["id"]} | row for row in spells)),
        "spells/missiles.tsv": table(*({"look": "bolt"} | row for row in missiles)),
        "combat/actions.tsv": table({"id": "bite"} | bite),
        "combat/weapons.tsv": table({"id": "teeth", "damage": 1, "combo": "bite"}),
        "combat/fighters.tsv": table(
            post | {"id": "you", "weapon": "teeth"},
            *(post | {"id": f"post{size}", "size": size} for size in (1, 2, 3)),
            post | {"id": "ghost", "size": 1, "family": "undead", "poison": 0, "cold": 0},
            post | {"id": "ogre", "size": 2, "speed": 200, "weapon": "teeth"},
            post | {"id": "rat", "size": 2, "health": 12, "speed": 300, "weapon": "teeth"},
        ),
    }


@cache
def _bare_range(walls):
    return load_files(range_files([{"id": "a", "missile": "a"}], [{"id": "a", "life": 1}], walls))


def book_of(spells, missiles):
    return load_files(range_files(spells, missiles)).spellbook


@cache
def shipped_book():
    return read_pack().content.spellbook


@cache
def imported():
    return translate(read_sheets(TABLES))


class Range(Play):
    """Cells are measured from the player's."""

    def __init__(self, book, walls=()):
        super().__init__(evolve(_bare_range(tuple(walls)), spellbook=book))

    def edit(self, change):
        draft = Draft(self.content, self.world)
        result = change(draft)
        self.world = draft.finish()[0]
        return result

    def put(self, kind, dx, dy):
        return self.edit(lambda draft: spawn(draft, kind, *centre((HOME[0] + dx, HOME[1] + dy))))

    def cast(self, spell, dx=20, dy=0, level=1):
        return self.do(Cast(spell, level, (HOME[0] + dx, HOME[1] + dy)))

    def pulses(self, count):
        return self.do(Advance(count * PULSE_MS))

    def flying(self, missile=None):
        """Each one's id, age and place, oldest first. Places are from the middle of `HOME`."""
        airspace, found = self.world.get(AIRSPACE), []
        for scene, pulses in airspace.volleys if airspace else ():
            swarm = Swarm(self.content.spellbook, self.world, scene, pulses, airspace.pulse)
            columns = swarm.batch, swarm.table[Column.SHOT], swarm.age, *swarm.places(swarm.age)
            for at, shot, age, x, y in zip(*(column.tolist() for column in columns), strict=True):
                id_, home = swarm.batches[at].volley.shots[shot].missile, centre(HOME)
                found.append((id_, age, x - home[0], y - home[1]))
        return [one for one in found if missile in (None, one[0])]


def spy_on_hits(monkeypatch):
    """The pulse, victim, source and amount of each, as they go into the fighting rules."""
    seen, real = [], hits.missile_hit

    def spy(draft, victim, attacker, amount, element, heading, source, *rest):
        seen.append((draft.now // PULSE_MS, victim, source, amount))
        return real(draft, victim, attacker, amount, element, heading, source, *rest)

    monkeypatch.setattr(hits, "missile_hit", spy)
    return seen
