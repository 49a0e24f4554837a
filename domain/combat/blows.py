"""The attacker's half of the damage pipeline: weapon, action, rank, body part and luck."""

from collections.abc import Mapping
from typing import NamedTuple

from domain.body import api as body
from domain.body.language import ARMS, LEGS, PARTS, Part
from domain.chance import draw
from domain.combat.cells import UNTRIED, YOU, fighter_key
from domain.combat.definitions import POINT, TIERS, Action, Weapon
from domain.combat.loadout import build_of
from domain.draft import Draft

STREAM = "combat"
CRITICAL = 150
EACH_LEVEL = 10
"""Per cent more damage for each level of a skill after its first."""
PART_DAMAGE: Mapping[str, int] = {
    **dict.fromkeys(("head", "neck"), 140),
    **dict.fromkeys(("chest", "abdomen"), 100),
    **dict.fromkeys((*ARMS, *LEGS), 80),
}

_PARTS_AT: Mapping[str, tuple[Part, ...]] = {
    "high": ("head", "head", "neck", "chest"),
    "middle": ("chest", "chest", "abdomen", *ARMS),
    "low": ("abdomen", *LEGS, *LEGS),
    "any": (*PARTS, "chest", "abdomen"),
}


class Blow(NamedTuple):
    attacker: str
    heading: int
    amounts: tuple[tuple[str, int], ...]
    """By element, before the victim's defences. The first is the one that shows."""
    action: Action | None = None
    """None for a spell's own damage."""
    part: Part | None = None
    critical: bool = False
    over_time: bool = False
    source: str = ""


def rank_share(draft: Draft, id_: str) -> int:
    return 100 if id_ == YOU else TIERS[draft.get(fighter_key(id_), UNTRIED).rank].deals


def weapon_blow(
    draft: Draft, id_: str, action: Action, weapon: Weapon | None, level: int, heading: int
) -> Blow:
    build, parts = build_of(draft.content, draft, id_), _PARTS_AT[action.height]
    choice, luck = divmod(draw(draft, STREAM, len(parts) * 100), 100)
    critical = luck < build.kind.critical + build.stats["critical"]
    amount = ((weapon.damage if weapon else 0) + build.stats["damage"]) * POINT
    for share in (
        action.damage,
        100 + EACH_LEVEL * (level - 1),
        rank_share(draft, id_),
        body.arms(draft.content, draft) if id_ == YOU else 100,
        PART_DAMAGE[parts[choice]],
        CRITICAL if critical else 100,
    ):
        amount = amount * share // 100
    element = action.element or (weapon.element if weapon else "physical")
    amounts = ((element, amount), *((x, amount * share // 100) for x, share in build.shares))
    return Blow(id_, heading, amounts, action, parts[choice], critical, source=action.id)
