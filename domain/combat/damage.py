"""The one damage pipeline: dodge, armour, affinities, guard, health, poise and knockback."""

from collections.abc import Mapping
from typing import Literal

from attrs import evolve

from domain.body import api as body
from domain.combat.blows import Blow, rank_share, weapon_blow
from domain.combat.cells import (
    FULL,
    UNHURT,
    UNTRIED,
    YOU,
    Deed,
    Fighter,
    Gauge,
    Mark,
    Wounds,
    body_key,
    fighter_key,
    monster_kind,
    wounds_key,
)
from domain.combat.deeds import hit_stop, stagger, stamina_left, tired_by
from domain.combat.definitions import POINT, STAGGER, TIERS, Action, frames_ms, units
from domain.combat.dying import fall
from domain.combat.loadout import Build, build_of, has_body, health_of
from domain.combat.roster import is_down, keep_awake, place_of, rules_of
from domain.combat.shoving import shove
from domain.combat.timing import deed_now, is_guarding, is_invulnerable
from domain.draft import Draft
from domain.missiles.ailments import afflict
from domain.missiles.cells import PULSE_MS
from domain.space.angles import apart
from domain.story.tasks import announce

Result = Literal["landed", "missed", "killed"]

MARK_MS = 900
"""A hit's number is on show for so long."""
GUARD_ARC, GUARD_SPARES = 120, 60
PERFECT_FRAMES, PERFECT_REFLECTS = 4, 50
POISE_REST_MS, POISE_REGAIN = 2500, 20 * POINT
MEND_AFTER_MS = 5000

_MERGE_MS = 450
_KNOCKBACK_MS = 160
_AILMENTS: Mapping[str, Literal["burn", "chill", "poison"]] = {
    "fire": "burn",
    "cold": "chill",
    "poison": "poison",
}


def affinity(draft: Draft, victim: str, element: str) -> int:
    return build_of(draft.content, draft, victim).affinity[element]


def carried_by(deed: Deed) -> str:
    """What a shot's missile brings back to `missile_hit`."""
    return f"{deed.action} {deed.level} {deed.weapon}"


def missile_hit(
    draft: Draft,
    victim: str,
    attacker: str,
    amount: int,
    element: str,
    heading: int,
    source: str = "",
    blow: str = "",
    over_time: bool = False,
) -> Result:
    """With `blow`, the weapon that shot it adds its own damage, if the pack still has it."""
    combat = rules_of(draft.content)
    if attacker != YOU and not over_time:
        amount = amount * rank_share(draft, attacker) // 100
    if blow and (attacker == YOU or monster_kind(attacker) in combat.kinds):
        action_id, level, weapon = blow.split(" ", 2)
        if action := combat.actions.get(action_id):
            shot = weapon_blow(
                draft, attacker, action, combat.weapons.get(weapon), int(level), heading
            )
            return strike(draft, victim, shot._replace(amounts=(*shot.amounts, (element, amount))))
    amounts = ((element, amount),)
    return strike(
        draft, victim, Blow(attacker, heading, amounts, None, None, False, over_time, source)
    )


def strike(draft: Draft, victim: str, blow: Blow) -> Result:
    if is_down(draft, victim):
        return "missed"
    combat, now = rules_of(draft.content), draft.now
    fighter: Fighter = draft.get(fighter_key(victim), UNTRIED)
    if not blow.over_time and is_invulnerable(combat, fighter, now):
        if _wound(draft, victim, blow, 0, "dodged") and victim == YOU:
            announce(draft, "blow.dodged", monsterId=_name(blow.attacker))
        return "missed"
    build, amount = build_of(draft.content, draft, victim), 0
    for element, part in blow.amounts:
        if element == "physical":
            amount += part * 100 // (100 + build.armour[blow.part or "chest"])
        else:
            amount += part * build.affinity[element] // 100
    guard = _meet_guard(draft, victim, fighter, build, blow) if fighter.hold else ""
    if guard == "perfect":
        _reflect(draft, victim, blow)
        return "missed"
    if guard == "guarded":
        amount = amount * (100 - GUARD_SPARES) // 100
    kind = "guarded" if guard == "guarded" else "critical" if blow.critical else "hit"
    return harm(draft, victim, blow, amount, "lingering" if blow.over_time else kind)


def harm(draft: Draft, victim: str, blow: Blow, amount: int, kind: str) -> Result:
    """What comes of a blow that has got past every defence."""
    if _wound(draft, victim, blow, amount, kind):
        if victim == YOU:
            announce(draft, "hit.taken", monsterId=_name(blow.attacker), amount=amount)
        else:
            announce(draft, "hit.landed", monsterId=_name(victim), by=blow.source, amount=amount)
            keep_awake(draft)
    killed = is_down(draft, victim)
    if killed:
        fall(draft, victim)
    if blow.action:
        _jolt(draft, victim, blow, blow.action, firm=killed or kind == "guarded")
    return "killed" if killed else "landed"


def _name(id_: str) -> str:
    return id_ if id_ == YOU else monster_kind(id_)


def _meet_guard(draft: Draft, victim: str, fighter: Fighter, build: Build, blow: Blow) -> str:
    combat, now, hold = rules_of(draft.content), draft.now, fighter.hold
    if blow.over_time or not (hold and build.kind.guard and is_guarding(combat, fighter, now)):
        return ""
    if 2 * apart(hold.heading, blow.heading + 180) > GUARD_ARC:
        return ""
    if now - hold.since <= frames_ms(PERFECT_FRAMES):
        return "perfect"
    cost = combat.actions[build.kind.guard].stamina
    if stamina_left(build, fighter, now) < cost * POINT:
        stagger(draft, victim, hold.heading)
        draft.report("guard.broken", fighter=victim)
        return "broken"
    draft[fighter_key(victim)] = evolve(fighter, stamina=tired_by(build, fighter, now, cost))
    return "guarded"


def _reflect(draft: Draft, guard: str, blow: Blow) -> None:
    """What was thrown from afar is only turned aside."""
    if _wound(draft, guard, blow, 0, "perfect") and guard == YOU:
        announce(draft, "blow.parried", monsterId=_name(blow.attacker))
    if blow.action and blow.action.is_melee:
        stagger(draft, blow.attacker, blow.heading)
        amounts = tuple((x, amount * PERFECT_REFLECTS // 100) for x, amount in blow.amounts)
        back = Blow(guard, (blow.heading + 180) % 360, amounts, source="guard")
        strike(draft, blow.attacker, back)
        for id_ in (guard, blow.attacker):
            hit_stop(draft, id_, 2 * PERFECT_FRAMES)


def _wound(draft: Draft, victim: str, blow: Blow, amount: int, kind: str) -> bool:
    """Take health and leave a mark. False if the mark only adds to one that was just made."""
    content, now, key = draft.content, draft.now, wounds_key(victim)
    wounds: Wounds = draft.get(key, UNHURT)
    marks, health, died = wounds.marks, wounds.health, None
    merges = False
    for n, old in enumerate(() if blow.action and amount else marks):
        if old.kind == kind and now - old.ms < _MERGE_MS:
            total, merges = old.amount + amount, True
            mark = Mark(old.ms, old.x, old.y, old.heading, total, old.element, kind, old.shake)
            marks = (*marks[:n], mark, *marks[n + 1 :])
            break
    else:
        x, y = place_of(draft[body_key(victim)], now)
        shake = blow.action.shake if blow.action and kind != "dodged" else 0
        mark = Mark(now, x, y, blow.heading, amount, blow.amounts[0][0], kind, shake)
        marks = (*(old for old in marks if now - old.ms < MARK_MS), mark)
    if amount:
        build = build_of(content, draft, victim)
        if has_body(content, victim):
            # A body's parts have fixed points, so an affix of health makes each go further.
            most = body.health(content, draft)[1]
            taken = amount * most // (most + build.stats["health"] * POINT)
            body.hurt(
                draft, blow.part, amount if kind == "executed" else taken, _name(blow.attacker)
            )
        else:
            lost = health.at(now, build.kind.health_regain * POINT) + amount
            health = Gauge(min(lost, build.health), now + MEND_AFTER_MS)
            died = now if lost >= build.health else None
    draft[key] = Wounds(health, wounds.poise, marks, died)
    return not merges


def _jolt(draft: Draft, victim: str, blow: Blow, action: Action, *, firm: bool) -> None:
    """The weight of a weapon's blow. What is `firm` takes no ailment and loses no poise."""
    fighter: Fighter = draft.get(fighter_key(victim), UNTRIED)
    tier, now = TIERS[fighter.rank], draft.now
    deed = deed_now(rules_of(draft.content), fighter, now)
    if not firm:
        _linger(draft, victim, blow, action.lingers // PULSE_MS)
    if action.poise and not firm and not (deed and deed.action == STAGGER.id):
        wounds: Wounds = draft[wounds_key(victim)]
        lost = wounds.poise.at(now, POISE_REGAIN) + action.poise * POINT * tier.takes // 100
        breaks = lost >= tier.poise * POINT
        poise = FULL if breaks else Gauge(lost, now + POISE_REST_MS)
        draft[wounds_key(victim)] = evolve(wounds, poise=poise)
        if breaks:
            stagger(draft, victim, (blow.heading + 180) % 360)
            draft.report("poise.broken", fighter=victim)
    hit_stop(draft, victim, action.hit_stop)
    if not (victim == YOU and is_down(draft, YOU)):
        distance = units(action.knockback) * tier.takes // 100
        shove(draft, victim, blow.heading, distance, _KNOCKBACK_MS, frames_ms(action.hit_stop))


def _linger(draft: Draft, victim: str, blow: Blow, pulses: int) -> None:
    """Fire and poison deal the blow's damage again, spread over their time."""
    element, amount = blow.amounts[0]
    if pulses and element in _AILMENTS and affinity(draft, victim, element):
        afflict(draft, victim, _AILMENTS[element], pulses, amount // pulses, blow.attacker)


def is_finishable(draft: Draft, id_: str) -> bool:
    """At a quarter of its health or less."""
    left, most = health_of(draft.content, draft, id_, draft.now)
    return 4 * left <= most
