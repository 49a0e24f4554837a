"""Reading the tables of a fight, and merging them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from content.files import CombatFiles
from content.problems import Spot
from content.shelf import Shelf
from content.tables import read_table
from domain.combat.definitions import Action, Armour, Combat, Kind, Weapon
from domain.monsters.definitions import Habitat, Loot, Phase, Placement, Traits
from domain.things.affixes import Affix, as_gear
from domain.things.definitions import Item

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


def read_combat(shelf: Shelf, spot: Spot, files: CombatFiles | None) -> Rows:
    rows: dict[str, list[tuple[Spot, Any]]] = {key: [] for key in SHAPES}
    for key, shape in SHAPES.items() if files else ():
        paths, read = getattr(files, key), partial(read_table, shape=shape)
        spot.at(key).distinct("path", paths)
        for path, at in {path: spot.at(key, n) for n, path in enumerate(paths)}.items():
            rows[key] += shelf.open(at, path, "combat table", read) or ()
    return rows


def merged_affixes(rows: Rows, unite: _Unite) -> dict[str, Affix]:
    return unite("affix", ((spot, row.id, row) for spot, row in rows["affixes"]))


def with_gear(items: Mapping[str, Item], rows: Rows) -> dict[str, Item]:
    numbers = {row.id: {"damage": row.damage} for _, row in rows["weapons"]}
    numbers |= {row.item: {"armour": row.armour} for _, row in rows["armour"]}
    return {id_: as_gear(x, **numbers[id_]) if id_ in numbers else x for id_, x in items.items()}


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
