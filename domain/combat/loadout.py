"""How strong a fighter is: its kind, its rank, and what it wears, as one set of numbers."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, get_args

from domain.body import api as body
from domain.body.language import PARTS
from domain.combat.cells import UNHURT, UNTRIED, YOU, Wounds, fighter_key, monster_kind, wounds_key
from domain.combat.definitions import POINT, Kind, Weapon, listed
from domain.combat.language import Element
from domain.combat.roster import rules_of
from domain.content import Content
from domain.draft import Cells
from domain.things.affixes import affixes_of, plain_id
from domain.things.cells import WORN, Slots

ELITE_HEALTH = 200
"""Per cent of its kind's, for a monster that is raised above its kind's rank."""
MOST_RESISTANCE = MOST_HASTE = 75

_AFFIXED = ("fire", "cold", "poison")


class Build(NamedTuple):
    kind: Kind
    weapon: Weapon | None
    health: int
    """The most, of a fighter that has no body."""
    armour: Mapping[str, int]
    """By part."""
    affinity: Mapping[str, int]
    """By element, the per cent of its damage that is taken."""
    shares: tuple[tuple[str, int], ...]
    """Elements that ride on every blow of the weapon, each with its per cent of the blow."""
    stats: Counter[str]
    """The totals of the affixes."""

    @property
    def stamina_regain(self) -> int:
        return (self.kind.stamina_regain + self.stats["stamina_regain"]) * POINT


def build_of(content: Content, cells: Cells, id_: str) -> Build:
    if id_ == YOU:
        return _build(content, rules_of(content).player, "", cells.get(WORN))
    return monster_build(content, monster_kind(id_), cells.get(fighter_key(id_), UNTRIED).rank)


def monster_build(content: Content, kind: str, rank: str) -> Build:
    return _build(content, kind, rank, None)


@lru_cache(maxsize=256)
def _build(content: Content, kind_id: str, rank: str, worn: Slots | None) -> Build:
    combat = rules_of(content)
    kind, stats = combat.kinds[kind_id], Counter[str]()
    weapon, covered = combat.weapons.get(kind.weapon or ""), Counter[str]()
    for _, item_id, _ in worn.stacks if worn else ():
        for affix, value in affixes_of(content.items[item_id]):
            stats[affix.stat] += value
        weapon = combat.weapons.get(plain_id(item_id), weapon)
        if armour := combat.armour.get(plain_id(item_id)):
            covered.update(dict.fromkeys(listed(armour.covers), armour.armour))
    affinity = {element: getattr(kind, element, 100) for element in get_args(Element)}
    for element in _AFFIXED:
        resisted = min(stats[f"{element}_resistance"], MOST_RESISTANCE)
        affinity[element] = affinity[element] * (100 - resisted) // 100
    raised = kind.rank == "common" and rank in ("elite", "boss")
    return Build(
        kind,
        weapon,
        (kind.health * (ELITE_HEALTH if raised else 100) // 100 + stats["health"]) * POINT,
        {part: kind.armour + stats["armour"] + covered[part] for part in PARTS},
        affinity,
        tuple((x, stats[f"{x}_damage"]) for x in _AFFIXED if stats[f"{x}_damage"]),
        stats,
    )


def has_body(content: Content, id_: str) -> bool:
    return id_ == YOU and body.has_body(content)


def health_of(content: Content, cells: Cells, id_: str, now: int) -> tuple[int, int]:
    """What is left, and the most."""
    if has_body(content, id_):
        return body.health(content, cells)
    build = build_of(content, cells, id_)
    return health_left(build, cells.get(wounds_key(id_), UNHURT), now), build.health


def health_left(build: Build, wounds: Wounds, now: int) -> int:
    """Taking off what gave health never kills."""
    lost = wounds.health.at(now, build.kind.health_regain * POINT)
    return max(1, build.health - lost) if wounds.died is None else 0
