"""The player's commands in a fight."""

from contextlib import suppress

from attrs import evolve

from domain.combat.aiming import ASSISTS, SOFT_LOCK, ahead, assisted, sightings, span_of
from domain.combat.cells import DOCKET, NOTHING_DUE, UNTRIED, YOU, Fighter, Hold, fighter_key
from domain.combat.commands import Attack, Charge, Dodge, Guard, Release, UseSkill
from domain.combat.deeds import begin, lack
from domain.combat.definitions import Action, Weapon, frames_ms, units
from domain.combat.loadout import Build, build_of
from domain.combat.roster import is_down, monsters_near, rules_of
from domain.combat.skills import require_combat, skills_of
from domain.combat.strokes import within_stroke
from domain.combat.timing import (
    CHAIN_FRAMES,
    GRACE_FRAMES,
    chain_frame,
    deed_now,
    end_of,
    frame_at,
)
from domain.draft import Draft, Refused
from domain.missiles.casting import can_aim
from domain.shapes import Tile
from domain.space.angles import bearing
from domain.space.cells import PLAYER, STEERING, UNIT, Actor
from domain.space.readiness import require_attention, require_no_dialogue, require_unseated
from domain.space.striding import halt
from domain.story.tasks import announce
from domain.things.holdings import count_of

_ME = fighter_key(YOU)
_LOCK_SLACK = UNIT
"""Soft lock sees so much further than the action reaches."""


def _ready(draft: Draft) -> tuple[Fighter, Build]:
    require_combat(draft)
    require_attention(draft)
    if is_down(draft, YOU):
        raise Refused("dead", "You have fallen.")
    require_unseated(draft)
    require_no_dialogue(draft)
    return draft.get(_ME, UNTRIED), build_of(draft.content, draft, YOU)


def _weapon(build: Build) -> Weapon:
    if build.weapon is None:
        raise Refused("unarmed", "You have nothing to do that with.")
    return build.weapon


def _action(draft: Draft, id_: str | None) -> Action:
    if id_ is None:
        raise Refused("unarmed", "You have nothing to do that with.")
    return rules_of(draft.content).actions[id_]


def _heading(draft: Draft, asked: int | None) -> int:
    facing: int = draft[PLAYER].facing
    return facing if asked is None else asked


def _is_tied_up(draft: Draft, fighter: Fighter, *, dodging: bool = False) -> bool:
    """An attack cuts into the second half of a recovery, and a dodge into all but its start."""
    combat = rules_of(draft.content)
    if (deed := deed_now(combat, fighter, draft.now)) is None:
        return False
    action = combat.action(deed.action)
    frame = chain_frame(action)
    if dodging and action.kind not in ("dodge", "gesture"):
        frame = action.startup + action.active + GRACE_FRAMES
    return draft.now < frame_at(deed, frame)


def _require_hands(draft: Draft, fighter: Fighter, *, dodging: bool = False) -> None:
    if _is_tied_up(draft, fighter, dodging=dodging):
        raise Refused("mid_action", "You are in the middle of something.")


def attack(draft: Draft, command: Attack) -> None:
    fighter, build = _ready(draft)
    weapon, heading, deed = _weapon(build), _heading(draft, command.heading), fighter.deed
    if _is_tied_up(draft, fighter):
        draft[_ME] = evolve(fighter, queued=heading)
        return
    step = 0
    if deed and deed.weapon == weapon.id:
        lapses = end_of(rules_of(draft.content), deed) + frames_ms(CHAIN_FRAMES)
        step = deed.follows if draft.now < lapses else 0
    follows = (step + 1) % len(weapon.steps)
    _wield(draft, weapon, _action(draft, weapon.steps[step]), heading, follows)


def take_up_queued(draft: Draft, fighter: Fighter) -> None:
    if not _is_tied_up(draft, fighter):
        draft[_ME] = evolve(fighter, queued=None)
        with suppress(Refused):
            attack(draft, Attack(fighter.queued))


def _wield(draft: Draft, weapon: Weapon, action: Action, heading: int, follows: int = 0) -> None:
    if _is_dry(draft, weapon, action):
        action, follows = _action(draft, weapon.dry), 0
    _perform(draft, action, heading, ASSISTS[weapon.assist], follows=follows)


def _is_dry(draft: Draft, weapon: Weapon | None, action: Action) -> bool:
    if action.kind != "shoot" or weapon is None or weapon.ammunition is None:
        return False
    return count_of(draft, weapon.ammunition) < action.ammunition


def _perform(
    draft: Draft,
    action: Action,
    heading: int,
    assist: tuple[int, int],
    *,
    level: int = 1,
    follows: int = 0,
    distance: int | None = None,
) -> None:
    """It changes nothing unless it begins."""
    if refused := lack(draft.content, draft, YOU, action, level, draft.now):
        raise refused
    heading, aim = _aim(draft, action, heading, assist, distance)
    if action.kind == "execute" and not within_stroke(draft, YOU, action, heading):
        raise Refused("no_victim", "Nobody in reach is weak enough.")
    if (
        action.spell
        and aim
        and not can_aim(draft.content, draft, draft[PLAYER].scene, action.spell, aim)
    ):
        raise Refused("blocked_aim", "There is no room for it there.")
    begin(draft, YOU, action, heading, aim=aim, level=level, follows=follows)
    if action.noise and monsters_near(draft):
        noise = draft.now, units(action.noise)
        draft[DOCKET] = evolve(draft.get(DOCKET, NOTHING_DUE), noise=noise)


def lock_range(action: Action) -> int:
    return span_of(action) + (units(action.move) + _LOCK_SLACK if action.is_melee else 0)


def _aim(
    draft: Draft, action: Action, heading: int, assist: tuple[int, int], distance: int | None
) -> tuple[int, Tile | None]:
    """A melee locks on softly, a shot has its weapon's assist, and the two never add up."""
    if action.kind == "dodge":
        return heading, None
    player: Actor = draft[PLAYER]
    here, reach = player.at(draft.now), lock_range(action)
    placed = action.spell is not None and draft.content.spellbook.spells[action.spell].aimed
    if placed and distance is not None:
        return heading, ahead(here, heading, min(units(distance), reach))
    near = sightings(draft.content, draft, YOU, draft.now, reach)
    heading, foe = assisted(near, heading, SOFT_LOCK if action.is_melee or placed else assist)
    if foe and heading == bearing(foe.dx, foe.dy):
        return heading, (here[0] + foe.dx, here[1] + foe.dy)
    return heading, ahead(here, heading, reach // 2) if placed else None


def charge(draft: Draft, command: Charge) -> None:
    fighter, build = _ready(draft)
    if not (weapon := _weapon(build)).tiers:
        raise Refused("unarmed", "That weapon cannot be charged.")
    heading, hold = _heading(draft, command.heading), fighter.hold
    deed = deed_now(rules_of(draft.content), fighter, draft.now)
    since = end_of(rules_of(draft.content), deed) if deed else draft.now
    _hold(
        draft, Hold(hold.since if hold and hold.weapon == weapon.id else since, heading, weapon.id)
    )


def charged_to(weapon: Weapon, hold: Hold, now: int) -> int:
    """How many of its tiers a charge has reached."""
    return sum(hold.since + frames_ms(frames) <= now for frames, _ in weapon.tiers)


def release(draft: Draft, command: Release) -> None:
    """The charge ends, even if nothing can come of it. Short of a tier, it is a plain attack."""
    require_combat(draft)
    hold: Hold | None = draft.get(_ME, UNTRIED).hold
    if hold is None or hold.weapon is None:
        raise Refused("not_charging", "You are not charging a blow.")
    _hold(draft, None)
    heading = hold.heading if command.heading is None else command.heading
    with suppress(Refused):
        weapon = _weapon(_ready(draft)[1])
        if weapon.id == hold.weapon and (tier := charged_to(weapon, hold, draft.now)):
            _wield(draft, weapon, _action(draft, weapon.tiers[tier - 1][1]), heading)
        else:
            attack(draft, Attack(heading))


def guard(draft: Draft, command: Guard) -> None:
    require_combat(draft)
    hold: Hold | None = draft.get(_ME, UNTRIED).hold
    raised = hold if hold and hold.weapon is None else None
    if command.up:
        _action(draft, _ready(draft)[1].kind.guard)
        _hold(draft, Hold(raised.since if raised else draft.now, _heading(draft, command.heading)))
    elif raised:
        _hold(draft, None)


def _hold(draft: Draft, hold: Hold | None) -> None:
    fighter: Fighter = draft.get(_ME, UNTRIED)
    if (hold is None) != (fighter.hold is None):
        halt(draft)
    draft[_ME] = evolve(draft.get(_ME, UNTRIED), hold=hold)


def dodge(draft: Draft, command: Dodge) -> None:
    fighter, build = _ready(draft)
    action, heading, held = _action(draft, build.kind.dodge), command.heading, draft.get(STEERING)
    _require_hands(draft, fighter, dodging=True)
    if heading is None:
        heading = held and held.heading
    if heading is None:
        heading = (draft[PLAYER].facing + 180) % 360
    _perform(draft, action, heading, ASSISTS["none"])


def use_skill(draft: Draft, command: UseSkill) -> None:
    fighter, build = _ready(draft)
    skills = skills_of(draft.content, draft)
    if not (skill := skills.slots[command.slot - 1]):
        raise Refused("no_skill", "There is no skill in that slot.")
    action, heading = _action(draft, skill), _heading(draft, command.heading)
    _require_hands(draft, fighter, dodging=action.kind == "dodge")
    if _is_dry(draft, build.weapon, action):
        raise Refused("too_few_items", "You have too little ammunition.")
    shot = build.weapon.assist if build.weapon and action.kind == "shoot" else "light"
    level = dict(skills.known)[skill]
    _perform(draft, action, heading, ASSISTS[shot], level=level, distance=command.distance)
    announce(draft, "skill.used", skillId=skill)
