"""What a monster does with its hands: its choice of attack, its guard, its dodge and its phases."""

from attrs import evolve

from domain.combat.cells import UNTRIED, YOU, Fighter, Hold, fighter_key, monster_kind
from domain.combat.damage import is_finishable
from domain.combat.deeds import begin, lack
from domain.combat.definitions import Action, Combat, Kind, frames_ms, listed, units
from domain.combat.language import SpawnMonster
from domain.combat.loadout import health_of
from domain.combat.roster import rules_of
from domain.combat.timing import CHAIN_FRAMES, end_of, frame_at
from domain.draft import Draft
from domain.missiles.casting import can_aim
from domain.monsters.definitions import Phase
from domain.monsters.legs import Legs
from domain.monsters.summoning import summon
from domain.space.cells import UNIT
from domain.story.tasks import announce

_SURE = 85
"""Per cent of an action's reach within which a monster begins it."""
_RECOVERING_MS = 300
"""Its rest after a stagger, a dodge or a roar."""


def is_rested(combat: Combat, fighter: Fighter, rest: int, now: int) -> bool:
    """A combo goes on without a rest."""
    deed = fighter.deed
    if deed is None:
        return True
    since = now - end_of(combat, deed)
    if deed.follows and since < frames_ms(CHAIN_FRAMES):
        return True
    return since >= (_RECOVERING_MS if combat.action(deed.action).reach == 0 else rest)


def attack(legs: Legs, kind: Kind, phase: Phase | None, fighter: Fighter, distance: int) -> bool:
    """The first of its skills that is ready and in range, or else its weapon's next step."""
    draft, deed = legs.draft, fighter.deed
    combat = rules_of(draft.content)
    options = [(id_, 0) for id_ in listed(phase.skills if phase else kind.skills)]
    if kind.weapon:
        steps = combat.weapons[kind.weapon].steps
        chained = deed and draft.now < end_of(combat, deed) + frames_ms(CHAIN_FRAMES)
        step = deed.follows if deed and chained and deed.weapon == kind.weapon else 0
        blow = steps[step], (step + 1) % len(steps)
        options = [blow] if step else [*options, blow]
    for id_, follows in options:
        action = combat.actions[id_]
        if _suits(legs, action, distance):
            foe = legs.scene.foe
            heading = legs.bearing_of(foe)
            begin(draft, legs.id, action, heading, aim=foe, level=action.level, follows=follows)
            return True
    return False


def _suits(legs: Legs, action: Action, distance: int) -> bool:
    draft, scene = legs.draft, legs.scene
    reach = units(action.reach + action.move) * _SURE // 100 + scene.radius
    if not units(max(action.inner, action.nearest)) <= distance <= reach:
        return False
    if action.move and not scene.field.is_clear(legs.at, scene.foe, legs.mask):
        return False
    if lack(draft.content, draft, legs.id, action, action.level, draft.now):
        return False
    if action.spell:
        return can_aim(draft.content, draft, legs.actor.scene, action.spell, scene.foe)
    return action.kind != "execute" or is_finishable(draft, YOU)


def sidestep(legs: Legs, kind: Kind, distance: int, way: int) -> bool:
    """Out of the way of the player's wind-up, if it has a dodge and that is ready."""
    draft = legs.draft
    combat, deed = rules_of(draft.content), draft.get(fighter_key(YOU), UNTRIED).deed
    if not (kind.dodge and deed):
        return False
    threat, dodge = combat.action(deed.action), combat.actions[kind.dodge]
    if draft.now >= frame_at(deed, threat.startup) or distance > units(threat.reach) + UNIT:
        return False
    if lack(draft.content, draft, legs.id, dodge, dodge.level, draft.now):
        return False
    begin(draft, legs.id, dodge, (legs.bearing_of(legs.scene.foe) + 120 * way) % 360)
    return True


def hold_guard(draft: Draft, id_: str, heading: int | None) -> None:
    fighter: Fighter = draft[fighter_key(id_)]
    since = fighter.hold.since if fighter.hold else draft.now
    hold = None if heading is None else Hold(since, heading)
    if hold != fighter.hold:
        draft[fighter_key(id_)] = evolve(fighter, hold=hold)


def next_phase(legs: Legs, phases: tuple[Phase, ...], reached: int) -> bool:
    """Enter the phase after those that it has reached, if its health is down to that."""
    draft, phase = legs.draft, phases[reached]
    left, most = health_of(draft.content, draft, legs.id, draft.now)
    if left * 100 > most * phase.health:
        return False
    announce(draft, "phase.began", monsterId=monster_kind(legs.id), phase=reached + 2)
    if phase.opening:
        action, foe = rules_of(draft.content).actions[phase.opening], legs.scene.foe
        begin(draft, legs.id, action, legs.bearing_of(foe), aim=foe, level=action.level)
    here = legs.at[0] // UNIT, legs.at[1] // UNIT
    for monster in listed(phase.summons):
        summon(draft, SpawnMonster(monster=monster, at=here), stirring=False)
    return True
