"""What the player has left to fight with."""

from domain.combat.aiming import ASSISTS, SOFT_LOCK, assisted, in_sight
from domain.combat.cells import UNTRIED, YOU, Fighter, Hold, body_key, fighter_key
from domain.combat.deeds import cost_of, mana_left, stamina_left, wait_for
from domain.combat.definitions import POINT, Weapon, frames_ms
from domain.combat.loadout import build_of, health_of
from domain.combat.orders import charged_to, lock_range
from domain.combat.roster import is_down, rules_of
from domain.combat.skills import skills_of
from domain.combat.timing import is_guarding
from domain.content import Content
from domain.space.cells import PLAYER
from domain.things.holdings import count_of
from domain.world import World
from render.fight.frame import Skill, You


def readiness(content: Content, world: World, now: int, threatened: bool) -> You:
    combat, build = rules_of(content), build_of(content, world, YOU)
    fighter: Fighter = world.get(fighter_key(YOU), UNTRIED)
    stamina, mana = stamina_left(build, fighter, now), mana_left(build, fighter, now)
    skills, weapon, known = skills_of(content, world), build.weapon, {}
    for id_, level in skills.known:
        action = combat.actions[id_]
        price, delay = cost_of(content, world, YOU, action, level)
        start, end = wait_for(fighter, action, delay, now) or (now - 1, now)
        known[id_] = Skill(
            id_,
            action.name,
            action.description,
            action.icon,
            level,
            (end - now) / (end - start),
            (end - now) / 1000,
            price <= mana and action.stamina * POINT <= stamina,
        )
    health, most = health_of(content, world, YOU, now)
    item = content.items.get(weapon.id) if weapon else None
    return You(
        health / POINT,
        most / POINT,
        stamina / POINT,
        build.kind.stamina,
        mana / POINT,
        build.kind.mana,
        slots=tuple(map(known.get, skills.slots)),
        known=tuple(known.values()),
        weapon=item.name if item else "",
        ammunition=count_of(world, weapon.ammunition) if weapon and weapon.ammunition else None,
        charge=_charge(weapon, fighter.hold, now),
        guarding=is_guarding(combat, fighter, now),
        dead=is_down(world, YOU),
        target=_target(content, world, weapon, now) if weapon else None,
        threatened=threatened,
    )


def _charge(weapon: Weapon | None, hold: Hold | None, now: int) -> tuple[int, int, float] | None:
    if not (weapon and hold and hold.weapon == weapon.id):
        return None
    tier = charged_to(weapon, hold, now)
    if tier == len(weapon.tiers):
        return tier, tier, 1.0
    times = [0, *(frames_ms(frames) for frames, _ in weapon.tiers)]
    share = (now - hold.since - times[tier]) / max(1, times[tier + 1] - times[tier])
    return tier, len(weapon.tiers), max(0.0, share)


def _target(content: Content, world: World, weapon: Weapon, now: int) -> str | None:
    action = rules_of(content).actions[weapon.steps[0]]
    near = in_sight(content, world, YOU, now, lock_range(action))
    assist = SOFT_LOCK if action.is_melee else ASSISTS[weapon.assist]
    foe = assisted(near, world[PLAYER].facing, assist)[1]
    return body_key(foe.id) if foe else None
