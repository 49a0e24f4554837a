"""Reading the tables of a fight, and merging them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from content.files import CombatFiles
from content.problems import Spot
from content.tables import read_table
from domain.combat.definitions import Action, Armour, Combat, Kind, Weapon
from domain.monsters.definitions import Habitat, Loot, Phase, Placement, Traits
from domain.things.affixes import Affix

Rows = Mapping[str, Sequence[tuple[Spot, Any]]]
"""By the manifest's key for the table."""

SHAPES: Mapping[str, type] = {
    "actions": Action,
    "weapons": Weapon,
    "armour": Armour,
    "affixes": Affix,
    "fighters": Kind,
    "traits": Traits,
    "drops": Loot,
    "phases": Phase,
    "spawns": Habitat,
    "placements": Placement,
}

_Unite = Callable[[str, Iterable[tuple[Spot, str, Any]]], dict[str, Any]]


def read_combat(files: CombatFiles | None, listed: Callable[..., list[Any]]) -> Rows:
    """`listed` opens each file that a key of the manifest lists."""
    rows = {}
    for key, shape in SHAPES.items() if files else ():
        read = partial(read_table, shape=shape)
        tables = listed(("combat", key), getattr(files, key), "combat table", read)
        rows[key] = [row for table in tables for row in table]
    return rows


def merged_affixes(rows: Rows, unite: _Unite) -> dict[str, Affix]:
    return unite("affix", ((spot, row.id, row) for spot, row in rows.get("affixes", ())))


def merged_combat(files: CombatFiles | None, rows: Rows, unite: _Unite) -> Combat | None:
    if files is None:
        return None

    def by(field: str, key: str, noun: str) -> dict[str, Any]:
        return unite(noun, ((spot, getattr(row, field), row) for spot, row in rows[key]))

    def of_each_monster(found: Iterable[Any]) -> dict[str, tuple[Any, ...]]:
        grouped: dict[str, list[Any]] = {}
        for row in found:
            grouped.setdefault(row.monster, []).append(row)
        return {monster: tuple(group) for monster, group in grouped.items()}

    kinds = by("id", "fighters", "fighter")
    phases = sorted((row for _, row in rows["phases"]), key=lambda phase: -phase.health)
    return Combat(
        player=files.player,
        revive_seconds=files.revive_seconds,
        actions=by("id", "actions", "action"),
        weapons=by("id", "weapons", "weapon"),
        armour=by("item", "armour", "armour"),
        kinds=kinds,
        traits={id_: Traits(monster=id_) for id_ in kinds} | by("monster", "traits", "temper of"),
        loot=of_each_monster(row for _, row in rows["drops"]),
        phases=of_each_monster(phases),
        habitats=tuple(row for _, row in rows["spawns"]),
        placements=by("id", "placements", "placement"),
    )
