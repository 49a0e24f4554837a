"""The commands of a fight: the rule of each, and those worth trying now."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from domain.combat import commands as do
from domain.combat import orders, skills
from domain.combat.cells import UNTRIED, YOU, fighter_key
from domain.content import Content
from domain.draft import Draft
from domain.monsters.summoning import spawn_by_hand
from domain.world import World

RULES: Mapping[type, Callable[[Draft, Any], None]] = {
    do.Attack: orders.attack,
    do.Charge: orders.charge,
    do.Release: orders.release,
    do.Dodge: orders.dodge,
    do.Guard: orders.guard,
    do.UseSkill: orders.use_skill,
    do.AssignSkill: skills.assign_skill,
    do.Spawn: spawn_by_hand,
    do.Learn: skills.learn,
}


def fight_candidates(content: Content, world: World) -> Iterator[do.FightCommand]:
    if content.combat is None:
        return
    hold, held = world.get(fighter_key(YOU), UNTRIED).hold, skills.skills_of(content, world)
    yield from (do.Attack(), do.Dodge(), do.Guard(hold is None or hold.weapon is not None))
    yield do.Release() if hold and hold.weapon else do.Charge()
    yield from (do.UseSkill(slot) for slot, skill in enumerate(held.slots, 1) if skill)
    spare = held.slots.index("") + 1 if "" in held.slots else len(held.slots)
    yield from (do.AssignSkill(spare, skill) for skill, _ in held.known if skill not in held.slots)
